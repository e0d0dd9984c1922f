// Operations on one element: stores, loads and atomics.
#pragma once

#include <rocshmem/detail/core/transfer.hpp>
#include <rocshmem/detail/gda/staging.hpp>

namespace rocshmem_detail::gda {

RSM_OUT_OF_LINE uint64_t take_result(Errand &errand) {
  const rsm_gda_request &request = errand.request;
  const uint64_t landed =
      errand.waits ? platform::load_relaxed(reinterpret_cast<const uint64_t *>(request.local)) : 0;
  give_page(errand);
  return request.operation == RSM_GDA_READ ? landed & (~uint64_t{0} >> (64 - 8 * request.bytes))
                                           : rsm_gda_result(landed, request.bytes);
}

// The word's `op` is any rsm_gda_operation that needs no buffer.
RSM_OUT_OF_LINE uint64_t send_word(Caller caller, AtomicRequest word) {
  Errand errand;
  errand.caller = caller;
  aim(errand, word.op, word.word, word.pe, word.bytes);
  errand.request.value = word.value;
  errand.request.expected = word.expected;
  errand.request.local = as_number(state_of(caller.world)->staging) + RSM_GDA_DISCARD_OFFSET;
  errand.sends = true;
  errand.waits = word.fetches;
  errand.crowd = Crowd::here(kAtWord);
  take_page(errand, errand.waits);
  if (errand.waits)
    errand.request.local = place_in_page(errand, errand.crowd.rank());
  send(errand);
  return take_result(errand);
}

} // namespace rocshmem_detail::gda
