// Times one library's collectives on a stream. Each argument is CASE:BYTES on the library's
// symmetric memory, or CASE_plain:BYTES on memory from hipMalloc. PE 0 prints
// `result ARGUMENT MICROSECONDS` for each that was right.
//
// The allreduce cases are bfloat16 sums, replayed in a graph; allreduce_rmsnorm takes rows of
// 7,168. The others are timed as ../main.hip times them: in floats, with a launch for each call.
#include <hip/hip_runtime.h>
#include <mpi.h>

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "bfloat16_model.hpp"
#include "graph.hpp"
#include "rmsnorm_model.hpp"
#include "timing.hpp"

namespace bench {
namespace {

struct Case {
  const char *name;
  collective call;
  Pattern pattern;

  bool in_bfloat16() const { return call == BFLOAT16_SUM || call == BFLOAT16_SUM_RMSNORM; }
};

constexpr Case kCases[] = {
    {"allreduce", BFLOAT16_SUM, Pattern::kSum},
    {"allreduce_rmsnorm", BFLOAT16_SUM_RMSNORM, Pattern::kSum},
    {"sum_reduce_on_stream", FLOAT_SUM, Pattern::kSum},
    {"sum_reduce_scatter_on_stream", FLOAT_SUM_SCATTER, Pattern::kSumScatter},
    {"alltoall_on_stream", ALLTOALL, Pattern::kAlltoall},
    {"fcollect_on_stream", FCOLLECT, Pattern::kFcollect},
    {"broadcast_on_stream", BROADCAST, Pattern::kBroadcast},
    {"ring_on_stream", RING, Pattern::kPut},
};

struct Request {
  const char *text;
  Case what;
  size_t count;
  bool symmetric;
};

std::optional<Request> parse(const char *text) {
  char name[64] = "";
  size_t bytes = 0;
  int length = 0;
  if (std::sscanf(text, "%63[^:]:%zu%n", name, &bytes, &length) != 2 || text[length] != '\0' ||
      bytes == 0 || bytes % sizeof(float) != 0 || bytes > size_t{1} << 40)
    return std::nullopt;
  for (const Case &known : kCases) {
    const std::string own_name = known.name;
    if (known.call == BFLOAT16_SUM_RMSNORM && bytes % kRowBytes != 0)
      continue;
    if (name == own_name || name == own_name + "_plain")
      return Request{text, known, bytes / sizeof(float), name == own_name};
  }
  return std::nullopt;
}

// One block holds the source and then the dest. There is only one kind of memory at a time, because
// a sweep's buffers take half of a GPU.
class Buffers {
public:
  Buffers(const std::vector<Request> &requests, Call c) {
    for (const Request &request : requests) {
      c.set_count(request.count);
      Extents size = extents(request.what.pattern, c);
      size.dest += request.what.call == BFLOAT16_SUM_RMSNORM ? norm_buffer_floats(c) : 0;
      size_t &most = floats_[request.symmetric];
      most = std::max(most, in_whole_pages(size.source) + in_whole_pages(size.dest));
    }
  }

  size_t bytes(bool symmetric) const { return floats_[symmetric] * sizeof(float); }

  // Collective.
  void lend(const Request &request, Call &c) {
    if (!block_ || symmetric_ != request.symmetric)
      allocate(request.symmetric);
    c.set_count(request.count);
    c.source = static_cast<float *>(block_);
    c.dest = c.source + in_whole_pages(extents(request.what.pattern, c).source);
  }

  // Collective.
  void release() {
    if (block_ && symmetric_)
      adapter_release(block_);
    else
      CHECK_HIP(hipFree(block_));
    block_ = nullptr;
  }

private:
  static size_t in_whole_pages(size_t floats) { return (floats + 1023) / 1024 * 1024; }

