// The LL protocol of a grid. It has the packets, flags and two buffers of ll.hpp, and so needs no
// fence. Members only push, so the caller's buffers may be any memory. Small calls use the team
// area, and match a workgroup's call packet for packet. Larger ones use the team's scratch.
//
//   one-shot   1. send      Store the source, or its block j, in member j's buffer.
//              2. combine   Reduce all members' packets in rank order. A move delivers them
//              instead.
//
//   two-shot   1. send      Store slice j of the source in member j's buffer.
//              2. combine   Reduce the own slice, and store the result in every member's buffer.
//              3. deliver   Copy the other members' results to the dest.
//
// A broadcast is like a reduction in which only the root has operands.
//
// A column is the packets at one position in all the slices or blocks. One lane takes a column
// through all steps, so a call may be in place, and lanes never wait for each other:
//
//                  workgroup 0   workgroup 1
//   slice 0      | 0 1 2 3 ... | 128 129 ... |
//   slice 1      | 0 1 2 3 ... | 128 129 ... |
//
// A workgroup finishes each step for all its columns, in rising order, before it starts the next.
// So the members' grids may differ, and need not be resident all at once.
//
// A member that makes a call in scratch with a single workgroup takes the direct protocol. The
// grids see its entry payload while they wait, give up, and follow it. No member can have finished
// the call by then, and none has overwritten a source.
//
// tests/models/grid_ll.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/coll/output.hpp>
#include <rocshmem/detail/tile/any_reduction.hpp>

