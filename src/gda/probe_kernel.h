/* The kernel with which probe.c tests that the GPU can ring a doorbell. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

hipError_t rsm_gda_launch_doorbell(uint64_t *doorbell, uint64_t word, hipStream_t stream);

#ifdef __cplusplus
}
#endif
