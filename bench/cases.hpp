// The cases, and the loops that run them. Both libraries are compiled against these same loops.
#pragma once

#include <utility>
#include <vector>

#include "library.hpp"
#include "model.hpp"

namespace bench {

// Enqueues the operation `iterations` times.
using Loop = void (*)(const Call &, int iterations);

struct Case {
  const char *name;
  Pattern pattern;
  std::vector<Loop> loops; // Alternatives, of which the fastest counts.
};

__device__ inline void quiet_for_workgroup() {
  if (threadIdx.x == 0)
    library::quiet();
  __syncthreads();
}

template <Pattern kPattern> __device__ void call_as_workgroup(const Call &c) {
  switch (kPattern) {
  case Pattern::kBarrier: return library::barrier_wg(c);
  case Pattern::kSum: return library::sum_reduce_wg(c);
  case Pattern::kAlltoall: return library::alltoall_wg(c);
  case Pattern::kFcollect: return library::fcollect_wg(c);
  case Pattern::kBroadcast: return library::broadcast_wg(c);
  case Pattern::kPut: library::put_wg(c); break;
  case Pattern::kGet: library::get_wg(c); break;
  case Pattern::kTilePut: library::tile_put_wg(c); break;
  }
  quiet_for_workgroup();
}

template <Pattern kPattern, int kThreads>
__global__ void __launch_bounds__(kThreads) workgroup_kernel(Call c, int iterations) {
  for (int i = 0; i < iterations; ++i)
    call_as_workgroup<kPattern>(c);
}

template <Pattern kPattern, int kThreads> void workgroup_loop(const Call &c, int iterations) {
  workgroup_kernel<kPattern, kThreads><<<1, kThreads, 0, c.stream>>>(c, iterations);
}

template <Pattern kPattern, int... kThreads>
std::vector<Loop> workgroup_loops(std::integer_sequence<int, kThreads...>) {
  return {workgroup_loop<kPattern, kThreads>...};
}

template <Pattern kPattern> Case in_workgroup(const char *name) {
  return {name, kPattern, workgroup_loops<kPattern>(library::BlockSizes{})};
}

template <void (*kEnqueue)(const Call &)> void stream_loop(const Call &c, int iterations) {
  for (int i = 0; i < iterations; ++i)
    kEnqueue(c);
}

inline std::vector<Case> all_cases() {
  return {
      in_workgroup<Pattern::kPut>("put_wg"),
      in_workgroup<Pattern::kGet>("get_wg"),
      in_workgroup<Pattern::kTilePut>("tile_put_wg"),
      in_workgroup<Pattern::kBarrier>("barrier_wg"),
      in_workgroup<Pattern::kSum>("sum_reduce_wg"),
      in_workgroup<Pattern::kAlltoall>("alltoall_wg"),
      in_workgroup<Pattern::kFcollect>("fcollect_wg"),
      in_workgroup<Pattern::kBroadcast>("broadcast_wg"),
      {"sum_reduce_on_stream", Pattern::kSum, {stream_loop<library::sum_reduce_on_stream>}},
      {"alltoall_on_stream", Pattern::kAlltoall, {stream_loop<library::alltoall_on_stream>}},
      {"fcollect_on_stream", Pattern::kFcollect, {stream_loop<library::fcollect_on_stream>}},
      {"broadcast_on_stream", Pattern::kBroadcast, {stream_loop<library::broadcast_on_stream>}},
  };
}

// Records, in the second half of dest, what a put had delivered by the time a barrier returned.
static __global__ void __launch_bounds__(kWitnessCount) witness_barrier(Call c) {
  c.count = kWitnessCount;
  library::put_wg(c);
  library::barrier_wg(c);
  c.dest[kWitnessCount + threadIdx.x] = c.dest[threadIdx.x];
}

} // namespace bench
