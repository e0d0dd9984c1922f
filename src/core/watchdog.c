#include "core/watchdog.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/ending.h"
#include "platform/common/naps.h"

enum {
  TICK_MS = 20,
  WARNING_MS = 60000,
  DEPARTED_MS = 3000,
  JAM_MS = 2000,
  /* Waits answer a roll call within the first; by the second, every other PE has printed its own.
   */
  ANSWER_MS = 300,
  REPORT_MS = 800,
};

struct rsm_watchdog {
  pthread_t thread;
  atomic_bool stopping, expects_departures;
  int64_t started_at;
  int departed_pe; /* or -1 */
  unsigned refusals_printed;
  int64_t print_at, end_at; /* or 0 */
};

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#define STORE(word, value) __atomic_store_n(&(word), value, __ATOMIC_RELAXED)

static const char *name_of(const struct rsm_report *report) {
  return report->name_address & RSM_NAME_ON_HOST
             ? (const char *)(report->name_address & ~RSM_NAME_ON_HOST)
             : report->name;
}

struct position {
  char text[112];
};

static struct position position_of(const struct rsm_report *report) {
  struct position position = {"a stream call"};
  if (!(report->name_address & RSM_NAME_ON_HOST))
    snprintf(position.text, sizeof position.text, "thread (%u, %u, %u) of block (%u, %u, %u)",
             report->thread[0], report->thread[1], report->thread[2], report->block[0],
             report->block[1], report->block[2]);
  return position;
}

static void print_problem(const struct rsm_job *job, enum rsm_level level,
                          const struct rsm_report *report) {
  rsm_log(level, name_of(report), "%s Met in %s.", rsm_problem_text(job, report->problem).text,
          position_of(report).text);
}

static void print_kernel_problems(struct rsm_job *job) {
  struct rsm_reports *reports = job->reports;
  unsigned *printed = &job->watchdog->refusals_printed;
  while (*printed < RSM_REFUSAL_REPORTS && LOAD(reports->refusals[*printed].ready)) {
    print_problem(job, RSM_ERROR, &reports->refusals[*printed]);
    if (++*printed == RSM_REFUSAL_REPORTS)
      rsm_log(RSM_WARNING, "watchdog",
              "further refused calls in kernels return their status without a message.");
  }
  if (LOAD(reports->failure.ready)) {
    print_problem(job, RSM_FATAL, &reports->failure);
    rsm_end_job(job, RSM_NOTICE_FAILED, EXIT_FAILURE);
  }
}

static enum rsm_level stall_level(const struct rsm_job *job) {
  return job->config.timeout_ms.value ? RSM_FATAL : RSM_WARNING;
}

static void print_stall(const struct rsm_job *job, const char *call, const char *who,
                        uint32_t waited_ms, struct rsm_problem awaited) {
  rsm_log(stall_level(job), call, "%s has waited %.1f s for %s.", who, waited_ms / 1e3,
          rsm_problem_text(job, awaited).text);
}

static bool same_stall(const struct rsm_report *one, const struct rsm_report *other) {
  return one->name_address == other->name_address && one->problem.kind == other->problem.kind &&
         one->problem.a == other->problem.a;
}

static void print_stalls(const struct rsm_job *job) {
  const struct rsm_report *stalls = job->reports->stalls;
  for (int i = 0; i < RSM_STALL_REPORTS && LOAD(stalls[i].ready) == job->reports->roll_call; ++i) {
    int twin = 0;
    while (!same_stall(&stalls[twin], &stalls[i]))
      ++twin;
    if (twin == i)
      print_stall(job, name_of(&stalls[i]), position_of(&stalls[i]).text, stalls[i].waited_ms,
                  stalls[i].problem);
  }
}

static void call_roll(struct rsm_job *job, bool then_end) {
  STORE(job->reports->limit_ms, UINT64_MAX);
  STORE(job->reports->roll_call, job->reports->roll_call + 1);
  job->watchdog->print_at = rsm_now_ms() + ANSWER_MS;
  job->watchdog->end_at = then_end ? rsm_now_ms() + REPORT_MS : 0;
}

static void handle_overdue(struct rsm_job *job) {
  const struct rsm_setting *timeout = &job->config.timeout_ms;
  int departed = job->watchdog->departed_pe;
  if (departed >= 0)
    rsm_log(RSM_FATAL, "watchdog",
            "PE %d exited without finishing rocshmem_finalize, and this PE is still waiting. "
            "Ending the job.",
            departed);
  else if (timeout->value)
    rsm_log(RSM_FATAL, "watchdog",
            "a wait timed out after ROCSHMEM_TIMEOUT (%s). Each PE lists its waits before the job "
            "ends; "
            "look first at a PE that others wait for, or that lists none.",
            timeout->text);
  else
    rsm_log(RSM_WARNING, "watchdog",
            "a wait has lasted %d s, and may never end. Set ROCSHMEM_TIMEOUT to end such a job "
            "with every PE's waits listed.",
            WARNING_MS / 1000);
  bool fatal = departed >= 0 || timeout->value;
  if (fatal)
    rsm_links_announce(&job->links, (struct rsm_notice){RSM_NOTICE_REPORT, job->pe, 0});
  call_roll(job, fatal);
}

