// Counts the WQEs and doorbells that each device call costs under GDA, with one wave calling. It
// times nothing, so its figures hold on the software NIC as on a real one.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <rocshmem/rocshmem.hpp>

#include "../examples/support.h"

using namespace rocshmem;

namespace {

constexpr size_t kBytes = 16 << 10;
constexpr size_t kLaneBytes = 256;
constexpr int kRows = 16;
constexpr int kLanes = 32; // which every GPU's wave has

// X(name, bytes that the wave moves, call). `remote` and `local` are on the heap; `plain` is not.
/* clang-format off */
#define OPERATIONS(X) \
  X(put_wave, kBytes, rocshmem_putmem_wave(remote, local, kBytes, pe)) \
  X(put_wg, kBytes, rocshmem_putmem_wg(remote, local, kBytes, pe)) \
  X(put_wave_off_heap, kBytes, rocshmem_putmem_wave(remote, plain, kBytes, pe)) \
  X(get_wave, kBytes, rocshmem_getmem_wave(local, remote, kBytes, pe)) \
  X(put_signal_wave, kBytes, rocshmem_putmem_signal_wave(remote, local, kBytes, words, 1, ROCSHMEM_SIGNAL_ADD, pe)) \
  X(tile_put_wave, kRows * kLaneBytes, put_rows(remote, local, pe)) \
  X(put_each_lane, kLanes * kLaneBytes, rocshmem_putmem_nbi(remote + lane * kLaneBytes, local, kLaneBytes, pe)) \
  X(p_each_lane, kLanes * 8, rocshmem_uint64_p(words + lane, lane, pe)) \
  X(p_each_lane_two_peers, kLanes * 8, rocshmem_uint64_p(words + lane, lane, 1 + lane % 2)) \
  X(g_each_lane, kLanes * 8, rocshmem_uint64_g(words + lane, pe)) \
  X(fetch_add_each_lane, 0, rocshmem_uint64_atomic_fetch_add(words, 1, pe)) \
  X(or_32_each_lane, 0, rocshmem_uint32_atomic_or(reinterpret_cast<uint32_t *>(words + lane), 1U << 31, pe)) \
  X(fence, 0, rocshmem_fence()) \
  X(quiet, 0, rocshmem_quiet())
/* clang-format on */

#define NUMBER(name, bytes, call) name,
enum class Operation { OPERATIONS(NUMBER) };

#define ROW(name, bytes, call) {Operation::name, #name, bytes},
constexpr struct {
  Operation operation;
  const char *name;
  size_t bytes;
} kTable[] = {OPERATIONS(ROW)};

__device__ void put_rows(char *remote, char *local, int pe) {
  rocshmem_tile_put_wave(rocshmem_tensor(remote, 2 * kLaneBytes, 1),
                         rocshmem_tensor(local, kLaneBytes, 1), rocshmem_coord(0, 0),
                         rocshmem_coord(kRows, kLaneBytes), pe, 0);
}

__global__ void call_once(Operation operation, char *heap, char *plain) {
  char *const local = heap;
  char *const remote = heap + kBytes;
  auto *const words = reinterpret_cast<uint64_t *>(heap + 2 * kBytes);
  const int lane = static_cast<int>(threadIdx.x);
  const int pe = 1;
#define CASE(name, bytes, call) \
  case Operation::name: call; break;
  switch (operation) { OPERATIONS(CASE) }
}

void require(bool condition, const char *problem) {
  if (condition)
    return;
  fprintf(stderr, "bench_gda_wqes: %s\n", problem);
  rocshmem_global_exit(EXIT_FAILURE);
}

void print_table(char *heap) {
  char *plain = nullptr;
  require(hipMalloc(&plain, kBytes) == hipSuccess && hipMemset(plain, 1, kBytes) == hipSuccess,
          "no device memory is left");
  printf("operation,bytes,wqes,doorbells\n");
  for (const auto &row : kTable) {
    const rsm_traffic before = rocshmem_internal_traffic();
    call_once<<<1, kLanes>>>(row.operation, heap, plain);
    require(hipDeviceSynchronize() == hipSuccess, "the kernel failed");
    rocshmem_quiet();
    const rsm_traffic after = rocshmem_internal_traffic();
    require(after.bytes - before.bytes == row.bytes, "the wrong number of bytes took the network");
    printf("%s,%zu,%zu,%zu\n", row.name, row.bytes, size_t{after.commands - before.commands},
           size_t{after.doorbells - before.doorbells});
  }
  (void)hipFree(plain);
}

} // namespace

int main() {
  choose_gpu(local_rank());
  rocshmem_init();
  auto *heap = static_cast<char *>(rocshmem_calloc(3, kBytes));
  require(rocshmem_n_pes() >= 3 && rocshmem_query_backend_type() == BackendType::GDA_BACKEND,
          "start 3 PEs with ROCSHMEM_BACKEND=gda ROCSHMEM_DISABLE_MIXED_IPC=1");
  if (rocshmem_my_pe() == 0)
    print_table(heap);
  rocshmem_free(heap);
  rocshmem_finalize();
}
