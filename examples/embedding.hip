// An embedding table is spread over the ranks. Each fills its own rows, and then looks up a batch
// of ids from anywhere in the table, as a step of training does. It also runs across nodes.
//
//   rocshmem-cc embedding.hip -o embedding && mpirun -np 4 ./embedding
#include <hip/hip_runtime.h>
#include <mpi.h>
#include <wholememory/wholememory_op.h>

#include <vector>

#include "support.h"

constexpr int64_t kRows = 100000;
constexpr int64_t kColumns = 128;
constexpr int64_t kBatch = 4096;

__host__ __device__ float weight(int64_t row, int64_t column) {
  return static_cast<float>(row * kColumns + column);
}

__global__ void fill_rows(float *share, int64_t first_row, int64_t rows) {
  for (int64_t row = blockIdx.x; row < rows; row += gridDim.x)
    share[row * kColumns + threadIdx.x] = weight(first_row + row, threadIdx.x);
}

wholememory_error_code_t make_table(wholememory_tensor_t *table, wholememory_comm_t comm) {
  // One address range where the ranks can map each other. Distributed memory works anywhere.
  wholememory_memory_type_t type = WHOLEMEMORY_MT_CONTINUOUS;
  if (wholememory_communicator_support_type_location(comm, type, WHOLEMEMORY_ML_DEVICE) !=
      WHOLEMEMORY_SUCCESS)
    type = WHOLEMEMORY_MT_DISTRIBUTED;
  wholememory_tensor_description_t shape{
      {kRows, kColumns}, {kColumns, 1}, 0, 2, WHOLEMEMORY_DT_FLOAT};
  WHOLEMEMORY_RETURN_ON_FAIL(
      wholememory_create_tensor(table, &shape, comm, type, WHOLEMEMORY_ML_DEVICE));

  wholememory_tensor_t own = nullptr;
  size_t first_row = 0;
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_tensor_map_local_tensor(*table, &own));
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_tensor_get_local_entry_start(&first_row, *table));
  fill_rows<<<256, kColumns>>>(static_cast<float *>(wholememory_tensor_get_data_pointer(own)),
                               first_row, wholememory_tensor_get_tensor_description(own)->sizes[0]);
  CHECK_HIP(hipDeviceSynchronize());
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_destroy_tensor(own));
  return wholememory_communicator_barrier(comm); // After it, everyone's rows are there.
}

wholememory_error_code_t look_up(std::vector<float> &vectors, wholememory_tensor_t table,
                                 const std::vector<int64_t> &ids) {
  void *id_memory = nullptr;
  void *vector_memory = nullptr;
  CHECK_HIP(hipMalloc(&id_memory, kBatch * sizeof(int64_t)));
  CHECK_HIP(hipMalloc(&vector_memory, kBatch * kColumns * sizeof(float)));
  CHECK_HIP(hipMemcpy(id_memory, ids.data(), kBatch * sizeof(int64_t), hipMemcpyHostToDevice));

  wholememory_tensor_description_t id_shape{{kBatch}, {1}, 0, 1, WHOLEMEMORY_DT_INT64};
  wholememory_tensor_description_t vector_shape{
      {kBatch, kColumns}, {kColumns, 1}, 0, 2, WHOLEMEMORY_DT_FLOAT};
  wholememory_tensor_t indices = nullptr;
  wholememory_tensor_t output = nullptr;
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_make_tensor_from_pointer(&indices, id_memory, &id_shape));
  WHOLEMEMORY_RETURN_ON_FAIL(
      wholememory_make_tensor_from_pointer(&output, vector_memory, &vector_shape));
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_gather(table, indices, output, nullptr, nullptr));

  CHECK_HIP(hipMemcpy(vectors.data(), vector_memory, vectors.size() * sizeof(float),
                      hipMemcpyDeviceToHost));
  CHECK_HIP(hipFree(id_memory));
  CHECK_HIP(hipFree(vector_memory));
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_destroy_tensor(indices));
  return wholememory_destroy_tensor(output);
}

wholememory_error_code_t run(int rank, int ranks, int *right_vectors) {
  // MPI only carries the id. Any other way to pass 128 bytes would do.
  wholememory_unique_id_t id{};
  wholememory_comm_t comm = nullptr;
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_init(0));
  if (rank == 0)
    WHOLEMEMORY_RETURN_ON_FAIL(wholememory_create_unique_id(&id));
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_create_communicator(&comm, id, rank, ranks));

  wholememory_tensor_t table = nullptr;
  WHOLEMEMORY_RETURN_ON_FAIL(make_table(&table, comm));
  std::vector<int64_t> ids(kBatch);
  for (int64_t i = 0; i < kBatch; ++i)
    ids[i] = (rank * kBatch + i) * 48271 % kRows;
  std::vector<float> vectors(kBatch * kColumns);
  WHOLEMEMORY_RETURN_ON_FAIL(look_up(vectors, table, ids));

  for (int64_t i = 0; i < kBatch; ++i) {
    int64_t column = 0;
    while (column < kColumns && vectors[i * kColumns + column] == weight(ids[i], column))
      ++column;
    *right_vectors += column == kColumns;
  }
  WHOLEMEMORY_RETURN_ON_FAIL(wholememory_destroy_tensor(table));
  return wholememory_finalize();
}

int main(int argc, char **argv) {
  int rank = 0;
  int ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  choose_gpu(local_rank());
  int right_vectors = 0;
  if (run(rank, ranks, &right_vectors) != WHOLEMEMORY_SUCCESS)
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  MPI_Finalize();
  return report(rank, "vectors that match their ids", right_vectors, kBatch);
}
