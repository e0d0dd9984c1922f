// The collectives that move data on a team that spans hosts. They only ever put, and what several
// members of a host need crosses the network once. docs/collectives.md describes each.
#pragma once

#include <rocshmem/detail/coll/arguments.hpp>
#include <rocshmem/detail/coll/protocol/multinode.hpp>

namespace rocshmem_detail {

// A Tile as plain data, so that one copy of each algorithm serves all.
struct MultinodeCall {
  Symmetric symmetric;
  char *dest, *source;
  ptrdiff_t dest_block, source_block;
  size_t bytes; // of one block
  rsm_shape strides;
  Signature signature;
  uint64_t dest_place;

  template <int kLevels>
  RSM_INLINE MultinodeCall(const Buffers &found, const Tile<kLevels> &tile, Descriptor descriptor)
      : symmetric(found.dest), dest(tile.dest.origin), source(tile.source.origin),
        dest_block(tile.dest.block), source_block(tile.source.block),
        bytes(tile.shape.run * count_runs(tile.shape)),
        strides(shape_as_data(tile.shape, Direction::kPut)),
        signature(signature_of(tile, descriptor)), dest_place(found.dest_place) {}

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

// Any move, whatever the members' dests, once all have entered. A piece of each block is packed
// into one mail buffer, and lands in the member's other.
template <class Group>
RSM_OUT_OF_LINE void relay(Multinode<Group> &nodes, const MultinodeCall &work) {
  const Descriptor descriptor = work.signature.descriptor;
  const int senders = descriptor.blocks(RSM_DEST_BLOCKS, nodes.members());
  const bool sends = senders > 1 || nodes.rank() == descriptor.root;
  const bool has_blocks = descriptor.operation == RSM_OP_ALLTOALL;
  const size_t most = size_t{RSM_LL_BUFFER_BYTES} / senders / 16 * 16;
  const size_t landing = RSM_LL_BUFFER_BYTES + (senders > 1 ? nodes.rank() * most : 0);
  char *const area = nodes.area(nodes.rank());
  RSM_NO_UNROLL
  for (size_t first = 0; first < work.bytes; first += most) {
    const size_t bytes = work.bytes - first < most ? work.bytes - first : most;
    RSM_NO_UNROLL
    for (int member = 0; sends && member < nodes.members(); ++member) {
      char *const packed = area + (has_blocks ? member * most : 0);
      if (has_blocks || member == 0)
        copy_view<Group>({packed}, work.source_view(member, first), bytes);
      Group::sync();
      nodes.send(member, nodes.area(member) + landing, packed, bytes);
    }
    nodes.complete();
    nodes.meet();
    RSM_NO_UNROLL
    for (int sender = 0; sender < senders; ++sender)
      copy_view<Group>(work.dest_view(sender, first), {area + RSM_LL_BUFFER_BYTES + sender * most},
                       bytes);
    nodes.meet();
  }
}

// Waits until every member has entered. Gives false, with the call done, unless all dests are alike
// and every member's data `can_go_straight` there.
template <class Group>
RSM_OUT_OF_LINE bool enter_multinode(Multinode<Group> &nodes, const MultinodeCall &work,
                                     bool can_go_straight) {
  nodes.begin();
  const uint64_t digest = mix(work.signature.digest(), work.dest_place);
  if (!Handshake<Group>(nodes, can_go_straight ? digest : ~digest).all_alike())
    compare_signatures<Group>(nodes.caller(), nodes.team(), work.signature);
  else if (can_go_straight)
    return true;
  relay(nodes, work);
  nodes.finish();
  return false;
}

// Copies the source to a block of this member's dest, from where it is then passed on.
template <class Group> RSM_INLINE void take_in(const MultinodeCall &work, int block) {
  if (work.dest_view(block, 0).origin != work.source)
    copy_view<Group>(work.dest_view(block, 0), work.source_view(0, 0), work.bytes);
}

RSM_INLINE void send_from_dest(MultinodeCall &work) {
  RSM_NO_UNROLL
  for (int i = 0; i < RSM_MAX_LEVELS; ++i)
    work.strides.levels[i].source = work.strides.levels[i].dest;
}

template <class Group>
RSM_INLINE void forward(Multinode<Group> &nodes, const MultinodeCall &work, int block, int member) {
  const ptrdiff_t offset = block * work.dest_block;
  nodes.send(member, nodes.copy_on(member, work.symmetric + offset), work.dest + offset, work.bytes,
             work.shape());
}

template <class Group>
RSM_INLINE void forward_within_node(Multinode<Group> &nodes, const MultinodeCall &work, int block) {
  RSM_NO_UNROLL
  for (int index = 0; index < nodes.size_of(nodes.own()); ++index)
    if (const int member = nodes.member(nodes.own(), index); member != nodes.rank())
      forward(nodes, work, block, member);
}

} // namespace rocshmem_detail
