// HIP's device functions that CUDA lacks or spells otherwise, and what common/hip/amd_builtins.hpp
// needs of a platform.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// CUDA no longer has the forms without a mask. Here every live lane of the wave must call them.
#define __shfl(...) __shfl_sync(~0U, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(~0U, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(~0U, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(~0U, __VA_ARGS__)
#define __ballot(predicate) __ballot_sync(~0U, predicate)
#define __all(predicate) __all_sync(~0U, predicate)
#define __match_any(value) __match_any_sync(~0U, value)
#define __match_all(value, all_match) __match_all_sync(~0U, value, all_match)

// libcu++ has a class of this name, which survives only a plain renaming.
#define __any rsm_any
__device__ inline int rsm_any(int predicate) { return __any_sync(~0U, predicate); }

__device__ inline unsigned __lane_id() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
}

__device__ inline unsigned __smid() {
  unsigned number;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(number));
  return number;
}

// Counts nanoseconds.
__device__ inline long long wall_clock64() {
  long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

#ifdef __CUDA_ARCH__
// nvcc cannot overload on __device__, but it lets the device's pass define the C library's
// function.
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20040
extern "C" __host__ __device__ inline void abort() noexcept {
  __trap();
  __builtin_unreachable();
}
#pragma nv_diagnostic pop
#endif

namespace rocshmem_detail::hip {

__device__ inline uint64_t active_lanes(int /*line*/) { return __activemask(); }

__device__ inline uint32_t read_first(uint32_t value, int /*line*/) {
  const unsigned active = __activemask();
  return __shfl_sync(active, value, __ffs(static_cast<int>(active)) - 1);
}

__device__ inline uint64_t ballot(bool predicate, int /*line*/) { return __ballot(predicate); }

template <class Bits> __device__ Bits read_lane(Bits value, int lane, int /*line*/) {
  const unsigned present = __ballot(true);
  const Bits read = __shfl(value, lane);
  return (present >> lane & 1) != 0 ? read : 0;
}

__device__ inline void sync_wave(int /*line*/) { __syncwarp(); }

__device__ inline void fence(bool is_local) {
  is_local ? __threadfence_block() : __threadfence_system();
}

__device__ inline void pause(unsigned nanoseconds) { __nanosleep(nanoseconds); }

// CUDA's streaming accesses take global memory, and only its own types.
template <class T>
using StreamedBits = std::conditional_t<sizeof(T) == 16, uint4, UnsignedOf<sizeof(T)>>;
template <class T> constexpr bool kIsStreamed = sizeof(T) <= 16 && alignof(T) == sizeof(T);

} // namespace rocshmem_detail::hip

template <class T> __device__ T __builtin_nontemporal_load(const T *from) {
  using namespace rocshmem_detail::hip;
  if constexpr (kIsStreamed<T>)
    if (__isGlobal(from))
      return from_bits<T>(__ldcs(reinterpret_cast<const StreamedBits<T> *>(from)));
  return *from;
}

template <class T> __device__ T __builtin_nontemporal_load(const volatile T *from) { return *from; }

template <class T>
__device__ void __builtin_nontemporal_store(rocshmem_detail::hip::Operand<T> value, T *to) {
  using namespace rocshmem_detail::hip;
  if constexpr (kIsStreamed<T> && !std::is_volatile_v<T>)
    if (__isGlobal(to))
      return __stcs(reinterpret_cast<StreamedBits<T> *>(to), from_bits<StreamedBits<T>>(value));
  *to = value;
}
