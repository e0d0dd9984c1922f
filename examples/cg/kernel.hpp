// A whole conjugate-gradient solve in one kernel. Each PE holds some rows, and each of its
// workgroups a share of those.
//
// The search direction is p = r + beta p, so its product is q = A r + beta q. Hence only the
// residual r is read across rows, and its halo travels while r.r is being summed.
#pragma once

#include <rocshmem/rocshmem.hpp>

#include "partition.hpp"

namespace gradients {

using namespace rocshmem;

// One wave sums while the others exchange halos, so a workgroup needs two waves at least. With
// more threads than this, each would have too few registers.
constexpr int kFewestThreads = 128, kMostThreads = 512;

// On the symmetric heap, and zero at the launch. The counts only grow.
struct Board {
  alignas(128) uint64_t messages;          // that have arrived in this PE's halo
  alignas(128) unsigned long long posted;  // terms from this PE's other workgroups
  alignas(128) unsigned long long summed;  // sums that those workgroups may read
  alignas(128) double of_pe[2], of_all[2]; // Successive sums alternate.
};

enum class Ending { kConverged, kOutOfSteps, kNotPositiveDefinite, kOverflow };

struct Outcome {
  Ending ending;
  int steps;
  double residual; // |r| / |b|, as the recurrence has it
};

// A small halo travels fastest in one all-to-all, which needs no fence.
struct Blocks {
  int length;           // 0 if the halo goes by puts and signals
  rocshmem_team_t team; // of its own, since the world's is summing meanwhile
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

// Every lane gets the same bits.
__device__ inline double sum_of_wave(double term) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    term += __shfl_xor(term, distance);
  return term;
}

__device__ inline double sum_of_array(const double *terms, int count) {
  double sum = 0;
  for (int i = threadIdx.x; i < count; i += warpSize)
    sum += terms[i];
  return sum_of_wave(sum);
}

// Called by the first wave of each workgroup. Workgroup 0 speaks for the PE.
__device__ inline double sum_of_workgroups(const System &system, double term, uint64_t number) {
  Board &board = *system.board;
  double *of_pe = &board.of_pe[number % 2];
  double *of_all = &board.of_all[number % 2];
  const unsigned others = gridDim.x - 1;
  if (blockIdx.x != 0) {
    if (threadIdx.x == 0) {
      system.terms[blockIdx.x] = term;
      __threadfence(); // Pairs with workgroup 0's wait.
      atomicAdd(&board.posted, 1ULL);
    }
    rocshmem_ulonglong_wait_until(&board.summed, ROCSHMEM_CMP_GE, number);
    return *of_all;
  }
  if (others != 0) {
    rocshmem_ulonglong_wait_until(&board.posted, ROCSHMEM_CMP_GE, number * others);
    term += sum_of_array(system.terms + 1, others);
  }
  *of_pe = term; // By every lane, since any may be the one that the reduction reads with.
  rocshmem_double_sum_reduce_wave(ROCSHMEM_TEAM_WORLD, of_all, of_pe, 1);
  if (others != 0 && threadIdx.x == 0) {
    __threadfence(); // Pairs with the other workgroups' wait.
    atomicAdd(&board.summed, 1ULL);
  }
  return *of_all;
}

// Sums `term` over all threads of all PEs, in a fixed order. It is also a barrier among them.
// `number` counts the calls from 1. All waves but the first do `meanwhile()`.
template <class Meanwhile>
__device__ double sum_of_all(const System &system, double term, uint64_t number,
                             Meanwhile meanwhile) {
  __shared__ double of_wave[kMostThreads / 32], total;
  term = sum_of_wave(term);
  if (threadIdx.x % warpSize == 0)
    of_wave[threadIdx.x / warpSize] = term;
  if (gridDim.x > 1)
    __threadfence(); // Other workgroups read this thread's rows of r after their wait.
  __syncthreads();
  if (threadIdx.x / warpSize != 0) {
    meanwhile();
  } else {
    term = sum_of_workgroups(system, sum_of_array(of_wave, blockDim.x / warpSize), number);
    if (threadIdx.x == 0)
      total = term;
  }
  __syncthreads();
  return total;
}

// A thread packs the rows that it wrote, so no barrier need come first.
__device__ inline void pack_blocks(const System &system, const Share &share) {
  for (int i = share.first_message; i < share.end_message; ++i) {
    const Message message = system.messages[i];
    double *block = system.blocks.sent + message.pe * system.blocks.length;
    for (int row = threadIdx.x; row < message.from + message.count; row += blockDim.x)
      if (row >= message.from)
        block[row - message.from] = system.r[row];
  }
}

// One halo buffer and one count suffice: between two exchanges lies a sum, which no PE enters
// before it has received and read its halo.
__device__ inline void exchange_halo(const System &system, const Share &share, uint64_t number) {
  const int waves = blockDim.x / warpSize - 1;
  const int wave = threadIdx.x / warpSize - 1;
  if (const Blocks &blocks = system.blocks; blocks.length != 0) {
    if (wave == 0)
      rocshmem_double_alltoall_wave(blocks.team, blocks.received, blocks.sent, blocks.length);
    return;
  }
  for (int i = share.first_message + wave; i < share.end_message; i += waves) {
    const Message message = system.messages[i];
    rocshmem_double_put_signal_wave(system.r + message.to, system.r + message.from, message.count,
                                    &system.board->messages, 1, ROCSHMEM_SIGNAL_ADD, message.pe);
  }
  if (threadIdx.x == blockDim.x - 1)
    rocshmem_signal_wait_until(&system.board->messages, ROCSHMEM_CMP_GE,
                               number * system.expected_messages);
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

// This and the next return the thread's term of a dot product: here p.q.
__device__ inline double turn(const System &system, const Share &share, double beta) {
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

// Here r.r.
__device__ inline double advance(const System &system, const Share &share, double alpha) {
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
// leaves the loop at the same place.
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
    if (system.blocks.length != 0)
      pack_blocks(system, share);
    rr = sum_of_all(system, term, 2ULL * step + 1, [&] { exchange_halo(system, share, step + 1); });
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
