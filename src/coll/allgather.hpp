// Allgather, which OpenSHMEM calls fcollect: member j's source lands in block j of every dest.
// dispatch.hpp chooses the protocol.
//
//   LL          Each member sends its source to every member: ll_exchange_blocks().
//   direct      Each member reads its source once, and writes it to every dest.
//   multinode   Each block goes to one member of each other node, and is read from there.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

template <class Group, int kLevels, class Diverts = NoDiversion>
RSM_INLINE void direct_allgather(const Call &call, const Team &team, const Buffers &found,
                                 const Tile<kLevels> &tile, Descriptor descriptor,
                                 Diverts diverts = {}) {
  // In place, another member's source may be block 0 of its dest. Member 0 writes that block,
  // so it must then wait until the others are done. They tell it so in their entry payloads.
  const int rank = team.pes.rank;
  const auto move = [&](Direct<Group> &direct, bool block_0_is_free) {
    if (!block_0_is_free && rank == 0)
      direct.await_done(1, team.pes.size);
    direct.start_moving();
    share_out<Group>(team, tile.shape, false, [&](ptrdiff_t at, auto part, Share share) {
      route::multicast(found.dest + rank * tile.dest.block + at, team.everyone(),
                       tile.source.origin + at, part, share);
    });
  };
  move_directly<Group>(call, team, found, tile, descriptor, found.dest_digest,
                       rank != 0 && tile.source.origin == tile.dest.origin, diverts, move);
}

template <class Group, int kLevels>
RSM_INLINE int allgather_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Descriptor{RSM_OP_ALLGATHER},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        ll_exchange_blocks<Group>(call, team, buffer, signature);
      },
      [&](const Team &team, const Buffers &found, Descriptor descriptor) {
        direct_allgather<Group>(call, team, found, tile, descriptor);
      });
}

template <class Group>
RSM_INLINE int fcollect(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                        int64_t count, size_t element_bytes) {
  return with_buffers<Group>(
      call, handle, dest, source, count, element_bytes,
      [&](const Tile<0> &tile) { return allgather_tile<Group>(call, handle, tile); });
}

} // namespace rocshmem_detail
