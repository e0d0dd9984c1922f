// Gather and scatter against the model.
#include <optional>

#include "tensor/row_model.hpp"

namespace ranks::rows {

using Indices = std::vector<int64_t>;

struct Case {
  std::optional<Memory> memory; // or a plain pointer
  Description table;
  wholememory_dtype_t dense_type;
  int64_t most_indices = 70;
  bool whole_rows = true; // in each share
};

// One rank's side of a call.
struct Batch {
  Indices indices;
  model::Rows dense;
  bool wide;
  int blocks;
};

Batch make_batch(const Case &test, Indices indices, Random &random) {
  const bool wide = random.flip();
  // The last would be a row if it lost its upper half.
  const int64_t negative[] = {-1, -test.table.sizes[0] - 1, INT32_MIN, wide ? INT64_MIN : -2};
  for (int64_t &index : indices)
    index =
        indices.size() > 4 && random.between(0, 9) == 0 ? negative[random.between(0, 3)] : index;
  const auto count = static_cast<int64_t>(indices.size());
  const int64_t columns = test.table.sizes[1];
  const bool ragged = random.flip();
  const int64_t offset = ragged ? random.between(0, 5) : 0;
  const Description dense =
      test.table.dim == 1 && random.flip()
          ? array(count, test.dense_type, offset)
          : matrix(count, columns, columns + (ragged ? random.between(0, 3) : 0), test.dense_type,
                   offset);
  return {indices, model::Rows(dense, random), wide,
          random.flip() ? -1 : static_cast<int>(random.between(1, 3))};
}

// Gives the dense side as the call left it.
Bytes run(bool scatters, wholememory_tensor_t table, const Batch &batch) {
  Indices offset_indices(batch.indices);
  offset_indices.insert(offset_indices.begin(), 0);
  const Buffer wide(offset_indices);
  const Buffer narrow(std::vector<int32_t>(offset_indices.begin(), offset_indices.end()));
  const Buffer dense(batch.dense.bytes);
  const Tensor indices(batch.wide ? wide.data() : narrow.data(),
                       array(static_cast<int64_t>(batch.indices.size()),
                             batch.wide ? WHOLEMEMORY_DT_INT64 : WHOLEMEMORY_DT_INT, 1));
  const Tensor rows(dense.data(), batch.dense.description);
  EXPECT_OK(scatters ? wholememory_scatter(rows, indices, table, nullptr, nullptr, batch.blocks)
                     : wholememory_gather(table, indices, rows, nullptr, nullptr, batch.blocks));
  return dense.read();
}

bool is_row(const model::Rows &table, int64_t index) {
  return index >= 0 && index < table.description.sizes[0];
}

void check_gather(const Case &test, wholememory_tensor_t tensor, model::Rows &table, Random own) {
  Indices indices(own.between(0, 5) == 0 && test.most_indices > 4
                      ? 0
                      : own.between(test.most_indices / 2, test.most_indices));
  for (int64_t &index : indices)
    index = own.between(0, test.table.sizes[0] - 1);
  Batch batch = make_batch(test, indices, own);
  const Bytes got = run(false, tensor, batch);
  for (size_t row = 0; row < indices.size(); ++row)
    if (is_row(table, batch.indices[row]))
      model::copy_row(batch.dense, static_cast<int64_t>(row), table, batch.indices[row]);
  EXPECT_TRUE(same_bytes(got, batch.dense.bytes)) << "gather";
}

// The ranks write different rows at once. Updates the model.
void scatter(const Case &test, wholememory_tensor_t tensor, model::Rows &table, Random &random) {
  std::vector<Indices> dealt(size + 1);
  for (int64_t row = 0; row < test.table.sizes[0]; ++row) {
    Indices &hand = dealt[random.between(0, size)];
    hand.push_back(row);
    std::swap(hand.back(), hand[random.between(0, static_cast<int64_t>(hand.size()) - 1)]);
  }
  for (int writer = 0; writer < size; ++writer) {
    Batch batch = make_batch(test, dealt[writer], random);
    if (writer == rank) {
      EXPECT_TRUE(same_bytes(run(true, tensor, batch), batch.dense.bytes)) << "the input changed";
    }
    for (size_t row = 0; (test.memory || writer == rank) && row < batch.indices.size(); ++row)
      if (is_row(table, batch.indices[row]))
        model::copy_row(table, batch.indices[row], batch.dense, static_cast<int64_t>(row));
  }
}

void check(const Case &test, int seed) {
  SCOPED_TRACE(testing::Message() << test.memory.value_or(Memory{}) << ", types "
                                  << test.table.dtype << " and " << test.dense_type << ", seed "
                                  << seed);
  Random random(seed);
  const Random own(seed * 1000 + rank);
  model::Rows table(test.table, random);
  if (!test.memory) {
    const Buffer storage(table.bytes);
    const Tensor tensor(storage.data(), test.table);
    check_gather(test, tensor, table, own);
    scatter(test, tensor, table, random);
    EXPECT_TRUE(same_bytes(storage.read(), table.bytes)) << "scatter";
    return;
  }
  const size_t element = wholememory_dtype_get_element_size(test.table.dtype);
  const size_t entry = test.whole_rows                       ? test.table.strides[0] * element
                       : test.table.dtype == test.dense_type ? 1
                                                             : element;
  const size_t entries = table.bytes.size() / entry;
  const Handle handle(*test.memory, entries, entry, random.partition(entries));
  const Tensor tensor(handle, test.table);
  fill(handle, table.bytes);
  check_gather(test, tensor, table, own);
  barrier();
  scatter(test, tensor, table, random);
  expect_contents(handle, table.bytes);
}

wholememory_dtype_t type(int64_t number) { return static_cast<wholememory_dtype_t>(number); }

std::vector<std::optional<Memory>> storages() {
  const std::vector<Memory> memories = usable_memories();
  std::vector<std::optional<Memory>> all(memories.begin(), memories.end());
  all.emplace_back();
  return all;
}

TEST(Rows, RandomViewsMatchTheModel) {
  int seed = 0;
  for (const auto &memory : storages()) {
    for (int round = 0; round < 12; ++round) {
      Random random(++seed);
      const int64_t family = random.flip() ? WHOLEMEMORY_DT_FLOAT : WHOLEMEMORY_DT_INT;
      const auto table_type = type(family + random.between(0, 3));
      const int64_t rows = random.between(1, 40);
      const int64_t columns = round % 3 == 0 ? 16 * random.between(1, 12) : random.between(1, 150);
      const int64_t padding = round % 3 == 0 ? 0 : random.between(0, 4);
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is checked
      const int64_t skipped_rows = memory && memory->is_distributed() ? 0 : random.between(0, 2);
      const Description table =
          round % 4 == 1 ? array(rows, table_type, skipped_rows)
                         : matrix(rows, columns, columns + padding, table_type,
                                  skipped_rows * (columns + padding) + random.between(0, padding));
      check({memory, table, random.flip() ? table_type : type(family + random.between(0, 3)), 70,
             round < 8},
            seed);
    }
  }
}

TEST(Rows, EveryPairOfTypesConverts) {
  for (int from = WHOLEMEMORY_DT_FLOAT; from < WHOLEMEMORY_DT_COUNT; ++from)
    for (int to = (from - 1) / 4 * 4 + 1; to <= (from + 3) / 4 * 4; ++to)
      check({kDistributed, matrix(20, 37, 37, type(from)), type(to), 20}, from * 10 + to);
}

TEST(Rows, LongRowsAreSharedAmongWorkgroups) {
  for (int seed = 0; seed < 3; ++seed)
    check({kDistributed, matrix(4, 20011, 20011),
           seed == 0 ? WHOLEMEMORY_DT_INT16 : WHOLEMEMORY_DT_INT, 4},
          seed);
}

// These outgrow the 8 MiB through which rows cross a network.
class Staging : public testing::Test {
  void SetUp() override {
    if (all_mapped())
      GTEST_SKIP() << "there is no network";
  }
};

TEST_F(Staging, ManyRowsGoInBatches) {
  check({kDistributed, matrix(12 * (size + 1), 1 << 17, 1 << 17, WHOLEMEMORY_DT_INT64),
         WHOLEMEMORY_DT_INT8, 30},
        1);
}

TEST_F(Staging, AHugeRowGoesInStrips) {
  constexpr int64_t kColumns = (1 << 20) + 77;
  check({kDistributed, matrix(size + 1, kColumns, kColumns, WHOLEMEMORY_DT_INT64),
         WHOLEMEMORY_DT_INT8, 3},
        2);
}

} // namespace ranks::rows
