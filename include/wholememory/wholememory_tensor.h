/* A tensor is a description of some storage: a WholeMemory handle, or a plain pointer. Nothing
 * counts references, so storage and a root must outlive their views. */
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
 * `tensor_entry_partition` lists the rows of each rank. */
wholememory_error_code_t
wholememory_create_tensor(wholememory_tensor_t *tensor,
                          wholememory_tensor_description_t *description, wholememory_comm_t comm,
                          wholememory_memory_type_t memory_type,
                          wholememory_memory_location_t memory_location,
                          size_t *tensor_entry_partition WHOLEMEMORY_DEFAULT(nullptr));

/** Local; but collective for a tensor from wholememory_create_tensor, whose memory it frees. */
wholememory_error_code_t wholememory_destroy_tensor(wholememory_tensor_t tensor);

/** A tensor of up to 8 dimensions, storage_offset elements into the caller's `storage`. */
wholememory_error_code_t
wholememory_make_tensor_from_pointer(wholememory_tensor_t *tensor, void *storage,
                                     wholememory_tensor_description_t *description);

/** A tensor of one or two dimensions that lies inside `handle`. */
wholememory_error_code_t
wholememory_make_tensor_from_handle(wholememory_tensor_t *tensor, wholememory_handle_t handle,
                                    wholememory_tensor_description_t *description);

bool wholememory_tensor_has_handle(wholememory_tensor_t tensor);
wholememory_handle_t wholememory_tensor_get_memory_handle(wholememory_tensor_t tensor);

/** The tensor's own copy, which the caller may change. */
wholememory_tensor_description_t *
wholememory_tensor_get_tensor_description(wholememory_tensor_t tensor);

/** The first element, for a plain pointer or CONTINUOUS memory. Otherwise NULL. */
void *wholememory_tensor_get_data_pointer(wholememory_tensor_t tensor);

/** What tile_view.hpp builds on: the first element, in memory of any type. INVALID_INPUT unless the
 * tensor has that `dim` and `element_size`. NOT_SUPPORTED if its strides do not lead to the other
 * elements: it spans shares that lie apart, or is in another rank's DISTRIBUTED share. */
wholememory_error_code_t wholememory_tensor_get_tile_origin(void **origin,
                                                            wholememory_tensor_t tensor, int dim,
                                                            size_t element_size);

/** A reference to the whole storage: the tensor's offset is not applied. */
wholememory_error_code_t wholememory_tensor_get_global_reference(wholememory_tensor_t tensor,
                                                                 wholememory_gref_t *gref);

/** A view of starts[d] <= i < ends[d] in up to two dimensions. -1 means that end of the axis. */
wholememory_error_code_t wholememory_tensor_get_subtensor(wholememory_tensor_t tensor,
                                                          int64_t *starts, int64_t *ends,
                                                          wholememory_tensor_t *subtensor);

/** The tensor that a subtensor was first cut from. Any other is its own root. */
wholememory_tensor_t wholememory_tensor_get_root(wholememory_tensor_t tensor);

/** A new plain-pointer tensor of the rows in the caller's share, which may be none. A view may
 * leave out columns and last rows, but no first rows. */
wholememory_error_code_t wholememory_tensor_map_local_tensor(wholememory_tensor_t tensor,
                                                             wholememory_tensor_t *local_tensor);

/** The shares, in rows of the root. Offsets end with the total. A plain pointer is one rank's. */
wholememory_error_code_t wholememory_tensor_get_entry_offsets(size_t *entry_offsets,
                                                              wholememory_tensor_t tensor);
wholememory_error_code_t wholememory_tensor_get_entry_partition_sizes(size_t *entry_partition,
                                                                      wholememory_tensor_t tensor);
wholememory_error_code_t wholememory_tensor_get_local_entry_count(size_t *local_entry_count,
                                                                  wholememory_tensor_t tensor);
wholememory_error_code_t wholememory_tensor_get_local_entry_start(size_t *local_entry_start,
                                                                  wholememory_tensor_t tensor);

/** The tensor objects that are alive in this process. */
int64_t get_wholememory_tensor_count(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
