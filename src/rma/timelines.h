/* Tells how far each stream has come with this library's calls, and what memory they name.
 *
 * A timeline is a counter in device memory, which every workgroup of a stream call raises as it
 * ends. The host counts the workgroups that it has launched, and so knows which value each call
 * will bring. An event would tell the same, but recording one costs half a small call's time. */
#pragma once

#include "world/world.h"

/* The end of a call: the moment when `counter` reaches `value`. */
struct rsm_mark {
  uint64_t *counter; /* or null, for a moment that has passed */
  uint64_t value;
};

/* The buffers that a call names; null for the rest. */
struct rsm_uses {
  const void *addresses[6];
};

struct rsm_timeline;

void rsm_timelines_open(struct rsm_world *world);
void rsm_timelines_close(struct rsm_world *world);

/* Keeps other threads' calls off the stream until rsm_timeline_leave. Null, and nothing to leave,
 * if the stream is being captured. The job's device must be current. */
struct rsm_timeline *rsm_timeline_enter(const struct rsm_call *call, hipStream_t stream);

/* The same for any two calls that went to one stream, and for no others. */
uint64_t rsm_timeline_stream(const struct rsm_timeline *timeline);

/* For the kernels to raise. */
uint64_t *rsm_timeline_counter(const struct rsm_timeline *timeline);

/* After launching so many `blocks`. */
struct rsm_mark rsm_timeline_leave(const struct rsm_call *call, struct rsm_timeline *timeline,
                                   unsigned blocks, struct rsm_uses uses);

/* For a captured call whose graph records `event` after it. */
void rsm_note_captured_uses(struct rsm_world *world, hipEvent_t event, struct rsm_uses uses);
void rsm_forget_captured_uses(struct rsm_world *world, hipEvent_t event);

bool rsm_has_passed(const struct rsm_call *call, struct rsm_mark mark);
void rsm_await_mark(const struct rsm_call *call, struct rsm_mark mark);
void rsm_await_event(const struct rsm_call *call, hipEvent_t event);

/* Waits for the queued calls that name any of these bytes. It waits for no others, since they may
 * be waiting for what the caller does next; but a graph's event stands for its team's last call. */
void rsm_await_uses(const struct rsm_call *call, uintptr_t start, size_t bytes);
