// What gather and scatter promise besides their values: checks, ordering, traffic and memory.
#include <atomic>
#include <numeric>

#include "support/network.h"
#include "tensor/probes.h"
#include "tensor/ranks.hpp"

namespace ranks::row_calls {

// Indices 0, 1, ... and dense rows of ints, which start as bytes of 1.
struct Batch {
  Buffer index_memory, row_memory;
  Tensor indices, rows;

  Batch(int count, int columns)
      : index_memory(counting(count)), row_memory(Bytes(sizeof(int) * count * columns, 1)),
        indices(index_memory.data(), array(count)),
        rows(row_memory.data(), matrix(count, columns, columns)) {}

  static std::vector<int> counting(int count) {
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
  }
};

void expect_refusal(wholememory_tensor_t table, wholememory_tensor_t indices,
                    wholememory_tensor_t rows, wholememory_error_code_t code) {
  EXPECT_EQ(wholememory_gather(table, indices, rows, nullptr, nullptr), code);
  EXPECT_EQ(wholememory_scatter(rows, indices, table, nullptr, nullptr), code);
}

TEST(RowCalls, BadInputOnOneRankFailsOnAllAndChangesNothing) {
  const Tensor table(kDistributed, matrix(4, 3, 3));
  const Bytes contents(48, 2);
  fill(table.handle(), contents);
  const Batch batch(4, 3);
  char *const index_memory = batch.index_memory.data();
  char *const row_memory = batch.row_memory.data();
  constexpr auto kInvalid = WHOLEMEMORY_INVALID_INPUT;
  const Description cube{{4, 3, 1}, {3, 1, 1}, 0, 3, WHOLEMEMORY_DT_INT};
  int turn = 0;
  const auto refuse = [&](wholememory_tensor_t view, wholememory_tensor_t indices,
                          wholememory_tensor_t rows, wholememory_error_code_t code) {
    if (rank == turn++ % size)
      expect_refusal(view, indices, rows, code);
    else
      expect_refusal(table, batch.indices, batch.rows, code);
  };
  for (const Description &bad :
       {array(4, WHOLEMEMORY_DT_INT16), array(4, WHOLEMEMORY_DT_FLOAT), matrix(4, 1, 1)})
    refuse(table, Tensor(index_memory, bad), batch.rows, kInvalid);
  for (const Description &bad : {matrix(4, 2, 3), matrix(4, 4, 4), array(4), cube})
    refuse(table, batch.indices, Tensor(row_memory, bad), kInvalid);
  for (const Description &bad :
       {matrix(4, 3, 3, WHOLEMEMORY_DT_FLOAT), matrix(3, 3, 3), matrix(5, 3, 3)})
    refuse(table, batch.indices, Tensor(row_memory, bad), WHOLEMEMORY_LOGIC_ERROR);
  refuse(Tensor(table, {1, 0}, {-1, -1}), batch.indices, batch.rows, kInvalid);
  refuse(table, Tensor(index_memory + 1, array(4)), batch.rows, kInvalid);
  refuse(table, batch.indices, Tensor(row_memory + 1, matrix(4, 3, 3, WHOLEMEMORY_DT_INT16)),
         kInvalid);
  refuse(table, batch.indices, table, kInvalid);
  refuse(table, nullptr, batch.rows, kInvalid);
  refuse(table, batch.indices, nullptr, kInvalid);
  const Tensor grown(table, {-1, -1}, {-1, -1});
  ++grown.description().sizes[0];
  refuse(grown, batch.indices, batch.rows, kInvalid);
  if (rank == 0) // On a plain pointer the calls are not collective.
    expect_refusal(Tensor(row_memory, cube), batch.indices, batch.rows, kInvalid);
  expect_contents(table.handle(), contents);
  EXPECT_EQ(batch.row_memory.read(), Bytes(48, 1));
  EXPECT_OK(wholememory_gather(table, batch.indices, batch.rows, nullptr, nullptr));
  EXPECT_EQ(batch.row_memory.read(), contents);
}

TEST(RowCalls, RanksThatGiveDifferentTablesAreRefused) {
  if (size == 1)
    GTEST_SKIP() << "there is no one to differ from";
  const Tensor table(kDistributed, matrix(4, 4, 4));
  const Tensor twin(kDistributed, matrix(4, 4, 4));
  const Bytes contents(64, 2);
  fill(table.handle(), contents);
  const Tensor usual(table, {-1, 0}, {-1, 3});
  const Tensor of_twin(twin, {-1, 0}, {-1, 3});
  const Tensor shifted(table, {-1, 1}, {-1, 4});
  const Tensor shorter(table, {0, 0}, {3, 3});
  const Batch batch(3, 3);
  for (const Tensor *odd : {&of_twin, &shifted, &shorter})
    expect_refusal(rank == size - 1 ? *odd : usual, batch.indices, batch.rows,
                   WHOLEMEMORY_INVALID_VALUE);
  expect_contents(table.handle(), contents);
  EXPECT_EQ(batch.row_memory.read(), Bytes(36, 1));
}

// These end the job, so test_programs.py runs them.

void move_one_row_too_many(wholememory_tensor_t table, bool scatters) {
  const Batch batch(rank == size - 1 ? 5 : 4, 3);
  EXPECT_OK(scatters ? wholememory_scatter(batch.rows, batch.indices, table, nullptr, nullptr)
                     : wholememory_gather(table, batch.indices, batch.rows, nullptr, nullptr));
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
}

TEST(DISABLED_PastTheLastRow, OfADistributedTable) {
  move_one_row_too_many(Tensor(kDistributed, matrix(4, 3, 3)), false);
}

TEST(DISABLED_PastTheLastRow, OfAView) {
  const Tensor table(kContinuous, matrix(9, 3, 3, WHOLEMEMORY_DT_INT64));
  move_one_row_too_many(Tensor(table, {2, -1}, {6, -1}), true);
}

TEST(DISABLED_PastTheLastRow, OfAPlainPointer) {
  const Buffer memory(Bytes(100, 0));
  move_one_row_too_many(Tensor(memory.data(), matrix(4, 3, 3)), false);
}

TEST(RowCalls, AnElementInTwoSharesIsNotConverted) {
  if (size == 1)
    GTEST_SKIP() << "there is one share";
  const Handle handle(kDistributed, size, 3);
  const Batch batch(1, 1);
  expect_refusal(Tensor(handle, array(size, WHOLEMEMORY_DT_INT16)), batch.indices, batch.rows,
                 WHOLEMEMORY_LOGIC_ERROR);
}

TEST(RowCalls, ANegativeIntIsNoRowOfAHugeTable) {
  const Buffer first_row(Bytes(1, 7));
  const Buffer indices(std::vector<int>{INT32_MIN, 0, -1});
  const Buffer output(Bytes(3, 1));
  EXPECT_OK(
      wholememory_gather(Tensor(first_row.data(), array(int64_t{1} << 40, WHOLEMEMORY_DT_INT8)),
                         Tensor(indices.data(), array(3)),
                         Tensor(output.data(), array(3, WHOLEMEMORY_DT_INT8)), nullptr, nullptr));
  EXPECT_EQ(output.read(), (Bytes{1, 7, 1}));
}

class Stream {
public:
  Stream() { EXPECT_EQ(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), hipSuccess); }
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  ~Stream() { EXPECT_EQ(hipStreamDestroy(stream_), hipSuccess); }
  operator hipStream_t() const { return stream_; }

