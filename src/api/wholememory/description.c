/* Element types, and the descriptions of arrays, matrices and tensors. Nothing here needs a
 * communicator. */
#include <string.h>

#include "api/wholememory/objects.h"

static bool is_dtype(wholememory_dtype_t dtype) {
  return dtype > WHOLEMEMORY_DT_UNKNOWN && dtype < WHOLEMEMORY_DT_COUNT;
}

size_t wholememory_dtype_get_element_size(wholememory_dtype_t dtype) {
  switch (dtype) {
  case WHOLEMEMORY_DT_UNKNOWN: return 0;
  case WHOLEMEMORY_DT_INT8: return 1;
  case WHOLEMEMORY_DT_HALF:
  case WHOLEMEMORY_DT_BF16:
  case WHOLEMEMORY_DT_INT16: return 2;
  case WHOLEMEMORY_DT_FLOAT:
  case WHOLEMEMORY_DT_INT: return 4;
  case WHOLEMEMORY_DT_DOUBLE:
  case WHOLEMEMORY_DT_INT64: return 8;
  default: return (size_t)-1;
  }
}

bool wholememory_dtype_is_floating_number(wholememory_dtype_t dtype) {
  return dtype >= WHOLEMEMORY_DT_FLOAT && dtype <= WHOLEMEMORY_DT_BF16;
}

bool wholememory_dtype_is_integer_number(wholememory_dtype_t dtype) {
  return dtype >= WHOLEMEMORY_DT_INT && dtype <= WHOLEMEMORY_DT_INT8;
}

wholememory_array_description_t wholememory_create_array_desc(int64_t size, int64_t storage_offset,
                                                              wholememory_dtype_t dtype) {
  return (wholememory_array_description_t){size, storage_offset, dtype};
}

wholememory_matrix_description_t wholememory_create_matrix_desc(int64_t sizes[2], int64_t stride,
                                                                int64_t storage_offset,
                                                                wholememory_dtype_t dtype) {
  return (wholememory_matrix_description_t){
      {sizes ? sizes[0] : 0, sizes ? sizes[1] : 0}, stride, storage_offset, dtype};
}

void wholememory_initialize_tensor_desc(wholememory_tensor_description_t *tensor) {
  if (!tensor)
    return;
  *tensor = (wholememory_tensor_description_t){.dtype = WHOLEMEMORY_DT_UNKNOWN};
  for (int axis = 0; axis < WHOLEMEMORY_MAX_TENSOR_DIM; ++axis)
    tensor->sizes[axis] = tensor->strides[axis] = 1;
}

void wholememory_copy_array_desc_to_matrix(wholememory_matrix_description_t *matrix,
                                           wholememory_array_description_t *array) {
  if (matrix && array)
    *matrix = (wholememory_matrix_description_t){
        {array->size, 1}, 1, array->storage_offset, array->dtype};
}

void wholememory_copy_matrix_desc_to_tensor(wholememory_tensor_description_t *tensor,
                                            wholememory_matrix_description_t *matrix) {
  if (!tensor || !matrix)
    return;
  wholememory_initialize_tensor_desc(tensor);
  memcpy(tensor->sizes, matrix->sizes, sizeof matrix->sizes);
  tensor->strides[0] = matrix->stride;
  tensor->storage_offset = matrix->storage_offset;
  tensor->dim = 2;
  tensor->dtype = matrix->dtype;
}

void wholememory_copy_array_desc_to_tensor(wholememory_tensor_description_t *tensor,
                                           wholememory_array_description_t *array) {
  if (!tensor || !array)
    return;
  wholememory_matrix_description_t column;
  wholememory_copy_array_desc_to_matrix(&column, array);
  wholememory_copy_matrix_desc_to_tensor(tensor, &column);
  tensor->dim = 1;
}

bool wholememory_convert_tensor_desc_to_array(wholememory_array_description_t *array,
                                              wholememory_tensor_description_t *tensor) {
  if (!array || !tensor || !is_dtype(tensor->dtype) || tensor->dim != 1 || tensor->strides[0] != 1)
    return false;
  *array = wholememory_create_array_desc(tensor->sizes[0], tensor->storage_offset, tensor->dtype);
  return true;
}

bool wholememory_convert_tensor_desc_to_matrix(wholememory_matrix_description_t *matrix,
                                               wholememory_tensor_description_t *tensor) {
  if (!matrix || !tensor || !is_dtype(tensor->dtype) ||
      (tensor->dim != 1 && (tensor->dim != 2 || tensor->strides[1] != 1)))
    return false;
  *matrix = (wholememory_matrix_description_t){
      {tensor->sizes[0], tensor->dim == 2 ? tensor->sizes[1] : 1},
      tensor->strides[0],
      tensor->storage_offset,
      tensor->dtype};
  return true;
}

