// The kernels of a mixture-of-experts exchange. exchange.hpp launches them, and says why they need
// no second set of buffers.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "../bfloat16.hpp"
#include "grid.hpp"

namespace moe {

using namespace rocshmem;
using example::Bfloat16;
using example::Octet;

struct Shape {
  int tokens = 128;  // on each PE
  int hidden = 7168; // elements of a token: a multiple of 16
  int experts = 256; // of all PEs together
  int top_k = 8;     // the experts that a token chooses: at most kThreads
  int pes = 1;

  // Experts are dealt out in blocks, so the last PEs may have fewer, or none.
  __host__ __device__ int experts_per_pe() const { return (experts + pes - 1) / pes; }
  __host__ __device__ int choices() const { return tokens * top_k; }
  __host__ __device__ int mask_words() const { return (tokens + 31) / 32; }
  __device__ bool has_expert(int expert) const { return expert >= 0 && expert < experts; }
  __device__ int tokens_from(int first, int most) const {
    return tokens - first < most ? tokens - first : most;
  }
  size_t most_rows() const {
    return size_t{1} * pes * tokens * (top_k < experts_per_pe() ? top_k : experts_per_pe());
  }
};

// An expert's tokens are consecutive rows, in the order of their PEs and then their numbers.
struct Rows {
  int first, count;
};

// Where one choice of one token went.
struct Route {
  int pe; // -1 for a choice of no expert
  int row;
};

// All on the symmetric heap.
struct Buffers {
  int8_t *inputs;     // [row][hidden]
  float *scales;      // [row]
  Rows *rows;         // [expert of this PE]
  Bfloat16 *outputs;  // [row][hidden]
  Bfloat16 *fetched;  // [choice][hidden]: the answers of PEs that are not mapped
  Route *routes;      // [choice]
  int *own_counts;    // [expert]
  int *all_counts;    // [pe][expert]
  unsigned *finished; // for finishes_last()
};

constexpr int kThreads = 256;
constexpr int kInFlight = 8; // the loads that a thread starts before it uses the first

// A workgroup takes `batch` consecutive tokens at a time, with a thread for each of their choices.
// Each of the `workgroups` has at least one batch.
struct Launch {
  int workgroups, batch;
  Gate gate;
  bool all_mapped;
};

inline size_t dispatch_shared_bytes(const Shape &shape) {
  return sizeof(int) * shape.experts * (shape.mask_words() + 1);
}

__device__ inline int count_bits_below(const unsigned *mask, int end) {
  int count = 0;
  for (int bit = 0; bit < end; bit += 32)
    count += __popc(end - bit < 32 ? mask[bit / 32] << (32 - (end - bit)) : mask[bit / 32]);
  return count;
}

// Sets a bit in masks[expert] for each of this PE's tokens that has chosen the expert.
__device__ inline void mark_choices(const Shape &shape, const int *chosen, unsigned *masks) {
  constexpr int kAtOnce = 4;
  const int words = shape.mask_words();
  for (int word = threadIdx.x; word < shape.experts * words; word += kThreads)
    masks[word] = 0;
  __syncthreads();
  for (int first = threadIdx.x; first < shape.choices(); first += kAtOnce * kThreads) {
    int experts[kAtOnce];
    for (int i = 0; i < kAtOnce; ++i)
      experts[i] = first + i * kThreads < shape.choices() ? chosen[first + i * kThreads] : -1;
    for (int i = 0; i < kAtOnce; ++i)
      if (const int token = (first + i * kThreads) / shape.top_k; shape.has_expert(experts[i]))
        atomicOr(&masks[experts[i] * words + token / 32], 1U << token % 32);
  }
  __syncthreads();
}

// Turns all PEs' counts into starts[expert], the first row for this PE's tokens. A wave adds up the
// experts of one PE.
__device__ inline void find_starts(const Shape &shape, const Buffers &heap, int me, int *starts) {
  const int lane = threadIdx.x % warpSize;
  const int places = shape.experts_per_pe();
  for (int owner = threadIdx.x / warpSize; owner < shape.pes; owner += kThreads / warpSize) {
    int taken = 0;
    for (int place = lane; place - lane < places; place += warpSize) {
      const int expert = owner * places + place;
      const int senders = place < places && expert < shape.experts ? shape.pes : 0;
      int total = 0;
      int before_me = 0;
      for (int first = 0; first < senders; first += kInFlight) {
        int counts[kInFlight];
        for (int i = 0; i < kInFlight; ++i)
          counts[i] =
              first + i < senders ? heap.all_counts[(first + i) * shape.experts + expert] : 0;
        for (int i = 0; i < kInFlight; ++i) {
          total += counts[i];
          before_me += first + i < me ? counts[i] : 0;
        }
      }
      const int end = taken + sum_up_to_lane(total);
      taken = __shfl(end, warpSize - 1);
      if (senders == 0)
        continue;
      starts[expert] = end - total + before_me;
      if (owner == me && blockIdx.x == 0)
        heap.rows[place] = {end - total, total};
    }
  }
  __syncthreads();
}

// Calls `visit(choice, route)` in some wave, for each of `count` choices whose PE is not mapped.
template <class Visit>
__device__ void each_unmapped_choice(const Buffers &heap, int first, int count, Visit visit) {
  for (int i = threadIdx.x / warpSize; i < count; i += kThreads / warpSize)
    if (const Route route = heap.routes[first + i];
        route.pe >= 0 && !rocshmem_ptr(heap.inputs, route.pe))
      visit(first + i, route);
}

// The PEs trade their counts first, so that each token can go straight to its final row and no
// receiver has to pack. A thread reads 16 bytes of a token once, and stores them in all its rows.
static __global__ void __launch_bounds__(kThreads, 3)
    dispatch_tokens(Shape shape, Buffers heap, Launch launch, const uint4 *tokens,
                    const float *scales, const int *chosen) {
  extern __shared__ int starts[];                                     // [expert]
  auto *masks = reinterpret_cast<unsigned *>(starts + shape.experts); // [expert]: a bit a token
  __shared__ uint4 *targets[kThreads]; // [choice of the batch]: its row, if that is mapped
  const int me = rocshmem_my_pe();
  const int thread = threadIdx.x;
  const int words = shape.mask_words();
  const size_t hidden = shape.hidden;
  const int token_pieces = shape.hidden / 16;

  mark_choices(shape, chosen, masks);
  if (blockIdx.x == 0) {
    for (int expert = thread; expert < shape.experts; expert += kThreads)
      heap.own_counts[expert] = count_bits_below(masks + expert * words, shape.tokens);
    __syncthreads();
    rocshmem_int_fcollect_wg(ROCSHMEM_TEAM_WORLD, heap.all_counts, heap.own_counts, shape.experts);
    launch.gate.open();
  }

  const int stride = launch.workgroups * launch.batch;
  for (int first = blockIdx.x * launch.batch; first < shape.tokens; first += stride) {
    // Whatever needs no counts is done while they travel.
    const int count = shape.tokens_from(first, launch.batch);
    const int pieces = count * token_pieces;
    const uint4 *source = tokens + size_t{1} * first * token_pieces;
    uint4 next = thread < pieces ? source[thread] : uint4{};
    const int choice = first * shape.top_k + thread;
    const int token = choice / shape.top_k;
    const int expert = token < first + count ? chosen[choice] : -1;
    Route route{-1, 0};
    float scale = 0;
    int8_t *mapped = nullptr;
    if (shape.has_expert(expert)) {
      route = {expert / shape.experts_per_pe(), count_bits_below(masks + expert * words, token)};
      scale = scales[token];
      mapped = static_cast<int8_t *>(rocshmem_ptr(heap.inputs, route.pe));
    }
    if (first < stride) {
      launch.gate.pass();
      find_starts(shape, heap, me, starts);
    }

    if (route.pe >= 0)
      route.row += starts[expert];
    if (token < first + count)
      heap.routes[choice] = route;
    targets[thread] = mapped ? reinterpret_cast<uint4 *>(mapped + route.row * hidden) : nullptr;
    __syncthreads();

    if (route.pe >= 0)
      rocshmem_float_p(heap.scales + route.row, scale, route.pe);
    for (int piece = thread; piece < pieces; piece += kThreads) {
      const uint4 bytes = next;
      if (piece + kThreads < pieces)
        next = source[piece + kThreads];
      uint4 *const *rows = targets + piece / token_pieces * shape.top_k;
      for (int k = 0; k < shape.top_k; k += kInFlight) {
        uint4 *to[kInFlight];
        for (int i = 0; i < kInFlight; ++i)
          to[i] = k + i < shape.top_k ? rows[k + i] : nullptr;
        for (uint4 *row : to)
          if (row)
            row[piece % token_pieces] = bytes;
      }
    }
    if (!launch.all_mapped)
      each_unmapped_choice(heap, first * shape.top_k, count * shape.top_k, [&](int its, Route to) {
        rocshmem_putmem_nbi_wave(heap.inputs + to.row * hidden,
                                 tokens + size_t{1} * (its / shape.top_k) * token_pieces, hidden,
                                 to.pe);
      });
    __syncthreads();
  }

  if (finishes_last(heap.finished))
    rocshmem_barrier_all_wg(); // Completes every PE's stores and puts.
}

// Eight elements of one token's sum. The answers are added in the order of the choices.
__device__ inline Octet weighted_sum(const Octet *const *answers, const float *weights, int top_k,
                                     int octet) {
  float sums[8] = {};
  for (int first = 0; first < top_k; first += kInFlight) {
    Octet terms[kInFlight];
    for (int i = 0; i < kInFlight; ++i) {
      const Octet *answer = first + i < top_k ? answers[first + i] : nullptr;
      terms[i] = answer ? answer[octet] : Octet{};
    }
    for (int i = 0; i < kInFlight; ++i) {
      const float weight = first + i < top_k ? weights[first + i] : 0;
      for (int j = 0; j < 8; ++j)
        sums[j] = fmaf(weight, example::widen(terms[i], j), sums[j]);
    }
  }
  return example::narrow_all(sums);
}

// Reads a mapped PE's answers where they lie, so that they cross memory once.
static __global__ void __launch_bounds__(kThreads, 3)
    combine_answers(Shape shape, Buffers heap, Launch launch, const float *weights,
                    Octet *combined) {
  __shared__ const Octet *answers[kThreads]; // [choice of the batch]
  __shared__ float factors[kThreads];        // [choice of the batch]
  const int thread = threadIdx.x;
  const size_t hidden = shape.hidden;
  const int octets = shape.hidden / 8;

  // The first workgroup has no tokens, since it could look up their routes only after its wait.
  if (blockIdx.x == 0) {
    rocshmem_sync_all_wg(); // Every PE's experts have answered.
    launch.gate.open();
    return;
  }

  const int stride = launch.workgroups * launch.batch;
  for (int first = (blockIdx.x - 1) * launch.batch; first < shape.tokens; first += stride) {
    const int count = shape.tokens_from(first, launch.batch);
    if (thread < count * shape.top_k) {
      const int choice = first * shape.top_k + thread;
      const Route route = heap.routes[choice];
      const void *answer = nullptr;
      if (route.pe >= 0) {
        const void *mapped = rocshmem_ptr(heap.outputs + route.row * hidden, route.pe);
        answer = mapped ? mapped : heap.fetched + choice * hidden;
      }
      answers[thread] = static_cast<const Octet *>(answer);
      factors[thread] = answer ? weights[choice] : 0;
    }
    if (first < stride)
      launch.gate.pass();
    if (!launch.all_mapped) {
      each_unmapped_choice(
          heap, first * shape.top_k, count * shape.top_k, [&](int its, Route from) {
            rocshmem_getmem_nbi_wave(heap.fetched + its * hidden, heap.outputs + from.row * hidden,
                                     hidden * sizeof(Bfloat16), from.pe);
          });
      __syncthreads();
      if (thread == 0)
        rocshmem_quiet();
    }
    __syncthreads();

    for (int octet = thread; octet < count * octets; octet += kThreads) {
      const int own = octet / octets * shape.top_k;
      combined[size_t{1} * first * octets + octet] =
          weighted_sum(answers + own, factors + own, shape.top_k, octet % octets);
    }
    __syncthreads();
  }
}

} // namespace moe
