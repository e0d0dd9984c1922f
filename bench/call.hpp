// What the harness hands to a library's adapter.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

namespace bench {

// Where the data of a case comes from and goes to, whichever call moves it.
enum class Pattern { kBarrier, kPut, kGet, kTilePut, kSum, kAlltoall, kFcollect, kBroadcast };

constexpr int kRoot = 0;
constexpr int kTileRow = 512 / sizeof(float);
constexpr int kTilePitch = 4096 / sizeof(float);

struct Call {
  float *dest;
  float *source;
  size_t count; // Floats, as the call is given them: a pair's share, or a PE's.
  int pe;
  int pes;
  int form; // Which of the library's equivalent calls to use; see library::forms.
  hipStream_t stream;

  __host__ __device__ size_t bytes() const { return count * sizeof(float); }
  __host__ __device__ int rows() const { return static_cast<int>(count / kTileRow); }
  __host__ __device__ int next() const { return (pe + 1) % pes; }
  __host__ __device__ int previous() const { return (pe + pes - 1) % pes; }
};

} // namespace bench
