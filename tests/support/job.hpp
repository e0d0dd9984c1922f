// What every test of a running job uses. main.cpp starts the job; every PE runs every test.
// Use EXPECT, not ASSERT, ahead of a collective call: a PE that returns early strands the others.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <rocshmem/rocshmem.hpp>
#include <vector>

#include "network.h"

#define EXPECT_HIP(call) EXPECT_EQ((call), hipSuccess)

namespace test {

using Bytes = std::vector<unsigned char>;

inline int my_pe() { return rocshmem::rocshmem_my_pe(); }
inline int n_pes() { return rocshmem::rocshmem_n_pes(); }
inline int next_pe() { return (my_pe() + 1) % n_pes(); }
inline int previous_pe() { return (my_pe() + n_pes() - 1) % n_pes(); }

// The lowest PE on the same host, as the launcher placed them.
int host_of(int pe);

inline bool is_mapped(int pe) {
  return pe == my_pe() || (test_maps_peers() && host_of(pe) == host_of(my_pe()));
}

// The sum over all PEs, which must all ask. Asking adds nothing to it.
rsm_traffic traffic_of_job();

inline int wave_size() {
  int device = 0;
  int size = 0;
  EXPECT_HIP(hipGetDevice(&device));
  EXPECT_HIP(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, device));
  return size;
}

// Waits until this PE's kernels have ended, and then for every other PE to say the same.
inline void finish_everywhere() {
  EXPECT_HIP(hipGetLastError());
  EXPECT_HIP(hipDeviceSynchronize());
  rocshmem::rocshmem_barrier_all();
}

// The same seed gives the same bytes, so a PE can work out what a peer holds.
inline Bytes random_bytes(size_t count, uint64_t seed) {
  std::mt19937_64 random(seed);
  Bytes bytes(count);
  for (size_t i = 0; i < count; i += sizeof(uint64_t)) {
    const uint64_t word = random();
    std::memcpy(&bytes[i], &word, std::min(sizeof word, count - i));
  }
  return bytes;
}

inline testing::AssertionResult same_bytes(const Bytes &got, const Bytes &wanted) {
  if (got == wanted)
    return testing::AssertionSuccess();
  if (got.size() != wanted.size())
    return testing::AssertionFailure() << got.size() << " bytes, not " << wanted.size();
  const auto [bad, good] = std::mismatch(got.begin(), got.end(), wanted.begin());
  return testing::AssertionFailure() << "byte " << bad - got.begin() << " of " << got.size()
                                     << " is " << +*bad << ", not " << +*good;
}

enum class Memory { kHeap, kDevice };

// A zeroed array that kernels can reach. On the heap, making and destroying one are collective.
template <class T, Memory kWhere> class Array {
public:
  explicit Array(size_t count) : count_(count) {
    if (kWhere == Memory::kHeap)
      data_ = static_cast<T *>(rocshmem::rocshmem_calloc(count, sizeof(T)));
    else if (hipMalloc(&data_, count * sizeof(T)) == hipSuccess)
      write(std::vector<T>(count));
    EXPECT_NE(static_cast<void *>(data_), nullptr);
  }

  explicit Array(const std::vector<T> &values) : Array(values.size()) {
    write(values);
    if (kWhere == Memory::kHeap)
      rocshmem::rocshmem_barrier_all();
  }

  Array(const Array &) = delete;
  Array &operator=(const Array &) = delete;

  ~Array() {
    if (kWhere == Memory::kHeap)
      rocshmem::rocshmem_free(data_);
    else
      EXPECT_HIP(hipFree(data_));
  }

  [[nodiscard]] T *data() const { return data_; }
  [[nodiscard]] size_t size() const { return count_; }

  void write(const std::vector<T> &values) {
    EXPECT_HIP(hipMemcpy(data_, values.data(), values.size() * sizeof(T), hipMemcpyDefault));
  }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(count_);
    EXPECT_HIP(hipMemcpy(values.data(), data_, count_ * sizeof(T), hipMemcpyDefault));
    return values;
  }

private:
  T *data_ = nullptr;
  size_t count_;
};

template <class T> using HeapArray = Array<T, Memory::kHeap>;
template <class T> using DeviceArray = Array<T, Memory::kDevice>;

class Stream {
public:
  Stream() { EXPECT_HIP(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking)); }
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  ~Stream() { EXPECT_HIP(hipStreamDestroy(stream_)); }
  operator hipStream_t() const { return stream_; }

private:
  hipStream_t stream_ = nullptr;
};

enum class Scope { kThread, kWave, kWorkgroup };

__device__ inline unsigned thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ inline unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }

// Picks one group to make a call: the block, or its last wave or thread, which is where mistakes
// show.
__device__ inline bool takes_part(Scope scope) {
  const unsigned group = scope == Scope::kThread ? 1
                         : scope == Scope::kWave ? warpSize
                                                 : block_threads();
  return thread_in_block() / group == (block_threads() - 1) / group;
}

} // namespace test