static void note_departure(struct rsm_job *job, int pe) {
  job->any_pe_left = true;
  if (job->watchdog->departed_pe < 0)
    job->watchdog->departed_pe = pe;
  if (job->reports->limit_ms > DEPARTED_MS)
    STORE(job->reports->limit_ms, DEPARTED_MS);
}

static void handle_notice(struct rsm_job *job, struct rsm_notice notice) {
  if (notice.kind == RSM_NOTICE_LEFT ||
      (notice.kind == RSM_NOTICE_LOST && job->watchdog->expects_departures)) {
    note_departure(job, notice.pe);
  } else if (notice.kind == RSM_NOTICE_REPORT) {
    if (!job->watchdog->end_at)
      call_roll(job, true);
  } else if (rsm_claim_ending()) {
    if (notice.kind == RSM_NOTICE_LOST)
      rsm_log(RSM_FATAL, "watchdog",
              "PE %d on %s has died: it crashed, was killed, exited with an error, or can no "
              "longer be reached. Ending the job.",
              notice.pe, job->peers[notice.pe].host.name);
    else if (notice.kind == RSM_NOTICE_FAILED && !job->watchdog->end_at)
      rsm_log(RSM_FATAL, "watchdog", "PE %d has ended the job; its message says why.", notice.pe);
    rsm_end_process(job, notice.kind == RSM_NOTICE_EXIT ? notice.status : EXIT_FAILURE);
  }
}

/* Comes before a time-out, so that it can explain one. */
static void look_for_jam(struct rsm_job *job, int64_t now) {
  int64_t patience = job->config.timeout_ms.value ? job->config.timeout_ms.value / 2 : WARNING_MS;
  if (job->config.check.value && patience > JAM_MS)
    patience = JAM_MS;
  struct rsm_jam jam = rsm_executor_find_jam(now, patience);
  bool fatal = jam.kind == RSM_LASTING_JAM && job->config.check.value;
  if (fatal || jam.kind == RSM_POSSIBLE_JAM)
    rsm_log(fatal ? RSM_FATAL : RSM_WARNING, "the CPU executor", "%s", jam.text);
  if (fatal)
    call_roll(job, true);
}

static void *watch(void *data) {
  struct rsm_job *job = data;
  struct rsm_watchdog *watchdog = job->watchdog;
  while (!watchdog->stopping) {
    struct rsm_notice notice;
    bool noticed = rsm_links_listen(&job->links, TICK_MS, &notice);
    print_kernel_problems(job);
    if (noticed)
      handle_notice(job, notice);

    int64_t now = rsm_now_ms();
    STORE(job->reports->now_ms, (uint32_t)(now - watchdog->started_at) | 1);
    look_for_jam(job, now);
    if (LOAD(job->reports->overdue) && !watchdog->print_at && !watchdog->end_at)
      handle_overdue(job);
    if (watchdog->print_at && now >= watchdog->print_at) {
      print_stalls(job);
      watchdog->print_at = 0;
      STORE(job->reports->overdue, 0);
    }
    if (watchdog->end_at && now >= watchdog->end_at)
      rsm_end_job(job, RSM_NOTICE_FAILED, EXIT_FAILURE);
  }
  print_kernel_problems(job);
  if (watchdog->end_at)
    rsm_end_job(job, RSM_NOTICE_FAILED, EXIT_FAILURE);
  return NULL;
}

int rsm_watchdog_start(struct rsm_job *job, const char *call) {
  job->reports->now_ms = 1;
  job->reports->limit_ms =
      job->config.timeout_ms.value ? (uint64_t)job->config.timeout_ms.value : WARNING_MS;
  job->watchdog = rsm_allocate(1, sizeof *job->watchdog);
  job->watchdog->started_at = rsm_now_ms();
  job->watchdog->departed_pe = -1;
  if (rsm_start_thread(&job->watchdog->thread, watch, job, "rocshmem-watch"))
    return 0;
  free(job->watchdog);
  job->watchdog = NULL;
  return RSM_REFUSE(call, "cannot start the watchdog thread. Raise `ulimit -u`.");
}

void rsm_watchdog_expect_departures(struct rsm_job *job) {
  if (job->watchdog)
    job->watchdog->expects_departures = true;
}

void rsm_watchdog_stop(struct rsm_job *job) {
  if (!job->watchdog)
    return;
  job->watchdog->stopping = true;
  pthread_join(job->watchdog->thread, NULL);
  free(job->watchdog);
  job->watchdog = NULL;
}

void rsm_pause(const struct rsm_caller *caller, struct rsm_waiter *waiter,
               struct rsm_problem awaited) {
  struct rsm_reports *reports = caller->job->reports;
  uint32_t now = LOAD(reports->now_ms);
  uint32_t roll_call = LOAD(reports->roll_call);
  if (waiter->since_ms == 0)
    *waiter = (struct rsm_waiter){.since_ms = now, .answered = roll_call, .since_us = rsm_now_us()};
  uint32_t waited = now - waiter->since_ms;
  if (waited > LOAD(reports->limit_ms))
    STORE(reports->overdue, 1);
  if (roll_call != waiter->answered)
    print_stall(caller->job, caller->name, "the host", waited, awaited);
  waiter->answered = roll_call;

  rsm_rest(rsm_now_us() - waiter->since_us);
}
