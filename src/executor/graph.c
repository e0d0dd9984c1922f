/* HIP's graphs: stream capture and replay. A graph is a list of nodes. Each stream that joins the
 * capture is a branch, and a replay runs each branch on a stream of its own. A node's handle is its
 * number, which counts from 1. rsm_cpu_lock guards all graphs. */
#include <stdlib.h>

#include "executor/queue.h"

/* A node runs after the previous node of its branch, and after node `after` unless that is 0. */
struct node {
  struct rsm_cpu_work *work;
  size_t branch;
  size_t after;
  hipEvent_t event; /* the event that it waits for or records, or null */
  bool records;     /* No node depends on a record, so its `after` may be a later node. */
};

struct ihipGraph {
  unsigned references;
  uint64_t id;
  struct node *nodes;
  size_t node_count;
  size_t branch_count;
  struct rsm_cpu_capture_rules rules;
};

/* A graph is edited only during its capture, so an executable needs no copy of it. */
struct hipGraphExec {
  hipGraph_t graph;
  struct rsm_cpu_task *last_replay;
};

struct rsm_cpu_capture_rules *rsm_cpu_rules_of(hipStream_t stream) {
  return &stream->capture->rules;
}

uint64_t rsm_cpu_capture_id(hipStream_t stream) { return stream->capture->id; }

/* Gives the node's number. */
static size_t add_node(hipGraph_t graph, struct node node) {
  graph->nodes = rsm_cpu_resize(graph->nodes, (graph->node_count + 1) * sizeof *graph->nodes);
  graph->nodes[graph->node_count] = node;
  if (node.work)
    ++node.work->references;
  if (node.event)
    ++node.event->references;
  return ++graph->node_count;
}

size_t rsm_cpu_capture(hipStream_t stream, struct rsm_cpu_work *work, size_t after) {
  size_t node = add_node(stream->capture,
                         (struct node){.work = work, .branch = stream->branch, .after = after});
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
  static uint64_t captures;
  if (!stream || stream == hipStreamLegacy)
    return rsm_cpu_result(hipErrorStreamCaptureUnsupported);
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool was_free = !stream->capture;
  if (was_free) {
    hipGraph_t graph = rsm_cpu_resize(NULL, sizeof *graph);
    *graph = (struct ihipGraph){
        .references = 1, .id = ++captures, .rules = {mode, pthread_self(), false}};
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
  if (!valid || !(*graph)->rules.is_ruined)
    return rsm_cpu_result(valid ? hipSuccess : hipErrorIllegalState);
  (void)hipGraphDestroy(*graph);
  *graph = NULL;
  return rsm_cpu_result(hipErrorStreamCaptureInvalidated);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status) {
  if (!status)
    return rsm_cpu_require(false);
  pthread_mutex_lock(&rsm_cpu_lock);
  hipGraph_t graph = rsm_cpu_resolve_stream(stream)->capture;
  *status = !graph                   ? hipStreamCaptureStatusNone
            : graph->rules.is_ruined ? hipStreamCaptureStatusInvalidated
                                     : hipStreamCaptureStatusActive;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags) {
  (void)flags;
  if (!executable || !graph)
    return rsm_cpu_require(false);
  pthread_mutex_lock(&rsm_cpu_lock);
  ++graph->references;
  pthread_mutex_unlock(&rsm_cpu_lock);
  *executable = rsm_cpu_resize(NULL, sizeof **executable);
  **executable = (struct hipGraphExec){graph, NULL};
  return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                               hipGraphNode_t *bad_node, char *log, size_t log_bytes) {
  (void)bad_node;
  if (log && log_bytes)
    *log = '\0';
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

static hipGraphExecUpdateResult compare(hipGraph_t old, hipGraph_t graph) {
  if (old->node_count != graph->node_count)
    return hipGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < old->node_count; ++i) {
    const struct node *was = &old->nodes[i];
    const struct node *is = &graph->nodes[i];
    if (was->branch != is->branch || was->after != is->after)
      return hipGraphExecUpdateErrorTopologyChanged;
    if ((was->work ? was->work->run : NULL) != (is->work ? is->work->run : NULL))
      return hipGraphExecUpdateErrorNodeTypeChanged;
  }
  return hipGraphExecUpdateSuccess;
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *bad_node,
                              hipGraphExecUpdateResult *result) {
  if (!executable || !graph || !result)
    return rsm_cpu_require(false);
  if (bad_node)
    *bad_node = NULL;
  pthread_mutex_lock(&rsm_cpu_lock);
  hipGraph_t old = executable->graph;
  *result = compare(old, graph);
  if (*result == hipGraphExecUpdateSuccess)
    ++(executable->graph = graph)->references;
  pthread_mutex_unlock(&rsm_cpu_lock);
  return *result == hipGraphExecUpdateSuccess ? hipGraphDestroy(old)
                                              : rsm_cpu_result(hipErrorGraphExecUpdateFailure);
}

hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) {
  (void)stream;
  return rsm_cpu_require(executable);
}

