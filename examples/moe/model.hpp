// What a real model would supply around the exchange: tokens, a router and experts. And the same
// layer computed serially.
#pragma once

#include <algorithm>
#include <cmath>

#include "../noise.hpp"
#include "exchange.hpp"

namespace moe {

// One PE's input for one round.
struct Batch {
  std::vector<int8_t> tokens;
  std::vector<float> scales, weights;
  std::vector<int> chosen;
};

// Routing is uneven: an eighth of the experts, a different one in each round, gets about a third of
// the choices. Odd rounds have short batches, and tokens with fewer choices.
inline Batch make_batch(const Shape &shape, int round, int pe) {
  using example::noise;
  const uint32_t seed = 4 * (round * shape.pes + pe);
  const auto fraction = [&](int part, int index) { return noise(seed + part, index) * 0x1p-32; };
  Batch batch;
  for (size_t i = 0; i < size_t{1} * shape.tokens * shape.hidden; ++i)
    batch.tokens.push_back(example::signed_noise(seed, i, 127));
  for (int token = 0; token < shape.tokens; ++token) {
    batch.scales.push_back(static_cast<float>(0.01 + fraction(1, token) / 64));
    for (int k = 0; k < shape.top_k; ++k) {
      const int choice = token * shape.top_k + k;
      const auto unpopularity = static_cast<int>(shape.experts * std::pow(fraction(2, choice), 2));
      int expert =
          static_cast<int>((noise(0, round) % shape.experts + unpopularity) % shape.experts);
      while (std::count(batch.chosen.end() - k, batch.chosen.end(), expert) != 0)
        expert = (expert + 1) % shape.experts;
      const bool dropped = round % 2 == 1 && (token >= shape.tokens - pe || (choice + pe) % 7 == 3);
      batch.chosen.push_back(dropped ? -1 : expert);
      batch.weights.push_back(static_cast<float>((0.5 + fraction(3, choice)) / shape.top_k));
    }
  }
  return batch;
}

// Each expert has a gain of its own, so that a token in the wrong rows gives a wrong sum.
__host__ __device__ inline Bfloat16 answer(int expert, int8_t element, float scale) {
  return example::narrow(static_cast<float>(element * (expert + 16)) * scale);
}

// A workgroup for each of this PE's experts.
static __global__ void answer_rows(int first_expert, size_t hidden, Buffers heap) {
  const Rows rows = heap.rows[blockIdx.x];
  for (int row = rows.first; row < rows.first + rows.count; ++row)
    for (size_t at = row * hidden + threadIdx.x; at < (row + 1) * hidden; at += blockDim.x)
      heap.outputs[at] = answer(first_expert + blockIdx.x, heap.inputs[at], heap.scales[row]);
}

// A batch and its result on the device, at addresses that stay the same from round to round.
class Model {
public:
  Model(const Shape &shape, hipStream_t stream) : shape_(shape), stream_(stream) {}

  void load(int round) {
    batch_ = make_batch(shape_, round, pe_);
    example::upload(tokens_.get(), batch_.tokens, stream_);
    example::upload(scales_.get(), batch_.scales, stream_);
    example::upload(weights_.get(), batch_.weights, stream_);
    example::upload(chosen_.get(), batch_.chosen, stream_);
    CHECK_HIP(hipMemsetAsync(combined_.get(), 0xFF, elements() * sizeof(Bfloat16), stream_));
  }

  void dispatch(const Exchange &exchange) const {
    exchange.dispatch(tokens_.get(), scales_.get(), chosen_.get(), stream_);
  }

  void combine(const Exchange &exchange) const {
    exchange.combine(combined_.get(), weights_.get(), stream_);
  }

  void run_experts(const Exchange &exchange) const {
    answer_rows<<<shape_.experts_per_pe(), 256, 0, stream_>>>(pe_ * shape_.experts_per_pe(),
                                                              shape_.hidden, exchange.buffers());
    CHECK_HIP(hipGetLastError());
  }

  // Bit for bit. Prints the first element that differs.
  [[nodiscard]] bool matches_serial_layer() const {
    const auto got = example::download(combined_.get(), elements(), stream_);
    for (size_t at = 0; at < got.size(); ++at) {
      const size_t token = at / shape_.hidden;
      float total = 0;
      for (size_t choice = token * shape_.top_k; choice < (token + 1) * shape_.top_k; ++choice)
        if (const int expert = batch_.chosen[choice]; expert >= 0)
          total = std::fma(batch_.weights[choice],
                           widen(answer(expert, batch_.tokens[at], batch_.scales[token])), total);
      if (const Bfloat16 wanted = example::narrow(total); got[at].bits != wanted.bits) {
        fprintf(stderr, "PE %d: element %zu of token %zu is %g, but the serial layer gives %g\n",
                pe_, at % shape_.hidden, token, widen(got[at]), widen(wanted));
        return false;
      }
    }
    return true;
  }

private:
  [[nodiscard]] size_t elements() const { return size_t{1} * shape_.tokens * shape_.hidden; }

  Shape shape_;
  hipStream_t stream_;
  int pe_ = rocshmem_my_pe();
  Batch batch_;
  example::DeviceArray<int8_t> tokens_ = example::device_array<int8_t>(elements());
  example::DeviceArray<float> scales_ = example::device_array<float>(shape_.tokens);
  example::DeviceArray<float> weights_ = example::device_array<float>(shape_.choices());
  example::DeviceArray<int> chosen_ = example::device_array<int>(shape_.choices());
  example::DeviceArray<Bfloat16> combined_ = example::device_array<Bfloat16>(elements());
};

} // namespace moe
