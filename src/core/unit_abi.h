/* How each translation unit with kernels makes itself known to the library. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

struct rsm_unit_values {
  void *context[2];
  void *context_array;
};

struct rsm_unit {
  hipError_t (*fill)(const struct rsm_unit_values *values, hipStream_t stream);
  struct rsm_unit *next;
  bool filled;
};

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* ROCSHMEM_TEAM_SHARED on the host: invalid in a job that maps no peer by choice. */
extern uint64_t *rocshmem_internal_shared_team;

/* These run before the unit's device code is registered, so they touch no device. */
void rocshmem_internal_enrol(struct rsm_unit *unit);
void rocshmem_internal_withdraw(struct rsm_unit *unit);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
