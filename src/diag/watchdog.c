#include "diag/watchdog.h"
#include "diag/problem.h"

#include <stdlib.h>

#include "base/status_signal.h"
#include "diag/hang_query.h"
#include "diag/stalls.h"
#include "diag/stranded.h"
#include "world/failure.h"

enum {
  TICK_MS = 20,
  DEPARTED_MS = 2000, /* Once a PE has left, waits this long are surveyed. */
  /* From the end of a survey to the next. */
  SURVEY_AFTER_DEPARTURE_MS = 100,
  SURVEY_FOR_WARNING_MS = 5000,
  JAM_MS = 2000,
  PRINTING_MS = 300, /* for the other PEs, before a launcher ends them with this one */
};

struct rsm_watchdog {
  pthread_t thread;
  atomic_bool stopping, expects_departures;
  int64_t started_at;
  bool any_pe_left;
  unsigned refusals_printed;
  unsigned signals_heard;
  /* A survey has this PE's waits answer as in a roll call, but no other PE hears of it. */
  int64_t survey_ends_at; /* or 0 */
  int64_t surveyed_at;
  int64_t warned_at; /* or 0 */
  struct rsm_suspicion suspicion;
  struct rsm_hang_query roll;
  int64_t end_at; /* or 0 */
};

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#define STORE(word, value) __atomic_store_n(&(word), value, __ATOMIC_RELAXED)

static void print_problem(const struct rsm_world *world, enum rsm_log_level level,
                          const struct rsm_report *report) {
  rsm_log(level, rsm_report_call(report), "%s Met in %s.",
          rsm_problem_text(world, report->problem).text, rsm_report_position(report).text);
}

static void print_kernel_problems(struct rsm_world *world) {
  struct rsm_reports *reports = world->reports;
  unsigned *printed = &world->watchdog->refusals_printed;
  while (*printed < RSM_REFUSAL_REPORTS && LOAD(reports->refusals[*printed].ready)) {
    print_problem(world, RSM_ERROR, &reports->refusals[*printed]);
    if (++*printed == RSM_REFUSAL_REPORTS)
      rsm_log(RSM_WARNING, "watchdog",
              "further refused calls in kernels return their status without a message.");
  }
  if (LOAD(reports->failure.ready)) {
    print_problem(world, RSM_FATAL, &reports->failure);
    rsm_fail_world(world, RSM_OWN_FAILURE, EXIT_FAILURE);
  }
}

static bool is_ending(const struct rsm_watchdog *watchdog) {
  return watchdog->end_at || watchdog->roll.purpose == RSM_QUERY_FOR_ENDING;
}

static void finish_roll_call(struct rsm_world *world) {
  struct rsm_watchdog *watchdog = world->watchdog;
  if (watchdog->roll.purpose == RSM_QUERY_FOR_ENDING)
    watchdog->end_at = rsm_now_ms() + PRINTING_MS;
  rsm_hang_query_finish(world, &watchdog->roll);
}

static void print_departures(const struct rsm_world *world, const char *waiter) {
  uint8_t remaining[RSM_MAX_PES / 8] = {0};
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (!rsm_has_departed(world, pe))
      rsm_add_pe(remaining, pe);
  rsm_log(RSM_FATAL, "watchdog",
          "%s exited without finishing rocshmem_finalize, and %s PE is still waiting. "
          "Ending the job.",
          rsm_absentees(world->n_pes, remaining).text, waiter);
}

static void time_out(struct rsm_world *world) {
  rsm_log(RSM_FATAL, "watchdog",
          "a wait timed out after ROCSHMEM_TIMEOUT (%s). Each PE lists its waits before the job "
          "ends; look first at a PE that others wait for, or that has none.",
          world->config.timeout_ms.text);
  rsm_hang_query_start(world, &world->watchdog->roll, RSM_QUERY_FOR_ENDING);
}

static void warn(struct rsm_world *world, int64_t now) {
  rsm_log(RSM_WARNING, "watchdog",
          "a wait has lasted %d s, and may never end. To have every PE list its waits, send one "
          "of them SIGUSR1; to end such a job, set ROCSHMEM_TIMEOUT.",
          RSM_WARNING_MS / 1000);
  world->watchdog->warned_at = now;
  world->watchdog->roll.warns = true;
  rsm_hang_query_start(world, &world->watchdog->roll, RSM_QUERY_FOR_WARNING);
}

