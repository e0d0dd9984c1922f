/* The watchdog's loop, and what it does about each notice, report and long wait. */
#include "diag/watchdog.h"

#include <stdlib.h>

#include "diag/hang_query.h"
#include "diag/problem.h"
#include "diag/stalls.h"
#include "world/device.h"
#include "world/failure.h"

enum {
  TICK_MS = 20,
  DEPARTED_MS = 2000, /* Once a PE has left, a wait this long starts a survey. */
  /* The time from the end of a survey to the next. */
  SURVEY_AFTER_DEPARTURE_MS = 100,
  SURVEY_FOR_WARNING_MS = 5000,
  STARVATION_MS = 2000, /* With ROCSHMEM_CHECK, starvation is reported after at most this long. */
  PRINTING_MS = 300,    /* The other PEs get this long to print, before a launcher kills them. */
  HELD_COPY_MS = 10000, /* A transport's copy that lasts this long draws a warning. */
  HEARING_MS = 2000,    /* for the message of the PE that has started to fail a recoverable job */
};

struct copier_watch {
  unsigned call; /* liveness.copier_calls, as last seen */
  int64_t seen_at;
  int64_t lasted_ms;
};

/* Times are in rsm_now_ms(). */
struct rsm_watchdog {
  pthread_t thread;
  atomic_bool stopping, expects_departures;
  int64_t started_at;
  bool any_pe_left;
  unsigned refusals_printed;
  unsigned signals_seen;
  int64_t survey_ends_at; /* or 0 if no survey runs; see stalls.h */
  int64_t surveyed_at;
  int64_t warned_at; /* of the last warning about a long wait, or 0 */
  struct rsm_survey_history history;
  struct rsm_hang_query query;
  int64_t end_at;                     /* when this PE will end the job, or 0 */
  rocshmem_failure_cause_t own_cause; /* if this PE has started to end it */
  bool has_marked_stop;
  struct copier_watch copiers[RSM_WATCHED_COPIERS];
};

static void print_problem(const struct rsm_world *world, enum rsm_log_level level,
                          const struct rsm_report *report) {
  rsm_log(level, rsm_report_call(report), "%s Met in %s.",
          rsm_problem_text(world, report->problem).text, rsm_report_position(report).text);
}

/* The acquire loads of `ready` pair with the release in a kernel's post_report. */
static void print_kernel_problems(struct rsm_world *world) {
  struct rsm_reports *reports = world->reports;
  unsigned *printed = &world->watchdog->refusals_printed;
  while (*printed < RSM_REFUSAL_REPORTS &&
         __atomic_load_n(&reports->refusals[*printed].ready, __ATOMIC_ACQUIRE)) {
    print_problem(world, RSM_ERROR, &reports->refusals[*printed]);
    rsm_forget_errors(); /* A refusal is no part of a later failure's message. */
    if (++*printed == RSM_REFUSAL_REPORTS)
      rsm_log(RSM_WARNING, "watchdog",
              "further refused calls in kernels return their status without a message.");
  }
  if (!rsm_has_failed(world) && __atomic_load_n(&reports->failure.ready, __ATOMIC_ACQUIRE)) {
    print_problem(world, RSM_FATAL, &reports->failure);
    rsm_fail_job(world, ROCSHMEM_FAILURE_MISUSE, world->pe, true);
  }
}

static bool is_ending(const struct rsm_watchdog *watchdog) {
  return watchdog->end_at || watchdog->query.purpose == RSM_QUERY_FOR_ENDING;
}

static void finish_hang_query(struct rsm_world *world) {
  struct rsm_watchdog *watchdog = world->watchdog;
  if (watchdog->query.purpose == RSM_QUERY_FOR_ENDING)
    watchdog->end_at =
        rsm_now_ms() + (world->is_recoverable && !watchdog->own_cause ? HEARING_MS : PRINTING_MS);
  rsm_hang_query_finish(world, &watchdog->query);
}

static const char *consequence(const struct rsm_world *world) {
  return world->is_recoverable ? "" : " Ending the job.";
}

static void print_departures(const struct rsm_world *world, const char *waiter) {
  uint8_t remaining[RSM_MAX_PES / 8] = {0};
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (!rsm_has_departed(world, pe))
      rsm_add_pe(remaining, pe);
  rsm_log(RSM_FATAL, "watchdog", "%s %s, and %s PE is still waiting.%s",
          rsm_missing_pes(world->n_pes, remaining).text,
          world->is_recoverable ? "left early" : "exited without finishing rocshmem_finalize",
          waiter, consequence(world));
}

static void start_ending(struct rsm_world *world, rocshmem_failure_cause_t cause) {
  world->watchdog->own_cause = cause;
  rsm_hang_query_start(world, &world->watchdog->query, RSM_QUERY_FOR_ENDING);
}

static void time_out(struct rsm_world *world) {
  rsm_log(RSM_FATAL, "watchdog",
          "a wait timed out after ROCSHMEM_TIMEOUT (%s). Each PE lists its waits before the job "
          "ends; look first at a PE that others wait for, or that has none.",
          world->config.timeout_ms.text);
  start_ending(world, ROCSHMEM_FAILURE_TIMEOUT);
}

