#include "diag/hang_query.h"

#include <stdlib.h>
#include <string.h>

#include "diag/stalls.h"

enum {
  HUB_MS = 2000,   /* for the other PEs, some of which may be stopped */
  MEMBER_MS = 3000 /* for the hub */
};

static bool is_hub(const struct rsm_world *world) { return world->links.root == world->pe; }

static void join(struct rsm_world *world, struct rsm_hang_query *roll,
                 enum rsm_hang_query_purpose purpose, bool tells) {
  if (purpose <= roll->purpose)
    return;
  if (roll->purpose == RSM_NO_HANG_QUERY) {
    roll->started_at = rsm_now_ms();
    rsm_call_stalls(world->reports);
  }
  roll->purpose = purpose;
  if (tells)
    rsm_links_announce(&world->links, RSM_NOTICE_HANG_QUERY, (int)purpose);
}

void rsm_hang_query_start(struct rsm_world *world, struct rsm_hang_query *roll,
                          enum rsm_hang_query_purpose purpose) {
  join(world, roll, purpose, true);
}

static struct rsm_notice *attendance_of(const struct rsm_world *world, struct rsm_hang_query *roll,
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
      (struct rsm_notice){.kind = RSM_NOTICE_ARRIVAL_SET, .pe = world->pe, .status = team};
  return &roll->teams[count];
}

void rsm_hang_query_receive(struct rsm_world *world, struct rsm_hang_query *roll,
                            const struct rsm_notice *notice) {
  if (notice->kind == RSM_NOTICE_HANG_QUERY && notice->status > RSM_NO_HANG_QUERY &&
      notice->status <= RSM_QUERY_FOR_ENDING)
    join(world, roll, (enum rsm_hang_query_purpose)notice->status, is_hub(world));
  if (roll->purpose == RSM_NO_HANG_QUERY)
    return;
  if (notice->kind == RSM_NOTICE_QUERY_DONE) {
    ++roll->others_done;
    rsm_add_pe(roll->done, notice->pe);
  }
  if (notice->kind == RSM_NOTICE_ARRIVAL_SET) {
    uint8_t *pes = attendance_of(world, roll, notice->status)->pes;
    for (size_t i = 0; i < sizeof notice->pes; ++i)
      pes[i] |= notice->pes[i];
  }
}

/* Names the team to other PEs. Its host collectives are apart from its kernels'. */
static int team_key(const struct rsm_stall *stall) {
  return (int)stall->awaited.member.team_id * 2 + stall->on_host;
}

static void tell_own_attendance(struct rsm_world *world, struct rsm_hang_query *roll) {
  const struct rsm_stall_list list = rsm_read_stalls(world->reports);
  for (size_t i = 0; i < list.count; ++i)
    if (list.each[i].awaited.kind == RSM_AWAITS_MEMBER)
      rsm_add_pe(attendance_of(world, roll, team_key(&list.each[i]))->pes, world->pe);
  free(list.each);
  for (int i = 0; i < roll->team_count && !is_hub(world); ++i)
    rsm_links_tell(&world->links, world->links.root, &roll->teams[i]);
  if (!is_hub(world))
    rsm_links_announce(&world->links, RSM_NOTICE_QUERY_DONE, 0);
  roll->has_told = true;
}

static void tell_all_attendance(struct rsm_world *world, const struct rsm_hang_query *roll) {
  for (int i = 0; i < roll->team_count; ++i)
    for (int pe = 0; pe < world->n_pes; ++pe)
      if (rsm_has_pe(roll->teams[i].pes, pe))
        rsm_links_tell(&world->links, pe, &roll->teams[i]);
  rsm_links_announce(&world->links, RSM_NOTICE_QUERY_DONE, 0);
}

static bool is_overdue(const struct rsm_world *world, const struct rsm_hang_query *roll) {
  return rsm_now_ms() - roll->started_at > (is_hub(world) ? HUB_MS : MEMBER_MS);
}

bool rsm_hang_query_advance(struct rsm_world *world, struct rsm_hang_query *roll) {
  if (roll->purpose == RSM_NO_HANG_QUERY || rsm_now_ms() - roll->started_at < RSM_ANSWER_MS)
    return false;
  if (!roll->has_told)
    tell_own_attendance(world, roll);
  return roll->others_done >= rsm_links_count(&world->links) || is_overdue(world, roll);
}

static void print(const struct rsm_world *world, struct rsm_hang_query *roll,
                  enum rsm_log_level level) {
  const struct rsm_stall_list list = rsm_read_stalls(world->reports);
  const bool knows_attendance = roll->has_told && (is_hub(world) || roll->others_done > 0);
  for (size_t i = 0; i < list.count; ++i) {
    const struct rsm_stall *stall = &list.each[i];
    const uint8_t *present = knows_attendance && stall->awaited.kind == RSM_AWAITS_MEMBER
                                 ? attendance_of(world, roll, team_key(stall))->pes
                                 : NULL;
    /* The hub says nothing of a team to a PE whose wait answered too late. */
    rsm_print_stall(world, level, stall,
                    present && rsm_has_pe(present, world->pe) ? present : NULL);
  }
  if (list.unlisted > 0)
    rsm_log(level, "watchdog", "%u more threads wait, and are not listed.", list.unlisted);
  if (list.count == 0)
    rsm_log(level, "watchdog",
            "PE %d has no waits in its job of %d: it is in no call, or none is held up.", world->pe,
            world->n_pes);
  free(list.each);
}

/* A stopped PE lists nothing, and no wait on a word can name it. */
static void print_silent_pes(const struct rsm_world *world, struct rsm_hang_query *roll,
                             enum rsm_log_level level) {
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (world->links.sockets[pe].fd < 0)
      rsm_add_pe(roll->done, pe);
  const struct rsm_text silent = rsm_absentees(world->n_pes, roll->done);
  if (*silent.text)
    rsm_log(level, "watchdog",
            "no answer from %s: stopped, short of a core, or out of reach. Look there first.",
            silent.text);
}

void rsm_hang_query_finish(struct rsm_world *world, struct rsm_hang_query *roll) {
  if (roll->purpose == RSM_NO_HANG_QUERY)
    return;
  if (is_hub(world))
    tell_all_attendance(world, roll);
  const enum rsm_log_level level = roll->purpose == RSM_QUERY_FOR_ENDING   ? RSM_FATAL
                                   : roll->purpose == RSM_QUERY_FOR_STATUS ? RSM_STATUS
                                                                           : RSM_WARNING;
  const bool lists = roll->purpose != RSM_QUERY_FOR_WARNING || roll->warns;
  if (lists)
    print(world, roll, level);
  if ((lists || is_hub(world)) && is_overdue(world, roll))
    print_silent_pes(world, roll, level);
  free(roll->teams);
  *roll = (struct rsm_hang_query){0};
}