  void run_on_host(hipStreamCallback_t callback, void *data) const {
    EXPECT_EQ(hipStreamAddCallback(stream_, callback, data, 0), hipSuccess);
  }

private:
  hipStream_t stream_ = nullptr;
};

TEST(RowCalls, OnAMappedTableOneRankCallsAndOnlyEnqueues) {
  if (!all_mapped())
    GTEST_SKIP() << "no table is mapped";
  const Tensor table(kChunked, matrix(size, 3, 3));
  const Batch input(size, 3);
  const Stream stream;
  if (rank == 0) {
    std::atomic<bool> returned = false;
    stream.run_on_host(
        [](hipStream_t, hipError_t, void *flag) {
          while (!*static_cast<std::atomic<bool> *>(flag))
            usleep(100);
        },
        &returned);
    EXPECT_OK(wholememory_scatter(input.rows, input.indices, table, nullptr,
                                  static_cast<hipStream_t>(stream)));
    returned = true;
    EXPECT_EQ(hipStreamSynchronize(stream), hipSuccess);
  }
  expect_contents(table.handle(), Bytes(12 * size, 1));
}

TEST(RowCalls, ADistributedGatherLiesBetweenEveryRanksWrites) {
  const Tensor table(kDistributed, matrix(size, 3, 3));
  const Batch batch(size, 3);
  const Stream stream;
  void *share = nullptr;
  EXPECT_OK(wholememory_get_local_memory(&share, nullptr, nullptr, table.handle()));
  for (int round = 0; round < 2 * size; ++round) {
    if (round % size == rank)
      stream.run_on_host([](hipStream_t, hipError_t, void *) { usleep(5000); }, nullptr);
    EXPECT_EQ(hipMemsetAsync(share, 10 + round, 12, stream), hipSuccess);
    EXPECT_OK(wholememory_gather(table, batch.indices, batch.rows, nullptr,
                                 static_cast<hipStream_t>(stream)));
    EXPECT_EQ(batch.row_memory.read(), Bytes(12 * size, 10 + round));
  }
}

