// GDA on the device: kernels turn each operation into the NIC's entries, and post them themselves.
#pragma once

#include <rocshmem/detail/gda/pieces.hpp>
#include <rocshmem/detail/gda/words.hpp>

namespace rocshmem_detail::gda {

RSM_INLINE void store(const Caller &caller, uint64_t dest, int pe, size_t bytes, uint64_t bits) {
  send_word(caller, {dest, bits, 0, pe, RSM_GDA_WRITE_VALUE, static_cast<uint8_t>(bytes), false});
}

RSM_INLINE uint64_t load(const Caller &caller, uint64_t source, int pe, size_t bytes) {
  return send_word(caller, {source, 0, 0, pe, RSM_GDA_READ, static_cast<uint8_t>(bytes), true});
}

RSM_INLINE uint64_t atomic(const Caller &caller, const AtomicRequest &request) {
  return send_word(caller, request);
}

// It posts nothing: whatever came before it, from any wave, is in a queue already.
RSM_OUT_OF_LINE void quiet(Caller caller) {
  const ActiveLanes active = ActiveLanes::here(kAtQuiet);
  active.sync();
  RSM_NO_UNROLL
  for (unsigned pe = active.rank(); pe < state_of(caller.world)->n_pes; pe += active.size())
    drain(caller, &state_of(caller.world)->queues[pe]);
  active.sync();
  platform::acquire(); // Pairs with the NIC's completions, which follow the data of gets.
}

} // namespace rocshmem_detail::gda
