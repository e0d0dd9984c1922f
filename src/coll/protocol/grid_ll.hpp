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
#include <rocshmem/detail/team/scratch_abi.h>
#include <rocshmem/detail/tile/any_reduction.hpp>

namespace rocshmem_detail {

// Whether some member has entered the direct protocol for the team's current call.
RSM_OUT_OF_LINE bool has_direct_entry(const rsm_device_team *team) {
  bool found = false;
  RSM_NO_UNROLL
  for (int member = 0; member < team->pes.size; ++member)
    found |= (platform::load_relaxed(&flags_from(*team, member).payload[1]) ^
              entry_tag(*team, kDigests)) <= EntryPayload::kLargest;
  return found;
}

// One call of the protocol. Every lane of the grid calls run().
template <int kCode, class Output> class GridLL {
  static constexpr bool kReduces = kCode != kNoArithmetic;
  static constexpr int kMostMembers = 8;       // whose packets a lane handles at once
  static constexpr unsigned kWireBytes = 16;   // of a packet with its flags
  static constexpr unsigned kSliceGrain = 128; // A slice starts on a cache line.

  // Columns [first, end) of a buffer, or of one row.
  struct Columns {
    unsigned first, end;
    unsigned origin;      // the offset of the row in the caller's buffers
    unsigned packet_base; // the number of its first packet in the LL buffers
  };

public:
  RSM_INLINE GridLL(const Caller &caller, const Team &team, const Signature &signature,
                    const Tile<0> &tile, const Output &output, rsm_grid_protocol protocol)
      : call_(caller, team, signature), team_(team), flags_(call_), output_(output),
        source_(tile.source.origin), two_shot_(protocol == RSM_TWO_SHOT),
        in_scratch_(protocol != RSM_SMALL_LL) {
    const auto parity = static_cast<unsigned>(team.calls() % 2);
    const unsigned scratch_bytes = team.scratch.bytes;
    own_ = in_scratch_ ? platform::as_global(team.scratch.own) : own_area(team);
    members_ = in_scratch_
                   ? reinterpret_cast<char *const *>(own_ + rsm_scratch_table_offset(scratch_bytes))
                   : platform::as_global(team.member_areas);
    start_ = parity * (in_scratch_ ? rsm_scratch_ll_buffer_bytes(scratch_bytes)
                                   : unsigned{RSM_LL_BUFFER_BYTES});
    part_ = in_scratch_ ? team.scratch.ll_part_bytes : 2 * team.ll_member_bytes;
    all_bytes_ = bytes_ = static_cast<unsigned>(tile.shape.run);
    if constexpr (Output::kInRows)
      bytes_ = output.row_bytes;
    slice_ = two_shot_ ? slice_bytes(bytes_, team.pes.size) : bytes_;
    const int blocks = rsm_blocks_of(descriptor().operation);
    source_stride_ = two_shot_ || (blocks & RSM_SOURCE_BLOCKS) != 0 ? slice_ : 0;
    dest_stride_ = two_shot_ || (blocks & RSM_DEST_BLOCKS) != 0 ? slice_ : 0;
  }

  static RSM_INLINE unsigned slice_bytes(unsigned bytes, int members) {
    return round_up(divide_up(bytes, static_cast<unsigned>(members)), kSliceGrain);
  }

  // Gives false, in every workgroup, if the call must take the direct protocol after all.
  RSM_INLINE bool run() {
    call_.take();
    const unsigned columns = packets_for(slice_);
    bool has_received = false;
    each_part(Grid::workgroups(), &team_.state->next_ll_part, [&](unsigned part) RSM_INLINE_LAMBDA {
      if constexpr (Output::kInRows) {
        run_rows(part, columns);
      } else {
        // Whole waves, and in a grid of one lane for each column no division.
        const unsigned each = columns <= Grid::share().lanes
                                  ? Grid::size()
                                  : round_up(divide_up(columns, Grid::workgroups()), 64U);
        const unsigned first = lesser(part * each, columns);
        run_columns({first, lesser(first + each, columns), 0, 0});
        has_received |= first < columns;
      }
    });
    // Every workgroup must hear from every member, or it could miss that the others give up.
    if (!Output::kInRows && RSM_RARELY(!has_received || broadcasts()))
      hear_from_all(Grid::lane() == 0);
    call_.fail_if_busy();
    platform::complete_stores();
    if (RSM_RARELY(Grid::any(gave_up_))) {
      call_.give_back();
      return false;
    }
    end();
    return true;
  }

private:
  [[nodiscard]] RSM_INLINE const Descriptor &descriptor() const {
    return call_.signature.descriptor;
  }
  [[nodiscard]] RSM_INLINE int rank() const { return team_.pes.rank; }
  [[nodiscard]] RSM_INLINE bool broadcasts() const {
    return !kReduces && descriptor().operation == RSM_OP_BROADCAST;
  }
  [[nodiscard]] RSM_INLINE bool is_other(int member) const {
    return member < team_.pes.size && member != rank();
  }

  // The bytes that are left in a member's slice or block, from a column on. It may be negative.
  [[nodiscard]] RSM_INLINE int left(int member, unsigned column) const {
    return static_cast<int>(bytes_ - (two_shot_ ? member * slice_ : 0) - column * kPacketBytes);
  }

  // The offset of a packet in the receiver's scratch or team area.
  [[nodiscard]] RSM_INLINE unsigned offset(int sender, int receiver, unsigned packet) const {
    if (broadcasts() && !in_scratch_)
      return start_ + 2 * BroadcastLayout{descriptor().root}.position(team_, sender, packet);
    const auto slot = static_cast<unsigned>(sender - (in_scratch_ && sender > receiver));
    return start_ + slot * part_ + packet * kWireBytes;
  }

  // The number of the first packet of the shot that carries the results.
  [[nodiscard]] RSM_INLINE unsigned last_shot() const {
    return two_shot_ ? part_ / 2 / kWireBytes : 0;
  }

  RSM_INLINE void store(char *base, int member, unsigned packet, uint64_t data) const {
    platform::store_pair(
        reinterpret_cast<uint64_t *>(platform::as_global(base) + offset(rank(), member, packet)),
        flags_.low_word(data), flags_.high_word(data));
  }

  template <int kCount>
  RSM_INLINE void receive(const PacketId (&ids)[kCount], uint64_t (&payloads)[kCount]) {
    constexpr unsigned kPollsPerLook = 64;
    unsigned polls = 0;
    flags_.receive(
        call_, ids, payloads,
        [&](PacketId id) { return own_ + offset(id.member, rank(), id.packet); },
        [&] {
          if (!Output::kInRows && RSM_RARELY(++polls % kPollsPerLook == 0))
            gave_up_ = has_direct_entry(team_.state);
          return gave_up_;
        });
  }

  // Waits for the first packet of every member's last shot, if `waits`.
  RSM_INLINE void hear_from_all(bool waits) {
    RSM_NO_UNROLL
    for (int first = 0; waits && first < team_.pes.size; first += kMostMembers) {
      PacketId ids[kMostMembers];
      uint64_t payloads[kMostMembers];
      RSM_UNROLL
      for (int i = 0; i < kMostMembers; ++i)
        ids[i] = {first + i, last_shot(), is_other(first + i)};
      receive(ids, payloads);
    }
  }

  RSM_INLINE void run_rows(unsigned part, unsigned columns) {
    const unsigned rows = all_bytes_ / bytes_;
    const unsigned each = divide_up(rows, Grid::workgroups());
    RSM_NO_UNROLL
    for (unsigned row = part * each; row < lesser((part + 1) * each, rows); ++row) {
      run_columns({0, columns, row * bytes_, row * columns});
      output_.finish_rows(Range{size_t{row} * bytes_, size_t{row + 1} * bytes_});
    }
  }

  // With one other member, a lane keeps several columns in flight instead of several members.
  RSM_INLINE void run_columns(const Columns &columns) {
    if (team_.pes.size <= 2 && !two_shot_)
      run_steps<2, 4>(columns);
    else
      run_steps<kMostMembers, 1>(columns);
  }

  template <int kMembers, int kColumns> RSM_INLINE void run_steps(const Columns &columns) {
    const auto each_batch = [&](auto step) RSM_INLINE_LAMBDA {
      RSM_NO_UNROLL
      for (unsigned column = columns.first + Grid::lane(); column < columns.end && !gave_up_;
           column += kColumns * Grid::size())
        step(column);
    };
    const bool two_shot = kColumns == 1 && two_shot_;
    each_batch([&](unsigned column)
                   RSM_INLINE_LAMBDA { send<kMembers, kColumns>(columns, column); });
    if (kReduces || two_shot)
      each_batch([&](unsigned column)
                     RSM_INLINE_LAMBDA { combine<kMembers, kColumns>(columns, column); });
    else if (kMembers == kMostMembers && RSM_RARELY(team_.pes.size > kMembers))
      hear_from_all(true); // In place, the first members' data overwrites the source.
    if (kReduces && two_shot && !gave_up_ && columns.first + Grid::lane() < columns.end &&
        left(rank(), columns.first + Grid::lane()) > 0)
      admit_next_launch_if_reserved();
    if (!kReduces || two_shot)
      each_batch([&](unsigned column)
                     RSM_INLINE_LAMBDA { deliver<kMembers, kColumns>(columns, column); });
  }

  // Item i of a batch is one packet of member `first + i % kMembers`. Its `packet` is its column.
  template <int kMembers>
  [[nodiscard]] RSM_INLINE static PacketId item(const Columns &columns, unsigned column, int first,
                                                int i) {
    const unsigned its_column = column + i / kMembers * Grid::size();
    return {first + i % kMembers, its_column, i < kMembers || its_column < columns.end};
  }

  [[nodiscard]] RSM_INLINE uint64_t read(const Columns &columns, int member,
                                         unsigned column) const {
    return read_packet(source_ + (columns.origin + member * source_stride_ + column * kPacketBytes),
                       left(member, column));
  }

  RSM_INLINE void write(const Columns &columns, int member, unsigned column, uint64_t bits) const {
    output_.store(columns.origin + member * dest_stride_ + column * kPacketBytes, bits,
                  left(member, column));
  }

  template <int kMembers, int kColumns>
  RSM_INLINE void send(const Columns &columns, unsigned column) const {
    constexpr int kCount = kMembers * kColumns;
    // A one-shot broadcast's other members send one empty packet, so that all hear from them.
    const bool has_data = !broadcasts() || rank() == descriptor().root;
    if (!has_data && (two_shot_ || column != 0))
      return;
    const bool copies_own = !kReduces && !two_shot_ && has_data;
    int first = 0;
    RSM_NO_UNROLL
    do {
      PacketId ids[kCount];
      char *bases[kMembers] = {};
      uint64_t payloads[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        PacketId &id = ids[i] = item<kMembers>(columns, column, first, i);
        id.exists = all_hold(id.exists, has_data || i < kMembers, left(id.member, id.packet) > 0,
                             is_other(id.member) || (copies_own && id.member == rank()));
        if (i < kMembers && id.member < team_.pes.size)
          bases[i] = members_[id.member];
        if (id.exists && has_data)
          payloads[i] = read(columns, id.member, id.packet);
      }
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const PacketId id = ids[i];
        if (id.exists && id.member != rank())
          store(bases[i % kMembers], id.member, columns.packet_base + id.packet, payloads[i]);
        else if (!kReduces && id.exists)
          write(columns, id.member, id.packet, payloads[i]);
      }
    } while ((first += kMembers) < team_.pes.size);
  }