namespace rocshmem_detail {

// Whether some member has entered the direct protocol for the team's current call.
RSM_INLINE bool has_direct_entry(const rsm_device_team *team) {
  bool found = false;
  RSM_NO_UNROLL
  for (int member = 0; member < team->pes.size; ++member)
    found |= (platform::load_relaxed(&flags_from(*team, member).payload[1]) ^
              entry_tag(*team, kDigests)) <= EntryPayload::kLargest;
  return found;
}

// The slow part of a wait, for one packet of `member`. Gives false if it `may_give_up`, and must.
RSM_OUT_OF_LINE bool await_packet(Caller caller, rsm_device_team *state, Descriptor descriptor,
                                  unsigned bytes, const uint64_t *packet, int member,
                                  bool may_give_up) {
  constexpr unsigned kPollsPerLook = 16;
  const Team team(state);
  const CallInFlight<Grid> call(caller, team, Signature{descriptor, bytes});
  const PacketFlags flags(call);
  unsigned polls = 0;
  bool gives_up = false;
  call.await(
      [&] {
        uint64_t low = 0;
        uint64_t high = 0;
        platform::load_pair(packet, low, high);
        gives_up = may_give_up && polls++ % kPollsPerLook == 0 && has_direct_entry(state);
        return flags.staleness(low, high) == 0 || gives_up;
      },
      [&] { return member; });
  return !gives_up;
}

// A small call is bound by its count of instructions, so each common case has straight code of its
// own.
//
//   shape        members       columns of a lane   the buffers
//   QuickPair    2             one                 any
//   Quick        up to 8       one                 the same source for all members, in one shot
//   Pair         2             any number          whole packets, in one shot
//   Sliced       up to 8       any number          whole packets
//   General      any number    any number          any
enum class LLShape { kQuickPair, kQuick, kPair, kSliced, kGeneral };

constexpr int kMembersAtOnce = 8;

enum class Outcome {
  kDone,
  kNotTried, // Nothing has happened. The call needs another plan, or another shape.
  kGivenUp,  // The call must take the direct protocol.
};

// What a call of the protocol is given.
template <class Output> struct LLCall {
  Caller caller;
  rsm_device_team *state;
  const rsm_ll_plan &plan;
  Signature signature;
  const char *source;
  const Output &output;
  Grid::Launch launch;
};

// One call of the protocol. `kOperation` is RSM_OP_ALLREDUCE for all reductions.
template <int kOperation, int kCode, LLShape kShape, class Output> class GridLL {
  static constexpr bool kReduces = kOperation == RSM_OP_ALLREDUCE;
  static constexpr bool kBroadcasts = kOperation == RSM_OP_BROADCAST;
  static constexpr bool kIsQuick = kShape <= LLShape::kQuick,
                        kIsGeneral = kShape == LLShape::kGeneral;
  static constexpr bool kIsPair = kShape == LLShape::kQuickPair || kShape == LLShape::kPair;
  static constexpr bool kMayBeSliced = kShape >= LLShape::kSliced;
  // With one load and one store for each column, a ragged buffer costs nothing.
  static constexpr bool kWhole = !kIsGeneral && !(kIsQuick && (kIsPair || kReduces));
  // A lane has the packets of this many other members and columns in flight at once.
  static constexpr int kMembers = kIsPair ? 1 : kMembersAtOnce,
                       kColumns = kShape == LLShape::kPair ? 4 : 1;
  static constexpr int kCount = kMembers * kColumns;

  // Columns [first, end) of a buffer, or of one row.
  struct Columns {
    unsigned first, end;
    unsigned origin; // the offset of the row in the caller's buffers
    unsigned start;  // and in a sender's part
  };

public:
  RSM_INLINE GridLL(const LLCall<Output> &given, const Team &team)
      : given_(given), plan_(given.plan), team_(team), own_(base_of(plan_.rank)),
        call_(given.caller, team, given.signature) {}

  // Every lane of the grid calls this, and gets the same outcome.
  RSM_INLINE Outcome run() {
    bool has_received = false;
    if constexpr (kIsQuick) {
      const unsigned first = Grid::workgroup() * plan_.share;
      run_steps({first, lesser(first + plan_.share, plan_.columns), 0, 0});
      has_received = first < plan_.columns;
    } else if (!RSM_RARELY(given_.launch.may_leave_early) ||
               fits()) { // Turns cannot be given back.
      each_part(Grid::workgroups(), given_.launch.may_leave_early, &given_.state->next_ll_part,
                [&](unsigned part) RSM_INLINE_LAMBDA {
                  const unsigned count = Output::kInRows ? plan_.rows : plan_.columns;
                  const unsigned first = lesser(part * plan_.share, count);
                  const unsigned end = lesser(first + plan_.share, count);
                  if constexpr (Output::kInRows)
                    run_rows(first, end);
                  else
                    run_steps({first, end, 0, 0});
                  has_received |= first < end;
                });
    }
    if (RSM_RARELY(!fits()))
      return Outcome::kNotTried;
    take_ticket_once();
    // Every workgroup must hear from every member, or it could miss that the others give up.
    if (!Output::kInRows && (kBroadcasts || RSM_RARELY(!has_received)) &&
        Grid::lane() == Grid::size() - 1)
      hear_from_all();
    call_.fail_if_busy();
    platform::complete_stores();
    if (RSM_RARELY(Grid::any(gave_up_))) {
      call_.give_back();
      return Outcome::kGivenUp;
    }
    end();
    return Outcome::kDone;
  }

private:
  // These three depend on the team's record. They are worked out where they are used, so that
  // nothing waits for the record before the other loads have started.

  // Whether the plan suits the state of the team.
  [[nodiscard]] RSM_INLINE bool fits() const {
    const bool is_small = plan_.scratch_bytes == 0;
    return all_hold(team_.calls() - (is_small ? team_.ll_cleared_at : team_.scratch.opened_at) <
                        UINT32_MAX,
                    plan_.scratch_bytes == (is_small ? 0 : team_.scratch.bytes));
  }
  [[nodiscard]] RSM_INLINE PacketFlags flags() const { return PacketFlags(call_); }
  [[nodiscard]] RSM_INLINE unsigned buffer() const {
    return static_cast<unsigned>(team_.calls() % 2) * plan_.buffer_bytes;
  }

  [[nodiscard]] RSM_INLINE char *base_of(int member) const {
    if constexpr (!kIsQuick)
      return platform::as_global(plan_.members_memory)[member];
    return reinterpret_cast<char *>(platform::load_relaxed(
        reinterpret_cast<const uintptr_t *>(platform::as_global(plan_.members_memory)) + member));
  }

  [[nodiscard]] RSM_INLINE int root() const { return given_.signature.descriptor.root; }
  [[nodiscard]] RSM_INLINE bool two_shot() const {
    return kMayBeSliced && (kReduces || kBroadcasts) && plan_.slice != 0;
  }

  // Calls `visit(first)` for each batch of members. Item i of a batch is for member(first, i).
  template <class Visit> RSM_INLINE void each_batch(Visit visit) const {
    int first = 0;
    RSM_NO_UNROLL
    do
      visit(first);
    while (kIsGeneral && (first += kMembers) < plan_.members);
  }

  [[nodiscard]] RSM_INLINE int member(int first, int i) const {
    return kIsPair ? plan_.rank ^ 1 : first + i % kMembers;
  }

  [[nodiscard]] RSM_INLINE bool is_other(int member) const {
    return kIsGeneral ? member < plan_.members && member != plan_.rank
                      : kIsPair || (plan_.others >> member & 1) != 0;
  }

  // The column of item i, in the batch that starts at `column`.
  static RSM_INLINE unsigned column_of(unsigned column, int i) {
    return column + i / kMembers * Grid::size();
  }

  static RSM_INLINE bool exists(const Columns &columns, unsigned column, int i) {
    return i < kMembers || column_of(column, i) < columns.end;
  }

  // The bytes that are left in a member's slice or block, from a column on. It may be negative.
  [[nodiscard]] RSM_INLINE int left(int member, unsigned column) const {
    return static_cast<int>(plan_.bytes - (kMayBeSliced ? member * plan_.slice : 0) -
                            column * kPacketBytes);
  }

  [[nodiscard]] RSM_INLINE bool has_data(int member, unsigned column) const {
    return !kMayBeSliced || left(member, column) > 0;
  }

  // A load that the compiler must leave where it is, so that it overlaps those of the team's
  // record.
  [[nodiscard]] RSM_INLINE uint64_t read(const Columns &columns, int member,
                                         unsigned column) const {
    const char *const from =
        platform::as_global(given_.source) +
        (columns.origin + member * plan_.source_stride + column * kPacketBytes);
    if (!kWhole && RSM_RARELY(!plan_.is_whole))
      return read_packet(from, left(member, column));
    return platform::load_relaxed(reinterpret_cast<const uint64_t *>(from));
  }

  RSM_INLINE void write(const Columns &columns, int member, unsigned column, uint64_t bits) const {
    given_.output.template store<kWhole>(columns.origin + member * plan_.dest_stride +
                                             column * kPacketBytes,
                                         bits, left(member, column));
  }

  // The team area goes on beyond the table, so up to 8 entries can be read without a test.
  RSM_INLINE void load_bases(int first, char *(&bases)[kMembers]) const {
    RSM_UNROLL
    for (int i = 0; i < kMembers; ++i)
      bases[i] = kIsGeneral && !is_other(first + i) ? nullptr : base_of(member(first, i));
  }

  // Stores the payloads for which `sends` is true. `offset` is that of the first column's packet in
  // this member's part.
  RSM_INLINE void store(char *const (&bases)[kMembers], unsigned offset,
                        const bool (&sends)[kCount], const uint64_t (&payloads)[kCount]) const {
    const PacketFlags own = flags();
    const unsigned first = buffer() + plan_.own_part + offset;
    RSM_UNROLL
    for (int i = 0; i < kCount; ++i) {
      char *const to =
          platform::as_global(bases[i % kMembers]) + (first + column_of(0, i) * RSM_WIRE_BYTES);
      if (sends[i])
        platform::store_pair(reinterpret_cast<uint64_t *>(to), own.low_word(payloads[i]),
                             own.high_word(payloads[i]));
    }
  }

  [[nodiscard]] RSM_INLINE const uint64_t *locate(PacketId id, unsigned buffer_offset) const {
    const unsigned part =
        kBroadcasts && id.member == root() ? plan_.root_part : id.member * plan_.part_stride;
    return reinterpret_cast<const uint64_t *>(platform::as_global(own_) +
                                              (buffer_offset + id.packet + part));
  }

  // Waits for the packets that exist, and puts their data in `payloads`. Here an id's `packet` is
  // its offset in its sender's part.
  template <int kPackets>
  RSM_INLINE void receive(const PacketId (&ids)[kPackets], uint64_t (&payloads)[kPackets]) {
    const PacketFlags own = flags();
    const unsigned offset = buffer();
    uint64_t low[kPackets];
    uint64_t high[kPackets];
    RSM_UNROLL
    for (int i = 0; i < kPackets; ++i) {
      low[i] = own.low_word(0);
      high[i] = own.high_word(0);
    }
    RSM_NO_UNROLL
    for (unsigned tries = 1;; ++tries) {
      RSM_UNROLL
      for (int i = 0; i < kPackets; ++i)
        if (ids[i].exists)
          platform::load_pair(locate(ids[i], offset), low[i], high[i]);
      uint32_t stale = 0;
      RSM_UNROLL
      for (int i = 0; i < kPackets; ++i)
        stale |= own.staleness(low[i], high[i]);
      if (!platform::any_in_lockstep(stale != 0 && !gave_up_))
        break;
      if (RSM_RARELY(tries >= RSM_TRIES_BEFORE_SLOW_WAIT) && stale != 0) {
        platform::mark_cold();
        PacketId missing{};
        RSM_UNROLL
        for (int i = 0; i < kPackets; ++i)
          missing = own.staleness(low[i], high[i]) != 0 ? ids[i] : missing;
        call_.fail_if_busy();
        gave_up_ = !await_packet(given_.caller, given_.state, given_.signature.descriptor,
                                 static_cast<unsigned>(given_.signature.bytes),
                                 locate(missing, offset), missing.member, !Output::kInRows);
      }
    }
    RSM_UNROLL
    for (int i = 0; i < kPackets; ++i)
      payloads[i] = PacketFlags::data(low[i], high[i]);
  }

  // Waits for the first packet of every member's last shot.
  RSM_INLINE void hear_from_all() {
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      PacketId ids[kMembers];
      uint64_t payloads[kMembers] = {};
      RSM_UNROLL
      for (int i = 0; i < kMembers; ++i)
        ids[i] = {member(first, i), plan_.last_shot, is_other(member(first, i))};
      receive(ids, payloads);
    });
  }

  // This follows the first sends, which would otherwise wait for it.
  RSM_INLINE void take_ticket_once() {
    if (!has_ticket_)
      call_.take();
    has_ticket_ = true;
  }

  RSM_INLINE void run_rows(unsigned first, unsigned end) {
    RSM_NO_UNROLL
    for (unsigned row = first; row < end; ++row) {
      run_steps({0, plan_.columns, row * plan_.bytes, row * plan_.columns * RSM_WIRE_BYTES});
      if (!fits())
        return;
      given_.output.finish_rows(Range{size_t{row} * plan_.bytes, size_t{row + 1} * plan_.bytes});
    }
  }

  RSM_INLINE void run_steps(const Columns &columns) {
    const auto each_column = [&](auto step) RSM_INLINE_LAMBDA {
      RSM_NO_UNROLL
      for (unsigned column = columns.first + Grid::lane(); column < columns.end;
           column += kColumns * Grid::size()) {
        step(column);
        if (kIsQuick)
          break;
      }
    };
    each_column([&](unsigned column) RSM_INLINE_LAMBDA { send(columns, column); });
    if (RSM_RARELY(!fits()))
      return;
    take_ticket_once();
    if (kReduces || two_shot())
      each_column([&](unsigned column) RSM_INLINE_LAMBDA { combine(columns, column); });
    else if (kIsGeneral && plan_.members > kMembers)
      hear_from_all(); // In place, the first members' data overwrites the source.
    if (!kReduces || two_shot())
      each_column([&](unsigned column) RSM_INLINE_LAMBDA { deliver(columns, column); });
  }

  RSM_INLINE void send(const Columns &columns, unsigned column) {
    // A one-shot broadcast's other members send one empty packet, so that all hear from them.
    const bool has_source = !kBroadcasts || plan_.rank == root();
    if (!has_source && (two_shot() || column != 0))
      return;
    const bool copies_own = !kReduces && !two_shot() && has_source;
    constexpr bool kSendsOwn = kOperation == RSM_OP_ALLGATHER || (kBroadcasts && !kMayBeSliced) ||
                               kShape == LLShape::kQuick;
    char *bases[kMembers];
    load_bases(0, bases);
    uint64_t own[kColumns] = {};
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if ((copies_own || (kReduces && kIsQuick)) && exists(columns, column, i * kMembers))
        own[i] = read(columns, plan_.rank, column_of(column, i * kMembers));
    first_read_ = own[0];
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      if (first != 0)
        load_bases(first, bases);
      bool sends[kCount];
      uint64_t payloads[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const int to = member(first, i);
        const bool has_column = exists(columns, column, i) && (has_source || i < kMembers);
        sends[i] = all_hold(has_column, is_other(to), has_data(to, column_of(column, i)));
        if (kSendsOwn)
          payloads[i] = own[i / kMembers];
        else if (sends[i] && has_source)
          payloads[i] = read(columns, to, column_of(column, i));
      }
      if (fits())
        store(bases, columns.start + column * RSM_WIRE_BYTES, sends, payloads);
    });
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (copies_own && exists(columns, column, i * kMembers))
        write(columns, plan_.rank, column_of(column, i * kMembers), own[i]);
  }

  RSM_INLINE void combine(const Columns &columns, unsigned column) {
    if (!has_data(plan_.rank, column))
      return;
    const unsigned offset = columns.start + column * RSM_WIRE_BYTES;
    uint64_t results[kColumns] = {};
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (exists(columns, column, i * kMembers) && (kReduces || plan_.rank == root()))
        results[i] =
            kIsQuick ? first_read_ : read(columns, plan_.rank, column_of(column, i * kMembers));
    if constexpr (kReduces) {
      reduce(columns, column, results);
    } else if (plan_.rank != root()) {
      const PacketId ids[kColumns] = {{root(), offset, true}};
      receive(ids, results);
    }
    if (RSM_RARELY(gave_up_))
      return;
    if (two_shot())
      each_batch([&](int first) RSM_INLINE_LAMBDA {
        char *bases[kMembers];
        load_bases(first, bases);
        bool sends[kCount];
        uint64_t payloads[kCount];
        RSM_UNROLL
        for (int i = 0; i < kCount; ++i) {
          sends[i] = is_other(member(first, i));
          payloads[i] = results[0];
        }
        store(bases, offset + plan_.last_shot, sends, payloads);
      });
    // Every member has entered, so no long wait is left; see rma/kernel_call.h.
    if (kReduces && given_.launch.is_stream_call && !given_.launch.may_leave_early)
      platform::admit_next_launch();
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (exists(columns, column, i * kMembers))
        write(columns, plan_.rank, column_of(column, i * kMembers), results[i]);
  }

  // Turns this member's operands into the results.
  RSM_INLINE void reduce(const Columns &columns, unsigned column, uint64_t (&results)[kColumns]) {
    constexpr int kOperands = kIsPair ? 2 : kMembers;
    BatchReduction<kCode, uint64_t, kColumns, kOperands> reduction;
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      PacketId ids[kCount];
      uint64_t payloads[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        ids[i] = {member(first, i), columns.start + column_of(column, i) * RSM_WIRE_BYTES,
                  exists(columns, column, i) && is_other(member(first, i))};
      receive(ids, payloads);
      uint64_t operands[kColumns * kOperands];
      RSM_UNROLL
      for (int i = 0; i < kColumns * kOperands; ++i)
        operands[i] = first + i % kOperands == plan_.rank ? results[i / kOperands]
                                                          : payloads[kIsPair ? i / 2 : i];
      const int members_left = kIsPair      ? 2
                               : kIsGeneral ? plan_.members - first
                                            : lesser(plan_.members, kMembers);
      reduction.add(given_.signature.descriptor.reduction, operands, first == 0, members_left,
                    results);
    });
  }

  RSM_INLINE void deliver(const Columns &columns, unsigned column) {
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      PacketId ids[kCount];
      uint64_t payloads[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const int from = member(first, i);
        ids[i] = {from, columns.start + plan_.last_shot + column_of(column, i) * RSM_WIRE_BYTES,
                  all_hold(exists(columns, column, i), is_other(from),
                           has_data(from, column_of(column, i)),
                           !kBroadcasts || two_shot() || from == root())};
      }
      receive(ids, payloads);
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists && !gave_up_)
          write(columns, ids[i].member, column_of(column, i), payloads[i]);
    });
  }

  RSM_INLINE void end() const {
    if (!RSM_RARELY(given_.launch.may_leave_early))
      return call_.end_own_share();
    if (Grid::finishes_last(&given_.state->finished_workgroups)) {
      if (Grid::lane() == 0)
        given_.state->next_ll_part = 0;
      call_.end();
    }
  }

  const LLCall<Output> &given_;
  const rsm_ll_plan &plan_;
  const Team &team_;
  char *const own_; // this member's team area or scratch
  CallInFlight<Grid> call_;
  uint64_t first_read_ = 0; // in a quick shape, this member's own packet
  bool has_ticket_ = false, gave_up_ = false;
};

