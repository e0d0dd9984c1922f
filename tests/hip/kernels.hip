// Launches, coordinates, shared memory, barriers, atomics, and workgroups that wait for each other.
#include "harness.hpp"

extern __shared__ int file_scope_scratch[];

using namespace harness;

namespace {

__global__ void number_threads(int *out) {
  const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  const unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const unsigned number = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[number] += static_cast<int>(number) + 1;
}

TEST(Launch, RunsEveryThreadOnce) {
  const dim3 shapes[][2] = {{1, 1}, {{3, 2, 5}, {7, 3, 2}}, {2, 1024}, {3000, {1, 1, 3}}};
  for (const auto &shape : shapes) {
    const dim3 grid = shape[0];
    const dim3 block = shape[1];
    const int count = static_cast<int>(grid.x * grid.y * grid.z * block.x * block.y * block.z);
    EXPECT_EQ(results_of<int>(count, [&](int *out) { number_threads<<<grid, block>>>(out); }),
              tabulate<int>(count, [](int i) { return i + 1; }));
  }
}

struct Pair {
  int first, second;
};

template <int kScale, class T> __global__ void scaled(int *out, T value) {
  *out = kScale * static_cast<int>(value) + static_cast<int>(sizeof(T));
}

__global__ void add_pair(int *out, Pair pair, const int *optional, int extra = 100) {
  *out = pair.first + pair.second + extra + (optional == nullptr ? 0 : 1000);
}

__global__ void overloaded(int *out, int /*unused*/) { *out = 1; }
__global__ void overloaded(int *out, float /*unused*/) { *out = 2; }

TEST(Launch, ResolvesTheKernelLikeACall) {
  const Ints got = results_of<int>(8, [](int *out) {
    scaled<10><<<1, 1>>>(out, 2.0);
    scaled<10, short><<<1, 1>>>(out + 1, 3);
    add_pair<<<1, 1>>>(out + 2, {1, 2}, nullptr, 4);
    add_pair<<<1, 1>>>(out + 3, Pair{1, 2}, out);
    overloaded<<<1, 1>>>(out + 4, 0);
    overloaded<<<1, 1>>>(out + 5, 0.0F);
    void (*const table[])(int *, char) = {scaled<1, char>, scaled<2, char>};
    table[1]<<<1, 1>>>(out + 6, 5);
    hipLaunchKernelGGL(HIP_KERNEL_NAME(scaled<3, int>), 1, 1, 0, nullptr, out + 7, 7);
  });
  EXPECT_EQ(got, (Ints{28, 32, 7, 1103, 1, 2, 11, 25}));
}

__global__ void count_down(int *out, int steps) {
  while (steps-- > 0)
    ++out[threadIdx.x];
}

TEST(Launch, GivesEachThreadItsOwnArguments) {
  EXPECT_EQ(results_of<int>(5, [](int *out) { count_down<<<1, 5>>>(out, 3); }), Ints(5, 3));
}

// Passes values around a ring many times, so that a missing barrier or a neighbour's array shows.
__device__ void rotate(int *ring, int *out, int steps) {
  int value = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  for (int step = 0; step < steps; ++step) {
    if (threadIdx.x % 2 == 1)
      __threadfence(); // Falls behind its neighbours.
    ring[threadIdx.x] = value;
    __syncthreads();
    value = ring[(threadIdx.x + 1) % blockDim.x];
    __syncthreads();
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

__global__ void rotate_in_static(int *out, int steps) {
  __shared__ int ring[1024];
  rotate(ring, out, steps);
}

template <class T> __global__ void rotate_in_dynamic(T *out, int steps) {
  extern __shared__ int block_scope_scratch[];
  rotate(block_scope_scratch, out, steps);
}

__global__ void rotate_in_file_scope(int *out, int steps) {
  rotate(file_scope_scratch, out, steps);
}

TEST(SharedMemory, BelongsToOneWorkgroup) {
  constexpr int kWorkgroups = 6;
  constexpr int kSteps = 11;
  for (auto *kernel : {rotate_in_static, rotate_in_dynamic<int>, rotate_in_file_scope}) {
    for (const int size : {1, 97, 1024}) {
      const auto launch = [&](int *out) {
        kernel<<<kWorkgroups, size, size * sizeof(int)>>>(out, kSteps);
      };
      const auto model = [&](int i) { return i - i % size + (i % size + kSteps) % size; };
      EXPECT_EQ(results_of<int>(kWorkgroups * size, launch),
                tabulate<int>(kWorkgroups * size, model));
    }
  }
}

__global__ void write_one_name_read_another(int *out) {
  extern __shared__ int block_scope_scratch[];
  block_scope_scratch[threadIdx.x] = static_cast<int>(threadIdx.x) + 5;
  __syncthreads();
  out[threadIdx.x] = file_scope_scratch[1 - threadIdx.x];
}

TEST(SharedMemory, DynamicArraysStartTogether) {
  EXPECT_EQ(results_of<int>(2, [](int *out) { write_one_name_read_another<<<1, 2, 8>>>(out); }),
            (Ints{6, 5}));
}

__global__ void vote_at_barriers(int *out) {
  const int votes[] = {__syncthreads_count(threadIdx.x % 3 == 0),
                       __syncthreads_or(threadIdx.x == 70), __syncthreads_or(0),
                       __syncthreads_and(threadIdx.x != 70), __syncthreads_and(1)};
  if (threadIdx.x < 5)
    out[threadIdx.x] = threadIdx.x == 0 ? votes[0] : votes[threadIdx.x] != 0;
}

TEST(Barrier, CountsVotes) {
  EXPECT_EQ(results_of<int>(5, [](int *out) { vote_at_barriers<<<1, 100>>>(out); }),
            (Ints{34, 1, 0, 0, 1}));
}

__global__ void leave_early(int *out) {
  __shared__ int message;
  if (threadIdx.x >= 64)
    return;
  if (threadIdx.x == 63)
    message = 7;
  __syncthreads();
  out[threadIdx.x] = message;
}

TEST(Barrier, IgnoresWavesThatHaveEnded) {
  EXPECT_EQ(results_of<int>(64, [](int *out) { leave_early<<<1, 256>>>(out); }), Ints(64, 7));
}

__global__ void contend(unsigned *out, float *sum) {
  const unsigned number = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&out[0], 3U);
  atomicSub(&out[1], 1U);
  atomicMax(&out[2], number);
  atomicOr(&out[3], 1U << number % 20);
  atomicXor(&out[4], number == 5 ? 9U : 6U);
  atomicInc(&out[5], 6U);
  for (unsigned seen = 0, found = 0; (found = atomicCAS(&out[6], seen, seen + 2)) != seen;)
    seen = found;
  // Every value but the one that stays is returned exactly once.
  atomicAdd(&out[8], atomicExch(&out[7], number));
  atomicAdd(sum, 0.5F);
}

TEST(Atomics, LoseNoUpdate) {
  constexpr unsigned kThreads = 8 * 48;
  std::vector<float> sum;
  auto got = results_of<unsigned>(9, [&](unsigned *out) {
    sum = results_of<float>(1, [&](float *total) { contend<<<8, 48>>>(out, total); });
  });
  EXPECT_EQ(sum[0], kThreads * 0.5F);
  EXPECT_EQ(got[7] + got[8], kThreads * (kThreads - 1) / 2);
  got.resize(7);
  EXPECT_EQ(got, (std::vector<unsigned>{3 * kThreads, 0U - kThreads, kThreads - 1, 0xfffff, 15,
                                        kThreads % 7, 2 * kThreads}));
}

// The last workgroup goes first, so each must be resident while the others wait.
__global__ void take_turns_backwards(int *turn, int *order) {
  if (threadIdx.x == 0) {
    const int mine = static_cast<int>(gridDim.x - 1 - blockIdx.x);
    while (atomicAdd(turn, 0) != mine) {
    }
    order[mine] = static_cast<int>(blockIdx.x);
    __threadfence();
    atomicAdd(turn, 1);
  }
  __syncthreads();
}

TEST(Workgroups, CanWaitForEachOther) {
  const int workgroups = attribute(hipDeviceAttributeMultiprocessorCount);
  const auto launch = [&](int *out) {
    take_turns_backwards<<<workgroups, 64>>>(out + workgroups, out);
  };
  const auto model = [&](int i) { return i < workgroups ? workgroups - 1 - i : workgroups; };
  EXPECT_EQ(results_of<int>(workgroups + 1, launch), tabulate<int>(workgroups + 1, model));
}

__global__ void wait_for_last_wave(int *out) {
  if (threadIdx.x == blockDim.x - 1)
    atomicExch(out, 5);
  if (threadIdx.x == 0)
    while ((out[1] = atomicAdd(out, 0)) == 0) {
    }
}

TEST(Waves, CanWaitForEachOther) {
  EXPECT_EQ(results_of<int>(2, [](int *out) { wait_for_last_wave<<<1, 256>>>(out); }),
            (Ints{5, 5}));
}

} // namespace
