#include "world/device.h"

struct rsm_device_scope rsm_device_enter(const struct rsm_job *job) {
  struct rsm_device_scope scope = {job->device, hipStreamCaptureModeRelaxed};
  (void)hipGetDevice(&scope.device);
  if (scope.device != job->device)
    (void)hipSetDevice(job->device);
  (void)hipThreadExchangeStreamCaptureMode(&scope.mode);
  return scope;
}

void rsm_device_leave(const struct rsm_job *job, struct rsm_device_scope scope) {
  (void)hipThreadExchangeStreamCaptureMode(&scope.mode);
  if (scope.device != job->device)
    (void)hipSetDevice(scope.device);
}

void rsm_device_check(const struct rsm_caller *caller, hipError_t error, const char *action) {
  if (error != hipSuccess && !(caller->only_releases && rsm_is_shut_down(error)))
    rsm_fail(caller->job, caller->name,
             "%s failed: %s (%s). Check the call's pointers and stream, and whether an earlier "
             "kernel faulted.",
             action, hipGetErrorString(error), hipGetErrorName(error));
}

int rsm_device_refuse(hipError_t error, const char *call, const char *action) {
  return error == hipSuccess ? 0
                             : RSM_REFUSE(call, "cannot %s: %s (%s).", action,
                                          hipGetErrorString(error), hipGetErrorName(error));
}

void rsm_device_finish(const struct rsm_caller *caller, struct rsm_device_scope scope,
                       hipError_t error, const char *action) {
  rsm_device_check(caller, error != hipSuccess ? error : hipStreamSynchronize(caller->job->stream),
                   action);
  rsm_device_leave(caller->job, scope);
}

void rsm_copy_rows(const struct rsm_caller *caller, void *dest, const void *source,
                   struct rsm_rows rows) {
  struct rsm_device_scope scope = rsm_device_enter(caller->job);
  hipError_t error = rsm_blocking_copy(caller->job->copier, dest, rows.dest_pitch, source,
                                       rows.source_pitch, rows.bytes, rows.count);
  rsm_device_check(caller, error, "a copy");
  rsm_device_leave(caller->job, scope);
}

void rsm_copy(const struct rsm_caller *caller, void *dest, const void *source, size_t bytes) {
  rsm_copy_rows(caller, dest, source, rsm_one_row(bytes));
}

void rsm_zero(const struct rsm_caller *caller, void *dest, size_t bytes) {
  struct rsm_device_scope scope = rsm_device_enter(caller->job);
  rsm_device_finish(caller, scope, hipMemsetAsync(dest, 0, bytes, caller->job->stream),
                    "clearing memory");
}

hipError_t rsm_grant_access(const struct rsm_job *job, void *range, size_t bytes) {
  const hipMemAccessDesc access = {
      .location = {.type = hipMemLocationTypeDevice, .id = job->device},
      .flags = hipMemAccessFlagsProtReadWrite};
  return hipMemSetAccess(range, bytes, &access, 1);
}

hipError_t rsm_resident_workgroups(const struct rsm_job *job, const void *kernel, int threads,
                                   size_t shared_bytes, int *blocks) {
  int each = 0;
  int units = 0;
  struct rsm_device_scope scope = rsm_device_enter(job);
  hipError_t error =
      hipOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, shared_bytes);
  if (error == hipSuccess)
    error = hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, job->device);
  rsm_device_leave(job, scope);
  *blocks = each * units / job->device_sharers;
  return error;
}
