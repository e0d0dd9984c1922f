// Waits, tests and locks on the device.
#pragma once

#include <rocshmem/detail/rma/lock_abi.h>
#include <rocshmem/detail/rma/wait_abi.h>

#include <rocshmem/detail/rma/rma.hpp>
#include <rocshmem/detail/tile/active_lanes.hpp>

namespace rocshmem_detail {

RSM_INLINE uint64_t await_words(const Call &call, const rsm_wait &wait, bool blocking) {
  rsm_scan scan{};
  spin_until(
      call, [&] { return rsm_scan_words(&wait, wait.words, &scan) || !blocking; },
      [&] { return rsm_describe_wait(&wait, &scan); });
  // Pairs with the sender's quiet, so that its data can be read with plain loads.
  platform::acquire();
  return scan.result;
}

RSM_INLINE uint64_t wait_or_test(const Call &call, const rsm_wait &wait, bool blocking) {
  const rsm_problem problem = rsm_check_wait(&wait);
  if (!RSM_RARELY(!all_hold(problem.kind == RSM_NO_PROBLEM, !call.inspected())))
    return await_words(call, wait, blocking);
  if (problem.kind != RSM_NO_PROBLEM)
    fail(call, problem);
  inspect(call, blocking ? RSM_OP_WAIT : RSM_OP_TEST, 0, wait.words,
          wait.count * rsm_type_bytes(wait.type));
  const WaitTimer<> timer(call, RSM_OP_WAIT, 0, blocking);
  return await_words(call, wait, blocking);
}

// The body of every wait and test. The lists in rocshmem/calls/waits.h pass the fields of an
// rsm_wait one by one, because C needs that.
template <class Group>
RSM_INLINE uint64_t wait_on_words(const Call &call, bool blocking, int goal, int type,
                                  const void *words, size_t count, size_t *indices,
                                  const int *excluded, int cmp, uint64_t value,
                                  const void *values) {
  return wait_or_test(call, {goal, type, words, count, indices, excluded, cmp, value, values},
                      blocking);
}

RSM_INLINE uint32_t lock_atomic(const Call &call, int op, uint32_t *word, uint32_t value,
                                uint32_t expected = 0) {
  return static_cast<uint32_t>(atomic<Thread>(Call(call.uninspected_context(), call.name, true), op,
                                              word, sizeof *word, value, expected, RSM_LOCK_PE));
}

RSM_INLINE void check_ticket(const Call &call, const long *word, uint32_t ticket,
                             uint32_t serving) {
  if (RSM_RARELY(rsm_lock_has_passed(ticket, serving)))
    fail(call, rsm_describe(RSM_BAD_LOCK, as_number(word), 0, 0));
}

// Lanes in lockstep leave a wait together, so they could never take turns with one lock. This ends
// the job if they try, where it would otherwise hang.
RSM_INLINE void check_one_lane_asks(const Call &call, const long *word) {
  const auto address = static_cast<uint64_t>(as_number(word));
  const ActiveLanes lanes = ActiveLanes::here(__LINE__);
  const bool has_first_lanes_lock = lanes.from_first(address) == address;
  if (platform::any_in_lockstep(lanes.is_first()) && has_first_lanes_lock && !lanes.is_first())
    fail(call, rsm_describe(RSM_LOCK_IN_WAVE, as_number(word), 0, 0));
}

template <class Group> RSM_INLINE void set_lock(const Call &call, long *word) {
  check_one_lane_asks(call, word);
  if (call.inspected())
    inspect(call, RSM_OP_LOCK, 0, word, sizeof *word);
  const WaitTimer<> timer(call, RSM_OP_LOCK);
  auto *lock = reinterpret_cast<rsm_lock *>(word);
  const uint32_t ticket = lock_atomic(call, RSM_ATOMIC_ADD, &lock->next, 1);
  uint32_t serving = 0;
  spin_until(
      call,
      [&] {
        serving = lock_atomic(call, RSM_ATOMIC_FETCH, &lock->serving, 0);
        return serving == ticket || rsm_lock_has_passed(ticket, serving);
      },
      [&] { return rsm_describe(RSM_AWAITS_LOCK, as_number(word), ticket - serving, 0); });
  check_ticket(call, word, ticket, serving);
}

template <class Group> RSM_INLINE int test_lock(const Call &call, long *word) {
  if (call.inspected())
    inspect(call, RSM_OP_LOCK, 0, word, sizeof *word);
  auto *lock = reinterpret_cast<rsm_lock *>(word);
  const uint32_t serving = lock_atomic(call, RSM_ATOMIC_FETCH, &lock->serving, 0);
  const uint32_t next =
      lock_atomic(call, RSM_ATOMIC_COMPARE_SWAP, &lock->next, serving + 1, serving);
  check_ticket(call, word, next, serving);
  return next == serving ? 0 : 1;
}

template <class Group> RSM_INLINE void clear_lock(const Call &call, long *word) {
  if (call.inspected())
    inspect(call, RSM_OP_LOCK, 0, word, sizeof *word);
  if (call.networked())
    network::quiet(call); // The next holder must see this holder's puts to every PE.
  ipc::complete_before_atomic();
  lock_atomic(call, RSM_ATOMIC_ADD, &reinterpret_cast<rsm_lock *>(word)->serving, 1);
}

} // namespace rocshmem_detail
