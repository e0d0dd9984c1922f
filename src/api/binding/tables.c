/* A binding's tables, on WholeMemory. */
#include <wholememory/wholememory_op.h>

#include "api/binding/binding.h"
#include "api/wholememory/objects.h"
#include "comm/exit.h"
#include "world/regions.h"

static wholememory_comm_t comm_of(wholememory_tensor_t table) { return table->handle->comm; }

wholememory_tensor_t rocshmem_internal_open_table(const wholememory_unique_id_t *id, int rank,
                                                  int size, wholememory_matrix_description_t shape,
                                                  wholememory_memory_type_t type,
                                                  wholememory_memory_location_t location) {
  wholememory_comm_t comm = NULL;
  if (wholememory_create_communicator(&comm, *id, rank, size) != WHOLEMEMORY_SUCCESS)
    return NULL;
  wholememory_tensor_description_t description;
  wholememory_copy_matrix_desc_to_tensor(&description, &shape);
  wholememory_tensor_t table = NULL;
  if (wholememory_create_tensor(&table, &description, comm, type, location, NULL) !=
      WHOLEMEMORY_SUCCESS)
    wholememory_destroy_communicator(comm);
  return table;
}

bool rocshmem_internal_close_table(wholememory_tensor_t table, bool is_in_use) {
  wholememory_comm_t comm = comm_of(table);
  if (rsm_has_left(comm->base.world))
    return true;
  const struct rsm_call call = rsm_wm_call(comm, "Table.free");
  const bool is_unused_everywhere =
      rsm_all_fine(&call, rsm_world_team(call.world),
                   (struct rsm_control_message){.operation = RSM_OP_FREE_HANDLE}, !is_in_use);
  if (is_in_use || !(is_unused_everywhere || rsm_has_failed(call.world)))
    return false;
  wholememory_destroy_communicator(comm);
  wholememory_destroy_tensor(table);
  return true;
}

static wholememory_tensor_t wrap(void *storage, wholememory_tensor_description_t description) {
  wholememory_tensor_t tensor = NULL;
  wholememory_make_tensor_from_pointer(&tensor, storage, &description);
  return tensor;
}

static void unwrap(wholememory_tensor_t tensor) {
  if (tensor)
    wholememory_destroy_tensor(tensor);
}

/* WholeMemory's own calls trust their pointers. A null result makes them refuse. */
static void *if_reachable(struct rsm_world *world, hipStream_t stream, void *start, int64_t bytes) {
  if (bytes <= 0 || !start || rsm_stream_reaches(world, stream, start, (size_t)bytes))
    return start;
  rsm_log(RSM_ERROR, "a table's call", "the GPU cannot reach %p. Give device memory.", start);
  return NULL;
}

void rocshmem_internal_move_rows(wholememory_tensor_t table, bool scatters, void *dense,
                                 wholememory_matrix_description_t dense_shape, void *indices,
                                 wholememory_array_description_t index_shape, hipStream_t stream) {
  struct rsm_world *world = comm_of(table)->base.world;
  const struct rsm_device_scope scope = rsm_device_enter(world);
  const int64_t dense_bytes =
      dense_shape.sizes[0] == 0
          ? 0
          : ((dense_shape.sizes[0] - 1) * dense_shape.stride + dense_shape.sizes[1]) *
                (int64_t)wholememory_dtype_get_element_size(dense_shape.dtype);
  wholememory_tensor_description_t description;
  wholememory_copy_matrix_desc_to_tensor(&description, &dense_shape);
  wholememory_tensor_t rows = wrap(if_reachable(world, stream, dense, dense_bytes), description);
  wholememory_copy_array_desc_to_tensor(&description, &index_shape);
  wholememory_tensor_t numbers = wrap(
      if_reachable(world, stream, indices, wholememory_get_memory_size_from_array(&index_shape)),
      description);
  if (scatters)
    wholememory_scatter(rows, numbers, table, NULL, stream, -1);
  else
    wholememory_gather(table, numbers, rows, NULL, stream, -1);
  unwrap(rows);
  unwrap(numbers);
  rsm_device_leave(world, scope);
}

void *rocshmem_internal_table_share(wholememory_tensor_t table) {
  return rsm_wm_share(table->handle, comm_of(table)->base.world->pe);
}

void rocshmem_internal_table_barrier(wholememory_tensor_t table) {
  wholememory_communicator_barrier(comm_of(table));
}

const char *rocshmem_internal_table_failure(wholememory_tensor_t table) {
  const struct rsm_world *world = comm_of(table)->base.world;
  return rsm_has_failed(world) ? world->failure.message : NULL;
}
