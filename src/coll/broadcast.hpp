// Broadcast: the root's source lands in every member's dest. dispatch.hpp chooses the protocol.
//
//   LL          The root sends its data to every member. Each other member sends one empty packet.
//   direct      Each member reads one slice of the root's source, and writes it to every dest. If
//               the sources are not one symmetric address, the root writes everything.
//   multinode   The root's node deals the data out in slices, and their receivers pass them on to
//               the remaining nodes. A small call goes straight to every node.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

// The packets that a member receives: the root's data, and then one from each member, which only
// shows that it has entered.
struct BroadcastPackets {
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
  const UserBuffer<> dest{tile.dest.origin, bytes};
  const UserBuffer<> source{tile.source.origin, bytes};
  const unsigned packets = packets_for(bytes);
  const bool is_root = team.pes.rank == root;
  LL<Group, true, BroadcastLayout> ll(call, team, signature, {root});
  ll.send(AllPackets(team.pes.size, is_root ? packets : 1),
          [&](PacketId id) { return is_root ? source.read(0, id.packet) : 0; });
  ll.receive_each(BroadcastPackets{root, packets, packets + team.pes.size},
                  [&](PacketId id, uint64_t bits) {
                    if (id.member == root)
                      dest.write(0, id.packet, bits);
                  });
  ll.close();
}

template <class Group, int kLevels, class Diverts = NoDiversion>
RSM_INLINE void direct_broadcast(const Call &call, const Team &team, const Buffers &found,
                                 const Tile<kLevels> &tile, Descriptor descriptor,
                                 Diverts diverts = {}) {
  const int root = descriptor.root;
  // Each member forwards a slice, so that the root's links carry the data only once.
  const auto move = [&](Direct<Group> &direct, bool same_sources) {
    direct.start_moving();
    const bool readable = same_sources && found.source;
    const char *source = readable ? route::locate(found.source, team.pe(root)) : tile.source.origin;
    if (readable || team.pes.rank == root)
      share_out<Group>(team, tile.shape, readable, [&](ptrdiff_t at, auto part, Share share) {
        route::multicast(found.dest + at, team.everyone(), source + at, part, share);
      });
  };
  move_directly<Group>(call, team, found, tile, descriptor, found.dest_digest, found.source_digest,
                       diverts, move);
}

template <class Group, int kLevels>
RSM_INLINE int broadcast_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                              int root) {
  return data_collective<Group>(
      call, handle, tile, Descriptor{RSM_OP_BROADCAST, root},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        ll_broadcast<Group>(call, team, buffer, signature);
      },
      [&](const Team &team, const Buffers &found, Descriptor descriptor) {
        direct_broadcast<Group>(call, team, found, tile, descriptor);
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
