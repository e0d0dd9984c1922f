/* The edits of a graph under capture that order it against work outside it. Others are refused. */
#include "executor/graph.h"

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

/* Locked. Null for what is no node of the graph. */
static struct rsm_cpu_node *find_node(hipGraph_t graph, hipGraphNode_t node) {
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

/* A branch keeps its order, so to set its dependencies is to add them. */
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
    *added = (hipGraphNode_t)rsm_cpu_add_node(
        graph, (struct rsm_cpu_node){NULL, graph->branch_count++, count > 0 ? (size_t)*after : 0,
                                     event, records});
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

/* Only a record's one dependency can change. */
static hipError_t change_edges(hipGraph_t graph, const hipGraphNode_t *from,
                               const hipGraphNode_t *to, size_t count, bool adds) {
  pthread_mutex_lock(&rsm_cpu_lock);
  hipError_t error = check_predecessors(graph, from, count);
  for (size_t i = 0; i < count && error == hipSuccess; ++i) {
    struct rsm_cpu_node *node = to ? find_node(graph, to[i]) : NULL;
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
