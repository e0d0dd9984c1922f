// Makes the calls that its arguments describe, for the tests of checks and statistics.
// Each is "FROM CALL [KEY=VALUE...]", where FROM is kernel, stream or host. The keys:
//
//   only                  the one PE that takes this step
//   dest, source, flag    a buffer's name, with an optional +BYTES; `local` is off the heap
//   count, pe, team, ctx  the call's other arguments; `pe` is also a root
//   blocks                of a kernel, if more than one
//   name                  of the buffer, team or context that the call makes
//   lane                  the stream or host thread that runs it, 1 or 2, with no wait for its end
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <rocshmem/rocshmem.hpp>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "../support/devices.h"

using namespace rocshmem;

namespace {

// clang-format off
#define CALLS(X) \
  X(put) X(get) X(p) X(g) X(add) X(signal) X(put_signal) X(strided_put) X(wait) X(test) X(lock) \
  X(fence) X(quiet) X(barrier) X(broadcast) X(long_broadcast) X(thread_broadcast) \
  X(tile_broadcast) X(fcollect) X(alltoall) X(alltoallv) X(int_sum) X(float_sum) X(float_max) \
  X(wave_sum) X(int_scatter) X(tile_signal) \
  X(malloc) X(free) X(split) X(destroy) X(context) X(sleep) X(join) X(dump) X(reset)
// clang-format on
#define ENUMERATOR(name) do_##name,
enum Call { CALLS(ENUMERATOR) };
#define ENTRY(name) {#name, do_##name},

// Counts are of ints, unless the call has another type.
struct Step {
  Call call;
  int *dest, *source;
  uint64_t *flag;
  int count, pe;
  rocshmem_team_t team;
  rocshmem_ctx_t ctx;

