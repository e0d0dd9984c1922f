/* The queries of a handle: its shares, their addresses, and the references that kernels use. */
#include <string.h>

#include "api/wholememory/objects.h"

wholememory_gref_t wholememory_create_continuous_global_reference(void *ptr) {
  return (wholememory_gref_t){.pointer = ptr, .world_size = 1};
}

char *rsm_wm_share(wholememory_handle_t handle, int rank) {
  if (rsm_wm_is_flat(handle))
    return handle->flat.base ? handle->flat.base + handle->offsets[rank] : NULL;
  return handle->offsets[rank + 1] > handle->offsets[rank]
             ? handle->comm->base.world->registrations[handle->region_slot].range.peers[rank]
             : NULL;
}

/* Any output may be null. */
static wholememory_error_code_t describe_share(void **pointer, size_t *size, size_t *offset,
                                               int rank, wholememory_handle_t handle) {
  if (pointer)
    *pointer = rsm_wm_share(handle, rank);
  if (size)
    *size = handle->offsets[rank + 1] - handle->offsets[rank];
  if (offset)
    *offset = handle->offsets[rank];
  return WHOLEMEMORY_SUCCESS;
}

static wholememory_error_code_t refuse_distributed(const char *call_name) {
  return RSM_WM_REFUSE(
      INVALID_INPUT, call_name,
      "the memory is DISTRIBUTED. Use wholememory_get_local_memory, or gather and scatter.");
}

wholememory_error_code_t wholememory_get_communicator(wholememory_comm_t *comm,
                                                      wholememory_handle_t handle) {
  RSM_WM_REQUIRE(comm);
  RSM_WM_REQUIRE(handle);
  *comm = handle->comm;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_memory_type_t wholememory_get_memory_type(wholememory_handle_t handle) {
  return handle ? handle->type : WHOLEMEMORY_MT_NONE;
}

wholememory_memory_location_t wholememory_get_memory_location(wholememory_handle_t handle) {
  return handle ? handle->location : WHOLEMEMORY_ML_NONE;
}

size_t wholememory_get_total_size(wholememory_handle_t handle) {
  return handle ? handle->bytes : 0;
}

size_t wholememory_get_data_granularity(wholememory_handle_t handle) {
  return handle ? handle->granularity : 0;
}

wholememory_error_code_t wholememory_get_local_memory(void **local_ptr, size_t *local_size,
                                                      size_t *local_offset,
                                                      wholememory_handle_t handle) {
  RSM_WM_REQUIRE(handle);
  return describe_share(local_ptr, local_size, local_offset, handle->comm->base.world->pe, handle);
}

wholememory_error_code_t wholememory_get_local_size(size_t *local_size,
                                                    wholememory_handle_t handle) {
  RSM_WM_REQUIRE(local_size);
  RSM_WM_REQUIRE(handle);
  return wholememory_get_local_memory(NULL, local_size, NULL, handle);
}

wholememory_error_code_t wholememory_get_local_offset(size_t *local_offset,
                                                      wholememory_handle_t handle) {
  RSM_WM_REQUIRE(local_offset);
  RSM_WM_REQUIRE(handle);
  return wholememory_get_local_memory(NULL, NULL, local_offset, handle);
}

wholememory_error_code_t wholememory_get_rank_memory(void **rank_ptr, size_t *rank_size,
                                                     size_t *rank_offset, int rank,
                                                     wholememory_handle_t handle) {
  RSM_WM_REQUIRE(handle);
  int size = handle->comm->base.world->n_pes;
  if (rank < 0 || rank >= size)
    return RSM_WM_REFUSE(INVALID_INPUT, __func__, "the rank is %d, but must be from 0 to %d.", rank,
                         size - 1);
  if (handle->type == WHOLEMEMORY_MT_DISTRIBUTED)
    return refuse_distributed(__func__);
  return describe_share(rank_ptr, rank_size, rank_offset, rank, handle);
}

wholememory_error_code_t wholememory_get_rank_partition_sizes(size_t *sizes,
                                                              wholememory_handle_t handle) {
  RSM_WM_REQUIRE(sizes);
  RSM_WM_REQUIRE(handle);
  for (int rank = 0; rank < handle->comm->base.world->n_pes; ++rank)
    describe_share(NULL, &sizes[rank], NULL, rank, handle);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_get_rank_partition_offsets(size_t *offsets,
                                                                wholememory_handle_t handle) {
  RSM_WM_REQUIRE(offsets);
  RSM_WM_REQUIRE(handle);
  memcpy(offsets, handle->offsets, ((size_t)handle->comm->base.world->n_pes + 1) * sizeof *offsets);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_get_global_pointer(void **global_ptr,
                                                        wholememory_handle_t handle) {
  RSM_WM_REQUIRE(global_ptr);
  RSM_WM_REQUIRE(handle);
  if (handle->type == WHOLEMEMORY_MT_DISTRIBUTED)
    return refuse_distributed(__func__);
  if (!rsm_wm_is_flat(handle))
    return RSM_WM_REFUSE(INVALID_INPUT, __func__,
                         "CHUNKED device memory is not one range. Use "
                         "wholememory_get_global_reference, or CONTINUOUS memory.");
  *global_ptr = handle->flat.base;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_get_global_reference(wholememory_gref_t *gref,
                                                          wholememory_handle_t handle) {
  RSM_WM_REQUIRE(gref);
  RSM_WM_REQUIRE(handle);
  if (handle->type == WHOLEMEMORY_MT_DISTRIBUTED)
    return refuse_distributed(__func__);
  *gref = handle->reference;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_equal_entry_partition_plan(size_t *entries_per_rank,
                                                                size_t entries, int world_size) {
  RSM_WM_REQUIRE(entries_per_rank);
  if (world_size < 1)
    return RSM_WM_REFUSE(INVALID_INPUT, __func__, "world_size is %d, but must be at least 1.",
                         world_size);
  *entries_per_rank = entries / (size_t)world_size + (entries % (size_t)world_size != 0);
  return WHOLEMEMORY_SUCCESS;
}
