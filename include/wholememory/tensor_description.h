/* Element types, and the shapes of arrays, matrices and tensors. These calls need no
 * wholememory_init. Sizes, strides and offsets count elements, and dimension 0 is the slowest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define WHOLEMEMORY_MAX_TENSOR_DIM 8

typedef enum wholememory_dtype_t {
  WHOLEMEMORY_DT_UNKNOWN = 0,
  WHOLEMEMORY_DT_FLOAT,
  WHOLEMEMORY_DT_HALF,
  WHOLEMEMORY_DT_DOUBLE,
  WHOLEMEMORY_DT_BF16,
  WHOLEMEMORY_DT_INT,
  WHOLEMEMORY_DT_INT64,
  WHOLEMEMORY_DT_INT16,
  WHOLEMEMORY_DT_INT8,
  WHOLEMEMORY_DT_COUNT,
} wholememory_dtype_t;

/** Returns the bytes in one element: 0 for UNKNOWN, and (size_t)-1 if `dtype` is not a type. */
size_t wholememory_dtype_get_element_size(wholememory_dtype_t dtype);
bool wholememory_dtype_is_floating_number(wholememory_dtype_t dtype);
bool wholememory_dtype_is_integer_number(wholememory_dtype_t dtype);

/** Element i is at storage_offset + i. */
typedef struct wholememory_array_description_t {
  int64_t size;
  int64_t storage_offset;
  wholememory_dtype_t dtype;
} wholememory_array_description_t;

/** Element (i, j) is at storage_offset + i * stride + j. */
typedef struct wholememory_matrix_description_t {
  int64_t sizes[2];
  int64_t stride;
  int64_t storage_offset;
  wholememory_dtype_t dtype;
} wholememory_matrix_description_t;

/** Element (i, j, ...) is at storage_offset + i * strides[0] + j * strides[1] + ... */
typedef struct wholememory_tensor_description_t {
  int64_t sizes[WHOLEMEMORY_MAX_TENSOR_DIM];
  int64_t strides[WHOLEMEMORY_MAX_TENSOR_DIM];
  int64_t storage_offset;
  int dim;
  wholememory_dtype_t dtype;
} wholememory_tensor_description_t;

/** These calls return a description with the given fields, which they do not check. */
wholememory_array_description_t wholememory_create_array_desc(int64_t size, int64_t storage_offset,
                                                              wholememory_dtype_t dtype);
wholememory_matrix_description_t wholememory_create_matrix_desc(int64_t sizes[2], int64_t stride,
                                                                int64_t storage_offset,
                                                                wholememory_dtype_t dtype);

/** Sets every size and stride to 1, the offset and dim to 0, and the type to UNKNOWN. */
void wholememory_initialize_tensor_desc(wholememory_tensor_description_t *tensor);

/** These calls convert the second description into the first. An array becomes a matrix of one
 * column. */
void wholememory_copy_array_desc_to_matrix(wholememory_matrix_description_t *matrix,
                                           wholememory_array_description_t *array);
void wholememory_copy_array_desc_to_tensor(wholememory_tensor_description_t *tensor,
                                           wholememory_array_description_t *array);
void wholememory_copy_matrix_desc_to_tensor(wholememory_tensor_description_t *tensor,
                                            wholememory_matrix_description_t *matrix);

/** Converts a tensor that has a type, one dimension and a stride of 1. For any other, returns false
 * and writes nothing. */
bool wholememory_convert_tensor_desc_to_array(wholememory_array_description_t *array,
                                              wholememory_tensor_description_t *tensor);

/** Converts a tensor that has a type, and either one dimension, which gives one column, or two
 * dimensions with a last stride of 1. For any other, returns false and writes nothing. */
bool wholememory_convert_tensor_desc_to_matrix(wholememory_matrix_description_t *matrix,
                                               wholememory_tensor_description_t *tensor);

/** These calls return the number of elements of storage, including the rows' padding but not the
 * offset. They return -1 if `dim` is out of range, or on overflow. */
int64_t wholememory_get_memory_element_count_from_array(wholememory_array_description_t *array);
int64_t wholememory_get_memory_element_count_from_matrix(wholememory_matrix_description_t *matrix);
int64_t wholememory_get_memory_element_count_from_tensor(wholememory_tensor_description_t *tensor);

/** These calls return the size of that storage in bytes. They also return -1 if the count is
 * negative, or if `dtype` is not a type. */
int64_t wholememory_get_memory_size_from_array(wholememory_array_description_t *array);
int64_t wholememory_get_memory_size_from_matrix(wholememory_matrix_description_t *matrix);
int64_t wholememory_get_memory_size_from_tensor(wholememory_tensor_description_t *tensor);

/** Removes axis `dim`, and returns whether it could. The axis must have size 1 and, unless it is
 * the last, the same stride as the next axis. */
bool wholememory_squeeze_tensor(wholememory_tensor_description_t *tensor, int dim);

/** Inserts an axis of size 1 at `dim`, and returns whether it could. The new axis gets the stride
 * of the axis that was at `dim`, or if it becomes the last, of the axis before it. */
bool wholememory_unsqueeze_tensor(wholememory_tensor_description_t *tensor, int dim);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
