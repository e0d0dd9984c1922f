// What the harness hands to a library's adapter.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace bench {

// Where the data of a case comes from and goes to, whichever call moves it.
enum class Pattern {
  kBarrier,
  kPut,
  kGet,
  kPutSignal,
  kMisalignedPut,
  kMisalignedGet,
  kTilePut,
  kTilePutNbi,
  kTileGet,
  kNarrowTilePut,
  kTransposingTilePut,
  kSum,
  kSumScatter,
  kAlltoall,
  kFcollect,
  kBroadcast
};

enum Scope { kThread, kWave, kWorkgroup };

constexpr int kRoot = 0;

// A misaligned transfer starts this many bytes into each buffer.
constexpr size_t kSourceSkew = 1;
constexpr size_t kDestSkew = 4;

// In floats. The source's columns are dense.
struct Tile {
  int rows, columns;
  int source_row, dest_row, dest_column;
};

struct Call {
  float *dest;
  float *source;
  uint64_t *signal;
  size_t count; // Floats, as the call is given them: one block, or the whole buffer.
  int pe;
  int pes;
  int form; // Which of the library's equivalent calls to use; see library::forms.
  hipStream_t stream;
  int side_bits; // A transposed tile has two to this power columns.

  __host__ __device__ size_t bytes() const { return count * sizeof(float); }
  __host__ __device__ int next() const { return (pe + 1) % pes; }
  __host__ __device__ int previous() const { return (pe + pes - 1) % pes; }

  __host__ __device__ char *to(bool skewed) const {
    return reinterpret_cast<char *>(dest) + (skewed ? kDestSkew : 0);
  }
  __host__ __device__ char *from(bool skewed) const {
    return reinterpret_cast<char *>(source) + (skewed ? kSourceSkew : 0);
  }

  // Rows of 512 B at a pitch of 4 KiB, narrow ones of 32 B at 256, or a transposed near-square.
  __host__ __device__ Tile tile(Pattern pattern) const {
    const int floats = static_cast<int>(count);
    if (pattern == Pattern::kNarrowTilePut)
      return {floats / 8, 8, 64, 64, 1};
    if (pattern != Pattern::kTransposingTilePut)
      return {floats / 128, 128, 1024, 1024, 1};
    return {floats >> side_bits, 1 << side_bits, 1 << side_bits, 1, floats >> side_bits};
  }

  void set_count(size_t floats) {
    count = floats;
    for (side_bits = 0; floats != 0 && floats % (size_t{4} << 2 * side_bits) == 0;)
      ++side_bits;
  }
};

} // namespace bench
