/* Times gather and scatter of 512-byte rows. Rank 0 moves a random half of a table that is spread
 * over all ranks, each row once, so that no cache helps.
 *
 * An argument is CASE:BYTES. Then ":copy" times a device copy of as many bytes instead, and ":N"
 * gives the call at most N workgroups. */
#include <mpi.h>
#include <stdint.h>
#include <string.h>
#include <wholememory/wholememory_op.h>

#include "support.h"

enum { COLUMNS = 128, ROW_BYTES = COLUMNS * sizeof(uint32_t), REPEATS = 7, CALLS = 10 };

struct row_case {
  const char *name;
  bool scatters;
  wholememory_memory_type_t type;
};

static const struct row_case cases[] = {
    {"gather_rows", false, WHOLEMEMORY_MT_CONTINUOUS},
    {"scatter_rows", true, WHOLEMEMORY_MT_CONTINUOUS},
    {"gather_rows_chunked", false, WHOLEMEMORY_MT_CHUNKED},
};

struct request {
  const struct row_case *what;
  size_t rows;
  bool copies;
  int most_workgroups;
};

static void stop(const char *why, const char *text) {
  fprintf(stderr, "bench: %s: %s\n", why, text);
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  exit(EXIT_FAILURE);
}

#define CHECK(call) ((call) == WHOLEMEMORY_SUCCESS ? (void)0 : stop("a call failed", #call))

static struct request parse(const char *text) {
  struct request request = {0};
  size_t length = strcspn(text, ":");
  for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
    if (strlen(cases[i].name) == length && strncmp(cases[i].name, text, length) == 0)
      request.what = &cases[i];
  char *rest = NULL;
  size_t bytes = text[length] ? strtoull(text + length + 1, &rest, 10) : 0;
  if (!request.what || bytes == 0 || bytes % ROW_BYTES != 0)
    stop("this is not CASE:BYTES for a known case and whole rows", text);
  request.rows = bytes / ROW_BYTES;
  request.copies = strcmp(rest, ":copy") == 0;
  request.most_workgroups = *rest ? atoi(rest + 1) : -1;
  return request;
}

static void *allocate(size_t bytes) {
  void *memory = malloc(bytes + 1);
  if (!memory)
    stop("no host memory is left", "ask for a smaller size");
  return memory;
}

/* Table row `row` holds pattern(row, ...) at the start. A scatter writes its complement. */
static uint32_t pattern(size_t row, size_t column) {
  return (uint32_t)(row * COLUMNS + column) * 2654435761U;
}

static wholememory_tensor_description_t rows_of(size_t rows) {
  return (wholememory_tensor_description_t){
      {(int64_t)rows, COLUMNS}, {COLUMNS, 1}, 0, 2, WHOLEMEMORY_DT_INT};
}

static void fill_share(wholememory_tensor_t table) {
  void *share = NULL;
  size_t bytes = 0;
  size_t offset = 0;
  CHECK(wholememory_get_local_memory(&share, &bytes, &offset,
                                     wholememory_tensor_get_memory_handle(table)));
  uint32_t *values = allocate(bytes);
  for (size_t i = 0; i < bytes / sizeof *values; ++i)
    values[i] = pattern(offset / ROW_BYTES, i);
  CHECK_HIP(hipMemcpy(share, values, bytes, hipMemcpyHostToDevice));
  CHECK_HIP(hipDeviceSynchronize());
  free(values);
}

static int64_t *shuffled(size_t count) {
  int64_t *order = allocate(count * sizeof *order);
  uint64_t state = 1;
  for (size_t i = 0; i < count; ++i) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    size_t other = (state >> 24) % (i + 1);
    order[i] = other == i ? 0 : order[other];
    order[other] = (int64_t)i;
  }
  return order;
}

struct operands {
  wholememory_tensor_t table, indices, dense;
  void *dense_memory, *copy_source;
};

static void call(const struct request *request, const struct operands *on) {
  if (request->copies)
    CHECK_HIP(hipMemcpyAsync(on->dense_memory, on->copy_source, request->rows * ROW_BYTES,
                             hipMemcpyDeviceToDevice, NULL));
  else if (request->what->scatters)
    CHECK(wholememory_scatter(on->dense, on->indices, on->table, NULL, NULL,
                              request->most_workgroups));
  else
    CHECK(wholememory_gather(on->table, on->indices, on->dense, NULL, NULL,
                             request->most_workgroups));
}

static int ascending(const void *left, const void *right) {
  return (*(const float *)left > *(const float *)right) -
         (*(const float *)left < *(const float *)right);
}

