// One channel of a multinode call: a range of the data, which one group on each member moves. It
// has its own staging memory, flags and network queue.
//
// The members are numbered in rows, node by node. A channel's data goes in rounds, and a round has
// one piece for each row. The member in that row is the piece's finisher. On every other node, one
// member is the piece's gateway: with nodes of equal size, the one at the finisher's place. A piece
// crosses the network only between its finisher and its gateways, so every member's link has a
// share. In a reduction, a piece takes this way:
//
//          node 0                                              node 1
//   A  members --operands--> finisher                gateway <--operands-- members
//   B                        reduces                 reduces
//                               |  <------partial-------'
//   C                        reduces the nodes' partials
//                               |  -------result------->.
//   D                           |                    gateway
//   E  members <---read---------'                       '-------read-----> members
//
// A reduce-scatter's pieces are the finishers' own blocks, and stay there. In an allgather only the
// finisher has an operand, and in a broadcast only the root. An alltoall is a reduce-scatter that
// combines nothing, in which each member counts as a node.
//
// In turn t a channel does A and B of round t, C of round t - lag, and D and E of round t - 2 lag.
// So 2 lag rounds are on the network at once, and each has a slot of staging memory:
//
//   | operands, for even and odd rounds | slot 0: outgoing, incoming, results | slot 1 | ...
//
// Data is only put, and a flag follows it in the same queue. A flag holds the sender's last step. A
// slot needs no acknowledgement, because each flag is also sent when there is no data. Whoever has
// seen a partner's flag of one stage knows that it has finished with the slot of the other. An
// eager call reuses no slot, and so sends flags only with data.
//
// tests/models/multinode_channel.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/coll/protocol/multinode_plan.hpp>

