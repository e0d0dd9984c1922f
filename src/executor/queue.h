/* The work queues behind streams, events and graphs. They know nothing of how a kernel runs, and
 * also compile against AMD's HIP headers, for the software GPU of the tests. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

#include "executor/errors.h"

/* Guards every task, queue, event and graph. Functions here that say "locked" expect it held. */
extern pthread_mutex_t rsm_cpu_lock;

/* Several streams may feed one of these, and their work then starts in the order of its arrival. */
struct rsm_cpu_hardware_queue {
  struct rsm_cpu_task *last;
};

/* One operation, counted because a graph's replays share it. Larger kinds start with one. */
struct rsm_cpu_work {
  unsigned references;
  void (*run)(struct rsm_cpu_work *work);
  void (*destroy)(struct rsm_cpu_work *work);
  struct rsm_cpu_hardware_queue *engine; /* takes it in place of its stream's queue, unless null */
};

/* One place in a queue. An event is a reference to one. */
struct rsm_cpu_task {
  unsigned references;
  bool done;
  struct timespec done_at;
  struct rsm_cpu_work *work;
  struct rsm_cpu_task *after;
  struct rsm_cpu_task *next;
};

struct ihipStream_t {
  bool in_use;
  bool is_null;  /* its device's null stream */
  bool blocking; /* takes turns with that */
  bool has_thread;
  int device, priority;
  struct rsm_cpu_hardware_queue *queue; /* or null */
  pthread_cond_t has_work;
  struct rsm_cpu_task *first, *last;
  struct ihipGraph *capture;
  size_t branch;
  hipGraphNode_t frontier; /* the branch's last node, or null */
  struct ihipStream_t *next;
};

struct ihipEvent_t {
  unsigned references; /* the program's, and its graphs' */
  bool timed;
  struct rsm_cpu_task *task;
  uint64_t capture_id;
  size_t node;
};

/* Locked. The device supplies this, and may give null. */
struct rsm_cpu_hardware_queue *rsm_cpu_choose_queue(hipStream_t stream);

/* Locked. */
void rsm_cpu_release_work(struct rsm_cpu_work *work);
void rsm_cpu_release_task(struct rsm_cpu_task *task);
void rsm_cpu_release_event(hipEvent_t event);
void rsm_cpu_set_event(hipEvent_t event, struct rsm_cpu_task *task);
hipStream_t rsm_cpu_new_stream(int device, bool blocking, int priority);
hipStream_t rsm_cpu_resolve_stream(hipStream_t stream);
hipStream_t rsm_cpu_all_streams(void);

int rsm_cpu_current_device(void);

/* Locked. Queues `work` to run once `after` is done; either may be null. The task that it gives
 * belongs to the queue. */
struct rsm_cpu_task *rsm_cpu_enqueue(hipStream_t stream, struct rsm_cpu_work *work,
                                     struct rsm_cpu_task *after);
void rsm_cpu_await(struct rsm_cpu_task *task);

/* Locked. Adds a node to the graph that `stream` captures; `after` and the result count from 1. */
size_t rsm_cpu_capture(hipStream_t stream, struct rsm_cpu_work *work, size_t after);
hipError_t rsm_cpu_capture_wait(hipStream_t stream, uint64_t capture_id, size_t node);
uint64_t rsm_cpu_capture_id(hipStream_t stream);

/* Queues or captures a copy of `work`, which is `bytes` long. */
hipError_t rsm_cpu_submit(hipStream_t stream, const struct rsm_cpu_work *work, size_t bytes);

/* Whether work submitted now could start at once. */
bool rsm_cpu_stream_is_idle(hipStream_t stream);

/* Ends the process if memory is out: HIP has no way to report that from inside a queue. */
void *rsm_cpu_resize(void *memory, size_t bytes);
