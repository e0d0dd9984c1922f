// The harness's calls, made with NVSHMEM. Each workgroup size and form is timed; the best counts.
#pragma once

#include <mpi.h>
#include <nvshmem.h>
#include <nvshmemx.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "call.hpp"

namespace bench::library {

constexpr const char *kName = "nvshmem";
using BlockSizes = std::integer_sequence<int, 256, 1024>;

// NVSHMEM picks two collectives' algorithms by element size, so both spellings are tried. A
// transposing put goes in the source's order, and in the destination's.
enum Form { kTyped, kBytes };
constexpr int forms(Pattern pattern) {
  return pattern == Pattern::kFcollect || pattern == Pattern::kBroadcast ||
                 pattern == Pattern::kTransposingTilePut
             ? 2
             : 1;
}

inline void require(int status, const char *call) {
  if (status != 0) {
    std::fprintf(stderr, "bench: %s failed with status %d\n", call, status);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
}

inline void start(size_t heap_bytes) {
  setenv("NVSHMEM_SYMMETRIC_SIZE", std::to_string(heap_bytes).c_str(), /*overwrite=*/0);
  int pe = 0;
  int pes = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &pe);
  MPI_Comm_size(MPI_COMM_WORLD, &pes);

  nvshmemx_uniqueid_t id = NVSHMEMX_UNIQUEID_INITIALIZER;
  if (pe == 0)
    require(nvshmemx_get_uniqueid(&id), "nvshmemx_get_uniqueid");
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  nvshmemx_init_attr_t attr = NVSHMEMX_INIT_ATTR_INITIALIZER;
  require(nvshmemx_set_attr_uniqueid_args(pe, pes, &id, &attr), "nvshmemx_set_attr_uniqueid_args");
  require(nvshmemx_init_attr(NVSHMEMX_INIT_WITH_UNIQUEID, &attr), "nvshmemx_init_attr");
}

inline void stop() { nvshmem_finalize(); }
inline void *allocate(size_t bytes) { return nvshmem_malloc(bytes); }
inline void release(void *block) { nvshmem_free(block); }

#define IN_SCOPE(NAME, ...)              \
  if constexpr (kScope == kThread)       \
    nvshmem_##NAME(__VA_ARGS__);         \
  else if constexpr (kScope == kWave)    \
    nvshmemx_##NAME##_warp(__VA_ARGS__); \
  else                                   \
    nvshmemx_##NAME##_block(__VA_ARGS__)

__device__ inline void quiet() { nvshmem_quiet(); }

template <Scope kScope> __device__ void barrier() { IN_SCOPE(barrier_all); }

template <Scope kScope> __device__ void put(const Call &c, bool skewed) {
  IN_SCOPE(putmem, c.to(skewed), c.from(skewed), c.bytes(), c.next());
}

template <Scope kScope> __device__ void get(const Call &c, bool skewed) {
  IN_SCOPE(getmem, c.to(skewed), c.from(skewed), c.bytes(), c.next());
}

template <Scope kScope> __device__ void put_signal(const Call &c) {
  IN_SCOPE(putmem_signal, c.dest, c.source, c.bytes(), c.signal, 1, NVSHMEM_SIGNAL_SET, c.next());
}

// NVSHMEM 3.4 has no tile put or get. A warp moves a wide row in a single 16-byte access for each
// lane, a thread moves a narrow one, and a transposing put goes by elements.
constexpr bool kTilePutCompletes = false;

template <Scope kScope> __device__ void tile_put(const Call &c, Tile tile) {
  const int peer = c.next();
  if (tile.dest_row == 1) {
    for (int i = threadIdx.x; i < tile.rows * tile.columns; i += blockDim.x) {
      const int row = i >> c.side_bits;
      const int column = i & (tile.columns - 1);
      if (c.form == 0)
        nvshmem_float_p(c.dest + row + column * tile.rows, c.source[i], peer);
      else
        nvshmem_float_p(c.dest + i, c.source[i % tile.rows * tile.columns + i / tile.rows], peer);
    }
  } else if (tile.columns < 32) {
    for (int row = threadIdx.x; row < tile.rows; row += blockDim.x)
      nvshmem_putmem_nbi(c.dest + row * tile.dest_row, c.source + row * tile.source_row,
                         tile.columns * sizeof(float), peer);
  } else {
    for (int row = threadIdx.x / 32; row < tile.rows; row += blockDim.x / 32)
      nvshmemx_putmem_nbi_warp(c.dest + row * tile.dest_row, c.source + row * tile.source_row,
                               tile.columns * sizeof(float), peer);
  }
  kScope == kWave ? __syncwarp() : __syncthreads();
}

__device__ inline void tile_put_nbi_wg(const Call &c, Tile tile) { tile_put<kWorkgroup>(c, tile); }

template <Scope kScope> __device__ void tile_get(const Call &c, Tile tile) {
  for (int row = threadIdx.x / 32; row < tile.rows; row += blockDim.x / 32)
    nvshmemx_getmem_nbi_warp(c.dest + row * tile.dest_row, c.source + row * tile.source_row,
                             tile.columns * sizeof(float), c.next());
  kScope == kWave ? __syncwarp() : __syncthreads();
}

template <Scope kScope> __device__ void sum_reduce(const Call &c) {
  IN_SCOPE(float_sum_reduce, NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
}

template <Scope kScope> __device__ void sum_reduce_scatter(const Call &c) {
  IN_SCOPE(float_sum_reducescatter, NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
}

template <Scope kScope> __device__ void alltoall(const Call &c) {
  IN_SCOPE(float_alltoall, NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
}

template <Scope kScope> __device__ void fcollect(const Call &c) {
  if (c.form == kTyped) {
    IN_SCOPE(float_fcollect, NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
  } else {
    IN_SCOPE(char_fcollect, NVSHMEM_TEAM_WORLD, c.to(false), c.from(false), c.bytes());
  }
}

template <Scope kScope> __device__ void broadcast(const Call &c) {
  if (c.form == kTyped) {
    IN_SCOPE(float_broadcast, NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count, kRoot);
  } else {
    IN_SCOPE(char_broadcast, NVSHMEM_TEAM_WORLD, c.to(false), c.from(false), c.bytes(), kRoot);
  }
}

#undef IN_SCOPE

inline void barrier_on_stream(const Call &c) { nvshmemx_barrier_all_on_stream(c.stream); }

template <bool kSkewed> void put_on_stream(const Call &c) {
  nvshmemx_putmem_on_stream(c.to(kSkewed), c.from(kSkewed), c.bytes(), c.next(), c.stream);
}

inline void get_on_stream(const Call &c) {
  nvshmemx_getmem_on_stream(c.dest, c.source, c.bytes(), c.next(), c.stream);
}

inline void put_signal_on_stream(const Call &c) {
  nvshmemx_putmem_signal_on_stream(c.dest, c.source, c.bytes(), c.signal, 1, NVSHMEM_SIGNAL_SET,
                                   c.next(), c.stream);
}

inline void sum_reduce_scatter_on_stream(const Call &c) {
  nvshmemx_float_sum_reducescatter_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count,
                                             c.stream);
}

inline void sum_reduce_on_stream(const Call &c) {
  nvshmemx_float_sum_reduce_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count, c.stream);
}

inline void alltoall_on_stream(const Call &c) {
  nvshmemx_float_alltoall_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count, c.stream);
}

inline void fcollect_on_stream(const Call &c) {
  if (c.form == kTyped)
    nvshmemx_float_fcollect_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count, c.stream);
  else
    nvshmemx_fcollectmem_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.bytes(), c.stream);
}

inline void broadcast_on_stream(const Call &c) {
  if (c.form == kTyped)
    nvshmemx_float_broadcast_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count, kRoot,
                                       c.stream);
  else
    nvshmemx_broadcastmem_on_stream(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.bytes(), kRoot,
                                    c.stream);
}

} // namespace bench::library
