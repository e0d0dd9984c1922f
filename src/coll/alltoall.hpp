// Alltoall: block j of member r's source lands in block r of member j's dest. dispatch.hpp chooses
// the protocol.
//
//   LL          Each member sends each block to its receiver: ll_exchange_blocks().
//   direct      Each member writes each block to its receiver's dest. In place, one member of each
//               pair swaps the pair's two blocks.
//   multinode   Each member puts each block to its receiver, piece by piece.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

template <class Group, int kLevels, class Diverts = NoDiversion>
RSM_INLINE void direct_alltoall(const Call &call, const Team &team, const Buffers &found,
                                const Tile<kLevels> &tile, Descriptor descriptor,
                                Diverts diverts = {}) {
  const int rank = team.pes.rank;
  const bool in_place = tile.source.origin == tile.dest.origin;
  const Symmetric dest = found.dest + rank * tile.dest.block;
  const auto send = [&](int member, ptrdiff_t at, auto part, Share share) {
    char *source = tile.source.origin + member * tile.source.block + at;
    // In place, one member of each pair swaps. The parity spreads that work evenly.
    if (!in_place)
      route::copy_to(dest + at, team.pe(member), source, part, share);
    else if (member != rank && (rank < member) == ((rank + member) % 2 == 0))
      route::swap(dest + at, team.pe(member), source, part, share);
  };
  // Pairs can swap only if every member is in place, so being in place changes the digest.
  move_directly<Group>(call, team, found, tile, descriptor,
                       in_place ? ~found.dest_digest : found.dest_digest, 0, diverts,
                       [&](Direct<Group> &direct, bool) {
                         direct.start_moving();
                         share_out_to_each<Group>(team, tile.shape, send);
                       });
}

template <class Group, int kLevels>
RSM_INLINE int alltoall_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Descriptor{RSM_OP_ALLTOALL},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        ll_exchange_blocks<Group>(call, team, buffer, signature);
      },
      [&](const Team &team, const Buffers &found, Descriptor descriptor) {
        direct_alltoall<Group>(call, team, found, tile, descriptor);
      });
}

template <class Group>
RSM_INLINE int alltoall(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                        int64_t count, size_t element_bytes) {
  return with_buffers<Group>(
      call, handle, dest, source, count, element_bytes,
      [&](const Tile<0> &tile) { return alltoall_tile<Group>(call, handle, tile); });
}

} // namespace rocshmem_detail
