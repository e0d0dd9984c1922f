// Device primitives on NVIDIA GPUs. src/platform/README.md gives the contract of each, under the
// headings used below.
#pragma once

#include <rocshmem/detail/platform/tuning_abi.h>

#include <cstdint>
#include <rocshmem/detail/platform/passes.hpp>
#include <type_traits>

#define RSM_INLINE __device__ __forceinline__
#define RSM_INLINE_LAMBDA __attribute__((always_inline))
#define RSM_WORKGROUP_LOCAL __shared__
#define RSM_NO_RETURN [[noreturn]]
#define RSM_OUT_OF_LINE __device__ inline __noinline__
#ifdef __CUDA_ARCH__
#define RSM_UNROLL _Pragma("unroll")
#define RSM_NO_UNROLL _Pragma("unroll 1")
#else
#define RSM_UNROLL
#define RSM_NO_UNROLL
#endif
#define RSM_UNROLL_ELEMENTS RSM_UNROLL

#include <rocshmem/detail/common/stopped_lanes.hpp>

namespace rocshmem_detail::platform {

// Waves and workgroups.

RSM_INLINE dim3 block_dim() { return blockDim; }

RSM_INLINE unsigned wave_size() { return 32; }

RSM_INLINE unsigned lane_mask(unsigned lanes) { return ~0U >> (32 - lanes); }

RSM_INLINE void wave_sync(unsigned lanes) {
  __syncwarp(lane_mask(lanes));
  follow_stopped_lane();
}

RSM_INLINE bool wave_any(bool value, unsigned lanes) { return __any_sync(lane_mask(lanes), value); }

RSM_INLINE uint32_t wave_first(uint32_t value, unsigned lanes) {
  return __shfl_sync(lane_mask(lanes), value, 0);
}

// In bitcode, __syncthreads_or would be an intrinsic that Triton 3.6 does not know.
RSM_INLINE bool workgroup_any(bool value, unsigned /*lane*/, unsigned /*lanes*/) {
  unsigned any = value;
  asm volatile("{ .reg .pred vote; setp.ne.u32 vote, %0, 0; bar.red.or.pred vote, 0, vote;"
               "selp.u32 %0, 1, 0, vote; }"
               : "+r"(any)::"memory");
  follow_stopped_lane();
  return any != 0;
}

// Active lanes.

// Each lane makes progress by itself.
RSM_INLINE bool any_in_lockstep(bool value) { return value; }

RSM_INLINE uint64_t active_lanes(int /*call_site*/) { return __activemask(); }

RSM_INLINE void sync_among(uint64_t lanes) {
  __syncwarp(static_cast<unsigned>(lanes));
  follow_stopped_lane();
}

RSM_INLINE uint64_t vote_among(uint64_t lanes, bool value) {
  return __ballot_sync(static_cast<unsigned>(lanes), value);
}

RSM_INLINE uint32_t read_lane(uint64_t lanes, uint32_t value, unsigned lane) {
  return __shfl_sync(static_cast<unsigned>(lanes), value, static_cast<int>(lane));
}

// Fences.

// One-way fences came with sm_90 and PTX 8.6. An acquire alone does not wait for earlier stores.
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12080
RSM_INLINE void release() { asm volatile("fence.release.sys;" ::: "memory"); }
RSM_INLINE void acquire() { asm volatile("fence.acquire.sys;" ::: "memory"); }
#else
RSM_INLINE void release() { asm volatile("fence.acq_rel.sys;" ::: "memory"); }
RSM_INLINE void acquire() { release(); }
#endif

RSM_INLINE void release_to_device() { asm volatile("fence.acq_rel.gpu;" ::: "memory"); }
RSM_INLINE void acquire_from_device() { release_to_device(); }

// The stores of a kernel that has ended are in this GPU's L2 cache or beyond, where peers see them.
RSM_INLINE void release_earlier_kernels() {}

// A fence here is cumulative over barriers: one thread's release covers the others' stores.
RSM_INLINE void complete_stores() {}

// Atomics.

// In the PTX memory model a volatile access is a relaxed one at system scope.
template <class Word> RSM_INLINE Word load_relaxed(const Word *from) {
  return *const_cast<const volatile Word *>(from);
}

template <class Word> RSM_INLINE void store_relaxed(Word *to, Word value) {
  *const_cast<volatile Word *>(to) = value;
}

RSM_INLINE void load_pair(const uint64_t *from, uint64_t &first, uint64_t &second) {
  asm volatile("ld.relaxed.sys.global.v2.b64 {%0, %1}, [%2];"
               : "=l"(first), "=l"(second)
               : "l"(__cvta_generic_to_global(from)));
}

RSM_INLINE void store_pair(uint64_t *to, uint64_t first, uint64_t second) {
  asm volatile("st.relaxed.sys.global.v2.b64 [%0], {%1, %2};" ::"l"(__cvta_generic_to_global(to)),
               "l"(first), "l"(second));
}

struct WordPair {
  uint32_t halves[4];
};

// With a condition in C++, the compiler makes a branch, and copies the registers after it.
RSM_INLINE void load_pair_if(bool condition, const void *from, WordPair &pair) {
  asm volatile("{ .reg .pred p; .reg .b64 a, b; mov.b64 a, {%0, %1}; mov.b64 b, {%2, %3};"
               "setp.ne.u32 p, %4, 0; @p ld.relaxed.sys.global.v2.b64 {a, b}, [%5];"
               "mov.b64 {%0, %1}, a; mov.b64 {%2, %3}, b; }"
               : "+r"(pair.halves[0]), "+r"(pair.halves[1]), "+r"(pair.halves[2]),
                 "+r"(pair.halves[3])
               : "r"(static_cast<unsigned>(condition)), "l"(__cvta_generic_to_global(from)));
}

RSM_INLINE void store_pair_if(bool condition, void *to, const WordPair &pair) {
  asm volatile(
      "{ .reg .pred p; .reg .b64 a, b; mov.b64 a, {%0, %1}; mov.b64 b, {%2, %3};"
      "setp.ne.u32 p, %4, 0; @p st.relaxed.sys.global.v2.b64 [%5], {a, b}; }" ::"r"(pair.halves[0]),
      "r"(pair.halves[1]), "r"(pair.halves[2]), "r"(pair.halves[3]),
      "r"(static_cast<unsigned>(condition)), "l"(__cvta_generic_to_global(to)));
}

template <class Word>
using Native = std::conditional_t<sizeof(Word) == 8, unsigned long long, unsigned>;

// An atomic on a generic address stalls its lane until the address is known not to be local.
template <class Word> RSM_INLINE Native<Word> *global_word(Word *word) {
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(word));
#endif
  return reinterpret_cast<Native<Word> *>(word);
}

