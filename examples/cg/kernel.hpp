// A whole conjugate-gradient solve in one kernel. Each PE holds some rows, and each of its
// workgroups a share of those.
//
// The search direction is p = r + beta p, so its product is q = A r + beta q. Hence only the
// residual r is read across rows, and its halo travels along with the terms of r.r.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "../status.hpp"
#include "partition.hpp"

namespace gradients {

using namespace rocshmem;

// With more threads than this, each would have too few registers.
constexpr int kFewestThreads = 128, kMostThreads = 512;

// On the symmetric heap, and zero at the launch. The counts only grow.
struct Board {
  alignas(128) uint64_t messages;         // that have arrived in this PE's halo
  alignas(128) unsigned long long posted; // terms from this PE's other workgroups
  alignas(128) unsigned long long summed; // sums that those workgroups may read
  struct alignas(128) Sum {
    alignas(16) double of_pe, of_all;
  } sums[2]; // They alternate.
};

enum class Ending { kConverged, kOutOfSteps, kNotPositiveDefinite, kOverflow };

struct Outcome {
  Ending ending;
  int steps;
  double residual; // |r| / |b|, as the recurrence has it
};

// Small halos travel fastest in one all-to-all, which needs no fence. Each block starts with its
// sender's term of r.r.
struct Blocks {
  int count, length; // The length is 0 if halos go by puts.
  double *sent, *received;
};

// One PE's part of A x = b, in device memory.
struct System {
  const int *row_starts, *columns;
  const double *values, *b;
  const Share *shares;
  const Message *messages;
  int expected_messages;
  Blocks blocks;
  double *x, *p, *q;
  double *r;     // Symmetric: this PE's rows, and then its halo.
  double *terms; // One for each workgroup.
  Board *board;
  Outcome *outcome;
};

// The functions that read blockDim are forced inline. Otherwise the kernel would declare a hostcall
// buffer on AMD, which HIP refuses where PCIe has no atomics.

// Every thread gets the same bits. A barrier must lie between two calls.
__device__ __forceinline__ double sum_of_workgroup(double term) {
  __shared__ double of_wave[kMostThreads / 32];
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    term += __shfl_xor(term, distance);
  if (threadIdx.x % warpSize == 0)
    of_wave[threadIdx.x / warpSize] = term;
  __syncthreads();
  double sum = 0;
  for (unsigned wave = 0; wave < blockDim.x / warpSize; ++wave)
    sum += of_wave[wave];
  return sum;
}

__device__ inline void raise_count(unsigned long long *count) {
  __threadfence(); // Pairs with the wait in await_count().
  atomicAdd(count, 1ULL);
}

__device__ inline void await_count(unsigned long long *count, unsigned long long value) {
  if (threadIdx.x == 0)
    rocshmem_ulonglong_wait_until(count, ROCSHMEM_CMP_GE, value);
  __syncthreads();
}

// Sums `term` over all threads of all PEs, in a fixed order; workgroup 0 makes the PE's call.
// `number` counts the calls from 1. `meanwhile()` follows a barrier of the workgroup.
template <class Meanwhile>
__device__ __forceinline__ double sum_of_all(const System &system, double term, uint64_t number,
                                             Meanwhile meanwhile) {
  Board &board = *system.board;
  Board::Sum &sum = board.sums[number % 2];
  term = sum_of_workgroup(term);
  if (blockIdx.x != 0) {
    if (threadIdx.x == 0) {
      system.terms[blockIdx.x] = term;
      raise_count(&board.posted);
    }
    meanwhile();
    await_count(&board.summed, number);
    return sum.of_all;
  }
  meanwhile();
  if (gridDim.x > 1) {
    await_count(&board.posted, number * (gridDim.x - 1));
    double others = 0;
    for (unsigned i = 1 + threadIdx.x; i < gridDim.x; i += blockDim.x)
      others += system.terms[i];
    term += sum_of_workgroup(others);
  }
  if (threadIdx.x == 0)
    sum.of_pe = term;
  __syncthreads();
  example::check(rocshmem_double_sum_reduce_wg(ROCSHMEM_TEAM_WORLD, &sum.of_all, &sum.of_pe, 1));
  if (gridDim.x > 1 && threadIdx.x == 0)
    raise_count(&board.summed);
  return sum.of_all;
}

// Exchanges the halos of r, and sums `term`. One halo buffer suffices: between two exchanges lies a
// sum, which no PE enters before it has received and read its halo.
__device__ __forceinline__ double trade_by_puts(const System &system, const Share &share,
                                                double term, uint64_t step) {
  if (gridDim.x > 1)
    __threadfence(); // Other workgroups read this thread's rows after their wait for the sum.
  const double sum = sum_of_all(system, term, 2 * step + 1, [&] {
    for (int i = share.first_message + threadIdx.x / warpSize; i < share.end_message;
         i += blockDim.x / warpSize) {
      const Message message = system.messages[i];
      rocshmem_double_put_signal_wave(system.r + message.to, system.r + message.from, message.count,
                                      &system.board->messages, 1, ROCSHMEM_SIGNAL_ADD, message.pe);
    }
  });
  if (threadIdx.x == 0)
    rocshmem_signal_wait_until(&system.board->messages, ROCSHMEM_CMP_GE,
                               (step + 1) * system.expected_messages);
  __syncthreads();
  return sum;
}

// Exchanges the halos and sums `term` in one all-to-all. The grid must be one workgroup.
__device__ __forceinline__ double trade_by_alltoall(const System &system, const Share &share,
                                                    double term) {
  const Blocks &blocks = system.blocks;
  term = sum_of_workgroup(term);
  for (int pe = threadIdx.x; pe < blocks.count; pe += blockDim.x)
    blocks.sent[pe * blocks.length] = term;
  for (int i = threadIdx.x / warpSize; i < share.end_message; i += blockDim.x / warpSize) {
    const Message message = system.messages[i];
    for (int row = threadIdx.x % warpSize; row < message.count; row += warpSize)
      blocks.sent[message.pe * blocks.length + 1 + row] = system.r[message.from + row];
  }
  __syncthreads();
  rocshmem_double_alltoall_wg(ROCSHMEM_TEAM_WORLD, blocks.received, blocks.sent, blocks.length);
  double sum = 0;
  for (int pe = 0; pe < blocks.count; ++pe)
    sum += blocks.received[pe * blocks.length];
  return sum;
}

// In batches with no branch, so that the loads overlap.
__device__ inline double row_times_r(const System &system, int row) {
  constexpr int kBatch = 8;
  const int end = system.row_starts[row + 1];
  double sum = 0;
  for (int first = system.row_starts[row]; first < end; first += kBatch) {
    for (int i = 0; i < kBatch; ++i) {
      const int at = first + i < end ? first + i : first;
      const double product = system.values[at] * system.r[system.columns[at]];
      sum += first + i < end ? product : 0;
    }
  }
  return sum;
}

// Updates p and q, and returns the thread's term of the dot product p.q.
__device__ __forceinline__ double turn(const System &system, const Share &share, double beta) {
  double term = 0;
  for (int row = share.first_row + threadIdx.x; row < share.end_row; row += blockDim.x) {
    const double p = system.r[row] + beta * system.p[row];
    const double q = beta * system.q[row] + row_times_r(system, row);
    system.p[row] = p;
    system.q[row] = q;
    term += p * q;
  }
  return term;
}

// Updates x and r, and returns the thread's term of the dot product r.r.
__device__ __forceinline__ double advance(const System &system, const Share &share, double alpha) {
  double term = 0;
  for (int row = share.first_row + threadIdx.x; row < share.end_row; row += blockDim.x) {
    const double x = system.x[row] + alpha * system.p[row];
    const double r = system.r[row] - alpha * system.q[row];
    system.x[row] = x;
    system.r[row] = r;
    term += r * r;
  }
  return term;
}

// All workgroups must be resident at once. Every thread of every PE gets the same sums, and so
// leaves the loop at the same step.
static __global__ void __launch_bounds__(kMostThreads)
    solve(System system, double tolerance, int most_steps) {
  const Share share = system.shares[blockIdx.x];
  for (int row = share.first_row + threadIdx.x; row < share.end_row; row += blockDim.x) {
    system.x[row] = system.p[row] = system.q[row] = 0;
    system.r[row] = system.b[row];
  }

  double alpha = 0, bb = 0, rr = 0;
  Ending ending = Ending::kOutOfSteps;
  int step = 0;
  for (;; ++step) {
    const double last_rr = rr;
    const double term = advance(system, share, alpha);
    rr = system.blocks.length != 0 ? trade_by_alltoall(system, share, term)
                                   : trade_by_puts(system, share, term, step);
    if (step == 0)
      bb = rr;
    if (rr <= tolerance * tolerance * bb)
      ending = Ending::kConverged;
    if (ending == Ending::kConverged || step == most_steps)
      break;

    const double beta = step == 0 ? 0 : rr / last_rr;
    const double pq = sum_of_all(system, turn(system, share, beta), 2ULL * step + 2, [] {});
    if (!(pq > 0)) {
      ending = pq <= 0 ? Ending::kNotPositiveDefinite : Ending::kOverflow;
      break;
    }
    alpha = rr / pq;
  }
  if (blockIdx.x == 0 && threadIdx.x == 0)
    *system.outcome = {ending, step, bb == 0 ? 0 : sqrt(rr / bb)};
}

} // namespace gradients
