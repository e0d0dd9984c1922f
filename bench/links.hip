// usage: bench_links [BYTES ROUND_TRIPS]
//
// Tests and times the link from each PE to each other one. PE 0 prints
//
//   device PE NODE BUS_ID NAME                              for each PE
//   link FROM TO mapped|network ATOMIC_US PUT_GB/S GET_GB/S for each link that was right
//   wrong FROM TO                                           for each that was not
//
// With no arguments it prints only the devices.
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <rocshmem/rocshmem.hpp>
#include <string>
#include <vector>

#include "network/measure.h"
#include "support.h"

using namespace rocshmem;

namespace {

constexpr unsigned kThreads = 256;
constexpr size_t kWordsPerWorkgroup = 16 << 10;
constexpr size_t kMostSignalledWords = 8 << 10;
// Up to this many PEs, one link is busy at a time. A larger job would take too long that way.
constexpr int kMostTurns = 16;

struct Buffers {
  uint64_t *source, *put_here, *got_here, *signal, *counter;
  size_t words;
};

struct Link {
  int active, mapped, wrong_as_sender, wrong_as_receiver;
  double atomic_us, put_us, get_us;
};

// No two words of a job are alike.
__host__ __device__ uint64_t word_of(uint64_t step, int pe, size_t index) {
  return (index + 1) * 0x9e3779b97f4a7c15 + (step << 20) + static_cast<uint64_t>(pe);
}

__global__ void fill(Buffers b, uint64_t step) {
  const size_t first = blockIdx.x * kWordsPerWorkgroup;
  for (size_t i = first + threadIdx.x; i < b.words && i < first + kWordsPerWorkgroup; i += kThreads)
    b.source[i] = word_of(step, rocshmem_my_pe(), i);
}

__global__ void send_with_signal(Buffers b, size_t words, uint64_t step, int to) {
  rocshmem_putmem_signal_wg(b.put_here, b.source, words * sizeof(uint64_t), b.signal, step,
                            ROCSHMEM_SIGNAL_SET, to);
}

// It reads the words before they come too, so that a cache which then keeps them is found out.
__global__ void receive_with_signal(Buffers b, size_t words, uint64_t step, int from, int *wrong) {
  uint64_t before = 0;
  for (size_t i = threadIdx.x; i < words; i += kThreads)
    before ^= b.put_here[i];
  b.got_here[threadIdx.x] = before;
  __syncthreads();
  if (threadIdx.x == 0)
    rocshmem_signal_wait_until(b.signal, ROCSHMEM_CMP_EQ, step);
  __syncthreads();
  for (size_t i = threadIdx.x; i < words; i += kThreads)
    if (b.put_here[i] != word_of(step, from, i))
      *wrong = 1;
}

__global__ void transfer(Buffers b, bool puts, int peer) {
  const size_t first = blockIdx.x * kWordsPerWorkgroup;
  const size_t words = b.words - first < kWordsPerWorkgroup ? b.words - first : kWordsPerWorkgroup;
  if (puts)
    rocshmem_putmem_nbi_wg(b.put_here + first, b.source + first, words * sizeof(uint64_t), peer);
  else
    rocshmem_getmem_nbi_wg(b.got_here + first, b.source + first, words * sizeof(uint64_t), peer);
  if (threadIdx.x == 0)
    rocshmem_quiet();
}

__global__ void count_up(Buffers b, int round_trips, int peer, int *wrong) {
  uint64_t last = rocshmem_uint64_atomic_fetch_add(b.counter, 1, peer);
  for (int i = 1; i < round_trips; ++i)
    if (rocshmem_uint64_atomic_fetch_add(b.counter, 1, peer) != ++last)
      *wrong = 1;
}

template <class Launch> double median_us(Launch launch) {
  double times[1 + REPEATS];
  for (double &time : times) {
    const double begin = microseconds();
    launch();
    CHECK_HIP(hipDeviceSynchronize());
    time = microseconds() - begin;
  }
  return median_after_warm_up(times);
}

bool holds(const uint64_t *on_device, size_t words, uint64_t step, int pe) {
  std::vector<uint64_t> got(words);
  CHECK_HIP(hipMemcpy(got.data(), on_device, words * sizeof(uint64_t), hipMemcpyDefault));
  for (size_t i = 0; i < words; ++i)
    if (got[i] != word_of(step, pe, i))
      return false;
  return true;
}

void finish_everywhere() {
  CHECK_HIP(hipDeviceSynchronize());
  rocshmem_barrier_all();
}

// Collective. `to` and `from` are this PE's receiver and sender in this step, or -1.
Link run_step(const Buffers &b, int round_trips, uint64_t step, int to, int from, int *wrong) {
  const auto workgroups =
      static_cast<unsigned>((b.words + kWordsPerWorkgroup - 1) / kWordsPerWorkgroup);
  const size_t signalled = std::min(b.words, kMostSignalledWords);
  Link link{};
  wrong[0] = wrong[1] = 0;
  if (to >= 0 || from >= 0)
    fill<<<workgroups, kThreads>>>(b, step);
  finish_everywhere();
  if (to >= 0)
    send_with_signal<<<1, kThreads>>>(b, signalled, step, to);
  if (from >= 0)
    receive_with_signal<<<1, kThreads>>>(b, signalled, step, from, &wrong[1]);
  finish_everywhere();
  if (to >= 0) {
    link.active = 1;
    link.mapped = rocshmem_ptr(b.source, to) != nullptr;
    link.atomic_us =
        median_us([&] { count_up<<<1, 1>>>(b, round_trips, to, &wrong[0]); }) / round_trips;
    link.put_us = median_us([&] { transfer<<<workgroups, kThreads>>>(b, true, to); });
    link.get_us = median_us([&] { transfer<<<workgroups, kThreads>>>(b, false, to); });
    link.wrong_as_sender = wrong[0] || !holds(b.got_here, b.words, step, to);
  }
  finish_everywhere();
  link.wrong_as_receiver = from >= 0 && (wrong[1] || !holds(b.put_here, b.words, step, from));
  return link;
}

template <class T> std::vector<T> gather(const T &own) {
  std::vector<T> all(rocshmem_n_pes());
  MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, MPI_COMM_WORLD);
  return all;
}

