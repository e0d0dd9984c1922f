// The harness's calls, made with rocSHMEM.
#pragma once

#include <cstdlib>
#include <rocshmem/rocshmem.hpp>
#include <string>
#include <utility>

#include "call.hpp"

namespace bench::library {

using namespace rocshmem;

constexpr const char *kName = "rocshmem";
using BlockSizes = std::integer_sequence<int, 256>;
constexpr int forms(Pattern) { return 1; }

inline void start(size_t heap_bytes) {
  setenv("ROCSHMEM_HEAP_SIZE", std::to_string(heap_bytes).c_str(), /*overwrite=*/0);
  rocshmem_init();
}

inline void stop() { rocshmem_finalize(); }
inline void *allocate(size_t bytes) { return rocshmem_malloc(bytes); }
inline void release(void *block) { rocshmem_free(block); }

__device__ inline void quiet() { rocshmem_quiet(); }
__device__ inline void barrier_wg(const Call &) { rocshmem_barrier_all_wg(); }

__device__ inline void put_wg(const Call &c) {
  rocshmem_putmem_wg(c.dest, c.source, c.bytes(), c.next());
}

__device__ inline void get_wg(const Call &c) {
  rocshmem_getmem_wg(c.dest, c.source, c.bytes(), c.next());
}

__device__ inline void tile_put_wg(const Call &c) {
  rocshmem_tile_put_wg(rocshmem_tensor(c.dest, kTilePitch, 1),
                       rocshmem_tensor(c.source, kTilePitch, 1), rocshmem_coord(0, 0),
                       rocshmem_coord(c.rows(), kTileRow), c.next(), 0);
}

__device__ inline void sum_reduce_wg(const Call &c) {
  rocshmem_float_sum_reduce_wg(ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count));
}

__device__ inline void alltoall_wg(const Call &c) {
  rocshmem_float_alltoall_wg(ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count));
}

__device__ inline void fcollect_wg(const Call &c) {
  rocshmem_float_fcollect_wg(ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count));
}

__device__ inline void broadcast_wg(const Call &c) {
  rocshmem_float_broadcast_wg(ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count),
                              kRoot);
}

inline void barrier_on_stream(const Call &c) { rocshmem_barrier_all_on_stream(c.stream); }

inline void sum_reduce_on_stream(const Call &c) {
  rocshmem_float_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, c.dest, c.source, c.count, c.stream);
}

inline void alltoall_on_stream(const Call &c) {
  rocshmem_alltoallmem_on_stream(ROCSHMEM_TEAM_WORLD, c.dest, c.source, c.bytes(), c.stream);
}

inline void fcollect_on_stream(const Call &c) {
  rocshmem_fcollectmem_on_stream(ROCSHMEM_TEAM_WORLD, c.dest, c.source, c.bytes(), c.stream);
}

inline void broadcast_on_stream(const Call &c) {
  rocshmem_broadcastmem_on_stream(ROCSHMEM_TEAM_WORLD, c.dest, c.source, c.bytes(), kRoot,
                                  c.stream);
}

} // namespace bench::library
