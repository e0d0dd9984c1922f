/* The streams' queues and threads; queue.h has a picture. Streams are recycled and never freed, so
 * it is safe to destroy a stream that still has work. */
#include "executor/queue.h"

#include <stdlib.h>
#include <string.h>

#include "platform/common/threads.h"

pthread_mutex_t rsm_cpu_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t task_done = PTHREAD_COND_INITIALIZER;
static hipStream_t streams;
static pthread_key_t thread_stream;

void *rsm_cpu_resize(void *memory, size_t bytes) {
  void *resized = realloc(memory, bytes);
  if (!resized)
    rsm_cpu_give_up("out of memory.");
  return resized;
}

void rsm_cpu_release_work(struct rsm_cpu_work *work) {
  if (!work || --work->references > 0)
    return;
  if (work->destroy) {
    /* This runs the destructors of a kernel's arguments, which may call HIP. */
    pthread_mutex_unlock(&rsm_cpu_lock);
    work->destroy(work);
    pthread_mutex_lock(&rsm_cpu_lock);
  }
  free(work);
}

void rsm_cpu_release_task(struct rsm_cpu_task *task) {
  if (task && --task->references == 0)
    free(task);
}

void rsm_cpu_await(struct rsm_cpu_task *task) {
  if (!task)
    return;
  ++task->references;
  while (!task->done)
    pthread_cond_wait(&task_done, &rsm_cpu_lock);
  rsm_cpu_release_task(task);
}

static void *run_stream(void *data) {
  hipStream_t stream = data;
  pthread_mutex_lock(&rsm_cpu_lock);
  for (;;) {
    while (!stream->first)
      pthread_cond_wait(&stream->has_work, &rsm_cpu_lock);
    struct rsm_cpu_task *task = stream->first;
    struct rsm_cpu_work *work = task->work;
    rsm_cpu_await(task->after);
    rsm_cpu_release_task(task->after);
    if (work) {
      pthread_mutex_unlock(&rsm_cpu_lock);
      work->run(work);
      pthread_mutex_lock(&rsm_cpu_lock);
    }
    stream->first = task->next;
    if (!stream->first)
      stream->last = NULL;
    clock_gettime(CLOCK_MONOTONIC, &task->done_at);
    task->done = true;
    rsm_cpu_release_task(task);
    rsm_cpu_release_work(work);
    pthread_cond_broadcast(&task_done);
  }
  return NULL;
}

hipStream_t rsm_cpu_all_streams(void) { return streams; }

int rsm_cpu_current_device(void) {
  int device = 0;
  (void)hipGetDevice(&device);
  return device;
}

hipStream_t rsm_cpu_new_stream(int device, bool blocking, int priority) {
  hipStream_t stream = streams;
  while (stream && (stream->in_use || stream->first))
    stream = stream->next;
  if (!stream) {
    stream = rsm_cpu_resize(NULL, sizeof *stream);
    *stream = (struct ihipStream_t){.has_work = PTHREAD_COND_INITIALIZER, .next = streams};
    streams = stream;
  }
  stream->device = device;
  stream->priority = priority;
  stream->blocking = blocking;
  stream->queue = rsm_cpu_choose_queue(stream);
  stream->in_use = true;
  return stream;
}

static hipStream_t null_stream(void) {
  int device = rsm_cpu_current_device();
  hipStream_t stream = streams;
  while (stream && !(stream->is_null && stream->device == device))
    stream = stream->next;
  if (!stream) {
    stream = rsm_cpu_new_stream(device, false, 0);
    stream->is_null = true;
  }
  return stream;
}

static void destroy_stream(void *stream) { (void)hipStreamDestroy(stream); }

/* A thread's hipStreamPerThread is destroyed when the thread ends. Otherwise every such thread
 * would leak a stream, and the stream's own thread. */
static void create_thread_stream_key(void) {
  if (pthread_key_create(&thread_stream, destroy_stream) != 0)
    rsm_cpu_give_up("the process has no thread-specific key left.");
}

hipStream_t rsm_cpu_resolve_stream(hipStream_t stream) {
  if (stream != hipStreamPerThread)
    return stream && stream != hipStreamLegacy ? stream : null_stream();
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, create_thread_stream_key);
  if (!pthread_getspecific(thread_stream))
    pthread_setspecific(thread_stream, rsm_cpu_new_stream(rsm_cpu_current_device(), true, 0));
  return pthread_getspecific(thread_stream);
}

static struct rsm_cpu_task *append(hipStream_t stream, struct rsm_cpu_work *work,
                                   struct rsm_cpu_task *after) {
  struct rsm_cpu_task *task = rsm_cpu_resize(NULL, sizeof *task);
  *task = (struct rsm_cpu_task){.references = 1, .work = work, .after = after};
  if (work)
    ++work->references;
  if (after)
    ++after->references;
  *(stream->last ? &stream->last->next : &stream->first) = task;
  stream->last = task;
  if (!stream->has_thread && !rsm_start_thread(NULL, run_stream, stream, "hip-stream"))
    rsm_cpu_give_up("cannot start a stream's thread. Raise `ulimit -u`, or `ulimit -s` if the "
                    "program's __shared__ arrays add up to megabytes.");
  stream->has_thread = true;
  pthread_cond_signal(&stream->has_work);
  return task;
}

static bool must_wait_for(hipStream_t stream, hipStream_t other) {
  return other->last && other->device == stream->device &&
         ((stream->is_null && other->blocking) || (stream->blocking && other->is_null));
}

struct rsm_cpu_task *rsm_cpu_enqueue(hipStream_t stream, struct rsm_cpu_work *work,
                                     struct rsm_cpu_task *after) {
  for (hipStream_t other = streams; other; other = other->next)
    if (must_wait_for(stream, other))
      append(stream, NULL, other->last);
  struct rsm_cpu_hardware_queue *queue = work && work->engine ? work->engine : stream->queue;
  if (!queue || (!work && !after))
    return append(stream, work, after);
  if (queue->last && !queue->last->done)
    append(stream, NULL, queue->last);
  rsm_cpu_release_task(queue->last);
  queue->last = append(stream, work, after);
  ++queue->last->references;
  return queue->last;
}

bool rsm_cpu_stream_is_idle(hipStream_t stream) {
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool idle = !stream->first && !stream->capture;
  for (hipStream_t other = streams; other && idle; other = other->next)
    idle = !must_wait_for(stream, other);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return idle;
}

hipError_t rsm_cpu_submit(hipStream_t stream, const struct rsm_cpu_work *work, size_t bytes) {
  struct rsm_cpu_work *copy = memcpy(rsm_cpu_resize(NULL, bytes), work, bytes);
  copy->references = 1;
  pthread_mutex_lock(&rsm_cpu_lock);
  stream = rsm_cpu_resolve_stream(stream);
  bool valid = stream->in_use;
  if (stream->capture)
    rsm_cpu_capture(stream, copy, 0);
  else if (valid)
    rsm_cpu_enqueue(stream, copy, NULL);
  rsm_cpu_release_work(copy);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return rsm_cpu_result(valid ? hipSuccess : hipErrorInvalidHandle);
}
