/* Which protocol a grid's collective takes, and where the packets of the LL protocol then lie. The
 * host works this out for a stream call, because it would take a lane longer than the call itself.
 */
#pragma once

#include <rocshmem/detail/coll/arguments_abi.h>
#include <rocshmem/detail/team/scratch_abi.h>

enum rsm_grid_protocol {
  RSM_LARGE,    /* the direct protocol, or the pipeline */
  RSM_SMALL_LL, /* one-shot, in the team area, exactly as a workgroup's small call */
  RSM_ONE_SHOT, /* LL in scratch */
  RSM_TWO_SHOT, /* LL in scratch */
};

enum {
  RSM_PACKET_BYTES = 8,  /* of data */
  RSM_WIRE_BYTES = 16,   /* of a packet with its flags */
  RSM_SLICE_GRAIN = 128, /* A member's slice starts on a cache line. */
};

/* All that the choice and the plan depend on. Only `rank` differs between the members. */
struct rsm_ll_call {
  struct rsm_protocol_limits limits;
  unsigned scratch_bytes; /* or 0 */
  int members, rank, operation, root;
  size_t bytes; /* of a block */
};

/* coll/protocol/grid_ll.hpp explains the words. */
struct rsm_ll_plan {
  char *const *members_memory; /* each member's team area or scratch */
  int protocol;
  int members, rank;
  unsigned scratch_bytes; /* that the plan is for, or 0 for the team area */

  /* In the caller's buffers. */
  unsigned bytes; /* of a block */
  unsigned columns;
  unsigned slice;                      /* a member's bytes in two shots, and else 0 */
  unsigned source_stride, dest_stride; /* between the members' slices or blocks */
  bool is_whole;                       /* Every packet is full, and aligned in both buffers. */

  /* In the LL buffers. */
  unsigned buffer_bytes;
  unsigned part_stride; /* between the senders' parts */
  unsigned own_part;    /* the offset of this member's part on the others */
  unsigned root_part;   /* the offset of the part of a broadcast's root */
  unsigned last_shot;   /* the offset of the results in a part */

  unsigned share; /* the columns that each workgroup takes */
  unsigned lanes; /* of a workgroup, that take columns */
};

RSM_SHARED unsigned rsm_slice_bytes(unsigned bytes, int members) {
  return (bytes + RSM_SLICE_GRAIN * (unsigned)members - 1) / (RSM_SLICE_GRAIN * (unsigned)members) *
         RSM_SLICE_GRAIN;
}

RSM_SHARED enum rsm_grid_protocol rsm_choose_protocol(struct rsm_ll_call call, size_t part_bytes) {
  const size_t members = (size_t)call.members;
  if (call.bytes <=
      rsm_ll_max_bytes(rsm_ll_member_bytes(call.members), call.operation, RSM_BY_WORKGROUP))
    return RSM_SMALL_LL;
  const bool fits_one_shot = 2 * call.bytes <= part_bytes;
  /* In a call with blocks, the limit is on all that a member receives from the others. */
  if (rsm_blocks_of(call.operation) != RSM_NO_BLOCKS)
    return fits_one_shot && call.bytes * (members - 1) <= call.limits.ll_bytes ? RSM_ONE_SHOT
                                                                               : RSM_LARGE;
  if (call.bytes > call.limits.ll_bytes)
    return RSM_LARGE;
  /* In two shots, every member must have a slice, so that all hear from it. */
  const bool has_slices = call.bytes >= RSM_SLICE_GRAIN * members * members;
  if (fits_one_shot && (call.bytes <= call.limits.one_shot_bytes || !has_slices))
    return RSM_ONE_SHOT;
  const size_t slice = rsm_slice_bytes((unsigned)call.bytes, call.members);
  return has_slices && 4 * slice <= part_bytes ? RSM_TWO_SHOT : RSM_LARGE;
}

/* `member_areas` is the team's table, and `addresses` the OR of the dest and the source. */
RSM_SHARED struct rsm_ll_plan rsm_plan_ll(struct rsm_ll_call call, char *const *member_areas,
                                          uintptr_t addresses) {
  const unsigned part_bytes = rsm_scratch_ll_part_bytes(call.scratch_bytes, call.members);
  const int protocol = rsm_choose_protocol(call, part_bytes);
  const bool is_small = protocol == RSM_SMALL_LL;
  const bool two_shot = protocol == RSM_TWO_SHOT;
  const unsigned bytes = (unsigned)call.bytes;
  const unsigned slice = two_shot ? rsm_slice_bytes(bytes, call.members) : 0;
  const int blocks = rsm_blocks_of(call.operation);
  /* A small broadcast has the BroadcastLayout of coll/protocol/ll.hpp. */
  const bool is_small_broadcast = is_small && call.operation == RSM_OP_BROADCAST;
  const unsigned stride = is_small_broadcast  ? (unsigned)RSM_WIRE_BYTES
                          : is_small          ? 2 * (unsigned)rsm_ll_member_bytes(call.members)
                          : call.members == 2 ? 0
                                              : part_bytes;
  const unsigned root_part = stride * (unsigned)(is_small_broadcast ? call.members : call.root);
  const struct rsm_ll_plan plan = {
      is_small ? member_areas : member_areas - call.members,
      protocol,
      call.members,
      call.rank,
      is_small ? 0 : call.scratch_bytes,
      bytes,
      ((two_shot ? slice : bytes) + RSM_PACKET_BYTES - 1) / RSM_PACKET_BYTES,
      slice,
      blocks & RSM_SOURCE_BLOCKS ? bytes : slice,
      blocks & RSM_DEST_BLOCKS ? bytes : slice,
      (addresses | bytes) % RSM_PACKET_BYTES == 0,
      is_small ? (unsigned)RSM_LL_BUFFER_BYTES : rsm_scratch_ll_buffer_bytes(call.scratch_bytes),
      stride,
      is_small_broadcast && call.rank == call.root ? root_part : stride * (unsigned)call.rank,
      root_part,
      two_shot ? part_bytes / 2 : 0,
      0,
      0};
  return plan;
}

/* Divides the columns among the workgroups. A wave waits for all its columns together,
 * so they must never lie on both sides of the end of another member's share. Shares are therefore
 * multiples of the widest wave, and so are the lanes, unless they are a power of two below it. */
RSM_SHARED void rsm_divide_ll(struct rsm_ll_plan *plan, unsigned workgroups, unsigned threads) {
  enum { WIDEST_WAVE = 64 };
  const unsigned unit = WIDEST_WAVE;
  plan->share = (plan->columns + unit * workgroups - 1) / (unit * workgroups) * unit;
  plan->lanes = threads >= WIDEST_WAVE ? threads / WIDEST_WAVE * WIDEST_WAVE : WIDEST_WAVE / 2;
  while (plan->lanes > threads)
    plan->lanes /= 2;
}
