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

RSM_SHARED unsigned rsm_scratch_pipeline_offset(unsigned bytes) {
  return rsm_scratch_flags_offset(bytes) + bytes / 64;
}

/* A slab is used only if the pipeline has room for a channel. Its flags then always fit too. */
RSM_SHARED bool rsm_scratch_is_usable(unsigned bytes, int members) {
  return bytes - rsm_scratch_pipeline_offset(bytes) >= 2U * RSM_SCRATCH_GRAIN * (unsigned)members;
}

/* An LL buffer has an equal part for each member, and each half of a part holds one shot. Nobody
 * sends to itself, so in a team of two the other member has the whole buffer. */
RSM_SHARED unsigned rsm_scratch_ll_part_bytes(unsigned bytes, int members) {
  const unsigned parts = members == 2 ? 1 : (unsigned)members;
  return rsm_scratch_ll_buffer_bytes(bytes) / parts / RSM_SCRATCH_GRAIN * RSM_SCRATCH_GRAIN;
}
