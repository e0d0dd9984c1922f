/* The host's records of queued calls. A function marked "Locked" needs rsm_timelines.lock. */
#include "rma/timelines.h"

#include <stdlib.h>
#include <string.h>

#include "platform/common/threads.h"
#include "world/device.h"
#include "world/failure.h"

/* Reading the device's counters takes as long as several calls. So the records are pruned only once
 * there are this many streams, or this many calls on one stream. */
enum { STREAMS_BEFORE_POLL = 64, CALLS_BEFORE_POLL = 1024 };

struct queued_call {
  uint64_t end; /* the value of its mark */
  struct rsm_uses uses;
};

struct rsm_timeline {
  pthread_mutex_t launching; /* held across a launch, so that marks follow the stream's order */
  uint64_t stream;
  bool in_use;
  unsigned threads; /* that are between rsm_timeline_enter and rsm_timeline_leave */
  uint64_t *counter;
  uint64_t launched;         /* workgroups, in all */
  struct queued_call *calls; /* that may not have ended */
  size_t call_count, call_capacity;
};

/* An address that a captured call uses, and the event that the graph records afterwards. */
struct captured_use {
  uintptr_t address;
  hipEvent_t event;
};

struct rsm_timelines {
  pthread_mutex_t lock; /* It is never held during a launch or a wait. */
  size_t count;
  struct captured_use *captured;
  size_t captured_count, captured_capacity;
  struct rsm_timeline each[RSM_TIMELINES];
};

void rsm_timelines_open(struct rsm_world *world) {
  world->timelines = rsm_allocate(1, sizeof *world->timelines);
  pthread_mutex_init(&world->timelines->lock, NULL);
}

void rsm_timelines_close(struct rsm_world *world) {
  struct rsm_timelines *all = world->timelines;
  if (!all)
    return;
  for (size_t i = 0; i < all->count; ++i)
    free(all->each[i].calls);
  free(all->captured);
  free(all);
}

/* Locked. Forgets the calls that have ended, and frees the timelines that have no call left. */
static void drop_finished_calls(const struct rsm_call *call) {
  struct rsm_timelines *all = call->world->timelines;
  uint64_t *reached = rsm_allocate(all->count, sizeof *reached);
  rsm_copy(call, reached, call->world->on_device->timelines, all->count * sizeof *reached);
  for (size_t i = 0; i < all->count; ++i) {
    struct rsm_timeline *timeline = &all->each[i];
    size_t ended = 0;
    while (ended < timeline->call_count && timeline->calls[ended].end <= reached[i])
      ++ended;
    timeline->call_count -= ended;
    if (ended > 0)
      memmove(timeline->calls, timeline->calls + ended,
              timeline->call_count * sizeof *timeline->calls);
    timeline->in_use &= timeline->call_count > 0 || timeline->threads > 0;
  }
  free(reached);
}

/* Locked. Gives the stream's timeline, or else a free one, or null. */
static struct rsm_timeline *find(struct rsm_timelines *all, uint64_t stream) {
  struct rsm_timeline *unused = NULL;
  for (struct rsm_timeline *each = all->each; each < all->each + all->count; ++each) {
    if (each->in_use && each->stream == stream)
      return each;
    if (!each->in_use && !unused)
      unused = each;
  }
  return unused;
}

/* Locked. */
static struct rsm_timeline *take(const struct rsm_call *call, uint64_t stream) {
  struct rsm_timelines *all = call->world->timelines;
  struct rsm_timeline *timeline = find(all, stream);
  if (!timeline && all->count >= STREAMS_BEFORE_POLL) {
    drop_finished_calls(call);
    timeline = find(all, stream);
  }
  if (!timeline && all->count == RSM_TIMELINES) {
    rsm_raise_failure(call->world, ROCSHMEM_FAILURE_MISUSE, call->name,
                      "%d streams have calls queued, which is the limit. Let some finish first.",
                      RSM_TIMELINES);
    timeline = all->each; /* In a world that has failed, no mark is awaited. */
  }
  if (!timeline) {
    timeline = &all->each[all->count];
    pthread_mutex_init(&timeline->launching, NULL);
    timeline->counter = &call->world->on_device->timelines[all->count++];
  }
  if (!timeline->in_use)
    timeline->stream = stream;
  timeline->in_use = true;
  ++timeline->threads;
  return timeline;
}