static void warn(struct rsm_world *world, int64_t now) {
  rsm_log(RSM_WARNING, "watchdog",
          "a wait has lasted %d s, and may never end. To have every PE list its waits, send one "
          "of them SIGUSR1; to end such a job, set ROCSHMEM_TIMEOUT.",
          RSM_WARNING_MS / 1000);
  world->watchdog->warned_at = now;
  world->watchdog->query.has_warned = true;
  rsm_hang_query_start(world, &world->watchdog->query, RSM_QUERY_FOR_WARNING);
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
  if (watchdog->any_pe_left && rsm_is_stranded(world, &watchdog->history, list)) {
    print_departures(world, "this");
    start_ending(world, ROCSHMEM_FAILURE_LOST_PE);
  } else if (timed_out) {
    time_out(world);
  } else if (warns) {
    warn(world, now);
  }
  free(list.each);
  watchdog->survey_ends_at = 0;
  watchdog->surveyed_at = now;
}

/* A wait that passes reports->limit_ms only sets `overdue`. A survey finds out which wait it is. */
static void check_long_waits(struct rsm_world *world, int64_t now) {
  struct rsm_watchdog *watchdog = world->watchdog;
  const bool overdue = __atomic_load_n(&world->reports->overdue, __ATOMIC_ACQUIRE);
  const int64_t interval_ms =
      watchdog->any_pe_left ? SURVEY_AFTER_DEPARTURE_MS : SURVEY_FOR_WARNING_MS;
  if (overdue && world->config.timeout_ms.value && !watchdog->any_pe_left) {
    time_out(world);
  } else if (watchdog->query.purpose != RSM_NO_HANG_QUERY) {
    watchdog->survey_ends_at = 0; /* A hang query uses the same reports as a survey. */
  } else if (watchdog->survey_ends_at) {
    if (now >= watchdog->survey_ends_at)
      finish_survey(world, now);
  } else if (overdue && now - watchdog->surveyed_at >= interval_ms) {
    __atomic_store_n(&world->reports->overdue, 0, __ATOMIC_RELAXED);
    rsm_query_stalls(world->reports);
    watchdog->survey_ends_at = now + RSM_ANSWER_MS;
  }
}

static void note_departure(struct rsm_world *world, int pe) {
  rsm_liveness_note_departure(world, pe);
  world->watchdog->any_pe_left = true;
  if (world->reports->limit_ms > DEPARTED_MS)
    __atomic_store_n(&world->reports->limit_ms, DEPARTED_MS, __ATOMIC_RELAXED);
}

static void end_for_peer(struct rsm_world *world, const struct rsm_notice *notice) {
  if (!world->is_recoverable && !rsm_claim_ending())
    return;
  finish_hang_query(world);
  if (notice->kind == RSM_NOTICE_EXIT)
    rsm_end_process(world, notice->value);
  if (rsm_has_failed(world))
    return;
  const bool has_own_message = world->watchdog->own_cause && notice->kind != RSM_NOTICE_LOST;
  if (!has_own_message)
    rsm_forget_errors();
  if (notice->kind == RSM_NOTICE_LOST)
    rsm_log(RSM_FATAL, "watchdog",
            "PE %d on %s has died: it crashed, was killed, exited with an error, or can no "
            "longer be reached.%s",
            notice->pe, world->peers[notice->pe].node.name, consequence(world));
  else if (world->is_recoverable && !has_own_message)
    rsm_log(RSM_FATAL, "watchdog", "PE %d reports: %.*s", notice->pe,
            (int)sizeof notice->failure.text, notice->failure.text);
  else if (!world->is_recoverable && !world->watchdog->end_at)
    rsm_log(RSM_FATAL, "watchdog", "PE %d has ended the job; its message says why.", notice->pe);
  if (notice->kind == RSM_NOTICE_LOST)
    rsm_fail_job(world, ROCSHMEM_FAILURE_LOST_PE, notice->pe, false);
  else
    rsm_fail_job(world, (rocshmem_failure_cause_t)notice->value, notice->failure.pe, false);
}

/* Fails the job once the PEs have listed their waits. */
static void end_after_query(struct rsm_world *world) {
  const rocshmem_failure_cause_t cause = world->watchdog->own_cause;
  int departed = 0;
  while (departed < world->n_pes - 1 && !rsm_has_departed(world, departed))
    ++departed;
  rsm_fail_job(world, cause ? cause : ROCSHMEM_FAILURE_TIMEOUT,
               cause == ROCSHMEM_FAILURE_LOST_PE ? departed : world->pe, true);
}

/* With no launcher each PE has a log of its own, so each must name the PEs that have left. */
static void receive_query_notice(struct rsm_world *world, const struct rsm_notice *notice) {
  struct rsm_watchdog *watchdog = world->watchdog;
  const bool was_ending = is_ending(watchdog);
  rsm_hang_query_receive(world, &watchdog->query, notice);
  if (!was_ending && is_ending(watchdog) && watchdog->any_pe_left && !world->is_recoverable)
    print_departures(world, "another");
}

