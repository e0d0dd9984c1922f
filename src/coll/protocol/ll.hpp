// The LL (low-latency) protocol, for small collectives within a node. It takes one hop and no
// fence, because every 8-byte word carries a flag beside its data. Such a word is stored
// atomically, so a receiver that sees the flag has the data too.
//
// An LL packet is two words, and holds 8 bytes of data:
//
//    63         32 31          0     63         32 31          0
//   +-------------+-------------+   +-------------+-------------+
//   |  low flag   |  bytes 0-3  |   |  high flag  |  bytes 4-7  |
//   +-------------+-------------+   +-------------+-------------+
//
// Each member has two LL buffers in its team area (team/team_abi.h), with a part for each sender:
//
//   buffer 0   | from member 0 | from member 1 | ... |    for calls 1, 3, 5, ...
//   buffer 1   | from member 0 | from member 1 | ... |    for calls 2, 4, 6, ...
//
// In a call, every member does this:
//
//   1. send      Read the source, and store packets in its own part of every member's buffer.
//   2. receive   Poll its own buffer until each packet has both flags. Copy or reduce to dest.
//   3. close     Advance the team's count of calls.
//
// The flags are made of the call's number and a 64-bit hash of its arguments, the digest
// (coll/signature.hpp):
//
//   low flag = uint32_t(number + digest)        high flag = uint32_t(number + (digest >> 32))
//
// So they change with each call, and a packet that is left from an earlier call needs no erasing. A
// member in a different collective sends different flags, unless the hashes collide. Its data is
// not accepted, and the wait reports the mistake (coll/sequence.hpp). Before the flags would
// repeat, after 2^32 calls, the members zero their buffers.
//
// No acknowledgement is needed. A member cannot finish call n + 1 until every other has entered it,
// and so has read all its packets of call n. Only then can call n + 2 overwrite them. For that
// reason every member sends to every other in each call, even if it has no data for it.
//
// tests/models/ll.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/coll/ll_plan_abi.h>
#include <rocshmem/detail/coll/protocol/direct.hpp>

namespace rocshmem_detail {

// The bytes of data in a packet. With its flags, it takes twice as many.
constexpr unsigned kPacketBytes = RSM_PACKET_BYTES;

RSM_OUT_OF_LINE uint64_t read_by_bytes(const char *from, unsigned bytes) {
  uint64_t bits = 0;
  RSM_UNROLL
  for (unsigned i = 0; i < kPacketBytes; ++i)
    bits |= uint64_t{i < bytes ? static_cast<uint8_t>(from[i]) : uint8_t{0}} << 8 * i;
  return bits;
}

RSM_OUT_OF_LINE void write_by_bytes(char *to, unsigned bytes, uint64_t bits) {
  RSM_NO_UNROLL
  for (unsigned i = 0; i < bytes && i < kPacketBytes; ++i)
    to[i] = static_cast<char>(bits >> 8 * i);
}

// The caller's source or dest, which is read or written one packet's data at a time. `bytes` is the
// length of a block, and `kAlignment` is what the element type guarantees. Data that is not in
// aligned 4-byte words goes byte by byte.
template <size_t kAlignment = 1> struct UserBuffer {
  char *start;
  unsigned bytes;

  [[nodiscard]] RSM_INLINE bool in_words(const char *packet) const {
    return kAlignment >= 4 || (reinterpret_cast<uintptr_t>(packet) | bytes) % 4 == 0;
  }

  // Whether one 8-byte store will do. Two 4-byte stores would delay the next call's packets. A
  // reduction writes too little to repay a test at run time, which is made only if `kAlignment`
  // is 1.
  [[nodiscard]] RSM_INLINE bool in_whole_packets(const char *packet) const {
    return kAlignment >= kPacketBytes ||
           (kAlignment == 1 && (reinterpret_cast<uintptr_t>(packet) | bytes) % kPacketBytes == 0);
  }

  [[nodiscard]] RSM_INLINE uint64_t read(ptrdiff_t block_offset, unsigned packet) const {
    const unsigned left = bytes - packet * kPacketBytes;
    const char *from = start + block_offset + packet * kPacketBytes;
    if (!in_words(from))
      return read_by_bytes(from, left);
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
      return write_by_bytes(to, left, bits);
    auto *words = reinterpret_cast<Word<uint32_t> *>(to);
    words[0].bits = static_cast<uint32_t>(bits);
    if (left > 4)
      words[1].bits = static_cast<uint32_t>(bits >> 32);
  }
};

RSM_INLINE unsigned packets_for(size_t bytes) {
  return static_cast<unsigned>((bytes + kPacketBytes - 1) / kPacketBytes);
}

RSM_INLINE unsigned ceil_log2(unsigned count) { return 32 - __clz(static_cast<int>(count - 1)); }

// Names packet number `packet` to or from `member`. If `exists` is false, it is padding to skip.
struct PacketId {
  int member;
  unsigned packet;
  bool exists;
};

// A list of `count` items, which names `packets` packets for each member. Each member's items are
// padded to a power of two, so that finding an item's PacketId needs no division.
struct AllPackets {
  unsigned packets, shift, count;

