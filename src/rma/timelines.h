/* Tracks how far each stream has come with this library's calls, and which buffers those use.
 *
 * A stream's timeline is a counter in device memory. Every workgroup of a stream call adds one to
 * it as it ends. The host counts the workgroups that it launches, and so knows each call's mark:
 * the value at which that call has ended.
 *
 *   the stream      | call A, 4 workgroups | call B, 1 | call C, 8 workgroups |
 *   the counter     0 ...................> 4 ........> 5 ..................> 13
 *   the host keeps        mark 4, A's buffers    mark 5, B's    mark 13, C's buffers
 *
 *   a launch   1. rsm_timeline_enter   finds the stream's timeline, and locks it
 *              2. the caller launches  its kernels, which get rsm_timeline_counter
 *              3. rsm_timeline_leave   records the mark and the buffers, and unlocks
 *   a free     rsm_await_uses          polls for the mark of the last call that uses the memory
 *
 * An event would tell the same, but recording one costs half a small call's time. A captured call
 * has no timeline, because the host cannot know how often its graph runs. */
#pragma once

#include "world/world.h"

/* The end of a call: the moment when `counter` reaches `value`. */
struct rsm_mark {
  uint64_t *counter; /* or null, for a moment that has passed */
  uint64_t value;
};

/* The buffers that a call uses. Spare entries are null. */
struct rsm_uses {
  const void *addresses[8];
};

void rsm_timelines_open(struct rsm_world *world);
void rsm_timelines_close(struct rsm_world *world);

/* Keeps other threads' calls off the stream until rsm_timeline_leave. Gives null, which needs no
 * leave, if the stream is being captured. The world's device must be current. */
struct rsm_timeline *rsm_timeline_enter(const struct rsm_call *call, hipStream_t stream);

/* Gives a number that is equal for two calls only if they went to the same stream. */
uint64_t rsm_timeline_stream(const struct rsm_timeline *timeline);

/* Gives null for a null timeline. */
uint64_t *rsm_timeline_counter(const struct rsm_timeline *timeline);

/* `workgroups` is the number that the call has launched. Gives the call's mark. */
struct rsm_mark rsm_timeline_leave(const struct rsm_call *call, struct rsm_timeline *timeline,
                                   unsigned workgroups, struct rsm_uses uses);

/* These track the buffers of captured calls, whose graph records `event` after them. */
void rsm_note_captured_uses(struct rsm_world *world, hipEvent_t event, struct rsm_uses uses);
void rsm_forget_captured_uses(struct rsm_world *world, hipEvent_t event);

bool rsm_has_passed(const struct rsm_call *call, struct rsm_mark mark);
void rsm_await_mark(const struct rsm_call *call, struct rsm_mark mark);
void rsm_await_event(const struct rsm_call *call, hipEvent_t event);

/* For a world that has failed. A stopped kernel counts on no timeline, so this waits for all work
 * on the device. */
void rsm_await_stopped_kernels(const struct rsm_world *world);

/* Waits for the queued calls that use any of these bytes. It waits for no other calls, since those
 * may be waiting for what the caller does next. The exception is a captured collective: its event
 * stands for the last call of its team. */
void rsm_await_uses(const struct rsm_call *call, uintptr_t start, size_t bytes);
