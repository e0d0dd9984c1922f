// Exchanges from PE 0 to PE 1, each made once with a mistake and once mended, and others that lean
// on one promise of the interface. PE 1 prints how many values of each it saw wrong.
#include <cstdio>

#include "mistakes.hpp"

using namespace rocshmem;

namespace {

constexpr int kThreads = 128;
constexpr int kSent = 7;

struct Board {
  int source[kThreads], data[kThreads];
  uint64_t flag, reply;
  long lock;
  int scratch, wrong;
};

using Sender = void (*)(Board *, bool mended);

__device__ void put_all(Board *board, int pe) {
  rocshmem_int_put_wg(board->data, board->source, kThreads, pe);
}

__device__ void put_flag(Board *board) { rocshmem_uint64_p(&board->flag, 1, 1); }

__device__ void signal_flag(Board *board) { rocshmem_signal_set(&board->flag, 1, 1); }

__global__ void no_fence(Board *board, bool mended) {
  put_all(board, 1);
  board->source[threadIdx.x] = 0; // A blocking put has done with it.
  if (threadIdx.x != 5)
    return;
  if (mended)
    rocshmem_fence();
  put_flag(board);
}

// Backwards, and with a quiet that comes too late.
__global__ void no_fence_after_strides(Board *board, bool mended) {
  if (threadIdx.x != 0)
    return;
  rocshmem_int_iput(board->data + kThreads - 1, board->source, -1, 1, kThreads, 1);
  if (mended)
    rocshmem_fence(1);
  put_flag(board);
  rocshmem_quiet();
}

__global__ void no_fence_for_another_wave(Board *board, bool mended) {
  rocshmem_int_p(&board->data[threadIdx.x], kSent, 1);
  __syncthreads();
  if (threadIdx.x != 0)
    return;
  if (mended)
    rocshmem_fence();
  signal_flag(board);
}

// PE 1 fetches the data from PE 0, and a fence orders nothing between two PEs.
__global__ void no_quiet(Board *board, bool mended) {
  put_all(board, 0);
  if (threadIdx.x != 0)
    return;
  mended ? rocshmem_quiet() : rocshmem_fence();
  put_flag(board);
}

__global__ void source_reused_early(Board *board, bool mended) {
  rocshmem_int_put_nbi_wg(board->data, board->source, kThreads, 1);
  if (mended)
    rocshmem_quiet();
  board->source[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x == 0)
    signal_flag(board);
}

__global__ void get_read_early(Board *board, bool mended) {
  int value = 0;
  rocshmem_int_get_nbi(&value, &board->source[threadIdx.x], 1, 1);
  if (mended)
    rocshmem_quiet();
  board->data[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x == 0)
    signal_flag(board);
}

// Unshuffled, the last thread runs last.
__global__ void no_barrier_before_quiet(Board *board, bool mended) {
  const int value = kSent; // Its thread may be gone before the quiet.
  rocshmem_int_put_nbi(&board->data[threadIdx.x], &value, 1, 1);
  if (mended)
    __syncthreads();
  if (threadIdx.x != kThreads - 1)
    return;
  rocshmem_quiet();
  put_flag(board);
}

// And the first, first.
__global__ void no_barrier_before_read(Board *board, bool mended) {
  if (threadIdx.x == 0)
    board->scratch = kSent;
  if (mended)
    __syncthreads();
  board->data[threadIdx.x] = board->scratch;
  __syncthreads();
  if (threadIdx.x == 0)
    signal_flag(board);
}

__global__ void atomic_follows_its_wave(Board *board, bool /*mended*/) {
  if (static_cast<int>(threadIdx.x) >= warpSize)
    return;
  rocshmem_int_put_nbi_wave(board->data, board->source, kThreads, 1);
  if (threadIdx.x == 9)
    rocshmem_uint64_atomic_add(&board->flag, 1, 1);
}

__global__ void put_arrives_with_no_quiet(Board *board, bool /*mended*/) {
  put_all(board, 1);
  rocshmem_fence();
  put_flag(board);
  rocshmem_uint64_wait_until(&board->reply, ROCSHMEM_CMP_EQ, 1);
}

__global__ void unlock_completes(Board *board, bool /*mended*/) {
  if (threadIdx.x != 0)
    return;
  rocshmem_set_lock(&board->lock);
  rocshmem_int_put(board->data, board->source, kThreads, 1);
  rocshmem_clear_lock(&board->lock);
  *static_cast<volatile uint64_t *>(rocshmem_ptr(&board->flag, 1)) = 1;
}

__global__ void quiet_covers_other_blocks(Board *board, bool /*mended*/) {
  if (threadIdx.x % gridDim.x == blockIdx.x)
    rocshmem_int_p(&board->data[threadIdx.x], kSent, 0);
  __syncthreads();
  if (threadIdx.x != 0 || atomicAdd(&board->scratch, 1) + 1 < static_cast<int>(gridDim.x))
    return;
  rocshmem_quiet();
  signal_flag(board);
}

__global__ void get_can_poll(Board *board, bool /*mended*/) {
  if (threadIdx.x == 0) {
    atomicExch(&board->scratch, 1);
    atomicExch(&board->scratch, 2);
  }
  for (int seen = 0; seen != 2; rocshmem_quiet())
    rocshmem_int_get_nbi(&seen, &board->scratch, 1, 0);
  put_all(board, 1);
  signal_flag(board);
}

// More than are ever held at once.
__global__ void fences_order_many_puts(Board *board, bool /*mended*/) {
  for (int value = kSent - 130; value <= kSent; ++value) {
    rocshmem_int_p(&board->data[threadIdx.x], value, 1);
    rocshmem_fence();
  }
  __syncthreads();
  put_flag(board);
}

// The host raises the flag.
__global__ void kernels_end_completes(Board *board, bool /*mended*/) { put_all(board, 1); }

__global__ void receive(Board *board, int holder) {
  rocshmem_uint64_wait_until(&board->flag, ROCSHMEM_CMP_EQ, 1);
  for (const int &value : board->data)
    board->wrong += rocshmem_int_g(&value, holder) != kSent;
  rocshmem_uint64_p(&board->reply, 1, 0);
}

struct Exchange {
  const char *name;
  Sender send;
  bool has_mistake;
  int holder; // of the data
  int blocks = 1;
};

const Exchange kExchanges[] = {
    {NAMED(no_fence), true, 1},
    {NAMED(no_fence_after_strides), true, 1},
    {NAMED(no_fence_for_another_wave), true, 1},
    {NAMED(no_quiet), true, 0},
    {NAMED(source_reused_early), true, 1},
    {NAMED(get_read_early), true, 0},
    {NAMED(no_barrier_before_quiet), true, 1},
    {NAMED(no_barrier_before_read), true, 0},
    {NAMED(atomic_follows_its_wave), false, 1},
    {NAMED(put_arrives_with_no_quiet), false, 1},
    {NAMED(unlock_completes), false, 1},
    {NAMED(quiet_covers_other_blocks), false, 0, 4},
    {NAMED(get_can_poll), false, 1},
    {NAMED(fences_order_many_puts), false, 1},
    {NAMED(kernels_end_completes), false, 1},
};

void run(const Exchange &exchange, bool mended) {
  auto *board = static_cast<Board *>(rocshmem_calloc(1, sizeof(Board)));
  for (int &value : board->source)
    value = kSent;
  rocshmem_barrier_all();
  if (rocshmem_my_pe() == 0)
    exchange.send<<<exchange.blocks, kThreads>>>(board, mended);
  else
    receive<<<1, 1>>>(board, exchange.holder);
  (void)hipDeviceSynchronize();
  if (rocshmem_my_pe() == 1)
    printf("%s %s %d\n", mended ? "right" : "mistaken", exchange.name, board->wrong);
  else if (exchange.send == kernels_end_completes)
    rocshmem_uint64_p(&board->flag, 1, 1);
  rocshmem_free(board);
}

} // namespace

void run_exchanges() {
  for (const Exchange &exchange : kExchanges) {
    if (exchange.has_mistake)
      run(exchange, false);
    run(exchange, true);
  }
}
