/* This PE's answers to a roll call, and their words. */
#pragma once

#include "world/world.h"

/* The time that waits get to answer rsm_call_stalls. */
enum { RSM_ANSWER_MS = 400 };

/* The threads that wait in one call for the same thing. */
struct rsm_stall {
  const struct rsm_report *first;
  struct rsm_problem awaited;
  bool on_host;
  uint32_t waited_ms;
  unsigned threads;
  unsigned others; /* in the same call, which wait for other things and get no line */
};

struct rsm_stall_list {
  struct rsm_stall *each; /* to free */
  size_t count;
  unsigned unlisted; /* threads that found no room to answer */
};

/* Has every long wait answer, and reads what they have so far. */
void rsm_call_stalls(struct rsm_reports *reports);
struct rsm_stall_list rsm_read_stalls(const struct rsm_reports *reports);

/* The team of a wait of the kind RSM_AWAITS_MEMBER. */
struct rsm_team_shape rsm_awaited_team(struct rsm_problem awaited);

/* For a collective, `present` has a bit for each PE that waits in it, or is null if unknown. */
void rsm_print_stall(const struct rsm_world *world, enum rsm_log_level level,
                     const struct rsm_stall *stall, const uint8_t *present);

/* The call that a report is from, and the kernel's thread. */
const char *rsm_report_call(const struct rsm_report *report);
struct rsm_text rsm_report_position(const struct rsm_report *report);
