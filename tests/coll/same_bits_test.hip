// A row's sum, and its RMSNorm, have the same bits alone and in any batch, whatever the protocol.
#include "rmsnorm.hpp"

namespace coll {

class GridBits : public testing::Test {
protected:
  static constexpr size_t kHidden = 768;
  static constexpr size_t kKindsOfRow = 5;

  GridBits() { Stage().open_scratch(world); }

  // Two members' large operands cancel. The small ones that are added between them lose most of
  // their bits, so with three members or more the sum depends on the order.
  void operand(const Element &element, int rank, size_t kind, size_t column,
               unsigned char *to) const {
    const size_t place = kind * kHidden + column;
    const size_t role = (rank + place) % world.size();
    const float small = static_cast<float>((place * 37 + size_t{101} * rank) % 251 + 1) / 8191;
    set_real_value(element, to, world.size() < 3 || role > 1 ? small : role == 0 ? 49152 : -49152);
  }

  // Batches for every protocol, with both ends of each.
  [[nodiscard]] std::vector<size_t> batches(const Element &element) const {
    const Operation sum{Kind::kReduce, Op::kSum, element, 1};
    std::vector<size_t> all{2, count_for_several_rounds(sum, world) / kHidden};
    for (const size_t last : grid_cross_overs(sum, world))
      all.insert(all.end(), {last / kHidden, last / kHidden + 1});
    return all;
  }

  // `run(rows, first)` gives the results of a batch whose row i is of kind `first + i`.
  template <class Run> void expect_same_bits(const Element &element, Run run) const {
    std::vector<Bytes> alone;
    alone.reserve(kKindsOfRow);
    for (size_t kind = 0; kind < kKindsOfRow; ++kind)
      alone.push_back(run(1, kind));
    for (const size_t rows : batches(element)) {
      Bytes wanted;
      for (size_t row = 0; row < rows; ++row) {
        const Bytes &own = alone[(rows + row) % kKindsOfRow];
        wanted.insert(wanted.end(), own.begin(), own.end());
      }
      EXPECT_TRUE(test::same_bytes(run(rows, rows), wanted)) << "in a batch of " << rows;
    }
  }

  const Team world;
  const Stream stream;
  static constexpr Element kFloat = element_of<float>();
};

TEST_F(GridBits, TheDataShowsTheOrder) {
  if (world.size() < 3)
    GTEST_SKIP() << "two operands have the same sum in either order";
  for (const Element &element : {kFloat, kHalf, kBfloat16}) {
    size_t differences = 0;
    Bytes values(world.size() * element.bytes);
    for (size_t column = 0; column < kHidden; ++column) {
      Operands operands;
      for (int rank = 0; rank < world.size(); ++rank) {
        operand(element, rank, 0, column, &values[rank * element.bytes]);
        operands.push_back(&values[rank * element.bytes]);
      }
      Bytes forward(element.bytes);
      Bytes backward(element.bytes);
      reduce(element, Op::kSum, {operands}, forward.data());
      reduce(element, Op::kSum, {Operands(operands.rbegin(), operands.rend())}, backward.data());
      differences += forward != backward;
    }
    EXPECT_GT(differences, kHidden / 4);
  }
}

// Large batches take the direct protocol on the heap, and else the pipeline.
TEST_F(GridBits, OfASum) {
  constexpr size_t kBytes = 4 << 20;
  const test::HeapArray<unsigned char> heap(kBytes);
  const test::DeviceArray<unsigned char> plain(kBytes);
  test::finish_everywhere();
  rocshmem_ctx_t ctx{};
  EXPECT_EQ(rocshmem_ctx_create(0, &ctx), 0);
  for (const char *name :
       {"host rocshmem_float_sum_reduce_on_stream", "host rocshmem_ctx_half_sum_reduce_on_stream",
        "host rocshmem_ctx_bfloat16_sum_reduce_on_stream"}) {
    const Form form = form_named(name);
    const Element &element = form.operation.element;
    const size_t row_bytes = kHidden * element.bytes;
    Bytes kinds(kKindsOfRow * row_bytes);
    for (size_t i = 0; i < kKindsOfRow * kHidden; ++i)
      operand(element, world.rank(), i / kHidden, i % kHidden, &kinds[i * element.bytes]);
    for (unsigned char *memory : {heap.data(), plain.data(), plain.data() + 1 + world.rank()}) {
      SCOPED_TRACE(std::string(name) + (memory == heap.data() ? " on the heap" : " off the heap"));
      expect_same_bits(element, [&](size_t rows, size_t first) {
        Bytes data(rows * row_bytes);
        for (size_t row = 0; row < rows; ++row)
          std::copy_n(&kinds[(first + row) % kKindsOfRow * row_bytes], row_bytes,
                      &data[row * row_bytes]);
        // A row alone is always on the heap, so that all kinds of memory are held against one.
        const Address buffer{rows == 1 ? heap.data() : memory};
        Call call{};
        call.ctx = ctx;
        call.team = world.handle;
        call.dest = call.source = buffer;
        call.count = static_cast<ptrdiff_t>(rows * kHidden);
        call.stream = stream;
        EXPECT_HIP(hipMemcpyAsync(buffer, data.data(), data.size(), hipMemcpyDefault, stream));
        EXPECT_EQ(form.host_call(call), 0);
        EXPECT_HIP(hipMemcpyAsync(data.data(), buffer, data.size(), hipMemcpyDefault, stream));
        EXPECT_HIP(hipStreamSynchronize(stream));
        return data;
      });
    }
  }
  rocshmem_ctx_destroy(ctx);
}

TEST_F(GridBits, OfAnRmsNorm) {
  for (const Element &element : {kHalf, kBfloat16}) {
    expect_same_bits(element, [&](size_t rows, size_t first) {
      NormOptions options;
      options.has_residual = false;
      options.scale = NormOptions::kRowScales;
      options.skew = rows % 2 == 0;
      NormCase test(world, element, rows, kHidden, options,
                    [&](int rank, size_t row, size_t column, unsigned char *to) {
                      operand(element, rank, (first + row) % kKindsOfRow, column, to);
                    });
      for (size_t i = 0; i < kHidden; ++i)
        set_real_value(element, &test.before[test.weight.start + i * element.bytes],
                       1 + static_cast<float>(i) / 127);
      test.load();
      EXPECT_EQ(test.start(), 0);
      const Bytes found = test.read();
      Bytes results;
      for (size_t row = 0; row < rows; ++row) {
        for (const Extent &extent : {test.dest, test.residual_out, test.fp8, test.scales}) {
          const unsigned char *const start = &found[extent.start + row * extent.bytes / rows];
          results.insert(results.end(), start, start + extent.bytes / rows);
        }
      }
      return results;
    });
  }
}

} // namespace coll
