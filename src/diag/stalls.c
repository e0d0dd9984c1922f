#include "diag/stalls.h"
#include "diag/problem.h"
#include "world/wait.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_FOR_A_CALL = 4 };

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)

const char *rsm_report_call(const struct rsm_report *report) {
  return report->name_address & RSM_NAME_ON_HOST
             ? (const char *)(report->name_address & ~RSM_NAME_ON_HOST)
             : report->name;
}

struct rsm_text rsm_report_position(const struct rsm_report *report) {
  if (report->name_address & RSM_NAME_ON_HOST)
    return rsm_format("a stream call");
  return rsm_format("thread (%u, %u, %u) of block (%u, %u, %u)", report->thread[0],
                    report->thread[1], report->thread[2], report->block[0], report->block[1],
                    report->block[2]);
}

void rsm_call_stalls(struct rsm_reports *reports) {
  for (int list = 0; list < RSM_STALL_LISTS; ++list)
    __atomic_store_n(&reports->stalls[list].answers, 0, __ATOMIC_RELAXED);
  /* Pairs with the load in rsm_pause, which then counts its answer from 0. */
  __atomic_store_n(&reports->hang_query, reports->hang_query + 1, __ATOMIC_RELEASE);
}

static int order(int64_t one, int64_t other) { return (one > other) - (one < other); }

static int order_by_call(const struct rsm_stall *one, const struct rsm_stall *other) {
  int result = order(one->on_host, other->on_host);
  return result ? result : strcmp(rsm_report_call(one->first), rsm_report_call(other->first));
}

/* A team, an address or a PE. */
static int64_t subject(struct rsm_problem awaited) {
  return awaited.kind == RSM_AWAITS_MEMBER ? awaited.member.team_id : awaited.value;
}

static int order_by_wait(const struct rsm_stall *one, const struct rsm_stall *other) {
  int result = order_by_call(one, other);
  result = result ? result : order(one->awaited.kind, other->awaited.kind);
  return result ? result : order(subject(one->awaited), subject(other->awaited));
}

static int order_by_thread(const void *first, const void *second) {
  const struct rsm_stall *one = first;
  const struct rsm_stall *other = second;
  int result = order_by_wait(one, other);
  for (int axis = 2; axis >= 0 && result == 0; --axis)
    result = order(one->first->block[axis], other->first->block[axis]);
  for (int axis = 2; axis >= 0 && result == 0; --axis)
    result = order(one->first->thread[axis], other->first->thread[axis]);
  return result;
}

/* Keeps each wait's first thread, and a call's first few waits. */
static void merge(struct rsm_stall_list *list) {
  qsort(list->each, list->count, sizeof *list->each, order_by_thread);
  size_t kept = list->count > 0;
  for (size_t i = 1, lines = 1; i < list->count; ++i) {
    const struct rsm_stall stall = list->each[i];
    struct rsm_stall *last = &list->each[kept - 1];
    const bool same_call = order_by_call(last, &stall) == 0;
    if (order_by_wait(last, &stall) == 0) {
      ++last->threads;
    } else if (same_call && lines >= LINES_FOR_A_CALL && stall.awaited.kind != RSM_AWAITS_MEMBER) {
      ++last->others;
    } else {
      lines = same_call ? lines + 1 : 1;
      list->each[kept++] = stall;
    }
  }
  list->count = kept;
}

struct rsm_stall_list rsm_read_stalls(const struct rsm_reports *reports) {
  struct rsm_stall_list list = {
      .each = rsm_allocate((size_t)RSM_STALL_LISTS * RSM_STALL_REPORTS, sizeof *list.each)};
  for (int which = 0; which < RSM_STALL_LISTS; ++which) {
    const struct rsm_stalls *stalls = &reports->stalls[which];
    const uint32_t answers = LOAD(stalls->answers);
    list.unlisted += answers > RSM_STALL_REPORTS ? answers - RSM_STALL_REPORTS : 0;
    for (const struct rsm_report *report = stalls->each; report < stalls->each + RSM_STALL_REPORTS;
         ++report)
      if (LOAD(report->ready) == reports->hang_query)
        list.each[list.count++] =
            (struct rsm_stall){.first = report,
                               .awaited = report->problem,
                               .on_host = which == RSM_ON_THE_HOST,
                               .waited_ms = reports->now_ms - report->since_ms,
                               .threads = 1};
  }
  merge(&list);
  return list;
}

struct rsm_team_shape rsm_awaited_team(struct rsm_problem awaited) {
  return (struct rsm_team_shape){0, (int)awaited.member.team_size,
                                 (int)(awaited.member.start_and_stride >> 32),
                                 (int)awaited.member.start_and_stride};
}

static void append_collective(struct rsm_text *line, struct rsm_problem awaited,
                              const uint8_t *present) {
  const struct rsm_team_shape team = rsm_awaited_team(awaited);
  const int absent = present ? rsm_append_absentees(line, team, present) : 0;
  if (absent > 0)
    rsm_append(line, ", which %s not arrived at this collective on ", absent == 1 ? "has" : "have");
  else
    rsm_append(line, "PE %d%s in this collective on ", (int)awaited.member.pe,
               present ? "" : ", and perhaps others,");
  const uint16_t slot = (uint16_t)awaited.member.team_id;
  if (slot < RSM_FIRST_USER_SLOT)
    rsm_append(line, "the team ROCSHMEM_TEAM_%s of %d PEs.",
               slot == RSM_WORLD_SLOT ? "WORLD" : "SHARED", team.size);
  else
    rsm_append(line, "the team of %d PEs from PE %d with stride %d.", team.size, team.start,
               team.stride);
  if (present && absent == 0)
    rsm_append(line, " All its members are in a collective on it, so read their waits too.");
}

void rsm_print_stall(const struct rsm_world *world, enum rsm_log_level level,
                     const struct rsm_stall *stall, const uint8_t *present) {
  struct rsm_text line =
      stall->on_host ? rsm_format("the host") : rsm_report_position(stall->first);
  /* The threads of a stream call are the library's own affair. */
  const bool counts = stall->on_host || !(stall->first->name_address & RSM_NAME_ON_HOST);
  if (counts && stall->threads > 1)
    rsm_append(&line, ", the first of %u threads,", stall->threads);
  rsm_append(&line, " has waited %.1f s for ", stall->waited_ms / 1e3);
  if (stall->awaited.kind == RSM_AWAITS_MEMBER)
    append_collective(&line, stall->awaited, present);
  else
    rsm_append(&line, "%s.", rsm_problem_text(world, stall->awaited).text);
  if (stall->others > 0)
    rsm_append(&line, " In the same call, %u more wait for other things.", stall->others);
  rsm_log(level, rsm_report_call(stall->first), "%s", line.text);
}
