// Device primitives on AMD GPUs. src/platform/README.md gives the contract of each, under the
// headings used below.
#pragma once

#include <rocshmem/detail/platform/tuning_abi.h>

#include <cstdint>
#include <rocshmem/detail/platform/passes.hpp>

#define RSM_INLINE __device__ inline __attribute__((always_inline))
#define RSM_INLINE_LAMBDA __attribute__((always_inline))
#define RSM_WORKGROUP_LOCAL __shared__
// A function that is never tail-called need not save registers, because its callers know which ones
// it uses. With clang 15 the calling kernels would then spill their own registers to memory.
#if __clang_major__ > 15
#define RSM_OUT_OF_LINE __device__ inline __attribute__((noinline, not_tail_called))
#else
#define RSM_OUT_OF_LINE __device__ inline __attribute__((noinline))
#endif
// This is not [[noreturn]], because clang 15 crashes on a kernel that has unreachable code both
// after a uniform branch and after a divergent one.
#define RSM_NO_RETURN __attribute__((cold))
#define RSM_UNROLL _Pragma("unroll")
#define RSM_UNROLL_ELEMENTS RSM_UNROLL
#define RSM_NO_UNROLL _Pragma("nounroll")

#include <rocshmem/detail/common/portable_primitives.hpp>
#include <rocshmem/detail/common/stopped_lanes.hpp>

namespace rocshmem_detail::platform {

// Waves and workgroups.

// Outside a kernel's own body, HIP's blockDim allows for a short last workgroup, and so reads the
// kernel's hidden arguments at a varying offset. The compiler then declares all hidden arguments,
// including the hostcall buffer, and HIP refuses such a kernel where PCIe has no atomics.
RSM_INLINE dim3 block_dim() {
  return {__builtin_amdgcn_workgroup_size_x(), __builtin_amdgcn_workgroup_size_y(),
          __builtin_amdgcn_workgroup_size_z()};
}

RSM_INLINE unsigned wave_size() { return static_cast<unsigned>(warpSize); }

// Lanes run in lockstep, so this only has to stop the compiler from moving accesses across it.
RSM_INLINE void wave_sync(unsigned /*lanes*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

RSM_INLINE bool wave_any(bool value, unsigned /*lanes*/) { return __any(value); }

RSM_INLINE uint32_t wave_first(uint32_t value, unsigned /*lanes*/) {
  return static_cast<uint32_t>(__builtin_amdgcn_readfirstlane(static_cast<int>(value)));
}

// __syncthreads_or reads blockDim, and would so declare a hostcall buffer.
RSM_INLINE bool workgroup_any(bool value, unsigned lane, unsigned lanes) {
  __shared__ uint32_t votes; // a bit for each wave
  const uint32_t own = 1U << lane / wave_size();
  const bool in_wave = __any(value);
  if (lane % wave_size() == 0) {
    if (in_wave)
      __hip_atomic_fetch_or(&votes, own, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    else
      __hip_atomic_fetch_and(&votes, ~own, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  }
  __syncthreads();
  const uint32_t valid_votes = votes << (31 - (lanes - 1) / wave_size());
  workgroup_sync(); // No wave votes again before all have read.
  return valid_votes != 0;
}

// Active lanes.

RSM_INLINE bool any_in_lockstep(bool value) { return __any(value); }

RSM_INLINE uint64_t active_lanes(int /*call_site*/) { return __ballot(1); }

RSM_INLINE void sync_among(uint64_t /*lanes*/) { wave_sync(0); }

RSM_INLINE uint64_t vote_among(uint64_t lanes, bool value) { return __ballot(value) & lanes; }

RSM_INLINE uint32_t read_lane(uint64_t /*lanes*/, uint32_t value, unsigned lane) {
  return static_cast<uint32_t>(
      __builtin_amdgcn_ds_bpermute(static_cast<int>(lane * 4), static_cast<int>(value)));
}

// Fences.

// clang 19 budgets half of a called function's registers as accumulators. A kernel that names no
// accumulator gets all of its registers as vector registers, and clang then adds the two counts.
// Naming one accumulator keeps the sum within the hardware's limit. Every operation has one of the
// two fences that call this.
RSM_INLINE void name_an_accumulator() {
#if __clang_major__ == 19 && (defined(__gfx90a__) || defined(__gfx942__))
  asm volatile("" ::"a"(0));
#endif
}

// Pairs with release() in another wave, which waits only for that wave's own stores.
RSM_INLINE void complete_stores() {
  name_an_accumulator();
#if defined(__GFX12__)
  asm volatile("s_wait_storecnt_dscnt 0" ::: "memory");
#elif defined(__GFX9__) || defined(__gfx900__) || defined(__gfx906__) || defined(__gfx908__) || \
    defined(__gfx90a__) || defined(__gfx940__)
  asm volatile("s_waitcnt vmcnt(0) lgkmcnt(0)" ::: "memory");
#elif defined(__HIP_DEVICE_COMPILE__)
  asm volatile("s_waitcnt lgkmcnt(0)\n\ts_waitcnt_vscnt null, 0" ::: "memory");
#endif
}

// With clang 19 to 22 a fence does not wait for its write-back if the wave has no store of its own
// in flight. A flag could then overtake the data of other waves, so the wait is explicit.
RSM_INLINE void release() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  complete_stores();
}

RSM_INLINE void release_to_device() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  complete_stores();
}

RSM_INLINE void acquire() {
  name_an_accumulator();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "");
}

