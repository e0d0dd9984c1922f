/* Checked HIP calls on a world's device and private stream. */
#include "world/device.h"

#include "world/failure.h"

struct rsm_device_scope rsm_device_enter(const struct rsm_world *world) {
  struct rsm_device_scope scope = {world->device, hipStreamCaptureModeRelaxed};
  (void)hipGetDevice(&scope.device);
  if (scope.device != world->device)
    (void)hipSetDevice(world->device);
  (void)hipThreadExchangeStreamCaptureMode(&scope.mode);
  return scope;
}

void rsm_device_leave(const struct rsm_world *world, struct rsm_device_scope scope) {
  (void)hipThreadExchangeStreamCaptureMode(&scope.mode);
  if (scope.device != world->device)
    (void)hipSetDevice(scope.device);
}

void rsm_device_check(const struct rsm_call *call, hipError_t error, const char *action) {
  if (error != hipSuccess && !(call->only_releases && rsm_is_shut_down(error)))
    rsm_raise_failure(
        call->world, ROCSHMEM_FAILURE_DEVICE, call->name,
        "%s failed: %s (%s). Check the call's pointers and stream, and whether an earlier "
        "kernel faulted.",
        action, hipGetErrorString(error), hipGetErrorName(error));
}

rsm_status rsm_device_refuse(hipError_t error, const char *call_name, const char *action) {
  return error == hipSuccess ? RSM_OK
                             : RSM_REFUSE(call_name, "cannot %s: %s (%s).", action,
                                          hipGetErrorString(error), hipGetErrorName(error));
}

rsm_status rsm_device_unable(hipError_t error, const char *action) {
  return error == hipSuccess ? RSM_OK
                             : RSM_UNABLE("it cannot %s: %s", action, hipGetErrorString(error));
}

void rsm_device_finish(const struct rsm_call *call, struct rsm_device_scope scope, hipError_t error,
                       const char *action) {
  rsm_device_check(call, error != hipSuccess ? error : hipStreamSynchronize(call->world->stream),
                   action);
  rsm_device_leave(call->world, scope);
}

void rsm_copy_rows(const struct rsm_call *call, void *dest, const void *source,
                   struct rsm_shape rows) {
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  hipError_t error = rsm_blocking_copy(call->world->copier, dest, rows.levels[0].dest, source,
                                       rows.levels[0].source, rows.run, rows.levels[0].count);
  rsm_device_check(call, error, "a copy");
  rsm_device_leave(call->world, scope);
}

void rsm_copy(const struct rsm_call *call, void *dest, const void *source, size_t bytes) {
  rsm_copy_rows(call, dest, source, rsm_one_row(bytes));
}

void rsm_zero(const struct rsm_call *call, void *dest, size_t bytes) {
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  rsm_device_finish(call, scope, hipMemsetAsync(dest, 0, bytes, call->world->stream),
                    "clearing memory");
}

hipError_t rsm_grant_access(const struct rsm_world *world, void *range, size_t bytes) {
  const hipMemAccessDesc access = {
      .location = {.type = hipMemLocationTypeDevice, .id = world->device},
      .flags = hipMemAccessFlagsProtReadWrite};
  return hipMemSetAccess(range, bytes, &access, 1);
}

hipError_t rsm_resident_workgroups(const struct rsm_world *world, const void *kernel, int threads,
                                   size_t shared_bytes, int *workgroups) {
  int per_unit = 0;
  int units = 0;
  struct rsm_device_scope scope = rsm_device_enter(world);
  hipError_t error =
      hipOccupancyMaxActiveBlocksPerMultiprocessor(&per_unit, kernel, threads, shared_bytes);
  if (error == hipSuccess)
    error = hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, world->device);
  rsm_device_leave(world, scope);
  *workgroups = per_unit * units / world->device_sharers;
  return error;
}