static struct rsm_cpu_task *replay_node(const struct node *node, hipStream_t *branches,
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
static void replay(hipGraphExec_t executable, hipStream_t stream) {
  hipGraph_t graph = executable->graph;
  hipStream_t *branches = rsm_cpu_resize(NULL, graph->branch_count * sizeof(hipStream_t));
  struct rsm_cpu_task **tasks =
      rsm_cpu_resize(NULL, (graph->node_count + 1) * sizeof(struct rsm_cpu_task *));
  branches[0] = stream;
  for (size_t i = 1; i < graph->branch_count; ++i)
    branches[i] = rsm_cpu_new_stream(stream->device, false, stream->priority);

  tasks[0] = rsm_cpu_enqueue(stream, NULL, executable->last_replay);
  for (size_t i = 1; i < graph->branch_count; ++i)
    rsm_cpu_enqueue(branches[i], NULL, tasks[0]);
  /* Records go last, because they may depend on later nodes. */
  for (int records = 0; records < 2; ++records)
    for (size_t i = 0; i < graph->node_count; ++i)
      if (graph->nodes[i].records == records)
        tasks[i + 1] = replay_node(&graph->nodes[i], branches, tasks);
  for (size_t i = 1; i < graph->branch_count; ++i) {
    rsm_cpu_enqueue(stream, NULL, branches[i]->last);
    branches[i]->in_use = false;
  }
  rsm_cpu_release_task(executable->last_replay);
  executable->last_replay = stream->last;
  ++executable->last_replay->references;
  free((void *)tasks);
  free((void *)branches);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  if (!executable)
    return rsm_cpu_require(false);
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool capturing = stream->capture;
  if (!capturing)
    replay(executable, stream);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(capturing ? hipErrorStreamCaptureUnsupported : hipSuccess);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  if (!graph)
    return rsm_cpu_require(false);
  pthread_mutex_lock(&rsm_cpu_lock);
  if (--graph->references == 0) {
    for (size_t i = 0; i < graph->node_count; ++i) {
      rsm_cpu_release_work(graph->nodes[i].work);
      rsm_cpu_release_event(graph->nodes[i].event);
    }
    free(graph->nodes);
    free(graph);
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  if (!executable)
    return rsm_cpu_require(false);
  hipGraph_t graph = executable->graph;
  pthread_mutex_lock(&rsm_cpu_lock);
  rsm_cpu_release_task(executable->last_replay);
  pthread_mutex_unlock(&rsm_cpu_lock);
  free(executable);
  return hipGraphDestroy(graph);
}

/* The rest are the edits that order a graph under capture against work outside it. Any other edit
 * is refused. */

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **nodes, size_t *count) {
  hipError_t error = hipStreamIsCapturing(stream, status);
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  if (error == hipSuccess && stream->capture) {
    if (id)
      *id = stream->capture->id;
    if (graph)
      *graph = stream->capture;
    if (nodes)
      *nodes = &stream->frontier;
    if (count)
      *count = stream->frontier != NULL;
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return error;
}

/* Locked. Gives null if the graph has no such node. */
static struct node *find_node(hipGraph_t graph, hipGraphNode_t node) {
  return graph && (size_t)node - 1 < graph->node_count ? &graph->nodes[(size_t)node - 1] : NULL;
}

/* Locked. */
static hipError_t check_predecessors(hipGraph_t graph, const hipGraphNode_t *nodes, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (!nodes || !find_node(graph, nodes[i]))
      return hipErrorInvalidValue;
    if (find_node(graph, nodes[i])->records)
      return hipErrorNotSupported;
  }
  return graph ? hipSuccess : hipErrorInvalidValue;
}

/* A branch always keeps its own order, so setting its dependencies only adds them. */
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *nodes,
                                              size_t count, unsigned flags) {
  (void)flags;
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  hipError_t error =
      stream->capture ? check_predecessors(stream->capture, nodes, count) : hipErrorIllegalState;
  for (size_t i = 0; i < count && error == hipSuccess; ++i)
    rsm_cpu_capture(stream, NULL, (size_t)nodes[i]);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(error);
}

static hipError_t add_event_node(hipGraphNode_t *added, hipGraph_t graph,
                                 const hipGraphNode_t *after, size_t count, hipEvent_t event,
                                 bool records) {
  pthread_mutex_lock(&rsm_cpu_lock);
  hipError_t error = !added || !event ? hipErrorInvalidValue
                     : count > 1      ? hipErrorNotSupported
                                      : check_predecessors(graph, after, count);
  if (error == hipSuccess)
    *added = (hipGraphNode_t)add_node(
        graph,
        (struct node){NULL, graph->branch_count++, count > 0 ? (size_t)*after : 0, event, records});
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(error);
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *node, hipGraph_t graph,
                                    const hipGraphNode_t *after, size_t count, hipEvent_t event) {
  return add_event_node(node, graph, after, count, event, false);
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *node, hipGraph_t graph,
                                      const hipGraphNode_t *after, size_t count, hipEvent_t event) {
  return add_event_node(node, graph, after, count, event, true);
}

/* The only edge that can change is the single dependency of a node that records an event. */
static hipError_t change_edges(hipGraph_t graph, const hipGraphNode_t *from,
                               const hipGraphNode_t *to, size_t count, bool adds) {
  pthread_mutex_lock(&rsm_cpu_lock);
  hipError_t error = check_predecessors(graph, from, count);
  for (size_t i = 0; i < count && error == hipSuccess; ++i) {
    struct node *node = to ? find_node(graph, to[i]) : NULL;
    if (!node)
      error = hipErrorInvalidValue;
    else if (!node->records || node->after != (adds ? 0 : (size_t)from[i]))
      error = hipErrorNotSupported;
    else
      node->after = adds ? (size_t)from[i] : 0;
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(error);
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                   const hipGraphNode_t *to, size_t count) {
  return change_edges(graph, from, to, count, true);
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                      const hipGraphNode_t *to, size_t count) {
  return change_edges(graph, from, to, count, false);
}
