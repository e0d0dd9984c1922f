// The data movement of a multinode reduction. multinode_allreduce() in coll/allreduce.hpp adds the
// arithmetic.
//
// The data goes a chunk at a time through four parts of the LL buffers in each team area. Each
// chunk is cut into one slice for each node, which that node's leader finishes.
//
//   | kOperands | kNodePartials | kReceivedPartials | kResults |      32 KiB each
//
//   1. begin()           Each member packs a chunk of its source into its own kOperands.
//   2.                   Each leader reduces its node's kOperands into its kNodePartials.
//   3. send_partials()   It puts slice k of those into kReceivedPartials on the leader of node k.
//   4.                   It reduces the partials that it has received into its slice of kResults.
//   5. send_results()    It puts that slice into kResults on each leader whose node needs it.
//   6. end()             Each member unpacks its result from its leader's kResults to its dest.
//
// A part is written again only after a step that shows that its readers have finished. A chunk
// takes two network hops, so a large reduction is bound by latency.
#pragma once

#include <rocshmem/detail/coll/protocol/multinode_data.hpp>

namespace rocshmem_detail {

enum ChunkPart { kOperands, kNodePartials, kReceivedPartials, kResults };
constexpr size_t kPartBytes = RSM_CALL_IN_FLIGHT_OFFSET / 4;

// Steps through a reduction's chunks. It does not depend on the type or the operation, so it is
// compiled once for all. In a reduce-scatter, the source counts as all its blocks in a row.
template <class Group> struct MultinodeChunks {
  Multinode<Group> nodes;
  const MultinodeArgs &args;
  unsigned element_bytes, running_bytes; // the sizes of a stored element and of a partial result
  size_t first = 0;                      // the index of the chunk's first element
  unsigned count = 0, slice = 0;         // the elements in the chunk, and in a full slice
  uint64_t handshake = 0;                // It travels beside the first chunk, and so adds no hop.

  [[nodiscard]] RSM_INLINE Descriptor descriptor() const { return args.signature.descriptor; }

  [[nodiscard]] RSM_INLINE char *part(int member, ChunkPart which) const {
    return nodes.area(member) + which * kPartBytes;
  }

  [[nodiscard]] RSM_INLINE unsigned slice_count(int node) const {
    const unsigned start = node * slice;
    return start >= count ? 0 : count - start < slice ? count - start : slice;
  }

  // Calls `copy(block, offset in the block, offset in the chunk, bytes)` for each block that the
  // chunk touches.
  template <class Copy> RSM_INLINE void each_block(Copy copy) const {
    const size_t bytes = size_t{count} * element_bytes;
    RSM_NO_UNROLL
    for (size_t done = 0; done < bytes;) {
      const size_t block = (first * element_bytes + done) / args.bytes;
      const size_t start = first * element_bytes + done - block * args.bytes;
      const size_t taken = args.bytes - start < bytes - done ? args.bytes - start : bytes - done;
      copy(static_cast<int>(block), start, done, taken);
      done += taken;
    }
  }

  // Starts the next chunk, after which a leader can read its node's operands. If no chunk is left,
  // it ends the call and gives false.
  RSM_OUT_OF_LINE bool begin() {
    if (count == 0)
      nodes.begin();
    first += count;
    const size_t left =
        args.bytes / element_bytes * (descriptor().scatters() ? nodes.members() : 1) - first;
    if (left == 0) {
      // A leader stays until its members have read the results. Once it has left, it may give its
      // area to a new team, which zeroes it.
      nodes.next_step();
      nodes.fan_in(nodes.leader(nodes.own_node()));
      nodes.finish();
      return false;
    }
    const unsigned most = kPartBytes / running_bytes / nodes.count() * nodes.count();
    count = left < most ? static_cast<unsigned>(left) : most;
    slice = (count + nodes.count() - 1) / nodes.count();
    each_block([&](int block, size_t start, size_t offset, size_t bytes) {
      copy_view<Group>({part(nodes.rank(), kOperands) + offset}, args.source_view(block, start),
                       bytes);
    });
    nodes.next_step();
    if (first != 0) {
      nodes.fan_in(nodes.leader(nodes.own_node()));
      return true;
    }
    handshake = Handshake<Group>(nodes, args.signature.digest()).start();
    if (!nodes.leads())
      finish_handshake();
    return true;
  }

  RSM_OUT_OF_LINE void finish_handshake() {
    if (!Handshake<Group>::resume(nodes, handshake).finish())
      fail_on_signatures<Group>(nodes.caller(), nodes.team(), args.signature);
  }

  // Whether any member of `node` needs the slice that this node finishes.
  [[nodiscard]] RSM_INLINE bool wants_own_slice(int node) const {
    if (!descriptor().scatters())
      return descriptor().operation == RSM_OP_ALLREDUCE || node == nodes.node_of(descriptor().root);
    const size_t start = (first + size_t{slice} * nodes.own_node()) * element_bytes;
    const size_t end = start + size_t{slice_count(nodes.own_node())} * element_bytes;
    bool wanted = false;
    RSM_NO_UNROLL
    for (size_t block = start / args.bytes; start < end && block * args.bytes < end; ++block)
      wanted |= nodes.node_of(static_cast<int>(block)) == node;
    return wanted;
  }

  // The body of send_partials() and send_results(), which share it to keep the code small. Each
  // leader sends its slices, and waits for those of the other leaders.
  RSM_OUT_OF_LINE void exchange_slices(bool finished) {
    const int own = nodes.own_node();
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
                 part(leader(node), finished ? kResults : kReceivedPartials) + size * own * slice,
                 part(nodes.rank(), finished ? kResults : kNodePartials) + size * which * slice,
                 size * slice_count(which));
    }
    nodes.notify(nodes.count(), leader);
    if (first == 0 && !finished)
      finish_handshake();
    nodes.await(nodes.count(), leader);
  }

  RSM_INLINE void send_partials() { exchange_slices(false); }
  RSM_INLINE void send_results() { exchange_slices(true); }

  // The results go to `output` (coll/output.hpp) if there is one, and else to the dest.
  template <class... Output> RSM_INLINE void end(const Output &...output) {
    const int leader = nodes.leader(nodes.own_node());
    nodes.next_step();
    if (nodes.leads())
      send_results();
    nodes.fan_out(leader);
    each_block([&](int block, size_t start, size_t offset, size_t bytes) {
      if (descriptor().scatters() ? block != nodes.rank()
                                  : !descriptor().has_result_for(nodes.rank()))
        return;
      char *const results = part(leader, kResults) + offset;
      if constexpr (sizeof...(Output) == 0)
        copy_view<Group>(args.dest_view(0, start), {results}, bytes);
      else
        (output.copy(start, results, bytes, Group::share()), ...);
    });
  }
};

} // namespace rocshmem_detail
