/* A world and its teams, as kernels see them in device memory. A context is two pointers:
 *
 *   rocshmem_ctx_t                 struct rsm_device_world
 *   +-------------+                +--------------------------+
 *   | ctx_opaque  | -------------> | heap, regions, transport |
 *   +-------------+                | teams[0], the world team |
 *   | team_opaque | -------------> | teams[i]                 |
 *   +-------------+  plus tags     | ...                      |
 *                                  +--------------------------+
 *   tags: bit 0 of team_opaque       the job has network peers
 *         bit 1                      the job is inspected (see rsm_kernels_are_inspected)
 *         bits 0 to 2 of ctx_opaque  the context's network queue, which only GDA sets
 *
 * Both records are aligned, so those bits are free. With them a call chooses its fast path
 * without a load, which would add a tenth to the time of a quiet. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/base/pes_abi.h>
#include <rocshmem/detail/world/network_abi.h>
#include <rocshmem/detail/world/report_abi.h>

/* The index of an extra entry before a table of peers' copies. In a job with network peers it holds
 * the region's unmapped address, because every atomic then takes the network, even to a mapped
 * peer. In other jobs it is null. */
enum { RSM_NETWORK_COPY = -1 };

/* A range of memory that calls may name. Registered local memory has no peers. */
struct rsm_region {
  uintptr_t base;
  size_t bytes;
  char *const *peers; /* each world PE's copy: a pointer, or an unmapped address */
  uint64_t region;    /* its number, which for symmetric memory is the same on every PE */
};

RSM_SHARED bool rsm_region_holds(const struct rsm_region *region, uintptr_t address, size_t bytes) {
  return address - region->base <= region->bytes &&
         bytes <= region->bytes - (address - region->base);
}

RSM_SHARED bool rsm_overlap(uintptr_t one, size_t one_bytes, uintptr_t other, size_t other_bytes) {
  return one_bytes != 0 && other_bytes != 0 &&
         (one - other < other_bytes || other - one < one_bytes);
}

/* Describes a wait for member `rank`. The team's id, which is unique in the job, is made of its
 * first member's PE and of the slot that the team has on that PE. */
RSM_SHARED struct rsm_problem rsm_awaiting_member(struct rsm_pe_range team, uint32_t first_slot,
                                                  int rank) {
  struct rsm_problem problem = {
      RSM_AWAITS_MEMBER,
      {{rsm_world_pe(team, rank), team.size, (int64_t)team.start << 32 | (uint32_t)team.stride,
        team.start << 16 | first_slot}}};
  return problem;
}

/* How a team's grid collectives choose among their protocols. It is equal on all members. */
struct rsm_protocol_limits {
  uint32_t one_shot_bytes; /* the largest allreduce that is one-shot */
  uint32_t ll_bytes;       /* the largest allreduce that takes the LL protocol */
  uint32_t avoids_reads;   /* whether large calls take the pipeline, rather than read from peers */
};

/* A team's scratch, once a call has opened it; see team/scratch_abi.h. */
struct rsm_team_scratch {
  uint64_t opened_at; /* the number of that call */
  uint32_t bytes;     /* the least that any member has, which may be 0 */
};

/* A team's `progress` counts its calls in this unit. */
enum { RSM_CALL_SHIFT = 16 };

/* This PE's record of a team. What the other members write is in the team's area; see
 * team/team_abi.h. */
struct __attribute__((aligned(64))) rsm_device_team {
  struct rsm_pe_range pes;
  /* The collectives that have ended, shifted by RSM_CALL_SHIFT. A multinode one counts each of its
   * steps. The low bits let a grid's workgroups end a call together; see coll/sequence.hpp. */
  uint64_t progress;
  /* Each member's area; the table itself lies in this PE's area. The fast path of a barrier reads
   * no field after this one, and so loads only one 32-byte sector. */
  char *const *member_areas;
  uint64_t ll_cleared_at; /* the count of calls when the LL buffers were last zeroed */
  /* Each sender's share of an LL buffer. It is 0 if the team spans nodes, so that no call is small
   * enough for the LL protocol, and that test needs no second branch. */
  uint32_t ll_member_bytes;
  uint32_t direct_entries; /* how many calls have sent entry payloads */
  struct rsm_team_scratch scratch;
  struct rsm_protocol_limits limits;
  uint32_t nodes;
  uint16_t smallest_node, largest_node; /* their numbers of members */
  uint32_t first_slot;                  /* the slot that the team has on member 0 */
  uint32_t signatures_sent, handshakes; /* sequence numbers of those two kinds of message */
  /* For the grid of the call in flight; see coll/grid_work.hpp and coll/stream/residency.h. */
  uint32_t grid_entered, next_piece, next_ll_part, finished_workgroups, grid_arrivals;
};

