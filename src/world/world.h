/* The world: one PE's object for its job, which the transports and every layer above them work on.
 * A process has one for its rocSHMEM job, and one for each communicator. comm/worlds.c opens
 * and closes them. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/world/call_abi.h>
#include <rocshmem/detail/world/world_abi.h>

#include "base/system.h"
#include "platform/platform.h"
#include "world/liveness.h"

/* The heap's base is aligned to this on every PE, so no allocation can ask for more. */
enum { RSM_HEAP_ALIGNMENT = 2 << 20 };

/* The name of a Unix socket in the abstract namespace, which leaves nothing in a file system. */
struct rsm_socket_name {
  char text[8];
  uint32_t bytes;
};

/* How many settings must be equal on all PEs. peers.c lists them. */
enum { RSM_JOB_SETTINGS = 13 };

/* The record that each PE sends to all others at start-up. */
struct rsm_peer {
  uint64_t layouts; /* its RSM_LAYOUTS */
  int32_t status;   /* an rsm_status: whether it could set its device and memory up */
  struct rsm_secret running_world; /* only for rsm_check_same_pes */
  struct rsm_node_id node;
  char device[24]; /* the PCI bus id */
  int32_t visible_devices;
  int64_t settings[RSM_JOB_SETTINGS];
  uint64_t heap_offset; /* in `memory`, which starts with the teams' areas */
  struct rsm_shared_memory memory;
  struct rsm_socket_name socket_name; /* of its `file_socket` */
  bool is_recoverable;
  struct rsm_unique_id meeting_point; /* of its process, or all zero; see rsm_id_of_members */
};

struct rsm_world;

/* A mapping of peers' memory into this process, with the function that removes it. */
struct rsm_mapping {
  void (*undo)(const struct rsm_world *world, void *state); /* or null */
  void *state;
};

static inline void rsm_undo_mapping(const struct rsm_world *world, struct rsm_mapping *mapping) {
  if (mapping->undo)
    mapping->undo(world, mapping->state);
  mapping->undo = NULL;
}

/* The host's record of a registered region. A free slot has 0 bytes. */
struct rsm_registration {
  struct rsm_region range; /* with `peers` in host memory */
  uintptr_t original;      /* where the program itself mapped a symmetric registration */
  struct rsm_mapping mapping;
};

/* The fields are grouped by the code that fills them. An array "by PE" has n_pes entries. */
struct rsm_world {
  /* The job: comm/worlds.c and world/peers.c. */
  int pe, n_pes;
  struct rsm_config config; /* the variables, as read when the world opened */
  struct rsm_links links;   /* the sockets for start-up and notices */
  struct rsm_peer *peers;   /* by PE: its start-up record */
  int *leaders;             /* by PE: the lowest PE of its node */
  int device_sharers;       /* how many PEs use this PE's device, itself included */

  /* Failure: world/failure.c. */
  bool is_recoverable;         /* A failure is recorded here, and does not end the process. */
  bool serves_program_kernels; /* A failure stops their threads even if those never wait. */
  atomic_bool is_failing, has_failed; /* The first is set before `failure`, and the second after. */
  rocshmem_failure_t failure;

  /* The process: comm/exit.c. */
  struct rsm_world *next; /* in the list of open worlds */
  bool is_inherited;      /* This is a forked child's copy of its parent's world. */

  /* This PE's device and memory: comm/resources.c. */
  int device;
  hipStream_t stream;                 /* private, so that host calls work while kernels spin */
  struct rsm_blocking_copier *copier; /* for rsm_copy */
  struct rsm_shared_memory memory;    /* the teams' areas, their scratch, and the heap */
  struct rsm_region heap;             /* with `peers` in host memory */
  int control_file;                   /* the memory file of the control area, or -1 */
  struct rsm_reports *reports; /* pinned memory, where waits and kernels report to the watchdog */

  /* What kernels read. All four point into one allocation of device memory. */
  struct rsm_device_world *on_device;
  struct rsm_region *device_registrations; /* the kernels' copy of `registrations` */
  rocshmem_ctx_t *context_array;           /* the contexts of rocshmem_ctx_array */
  char **peer_tables;                      /* see rsm_device_copies */

