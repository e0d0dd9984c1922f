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

#define IN_SCOPE(NAME, ...)              \
  if constexpr (kScope == kThread)       \
    rocshmem_##NAME(__VA_ARGS__);        \
  else if constexpr (kScope == kWave)    \
    rocshmem_##NAME##_wave(__VA_ARGS__); \
  else                                   \
    rocshmem_##NAME##_wg(__VA_ARGS__)

__device__ inline void quiet() { rocshmem_quiet(); }

template <Scope kScope> __device__ void barrier() { IN_SCOPE(barrier_all); }

template <Scope kScope> __device__ void put(const Call &c, bool skewed) {
  IN_SCOPE(putmem, c.to(skewed), c.from(skewed), c.bytes(), c.next());
}

template <Scope kScope> __device__ void get(const Call &c, bool skewed) {
  IN_SCOPE(getmem, c.to(skewed), c.from(skewed), c.bytes(), c.next());
}

template <Scope kScope> __device__ void put_signal(const Call &c) {
  IN_SCOPE(putmem_signal, c.dest, c.source, c.bytes(), c.signal, 1, ROCSHMEM_SIGNAL_SET, c.next());
}

// A tile put ends with a quiet of its own.
constexpr bool kTilePutCompletes = true;

template <Scope kScope> __device__ void tile_put(const Call &c, Tile tile) {
  IN_SCOPE(tile_put, rocshmem_tensor(c.dest, tile.dest_row, tile.dest_column),
           rocshmem_tensor(c.source, tile.source_row, 1), rocshmem_coord(0, 0),
           rocshmem_coord(tile.rows, tile.columns), c.next(), 0);
}

__device__ inline void tile_put_nbi_wg(const Call &c, Tile tile) {
  rocshmem_tile_put_nbi_wg(rocshmem_tensor(c.dest, tile.dest_row, tile.dest_column),
                           rocshmem_tensor(c.source, tile.source_row, 1), rocshmem_coord(0, 0),
                           rocshmem_coord(tile.rows, tile.columns), c.next(), 0);
}

template <Scope kScope> __device__ void tile_get(const Call &c, Tile tile) {
  IN_SCOPE(tile_get, rocshmem_tensor(c.dest, tile.dest_row, tile.dest_column),
           rocshmem_tensor(c.source, tile.source_row, 1), rocshmem_coord(0, 0),
           rocshmem_coord(tile.rows, tile.columns), c.next(), 0);
}

template <Scope kScope> __device__ void sum_reduce(const Call &c) {
  IN_SCOPE(float_sum_reduce, ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count));
}

template <Scope kScope> __device__ void sum_reduce_scatter(const Call &c) {
  IN_SCOPE(float_sum_reduce_scatter, ROCSHMEM_TEAM_WORLD, c.dest, c.source,
           static_cast<int>(c.count));
}

template <Scope kScope> __device__ void alltoall(const Call &c) {
  IN_SCOPE(float_alltoall, ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count));
}

template <Scope kScope> __device__ void fcollect(const Call &c) {
  IN_SCOPE(float_fcollect, ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count));
}

template <Scope kScope> __device__ void broadcast(const Call &c) {
  IN_SCOPE(float_broadcast, ROCSHMEM_TEAM_WORLD, c.dest, c.source, static_cast<int>(c.count),
           kRoot);
}

#undef IN_SCOPE

inline void barrier_on_stream(const Call &c) { rocshmem_barrier_all_on_stream(c.stream); }

template <bool kSkewed> void put_on_stream(const Call &c) {
  rocshmem_putmem_on_stream(c.to(kSkewed), c.from(kSkewed), c.bytes(), c.next(), c.stream);
}

inline void get_on_stream(const Call &c) {
  rocshmem_getmem_on_stream(c.dest, c.source, c.bytes(), c.next(), c.stream);
}

inline void put_signal_on_stream(const Call &c) {
  rocshmem_putmem_signal_on_stream(c.dest, c.source, c.bytes(), c.signal, 1, ROCSHMEM_SIGNAL_SET,
                                   c.next(), c.stream);
}

inline void sum_reduce_on_stream(const Call &c) {
  rocshmem_float_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, c.dest, c.source, c.count, c.stream);
}

inline void sum_reduce_scatter_on_stream(const Call &c) {
  rocshmem_float_sum_reduce_scatter_on_stream(ROCSHMEM_TEAM_WORLD, c.dest, c.source, c.count,
                                              c.stream);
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
