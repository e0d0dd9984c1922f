// PE 0's kernels work on PE 1, whose program only waits and then checks what has arrived.
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <rocshmem/rocshmem.hpp>
#include <string>
#include <vector>

#include "measure.h"
#include "support.h"

using namespace rocshmem;

namespace {

constexpr unsigned kThreads = 256;
constexpr int kRoundTrips = 2000;
constexpr size_t kStreamedBytes = 128 << 20;

uint64_t *source, *dest;
int *wrong; // On PE 0, set by whoever finds wrong data.

__global__ void put_scattered(uint64_t *to, const uint64_t *from) {
  for (unsigned i = threadIdx.x; i < SCATTERED_WORDS; i += kThreads)
    rocshmem_putmem_nbi(&to[SCATTER(i)], &from[i], sizeof *from, 1);
  rocshmem_quiet();
}

__global__ void put_repeatedly(void *to, const void *from, size_t bytes, size_t puts) {
  for (size_t i = 0; i < puts; ++i)
    rocshmem_putmem_nbi_wg(to, from, bytes, 1);
  rocshmem_quiet();
}

__global__ void get_one_by_one(uint64_t *to, const uint64_t *from) {
  for (int i = 0; i < kRoundTrips; ++i)
    to[i] = rocshmem_uint64_g(&from[i], 1);
}

__global__ void call_the_host(volatile int *call, const volatile int *echo) {
  for (int i = 1; i <= kRoundTrips; ++i) {
    *call = i;
    do
      __threadfence_system();
    while (*echo != i);
  }
}

void fill_source(int repeat, size_t words) {
  std::vector<uint64_t> values(words);
  for (size_t i = 0; i < words; ++i)
    values[i] = word_for(repeat, i);
  CHECK_HIP(hipMemcpy(source, values.data(), words * sizeof(uint64_t), hipMemcpyDefault));
  CHECK_HIP(hipDeviceSynchronize());
}

void check_dest(int repeat, size_t words, bool scattered) {
  std::vector<uint64_t> got(words);
  CHECK_HIP(hipMemcpy(got.data(), dest, words * sizeof(uint64_t), hipMemcpyDefault));
  for (unsigned i = 0; i < words; ++i)
    if (got[scattered ? SCATTER(i) : i] != word_for(repeat, i))
      return rocshmem_int_p(wrong, 1, 0);
}

// Microseconds for each of the operations that PE 0 starts. They copy `words` words to `receiver`.
struct Work {
  size_t operations, words;
  int receiver;
  bool scattered;
};

template <class Start> double time_work(Work work, Start start) {
  double times[1 + REPEATS] = {};
  for (int repeat = 0; repeat <= REPEATS; ++repeat) {
    fill_source(repeat, work.words);
    rocshmem_barrier_all();
    const double begin = microseconds();
    if (rocshmem_my_pe() == 0)
      start();
    CHECK_HIP(hipDeviceSynchronize());
    times[repeat] = (microseconds() - begin) / work.operations;
    rocshmem_barrier_all();
    if (rocshmem_my_pe() == work.receiver)
      check_dest(repeat, work.words, work.scattered);
  }
  return median_after_warm_up(times);
}

double put_rate(size_t /*bytes*/) {
  return time_work({SCATTERED_WORDS, SCATTERED_WORDS, 1, true},
                   [] { put_scattered<<<1, kThreads>>>(dest, source); });
}

double put(size_t bytes) {
  const size_t puts = std::clamp<size_t>(kStreamedBytes / bytes, 2, 4096);
  return time_work({puts, bytes / sizeof(uint64_t), 1, false},
                   [&] { put_repeatedly<<<1, kThreads>>>(dest, source, bytes, puts); });
}

double get(size_t /*bytes*/) {
  return time_work({kRoundTrips, kRoundTrips, 0, false},
                   [] { get_one_by_one<<<1, 1>>>(dest, source); });
}

// From a kernel to a host thread that polls pinned memory, and back.
double ring_round_trip(size_t /*bytes*/) {
  constexpr int kApart = 64;
  int *words = nullptr;
  CHECK_HIP(hipHostMalloc(&words, 2 * kApart * sizeof *words, 0));
  volatile int *call = words;
  volatile int *echo = words + kApart;
  const double time = time_work({kRoundTrips, 0, -1, false}, [&] {
    *call = *echo = 0;
    call_the_host<<<1, 1>>>(call, echo);
    while (*echo != kRoundTrips)
      if (const int heard = *call; heard != *echo)
        *echo = heard;
  });
  CHECK_HIP(hipHostFree(words));
  return time;
}

double device_copy(size_t bytes) {
  void *pinned = nullptr;
  hipStream_t stream = nullptr;
  CHECK_HIP(hipHostMalloc(&pinned, bytes, 0));
  CHECK_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  const double time = time_work({kRoundTrips, 0, -1, false}, [&] {
    for (int i = 0; i < kRoundTrips; ++i) {
      CHECK_HIP(hipMemcpyAsync(pinned, source, bytes, hipMemcpyDeviceToHost, stream));
      CHECK_HIP(hipStreamSynchronize(stream));
    }
  });
  CHECK_HIP(hipStreamDestroy(stream));
  CHECK_HIP(hipHostFree(pinned));
  return time;
}

double larger_of_both(double mine) {
  auto *word = reinterpret_cast<double *>(dest);
  rocshmem_barrier_all();
  rocshmem_double_p(word, mine, 1 - rocshmem_my_pe());
  rocshmem_barrier_all();
  return std::max(mine, rocshmem_double_g(word, rocshmem_my_pe()));
}

// Microseconds of processor time in each second, after traffic has stopped.
double idle(size_t /*bytes*/) {
  constexpr unsigned kSeconds = 3;
  put_rate(sizeof(uint64_t));
  const double begin = microseconds_on(CLOCK_PROCESS_CPUTIME_ID);
  sleep(kSeconds);
  return larger_of_both((microseconds_on(CLOCK_PROCESS_CPUTIME_ID) - begin) / kSeconds);
}

double status_kib(const std::string &field) {
  std::ifstream status("/proc/self/status");
  double kib = 0;
  for (std::string word; status >> word && word != field;) {
  }
  status >> kib;
  return kib;
}

// KiB by which a put and a get raise a process's peak memory.
double proxy_kib(size_t bytes) {
  const size_t words = bytes / sizeof(uint64_t);
  fill_source(0, words);
  CHECK_HIP(hipMemset(dest, 0, bytes));
  CHECK_HIP(hipDeviceSynchronize());
  std::ofstream("/proc/self/clear_refs") << 5; // Resets the peak.
  const double before = status_kib("VmRSS:");
  rocshmem_barrier_all();
  if (rocshmem_my_pe() == 0) {
    put_repeatedly<<<1, kThreads>>>(dest, source, bytes, 2);
    CHECK_HIP(hipDeviceSynchronize());
    rocshmem_getmem(dest, source, bytes, 1);
  }
  rocshmem_barrier_all();
  const double grown = std::max(0.0, status_kib("VmHWM:") - before);
  check_dest(0, words, false);
  return larger_of_both(grown);
}

const std::pair<std::string, double (*)(size_t)> kCases[] = {
    {"put_rate_tcp", put_rate},  {"put_tcp", put},      {"get_tcp", get},
    {"ring", ring_round_trip},   {"copy", device_copy}, {"idle_tcp", idle},
    {"proxy_kib_tcp", proxy_kib}};

size_t bytes_of(const char *request) { return std::stoull(std::strchr(request, ':') + 1); }

} // namespace

