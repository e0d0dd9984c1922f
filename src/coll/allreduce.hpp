// Allreduce, which OpenSHMEM calls reduce: every member gets the reduction of all sources. These
// algorithms also serve reduce.hpp and reduce_scatter.hpp. dispatch.hpp chooses the protocol.
//
//   LL          ll_allreduce(), the small allreduce, is one-shot. Each member sends its source
//               to every member, and each reduces all that it receives.
//   direct      direct_allreduce() is two-shot, in one pass. Each member reduces one slice of all
//               the sources, and writes the result to every dest.
//   multinode   Each slice is reduced within every node, then by one member over all nodes, and is
//               then spread to all. In a small call, every member reduces the whole.
//
// Every protocol combines in rank order within a node, and then node by node. So all members get
// the same bits, whatever the size of the call.
#pragma once

#include <rocshmem/detail/coll/dispatch.hpp>

namespace rocshmem_detail {

// The source of one LL call: of a whole small reduction, or of a piece of a large one.
struct Piece {
  char *source;
  ptrdiff_t source_block; // the distance between a reduce-scatter's blocks, and else 0
  unsigned bytes;
};

// Reduces `kPackets` packets from number `packet` on, over all members in rank order. It waits for
// `kMembers` members' packets at once. `kPackets` is 2 only for a 16-byte element.
template <int kCode, int kPackets, int kMembers, class Protocol, class Write>
RSM_INLINE void reduce_packets(const Protocol &ll, int members, unsigned packet, Write write) {
  struct Unit {
    uint64_t packets[kPackets];
  };
  Accumulator<kCode, Unit> sum[1] = {};
  int first = 0;
  RSM_NO_UNROLL
  do {
    PacketId ids[kMembers * kPackets];
    uint64_t payloads[kMembers * kPackets];
    RSM_UNROLL
    for (int i = 0; i < kMembers * kPackets; ++i)
      ids[i] = {first + i / kPackets, packet + i % kPackets,
                i < kPackets || first + i / kPackets < members};
    ll.receive(ids, payloads);
    RSM_UNROLL
    for (int i = 0; i < kMembers * kPackets; i += kPackets) {
      Unit unit;
      RSM_UNROLL
      for (int part = 0; part < kPackets; ++part)
        unit.packets[part] = payloads[i + part];
      if (ids[i].exists)
        sum[0].add(unit, i == 0 && first == 0);
    }
  } while ((first += kMembers) < members);
  store_results(sum, [&](const Unit(&result)[1]) {
    RSM_UNROLL
    for (int part = 0; part < kPackets; ++part)
      write(packet + part, result[0].packets[part]);
  });
}

// The small allreduce. In a reduce-scatter, each member is sent only its own block. The results
// go to `write(packet, bits)`. The slow path is not `kBatched`, and takes a source at any
// alignment.
template <class Group, int kCode, bool kBatched = true, class Write>
RSM_INLINE void ll_allreduce(const Caller &caller, const Team &team, const Signature &signature,
                             const Piece &piece, Write write) {
  using Stored = typename Number<RSM_REDUCTION_TYPE(kCode)>::Stored;
  constexpr int kPackets = sizeof(Stored) > kPacketBytes ? 2 : 1;
  const UserBuffer<kBatched ? alignof(Stored) : 1> source{piece.source, piece.bytes};
  const unsigned packets = packets_for(piece.bytes);
  LL<Group, kBatched> ll(caller, team, signature);
  ll.send(AllPackets(team.pes.size, packets),
          [&](PacketId id) { return source.read(id.member * piece.source_block, id.packet); });
  RSM_NO_UNROLL
  for (unsigned packet = Group::lane() * kPackets; packet < packets;
       packet += Group::size() * kPackets) {
    if (!kBatched || team.pes.size <= 2)
      reduce_packets<kCode, kPackets, 2>(ll, team.pes.size, packet, write);
    else
      reduce_packets<kCode, kPackets, RSM_LOADS_IN_FLIGHT / kPackets>(ll, team.pes.size, packet,
                                                                      write);
  }
  ll.close();
}

// The slow path of a large reduction whose members cannot reach each other's buffers: a series of
// LL calls.
template <class Group, int kCode, class Output>
RSM_OUT_OF_LINE void ll_allreduce_in_pieces(Caller caller, rsm_device_team *state,
                                            Signature signature, char *source, Output output) {
  const size_t bytes = signature.bytes;
  RSM_NO_UNROLL
  for (size_t done = 0; done < bytes; done += state->ll_member_bytes) {
    Team team(state);
    clear_ll_buffers_if_due<Group>(caller, team, signature);
    const auto taken = static_cast<unsigned>(lesser<size_t>(bytes - done, team.ll_member_bytes));
    ll_allreduce<Group, kCode, false>(
        caller, team, signature,
        Piece{source + done, signature.descriptor.scatters() ? static_cast<ptrdiff_t>(bytes) : 0,
              taken},
        [&](unsigned packet, uint64_t bits) {
          output.store(done + packet * kPacketBytes, bits, taken - packet * kPacketBytes);
        });
  }
}

// Enters the direct protocol for a reduction. Gives true if the members' digests of their
// sources and dests match.
template <class Group>
RSM_INLINE bool enter_reduction(Direct<Group> &direct, const Signature &signature,
                                const Buffers &found) {
  const bool scatters = signature.descriptor.scatters();
  return enter_direct(direct, signature, scatters ? 0 : found.dest_digest, found.source_digest)
      .extras_match;
}

// The members from which and to which this member reduces.
struct ReductionPlan {
  Symmetric source;
  Peers receivers;
};

// Makes the last wait before the data of a direct reduction may move.
template <class Group, int kLevels>
RSM_INLINE ReductionPlan start_reducing(Direct<Group> &direct, const Team &team,
                                        const Buffers &found, const Tile<kLevels> &tile,
                                        Descriptor descriptor) {
  const int rank = team.pes.rank;
  const bool scatters = descriptor.scatters();
  // In place, this member's result overwrites block 0 of its source, which member 0 must read
  // first.
  if (scatters && rank != 0 && tile.dest.origin == tile.source.origin)
    direct.await_done(0, 1);
  direct.start_moving();
  return {found.source + (scatters ? rank * tile.source.block : 0),
          descriptor.operation == RSM_OP_ALLREDUCE ? team.everyone()
                                                   : team.only(scatters ? rank : descriptor.root)};
}

// The large allreduce within a node. Each member reduces one slice, which no other member touches,
// so the result may overwrite the source.
template <class Group, int kCode, int kLevels>
RSM_INLINE void direct_allreduce(const Call &call, const Team &team, const Buffers &found,
                                 const Tile<kLevels> &tile, Descriptor descriptor) {
  const Signature signature = signature_of(tile, descriptor);
  Direct<Group> direct(call, team, signature);
  // Members can reach each other's sources and dests only if each is one symmetric address.
  if (RSM_RARELY(!enter_reduction(direct, signature, found) || !found.source)) {
    platform::mark_cold();
    abandon_direct<Group>(call, team.state, signature);
    if constexpr (kLevels == 0) {
      ll_allreduce_in_pieces<Group, kCode>(
          call, team.state, signature, tile.source.origin,
          BufferOutput{descriptor.has_result_for(team.pes.rank) ? tile.dest.origin : nullptr});
    } else {
      signature_only_call<Group>(call, team.state, signature);
      // The members' tiles may differ in their runs, so use the algorithm that packs them.
      multinode_collective<Group, kCode>(call, team.state, MultinodeArgs(found, tile, descriptor));
      invalidate_ll_buffers<Group>(team.state);
    }
    return;
  }
  const ReductionPlan plan = start_reducing(direct, team, found, tile, descriptor);
  share_out<Group>(
      team, tile.shape, !descriptor.scatters(), [&](ptrdiff_t at, auto part, Share share) {
        route::reduce<kCode, RSM_REDUCTION_LOADS>(found.dest + at, plan.receivers, plan.source + at,
                                                  team.everyone(), part, share);
      });
  direct.leave();
}

// The body of all three reductions, for buffers and tiles.
template <class Group, int kCode, int kLevels>
RSM_INLINE int reduce_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                           int operation, int root) {
  if constexpr (RSM_REDUCTION_TYPE(kCode) == RSM_LONG_DOUBLE && !RSM_DEVICE_HAS_LONG_DOUBLE) {
    return RSM_NO_LONG_DOUBLE_IN_KERNELS();
  } else {
    const Descriptor descriptor{operation, root, kCode};
    return data_collective<Group, kCode>(
        call, handle, tile, descriptor,
        [&](const Team &team, const auto &buffer, const Signature &signature) {
          const auto bytes = static_cast<unsigned>(buffer.shape.run);
          const UserBuffer<alignof(typename Number<RSM_REDUCTION_TYPE(kCode)>::Stored)> dest{
              buffer.dest.origin, bytes};
          ll_allreduce<Group, kCode>(
              call, team, signature,
              Piece{buffer.source.origin, descriptor.scatters() ? buffer.source.block : 0, bytes},
              [&](unsigned packet, uint64_t bits) { dest.write(0, packet, bits); });
        },
        [&](const Team &team, const Buffers &found, Descriptor with_form) {
          direct_allreduce<Group, kCode>(call, team, found, tile, with_form);
        });
  }
}

