/* The host's use of a PE's device. Any thread may call these, even while it captures a graph. */
#pragma once

#include "world/world.h"

/* rsm_device_enter makes the world's device current, and lets this thread make the blocking calls
 * that a graph capture would forbid. The scope holds what rsm_device_leave restores. */
struct rsm_device_scope {
  int device;
  hipStreamCaptureMode mode;
};

struct rsm_device_scope rsm_device_enter(const struct rsm_world *world);
void rsm_device_leave(const struct rsm_world *world, struct rsm_device_scope scope);

/* Fails the job unless `error` is hipSuccess. `action` comes before "failed" in the message. */
void rsm_device_check(const struct rsm_call *call, hipError_t error, const char *action);

/* These make `error` a status, with RSM_REFUSE or RSM_UNABLE. `action` follows "cannot". */
rsm_status rsm_device_refuse(hipError_t error, const char *call_name, const char *action);
rsm_status rsm_device_unable(hipError_t error, const char *action);

/* Waits for the private stream, checks that and `error` as rsm_device_check does, and leaves the
 * scope. */
void rsm_device_finish(const struct rsm_call *call, struct rsm_device_scope scope, hipError_t error,
                       const char *action);

/* Each side may be host or device memory. These are complete when they return. */
void rsm_copy_rows(const struct rsm_call *call, void *dest, const void *source,
                   struct rsm_shape rows);
void rsm_copy(const struct rsm_call *call, void *dest, const void *source, size_t bytes);
void rsm_zero(const struct rsm_call *call, void *dest, size_t bytes);

/* Lets this PE's device use a reserved range. All of it must be mapped by now, and given at once:
 * ROCm 7.0 to 7.2 refuse a size that is not the sum of the range's first mappings. */
hipError_t rsm_grant_access(const struct rsm_world *world, void *range, size_t bytes);

/* How many workgroups of `kernel` can be resident on this PE's share of its device. */
hipError_t rsm_resident_workgroups(const struct rsm_world *world, const void *kernel, int threads,
                                   size_t shared_bytes, int *workgroups);
