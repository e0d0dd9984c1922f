#include "platform/common/gpu_memory.h"

hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind) {
  (void)kind; /* All device memory is coherent at system scope. */
  return hipMalloc(base, bytes);
}
