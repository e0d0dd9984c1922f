// Operations on one element: stores, loads and atomics.
#pragma once

#include <rocshmem/detail/gda/staging.hpp>
#include <rocshmem/detail/world/network.hpp>

namespace rocshmem_detail::gda {

RSM_OUT_OF_LINE uint64_t take_result(Request &request) {
  const rsm_gda_request &wqe = request.wqe;
  const uint64_t landed =
      request.waits ? platform::load_relaxed(reinterpret_cast<const uint64_t *>(wqe.local)) : 0;
  give_page(request);
  return wqe.operation == RSM_GDA_READ ? landed & (~uint64_t{0} >> (64 - 8 * wqe.bytes))
                                       : rsm_gda_result(landed, wqe.bytes);
}

// The word's `op` is any rsm_gda_operation that needs no buffer.
RSM_OUT_OF_LINE uint64_t send_word(Caller caller, AtomicRequest word) {
  Request request;
  request.caller = caller;
  aim(request, word.op, word.word, word.pe, word.bytes);
  request.wqe.value = word.value;
  request.wqe.expected = word.expected;
  request.wqe.local = as_number(state_of(caller.world)->staging) + RSM_GDA_DISCARD_OFFSET;
  request.sends = true;
  request.waits = word.fetches;
  request.active = ActiveLanes::here(kAtWord);
  take_page(request, request.waits);
  if (request.waits)
    request.wqe.local = place_in_page(request, request.active.rank());
  send(request);
  return take_result(request);
}

} // namespace rocshmem_detail::gda