static void finish_survey(struct rsm_world *world, int64_t now) {
  struct rsm_watchdog *watchdog = world->watchdog;
  const int64_t timeout_ms = world->config.timeout_ms.value;
  const struct rsm_stall_list list = rsm_read_stalls(world->reports);
  bool timed_out = false;
  bool warns = false;
  for (size_t i = 0; i < list.count; ++i) {
    const int64_t waited_ms = list.each[i].waited_ms;
    timed_out |= timeout_ms && waited_ms > timeout_ms;
    /* A wait that is older than the last warning was listed with it. */
    warns |= !timeout_ms && waited_ms > RSM_WARNING_MS &&
             (!watchdog->warned_at || waited_ms < now - watchdog->warned_at);
  }
  if (watchdog->any_pe_left && rsm_is_stranded(world, &watchdog->suspicion, list)) {
    print_departures(world, "this");
    rsm_hang_query_start(world, &watchdog->roll, RSM_QUERY_FOR_ENDING);
  } else if (timed_out) {
    time_out(world);
  } else if (warns) {
    warn(world, now);
  }
  free(list.each);
  watchdog->survey_ends_at = 0;
  watchdog->surveyed_at = now;
}

/* A wait that passes reports->limit_ms raises a flag, but says no more until it is asked. */
static void mind_long_waits(struct rsm_world *world, int64_t now) {
  struct rsm_watchdog *watchdog = world->watchdog;
  const bool overdue = LOAD(world->reports->overdue);
  const int64_t rest_ms = watchdog->any_pe_left ? SURVEY_AFTER_DEPARTURE_MS : SURVEY_FOR_WARNING_MS;
  if (overdue && world->config.timeout_ms.value && !watchdog->any_pe_left) {
    time_out(world);
  } else if (watchdog->roll.purpose != RSM_NO_HANG_QUERY) {
    watchdog->survey_ends_at = 0; /* The two share the answers. */
  } else if (watchdog->survey_ends_at) {
    if (now >= watchdog->survey_ends_at)
      finish_survey(world, now);
  } else if (overdue && now - watchdog->surveyed_at >= rest_ms) {
    STORE(world->reports->overdue, 0);
    rsm_call_stalls(world->reports);
    watchdog->survey_ends_at = now + RSM_ANSWER_MS;
  }
}

static void note_departure(struct rsm_world *world, int pe) {
  rsm_presence_note_departure(world, pe);
  world->watchdog->any_pe_left = true;
  if (world->reports->limit_ms > DEPARTED_MS)
    STORE(world->reports->limit_ms, DEPARTED_MS);
}

static void end_with(struct rsm_world *world, const struct rsm_notice *notice) {
  finish_roll_call(world);
  if (notice->kind == RSM_NOTICE_LOST)
    rsm_log(RSM_FATAL, "watchdog",
            "PE %d on %s has died: it crashed, was killed, exited with an error, or can no "
            "longer be reached. Ending the job.",
            notice->pe, world->peers[notice->pe].node.name);
  else if (notice->kind == RSM_NOTICE_FAILED && !world->watchdog->end_at)
    rsm_log(RSM_FATAL, "watchdog", "PE %d has ended the job; its message says why.", notice->pe);
  rsm_fail_world(world, RSM_ENDED_BY_PEER,
                 notice->kind == RSM_NOTICE_EXIT ? notice->status : EXIT_FAILURE);
}

/* With no launcher each PE has a log of its own, so each must name the one that left. */
static void hear_roll(struct rsm_world *world, const struct rsm_notice *notice) {
  struct rsm_watchdog *watchdog = world->watchdog;
  const bool was_ending = is_ending(watchdog);
  rsm_hang_query_receive(world, &watchdog->roll, notice);
  if (!was_ending && is_ending(watchdog) && watchdog->any_pe_left)
    print_departures(world, "another");
}

