// What the tensor tests share. Every rank of support/ranks.h runs every test.
// Use EXPECT, not ASSERT, ahead of a collective call: a rank that returns early strands the others.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>
#include <wholememory/wholememory_op.h>

#include <random>
#include <vector>

#define EXPECT_CODE(call, CODE) EXPECT_EQ((call), WHOLEMEMORY_##CODE)
#define EXPECT_OK(call) EXPECT_CODE(call, SUCCESS)

namespace ranks {

using Bytes = std::vector<unsigned char>;
using Counts = std::vector<size_t>;
using Description = wholememory_tensor_description_t;

// Of all ranks. A test that finalizes must replace it.
extern wholememory_comm_t comm;
extern int rank, size;

// Collective. A new communicator of all ranks.
wholememory_comm_t connect();
void barrier();

struct Memory {
  wholememory_memory_type_t type;
  wholememory_memory_location_t location;

  [[nodiscard]] bool is_distributed() const { return type == WHOLEMEMORY_MT_DISTRIBUTED; }
  [[nodiscard]] bool is_flat() const {
    return type == WHOLEMEMORY_MT_CONTINUOUS ||
           (type == WHOLEMEMORY_MT_CHUNKED && location == WHOLEMEMORY_ML_HOST);
  }
};

constexpr Memory kContinuous{WHOLEMEMORY_MT_CONTINUOUS, WHOLEMEMORY_ML_DEVICE};
constexpr Memory kChunked{WHOLEMEMORY_MT_CHUNKED, WHOLEMEMORY_ML_DEVICE};
constexpr Memory kDistributed{WHOLEMEMORY_MT_DISTRIBUTED, WHOLEMEMORY_ML_DEVICE};

// By the test's own settings, not by asking the library.
bool all_mapped();
std::vector<Memory> usable_memories();

std::ostream &operator<<(std::ostream &stream, Memory memory);

Description array(int64_t count, wholememory_dtype_t dtype = WHOLEMEMORY_DT_INT,
                  int64_t offset = 0);
Description matrix(int64_t rows, int64_t columns, int64_t stride,
                   wholememory_dtype_t dtype = WHOLEMEMORY_DT_INT, int64_t offset = 0);

// Ranks that give the same seed get the same numbers.
class Random {
public:
  explicit Random(uint64_t seed) : engine_(seed) {}
  int64_t between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(engine_() % static_cast<uint64_t>(most - least + 1));
  }
  bool flip() { return between(0, 1) == 1; }
  Bytes bytes(size_t count);
  // A count of at least 1 for each rank. Empty, for the default, half of the time and if there are
  // too few.
  Counts partition(size_t entries);

private:
  std::mt19937_64 engine_;
};

// Between the test and any memory that kernels can reach.
void write(void *memory, const void *values, size_t bytes);
Bytes read(const void *memory, size_t bytes);

testing::AssertionResult same_bytes(const Bytes &got, const Bytes &wanted);

// A copy of some values in device memory.
class Buffer {
public:
  template <class T>
  explicit Buffer(const std::vector<T> &values)
      : Buffer(values.data(), values.size() * sizeof(T)) {}
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer();
  [[nodiscard]] char *data() const { return static_cast<char *>(data_); }
  [[nodiscard]] Bytes read() const { return ranks::read(data_, bytes_); }

private:
  Buffer(const void *values, size_t bytes);
  void *data_ = nullptr;
  size_t bytes_;
};

// On a handle, making and destroying these two are collective.
class Handle {
public:
  Handle(Memory memory, size_t entries, size_t granularity, Counts partition = {},
         wholememory_comm_t on = comm);
  Handle(const Handle &) = delete;
  Handle &operator=(const Handle &) = delete;
  ~Handle();
  operator wholememory_handle_t() const { return handle_; }

private:
  wholememory_handle_t handle_ = nullptr;
};

class Tensor {
public:
  Tensor(Memory memory, Description description, Counts partition = {},
         wholememory_comm_t on = comm);
  Tensor(wholememory_handle_t handle, Description description);
  Tensor(void *storage, Description description);
  Tensor(wholememory_tensor_t parent, std::vector<int64_t> starts, std::vector<int64_t> ends);
  Tensor(const Tensor &) = delete;
  Tensor &operator=(const Tensor &) = delete;
  ~Tensor();
  operator wholememory_tensor_t() const { return tensor_; }
  [[nodiscard]] wholememory_handle_t handle() const {
    return wholememory_tensor_get_memory_handle(tensor_);
  }
  [[nodiscard]] Description &description() const {
    return *wholememory_tensor_get_tensor_description(tensor_);
  }

private:
  wholememory_tensor_t tensor_ = nullptr;
};

// Collective. Each rank writes, or checks, its own share of `whole`.
void fill(wholememory_handle_t handle, const Bytes &whole);
void expect_contents(wholememory_handle_t handle, const Bytes &whole);

} // namespace ranks
