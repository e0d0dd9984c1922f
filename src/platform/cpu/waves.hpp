// HIP's barriers, shuffles and votes on the CPU executor.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <cstring>

inline void __syncthreads() { rocshmem_cpu_barrier(0); }
inline int __syncthreads_count(int predicate) { return rocshmem_cpu_barrier(predicate); }
inline int __syncthreads_or(int predicate) { return rocshmem_cpu_barrier(predicate) != 0; }
inline int __syncthreads_and(int predicate) { return rocshmem_cpu_barrier(!predicate) == 0; }

inline unsigned __lane_id() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) %
         static_cast<unsigned>(warpSize);
}

namespace rocshmem_detail::cpu {

// Masks for rocshmem_cpu_vote.
constexpr uint64_t kWholeWave = ~uint64_t{0};
constexpr uint64_t kActiveLanes = 0;

// The wave is divided into runs of `width` lanes. `pick` maps a lane's index in its run to the
// index that it reads. If that index is outside the run, the lane reads its own value.
template <class T, class Pick> T shuffle(uint64_t mask, T value, int width, int line, Pick pick) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "a shuffle moves at most 8 bytes");
  const int lane = static_cast<int>(__lane_id());
  const int index = pick(lane % width);
  const int from = index >= 0 && index < width ? lane - lane % width + index : lane;
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = rocshmem_cpu_vote(bits, static_cast<unsigned>(from), mask, line).value;
  std::memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
}

} // namespace rocshmem_detail::cpu

#define RSM_CPU_SHUFFLE(NAME, SOURCE)                                                             \
  template <class T>                                                                              \
  T NAME##_sync(uint64_t mask, T value, int by, int width = warpSize,                             \
                int line = __builtin_LINE()) {                                                    \
    return rocshmem_detail::cpu::shuffle(mask, value, width, line,                                \
                                         [=]([[maybe_unused]] int index) { return SOURCE; });     \
  }                                                                                               \
  template <class T> T NAME(T value, int by, int width = warpSize, int line = __builtin_LINE()) { \
    return NAME##_sync(rocshmem_detail::cpu::kActiveLanes, value, by, width, line);               \
  }
RSM_CPU_SHUFFLE(__shfl, by &(width - 1))
RSM_CPU_SHUFFLE(__shfl_up, index - by)
RSM_CPU_SHUFFLE(__shfl_down, index + by)
RSM_CPU_SHUFFLE(__shfl_xor, index ^ by)
#undef RSM_CPU_SHUFFLE

#define RSM_CPU_VOTE(RESULT, NAME, VALUE)                                                \
  inline RESULT NAME##_sync(uint64_t mask, int predicate, int line = __builtin_LINE()) { \
    const rsm_cpu_vote_result result = rocshmem_cpu_vote(predicate != 0, 0, mask, line); \
    return VALUE;                                                                        \
  }                                                                                      \
  inline RESULT NAME(int predicate, int line = __builtin_LINE()) {                       \
    return NAME##_sync(rocshmem_detail::cpu::kActiveLanes, predicate, line);             \
  }
RSM_CPU_VOTE(unsigned long long, __ballot, result.ballot)
RSM_CPU_VOTE(int, __any, result.ballot != 0)
RSM_CPU_VOTE(int, __all, result.ballot == result.active)
#undef RSM_CPU_VOTE

inline unsigned long long __activemask(int line = __builtin_LINE()) { return __ballot(1, line); }

inline void __syncwarp(uint64_t mask = rocshmem_detail::cpu::kActiveLanes,
                       int line = __builtin_LINE()) {
  rocshmem_cpu_vote(0, 0, mask, line);
}

inline void __builtin_amdgcn_wave_barrier(int line = __builtin_LINE()) {
  __syncwarp(rocshmem_detail::cpu::kActiveLanes, line);
}
