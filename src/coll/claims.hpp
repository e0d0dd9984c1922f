// The slow way to compare signatures, which works across hosts and names any difference: each
// member sends every other its own. An inspected job does so before every collective, and
// ROCSHMEM_STATS times that wait. Other jobs do so only off the usual way.
#pragma once

#include <rocshmem/detail/coll/turn.hpp>

namespace rocshmem_detail {

// Each word of a claim has the count of such exchanges on top.
RSM_INLINE uint64_t numbered(const rsm_device_team *team, uint64_t bits) {
  return uint64_t{team->claims_sent} << 48 | (bits & RSM_CLAIMED_BITS);
}

// Exchanges alternate between two places, as mail does.
RSM_INLINE unsigned claim_offset(const rsm_device_team *team, int member) {
  return rsm_claims_offset(team->shape.size, member) +
         team->claims_sent % 2 * static_cast<unsigned>(RSM_CLAIM_WORDS * sizeof(uint64_t));
}

RSM_INLINE void send_claims(Caller caller, const rsm_device_team *team, Signature own) {
  RSM_NO_UNROLL
  for (int item = 0; item < RSM_CLAIM_WORDS * team->shape.size; ++item) {
    const int word = item % RSM_CLAIM_WORDS;
    route::AnyFlags(caller, *team, item / RSM_CLAIM_WORDS,
                    claim_offset(team, team->shape.rank) + word * 8)
        .store(numbered(team, word == 0   ? bit_cast<uint64_t>(own.rules)
                              : word == 1 ? own.bytes
                                          : own.box));
  }
}

// Ends the job unless `member` claims the same. Within a host, it may be in a call that sends none.
RSM_OUT_OF_LINE void check_claim(Caller caller, const rsm_device_team *team, int member,
                                 Signature own) {
  const auto *words =
      reinterpret_cast<const uint64_t *>(own_area(*team) + claim_offset(team, member));
  const auto word = [&](int index) {
    return platform::load_relaxed(&words[index]) ^ numbered(team, 0);
  };
  bool suspected = false;
  spin_until(
      caller, [&] { return (word(0) | word(1) | word(2)) <= RSM_CLAIMED_BITS; },
      [&] { return awaiting_member(team, member); },
      [&](bool waits) {
        if (waits)
          look_at_member(caller, team, member, own, suspected);
      });
  // Equal bytes move rightly whatever their type, so only ROCSHMEM_CHECK minds a move's elements.
  Rules alike = own.rules;
  const uint8_t their_element = bit_cast<rsm_claim>(word(0)).element_bytes;
  if (alike.element_bytes == 1 || their_element == 1 || !is_checked(caller))
    alike.element_bytes = their_element;
  const int pe = rsm_world_pe(team->shape, member);
  if (bit_cast<uint64_t>(alike) != word(0) || own.bytes != word(1))
    fail(caller.world, caller.name,
         claims_differ(bit_cast<uint64_t>(own.rules), own.bytes, word(0), word(1), pe));
  if (word(2) != (own.box & RSM_CLAIMED_BITS))
    fail(caller.world, caller.name, rsm_describe(RSM_BOXES_DIFFER, pe, 0, 0));
}

// For one lane. It is inlined, since on gfx942 each level of calls adds its saved registers to the
// kernel's.
RSM_INLINE void exchange_claims(Caller caller, rsm_device_team *team, Signature own) {
  ++team->claims_sent;
  send_claims(caller, team, own);
  RSM_NO_UNROLL
  for (int member = 0; member < team->shape.size; ++member)
    check_claim(caller, team, member, own);
}

// For a call that has something to do. A grid's first workgroup acts for it: the others touch no
// buffer before that one has entered.
template <class Group>
RSM_OUT_OF_LINE void inspect_collective(Caller caller, rsm_device_team *team, Signature signature) {
  const int operation = signature.rules.operation;
  if (Group::share().lane == 0) {
    count_calls(caller, operation, 0, 1,
                signature.bytes * signature.rules.blocks(RSM_SOURCE_BLOCKS, team->shape.size));
    occupy(caller, team, kInspection);
    count_time<Thread>(caller, operation, 0, true);
    exchange_claims(caller, team, signature);
    count_time<Thread>(caller, operation, 0, false);
  }
  Group::sync();
}

} // namespace rocshmem_detail