namespace rocshmem_detail {

// Parts to reduce, in order, each of `units` times 16 bytes of elements.
struct MultinodeSum {
  char *to;
  const char *from; // Part i is at `from + i * stride`, but part `own` is at `own_part`.
  const char *own_part;
  // Null if the parts are operands, and the result is a partial one. Otherwise the parts are the
  // nodes' partial results, though a node of one member gives its operand.
  const rsm_node_table *nodes;
  unsigned stride, units;
  int count, own;
};

RSM_OUT_OF_LINE void copy_multinode_piece(const View &to, const View &from, size_t bytes,
                                          Share share) {
  if (to.shape != nullptr || from.shape != nullptr)
    return copy_view(to, from, bytes, share.lane, share.lanes);
  if (bytes == 0 || to.origin == from.origin)
    return;
  if (RSM_LANE_COPIES_WITH_MEMCPY != 0 && share.lanes == 1)
    __builtin_memcpy(to.origin, from.origin, bytes);
  else
    move_buffer(Copy{to.origin, from.origin}, bytes, share);
}

RSM_OUT_OF_LINE void await_multinode_step(Caller caller, const rsm_device_team *team, int member,
                                          const uint64_t *flag, uint64_t step) {
  spin_until(
      caller, [&] { return platform::load_relaxed(flag) >= step; },
      [&] { return awaiting_member(team, member); });
  platform::acquire(); // Pairs with the release in MultinodeChannel::notify().
}

// Every lane of the group makes the same calls on its own copy.
template <class Group> class MultinodeChannel {
public:
  // The stages that end with flags. Step 1 of a call is kept for the opening of scratch.
  enum Stage { kOperands, kPartials, kResults, kArrivals, kStages };

  static RSM_INLINE uint64_t count_steps(const MultinodePlan &plan) {
    return 2 + plan.turns() * kStages;
  }

  RSM_INLINE MultinodeChannel(Caller caller, rsm_device_team *team, const MultinodeArgs &args)
      : nodes(caller, team), args(args), calls_(rsm_ended_calls(team)) {}

  const Multinode<Group> nodes;
  const MultinodeArgs &args;
  MultinodePlan plan{};
  Range range{};
  MultinodeSum sum{}; // what the last stage has left to do, unless it has no units

  RSM_OUT_OF_LINE void start(unsigned index) {
    index_ = index;
    range = {index * plan.channel_bytes,
             lesser((index + 1) * plan.channel_bytes, args.signature.bytes)};
    node_ = node_of(rank());
    size_ = size_of(node_);
    row_ = plan.is_flat ? rank() : table()[rank()].row;
    served_ = divide_up(nodes.members() - row_ % size_, size_);
    root_node_ = is(RSM_OP_BROADCAST) || is(RSM_OP_REDUCE) ? node_of(root()) : -1;
    const size_t source_bytes =
        args.signature.bytes * args.signature.descriptor.blocks(RSM_SOURCE_BLOCKS, nodes.members());
    const bool is_plain = args.is_contiguous() && args.source_blocks == nullptr &&
                          (source_bytes == args.signature.bytes ||
                           args.source_block == static_cast<ptrdiff_t>(args.signature.bytes));
    reads_source_ = is_plain && (as_number(args.source) | args.signature.bytes) % 16 == 0;
    // The source is free again once the finishers' flags have come, which an eager call may lack.
    sends_source_ =
        is_plain && plan.mode != kEager && (!plan.is_flat || args.dest != args.source) &&
        find_local_region(nodes.caller().world, args.source, source_bytes, nullptr) != 0;
  }

  // Stage A. An eager call's handshake takes the place of its flags.
  RSM_OUT_OF_LINE void give_operands(size_t turn) {
    Group::sync(); // All lanes have finished with the slot of this turn.
    if (turn >= plan.rounds || size_ == 1)
      return;
    if (plan.reduces || (is(RSM_OP_BROADCAST) && rank() == root()))
      each_piece(nodes.members(), [&](int row, Share share) {
        const Range piece = piece_of(row, turn);
        copy_multinode_piece({operand(row, turn, plan.reduces ? row_ - first_of(node_) : 0)},
                             args.view(RSM_SOURCE, member_at(row), piece.first),
                             piece.end - piece.first, share);
      });
    if (plan.mode != kEager)
      sync_node(step(turn, kOperands));
  }

  // Stage B, up to its arithmetic.
  RSM_OUT_OF_LINE void make_partials(size_t turn) {
    sum.units = 0;
    if (turn >= plan.rounds)
      return;
    if (plan.reduces && size_ > 1) {
      const int first = served_row(0);
      const auto stride = static_cast<unsigned>(operand(first, turn, 1) - operand(first, turn, 0));
      const unsigned units = served_ * plan.piece_bytes / MultinodePlan::kUnit;
      sum = MultinodeSum{outgoing(first, turn),
                         operand(first, turn, 0),
                         nullptr,
                         nullptr,
                         stride,
                         units,
                         size_,
                         -1};
    } else if (is(RSM_OP_ALLGATHER)) {
      stage_partial(row_, turn, Group::share());
    } else if (!is(RSM_OP_BROADCAST) || node_ == root_node_) {
      each_piece(served_,
                 [&](int index, Share share) { stage_partial(served_row(index), turn, share); });
    }
  }

  RSM_OUT_OF_LINE void send_partials(size_t turn) {
    gather_stores<Group>();
    spread_over<Group>(turn < plan.rounds ? served_ : 0, [&](int index) {
      const int row = served_row(index);
      if (row == row_)
        return;
      const int finisher = member_at(row);
      const Range piece = piece_of(row, turn);
      const bool has_data = gives_partials(node_) && piece.first != piece.end;
      const size_t bytes = args.bytes_in(RSM_SOURCE, finisher, piece);
      send(finisher, incoming(row, turn, node_), has_data ? partial(row, turn) : nullptr,
           size_ > 1 && plan.reduces ? round_up<size_t>(bytes, 16) * plan.widening : bytes,
           step(turn, kPartials));
    });
  }

  // Whether stage C can send without a wait for the network.
  [[nodiscard]] RSM_INLINE bool has_own_operands() const {
    return is(RSM_OP_ALLGATHER) ||
           (is(RSM_OP_BROADCAST) &&
            node_of(member_at(plan.first_row % nodes.members())) == root_node_);
  }

  // Stage C, up to its arithmetic.
  RSM_OUT_OF_LINE void make_result(size_t turn) {
    sum.units = 0;
    const size_t round = turn - plan.lag;
    if (round >= plan.rounds)
      return;
    const Range piece = piece_of(row_, round);
    const auto bytes = static_cast<unsigned>(piece.end - piece.first);
    spread_over<Group>(count(), [&](int node) {
      if (node != node_)
        await(gateway(node, row_), gives_partials(node) && bytes != 0, step(round, kPartials));
    });
    Group::sync();
    if (bytes == 0)
      return;
    if (plan.reduces)
      sum = MultinodeSum{result(row_, round, node_),
                         incoming(row_, round, 0),
                         partial(row_, round),
                         table(),
                         plan.piece_bytes * plan.widening,
                         divide_up(bytes, MultinodePlan::kUnit),
                         count(),
                         node_};
    else if (!plan.is_flat)
      copy_multinode_piece({result(row_, round, node_)}, {incoming(row_, round, 0)}, bytes,
                           Group::share());
    else
      each_piece(count(), [&](int member, Share share) {
        if (member != rank())
          copy_multinode_piece(args.view(RSM_DEST, member, piece.first),
                               {incoming(row_, round, member)},
                               args.bytes_in(RSM_DEST, member, piece), share);
      });
  }

  RSM_OUT_OF_LINE void send_result(size_t turn) {
    const size_t round = turn - plan.lag;
    gather_stores<Group>();
    // Each member starts with another node, so that all links are busy at once.
    spread_over<Group>(round < plan.rounds ? count() - 1 : 0, [&](int index) {
      const int node = (node_ + 1 + index) % count();
      const Range piece = piece_of(row_, round);
      const bool has_data = takes_results(node) && piece.first != piece.end;
      send(gateway(node, row_), result(row_, round, node),
           has_data ? result(row_, round, node_) : nullptr, piece.end - piece.first,
           step(turn, kResults));
    });
  }

  // Stage D.
  RSM_OUT_OF_LINE void await_results(size_t turn) {
    const size_t round = turn - size_t{2} * plan.lag;
    if (round >= plan.rounds)
      return;
    spread_over<Group>(served_, [&](int index) {
      const int row = served_row(index);
      const Range piece = piece_of(row, round);
      if (row != row_)
        await(member_at(row), takes_results(node_) && piece.first != piece.end,
              step(turn - plan.lag, kResults));
    });
    if (plan.spreads && size_ > 1)
      sync_node(step(turn, kArrivals));
    else
      Group::sync();
  }

  // Stage E. It calls `take(block, offset, from, bytes, share)` for each of this member's results.
  template <class Take> RSM_INLINE void each_result(size_t turn, Take take) const {
    const size_t round = turn - size_t{2} * plan.lag;
    if (round >= plan.rounds || plan.is_flat || !args.signature.descriptor.has_result_for(rank()))
      return;
    each_piece(plan.spreads ? nodes.members() : 1, [&](int index, Share share) {
      // The members of a node start with different gateways.
      const int row = (row_ + index) % nodes.members();
      if (const Range piece = piece_of(row, round); piece.first != piece.end)
        take(member_at(row), piece.first, result(row, round, node_), piece.end - piece.first,
             share);
    });
  }

  RSM_OUT_OF_LINE void copy_results_to_dest(size_t turn) const {
    each_result(turn, [&](int block, size_t offset, char *from, size_t bytes, Share share) {
      copy_multinode_piece(args.view(RSM_DEST, block, offset), {from}, bytes, share);
    });
  }

  // Afterwards nothing reads this member's dest, and no other member its staging memory.
  RSM_OUT_OF_LINE void finish() const {
    if (plan.spreads && size_ > 1)
      sync_node(calls_ + count_steps(plan));
    if (plan.spreads && plan.mode == kDirect)
      complete_operations<Group>(nodes.caller(), queue());
  }

  // Sends `word` to `offset` in every member's area, and waits for theirs. It takes step 1.
  RSM_INLINE void exchange_with_all(unsigned offset, uint64_t word) const {
    gather_stores<Group>();
    spread_over<Group>(nodes.members(), [&](int member) {
      store(member, nodes.team()->member_areas[member] + offset, word);
      notify(member, calls_ + 1);
    });
    spread_over<Group>(nodes.members(), [&](int member) { await(member, true, calls_ + 1); });
    Group::sync();
  }

private:
  [[nodiscard]] RSM_INLINE int rank() const { return nodes.rank(); }
  [[nodiscard]] RSM_INLINE int root() const { return args.signature.descriptor.root; }
  [[nodiscard]] RSM_INLINE bool is(int operation) const { return args.operation() == operation; }
  [[nodiscard]] RSM_INLINE uint8_t queue() const { return rsm_channel_queue(index_); }
  [[nodiscard]] RSM_INLINE uint64_t step(size_t turn, Stage stage) const {
    return calls_ + 2 + turn * kStages + stage;
  }

  // The nodes, as this call sees them.

  [[nodiscard]] RSM_INLINE const rsm_node_table *table() const {
    return node_table_of(nodes.team());
  }
  [[nodiscard]] RSM_INLINE int count() const {
    return plan.is_flat ? nodes.members() : nodes.count();
  }
  [[nodiscard]] RSM_INLINE int node_of(int member) const {
    return plan.is_flat ? member : table()[member].node;
  }
  [[nodiscard]] RSM_INLINE int first_of(int node) const {
    return plan.is_flat ? node : table()[node].first;
  }
  [[nodiscard]] RSM_INLINE int size_of(int node) const {
    return plan.is_flat ? 1 : nodes.size_of(node);
  }
  [[nodiscard]] RSM_INLINE int member_at(int row) const {
    return plan.is_flat ? row : table()[row].member;
  }

  // A member serves the rows that differ from its own by a multiple of its node's size.
  [[nodiscard]] RSM_INLINE int served_row(int index) const { return row_ % size_ + index * size_; }
  [[nodiscard]] RSM_OUT_OF_LINE int gateway(int node, int row) const {
    const int first = first_of(node);
    const int size = size_of(node);
    return member_at(first + (row + size - first % size) % size);
  }

  [[nodiscard]] RSM_INLINE bool gives_partials(int node) const {
    return is(RSM_OP_BROADCAST) ? node == root_node_ : !is(RSM_OP_ALLGATHER);
  }
  [[nodiscard]] RSM_INLINE bool takes_results(int node) const {
    return plan.spreads && (root_node_ < 0 || (node == root_node_) == is(RSM_OP_REDUCE));
  }

  // The bytes of a block that a row finishes in a round. There may be none.
  [[nodiscard]] RSM_OUT_OF_LINE Range piece_of(int row, size_t round) const {
    const int index = row - plan.first_row + (row < plan.first_row ? nodes.members() : 0);
    const size_t first =
        index >= plan.rows
            ? range.end
            : range.first + (plan.is_sliced ? round * plan.rows + index : round) * plan.piece_bytes;
    return {lesser(first, range.end), lesser(first + plan.piece_bytes, range.end)};
  }

  // Where a piece lies. These give a pointer for a member of this node, and else an unmapped
  // address.

  [[nodiscard]] RSM_INLINE char *staged(int member, unsigned piece) const {
    const rsm_device_team &team = *nodes.team();
    return (plan.is_in_slab ? member_slabs(team) : team.member_areas)[member] + plan.start +
           (index_ * plan.channel_pieces() + piece) * plan.piece_bytes;
  }
  [[nodiscard]] RSM_OUT_OF_LINE char *in_slot(int member, size_t round, unsigned piece) const {
    const auto slot = static_cast<unsigned>(round % plan.slots());
    return staged(member, plan.operand_pieces() + slot * plan.slot_pieces() + piece);
  }
  [[nodiscard]] RSM_INLINE char *in_dest(int member, int block, int row, size_t round) const {
    return route::locate(args.symmetric, rsm_world_pe(nodes.team()->pes, member)) +
           (args.view(RSM_DEST, block, piece_of(row, round).first).origin - args.dest);
  }

  // On this node's gateway, from the node's member number `sender`.
  [[nodiscard]] RSM_OUT_OF_LINE char *operand(int row, size_t round, int sender) const {
    if (plan.mode == kDirect && !plan.reduces)
      return result(row, round, node_);
    return staged(gateway(node_, row), static_cast<unsigned>(round % 2) * plan.operands +
                                           sender * divide_up(nodes.members(), size_) +
                                           row / size_);
  }

  [[nodiscard]] RSM_INLINE char *outgoing(int row, size_t round) const {
    return in_slot(rank(), round, row / size_ * plan.widening);
  }

  // On the finisher, from `node`.
  [[nodiscard]] RSM_OUT_OF_LINE char *incoming(int row, size_t round, int node) const {
    const int finisher = member_at(row);
    if (plan.mode == kDirect && !plan.reduces)
      return in_dest(finisher, plan.is_flat ? node : finisher, row, round);
    return in_slot(finisher, round,
                   plan.outgoing + (plan.reduces || plan.is_flat ? node * plan.widening : 0));
  }

  // On the gateway of `node`.
  [[nodiscard]] RSM_OUT_OF_LINE char *result(int row, size_t round, int node) const {
    const int member = gateway(node, row);
    if (plan.mode == kDirect)
      return in_dest(member, member_at(row), row, round);
    return in_slot(member, round,
                   plan.outgoing + plan.incoming + (plan.spreads ? row / size_of(node) : 0));
  }

  // Where stage B leaves what this node has for a row that this member serves.
  [[nodiscard]] RSM_OUT_OF_LINE char *partial(int row, size_t round) const {
    if (!plan.reduces && !plan.is_flat)
      return row == row_ ? incoming(row, round, 0) : result(row, round, node_);
    if (plan.is_flat && !rsm_is_unmapped(nodes.team()->member_areas[row]))
      return incoming(row, round, node_);
    if (size_ == 1 && (row == row_ ? reads_source_ : sends_source_))
      return args.view(RSM_SOURCE, member_at(row), piece_of(row, round).first).origin;
    return outgoing(row, round);
  }

  // Copies a partial that needs no arithmetic to its place, unless it is there.
  RSM_OUT_OF_LINE void stage_partial(int row, size_t round, Share share) const {
    const Range piece = piece_of(row, round);
    const int member = member_at(row);
    copy_multinode_piece(plan.is_flat && row == row_ ? args.view(RSM_DEST, member, piece.first)
                                                     : View{partial(row, round)},
                         is(RSM_OP_BROADCAST) && size_ > 1
                             ? View{operand(row, round, 0)}
                             : args.view(RSM_SOURCE, member, piece.first),
                         args.bytes_in(RSM_SOURCE, member, piece), share);
  }

  // Flags. The first channel's lie in the team area, so that it needs no scratch.

  [[nodiscard]] RSM_INLINE char *flag(int owner, int sender) const {
    const rsm_device_team &team = *nodes.team();
    if (index_ == 0)
      return team.member_areas[owner] + rsm_flags_offset(sender);
    return member_slabs(team)[owner] + rsm_scratch_flags_offset(team.scratch.bytes) +
           (index_ * nodes.members() + sender) * sizeof(uint64_t);
  }

  RSM_INLINE void store(int member, char *word, uint64_t value) const {
    if (rsm_is_unmapped(word))
      network::store(nodes.caller(), as_number(word), rsm_world_pe(nodes.team()->pes, member),
                     sizeof value, value, queue());
    else
      platform::store_relaxed(reinterpret_cast<uint64_t *>(word), value);
  }

  RSM_INLINE void notify(int member, uint64_t step) const {
    char *const word = flag(member, rank());
    // Pairs with the acquire in await_multinode_step(). A network transport has its own release.
    if (!rsm_is_unmapped(word))
      platform::release();
    store(member, word, step);
  }

  // One lane puts `from`, unless that is null or a mapped member has it already, and then a flag.
  RSM_OUT_OF_LINE void send(int member, char *to, char *from, size_t bytes, uint64_t step) const {
    if (from != nullptr && bytes != 0 && rsm_is_unmapped(to))
      network::move<Thread>(nodes.caller(),
                            {static_cast<uint64_t>(as_number(to)), from, bytes, nullptr,
                             rsm_world_pe(nodes.team()->pes, member), false, false, queue()},
                            Direction::kPut);
    if (from != nullptr || plan.mode != kEager)
      notify(member, step);
  }

  RSM_INLINE void await(int member, bool has_data, uint64_t step) const {
    if (has_data || plan.mode != kEager)
      await_multinode_step(nodes.caller(), nodes.team(), member,
                           reinterpret_cast<const uint64_t *>(flag(rank(), member)), step);
  }

  RSM_OUT_OF_LINE void sync_node(uint64_t step) const {
    const auto member = [&](int index) { return nodes.member(node_, index); };
    gather_stores<Group>();
    nodes.each(size_, member, [&](int other) { notify(other, step); });
    nodes.each(size_, member, [&](int other) { await(other, true, step); });
    Group::sync();
  }

  // Calls `visit(i, share)` for each i below `count`. Small pieces go to different lanes at once.
  template <class Visit> RSM_INLINE void each_piece(int count, Visit visit) const {
    const unsigned fitting = Group::size() * RSM_PIECE_LANE_BYTES / plan.piece_bytes;
    const unsigned at_once = lesser(lesser<unsigned>(count, Group::size()), fitting + 1);
    const unsigned lanes = Group::size() / at_once;
    RSM_NO_UNROLL
    for (unsigned i = Group::lane() / lanes; Group::lane() < at_once * lanes && i < unsigned(count);
         i += at_once)
      visit(static_cast<int>(i), Share{Group::lane() % lanes, lanes});
  }

  uint64_t calls_; // that have ended on the team
  unsigned index_ = 0;
  int node_ = 0, size_ = 0, row_ = 0; // this member's node, that node's size, and its own row
  int served_ = 0;                    // the number of rows for which it is finisher or gateway
  int root_node_ = 0;                 // or -1
  bool reads_source_ = false, sends_source_ = false; // in place, on a node of one member
};

} // namespace rocshmem_detail
