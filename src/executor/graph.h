/* A graph is a list of nodes on branches, which replay side by side. rsm_cpu_lock guards it. */
#pragma once

#include "executor/queue.h"

/* It follows the last node of its branch, and the node `after`, which counts from 1. */
struct rsm_cpu_node {
  struct rsm_cpu_work *work;
  size_t branch;
  size_t after;
  hipEvent_t event; /* that it waits for or records, or null */
  bool records;     /* Nothing follows such a node, and it may follow a later one. */
};

struct ihipGraph {
  unsigned references;
  uint64_t id;
  struct rsm_cpu_node *nodes;
  size_t node_count;
  size_t branch_count;
  struct rsm_cpu_task *last_replay;
};

/* Gives the node's number, which is also its handle. */
size_t rsm_cpu_add_node(hipGraph_t graph, struct rsm_cpu_node node);
