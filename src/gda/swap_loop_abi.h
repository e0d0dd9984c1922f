/* Any atomic, made of the two that plain verbs have. It reads the aligned 8 bytes that hold the
 * word, and then tries to swap in their new value until no one has come between:
 *
 *   attempt = rsm_gda_first_attempt(&atomic);
 *   while (!rsm_gda_settle(&attempt, &atomic, what the attempt gives)) {}
 */
#pragma once

#include <rocshmem/detail/gda/entry_abi.h>

RSM_SHARED uint64_t rsm_gda_apply(const struct rsm_gda_request *atomic, uint64_t word,
                                  uint64_t mask) {
  switch (atomic->operation) {
  case RSM_ATOMIC_FETCH: return word;
  case RSM_ATOMIC_ADD: return word + atomic->value;
  case RSM_ATOMIC_AND: return word & atomic->value;
  case RSM_ATOMIC_OR: return word | atomic->value;
  case RSM_ATOMIC_XOR: return word ^ atomic->value;
  case RSM_ATOMIC_COMPARE_SWAP: return word == (atomic->expected & mask) ? atomic->value : word;
  default: return atomic->value;
  }
}

RSM_SHARED struct rsm_gda_request rsm_gda_first_attempt(const struct rsm_gda_request *atomic) {
  struct rsm_gda_request attempt = *atomic;
  attempt.operation = RSM_ATOMIC_FETCH;
  attempt.bytes = 8;
  attempt.remote -= attempt.remote % 8;
  return attempt;
}

/* Either makes the next attempt, or is true and leaves the word's old value in `attempt->value`. */
RSM_SHARED bool rsm_gda_settle(struct rsm_gda_request *attempt,
                               const struct rsm_gda_request *atomic, uint64_t seen) {
  const unsigned shift = (unsigned)atomic->remote % 8 * 8;
  const uint64_t mask = atomic->bytes == 4 ? UINT32_MAX : UINT64_MAX;
  const uint64_t old = seen >> shift & mask;
  const uint64_t wanted = seen ^ ((old ^ rsm_gda_apply(atomic, old, mask)) & mask) << shift;
  const bool settled = wanted == seen ||
                       (attempt->operation == RSM_ATOMIC_COMPARE_SWAP && seen == attempt->expected);
  attempt->operation = RSM_ATOMIC_COMPARE_SWAP;
  attempt->expected = seen;
  attempt->value = settled ? old : wanted;
  return settled;
}
