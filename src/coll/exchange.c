#include "coll/exchange.h"

#include <stdio.h>
#include <string.h>

#include "core/supervision/claim_text.h"
#include "core/supervision/watchdog.h"
#include "rma/route.h"

#define ROW(name, calls, arguments) {calls, arguments},
static const struct {
  const char *calls, *arguments;
} collectives[] = {RSM_HOST_COLLECTIVES(ROW)};

static struct rsm_claim_text describe(const struct rsm_letter *letter) {
  if (letter->call == RSM_CALL_REDUCE)
    return rsm_claim_text((struct rsm_claim){.operation = (uint8_t)letter->arguments[1],
                                             .reduction = (uint8_t)letter->arguments[2]},
                          letter->arguments[0]);
  struct rsm_claim_text result;
  size_t used =
      (size_t)snprintf(result.text, sizeof result.text, "%s", collectives[letter->call].calls);
  const char *names = collectives[letter->call].arguments;
  for (int i = 0; *names; ++i) {
    int length = (int)strcspn(names, ",");
    used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%.*s %lld",
                             i ? ", " : " with ", length, names, (long long)letter->arguments[i]);
    names += length + (names[length] == ',');
  }
  return result;
}

/* What a roll call knows the team by. One that is being formed must not pass for its parent. */
static uint32_t number_of(const struct rsm_job *job, const struct rsm_team *team, int64_t call) {
  return (uint32_t)(rsm_member_slot(team, 0) + (call == RSM_CALL_SPLIT ? rsm_channels(job) : 0));
}

int64_t rsm_exchange(const struct rsm_caller *caller, const struct rsm_team *team,
                     struct rsm_letter letter, int64_t *owns) {
  struct rsm_job *job = caller->job;
  if (job->is_inherited)
    rsm_fail(job, caller->name, RSM_IN_FORKED_CHILD);
  rsm_route_quiet(caller, true);
  if (team->shape.size == 0) /* The invalid team has no channel. */
    return INT64_MAX;
  rsm_occupy_channel(caller, team->slot);
  for (int rank = 0; rank < team->shape.size; ++rank)
    rsm_post(caller, team->slot, rsm_world_pe(team->shape, rank), rsm_member_slot(team, rank),
             &letter);

  int64_t lowest = INT64_MAX;
  for (int rank = 0; rank < team->shape.size; ++rank) {
    int pe = rsm_world_pe(team->shape, rank);
    struct rsm_letter theirs;
    for (struct rsm_waiter waiter = {0}; !rsm_collect(job, team->slot, pe, &theirs);)
      rsm_pause(caller, &waiter,
                rsm_awaiting_member(team->shape, number_of(job, team, letter.call), rank));
    if (theirs.call != letter.call ||
        memcmp(theirs.arguments, letter.arguments, sizeof letter.arguments) != 0)
      rsm_fail(job, caller->name, RSM_DISAGREEMENT, describe(&letter).text, pe,
               describe(&theirs).text);
    if (owns)
      owns[rank] = theirs.own;
    lowest = theirs.own < lowest ? theirs.own : lowest;
  }
  rsm_vacate_channel(job, team->slot);
  return lowest;
}

void *rsm_gather_records(const struct rsm_caller *caller, const struct rsm_team *team,
                         struct rsm_letter letter, const void *own, size_t bytes) {
  char *all = rsm_allocate((size_t)team->shape.size, bytes);
  rsm_occupy_channel(caller, team->slot);
  memcpy(rsm_member_parcel(caller->job, team, team->shape.rank), own, bytes);
  rsm_exchange(caller, team, letter, NULL);
  for (int rank = 0; rank < team->shape.size; ++rank)
    rsm_route_get(caller, all + (size_t)rank * bytes, rsm_member_parcel(caller->job, team, rank),
                  rsm_world_pe(team->shape, rank), rsm_one_row(bytes));
  rsm_exchange(caller, team, letter, NULL);
  rsm_vacate_channel(caller->job, team->slot);
  return all;
}
