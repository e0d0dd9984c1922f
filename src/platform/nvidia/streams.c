#include "platform/platform.h"

/* CUDA hands a destroyed stream's handle to a new one while its work is still running. */
uint64_t rsm_stream_identity(hipStream_t stream) {
  unsigned long long identity = 0;
  (void)cudaStreamGetId(stream, &identity);
  return identity;
}
