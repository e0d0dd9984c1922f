// Point-to-point device calls: put, get, signal, atomic, fence and quiet.
#pragma once

#include <rocshmem/detail/rma/route.hpp>

namespace rocshmem_detail {

// The body of every put and get. `blocking` matters only over a network: between mapped peers there
// is nothing to gain by returning early.
template <class Group, Direction kDirection, int kLevels>
RSM_INLINE int transfer(const Call &call, const Tile<kLevels> &tile, int rank,
                        bool blocking = true) {
  constexpr bool kPut = kDirection == Direction::kPut;
  const Side local = kPut ? tile.source : tile.dest;
  const Target target =
      find_target<Group>(call, kPut ? RSM_OP_PUT : RSM_OP_GET, kPut ? tile.dest : tile.source,
                         local, tile.shape.run * count_runs(tile.shape), rank);
  if (target.pe < 0)
    return ROCSHMEM_ERROR;

  Group::sync();
  if (tile.shape.run == 0)
    return ROCSHMEM_SUCCESS;
  if constexpr (kPut)
    route::put<Group>(call, target, local.origin, tile.shape, blocking);
  else
    route::get<Group>(call, local.origin, target, tile.shape, blocking);
  gather_stores<Group>();
  return ROCSHMEM_SUCCESS;
}

template <class Group>
RSM_INLINE void put(const Call &call, void *dest, const void *source, size_t bytes, int rank) {
  transfer<Group, Direction::kPut>(call, buffers(dest, source, bytes), rank);
}

template <class Group>
RSM_INLINE void get(const Call &call, void *dest, const void *source, size_t bytes, int rank) {
  transfer<Group, Direction::kGet>(call, buffers(dest, source, bytes), rank);
}

template <class Group>
RSM_INLINE void put_nbi(const Call &call, void *dest, const void *source, size_t bytes, int rank) {
  transfer<Group, Direction::kPut>(call, buffers(dest, source, bytes), rank, false);
}

template <class Group>
RSM_INLINE void get_nbi(const Call &call, void *dest, const void *source, size_t bytes, int rank) {
  transfer<Group, Direction::kGet>(call, buffers(dest, source, bytes), rank, false);
}

template <class Group>
RSM_INLINE void store(const Call &call, void *dest, size_t bytes, uint64_t bits, int rank) {
  route::store(call, find_word(call, RSM_OP_PUT, dest, bytes, rank), bytes, bits);
  platform::complete_stores();
}

template <class Group>
RSM_INLINE uint64_t load(const Call &call, const void *source, size_t bytes, int rank) {
  const uint64_t bits = route::load(call, find_word(call, RSM_OP_GET, source, bytes, rank), bytes);
  platform::acquire(); // Pairs with the peer's quiet, for programs that poll a flag with this.
  return bits;
}

template <class Group>
RSM_INLINE uint64_t atomic(const Call &call, int op, void *word, size_t bytes, uint64_t value,
                           uint64_t expected, int rank, int operation = RSM_OP_ATOMIC) {
  const Target target = find_word(call, operation, word, bytes, rank);
  const uint64_t old = route::atomic(call, op, target, bytes, value, expected);
  if (call.returns)
    platform::acquire(); // Pairs with the quiet before another PE's atomic on this word.
  else
    platform::complete_stores();
  return old;
}

RSM_INLINE bool is_signal_op(int op) {
  return op == ROCSHMEM_SIGNAL_SET || op == ROCSHMEM_SIGNAL_ADD;
}

// Refuses the arguments for which signal() would end the job. It sends and counts nothing.
template <class Group>
RSM_INLINE int check_signal(const Call &call, const uint64_t *word, int op, int rank) {
  constexpr size_t kBytes = sizeof *word;
  const auto address = reinterpret_cast<uintptr_t>(word);
  const bool on_mapped_heap = find_mapped_target(call, buffer_side(word, kBytes), rank).by_ipc;
  if (!RSM_RARELY(!all_hold(on_mapped_heap, is_signal_op(op), address % kBytes == 0)))
    return ROCSHMEM_SUCCESS;
  if (!is_signal_op(op))
    return refuse<Group>(call, rsm_describe(RSM_BAD_SIGNAL_OP, op, 0, 0));
  if (address % kBytes != 0)
    return refuse<Group>(call, rsm_describe(RSM_MISALIGNED, as_number(word), kBytes, 0));
  if (find_any_target(call, address, kBytes, rank, false, Group::lane() == 0).pe < 0)
    return ROCSHMEM_ERROR;
  if (call.inspected())
    check_allocation(call, address, kBytes);
  return ROCSHMEM_SUCCESS;
}

template <class Group>
RSM_INLINE void signal(const Call &call, uint64_t *word, uint64_t value, int op, int rank) {
  if (!is_signal_op(op))
    fail(call, rsm_describe(RSM_BAD_SIGNAL_OP, op, 0, 0));
  if (Group::lane() == 0)
    atomic<Thread>(call, op == ROCSHMEM_SIGNAL_SET ? RSM_ATOMIC_SET : RSM_ATOMIC_ADD, word,
                   sizeof *word, value, 0, rank, RSM_OP_SIGNAL);
  Group::sync();
}

template <class Group>
RSM_INLINE void put_signal(const Call &call, void *dest, const void *source, size_t bytes,
                           uint64_t *word, uint64_t value, int op, int rank) {
  put<Group>(call, dest, source, bytes, rank);
  signal<Group>(call, word, value, op, rank);
}

template <class Group>
RSM_INLINE void put_signal_nbi(const Call &call, void *dest, const void *source, size_t bytes,
                               uint64_t *word, uint64_t value, int op, int rank) {
  put_nbi<Group>(call, dest, source, bytes, rank);
  signal<Group>(call, word, value, op, rank);
}

template <class Group>
RSM_INLINE uint64_t signal_fetch(const Call & /*call*/, const uint64_t *word) {
  uint64_t value = 0;
  if (Group::lane() == 0) {
    value = platform::load_relaxed(word);
    platform::acquire(); // Pairs with the release before the signal's atomic.
  }
  Group::sync();
  return Group::from_first_lane(value);
}

template <class Group> RSM_INLINE void quiet(const Call &call) { route::quiet(call); }

template <class Group> RSM_INLINE void fence(const Call &call) { route::fence(call); }

RSM_INLINE void check_rank(const Call &call, int rank) {
  if (static_cast<unsigned>(rank) >= static_cast<unsigned>(call.team().size))
    fail(call, rsm_describe(RSM_BAD_PE, rank, call.team().size, 0));
}

template <class Group> RSM_INLINE void fence_peer(const Call &call, int rank) {
  check_rank(call, rank);
  route::fence(call);
}

template <class Group>
RSM_INLINE void quiet_peers(const Call &call, const int *ranks, size_t count) {
  for (size_t i = 0; i < count; ++i)
    check_rank(call, ranks[i]);
  route::quiet(call);
}

// The body of rocshmem_ptr. Gives null unless the address is symmetric and the peer is mapped.
template <class Group> RSM_INLINE void *pointer(const Call &call, const void *address, int pe) {
  check_rank(call, pe);
  const Symmetric found = find_symmetric(call, buffer_side(address, 1));
  char *const copy = found ? route::locate(found, rsm_world_pe(call.team(), pe)) : nullptr;
  return rsm_is_unmapped(copy) ? nullptr : copy;
}

} // namespace rocshmem_detail
