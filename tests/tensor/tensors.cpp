#include <list>

#include "tensor/ranks.hpp"

namespace ranks::tensors {

int storage[1 << 10];

// Where each element lies, row by row.
std::vector<int64_t> places_of(const Description &tensor) {
  std::vector<int64_t> places;
  for (int64_t row = 0; row < tensor.sizes[0]; ++row)
    for (int64_t column = 0; column < (tensor.dim == 2 ? tensor.sizes[1] : 1); ++column)
      places.push_back(tensor.storage_offset + row * tensor.strides[0] + column);
  return places;
}

TEST(Tensors, NestedSubtensorsHoldTheElementsThatWereCut) {
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int64_t columns = random.between(1, 9);
    const int64_t rows = random.between(1, 20);
    std::list<Tensor> chain;
    chain.emplace_back(storage, seed % 4 == 0 ? array(rows, WHOLEMEMORY_DT_INT, seed)
                                              : matrix(rows, columns, columns + seed % 3,
                                                       WHOLEMEMORY_DT_INT, seed));
    while (chain.size() < 4) {
      const Description parent = chain.back().description();
      std::vector<int64_t> starts(2);
      std::vector<int64_t> ends(2);
      for (int axis = 0; axis < 2; ++axis) {
        starts[axis] = random.between(-1, parent.sizes[axis] / 2);
        ends[axis] =
            random.flip() ? -1 : random.between(parent.sizes[axis] / 2 + 1, parent.sizes[axis]);
      }
      const auto inside = [&](int axis, int64_t at) {
        return at >= starts[axis] && (ends[axis] == -1 || at < ends[axis]);
      };
      std::vector<int64_t> wanted;
      int64_t index = 0;
      for (const int64_t place : places_of(parent)) {
        if (inside(0, index / parent.sizes[1]) && inside(1, index % parent.sizes[1]))
          wanted.push_back(place);
        ++index;
      }
      const Tensor &view = chain.emplace_back(chain.back(), starts, ends);
      EXPECT_EQ(places_of(view.description()), wanted);
      EXPECT_EQ(wholememory_tensor_get_data_pointer(view), storage + wanted[0]);
      EXPECT_EQ(wholememory_tensor_get_root(view), chain.front());
    }
  }
}

TEST(Tensors, ABadCutMakesNothing) {
  const Tensor parent(storage, matrix(4, 6, 6));
  const Tensor cube(storage, {{2, 2, 2}, {4, 2, 1}, 0, 3, WHOLEMEMORY_DT_INT});
  const int64_t count = get_wholememory_tensor_count();
  wholememory_tensor_t view = parent;
  int64_t cuts[][2][3] = {{{0, 0}, {5, 6}}, {{0, 0}, {4, 7}}, {{-2, 0}, {4, 6}}, {{0, 0}, {4, -2}},
                          {{2, 0}, {2, 6}}, {{0, 4}, {4, 3}}, {{4, 0}, {-1, -1}}};
  for (auto &cut : cuts)
    EXPECT_CODE(wholememory_tensor_get_subtensor(parent, cut[0], cut[1], &view), INVALID_INPUT);
  EXPECT_CODE(wholememory_tensor_get_subtensor(cube, cuts[0][0], cuts[0][1], &view),
              NOT_IMPLEMENTED);
  EXPECT_EQ(view, nullptr);
  EXPECT_EQ(get_wholememory_tensor_count(), count);
}

