// One kernel for each call whose machine code is checked.
#include <rocshmem/rocshmem.hpp>

using namespace rocshmem;

extern "C" {

__global__ void put(char *dest, const char *source, size_t bytes, int pe) {
  rocshmem_putmem_nbi_wg(dest, source, bytes, pe);
}

__global__ void tile_put(float *dest, float *source, int pitch, int rows, int columns, int pe) {
  rocshmem_tile_put_wg(rocshmem_tensor(dest, pitch, 1), rocshmem_tensor(source, pitch, 1),
                       rocshmem_coord(0, 0), rocshmem_coord(rows, columns), pe, 0);
}

__global__ void put_word(short *dest, short value, int pe) { rocshmem_short_p(dest, value, pe); }

__global__ void put_signal(char *dest, const char *source, size_t bytes, uint64_t *flag, int pe) {
  rocshmem_putmem_signal_wg(dest, source, bytes, flag, 1, ROCSHMEM_SIGNAL_ADD, pe);
}

#define EXCHANGE(SCOPE)                                                                         \
  __global__ void exchange##SCOPE(char *dest, const char *source, size_t bytes, uint64_t *flag, \
                                  int pe) {                                                     \
    rocshmem_putmem##SCOPE(dest, source, bytes, pe);                                            \
    rocshmem_putmem_signal##SCOPE(dest, source, bytes, flag, 1, ROCSHMEM_SIGNAL_ADD, pe);       \
    rocshmem_quiet();                                                                           \
    rocshmem_signal_wait_until(flag, ROCSHMEM_CMP_GE, 1);                                       \
  }
EXCHANGE()
EXCHANGE(_wave)
EXCHANGE(_wg)

// The accesses of the next two are 16 bits wide, which tells them from the library's own.
__global__ void quiet_then_store(volatile short *flag) {
  rocshmem_quiet();
  *flag = 1;
}

__global__ void wait_then_store(uint64_t *flag, volatile short *done) {
  rocshmem_signal_wait_until(flag, ROCSHMEM_CMP_GE, 1);
  *done = 1;
}

// The wave has no store in flight at these fences.
__global__ void fences_then_stores(volatile short *flag) {
  if (flag[0] != 0) {
    __threadfence();
    flag[1] = 1;
  } else {
    rocshmem_threadfence_system();
    flag[2] = 2;
  }
}

__global__ void barrier() { rocshmem_barrier_all_wg(); }

__global__ void sum(rocshmem_team_t team, float *dest, const float *source, int count) {
  rocshmem_ctx_float_sum_reduce_wg(ROCSHMEM_CTX_DEFAULT, team, dest, source, count);
}
}