struct rsm_timeline *rsm_timeline_enter(const struct rsm_call *call, hipStream_t stream) {
  /* If the stream is bad, the launch will fail too, and report it. */
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  (void)hipStreamIsCapturing(stream, &capture);
  if (capture != hipStreamCaptureStatusNone)
    return NULL;
  uint64_t identity = rsm_stream_identity(stream);
  pthread_mutex_lock(&call->world->timelines->lock);
  struct rsm_timeline *timeline = take(call, identity);
  pthread_mutex_unlock(&call->world->timelines->lock);
  pthread_mutex_lock(&timeline->launching);
  return timeline;
}

uint64_t rsm_timeline_stream(const struct rsm_timeline *timeline) { return timeline->stream; }

uint64_t *rsm_timeline_counter(const struct rsm_timeline *timeline) {
  return timeline ? timeline->counter : NULL;
}

/* Locked. A call with the same buffers as the last one replaces its record, as in a loop. */
static void record_call(const struct rsm_call *call, struct rsm_timeline *timeline,
                        struct rsm_uses uses) {
  if (timeline->call_count > 0 &&
      memcmp(&timeline->calls[timeline->call_count - 1].uses, &uses, sizeof uses) == 0)
    --timeline->call_count;
  const bool is_full = timeline->call_count == timeline->call_capacity;
  if (is_full && timeline->call_capacity >= CALLS_BEFORE_POLL)
    drop_finished_calls(call);
  if (is_full && 2 * timeline->call_count >= timeline->call_capacity) {
    timeline->call_capacity = 2 * timeline->call_capacity + 1;
    timeline->calls =
        rsm_reallocate(timeline->calls, timeline->call_capacity, sizeof *timeline->calls);
  }
  timeline->calls[timeline->call_count++] = (struct queued_call){timeline->launched, uses};
}

struct rsm_mark rsm_timeline_leave(const struct rsm_call *call, struct rsm_timeline *timeline,
                                   unsigned workgroups, struct rsm_uses uses) {
  pthread_mutex_lock(&call->world->timelines->lock);
  timeline->launched += workgroups;
  if (workgroups > 0)
    record_call(call, timeline, uses);
  const struct rsm_mark mark = {timeline->counter, timeline->launched};
  --timeline->threads;
  pthread_mutex_unlock(&call->world->timelines->lock);
  pthread_mutex_unlock(&timeline->launching);
  return mark;
}

enum { USES = sizeof(struct rsm_uses) / sizeof(void *) };

static int compare_uses(const void *one, const void *other) {
  return memcmp(one, other, sizeof(struct captured_use));
}

/* Locked. Drops repeats, since a program may capture the same calls again and again. */
static void make_room_for_captured(struct rsm_timelines *all) {
  if (all->captured_count > 0)
    qsort(all->captured, all->captured_count, sizeof *all->captured, compare_uses);
  size_t kept = 0;
  for (size_t i = 0; i < all->captured_count; ++i)
    if (kept == 0 || compare_uses(&all->captured[kept - 1], &all->captured[i]) != 0)
      all->captured[kept++] = all->captured[i];
  all->captured_count = kept;
  all->captured_capacity = 2 * kept + USES;
  all->captured = rsm_reallocate(all->captured, all->captured_capacity, sizeof *all->captured);
}

void rsm_note_captured_uses(struct rsm_world *world, hipEvent_t event, struct rsm_uses uses) {
  struct rsm_timelines *all = world->timelines;
  pthread_mutex_lock(&all->lock);
  if (all->captured_capacity - all->captured_count < USES)
    make_room_for_captured(all);
  for (int i = 0; i < USES; ++i)
    if (uses.addresses[i])
      all->captured[all->captured_count++] =
          (struct captured_use){(uintptr_t)uses.addresses[i], event};
  pthread_mutex_unlock(&all->lock);
}