  RSM_INLINE AllPackets(int members, unsigned each)
      : packets(each), shift(ceil_log2(each)), count(static_cast<unsigned>(members) << shift) {}

  RSM_INLINE PacketId operator()(unsigned item) const {
    const unsigned packet = item & ((1U << shift) - 1);
    return {static_cast<int>(item >> shift), packet, item < count && packet < packets};
  }
};

// A layout gives a packet's position in an LL buffer, counted in bytes of data. In the usual
// layout, each sender has an equal part.
struct EqualLayout {
  [[nodiscard]] RSM_INLINE unsigned position(const Team &team, int sender, unsigned packet) const {
    return static_cast<unsigned>(sender) * team.ll_member_bytes + packet * kPacketBytes;
  }
};

// Each sender has room for one packet, and the root has the rest. Calls may use different layouts,
// because every packet has been read before its buffer is used again.
struct BroadcastLayout {
  int root;

  [[nodiscard]] RSM_INLINE unsigned position(const Team &team, int sender, unsigned packet) const {
    return (sender == root ? team.pes.size + packet : sender) * kPacketBytes;
  }
};

// Zeroes this member's LL buffers, so that no old word can match a flag when the flags repeat. It
// is a collective of its own, in which the direct protocol keeps senders out meanwhile.
template <class Group>
RSM_OUT_OF_LINE void clear_ll_buffers(Caller caller, rsm_device_team *state, Signature signature) {
  const Team team(state);
  Direct<Group> direct(caller, team, signature, kReadyToClear);
  direct.enter([](int) { return EntryPayload{}; });
  direct.await_entries([](EntryPayload) { return false; });
  auto *words = reinterpret_cast<uint64_t *>(own_area(team));
  for (size_t i = Group::lane(); i < RSM_CALL_IN_FLIGHT_OFFSET / sizeof *words; i += Group::size())
    platform::store_relaxed(&words[i], uint64_t{0});
  if (Group::lane() == 0)
    state->ll_cleared_at = team.calls() + 1;
  direct.leave();
}

// Makes the next LL call clear the buffers first. A call that has staged raw data in them must use
// this, since such data could look like flags.
template <class Group> RSM_INLINE void invalidate_ll_buffers(rsm_device_team *state) {
  if (Group::lane() == 0)
    state->ll_cleared_at = rsm_ended_calls(state) - UINT32_MAX;
  Group::sync();
}

RSM_INLINE bool flags_would_repeat(const Team &team) {
  return team.calls() - team.ll_cleared_at >= UINT32_MAX;
}

template <class Group>
RSM_INLINE void clear_ll_buffers_if_due(const Caller &caller, Team &team,
                                        const Signature &signature) {
  if (flags_would_repeat(team)) {
    clear_ll_buffers<Group>(caller, team.state, signature);
    team = Team(team.state);
  }
}

struct PacketFlags {
  uint32_t low, high;

