// The LL protocol of a grid. It has the packets, flags and two buffers of ll.hpp, and so needs no
// fence. Members only push, so the caller's buffers may be any memory. Small calls use the team
// area, and match a workgroup's call packet for packet. Larger ones use the team's scratch.
//
//   one-shot   1. send      Store the source, or its block j, in member j's buffer.
//              2. combine   Reduce the packets in rank order; or, in a move, deliver them.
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
// A member that makes a _wg call of a size for scratch takes the direct protocol instead. The
// grids see its entry payload while they wait, give up, and follow it. No member can have finished
// the call by then, and none has overwritten a source.
//
// tests/models/grid_ll.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/coll/output.hpp>
#include <rocshmem/detail/tile/any_reduction.hpp>

namespace rocshmem_detail {

using Packet = platform::WordPair;

RSM_INLINE Packet make_packet(PacketFlags flags, uint64_t data) {
  return {{static_cast<uint32_t>(data), flags.low, static_cast<uint32_t>(data >> 32), flags.high}};
}

RSM_INLINE uint64_t data_of(const Packet &packet) {
  return uint64_t{packet.halves[2]} << 32 | packet.halves[0];
}

// Gives 0 if the packet has both flags.
RSM_INLINE uint32_t staleness(PacketFlags flags, const Packet &packet) {
  return (packet.halves[1] ^ flags.low) | (packet.halves[3] ^ flags.high);
}

// A lane has the packets of this many members in flight.
constexpr int kMembersAtOnce = 8;

// Whether some member has entered the direct protocol for the team's current call.
RSM_INLINE bool has_direct_entry(const rsm_device_team *team) {
  bool found = false;
  RSM_NO_UNROLL
  for (int member = 0; member < team->pes.size; ++member)
    found |= (platform::load_relaxed(&flags_from(*team, member).payload[1]) ^
              entry_tag(*team, kDigests)) <= EntryPayload::kLargest;
  return found;
}

// The packets that a lane waits for at once: one from member `first + i` for each bit i of
// `members`, in each of `columns` columns.
struct AwaitedPackets {
  const char *origin; // where that of member 0 in the first column would be
  unsigned member_stride, column_stride;
  int root_shift; // how far a broadcast's root has its packets from where the stride puts them
  int first;
  unsigned members, columns;
};

// The slow part of a wait. Gives false if the call must take the direct protocol instead.
RSM_OUT_OF_LINE bool await_packets(Caller caller, rsm_device_team *state, Descriptor descriptor,
                                   unsigned bytes, AwaitedPackets awaited, uint64_t last_ticket) {
  constexpr unsigned kPollsPerLook = 16;
  if (last_ticket >= ticket(*state, kCollective))
    fail_as_busy(caller);
  const Team team(state);
  const CallInFlight<Grid> call(caller, team, Signature{descriptor, bytes});
  const PacketFlags flags(call.number(), call.signature.digest());
  unsigned polls = 0;
  bool gives_up = false;
  RSM_NO_UNROLL
  for (unsigned item = 0; item < kMembersAtOnce * awaited.columns && !gives_up; ++item) {
    const int member = awaited.first + static_cast<int>(item % kMembersAtOnce);
    if ((awaited.members >> item % kMembersAtOnce & 1) == 0)
      continue;
    const char *const address =
        awaited.origin +
        (member * awaited.member_stride + item / kMembersAtOnce * awaited.column_stride) +
        (member == descriptor.root ? awaited.root_shift : 0);
    call.await(
        [&] {
          Packet packet{};
          platform::load_pair_if(true, address, packet);
          if (staleness(flags, packet) == 0)
            return true;
          gives_up = polls++ % kPollsPerLook == 0 && has_direct_entry(state);
          return gives_up;
        },
        [&] { return member; });
  }
  return !gives_up;
}

// A small call's time is that of its instructions, and above all of its jumps, each of which may
// miss the instruction cache. So each common case has straight code of its own.
//
//   shape        members       columns of a lane   the buffers
//   QuickPair    2             one                 in one shot
//   Quick        up to 8       one                 the same source for all members, in one shot
//   Pair         2             any number          whole packets, in one shot
//   Sliced       up to 8       any number          whole packets
//   General      any number    any number          any; also for workgroups that have no columns,
//                                                  or may leave early
enum class LLShape { kQuickPair, kQuick, kPair, kSliced, kGeneral };

// With one load and one store for each column, a ragged buffer costs little. The shapes that are
// compiled for one reduction code save even that.
template <int kOperation, int kCode, LLShape kShape>
constexpr bool kNeedsWholePackets =
    kShape != LLShape::kGeneral &&
    (kShape > LLShape::kQuick ||
     (kOperation == RSM_OP_ALLREDUCE ? !kIsAnyCode<kCode> : kShape == LLShape::kQuick));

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
  static constexpr bool kWhole = kNeedsWholePackets<kOperation, kCode, kShape>;
  // A lane has the packets of this many other members and columns in flight at once.
  static constexpr int kMembers = kIsPair ? 1 : kMembersAtOnce,
                       kColumns = kShape == LLShape::kPair ? 4 : 1;
  static constexpr int kCount = kMembers * kColumns;

