/* The team's area: the memory through which a team's kernel and stream collectives synchronise.
 * Each member has one area for each team. Members write to each other's areas, and poll their own.
 * A word has only one writer at a time. For a team of n members:
 *
 *   offset    contents                  written by       described in
 *   0        +-------------------------+
 *            | LL buffer 0             | every member    coll/protocol/ll.hpp
 *   64 KiB   | LL buffer 1             |
 *   128 KiB  +-------------------------+
 *            | rsm_call_in_flight      | the owner       coll/sequence.hpp
 *   + 128    +-------------------------+
 *            | rsm_flags[n]            | [i]: member i   coll/protocol/direct.hpp, multinode*.hpp
 *            +-------------------------+
 *            | rsm_signature_slots[n]  | [i]: member i   coll/agreement.hpp, multinode.hpp
 *            +-------------------------+
 *            | char *member_slabs[n]   | the owner       coll/protocol/offers.hpp
 *            +-------------------------+
 *            | char *member_areas[n]   | the owner's     team/teams.c
 *            | rsm_node_table[n + 1]   | host, once
 *            +-------------------------+
 *
 * The multinode protocol uses the two LL buffers as plain staging space. A team that is too large
 * for those has staging space behind the tables. */
#pragma once

#include <assert.h>
#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/platform/tuning_abi.h>

enum {
  RSM_LL_BUFFER_BYTES = 64 << 10,
  RSM_CALL_IN_FLIGHT_OFFSET = 2 * RSM_LL_BUFFER_BYTES,
  RSM_FLAGS_OFFSET = RSM_CALL_IN_FLIGHT_OFFSET + 128
};

/* The collective that this member is running. It has a cache line to itself, because the atomic on
 * `ticket` evicts the line. */
struct rsm_call_in_flight {
  uint64_t ticket;
  uint64_t descriptor, bytes, checksum; /* the signature of the last call whose wait was slow */
};

/* The waves of a stream call move a buffer in pieces, of RSM_PIECE_LANE_BYTES for each lane. Up to
 * RSM_FEW_PIECES for each wave are assigned in advance; see coll/grid_work.hpp. */
enum { RSM_PIECE_LANE_BYTES = 16 * RSM_LOADS_IN_FLIGHT, RSM_FEW_PIECES = 2 };

/* The same limit for the smaller pieces of coll/protocol/parts.hpp. */
enum { RSM_FEW_COMBINED_PIECES = 8 };

/* What one member tells the area's owner about its progress. */
struct rsm_flags {
  uint64_t entered;    /* the last barrier, or multinode step, that it has reached */
  uint64_t done;       /* the last call in which it has finished with everyone's buffers */
  uint64_t payload[2]; /* its entry payload, in the direct protocol */
};

/* The most data that one member can send to another in an LL call. Flags take half of a buffer. */
RSM_SHARED size_t rsm_ll_member_bytes(int team_size) {
  return RSM_LL_BUFFER_BYTES / 2 / (size_t)team_size / 16 * 16;
}

static_assert(RSM_LL_MAX_BYTES_WORKGROUP + 8 * RSM_MAX_NODE_PES <= RSM_LL_BUFFER_BYTES / 2,
              "an LL buffer must hold the largest broadcast, and a packet from every member");

/* The largest block that takes the LL protocol. A broadcast may be larger, since its root also uses
 * the other senders' room; the scope's limit keeps that within the buffer. The fewer lanes a group
 * has, the sooner the direct protocol is quicker, in spite of its two barriers. */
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

/* What one member says about its call. Successive exchanges alternate between the two slots. */
struct rsm_signature_slots {
  uint64_t words[2][RSM_SIGNATURE_WORDS]; /* a whole signature; see coll/agreement.hpp */
  uint64_t handshakes[2];                 /* see coll/protocol/multinode.hpp */
  uint64_t offer[3];                      /* see coll/protocol/offers.hpp */
};

RSM_SHARED unsigned rsm_signature_slots_offset(int team_size, int member) {
  return rsm_flags_offset(team_size) +
         (unsigned)member * (unsigned)sizeof(struct rsm_signature_slots);
}

/* A row of four tables that say which members are on which node. There is one row more than the
 * team has members. Nodes are numbered in the order of their lowest ranks. */
struct rsm_node_table {
  uint16_t node;   /* in row r: the node of rank r */
  uint16_t row;    /* in row r: the row at which `member` lists rank r */
  uint16_t member; /* all ranks, sorted by node and then by rank */
  uint16_t first;  /* in row k: the row at which `member` lists node k's ranks */
};

RSM_SHARED int rsm_node_size(const struct rsm_node_table *table, int node) {
  return table[node + 1].first - table[node].first;
}

RSM_SHARED int rsm_node_member(const struct rsm_node_table *table, int node, int index) {
  return table[table[node].first + index].member;
}

/* The offset of the table of every member's area. The table of their scratch precedes it, and the
 * node table follows it. */
RSM_SHARED size_t rsm_member_table_offset(int team_size) {
  return rsm_signature_slots_offset(team_size, team_size) + (size_t)team_size * sizeof(char *);
}

/* Rounded so that neighbouring areas share no cache line. A lane may read 8 entries of any table.
 */
RSM_SHARED size_t rsm_tables_end(int n_pes) {
  const size_t tables = ((size_t)n_pes + 8) * (sizeof(char *) + sizeof(struct rsm_node_table));
  return (rsm_member_table_offset(n_pes) + tables + 255) / 256 * 256;
}

/* A round of the multinode protocol stages up to 8 pieces of 16 bytes for each member. */
RSM_SHARED unsigned rsm_staging_bytes(int team_size) {
  const unsigned needed = 128 * (unsigned)team_size;
  return needed > RSM_CALL_IN_FLIGHT_OFFSET ? needed : (unsigned)RSM_CALL_IN_FLIGHT_OFFSET;
}

RSM_SHARED unsigned rsm_staging_offset(int team_size) {
  return rsm_staging_bytes(team_size) > RSM_CALL_IN_FLIGHT_OFFSET
             ? (unsigned)rsm_tables_end(team_size)
             : 0;
}

RSM_SHARED size_t rsm_team_area_bytes(int n_pes) {
  const size_t behind = rsm_staging_offset(n_pes) != 0 ? rsm_staging_bytes(n_pes) : 0;
  return rsm_tables_end(n_pes) + (behind + 255) / 256 * 256;
}
