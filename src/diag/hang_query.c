#include "diag/hang_query.h"

#include <stdlib.h>
#include <string.h>

#include "diag/stalls.h"

enum {
  HUB_MS = 2000,   /* for the other PEs, some of which may be stopped */
  MEMBER_MS = 3000 /* for the hub */
};

static bool is_hub(const struct rsm_job *job) { return job->links.root == job->pe; }

static void join(struct rsm_job *job, struct rsm_hang_query *roll,
                 enum rsm_hang_query_purpose purpose, bool tells) {
  if (purpose <= roll->purpose)
    return;
  if (roll->purpose == RSM_NO_HANG_QUERY) {
    roll->started_at = rsm_now_ms();
    rsm_call_stalls(job->reports);
  }
  roll->purpose = purpose;
  if (tells)
    rsm_links_announce(&job->links, RSM_NOTICE_HANG_QUERY, (int)purpose);
}

void rsm_hang_query_start(struct rsm_job *job, struct rsm_hang_query *roll,
                          enum rsm_hang_query_purpose purpose) {
  join(job, roll, purpose, true);
}

static struct rsm_notice *attendance_of(const struct rsm_job *job, struct rsm_hang_query *roll,
                                        int team) {
  for (int i = 0; i < roll->team_count; ++i)
    if (roll->teams[i].status == team)
      return &roll->teams[i];
  const size_t count = (size_t)roll->team_count++;
  if ((count & (count - 1)) == 0) {
    struct rsm_notice *larger = rsm_allocate(2 * count, sizeof *larger);
    if (count > 0)
      memcpy(larger, roll->teams, count * sizeof *larger);
    free(roll->teams);
    roll->teams = larger;
  }
  roll->teams[count] =
      (struct rsm_notice){.kind = RSM_NOTICE_ARRIVAL_SET, .pe = job->pe, .status = team};
  return &roll->teams[count];
}

void rsm_hang_query_receive(struct rsm_job *job, struct rsm_hang_query *roll,
                            const struct rsm_notice *notice) {
  if (notice->kind == RSM_NOTICE_HANG_QUERY && notice->status > RSM_NO_HANG_QUERY &&
      notice->status <= RSM_QUERY_FOR_ENDING)
    join(job, roll, (enum rsm_hang_query_purpose)notice->status, is_hub(job));
  if (roll->purpose == RSM_NO_HANG_QUERY)
    return;
  if (notice->kind == RSM_NOTICE_QUERY_DONE) {
    ++roll->others_done;
    rsm_add_pe(roll->done, notice->pe);
  }
  if (notice->kind == RSM_NOTICE_ARRIVAL_SET) {
    uint8_t *pes = attendance_of(job, roll, notice->status)->pes;
    for (size_t i = 0; i < sizeof notice->pes; ++i)
      pes[i] |= notice->pes[i];
  }
}

/* Names the team to other PEs. Its host collectives are apart from its kernels'. */
static int team_key(const struct rsm_stall *stall) {
  return (int)stall->awaited.d * 2 + stall->on_host;
}

static void tell_own_attendance(struct rsm_job *job, struct rsm_hang_query *roll) {
  const struct rsm_stall_list list = rsm_read_stalls(job->reports);
  for (size_t i = 0; i < list.count; ++i)
    if (list.each[i].awaited.kind == RSM_AWAITS_MEMBER)
      rsm_add_pe(attendance_of(job, roll, team_key(&list.each[i]))->pes, job->pe);
  free(list.each);
  for (int i = 0; i < roll->team_count && !is_hub(job); ++i)
    rsm_links_tell(&job->links, job->links.root, &roll->teams[i]);
  if (!is_hub(job))
    rsm_links_announce(&job->links, RSM_NOTICE_QUERY_DONE, 0);
  roll->has_told = true;
}

static void tell_all_attendance(struct rsm_job *job, const struct rsm_hang_query *roll) {
  for (int i = 0; i < roll->team_count; ++i)
    for (int pe = 0; pe < job->n_pes; ++pe)
      if (rsm_has_pe(roll->teams[i].pes, pe))
        rsm_links_tell(&job->links, pe, &roll->teams[i]);
  rsm_links_announce(&job->links, RSM_NOTICE_QUERY_DONE, 0);
}

static bool is_overdue(const struct rsm_job *job, const struct rsm_hang_query *roll) {
  return rsm_now_ms() - roll->started_at > (is_hub(job) ? HUB_MS : MEMBER_MS);
}

bool rsm_hang_query_advance(struct rsm_job *job, struct rsm_hang_query *roll) {
  if (roll->purpose == RSM_NO_HANG_QUERY || rsm_now_ms() - roll->started_at < RSM_ANSWER_MS)
    return false;
  if (!roll->has_told)
    tell_own_attendance(job, roll);
  return roll->others_done >= rsm_links_count(&job->links) || is_overdue(job, roll);
}

static void print(const struct rsm_job *job, struct rsm_hang_query *roll, enum rsm_level level) {
  const struct rsm_stall_list list = rsm_read_stalls(job->reports);
  const bool knows_attendance = roll->has_told && (is_hub(job) || roll->others_done > 0);
  for (size_t i = 0; i < list.count; ++i) {
    const struct rsm_stall *stall = &list.each[i];
    const uint8_t *present = knows_attendance && stall->awaited.kind == RSM_AWAITS_MEMBER
                                 ? attendance_of(job, roll, team_key(stall))->pes
                                 : NULL;
    /* The hub says nothing of a team to a PE whose wait answered too late. */
    rsm_print_stall(job, level, stall, present && rsm_has_pe(present, job->pe) ? present : NULL);
  }
  if (list.unlisted > 0)
    rsm_log(level, "watchdog", "%u more threads wait, and are not listed.", list.unlisted);
  if (list.count == 0)
    rsm_log(level, "watchdog",
            "PE %d has no waits in its job of %d: it is in no call, or none is held up.", job->pe,
            job->n_pes);
  free(list.each);
}

/* A stopped PE lists nothing, and no wait on a word can name it. */
static void print_silent_pes(const struct rsm_job *job, struct rsm_hang_query *roll,
                             enum rsm_level level) {
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (job->links.sockets[pe].fd < 0)
      rsm_add_pe(roll->done, pe);
  const struct rsm_line silent = rsm_absentees(job->n_pes, roll->done);
  if (*silent.text)
    rsm_log(level, "watchdog",
            "no answer from %s: stopped, short of a core, or out of reach. Look there first.",
            silent.text);
}

void rsm_hang_query_finish(struct rsm_job *job, struct rsm_hang_query *roll) {
  if (roll->purpose == RSM_NO_HANG_QUERY)
    return;
  if (is_hub(job))
    tell_all_attendance(job, roll);
  const enum rsm_level level = roll->purpose == RSM_QUERY_FOR_ENDING   ? RSM_FATAL
                               : roll->purpose == RSM_QUERY_FOR_STATUS ? RSM_STATUS
                                                                       : RSM_WARNING;
  const bool lists = roll->purpose != RSM_QUERY_FOR_WARNING || roll->warns;
  if (lists)
    print(job, roll, level);
  if ((lists || is_hub(job)) && is_overdue(job, roll))
    print_silent_pes(job, roll, level);
  free(roll->teams);
  *roll = (struct rsm_hang_query){0};
}
