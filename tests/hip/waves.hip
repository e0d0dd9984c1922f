// Shuffles and votes that every live lane of a wave makes together.
#include "harness.hpp"

#include <algorithm>
#include <cstdlib>

using namespace harness;

namespace {

__global__ void report_width(int *out) { *out = warpSize; }

TEST(Wave, HasOneWidthOnHostAndDevice) {
  EXPECT_EQ(results_of<int>(1, [](int *out) { report_width<<<1, 1>>>(out); })[0], wave_width());
  if (const char *asked = getenv("ROCSHMEM_CPU_WAVE_SIZE")) {
    EXPECT_EQ(std::to_string(wave_width()), asked);
  }
}

constexpr int kShuffles = 4;

__global__ void shuffle(double *out, int width) {
  const unsigned thread = threadIdx.x + blockDim.x * threadIdx.y;
  const double value = thread + 0.25;
  out += kShuffles * thread;
  out[0] = __shfl(value, 3, width);
  out[1] = __shfl_up(value, 2, width);
  out[2] = __shfl_down(value, 5, width);
  out[3] = __shfl_xor(value, 6, width);
}

TEST(Shuffle, StaysWithinItsRunOfLanes) {
  constexpr int kThreads = 128;
  for (const int width : {8, wave_width()}) {
    const auto model = [&](int i) {
      const int thread = i / kShuffles;
      const int index = thread % width;
      const int from[] = {3, index < 2 ? index : index - 2, index + 5 < width ? index + 5 : index,
                          index ^ 6};
      return thread - index + from[i % kShuffles] + 0.25;
    };
    const auto launch = [&](double *out) { shuffle<<<1, dim3(16, kThreads / 16)>>>(out, width); };
    EXPECT_EQ(results_of<double>(kThreads * kShuffles, launch),
              tabulate<double>(kThreads * kShuffles, model));
  }
}

__global__ void vote(unsigned long long *out) {
  const unsigned lane = threadIdx.x % warpSize;
  out += 4 * threadIdx.x;
  out[0] = __ballot(lane % 3 == 0);
  out[1] = __any(lane == 20) != 0;
  out[2] = __all(lane != 20) != 0;
  out[3] = __shfl(threadIdx.x, 0);
}

TEST(Vote, CountsOnlyTheLanesOfAPartialWave) {
  const int width = wave_width();
  const int threads = width + 7;
  const auto model = [&](int i) {
    const int first = i / 4 / width * width;
    const int lanes = std::min(width, threads - first);
    const unsigned long long wanted[] = {ballot_of(lanes, [](int lane) { return lane % 3 == 0; }),
                                         lanes > 20, lanes <= 20, static_cast<unsigned>(first)};
    return wanted[i % 4];
  };
  EXPECT_EQ(
      results_of<unsigned long long>(4 * threads, [&](auto *out) { vote<<<1, threads>>>(out); }),
      tabulate<unsigned long long>(4 * threads, model));
}

} // namespace
