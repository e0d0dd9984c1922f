// The device primitives that the amd and cpu platforms share, for their device.hpp to include.
// src/platform/README.md gives the contract of each.
#pragma once

#include <cstdint>

namespace rocshmem_detail::platform {

// Atomics. The default scope of the compiler's builtins is the system.

template <class Word> RSM_INLINE Word load_relaxed(const Word *from) {
  return __atomic_load_n(from, __ATOMIC_RELAXED);
}

template <class Word> RSM_INLINE void store_relaxed(Word *to, Word value) {
  __atomic_store_n(to, value, __ATOMIC_RELAXED);
}

RSM_INLINE void load_pair(const uint64_t *from, uint64_t &first, uint64_t &second) {
  first = load_relaxed(from);
  second = load_relaxed(from + 1);
}

RSM_INLINE void store_pair(uint64_t *to, uint64_t first, uint64_t second) {
  store_relaxed(to, first);
  store_relaxed(to + 1, second);
}

struct WordPair {
  uint32_t halves[4];
};

RSM_INLINE void load_pair_if(bool condition, const void *from, WordPair &pair) {
  if (!condition)
    return;
  uint64_t first = 0;
  uint64_t second = 0;
  load_pair(static_cast<const uint64_t *>(from), first, second);
  pair = {{static_cast<uint32_t>(first), static_cast<uint32_t>(first >> 32),
           static_cast<uint32_t>(second), static_cast<uint32_t>(second >> 32)}};
}

RSM_INLINE void store_pair_if(bool condition, void *to, const WordPair &pair) {
  if (condition)
    store_pair(static_cast<uint64_t *>(to), uint64_t{pair.halves[1]} << 32 | pair.halves[0],
               uint64_t{pair.halves[3]} << 32 | pair.halves[2]);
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

// The bitwise atomics are compare-and-swap loops, because PCIe has no such operations, and because
// gcc 12.2 miscompiles its bitwise builtins inside a switch.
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

// Copies.

template <class Unit> RSM_INLINE Unit load_once(const Unit *from) { return *from; }

template <class Unit> RSM_INLINE void store_once(Unit *to, const Unit &value) { *to = value; }

// Launches. Here a kernel never starts before the previous one in its stream has ended.

RSM_INLINE void admit_next_launch() {}

RSM_INLINE void await_previous_launch() {}

// device.hpp defines these two.
RSM_INLINE void release();
RSM_INLINE void release_to_device();

RSM_INLINE void release_earlier_kernels() { release(); }

RSM_INLINE void release_and_increment(uint64_t *counter) {
  release_to_device();
  fetch_add(counter, uint64_t{1});
}

template <class Kernel>
hipError_t launch(Kernel kernel, unsigned workgroups, unsigned threads, void **args,
                  hipStream_t stream, bool /*may_start_early*/) {
  return hipLaunchKernel(RSM_KERNEL_HANDLE(kernel), dim3(workgroups), dim3(threads), args, 0,
                         stream);
}

// 16-bit floats.

RSM_INLINE uint16_t float_to_bfloat16(float value); // device.hpp defines it.

RSM_INLINE uint32_t floats_to_bfloat16s(float low, float high) {
  return uint32_t{float_to_bfloat16(high)} << 16 | float_to_bfloat16(low);
}

} // namespace rocshmem_detail::platform
