// All-to-all: block j of member r's source lands in block r of member j's dest.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

template <class Group>
RSM_OUT_OF_LINE void multinode_alltoall(Caller caller, rsm_device_team *team, MultinodeCall &work) {
  Multinode<Group> nodes(caller, team);
  if (!enter_multinode(nodes, work, work.dest != work.source))
    return;
  RSM_NO_UNROLL
  for (int i = 1; i <= nodes.members(); ++i) {
    const int member = (nodes.rank() + i) % nodes.members();
    nodes.send(member, nodes.copy_on(member, work.symmetric + nodes.rank() * work.dest_block),
               work.source + member * work.source_block, work.bytes, work.shape());
  }
  nodes.complete();
  nodes.meet();
  nodes.finish();
}

template <class Group, int kLevels>
RSM_INLINE int alltoall_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Descriptor{RSM_OP_ALLTOALL},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        ll_exchange_blocks<Local<Group>>(call, team, buffer, signature);
      },
      [&](rsm_device_team *team, auto &work) {
        multinode_alltoall<Local<Group>>(call, team, work);
      },
      [&](const Team &team, const Buffers &found, Descriptor descriptor) {
        const int rank = team.shape.rank;
        const bool in_place = tile.source.origin == tile.dest.origin;
        const Symmetric dest = found.dest + rank * tile.dest.block;
        const auto send = [&](int member, ptrdiff_t at, auto part, Share share) {
          char *source = tile.source.origin + member * tile.source.block + at;
          if (!in_place)
            route::copy_to(dest + at, team.pe(member), source, part, share);
          else if (member != rank &&
                   (rank < member) == ((rank + member) % 2 == 0)) // one of each pair, evenly
            route::swap(dest + at, team.pe(member), source, part, share);
        };
        // Pairs can swap only if all are in place.
        move_directly<Group>(call, team, found, tile, descriptor,
                             in_place ? ~found.dest_place : found.dest_place, 0,
                             [&](Direct<Group> &direct, bool) {
                               direct.start_moving();
                               share_out_to_each<Group>(team, tile.shape, send);
                             });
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
