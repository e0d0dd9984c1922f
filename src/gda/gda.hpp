// The GDA (GPU Direct Async) transport on the device: kernels write WQEs and ring the NIC's
// doorbell themselves. Stores, loads, atomics and quiet are here, and puts and gets are in
// transfer.hpp.
#pragma once

#include <rocshmem/detail/gda/transfer.hpp>

namespace rocshmem_detail::gda {

// Reads the value that a load or an atomic has fetched, and releases the staging page.
RSM_OUT_OF_LINE uint64_t take_result(Request &request) {
  const rsm_gda_request &wqe = request.wqe;
  const uint64_t fetched =
      request.waits ? platform::load_relaxed(reinterpret_cast<const uint64_t *>(wqe.local)) : 0;
  release_page(request);
  return wqe.operation == RSM_GDA_READ ? fetched & (~uint64_t{0} >> (64 - 8 * wqe.bytes))
                                       : rsm_mlx5_atomic_result(fetched, wqe.bytes);
}

// An operation on one element. `word.op` is an rsm_atomic, RSM_GDA_READ or RSM_GDA_WRITE_VALUE.
RSM_OUT_OF_LINE uint64_t send_word(Caller caller, AtomicRequest word) {
  Request request;
  request.caller = caller;
  begin_request(request, word.op, word.word, word.pe, word.queue, word.bytes);
  request.wqe.value = word.value;
  request.wqe.expected = word.expected;
  request.wqe.local = as_number(state_of(caller.world)->staging) + RSM_GDA_DISCARD_OFFSET;
  request.sends = true;
  request.waits = word.fetches;
  request.active = ActiveLanes::here(kAtWord);
  acquire_page(request, request.waits);
  if (request.waits)
    request.wqe.local = address_in_page(request, request.active.rank());
  send(request);
  return take_result(request);
}

RSM_INLINE void store(const Caller &caller, uint64_t dest, int pe, size_t bytes, uint64_t bits,
                      uint8_t queue) {
  send_word(caller,
            {dest, bits, 0, pe, RSM_GDA_WRITE_VALUE, static_cast<uint8_t>(bytes), false, queue});
}

RSM_INLINE uint64_t load(const Caller &caller, uint64_t source, int pe, size_t bytes,
                         uint8_t queue) {
  return send_word(caller,
                   {source, 0, 0, pe, RSM_GDA_READ, static_cast<uint8_t>(bytes), true, queue});
}

RSM_INLINE uint64_t atomic(const Caller &caller, const AtomicRequest &request) {
  return send_word(caller, request);
}

// A quiet posts nothing. Every earlier operation, from any wave, is in a send queue already.
RSM_OUT_OF_LINE void quiet(Caller caller, unsigned queue) {
  const rsm_gda_state *state = state_of(caller.world);
  const ActiveLanes all = ActiveLanes::here(kAtQuiet);
  all.sync();
  // The lanes of a wave may be in different contexts.
  all.for_each_key(queue, [&](ActiveLanes active) {
    const unsigned first = state->qp_of_queue[queue] * state->n_pes;
    const unsigned end =
        first + state->n_pes * (queue == RSM_DEFAULT_QUEUE ? state->qps_to_peer : 1);
    RSM_NO_UNROLL
    for (unsigned index = first + active.rank(); index < end; index += active.size())
      drain(caller, &state->qps[index]);
  });
  all.sync();
  platform::acquire(); // Pairs with the NIC's CQEs, which follow the data of gets.
}

} // namespace rocshmem_detail::gda
