/* A team's scratch: memory into which the other members push the data of grid collectives.
 *
 * Each PE has a pool of slabs behind its team areas, which its peers have mapped since init. A team
 * takes a slab in the first call that needs one (coll/protocol/offers.hpp), and keeps it until the
 * team is destroyed. So an idle team has none, and no call has to allocate or map memory.
 *
 *   the pool   | full slab | full slab | full slab | small slabs, together one full slab |
 *
 *   a slab     +------------------------------+
 *              | LL buffer 0                  |  coll/protocol/grid_ll.hpp
 *              | LL buffer 1                  |
 *              +------------------------------+
 *              | flags[channel][member]       |  coll/protocol/pipeline.hpp
 *              +------------------------------+
 *              | char *member_scratch[n]      |  each member's slab
 *              +------------------------------+
 *              | the pipeline's buffers       |  coll/protocol/pipeline.hpp
 *              +------------------------------+
 *
 * If the members' slabs differ in size, all lay theirs out as the smallest. */
#pragma once

#include <rocshmem/detail/team/team_abi.h>
#include <rocshmem/detail/world/world_abi.h>

enum {
  RSM_SCRATCH_GRAIN = 512, /* Parts of scratch are multiples of this, and aligned to it. */
  RSM_MOST_CHANNELS = 512,
};

RSM_SHARED size_t rsm_slab_bytes(size_t full_slab_bytes, unsigned slab) {
  return slab < RSM_FULL_SLABS ? full_slab_bytes : full_slab_bytes / RSM_SMALL_SLABS;
}

RSM_SHARED size_t rsm_slab_offset(size_t full_slab_bytes, unsigned slab) {
  const unsigned full = slab < RSM_FULL_SLABS ? slab : (unsigned)RSM_FULL_SLABS;
  return full * full_slab_bytes + (slab - full) * (full_slab_bytes / RSM_SMALL_SLABS);
}

/* These take the slab's size. */

RSM_SHARED unsigned rsm_scratch_ll_buffer_bytes(unsigned bytes) { return bytes / 8; }

RSM_SHARED unsigned rsm_scratch_flags_offset(unsigned bytes) {
  return 2 * rsm_scratch_ll_buffer_bytes(bytes);
}

RSM_SHARED unsigned rsm_scratch_table_offset(unsigned bytes) {
  return rsm_scratch_flags_offset(bytes) + bytes / 64;
}

RSM_SHARED unsigned rsm_scratch_pipeline_offset(unsigned bytes) {
  return rsm_scratch_table_offset(bytes) + bytes / 64;
}

/* The most channels for which the pipeline has room. A slab that has room for none is not used. */
RSM_SHARED unsigned rsm_most_channels(unsigned bytes, int members) {
  const unsigned room = (bytes - rsm_scratch_pipeline_offset(bytes)) / 2 / RSM_SCRATCH_GRAIN;
  const unsigned most = room / (unsigned)members;
  return most < RSM_MOST_CHANNELS ? most : (unsigned)RSM_MOST_CHANNELS;
}

/* An LL buffer has a part for each member but its owner. Each half of a part holds one shot. */
RSM_SHARED unsigned rsm_scratch_ll_part_bytes(unsigned bytes, int members) {
  const unsigned senders = members > 1 ? (unsigned)members - 1 : 1;
  return rsm_scratch_ll_buffer_bytes(bytes) / senders / RSM_SCRATCH_GRAIN * RSM_SCRATCH_GRAIN;
}

/* How a grid collective moves its data. */
enum rsm_grid_protocol {
  RSM_SMALL_LL, /* one-shot, in the team area, exactly as a workgroup's small call */
  RSM_ONE_SHOT, /* LL in scratch */
  RSM_TWO_SHOT, /* LL in scratch */
  RSM_LARGE,    /* the direct protocol, or the pipeline */
};

/* Chooses from what all members share. `bytes` is the length of a block. */
RSM_SHARED enum rsm_grid_protocol rsm_choose_protocol(struct rsm_protocol_limits limits,
                                                      unsigned ll_member_bytes,
                                                      unsigned ll_part_bytes, int members,
                                                      int operation, size_t bytes) {
  if (bytes <= rsm_ll_max_bytes(ll_member_bytes, operation, RSM_BY_WORKGROUP))
    return RSM_SMALL_LL;
  const bool fits_one_shot = 2 * bytes <= ll_part_bytes;
  /* A call with blocks may receive as much as a two-shot allreduce at the limit does. */
  if (operation != RSM_OP_BROADCAST && operation != RSM_OP_ALLREDUCE && operation != RSM_OP_REDUCE)
    return fits_one_shot && bytes * (size_t)members <= 2 * (size_t)limits.ll_bytes ? RSM_ONE_SHOT
                                                                                   : RSM_LARGE;
  if (bytes > limits.ll_bytes)
    return RSM_LARGE;
  /* In two shots, every member must have a slice, so that all hear from it. */
  const bool has_slices = bytes >= 128 * (size_t)members * (size_t)members;
  if (fits_one_shot && (bytes <= limits.one_shot_bytes || !has_slices))
    return RSM_ONE_SHOT;
  return has_slices && 4 * bytes <= (size_t)ll_part_bytes * (size_t)members ? RSM_TWO_SHOT
                                                                            : RSM_LARGE;
}
