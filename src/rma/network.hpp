// Picks the job's network back end. Each keeps issue order for each peer, over all of a PE's waves
// and kernels, and releases the caller's earlier stores before an operation can be seen.
#pragma once

#include <rocshmem/rocshmem_config.h>

#include <rocshmem/detail/gda/gda.hpp>
#include <rocshmem/detail/ro/ro.hpp>

namespace rocshmem_detail::network {

RSM_INLINE bool on_gda([[maybe_unused]] const Call &call) {
#ifdef USE_GDA
  return call.world()->backend == RSM_BACKEND_GDA;
#else
  return false;
#endif
}

// Every lane of the group calls, after gather_stores.
template <class Group> RSM_INLINE void put(const Call &call, const Transfer &transfer) {
  return on_gda(call) ? gda::put<Group>(call, transfer) : ro::put<Group>(call, transfer);
}

template <class Group> RSM_INLINE void get(const Call &call, const Transfer &transfer) {
  return on_gda(call) ? gda::get<Group>(call, transfer) : ro::get<Group>(call, transfer);
}

// One aligned element, which arrives whole.
RSM_INLINE void store(const Call &call, uint64_t dest, int pe, size_t bytes, uint64_t bits) {
  return on_gda(call) ? gda::store(call, dest, pe, bytes, bits)
                      : ro::store(call, dest, pe, bytes, bits);
}

RSM_INLINE uint64_t load(const Call &call, uint64_t source, int pe, size_t bytes) {
  return on_gda(call) ? gda::load(call, source, pe, bytes) : ro::load(call, source, pe, bytes);
}

RSM_INLINE uint64_t send_atomic(const Call &call, const AtomicRequest &request) {
  return on_gda(call) ? gda::atomic(call, request) : ro::atomic(call, request);
}

// Completes all that this PE's kernels have issued so far, and acquires what gets have brought.
RSM_INLINE void quiet(const Call &call) {
  return on_gda(call) ? gda::quiet(call) : ro::quiet(call);
}

RSM_INLINE uint64_t atomic(const Call &call, const AtomicRequest &request, bool peer_is_mapped) {
  const uint64_t old = send_atomic(call, request);
  if (peer_is_mapped && !request.fetches) {
    platform::release_to_device(); // Pairs with the acquire in fence(), whose quiet must cover it.
    platform::fetch_add(&call.world()->detoured_atomics, 1U);
  }
  return old;
}

// The queues are in order already. But a plain store to a mapped peer would overtake an atomic that
// is on its way there through the network.
RSM_OUT_OF_LINE void fence(Call call) {
  const uint32_t sent = platform::load_relaxed(&call.world()->detoured_atomics);
  if (sent == platform::load_relaxed(&call.world()->fenced_atomics))
    return;
  platform::acquire();
  quiet(call);
  platform::store_relaxed(&call.world()->fenced_atomics, sent);
}

// A grid must be a single workgroup.
template <class Group, Direction kDirection, int kLevels>
RSM_INLINE void transfer(const Call &call, const char *remote, int pe, char *local,
                         const Shape<kLevels> &shape, bool blocks) {
  const size_t runs = count_runs(shape);
  const rsm_layout layout = layout_of(shape, kDirection);
  const Transfer transfer{static_cast<uint64_t>(as_number(remote)),    local, shape.run * runs,
                          kLevels > 0 && runs > 1 ? &layout : nullptr, pe,    blocks};
  gather_stores<Group>();
  if constexpr (kDirection == Direction::kPut)
    put<Local<Group>>(call, transfer);
  else
    get<Local<Group>>(call, transfer);
}

} // namespace rocshmem_detail::network
