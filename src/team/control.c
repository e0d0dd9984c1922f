#include "team/control.h"
#include "world/wait.h"
#include <stdatomic.h>

#include <stdio.h>
#include <string.h>

#include "diag/signature_text.h"
#include "rma/route.h"

/* What one peer sends on one channel. It can be one letter ahead, so there are two places. */
struct correspondence {
  struct place {
    _Alignas(64) uint64_t number;
    struct rsm_control_message message;
  } places[2];
  _Alignas(64) uint64_t posted; /* to that peer, by the mailbox's owner */
  _Atomic(const char *) call;   /* in the owner's own: what has the channel, or null */
};

static size_t letters_bytes(const struct rsm_job *job) {
  return (size_t)job->n_pes * sizeof(struct correspondence);
}

size_t rsm_control_bytes(const struct rsm_job *job) {
  return (size_t)rsm_channels(job) * (RSM_SCRATCH_BYTES + letters_bytes(job));
}

char *rsm_scratch(const struct rsm_job *job, int pe, int channel) {
  return job->control_areas[pe] + (size_t)channel * (RSM_SCRATCH_BYTES + letters_bytes(job));
}

static struct correspondence *between(const struct rsm_job *job, int owner, int channel,
                                      int sender) {
  return (struct correspondence *)(rsm_scratch(job, owner, channel) + RSM_SCRATCH_BYTES) + sender;
}

/* How often this thread has occupied the channel that it holds. */
static _Thread_local unsigned depth;

void rsm_occupy_channel(const struct rsm_caller *caller, int channel) {
  if (depth++ > 0)
    return;
  struct rsm_job *job = caller->job;
  const char *running =
      atomic_exchange(&between(job, job->pe, channel, job->pe)->call, caller->name);
  if (running)
    rsm_fail(job, caller->name,
             "two collectives at once on one team: another thread of this PE is still in %s. Take "
             "turns, or give each thread its own copy of the team.",
             running);
}

void rsm_vacate_channel(const struct rsm_job *job, int channel) {
  if (--depth > 0)
    return;
  /* Pairs with the exchange in rsm_occupy_channel, whose thread goes on with this one's counts. */
  atomic_store_explicit(&between(job, job->pe, channel, job->pe)->call, NULL, memory_order_release);
}

static void deliver_mapped(struct place *place, const struct rsm_control_message *message,
                           uint64_t number) {
  place->message = *message;
  /* Publishes the letter and this PE's earlier stores; pairs with the load in rsm_collect. */
  __atomic_store_n(&place->number, number, __ATOMIC_RELEASE);
}

void rsm_post(const struct rsm_caller *caller, int channel, int pe, int its_channel,
              const struct rsm_control_message *message) {
  const struct rsm_job *job = caller->job;
  uint64_t number = ++between(job, job->pe, channel, pe)->posted;
  struct place *place = &between(job, pe, its_channel, job->pe)->places[number % 2];
  if (rsm_is_unmapped(place)) {
    job->network->put(caller, (uintptr_t)&place->message, pe, message,
                      rsm_one_row(sizeof *message));
    job->network->put(caller, (uintptr_t)&place->number, pe, &number, rsm_one_row(sizeof number));
  } else {
    deliver_mapped(place, message, number);
  }
}

bool rsm_collect(const struct rsm_job *job, int channel, int pe,
                 struct rsm_control_message *message) {
  const struct correspondence *own = between(job, job->pe, channel, pe);
  if (__atomic_load_n(&own->places[own->posted % 2].number, __ATOMIC_ACQUIRE) != own->posted)
    return false;
  *message = own->places[own->posted % 2].message;
  return true;
}

void rsm_clear_channel(const struct rsm_job *job, int channel) {
  memset(between(job, job->pe, channel, 0), 0, letters_bytes(job));
}

#define ROW(name, calls, arguments) {calls, arguments},
static const struct {
  const char *calls, *arguments;
} collectives[] = {RSM_HOST_COLLECTIVES(ROW)};

static struct rsm_signature_text describe(const struct rsm_control_message *message) {
  if (message->call == RSM_CALL_REDUCE)
    return rsm_signature_text(
        (struct rsm_collective_descriptor){.operation = (uint8_t)message->arguments[1],
                                           .reduction = (uint8_t)message->arguments[2]},
        message->arguments[0]);
  struct rsm_signature_text result;
  size_t used =
      (size_t)snprintf(result.text, sizeof result.text, "%s", collectives[message->call].calls);
  const char *names = collectives[message->call].arguments;
  for (int i = 0; *names; ++i) {
    int length = (int)strcspn(names, ",");
    used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%.*s %lld",
                             i ? ", " : " with ", length, names, (long long)message->arguments[i]);
    names += length + (names[length] == ',');
  }
  return result;
}

/* What a roll call knows the team by. One that is being formed must not pass for its parent. */
static uint32_t number_of(const struct rsm_job *job, const struct rsm_team *team, int64_t call) {
  return (uint32_t)(rsm_member_slot(team, 0) + (call == RSM_CALL_SPLIT ? rsm_channels(job) : 0));
}

int64_t rsm_exchange(const struct rsm_caller *caller, const struct rsm_team *team,
                     struct rsm_control_message message, int64_t *owns) {
  struct rsm_job *job = caller->job;
  if (job->is_inherited)
    rsm_fail(job, caller->name, RSM_IN_FORKED_CHILD);
  rsm_route_quiet(caller, true);
  if (team->shape.size == 0) /* The invalid team has no channel. */
    return INT64_MAX;
  rsm_occupy_channel(caller, team->slot);
  for (int rank = 0; rank < team->shape.size; ++rank)
    rsm_post(caller, team->slot, rsm_world_pe(team->shape, rank), rsm_member_slot(team, rank),
             &message);

  int64_t lowest = INT64_MAX;
  for (int rank = 0; rank < team->shape.size; ++rank) {
    int pe = rsm_world_pe(team->shape, rank);
    struct rsm_control_message theirs;
    for (struct rsm_waiter waiter = {0}; !rsm_collect(job, team->slot, pe, &theirs);)
      rsm_pause(caller, &waiter,
                rsm_awaiting_member(team->shape, number_of(job, team, message.call), rank));
    if (theirs.call != message.call ||
        memcmp(theirs.arguments, message.arguments, sizeof message.arguments) != 0)
      rsm_fail(job, caller->name, RSM_DISAGREEMENT, describe(&message).text, pe,
               describe(&theirs).text);
    if (owns)
      owns[rank] = theirs.own;
    lowest = theirs.own < lowest ? theirs.own : lowest;
  }
  rsm_vacate_channel(job, team->slot);
  return lowest;
}

void *rsm_gather_records(const struct rsm_caller *caller, const struct rsm_team *team,
                         struct rsm_control_message message, const void *own, size_t bytes) {
  char *all = rsm_allocate((size_t)team->shape.size, bytes);
  rsm_occupy_channel(caller, team->slot);
  memcpy(rsm_member_scratch(caller->job, team, team->shape.rank), own, bytes);
  rsm_exchange(caller, team, message, NULL);
  for (int rank = 0; rank < team->shape.size; ++rank)
    rsm_route_get(caller, all + (size_t)rank * bytes, rsm_member_scratch(caller->job, team, rank),
                  rsm_world_pe(team->shape, rank), rsm_one_row(bytes));
  rsm_exchange(caller, team, message, NULL);
  rsm_vacate_channel(caller->job, team->slot);
  return all;
}
