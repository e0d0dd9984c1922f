/* One PE's part in a job: what the transports and the operations above them work on. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/world/call_abi.h>
#include <rocshmem/detail/world/world_abi.h>
#include <stdatomic.h>

#include "base/status.h"
#include "base/system.h"
#include "bootstrap/notices.h"
#include "platform/platform.h"
#include "world/liveness.h"

enum { RSM_HEAP_ALIGNMENT = 2 << 20 };

/* Abstract, and so in no file system. */
struct rsm_socket_name {
  char text[8];
  uint32_t bytes;
};

/* What a PE tells all others at start-up. */
struct rsm_peer {
  uint64_t layouts;
  int32_t status; /* an rsm_status */
  struct rsm_secret
      running_world; /* in a nested init: the job that has this PE at this place, or 0 */
  struct rsm_node_id node;
  char device[24];
  int32_t visible_devices;
  int64_t heap_size, heap_allocator, max_teams, max_regions, disable_ipc, backend, check, stats;
  uint64_t heap_offset; /* in its memory, which starts with the teams' areas */
  struct rsm_shared_memory memory;
  struct rsm_socket_name socket_name; /* for passing files */
};

struct rsm_world;

/* This PE's hold on its peers' memory. */
struct rsm_mapping {
  void (*undo)(const struct rsm_world *world, void *state); /* or null */
  void *state;
};

static inline void rsm_undo_mapping(const struct rsm_world *world, struct rsm_mapping *mapping) {
  if (mapping->undo)
    mapping->undo(world, mapping->state);
  mapping->undo = NULL;
}

/* The host's record of a segment. A free one has 0 bytes. */
struct rsm_registration {
  struct rsm_region range; /* whose `peers` is a host array */
  uintptr_t original;      /* where the program itself mapped a symmetric registration */
  struct rsm_mapping mapping;
};

struct rsm_world {
  int pe, n_pes;
  bool is_inherited; /* This is a forked child's copy, and the job is its parent's. */
  struct rsm_config config;
  struct rsm_links links;
  struct rsm_peer *peers;
  int *leaders;    /* by PE: the lowest PE that maps it */
  int file_socket; /* or -1 */

  enum rsm_backend backend;
  const struct rsm_network *network; /* null if every peer is mapped */
  void *network_state;
  bool network_running;

  int device;
  int device_sharers;
  hipStream_t stream; /* private, so that host calls work while kernels spin */
  struct rsm_blocking_copier *copier;
  struct rsm_shared_memory memory;
  char **memories, **control_areas; /* by PE: a pointer, or a far address */
  struct rsm_device_world *on_device;
  struct rsm_timelines *timelines;

  struct rsm_region heap;
  pthread_mutex_t registrations_lock;
  struct rsm_registration
      *registrations; /* the symmetric registrations' places, then the local ones' */
  char **peer_tables; /* in device memory: the heap's, then each symmetric place's */
  struct rsm_region *device_registrations;

  struct rsm_device_inspection inspection; /* its tables, in device memory */
  struct rsm_checks *checks;               /* null without ROCSHMEM_CHECK */
  struct rsm_tally *host_tallies;          /* null without ROCSHMEM_STATS */

  struct rsm_reports *reports;
  struct rsm_watchdog *watchdog;
  struct rsm_presence presence;

  /* The layers that stand on a world keep their state here. */
  struct rsm_allocator *allocator;
  struct rsm_rma *rma;
  struct rsm_teams *teams;
  struct rsm_device_share *collectives;

  rocshmem_ctx_t *context_array; /* in device memory */
  struct rsm_mapping memory_mapping, control_mapping;
  int control_file;
  struct rsm_world *next; /* of those open in this process */
};

static inline bool rsm_is_mapped(const struct rsm_world *world, int pe) {
  return world->leaders[pe] == world->leaders[world->pe];
}

static inline bool rsm_is_inspected(const struct rsm_world *world) {
  return world->config.check.value || world->config.stats.value;
}

/* The context of the team that has this record in the kernels' table. */
static inline rocshmem_ctx_t rsm_team_context(const struct rsm_world *world, int record,
                                              bool inspected) {
  return (rocshmem_ctx_t){
      world->on_device, rsm_tag_team(&world->on_device->teams[record], world->network, inspected)};
}

/* For a kernel that the library launches on behalf of `call`. */
static inline struct rsm_device_call rsm_call_on_device(const struct rsm_call *call,
                                                        bool inspected) {
  return (struct rsm_device_call){rsm_team_context(call->world, RSM_WORLD_SLOT, inspected),
                                  (const char *)((uintptr_t)call->name | RSM_NAME_ON_HOST), false};
}

static inline struct rsm_call rsm_releasing(struct rsm_call call) {
  call.only_releases = true;
  return call;
}

/* Prints the message and ends the job. `job` may be null. */
__attribute__((noreturn)) RSM_PRINTF(3) void rsm_fail(struct rsm_world *world,
                                                      const char *call_name, const char *format,
                                                      ...);

#define RSM_IN_FORKED_CHILD                                                                        \
  "called in a forked child, which is no PE of its parent's job. Make the call in the parent, or " \
  "start the child with exec."