bool report_links(const std::vector<Link> &links, int shift, size_t bytes) {
  bool all_right = true;
  for (int from = 0, pes = rocshmem_n_pes(); from < pes; ++from) {
    const int to = (from + shift) % pes;
    const Link &link = links[from];
    const bool right = !link.wrong_as_sender && !links[to].wrong_as_receiver;
    all_right &= right;
    if (!link.active || rocshmem_my_pe() != 0)
      continue;
    if (right)
      std::printf("link %d %d %s %.4g %.4g %.4g\n", from, to, link.mapped ? "mapped" : "network",
                  link.atomic_us, 1e-3 * static_cast<double>(bytes) / link.put_us,
                  1e-3 * static_cast<double>(bytes) / link.get_us);
    else
      std::printf("wrong %d %d\n", from, to);
  }
  std::fflush(stdout);
  return all_right;
}

bool run_links(size_t bytes, int round_trips) {
  const size_t words = bytes / sizeof(uint64_t);
  auto *heap = static_cast<uint64_t *>(rocshmem_calloc(3 * words + 2, sizeof(uint64_t)));
  if (!heap)
    return false;
  const Buffers buffers{
      heap, heap + words, heap + 2 * words, heap + 3 * words, heap + 3 * words + 1, words};
  int *wrong = nullptr;
  CHECK_HIP(hipHostMalloc(&wrong, 2 * sizeof *wrong, hipHostMallocCoherent));
  const int pe = rocshmem_my_pe();
  const int pes = rocshmem_n_pes();
  const int turns = std::min(pes, kMostTurns);
  bool right = true;
  uint64_t step = 0;
  for (int shift = 1; shift < pes; ++shift)
    for (int turn = 0; turn < turns; ++turn) {
      const int from = (pe + pes - shift) % pes;
      const Link link =
          run_step(buffers, round_trips, ++step, pe % turns == turn ? (pe + shift) % pes : -1,
                   from % turns == turn ? from : -1, wrong);
      right &= report_links(gather(link), shift, bytes);
    }
  CHECK_HIP(hipHostFree(wrong));
  rocshmem_free(heap);
  return right;
}

void print_devices() {
  struct Device {
    char node[256], bus_id[32], name[256];
  } own{};
  int device = 0;
  hipDeviceProp_t properties;
  CHECK_HIP(hipGetDevice(&device));
  CHECK_HIP(hipGetDeviceProperties(&properties, device));
  CHECK_HIP(hipDeviceGetPCIBusId(own.bus_id, sizeof own.bus_id, device));
  gethostname(own.node, sizeof own.node - 1);
  std::snprintf(own.name, sizeof own.name, "%s", properties.name);
  int pe = 0;
  for (const Device &each : gather(own))
    if (rocshmem_my_pe() == 0)
      std::printf("device %d %s %s %s\n", pe++, each.node, each.bus_id, each.name);
  std::fflush(stdout);
}

} // namespace

int main(int argc, char **argv) {
  const size_t bytes = argc == 3 ? std::strtoull(argv[1], nullptr, 10) : 0;
  const int round_trips = argc == 3 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 0;
  if (argc != 1 && (bytes == 0 || bytes % (kThreads * sizeof(uint64_t)) != 0 || round_trips < 1)) {
    std::fprintf(stderr, "usage: bench_links [BYTES ROUND_TRIPS], with a multiple of 2048 bytes\n");
    return EXIT_FAILURE;
  }
  setenv("ROCSHMEM_HEAP_SIZE", std::to_string(3 * bytes + (1 << 20)).c_str(), /*overwrite=*/0);
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  choose_gpu(local_rank());
  rocshmem_init();
  print_devices();
  const bool right = bytes == 0 || run_links(bytes, round_trips);
  rocshmem_finalize();
  MPI_Finalize();
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
