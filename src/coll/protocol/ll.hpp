// Small collectives in one hop and with no fence: every 8-byte word carries 4 bytes of data and a
// flag. A letter is two such words. Its two flags are the call's number plus the two halves of its
// signature's digest, so that a member never takes a letter of another call than its own.
//
// Calls alternate between two buffers, which is enough because in every call each member hears from
// every other, so that none can get two calls ahead.
#pragma once

#include <rocshmem/detail/coll/barrier.hpp>

namespace rocshmem_detail {

constexpr unsigned kPacketBytes = 8;

RSM_OUT_OF_LINE uint64_t read_odd_bytes(const char *from, unsigned bytes) {
  uint64_t bits = 0;
  RSM_UNROLL
  for (unsigned i = 0; i < kPacketBytes; ++i)
    bits |= uint64_t{i < bytes ? static_cast<uint8_t>(from[i]) : uint8_t{0}} << 8 * i;
  return bits;
}

RSM_OUT_OF_LINE void write_odd_bytes(char *to, unsigned bytes, uint64_t bits) {
  RSM_NO_UNROLL
  for (unsigned i = 0; i < bytes && i < kPacketBytes; ++i)
    to[i] = static_cast<char>(bits >> 8 * i);
}

// A buffer, a letter at a time. `kAlignment` is what its type promises; a letter that is not whole
// words goes by bytes.
template <size_t kAlignment = 1> struct Payloads {
  char *start;
  unsigned bytes;

  [[nodiscard]] RSM_INLINE bool in_words(const char *packet) const {
    return kAlignment >= 4 || (reinterpret_cast<uintptr_t>(packet) | bytes) % 4 == 0;
  }

  // Two half-filled stores would hold up the next call's mail. Only moves write enough to ask.
  [[nodiscard]] RSM_INLINE bool in_whole_packets(const char *packet) const {
    return kAlignment >= kPacketBytes ||
           (kAlignment == 1 && (reinterpret_cast<uintptr_t>(packet) | bytes) % kPacketBytes == 0);
  }

  [[nodiscard]] RSM_INLINE uint64_t read(ptrdiff_t block_offset, unsigned packet) const {
    const unsigned left = bytes - packet * kPacketBytes;
    const char *from = start + block_offset + packet * kPacketBytes;
    if (!in_words(from))
      return read_odd_bytes(from, left);
    const auto *words = reinterpret_cast<const Word<uint32_t> *>(from);
    return uint64_t{left > 4 ? words[1].bits : 0} << 32 | words[0].bits;
  }

  RSM_INLINE void write(ptrdiff_t block_offset, unsigned packet, uint64_t bits) const {
    const unsigned left = bytes - packet * kPacketBytes;
    char *to = start + block_offset + packet * kPacketBytes;
    if (in_whole_packets(to)) {
      reinterpret_cast<Word<uint64_t> *>(to)->bits = bits;
      return;
    }
    if (!in_words(to))
      return write_odd_bytes(to, left, bits);
    auto *words = reinterpret_cast<Word<uint32_t> *>(to);
    words[0].bits = static_cast<uint32_t>(bits);
    if (left > 4)
      words[1].bits = static_cast<uint32_t>(bits >> 32);
  }
};

RSM_INLINE unsigned packets_for(size_t bytes) {
  return static_cast<unsigned>((bytes + kPacketBytes - 1) / kPacketBytes);
}

RSM_INLINE unsigned bits_to_number(unsigned count) {
  return 32 - __clz(static_cast<int>(count - 1));
}

// One letter to or from a member.
struct PacketId {
  int member;
  unsigned packet;
  bool exists;
};

// Numbers the letters of all members, with gaps, so that taking a number apart needs no division.
struct EveryMember {
  unsigned packets, shift, count;

  RSM_INLINE EveryMember(int members, unsigned each)
      : packets(each), shift(bits_to_number(each)), count(static_cast<unsigned>(members) << shift) {
  }

