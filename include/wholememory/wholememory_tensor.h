/* WholeMemory tensors. A tensor gives a shape to some storage, which is a WholeMemory handle or a
 * plain pointer. There are no reference counts, so storage must outlive its tensors, and a tensor
 * must outlive its subtensors. */
#pragma once

#include <wholememory/tensor_description.h>
#include <wholememory/wholememory.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define WM_TENSOR_COUNT_DEBUG

typedef struct wholememory_tensor_ *wholememory_tensor_t;

/** Collective. Allocates a tensor of one or two dimensions, with no offset and a last stride of 1.
 * `tensor_entry_partition` lists how many rows each rank gets, or is NULL for the default. */
wholememory_error_code_t
wholememory_create_tensor(wholememory_tensor_t *tensor,
                          wholememory_tensor_description_t *description, wholememory_comm_t comm,
                          wholememory_memory_type_t memory_type,
                          wholememory_memory_location_t memory_location,
                          size_t *tensor_entry_partition WHOLEMEMORY_DEFAULT(nullptr));

/** Destroys the tensor object, which is a local call. For a tensor from wholememory_create_tensor,
 * the call also frees the memory, and is collective. */
wholememory_error_code_t wholememory_destroy_tensor(wholememory_tensor_t tensor);

/** Makes a tensor of up to 8 dimensions, which starts storage_offset elements into the caller's
 * `storage`. */
wholememory_error_code_t
wholememory_make_tensor_from_pointer(wholememory_tensor_t *tensor, void *storage,
                                     wholememory_tensor_description_t *description);

/** Makes a tensor of one or two dimensions, which must lie inside `handle`. */
wholememory_error_code_t
wholememory_make_tensor_from_handle(wholememory_tensor_t *tensor, wholememory_handle_t handle,
                                    wholememory_tensor_description_t *description);

bool wholememory_tensor_has_handle(wholememory_tensor_t tensor);
wholememory_handle_t wholememory_tensor_get_memory_handle(wholememory_tensor_t tensor);

/** Returns the tensor's own description, not a copy. The caller may change it. */
wholememory_tensor_description_t *
wholememory_tensor_get_tensor_description(wholememory_tensor_t tensor);

/** Returns the address of the first element if the storage is a plain pointer or CONTINUOUS memory,
 * and otherwise NULL. */
void *wholememory_tensor_get_data_pointer(wholememory_tensor_t tensor);

/** Gives the address of the first element, in memory of any type, for tile_view.hpp. Returns
 * INVALID_INPUT unless the tensor has that `dim` and `element_size`. Returns NOT_SUPPORTED if the
 * strides do not lead from there to the other elements, because the tensor spans shares that are
 * not adjacent, or lies in another rank's DISTRIBUTED share. */
wholememory_error_code_t wholememory_tensor_get_tile_origin(void **origin,
                                                            wholememory_tensor_t tensor, int dim,
                                                            size_t element_size);

/** Gives a reference to the whole storage. The tensor's offset is not applied. */
wholememory_error_code_t wholememory_tensor_get_global_reference(wholememory_tensor_t tensor,
                                                                 wholememory_gref_t *gref);

/** Makes a subtensor, which is a view of the elements starts[d] <= i < ends[d] in up to two
 * dimensions. A bound of -1 means the start or the end of the axis. */
wholememory_error_code_t wholememory_tensor_get_subtensor(wholememory_tensor_t tensor,
                                                          int64_t *starts, int64_t *ends,
                                                          wholememory_tensor_t *subtensor);

/** Returns the tensor from which a subtensor was first cut. Any other tensor is its own root. */
wholememory_tensor_t wholememory_tensor_get_root(wholememory_tensor_t tensor);

/** Makes a plain-pointer tensor of the rows in the caller's share, of which there may be none. If
 * `tensor` is a subtensor, it must start at its root's first row. */
wholememory_error_code_t wholememory_tensor_map_local_tensor(wholememory_tensor_t tensor,
                                                             wholememory_tensor_t *local_tensor);

/** These calls describe the shares, in rows of the root tensor: each rank's first row followed by
 * the total, each rank's number of rows, and the caller's number of rows and first row. A plain
 * pointer counts as the share of a single rank. */
wholememory_error_code_t wholememory_tensor_get_entry_offsets(size_t *entry_offsets,
                                                              wholememory_tensor_t tensor);
wholememory_error_code_t wholememory_tensor_get_entry_partition_sizes(size_t *entry_partition,
                                                                      wholememory_tensor_t tensor);
wholememory_error_code_t wholememory_tensor_get_local_entry_count(size_t *local_entry_count,
                                                                  wholememory_tensor_t tensor);
wholememory_error_code_t wholememory_tensor_get_local_entry_start(size_t *local_entry_start,
                                                                  wholememory_tensor_t tensor);

/** Returns the number of tensor objects that exist in this process. */
int64_t get_wholememory_tensor_count(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
