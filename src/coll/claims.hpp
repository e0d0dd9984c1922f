// The detour at the start of a collective in an inspected job: each member tells every other what
// it is about to do. ROCSHMEM_CHECK compares these claims; ROCSHMEM_STATS times the wait for them.
#pragma once

#include <rocshmem/detail/coll/check_abi.h>

#include <rocshmem/detail/coll/round.hpp>
#include <rocshmem/detail/core/bits.hpp>

namespace rocshmem_detail {

// Which collective a call is, and so what it asks of its buffers.
struct Rules : rsm_claim {
  RSM_INLINE explicit Rules(int which, int root_rank = 0, int code = RSM_REDUCTION_CODE(RSM_U8, 0))
      : rsm_claim{static_cast<uint8_t>(which), static_cast<uint8_t>(code), 1, RSM_BY_WORKGROUP,
                  root_rank} {}

  [[nodiscard]] RSM_INLINE Rules of_elements(size_t bytes) const {
    Rules rules = *this;
    rules.element_bytes = static_cast<uint8_t>(bytes > UINT8_MAX ? 1 : bytes);
    return rules;
  }
  [[nodiscard]] RSM_INLINE int type() const { return RSM_REDUCTION_TYPE(reduction); }
  [[nodiscard]] RSM_INLINE int blocks(rsm_blocks side, int members) const {
    return (rsm_blocks_of(operation) & side) != 0 ? members : 1;
  }
};

template <class Group, int kLevels>
constexpr rsm_form kForm = kLevels > 0                     ? RSM_OF_TILES
                           : std::is_same_v<Group, Thread> ? RSM_BY_THREAD
                           : std::is_same_v<Group, Wave>   ? RSM_BY_WAVE
                                                           : RSM_BY_WORKGROUP;

RSM_INLINE unsigned most_mailed(const Team &team, Rules rules) {
  return rsm_most_mailed(team.mail_bytes, rules.operation, rules.form);
}

// The last collective to start on a team. No call spends an instruction on saying that it has
// ended: that shows in the team's count or, if it leaves a Round, in this member's own flag.
struct __attribute__((aligned(8))) Tenant {
  uint32_t number; // the low bits of that count
  uint16_t operation;
  bool exists, leaves_round;
};

RSM_OUT_OF_LINE void occupy_team(Caller caller, rsm_device_team *team, Rules rules, size_t bytes) {
  const Team now(team);
  const Tenant own{static_cast<uint32_t>(now.calls) + 1, rules.operation, true,
                   rules.operation == RSM_OP_ALLTOALLV ||
                       (!now.spans_hosts() && bytes > most_mailed(now, rules))};
  const auto last = bit_cast<Tenant>(platform::exchange(&team->tenant, bit_cast<uint64_t>(own)));
  const auto *flags =
      reinterpret_cast<const rsm_flags *>(now.own_area() + rsm_flags_offset(now.shape.rank));
  const auto done = static_cast<uint32_t>(platform::load_relaxed(&flags->done));
  if (last.exists && (last.leaves_round ? done != last.number : own.number == last.number))
    fail(caller.world, caller.name, rsm_describe(RSM_TEAM_BUSY, last.operation, 0, 0));
}

// A claim travels as two words, itself and a block's length, each with the claim's number on top.
RSM_INLINE uint64_t numbered(const rsm_device_team *team, uint64_t bits) {
  return uint64_t{team->inspected_calls} << 48 | (bits & RSM_CLAIMED_BITS);
}

RSM_INLINE unsigned claim_offset(const rsm_device_team *team, int member) {
  return rsm_claim_offset(team->shape.size, member, team->inspected_calls);
}

RSM_INLINE void send_claims(Caller caller, const rsm_device_team *team, Rules rules, size_t bytes) {
  RSM_NO_UNROLL
  for (int word = 0; word < 2 * team->shape.size; ++word)
    route::AnyFlags(caller, *team, word / 2, claim_offset(team, team->shape.rank) + word % 2 * 8)
        .store(numbered(team, word % 2 == 0 ? bit_cast<uint64_t>(rules) : bytes));
}

// Gives the member's two words, which stay until this PE sends its next.
RSM_OUT_OF_LINE const uint64_t *await_claim(Caller caller, const rsm_device_team *team,
                                            int member) {
  const auto *words = reinterpret_cast<const uint64_t *>(team->member_areas[team->shape.rank] +
                                                         claim_offset(team, member));
  const auto has_come = [&](int index) {
    return (platform::load_relaxed(&words[index]) & ~RSM_CLAIMED_BITS) == numbered(team, 0);
  };
  spin_until(
      caller, [&] { return has_come(0) && has_come(1); },
      [&] { return awaiting_member(team, member); });
  return words;
}

RSM_OUT_OF_LINE void compare_claims(Caller caller, const uint64_t *own, const uint64_t *theirs,
                                    int pe) {
  const auto word = [](const uint64_t *from) {
    return static_cast<int64_t>(platform::load_relaxed(from) & RSM_CLAIMED_BITS);
  };
  const rsm_problem problem{RSM_CLAIMS_DIFFER, word(own), word(own + 1), word(theirs),
                            int64_t{pe} << 48 | word(theirs + 1)};
  auto claim = bit_cast<rsm_claim>(problem.a);
  const uint8_t their_element = bit_cast<rsm_claim>(problem.c).element_bytes;
  if (claim.element_bytes == 1 || their_element == 1)
    claim.element_bytes = their_element;
  if (bit_cast<int64_t>(claim) != problem.c || problem.b != word(theirs + 1))
    fail(caller.world, caller.name, problem);
}

RSM_INLINE void await_claims(Caller caller, const rsm_device_team *team) {
  const uint64_t *own = await_claim(caller, team, team->shape.rank);
  RSM_NO_UNROLL
  for (int member = 0; member < team->shape.size; ++member) {
    const uint64_t *theirs = await_claim(caller, team, member);
    if (is_checked(caller))
      compare_claims(caller, own, theirs, rsm_world_pe(team->shape, member));
  }
}

// For a call with good arguments, and blocks of `bytes`. A grid's first workgroup acts for it: the
// others touch no buffer before that one has entered. Its calls are kept shallow, since on gfx942
// each level adds its saved registers to the kernel's.
template <class Group>
RSM_OUT_OF_LINE void inspect_collective(Caller caller, rsm_device_team *team, Rules rules,
                                        size_t bytes) {
  const bool is_empty =
      bytes == 0 && rules.operation != RSM_OP_BARRIER && rules.operation != RSM_OP_ALLTOALLV;
  if (Group::share().lane == 0) {
    count_calls(caller, rules.operation, 0, 1,
                bytes * rules.blocks(RSM_SOURCE_BLOCKS, team->shape.size));
    if (is_checked(caller))
      occupy_team(caller, team, rules, bytes);
    if (is_checked(caller) || !is_empty) {
      count_time<Thread>(caller, rules.operation, 0, true);
      ++team->inspected_calls;
      send_claims(caller, team, rules, bytes);
      await_claims(caller, team);
      count_time<Thread>(caller, rules.operation, 0, false);
    }
    if (is_empty)
      platform::store_relaxed(&team->tenant, uint64_t{0});
  }
  Group::sync();
}

} // namespace rocshmem_detail
