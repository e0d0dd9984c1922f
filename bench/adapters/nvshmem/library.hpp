// The harness's calls, made with NVSHMEM. Each block size and form is timed, and the best counts.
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

// NVSHMEM picks these two collectives' algorithms by element size, so both spellings are tried.
enum Form { kTyped, kBytes };
constexpr int forms(Pattern pattern) {
  return pattern == Pattern::kFcollect || pattern == Pattern::kBroadcast ? 2 : 1;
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

__device__ inline void quiet() { nvshmem_quiet(); }
__device__ inline void barrier_wg(const Call &) { nvshmemx_barrier_all_block(); }

__device__ inline void put_wg(const Call &c) {
  nvshmemx_putmem_block(c.dest, c.source, c.bytes(), c.next());
}

__device__ inline void get_wg(const Call &c) {
  nvshmemx_getmem_block(c.dest, c.source, c.bytes(), c.next());
}

// NVSHMEM 3.4 has no tile put. A warp moves one row in a single 16-byte access for each lane.
__device__ inline void tile_put_wg(const Call &c) {
  const int peer = c.next();
  for (int row = threadIdx.x / 32; row < c.rows(); row += blockDim.x / 32) {
    const size_t at = static_cast<size_t>(row) * kTilePitch;
    nvshmemx_putmem_nbi_warp(c.dest + at, c.source + at, kTileRow * sizeof(float), peer);
  }
  __syncthreads();
}

__device__ inline void sum_reduce_wg(const Call &c) {
  nvshmemx_float_sum_reduce_block(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
}

__device__ inline void alltoall_wg(const Call &c) {
  nvshmemx_float_alltoall_block(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
}

__device__ inline void fcollect_wg(const Call &c) {
  if (c.form == kTyped)
    nvshmemx_float_fcollect_block(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count);
  else
    nvshmemx_fcollectmem_block(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.bytes());
}

__device__ inline void broadcast_wg(const Call &c) {
  if (c.form == kTyped)
    nvshmemx_float_broadcast_block(NVSHMEM_TEAM_WORLD, c.dest, c.source, c.count, kRoot);
  else
    // 3.4 declares nvshmemx_broadcastmem_block without its root.
    nvshmemx_char_broadcast_block(NVSHMEM_TEAM_WORLD, reinterpret_cast<char *>(c.dest),
                                  reinterpret_cast<char *>(c.source), c.bytes(), kRoot);
}

inline void barrier_on_stream(const Call &c) { nvshmemx_barrier_all_on_stream(c.stream); }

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
