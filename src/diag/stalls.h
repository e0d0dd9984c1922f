/* Stalls: the long waits of this PE's kernels and host threads. The watchdog asks for them in a
 * hang query, or in a survey, which is a query of this PE alone that prints nothing. */
#pragma once

#include "world/world.h"

/* The time that waits get to answer rsm_query_stalls. */
enum { RSM_ANSWER_MS = 400 };

/* The threads that wait in the same call for the same thing. */
struct rsm_stall {
  const struct rsm_report *first; /* the report of the lowest thread */
  struct rsm_problem awaited;
  bool on_host;
  uint32_t waited_ms;
  unsigned threads;
  unsigned others; /* threads in the same call that wait for other things, and get no line */
};

struct rsm_stall_list {
  struct rsm_stall *each; /* The caller frees this. */
  size_t count;
  unsigned unlisted; /* threads that found no room to answer */
};

/* Asks every long wait to write a report. */
void rsm_query_stalls(struct rsm_reports *reports);
/* Reads the reports that have been written since then. */
struct rsm_stall_list rsm_read_stalls(const struct rsm_reports *reports);

/* For a collective, `arrived` is its arrival set, or null if that is not known. */
void rsm_print_stall(const struct rsm_world *world, enum rsm_log_level level,
                     const struct rsm_stall *stall, const uint8_t *arrived);

/* The name of the call that a report is from, and the kernel's thread that made the call. */
const char *rsm_report_call(const struct rsm_report *report);
struct rsm_text rsm_report_position(const struct rsm_report *report);

/* What the surveys have shown so far. */
struct rsm_survey_history {
  int64_t surveyed_at;
  int stranded_in_a_row; /* how many of the latest surveys have found a stranded wait */
  bool is_stuck;         /* in the last survey */
};

/* Adds a survey's stalls to the history. A wait is stranded if it cannot end, because a PE that it
 * needs has left. This is true only once several surveys in a row have found such a wait, since a
 * single survey may come just as a paused PE resumes. */
bool rsm_is_stranded(struct rsm_world *world, struct rsm_survey_history *history,
                     struct rsm_stall_list list);

/* Whether this PE has waited for so long that it is not expected to end another PE's wait. */
bool rsm_is_stuck(const struct rsm_survey_history *history);