RSM_SHARED uint64_t rsm_ended_calls(const struct rsm_device_team *team) {
  return team->progress >> RSM_CALL_SHIFT;
}

/* The memory from which teams take their scratch; see team/scratch_abi.h. */
enum { RSM_FULL_SLABS = 3, RSM_SMALL_SLABS = 16, RSM_SLABS = RSM_FULL_SLABS + RSM_SMALL_SLABS };

struct rsm_scratch_pool {
  char *start;
  uint32_t full_slab_bytes;
  uint32_t slabs;
  uint32_t owners[RSM_SLABS]; /* the index of the team's record plus one, or 0 */
};

/* How many puts with a signal can be queued on streams as one launch each. Further ones take two
 * launches. */
enum { RSM_SIGNAL_COUNTERS = 1024 };

/* How many streams can have calls queued at once; see rma/timelines.h. */
enum { RSM_TIMELINES = 4096 };

struct rsm_device_inspection {
  struct rsm_counters *counters;            /* null without ROCSHMEM_STATS */
  const struct rsm_allocation *allocations; /* null without ROCSHMEM_CHECK */
  /* The list of allocations has its version in the upper half of this word, and its length in the
   * lower. The word is 0 while the host changes the list. */
  uint64_t listing;
};

struct rsm_device_world {
  struct rsm_region heap;
  int backend;         /* RSM_BACKEND_IPC if every peer is mapped */
  void *network_state; /* the network transport's own state */
  /* How many atomics have gone through the network to mapped peers, and how many of them a fence
   * has seen complete; see network::fence(). */
  uint32_t mapped_atomics_sent, mapped_atomics_fenced;
  uint32_t contexts_made;
  struct rsm_region areas; /* the teams' areas and scratch; it has no `peers` */
  const struct rsm_region *registered;
  size_t registered_count;
  struct rsm_device_inspection inspection;
  struct rsm_scratch_pool scratch;
  struct rsm_reports *reports;
  uint32_t failures, refusals;
  uint8_t has_stopped; /* Threads stop, which they do only once the host knows of a failure. */
  uint32_t held_residency_slots; /* by this world's kernels; see coll/stream/residency.h */
  /* For each of the kernels' lists of stalls: the hang query in the upper half, and its answers in
   * the lower. */
  uint64_t stall_answers[RSM_ON_THE_HOST];
  /* One for every index that a handle can hold, and a last that is always empty, for invalid
   * handles. So a look-up need not load a bound. */
  struct rsm_device_team teams[RSM_TEAM_RECORDS + 1];
  uint32_t finished_workgroups[RSM_SIGNAL_COUNTERS];
  uint64_t timelines[RSM_TIMELINES];
};

/* The tags in a context's pointer to its team. */
enum { RSM_NETWORK_TAG = 1, RSM_INSPECTION_TAG = 2, RSM_ALL_TAGS = 3 };

RSM_SHARED void *rsm_tag_team(struct rsm_device_team *team, bool networked, bool inspected) {
  return (char *)team + (networked ? RSM_NETWORK_TAG : 0) + (inspected ? RSM_INSPECTION_TAG : 0);
}

RSM_SHARED unsigned rsm_queue_of(const void *ctx_opaque) {
  return (uintptr_t)ctx_opaque % (RSM_CONTEXT_QUEUES + 1);
}

RSM_SHARED struct rsm_device_world *rsm_world_of(void *ctx_opaque) {
  return (struct rsm_device_world *)((char *)ctx_opaque - rsm_queue_of(ctx_opaque));
}

/* The `ctx_opaque` of the context with this number. Contexts share the queues in turn. */
RSM_SHARED void *rsm_tag_world(struct rsm_device_world *world, unsigned number) {
  return (char *)world + 1 + number % RSM_CONTEXT_QUEUES;
}