static double median_microseconds(const struct request *request, const struct operands *on) {
  hipEvent_t events[2];
  float milliseconds[REPEATS];
  for (int i = 0; i < 2; ++i)
    CHECK_HIP(hipEventCreate(&events[i]));
  for (int repeat = 0; repeat < REPEATS; ++repeat) {
    CHECK_HIP(hipEventRecord(events[0], NULL));
    for (int i = 0; i < CALLS; ++i)
      call(request, on);
    CHECK_HIP(hipEventRecord(events[1], NULL));
    CHECK_HIP(hipEventSynchronize(events[1]));
    CHECK_HIP(hipEventElapsedTime(&milliseconds[repeat], events[0], events[1]));
  }
  for (int i = 0; i < 2; ++i)
    CHECK_HIP(hipEventDestroy(events[i]));
  qsort(milliseconds, REPEATS, sizeof *milliseconds, ascending);
  return milliseconds[REPEATS / 2] * 1000.0 / CALLS;
}

static void *device_copy_of(const void *values, size_t bytes) {
  void *memory = NULL;
  CHECK_HIP(hipMalloc(&memory, bytes));
  CHECK_HIP(hipMemcpy(memory, values, bytes, hipMemcpyHostToDevice));
  return memory;
}

static void measure(const struct request *request, wholememory_tensor_t table, const char *text) {
  const size_t bytes = request->rows * ROW_BYTES;
  int64_t *order = shuffled(2 * request->rows);
  uint32_t *values = allocate(bytes);
  for (size_t i = 0; i < bytes / sizeof *values; ++i)
    values[i] = ~pattern((size_t)order[i / COLUMNS], i % COLUMNS);
  void *index_memory = device_copy_of(order, request->rows * sizeof *order);
  struct operands on = {.table = table,
                        .dense_memory = device_copy_of(values, bytes),
                        .copy_source = device_copy_of(values, bytes)};
  wholememory_tensor_description_t index_shape = {
      {(int64_t)request->rows}, {1}, 0, 1, WHOLEMEMORY_DT_INT64};
  wholememory_tensor_description_t dense_shape = rows_of(request->rows);
  CHECK(wholememory_make_tensor_from_pointer(&on.indices, index_memory, &index_shape));
  CHECK(wholememory_make_tensor_from_pointer(&on.dense, on.dense_memory, &dense_shape));

  const bool reads_back = request->what->scatters && !request->copies;
  if (!reads_back)
    CHECK_HIP(hipMemset(on.dense_memory, 0, bytes));
  const double microseconds = median_microseconds(request, &on);
  if (reads_back) {
    CHECK_HIP(hipMemset(on.dense_memory, 0, bytes));
    CHECK(wholememory_gather(table, on.indices, on.dense, NULL, NULL, -1));
  }
  const uint32_t complement = request->copies || reads_back ? UINT32_MAX : 0;
  CHECK_HIP(hipMemcpy(values, on.dense_memory, bytes, hipMemcpyDeviceToHost));
  for (size_t i = 0; i < bytes / sizeof *values; ++i)
    if (values[i] != (pattern((size_t)order[i / COLUMNS], i % COLUMNS) ^ complement))
      stop("a wrong result", text);
  printf("result %s %.3f\n", text, microseconds);
  fflush(stdout);

  CHECK(wholememory_destroy_tensor(on.indices));
  CHECK(wholememory_destroy_tensor(on.dense));
  CHECK_HIP(hipFree(index_memory));
  CHECK_HIP(hipFree(on.dense_memory));
  CHECK_HIP(hipFree(on.copy_source));
  free(values);
  free(order);
}

int main(int argc, char **argv) {
  int rank = 0;
  int ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  choose_gpu(local_rank());
  wholememory_unique_id_t id = {{0}};
  wholememory_comm_t comm = NULL;
  CHECK(wholememory_init(0, LEVEL_INFO));
  if (rank == 0)
    CHECK(wholememory_create_unique_id(&id));
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  CHECK(wholememory_create_communicator(&comm, id, rank, ranks));

  for (int i = 1; i < argc; ++i) {
    const struct request request = parse(argv[i]);
    wholememory_tensor_description_t shape = rows_of(2 * request.rows);
    wholememory_tensor_t table = NULL;
    CHECK(wholememory_create_tensor(&table, &shape, comm, request.what->type, WHOLEMEMORY_ML_DEVICE,
                                    NULL));
    fill_share(table);
    CHECK(wholememory_communicator_barrier(comm));
    if (rank == 0)
      measure(&request, table, argv[i]);
    CHECK(wholememory_destroy_tensor(table));
  }
  CHECK(wholememory_finalize());
  MPI_Finalize();
  return EXIT_SUCCESS;
}