  RSM_INLINE PacketId operator()(unsigned item) const {
    const unsigned packet = item & ((1U << shift) - 1);
    return {static_cast<int>(item >> shift), packet, item < count && packet < packets};
  }
};

// Where letters lie in a buffer: each sender has an equal part.
struct EqualParts {
  [[nodiscard]] RSM_INLINE unsigned place(const Team &team, int sender, unsigned packet) const {
    return static_cast<unsigned>(sender) * team.ll_member_bytes + packet * kPacketBytes;
  }
};

// Each sender has room for one letter, and the root for the rest. Other calls may share the buffer
// differently, since every letter has been read before the buffer is used again.
struct RootsPart {
  int root;

  [[nodiscard]] RSM_INLINE unsigned place(const Team &team, int sender, unsigned packet) const {
    return (sender == root ? team.shape.size + packet : sender) * kPacketBytes;
  }
};

// Wipes old words before the 32-bit flag comes round to them again.
template <class Group>
RSM_OUT_OF_LINE void clear_ll_buffers(Caller caller, rsm_device_team *state, Signature signature) {
  const Team team(state);
  Direct<Group> direct(caller, team, signature, kReadyToClear);
  direct.tell([](int) { return EntryPayload{}; });
  direct.hear([](EntryPayload) { return false; });
  auto *words = reinterpret_cast<uint64_t *>(own_area(team));
  for (size_t i = Group::lane(); i < RSM_CALL_IN_FLIGHT_OFFSET / sizeof *words; i += Group::size())
    platform::store_relaxed(&words[i], uint64_t{0});
  if (Group::lane() == 0)
    state->ll_cleared_at = team.calls + 1;
  direct.leave();
}

// For a call that has left raw data in the mail buffers.
template <class Group> RSM_INLINE void invalidate_ll_buffers(rsm_device_team *state) {
  if (Group::lane() == 0)
    state->ll_cleared_at = state->calls - UINT32_MAX;
  Group::sync();
}

RSM_INLINE bool flags_would_repeat(const Team &team) {
  return team.calls - team.ll_cleared_at >= UINT32_MAX;
}

template <class Group>
RSM_INLINE void renew_flags(const Caller &caller, Team &team, const Signature &signature) {
  if (flags_would_repeat(team)) {
    clear_ll_buffers<Group>(caller, team.state, signature);
    team = Team(team.state);
  }
}

// One call's mail, after renew_flags(): first send(), then any receiving, then close().
// Out of line, where registers are scarce, it goes without batches.
template <class Group, bool kBatched = true, class Parts = EqualParts> class LL {
public:
  RSM_INLINE LL(const Caller &caller, const Team &team, const Signature &signature,
                Parts parts = {})
      : call_(caller, team, signature), team_(team), parts_(parts),
        low_flag_(static_cast<uint32_t>(call_.number() + signature.digest())),
        high_flag_(static_cast<uint32_t>(call_.number() + (signature.digest() >> 32))) {}

  // Sends `read(postmark)` for each of `items`. All is read by the return, so in place is safe.
  template <class Items, class Read> RSM_INLINE void send(const Items &items, Read read) {
    each_batch(items, [&](const auto &ids) {
      constexpr int kCount = sizeof ids / sizeof *ids;
      uint64_t payloads[kCount] = {};
      route::Flags places[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        if (ids[i].exists) {
          places[i] = {call_.caller, team_, ids[i].member, offset(team_.shape.rank, ids[i].packet)};
          payloads[i] = read(ids[i]);
        }
      }
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists)
          places[i].store(stamp(low_flag_, payloads[i]), stamp(high_flag_, payloads[i] >> 32));
    });
    call_.take();
    Group::sync();
  }

