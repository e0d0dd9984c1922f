// Passes a kernel's operations to the job's network transport, GDA or RO. Both keep the issue order
// for each peer and queue, over all of a PE's waves and kernels. The exception is that RO's large
// puts may pass earlier operations, unless a fence lies between. Both release the
// caller's earlier stores before an operation becomes visible.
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

// The transport is chosen inside these out-of-line functions, so that a kernel has just one call
// for each operation. With the choice inlined, the compiler makes the path to mapped peers slower.

// A put or get. Every lane of the group must call.
template <class Group>
RSM_OUT_OF_LINE void move(Caller caller, Transfer transfer, Direction direction) {
  const int operation = direction == Direction::kPut ? RSM_OP_PUT : RSM_OP_GET;
  rsm_counters *const counters = transfer.timed && Group::lane() == 0
                                     ? find_counters(caller, operation, transfer.pe)
                                     : nullptr;
  add_time(counters, true);
  gather_stores<Group>();
  if (on_gda(caller))
    gda::move(caller, transfer, direction == Direction::kPut, Group::size());
  else
    ro::move<Group>(caller, transfer, direction);
  add_time(counters, false);
}

// Puts one aligned element, which arrives whole.
RSM_OUT_OF_LINE void store(Caller caller, uint64_t dest, int pe, unsigned bytes, uint64_t bits,
                           uint8_t queue = RSM_DEFAULT_QUEUE) {
  return on_gda(caller) ? gda::store(caller, dest, pe, bytes, bits, queue)
                        : ro::store(caller, dest, pe, bytes, bits);
}

RSM_OUT_OF_LINE uint64_t load(Caller caller, uint64_t source, int pe, unsigned bytes,
                              uint8_t queue) {
  return on_gda(caller) ? gda::load(caller, source, pe, bytes, queue)
                        : ro::load(caller, source, pe, bytes);
}

RSM_OUT_OF_LINE uint64_t atomic(Caller caller, AtomicRequest request, bool peer_is_mapped) {
  const bool needs_fence = peer_is_mapped && !request.fetches;
  const uint64_t old = on_gda(caller) ? gda::atomic(caller, request) : ro::atomic(caller, request);
  if (needs_fence) {
    platform::release_to_device(); // Pairs with the acquire in fence(), whose quiet must cover it.
    platform::fetch_add(&caller.world->mapped_atomics_sent, 1U);
  }
  return old;
}

// Completes the operations that this PE's kernels have put in a queue, and acquires the data of
// gets.
RSM_OUT_OF_LINE void quiet(Caller caller, unsigned queue = RSM_DEFAULT_QUEUE) {
  return on_gda(caller) ? gda::quiet(caller, queue) : ro::quiet(caller);
}

// A plain store to a mapped peer could overtake an atomic that is going there through the network,
// so a fence also waits for such atomics.
RSM_OUT_OF_LINE void fence(Caller caller) {
  if (!on_gda(caller))
    ro::fence(caller);
  const uint32_t sent = platform::load_relaxed(&caller.world->mapped_atomics_sent);
  if (sent == platform::load_relaxed(&caller.world->mapped_atomics_fenced))
    return;
  platform::acquire(); // Pairs with the release in atomic().
  quiet(caller);
  platform::store_relaxed(&caller.world->mapped_atomics_fenced, sent);
}

// Turns a shape into plain data, and moves it. If the group is a grid, it must have only one
// workgroup.
template <class Group, Direction kDirection, int kLevels>
RSM_INLINE void transfer(const Call &call, const char *remote, int pe, char *local,
                         const Shape<kLevels> &shape, bool blocking, bool timed = false) {
  platform::mark_cold();
  const size_t runs = count_runs(shape);
  const rsm_shape data = shape_as_data(shape, kDirection);
  const Transfer transfer{static_cast<uint64_t>(as_number(remote)),
                          local,
                          shape.run * runs,
                          kLevels > 0 && runs > 1 ? &data : nullptr,
                          pe,
                          blocking,
                          timed,
                          call.queue()};
  move<Local<Group>>(call, transfer, kDirection);
}

} // namespace rocshmem_detail::network
