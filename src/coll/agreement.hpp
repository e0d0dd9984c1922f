// The slow way to compare signatures, which works across hosts and names any difference: each
// member sends every other its own. An inspected job does so before every collective, and
// ROCSHMEM_STATS times that wait. Other jobs do so only off the usual way.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

namespace rocshmem_detail {

// Each word of a claim has the count of such exchanges on top.
RSM_INLINE uint64_t numbered(const rsm_device_team *team, uint64_t bits) {
  return uint64_t{team->signatures_sent} << 48 | (bits & RSM_SIGNATURE_BITS);
}

// Exchanges alternate between two places, as mail does.
RSM_INLINE unsigned signature_offset(const rsm_device_team *team, int member) {
  return rsm_signature_slots_offset(team->shape.size, member) +
         team->signatures_sent % 2 * static_cast<unsigned>(RSM_SIGNATURE_WORDS * sizeof(uint64_t));
}

RSM_INLINE void send_signatures(Caller caller, const rsm_device_team *team, Signature own) {
  RSM_NO_UNROLL
  for (int item = 0; item < RSM_SIGNATURE_WORDS * team->shape.size; ++item) {
    const int word = item % RSM_SIGNATURE_WORDS;
    route::AnyFlags(caller, *team, item / RSM_SIGNATURE_WORDS,
                    signature_offset(team, team->shape.rank) + word * 8)
        .store(numbered(team, word == 0   ? bit_cast<uint64_t>(own.descriptor)
                              : word == 1 ? own.bytes
                                          : own.box));
  }
}

// Ends the job unless `member` claims the same. Within a host, it may be in a call that sends none.
RSM_OUT_OF_LINE void compare_signature(Caller caller, const rsm_device_team *team, int member,
                                       Signature own) {
  const auto *words =
      reinterpret_cast<const uint64_t *>(own_area(*team) + signature_offset(team, member));
  const auto word = [&](int index) {
    return platform::load_relaxed(&words[index]) ^ numbered(team, 0);
  };
  bool suspected = false;
  spin_until(
      caller, [&] { return (word(0) | word(1) | word(2)) <= RSM_SIGNATURE_BITS; },
      [&] { return awaiting_member(team, member); },
      [&](bool waits) {
        if (waits)
          look_at_member(caller, team, member, own, suspected);
      });
  // Equal bytes move rightly whatever their type, so only ROCSHMEM_CHECK minds a move's elements.
  Descriptor alike = own.descriptor;
  const uint8_t their_element = bit_cast<rsm_collective_descriptor>(word(0)).element_bytes;
  if (alike.element_bytes == 1 || their_element == 1 || !is_checked(caller))
    alike.element_bytes = their_element;
  const int pe = rsm_world_pe(team->shape, member);
  if (bit_cast<uint64_t>(alike) != word(0) || own.bytes != word(1))
    fail(caller.world, caller.name,
         signatures_differ(bit_cast<uint64_t>(own.descriptor), own.bytes, word(0), word(1), pe));
  if (word(2) != (own.box & RSM_SIGNATURE_BITS))
    fail(caller.world, caller.name, rsm_describe(RSM_BOXES_DIFFER, pe, 0, 0));
}

// For one lane. It is inlined, since on gfx942 each level of calls adds its saved registers to the
// kernel's.
RSM_INLINE void exchange_signatures(Caller caller, rsm_device_team *team, Signature own) {
  ++team->signatures_sent;
  send_signatures(caller, team, own);
  RSM_NO_UNROLL
  for (int member = 0; member < team->shape.size; ++member)
    compare_signature(caller, team, member, own);
}

// For a call that has something to do. A grid's first workgroup acts for it: the others touch no
// buffer before that one has entered.
template <class Group>
RSM_OUT_OF_LINE void inspect_collective(Caller caller, rsm_device_team *team, Signature signature) {
  const int operation = signature.descriptor.operation;
  if (Group::share().lane == 0) {
    count_calls(caller, operation, 0, 1,
                signature.bytes * signature.descriptor.blocks(RSM_SOURCE_BLOCKS, team->shape.size));
    occupy(caller, team, kInspection);
    count_time<Thread>(caller, operation, 0, true);
    exchange_signatures(caller, team, signature);
    count_time<Thread>(caller, operation, 0, false);
  }
  Group::sync();
}

// The functions here that are out of line do not call each other, since each level of calls adds
// its registers and its stack to every kernel's.

// Waits for every member, and ends the job if their signatures differ.
template <class Group>
RSM_OUT_OF_LINE void compare_signatures(Caller caller, rsm_device_team *team, Signature signature) {
  if (Group::lane() == 0)
    exchange_signatures(caller, team, signature);
  Group::sync();
}

// For members whose digests differ, so that each will find a signature that is not its own.
template <class Group>
RSM_NO_RETURN RSM_INLINE void fail_on_signatures(Caller caller, rsm_device_team *team,
                                                 Signature signature) {
  compare_signatures<Group>(caller, team, signature);
  platform::stop();
}

// A whole call that is only that comparison.
template <class Group>
RSM_OUT_OF_LINE void comparing_call(Caller caller, rsm_device_team *team, Signature signature) {
  gather_stores<Group>();
  if (Group::lane() == 0) {
    occupy(caller, team, kInspection); // with which another call at once may have begun
    occupy(caller, team, kCollective);
    exchange_signatures(caller, team, signature);
    ++team->calls;
  }
  Group::sync();
}

} // namespace rocshmem_detail
