// Device primitives on the CPU executor. src/platform/README.md gives the contract of each, under
// the headings used below.
#pragma once

#include <unistd.h>

#include <rocshmem/detail/platform/tuning_abi.h>

#include <cstdint>
#include <rocshmem/detail/platform/executor_hooks.hpp>
#include <rocshmem/detail/platform/passes.hpp>

#define RSM_INLINE inline
#define RSM_INLINE_LAMBDA
#define RSM_WORKGROUP_LOCAL static thread_local
#define RSM_NO_RETURN [[noreturn]]
#define RSM_OUT_OF_LINE inline __attribute__((noinline))
#define RSM_UNROLL
#define RSM_UNROLL_ELEMENTS _Pragma("GCC unroll 4") // so that four floats are one instruction
#define RSM_NO_UNROLL

#include <rocshmem/detail/common/portable_primitives.hpp>

namespace rocshmem_detail::platform {

// Waves and workgroups.

inline dim3 block_dim() { return blockDim; }

inline unsigned wave_size() { return static_cast<unsigned>(warpSize); }

inline void wave_sync(unsigned /*lanes*/) { rocshmem_cpu_vote(0, 0, cpu::kWholeWave, 0); }

inline bool wave_any(bool value, unsigned /*lanes*/) {
  return rocshmem_cpu_vote(value, 0, cpu::kWholeWave, 0).ballot != 0;
}

inline uint32_t wave_first(uint32_t value, unsigned /*lanes*/) {
  return static_cast<uint32_t>(rocshmem_cpu_vote(value, 0, cpu::kWholeWave, 0).value);
}

inline void workgroup_sync() { __syncthreads(); }

inline bool workgroup_any(bool value, unsigned /*lane*/, unsigned /*lanes*/) {
  return __syncthreads_or(value) != 0;
}

// Active lanes.

// Each lane is a fiber, and makes progress by itself.
inline bool any_in_lockstep(bool value) { return value; }

inline uint64_t active_lanes(int call_site) { return rocshmem_cpu_active_lanes(call_site); }

inline void sync_among(uint64_t lanes) { rocshmem_cpu_vote(0, 0, lanes, 0); }

inline uint64_t vote_among(uint64_t lanes, bool value) {
  return rocshmem_cpu_vote(value, 0, lanes, 0).ballot;
}

inline uint32_t read_lane(uint64_t lanes, uint32_t value, unsigned lane) {
  return static_cast<uint32_t>(rocshmem_cpu_vote(value, lane, lanes, 0).value);
}

// Fences.

inline void release() {
  deliver_delayed();
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

inline void release_to_device() { release(); }

// Every call that a program can poll with ends in an acquire, so this yields to other lanes.
inline void acquire() {
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  rocshmem_cpu_yield();
}

inline void acquire_from_device() { acquire(); }

// A workgroup runs on one OS thread, so any lane's release covers the others' stores.
inline void complete_stores() {}

// Copies.

// It carries any type's bytes, so it must be exempt from type-based alias analysis.
struct __attribute__((aligned(16), may_alias)) Bytes16 {
  uint64_t low, high;
};

struct Misaligned {
  Bytes16 bytes;

  void load(const char *from) { __builtin_memcpy(&bytes, from, sizeof bytes); }
  [[nodiscard]] Bytes16 value() const { return bytes; }
};

// Hints to the compiler.

inline void mark_cold() {}

inline void skip_rest_of_kernel() {}

inline uint32_t computed_here(uint32_t value) { return value; }

inline bool is_global(const void * /*pointer*/) { return true; }

template <class T> T *as_global(T *pointer) { return pointer; }

// Waiting and stopping.

inline void delay_first_poll() {}

inline uint64_t ticks() { return static_cast<uint64_t>(wall_clock64()); }

inline void pause(unsigned tries) { rocshmem_cpu_pause(tries); }

inline void prepare_to_stop() {}

[[noreturn]] inline void stop() { rocshmem_cpu_stop(); }

[[noreturn]] inline void stop_with(const char *call, const char *problem) {
  rocshmem_cpu_fail(call, problem);
}

// 16-bit floats.

inline float half_to_float(uint16_t bits) { return rsm_half_to_float(bits); }

inline uint16_t float_to_half(float value) { return rsm_float_to_half(value); }

inline float bfloat16_to_float(uint16_t bits) { return rsm_bfloat16_to_float(bits); }

inline uint16_t float_to_bfloat16(float value) { return rsm_float_to_bfloat16(value); }

} // namespace rocshmem_detail::platform
