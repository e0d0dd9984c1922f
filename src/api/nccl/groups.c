/* Collects each thread's group, and launches its steps.
 *
 * The communicators go in the order of their first calls. Each launches its collectives in order,
 * and then all its messages at once, on the stream of its first call. Its other streams in the
 * group are joined to that stream before and after. */
#include <stdlib.h>

#include "api/nccl/objects.h"
#include "comm/messages.h"

static _Thread_local struct group {
  unsigned depth;
  ncclResult_t result;
  struct rsm_nccl_step *steps;
  size_t count, capacity;
} group;

/* The first error is kept, and outranks ncclInProgress. */
static ncclResult_t worse(ncclResult_t first, ncclResult_t next) {
  return next != ncclSuccess && (first == ncclSuccess || first == ncclInProgress) ? next : first;
}

bool rsm_nccl_is_in_group(void) { return group.depth > 0; }

ncclResult_t rsm_nccl_note_in_group(ncclResult_t result) {
  if (group.depth > 0)
    group.result = worse(group.result, result);
  return result;
}

static bool is_data_step_of(const struct rsm_nccl_step *step, const struct ncclComm *comm) {
  return step->kind < RSM_NCCL_START && step->comm == comm;
}

static bool is_first_on_its_stream(const struct rsm_nccl_step *first,
                                   const struct rsm_nccl_step *step) {
  while (!is_data_step_of(first, step->comm) || first->stream != step->stream)
    ++first;
  return first == step;
}

static hipError_t follow(hipStream_t follower, hipStream_t leader) {
  hipEvent_t event = NULL;
  hipError_t error = hipEventCreateWithFlags(&event, hipEventDisableTiming);
  if (error != hipSuccess)
    return error;
  error = hipEventRecord(event, leader);
  if (error == hipSuccess)
    error = hipStreamWaitEvent(follower, event, 0);
  (void)hipEventDestroy(event);
  return error;
}

/* Has the stream of `first` wait for its communicator's other streams, or those for it. */
static ncclResult_t join_streams(const struct rsm_nccl_step *first, const struct rsm_nccl_step *end,
                                 bool first_waits) {
  hipError_t error = hipSuccess;
  for (const struct rsm_nccl_step *step = first + 1; step < end && error == hipSuccess; ++step)
    if (is_data_step_of(step, first->comm) && is_first_on_its_stream(first, step)) {
      const struct rsm_device_scope scope = rsm_device_enter(first->comm->base.world);
      error =
          first_waits ? follow(first->stream, step->stream) : follow(step->stream, first->stream);
      rsm_device_leave(first->comm->base.world, scope);
    }
  return rsm_nccl_result(first->comm,
                         rsm_device_refuse(error, first->call_name, "join the group's streams"),
                         ncclUnhandledCudaError);
}

static ncclResult_t launch_collective(const struct rsm_nccl_step *step, hipStream_t stream) {
  struct rsm_comm *comm = &step->comm->base;
  if (step->kind == RSM_NCCL_COLLECTIVE)
    return rsm_nccl_result(step->comm,
                           rsm_comm_collective(comm, step->call_name, &step->collective, stream),
                           ncclInvalidArgument);
  const struct rsm_call call = rsm_comm_call(comm, step->call_name);
  (void)rsm_refuse_on_stream(&call, rsm_world_team(comm->world), stream);
  return ncclSuccess; /* The call has returned its error. */
}

static ncclResult_t launch_messages(const struct rsm_nccl_step *first,
                                    const struct rsm_nccl_step *end) {
  /* The peer of a refused message would take the next one for it. Its call has returned the error.
   */
  for (const struct rsm_nccl_step *step = first; step < end; ++step)
    if (step->comm == first->comm && step->kind == RSM_NCCL_BAD_MESSAGE)
      return ncclSuccess;
  struct rsm_message *messages = NULL;
  size_t count = 0;
  const char *call_name = NULL;
  for (const struct rsm_nccl_step *step = first; step < end; ++step) {
    if (step->comm != first->comm || step->kind != RSM_NCCL_MESSAGE)
      continue;
    if (!messages)
      messages = rsm_allocate((size_t)(end - step), sizeof *messages);
    messages[count++] = step->message;
    call_name = !call_name || call_name == step->call_name ? step->call_name : "ncclGroupEnd";
  }
  if (!messages)
    return ncclSuccess;
  const rsm_status status =
      rsm_comm_exchange(&first->comm->base, call_name, messages, count, first->stream);
  free(messages);
  return rsm_nccl_result(first->comm, status, ncclInvalidUsage);
}