TEST(Tensors, BadDescriptionsMakeNothing) {
  const Handle handle(kDistributed, 100, sizeof(int));
  const int64_t count = get_wholememory_tensor_count();
  wholememory_tensor_t made = nullptr;
  const auto create = [&](Description description, Memory memory = kDistributed) {
    made = reinterpret_cast<wholememory_tensor_t>(storage);
    const auto code =
        wholememory_create_tensor(&made, &description, comm, memory.type, memory.location);
    EXPECT_EQ(made, nullptr);
    return code;
  };
  const auto from_handle = [&](Description description) {
    return wholememory_make_tensor_from_handle(&made, handle, &description);
  };
  for (Description bad :
       {array(-1), matrix(2, -1, 4), matrix(2, 5, 4), array(4, WHOLEMEMORY_DT_UNKNOWN),
        array(4, WHOLEMEMORY_DT_COUNT), array(4, WHOLEMEMORY_DT_INT, -1),
        array(4, WHOLEMEMORY_DT_INT, INT64_MAX), matrix(INT64_MAX / 2, 4, 4), array(INT64_MAX / 2),
        Description{{2, 2}, {4, 2}, 0, 2, WHOLEMEMORY_DT_INT},
        Description{{}, {}, 0, 9, WHOLEMEMORY_DT_INT},
        Description{{}, {}, 0, -1, WHOLEMEMORY_DT_INT}}) {
    EXPECT_CODE(create(bad), INVALID_INPUT);
    EXPECT_CODE(from_handle(bad), INVALID_INPUT);
    EXPECT_CODE(wholememory_make_tensor_from_pointer(&made, storage, &bad), INVALID_INPUT);
  }
  for (const int dim : {0, 3}) {
    EXPECT_CODE(create({{1, 1, 1}, {1, 1, 1}, 0, dim, WHOLEMEMORY_DT_INT}), INVALID_INPUT);
    EXPECT_CODE(from_handle({{1, 1, 1}, {1, 1, 1}, 0, dim, WHOLEMEMORY_DT_INT}), INVALID_INPUT);
  }
  EXPECT_CODE(create(array(4, WHOLEMEMORY_DT_INT, 1)), INVALID_INPUT);
  EXPECT_CODE(create(array(int64_t{1} << 50)), OUT_OF_MEMORY);
  EXPECT_CODE(create(array(4), {WHOLEMEMORY_MT_HIERARCHY, WHOLEMEMORY_ML_DEVICE}), NOT_SUPPORTED);
  EXPECT_CODE(from_handle(array(101)), INVALID_INPUT);
  EXPECT_CODE(from_handle(matrix(10, 4, 10, WHOLEMEMORY_DT_INT, 7)), INVALID_INPUT);
  EXPECT_EQ(get_wholememory_tensor_count(), count);
  const Tensor up_to_the_last_element(handle, matrix(10, 4, 10, WHOLEMEMORY_DT_INT, 6));
  EXPECT_EQ(get_wholememory_tensor_count(), count + 1);
}

TEST(Tensors, OneRanksBadArgumentsAreRefusedOnAll) {
  const bool odd = rank == size - 1;
  Description good = array(8);
  Description bad = array(-8);
  wholememory_tensor_t tensor = nullptr;
  wholememory_handle_t handle = nullptr;
  const auto create = [](wholememory_tensor_t *made, Description *description) {
    return wholememory_create_tensor(made, description, comm, kDistributed.type,
                                     kDistributed.location);
  };
  EXPECT_CODE(create(&tensor, odd ? &bad : &good), INVALID_INPUT);
  EXPECT_CODE(create(&tensor, odd ? nullptr : &good), INVALID_INPUT);
  EXPECT_CODE(create(odd ? nullptr : &tensor, &good), INVALID_INPUT);
  EXPECT_CODE(wholememory_malloc(odd ? nullptr : &handle, 8, comm, kDistributed.type,
                                 kDistributed.location, 1),
              INVALID_INPUT);
  EXPECT_TRUE(tensor == nullptr && handle == nullptr);
  const Tensor afterwards(kDistributed, good);
}

// The offsets, then the sizes, then the caller's count and start.
Counts entries_of(wholememory_tensor_t tensor, int ranks) {
  Counts entries(2 * ranks + 3, SIZE_MAX);
  EXPECT_OK(wholememory_tensor_get_entry_offsets(entries.data(), tensor));
  EXPECT_OK(wholememory_tensor_get_entry_partition_sizes(&entries[ranks + 1], tensor));
  EXPECT_OK(wholememory_tensor_get_local_entry_count(&entries[2 * ranks + 1], tensor));
  EXPECT_OK(wholememory_tensor_get_local_entry_start(&entries[2 * ranks + 2], tensor));
  return entries;
}

TEST(Tensors, APointerTensorIsOneRanks) {
  const Tensor root(storage, matrix(5, 3, 4, WHOLEMEMORY_DT_INT, 2));
  const Tensor view(root, {1, 1}, {3, 2});
  EXPECT_FALSE(wholememory_tensor_has_handle(view));
  EXPECT_EQ(view.handle(), nullptr);
  EXPECT_EQ(wholememory_tensor_get_root(root), root);
  EXPECT_EQ(entries_of(view, 1), (Counts{0, 5, 5, 5, 0}));
  wholememory_gref_t from_tensor{};
  EXPECT_OK(wholememory_tensor_get_global_reference(view, &from_tensor));
  for (const wholememory_gref_t &flat :
       {from_tensor, wholememory_create_continuous_global_reference(storage)})
    EXPECT_TRUE(flat.pointer == storage && flat.stride == 0 && flat.world_size == 1 &&
                !flat.rank_memory_offsets && !flat.same_chunk);
  root.description().storage_offset = 9;
  EXPECT_EQ(wholememory_tensor_get_data_pointer(root), storage + 9);
}

TEST(Tensors, WithNoStorageOrNoDimensionAnyStrideAndTypeWill) {
  const Tensor no_storage(static_cast<void *>(nullptr), {{3}, {7}, 5, 1, WHOLEMEMORY_DT_UNKNOWN});
  const Tensor no_dimension(storage, Description{});
  EXPECT_EQ(wholememory_tensor_get_data_pointer(no_storage), nullptr);
  EXPECT_EQ(wholememory_tensor_get_data_pointer(no_dimension), storage);
}

