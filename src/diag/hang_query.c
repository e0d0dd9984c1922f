/* A hang query's messages, and the report that ends it. */
#include "diag/hang_query.h"

#include <stdlib.h>

#include "diag/stalls.h"

enum {
  ROOT_TIMEOUT_MS = 2000,  /* The root waits this long for the others, which may be stopped. */
  MEMBER_TIMEOUT_MS = 3000 /* They wait this long for the root. */
};

static bool is_root(const struct rsm_world *world) { return world->links.root == world->pe; }

static void join(struct rsm_world *world, struct rsm_hang_query *query,
                 enum rsm_hang_query_purpose purpose, bool announces) {
  if (purpose <= query->purpose)
    return;
  if (query->purpose == RSM_NO_HANG_QUERY) {
    query->started_at = rsm_now_ms();
    rsm_query_stalls(world->reports);
  }
  query->purpose = purpose;
  if (announces)
    rsm_links_announce(&world->links, RSM_NOTICE_HANG_QUERY, (int)purpose);
}

void rsm_hang_query_start(struct rsm_world *world, struct rsm_hang_query *query,
                          enum rsm_hang_query_purpose purpose) {
  join(world, query, purpose, true);
}

/* Finds the team's arrival set, or adds an empty one. */
static struct rsm_notice *arrival_set(const struct rsm_world *world, struct rsm_hang_query *query,
                                      int team) {
  for (int i = 0; i < query->team_count; ++i)
    if (query->teams[i].value == team)
      return &query->teams[i];
  const size_t count = (size_t)query->team_count++;
  query->teams = rsm_reallocate(query->teams, count + 1, sizeof *query->teams);
  query->teams[count] =
      (struct rsm_notice){.kind = RSM_NOTICE_ARRIVAL_SET, .pe = world->pe, .value = team};
  return &query->teams[count];
}

void rsm_hang_query_receive(struct rsm_world *world, struct rsm_hang_query *query,
                            const struct rsm_notice *notice) {
  if (notice->kind == RSM_NOTICE_HANG_QUERY && notice->value > RSM_NO_HANG_QUERY &&
      notice->value <= RSM_QUERY_FOR_ENDING)
    join(world, query, (enum rsm_hang_query_purpose)notice->value, is_root(world));
  if (query->purpose == RSM_NO_HANG_QUERY)
    return;
  if (notice->kind == RSM_NOTICE_QUERY_DONE) {
    ++query->others_done;
    rsm_add_pe(query->done, notice->pe);
  }
  if (notice->kind == RSM_NOTICE_ARRIVAL_SET) {
    uint8_t *pes = arrival_set(world, query, notice->value)->pes;
    for (size_t i = 0; i < sizeof notice->pes; ++i)
      pes[i] |= notice->pes[i];
  }
}

/* Identifies a team to other PEs. Its host collectives have a different key from its kernels'. */
static int team_key(const struct rsm_stall *stall) {
  return (int)stall->awaited.member.team_id * 2 + stall->on_host;
}

static void send_own_arrivals(struct rsm_world *world, struct rsm_hang_query *query) {
  const struct rsm_stall_list list = rsm_read_stalls(world->reports);
  for (size_t i = 0; i < list.count; ++i)
    if (list.each[i].awaited.kind == RSM_AWAITS_MEMBER)
      rsm_add_pe(arrival_set(world, query, team_key(&list.each[i]))->pes, world->pe);
  free(list.each);
  query->has_answered = true;
  if (is_root(world))
    return;
  for (int i = 0; i < query->team_count; ++i)
    rsm_links_send(&world->links, world->links.root, &query->teams[i]);
  rsm_links_announce(&world->links, RSM_NOTICE_QUERY_DONE, 0);
}

static void send_arrival_sets(struct rsm_world *world, const struct rsm_hang_query *query) {
  for (int i = 0; i < query->team_count; ++i)
    for (int pe = 0; pe < world->n_pes; ++pe)
      if (rsm_has_pe(query->teams[i].pes, pe))
        rsm_links_send(&world->links, pe, &query->teams[i]);
  rsm_links_announce(&world->links, RSM_NOTICE_QUERY_DONE, 0);
}

static bool is_overdue(const struct rsm_world *world, const struct rsm_hang_query *query) {
  return rsm_now_ms() - query->started_at > (is_root(world) ? ROOT_TIMEOUT_MS : MEMBER_TIMEOUT_MS);
}

bool rsm_hang_query_advance(struct rsm_world *world, struct rsm_hang_query *query) {
  if (query->purpose == RSM_NO_HANG_QUERY || rsm_now_ms() - query->started_at < RSM_ANSWER_MS)
    return false;
  if (!query->has_answered)
    send_own_arrivals(world, query);
  return query->others_done >= rsm_links_count(&world->links) || is_overdue(world, query);
}

static void print_waits(const struct rsm_world *world, struct rsm_hang_query *query,
                        enum rsm_log_level level) {
  const struct rsm_stall_list list = rsm_read_stalls(world->reports);
  const bool knows_arrivals = query->has_answered && (is_root(world) || query->others_done > 0);
  for (size_t i = 0; i < list.count; ++i) {
    const struct rsm_stall *stall = &list.each[i];
    const uint8_t *arrived = knows_arrivals && stall->awaited.kind == RSM_AWAITS_MEMBER
                                 ? arrival_set(world, query, team_key(stall))->pes
                                 : NULL;
    /* If this wait answered too late to be sent, the root has not sent its team's set either. */
    rsm_print_stall(world, level, stall,
                    arrived && rsm_has_pe(arrived, world->pe) ? arrived : NULL);
  }
  if (list.unlisted > 0)
    rsm_log(level, "watchdog", "%u more threads wait, and are not listed.", list.unlisted);
  if (list.count == 0)
    rsm_log(level, "watchdog",
            "PE %d has no waits in its job of %d: it is in no call, or none is held up.", world->pe,
            world->n_pes);
  free(list.each);
}

/* Names the PEs that have not answered. A stopped PE prints nothing itself, and a PE that waits for
 * a word in memory does not know who should write it. */
static void print_silent_pes(const struct rsm_world *world, struct rsm_hang_query *query,
                             enum rsm_log_level level) {
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (world->links.sockets[pe].fd < 0)
      rsm_add_pe(query->done, pe);
  const struct rsm_text silent = rsm_missing_pes(world->n_pes, query->done);
  if (*silent.text)
    rsm_log(level, "watchdog",
            "no answer from %s: stopped, short of a core, or out of reach. Look there first.",
            silent.text);
}

void rsm_hang_query_finish(struct rsm_world *world, struct rsm_hang_query *query) {
  if (query->purpose == RSM_NO_HANG_QUERY)
    return;
  if (is_root(world))
    send_arrival_sets(world, query);
  const enum rsm_log_level level = query->purpose == RSM_QUERY_FOR_ENDING   ? RSM_FATAL
                                   : query->purpose == RSM_QUERY_FOR_STATUS ? RSM_STATUS
                                                                            : RSM_WARNING;
  const bool lists = query->purpose != RSM_QUERY_FOR_WARNING || query->has_warned;
  if (lists)
    print_waits(world, query, level);
  if ((lists || is_root(world)) && is_overdue(world, query))
    print_silent_pes(world, query, level);
  free(query->teams);
  *query = (struct rsm_hang_query){0};
}