  template <int kMembers, int kColumns>
  RSM_INLINE void combine(const Columns &columns, unsigned column) {
    constexpr int kCount = kMembers * kColumns;
    if (left(rank(), column) <= 0)
      return;
    uint64_t results[kColumns] = {};
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (const PacketId id = item<1>(columns, column, rank(), i);
          id.exists && (kReduces || rank() == descriptor().root))
        results[i] = read(columns, rank(), id.packet);
    if constexpr (kReduces) {
      Running running[kColumns] = {};
      int first = 0;
      RSM_NO_UNROLL
      do {
        PacketId ids[kCount];
        uint64_t payloads[kCount];
        RSM_UNROLL
        for (int i = 0; i < kCount; ++i) {
          const PacketId id = item<kMembers>(columns, column, first, i);
          ids[i] = {id.member, columns.packet_base + id.packet, id.exists && is_other(id.member)};
        }
        receive(ids, payloads);
        RSM_UNROLL
        for (int i = 0; i < kCount; ++i)
          payloads[i] = ids[i].member == rank() ? results[i / kMembers] : payloads[i];
        reduce<kMembers>(payloads, first, running, results);
      } while ((first += kMembers) < team_.pes.size);
    } else if (rank() != descriptor().root) {
      const PacketId ids[kColumns] = {{descriptor().root, column, true}};
      receive(ids, results);
    }
    if (RSM_RARELY(gave_up_))
      return;
    if (kColumns == 1 && two_shot_)
      send_result(columns.packet_base + column, results[0]);
    RSM_UNROLL
    for (int i = 0; i < kColumns; ++i)
      if (const PacketId id = item<1>(columns, column, rank(), i); id.exists)
        write(columns, rank(), id.packet, results[i]);
  }

