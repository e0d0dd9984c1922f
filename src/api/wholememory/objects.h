/* WholeMemory's objects, and what the files of this layer share.
 *
 *   tensor ---> handle ---> communicator ---> world
 *
 * - A communicator owns a private world, in which a rank is a PE. The world's heap serves only as
 *   the staging area for rows of unmapped ranks; see gather_scatter.c.
 * - A handle is one collective allocation. It is an array of entries, of which each rank holds a
 *   consecutive range, its share. A flat handle is one address range on every rank; see
 *   comm/flat_mapping.h. Any other handle is a region of the world, with one allocation for each
 *   rank's share; see comm/symmetric_regions.h.
 * - A tensor is a description (sizes, strides, offset and element type) over a handle or a plain
 *   pointer. It is local to its rank. A subtensor is another description over the same storage.
 *
 * The public functions are in these files:
 *
 *   communicator.c    init and finalize; creating, splitting and querying communicators
 *   allocation.c      wholememory_malloc and wholememory_free
 *   handle.c          queries of a handle
 *   description.c     element types and descriptions
 *   tensor.c          creating tensors and subtensors, and queries of their storage
 *   tensor_shares.c   which rows of a tensor lie in which rank's share
 *   gather_scatter.c  wholememory_gather and wholememory_scatter */
#pragma once

#include <sys/queue.h>
#include <wholememory/wholememory_tensor.h>

#include "comm/communicator.h"
#include "comm/flat_mapping.h"

struct wholememory_comm_ {
  struct rsm_comm base;
  size_t page_bytes; /* of a flat mapping on the devices, or 0 if there can be none */
  bool all_mapped;
  int local_size;      /* the ranks on this node */
  int open_regions;    /* the live handles that are not flat */
  int64_t allocations; /* the handles made so far, freed or not */
  TAILQ_ENTRY(wholememory_comm_) link;
};

/* The size of a communicator's world: its heap, and its slots for regions. */
enum { RSM_WM_STAGING_BYTES = 8 << 20, RSM_WM_MAX_REGIONS = 1024 };

struct wholememory_handle_ {
  wholememory_comm_t comm;
  wholememory_memory_type_t type;
  wholememory_memory_location_t location;
  size_t bytes, granularity;  /* of the whole allocation, and of one entry */
  size_t *offsets;            /* where each rank's share starts, followed by `bytes` */
  int64_t number;             /* among the communicator's allocations; the same on every rank */
  wholememory_tensor_t owner; /* the tensor for which wholememory_create_tensor made it, or null */

  /* A flat handle uses `flat`. Any other uses `share` and `region_slot`. */
  struct rsm_flat flat;
  struct rsm_shared_memory share;
  int region_slot;
  wholememory_gref_t reference; /* for kernels; an unmapped rank has an unmapped address in it */
  TAILQ_ENTRY(wholememory_handle_) link;
};

struct wholememory_tensor_ {
  wholememory_tensor_description_t description;
  wholememory_handle_t handle;
  char *storage;             /* the plain pointer, if there is no handle */
  wholememory_tensor_t root; /* the tensor that a subtensor was first cut from, or itself */
  bool owns_handle;          /* cleared if the handle is freed before the tensor */
};

/* Prints an error, unless the log level given to wholememory_init is below LEVEL_ERROR. */
RSM_PRINTF(2) void rsm_wm_log(const char *call_name, const char *format, ...);

/* RSM_REFUSE and RSM_TRY (base/status.h) for WholeMemory's codes. CODE is written without its
 * prefix, as in RSM_WM_REFUSE(INVALID_INPUT, call_name, format, ...). */
#define RSM_WM_REFUSE(CODE, ...) (rsm_wm_log(__VA_ARGS__), WHOLEMEMORY_##CODE)
#define RSM_WM_TRY(step)                           \
  do {                                             \
    const wholememory_error_code_t code_ = (step); \
    if (code_ != WHOLEMEMORY_SUCCESS)              \
      return code_;                                \
  } while (0)