// `operation` is RSM_OP_ALLREDUCE or RSM_OP_REDUCE_SCATTER.
template <class Group, int kCode>
RSM_INLINE int reduce_buffer(const Call &call, int operation, rocshmem_team_t handle, void *dest,
                             const void *source, int64_t count) {
  return with_buffers<Group>(call, handle, dest, source, count,
                             rsm_type_bytes(RSM_REDUCTION_TYPE(kCode)), [&](const Tile<0> &tile) {
                               return reduce_tile<Group, kCode>(call, handle, tile, operation, 0);
                             });
}

// The rsm_type of a tile's element type, or -1 if tiles cannot reduce that type.
template <class T>
constexpr int kTileType = std::is_same_v<T, float>                 ? RSM_F32
                          : std::is_same_v<T, double>              ? RSM_F64
                          : std::is_same_v<T, rocshmem_half_t>     ? RSM_F16
                          : std::is_same_v<T, rocshmem_bfloat16_t> ? RSM_BF16
                          : !std::is_integral_v<T> || std::is_same_v<T, bool> || sizeof(T) > 8
                              ? -1
                              : (sizeof(T) == 8   ? RSM_I64
                                 : sizeof(T) == 4 ? RSM_I32
                                 : sizeof(T) == 2 ? RSM_I16
                                                  : RSM_I8) +
                                    std::is_unsigned_v<T>;