static void handle_notice(struct rsm_world *world, const struct rsm_notice *notice) {
  if (notice->kind == RSM_NOTICE_LEFT ||
      (notice->kind == RSM_NOTICE_LOST && world->watchdog->expects_departures))
    note_departure(world, notice->pe);
  else if (notice->kind >= RSM_NOTICE_PING)
    rsm_liveness_receive(world, notice, rsm_is_stuck(&world->watchdog->history));
  else if (notice->kind <= RSM_NOTICE_LOST)
    end_for_peer(world, notice);
  else if (!world->watchdog->end_at && !rsm_has_failed(world))
    receive_query_notice(world, notice);
}

/* Reports a kernel on the CPU executor some of whose lanes never get to run. The report comes
 * before a time-out would, so that it can explain the time-out. */
static void check_for_starvation(struct rsm_world *world, int64_t now) {
  int64_t limit_ms =
      world->config.timeout_ms.value ? world->config.timeout_ms.value / 2 : RSM_WARNING_MS;
  if (world->config.check.value && limit_ms > STARVATION_MS)
    limit_ms = STARVATION_MS;
  struct rsm_starvation starvation = rsm_executor_find_starvation(now, limit_ms);
  /* A late peer looks like starvation. So if a time-out is set, only that ends the job. */
  bool fatal = starvation.kind == RSM_LASTING_STARVATION && world->config.check.value &&
               !world->config.timeout_ms.value;
  if (fatal || starvation.kind == RSM_POSSIBLE_STARVATION)
    rsm_log(fatal ? RSM_FATAL : RSM_WARNING, "the CPU executor", "%s", starvation.text);
  if (fatal)
    start_ending(world, ROCSHMEM_FAILURE_MISUSE);
}

/* The warning comes before the peers give up on this PE, since they cannot tell the cause. */
static void check_copier(struct rsm_world *world, int copier, int64_t now) {
  struct copier_watch *seen = &world->watchdog->copiers[copier];
  const unsigned call = world->liveness.copier_calls[copier];
  const int64_t half_timeout_ms = world->config.ro_peer_timeout_ms.value / 2;
  const int64_t limit_ms =
      half_timeout_ms > 0 && half_timeout_ms < HELD_COPY_MS ? half_timeout_ms : HELD_COPY_MS;
  const int64_t before_ms = seen->lasted_ms;
  /* A pause of the whole process counts as one tick. */
  const int64_t passed_ms = now - seen->seen_at < TICK_MS ? now - seen->seen_at : TICK_MS;
  seen->lasted_ms = call % 2 == 1 && call == seen->call ? before_ms + passed_ms : 0;
  seen->call = call;
  seen->seen_at = now;
  if (before_ms < limit_ms && seen->lasted_ms >= limit_ms)
    rsm_log(RSM_WARNING, "watchdog",
            "%s has waited %.1f s for a copy to or from the GPU, and can do nothing else. %s.",
            copier == RSM_PROXYS_COPIER ? "the proxy" : "a quiet or barrier",
            (double)limit_ms / 1e3, rsm_copier_advice);
}

/* Stops the program's threads that poll through calls, and so are in no wait of the library. */
static void mark_stop(struct rsm_world *world) {
  if (!world->serves_program_kernels || world->watchdog->has_marked_stop)
    return;
  const struct rsm_call call = {.name = "watchdog", .world = world};
  rsm_copy(&call, &world->on_device->has_stopped, &(uint8_t){1}, sizeof(uint8_t));
  world->watchdog->has_marked_stop = true;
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
    if (rsm_has_failed(world)) { /* A root must still relay the other PEs' notices. */
      mark_stop(world);
      continue;
    }

    int64_t now = rsm_now_ms();
    /* The clock is never 0, which to a wait means that it has not read the clock yet. */
    __atomic_store_n(&world->reports->now_ms, (uint32_t)(now - watchdog->started_at) | 1,
                     __ATOMIC_RELAXED);
    check_for_starvation(world, now);
    for (int copier = 0; copier < RSM_WATCHED_COPIERS; ++copier)
      check_copier(world, copier, now);
    rsm_liveness_send_pings(world);
    if (!is_ending(watchdog))
      check_long_waits(world, now);
    if (watchdog->signals_seen != rsm_status_signals() && !is_ending(watchdog)) {
      watchdog->signals_seen = rsm_status_signals();
      rsm_hang_query_start(world, &watchdog->query, RSM_QUERY_FOR_STATUS);
    }
    if (rsm_hang_query_advance(world, &watchdog->query))
      finish_hang_query(world);
    if (watchdog->end_at && now >= watchdog->end_at)
      end_after_query(world);
  }
  world->liveness.can_ping = false;
  print_kernel_problems(world);
  finish_hang_query(world);
  if (watchdog->end_at)
    end_after_query(world);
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
  world->watchdog->signals_seen = rsm_status_signals();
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