/* In a public function, these refuse a null argument. RSM_WM_REQUIRE also returns the code. */
#define RSM_WM_REFUSE_NULL(name) RSM_WM_REFUSE(INVALID_INPUT, __func__, "%s is null.", name)
#define RSM_WM_REQUIRE(argument)            \
  do {                                      \
    if (!(argument))                        \
      return RSM_WM_REFUSE_NULL(#argument); \
  } while (0)

static inline bool rsm_wm_is_flat(wholememory_handle_t handle) {
  return handle->type == WHOLEMEMORY_MT_CONTINUOUS ||
         (handle->type == WHOLEMEMORY_MT_CHUNKED && handle->location == WHOLEMEMORY_ML_HOST);
}

/* The record that the world's functions take, for a public call on `comm`. */
static inline struct rsm_call rsm_wm_call(wholememory_comm_t comm, const char *call_name) {
  return (struct rsm_call){call_name, .returns = true, .world = comm->base.world,
                           .team = rsm_world_team(comm->base.world)->pes};
}

/* Collective: rsm_agree (team/agreement.h) among the communicator's ranks. Differing `arguments`
 * give INVALID_VALUE. A rank that has failed itself keeps its own code. */
wholememory_error_code_t rsm_wm_agree(wholememory_comm_t comm, const char *call_name,
                                      enum rsm_operation operation,
                                      wholememory_error_code_t own_code, const char *arguments);

/* Leaves a reason if the communicator cannot have memory of this type in this location. */
rsm_status rsm_wm_check_support(wholememory_comm_t comm, wholememory_memory_type_t type,
                                wholememory_memory_location_t location);

/* Collective. The bodies of wholememory_malloc and wholememory_free, which tensors also use.
 * `wanted` has its fields set from `comm` to `granularity`. */
wholememory_error_code_t rsm_wm_allocate(wholememory_handle_t *handle,
                                         struct wholememory_handle_ wanted, const size_t *partition,
                                         const char *call_name);
wholememory_error_code_t rsm_wm_free(wholememory_handle_t handle, const char *call_name);

/* Collective. Frees the handles that a communicator still has. */
void rsm_wm_free_all(wholememory_comm_t comm, const char *call_name);

/* The address of a mapped rank's share. An empty share of a region has none, and gives null. */
char *rsm_wm_share(wholememory_handle_t handle, int rank);

/* Checks that a tensor's description is valid and fits its handle. Calls repeat this check, since
 * a program may change a description at any time. `role` names the tensor in the message. */
wholememory_error_code_t rsm_wm_check_tensor(wholememory_tensor_t tensor, const char *role,
                                             const char *call_name);

/* Describes a tensor in full, even an invalid one, for messages and for rsm_wm_agree. */
struct rsm_text rsm_wm_describe(wholememory_tensor_t tensor);

/* Leaves a reason if the description is not valid. Otherwise no offset within the tensor overflows,
 * and `extent` gets the bytes from the start of the storage to the end of the last element. */
rsm_status rsm_wm_measure(const wholememory_tensor_description_t *tensor, size_t *extent);

static inline size_t rsm_wm_offset_bytes(const wholememory_tensor_description_t *tensor) {
  return (size_t)tensor->storage_offset * wholememory_dtype_get_element_size(tensor->dtype);
}

/* The distance from one row to the next. In a tensor of one dimension, a row is an element. */
static inline size_t rsm_wm_pitch_bytes(const wholememory_tensor_description_t *tensor) {
  return (size_t)tensor->strides[0] * wholememory_dtype_get_element_size(tensor->dtype);
}

/* Whether the tensor's first row reaches beyond the first row of its storage. */
static inline bool rsm_wm_skips_rows(const wholememory_tensor_description_t *tensor) {
  return tensor->dim == 1 ? tensor->storage_offset != 0
                          : (uint64_t)tensor->storage_offset + (uint64_t)tensor->sizes[1] >
                                (uint64_t)tensor->strides[0];
}
