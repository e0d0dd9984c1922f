// Turns a loop into microseconds a call. `loop(c, iterations)` enqueues that many on c.stream.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "library.hpp"
#include "support.h"

namespace bench {

// A count that the environment may give.
inline int setting(const char *name, int usual) {
  const char *text = std::getenv(name);
  if (!text)
    return usual;
  char *end = nullptr;
  const long value = std::strtol(text, &end, 10);
  if (*end != '\0' || value < 1 || value > 1000000) {
    std::fprintf(stderr, "bench: %s is '%s', and not a number from 1 to 1000000\n", name, text);
    std::exit(EXIT_FAILURE);
  }
  return static_cast<int>(value);
}

// A repeat is long enough to hide the launch of its loop. A sweep asks for less, as it has
// thousands of points.
inline int repeat_microseconds() { return setting("BENCH_REPEAT_US", 5000); }
inline int repeats() { return setting("BENCH_REPEATS", 7); }
constexpr double kMostIterations = 20000;

enum class Who { kEveryPe, kThisPe };

inline bool on_every_pe(bool value) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_C_BOOL, MPI_LAND, MPI_COMM_WORLD);
  return value;
}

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
    const double wanted = repeat_microseconds() / time_loop(loop, c, iterations, who);
    if (trial > 0 && wanted < 2 * iterations)
      break;
    iterations = static_cast<int>(std::clamp(wanted, 1.0, kMostIterations));
  }
  return iterations;
}

template <class Loop> double median_time(Loop loop, const Call &c, int iterations, Who who) {
  std::vector<double> times(repeats());
  for (double &time : times)
    time = time_loop(loop, c, iterations, who);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

} // namespace bench