  void allocate(bool symmetric) {
    release();
    symmetric_ = symmetric;
    if (symmetric)
      block_ = adapter_allocate(bytes(symmetric));
    else
      CHECK_HIP(hipMalloc(&block_, bytes(symmetric)));
    if (!block_) {
      std::fprintf(stderr, "bench: the %s heap is too small\n", adapter_name);
      MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
  }

  size_t floats_[2] = {};
  void *block_ = nullptr;
  bool symmetric_ = false;
};

// Enough to hide the graph's launch. calls_in_graph in pytorch.py must give the same number.
int calls_in_graph(size_t bytes) {
  const size_t calls = std::max<size_t>((128 << 20) / bytes, 4);
  return static_cast<int>(std::min<size_t>(calls, setting("BENCH_GRAPH_CALLS", 100)));
}

// Microseconds a call, or nothing if the call was refused or wrong on any PE.
using Time = std::optional<double>;

// The buffers are reset after the warm-up, so what is checked is the work of the timed calls.
template <class Loop, class Prepare, class IsRight>
Time time_and_check(const Call &c, Loop loop, int calls, Prepare prepare, IsRight is_right) {
  const int iterations = choose_iterations(loop, c, Who::kEveryPe);
  prepare();
  const double time = median_time(loop, c, iterations, Who::kEveryPe) / calls;
  return on_every_pe(is_right()) ? Time(time) : std::nullopt;
}

// The first call is outside the graph, since a library may allocate or connect in it.
template <class Enqueue, class Prepare, class IsRight>
Time time_calls(const Call &c, bool in_graph, Enqueue enqueue, Prepare prepare, IsRight is_right) {
  prepare();
  const bool accepted = enqueue();
  CHECK_HIP(hipStreamSynchronize(c.stream));
  if (!on_every_pe(accepted))
    return std::nullopt;
  const auto launch = [&](const Call &, int calls) {
    while (calls-- > 0)
      if (!enqueue())
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  };
  if (!in_graph)
    return time_and_check(c, launch, 1, prepare, is_right);
  const int calls = calls_in_graph(c.bytes());
  const example::Graph graph(c.stream, [&] { launch(c, calls); });
  const auto replay = [&](const Call &, int times) { graph.replay(times); };
  return time_and_check(c, replay, calls, prepare, is_right);
}

Time measure(const Case &what, const Call &c) {
  const NormBuffers norm = what.call == BFLOAT16_SUM_RMSNORM ? norm_buffers(c) : NormBuffers{};
  const operands buffers{c.dest,   c.source,          c.bytes(),     kRoot,
                         c.stream, norm.residual_out, norm.residual, norm.weight};
  const auto enqueue = [&] { return adapter_enqueue(what.call, &buffers); };
  if (what.call == BFLOAT16_SUM_RMSNORM)
    return time_calls(c, true, enqueue, [&] { prepare_norm(c); }, [&] { return norm_is_right(c); });
  if (what.call == BFLOAT16_SUM)
    return time_calls(
        c, true, enqueue, [&] { prepare_addends(c); }, [&] { return sums_are_right(c); });
  return time_calls(
      c, false, enqueue, [&] { prepare_buffers(what.pattern, c); },
      [&] { return dest_is_right(what.pattern, c); });
}

// Returns false if the request failed. One that the library does not offer is only skipped.
bool serve(const Request &request, Buffers &buffers, Call c) {
  const char *reason = adapter_lacks(request.what.call, request.symmetric);
  if (request.what.in_bfloat16() && c.pes > kLargestSum)
    reason = "the sums of so many PEs are not exact, and so cannot be checked";
  if (reason) {
    if (c.pe == 0)
      std::printf("skipping %s: %s\n", request.text, reason);
    return true;
  }
  buffers.lend(request, c);
  const Time time = measure(request.what, c);
  if (c.pe == 0 && time)
    std::printf("result %s %.3f\n", request.text, *time);
  else if (c.pe == 0)
    std::fprintf(stderr, "bench: %s, %d PEs: %s was refused or gave a wrong result\n", adapter_name,
                 c.pes, request.text);
  std::fflush(stdout);
  return time.has_value();
}

int run(const std::vector<Request> &requests) {
  Call c{};
  MPI_Comm_rank(MPI_COMM_WORLD, &c.pe);
  MPI_Comm_size(MPI_COMM_WORLD, &c.pes);
  choose_gpu(local_rank());
  Buffers buffers(requests, c);
  if (const char *reason = adapter_start(buffers.bytes(true))) {
    if (c.pe == 0)
      std::printf("skipping every request: %s\n", reason);
    return EXIT_SUCCESS;
  }
  CHECK_HIP(hipStreamCreateWithFlags(&c.stream, hipStreamNonBlocking));

  bool right = true;
  for (const Request &request : requests)
    right &= serve(request, buffers, c);

  buffers.release();
  adapter_stop();
  CHECK_HIP(hipStreamDestroy(c.stream));
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace
} // namespace bench

int main(int argc, char **argv) {
  std::vector<bench::Request> requests;
  for (int i = 1; i < argc; ++i) {
    const auto request = bench::parse(argv[i]);
    if (!request) {
      std::fprintf(stderr, "bench: '%s' is not CASE[_plain]:BYTES for a known case and size\n",
                   argv[i]);
      return EXIT_FAILURE;
    }
    requests.push_back(*request);
  }
  setenv("BENCH_REPEAT_US", "2500", /*overwrite=*/0);
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  const int status = bench::run(requests);
  MPI_Finalize();
  return status;
}