TEST(RowCalls, ExactlyTheRowsOfUnmappedRanksTakeTheNetwork) {
  if (all_mapped())
    GTEST_SKIP() << "there is no network";
  constexpr int kRowsEach = 50;
  constexpr int kColumns = 256;
  int mapped = 1;
  if (test_maps_peers())
    wholememory_communicator_get_local_size(&mapped, comm);
  const Tensor table(kDistributed, matrix(kRowsEach * size, kColumns, kColumns));
  const Batch batch(kRowsEach * size, kColumns);
  const size_t before = probe_network_bytes(comm);
  EXPECT_OK(wholememory_gather(table, batch.indices, batch.rows, nullptr, nullptr));
  EXPECT_OK(wholememory_scatter(batch.rows, batch.indices, table, nullptr, nullptr));
  // The remainder is the barriers'.
  EXPECT_EQ((probe_network_bytes(comm) - before) / (sizeof(int) * kRowsEach * kColumns),
            2U * (size - mapped));
}

// What the library allocates, other than the table's own memory, to make a table and use it.
size_t scratch_bytes(Memory memory, int table_rows, int batch_rows) {
  constexpr int kColumns = 128;
  const Batch batch(batch_rows, kColumns);
  const size_t before = probe_scratch_bytes;
  const Tensor table(memory, matrix(table_rows, kColumns, kColumns));
  const size_t made = probe_scratch_bytes;
  wholememory_env_func_t null_callbacks{};
  EXPECT_OK(wholememory_scatter(batch.rows, batch.indices, table, &null_callbacks, nullptr));
  EXPECT_OK(wholememory_gather(table, batch.indices, batch.rows, &null_callbacks, nullptr));
  EXPECT_EQ(probe_scratch_bytes, made) << "a call allocated memory";
  return made - before;
}

TEST(RowCalls, ATableTenTimesTheExamplesNeedsNoMoreScratch) {
  constexpr int kExampleRows = 100000;
  for (const Memory memory : usable_memories()) {
    if (memory.location == WHOLEMEMORY_ML_HOST)
      continue;
    const size_t small = scratch_bytes(memory, kExampleRows, 100);
    EXPECT_GT(small, 0U) << "the probe sees nothing";
    EXPECT_EQ(scratch_bytes(memory, 10 * kExampleRows, 1000), small) << memory;
  }
}

} // namespace ranks::row_calls
