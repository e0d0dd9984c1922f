/* Checks and measures of descriptions. */
#pragma once

#include <wholememory/tensor_description.h>

#include "base/status.h"

static inline bool rsm_is_dtype(wholememory_dtype_t dtype) {
  return dtype > WHOLEMEMORY_DT_UNKNOWN && dtype < WHOLEMEMORY_DT_COUNT;
}

/* Leaves a reason if `tensor` describes no memory. Otherwise `reach` is the bytes of storage up to
 * the end of its last element, and no offset inside it overflows. */
rsm_status rsm_measure_layout(const wholememory_tensor_description_t *tensor, size_t *reach);

static inline size_t rsm_offset_bytes(const wholememory_tensor_description_t *tensor) {
  return (size_t)tensor->storage_offset * wholememory_dtype_get_element_size(tensor->dtype);
}

/* From one row to the next. With one dimension, a row is an element. */
static inline size_t rsm_pitch_bytes(const wholememory_tensor_description_t *tensor) {
  return (size_t)tensor->strides[0] * wholememory_dtype_get_element_size(tensor->dtype);
}

/* Whether a view's row 0 is not inside its storage's row 0. */
static inline bool rsm_skips_rows(const wholememory_tensor_description_t *tensor) {
  return tensor->dim == 1 ? tensor->storage_offset != 0
                          : (uint64_t)tensor->storage_offset + (uint64_t)tensor->sizes[1] >
                                (uint64_t)tensor->strides[0];
}
