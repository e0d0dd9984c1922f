/* How the executor's HIP calls fail. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>

/* Keeps a failure for hipGetLastError, and returns it. */
hipError_t rsm_cpu_result(hipError_t error);

static inline hipError_t rsm_cpu_require(bool has_valid_arguments) {
  return rsm_cpu_result(has_valid_arguments ? hipSuccess : hipErrorInvalidValue);
}

/* Ends the process, for a failure that HIP has no way to report. */
__attribute__((noreturn)) void rsm_cpu_give_up(const char *problem);
