/* Answers which rows of a tensor lie in which rank's share, and where this rank can address them.
 * A tensor on a plain pointer counts as one share. */
#include "api/wholememory/objects.h"

static int rank_count(wholememory_tensor_t tensor) {
  return tensor->handle ? tensor->handle->comm->base.world->n_pes : 1;
}

/* The first row in a rank's share. A `rank` of rank_count() gives the number of rows. */
static size_t first_row(wholememory_tensor_t tensor, int rank) {
  if (!tensor->handle)
    return rank == 0 ? 0 : (size_t)tensor->description.sizes[0];
  return tensor->handle->offsets[rank] / rsm_wm_pitch_bytes(&tensor->description);
}

/* Checks that the shares of ranks `first` to `end` - 1 start and end between rows. */
static wholememory_error_code_t check_whole_rows(wholememory_tensor_t tensor, int first, int end,
                                                 const char *call_name) {
  size_t pitch = rsm_wm_pitch_bytes(&tensor->description);
  for (int rank = first; tensor->handle && rank <= end; ++rank)
    if (pitch == 0 || tensor->handle->offsets[rank] % pitch != 0)
      return RSM_WM_REFUSE(LOGIC_ERROR, call_name,
                           "a share ends at byte %zu, inside a row of %zu bytes. Allocate the "
                           "handle with a granularity of whole rows.",
                           tensor->handle->offsets[rank], pitch);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_tensor_get_entry_offsets(size_t *entry_offsets,
                                                              wholememory_tensor_t tensor) {
  RSM_WM_REQUIRE(entry_offsets);
  RSM_WM_REQUIRE(tensor);
  RSM_WM_TRY(check_whole_rows(tensor->root, 0, rank_count(tensor), __func__));
  for (int rank = 0; rank <= rank_count(tensor); ++rank)
    entry_offsets[rank] = first_row(tensor->root, rank);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_tensor_get_entry_partition_sizes(size_t *entry_partition,
                                                                      wholememory_tensor_t tensor) {
  RSM_WM_REQUIRE(entry_partition);
  RSM_WM_REQUIRE(tensor);
  RSM_WM_TRY(check_whole_rows(tensor->root, 0, rank_count(tensor), __func__));
  for (int rank = 0; rank < rank_count(tensor); ++rank)
    entry_partition[rank] = first_row(tensor->root, rank + 1) - first_row(tensor->root, rank);
  return WHOLEMEMORY_SUCCESS;
}

/* The rows in the caller's share. Either output may be null. */
static wholememory_error_code_t find_own_rows(size_t *start, size_t *count,
                                              wholememory_tensor_t tensor, const char *call_name) {
  int rank = tensor->handle ? tensor->handle->comm->base.world->pe : 0;
  RSM_WM_TRY(check_whole_rows(tensor, rank, rank + 1, call_name));
  if (start)
    *start = first_row(tensor, rank);
  if (count)
    *count = first_row(tensor, rank + 1) - first_row(tensor, rank);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_tensor_get_local_entry_count(size_t *local_entry_count,
                                                                  wholememory_tensor_t tensor) {
  RSM_WM_REQUIRE(local_entry_count);
  RSM_WM_REQUIRE(tensor);
  return find_own_rows(NULL, local_entry_count, tensor->root, __func__);
}

wholememory_error_code_t wholememory_tensor_get_local_entry_start(size_t *local_entry_start,
                                                                  wholememory_tensor_t tensor) {
  RSM_WM_REQUIRE(local_entry_start);
  RSM_WM_REQUIRE(tensor);
  return find_own_rows(local_entry_start, NULL, tensor->root, __func__);
}

wholememory_error_code_t wholememory_tensor_map_local_tensor(wholememory_tensor_t tensor,
                                                             wholememory_tensor_t *local_tensor) {
  RSM_WM_REQUIRE(local_tensor);
  *local_tensor = NULL;
  RSM_WM_REQUIRE(tensor);
  wholememory_tensor_description_t local = tensor->description;
  if (!tensor->handle || local.dim < 1 || local.dim > 2)
    return RSM_WM_REFUSE(INVALID_VALUE, __func__,
                         "the tensor must be on a handle, and have 1 or 2 dimensions.");
  if (rsm_wm_skips_rows(&local))
    return RSM_WM_REFUSE(
        INVALID_VALUE, __func__,
        "the subtensor does not start in row 0. Map its root, and cut the result.");
  size_t start = 0;
  size_t count = 0;
  RSM_WM_TRY(find_own_rows(&start, &count, tensor, __func__));
  int64_t left = local.sizes[0] > (int64_t)start ? local.sizes[0] - (int64_t)start : 0;
  local.sizes[0] = left < (int64_t)count ? left : (int64_t)count;
  char *share = rsm_wm_share(tensor->handle, tensor->handle->comm->base.world->pe);
  return wholememory_make_tensor_from_pointer(local_tensor, share, &local);
}

/* The address of a handle's bytes from `start` to `end`. It is null unless the program may address
 * them as one range on this rank. */
static char *find_bytes(wholememory_handle_t handle, size_t start, size_t end) {
  if (rsm_wm_is_flat(handle))
    return handle->flat.base + start;
  const struct rsm_world *world = handle->comm->base.world;
  for (int rank = 0; rank < world->n_pes; ++rank)
    if (handle->offsets[rank] <= start && end <= handle->offsets[rank + 1] &&
        (rank == world->pe || handle->type != WHOLEMEMORY_MT_DISTRIBUTED))
      return rsm_wm_share(handle, rank) + (start - handle->offsets[rank]);
  return NULL;
}

wholememory_error_code_t wholememory_tensor_get_tile_origin(void **origin,
                                                            wholememory_tensor_t tensor, int dim,
                                                            size_t element_size) {
  RSM_WM_REQUIRE(origin);
  RSM_WM_REQUIRE(tensor);
  RSM_WM_TRY(rsm_wm_check_tensor(tensor, "tensor", __func__));
  const wholememory_tensor_description_t *description = &tensor->description;
  size_t own_size = wholememory_dtype_get_element_size(description->dtype);
  if (description->dim != dim || own_size != element_size)
    return RSM_WM_REFUSE(
        INVALID_INPUT, __func__,
        "the tensor has %d dimensions and elements of %zu bytes, but the view has %d and %zu.",
        description->dim, own_size, dim, element_size);
  size_t start = rsm_wm_offset_bytes(description);
  size_t end = start;
  rsm_wm_measure(description, &end);
  if (!tensor->handle || end == start) {
    *origin = wholememory_tensor_get_data_pointer(tensor);
    return WHOLEMEMORY_SUCCESS;
  }
  char *found = find_bytes(tensor->handle, start, end);
  if (!found)
    return RSM_WM_REFUSE(NOT_SUPPORTED, __func__,
                         "bytes %zu to %zu of the handle are not in one share that this rank "
                         "can address. Cut a subtensor that is, or use CONTINUOUS memory.",
                         start, end);
  *origin = found;
  return WHOLEMEMORY_SUCCESS;
}
