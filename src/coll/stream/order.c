/* Launches a collective behind its team's last call, on a stream or into a graph. */
#include "coll/stream/order.h"

#include "platform/common/streams.h"
#include "world/device.h"

/* How many calls record the event after a change of stream. Each record costs half a small call's
 * time. */
enum { RECORDED_CALLS = 16 };

static hipError_t launch_gate(const struct rsm_call *call, struct rsm_mark mark,
                              hipStream_t stream) {
  const struct rsm_collective_task task = {.call = rsm_call_on_device(call, false),
                                           .timeline = mark.counter,
                                           .count = (int64_t)mark.value};
  return rsm_launch_collective(task, (struct rsm_collective_grid){RSM_GATE_KERNEL, 1, true, true},
                               stream);
}

static hipError_t make_event(struct rsm_order *order) {
  return order->event ? hipSuccess : hipEventCreateWithFlags(&order->event, hipEventDisableTiming);
}

static hipError_t follow_last_call(const struct rsm_call *call, struct rsm_order *order,
                                   uint64_t identity, hipStream_t stream) {
  bool changes = order->last.counter && order->last_stream != identity;
  if (changes || order->capture_count > 0)
    order->calls_to_record = RECORDED_CALLS;
  if (order->capture_count > 0 || (changes && order->last_is_recorded))
    return hipStreamWaitEvent(stream, order->event, 0);
  if (!changes)
    return hipSuccess;
  RSM_TRY_HIP(make_event(order));
  return launch_gate(call, order->last, stream);
}

static hipError_t launch_now(const struct rsm_call *call, struct rsm_order *order,
                             struct rsm_timeline *timeline, struct rsm_launch launch,
                             hipStream_t stream) {
  uint64_t identity = rsm_timeline_stream(timeline);
  /* The team's reservation has no room for a grid that sits behind a gate. */
  if (order->last_stream != identity && launch.workgroups > 1)
    launch.may_start_early = false;
  hipError_t error = follow_last_call(call, order, identity, stream);
  if (error == hipSuccess)
    error = launch.start(&launch, rsm_timeline_counter(timeline), stream);
  const struct rsm_mark end =
      rsm_timeline_leave(call, timeline, error == hipSuccess ? launch.workgroups : 0, launch.uses);
  RSM_TRY_HIP(error);
  order->last = end;
  order->last_stream = identity;
  order->last_is_recorded = order->calls_to_record > 0;
  if (order->last_is_recorded) {
    --order->calls_to_record;
    rsm_device_check(call, hipEventRecord(order->event, stream), "the record of an event");
  }
  return hipSuccess;
}

/* A capture's graph, and the nodes on which the stream's next node will depend. */
struct frontier {
  unsigned long long capture;
  hipGraph_t graph;
  const hipGraphNode_t *nodes;
  size_t count;
};

static hipError_t find_frontier(hipStream_t stream, struct frontier *found) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  RSM_TRY_HIP(hipStreamGetCaptureInfo_v2(stream, &status, &found->capture, &found->graph,
                                         &found->nodes, &found->count));
  return status == hipStreamCaptureStatusActive ? hipSuccess : hipErrorIllegalState;
}

/* Makes the event stand for the team's last call. This happens outside the graph, which is then the
 * same whether or not that call has ended, so that one capture can update another. */
static hipError_t record_last_call(const struct rsm_call *call, struct rsm_order *order) {
  RSM_TRY_HIP(make_event(order));
  if (order->last_is_recorded || rsm_has_passed(call, order->last))
    return hipSuccess;
  if (!order->stream)
    RSM_TRY_HIP(rsm_create_stream(&order->stream, RSM_STREAM_WAITS_FOR_PEERS));
  RSM_TRY_HIP(launch_gate(call, order->last, order->stream));
  RSM_TRY_HIP(hipEventRecord(order->event, order->stream));
  order->last_is_recorded = true;
  return hipSuccess;
}

/* Puts a capture's first call behind all the team's calls that precede the graph's launch. */
static hipError_t start_capture(const struct rsm_call *call, struct rsm_order *order,
                                hipStream_t stream) {
  RSM_TRY_HIP(record_last_call(call, order));
  struct frontier frontier;
  RSM_TRY_HIP(find_frontier(stream, &frontier));
  hipGraphNode_t wait = NULL;
  RSM_TRY_HIP(hipGraphAddEventWaitNode(&wait, frontier.graph, frontier.nodes, frontier.count,
                                       order->event));
  return hipStreamUpdateCaptureDependencies(stream, &wait, 1, hipStreamSetCaptureDependencies);
}

/* Every node that records an event slows a replay. So a graph has only one, which this moves behind
 * each new call. */
static hipError_t move_record(struct rsm_order *order, struct rsm_capture *capture,
                              hipStream_t stream) {
  struct frontier frontier;
  RSM_TRY_HIP(find_frontier(stream, &frontier));
  hipGraphNode_t before = capture->last_call;
  capture->last_call = frontier.nodes[0];
  capture->stream = stream;
  capture->thread = pthread_self();
  if (!capture->record)
    return hipGraphAddEventRecordNode(&capture->record, frontier.graph, &capture->last_call, 1,
                                      order->event);
  RSM_TRY_HIP(hipGraphRemoveDependencies(frontier.graph, &before, &capture->record, 1));
  return hipGraphAddDependencies(frontier.graph, &capture->last_call, &capture->record, 1);
}

static struct rsm_capture *find_capture(struct rsm_order *order, unsigned long long id) {
  for (unsigned i = 0; i < order->capture_count && i < RSM_OPEN_CAPTURES; ++i)
    if (order->captures[i].id == id && order->captures[i].record)
      return &order->captures[i];
  return NULL;
}

static bool follows(const struct frontier *frontier, hipGraphNode_t node) {
  for (size_t i = 0; i < frontier->count; ++i)
    if (frontier->nodes[i] == node)
      return true;
  return false;
}

static hipError_t launch_captured(const struct rsm_call *call, struct rsm_order *order,
                                  struct rsm_launch launch, hipStream_t stream) {
  struct frontier frontier;
  RSM_TRY_HIP(find_frontier(stream, &frontier));
  struct rsm_capture *capture = find_capture(order, frontier.capture);
  if (!capture) {
    RSM_TRY_HIP(start_capture(call, order, stream));
    capture = &order->captures[order->capture_count++ % RSM_OPEN_CAPTURES];
    *capture = (struct rsm_capture){.id = frontier.capture};
    launch.may_start_early = false;
  } else if ((capture->stream != stream || !pthread_equal(capture->thread, pthread_self())) &&
             !follows(&frontier, capture->last_call)) {
    RSM_TRY_HIP(hipStreamUpdateCaptureDependencies(stream, &capture->last_call, 1,
                                                   hipStreamAddCaptureDependencies));
    launch.may_start_early = false;
  }
  const hipError_t error = launch.start(&launch, NULL, stream);
  rsm_note_captured_uses(call->world, order->event, launch.uses);
  return error != hipSuccess ? error : move_record(order, capture, stream);
}

hipError_t rsm_launch_in_order(const struct rsm_call *call, struct rsm_order *order,
                               struct rsm_launch launch, hipStream_t stream) {
  pthread_mutex_lock(&order->lock);
  struct rsm_timeline *timeline = rsm_timeline_enter(call, stream);
  hipError_t error = timeline ? launch_now(call, order, timeline, launch, stream)
                              : launch_captured(call, order, launch, stream);
  pthread_mutex_unlock(&order->lock);
  return error;
}
