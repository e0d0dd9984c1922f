// The IPC transport on the device, which reaches a mapped peer with plain loads, stores and
// atomics.
#pragma once

#include <rocshmem/detail/tile/shape.hpp>

namespace rocshmem_detail::ipc {

template <class T> RSM_INLINE T apply_atomic(int op, T *word, T value, T expected) {
  switch (op) {
  case RSM_ATOMIC_FETCH: return platform::load_relaxed(word);
  case RSM_ATOMIC_SET: platform::store_relaxed(word, value); return 0;
  case RSM_ATOMIC_SWAP: return platform::exchange(word, value);
  case RSM_ATOMIC_COMPARE_SWAP: return platform::compare_exchange(word, expected, value);
  case RSM_ATOMIC_ADD: return platform::fetch_add(word, value);
  case RSM_ATOMIC_AND: return platform::fetch_and(word, value);
  case RSM_ATOMIC_OR: return platform::fetch_or(word, value);
  default: return platform::fetch_xor(word, value);
  }
}

RSM_INLINE uint64_t atomic(int op, char *word, int pe, size_t bytes, uint64_t value,
                           uint64_t expected) {
  // Orders the caller's earlier puts before the atomic. Pairs with the acquire that ends every
  // wait.
  platform::release_before_atomic(pe, op != RSM_ATOMIC_FETCH);
  word = platform::as_global(word);
  if (bytes == sizeof(uint64_t))
    return apply_atomic(op, reinterpret_cast<uint64_t *>(word), value, expected);
  return apply_atomic(op, reinterpret_cast<uint32_t *>(word), static_cast<uint32_t>(value),
                      static_cast<uint32_t>(expected));
}

RSM_INLINE void fence() { platform::release_as_fence(); }

// Makes the next atomic follow the caller's puts to every mapped PE, and not only those to its
// target. Only the CPU executor needs this: on a GPU the atomic's own release does it.
RSM_INLINE void complete_before_atomic() { platform::deliver_delayed(); }

// The delay_* hooks let the CPU executor take a transfer over, and deliver it as late as the
// interface allows. On a GPU they give false.
template <class Group, int kLevels>
RSM_INLINE void put(char *dest, int pe, const char *source, const Shape<kLevels> &shape,
                    bool blocking) {
  if (!platform::delay_put<Group>(dest, source, shape, pe, blocking))
    move_shape(Copy{platform::as_global(dest), source}, shape, Group::share());
}

template <class Group, int kLevels>
RSM_INLINE void get(char *dest, const char *source, int pe, const Shape<kLevels> &shape,
                    bool blocking) {
  if (platform::delay_get<Group>(dest, source, shape, pe, blocking))
    return;
  platform::acquire(); // Drops cached lines, so that polling with a get sees the peer's release.
  move_shape(Copy{dest, platform::as_global(source)}, shape, Group::share());
}

RSM_INLINE uint64_t load(const char *from, size_t bytes) {
  switch (bytes) {
  case 1: return platform::load_relaxed(reinterpret_cast<const uint8_t *>(from));
  case 2: return platform::load_relaxed(reinterpret_cast<const uint16_t *>(from));
  case 4: return platform::load_relaxed(reinterpret_cast<const uint32_t *>(from));
  default: return platform::load_relaxed(reinterpret_cast<const uint64_t *>(from));
  }
}

RSM_INLINE void store(char *to, int pe, size_t bytes, uint64_t bits) {
  if (platform::delay_store(to, bytes, bits, pe))
    return;
  to = platform::as_global(to);
  switch (bytes) {
  case 1:
    return platform::store_relaxed(reinterpret_cast<uint8_t *>(to), static_cast<uint8_t>(bits));
  case 2:
    return platform::store_relaxed(reinterpret_cast<uint16_t *>(to), static_cast<uint16_t>(bits));
  case 4:
    return platform::store_relaxed(reinterpret_cast<uint32_t *>(to), static_cast<uint32_t>(bits));
  default: return platform::store_relaxed(reinterpret_cast<uint64_t *>(to), bits);
  }
}

} // namespace rocshmem_detail::ipc
