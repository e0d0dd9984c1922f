/* One thread runs all the waves of a process. In each round they take turns of random length, in
 * random order, and some sit the round out. */
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "device/dispatch.h"
#include "device/host.h"
#include "isa/pending.h"
#include "platform/common/threads.h"

enum {
  LONGEST_TURN = 2048,  /* instructions */
  LATEST_LANDING = 8,   /* rounds for which an instruction that nothing waits for stays pending */
  POLLS_PER_ROUND = 16, /* of all waves together, unless there are more waves */
  YIELDING_US = 300,    /* How long waves poll in vain before the thread naps between rounds. */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_arrived = PTHREAD_COND_INITIALIZER, has_ended = PTHREAD_COND_INITIALIZER;
static struct dispatch *arrivals;

/* These are the thread's own. */
static struct dispatch *dispatches;
static struct cache l2_caches[MOST_DEVICES][L2_CACHES];
static struct wave *waves[MOST_DEVICES * MOST_COMPUTE_UNITS * WAVES_PER_UNIT];
static unsigned wave_count;

/* The start of a kernel is an acquire for the whole device, and its end a release. */
static void begin(struct dispatch *dispatch) {
  prepare_dispatch(dispatch);
  dispatch->started_at_us = now_us();
  for (unsigned i = 0; i < L2_CACHES; ++i)
    cache_reset(&l2_caches[dispatch->device][i], L2_LINES, NULL);
  struct dispatch **link = &dispatches;
  while (*link)
    link = &(*link)->next;
  *link = dispatch;
  dispatch->next = NULL;
}

static void end(struct dispatch *dispatch) {
  for (unsigned i = 0; i < L2_CACHES; ++i)
    cache_write_back(&l2_caches[dispatch->device][i]);
  serve_hostcalls();
  free(dispatch->block);
  struct dispatch **link = &dispatches;
  while (*link != dispatch)
    link = &(*link)->next;
  *link = dispatch->next;
  pthread_mutex_lock(&lock);
  dispatch->is_done = true;
  pthread_cond_broadcast(&has_ended);
  pthread_mutex_unlock(&lock);
}

static void take_arrivals(void) {
  pthread_mutex_lock(&lock);
  while (!arrivals && !dispatches)
    pthread_cond_wait(&has_arrived, &lock);
  while (arrivals) {
    struct dispatch *dispatch = arrivals;
    arrivals = dispatch->next;
    begin(dispatch);
  }
  pthread_mutex_unlock(&lock);
}

/* The oldest kernel takes all the room that it can. */
static void start_workgroups(void) {
  for (struct dispatch *each = dispatches; each; each = each->next)
    for (int unit; each->started < each->group_count &&
                   (unit = take_room(each->device, each->footprint)) >= 0;) {
      const struct workgroup *group =
          start_workgroup(each, (unsigned)unit, &l2_caches[each->device][unit % L2_CACHES]);
      for (unsigned i = 0; i < group->wave_count; ++i)
        waves[wave_count++] = group->waves[i];
    }
}

static void finish_wave(struct workgroup *group) {
  if (--group->unfinished > 0)
    return;
  struct dispatch *dispatch = group->dispatch;
  give_room(dispatch->device, (int)group->compute_unit, dispatch->footprint);
  recycle_workgroup(group);
  if (++dispatch->finished == dispatch->group_count)
    end(dispatch);
}

/* False if the wave has only polled in vain, or waited at a barrier. */
static bool take_turn(struct wave *wave) {
  bool has_worked = wave->vmcnt.count > 0 && wave->state != RUNNING;
  if (wave->state == RUNNING) {
    const unsigned polls = MAX(POLLS_PER_ROUND / wave_count, 1);
    run_wave(wave, 1 + random_below(LONGEST_TURN >> random_below(4)), polls);
    has_worked = wave->has_written || wave->vain_polls == 0;
  }
  if (wave->vmcnt.count == 0 || wave->rounds_to_landing == 0) {
    wave->rounds_to_landing = 1 + random_below(LATEST_LANDING);
  } else if (--wave->rounds_to_landing == 0) {
    /* A running wave's newest stores are not old yet. */
    retire_down_to(wave, &wave->vmcnt, wave->state == RUNNING ? wave->vmcnt.count / 2 : 0);
  }
  return has_worked;
}

static bool run_round(void) {
  bool has_worked = false;
  for (unsigned turns = wave_count; turns > 0 && wave_count > 0; --turns) {
    const unsigned index = random_below(wave_count);
    struct wave *wave = waves[index];
    has_worked |= take_turn(wave);
    if (wave->state == ENDED && wave->vmcnt.count == 0) {
      retire_down_to(wave, &wave->lgkmcnt, 0);
      waves[index] = waves[--wave_count];
      finish_wave(wave->group);
    }
  }
  return has_worked;
}

static void enforce_time_limit(int64_t now) {
  const int64_t limit_ms = settings()->time_limit_ms;
  if (!dispatches || limit_ms == 0 || (now - dispatches->started_at_us) / 1000 < limit_ms)
    return;
  for (unsigned i = 0; i < MIN(wave_count, 32); ++i) {
    char *place = describe_wave(waves[i]);
    dprintf(STDERR_FILENO, "softgpu: process %d: %s\n", getpid(), place);
    free(place);
  }
  fail("%s has run for longer than SOFTGPU_TIME_LIMIT. Of its %lu workgroups, %lu have started and "
       "%lu have ended.",
       dispatches->kernel->name, dispatches->group_count, dispatches->started,
       dispatches->finished);
}

static void *schedule(void *unused) {
  prctl(PR_SET_TIMERSLACK, 5000);
  for (int64_t worked_at = 0;;) {
    take_arrivals();
    const int64_t began = now_us();
    start_workgroups();
    const bool has_worked = run_round();
    serve_hostcalls();
    const int64_t now = now_us();
    enforce_time_limit(now);
    /* What the waves wait for is another thread's work, which may need this core. */
    if (has_worked)
      worked_at = now;
    else if (now - worked_at < YIELDING_US)
      sched_yield();
    else
      usleep((unsigned)MIN(MAX((now - worked_at) / 16, now - began), 300));
  }
  return unused;
}

static void start_thread(void) {
  if (!rsm_start_thread(NULL, schedule, NULL, "softgpu"))
    fail("cannot start a thread. Raise `ulimit -u`.");
}

void run_dispatch(struct dispatch *dispatch) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_thread);
  pthread_mutex_lock(&lock);
  dispatch->next = arrivals;
  arrivals = dispatch;
  pthread_cond_signal(&has_arrived);
  while (!dispatch->is_done)
    pthread_cond_wait(&has_ended, &lock);
  pthread_mutex_unlock(&lock);
}
