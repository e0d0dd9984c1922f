/* Creates and destroys tensors and subtensors, and answers queries about their storage. */
#include <inttypes.h>
#include <stdlib.h>

#include "api/wholememory/objects.h"

static _Atomic int64_t live_tensors;

int64_t get_wholememory_tensor_count(void) { return live_tensors; }

static wholememory_error_code_t new_tensor(wholememory_tensor_t *made,
                                           struct wholememory_tensor_ tensor) {
  *made = rsm_allocate(1, sizeof tensor);
  **made = tensor;
  if (!tensor.root)
    (*made)->root = *made;
  ++live_tensors;
  return WHOLEMEMORY_SUCCESS;
}

struct rsm_text rsm_wm_describe(wholememory_tensor_t tensor) {
  const wholememory_tensor_description_t *description = &tensor->description;
  struct rsm_text result = rsm_format("(dim %d, dtype %d, offset %" PRId64, description->dim,
                                      (int)description->dtype, description->storage_offset);
  for (int axis = 0; axis < description->dim && axis < WHOLEMEMORY_MAX_TENSOR_DIM; ++axis)
    rsm_append(&result, ", size %" PRId64 " with stride %" PRId64, description->sizes[axis],
               description->strides[axis]);
  if (tensor->handle)
    rsm_append(&result, ", in the communicator's allocation %" PRId64, tensor->handle->number);
  rsm_append(&result, ")");
  return result;
}

static wholememory_error_code_t refuse_tensor(wholememory_tensor_t tensor, const char *role,
                                              const char *why, const char *call_name) {
  return RSM_WM_REFUSE(INVALID_INPUT, call_name, "the %s %s is not valid: %s.", role,
                       rsm_wm_describe(tensor).text, why);
}

wholememory_error_code_t rsm_wm_check_tensor(wholememory_tensor_t tensor, const char *role,
                                             const char *call_name) {
  size_t extent = 0;
  if (rsm_wm_measure(&tensor->description, &extent) != RSM_OK)
    return refuse_tensor(tensor, role, rsm_reason(), call_name);
  if (tensor->handle && extent > tensor->handle->bytes)
    return refuse_tensor(tensor, role, "it reaches beyond its handle's memory", call_name);
  return WHOLEMEMORY_SUCCESS;
}