/* Locked. Forgets the uses of these bytes that go with `event`. */
static void forget_captured(struct rsm_timelines *all, hipEvent_t event, uintptr_t start,
                            size_t bytes) {
  size_t kept = 0;
  for (size_t i = 0; i < all->captured_count; ++i)
    if (all->captured[i].event != event || all->captured[i].address - start >= bytes)
      all->captured[kept++] = all->captured[i];
  all->captured_count = kept;
}

void rsm_forget_captured_uses(struct rsm_world *world, hipEvent_t event) {
  pthread_mutex_lock(&world->timelines->lock);
  forget_captured(world->timelines, event, 0, SIZE_MAX);
  pthread_mutex_unlock(&world->timelines->lock);
}

/* Locked. Gives null if no graph uses any of the bytes. */
static hipEvent_t find_captured(const struct rsm_timelines *all, uintptr_t start, size_t bytes) {
  for (size_t i = 0; i < all->captured_count; ++i)
    if (all->captured[i].address - start < bytes)
      return all->captured[i].event;
  return NULL;
}

bool rsm_has_passed(const struct rsm_call *call, struct rsm_mark mark) {
  uint64_t reached = mark.value;
  if (mark.counter)
    rsm_copy(call, &reached, mark.counter, sizeof reached);
  return reached >= mark.value;
}

/* The call may be queued behind hours of the program's own work, so this wait never times out. */
void rsm_await_mark(const struct rsm_call *call, struct rsm_mark mark) {
  for (int64_t since = rsm_now_us(); !rsm_has_passed(call, mark);
       rsm_back_off(rsm_now_us() - since))
    if (rsm_has_failed(call->world)) {
      rsm_await_stopped_kernels(call->world);
      return;
    }
}

void rsm_await_stopped_kernels(const struct rsm_world *world) {
  const struct rsm_device_scope scope = rsm_device_enter(world);
  (void)hipDeviceSynchronize();
  rsm_device_leave(world, scope);
}

void rsm_await_event(const struct rsm_call *call, hipEvent_t event) {
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  rsm_device_check(call, hipEventSynchronize(event), "the wait for a graph");
  rsm_device_leave(call->world, scope);
}

/* Locked. Gives the mark of a timeline's last call that uses any of the bytes, if there is one. */
static struct rsm_mark find_use(const struct rsm_timeline *timeline, uintptr_t start,
                                size_t bytes) {
  for (size_t call = timeline->call_count; call-- > 0;)
    for (int i = 0; i < USES; ++i)
      if ((uintptr_t)timeline->calls[call].uses.addresses[i] - start < bytes)
        return (struct rsm_mark){timeline->counter, timeline->calls[call].end};
  return (struct rsm_mark){0};
}

void rsm_await_uses(const struct rsm_call *call, uintptr_t start, size_t bytes) {
  struct rsm_timelines *all = call->world->timelines;
  pthread_mutex_lock(&all->lock);
  bool any_queued = false;
  for (size_t i = 0; i < all->count; ++i)
    any_queued |= all->each[i].call_count > 0;
  if (any_queued)
    drop_finished_calls(call);
  for (size_t i = 0; any_queued && i < all->count; ++i) {
    const struct rsm_mark mark = find_use(&all->each[i], start, bytes);
    pthread_mutex_unlock(&all->lock);
    rsm_await_mark(call, mark);
    pthread_mutex_lock(&all->lock);
  }
  for (hipEvent_t event; (event = find_captured(all, start, bytes));) {
    forget_captured(all, event, start, bytes);
    pthread_mutex_unlock(&all->lock);
    rsm_await_event(call, event);
    pthread_mutex_lock(&all->lock);
  }
  pthread_mutex_unlock(&all->lock);
}
