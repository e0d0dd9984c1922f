// Tensors in a program's own kernels: device references and tile views.
#include <rocshmem/rocshmem.hpp>
#include <wholememory/device_reference.cuh>
#include <wholememory/tile_view.hpp>

#include "support/ranks.h"
#include "tensor/ranks.hpp"

namespace ranks::in_kernels {

using namespace rocshmem;
using wholememory::make_tile_view;
using View = wholememory::tile_view<int, 2>;

__global__ void copy_in(wholememory_gref_t reference, const int *values, size_t count, int first,
                        int step) {
  const wholememory::device_reference<int> whole(reference);
  for (size_t i = first + threadIdx.x * step; i < count; i += blockDim.x * step)
    whole[i] = values[i];
}

// The ranks write every size-th element each.
void expect_reference_reaches_all(wholememory_handle_t handle, wholememory_gref_t reference,
                                  Random &random) {
  const Bytes whole = random.bytes(wholememory_get_total_size(handle));
  const Buffer values(whole);
  copy_in<<<1, 32>>>(reference, reinterpret_cast<int *>(values.data()), whole.size() / sizeof(int),
                     rank, size);
  expect_contents(handle, whole);
}

TEST(DeviceReference, ReachesEveryElementOfRandomPartitions) {
  for (const Memory memory : usable_memories()) {
    for (int seed = 0; seed < 6 && !memory.is_distributed(); ++seed) {
      SCOPED_TRACE(testing::Message() << memory << ", seed " << seed);
      Random random(seed);
      const int64_t rows = random.between(2, 4 * size);
      const Tensor table(memory, matrix(rows, 3, 3), random.partition(rows));
      wholememory_gref_t reference{};
      EXPECT_OK(
          wholememory_tensor_get_global_reference(Tensor(table, {1, 1}, {-1, -1}), &reference));
      expect_reference_reaches_all(table.handle(), reference, random);
    }
  }
}

TEST(DeviceReference, DividesOnlyIfTheLastShareIsNoLargerThanTheEqualOthers) {
  if (!all_mapped() || size == 1)
    GTEST_SKIP() << "it takes two mapped shares";
  Random random(1);
  for (const size_t changed : {size - 1, size / 2}) {
    for (const size_t count : {1, 4, 5}) {
      Counts partition(size, 4);
      partition[changed] = count;
      const Handle handle(kChunked, 4 * (size - 1) + count, sizeof(int), partition);
      wholememory_gref_t reference{};
      EXPECT_OK(wholememory_get_global_reference(&reference, handle));
      EXPECT_EQ(reference.stride, 4 * sizeof(int));
      EXPECT_EQ(reference.same_chunk,
                count == 4 || (count == 1 && changed + 1 == partition.size()));
      expect_reference_reaches_all(handle, reference, random);
    }
  }
  for (const size_t entries : {0, 1, size + 1}) {
    wholememory_gref_t by_default{};
    EXPECT_OK(wholememory_get_global_reference(&by_default, Handle(kChunked, entries, 1)));
    EXPECT_TRUE(by_default.same_chunk && by_default.stride > 0);
  }
}

TEST(DeviceReference, HasNoLimitOnRanks) {
  Random random(2);
  Counts offsets{0};
  while (offsets.size() <= 40)
    offsets.push_back(offsets.back() + random.between(0, 3) * sizeof(int));
  const Bytes whole = random.bytes(offsets.back());
  const Buffer values(whole);
  const Buffer shares_in_reverse{Bytes(whole.size())};
  std::vector<char *> shares;
  Bytes wanted;
  for (size_t owner = 0; owner < 40; ++owner) {
    shares.push_back(shares_in_reverse.data() + whole.size() - offsets[owner + 1]);
    wanted.insert(wanted.begin(), whole.data() + offsets[owner], whole.data() + offsets[owner + 1]);
  }
  const Buffer share_table(shares);
  const Buffer offset_table(offsets);
  copy_in<<<1, 32>>>(wholememory_gref_t{share_table.data(),
                                        reinterpret_cast<size_t *>(offset_table.data()), 40, 4,
                                        false},
                     reinterpret_cast<int *>(values.data()), whole.size() / sizeof(int), 0, 1);
  EXPECT_TRUE(same_bytes(shares_in_reverse.read(), wanted));
}

__global__ void move_tile(bool puts, View dest, View source, int pe, int *status) {
  *status = puts ? rocshmem_tile_put(dest, source, source.start(), source.boundary(), pe, 0)
                 : rocshmem_tile_get(dest, source, source.start(), source.boundary(), pe, 0);
}

void move(bool puts, wholememory_tensor_t dest, wholememory_tensor_t source, int pe) {
  View to{};
  View from{};
  EXPECT_OK(make_tile_view(&to, dest));
  EXPECT_OK(make_tile_view(&from, source));
  const Buffer status(std::vector<int>{-1});
  move_tile<<<1, 1>>>(puts, to, from, pe, reinterpret_cast<int *>(status.data()));
  EXPECT_EQ(status.read(), Bytes(sizeof(int), 0));
  barrier();
}

// A box of 2 by 3 goes from each rank's share to the next PE's heap, on to another offset in the
// heap of the PE after that, and from there into that PE's predecessor's share.
TEST(TileView, TileCallsMoveSubtensors) {
  // One communicator is older than the job, and the other outlives it.
  ASSERT_EQ(test_start_job(), ROCSHMEM_SUCCESS);
  wholememory_comm_t younger = connect();
  const int next = (rank + 1) % size;
  void *const symmetric = rocshmem_calloc(6 * 10, sizeof(int));
  const Tensor heap(symmetric, matrix(6, 9, 10));
  const Tensor first_stop(heap, {1, 2}, {3, 5});
  const Tensor second_stop(heap, {4, 6}, {6, 9});
  for (const Memory memory : usable_memories()) {
    SCOPED_TRACE(testing::Message() << memory);
    const Tensor table(memory, matrix(4 * size, 7, 7), {},
                       memory.location == WHOLEMEMORY_ML_HOST ? younger : comm);
    Bytes whole = Random(memory.type).bytes(sizeof(int) * 4 * 7 * size);
    fill(table.handle(), whole);
    move(true, first_stop, Tensor(table, {4 * rank, 1}, {4 * rank + 2, 4}), next);
    move(true, second_stop, first_stop, next);
    move(false, Tensor(table, {4 * rank + 2, 4}, {4 * rank + 4, 7}), second_stop, next);
    const int previous = (rank + size - 1) % size;
    for (int row = 0; row < 2; ++row)
      memcpy(&whole[sizeof(int) * ((4 * rank + 2 + row) * 7 + 4)],
             &whole[sizeof(int) * ((4 * previous + row) * 7 + 1)], 3 * sizeof(int));
    expect_contents(table.handle(), whole);
  }
  rocshmem_free(symmetric);
  test_end_job();
  EXPECT_OK(wholememory_destroy_communicator(younger));
}

TEST(TileView, NeedsTheRightShapeAndOneReachableRange) {
  for (const Memory memory : usable_memories()) {
    const Tensor table(memory, matrix(2 * size, 3, 3));
    const int next = (rank + 1) % size;
    View view{};
    wholememory::tile_view<int, 1> vector{};
    wholememory::tile_view<double, 2> doubles{};
    EXPECT_CODE(make_tile_view(&vector, table), INVALID_INPUT);
    EXPECT_CODE(make_tile_view(&doubles, table), INVALID_INPUT);
    EXPECT_EQ(make_tile_view(&view, table),
              memory.is_flat() || size == 1 ? WHOLEMEMORY_SUCCESS : WHOLEMEMORY_NOT_SUPPORTED);
    EXPECT_EQ(make_tile_view(&view, Tensor(table, {2 * next, 0}, {2 * next + 2, 3})),
              !memory.is_distributed() || size == 1 ? WHOLEMEMORY_SUCCESS
                                                    : WHOLEMEMORY_NOT_SUPPORTED);
  }
}

} // namespace ranks::in_kernels
