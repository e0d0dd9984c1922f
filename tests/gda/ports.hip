// What the software NIC's ports carry in a large collective.
#include <dlfcn.h>

#include <chrono>

#include "softnic/nic/counts.h"
#include "support/job.hpp"

using namespace rocshmem;
using namespace test;

namespace {

std::vector<softnic_counts> count_ports() {
  auto *const count =
      reinterpret_cast<softnic_count_ports_function *>(dlsym(RTLD_DEFAULT, "softnic_count_ports"));
  std::vector<softnic_counts> counts(SOFTNIC_MOST_PORTS);
  finish_everywhere();
  counts.resize(count != nullptr ? count(counts.data()) : 0);
  finish_everywhere();
  return counts;
}

size_t number_from(const char *variable) {
  return getenv(variable) != nullptr ? std::stoul(getenv(variable)) : 0;
}

// The job has two nodes, and TEST_PORTS ports in all.
TEST(Ports, EachCarriesAnEqualShareOfASumAndNoMoreThanItMust) {
  constexpr size_t kCount = 1 << 18, kBytes = kCount * sizeof(float);
  HeapArray<float> numbers(std::vector<float>(kCount, 1));
  const std::vector<softnic_counts> before = count_ports();
  ASSERT_EQ(before.size(), number_from("TEST_PORTS"));
  rocshmem_float_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, numbers.data(), numbers.data(), kCount,
                                      nullptr);
  const std::vector<softnic_counts> after = count_ports();
  EXPECT_EQ(numbers.read(), std::vector<float>(kCount, static_cast<float>(n_pes())));
  // At best, each node sends half of its partial sum, and the other half of the result.
  const double share = 2.0 * kBytes / static_cast<double>(before.size());
  for (size_t port = 0; port < before.size(); ++port) {
    EXPECT_NEAR(static_cast<double>(after[port].bytes - before[port].bytes), share, share / 10);
    // Only the data has relaxed ordering, and not a flag's word more.
    const uint64_t relaxed = after[port].relaxed_bytes - before[port].relaxed_bytes;
    EXPECT_EQ(static_cast<double>(relaxed), TEST_HAS_DEVICE_HEAP ? share : 0);
  }
}

// These are lower bounds, which a slow machine also meets.
TEST(Ports, TakeTheirLatencyAndBandwidth) {
  constexpr size_t kBytes = 1 << 20;
  HeapArray<char> bytes(2 * kBytes);
  const auto microseconds_to_get = [&](size_t count) {
    const auto start = std::chrono::steady_clock::now();
    rocshmem_getmem(bytes.data(), bytes.data() + kBytes, count, next_pe());
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - start;
    return static_cast<size_t>(taken.count());
  };
  const size_t round_trip = 2 * number_from("SOFTNIC_LATENCY_US");
  EXPECT_GE(microseconds_to_get(1), round_trip * 9 / 10);
  if (const size_t megabytes = number_from("SOFTNIC_MEGABYTES_A_SECOND"); megabytes != 0) {
    EXPECT_GE(microseconds_to_get(kBytes), kBytes / megabytes);
  }
}

} // namespace