// A stream call waits for its predecessor only here, so that all it has done so far overlaps that.
template <int kOperation, int kCode, LLShape kShape, class Output>
RSM_INLINE Outcome run_ll(const LLCall<Output> &given) {
  if (given.launch.is_stream_call)
    start_stream_call(given.launch);
  // A small call has time for only one trip to memory before it sends, so these loads must not be
  // moved to where their values are used.
  Team team(given.state);
  team.progress = platform::load_relaxed(&given.state->progress);
  team.ll_cleared_at = platform::load_relaxed(&given.state->ll_cleared_at);
  team.scratch = {platform::load_relaxed(&given.state->scratch.opened_at),
                  platform::load_relaxed(&given.state->scratch.bytes)};
  team.pes.size = given.plan.members;
  team.member_areas =
      given.plan.members_memory + (given.plan.scratch_bytes == 0 ? 0 : given.plan.members);
  return GridLL<kOperation, kCode, kShape, Output>(given, team).run();
}

// Runs the call in one of the shapes for common cases, if there is one for it.
template <int kOperation, int kCode, class Output>
RSM_INLINE Outcome run_common_ll(const LLCall<Output> &given) {
  const rsm_ll_plan &plan = given.plan;
  const bool is_pair = plan.members == 2 && plan.slice == 0;
  if (plan.members > kMembersAtOnce)
    return Outcome::kNotTried;
  if constexpr (!Output::kInRows) {
    if (plan.share <= Grid::size() && !given.launch.may_leave_early) {
      if (is_pair)
        return run_ll<kOperation, kCode, LLShape::kQuickPair>(given);
      if constexpr (kOperation != RSM_OP_ALLTOALL) {
        if (plan.source_stride == 0 && (kOperation == RSM_OP_ALLREDUCE || plan.is_whole))
          return run_ll<kOperation, kCode, LLShape::kQuick>(given);
      }
    }
  }
  if (!plan.is_whole)
    return Outcome::kNotTried;
  return is_pair ? run_ll<kOperation, kCode, LLShape::kPair>(given)
                 : run_ll<kOperation, kCode, LLShape::kSliced>(given);
}

} // namespace rocshmem_detail
