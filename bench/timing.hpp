// Turns a loop into microseconds a call. `loop(c, iterations)` enqueues that many on c.stream.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <array>

#include "library.hpp"
#include "support.h"

namespace bench {

// A repeat is long enough to hide the launch of its loop. A sweep has thousands of points.
#ifdef BENCH_SWEEP
constexpr double kRepeatMicroseconds = 1000;
constexpr int kRepeats = 5;
#else
constexpr double kRepeatMicroseconds = 5000;
constexpr int kRepeats = 7;
#endif
constexpr double kMostIterations = 20000;

enum class Who { kEveryPe, kThisPe };

// One run of the loop, on the slowest PE.
template <class Loop> double time_loop(Loop loop, const Call &c, int iterations, Who who) {
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  CHECK_HIP(hipEventCreate(&start));
  CHECK_HIP(hipEventCreate(&stop));
  // Without this, an early PE would time its wait for a late one.
  if (who == Who::kEveryPe)
    library::barrier_on_stream(c);
  CHECK_HIP(hipEventRecord(start, c.stream));
  loop(c, iterations);
  CHECK_HIP(hipGetLastError());
  CHECK_HIP(hipEventRecord(stop, c.stream));
  CHECK_HIP(hipEventSynchronize(stop));

  float milliseconds = 0;
  CHECK_HIP(hipEventElapsedTime(&milliseconds, start, stop));
  CHECK_HIP(hipEventDestroy(start));
  CHECK_HIP(hipEventDestroy(stop));
  if (who == Who::kEveryPe)
    MPI_Allreduce(MPI_IN_PLACE, &milliseconds, 1, MPI_FLOAT, MPI_MAX, MPI_COMM_WORLD);
  return 1000.0 * milliseconds / iterations;
}

// Also the warm-up. The first trial pays for loading the kernel and the second for launching it, so
// each trial corrects the one before. PEs agree on the count because they agree on the times.
template <class Loop> int choose_iterations(Loop loop, const Call &c, Who who) {
  int iterations = 1;
  for (int trial = 0; trial < 4; ++trial) {
    const double wanted = kRepeatMicroseconds / time_loop(loop, c, iterations, who);
    if (trial > 0 && wanted < 2 * iterations)
      break;
    iterations = static_cast<int>(std::clamp(wanted, 1.0, kMostIterations));
  }
  return iterations;
}

template <class Loop> double median_time(Loop loop, const Call &c, int iterations, Who who) {
  std::array<double, kRepeats> times{};
  for (double &time : times)
    time = time_loop(loop, c, iterations, who);
  std::sort(times.begin(), times.end());
  return times[kRepeats / 2];
}

} // namespace bench
