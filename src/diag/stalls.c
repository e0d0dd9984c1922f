/* Collects, merges and prints this PE's stalls, and decides whether one is stranded. */
#include "diag/stalls.h"

#include <stdlib.h>
#include <string.h>

#include "diag/problem.h"

enum {
  LINES_FOR_A_CALL = 4,
  STRANDED_SURVEYS = 3, /* how many in a row must find a stranded wait */
  STUCK_MS = 10000,
  STALE_MS = 2500, /* An older survey says nothing of the present. */
};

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

void rsm_query_stalls(struct rsm_reports *reports) {
  for (int list = 0; list < RSM_STALL_LISTS; ++list)
    __atomic_store_n(&reports->stalls[list].answers, 0, __ATOMIC_RELAXED);
  /* Pairs with the acquire load of `hang_query` in rsm_pause, which then sees a count of 0. */
  __atomic_store_n(&reports->hang_query, reports->hang_query + 1, __ATOMIC_RELEASE);
}

static int order(int64_t one, int64_t other) { return (one > other) - (one < other); }

static int order_by_call(const struct rsm_stall *one, const struct rsm_stall *other) {
  int result = order(one->on_host, other->on_host);
  return result ? result : strcmp(rsm_report_call(one->first), rsm_report_call(other->first));
}

/* What a wait is about: a team, an address or a PE. */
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

/* Merges the threads that wait for the same thing. Of each call it keeps the first few stalls and
 * all that are in collectives, and only counts the rest. */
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
    const uint32_t answers = __atomic_load_n(&stalls->answers, __ATOMIC_ACQUIRE);
    list.unlisted += answers > RSM_STALL_REPORTS ? answers - RSM_STALL_REPORTS : 0;
    for (const struct rsm_report *report = stalls->each; report < stalls->each + RSM_STALL_REPORTS;
         ++report)
      /* Pairs with the release in rsm_pause, or in a kernel's post_report. */
      if (__atomic_load_n(&report->ready, __ATOMIC_ACQUIRE) == reports->hang_query)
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

/* The team of a wait of the kind RSM_AWAITS_MEMBER. */
static struct rsm_pe_range awaited_team(struct rsm_problem awaited) {
  return (struct rsm_pe_range){0, (int)awaited.member.team_size,
                               (int)(awaited.member.start_and_stride >> 32),
                               (int)awaited.member.start_and_stride};
}

static void append_collective(struct rsm_text *line, struct rsm_problem awaited,
                              const uint8_t *arrived) {
  const struct rsm_pe_range team = awaited_team(awaited);
  const int missing = arrived ? rsm_append_missing_pes(line, team, arrived) : 0;
  if (missing > 0)
    rsm_append(line, ", which %s not arrived at this collective on ",
               missing == 1 ? "has" : "have");
  else
    rsm_append(line, "PE %d%s in this collective on ", (int)awaited.member.pe,
               arrived ? "" : ", and perhaps others,");
  const uint16_t slot = (uint16_t)awaited.member.team_id;
  if (slot < RSM_FIRST_USER_SLOT)
    rsm_append(line, "the team ROCSHMEM_TEAM_%s of %d PEs.",
               slot == RSM_WORLD_SLOT ? "WORLD" : "SHARED", team.size);
  else
    rsm_append(line, "the team of %d PEs from PE %d with stride %d.", team.size, team.start,
               team.stride);
  if (arrived && missing == 0)
    rsm_append(line, " All its members are in a collective on it, so read their waits too.");
}

void rsm_print_stall(const struct rsm_world *world, enum rsm_log_level level,
                     const struct rsm_stall *stall, const uint8_t *arrived) {
  struct rsm_text line =
      stall->on_host ? rsm_format("the host") : rsm_report_position(stall->first);
  /* The user did not launch the threads of a stream call, so their number would only confuse. */
  const bool shows_threads = stall->on_host || !(stall->first->name_address & RSM_NAME_ON_HOST);
  if (shows_threads && stall->threads > 1)
    rsm_append(&line, ", the first of %u threads,", stall->threads);
  rsm_append(&line, " has waited %.1f s for ", stall->waited_ms / 1e3);
  if (stall->awaited.kind == RSM_AWAITS_MEMBER)
    append_collective(&line, stall->awaited, arrived);
  else
    rsm_append(&line, "%s.", rsm_problem_text(world, stall->awaited).text);
  if (stall->others > 0)
    rsm_append(&line, " In the same call, %u more wait for other things.", stall->others);
  rsm_log(level, rsm_report_call(stall->first), "%s", line.text);
}

static bool has_departed_member(const struct rsm_world *world, struct rsm_pe_range team) {
  for (int rank = 0; rank < team.size; ++rank)
    if (rsm_has_departed(world, rsm_world_pe(team, rank)))
      return true;
  return false;
}

static bool needs_departed_pe(struct rsm_world *world, struct rsm_problem awaited) {
  const int pe = (int)awaited.pe;
  switch (awaited.kind) {
  /* A member that has left either never entered the collective, or saw all the others arrive. If
   * they all arrived, the awaited PE finishes soon unless it is paused. So a wait that goes on for
   * a PE that runs is stranded. */
  case RSM_AWAITS_MEMBER:
    return rsm_has_departed(world, pe) ||
           (has_departed_member(world, awaited_team(awaited)) && !rsm_may_be_paused(world, pe));
  case RSM_AWAITS_NETWORK:
    return world->liveness.network_awaits_departed_pe || (pe >= 0 && rsm_has_departed(world, pe));
  case RSM_AWAITS_SEND:
  case RSM_AWAITS_RECEIVE:
  case RSM_AWAITS_FILE: return rsm_has_departed(world, pe);
  default: return false;
  }
}

/* Any PE might write a word or clear a lock. So such a wait is stranded only if every PE that
 * remains is stuck too, which the root finds out for all. */
static bool are_all_others_stuck(struct rsm_world *world) {
  const int root = world->links.root;
  if (root != world->pe && !rsm_has_departed(world, root))
    return false;
  bool all = true;
  /* A PE whose root has left without a successor cannot ask, and assumes that all are stuck. */
  for (int pe = 0; pe < world->n_pes && root == world->pe; ++pe)
    if (pe != root && !rsm_has_departed(world, pe))
      all &= !rsm_may_be_paused(world, pe) && world->liveness.is_stuck[pe];
  return all;
}

static bool is_stale(const struct rsm_survey_history *history) {
  return rsm_now_ms() - history->surveyed_at > STALE_MS;
}

bool rsm_is_stuck(const struct rsm_survey_history *history) {
  return history->is_stuck && !is_stale(history);
}

bool rsm_is_stranded(struct rsm_world *world, struct rsm_survey_history *history,
                     struct rsm_stall_list list) {
  const int stranded_in_a_row = is_stale(history) ? 0 : history->stranded_in_a_row;
  bool stranded = false;
  bool stuck = false;
  for (size_t i = 0; i < list.count; ++i) {
    stranded |= needs_departed_pe(world, list.each[i].awaited);
    stuck |= list.each[i].waited_ms > STUCK_MS;
  }
  stranded |= stuck && are_all_others_stuck(world);
  *history = (struct rsm_survey_history){rsm_now_ms(), stranded ? stranded_in_a_row + 1 : 0, stuck};
  return history->stranded_in_a_row >= STRANDED_SURVEYS;
}
