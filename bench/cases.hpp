// The cases, and the loops that run them. Both libraries are compiled against these same loops.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "library.hpp"
#include "model.hpp"

namespace bench {

// Enqueues the operation `iterations` times.
using Loop = void (*)(const Call &, int iterations);

struct Case {
  std::string name;
  Pattern pattern;
  std::vector<Loop> loops; // Alternatives, of which the fastest counts.
};

template <Scope kScope> __device__ void complete() {
  if (threadIdx.x == 0)
    library::quiet();
  if constexpr (kScope != kThread)
    __syncthreads();
}

// With `kOneQuiet`, a tile put that includes a quiet is not followed by another.
template <Pattern kPattern, Scope kScope, bool kOneQuiet> __device__ void make_call(const Call &c) {
  if constexpr (kPattern == Pattern::kBarrier) {
    library::barrier<kScope>();
  } else if constexpr (kPattern == Pattern::kSum) {
    library::sum_reduce<kScope>(c);
  } else if constexpr (kPattern == Pattern::kSumScatter) {
    library::sum_reduce_scatter<kScope>(c);
  } else if constexpr (kPattern == Pattern::kAlltoall) {
    library::alltoall<kScope>(c);
  } else if constexpr (kPattern == Pattern::kFcollect) {
    library::fcollect<kScope>(c);
  } else if constexpr (kPattern == Pattern::kBroadcast) {
    library::broadcast<kScope>(c);
  } else if constexpr (kPattern == Pattern::kPutSignal) {
    library::put_signal<kScope>(c);
  } else if constexpr (kPattern == Pattern::kPut || kPattern == Pattern::kMisalignedPut) {
    library::put<kScope>(c, kPattern == Pattern::kMisalignedPut);
    complete<kScope>();
  } else if constexpr (kPattern == Pattern::kGet || kPattern == Pattern::kMisalignedGet) {
    library::get<kScope>(c, kPattern == Pattern::kMisalignedGet);
    complete<kScope>();
  } else if constexpr (kPattern == Pattern::kTileGet) {
    library::tile_get<kScope>(c, c.tile(kPattern));
    complete<kScope>();
  } else if constexpr (kPattern == Pattern::kTilePutNbi) {
    library::tile_put_nbi_wg(c, c.tile(kPattern));
    complete<kScope>();
  } else {
    library::tile_put<kScope>(c, c.tile(kPattern));
    if constexpr (!kOneQuiet || !library::kTilePutCompletes)
      complete<kScope>();
  }
}

template <Pattern kPattern, Scope kScope, bool kOneQuiet, int kThreads>
__global__ void __launch_bounds__(kThreads) loop_kernel(Call c, int iterations) {
  for (int i = 0; i < iterations; ++i)
    make_call<kPattern, kScope, kOneQuiet>(c);
}

inline int wave_threads() {
  static const int threads = [] {
    int width = 0;
    CHECK_HIP(hipDeviceGetAttribute(&width, hipDeviceAttributeWarpSize, 0));
    return width;
  }();
  return threads;
}

template <Pattern kPattern, Scope kScope, bool kOneQuiet, int kThreads>
void kernel_loop(const Call &c, int iterations) {
  const int threads = kScope == kThread ? 1 : kScope == kWave ? wave_threads() : kThreads;
  loop_kernel<kPattern, kScope, kOneQuiet, kThreads><<<1, threads, 0, c.stream>>>(c, iterations);
}

template <Pattern kPattern, bool kOneQuiet, int... kThreads>
std::vector<Loop> workgroup_loops(std::integer_sequence<int, kThreads...>) {
  return {kernel_loop<kPattern, kWorkgroup, kOneQuiet, kThreads>...};
}

template <Pattern kPattern, bool kOneQuiet = true> Case in_workgroup(const std::string &name) {
  return {name + "_wg", kPattern, workgroup_loops<kPattern, kOneQuiet>(library::BlockSizes{})};
}

template <Pattern kPattern> Case in_wave(const std::string &name) {
  return {name + "_wave", kPattern, {kernel_loop<kPattern, kWave, true, 64>}};
}

template <Pattern kPattern> Case in_thread(const std::string &name) {
  return {name, kPattern, {kernel_loop<kPattern, kThread, true, 64>}};
}

template <void (*kEnqueue)(const Call &)> void stream_loop(const Call &c, int iterations) {
  for (int i = 0; i < iterations; ++i)
    kEnqueue(c);
}

template <Pattern kPattern, void (*kEnqueue)(const Call &)>
Case on_stream(const std::string &name) {
  return {name + "_on_stream", kPattern, {stream_loop<kEnqueue>}};
}

inline std::vector<Case> all_cases() {
  return {
      in_workgroup<Pattern::kPut>("put"),
      in_workgroup<Pattern::kGet>("get"),
      in_workgroup<Pattern::kTilePut, false>("tile_put"),
      in_workgroup<Pattern::kTilePutNbi>("tile_put_nbi"),
      in_workgroup<Pattern::kBarrier>("barrier"),
      in_workgroup<Pattern::kSum>("sum_reduce"),
      in_workgroup<Pattern::kAlltoall>("alltoall"),
      in_workgroup<Pattern::kFcollect>("fcollect"),
      in_workgroup<Pattern::kBroadcast>("broadcast"),
      on_stream<Pattern::kBarrier, library::barrier_on_stream>("barrier"),
      on_stream<Pattern::kPut, library::put_on_stream<false>>("put"),
      on_stream<Pattern::kMisalignedPut, library::put_on_stream<true>>("misaligned_put"),
      on_stream<Pattern::kGet, library::get_on_stream>("get"),
      on_stream<Pattern::kPutSignal, library::put_signal_on_stream>("put_signal"),
      on_stream<Pattern::kSum, library::sum_reduce_on_stream>("sum_reduce"),
      on_stream<Pattern::kSumScatter, library::sum_reduce_scatter_on_stream>("sum_reduce_scatter"),
      on_stream<Pattern::kAlltoall, library::alltoall_on_stream>("alltoall"),
      on_stream<Pattern::kFcollect, library::fcollect_on_stream>("fcollect"),
      on_stream<Pattern::kBroadcast, library::broadcast_on_stream>("broadcast"),
#ifdef BENCH_SWEEP // These kernels take three times as long to compile as the others.
      in_workgroup<Pattern::kPutSignal>("put_signal"),
      in_workgroup<Pattern::kMisalignedPut>("misaligned_put"),
      in_workgroup<Pattern::kMisalignedGet>("misaligned_get"),
      in_workgroup<Pattern::kTilePut>("wide_tile_put"),
      in_workgroup<Pattern::kTileGet>("wide_tile_get"),
      in_workgroup<Pattern::kNarrowTilePut>("narrow_tile_put"),
      in_workgroup<Pattern::kTransposingTilePut>("transposing_tile_put"),
      in_workgroup<Pattern::kSumScatter>("sum_reduce_scatter"),
      in_wave<Pattern::kMisalignedPut>("misaligned_put"),
      in_wave<Pattern::kTilePut>("wide_tile_put"),
      in_wave<Pattern::kTransposingTilePut>("transposing_tile_put"),
      in_thread<Pattern::kMisalignedPut>("misaligned_put"),
#define IN_WAVE_AND_THREAD(PATTERN, NAME) \
  in_wave<Pattern::PATTERN>(NAME), in_thread<Pattern::PATTERN>(NAME)
      IN_WAVE_AND_THREAD(kPut, "put"),
      IN_WAVE_AND_THREAD(kGet, "get"),
      IN_WAVE_AND_THREAD(kPutSignal, "put_signal"),
      IN_WAVE_AND_THREAD(kBarrier, "barrier"),
      IN_WAVE_AND_THREAD(kSum, "sum_reduce"),
      IN_WAVE_AND_THREAD(kSumScatter, "sum_reduce_scatter"),
      IN_WAVE_AND_THREAD(kAlltoall, "alltoall"),
      IN_WAVE_AND_THREAD(kFcollect, "fcollect"),
      IN_WAVE_AND_THREAD(kBroadcast, "broadcast"),
#undef IN_WAVE_AND_THREAD
#endif
  };
}

// Records, in the second half of dest, what a put had delivered by the time a barrier returned.
static __global__ void __launch_bounds__(kWitnessCount) witness_barrier(Call c) {
  c.count = kWitnessCount;
  library::put<kWorkgroup>(c, false);
  library::barrier<kWorkgroup>();
  c.dest[kWitnessCount + threadIdx.x] = c.dest[threadIdx.x];
}

} // namespace bench
