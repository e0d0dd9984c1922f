// What the workloads' programs share. Each argument is CASE:BYTES[:VARIANT], and PE 0 prints
// `result ARGUMENT MICROSECONDS` for each that was right.
#pragma once

#include "library.hpp" // First, so that NVSHMEM's headers do not meet HIP's macros.

#include <mpi.h>

#include <cstdio>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "device_array.hpp"
#include "timing.hpp"

namespace bench::workload {

struct Request {
  std::string text, name, variant;
  size_t bytes = 0;
};

struct Job {
  int pe, pes;
  hipStream_t stream;
};

// Microseconds a step, or nothing if this PE's result was wrong.
using Time = std::optional<double>;

// Collective. `enqueue(steps)` puts that many steps on the job's stream.
template <class Enqueue>
double time_step(const Job &job, Enqueue enqueue, Who who = Who::kEveryPe) {
  Call c{};
  c.stream = job.stream;
  const auto loop = [&](const Call &, int steps) { enqueue(steps); };
  return median_time(loop, c, choose_iterations(loop, c, who), who);
}

// One device copy of `bytes`, by PE 0 while the others leave the device idle.
inline Time time_copy(const Job &job, size_t bytes) {
  if (job.pe != 0)
    return 0.0;
  std::vector<uint32_t> words((bytes + 3) / 4);
  for (size_t i = 0; i < words.size(); ++i)
    words[i] = static_cast<uint32_t>(i + 1) * 0x9E3779B9U;
  const auto from = example::device_array<uint32_t>(words.size());
  const auto to = example::device_array<uint32_t>(words.size());
  example::upload(from.get(), words, job.stream);
  const auto enqueue = [&](int copies) {
    while (copies-- > 0)
      CHECK_HIP(hipMemcpyAsync(to.get(), from.get(), words.size() * 4, hipMemcpyDeviceToDevice,
                               job.stream));
  };
  const double time = time_step(job, enqueue, Who::kThisPe);
  return example::download(to.get(), words.size(), job.stream) == words ? Time(time) : std::nullopt;
}

// For a request that no PE can serve.
[[noreturn]] inline void refuse(const Request &request, const char *why) {
  std::fprintf(stderr, "bench: %s: %s\n", request.text.c_str(), why);
  std::exit(2);
}

inline Request parse(const char *text) {
  Request request;
  request.text = text;
  std::istringstream words(request.text);
  if (!std::getline(words, request.name, ':') || !(words >> request.bytes))
    refuse(request, "not CASE:BYTES[:VARIANT]");
  std::getline(words.ignore(), request.variant);
  return request;
}

// A program's main. Every PE calls `measure` for each request.
inline int run(int argc, char **argv, size_t (*heap_bytes)(const Request &, const Job &),
               Time (*measure)(const Request &, const Job &)) {
  std::vector<Request> requests;
  for (int i = 1; i < argc; ++i)
    requests.push_back(parse(argv[i]));
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  Job job{};
  MPI_Comm_rank(MPI_COMM_WORLD, &job.pe);
  MPI_Comm_size(MPI_COMM_WORLD, &job.pes);
  choose_gpu(local_rank());
  CHECK_HIP(hipStreamCreateWithFlags(&job.stream, hipStreamNonBlocking));

  constexpr size_t kSpareHeapBytes = 64 << 20;
  size_t largest = 0;
  for (const Request &request : requests)
    largest = std::max(largest, heap_bytes(request, job));
  library::start(largest + kSpareHeapBytes);

  int status = EXIT_SUCCESS;
  for (const Request &request : requests) {
    const Time time = measure(request, job);
    bool right = time.has_value();
    MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_C_BOOL, MPI_LAND, MPI_COMM_WORLD);
    if (!right)
      status = EXIT_FAILURE;
    if (!time)
      std::fprintf(stderr, "bench: %s, PE %d of %d: %s gave a wrong result\n", library::kName,
                   job.pe, job.pes, request.text.c_str());
    else if (right && job.pe == 0)
      std::printf("result %s %.3f\n", request.text.c_str(), *time);
    std::fflush(stdout);
  }

  library::stop();
  CHECK_HIP(hipStreamDestroy(job.stream));
  MPI_Finalize();
  return status;
}

} // namespace bench::workload
