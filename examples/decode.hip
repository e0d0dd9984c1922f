// One decode step of a tensor-parallel model, as a graph on plain device memory. A layer is two
// products, and one call that sums over the PEs, adds the residual and applies RMSNorm.
//
//   rocshmem-cc decode.hip -o decode && mpirun -np 4 ./decode
#include <cmath>
#include <cstring>
#include <rocshmem/rocshmem.hpp>

#include "bfloat16.hpp"
#include "device_array.hpp"
#include "graph.hpp"
#include "noise.hpp"

using namespace rocshmem;
using namespace example;

namespace {

constexpr int kLayers = 3;
constexpr int kTokens = 4;
constexpr size_t kHidden = 256; // elements of a token
constexpr size_t kInner = 64;   // each PE's part of a layer's inner activations
constexpr int kThreads = 64;
constexpr float kEpsilon = 1e-5F;

using Values = std::vector<Bfloat16>;

Values random_values(uint32_t seed, size_t count, float middle, float spread) {
  Values values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = narrow(middle + spread * static_cast<float>(noise(seed, i) * 0x1p-31 - 1));
  return values;
}

// One PE's columns of a layer's first matrix, its rows of the second, and the norm's weights.
struct Shard {
  Values up, down, gains;

  Shard(int layer, int pe)
      : up(random_values(3 * (pe * kLayers + layer), kHidden * kInner, 0, 0.125F)),
        down(random_values(3 * (pe * kLayers + layer) + 1, kInner * kHidden, 0, 0.125F)),
        gains(random_values(3 * layer + 2, kHidden, 1, 0.25F)) {}
};

// One element of a token times matrix[depth][columns]. Its bits do not depend on the batch.
__host__ __device__ Bfloat16 product(const Bfloat16 *token, const Bfloat16 *matrix, size_t depth,
                                     size_t columns, size_t column, bool rectifies) {
  float sum = 0;
  for (size_t i = 0; i < depth; ++i)
    sum = fmaf(widen(token[i]), widen(matrix[i * columns + column]), sum);
  return narrow(rectifies && sum < 0 ? 0 : sum);
}

// A workgroup for each token.
__global__ void multiply(Bfloat16 *out, const Bfloat16 *in, const Bfloat16 *matrix, size_t depth,
                         size_t columns, bool rectifies) {
  for (size_t column = threadIdx.x; column < columns; column += kThreads)
    out[blockIdx.x * columns + column] =
        product(in + blockIdx.x * depth, matrix, depth, columns, column, rectifies);
}

class Model {
public:
  explicit Model(hipStream_t stream) : stream_(stream) {
    for (int layer = 0; layer < kLayers; ++layer) {
      const Shard shard(layer, rocshmem_my_pe());
      layers_.push_back({to_device(shard.up), to_device(shard.down), to_device(shard.gains)});
    }
  }

  void enqueue_step(int tokens) const {
    for (const Layer &layer : layers_) {
      multiply<<<tokens, kThreads, 0, stream_>>>(inner_.get(), state_.get(), layer.up.get(),
                                                 kHidden, kInner, true);
      multiply<<<tokens, kThreads, 0, stream_>>>(state_.get(), inner_.get(), layer.down.get(),
                                                 kInner, kHidden, false);
      CHECK_HIP(hipGetLastError());

      rocshmem_rmsnorm_t norm{};
      norm.residual = residual_.get();
      norm.residual_out = residual_.get();
      norm.weight = layer.gains.get();
      norm.epsilon = kEpsilon;
      auto *state = reinterpret_cast<rocshmem_bfloat16_t *>(state_.get());
      if (rocshmem_bfloat16_sum_reduce_rmsnorm_on_stream(ROCSHMEM_TEAM_WORLD, state, state, tokens,
                                                         kHidden, &norm, stream_) != 0)
        rocshmem_global_exit(EXIT_FAILURE);
    }
  }

  // `step` was captured for this number of tokens.
  [[nodiscard]] Values decode(const Graph &step, const Values &tokens) const {
    upload(state_.get(), tokens, stream_);
    upload(residual_.get(), tokens, stream_);
    step.replay();
    return download(state_.get(), tokens.size(), stream_);
  }

private:
  struct Layer {
    DeviceArray<Bfloat16> up, down, gains;
  };

  [[nodiscard]] DeviceArray<Bfloat16> to_device(const Values &values) const {
    auto array = device_array<Bfloat16>(values.size());
    upload(array.get(), values, stream_);
    return array;
  }

  hipStream_t stream_;
  std::vector<Layer> layers_;
  DeviceArray<Bfloat16> state_ = device_array<Bfloat16>(kTokens * kHidden);
  DeviceArray<Bfloat16> residual_ = device_array<Bfloat16>(kTokens * kHidden);
  DeviceArray<Bfloat16> inner_ = device_array<Bfloat16>(kTokens * kInner);
};

// The same step for one token, with every PE's shards, on the host.
Values decode_serially(Values state) {
  Values residual = state;
  for (int layer = 0; layer < kLayers; ++layer) {
    std::vector<float> sums(kHidden);
    for (int pe = 0; pe < rocshmem_n_pes(); ++pe) {
      const Shard shard(layer, pe);
      Values inner(kInner);
      for (size_t i = 0; i < kInner; ++i)
        inner[i] = product(state.data(), shard.up.data(), kHidden, kInner, i, true);
      for (size_t i = 0; i < kHidden; ++i)
        sums[i] += widen(product(inner.data(), shard.down.data(), kInner, kHidden, i, false));
    }
    float squares = 0;
    for (size_t i = 0; i < kHidden; ++i) {
      residual[i] = narrow(widen(narrow(sums[i])) + widen(residual[i]));
      squares += widen(residual[i]) * widen(residual[i]);
    }
    const Values gains = Shard(layer, 0).gains;
    const float length = std::sqrt(squares / kHidden + kEpsilon);
    for (size_t i = 0; i < kHidden; ++i)
      state[i] = narrow(widen(residual[i]) / length * widen(gains[i]));
  }
  return state;
}

// The host adds the squares in another order, which may change a rounding in each layer.
bool are_close(const Values &got, const Values &wanted) {
  bool close = true;
  for (size_t i = 0; i < kHidden; ++i)
    close = close &&
            std::fabs(widen(got[i]) - widen(wanted[i])) <= (1 + std::fabs(widen(wanted[i]))) / 32;
  return close;
}

int count_right_tokens(hipStream_t stream) {
  const Model model(stream);
  const Graph batch_step(stream, [&] { model.enqueue_step(kTokens); });
  const Graph single_step(stream, [&] { model.enqueue_step(1); });

  const Values tokens = random_values(1 << 20, kTokens * kHidden, 0, 2);
  const Values batch = model.decode(batch_step, tokens);
  int right = 0;
  for (size_t at = 0; at < tokens.size(); at += kHidden) {
    const Values token(&tokens[at], &tokens[at] + kHidden);
    const Values alone = model.decode(single_step, token);
    right += are_close(alone, decode_serially(token)) &&
             memcmp(alone.data(), &batch[at], kHidden * sizeof(Bfloat16)) == 0;
  }
  return right;
}

} // namespace

int main() {
  choose_gpu(local_rank());
  rocshmem_init();
  const int me = rocshmem_my_pe();
  hipStream_t stream = nullptr;
  CHECK_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  const int right = count_right_tokens(stream);
  CHECK_HIP(hipStreamDestroy(stream));
  rocshmem_finalize();
  return report(me, "tokens that match the serial model, with the same bits alone and in a batch",
                right, kTokens);
}