  // A quick reduction sends to itself too, which is cheaper than setting its own operand apart.
  static constexpr bool kIncludesSelf = kShape == LLShape::kQuick && kReduces;
  // Whether all members are sent this member's own packet.
  static constexpr bool kSendsOwn =
      kOperation == RSM_OP_ALLGATHER || (kBroadcasts && !kMayBeSliced) || kShape == LLShape::kQuick;

  static constexpr unsigned kIdleLane = 1U << 30; // beyond every column

  struct Columns {
    unsigned first, end;
  };

public:
  // This reads no memory, and so overlaps a stream call's predecessor.
  RSM_INLINE GridLL(const LLCall<Output> &given, Team &team)
      : given_(given), plan_(given.plan), team_(team), call_(given.caller, team, given.signature),
        lane_(platform::computed_here(Grid::lane() < plan_.lanes ? Grid::lane() : kIdleLane)),
        flags_(0, given.signature.digest()) {
    flags_.low = platform::computed_here(flags_.low);
    flags_.high = platform::computed_here(flags_.high);
  }

  // Every lane of the grid calls this, and gets the same outcome.
  RSM_INLINE Outcome run() {
    const unsigned count = plan_.columns;
    const unsigned own_first = platform::computed_here(Grid::workgroup() * plan_.share);
    if (RSM_RARELY(!start(lesser(own_first + lane_, count - 1)))) {
      stop_with_others(given_.caller);
      return Outcome::kNotTried;
    }
    bool has_received = !kIsGeneral;
    const auto run_from = [&](unsigned first) RSM_INLINE_LAMBDA {
      const unsigned end = lesser(first + plan_.share, count);
      run_steps({first, end});
      has_received |= first < end;
    };
    if constexpr (kIsGeneral)
      each_part(Grid::workgroups(), given_.launch.may_leave_early, &given_.state->next_ll_part,
                [&](unsigned part) RSM_INLINE_LAMBDA { run_from(part * plan_.share); });
    else
      run_from(own_first);
    // Every workgroup must hear from every member, or it could miss that the others give up.
    if ((kBroadcasts || !has_received) && lane_ == plan_.lanes - 1)
      hear_from_all();
    platform::complete_stores();
    // The ticket's lane may have had no column. It must tell before it waits for lanes that have.
    call_.fail_if_busy();
    if (RSM_RARELY(Grid::any(gave_up_))) {
      call_.give_back();
      return Outcome::kGivenUp;
    }
    end();
    return Outcome::kDone;
  }

private:
  // Reads the team's record, and gives false if the plan does not suit it, or if a failure has
  // stopped an earlier call. The general shape's caller has ruled out both. A small call has time
  // for only one trip to memory before it sends. So a quick shape also reads the data of `column`,
  // and all these loads are of a kind that the compiler must leave where they are.
  RSM_INLINE bool start(unsigned column) {
    if (given_.launch.is_stream_call)
      await_turn_on_stream(given_.launch);
    const bool has_stopped =
        given_.launch.is_stream_call &&
        platform::load_relaxed(&platform::as_global(given_.caller.world)->has_stopped) != 0;
    const bool is_small = plan_.scratch_bytes == 0;
    const rsm_device_team *const state = platform::as_global(given_.state);
    team_.progress = platform::load_relaxed(&state->progress);
    const uint64_t zeroed_at =
        platform::load_relaxed(is_small ? &state->ll_cleared_at : &state->scratch.opened_at);
    const unsigned scratch_bytes = platform::load_relaxed(&state->scratch.bytes);
    own_ = base_of(plan_.rank);
    if constexpr (kIsQuick) {
      load_bases(0, first_bases_);
      if (!kBroadcasts || plan_.rank == root()) {
        first_own_ = read(kIsPair ? plan_.rank : 0, column);
        first_other_ = kSendsOwn ? first_own_ : read(member(0, 0), column);
      }
    }
    team_.pes.size = plan_.members;
    team_.member_areas = plan_.members_memory + (is_small ? 0 : plan_.members);
    flags_.low = platform::computed_here(flags_.low + static_cast<uint32_t>(call_.number()));
    flags_.high = platform::computed_here(flags_.high + static_cast<uint32_t>(call_.number()));
    buffer_ =
        platform::computed_here(static_cast<unsigned>(team_.calls() % 2) * plan_.buffer_bytes);
    const bool fits = kIsGeneral || all_hold(!has_stopped, team_.calls() - zeroed_at < UINT32_MAX,
                                             is_small || scratch_bytes == plan_.scratch_bytes);
    if (kTakesTicketFirst && fits)
      call_.take();
    return fits;
  }

