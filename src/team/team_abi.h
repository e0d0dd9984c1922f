/* A team's area on each member: two mail buffers, its own turn, each member's flags, then their
 * claims. Every word has one writer. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/platform/tuning_abi.h>

enum {
  RSM_LL_BUFFER_BYTES = 64 << 10,
  RSM_CALL_IN_FLIGHT_OFFSET = 2 * RSM_LL_BUFFER_BYTES,
  RSM_FLAGS_OFFSET = RSM_CALL_IN_FLIGHT_OFFSET + 128
};

/* See turn.hpp. It has a cache line to itself, since an atomic evicts that. */
struct rsm_call_in_flight {
  uint64_t ticket;
  uint64_t descriptor, bytes, seal; /* of the last call whose wait was slow */
};

/* A stream call's waves move a buffer in pieces. With few for each wave, their shares are fixed. */
enum { RSM_PIECE_LANE_BYTES = 16 * RSM_LOADS_IN_FLIGHT, RSM_FEW_PIECES = 2 };

struct rsm_flags {
  uint64_t entered;    /* the last call that this member has entered */
  uint64_t done;       /* the last in which it has finished with everyone's buffers */
  uint64_t payload[2]; /* what it said on entering, in the calls that say something */
};

/* The most that one member can mail to another in a call. Half of every word is the flag. */
RSM_SHARED size_t rsm_ll_member_bytes(int team_size) {
  return RSM_LL_BUFFER_BYTES / 2 / (size_t)team_size / 16 * 16;
}

/* The largest block that goes by mail. A broadcast's root has the others' room too, but the fewer
 * the lanes, the sooner two barriers are quicker. */
RSM_SHARED unsigned rsm_ll_max_bytes(size_t ll_member_bytes, int operation, int form) {
  const unsigned room = (unsigned)ll_member_bytes * (operation == RSM_OP_BROADCAST ? 4 : 1);
  const unsigned most = form == RSM_BY_WORKGROUP ? RSM_LL_MAX_BYTES_WORKGROUP
                        : form == RSM_BY_WAVE    ? RSM_LL_MAX_BYTES_WAVE
                        : form == RSM_BY_THREAD  ? RSM_LL_MAX_BYTES_THREAD
                                                 : 0;
  return room < most ? room : most;
}

RSM_SHARED unsigned rsm_flags_offset(int member) {
  return RSM_FLAGS_OFFSET + (unsigned)member * (unsigned)sizeof(struct rsm_flags);
}

enum { RSM_SIGNATURE_WORDS = 3 };

/* What a member says of its call. Calls alternate between two places, as mail does. */
struct rsm_signature_slots {
  uint64_t words[2][RSM_SIGNATURE_WORDS]; /* see claims.hpp */
  uint64_t handshakes[2];                 /* see greeting.hpp */
};

RSM_SHARED unsigned rsm_signature_slots_offset(int team_size, int member) {
  return rsm_flags_offset(team_size) +
         (unsigned)member * (unsigned)sizeof(struct rsm_signature_slots);
}

/* Three tables in one, of a row more than the team has members. A host is a set of members that map
 * each other, and hosts are numbered in the order of their lowest ranks. */
struct rsm_node_table {
  uint16_t node;   /* of the member with this rank */
  uint16_t member; /* in this row, when members are sorted by host and then by rank */
  uint16_t first;  /* the row of this host's first member */
};

RSM_SHARED int rsm_node_size(const struct rsm_node_table *places, int node) {
  return places[node + 1].first - places[node].first;
}

RSM_SHARED int rsm_node_member(const struct rsm_node_table *places, int node, int index) {
  return places[places[node].first + index].member;
}

/* Where a member keeps its table of the others' areas, and after that the placement. */
RSM_SHARED size_t rsm_member_table_offset(int team_size) {
  return rsm_signature_slots_offset(team_size, team_size);
}

/* Rounded so that neighbouring areas share no cache line. */
RSM_SHARED size_t rsm_team_area_bytes(int n_pes) {
  const size_t tables = ((size_t)n_pes + 1) * (sizeof(char *) + sizeof(struct rsm_node_table));
  return (rsm_member_table_offset(n_pes) + tables + 255) / 256 * 256;
}
