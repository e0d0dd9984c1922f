// Times one library at one PE count. Each argument is CASE:BYTES, or CASE:BYTES:copy for the
// equivalent plain copy. PE 0 prints `result ARGUMENT MICROSECONDS` for each that was right.
#include "library.hpp" // First, so that NVSHMEM's headers do not meet HIP's macros.

#include <hip/hip_runtime.h>
#include <mpi.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <optional>

#include "cases.hpp"
#include "timing.hpp"

namespace bench {
namespace {

struct Request {
  const char *text;
  Case what;
  size_t count;
  bool is_copy;
};

std::optional<Request> parse(const char *text) {
  char name[64] = "";
  size_t bytes = 0;
  int length = 0;
  if (std::sscanf(text, "%63[^:]:%zu%n", name, &bytes, &length) != 2)
    return std::nullopt;
  const bool is_copy = std::strcmp(text + length, ":copy") == 0;
  static const std::vector<Case> cases = all_cases();
  for (const Case &known : cases)
    if (known.name == name && (is_copy || text[length] == '\0'))
      return Request{text, known, bytes / sizeof(float), is_copy};
  return std::nullopt;
}

// The buffers are reset after the warm-up, so what is checked is the work of the timed calls.
std::optional<double> measure(Pattern pattern, Loop loop, const Call &c, Who who) {
  prepare_buffers(pattern, c);
  const int iterations = choose_iterations(loop, c, who);
  prepare_buffers(pattern, c);
  const double time = median_time(loop, c, iterations, who);
  if (pattern == Pattern::kBarrier)
    witness_barrier<<<1, kWitnessCount, 0, c.stream>>>(c);
  const bool right = dest_is_right(pattern, c);
  if (who == Who::kEveryPe ? on_every_pe(right) : right)
    return time;
  return std::nullopt;
}

std::optional<double> measure_library(const Case &what, Call c) {
  double best = INFINITY;
  for (const Loop loop : what.loops) {
    for (c.form = 0; c.form < library::forms(what.pattern); ++c.form) {
      const std::optional<double> time = measure(what.pattern, loop, c, Who::kEveryPe);
      if (!time)
        return std::nullopt;
      best = std::min(best, *time);
    }
  }
  return best;
}

void copy_on_stream(const Call &c) {
  CHECK_HIP(hipMemcpyAsync(c.dest, c.source, c.bytes(), hipMemcpyDeviceToDevice, c.stream));
}

// PE 0 copies while the others leave the device idle. A copy is a put in a job of one PE.
class Copies {
public:
  // Its buffers last, as a copy soon after memory was freed can measure a seventh slower.
  Copies(const std::vector<Request> &requests, Call c) : copy_{} {
    size_t most = 0;
    for (const Request &request : requests) {
      c.set_count(request.count);
      most = std::max(most, request.is_copy ? equivalent_copy_count(request.what.pattern, c) : 0);
    }
    copy_.pes = 1;
    copy_.stream = c.stream;
    if (c.pe == 0 && most > 0) {
      CHECK_HIP(hipMalloc(&copy_.source, most * sizeof(float)));
      CHECK_HIP(hipMalloc(&copy_.dest, most * sizeof(float)));
    }
  }

  ~Copies() {
    CHECK_HIP(hipFree(copy_.source));
    CHECK_HIP(hipFree(copy_.dest));
  }

  std::optional<double> time_beside(Pattern pattern, const Call &c) {
    copy_.count = equivalent_copy_count(pattern, c);
    const auto [known, is_new] = times_.try_emplace(copy_.count, 0.0);
    if (is_new && c.pe == 0)
      known->second = measure(Pattern::kPut, stream_loop<copy_on_stream>, copy_, Who::kThisPe);
    return on_every_pe(known->second.has_value()) ? known->second : std::nullopt;
  }

private:
  Call copy_;
  std::map<size_t, std::optional<double>> times_;
};

Extents largest_extents(const std::vector<Request> &requests, Call c) {
  Extents largest{1, 1};
  for (const Request &request : requests) {
    c.set_count(request.count);
    const Extents size = extents(request.what.pattern, c);
    largest = {std::max(largest.source, size.source), std::max(largest.dest, size.dest)};
  }
  return largest;
}

void print_result(const Request &request, int pes, std::optional<double> time) {
  if (!time) {
    std::fprintf(stderr, "bench: %s, %d PEs: %s gave a wrong result\n", library::kName, pes,
                 request.text);
    return;
  }
  std::printf("result %s %.3f\n", request.text, *time);
  std::fflush(stdout);
}

int run(const std::vector<Request> &requests) {
  Call c{};
  MPI_Comm_rank(MPI_COMM_WORLD, &c.pe);
  MPI_Comm_size(MPI_COMM_WORLD, &c.pes);
  choose_gpu(local_rank());
  CHECK_HIP(hipStreamCreateWithFlags(&c.stream, hipStreamNonBlocking));

  constexpr size_t kSpareHeapBytes = 64 << 20;
  const Extents size = largest_extents(requests, c);
  library::start((size.source + size.dest) * sizeof(float) + kSpareHeapBytes);
  c.source = static_cast<float *>(library::allocate(size.source * sizeof(float)));
  c.dest = static_cast<float *>(library::allocate(size.dest * sizeof(float)));
  c.signal = static_cast<uint64_t *>(library::allocate(sizeof *c.signal));
  if (!c.source || !c.dest || !c.signal) {
    std::fprintf(stderr, "bench: the %s heap is too small\n", library::kName);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }

  Copies copies(requests, c);
  int status = EXIT_SUCCESS;
  for (const Request &request : requests) {
    c.set_count(request.count);
    const auto time = request.is_copy ? copies.time_beside(request.what.pattern, c)
                                      : measure_library(request.what, c);
    if (c.pe == 0)
      print_result(request, c.pes, time);
    if (!time)
      status = EXIT_FAILURE;
  }

  library::release(c.signal);
  library::release(c.dest);
  library::release(c.source);
  library::stop();
  CHECK_HIP(hipStreamDestroy(c.stream));
  return status;
}

} // namespace
} // namespace bench

int main(int argc, char **argv) {
  std::vector<bench::Request> requests;
  for (int i = 1; i < argc; ++i) {
    const auto request = bench::parse(argv[i]);
    if (!request) {
      std::fprintf(stderr, "bench: '%s' is not CASE:BYTES[:copy] for a known case\n", argv[i]);
      return EXIT_FAILURE;
    }
    requests.push_back(*request);
  }
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  const int status = bench::run(requests);
  MPI_Finalize();
  return status;
}