/* Launches the data steps of the communicator of `first`. A refused step does not keep the later
 * ones back, because the other ranks launch theirs. */
static ncclResult_t launch_communicator(const struct rsm_nccl_step *first,
                                        const struct rsm_nccl_step *end) {
  ncclResult_t result = join_streams(first, end, true);
  for (const struct rsm_nccl_step *step = first; step < end; ++step)
    if (step->comm == first->comm && step->kind < RSM_NCCL_MESSAGE)
      result = worse(result, launch_collective(step, first->stream));
  result = worse(result, launch_messages(first, end));
  return worse(result, join_streams(first, end, false));
}

static ncclResult_t run_data_steps(const struct rsm_nccl_step *first,
                                   const struct rsm_nccl_step *end) {
  ncclComm_t comm = first->comm;
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, first->call_name));
  /* An abort either sees this count, or has been seen by the test below. */
  ++comm->launchers;
  const ncclResult_t result = comm->is_aborted
                                  ? RSM_NCCL_REFUSE(ncclInvalidUsage, first->call_name,
                                                    "another thread has aborted the communicator.")
                                  : launch_communicator(first, end);
  --comm->launchers;
  return rsm_nccl_leave(comm, result);
}

static bool is_first_of_its_communicator(const struct rsm_nccl_step *steps,
                                         const struct rsm_nccl_step *step) {
  while (!is_data_step_of(steps, step->comm))
    ++steps;
  return steps == step;
}

/* Destroys and frees come last, since they wait for the other steps. */
static ncclResult_t run_steps(const struct rsm_nccl_step *steps, size_t count, bool launches) {
  ncclResult_t result = ncclSuccess;
  for (size_t i = 0; i < count; ++i)
    if (steps[i].kind == RSM_NCCL_START)
      result = worse(result, rsm_nccl_finish_start(steps[i].comm, steps[i].handle));
    else if (launches && steps[i].kind < RSM_NCCL_START &&
             is_first_of_its_communicator(steps, &steps[i]))
      result = worse(result, run_data_steps(&steps[i], steps + count));
  for (size_t i = 0; i < count; ++i)
    if (steps[i].kind == RSM_NCCL_FREE)
      rsm_nccl_free(steps[i].comm);
    else if (steps[i].kind == RSM_NCCL_DESTROY)
      result = worse(result, rsm_nccl_destroy(steps[i].comm, steps[i].call_name));
  return result;
}

ncclResult_t rsm_nccl_submit(const struct rsm_nccl_step *step) {
  if (group.depth == 0)
    return run_steps(step, 1, true);
  if (group.count == group.capacity) {
    group.capacity = 2 * group.capacity + 4;
    group.steps = rsm_reallocate(group.steps, group.capacity, sizeof *group.steps);
  }
  group.steps[group.count++] = *step;
  return ncclSuccess;
}

ncclResult_t ncclGroupStart(void) {
  ++group.depth;
  return ncclSuccess;
}

static ncclResult_t end_group(const char *call_name, bool launches) {
  if (group.depth == 0)
    return RSM_NCCL_REFUSE(ncclInvalidUsage, call_name,
                           "this thread is in no group. Call ncclGroupStart first.");
  if (--group.depth > 0)
    return ncclSuccess;
  const struct group ended = group;
  group = (struct group){0};
  const ncclResult_t result = run_steps(ended.steps, ended.count, launches);
  free(ended.steps);
  return worse(ended.result, result);
}

ncclResult_t ncclGroupEnd(void) { return end_group(__func__, true); }

ncclResult_t ncclGroupSimulateEnd(ncclSimInfo_t *estimate) {
  (void)estimate;
  RSM_NCCL_TRY(end_group(__func__, false));
  return RSM_NCCL_REFUSE(ncclInvalidUsage, __func__,
                         "this library has no model from which to estimate a group's time. Run "
                         "the group, and time it with events.");
}
