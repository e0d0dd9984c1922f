#include "tensor/ranks.hpp"

namespace ranks::descriptions {

using Axes = std::vector<int64_t>;

Axes sizes_of(const Description &tensor) { return {tensor.sizes, tensor.sizes + tensor.dim}; }
Axes strides_of(const Description &tensor) { return {tensor.strides, tensor.strides + tensor.dim}; }

Axes fields_of(const wholememory_matrix_description_t &matrix) {
  return {matrix.sizes[0], matrix.sizes[1], matrix.stride, matrix.storage_offset, matrix.dtype};
}

TEST(Descriptions, TypesHaveSizesAndKinds) {
  const Counts bytes{0, 4, 2, 8, 2, 4, 8, 2, 1, SIZE_MAX, SIZE_MAX};
  for (size_t number = 0; number < bytes.size(); ++number) {
    const auto dtype = static_cast<wholememory_dtype_t>(number);
    EXPECT_EQ(wholememory_dtype_get_element_size(dtype), bytes[number]);
    EXPECT_EQ(wholememory_dtype_is_floating_number(dtype), number >= 1 && number <= 4);
    EXPECT_EQ(wholememory_dtype_is_integer_number(dtype), number >= 5 && number <= 8);
  }
}

TEST(Descriptions, InitializeSetsEveryAxis) {
  Description tensor = matrix(3, 4, 5, WHOLEMEMORY_DT_HALF, 6);
  wholememory_initialize_tensor_desc(&tensor);
  EXPECT_EQ((Axes{tensor.dim, tensor.storage_offset, tensor.dtype}),
            (Axes{0, 0, WHOLEMEMORY_DT_UNKNOWN}));
  tensor.dim = WHOLEMEMORY_MAX_TENSOR_DIM;
  EXPECT_EQ(sizes_of(tensor), Axes(8, 1));
  EXPECT_EQ(strides_of(tensor), Axes(8, 1));
}

TEST(Descriptions, AnArrayGoesToATensorAndBack) {
  auto first = wholememory_create_array_desc(7, 3, WHOLEMEMORY_DT_INT16);
  wholememory_matrix_description_t column{};
  wholememory_copy_array_desc_to_matrix(&column, &first);
  EXPECT_EQ(fields_of(column), (Axes{7, 1, 1, 3, WHOLEMEMORY_DT_INT16}));
  Description tensor{};
  wholememory_copy_array_desc_to_tensor(&tensor, &first);
  EXPECT_EQ(sizes_of(tensor), Axes{7});
  wholememory_array_description_t back{};
  EXPECT_TRUE(wholememory_convert_tensor_desc_to_array(&back, &tensor));
  EXPECT_EQ((Axes{back.size, back.storage_offset, back.dtype}), (Axes{7, 3, WHOLEMEMORY_DT_INT16}));
  EXPECT_EQ(wholememory_get_memory_element_count_from_array(&back), 7);
  EXPECT_EQ(wholememory_get_memory_size_from_array(&back), 14);
}

TEST(Descriptions, AMatrixGoesToATensorAndBack) {
  int64_t sizes[] = {3, 4};
  auto first = wholememory_create_matrix_desc(sizes, 5, 6, WHOLEMEMORY_DT_DOUBLE);
  Description tensor{};
  wholememory_copy_matrix_desc_to_tensor(&tensor, &first);
  EXPECT_EQ(strides_of(tensor), (Axes{5, 1}));
  wholememory_matrix_description_t back{};
  EXPECT_TRUE(wholememory_convert_tensor_desc_to_matrix(&back, &tensor));
  EXPECT_EQ(fields_of(back), (Axes{3, 4, 5, 6, WHOLEMEMORY_DT_DOUBLE}));
  EXPECT_EQ(wholememory_get_memory_element_count_from_matrix(&back), 15);
  EXPECT_EQ(wholememory_get_memory_size_from_matrix(&back), 120);
  EXPECT_EQ(wholememory_get_memory_element_count_from_tensor(&tensor), 15);
  EXPECT_EQ(wholememory_get_memory_size_from_tensor(&tensor), 120);
}

TEST(Descriptions, AStridedVectorIsAColumnButNoArray) {
  Description vector{{7}, {3}, 2, 1, WHOLEMEMORY_DT_INT};
  wholememory_matrix_description_t column{};
  wholememory_array_description_t dense{};
  EXPECT_TRUE(wholememory_convert_tensor_desc_to_matrix(&column, &vector));
  EXPECT_EQ(fields_of(column), (Axes{7, 1, 3, 2, WHOLEMEMORY_DT_INT}));
  EXPECT_FALSE(wholememory_convert_tensor_desc_to_array(&dense, &vector));
}

TEST(Descriptions, AFailedConversionWritesNothing) {
  for (Description tensor : {array(4, WHOLEMEMORY_DT_UNKNOWN), array(4, WHOLEMEMORY_DT_COUNT),
                             Description{{2, 2}, {4, 2}, 0, 2, WHOLEMEMORY_DT_INT},
                             Description{{1, 1, 1}, {1, 1, 1}, 0, 3, WHOLEMEMORY_DT_INT},
                             Description{{1}, {1}, 0, 0, WHOLEMEMORY_DT_INT}}) {
    wholememory_matrix_description_t as_matrix{};
    wholememory_array_description_t as_array{};
    EXPECT_FALSE(wholememory_convert_tensor_desc_to_matrix(&as_matrix, &tensor));
    EXPECT_FALSE(wholememory_convert_tensor_desc_to_array(&as_array, &tensor));
    EXPECT_EQ(fields_of(as_matrix), Axes(5, 0));
    EXPECT_EQ(as_array.size, 0);
  }
}

TEST(Descriptions, CountsCoverEveryDimAndOverflow) {
  const struct {
    int dim;
    int64_t rows, count, bytes;
  } cases[] = {{0, 3, 1, 4},
               {8, 3, 15, 60},
               {9, 3, -1, -1},
               {-1, 3, -1, -1},
               {2, INT64_MAX / 2, -1, -1},
               {2, INT64_MAX / 5, INT64_MAX / 5 * 5, -1}};
  for (const auto &each : cases) {
    Description tensor = matrix(each.rows, 4, 5);
    tensor.dim = each.dim;
    EXPECT_EQ(wholememory_get_memory_element_count_from_tensor(&tensor), each.count);
    EXPECT_EQ(wholememory_get_memory_size_from_tensor(&tensor), each.bytes);
  }
  Description untyped = array(3, WHOLEMEMORY_DT_COUNT);
  EXPECT_EQ(wholememory_get_memory_size_from_tensor(&untyped), -1);
}

TEST(Descriptions, SqueezeUndoesUnsqueezeOnEveryAxis) {
  const Axes sizes[] = {{1, 4, 6}, {4, 1, 6}, {4, 6, 1}};
  const Axes strides[] = {{6, 6, 1}, {6, 1, 1}, {6, 1, 1}};
  for (int axis = 0; axis < 3; ++axis) {
    Description tensor = matrix(4, 6, 6);
    EXPECT_TRUE(wholememory_unsqueeze_tensor(&tensor, axis));
    EXPECT_EQ(sizes_of(tensor), sizes[axis]);
    EXPECT_EQ(strides_of(tensor), strides[axis]);
    EXPECT_TRUE(wholememory_squeeze_tensor(&tensor, axis));
    EXPECT_EQ(sizes_of(tensor), (Axes{4, 6}));
    EXPECT_EQ(strides_of(tensor), (Axes{6, 1}));
  }
}

TEST(Descriptions, SqueezeAndUnsqueezeKeepToTheirAxes) {
  Description row = matrix(1, 6, 6);
  for (const int axis : {-1, 0, 1, 2})
    EXPECT_FALSE(wholememory_squeeze_tensor(&row, axis)) << axis;
  for (const int axis : {-1, 3})
    EXPECT_FALSE(wholememory_unsqueeze_tensor(&row, axis)) << axis;
  Description scalar{};
  for (int dim = 0; dim < WHOLEMEMORY_MAX_TENSOR_DIM; ++dim)
    EXPECT_TRUE(wholememory_unsqueeze_tensor(&scalar, dim));
  EXPECT_FALSE(wholememory_unsqueeze_tensor(&scalar, 0));
  EXPECT_EQ(strides_of(scalar), Axes(8, 1));
}

} // namespace ranks::descriptions
