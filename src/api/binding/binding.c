/* The entry points for bindings to other languages. */
#include "api/binding/binding.h"

#include <rocshmem/rocshmem_host.h>
#include <stdlib.h>

#include "api/nccl/objects.h"
#include "api/shmem/default_world.h"
#include "base/abort.h"
#include "base/system.h"
#include "coll/stream/launch.h"
#include "comm/exit.h"
#include "platform/common/streams.h"
#include "rma/host.h"
#include "world/failure.h"

static bool has_job(void) { return rsm_default_world && !rsm_has_left(rsm_default_world); }

static bool is_stopped_by_failure(enum rsm_need need) {
  return need == RSM_NEEDS_A_HEALTHY_JOB && has_job() && rsm_has_failed(rsm_default_world);
}

bool rocshmem_internal_begin_call(const char *name, enum rsm_need need,
                                  bool (*is_interrupted)(const void *data), const void *data) {
  rsm_forget_errors();
  rsm_raise_errors(true);
  rsm_watch_for_abort(is_interrupted, data);
  if (need == RSM_NEEDS_NO_JOB || has_job())
    return !is_stopped_by_failure(need);
  if (rsm_default_world && rsm_default_world->is_inherited)
    rsm_log(RSM_ERROR, name, RSM_IN_FORKED_CHILD);
  else
    rsm_log(RSM_ERROR, name, "no job is running. Call init first.");
  return false;
}

enum rsm_call_outcome rocshmem_internal_end_call(enum rsm_need need, struct rsm_text *message) {
  rsm_watch_for_abort(NULL, NULL);
  rsm_raise_errors(false);
  *message = rsm_take_errors();
  if (!is_stopped_by_failure(need))
    return *message->text ? RSM_WAS_REFUSED : RSM_SUCCEEDED;
  *message = rsm_format("%s", rsm_default_world->failure.message);
  return RSM_MET_A_FAILURE;
}

void rocshmem_internal_load_binding(void) { rsm_executor_reach_pageable_memory(); }

int rocshmem_internal_choose_device(int device, bool wraps) {
  int count = 0;
  hipError_t error = hipGetDeviceCount(&count);
  if (error == hipSuccess && device >= 0)
    error = hipSetDevice(wraps && count > 0 ? device % count : device);
  if (error == hipSuccess)
    error = hipGetDevice(&device);
  return rsm_device_refuse(error, "init", "choose the GPU") == RSM_OK ? device : -1;
}

void rocshmem_internal_start_job(int rank, int size, const rocshmem_uniqueid_t *id) {
  rocshmem_init_attr_t attr = {.rank = rank, .nranks = size, .uid = *id};
  const struct rsm_world_options programs = rsm_default_options;
  rsm_default_options = (struct rsm_world_options){.is_recoverable = true};
  const int status = rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, &attr);
  rsm_default_options = programs;
  /* The world has loaded a kernel from the same file, so this cannot fail alone. */
  unsigned unused = 0;
  if (status == ROCSHMEM_SUCCESS)
    (void)rsm_load_kernel(rsm_default_world, rsm_tile_kernel(), RSM_STREAM_THREADS, &unused);
}

void *rocshmem_internal_end_job(bool keeps_memory) {
  return rsm_finalize("rocshmem_finalize", keeps_memory);
}

void rocshmem_internal_release_job(void *job) { rsm_world_release(job); }

void rocshmem_internal_abort_job(void) {
  rsm_raise_failure(rsm_default_world, ROCSHMEM_FAILURE_ABORTED, "interrupt",
                    "PE %d has aborted this call.", rsm_default_world->pe);
  rsm_forget_errors(); /* The abort itself has succeeded. */
}

static struct rsm_call enter(const char *name) { return rsm_enter(rsm_new_call(NULL, name, true)); }

uint64_t rocshmem_internal_vote(rocshmem_team_t team, const void *freed, uint64_t bits) {
  const struct rsm_call call = enter(freed ? "free" : "an allocation");
  if (rsm_check_live_team(&call, team) != RSM_OK)
    return 0;
  const struct rsm_team *voters = rsm_find_team(call.world->teams, team);
  const int64_t offset = freed ? (int64_t)((uintptr_t)freed - call.world->heap.base) : -1;
  const struct rsm_control_message message = {RSM_OP_VOTE, {offset}, (int64_t)bits};
  int64_t *votes = rsm_allocate((size_t)voters->pes.size, sizeof *votes);
  rsm_exchange(&call, voters, message, votes);
  for (int rank = 0; rank < voters->pes.size; ++rank)
    bits &= (uint64_t)votes[rank];
  free(votes);
  return bits;
}

static bool await_stream(hipStream_t stream, int64_t limit_ms) {
  const int64_t start_us = rsm_now_us();
  hipError_t error;
  while ((error = hipStreamQuery(stream)) == hipErrorNotReady) {
    const int64_t waited_us = rsm_now_us() - start_us;
    if (waited_us / 1000 >= limit_ms || rsm_is_aborted())
      return false;
    rsm_back_off(waited_us);
  }
  return rsm_device_refuse(error, "synchronize", "wait for the stream") == RSM_OK;
}

bool rocshmem_internal_await_stream(int device, hipStream_t stream, int64_t limit_ms) {
  /* The null stream is that of the current device, which a new thread has not chosen. */
  const int callers = rocshmem_internal_choose_device(-1, false);
  const bool has_ended =
      rocshmem_internal_choose_device(device, false) >= 0 && await_stream(stream, limit_ms);
  rocshmem_internal_choose_device(callers, false);
  return has_ended;
}

hipStream_t rocshmem_internal_create_waiting_stream(void) {
  hipStream_t stream = NULL;
  (void)rsm_device_refuse(rsm_create_stream(&stream, RSM_STREAM_WAITS_FOR_PEERS), "a process group",
                          "make a stream");
  return stream;
}

void rocshmem_internal_await_device(void) {
  const struct rsm_call call = enter("synchronize");
  const struct rsm_device_scope scope = rsm_device_enter(call.world);
  rsm_device_check(&call, hipDeviceSynchronize(), "waiting for this PE's kernels");
  rsm_device_leave(call.world, scope);
}

void rocshmem_internal_tile_on_stream(bool is_put, void *dest, const void *source,
                                      const struct rsm_shape *shape, int pe, hipStream_t stream) {
  const struct rsm_call call = enter(is_put ? "put" : "get");
  const struct rsm_rma_task task = {
      .operation = is_put ? RSM_OP_PUT : RSM_OP_GET, .pe = pe, .dest = dest, .source = source};
  rsm_tile_on_stream(&call, task, shape, stream);
}

void rocshmem_internal_refuse_on_stream(rocshmem_team_t team, hipStream_t stream) {
  const struct rsm_call call = enter("a refused collective");
  rsm_refuse_on_stream(&call, rsm_find_team(call.world->teams, team), stream);
}

bool rocshmem_internal_module_needs_init(hipModule_t module) {
  return rsm_find_module_global(module, "rocshmem_module_layouts", sizeof(uint64_t));
}

bool rocshmem_internal_communicator_has_proxy(const void *communicator) {
  const struct ncclComm *comm = communicator;
  return comm->base.world->backend == RSM_BACKEND_RO;
}