int main(int argc, char **argv) {
  size_t bytes = SCATTERED_WORDS * sizeof(uint64_t);
  for (int i = 1; i < argc; ++i)
    bytes = std::max(bytes, bytes_of(argv[i]));
  setenv("ROCSHMEM_HEAP_SIZE", std::to_string(2 * bytes + (1 << 20)).c_str(), /*overwrite=*/0);
  choose_gpu(local_rank());
  rocshmem_init();
  source = static_cast<uint64_t *>(rocshmem_malloc(bytes));
  dest = static_cast<uint64_t *>(rocshmem_malloc(bytes));
  wrong = static_cast<int *>(rocshmem_calloc(1, sizeof *wrong));
  bool right =
      source && dest && wrong && rocshmem_n_pes() == 2 && !rocshmem_ptr(dest, 1 - rocshmem_my_pe());
  for (int i = 1; right && i < argc; ++i) {
    for (const auto &[name, measure] : kCases) {
      if (std::string(argv[i]).rfind(name + ':', 0) != 0)
        continue;
      const double value = measure(bytes_of(argv[i]));
      rocshmem_barrier_all();
      right = rocshmem_int_g(wrong, 0) == 0;
      if (right && rocshmem_my_pe() == 0)
        print_result(argv[i], value);
    }
  }
  if (!right)
    std::fprintf(stderr, "bench: wrong data, or not two PEs with a network between them\n");
  rocshmem_finalize();
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
