// Operations on one element: stores, loads and atomics.
#pragma once

#include <rocshmem/detail/gda/swap_loop_abi.h>

#include <rocshmem/detail/core/transfer.hpp>
#include <rocshmem/detail/gda/staging.hpp>

namespace rocshmem_detail::gda {

struct WordErrand : Errand {
  rsm_gda_request atomic; // what the requests are attempts at; it has no bytes if there is just one

  [[nodiscard]] RSM_INLINE bool loops() const { return atomic.bytes != 0; }
};

// True when there is no further attempt to make. The request's `value` is then the result.
RSM_OUT_OF_LINE bool take_result(WordErrand &errand) {
  const rsm_gda_request &request = errand.request;
  const uint64_t landed =
      errand.waits ? platform::load_relaxed(reinterpret_cast<const uint64_t *>(request.local)) : 0;
  give_page(errand);
  if (!errand.loops()) {
    errand.request.value = request.operation == RSM_GDA_READ
                               ? landed & (~uint64_t{0} >> (64 - 8 * request.bytes))
                               : rsm_gda_result(landed, request.bytes);
    return true;
  }
  return rsm_gda_settle(&errand.request, &errand.atomic, landed);
}

// The word's `op` is any rsm_gda_operation that needs no buffer.
RSM_OUT_OF_LINE uint64_t send_word(Caller caller, AtomicRequest word) {
  WordErrand errand;
  errand.caller = caller;
  aim(errand, word.op, word.word, word.pe, word.bytes);
  errand.request.value = word.value;
  errand.request.expected = word.expected;
  errand.request.local = as_number(state_of(caller.world)->staging) + RSM_GDA_DISCARD_OFFSET;
  const bool loops = word.op < RSM_GDA_READ && rsm_gda_is_masked(word.op, word.bytes) &&
                     state_of(caller.world)->has_masked_atomics == 0;
  errand.sends = true;
  errand.waits = word.fetches || loops;
  errand.atomic.bytes = 0;
  if (loops) {
    errand.atomic = errand.request;
    errand.request = rsm_gda_first_attempt(&errand.atomic);
  }
  RSM_NO_UNROLL
  do {
    errand.crowd = Crowd::here(kAtWord);
    take_page(errand, errand.waits);
    if (errand.waits)
      errand.request.local = place_in_page(errand, errand.crowd.rank());
    send(errand);
  } while (!take_result(errand));
  return errand.request.value;
}

} // namespace rocshmem_detail::gda
