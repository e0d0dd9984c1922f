// What the multinode broadcast, allgather and alltoall share: their arguments, their entry, and the
// slow path for dests that differ. Data that several members of a node need crosses the network
// once, and is then forwarded within the node.
#pragma once

#include <rocshmem/detail/coll/arguments.hpp>
#include <rocshmem/detail/coll/protocol/multinode.hpp>

namespace rocshmem_detail {

// A call's Tile and signature as plain data, so that one compiled copy of each algorithm serves
// every shape.
struct MultinodeArgs {
  Symmetric symmetric; // the dest, as other members name it
  char *dest, *source;
  ptrdiff_t dest_block, source_block;
  size_t bytes; // of one block
  rsm_shape strides;
  Signature signature;
  uint64_t dest_digest;

  template <int kLevels>
  RSM_INLINE MultinodeArgs(const Buffers &found, const Tile<kLevels> &tile, Descriptor descriptor)
      : symmetric(found.dest), dest(tile.dest.origin), source(tile.source.origin),
        dest_block(tile.dest.block), source_block(tile.source.block),
        bytes(tile.shape.run * count_runs(tile.shape)),
        strides(shape_as_data(tile.shape, Direction::kPut)),
        signature(signature_of(tile, descriptor)), dest_digest(found.dest_digest) {}

  [[nodiscard]] RSM_INLINE const rsm_shape *shape() const {
    return bytes == strides.run ? nullptr : &strides;
  }
  [[nodiscard]] RSM_INLINE View dest_view(int block, size_t first) const {
    return {dest + block * dest_block, shape(), RSM_DEST, first};
  }
  [[nodiscard]] RSM_INLINE View source_view(int block, size_t first) const {
    return {source + block * source_block, shape(), RSM_SOURCE, first};
  }
};

// The slow path of the calls that only move data, which works whatever the members' dests are. All
// members must have entered. For each piece of a block:
//
//   source --pack--> own LL buffer 0 --put--> receiver's LL buffer 1 --unpack--> its dest
//
// One barrier follows the puts, and another the unpacking. `pack(member, first, most, to)` copies
// up to `most` bytes of the block for a member, and gives their number. `unpack` does the reverse.
template <class Group, class Pack, class Unpack>
RSM_INLINE void stage_pieces(Multinode<Group> &nodes, int senders, bool sends, size_t longest,
                             Pack pack, Unpack unpack) {
  const size_t most = size_t{RSM_LL_BUFFER_BYTES} / senders / 16 * 16;
  const size_t receive_offset = RSM_LL_BUFFER_BYTES + (senders > 1 ? nodes.rank() * most : 0);
  char *const area = nodes.area(nodes.rank());
  RSM_NO_UNROLL
  for (size_t first = 0; first < longest; first += most) {
    RSM_NO_UNROLL
    for (int member = 0; sends && member < nodes.members(); ++member) {
      char *const packed = area + (senders > 1 ? member * most : 0);
      const size_t bytes = pack(member, first, most, packed);
      Group::sync();
      nodes.send(member, nodes.area(member) + receive_offset, packed, bytes);
    }
    nodes.complete();
    nodes.sync_members();
    RSM_NO_UNROLL
    for (int sender = 0; sender < senders; ++sender)
      unpack(sender, first, most, area + RSM_LL_BUFFER_BYTES + sender * most);
    nodes.sync_members();
  }
}

// That path for a broadcast, allgather or alltoall.
template <class Group>
RSM_OUT_OF_LINE void stage_through_ll_buffers(Multinode<Group> &nodes, const MultinodeArgs &args) {
  const Descriptor descriptor = args.signature.descriptor;
  const int senders = descriptor.blocks(RSM_DEST_BLOCKS, nodes.members());
  const bool has_blocks = descriptor.operation == RSM_OP_ALLTOALL;
  stage_pieces(
      nodes, senders, senders > 1 || nodes.rank() == descriptor.root, args.bytes,
      [&](int member, size_t first, size_t most, char *to) {
        const size_t bytes = lesser(args.bytes - first, most);
        if (senders > 1 || member == 0)
          copy_view<Group>({to}, args.source_view(has_blocks ? member : 0, first), bytes);
        return bytes;
      },
      [&](int sender, size_t first, size_t most, char *from) {
        copy_view<Group>(args.dest_view(sender, first), {from}, lesser(args.bytes - first, most));
      });
}

// Starts a call with the handshake. Gives true if all dests are the same symmetric address, and
// every member passed `can_put_to_dests`. Otherwise it does the whole call by staging, and gives
// false.
template <class Group>
RSM_OUT_OF_LINE bool enter_multinode(Multinode<Group> &nodes, const MultinodeArgs &args,
                                     bool can_put_to_dests) {
  nodes.begin();
  can_put_to_dests = can_put_to_dests && args.symmetric;
  const uint64_t digest = mix(args.signature.digest(), args.dest_digest);
  if (!Handshake<Group>(nodes, can_put_to_dests ? digest : ~digest).digests_match())
    compare_signatures<Group>(nodes.caller(), nodes.team(), args.signature);
  else if (can_put_to_dests)
    return true;
  stage_through_ll_buffers(nodes, args);
  nodes.finish();
  return false;
}

// Copies the source to a block of this member's own dest, from which it is then forwarded.
template <class Group> RSM_INLINE void copy_to_own_dest(const MultinodeArgs &args, int block) {
  if (args.dest_view(block, 0).origin != args.source)
    copy_view<Group>(args.dest_view(block, 0), args.source_view(0, 0), args.bytes);
}

// Makes the shape describe a copy from one dest to another, as forward() needs.
RSM_INLINE void use_dest_strides(MultinodeArgs &args) {
  RSM_NO_UNROLL
  for (int i = 0; i < RSM_MAX_LEVELS; ++i)
    args.strides.levels[i].source = args.strides.levels[i].dest;
}

// Copies a block of this member's dest to the same block of the dest of `member`.
template <class Group>
RSM_INLINE void forward(Multinode<Group> &nodes, const MultinodeArgs &args, int block, int member) {
  const ptrdiff_t offset = block * args.dest_block;
  nodes.send(member, nodes.copy_on(member, args.symmetric + offset), args.dest + offset, args.bytes,
             args.shape());
}

template <class Group>
RSM_INLINE void forward_within_node(Multinode<Group> &nodes, const MultinodeArgs &args, int block) {
  RSM_NO_UNROLL
  for (int index = 0; index < nodes.size_of(nodes.own_node()); ++index)
    if (const int member = nodes.member(nodes.own_node(), index); member != nodes.rank())
      forward(nodes, args, block, member);
}

} // namespace rocshmem_detail
