// HIP's barriers, shuffles and votes on the CPU executor.
#pragma once

#include <rocshmem/detail/platform/executor_abi.h>

#include <cstring>
#include <rocshmem/detail/common/hip/atomic_operations.hpp>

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

namespace rocshmem_detail::cpu {

// Calls `visit(lane, its_value)` for each lane that takes part. Gives the mask of those.
template <class T, class Visit> uint64_t each_value(uint64_t mask, T value, int line, Visit visit) {
  const uint64_t lanes = __ballot_sync(mask, 1, line);
  for (uint64_t left = lanes; left != 0; left &= left - 1)
    visit(__builtin_ctzll(left), __shfl_sync(lanes, value, __builtin_ctzll(left), warpSize, line));
  return lanes;
}

} // namespace rocshmem_detail::cpu

// Values match if their bits do.
template <class T>
unsigned long long __match_any_sync(uint64_t mask, T value, int line = __builtin_LINE()) {
  uint64_t matching = 0;
  rocshmem_detail::cpu::each_value(mask, value, line, [&](int lane, T other) {
    matching |= uint64_t{std::memcmp(&other, &value, sizeof value) == 0} << lane; // NOLINT
  });
  return matching;
}

template <class T>
unsigned long long __match_all_sync(uint64_t mask, T value, int *all_match,
                                    int line = __builtin_LINE()) {
  const uint64_t lanes = __ballot_sync(mask, 1, line);
  *all_match = __match_any_sync(lanes, value, line) == lanes;
  return *all_match ? lanes : 0;
}

#define __match_any(value) __match_any_sync(rocshmem_detail::cpu::kActiveLanes, value)
#define __match_all(value, all_match) \
  __match_all_sync(rocshmem_detail::cpu::kActiveLanes, value, all_match)

#define RSM_CPU_REDUCE(NAME, OPERATION)                                              \
  template <class T> T NAME(uint64_t mask, T value, int line = __builtin_LINE()) {   \
    using namespace rocshmem_detail;                                                 \
    T result{};                                                                      \
    bool is_first = true;                                                            \
    cpu::each_value(mask, value, line, [&](int /*lane*/, T other) {                  \
      result = is_first ? other : hip::apply<hip::Atomic::OPERATION>(result, other); \
      is_first = false;                                                              \
    });                                                                              \
    return result;                                                                   \
  }
RSM_CPU_REDUCE(__reduce_add_sync, kAdd)
RSM_CPU_REDUCE(__reduce_min_sync, kMin)
RSM_CPU_REDUCE(__reduce_max_sync, kMax)
RSM_CPU_REDUCE(__reduce_and_sync, kAnd)
RSM_CPU_REDUCE(__reduce_or_sync, kOr)
RSM_CPU_REDUCE(__reduce_xor_sync, kXor)
#undef RSM_CPU_REDUCE

// What common/hip/amd_builtins.hpp needs of a platform.
namespace rocshmem_detail::hip {

inline uint64_t active_lanes(int line) { return __activemask(line); }
inline uint64_t ballot(bool predicate, int line) { return __ballot(predicate, line); }
inline void sync_wave(int line) { __syncwarp(cpu::kActiveLanes, line); }

inline uint64_t read_lane(uint64_t value, int lane, int line) {
  const rsm_cpu_vote_result result =
      rocshmem_cpu_vote(value, static_cast<unsigned>(lane), cpu::kActiveLanes, line);
  return (result.active >> lane & 1) != 0 ? result.value : 0;
}

inline uint32_t read_first(uint32_t value, int line) {
  const uint64_t lanes = __activemask(line);
  return __shfl_sync(lanes, value, __builtin_ctzll(lanes), warpSize, line);
}

} // namespace rocshmem_detail::hip
