// Picks the job's network back end. Each keeps issue order for each peer, over all of a PE's waves
// and kernels, and releases the caller's earlier stores before an operation can be seen.
#pragma once

#include <rocshmem/rocshmem_config.h>

#include <rocshmem/detail/diag/inspection.hpp>
#include <rocshmem/detail/gda/gda.hpp>
#include <rocshmem/detail/ro/ro.hpp>

namespace rocshmem_detail::network {

RSM_INLINE bool on_gda([[maybe_unused]] Caller caller) {
#ifdef USE_GDA
  return caller.world->backend == RSM_BACKEND_GDA;
#else
  return false;
#endif
}

// A kernel makes one call for each operation, and the choice lies behind it. Otherwise the compiler
// shapes the path to mapped peers round these, and slows it.

// Every lane of the group calls.
template <class Group>
RSM_OUT_OF_LINE void move(Caller caller, Transfer transfer, Direction direction) {
  const int operation = direction == Direction::kPut ? RSM_OP_PUT : RSM_OP_GET;
  rsm_tally *const tally =
      transfer.timed && Group::lane() == 0 ? find_tally(caller, operation, transfer.pe) : nullptr;
  add_time(tally, true);
  gather_stores<Group>();
  if (on_gda(caller))
    gda::move(caller, transfer, direction == Direction::kPut, Group::size());
  else
    ro::move<Group>(caller, transfer, direction);
  add_time(tally, false);
}

// One aligned element, which arrives whole.
RSM_OUT_OF_LINE void store(Caller caller, uint64_t dest, int pe, unsigned bytes, uint64_t bits) {
  return on_gda(caller) ? gda::store(caller, dest, pe, bytes, bits)
                        : ro::store(caller, dest, pe, bytes, bits);
}

RSM_OUT_OF_LINE uint64_t load(Caller caller, uint64_t source, int pe, unsigned bytes) {
  return on_gda(caller) ? gda::load(caller, source, pe, bytes)
                        : ro::load(caller, source, pe, bytes);
}

RSM_OUT_OF_LINE uint64_t atomic(Caller caller, AtomicRequest request, bool peer_is_mapped) {
  const bool detours = peer_is_mapped && !request.fetches;
  const uint64_t old = on_gda(caller) ? gda::atomic(caller, request) : ro::atomic(caller, request);
  if (detours) {
    platform::release_to_device(); // Pairs with the acquire in fence(), whose quiet must cover it.
    platform::fetch_add(&caller.world->detoured_atomics, 1U);
  }
  return old;
}

// Completes all that this PE's kernels have issued so far, and acquires what gets have brought.
RSM_OUT_OF_LINE void quiet(Caller caller) {
  return on_gda(caller) ? gda::quiet(caller) : ro::quiet(caller);
}

// The queues are in order already. But a plain store to a mapped peer would overtake an atomic that
// is on its way there through the network.
RSM_OUT_OF_LINE void fence(Caller caller) {
  const uint32_t sent = platform::load_relaxed(&caller.world->detoured_atomics);
  if (sent == platform::load_relaxed(&caller.world->fenced_atomics))
    return;
  platform::acquire();
  quiet(caller);
  platform::store_relaxed(&caller.world->fenced_atomics, sent);
}

// A grid must be a single workgroup.
template <class Group, Direction kDirection, int kLevels>
RSM_INLINE void transfer(const Call &call, const char *remote, int pe, char *local,
                         const Shape<kLevels> &shape, bool blocks, bool timed = false) {
  platform::seldom_runs();
  const size_t runs = count_runs(shape);
  const rsm_shape data = shape_as_data(shape, kDirection);
  const Transfer transfer{static_cast<uint64_t>(as_number(remote)),
                          local,
                          shape.run * runs,
                          kLevels > 0 && runs > 1 ? &data : nullptr,
                          pe,
                          blocks,
                          timed};
  move<Local<Group>>(call, transfer, kDirection);
}

} // namespace rocshmem_detail::network
