/* The work queues behind streams, events and graphs.
 *
 *   stream A:  first -> [task] -> [task] -> [task] <- last      Each stream has a thread.
 *                                   ^   ^
 *                           `after` |   `-- an event that was recorded there
 *   stream B:  first -> [task] -> [task] <- last
 *
 * A stream's thread takes its first task, waits until the task's `after` is done, runs the task's
 * work, and marks the task done. Every order between streams is a task with an `after` and no work:
 * a wait for an event, the null stream's implicit synchronization, and a shared hardware queue.
 * While a stream is capturing, its work goes into a graph instead (graph.c).
 *
 * The queues know nothing of how a kernel runs. They also compile against AMD's HIP headers, for
 * the software GPU in tests/softgpu. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

#include "executor/errors.h"

/* Guards every task, queue, event and graph. The caller of a function that is marked "Locked"
 * must hold it. */
extern pthread_mutex_t rsm_cpu_lock;

/* Models a GPU's hardware queue or copy-engine ring. Several streams may feed it, and their work
 * then runs in the order of submission. Only the software GPU has any. */
struct rsm_cpu_hardware_queue {
  struct rsm_cpu_task *last;
};

/* One operation, such as a launch or a copy. It is the first member of a struct that holds the
 * operation's arguments. It has a reference count because a graph's replays share it. */
struct rsm_cpu_work {
  unsigned references;
  void (*run)(struct rsm_cpu_work *work);
  void (*destroy)(struct rsm_cpu_work *work);
  struct rsm_cpu_hardware_queue *engine; /* if not null, replaces the stream's hardware queue */
};

/* One element of a stream. A recorded event is a reference to a task. */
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
  bool is_null;  /* It is its device's null stream. */
  bool blocking; /* It synchronizes with the null stream. */
  bool has_thread;
  int device, priority;
  struct rsm_cpu_hardware_queue *queue; /* or null */
  pthread_cond_t has_work;
  struct rsm_cpu_task *first, *last;
  struct ihipGraph *capture; /* the graph that it is capturing, or null */
  size_t branch;             /* its branch of that graph */
  hipGraphNode_t frontier;   /* the branch's last node, or null */
  struct ihipStream_t *next;
};

struct ihipEvent_t {
  unsigned references; /* from the program, and from graphs */
  bool timed;
  struct rsm_cpu_task *task;
  uint64_t capture_id; /* If it was recorded during a capture: the graph's id, */
  size_t node;         /* and the node's number. */
};

/* Locked. Gives a new stream's hardware queue, or null. The executor and the software GPU each
 * define this function. */
struct rsm_cpu_hardware_queue *rsm_cpu_choose_queue(hipStream_t stream);

/* Locked. */
void rsm_cpu_release_work(struct rsm_cpu_work *work);
void rsm_cpu_release_task(struct rsm_cpu_task *task);
void rsm_cpu_release_event(hipEvent_t event);
void rsm_cpu_set_event(hipEvent_t event, struct rsm_cpu_task *task);
hipStream_t rsm_cpu_new_stream(int device, bool blocking, int priority);
/* Locked. Turns null and hipStreamPerThread into the streams that they stand for. */
hipStream_t rsm_cpu_resolve_stream(hipStream_t stream);
/* Locked. Gives the first of the list of all streams. */
hipStream_t rsm_cpu_all_streams(void);

int rsm_cpu_current_device(void);

/* Locked. Queues `work` to run once `after` is done; either may be null. The task that it gives
 * belongs to the queue. */
struct rsm_cpu_task *rsm_cpu_enqueue(hipStream_t stream, struct rsm_cpu_work *work,
                                     struct rsm_cpu_task *after);
/* Locked. Waits until `task`, which may be null, is done. It releases the lock meanwhile. */
void rsm_cpu_await(struct rsm_cpu_task *task);

/* Locked. Adds a node to the graph that `stream` captures; `after` and the result count from 1. */
size_t rsm_cpu_capture(hipStream_t stream, struct rsm_cpu_work *work, size_t after);
/* Locked. Makes `stream` wait for a node of a graph under capture, and so join that capture. */
hipError_t rsm_cpu_capture_wait(hipStream_t stream, uint64_t capture_id, size_t node);
uint64_t rsm_cpu_capture_id(hipStream_t stream);

/* How a capture was begun, and whether a call that it forbids has been made since. */
struct rsm_cpu_capture_rules {
  hipStreamCaptureMode mode;
  pthread_t thread;
  bool is_ruined;
};

/* Locked. These two take a stream that is capturing. The second gives the error for such a call. */
struct rsm_cpu_capture_rules *rsm_cpu_rules_of(hipStream_t stream);
hipError_t rsm_cpu_ruin_capture(hipStream_t stream);

/* A call that allocates or waits starts with this. It fails if some capture forbids such calls. */
hipError_t rsm_cpu_check_captures(void);

/* Queues or captures a copy of `work`, which is `bytes` long. */
hipError_t rsm_cpu_submit(hipStream_t stream, const struct rsm_cpu_work *work, size_t bytes);

/* Whether work submitted now could start at once. */
bool rsm_cpu_stream_is_idle(hipStream_t stream);

/* As realloc, but it ends the process on failure: HIP has no way to report that from inside a
 * queue. */
void *rsm_cpu_resize(void *memory, size_t bytes);