  // Waits for several letters at once, so that their loads overlap.
  template <int kCount>
  RSM_INLINE void receive(const PacketId (&ids)[kCount], uint64_t (&payloads)[kCount]) const {
    uint64_t low[kCount];
    uint64_t high[kCount];
    RSM_UNROLL
    for (int i = 0; i < kCount; ++i) {
      low[i] = stamp(low_flag_, 0);
      high[i] = stamp(high_flag_, 0);
    }
    const auto stale = [&](int i) {
      return (static_cast<uint32_t>(low[i] >> 32) ^ low_flag_) |
             (static_cast<uint32_t>(high[i] >> 32) ^ high_flag_);
    };
    const auto arrived = [&] {
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists)
          platform::load_pair(reinterpret_cast<const uint64_t *>(
                                  own_area(team_) + offset(ids[i].member, ids[i].packet)),
                              low[i], high[i]);
      uint32_t any_stale = 0;
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        any_stale |= stale(i);
      return any_stale == 0;
    };
    call_.await(arrived, [&] {
      int missing = 0;
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        missing = stale(i) != 0 ? ids[i].member : missing;
      return missing;
    });
    RSM_UNROLL
    for (int i = 0; i < kCount; ++i)
      payloads[i] = high[i] << 32 | (low[i] & UINT32_MAX);
  }

  // Calls `write(postmark, payload)` for each of `items` as it comes.
  template <class Items, class Write>
  RSM_INLINE void deliver(const Items &items, Write write) const {
    each_batch(items, [&](const auto &ids) {
      constexpr int kCount = sizeof ids / sizeof *ids;
      uint64_t payloads[kCount];
      receive(ids, payloads);
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists)
          write(ids[i], payloads[i]);
    });
  }

  RSM_INLINE void close() const {
    call_.check_alone();
    gather_stores<Group>();
    call_.end();
  }

private:
  static RSM_INLINE uint64_t stamp(uint32_t flag, uint64_t data) {
    return uint64_t{flag} << 32 | (data & UINT32_MAX);
  }

  [[nodiscard]] RSM_INLINE unsigned offset(int sender, unsigned packet) const {
    return static_cast<unsigned>(team_.calls % 2) * RSM_LL_BUFFER_BYTES +
           2 * parts_.place(team_, sender, packet);
  }

  // The smallest calls are bound by their instruction count, and so go without the batch's.
  template <class Items, class Visit>
  RSM_INLINE void each_batch(const Items &items, Visit visit) const {
    constexpr int kBatch = kBatched ? 4 : 1;
    if (kBatched && !std::is_same_v<Group, Thread> && items.count <= Group::size()) {
      const PacketId ids[] = {items(Group::lane())};
      if (ids[0].exists)
        visit(ids);
      return;
    }
    RSM_NO_UNROLL
    for (unsigned first = Group::lane(); first < items.count; first += kBatch * Group::size()) {
      PacketId ids[kBatch];
      RSM_UNROLL
      for (int i = 0; i < kBatch; ++i)
        ids[i] = items(first + i * Group::size());
      visit(ids);
    }
  }

  CallInFlight<Group> call_;
  const Team &team_;
  Parts parts_;
  uint32_t low_flag_, high_flag_;
};

// Each member gets its own block of the source, or all of it; what member j sends lands in block j.
template <class Group>
RSM_INLINE void ll_exchange_blocks(const Call &call, const Team &team, const Tile<0> &tile,
                                   const Signature &signature) {
  const bool source_has_blocks = signature.descriptor.operation == RSM_OP_ALLTOALL;
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const Payloads<> dest{tile.dest.origin, bytes};
  const Payloads<> source{tile.source.origin, bytes};
  const EveryMember items(team.shape.size, packets_for(bytes));
  LL<Group> ll(call, team, signature);
  ll.send(items, [&](PacketId id) {
    return source.read(source_has_blocks ? id.member * bytes : 0, id.packet);
  });
  ll.deliver(items,
             [&](PacketId id, uint64_t bits) { dest.write(id.member * bytes, id.packet, bits); });
  ll.close();
}

} // namespace rocshmem_detail
