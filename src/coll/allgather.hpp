// Allgather, which OpenSHMEM calls fcollect: member j's source lands in block j of every dest.
// dispatch.hpp chooses the protocol.
//
//   LL          Each member sends its source to every member: ll_exchange_blocks().
//   direct      Each member reads its source once, and writes it to every dest.
//   multinode   Each block goes to one member of each other node, which forwards it there.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

template <class Group>
RSM_OUT_OF_LINE void multinode_allgather(Caller caller, rsm_device_team *team,
                                         MultinodeArgs &args) {
  Multinode<Group> nodes(caller, team);
  const int rank = nodes.rank();
  // The member of `node` that receives `block`, and forwards it there. The members share that work.
  const auto gateway = [&](int node, int block) {
    return node == nodes.node_of(block) ? block : nodes.member(node, block % nodes.size_of(node));
  };
  copy_to_own_dest<Group>(args, rank);
  if (!enter_multinode(nodes, args, true))
    return;
  use_dest_strides(args);
  nodes.next_step();
  RSM_NO_UNROLL
  for (int distance = 1; distance < nodes.count(); ++distance)
    forward(nodes, args, rank, gateway((nodes.own_node() + distance) % nodes.count(), rank));
  nodes.notify(nodes.count(), [&](int node) { return gateway(node, rank); });
  RSM_NO_UNROLL
  for (int i = 0; i < nodes.members(); ++i) {
    const int block = (rank + i) % nodes.members();
    if (gateway(nodes.own_node(), block) != rank)
      continue;
    nodes.await(block);
    forward_within_node(nodes, args, block);
  }
  nodes.next_step();
  nodes.fan_in(nodes.leader(nodes.own_node()));
  nodes.fan_out(nodes.leader(nodes.own_node()));
  nodes.finish();
}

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
      [&](rsm_device_team *team, auto &args) { multinode_allgather<Group>(call, team, args); },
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