#define RSM_NATIVE_ATOMIC(NAME, BUILTIN)                               \
  template <class Word> RSM_INLINE Word NAME(Word *to, Word value) {   \
    return BUILTIN(global_word(to), static_cast<Native<Word>>(value)); \
  }
RSM_NATIVE_ATOMIC(fetch_add, atomicAdd_system)
RSM_NATIVE_ATOMIC(fetch_and, atomicAnd_system)
RSM_NATIVE_ATOMIC(fetch_or, atomicOr_system)
RSM_NATIVE_ATOMIC(fetch_xor, atomicXor_system)
RSM_NATIVE_ATOMIC(exchange, atomicExch_system)
#undef RSM_NATIVE_ATOMIC

template <class Word> RSM_INLINE Word compare_exchange(Word *to, Word expected, Word value) {
  return atomicCAS_system(global_word(to), static_cast<Native<Word>>(expected),
                          static_cast<Native<Word>>(value));
}

// Copies.

#ifdef RSM_BITCODE
// Clang would copy a struct in halves, and through the stack.
using Bytes16 = uint32_t __attribute__((vector_size(16), may_alias));
#else
using Bytes16 = uint4;
#endif

// These are the first to be evicted from the caches.
RSM_INLINE Bytes16 load_once(const Bytes16 *from) {
  uint32_t words[4];
  asm volatile("ld.global.cs.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "l"(__cvta_generic_to_global(from))
               : "memory");
  return Bytes16{words[0], words[1], words[2], words[3]};
}

RSM_INLINE void store_once(Bytes16 *to, Bytes16 value) {
  uint32_t words[4];
  __builtin_memcpy(words, &value, sizeof words);
  asm volatile("st.global.cs.v4.b32 [%4], {%0, %1, %2, %3};" ::"r"(words[0]), "r"(words[1]),
               "r"(words[2]), "r"(words[3]), "l"(__cvta_generic_to_global(to))
               : "memory");
}

// Loads must be aligned, so this reads the three 8-byte words that the value touches, and shifts.
struct Misaligned {
  uint2 pairs[3];
  unsigned skew;

  RSM_INLINE void load(const char *from) {
    skew = reinterpret_cast<uintptr_t>(from) % 8;
    RSM_UNROLL
    for (int i = 0; i < 3; ++i)
      pairs[i] = reinterpret_cast<const uint2 *>(from - skew)[i];
  }

  [[nodiscard]] RSM_INLINE Bytes16 value() const {
    uint32_t words[6] = {pairs[0].x, pairs[0].y, pairs[1].x, pairs[1].y, pairs[2].x, pairs[2].y};
    RSM_UNROLL
    for (int i = 0; i < 5; ++i)
      words[i] = skew & 4 ? words[i + 1] : words[i];
    const unsigned bits = skew % 4 * 8;
    return {__funnelshift_r(words[0], words[1], bits), __funnelshift_r(words[1], words[2], bits),
            __funnelshift_r(words[2], words[3], bits), __funnelshift_r(words[3], words[4], bits)};
  }
};