static void handle_notice(struct rsm_world *world, const struct rsm_notice *notice) {
  if (notice->kind == RSM_NOTICE_LEFT ||
      (notice->kind == RSM_NOTICE_LOST && world->watchdog->expects_departures))
    note_departure(world, notice->pe);
  else if (notice->kind >= RSM_NOTICE_PING)
    rsm_presence_hear(world, notice, rsm_is_stuck(&world->watchdog->suspicion));
  else if (notice->kind > RSM_NOTICE_LOST && !world->watchdog->end_at)
    hear_roll(world, notice);
  else if (notice->kind <= RSM_NOTICE_LOST && rsm_claim_ending())
    end_with(world, notice);
}

/* Comes before a time-out, so that it can explain one. */
static void look_for_jam(struct rsm_world *world, int64_t now) {
  int64_t patience =
      world->config.timeout_ms.value ? world->config.timeout_ms.value / 2 : RSM_WARNING_MS;
  if (world->config.check.value && patience > JAM_MS)
    patience = JAM_MS;
  struct rsm_starvation jam = rsm_executor_find_starvation(now, patience);
  /* A late peer looks the same, so a time-out that the user has set is the limit. */
  bool fatal = jam.kind == RSM_LASTING_STARVATION && world->config.check.value &&
               !world->config.timeout_ms.value;
  if (fatal || jam.kind == RSM_POSSIBLE_STARVATION)
    rsm_log(fatal ? RSM_FATAL : RSM_WARNING, "the CPU executor", "%s", jam.text);
  if (fatal)
    rsm_hang_query_start(world, &world->watchdog->roll, RSM_QUERY_FOR_ENDING);
}

static void *watch(void *data) {
  struct rsm_world *world = data;
  struct rsm_watchdog *watchdog = world->watchdog;
  while (!watchdog->stopping) {
    struct rsm_notice notice;
    bool noticed = rsm_links_listen(&world->links, TICK_MS, &notice);
    print_kernel_problems(world);
    if (noticed)
      handle_notice(world, &notice);

    int64_t now = rsm_now_ms();
    STORE(world->reports->now_ms, (uint32_t)(now - watchdog->started_at) | 1);
    look_for_jam(world, now);
    rsm_presence_ping(world);
    if (!is_ending(watchdog))
      mind_long_waits(world, now);
    if (watchdog->signals_heard != rsm_status_signals() && !is_ending(watchdog)) {
      watchdog->signals_heard = rsm_status_signals();
      rsm_hang_query_start(world, &watchdog->roll, RSM_QUERY_FOR_STATUS);
    }
    if (rsm_hang_query_advance(world, &watchdog->roll))
      finish_roll_call(world);
    if (watchdog->end_at && now >= watchdog->end_at)
      rsm_fail_world(world, RSM_OWN_FAILURE, EXIT_FAILURE);
  }
  world->presence.can_ask = false;
  print_kernel_problems(world);
  finish_roll_call(world);
  if (watchdog->end_at)
    rsm_fail_world(world, RSM_OWN_FAILURE, EXIT_FAILURE);
  return NULL;
}

void rsm_watchdog_prepare(struct rsm_world *world) {
  world->reports->now_ms = 1;
  world->reports->limit_ms =
      world->config.timeout_ms.value ? (uint64_t)world->config.timeout_ms.value : RSM_WARNING_MS;
}

rsm_status rsm_watchdog_start(struct rsm_world *world, const char *call_name) {
  world->watchdog = rsm_allocate(1, sizeof *world->watchdog);
  world->watchdog->started_at = rsm_now_ms();
  world->watchdog->signals_heard = rsm_status_signals();
  if (rsm_start_thread(&world->watchdog->thread, watch, world, "rocshmem-watch")) {
    rsm_take_status_signal();
    return RSM_OK;
  }
  free(world->watchdog);
  world->watchdog = NULL;
  return RSM_REFUSE(call_name, "cannot start the watchdog thread. Raise `ulimit -u`.");
}

void rsm_watchdog_expect_departures(struct rsm_world *world) {
  if (world->watchdog)
    world->watchdog->expects_departures = true;
}

void rsm_watchdog_stop(struct rsm_world *world) {
  if (!world->watchdog)
    return;
  world->watchdog->stopping = true;
  pthread_join(world->watchdog->thread, NULL);
  rsm_return_status_signal();
  free(world->watchdog);
  world->watchdog = NULL;
}