  /* The peers' memory: comm/ and ipc/. An entry by PE is a pointer, or an unmapped address. */
  char **memories;      /* by PE: its `memory` */
  char **control_areas; /* by PE: its control area, for the host's collective calls */
  struct rsm_mapping memory_mapping, control_mapping; /* how to unmap those two */
  int file_socket; /* a Unix socket for passing file descriptors to peers, or -1 */

  /* The transport: comm/transports.c. */
  enum rsm_backend backend;
  const struct rsm_network *network; /* null if every peer is mapped */
  void *network_state;               /* that transport's own */
  bool network_running;              /* It has connected, and has not left yet. */

  /* Registered memory: world/regions.c. */
  pthread_mutex_t registrations_lock;
  struct rsm_registration *registrations; /* the symmetric slots, and then the local ones */

  /* Diagnosis: diag/. */
  struct rsm_watchdog *watchdog;           /* null unless its thread runs */
  struct rsm_liveness liveness;            /* which PEs have left, and which answer pings */
  struct rsm_device_inspection inspection; /* the kernels' tables, if the job is inspected */
  struct rsm_checks *checks;               /* the live allocations; null without ROCSHMEM_CHECK */
  struct rsm_counters *host_counters;      /* host calls' counters; null without ROCSHMEM_STATS */

  /* The state of higher layers, which is opaque here. */
  struct rsm_allocator *allocator;           /* heap/allocator.h */
  struct rsm_rma *rma;                       /* rma/host.h */
  struct rsm_timelines *timelines;           /* rma/timelines.h */
  struct rsm_teams *teams;                   /* team/teams.h */
  struct rsm_collective_limits *collectives; /* coll/stream/launch.h */
};

static inline bool rsm_is_mapped(const struct rsm_world *world, int pe) {
  return world->leaders[pe] == world->leaders[world->pe];
}

/* Once a recoverable world has failed, every wait in it ends at once, and what its calls deliver is
 * undefined. A call that has a status must then fail. */
static inline bool rsm_has_failed(const struct rsm_world *world) { return world->has_failed; }

/* The mark that the library's kernels check before they start, or null; see rma/kernel_call.h. */
static inline const uint8_t *rsm_stop_mark(const struct rsm_world *world) {
  return world->is_recoverable ? &world->on_device->has_stopped : NULL;
}

static inline bool rsm_is_inspected(const struct rsm_world *world) {
  return world->config.check.value || world->config.stats.value;
}

/* Whether the program's own kernels take the slow path of every call. In a recoverable world that
 * serves them, that is where their threads learn that others have stopped. */
static inline bool rsm_kernels_are_inspected(const struct rsm_world *world) {
  return rsm_is_inspected(world) || (world->is_recoverable && world->serves_program_kernels);
}

/* The context of the team whose record has this index in rsm_device_world's `teams`. */
static inline rocshmem_ctx_t rsm_team_context(const struct rsm_world *world, int record,
                                              bool inspected) {
  return (rocshmem_ctx_t){
      world->on_device, rsm_tag_team(&world->on_device->teams[record], world->network, inspected)};
}

/* The call record for a kernel that the library launches on behalf of `call`. */
static inline struct rsm_device_call rsm_call_on_device(const struct rsm_call *call,
                                                        bool inspected) {
  return (struct rsm_device_call){rsm_team_context(call->world, RSM_WORLD_SLOT, inspected),
                                  (const char *)((uintptr_t)call->name | RSM_NAME_ON_HOST), false};
}

/* Marks a call as one that only frees; see rsm_call's `only_releases`. */
static inline struct rsm_call rsm_releasing(struct rsm_call call) {
  call.only_releases = true;
  return call;
}

/* Prints the message and ends the process, even in a recoverable world. This is for a mistake after
 * which the caller cannot go on; see also rsm_raise_failure. `world` may be null. */
__attribute__((noreturn)) RSM_PRINTF(3) void rsm_fail(struct rsm_world *world,
                                                      const char *call_name, const char *format,
                                                      ...);

/* The message for a call on a world that `is_inherited`. */
#define RSM_IN_FORKED_CHILD                                                                        \
  "called in a forked child, which is no PE of its parent's job. Make the call in the parent, or " \
  "start the child with exec."