RSM_INLINE void acquire_from_device() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent"); }

// Copies.

using Words4 = uint32_t __attribute__((vector_size(16)));

// clang 22 makes an array of bare vectors into one long vector, and copies all of it at each
// branch. A plain struct is assigned with a memcpy, which leaves its array on the stack.
struct Bytes16 {
  Words4 words;

  Bytes16() = default;
  Bytes16(const Bytes16 &) = default;
  RSM_INLINE Bytes16(Words4 value) : words(value) {}
  RSM_INLINE Bytes16 &operator=(const Bytes16 &other) {
    words = other.words;
    return *this;
  }
};

// Through a pointer that may lead to shared memory, the compiler would load single bytes. So this
// reads the five words that the value touches, and shifts.
struct Misaligned {
  Words4 low;
  uint32_t high, bits;

  RSM_INLINE void load(const char *from) {
    using Word = uint32_t __attribute__((may_alias));
    using Words = uint32_t __attribute__((vector_size(16), aligned(4), may_alias));
    const unsigned skew = reinterpret_cast<uintptr_t>(from) % 4;
    low = *reinterpret_cast<const Words *>(from - skew);
    high = *reinterpret_cast<const Word *>(from - skew + 16);
    bits = skew * 8;
  }

  [[nodiscard]] RSM_INLINE Bytes16 value() const {
    return Words4{__builtin_amdgcn_alignbit(low[1], low[0], bits),
                  __builtin_amdgcn_alignbit(low[2], low[1], bits),
                  __builtin_amdgcn_alignbit(low[3], low[2], bits),
                  __builtin_amdgcn_alignbit(high, low[3], bits)};
  }
};

// Hints to the compiler.

RSM_INLINE void mark_cold() {}

RSM_INLINE void skip_rest_of_kernel() {}

RSM_INLINE uint32_t computed_here(uint32_t value) { return value; }

RSM_INLINE bool is_global([[maybe_unused]] const void *pointer) {
#ifdef __HIP_DEVICE_COMPILE__
  using Flat = const __attribute__((address_space(0))) void;
  return !__builtin_amdgcn_is_shared((Flat *)pointer) &&
         !__builtin_amdgcn_is_private((Flat *)pointer);
#else
  return true;
#endif
}

// A pointer that was loaded from memory would otherwise give flat accesses. Those complete out of
// order, so a wait for one of them is a wait for all.
template <class T> RSM_INLINE T *as_global(T *pointer) {
  using Global = __attribute__((address_space(1))) T;
  return (T *)reinterpret_cast<Global *>(reinterpret_cast<uintptr_t>(pointer));
}

// Waiting and stopping.

RSM_INLINE void delay_first_poll() {}

RSM_INLINE uint64_t ticks() {
#if defined(__GFX11__) || defined(__GFX12__)
  constexpr int kGetRealTime = 0x83;
  return __builtin_amdgcn_s_sendmsg_rtnl(kGetRealTime);
#else
  return __builtin_amdgcn_s_memrealtime();
#endif
}

RSM_INLINE void pause(unsigned tries) {
  if (tries > RSM_TRIES_BEFORE_SLEEP)
    __builtin_amdgcn_s_sleep(2);
}

RSM_INLINE void end_lane() { asm volatile("s_endpgm"); }

RSM_INLINE void stop() {
  mark_stopped_lane();
  end_lane();
}

// Printing needs a hostcall buffer, which every kernel would then declare (see block_dim). But the
// runtime prints the address of a memory fault, so this faults at an address that spells "bad job".
// A debugger finds the two texts in the arguments.
[[noreturn]] RSM_OUT_OF_LINE void stop_with(const char *call, const char *problem) {
  const auto *bad_job = as_global(reinterpret_cast<const uint32_t *>(0xbad10b000));
  asm volatile("" ::"v"(load_relaxed(bad_job)), "v"(call), "v"(problem));
  __builtin_trap();
}

// 16-bit floats.

RSM_INLINE float half_to_float(uint16_t bits) { return __builtin_bit_cast(_Float16, bits); }

RSM_INLINE uint16_t float_to_half(float value) {
#ifdef __HIP_DEVICE_COMPILE__
  // Clang would fuse a product with this conversion, as a * b + 0. That loses the sign of a zero.
  asm("" : "+v"(value));
#endif
  return __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
}

RSM_INLINE float bfloat16_to_float(uint16_t bits) { return __uint_as_float(uint32_t{bits} << 16); }

RSM_INLINE uint16_t float_to_bfloat16(float value) {
  const uint32_t bits = __float_as_uint(value);
  return (bits & 0x7fffffffU) > 0x7f800000U
             ? 0x7fff
             : static_cast<uint16_t>((bits + 0x7fffU + ((bits >> 16) & 1U)) >> 16);
}

} // namespace rocshmem_detail::platform

// HIP's own fences lack the wait that release() adds, so these replace them in the program's code.
RSM_INLINE void __rocshmem_threadfence() {
  rocshmem_detail::platform::release_to_device();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

RSM_INLINE void __rocshmem_threadfence_system() {
  rocshmem_detail::platform::release();
  rocshmem_detail::platform::acquire();
}

#define __threadfence __rocshmem_threadfence
#define __threadfence_system __rocshmem_threadfence_system

#include <rocshmem/detail/common/no_executor_hooks.hpp>