  [[nodiscard]] RSM_INLINE char *base_of(int member) const {
    char *const *const entry = platform::as_global(plan_.members_memory) + member;
    if constexpr (kIsQuick)
      return reinterpret_cast<char *>(
          platform::load_relaxed(reinterpret_cast<const uintptr_t *>(entry)));
    else
      return *entry;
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

  // Whether this member exchanges packets with that one.
  [[nodiscard]] RSM_INLINE bool is_peer(int member) const {
    return kIsPair || (member < plan_.members && (kIncludesSelf || member != plan_.rank));
  }

  // The column of item i, in the batch that starts at `column`.
  [[nodiscard]] RSM_INLINE unsigned column_of(unsigned column, int i) const {
    return column + i / kMembers * plan_.lanes;
  }

  [[nodiscard]] RSM_INLINE bool exists(const Columns &columns, unsigned column, int i) const {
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

  [[nodiscard]] RSM_INLINE uint64_t read(int member, unsigned column) const {
    const char *const from =
        platform::as_global(given_.source) + (member * plan_.source_stride + column * kPacketBytes);
    if (!kWhole && RSM_RARELY(!plan_.is_whole))
      return read_packet(from, left(member, column));
    if constexpr (kIsQuick)
      return platform::load_relaxed(reinterpret_cast<const uint64_t *>(from));
    else
      return reinterpret_cast<const Word<uint64_t> *>(from)->bits;
  }

  RSM_INLINE void write(int member, unsigned column, uint64_t bits) const {
    given_.output.template store<kWhole>(member * plan_.dest_stride + column * kPacketBytes, bits,
                                         left(member, column));
  }

  // The team area goes on beyond the table, so up to 8 entries can be read without a test.
  RSM_INLINE void load_bases(int first, char *(&bases)[kMembers]) const {
    RSM_UNROLL
    for (int i = 0; i < kMembers; ++i)
      bases[i] = kIsGeneral && !is_peer(first + i) ? nullptr : base_of(member(first, i));
  }

  // Stores the packet of item i. `offset` is that of the batch's first column in this member's
  // part.
  RSM_INLINE void store_if(bool condition, char *const (&bases)[kMembers], unsigned offset, int i,
                           uint64_t data) const {
    platform::store_pair_if(
        condition,
        platform::as_global(bases[i % kMembers]) +
            (buffer_ + plan_.own_part + offset + column_of(0, i) * RSM_WIRE_BYTES),
        make_packet(flags_, data));
  }

  [[nodiscard]] RSM_INLINE const char *locate(PacketId id) const {
    const unsigned part =
        kBroadcasts && id.member == root() ? plan_.root_part : id.member * plan_.part_stride;
    return platform::as_global(own_) + (buffer_ + id.packet + part);
  }

  // Waits for the packets that exist, and puts their data in `payloads`. Here an id's `packet` is
  // its offset in its sender's part. There are `kEach` ids for each column.
  template <int kEach, int kPackets>
  RSM_INLINE void receive(const PacketId (&ids)[kPackets], uint64_t (&payloads)[kPackets]) {
    // Many lanes that polled all their packets again would take the memory's time from the senders.
    constexpr bool kPollsOnlyMissing = kMayBeSliced;
    Packet packets[kPackets];
    RSM_UNROLL
    for (int i = 0; i < kPackets; ++i) {
      packets[i] = make_packet(flags_, 0);
      packets[i].halves[1] += kPollsOnlyMissing && ids[i].exists;
    }
    const auto is_waiting = [&]() RSM_INLINE_LAMBDA {
      RSM_UNROLL
      for (int i = 0; i < kPackets; ++i)
        platform::load_pair_if(kPollsOnlyMissing ? staleness(flags_, packets[i]) != 0
                                                 : ids[i].exists,
                               locate(ids[i]), packets[i]);
      uint32_t stale = 0;
      RSM_UNROLL
      for (const Packet &packet : packets)
        stale |= staleness(flags_, packet);
      return platform::any_in_lockstep(stale != 0);
    };
    unsigned tries = 0;
    bool waits = false;
    RSM_NO_UNROLL
    do
      waits = is_waiting();
    while (waits && ++tries < RSM_TRIES_BEFORE_SLOW_WAIT);
    if (RSM_RARELY(waits)) {
      platform::mark_cold();
      gave_up_ = gave_up_ || !await_slowly<kEach>(ids);
      is_waiting();
    }
    RSM_UNROLL
    for (int i = 0; i < kPackets; ++i)
      payloads[i] = data_of(packets[i]);
  }

  template <int kEach, int kPackets>
  [[nodiscard]] RSM_INLINE bool await_slowly(const PacketId (&ids)[kPackets]) const {
    AwaitedPackets awaited{
        own_ + (buffer_ + ids[0].packet),
        plan_.part_stride,
        plan_.lanes * RSM_WIRE_BYTES,
        kBroadcasts ? static_cast<int>(plan_.root_part - root() * plan_.part_stride) : 0,
        ids[0].member,
        0,
        1};
    RSM_UNROLL
    for (int i = 0; i < kPackets; ++i) {
      if (i < kEach)
        awaited.members |= platform::computed_here(ids[i].exists) << i;
      else if (i % kEach == 0)
        awaited.columns += ids[i].exists;
    }
    return await_packets(given_.caller, given_.state, given_.signature.descriptor,
                         static_cast<unsigned>(given_.signature.bytes), awaited,
                         call_.last_ticket());
  }

  // Waits for the first packet of every member's last shot.
  RSM_INLINE void hear_from_all() {
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      PacketId ids[kMembers];
      uint64_t payloads[kMembers];
      RSM_UNROLL
      for (int i = 0; i < kMembers; ++i)
        ids[i] = {member(first, i), plan_.last_shot, is_peer(member(first, i))};
      receive<kMembers>(ids, payloads);
    });
  }