/* Gives -1 on overflow. */
static int64_t product(int64_t left, int64_t right) {
  int64_t result;
  return __builtin_mul_overflow(left, right, &result) ? -1 : result;
}

/* Gives -1 on overflow, for a negative count, and for a code that is no dtype. */
static int64_t bytes_of(int64_t count, wholememory_dtype_t dtype) {
  int64_t each = (int64_t)wholememory_dtype_get_element_size(dtype);
  return count < 0 || each < 0 ? -1 : product(count, each);
}

int64_t wholememory_get_memory_element_count_from_array(wholememory_array_description_t *array) {
  return array ? array->size : 0;
}

int64_t wholememory_get_memory_element_count_from_matrix(wholememory_matrix_description_t *matrix) {
  return matrix ? product(matrix->sizes[0], matrix->stride) : 0;
}

int64_t wholememory_get_memory_element_count_from_tensor(wholememory_tensor_description_t *tensor) {
  if (!tensor)
    return 0;
  if (tensor->dim < 0 || tensor->dim > WHOLEMEMORY_MAX_TENSOR_DIM)
    return -1;
  return tensor->dim == 0 ? 1 : product(tensor->sizes[0], tensor->strides[0]);
}

int64_t wholememory_get_memory_size_from_array(wholememory_array_description_t *array) {
  return array ? bytes_of(array->size, array->dtype) : 0;
}

int64_t wholememory_get_memory_size_from_matrix(wholememory_matrix_description_t *matrix) {
  return matrix ? bytes_of(wholememory_get_memory_element_count_from_matrix(matrix), matrix->dtype)
                : 0;
}

int64_t wholememory_get_memory_size_from_tensor(wholememory_tensor_description_t *tensor) {
  return tensor ? bytes_of(wholememory_get_memory_element_count_from_tensor(tensor), tensor->dtype)
                : 0;
}

bool wholememory_squeeze_tensor(wholememory_tensor_description_t *tensor, int dim) {
  if (!tensor || tensor->dim > WHOLEMEMORY_MAX_TENSOR_DIM || dim < 0 || dim >= tensor->dim ||
      tensor->sizes[dim] != 1 ||
      (dim < tensor->dim - 1 && tensor->strides[dim] != tensor->strides[dim + 1]))
    return false;
  --tensor->dim;
  for (int axis = dim; axis < tensor->dim; ++axis) {
    tensor->sizes[axis] = tensor->sizes[axis + 1];
    tensor->strides[axis] = tensor->strides[axis + 1];
  }
  return true;
}

bool wholememory_unsqueeze_tensor(wholememory_tensor_description_t *tensor, int dim) {
  if (!tensor || tensor->dim >= WHOLEMEMORY_MAX_TENSOR_DIM || dim < 0 || dim > tensor->dim)
    return false;
  for (int axis = tensor->dim; axis > dim; --axis) {
    tensor->sizes[axis] = tensor->sizes[axis - 1];
    tensor->strides[axis] = tensor->strides[axis - 1];
  }
  tensor->sizes[dim] = 1;
  if (dim == tensor->dim)
    tensor->strides[dim] = dim > 0 ? tensor->strides[dim - 1] : 1;
  ++tensor->dim;
  return true;
}

rsm_status rsm_wm_measure(const wholememory_tensor_description_t *tensor, size_t *extent) {
  if (tensor->dim < 1 || tensor->dim > WHOLEMEMORY_MAX_TENSOR_DIM)
    return RSM_UNABLE("its dim is not from 1 to 8");
  if (!is_dtype(tensor->dtype))
    return RSM_UNABLE("its dtype is not an element type");
  if (tensor->storage_offset < 0)
    return RSM_UNABLE("its offset is negative");
  int64_t end = tensor->storage_offset;
  bool overflows = false;
  bool empty = false;
  for (int axis = 0; axis < tensor->dim; ++axis) {
    if (tensor->sizes[axis] < 0 || tensor->strides[axis] < 0)
      return RSM_UNABLE("a size or a stride is negative");
    int64_t span = product(tensor->sizes[axis], tensor->strides[axis]);
    empty |= tensor->sizes[axis] == 0;
    overflows |= bytes_of(span, tensor->dtype) < 0 ||
                 bytes_of(tensor->strides[axis], tensor->dtype) < 0 ||
                 __builtin_add_overflow(end, span - tensor->strides[axis], &end);
  }
  if (tensor->dim > 1 && tensor->strides[0] < tensor->sizes[1])
    return RSM_UNABLE("its rows overlap, since strides[0] is less than sizes[1]");
  int64_t bytes = overflows || end == INT64_MAX
                      ? -1
                      : bytes_of(empty ? tensor->storage_offset : end + 1, tensor->dtype);
  if (bytes < 0)
    return RSM_UNABLE("its size in bytes overflows");
  *extent = (size_t)bytes;
  return RSM_OK;
}
