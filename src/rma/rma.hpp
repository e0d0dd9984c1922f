// Point-to-point device calls: put, get, signal, atomic, fence and quiet.
#pragma once

#include <rocshmem/detail/rma/route.hpp>

namespace rocshmem_detail {

// The far end of an operation, or what is wrong with it.
struct Target {
  Symmetric address;
  int pe;
  rsm_problem problem;
};

RSM_INLINE Target find_target(const Call &call, Side remote, int rank) {
  const rsm_team_shape team = call.team();
  if (static_cast<unsigned>(rank) >= static_cast<unsigned>(team.size))
    return {{}, 0, rsm_describe(RSM_BAD_PE, rank, team.size, 0)};
  const Symmetric address = find_symmetric(call, remote);
  if (!address && remote.high != remote.low)
    return {{}, 0, describe_side(RSM_NOT_SYMMETRIC, remote)};
  return {address, rsm_world_pe(team, rank), {}};
}

RSM_INLINE Target find_word(const Call &call, const void *word, size_t bytes, int rank) {
  const Target target = find_target(call, buffer_side(word, bytes), rank);
  if (target.problem.kind != RSM_NO_PROBLEM)
    fail(call, target.problem);
  if (target.address.offset % bytes != 0)
    fail(call, rsm_describe(RSM_MISALIGNED, as_number(word), static_cast<int64_t>(bytes), 0));
  return target;
}

// Every put and get. Only over a network is there anything to gain by not blocking.
template <class Group, Direction kDirection, int kLevels>
RSM_INLINE int transfer(const Call &call, const Tile<kLevels> &tile, int rank, bool blocks = true) {
  constexpr bool kPut = kDirection == Direction::kPut;
  const Target target = find_target(call, kPut ? tile.dest : tile.source, rank);
  const Side local = kPut ? tile.source : tile.dest;
  if (target.problem.kind != RSM_NO_PROBLEM)
    return refuse<Group>(call, target.problem);
  if (local.origin == nullptr && tile.shape.run != 0)
    return refuse<Group>(call, rsm_describe(RSM_NULL_BUFFER, local.high - local.low, 0, 0));

  Group::sync();
  if (tile.shape.run == 0)
    return ROCSHMEM_SUCCESS;
  if constexpr (kPut)
    route::put<Group>(call, target.address, target.pe, local.origin, tile.shape, blocks);
  else
    route::get<Group>(call, local.origin, target.address, target.pe, tile.shape, blocks);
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
  const Target target = find_word(call, dest, bytes, rank);
  route::store(call, target.address, target.pe, bytes, bits);
  platform::complete_stores();
}

template <class Group>
RSM_INLINE uint64_t load(const Call &call, const void *source, size_t bytes, int rank) {
  const Target target = find_word(call, source, bytes, rank);
  const uint64_t bits = route::load(call, target.address, target.pe, bytes);
  platform::acquire(); // Pairs with the peer's quiet: programs poll a flag with g.
  return bits;
}

template <class Group>
RSM_INLINE uint64_t atomic(const Call &call, int op, void *word, size_t bytes, uint64_t value,
                           uint64_t expected, int rank) {
  const Target target = find_word(call, word, bytes, rank);
  const uint64_t old = route::atomic(call, op, target.address, target.pe, bytes, value, expected);
  if (call.returns)
    platform::acquire(); // Pairs with the quiet before another PE's atomic on this word.
  else
    platform::complete_stores();
  return old;
}

template <class Group>
RSM_INLINE void signal(const Call &call, uint64_t *word, uint64_t value, int op, int rank) {
  if (op != ROCSHMEM_SIGNAL_SET && op != ROCSHMEM_SIGNAL_ADD)
    fail(call, rsm_describe(RSM_BAD_SIGNAL_OP, op, 0, 0));
  if (Group::lane() == 0)
    atomic<Thread>(call, op == ROCSHMEM_SIGNAL_SET ? RSM_ATOMIC_SET : RSM_ATOMIC_ADD, word,
                   sizeof *word, value, 0, rank);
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
    platform::acquire(); // Pairs with the quiet before the signal.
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

template <class Group> RSM_INLINE void *pointer(const Call &call, const void *address, int pe) {
  const Target target = find_target(call, buffer_side(address, 1), pe);
  if (target.problem.kind == RSM_BAD_PE)
    fail(call, target.problem);
  char *const copy = target.address ? route::locate(target.address, target.pe) : nullptr;
  return rsm_is_far(copy) ? nullptr : copy;
}

} // namespace rocshmem_detail