  RSM_INLINE PacketFlags(uint64_t call_number, uint64_t digest)
      : low(static_cast<uint32_t>(call_number + digest)),
        high(static_cast<uint32_t>(call_number + (digest >> 32))) {}
};

// One call of the protocol. After clear_ll_buffers_if_due(), every lane calls send(), then
// receive() or receive_each(), then close(). Out-of-line callers, which are short of registers,
// turn `kBatched` off, and then handle one packet at a time.
template <class Group, bool kBatched = true, class Layout = EqualLayout> class LL {
public:
  RSM_INLINE LL(const Caller &caller, const Team &team, const Signature &signature,
                Layout layout = {})
      : call_(caller, team, signature), team_(team), layout_(layout),
        flags_(call_.number(), signature.digest()) {}

  // Sends `read(id)` for each packet of `items`. The whole group has read its data by the return,
  // so the dest may overlap the source.
  template <class Items, class Read> RSM_INLINE void send(const Items &items, Read read) {
    each_batch(items, [&](const auto &ids) {
      constexpr int kCount = sizeof ids / sizeof *ids;
      uint64_t payloads[kCount] = {};
      route::Flags targets[kCount] = {};
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        if (ids[i].exists) {
          targets[i] = {call_.caller, team_, ids[i].member, offset(team_.pes.rank, ids[i].packet)};
          payloads[i] = read(ids[i]);
        }
      }
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i)
        if (ids[i].exists)
          targets[i].store(make_word(flags_.low, payloads[i]),
                           make_word(flags_.high, payloads[i] >> 32));
    });
    call_.take();
    Group::sync();
  }

  // Waits for several packets at once, so that their loads overlap, and gives their data.
  template <int kCount>
  RSM_INLINE void receive(const PacketId (&ids)[kCount], uint64_t (&payloads)[kCount]) const {
    uint64_t low[kCount];
    uint64_t high[kCount];
    RSM_UNROLL
    for (int i = 0; i < kCount; ++i) {
      low[i] = make_word(flags_.low, 0);
      high[i] = make_word(flags_.high, 0);
    }
    const auto stale = [&](int i) {
      return (static_cast<uint32_t>(low[i] >> 32) ^ flags_.low) |
             (static_cast<uint32_t>(high[i] >> 32) ^ flags_.high);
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

  // Calls `write(id, data)` for each packet of `items`, once it has arrived.
  template <class Items, class Write>
  RSM_INLINE void receive_each(const Items &items, Write write) const {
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
    call_.fail_if_busy();
    gather_stores<Group>();
    call_.end();
  }

private:
  static RSM_INLINE uint64_t make_word(uint32_t flag, uint64_t data) {
    return uint64_t{flag} << 32 | (data & UINT32_MAX);
  }

  // The offset of a packet in the receiver's team area.
  [[nodiscard]] RSM_INLINE unsigned offset(int sender, unsigned packet) const {
    return static_cast<unsigned>(team_.calls() % 2) * RSM_LL_BUFFER_BYTES +
           2 * layout_.position(team_, sender, packet);
  }

  // Calls `visit(ids)` with this lane's items, a few at a time. The smallest calls are bound by
  // their count of instructions, so with at most one item for each lane there is no loop.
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
  Layout layout_;
  PacketFlags flags_;
};

// The small alltoall and allgather. Each member is sent its own block of the source, or in an
// allgather the whole source. What member j sends lands in block j of the dest.
template <class Group>
RSM_INLINE void ll_exchange_blocks(const Call &call, const Team &team, const Tile<0> &tile,
                                   const Signature &signature) {
  const bool source_has_blocks = signature.descriptor.operation == RSM_OP_ALLTOALL;
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const UserBuffer<> dest{tile.dest.origin, bytes};
  const UserBuffer<> source{tile.source.origin, bytes};
  const AllPackets items(team.pes.size, packets_for(bytes));
  LL<Group> ll(call, team, signature);
  ll.send(items, [&](PacketId id) {
    return source.read(source_has_blocks ? id.member * bytes : 0, id.packet);
  });
  ll.receive_each(
      items, [&](PacketId id, uint64_t bits) { dest.write(id.member * bytes, id.packet, bits); });
  ll.close();
}

} // namespace rocshmem_detail