// Hints to the compiler.

// Without the hint, ptxas takes the network code's nested loops for the hot path, and puts its
// register spills in the real hot path.
RSM_INLINE void mark_cold() {
#if __CUDACC_VER_MAJOR__ >= 13
  asm volatile(".pragma \"frequency 1\";");
#endif
}

RSM_INLINE uint32_t computed_here(uint32_t value) {
  asm volatile("" : "+r"(value));
  return value;
}

RSM_INLINE void skip_rest_of_kernel() { asm volatile("exit;" ::: "memory"); }

RSM_INLINE bool is_global([[maybe_unused]] const void *pointer) {
#ifdef __CUDA_ARCH__
  return __isShared(pointer) == 0 && __isLocal(pointer) == 0;
#else
  return true;
#endif
}

// Generic accesses are as fast as global ones here.
template <class T> RSM_INLINE T *as_global(T *pointer) { return pointer; }

// Waiting and stopping.

// The flag of a peer that entered at the same time is still on its way. A poll that just misses the
// flag costs a second round trip to memory, which is longer than this delay.
RSM_INLINE void delay_first_poll() {
  for (const auto start = static_cast<unsigned>(clock());
       static_cast<unsigned>(clock()) - start < RSM_FIRST_POLL_DELAY_CYCLES;) {
  }
}

RSM_INLINE uint64_t ticks() {
  uint64_t now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

RSM_INLINE void pause(unsigned tries) {
  if (tries > RSM_TRIES_BEFORE_SLEEP)
    __nanosleep(100);
}

// This does not trap, because under MPS a trap also faults every other process on the GPU.
RSM_INLINE void end_lane() { asm volatile("exit;"); }

[[noreturn]] RSM_INLINE void stop() {
  mark_stopped_lane();
  end_lane();
  __builtin_unreachable();
}

[[noreturn]] RSM_OUT_OF_LINE void stop_with(const char *call, const char *problem) {
#ifdef __CUDA_ARCH__
  __assert_fail(problem, "rocshmem", 0, call);
#endif
  (void)call;
  (void)problem;
  stop();
}

// Launches. From sm_90 on, programmatic dependent launch lets a stream call's launch overlap the
// previous kernel, which hides most of a small call's cost.

RSM_INLINE void admit_next_launch() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// A grid of one workgroup admits the next launch at once, since it takes little room on the device.
RSM_INLINE void await_previous_launch() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
  if (gridDim.x == 1)
    admit_next_launch();
}

// One instruction is faster than release_to_device() followed by an atomic addition.
RSM_INLINE void release_and_increment(uint64_t *counter) {
  asm volatile("red.release.gpu.global.add.u64 [%0], 1;" ::"l"(__cvta_generic_to_global(counter))
               : "memory");
}

template <class Kernel>
hipError_t launch(Kernel kernel, unsigned workgroups, unsigned threads, void **args,
                  hipStream_t stream, bool may_start_early) {
#ifdef __CUDA_ARCH_LIST__
  constexpr int kArchitectures[] = {__CUDA_ARCH_LIST__}; // in ascending order
#else
  constexpr int kArchitectures[] = {0};
#endif
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  // Code that is compiled for an older architecture does not wait in await_previous_launch(), even
  // when it runs on a newer GPU, and so must not start early.
  const unsigned attributes = kArchitectures[0] >= 900 && may_start_early ? 1U : 0U;
  const cudaLaunchConfig_t config{dim3(workgroups), dim3(threads), 0, stream, &early, attributes};
  return cudaLaunchKernelExC(&config, RSM_KERNEL_HANDLE(kernel), args);
}

// 16-bit floats.

RSM_INLINE float half_to_float(uint16_t bits) { return __half2float(__ushort_as_half(bits)); }

RSM_INLINE uint16_t float_to_half(float value) { return __half_as_ushort(__float2half_rn(value)); }

RSM_INLINE float bfloat16_to_float(uint16_t bits) { return __uint_as_float(uint32_t{bits} << 16); }

RSM_INLINE uint16_t float_to_bfloat16(float value) {
  return __bfloat16_as_ushort(__float2bfloat16_rn(value));
}

RSM_INLINE uint32_t floats_to_bfloat16s(float low, float high) {
  const __nv_bfloat162_raw both = __floats2bfloat162_rn(low, high);
  return uint32_t{both.y} << 16 | both.x;
}

} // namespace rocshmem_detail::platform

#include <rocshmem/detail/common/no_executor_hooks.hpp>
