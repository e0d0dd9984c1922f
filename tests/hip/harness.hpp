// These tests check the HIP layer beneath the library, so they start no job.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <vector>

#define ASSERT_HIP(call) ASSERT_EQ((call), hipSuccess)

namespace harness {

// Gives `work` zeroed device memory, and returns what it holds once the device is idle.
template <class T, class Work> std::vector<T> results_of(size_t count, Work work) {
  std::vector<T> results(count);
  [&] {
    T *memory = nullptr;
    ASSERT_HIP(hipMalloc(&memory, count * sizeof(T)));
    ASSERT_HIP(hipMemset(memory, 0, count * sizeof(T)));
    ASSERT_HIP(hipDeviceSynchronize());
    work(memory);
    ASSERT_HIP(hipGetLastError());
    ASSERT_HIP(hipDeviceSynchronize());
    ASSERT_HIP(hipMemcpy(results.data(), memory, count * sizeof(T), hipMemcpyDeviceToHost));
    ASSERT_HIP(hipFree(memory));
  }();
  return results;
}

template <class T, class Model> std::vector<T> tabulate(int count, Model model) {
  std::vector<T> values;
  values.reserve(count);
  for (int i = 0; i < count; ++i)
    values.push_back(model(i));
  return values;
}

inline int attribute(hipDeviceAttribute_t which) {
  int value = 0;
  EXPECT_EQ(hipDeviceGetAttribute(&value, which, 0), hipSuccess);
  return value;
}

inline int wave_width() { return attribute(hipDeviceAttributeWarpSize); }

// The ballot of the lanes below `count` for which `votes` holds.
template <class Votes> unsigned long long ballot_of(int count, Votes votes) {
  unsigned long long bits = 0;
  for (int lane = 0; lane < count; ++lane)
    bits |= votes(lane) ? 1ULL << lane : 0;
  return bits;
}

using Ints = std::vector<int>;

} // namespace harness
