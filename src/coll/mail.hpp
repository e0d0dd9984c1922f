// Small collectives in one hop and with no fence: every 8-byte word carries 4 bytes of data and the
// call's flag. A letter is two such words. Calls alternate between two buffers, which is enough
// because in every call each member hears from every other, so that none can get two calls ahead.
#pragma once

#include <rocshmem/detail/coll/round.hpp>

namespace rocshmem_detail {

constexpr unsigned kLetterBytes = 8;

RSM_OUT_OF_LINE uint64_t read_odd_bytes(const char *from, unsigned bytes) {
  uint64_t bits = 0;
  RSM_UNROLL
  for (unsigned i = 0; i < kLetterBytes; ++i)
    bits |= uint64_t{i < bytes ? static_cast<uint8_t>(from[i]) : uint8_t{0}} << 8 * i;
  return bits;
}

RSM_OUT_OF_LINE void write_odd_bytes(char *to, unsigned bytes, uint64_t bits) {
  RSM_NO_UNROLL
  for (unsigned i = 0; i < bytes; ++i)
    to[i] = static_cast<char>(bits >> 8 * i);
}

// The user's bytes that one letter carries, or some of them at a buffer's end.
struct Payload {
  char *address;
  unsigned bytes;

  RSM_INLINE Payload(char *buffer, size_t buffer_bytes, size_t letter)
      : address(buffer + letter * kLetterBytes),
        bytes(static_cast<unsigned>(buffer_bytes - letter * kLetterBytes < kLetterBytes
                                        ? buffer_bytes - letter * kLetterBytes
                                        : kLetterBytes)) {}

  [[nodiscard]] RSM_INLINE bool in_words() const {
    return (reinterpret_cast<uintptr_t>(address) | bytes) % 4 == 0;
  }

  [[nodiscard]] RSM_INLINE uint64_t read() const {
    if (!in_words())
      return read_odd_bytes(address, bytes);
    const auto *words = reinterpret_cast<const Word<uint32_t> *>(address);
    return uint64_t{bytes > 4 ? words[1].bits : 0} << 32 | words[0].bits;
  }

  RSM_INLINE void write(uint64_t bits) const {
    if (!in_words())
      return write_odd_bytes(address, bytes, bits);
    auto *words = reinterpret_cast<Word<uint32_t> *>(address);
    words[0].bits = static_cast<uint32_t>(bits);
    if (bytes > 4)
      words[1].bits = static_cast<uint32_t>(bits >> 32);
  }
};

RSM_INLINE unsigned letters_for(size_t bytes) {
  return static_cast<unsigned>((bytes + kLetterBytes - 1) / kLetterBytes);
}

RSM_INLINE unsigned bits_to_number(unsigned count) {
  return 32 - __clz(static_cast<int>(count - 1));
}

// One letter to or from a member.
struct Postmark {
  int member;
  unsigned letter;
  bool exists;
};

// Numbers the letters of all members, with gaps, so that taking a number apart needs no division.
struct EveryMember {
  unsigned letters, shift, count;

  RSM_INLINE EveryMember(int members, unsigned each)
      : letters(each), shift(bits_to_number(each)), count(static_cast<unsigned>(members) << shift) {
  }

