#include "tensor/ranks.hpp"

#include <algorithm>

#include "support/network.h"
#include "support/ranks.h"

namespace ranks {

wholememory_comm_t comm;
int rank, size;

wholememory_comm_t connect() {
  wholememory_unique_id_t id;
  EXPECT_OK(wholememory_create_unique_id(&id)); // All but rank 0's are never used.
  test_broadcast(&id, sizeof id, 0);
  wholememory_comm_t made = nullptr;
  EXPECT_OK(wholememory_create_communicator(&made, id, rank, size));
  return made;
}

// It never finalizes: exiting with a communicator alive must hang nobody.
class Connected : public testing::Environment {
  void SetUp() override {
    rank = test_rank();
    size = test_ranks();
    ASSERT_EQ(wholememory_init(0, LEVEL_FATAL), WHOLEMEMORY_SUCCESS);
    ASSERT_NE(comm = connect(), nullptr);
  }
};

const testing::Environment *const kConnected = testing::AddGlobalTestEnvironment(new Connected);

void barrier() { EXPECT_OK(wholememory_communicator_barrier(comm)); }

bool all_mapped() { return size == 1 || !test_on_network(); }

std::vector<Memory> usable_memories() {
  std::vector<Memory> memories;
  for (const Memory memory : {kContinuous, kChunked, kDistributed})
    for (const auto location : {WHOLEMEMORY_ML_DEVICE, WHOLEMEMORY_ML_HOST})
      if (memory.is_distributed() || all_mapped())
        memories.push_back({memory.type, location});
  return memories;
}

std::ostream &operator<<(std::ostream &stream, Memory memory) {
  return stream << "memory type " << memory.type << ", location " << memory.location;
}

Description array(int64_t count, wholememory_dtype_t dtype, int64_t offset) {
  return {{count, 1}, {1, 1}, offset, 1, dtype};
}

Description matrix(int64_t rows, int64_t columns, int64_t stride, wholememory_dtype_t dtype,
                   int64_t offset) {
  return {{rows, columns}, {stride, 1}, offset, 2, dtype};
}

Bytes Random::bytes(size_t count) {
  Bytes bytes(count);
  unsigned char *const data = bytes.data();
  uint64_t state = engine_();
  for (size_t i = 0; i < count; ++i)
    data[i] = static_cast<unsigned char>((state = state * 6364136223846793005U + 1) >> 56);
  return bytes;
}

Counts Random::partition(size_t entries) {
  if (flip() || entries < static_cast<size_t>(size))
    return {};
  Counts counts(size, 1);
  for (auto left = static_cast<int64_t>(entries) - size; left > 0;) {
    const int64_t more = between(1, left);
    counts[between(0, size - 1)] += more;
    left -= more;
  }
  return counts;
}

// A copy from pageable memory may return before it has landed, hence the wait.
void write(void *memory, const void *values, size_t bytes) {
  if (bytes == 0)
    return;
  EXPECT_EQ(hipMemcpy(memory, values, bytes, hipMemcpyDefault), hipSuccess);
  EXPECT_EQ(hipStreamSynchronize(nullptr), hipSuccess);
}

Bytes read(const void *memory, size_t bytes) {
  Bytes values(bytes);
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  write(values.data(), memory, bytes);
  return values;
}

testing::AssertionResult same_bytes(const Bytes &got, const Bytes &wanted) {
  if (got == wanted)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "they differ from byte "
         << std::mismatch(got.begin(), got.end(), wanted.begin(), wanted.end()).first - got.begin()
         << " of " << got.size();
}

Buffer::Buffer(const void *values, size_t bytes) : bytes_(bytes) {
  EXPECT_EQ(hipMalloc(&data_, bytes + 1), hipSuccess);
  write(data_, values, bytes);
}

Buffer::~Buffer() { EXPECT_EQ(hipFree(data_), hipSuccess); }

Handle::Handle(Memory memory, size_t entries, size_t granularity, Counts partition,
               wholememory_comm_t on) {
  EXPECT_OK(wholememory_malloc(&handle_, entries * granularity, on, memory.type, memory.location,
                               granularity, partition.empty() ? nullptr : partition.data()));
}

Handle::~Handle() { EXPECT_OK(wholememory_free(handle_)); }

Tensor::Tensor(Memory memory, Description description, Counts partition, wholememory_comm_t on) {
  EXPECT_OK(wholememory_create_tensor(&tensor_, &description, on, memory.type, memory.location,
                                      partition.empty() ? nullptr : partition.data()));
}

Tensor::Tensor(wholememory_handle_t handle, Description description) {
  EXPECT_OK(wholememory_make_tensor_from_handle(&tensor_, handle, &description));
}

Tensor::Tensor(void *storage, Description description) {
  EXPECT_OK(wholememory_make_tensor_from_pointer(&tensor_, storage, &description));
}

Tensor::Tensor(wholememory_tensor_t parent, std::vector<int64_t> starts,
               std::vector<int64_t> ends) {
  EXPECT_OK(wholememory_tensor_get_subtensor(parent, starts.data(), ends.data(), &tensor_));
}

Tensor::~Tensor() { EXPECT_OK(wholememory_destroy_tensor(tensor_)); }

namespace {

struct Share {
  void *memory = nullptr;
  size_t bytes = 0, offset = 0;

  explicit Share(wholememory_handle_t handle) {
    EXPECT_OK(wholememory_get_local_memory(&memory, &bytes, &offset, handle));
  }
};

void finish_everywhere(wholememory_handle_t handle) {
  wholememory_comm_t its = nullptr;
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
  EXPECT_OK(wholememory_get_communicator(&its, handle));
  EXPECT_OK(wholememory_communicator_barrier(its));
}

} // namespace

void fill(wholememory_handle_t handle, const Bytes &whole) {
  const Share share(handle);
  finish_everywhere(handle);
  write(share.memory, whole.data() + share.offset, share.bytes);
  finish_everywhere(handle);
}

void expect_contents(wholememory_handle_t handle, const Bytes &whole) {
  const Share share(handle);
  const unsigned char *const wanted = whole.data() + share.offset;
  finish_everywhere(handle);
  EXPECT_TRUE(same_bytes(read(share.memory, share.bytes), Bytes(wanted, wanted + share.bytes)));
  finish_everywhere(handle);
}

} // namespace ranks
