/* The rules for a collective's arguments that host and device calls share. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/world/world_abi.h>

enum rsm_blocks {
  RSM_NO_BLOCKS = 0,
  RSM_DEST_BLOCKS = 1,
  RSM_SOURCE_BLOCKS = 2,
  RSM_BOTH_BLOCKS = 3
};

/* The sides of a collective that hold a block for each member. */
RSM_SHARED int rsm_blocks_of(int operation) {
  switch (operation) {
  case RSM_OP_ALLGATHER: return RSM_DEST_BLOCKS;
  case RSM_OP_ALLTOALL: return RSM_BOTH_BLOCKS;
  case RSM_OP_REDUCE_SCATTER: return RSM_SOURCE_BLOCKS;
  default: return RSM_NO_BLOCKS;
  }
}

RSM_SHARED struct rsm_problem rsm_check_team(const uint64_t *handle, struct rsm_pe_range team,
                                             int root) {
  if (team.size == 0)
    return rsm_describe(RSM_BAD_TEAM, (int64_t)(uintptr_t)handle, 0, 0);
  return rsm_describe(root < 0 || root >= team.size ? RSM_BAD_ROOT : RSM_NO_PROBLEM, root,
                      team.size, 0);
}

/* The buffers may be disjoint, or start at the same address, or the shorter may be the caller's own
 * block of the longer. */
RSM_SHARED struct rsm_problem rsm_check_overlap(const void *dest, const void *source,
                                                size_t block_bytes, struct rsm_pe_range team,
                                                int blocks) {
  const uintptr_t to = (uintptr_t)dest;
  const uintptr_t from = (uintptr_t)source;
  const size_t all = block_bytes * (size_t)team.size;
  const size_t own = block_bytes * (size_t)team.rank;
  const bool apart = to - from >= (blocks & RSM_SOURCE_BLOCKS ? all : block_bytes) &&
                     from - to >= (blocks & RSM_DEST_BLOCKS ? all : block_bytes);
  const bool fine = apart || to == from || (blocks == RSM_DEST_BLOCKS && from == to + own) ||
                    (blocks == RSM_SOURCE_BLOCKS && to == from + own);
  return rsm_describe(fine ? RSM_NO_PROBLEM : RSM_OVERLAP, (int64_t)to, (int64_t)from, 0);
}

RSM_SHARED struct rsm_problem rsm_check_alignment(const void *dest, const void *source, int type) {
  const size_t alignment = rsm_type_alignment(type);
  const uintptr_t address = (uintptr_t)dest % alignment != 0 ? (uintptr_t)dest : (uintptr_t)source;
  return rsm_describe(address % alignment != 0 ? RSM_MISALIGNED : RSM_NO_PROBLEM, (int64_t)address,
                      (int64_t)alignment, 0);
}

/* Checks what a packed alltoallv needs to find its counts: two arrays to fill, and two to keep. */
RSM_SHARED struct rsm_problem
rsm_check_count_arrays(const uint64_t *handle, struct rsm_pe_range team, const size_t *dest_counts,
                       const size_t *dest_displacements, const size_t *source_counts,
                       const size_t *source_displacements) {
  const size_t bytes = (size_t)team.size * sizeof(size_t);
  const uintptr_t counts = (uintptr_t)dest_counts;
  const uintptr_t offsets = (uintptr_t)dest_displacements;
  const uintptr_t sent = (uintptr_t)source_counts;
  const uintptr_t origins = (uintptr_t)source_displacements;
  if (team.size == 0)
    return rsm_check_team(handle, team, 0);
  if (counts == 0 || offsets == 0 || sent == 0 || origins == 0)
    return rsm_describe(RSM_NULL_BUFFER, (int64_t)bytes, 0, 0);
  const bool overlap =
      rsm_overlap(counts, bytes, offsets, bytes) || rsm_overlap(counts, bytes, sent, bytes) ||
      rsm_overlap(counts, bytes, origins, bytes) || rsm_overlap(offsets, bytes, sent, bytes) ||
      rsm_overlap(offsets, bytes, origins, bytes);
  return rsm_describe(overlap ? RSM_ARRAYS_OVERLAP : RSM_NO_PROBLEM, 0, 0, 0);
}
