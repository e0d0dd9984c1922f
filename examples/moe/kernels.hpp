// The kernels of a mixture-of-experts exchange. exchange.hpp launches them, and says why they need
// no second set of buffers.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "../bfloat16.hpp"

namespace moe {

using namespace rocshmem;
using example::Bfloat16;
using example::Octet;

struct Shape {
  int tokens = 128;  // on each PE
  int hidden = 7168; // elements of a token: a multiple of 16
  int experts = 256; // of all PEs together
  int top_k = 8;     // the experts that a token chooses
  int pes = 1;

  // Experts are dealt out in blocks, so the last PEs may have fewer, or none.
  __host__ __device__ int experts_per_pe() const { return (experts + pes - 1) / pes; }
  __host__ __device__ int choices() const { return tokens * top_k; }
  __host__ __device__ int mask_words() const { return (tokens + 31) / 32; }
  size_t most_rows() const {
    return size_t{1} * pes * tokens * (top_k < experts_per_pe() ? top_k : experts_per_pe());
  }
};

// An expert's tokens are consecutive rows, in the order of their PEs and then their numbers.
struct Rows {
  int first, count;
};

// Where one choice of one token went, and where this PE can read the expert's answer.
struct Route {
  const Octet *answer; // Null for a choice of no expert.
  int pe, row;
};

// All on the symmetric heap.
struct Buffers {
  int8_t *inputs;    // [row][hidden]
  float *scales;     // [row]
  Rows *rows;        // [expert of this PE]
  Bfloat16 *outputs; // [row][hidden]
  Bfloat16 *fetched; // [choice][hidden]: the answers of PEs that are not mapped
  Route *routes;     // [choice]
  int *own_counts;   // [expert]
  int *all_counts;   // [pe][expert]
};

constexpr int kPlanThreads = 1024;
constexpr int kMoveThreads = 256;
constexpr int kSumThreads = 128;

inline size_t plan_shared_bytes(const Shape &shape) {
  return sizeof(int) * shape.experts * (shape.mask_words() + 2);
}

__device__ inline int count_bits_below(const unsigned *mask, int end) {
  int count = 0;
  for (int bit = 0; bit < end; bit += 32)
    count += __popc(end - bit < 32 ? mask[bit / 32] << (32 - (end - bit)) : mask[bit / 32]);
  return count;
}

// One workgroup. The PEs trade their counts first, so that each token can go straight to its final
// row and no receiver has to pack.
static __global__ void __launch_bounds__(kPlanThreads)
    plan(Shape shape, Buffers heap, const int *chosen) {
  extern __shared__ int scratch[];
  int *totals = scratch;                 // [expert]: its tokens from all PEs
  int *starts = scratch + shape.experts; // [expert]: the first row for this PE's
  auto *masks = reinterpret_cast<unsigned *>(starts + shape.experts); // [expert]: a bit a token
  const int me = rocshmem_my_pe();
  const int words = shape.mask_words();
  const auto exists = [&](int expert) { return expert >= 0 && expert < shape.experts; };

  for (int word = threadIdx.x; word < shape.experts * words; word += kPlanThreads)
    masks[word] = 0;
  __syncthreads();
  for (int choice = threadIdx.x; choice < shape.choices(); choice += kPlanThreads)
    if (const int token = choice / shape.top_k; exists(chosen[choice]))
      atomicOr(&masks[chosen[choice] * words + token / 32], 1U << token % 32);
  __syncthreads();
  for (int expert = threadIdx.x; expert < shape.experts; expert += kPlanThreads)
    heap.own_counts[expert] = count_bits_below(masks + expert * words, shape.tokens);
  __syncthreads();

  rocshmem_int_fcollect_wg(ROCSHMEM_TEAM_WORLD, heap.all_counts, heap.own_counts, shape.experts);

  for (int expert = threadIdx.x; expert < shape.experts; expert += kPlanThreads) {
    int total = 0;
    int before_me = 0;
    for (int pe = 0; pe < shape.pes; ++pe) {
      const int count = heap.all_counts[pe * shape.experts + expert];
      total += count;
      before_me += pe < me ? count : 0;
    }
    totals[expert] = total;
    starts[expert] = before_me;
  }
  __syncthreads();
  for (int expert = threadIdx.x; expert < shape.experts; expert += kPlanThreads) {
    const int place = expert % shape.experts_per_pe();
    int first = 0;
    for (int earlier = expert - place; earlier < expert; ++earlier)
      first += totals[earlier];
    starts[expert] += first;
    if (expert / shape.experts_per_pe() == me)
      heap.rows[place] = {first, totals[expert]};
  }
  __syncthreads();

  for (int choice = threadIdx.x; choice < shape.choices(); choice += kPlanThreads) {
    Route route{};
    if (const int expert = chosen[choice]; exists(expert)) {
      route.pe = expert / shape.experts_per_pe();
      route.row = starts[expert] + count_bits_below(masks + expert * words, choice / shape.top_k);
      const void *mapped =
          rocshmem_ptr(heap.outputs + size_t{1} * route.row * shape.hidden, route.pe);
      route.answer = static_cast<const Octet *>(
          mapped ? mapped : heap.fetched + size_t{1} * choice * shape.hidden);
    }
    heap.routes[choice] = route;
  }
}

// A workgroup has one token, and its waves take that token's choices in turn.
template <class Visit>
__device__ void each_choice_by_wave(const Shape &shape, const Buffers &heap, Visit visit) {
  for (int k = threadIdx.x / warpSize; k < shape.top_k; k += kMoveThreads / warpSize) {
    const size_t choice = blockIdx.x * shape.top_k + k;
    if (const Route route = heap.routes[choice]; route.answer)
      visit(choice, route);
  }
}

static __global__ void __launch_bounds__(kMoveThreads)
    send(Shape shape, Buffers heap, const int8_t *tokens, const float *scales) {
  const size_t hidden = shape.hidden;
  const float scale = scales[blockIdx.x];
  each_choice_by_wave(shape, heap, [&](size_t, const Route &route) {
    rocshmem_putmem_nbi_wave(heap.inputs + route.row * hidden, tokens + blockIdx.x * hidden, hidden,
                             route.pe);
    if (threadIdx.x % warpSize == 0)
      rocshmem_float_p(heap.scales + route.row, scale, route.pe);
  });
}

static __global__ void __launch_bounds__(kMoveThreads) fetch(Shape shape, Buffers heap) {
  const size_t hidden = shape.hidden;
  each_choice_by_wave(shape, heap, [&](size_t choice, const Route &route) {
    Bfloat16 *copy = heap.fetched + choice * hidden;
    if (static_cast<const void *>(route.answer) == copy)
      rocshmem_getmem_nbi_wave(copy, heap.outputs + route.row * hidden, hidden * sizeof *copy,
                               route.pe);
  });
  __syncthreads();
  if (threadIdx.x == 0)
    rocshmem_quiet();
}

// A thread has eight elements of token blockIdx.y. It adds the answers in the order of the choices,
// and reads a mapped PE's where they lie, so that they cross memory once.
static __global__ void __launch_bounds__(kSumThreads)
    sum(Shape shape, const Route *routes, const float *weights, Octet *combined) {
  constexpr int kInFlight = 8;
  const int octet = blockIdx.x * kSumThreads + threadIdx.x;
  if (octet >= shape.hidden / 8)
    return;

  float sums[8] = {};
  const int end = (blockIdx.y + 1) * shape.top_k;
  for (int first = end - shape.top_k; first < end; first += kInFlight) {
    const Octet *from[kInFlight];
    Octet answers[kInFlight];
    for (int i = 0; i < kInFlight; ++i)
      from[i] = first + i < end ? routes[first + i].answer : nullptr;
    for (int i = 0; i < kInFlight; ++i)
      answers[i] = from[i] ? from[i][octet] : make_uint4(0, 0, 0, 0);
    for (int i = 0; i < kInFlight; ++i) {
      const float weight = from[i] ? weights[first + i] : 0;
      for (int j = 0; j < 8; ++j)
        sums[j] = fmaf(weight, example::widen(answers[i], j), sums[j]);
    }
  }
  combined[size_t{blockIdx.y} * (shape.hidden / 8) + octet] = example::narrow_all(sums);
}

} // namespace moe