/* A new tensor must meet more conditions than rsm_wm_check_tensor sets. */
static wholememory_error_code_t check_new(wholememory_tensor_t tensor, const char *call_name) {
  const wholememory_tensor_description_t *description = &tensor->description;
  RSM_WM_TRY(rsm_wm_check_tensor(tensor, "description", call_name));
  if (description->strides[description->dim - 1] != 1)
    return refuse_tensor(tensor, "description", "its last stride must be 1", call_name);
  if (description->dim > 2 && !tensor->storage)
    return refuse_tensor(tensor, "description", "a tensor on a handle has 1 or 2 dimensions",
                         call_name);
  if (tensor->owns_handle && description->storage_offset != 0)
    return refuse_tensor(tensor, "description", "a new tensor's offset must be 0", call_name);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_create_tensor(wholememory_tensor_t *tensor,
                                                   wholememory_tensor_description_t *description,
                                                   wholememory_comm_t comm,
                                                   wholememory_memory_type_t memory_type,
                                                   wholememory_memory_location_t memory_location,
                                                   size_t *tensor_entry_partition) {
  if (tensor)
    *tensor = NULL;
  RSM_WM_REQUIRE(comm);
  if (!tensor || !description)
    return rsm_wm_agree(comm, __func__, RSM_OP_MAKE_HANDLE,
                        RSM_WM_REFUSE_NULL(tensor ? "description" : "tensor"), "");
  struct wholememory_tensor_ made = {.description = *description, .owns_handle = true};
  RSM_WM_TRY(rsm_wm_agree(comm, __func__, RSM_OP_MAKE_HANDLE, check_new(&made, __func__),
                          rsm_wm_describe(&made).text));
  const struct wholememory_handle_ wanted = {
      .comm = comm,
      .type = memory_type,
      .location = memory_location,
      .bytes = (size_t)wholememory_get_memory_size_from_tensor(description),
      .granularity = rsm_wm_pitch_bytes(description)};
  RSM_WM_TRY(rsm_wm_allocate(&made.handle, wanted, tensor_entry_partition, __func__));
  new_tensor(tensor, made);
  made.handle->owner = *tensor;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_destroy_tensor(wholememory_tensor_t tensor) {
  RSM_WM_REQUIRE(tensor);
  if (tensor->owns_handle)
    RSM_WM_TRY(rsm_wm_free(tensor->handle, __func__));
  free(tensor);
  --live_tensors;
  return WHOLEMEMORY_SUCCESS;
}

/* No element of a tensor without storage or dimensions is ever accessed, so only its shape is
 * checked. */
static wholememory_error_code_t check_shape(wholememory_tensor_t tensor, const char *call_name) {
  if (tensor->description.dim > WHOLEMEMORY_MAX_TENSOR_DIM)
    return refuse_tensor(tensor, "description", "its dim is above 8", call_name);
  for (int axis = 0; axis < tensor->description.dim; ++axis)
    if (tensor->description.sizes[axis] < 0)
      return refuse_tensor(tensor, "description", "a size is negative", call_name);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t
wholememory_make_tensor_from_pointer(wholememory_tensor_t *tensor, void *storage,
                                     wholememory_tensor_description_t *description) {
  RSM_WM_REQUIRE(tensor);
  *tensor = NULL;
  RSM_WM_REQUIRE(description);
  struct wholememory_tensor_ made = {.description = *description, .storage = storage};
  RSM_WM_TRY(storage && description->dim != 0 ? check_new(&made, __func__)
                                              : check_shape(&made, __func__));
  return new_tensor(tensor, made);
}

wholememory_error_code_t
wholememory_make_tensor_from_handle(wholememory_tensor_t *tensor, wholememory_handle_t handle,
                                    wholememory_tensor_description_t *description) {
  RSM_WM_REQUIRE(tensor);
  *tensor = NULL;
  RSM_WM_REQUIRE(handle);
  RSM_WM_REQUIRE(description);
  struct wholememory_tensor_ made = {.description = *description, .handle = handle};
  RSM_WM_TRY(check_new(&made, __func__));
  return new_tensor(tensor, made);
}

wholememory_error_code_t wholememory_tensor_get_subtensor(wholememory_tensor_t tensor,
                                                          int64_t *starts, int64_t *ends,
                                                          wholememory_tensor_t *subtensor) {
  RSM_WM_REQUIRE(subtensor);
  *subtensor = NULL;
  RSM_WM_REQUIRE(tensor);
  RSM_WM_REQUIRE(starts);
  RSM_WM_REQUIRE(ends);
  struct wholememory_tensor_ view = *tensor;
  wholememory_tensor_description_t *description = &view.description;
  view.owns_handle = false;
  if (description->dim > 2)
    return RSM_WM_REFUSE(NOT_IMPLEMENTED, __func__,
                         "the tensor has %d dimensions, but a subtensor can be cut from at most 2.",
                         description->dim);
  for (int axis = 0; axis < description->dim; ++axis) {
    int64_t start = starts[axis] == -1 ? 0 : starts[axis];
    int64_t end = ends[axis] == -1 ? description->sizes[axis] : ends[axis];
    int64_t skipped;
    if (start < 0 || start >= end || end > description->sizes[axis] ||
        __builtin_mul_overflow(start, description->strides[axis], &skipped) ||
        __builtin_add_overflow(description->storage_offset, skipped, &description->storage_offset))
      return RSM_WM_REFUSE(INVALID_INPUT, __func__,
                           "axis %d has size %" PRId64 ", and cannot be cut from %" PRId64
                           " to %" PRId64 ". Give 0 <= start < end <= size, or -1 for either end.",
                           axis, description->sizes[axis], starts[axis], ends[axis]);
    description->sizes[axis] = end - start;
  }
  return new_tensor(subtensor, view);
}

wholememory_tensor_t wholememory_tensor_get_root(wholememory_tensor_t tensor) {
  return tensor ? tensor->root : NULL;
}

bool wholememory_tensor_has_handle(wholememory_tensor_t tensor) { return tensor && tensor->handle; }

wholememory_handle_t wholememory_tensor_get_memory_handle(wholememory_tensor_t tensor) {
  return tensor ? tensor->handle : NULL;
}

wholememory_tensor_description_t *
wholememory_tensor_get_tensor_description(wholememory_tensor_t tensor) {
  return tensor ? &tensor->description : NULL;
}

void *wholememory_tensor_get_data_pointer(wholememory_tensor_t tensor) {
  if (!tensor || (tensor->handle && tensor->handle->type != WHOLEMEMORY_MT_CONTINUOUS))
    return NULL;
  char *storage = tensor->handle ? tensor->handle->flat.base : tensor->storage;
  return storage ? storage + rsm_wm_offset_bytes(&tensor->description) : NULL;
}

wholememory_error_code_t wholememory_tensor_get_global_reference(wholememory_tensor_t tensor,
                                                                 wholememory_gref_t *gref) {
  RSM_WM_REQUIRE(tensor);
  RSM_WM_REQUIRE(gref);
  if (tensor->handle)
    return wholememory_get_global_reference(gref, tensor->handle);
  *gref = wholememory_create_continuous_global_reference(tensor->storage);
  return WHOLEMEMORY_SUCCESS;
}
