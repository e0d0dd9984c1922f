// The full exchange of signatures, in which each member sends its own to every other. It is slow,
// but it works across nodes, and names any difference.
//
// A checked or counted job makes the exchange before every collective, and ROCSHMEM_STATS counts
// that as the call's waiting time. Other jobs make it only in rare cases: in an empty or refused
// call, and when the members' digests differ.
//
// The out-of-line functions that kernels call here do not call each other, because each level of
// calls adds its registers and its stack to those of every kernel.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

namespace rocshmem_detail {

// Each word of a signature carries the number of the exchange in its top 16 bits, so the receiver
// sees from the word itself that it has arrived.
RSM_INLINE uint64_t with_exchange_number(const rsm_device_team *team, uint64_t bits) {
  return uint64_t{team->signatures_sent} << 48 | (bits & RSM_SIGNATURE_BITS);
}

// Exchanges alternate between two slots, since no member can be two exchanges ahead of another.
RSM_INLINE unsigned signature_offset(const rsm_device_team *team, int member) {
  return rsm_signature_slots_offset(team->pes.size, member) +
         team->signatures_sent % 2 * static_cast<unsigned>(RSM_SIGNATURE_WORDS * sizeof(uint64_t));
}

RSM_INLINE void send_signatures(Caller caller, const rsm_device_team *team, Signature own) {
  RSM_NO_UNROLL
  for (int item = 0; item < RSM_SIGNATURE_WORDS * team->pes.size; ++item) {
    const int word = item % RSM_SIGNATURE_WORDS;
    route::AnyFlags(caller, *team, item / RSM_SIGNATURE_WORDS,
                    signature_offset(team, team->pes.rank) + word * 8)
        .store(with_exchange_number(team, word == 0   ? bit_cast<uint64_t>(own.descriptor)
                                          : word == 1 ? own.bytes
                                                      : own.box));
  }
}

// Waits for the signature of `member`, and ends the job if it differs from `own`. Within a node,
// the member may be in a call that sends no signature, which check_awaited_member() finds.
RSM_OUT_OF_LINE void await_signature(Caller caller, const rsm_device_team *team, int member,
                                     Signature own) {
  const auto *words =
      reinterpret_cast<const uint64_t *>(own_area(*team) + signature_offset(team, member));
  const auto word = [&](int index) {
    return platform::load_relaxed(&words[index]) ^ with_exchange_number(team, 0);
  };
  bool suspected = false;
  spin_until(
      caller, [&] { return (word(0) | word(1) | word(2)) <= RSM_SIGNATURE_BITS; },
      [&] { return awaiting_member(team, member); },
      [&](bool waits) {
        if (waits)
          check_awaited_member(caller, team, member, own, suspected);
      });
  // Equal numbers of bytes move correctly whatever their type, so only ROCSHMEM_CHECK compares the
  // element sizes.
  Descriptor expected = own.descriptor;
  const uint8_t their_element = bit_cast<rsm_collective_descriptor>(word(0)).element_bytes;
  if (expected.element_bytes == 1 || their_element == 1 || !is_checked(caller))
    expected.element_bytes = their_element;
  const int pe = rsm_world_pe(team->pes, member);
  if (bit_cast<uint64_t>(expected) != word(0) || own.bytes != word(1))
    fail(caller.world, caller.name,
         signatures_differ(bit_cast<uint64_t>(own.descriptor), own.bytes, word(0), word(1), pe));
  if (word(2) != (own.box & RSM_SIGNATURE_BITS))
    fail(caller.world, caller.name, rsm_describe(RSM_BOXES_DIFFER, pe, 0, 0));
}

// Only one lane may call. It is inlined, because on gfx942 each level of calls adds its saved
// registers to the kernel's.
RSM_INLINE void exchange_signatures(Caller caller, rsm_device_team *team, Signature own) {
  ++team->signatures_sent;
  send_signatures(caller, team, own);
  RSM_NO_UNROLL
  for (int member = 0; member < team->pes.size; ++member)
    await_signature(caller, team, member, own);
}

// Counts a call that is neither empty nor refused, and compares signatures. In a grid only the
// first workgroup does so. The call cannot end before that workgroup has joined it.
template <class Group>
RSM_OUT_OF_LINE void inspect_collective(Caller caller, rsm_device_team *team, Signature signature) {
  const int operation = signature.descriptor.operation;
  stop_with_others(caller);
  if (Group::share().lane == 0 && is_checked_or_counted(caller)) {
    count_calls(caller, operation, 0, 1,
                signature.bytes * signature.descriptor.blocks(RSM_SOURCE_BLOCKS, team->pes.size));
    take_ticket_or_fail(caller, team, kInspection);
    count_time<Thread>(caller, operation, 0, true);
    exchange_signatures(caller, team, signature);
    count_time<Thread>(caller, operation, 0, false);
  }
  Group::sync();
}

// Waits for every member, and ends the job if their signatures differ.
template <class Group>
RSM_OUT_OF_LINE void compare_signatures(Caller caller, rsm_device_team *team, Signature signature) {
  if (Group::lane() == 0)
    exchange_signatures(caller, team, signature);
  Group::sync();
}

// Ends the job with a message, once the members know that their digests differ. Each of them will
// then receive a signature that is not its own.
template <class Group>
RSM_NO_RETURN RSM_INLINE void fail_on_signatures(Caller caller, rsm_device_team *team,
                                                 Signature signature) {
  compare_signatures<Group>(caller, team, signature);
  platform::stop();
}

// A whole collective, with a number of its own, that only compares signatures.
template <class Group>
RSM_OUT_OF_LINE void signature_only_call(Caller caller, rsm_device_team *team,
                                         Signature signature) {
  gather_stores<Group>();
  if (Group::lane() == 0) {
    take_ticket_or_fail(caller, team, kInspection); // A concurrent call may hold only this ticket.
    take_ticket_or_fail(caller, team, kCollective);
    exchange_signatures(caller, team, signature);
    team->progress += 1 << RSM_CALL_SHIFT;
  }
  Group::sync();
}

} // namespace rocshmem_detail
