// Matrices to multiply, and their product computed serially.
#pragma once

#include <algorithm>
#include <numeric>

#include "../device_array.hpp"
#include "../noise.hpp"
#include "kernels.hpp"

namespace matmul {

// Elements are whole numbers up to 32, so up to this depth a sum is exact in any order.
constexpr int kLargestElement = 32;
constexpr int kMostDepth = 16384;

// Its start and its end are collective.
class Model {
public:
  Model(const Shape &shape, hipStream_t stream) : shape_(shape), stream_(stream) {}

  // False on every PE if the heap was too small.
  [[nodiscard]] bool fits() const { return activations_ && gathered_; }

  [[nodiscard]] Matrices matrices() const {
    return {activations_.get(), gathered_.get(), weights_.get(), product_.get()};
  }

  void load(int round) {
    round_ = round;
    upload(activations_.get(), activations_of(pe_));
    upload(weights_.get(), weights());
    CHECK_HIP(hipMemsetAsync(product_.get(), 0xFF, products() * sizeof(Bfloat16), stream_));
  }

  // Bit for bit, and prints the first element that differs. Of a product that would take the host
  // long it compares every nth diagonal, which meets every row.
  [[nodiscard]] bool matches_serial_product() const {
    constexpr size_t kMostTerms = size_t{1} << 28;
    const size_t depth = shape_.depth;
    const size_t columns = shape_.columns;
    const size_t nth = std::min(1 + products() * depth / kMostTerms, columns);
    const auto got = example::download(product_.get(), products(), stream_);
    const std::vector<int8_t> right = weights();
    size_t row = 0;
    for (int pe = 0; pe < shape_.pes; ++pe) {
      const std::vector<int8_t> left = activations_of(pe);
      for (const int8_t *a = left.data(); a < left.data() + left.size(); a += depth, ++row) {
        for (size_t column = row % nth; column < columns; column += nth) {
          const int exact = std::inner_product(a, a + depth, &right[column * depth], 0);
          const float wanted = widen(example::narrow(static_cast<float>(exact)));
          if (const float element = widen(got[row * columns + column]); element != wanted) {
            fprintf(stderr, "PE %d: element (%zu, %zu) is %g, but the serial product has %g\n", pe_,
                    row, column, element, wanted);
            return false;
          }
        }
      }
    }
    return true;
  }

private:
  [[nodiscard]] size_t products() const {
    return size_t{1} * shape_.pes * shape_.rows * shape_.columns;
  }
  [[nodiscard]] size_t weight_count() const { return size_t{1} * shape_.columns * shape_.depth; }
  [[nodiscard]] std::vector<int8_t> activations_of(int pe) const {
    return draw(pe, shape_.activations());
  }
  [[nodiscard]] std::vector<int8_t> weights() const {
    return draw(shape_.pes + pe_, weight_count());
  }

  [[nodiscard]] std::vector<int8_t> draw(int matrix, size_t count) const {
    std::vector<int8_t> elements(count);
    for (size_t i = 0; i < count; ++i)
      elements[i] = example::signed_noise(2 * shape_.pes * round_ + matrix, i, kLargestElement);
    return elements;
  }

  void upload(Bfloat16 *to, const std::vector<int8_t> &elements) const {
    std::vector<Bfloat16> converted(elements.size());
    std::transform(elements.begin(), elements.end(), converted.begin(), example::narrow);
    example::upload(to, converted, stream_);
  }

  using Array = example::DeviceArray<Bfloat16>;

  Shape shape_;
  hipStream_t stream_;
  int pe_ = rocshmem_my_pe();
  int round_ = 0;
  Array activations_ = example::symmetric_array<Bfloat16>(shape_.activations());
  Array gathered_ = example::symmetric_array<Bfloat16>(shape_.pes * shape_.activations());
  Array weights_ = example::device_array<Bfloat16>(weight_count());
  Array product_ = example::device_array<Bfloat16>(products());
};

} // namespace matmul
