// Broadcast: the root's source lands in every member's dest.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

// The root's letters, and then one from each member, which only shows that it has entered.
struct FromRoot {
  int root;
  unsigned packets, count;

  RSM_INLINE PacketId operator()(unsigned item) const {
    return item < packets ? PacketId{root, item, true}
                          : PacketId{static_cast<int>(item - packets), 0, item < count};
  }
};

template <class Group>
RSM_INLINE void ll_broadcast(const Call &call, const Team &team, const Tile<0> &tile,
                             const Signature &signature) {
  const int root = signature.descriptor.root;
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const Payloads<> dest{tile.dest.origin, bytes};
  const Payloads<> source{tile.source.origin, bytes};
  const unsigned packets = packets_for(bytes);
  const bool is_root = team.shape.rank == root;
  LL<Group, true, RootsPart> ll(call, team, signature, {root});
  ll.send(EveryMember(team.shape.size, is_root ? packets : 1),
          [&](PacketId id) { return is_root ? source.read(0, id.packet) : 0; });
  ll.deliver(FromRoot{root, packets, packets + team.shape.size}, [&](PacketId id, uint64_t bits) {
    if (id.member == root)
      dest.write(0, id.packet, bits);
  });
  ll.close();
}

// Down a binomial tree of hosts, numbered from the root's.
template <class Group>
RSM_OUT_OF_LINE void multinode_broadcast(Caller caller, rsm_device_team *team,
                                         MultinodeCall &work) {
  Multinode<Group> nodes(caller, team);
  const int root = work.signature.descriptor.root;
  const int first = nodes.node_of(root);
  const auto head = [&](int place) {
    return place == 0 ? root : nodes.leader((first + place) % nodes.count());
  };
  const int place = (nodes.own() + nodes.count() - first) % nodes.count();
  if (nodes.rank() == root)
    take_in<Group>(work, 0);
  if (!enter_multinode(nodes, work, true))
    return;
  send_from_dest(work);
  nodes.next_step();
  if (nodes.rank() == head(place)) {
    int distance = 1;
    while (distance <= place)
      distance *= 2;
    if (place != 0)
      nodes.await(head(place - distance / 2));
    RSM_NO_UNROLL
    for (; place + distance < nodes.count(); distance *= 2) {
      forward(nodes, work, 0, head(place + distance));
      nodes.tell(head(place + distance));
    }
    forward_within_node(nodes, work, 0);
  }
  nodes.release_from(head(place));
  nodes.finish();
}

template <class Group, int kLevels>
RSM_INLINE int broadcast_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                              int root) {
  return data_collective<Group>(
      call, handle, tile, Descriptor{RSM_OP_BROADCAST, root},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        ll_broadcast<Local<Group>>(call, team, buffer, signature);
      },
      [&](rsm_device_team *team, auto &work) {
        multinode_broadcast<Local<Group>>(call, team, work);
      },
      [&](const Team &team, const Buffers &found, Descriptor descriptor) {
        // Each member forwards a slice, so the root's links carry the data once, not once each.
        const auto move = [&](Direct<Group> &direct, bool same_sources) {
          direct.start_moving();
          const bool readable = same_sources && found.source;
          const char *source =
              readable ? route::locate(found.source, team.pe(root)) : tile.source.origin;
          if (readable || team.shape.rank == root)
            share_out<Group>(team, tile.shape, readable, [&](ptrdiff_t at, auto part, Share share) {
              route::multicast(found.dest + at, team.everyone(), source + at, part, share);
            });
        };
        move_directly<Group>(call, team, found, tile, descriptor, found.dest_place,
                             found.source_place, move);
      });
}

template <class Group>
RSM_INLINE int broadcast(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                         int64_t count, size_t element_bytes, int root) {
  return with_buffers<Group>(
      call, handle, dest, source, count, element_bytes,
      [&](const Tile<0> &tile) { return broadcast_tile<Group>(call, handle, tile, root); });
}

} // namespace rocshmem_detail
