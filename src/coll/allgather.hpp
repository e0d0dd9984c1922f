// Allgather, which OpenSHMEM calls fcollect: member j's source lands in block j of every dest.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

// Each block goes to one member of each other host, which passes it round there.
template <class Group>
RSM_OUT_OF_LINE void multinode_allgather(Caller caller, rsm_device_team *team,
                                         MultinodeCall &work) {
  Multinode<Group> nodes(caller, team);
  const int rank = nodes.rank();
  const auto gateway = [&](int node, int block) {
    return node == nodes.node_of(block) ? block : nodes.member(node, block % nodes.size_of(node));
  };
  take_in<Group>(work, rank);
  if (!enter_multinode(nodes, work, true))
    return;
  send_from_dest(work);
  nodes.next_step();
  RSM_NO_UNROLL
  for (int distance = 1; distance < nodes.count(); ++distance)
    forward(nodes, work, rank, gateway((nodes.own() + distance) % nodes.count(), rank));
  nodes.tell(nodes.count(), [&](int node) { return gateway(node, rank); });
  RSM_NO_UNROLL
  for (int i = 0; i < nodes.members(); ++i) {
    const int block = (rank + i) % nodes.members();
    if (gateway(nodes.own(), block) != rank)
      continue;
    nodes.await(block);
    forward_within_node(nodes, work, block);
  }
  nodes.next_step();
  nodes.gather_at(nodes.leader(nodes.own()));
  nodes.release_from(nodes.leader(nodes.own()));
  nodes.finish();
}

template <class Group, int kLevels>
RSM_INLINE int allgather_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Descriptor{RSM_OP_ALLGATHER},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        ll_exchange_blocks<Local<Group>>(call, team, buffer, signature);
      },
      [&](rsm_device_team *team, auto &work) {
        multinode_allgather<Local<Group>>(call, team, work);
      },
      [&](const Team &team, const Buffers &found, Descriptor descriptor) {
        // Member 0 writes block 0, so it goes last if that is where the others keep their sources.
        const int rank = team.shape.rank;
        const auto move = [&](Direct<Group> &direct, bool block_0_is_free) {
          if (!block_0_is_free && rank == 0)
            direct.await_done(1, team.shape.size);
          direct.start_moving();
          share_out<Group>(team, tile.shape, false, [&](ptrdiff_t at, auto part, Share share) {
            route::multicast(found.dest + rank * tile.dest.block + at, team.everyone(),
                             tile.source.origin + at, part, share);
          });
        };
        move_directly<Group>(call, team, found, tile, descriptor, found.dest_place,
                             rank != 0 && tile.source.origin == tile.dest.origin, move);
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