template <class Group, class T, int kOp, int kLevels>
RSM_INLINE int reduce_elements(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                               int operation, int root) {
  constexpr int kType = kTileType<std::remove_cv_t<T>>;
  if constexpr (kType < 0)
    return refuse_collective<Group>(call, handle, rsm_describe(RSM_BAD_TILE_ELEMENT, 0, 0, 0));
  else if (tile.shape.run == 0)
    return refuse_collective<Group>(call, handle, rsm_describe(RSM_EMPTY_REDUCTION, 0, 0, 0));
  else
    return reduce_tile<Group, RSM_CANONICAL_REDUCTION(kType, kOp)>(call, handle, tile, operation,
                                                                   root);
}

template <class Group, int kGiven>
RSM_INLINE int allreduce(const Call &call, Reduction<kGiven> /*reduction*/, rocshmem_team_t handle,
                         void *dest, const void *source, int64_t count) {
  return reduce_buffer<Group, Reduction<kGiven>::kCode>(call, RSM_OP_ALLREDUCE, handle, dest,
                                                        source, count);
}

template <class Group, class T, int kOp, int kLevels>
RSM_INLINE int allreduce_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return reduce_elements<Group, T, kOp>(call, handle, tile, RSM_OP_ALLREDUCE, 0);
}

} // namespace rocshmem_detail