void expect_local_rows(wholememory_tensor_t view, int64_t rows) {
  void *share = nullptr;
  wholememory_tensor_t local = nullptr;
  EXPECT_OK(wholememory_get_local_memory(&share, nullptr, nullptr,
                                         wholememory_tensor_get_memory_handle(view)));
  ASSERT_EQ(wholememory_tensor_map_local_tensor(view, &local), WHOLEMEMORY_SUCCESS);
  Description wanted = *wholememory_tensor_get_tensor_description(view);
  wanted.sizes[0] = rows;
  EXPECT_EQ(memcmp(wholememory_tensor_get_tensor_description(local), &wanted, sizeof wanted), 0);
  EXPECT_EQ(wholememory_tensor_get_data_pointer(local),
            static_cast<int *>(share) + wanted.storage_offset);
  EXPECT_EQ(wholememory_tensor_get_root(local), local);
  EXPECT_FALSE(wholememory_tensor_has_handle(local));
  EXPECT_OK(wholememory_destroy_tensor(local));
}

TEST(Tensors, ViewsOfAnUnevenTensorFindTheirLocalRows) {
  Counts partition;
  Counts entries{0};
  for (int owner = 0; owner < size; ++owner) {
    partition.push_back(owner + 2);
    entries.push_back(entries.back() + owner + 2);
  }
  const auto rows = static_cast<int64_t>(entries.back());
  entries.insert(entries.end(), partition.begin(), partition.end());
  entries.insert(entries.end(), {partition[rank], entries[rank]});
  for (const Memory memory : usable_memories()) {
    SCOPED_TRACE(testing::Message() << memory);
    const Tensor root(memory, matrix(rows, 5, 7), partition);
    EXPECT_TRUE(wholememory_tensor_has_handle(root));
    void *flat = nullptr;
    wholememory_get_global_pointer(&flat, root.handle());
    int64_t own_rows = 0;
    for (int64_t end = 1; end <= rows; ++end) {
      own_rows +=
          static_cast<size_t>(end) > entries[rank] && static_cast<size_t>(end) <= entries[rank + 1];
      const Tensor view(root, {0, 2}, {end, 4});
      EXPECT_EQ(view.handle(), root.handle());
      EXPECT_EQ(entries_of(view, size), entries);
      EXPECT_EQ(wholememory_tensor_get_data_pointer(view),
                memory.type == WHOLEMEMORY_MT_CONTINUOUS ? static_cast<int *>(flat) + 2 : nullptr);
      expect_local_rows(view, own_rows);
    }
  }
}

TEST(Tensors, DescriptionsThatDifferAreRefusedEvenIfTheirBytesAgree) {
  if (size == 1)
    GTEST_SKIP() << "there is no one to differ from";
  for (const Description &odd : {matrix(8, 4, 4, WHOLEMEMORY_DT_FLOAT), matrix(8, 3, 4),
                                 matrix(8, 2, 2, WHOLEMEMORY_DT_INT64)}) {
    Description own = rank == 0 ? odd : matrix(8, 4, 4);
    wholememory_tensor_t made = nullptr;
    EXPECT_CODE(
        wholememory_create_tensor(&made, &own, comm, kDistributed.type, kDistributed.location),
        INVALID_VALUE);
    EXPECT_EQ(made, nullptr);
  }
}

TEST(Tensors, OnlyViewsFromTheFirstRowHaveALocalTensor) {
  const Tensor vector(kDistributed, array(4 * size));
  const Tensor table(kDistributed, matrix(4 * size, 3, 3));
  wholememory_tensor_t local = nullptr;
  expect_local_rows(vector, 4);
  EXPECT_CODE(wholememory_tensor_map_local_tensor(Tensor(vector, {1}, {-1}), &local),
              INVALID_VALUE);
  EXPECT_CODE(wholememory_tensor_map_local_tensor(Tensor(table, {1, 0}, {-1, -1}), &local),
              INVALID_VALUE);
  EXPECT_CODE(wholememory_tensor_map_local_tensor(Tensor(storage, array(4)), &local),
              INVALID_VALUE);
}

TEST(Tensors, SharesThatAreNotWholeRowsHaveNoEntries) {
  const Handle handle(kDistributed, size, 10 * sizeof(int));
  const Tensor table(handle, matrix(size, 7, 7));
  Counts entries(size + 1);
  wholememory_tensor_t local = nullptr;
  EXPECT_CODE(wholememory_tensor_map_local_tensor(table, &local), LOGIC_ERROR);
  for (const auto query :
       {wholememory_tensor_get_entry_offsets, wholememory_tensor_get_entry_partition_sizes,
        wholememory_tensor_get_local_entry_count, wholememory_tensor_get_local_entry_start})
    EXPECT_CODE(query(entries.data(), table), LOGIC_ERROR);
}

} // namespace ranks::tensors
