// What each pattern reads and must leave behind. Filling and checking run on the device, because
// the largest cases hold gigabytes.
#pragma once

#include <algorithm>
#include <cstdint>

#include "call.hpp"
#include "support.h"

namespace bench {

// The barrier moves no data, so it is checked by a put of this many floats that it must complete.
constexpr size_t kWitnessCount = 64;

// In floats, on one PE.
struct Extents {
  size_t source;
  size_t dest;
};

inline Extents extents(Pattern pattern, const Call &c) {
  const size_t tile = static_cast<size_t>(c.tile(pattern).rows) * c.tile(pattern).source_row;
  switch (pattern) {
  case Pattern::kBarrier: return {kWitnessCount, 2 * kWitnessCount};
  case Pattern::kMisalignedPut:
  case Pattern::kMisalignedGet: return {c.count + 1, c.count + 1};
  case Pattern::kTilePut:
  case Pattern::kTilePutNbi:
  case Pattern::kTileGet:
  case Pattern::kNarrowTilePut: return {tile, tile};
  case Pattern::kSumScatter: return {c.pes * c.count, c.count};
  case Pattern::kAlltoall: return {c.pes * c.count, c.pes * c.count};
  case Pattern::kFcollect: return {c.count, c.pes * c.count};
  default: return {c.count, c.count};
  }
}

// The length of a plain copy that reads and writes as much as all PEs together must.
inline size_t equivalent_copy_count(Pattern pattern, const Call &c) {
  const size_t each = c.pes * c.count;
  switch (pattern) {
  case Pattern::kAlltoall: return c.pes * each;
  case Pattern::kSumScatter:
  case Pattern::kFcollect: return (each + c.pes * each) / 2;
  case Pattern::kBroadcast: return (c.count + each) / 2;
  default: return each;
  }
}

constexpr float kUnwritten = -1;

// Never zero, and a whole number small enough that a sum is exact in any order.
__device__ inline float source_value(int pe, size_t index) {
  uint64_t hash = (index + 1 + (static_cast<uint64_t>(pe) << 40)) * 0x9E3779B97F4A7C15ULL;
  hash = (hash ^ (hash >> 32)) * 0x9E3779B97F4A7C15ULL;
  return static_cast<float>(1 + (hash >> 48));
}

__device__ inline float skewed_value(int pe, size_t index) {
  static_assert(kSourceSkew == 1 && kDestSkew == sizeof(float));
  return index == 0 ? kUnwritten
                    : __uint_as_float(__float_as_uint(source_value(pe, index - 1)) >> 8 |
                                      __float_as_uint(source_value(pe, index)) << 24);
}

__device__ inline float tile_value(int pe, Tile tile, size_t index) {
  return index % tile.dest_row < static_cast<size_t>(tile.columns) ? source_value(pe, index)
                                                                   : kUnwritten;
}

__device__ inline float expected_value(Pattern pattern, const Call &c, size_t index) {
  const Tile tile = c.tile(pattern);
  switch (pattern) {
  case Pattern::kBarrier: return source_value(c.previous(), index % kWitnessCount);
  case Pattern::kPutSignal: return *c.signal == 1 ? source_value(c.previous(), index) : 0;
  case Pattern::kPut: return source_value(c.previous(), index);
  case Pattern::kGet: return source_value(c.next(), index);
  case Pattern::kMisalignedPut: return skewed_value(c.previous(), index);
  case Pattern::kMisalignedGet: return skewed_value(c.next(), index);
  case Pattern::kTilePut:
  case Pattern::kTilePutNbi:
  case Pattern::kNarrowTilePut: return tile_value(c.previous(), tile, index);
  case Pattern::kTileGet: return tile_value(c.next(), tile, index);
  case Pattern::kTransposingTilePut:
    return source_value(c.previous(), index % tile.rows * tile.columns + index / tile.rows);
  case Pattern::kAlltoall:
    return source_value(static_cast<int>(index / c.count), c.pe * c.count + index % c.count);
  case Pattern::kFcollect: return source_value(static_cast<int>(index / c.count), index % c.count);
  case Pattern::kBroadcast: return source_value(kRoot, index);
  case Pattern::kSumScatter: index += c.pe * c.count; break;
  case Pattern::kSum: break;
  }
  float sum = 0;
  for (int pe = 0; pe < c.pes; ++pe)
    sum += source_value(pe, index);
  return sum;
}

template <class Visit> __device__ void for_each_index(size_t count, Visit visit) {
  const size_t threads = static_cast<size_t>(gridDim.x) * blockDim.x;
  for (size_t index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += threads)
    visit(index);
}

static __global__ void fill(Call c, Extents size) {
  for_each_index(size.source, [&](size_t i) { c.source[i] = source_value(c.pe, i); });
  for_each_index(size.dest, [&](size_t i) { c.dest[i] = kUnwritten; });
  if (c.signal != nullptr && threadIdx.x == 0)
    *c.signal = 0;
}

static __global__ void compare(Pattern pattern, Call c, size_t count, int *wrong) {
  for_each_index(count, [&](size_t i) {
    if (__float_as_uint(c.dest[i]) != __float_as_uint(expected_value(pattern, c, i)))
      *wrong = 1;
  });
}

inline unsigned blocks_for(size_t count) { return std::clamp<size_t>(count >> 12, 1, 1024); }

inline void finish_kernel(const Call &c) {
  CHECK_HIP(hipGetLastError());
  CHECK_HIP(hipStreamSynchronize(c.stream));
}

inline void prepare_buffers(Pattern pattern, const Call &c) {
  const Extents size = extents(pattern, c);
  fill<<<blocks_for(std::max(size.source, size.dest)), 256, 0, c.stream>>>(c, size);
  finish_kernel(c);
}

// `launch(wrong)` starts a kernel that sets *wrong at any fault.
template <class Launch> bool finds_no_fault(const Call &c, Launch launch) {
  static int *const wrong = [] {
    int *flag = nullptr;
    CHECK_HIP(hipHostMalloc(&flag, sizeof *flag));
    return flag;
  }();
  *wrong = 0;
  launch(wrong);
  finish_kernel(c);
  return *wrong == 0;
}

inline bool dest_is_right(Pattern pattern, const Call &c) {
  const size_t count = extents(pattern, c).dest;
  return finds_no_fault(c, [&](int *wrong) {
    compare<<<blocks_for(count), 256, 0, c.stream>>>(pattern, c, count, wrong);
  });
}

} // namespace bench
