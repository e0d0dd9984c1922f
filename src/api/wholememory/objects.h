/* What WholeMemory's opaque pointers lead to, and how its calls refuse. */
#pragma once

#include <sys/queue.h>
#include <wholememory/wholememory_tensor.h>

#include "comm/flat_mapping.h"

/* Rows from and to ranks that are not mapped pass through this much of the world's heap. */
enum { RSM_STAGING_BYTES = 8 << 20 };

enum { RSM_MOST_REGIONS = 1024 };

struct wholememory_comm_ {
  struct rsm_world *world;
  size_t page_bytes; /* of a flat range on the devices, or 0 if there can be none */
  bool all_mapped;
  int local_size;
  int regions;
  int64_t *heard;      /* by rank: room for the results of an exchange */
  int64_t allocations; /* ever; numbers the handles alike on every rank */
  TAILQ_ENTRY(wholememory_comm_) link;
};

struct wholememory_handle_ {
  wholememory_comm_t comm;
  wholememory_memory_type_t type;
  wholememory_memory_location_t location;
  size_t bytes, granularity;
  size_t *offsets; /* of each rank's share, then `bytes` */
  int64_t number;
  wholememory_tensor_t owner; /* if wholememory_create_tensor made it */

  /* The storage is a flat range, or else this rank's share of the region in `place`. */
  struct rsm_flat flat;
  struct rsm_shared_memory share;
  int place;
  wholememory_gref_t reference; /* in which a rank that is not mapped has a far address */
  TAILQ_ENTRY(wholememory_handle_) link;
};

struct wholememory_tensor_ {
  wholememory_tensor_description_t description;
  wholememory_handle_t handle;
  char *storage; /* if it has no handle */
  wholememory_tensor_t root;
  bool owns_handle; /* until either is destroyed */
};

/* Prints the message, unless wholememory_init asked for silence. */
RSM_PRINTF(2) void rsm_tensor_complain(const char *call_name, const char *format, ...);

/* RSM_TENSOR_ERROR(INVALID_INPUT, call, format, ...) complains, and is that code. */
#define RSM_TENSOR_ERROR(CODE, ...) (rsm_tensor_complain(__VA_ARGS__), WHOLEMEMORY_##CODE)

#define RSM_IS_NULL(argument, call) RSM_TENSOR_ERROR(INVALID_INPUT, call, "%s is null.", #argument)

/* Returns INVALID_INPUT from a public call whose argument is null. */
#define RSM_REQUIRE(argument)                 \
  do {                                        \
    if (!(argument))                          \
      return RSM_IS_NULL(argument, __func__); \
  } while (0)

/* Returns the code of a step that has failed, and has said why. */
#define RSM_PASS_ON(step)                          \
  do {                                             \
    const wholememory_error_code_t code_ = (step); \
    if (code_ != WHOLEMEMORY_SUCCESS)              \
      return code_;                                \
  } while (0)

static inline bool rsm_is_flat(wholememory_handle_t handle) {
  return handle->type == WHOLEMEMORY_MT_CONTINUOUS ||
         (handle->type == WHOLEMEMORY_MT_CHUNKED && handle->location == WHOLEMEMORY_ML_HOST);
}

static inline struct rsm_world *rsm_world_of(wholememory_handle_t handle) {
  return handle->comm->world;
}

static inline struct rsm_call rsm_comm_caller(wholememory_comm_t comm, const char *call_name) {
  return (struct rsm_call){.world = comm->world,
                           .name = call_name,
                           .returns = true,
                           .team = rsm_world_team(comm->world)->shape};
}

/* Collective. Gives the lowest of the ranks' `own`, and fills `owns`, unless null, with all. */
static inline int64_t rsm_comm_exchange(wholememory_comm_t comm, const char *call_name,
                                        enum rsm_operation purpose, int64_t own, int64_t *owns) {
  const struct rsm_call call = rsm_comm_caller(comm, call_name);
  return rsm_exchange(&call, rsm_world_team(comm->world),
                      (struct rsm_control_message){.operation = purpose, .own = own}, owns);
}

/* communicator.c. Leaves a reason if the communicator cannot have such memory. */
rsm_status rsm_check_memory_support(wholememory_comm_t comm, wholememory_memory_type_t type,
                                    wholememory_memory_location_t location);

/* agreement.c. A collective call's first step. Given how this rank's own checks went, it fails on
 * every rank if they failed on any, or if the ranks gave different tensors. `tensor` may be null.
 */
wholememory_error_code_t rsm_agree(wholememory_comm_t comm, const char *call_name,
                                   enum rsm_operation purpose, wholememory_error_code_t own,
                                   wholememory_tensor_t tensor);

/* allocation.c. Collective: wholememory_malloc and wholememory_free in another call's name, and a
 * call that frees all of a communicator's handles. */
wholememory_error_code_t rsm_allocate_handle(wholememory_handle_t *handle,
                                             struct wholememory_handle_ wanted,
                                             const size_t *partition, const char *call_name);
wholememory_error_code_t rsm_free_handle(wholememory_handle_t handle, const char *call_name);
void rsm_free_handles(wholememory_comm_t comm, const char *call_name);

/* handle.c. Where a rank's share is in this process. Only for one that the caller can address. */
char *rsm_share_of(wholememory_handle_t handle, int rank);

/* tensor.c. Checks the description, which its owner may have changed, against the storage. `role`
 * names the tensor in a message. */
wholememory_error_code_t rsm_check_tensor(wholememory_tensor_t tensor, const char *role,
                                          const char *call_name);