  RSM_INLINE void run_steps(const Columns &columns) {
    const auto each_column = [&](auto step) RSM_INLINE_LAMBDA {
      RSM_NO_UNROLL
      for (unsigned column = columns.first + lane_; column < columns.end;
           column += kColumns * plan_.lanes) {
        step(column);
        if (kIsQuick)
          break;
      }
    };
    each_column([&](unsigned column) RSM_INLINE_LAMBDA { send(columns, column); });
    if (!kTakesTicketFirst)
      call_.take();
    if (kReduces || two_shot())
      each_column([&](unsigned column) RSM_INLINE_LAMBDA { combine(columns, column); });
    else if (kIsGeneral && plan_.members > kMembers)
      hear_from_all(); // In place, the first members' data overwrites the source.
    if (!kReduces || two_shot())
      each_column([&](unsigned column) RSM_INLINE_LAMBDA { deliver(columns, column); });
    if (kTakesTicketFirst)
      call_.fail_if_busy(); // The workgroup synchronises after each part.
  }

  RSM_INLINE void send(const Columns &columns, unsigned column) {
    // A one-shot broadcast's other members send one empty packet, so that all hear from them.
    const bool has_source = !kBroadcasts || plan_.rank == root();
    if (!has_source && (two_shot() || column != 0))
      return;
    const bool copies_own = !kReduces && !two_shot() && has_source;
    uint64_t own[kColumns] = {first_own_};
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (!kIsQuick && copies_own && exists(columns, column, i * kMembers))
        own[i] = read(plan_.rank, column_of(column, i * kMembers));
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      if (!kIsQuick)
        load_bases(first, first_bases_);
      bool sends[kCount];
      uint64_t payloads[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const int to = member(first, i);
        const bool has_column = exists(columns, column, i) && (has_source || i < kMembers);
        sends[i] = all_hold(has_column, is_peer(to), has_data(to, column_of(column, i)));
        if (kSendsOwn)
          payloads[i] = own[i / kMembers];
        else if (kIsQuick)
          payloads[i] = first_other_;
        else if (sends[i] && has_source)
          payloads[i] = read(to, column_of(column, i));
      }
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        store_if(sends[i], first_bases_, column * RSM_WIRE_BYTES, i, payloads[i]);
    });
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (copies_own && exists(columns, column, i * kMembers))
        write(plan_.rank, column_of(column, i * kMembers), own[i]);
  }

  RSM_INLINE void combine(const Columns &columns, unsigned column) {
    if (!has_data(plan_.rank, column))
      return;
    const unsigned offset = column * RSM_WIRE_BYTES;
    uint64_t results[kColumns] = {first_own_};
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (!kIsQuick && exists(columns, column, i * kMembers) && (kReduces || plan_.rank == root()))
        results[i] = read(plan_.rank, column_of(column, i * kMembers));
    if constexpr (kReduces) {
      reduce(columns, column, results);
    } else if (plan_.rank != root()) {
      const PacketId ids[kColumns] = {{root(), offset, true}};
      receive<1>(ids, results);
    }
    if (RSM_RARELY(gave_up_))
      return;
    if (two_shot())
      each_batch([&](int first) RSM_INLINE_LAMBDA {
        char *bases[kMembers];
        load_bases(first, bases);
        RSM_UNROLL
        for (int i = 0; i < kMembers; ++i)
          store_if(is_peer(member(first, i)), bases, offset + plan_.last_shot, i, results[0]);
      });
    // Every member has entered, so no long wait is left; see rma/kernel_call.h. If this grid still
    // has much to do, its successor's workgroups would be spread unevenly around it.
    if (kReduces && !kIsGeneral && given_.launch.is_stream_call &&
        (kIsPair || plan_.share <= plan_.lanes))
      platform::admit_next_launch();
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (exists(columns, column, i * kMembers))
        write(plan_.rank, column_of(column, i * kMembers), results[i]);
  }

  // Turns this member's operands into the results.
  RSM_INLINE void reduce(const Columns &columns, unsigned column, uint64_t (&results)[kColumns]) {
    constexpr int kOperands = kIsPair ? 2 : kMembers;
    BatchReduction<kCode, uint64_t, kColumns, kOperands> reduction;
    each_batch([&](int first) RSM_INLINE_LAMBDA {
      PacketId ids[kCount];
      uint64_t payloads[kCount];
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        ids[i] = {member(first, i), column_of(column, i) * RSM_WIRE_BYTES,
                  exists(columns, column, i) && is_peer(member(first, i))};
      receive<kMembers>(ids, payloads);
      uint64_t operands[kColumns * kOperands];
      RSM_UNROLL
      for (int i = 0; i < kColumns * kOperands; ++i)
        operands[i] = !kIncludesSelf && first + i % kOperands == plan_.rank
                          ? results[i / kOperands]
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
      uint64_t payloads[kCount];
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const int from = member(first, i);
        ids[i] = {from, plan_.last_shot + column_of(column, i) * RSM_WIRE_BYTES,
                  all_hold(exists(columns, column, i), is_peer(from),
                           has_data(from, column_of(column, i)),
                           !kBroadcasts || two_shot() || from == root())};
      }
      receive<kMembers>(ids, payloads);
      if (RSM_RARELY(gave_up_))
        return;
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists)
          write(ids[i].member, column_of(column, i), payloads[i]);
    });
  }

  RSM_INLINE void end() const {
    if (!kIsGeneral || !given_.launch.may_leave_early) {
      call_.end_own_share();
      if (!kIsGeneral && given_.launch.ends_kernel)
        platform::skip_rest_of_kernel();
    } else if (Grid::finishes_last(&given_.state->finished_workgroups)) {
      if (lane_ == 0)
        given_.state->next_ll_part = 0;
      call_.end();
    }
  }

  // Where the steps run only once, the ticket follows the sends, which would otherwise wait for it.
  static constexpr bool kTakesTicketFirst = kIsGeneral;

  const LLCall<Output> &given_;
  const rsm_ll_plan &plan_;
  Team &team_;
  CallInFlight<Grid> call_;
  const unsigned lane_;
  PacketFlags flags_;
  char *own_ = nullptr; // this member's team area or scratch
  unsigned buffer_ = 0; // the offset of this call's LL buffer in it
  // What start() has read for a quick shape.
  char *first_bases_[kMembers] = {};
  uint64_t first_own_ = 0, first_other_ = 0;
  bool gave_up_ = false;
};