  // Room for the Accumulator of any packet: 16-bit floats accumulate in twice their size.
  struct Running {
    uint64_t bits[2];
  };

  // Adds a batch of members' packets to `running`. After the last batch it fills `results`.
  template <int kMembers, int kColumns>
  RSM_INLINE void reduce(const uint64_t (&payloads)[kMembers * kColumns], int first,
                         Running (&running)[kColumns], uint64_t (&results)[kColumns]) const {
    const int members_left = team_.pes.size - first;
    with_code<kCode>(descriptor().reduction, [&](auto code) RSM_INLINE_LAMBDA {
      if constexpr (sizeof(typename Operand<decltype(code)::value>::Stored) <= kPacketBytes) {
        using Sum = Accumulator<decltype(code)::value, uint64_t>;
        Sum sums[kColumns];
        RSM_UNROLL
        for (int i = 0; i < kColumns; ++i)
          sums[i] = bit_cast<Sum>(running[i]);
        RSM_UNROLL
        for (int i = 0; i < kMembers * kColumns; ++i)
          if (i % kMembers == 0 || i % kMembers < members_left)
            sums[i / kMembers].add(payloads[i], i % kMembers == 0 && (kMembers == 2 || first == 0));
        if (kMembers > 2 && members_left > kMembers) {
          running[0] = bit_cast<Running>(sums[0]);
          return;
        }
        store_results(sums, [&](const uint64_t(&finished)[kColumns]) {
          RSM_UNROLL
          for (int i = 0; i < kColumns; ++i)
            results[i] = finished[i];
        });
      }
    });
  }

