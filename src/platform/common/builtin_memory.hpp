// System-scope memory operations from the compiler's builtins, whose default scope is the system.
#pragma once

#include <cstdint>

namespace rocshmem_detail::platform {

template <class Word> RSM_INLINE Word load_relaxed(const Word *from) {
  return __atomic_load_n(from, __ATOMIC_RELAXED);
}

template <class Word> RSM_INLINE void store_relaxed(Word *to, Word value) {
  __atomic_store_n(to, value, __ATOMIC_RELAXED);
}

// Two neighbouring words, 16-byte aligned. Each is atomic; the pair need not be.
RSM_INLINE void load_pair(const uint64_t *from, uint64_t &first, uint64_t &second) {
  first = load_relaxed(from);
  second = load_relaxed(from + 1);
}

RSM_INLINE void store_pair(uint64_t *to, uint64_t first, uint64_t second) {
  store_relaxed(to, first);
  store_relaxed(to + 1, second);
}

template <class Word> RSM_INLINE Word fetch_add(Word *to, Word value) {
  return __atomic_fetch_add(to, value, __ATOMIC_RELAXED);
}

template <class Word> RSM_INLINE Word exchange(Word *to, Word value) {
  return __atomic_exchange_n(to, value, __ATOMIC_RELAXED);
}

template <class Word> RSM_INLINE Word compare_exchange(Word *to, Word expected, Word value) {
  __atomic_compare_exchange_n(to, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

// The bitwise atomics are loops: PCIe has none, and gcc 12.2 miscompiles its builtins in a switch.
template <class Word, class Change> RSM_INLINE Word fetch_changed(Word *to, Change change) {
  for (Word old = load_relaxed(to);;) {
    const Word seen = compare_exchange(to, old, change(old));
    if (seen == old)
      return old;
    old = seen;
  }
}

template <class Word> RSM_INLINE Word fetch_and(Word *to, Word value) {
  return fetch_changed(to, [=](Word old) { return old & value; });
}

template <class Word> RSM_INLINE Word fetch_or(Word *to, Word value) {
  return fetch_changed(to, [=](Word old) { return old | value; });
}

template <class Word> RSM_INLINE Word fetch_xor(Word *to, Word value) {
  return fetch_changed(to, [=](Word old) { return old ^ value; });
}

RSM_INLINE void admit_next_launch() {}

} // namespace rocshmem_detail::platform