template <int kOperation, int kCode, LLShape kShape, class Output>
RSM_INLINE Outcome run_ll(const LLCall<Output> &given) {
  Team team = Team::unread(given.state);
  return GridLL<kOperation, kCode, kShape, Output>(given, team).run();
}

template <int kOperation, int kCode, LLShape kShape, class Output>
RSM_INLINE Outcome run_ll_if_it_suits(const LLCall<Output> &given) {
  if (kNeedsWholePackets<kOperation, kCode, kShape> && RSM_RARELY(!given.plan.is_whole))
    return Outcome::kNotTried;
  return run_ll<kOperation, kCode, kShape>(given);
}

template <int kOperation, int kCode, class Output>
RSM_INLINE Outcome choose_shape(const LLCall<Output> &given) {
  const rsm_ll_plan &plan = given.plan;
  const bool is_pair = plan.members == 2 && plan.slice == 0;
  if (plan.share <= plan.lanes) {
    if (is_pair)
      return run_ll_if_it_suits<kOperation, kCode, LLShape::kQuickPair>(given);
    if constexpr (kOperation != RSM_OP_ALLTOALL) {
      if (plan.source_stride == 0)
        return run_ll_if_it_suits<kOperation, kCode, LLShape::kQuick>(given);
    }
  }
  return is_pair ? run_ll_if_it_suits<kOperation, kCode, LLShape::kPair>(given)
                 : run_ll_if_it_suits<kOperation, kCode, LLShape::kSliced>(given);
}

// Runs the call in one of the shapes for common cases, if there is one for this workgroup.
template <int kOperation, int kCode, class Output>
RSM_INLINE Outcome run_common_ll(const LLCall<Output> &given) {
  const rsm_ll_plan &plan = given.plan;
  if (RSM_RARELY(!all_hold(plan.members <= kMembersAtOnce, !given.launch.may_leave_early,
                           Grid::workgroup() * plan.share < plan.columns)))
    return Outcome::kNotTried;
  // The sums of a model's activations are worth code of their own.
  if constexpr (kCode == kAnyCodeOf<RSM_F16, RSM_F32>) {
    constexpr int kBfloat16Sum = RSM_REDUCTION_CODE(RSM_BF16, ROCSHMEM_SUM);
    constexpr int kHalfSum = RSM_REDUCTION_CODE(RSM_F16, ROCSHMEM_SUM);
    const int code = given.signature.descriptor.reduction;
    if (code == kBfloat16Sum && plan.is_whole)
      return choose_shape<kOperation, kBfloat16Sum>(given);
    if (code == kHalfSum && plan.is_whole)
      return choose_shape<kOperation, kHalfSum>(given);
  }
  return choose_shape<kOperation, kCode>(given);
}

} // namespace rocshmem_detail
