/* Stream capture and replay. Each captured stream is a branch, and branches replay side by side. */
#include "executor/graph.h"

#include <stdlib.h>

uint64_t rsm_cpu_capture_id(hipStream_t stream) { return stream->capture->id; }

size_t rsm_cpu_add_node(hipGraph_t graph, struct rsm_cpu_node node) {
  graph->nodes = rsm_cpu_resize(graph->nodes, (graph->node_count + 1) * sizeof *graph->nodes);
  graph->nodes[graph->node_count] = node;
  if (node.work)
    ++node.work->references;
  if (node.event)
    ++node.event->references;
  return ++graph->node_count;
}

size_t rsm_cpu_capture(hipStream_t stream, struct rsm_cpu_work *work, size_t after) {
  size_t node = rsm_cpu_add_node(
      stream->capture,
      (struct rsm_cpu_node){.work = work, .branch = stream->branch, .after = after});
  stream->frontier = (hipGraphNode_t)node;
  return node;
}

static void join_capture(hipStream_t stream, hipGraph_t graph) {
  stream->capture = graph;
  stream->frontier = NULL;
  stream->branch = graph->branch_count++;
}

hipError_t rsm_cpu_capture_wait(hipStream_t stream, uint64_t capture_id, size_t node) {
  hipStream_t member = rsm_cpu_all_streams();
  while (member && !(member->capture && member->capture->id == capture_id))
    member = member->next;
  if (!member || stream->is_null || (stream->capture && stream->capture != member->capture))
    return hipErrorStreamCaptureIsolation;
  if (!stream->capture)
    join_capture(stream, member->capture);
  rsm_cpu_capture(stream, NULL, node);
  return hipSuccess;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  (void)mode;
  static uint64_t captures;
  if (!stream)
    return rsm_cpu_result(hipErrorStreamCaptureUnsupported);
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool was_free = !stream->capture;
  if (was_free) {
    hipGraph_t graph = rsm_cpu_resize(NULL, sizeof *graph);
    *graph = (struct ihipGraph){.references = 1, .id = ++captures};
    join_capture(stream, graph);
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(was_free ? hipSuccess : hipErrorIllegalState);
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) {
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool valid = graph && stream->capture && stream->branch == 0;
  if (valid) {
    *graph = stream->capture;
    for (hipStream_t member = rsm_cpu_all_streams(); member; member = member->next)
      if (member->capture == *graph)
        member->capture = NULL;
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(valid ? hipSuccess : hipErrorIllegalState);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status) {
  if (!status)
    return rsm_cpu_result(hipErrorInvalidValue);
  pthread_mutex_lock(&rsm_cpu_lock);
  *status = rsm_cpu_resolve_stream(stream)->capture ? hipStreamCaptureStatusActive
                                                    : hipStreamCaptureStatusNone;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
  static _Thread_local hipStreamCaptureMode current;
  if (!mode)
    return rsm_cpu_result(hipErrorInvalidValue);
  hipStreamCaptureMode before = current;
  current = *mode;
  *mode = before;
  return hipSuccess;
}

/* A graph is edited only during its capture, so its executable is the graph itself. */
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags) {
  (void)flags;
  if (!executable || !graph)
    return rsm_cpu_result(hipErrorInvalidValue);
  pthread_mutex_lock(&rsm_cpu_lock);
  ++graph->references;
  pthread_mutex_unlock(&rsm_cpu_lock);
  *executable = (hipGraphExec_t)graph;
  return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                               hipGraphNode_t *bad_node, char *log, size_t log_bytes) {
  (void)bad_node;
  if (log && log_bytes)
    *log = '\0';
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

static struct rsm_cpu_task *replay_node(const struct rsm_cpu_node *node, hipStream_t *branches,
                                        struct rsm_cpu_task **tasks) {
  hipStream_t branch = branches[node->branch];
  if (node->event && !node->records)
    rsm_cpu_enqueue(branch, NULL, node->event->task);
  struct rsm_cpu_task *task =
      rsm_cpu_enqueue(branch, node->work, node->after ? tasks[node->after] : NULL);
  if (node->records)
    rsm_cpu_set_event(node->event, task);
  return task;
}

/* Tasks stay valid throughout, because none can finish while the lock is held. */
static void replay(hipGraph_t graph, hipStream_t stream) {
  hipStream_t *branches = rsm_cpu_resize(NULL, graph->branch_count * sizeof(hipStream_t));
  struct rsm_cpu_task **tasks =
      rsm_cpu_resize(NULL, (graph->node_count + 1) * sizeof(struct rsm_cpu_task *));
  branches[0] = stream;
  for (size_t i = 1; i < graph->branch_count; ++i)
    branches[i] = rsm_cpu_new_stream(stream->device, false, stream->priority);

  tasks[0] = rsm_cpu_enqueue(stream, NULL, graph->last_replay);
  for (size_t i = 1; i < graph->branch_count; ++i)
    rsm_cpu_enqueue(branches[i], NULL, tasks[0]);
  for (int records = 0; records < 2; ++records)
    for (size_t i = 0; i < graph->node_count; ++i)
      if (graph->nodes[i].records == records)
        tasks[i + 1] = replay_node(&graph->nodes[i], branches, tasks);
  for (size_t i = 1; i < graph->branch_count; ++i) {
    rsm_cpu_enqueue(stream, NULL, branches[i]->last);
    branches[i]->in_use = false;
  }
  rsm_cpu_release_task(graph->last_replay);
  graph->last_replay = stream->last;
  ++graph->last_replay->references;
  free((void *)tasks);
  free((void *)branches);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  if (!executable)
    return rsm_cpu_result(hipErrorInvalidValue);
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool capturing = stream->capture;
  if (!capturing)
    replay((hipGraph_t)executable, stream);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(capturing ? hipErrorStreamCaptureUnsupported : hipSuccess);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  if (!graph)
    return rsm_cpu_result(hipErrorInvalidValue);
  pthread_mutex_lock(&rsm_cpu_lock);
  if (--graph->references == 0) {
    for (size_t i = 0; i < graph->node_count; ++i) {
      rsm_cpu_release_work(graph->nodes[i].work);
      rsm_cpu_release_event(graph->nodes[i].event);
    }
    rsm_cpu_release_task(graph->last_replay);
    free(graph->nodes);
    free(graph);
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return hipGraphDestroy((hipGraph_t)executable);
}
