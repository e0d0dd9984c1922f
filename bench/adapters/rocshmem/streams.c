/* The calls of bench_streams, made with rocSHMEM. */
#include <rocshmem/rocshmem.h>
#include <stdio.h>
#include <stdlib.h>

#include "streams/adapter.h"

const char adapter_name[] = "rocshmem";

const char *adapter_start(size_t symmetric_bytes) {
  enum { SPARE_HEAP_BYTES = 64 << 20 };
  char size[32];
  snprintf(size, sizeof size, "%zu", symmetric_bytes + SPARE_HEAP_BYTES);
  setenv("ROCSHMEM_HEAP_SIZE", size, /*overwrite=*/0);
  rocshmem_init();
  return NULL;
}

void adapter_stop(void) { rocshmem_finalize(); }

const char *adapter_lacks(enum collective collective, bool symmetric) {
  (void)symmetric;
  return collective == RING ? "only the NCCL interface has sends and receives" : NULL;
}

void *adapter_allocate(size_t bytes) { return rocshmem_malloc(bytes); }
void adapter_release(void *block) { rocshmem_free(block); }
void adapter_barrier(hipStream_t stream) { rocshmem_barrier_all_on_stream(stream); }

bool adapter_enqueue(enum collective collective, const struct operands *o) {
  rocshmem_team_t world = ROCSHMEM_TEAM_WORLD;
  const size_t halves = o->bytes / sizeof(rocshmem_bfloat16_t);
  const size_t floats = o->bytes / sizeof(float);
  int status = 0;
  switch (collective) {
  case RING: return false;
  case BFLOAT16_SUM:
    status = rocshmem_bfloat16_sum_reduce_on_stream(world, o->dest, o->source, halves, o->stream);
    break;
  case BFLOAT16_SUM_RMSNORM: {
    const rocshmem_rmsnorm_t norm = {.residual = o->residual,
                                     .residual_out = o->residual_out,
                                     .weight = o->weight,
                                     .epsilon = RMSNORM_EPSILON};
    status = rocshmem_bfloat16_sum_reduce_rmsnorm_on_stream(
        world, o->dest, o->source, halves / RMSNORM_HIDDEN, RMSNORM_HIDDEN, &norm, o->stream);
    break;
  }
  case FLOAT_SUM:
    status = rocshmem_float_sum_reduce_on_stream(world, o->dest, o->source, floats, o->stream);
    break;
  case FLOAT_SUM_SCATTER:
    status =
        rocshmem_float_sum_reduce_scatter_on_stream(world, o->dest, o->source, floats, o->stream);
    break;
  case ALLTOALL:
    rocshmem_alltoallmem_on_stream(world, o->dest, o->source, o->bytes, o->stream);
    break;
  case FCOLLECT:
    rocshmem_fcollectmem_on_stream(world, o->dest, o->source, o->bytes, o->stream);
    break;
  case BROADCAST:
    rocshmem_broadcastmem_on_stream(world, o->dest, o->source, o->bytes, o->root, o->stream);
    break;
  }
  return status == 0;
}
