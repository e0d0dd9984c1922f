/* A world as its kernels see it. A context's two pointers lead to one of each structure here. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/base/pes_abi.h>
#include <rocshmem/detail/world/network_abi.h>
#include <rocshmem/detail/world/report_abi.h>

/* The entry before a table of peers' copies: the segment's far address in a job with network peers,
 * where every atomic takes the network; and else null. */
enum { RSM_NETWORK_COPY = -1 };

/* A range of memory that calls may name. Registered local memory has no peers. */
struct rsm_region {
  uintptr_t base;
  size_t bytes;
  char *const *peers; /* each world PE's copy: a pointer, or a far address */
  uint64_t region;    /* its number, which for symmetric memory is the same on every PE */
};

RSM_SHARED bool rsm_region_holds(const struct rsm_region *segment, uintptr_t address,
                                 size_t bytes) {
  return address - segment->base <= segment->bytes &&
         bytes <= segment->bytes - (address - segment->base);
}

RSM_SHARED bool rsm_overlap(uintptr_t one, size_t one_bytes, uintptr_t other, size_t other_bytes) {
  return one_bytes != 0 && other_bytes != 0 &&
         (one - other < other_bytes || other - one < one_bytes);
}

/* A team's first member and the slot that it has there tell it from all others in the job. */
RSM_SHARED struct rsm_problem rsm_awaiting_member(struct rsm_team_shape team, uint32_t first_slot,
                                                  int rank) {
  struct rsm_problem problem = {
      RSM_AWAITS_MEMBER,
      {{rsm_world_pe(team, rank), team.size, (int64_t)team.start << 32 | (uint32_t)team.stride,
        team.start << 16 | first_slot}}};
  return problem;
}

struct __attribute__((aligned(64))) rsm_device_team {
  struct rsm_team_shape shape;
  uint64_t calls;
  /* A barrier reads only this far, which is one 32-byte sector. The table is in this PE's area. */
  char *const *member_areas;
  uint64_t ll_cleared_at;
  uint32_t ll_member_bytes; /* 0 if the team spans hosts */
  uint32_t direct_entries;
  uint32_t grid_entered, dealt_pieces, finished_workgroups; /* of the stream call under way */
  uint32_t nodes;
  uint32_t first_slot; /* which member 0 has given it */
  uint32_t signatures_sent, handshakes;
};

/* Puts with a signal that can be waiting on streams as one launch each. Any more take two. */
enum { RSM_SIGNAL_COUNTERS = 1024 };

/* Streams that can have calls queued at once; see rma/timelines.h. */
enum { RSM_TIMELINES = 4096 };

struct rsm_device_inspection {
  struct rsm_tally *tallies;           /* null without ROCSHMEM_STATS */
  const struct rsm_allocation *blocks; /* null without ROCSHMEM_CHECK */
  uint64_t listing; /* the list's version, above its length; 0 while the host changes it */
};

struct rsm_device_world {
  struct rsm_region heap;
  int backend;         /* RSM_BACKEND_IPC if every peer is mapped */
  void *network_state; /* that back end's */
  /* Atomics sent to mapped peers through the network, and how many a fence has seen complete. */
  uint32_t detoured_atomics, fenced_atomics;
  struct rsm_region areas; /* the teams', with no peers */
  const struct rsm_region *registered;
  size_t registered_count;
  struct rsm_device_inspection inspection;
  struct rsm_reports *reports;
  uint32_t failures, refusals;
  uint64_t stall_answers[RSM_ON_THE_HOST]; /* by list: the roll call, above the count of answers */
  /* Every slot that a handle can name, and a last, always free: a look-up loads no bound. */
  struct rsm_device_team teams[RSM_TEAM_SLOTS + 1];
  uint32_t finished_workgroups[RSM_SIGNAL_COUNTERS];
  uint64_t timelines[RSM_TIMELINES];
};

/* A context's pointer to its team has these bits set in a job with network peers, and in an
 * inspected one. A quiet must ask about both, and a load for that would add a tenth to its time. */
enum { RSM_NETWORK_TAG = 1, RSM_INSPECTION_TAG = 2, RSM_ALL_TAGS = 3 };

RSM_SHARED void *rsm_tag_team(struct rsm_device_team *team, bool networked, bool inspected) {
  return (char *)team + (networked ? RSM_NETWORK_TAG : 0) + (inspected ? RSM_INSPECTION_TAG : 0);
}
