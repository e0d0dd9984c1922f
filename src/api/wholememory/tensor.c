/* Making tensors and subtensors, and what they say of their storage. */
#include <inttypes.h>
#include <stdlib.h>

#include "api/wholememory/description.h"
#include "api/wholememory/objects.h"

static _Atomic int64_t live_tensors;

int64_t get_wholememory_tensor_count(void) { return live_tensors; }

static wholememory_error_code_t make(wholememory_tensor_t *made,
                                     struct wholememory_tensor_ tensor) {
  *made = rsm_allocate(1, sizeof tensor);
  **made = tensor;
  if (!tensor.root)
    (*made)->root = *made;
  ++live_tensors;
  return WHOLEMEMORY_SUCCESS;
}

static wholememory_error_code_t refuse_layout(const wholememory_tensor_description_t *description,
                                              const char *role, const char *why,
                                              const char *call_name) {
  return RSM_TENSOR_ERROR(
      INVALID_INPUT, call_name,
      "the %s (dim %d, dtype %d, sizes %" PRId64 " and %" PRId64 ", strides %" PRId64
      " and %" PRId64 ", offset %" PRId64 ") is not valid: %s.",
      role, description->dim, (int)description->dtype, description->sizes[0], description->sizes[1],
      description->strides[0], description->strides[1], description->storage_offset, why);
}

wholememory_error_code_t rsm_check_tensor(wholememory_tensor_t tensor, const char *role,
                                          const char *call_name) {
  size_t reach = 0;
  if (rsm_measure_layout(&tensor->description, &reach) != RSM_OK)
    return refuse_layout(&tensor->description, role, rsm_reason(), call_name);
  if (tensor->handle && reach > tensor->handle->bytes)
    return refuse_layout(&tensor->description, role, "it reaches beyond its handle's memory",
                         call_name);
  return WHOLEMEMORY_SUCCESS;
}

static wholememory_error_code_t check_new(struct wholememory_tensor_ *tensor,
                                          const char *call_name) {
  const wholememory_tensor_description_t *description = &tensor->description;
  RSM_PASS_ON(rsm_check_tensor(tensor, "description", call_name));
  if (description->strides[description->dim - 1] != 1)
    return refuse_layout(description, "description", "its last stride must be 1", call_name);
  if (description->dim > 2 && !tensor->storage)
    return refuse_layout(description, "description", "a tensor on a handle has 1 or 2 dimensions",
                         call_name);
  return WHOLEMEMORY_SUCCESS;
}

