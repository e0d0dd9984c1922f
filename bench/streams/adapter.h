/* The collectives on a stream, as each library's adapter makes them. The adapters are C, because
 * rocSHMEM's C header has no device code and so compiles at once. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RMSNORM_HIDDEN = 7168 };
#define RMSNORM_EPSILON 1e-6F

enum collective {
  BFLOAT16_SUM,
  BFLOAT16_SUM_RMSNORM,
  FLOAT_SUM,
  FLOAT_SUM_SCATTER,
  ALLTOALL,
  FCOLLECT,
  BROADCAST,
  RING /* a send to the next PE, and a receive from the previous one */
};

struct operands {
  void *dest;
  const void *source;
  size_t bytes; /* One block, or the whole buffer of a collective that has no blocks. */
  int root;
  hipStream_t stream;
  /* Only for RMSNorm. */
  void *residual_out;
  const void *residual, *weight;
};

extern const char adapter_name[];

/* Collective. Gives the reason if the library cannot run in this job, and otherwise null. */
const char *adapter_start(size_t symmetric_bytes);
void adapter_stop(void);

/* The reason why the library has no such call on such memory, or null if it has. */
const char *adapter_lacks(enum collective collective, bool symmetric);

/* Collective. One block at a time of the memory that suits the library best: a heap or a window. */
void *adapter_allocate(size_t bytes);
void adapter_release(void *block);

void adapter_barrier(hipStream_t stream);

/* Returns false if the library refused the call. */
bool adapter_enqueue(enum collective collective, const struct operands *operands);

#ifdef __cplusplus
}
#endif
