#include "rma/timelines.h"

#include <stdlib.h>
#include <string.h>

#include "platform/common/naps.h"
#include "world/device.h"

/* Asking the device how far it has come takes several calls' time, so it waits for this many
 * streams, or this many calls on one. */
enum { FEW_STREAMS = 64, FEW_CALLS = 1024 };

struct queued_call {
  uint64_t end;
  struct rsm_uses uses;
};

struct rsm_timeline {
  pthread_mutex_t launching; /* so that calls are counted in the order in which they run */
  uint64_t stream;
  bool taken;
  unsigned threads; /* between rsm_timeline_enter and rsm_timeline_leave */
  uint64_t *counter;
  uint64_t launched;
  struct queued_call *calls; /* that may not have ended */
  size_t call_count, call_room;
};

/* An address that a graph's call names, and the event that the graph records afterwards. */
struct captured_use {
  uintptr_t address;
  hipEvent_t event;
};

struct rsm_timelines {
  pthread_mutex_t lock; /* guards all of this, and is never held during a launch or a wait */
  size_t count;
  struct captured_use *captured;
  size_t captured_count, captured_room;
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

/* Locked. Forgets the calls that have ended, and frees the timelines that have no other. */
static void catch_up(const struct rsm_call *call) {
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
    timeline->taken &= timeline->call_count > 0 || timeline->threads > 0;
  }
  free(reached);
}

/* Locked. The stream's timeline, or else a free one, or null. */
static struct rsm_timeline *find(struct rsm_timelines *all, uint64_t stream) {
  struct rsm_timeline *spare = NULL;
  for (struct rsm_timeline *each = all->each; each < all->each + all->count; ++each) {
    if (each->taken && each->stream == stream)
      return each;
    if (!each->taken && !spare)
      spare = each;
  }
  return spare;
}

/* Locked. */
static struct rsm_timeline *take(const struct rsm_call *call, uint64_t stream) {
  struct rsm_timelines *all = call->world->timelines;
  struct rsm_timeline *timeline = find(all, stream);
  if (!timeline && all->count >= FEW_STREAMS) {
    catch_up(call);
    timeline = find(all, stream);
  }
  if (!timeline && all->count == RSM_TIMELINES)
    rsm_fail(call->world, call->name,
             "%d streams have calls queued, which is the limit. Let some finish first.",
             RSM_TIMELINES);
  if (!timeline) {
    timeline = &all->each[all->count];
    pthread_mutex_init(&timeline->launching, NULL);
    timeline->counter = &call->world->on_device->timelines[all->count++];
  }
  if (!timeline->taken)
    timeline->stream = stream;
  timeline->taken = true;
  ++timeline->threads;
  return timeline;
}

struct rsm_timeline *rsm_timeline_enter(const struct rsm_call *call, hipStream_t stream) {
  /* If the stream is bad, so is the launch, which says why. */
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

static void *regrow(void *items, size_t count, size_t room, size_t size) {
  void *moved = rsm_allocate(room, size);
  if (count > 0)
    memcpy(moved, items, count * size);
  free(items);
  return moved;
}

/* Locked. */
static void make_room(const struct rsm_call *call, struct rsm_timeline *timeline) {
  if (timeline->call_room >= FEW_CALLS)
    catch_up(call);
  if (2 * timeline->call_count < timeline->call_room)
    return;
  timeline->call_room = 2 * timeline->call_room + 1;
  timeline->calls =
      regrow(timeline->calls, timeline->call_count, timeline->call_room, sizeof *timeline->calls);
}

/* Locked. A call that names what the last one did takes its place, as in a loop. */
static void note_call(const struct rsm_call *call, struct rsm_timeline *timeline,
                      struct rsm_uses uses) {
  if (timeline->call_count > 0 &&
      memcmp(&timeline->calls[timeline->call_count - 1].uses, &uses, sizeof uses) == 0)
    --timeline->call_count;
  if (timeline->call_count == timeline->call_room)
    make_room(call, timeline);
  timeline->calls[timeline->call_count++] = (struct queued_call){timeline->launched, uses};
}

struct rsm_mark rsm_timeline_leave(const struct rsm_call *call, struct rsm_timeline *timeline,
                                   unsigned blocks, struct rsm_uses uses) {
  pthread_mutex_lock(&call->world->timelines->lock);
  timeline->launched += blocks;
  if (blocks > 0)
    note_call(call, timeline, uses);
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
  all->captured_room = 2 * kept + USES;
  all->captured = regrow(all->captured, kept, all->captured_room, sizeof *all->captured);
}

void rsm_note_captured_uses(struct rsm_world *world, hipEvent_t event, struct rsm_uses uses) {
  struct rsm_timelines *all = world->timelines;
  pthread_mutex_lock(&all->lock);
  if (all->captured_room - all->captured_count < USES)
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

/* Locked. Null if no graph names any of the bytes. */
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

/* The call may be behind hours of the program's own work, so this is no wait that can time out. */
void rsm_await_mark(const struct rsm_call *call, struct rsm_mark mark) {
  for (int64_t since = rsm_now_us(); !rsm_has_passed(call, mark);)
    rsm_rest(rsm_now_us() - since);
}

void rsm_await_event(const struct rsm_call *call, hipEvent_t event) {
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  rsm_device_check(call, hipEventSynchronize(event), "the wait for a graph");
  rsm_device_leave(call->world, scope);
}

/* Locked. The last call of a timeline that names any of the bytes, if there is one. */
static struct rsm_mark find_use(const struct rsm_timelines *all, size_t index, uintptr_t start,
                                size_t bytes) {
  const struct rsm_timeline *timeline = &all->each[index];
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
    catch_up(call);
  for (size_t i = 0; any_queued && i < all->count; ++i) {
    const struct rsm_mark mark = find_use(all, i, start, bytes);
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