static wholememory_error_code_t check_creation(const wholememory_tensor_description_t *description,
                                               const char *call_name) {
  RSM_PASS_ON(check_new(&(struct wholememory_tensor_){.description = *description}, call_name));
  if (description->storage_offset != 0)
    return refuse_layout(description, "description", "a new tensor's offset must be 0", call_name);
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
  RSM_REQUIRE(comm);
  if (!tensor || !description)
    return rsm_agree(comm, __func__, RSM_OP_MAKE_HANDLE,
                     tensor ? RSM_IS_NULL(description, __func__) : RSM_IS_NULL(tensor, __func__),
                     NULL);
  struct wholememory_tensor_ made = {.description = *description, .owns_handle = true};
  RSM_PASS_ON(
      rsm_agree(comm, __func__, RSM_OP_MAKE_HANDLE, check_creation(description, __func__), &made));
  const struct wholememory_handle_ wanted = {
      .comm = comm,
      .type = memory_type,
      .location = memory_location,
      .bytes = (size_t)wholememory_get_memory_size_from_tensor(description),
      .granularity = rsm_pitch_bytes(description)};
  RSM_PASS_ON(rsm_allocate_handle(&made.handle, wanted, tensor_entry_partition, __func__));
  make(tensor, made);
  made.handle->owner = *tensor;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_destroy_tensor(wholememory_tensor_t tensor) {
  RSM_REQUIRE(tensor);
  if (tensor->owns_handle)
    RSM_PASS_ON(rsm_free_handle(tensor->handle, __func__));
  free(tensor);
  --live_tensors;
  return WHOLEMEMORY_SUCCESS;
}

/* A tensor with no storage or no dimension has no element to find, so only its shape matters. */
static wholememory_error_code_t
check_placeholder(const wholememory_tensor_description_t *description, const char *call_name) {
  bool fine = description->dim <= WHOLEMEMORY_MAX_TENSOR_DIM;
  for (int axis = 0; fine && axis < description->dim; ++axis)
    fine = description->sizes[axis] >= 0;
  return fine ? WHOLEMEMORY_SUCCESS
              : refuse_layout(description, "description",
                              "a size is negative, or its dim is above 8", call_name);
}

wholememory_error_code_t
wholememory_make_tensor_from_pointer(wholememory_tensor_t *tensor, void *storage,
                                     wholememory_tensor_description_t *description) {
  RSM_REQUIRE(tensor);
  *tensor = NULL;
  RSM_REQUIRE(description);
  struct wholememory_tensor_ made = {.description = *description, .storage = storage};
  RSM_PASS_ON(storage && description->dim != 0 ? check_new(&made, __func__)
                                               : check_placeholder(description, __func__));
  return make(tensor, made);
}

wholememory_error_code_t
wholememory_make_tensor_from_handle(wholememory_tensor_t *tensor, wholememory_handle_t handle,
                                    wholememory_tensor_description_t *description) {
  RSM_REQUIRE(tensor);
  *tensor = NULL;
  RSM_REQUIRE(handle);
  RSM_REQUIRE(description);
  struct wholememory_tensor_ made = {.description = *description, .handle = handle};
  RSM_PASS_ON(check_new(&made, __func__));
  return make(tensor, made);
}

wholememory_error_code_t wholememory_tensor_get_subtensor(wholememory_tensor_t tensor,
                                                          int64_t *starts, int64_t *ends,
                                                          wholememory_tensor_t *subtensor) {
  RSM_REQUIRE(subtensor);
  *subtensor = NULL;
  RSM_REQUIRE(tensor);
  RSM_REQUIRE(starts);
  RSM_REQUIRE(ends);
  struct wholememory_tensor_ view = *tensor;
  wholememory_tensor_description_t *description = &view.description;
  view.owns_handle = false;
  if (description->dim > 2)
    return RSM_TENSOR_ERROR(NOT_IMPLEMENTED, __func__,
                            "the tensor has %d dimensions, but only one of up to 2 can be cut.",
                            description->dim);
  for (int axis = 0; axis < description->dim; ++axis) {
    int64_t start = starts[axis] == -1 ? 0 : starts[axis];
    int64_t end = ends[axis] == -1 ? description->sizes[axis] : ends[axis];
    int64_t skipped;
    if (start < 0 || start >= end || end > description->sizes[axis] ||
        __builtin_mul_overflow(start, description->strides[axis], &skipped) ||
        __builtin_add_overflow(description->storage_offset, skipped, &description->storage_offset))
      return RSM_TENSOR_ERROR(INVALID_INPUT, __func__,
                              "axis %d has size %" PRId64 ", and cannot be cut from %" PRId64
                              " to %" PRId64
                              ". Give 0 <= start < end <= size, or -1 for either end.",
                              axis, description->sizes[axis], starts[axis], ends[axis]);
    description->sizes[axis] = end - start;
  }
  return make(subtensor, view);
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
  return storage ? storage + rsm_offset_bytes(&tensor->description) : NULL;
}

wholememory_error_code_t wholememory_tensor_get_global_reference(wholememory_tensor_t tensor,
                                                                 wholememory_gref_t *gref) {
  RSM_REQUIRE(tensor);
  RSM_REQUIRE(gref);
  if (tensor->handle)
    return wholememory_get_global_reference(gref, tensor->handle);
  *gref = wholememory_create_continuous_global_reference(tensor->storage);
  return WHOLEMEMORY_SUCCESS;
}
