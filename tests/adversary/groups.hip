// Threads that do not keep together, or that get no turn. `none` only looks like a mistake.
#include <cstring>

#include "mistakes.hpp"

using namespace rocshmem;

namespace {

constexpr int kResidentBlocks = 256;

// Only the second block of these goes wrong.
__device__ bool strays(unsigned first, unsigned end) {
  return blockIdx.x == 1 && threadIdx.x >= first && threadIdx.x < end;
}

__global__ void exited(int *heap) {
  if (!strays(90, 100))
    rocshmem_putmem_wg(heap, heap + 8, 8, 0);
}

__global__ void at_barrier(int *heap) {
  strays(3, 5) ? __syncthreads() : rocshmem_putmem_wg(heap, heap + 8, 8, 0);
}

__global__ void at_other_call(int *heap) {
  strays(64, 100) ? rocshmem_barrier_all_wg() : rocshmem_putmem_wg(heap, heap + 8, 8, 0);
}

__global__ void wave_exited(int *heap) {
  if (!strays(70, 71))
    rocshmem_putmem_wave(heap, heap + 8, 8, 0);
}

__global__ void wave_at_barrier(int *heap) {
  if (!strays(1, 64))
    rocshmem_putmem_wave(heap, heap + 8, 8, 0);
  __syncthreads();
}

__global__ void wave_at_vote(int *heap) {
  strays(8, 16) ? __syncwarp(~0ULL) : rocshmem_putmem_wave(heap, heap + 8, 8, 0);
}

__global__ void counts_differ(int *heap) {
  rocshmem_int_put_wg(heap, heap + 8, strays(17, 20) ? 3 : 2, 0);
}

__global__ void pointers_differ(int *heap) {
  rocshmem_putmem_wave(heap, heap + (strays(65, 66) ? 12 : 8), 8, 0);
}

__device__ void put_tile(int *heap, int end, int pe) {
  rocshmem_tile_put_wg(rocshmem_tensor(heap, 1), rocshmem_tensor(heap + 8, 1), rocshmem_coord(0),
                       rocshmem_coord(end), pe, 0);
}

__global__ void boxes_differ(int *heap) { put_tile(heap, strays(99, 100) ? 4 : 2, 0); }

__global__ void tile_pes_differ(int *heap) { put_tile(heap, 2, strays(99, 100) ? -1 : 0); }

__global__ void overfull_grid(int *heap) {
  atomicAdd(heap, 1);
  rocshmem_int_wait_until(heap, ROCSHMEM_CMP_EQ, static_cast<int>(gridDim.x));
}

// The first block waits, so that a time-out ends the job.
__global__ void overfull_grid_of_atomics(int *heap) {
  if (blockIdx.x == 0)
    rocshmem_int_wait_until(heap, ROCSHMEM_CMP_LT, 0);
  for (atomicAdd(heap, 1); atomicAdd(heap, 0) < static_cast<int>(gridDim.x);) {
  }
}

// The second block waits, so that a time-out ends the job.
__global__ void volatile_poll(int *heap) {
  if (blockIdx.x == 1)
    rocshmem_int_wait_until(heap, ROCSHMEM_CMP_EQ, 1);
  else if (threadIdx.x == 3)
    *heap = 1;
  else if (threadIdx.x == 1)
    while (*static_cast<volatile int *>(heap) == 0) {
    }
}

__global__ void none(int *heap) {
  rocshmem_ctx_t own;
  rocshmem_wg_ctx_create(0, &own);
  const unsigned wave = threadIdx.x / warpSize;
  if (wave == 0)
    rocshmem_putmem_wave(heap, heap + 8, 8, 0);
  rocshmem_putmem_wave(heap + wave, heap + 8, 4, 0);
  if (threadIdx.x % 2 == 0)
    __syncwarp();
  put_tile(heap, 2, 0);
  if (threadIdx.x < 50)
    __syncthreads();
}

struct Mistake {
  const char *name;
  void (*kernel)(int *);
  int blocks = 2, threads = 100;
};

const Mistake kMistakes[] = {
    {NAMED(exited)},
    {NAMED(at_barrier)},
    {NAMED(at_other_call)},
    {NAMED(wave_exited)},
    {NAMED(wave_at_barrier)},
    {NAMED(wave_at_vote)},
    {NAMED(counts_differ)},
    {NAMED(pointers_differ)},
    {NAMED(boxes_differ)},
    {NAMED(tile_pes_differ)},
    {NAMED(overfull_grid), kResidentBlocks + 44, 1},
    {NAMED(overfull_grid_of_atomics), kResidentBlocks + 44, 1},
    {NAMED(volatile_poll), 2, 4},
    {NAMED(none), kResidentBlocks + 44},
};

} // namespace

bool launch_mistake(const char *name) {
  int *heap = static_cast<int *>(rocshmem_calloc(16, sizeof(int)));
  for (const Mistake &mistake : kMistakes)
    if (strcmp(name, mistake.name) == 0) {
      mistake.kernel<<<mistake.blocks, mistake.threads>>>(heap);
      return true;
    }
  return false;
}
