// Reductions on a team that spans hosts. docs/collectives.md describes them.
#pragma once

#include <rocshmem/detail/coll/protocol/multinode_data.hpp>

namespace rocshmem_detail {

// A reduction goes a chunk at a time through four parts of the team's mail buffers. Each part is
// written again only after a step that shows that its readers have finished.
enum ChunkPart { kOperands, kNodePartials, kArrivals, kResults };
constexpr size_t kPartBytes = RSM_CALL_IN_FLIGHT_OFFSET / 4;

// All of a reduction that does not depend on its arithmetic. Each host finishes one slice of every
// chunk. Counts are of elements, and a scattering source is all its blocks in a row.
template <class Group> struct Chunks {
  Multinode<Group> nodes;
  const MultinodeCall &work;
  unsigned element_bytes, running_bytes;
  size_t first = 0;
  unsigned count = 0, slice = 0;
  uint64_t handshake = 0; // which goes with the first chunk, and so adds no hop

  [[nodiscard]] RSM_INLINE Descriptor descriptor() const { return work.signature.descriptor; }

  [[nodiscard]] RSM_INLINE char *part(int member, ChunkPart which) const {
    return nodes.area(member) + which * kPartBytes;
  }

  [[nodiscard]] RSM_INLINE unsigned slice_count(int node) const {
    const unsigned start = node * slice;
    return start >= count ? 0 : count - start < slice ? count - start : slice;
  }

  // Calls `copy(block, byte of the block, byte of the chunk, bytes)` for each block in the chunk.
  template <class Copy> RSM_INLINE void each_block(Copy copy) const {
    const size_t bytes = size_t{count} * element_bytes;
    RSM_NO_UNROLL
    for (size_t done = 0; done < bytes;) {
      const size_t block = (first * element_bytes + done) / work.bytes;
      const size_t start = first * element_bytes + done - block * work.bytes;
      const size_t taken = work.bytes - start < bytes - done ? work.bytes - start : bytes - done;
      copy(static_cast<int>(block), start, done, taken);
      done += taken;
    }
  }

  // Afterwards a leader can read its host's operands. False if no chunk is left.
  RSM_OUT_OF_LINE bool begin() {
    if (count == 0)
      nodes.begin();
    first += count;
    const size_t left =
        work.bytes / element_bytes * (descriptor().scatters() ? nodes.members() : 1) - first;
    if (left == 0) {
      // Once it has left, a leader may give its area to a new team, which wipes the results.
      nodes.next_step();
      nodes.gather_at(nodes.leader(nodes.own()));
      nodes.finish();
      return false;
    }
    const unsigned most = kPartBytes / running_bytes / nodes.count() * nodes.count();
    count = left < most ? static_cast<unsigned>(left) : most;
    slice = (count + nodes.count() - 1) / nodes.count();
    each_block([&](int block, size_t start, size_t place, size_t bytes) {
      copy_view<Group>({part(nodes.rank(), kOperands) + place}, work.source_view(block, start),
                       bytes);
    });
    nodes.next_step();
    if (first != 0) {
      nodes.gather_at(nodes.leader(nodes.own()));
      return true;
    }
    handshake = Handshake<Group>(nodes, work.signature.digest()).gather();
    if (!nodes.leads())
      finish_handshake();
    return true;
  }

  RSM_OUT_OF_LINE void finish_handshake() {
    if (!Handshake<Group>::resume(nodes, handshake).spread())
      fail_on_signatures<Group>(nodes.caller(), nodes.team(), work.signature);
  }

  [[nodiscard]] RSM_INLINE bool wants_own_slice(int node) const {
    if (!descriptor().scatters())
      return descriptor().operation == RSM_OP_ALLREDUCE || node == nodes.node_of(descriptor().root);
    const size_t start = (first + size_t{slice} * nodes.own()) * element_bytes;
    const size_t end = start + size_t{slice_count(nodes.own())} * element_bytes;
    bool wanted = false;
    RSM_NO_UNROLL
    for (size_t block = start / work.bytes; start < end && block * work.bytes < end; ++block)
      wanted |= nodes.node_of(static_cast<int>(block)) == node;
    return wanted;
  }

  // Leaders send each other the slices of their hosts' results, and later the finished ones.
  RSM_OUT_OF_LINE void trade(bool finished) {
    const int own = nodes.own();
    const auto leader = [&](int node) { return nodes.leader(node); };
    const size_t size = finished ? element_bytes : running_bytes;
    Group::sync();
    RSM_NO_UNROLL
    for (int i = 1; i <= nodes.count() - finished; ++i) {
      const int node = (own + i) % nodes.count();
      if (finished && !wants_own_slice(node))
        continue;
      const int which = finished ? own : node;
      nodes.send(leader(node),
                 part(leader(node), finished ? kResults : kArrivals) + size * own * slice,
                 part(nodes.rank(), finished ? kResults : kNodePartials) + size * which * slice,
                 size * slice_count(which));
    }
    nodes.tell(nodes.count(), leader);
    if (first == 0 && !finished)
      finish_handshake();
    nodes.await(nodes.count(), leader);
  }

  RSM_INLINE void end() {
    const int leader = nodes.leader(nodes.own());
    nodes.next_step();
    if (nodes.leads())
      trade(true);
    nodes.release_from(leader);
    each_block([&](int block, size_t start, size_t place, size_t bytes) {
      if (descriptor().scatters() ? block == nodes.rank()
                                  : descriptor().has_result_for(nodes.rank()))
        copy_view<Group>(work.dest_view(0, start), {part(leader, kResults) + place}, bytes);
    });
  }
};

} // namespace rocshmem_detail