  RSM_INLINE Postmark operator()(unsigned item) const {
    const unsigned letter = item & ((1U << shift) - 1);
    return {static_cast<int>(item >> shift), letter, item < count && letter < letters};
  }
};

// Wipes old words before the 32-bit flag comes round to them again.
template <class Group> RSM_OUT_OF_LINE void clear_mail(Call call, Team team) {
  Round<Group>(call, team).enter();
  auto *words = reinterpret_cast<uint64_t *>(team.state->area);
  for (size_t i = Group::lane(); i < RSM_FLAGS_OFFSET / sizeof *words; i += Group::size())
    platform::store_relaxed(&words[i], uint64_t{0});
  Round<Group>(call, team).enter();
  if (Group::lane() == 0)
    team.state->mail_cleared_at = team.state->calls;
  Group::sync();
}

// One call's mail: first send(), then any receiving, then close().
template <class Group> class Mail {
public:
  static constexpr int kBatch = 4;

  RSM_INLINE Mail(const Call &call, const Team &team) : call_(call), team_(team) {
    Group::sync();
    state_ = *team.state;
    if (state_.calls - state_.mail_cleared_at >= UINT32_MAX) {
      clear_mail<Group>(call, team);
      state_ = *team.state;
    }
    flag_ = (state_.calls + 1 - state_.mail_cleared_at) << 32;
  }

  // Sends `read(postmark)` for each of `items`. All is read before this returns, so a call may be
  // in place.
  template <class Items, class Read> RSM_INLINE void send(const Items &items, Read read) {
    each_batch(items, [&](const Postmark(&marks)[kBatch]) {
      uint64_t payloads[kBatch] = {};
      RSM_UNROLL
      for (int i = 0; i < kBatch; ++i)
        if (marks[i].exists)
          payloads[i] = read(marks[i]);
      RSM_UNROLL
      for (int i = 0; i < kBatch; ++i)
        if (marks[i].exists)
          route::store_flags(state_, marks[i].member, offset(team_.shape.rank, marks[i].letter),
                             flag_ | (payloads[i] & UINT32_MAX), flag_ | payloads[i] >> 32);
    });
    Group::sync();
    if (Group::lane() == 0)
      team_.state->calls = state_.calls + 1;
  }

  // Waits for several letters at once, so that their loads overlap.
  template <int kCount>
  RSM_INLINE void receive(const Postmark (&marks)[kCount], uint64_t (&payloads)[kCount]) const {
    int missing = 0;
    const auto arrived = [&] {
      uint64_t low[kCount];
      uint64_t high[kCount];
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        low[i] = high[i] = flag_;
        if (marks[i].exists)
          platform::load_pair(reinterpret_cast<const uint64_t *>(
                                  state_.area + offset(marks[i].member, marks[i].letter)),
                              low[i], high[i]);
      }
      missing = -1;
      RSM_UNROLL
      for (int i = 0; i < kCount; ++i) {
        payloads[i] = high[i] << 32 | (low[i] & UINT32_MAX);
        missing = ((low[i] ^ flag_) | (high[i] ^ flag_)) >> 32 != 0 ? marks[i].member : missing;
      }
      return missing < 0;
    };
    spin_until(call_, arrived, [&] { return team_.awaiting(missing); });
  }

  // Calls `write(postmark, payload)` for each of `items` as it comes.
  template <class Items, class Write>
  RSM_INLINE void deliver(const Items &items, Write write) const {
    each_batch(items, [&](const Postmark(&marks)[kBatch]) {
      uint64_t payloads[kBatch];
      receive(marks, payloads);
      RSM_UNROLL
      for (int i = 0; i < kBatch; ++i)
        if (marks[i].exists)
          write(marks[i], payloads[i]);
    });
  }

  RSM_INLINE void close() const { gather_stores<Group>(); }

private:
  [[nodiscard]] RSM_INLINE unsigned offset(int sender, unsigned letter) const {
    return static_cast<unsigned>(state_.calls % 2) * RSM_MAIL_BUFFER_BYTES +
           2 * (static_cast<unsigned>(sender) * state_.mail_bytes + letter * kLetterBytes);
  }

  template <class Items, class Visit>
  RSM_INLINE void each_batch(const Items &items, Visit visit) const {
    RSM_NO_UNROLL
    for (unsigned first = Group::lane(); first < items.count; first += kBatch * Group::size()) {
      Postmark marks[kBatch];
      RSM_UNROLL
      for (int i = 0; i < kBatch; ++i)
        marks[i] = items(first + i * Group::size());
      visit(marks);
    }
  }

  const Call &call_;
  const Team &team_;
  rsm_device_team state_;
  uint64_t flag_;
};

} // namespace rocshmem_detail