  RSM_INLINE void send_result(unsigned packet, uint64_t result) const {
    int first = 0;
    RSM_NO_UNROLL
    do {
      char *bases[kMostMembers] = {};
      RSM_UNROLL
      for (int i = 0; i < kMostMembers; ++i)
        if (is_other(first + i))
          bases[i] = members_[first + i];
      RSM_UNROLL
      for (int i = 0; i < kMostMembers; ++i)
        if (is_other(first + i))
          store(bases[i], first + i, last_shot() + packet, result);
    } while ((first += kMostMembers) < team_.pes.size);
  }

  template <int kMembers, int kColumns>
  RSM_INLINE void deliver(const Columns &columns, unsigned column) {
    constexpr int kCount = kMembers * kColumns;
    const bool only_from_root = broadcasts() && !two_shot_;
    const unsigned base = last_shot() + columns.packet_base;
    int first = 0;
    RSM_NO_UNROLL
    do {
      PacketId ids[kCount];
      uint64_t payloads[kCount];
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        const PacketId id = item<kMembers>(columns, column, first, i);
        ids[i] = {id.member, base + id.packet,
                  all_hold(id.exists, is_other(id.member), left(id.member, id.packet) > 0,
                           !only_from_root || id.member == descriptor().root)};
      }
      receive(ids, payloads);
      if (RSM_RARELY(gave_up_))
        return;
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists)
          write(columns, ids[i].member, ids[i].packet - base, payloads[i]);
    } while ((first += kMembers) < team_.pes.size);
  }

  RSM_INLINE void end() const {
    if (Grid::workgroups() == 1)
      return call_.end();
    if (!RSM_RARELY(Grid::launch().may_leave_early))
      return call_.end_own_share();
    if (Grid::finishes_last(&team_.state->finished_workgroups)) {
      if (Grid::lane() == 0)
        team_.state->next_ll_part = 0;
      call_.end();
    }
  }

  CallInFlight<Grid> call_;
  const Team &team_;
  const PacketFlags flags_;
  const Output &output_;
  const char *const source_;
  const bool two_shot_, in_scratch_;
  char *own_;             // this member's scratch or team area
  char *const *members_;  // every member's
  unsigned start_, part_; // the offset of this call's LL buffer, and a sender's bytes in it
  unsigned all_bytes_, bytes_, slice_;   // of a block, of a row, and of a member's slice of that
  unsigned source_stride_, dest_stride_; // between the members' slices or blocks
  bool gave_up_ = false;
};

} // namespace rocshmem_detail