  template <class T> __host__ __device__ T *dest_as() const { return reinterpret_cast<T *>(dest); }
  template <class T> __host__ __device__ T *source_as() const {
    return reinterpret_cast<T *>(source);
  }
};

constexpr int kStride = 4;

// These have one name on both sides.
__host__ __device__ void call_from_thread(const Step &s) {
  switch (s.call) {
  case do_p: return rocshmem_ctx_int_p(s.ctx, s.dest, 1, s.pe);
  case do_g: return (void)rocshmem_ctx_int_g(s.ctx, s.source, s.pe);
  case do_add: return (void)rocshmem_ctx_int_atomic_fetch_add(s.ctx, s.dest, 1, s.pe);
  case do_signal: return rocshmem_ctx_signal_add(s.ctx, s.flag, 1, s.pe);
  case do_wait: return (void)rocshmem_signal_wait_until(s.flag, ROCSHMEM_CMP_GE, s.count);
  case do_test: return (void)rocshmem_int_test(s.dest, ROCSHMEM_CMP_EQ, 1);
  case do_lock: rocshmem_set_lock(s.dest_as<long>()); return rocshmem_clear_lock(s.dest_as<long>());
  case do_fence: return rocshmem_ctx_fence(s.ctx);
  case do_quiet: return rocshmem_ctx_quiet(s.ctx);
  case do_thread_broadcast: return rocshmem_int_broadcast(s.team, s.dest, s.source, s.count, s.pe);
  default: return;
  }
}

__device__ void alltoallv_of_two(const Step &s) {
  const size_t counts[] = {static_cast<size_t>(s.count), static_cast<size_t>(s.count)};
  const size_t starts[] = {0, counts[0]};
  rocshmem_int_alltoallv_wg(s.team, s.dest, counts, starts, s.source, counts, starts);
}

__global__ void call_from_kernel(Step s) {
  const rocshmem_tensor dest(s.dest, kStride);
  const rocshmem_tensor source(s.source, 1);
  const rocshmem_coord start(0);
  const rocshmem_coord end(s.count);
  switch (s.call) {
  case do_put: return rocshmem_ctx_int_put_wg(s.ctx, s.dest, s.source, s.count, s.pe);
  case do_get: return rocshmem_ctx_int_get_wg(s.ctx, s.dest, s.source, s.count, s.pe);
  case do_put_signal:
    return rocshmem_int_put_signal_wg(s.dest, s.source, s.count, s.flag, 1, ROCSHMEM_SIGNAL_ADD,
                                      s.pe);
  case do_strided_put: return (void)rocshmem_tile_put_wg(dest, source, start, end, s.pe, 0);
  case do_tile_signal:
    return (void)rocshmem_tile_put_signal_wg(dest, source, start, end, s.flag, 1,
                                             ROCSHMEM_SIGNAL_ADD, s.pe, 0);
  case do_barrier: return rocshmem_ctx_barrier_wg(s.ctx, s.team);
  case do_broadcast: return rocshmem_int_broadcast_wg(s.team, s.dest, s.source, s.count, s.pe);
  case do_long_broadcast:
    return rocshmem_long_broadcast_wg(s.team, s.dest_as<long>(), s.source_as<long>(), s.count,
                                      s.pe);
  case do_tile_broadcast:
    return (void)rocshmem_tile_broadcast_wg(s.team, dest, source, start, end, s.pe, 0);
  case do_alltoallv: return alltoallv_of_two(s);
  case do_int_sum: return (void)rocshmem_int_sum_reduce_wg(s.team, s.dest, s.source, s.count);
  case do_wave_sum:
    if (threadIdx.x < static_cast<unsigned>(warpSize))
      (void)rocshmem_int_sum_reduce_wave(s.team, s.dest, s.source, s.count);
    return;
  default:
    if (threadIdx.x == 0)
      call_from_thread(s);
  }
}

void call_on_stream(const Step &s, hipStream_t stream) {
  const size_t bytes = s.count * sizeof(int);
  auto *const dest = s.dest_as<float>();
  const auto *const source = s.source_as<float>();
  switch (s.call) {
  case do_put: return rocshmem_putmem_on_stream(dest, source, bytes, s.pe, stream);
  case do_get: return rocshmem_getmem_on_stream(dest, source, bytes, s.pe, stream);
  case do_signal: return rocshmem_signal_add_on_stream(s.flag, 1, s.pe, stream);
  case do_put_signal:
    return rocshmem_putmem_signal_on_stream(dest, source, bytes, s.flag, 1, ROCSHMEM_SIGNAL_ADD,
                                            s.pe, stream);
  case do_wait:
    return rocshmem_signal_wait_until_on_stream(s.flag, ROCSHMEM_CMP_GE, s.count, stream);
  case do_quiet: return rocshmem_quiet_on_stream(stream);
  case do_barrier: return rocshmem_barrier_on_stream(s.team, stream);
  case do_broadcast:
    return rocshmem_broadcastmem_on_stream(s.team, dest, source, bytes, s.pe, stream);
  case do_fcollect: return rocshmem_fcollectmem_on_stream(s.team, dest, source, bytes, stream);
  case do_alltoall: return rocshmem_alltoallmem_on_stream(s.team, dest, source, bytes, stream);
  case do_int_sum:
    return (void)rocshmem_int_sum_reduce_on_stream(s.team, s.dest, s.source, s.count, stream);
  case do_int_scatter:
    return (void)rocshmem_int_sum_reduce_scatter_on_stream(s.team, s.dest, s.source, s.count,
                                                           stream);
  case do_float_sum:
    return (void)rocshmem_float_sum_reduce_on_stream(s.team, dest, source, s.count, stream);
  default: return (void)rocshmem_float_max_reduce_on_stream(s.team, dest, source, s.count, stream);
  }
}

void call_from_host(const Step &s) {
  switch (s.call) {
  case do_put: return rocshmem_ctx_int_put(s.ctx, s.dest, s.source, s.count, s.pe);
  case do_get: return rocshmem_ctx_int_get(s.ctx, s.dest, s.source, s.count, s.pe);
  case do_put_signal:
    return rocshmem_int_put_signal(s.dest, s.source, s.count, s.flag, 1, ROCSHMEM_SIGNAL_ADD, s.pe);
  case do_strided_put: return rocshmem_int_iput(s.dest, s.source, kStride, 1, s.count, s.pe);
  case do_barrier: return rocshmem_barrier(s.team);
  case do_broadcast: return rocshmem_int_broadcast(s.team, s.dest, s.source, s.count, s.pe);
  case do_int_sum: return (void)rocshmem_int_sum_reduce(s.team, s.dest, s.source, s.count);
  case do_float_max:
    return (void)rocshmem_float_max_reduce(s.team, s.dest_as<float>(), s.source_as<float>(),
                                           s.count);
  case do_dump: return rocshmem_dump_stats();
  case do_reset: return rocshmem_reset_stats();
  case do_sleep: return std::this_thread::sleep_for(std::chrono::milliseconds(s.count));
  default: return call_from_thread(s);
  }
}

void must(hipError_t error) {
  if (error == hipSuccess)
    return;
  fprintf(stderr, "steps: %s\n", hipGetErrorString(error));
  rocshmem_global_exit(2);
}

class Program {
public:
  Program() {
    must(hipMalloc(&buffers_["local"], 1 << 20));
    for (hipStream_t &stream : streams_)
      must(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    rocshmem_ctx_create(0, &contexts_[""]);
  }

  ~Program() {
    for (hipStream_t stream : streams_)
      must(hipStreamDestroy(stream));
    must(hipFree(buffers_["local"]));
  }

  void run(const char *description) {
    static const std::map<std::string, Call> calls = {CALLS(ENTRY)};
    std::istringstream words(description);
    std::string from;
    std::string call;
    words >> from >> call;
    keys_.clear();
    for (std::string word; words >> word;)
      keys_[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    if (!keys_["only"].empty() && number("only") != rocshmem_my_pe())
      return;
    const Step step{calls.at(call),
                    static_cast<int *>(address("dest")),
                    static_cast<int *>(address("source")),
                    static_cast<uint64_t *>(address("flag")),
                    number("count"),
                    number("pe"),
                    teams_.at(keys_["team"]),
                    contexts_.at(keys_["ctx"])};
    hipStream_t stream = streams_[number("lane")];
    const bool waits = keys_["lane"].empty();
    if (from == "kernel")
      call_from_kernel<<<std::max(number("blocks"), 1), 96, 0, stream>>>(step);
    else if (from == "stream")
      call_on_stream(step, stream);
    else if (waits)
      return manage(step, keys_["name"]);
    else
      threads_.emplace_back(call_from_host, step);
    if (waits)
      must(hipStreamSynchronize(stream));
  }

private:
  int number(const char *key) { return keys_[key].empty() ? 0 : std::stoi(keys_[key]); }

  void *address(const char *key) {
    const std::string &text = keys_[key];
    const size_t plus = text.find('+');
    return text.empty() ? nullptr
                        : static_cast<char *>(buffers_.at(text.substr(0, plus))) +
                              (plus == std::string::npos ? 0 : std::stoi(text.substr(plus)));
  }

  void manage(const Step &s, const std::string &name) {
    switch (s.call) {
    case do_malloc: buffers_[name] = rocshmem_calloc(s.count, sizeof(int)); return;
    case do_free: return rocshmem_free(s.dest);
    case do_split: // of the PEs from `pe` on
      return (void)rocshmem_team_split_strided(s.team, s.pe, 1, rocshmem_n_pes() - s.pe, nullptr, 0,
                                               &teams_[name]);
    case do_destroy: return rocshmem_team_destroy(s.team);
    case do_context: return (void)rocshmem_team_create_ctx(s.team, 0, &contexts_[name]);
    case do_join:
      for (std::thread &thread : threads_)
        thread.join();
      threads_.clear();
      return must(hipDeviceSynchronize());
    default: return call_from_host(s);
    }
  }

  std::map<std::string, std::string> keys_;
  std::map<std::string, void *> buffers_;
  std::map<std::string, rocshmem_team_t> teams_ = {{"", ROCSHMEM_TEAM_WORLD}};
  std::map<std::string, rocshmem_ctx_t> contexts_;
  hipStream_t streams_[3] = {};
  std::vector<std::thread> threads_;
};

} // namespace

int main(int argc, char **argv) {
  test_choose_device(local_rank());
  rocshmem_init();
  {
    Program program;
    // On NVIDIA a kernel's first launch would block while another spins.
    program.run("kernel join");
    for (int i = 1; i < argc; ++i)
      program.run(argv[i]);
    program.run("host join");
  }
  rocshmem_finalize();
  return 0;
}
