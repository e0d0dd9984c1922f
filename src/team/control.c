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

static size_t letters_bytes(const struct rsm_world *world) {
  return (size_t)world->n_pes * sizeof(struct correspondence);
}

size_t rsm_control_bytes(const struct rsm_world *world) {
  return (size_t)rsm_channels(world) * (RSM_SCRATCH_BYTES + letters_bytes(world));
}

char *rsm_scratch(const struct rsm_world *world, int pe, int channel) {
  return world->control_areas[pe] + (size_t)channel * (RSM_SCRATCH_BYTES + letters_bytes(world));
}

static struct correspondence *between(const struct rsm_world *world, int owner, int channel,
                                      int sender) {
  return (struct correspondence *)(rsm_scratch(world, owner, channel) + RSM_SCRATCH_BYTES) + sender;
}

/* How often this thread has occupied the channel that it holds. */
static _Thread_local unsigned depth;

void rsm_occupy_channel(const struct rsm_call *call, int channel) {
  if (depth++ > 0)
    return;
  struct rsm_world *world = call->world;
  const char *running =
      atomic_exchange(&between(world, world->pe, channel, world->pe)->call, call->name);
  if (running)
    rsm_fail(world, call->name,
             "two collectives at once on one team: another thread of this PE is still in %s. Take "
             "turns, or give each thread its own copy of the team.",
             running);
}

void rsm_vacate_channel(const struct rsm_world *world, int channel) {
  if (--depth > 0)
    return;
  /* Pairs with the exchange in rsm_occupy_channel, whose thread goes on with this one's counts. */
  atomic_store_explicit(&between(world, world->pe, channel, world->pe)->call, NULL,
                        memory_order_release);
}

static void deliver_mapped(struct place *place, const struct rsm_control_message *message,
                           uint64_t number) {
  place->message = *message;
  /* Publishes the letter and this PE's earlier stores; pairs with the load in rsm_collect. */
  __atomic_store_n(&place->number, number, __ATOMIC_RELEASE);
}

void rsm_post(const struct rsm_call *call, int channel, int pe, int its_channel,
              const struct rsm_control_message *message) {
  const struct rsm_world *world = call->world;
  uint64_t number = ++between(world, world->pe, channel, pe)->posted;
  struct place *place = &between(world, pe, its_channel, world->pe)->places[number % 2];
  if (rsm_is_unmapped(place)) {
    world->network->put(call, (uintptr_t)&place->message, pe, message,
                        rsm_one_row(sizeof *message));
    world->network->put(call, (uintptr_t)&place->number, pe, &number, rsm_one_row(sizeof number));
  } else {
    deliver_mapped(place, message, number);
  }
}

bool rsm_collect(const struct rsm_world *world, int channel, int pe,
                 struct rsm_control_message *message) {
  const struct correspondence *own = between(world, world->pe, channel, pe);
  if (__atomic_load_n(&own->places[own->posted % 2].number, __ATOMIC_ACQUIRE) != own->posted)
    return false;
  *message = own->places[own->posted % 2].message;
  return true;
}

void rsm_clear_channel(const struct rsm_world *world, int channel) {
  memset(between(world, world->pe, channel, 0), 0, letters_bytes(world));
}

#define ARGUMENTS(enumerator, name, arguments) arguments,
static const char *const argument_names[] = {RSM_OPERATIONS(ARGUMENTS)};

static struct rsm_text describe(const struct rsm_control_message *message) {
  if (rsm_reduces((int)message->operation))
    return rsm_signature_text(
        (struct rsm_collective_descriptor){.operation = (uint8_t)message->operation,
                                           .reduction = (uint8_t)message->arguments[1]},
        message->arguments[0]);
  struct rsm_text result = rsm_format("%s", rsm_operation_name((int)message->operation));
  const char *names = argument_names[message->operation];
  for (int i = 0; *names; ++i) {
    int length = (int)strcspn(names, ",");
    rsm_append(&result, "%s%.*s %lld", i ? ", " : " with ", length, names,
               (long long)message->arguments[i]);
    names += length + (names[length] == ',');
  }
  return result;
}

/* What a roll call knows the team by. One that is being formed must not pass for its parent. */
static uint32_t number_of(const struct rsm_world *world, const struct rsm_team *team,
                          int64_t operation) {
  return (uint32_t)(rsm_member_slot(team, 0) +
                    (operation == RSM_OP_SPLIT ? rsm_channels(world) : 0));
}

int64_t rsm_exchange(const struct rsm_call *call, const struct rsm_team *team,
                     struct rsm_control_message message, int64_t *owns) {
  struct rsm_world *world = call->world;
  if (world->is_inherited)
    rsm_fail(world, call->name, RSM_IN_FORKED_CHILD);
  rsm_route_quiet(call, true);
  if (team->shape.size == 0) /* The invalid team has no channel. */
    return INT64_MAX;
  rsm_occupy_channel(call, team->slot);
  for (int rank = 0; rank < team->shape.size; ++rank)
    rsm_post(call, team->slot, rsm_world_pe(team->shape, rank), rsm_member_slot(team, rank),
             &message);

  int64_t lowest = INT64_MAX;
  for (int rank = 0; rank < team->shape.size; ++rank) {
    int pe = rsm_world_pe(team->shape, rank);
    struct rsm_control_message theirs;
    for (struct rsm_waiter waiter = {0}; !rsm_collect(world, team->slot, pe, &theirs);)
      rsm_pause(call, &waiter,
                rsm_awaiting_member(team->shape, number_of(world, team, message.operation), rank));
    if (theirs.operation != message.operation ||
        memcmp(theirs.arguments, message.arguments, sizeof message.arguments) != 0)
      rsm_fail(world, call->name, RSM_DISAGREEMENT, describe(&message).text, pe,
               describe(&theirs).text);
    if (owns)
      owns[rank] = theirs.own;
    lowest = theirs.own < lowest ? theirs.own : lowest;
  }
  rsm_vacate_channel(world, team->slot);
  return lowest;
}

void *rsm_gather_records(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_control_message message, const void *own, size_t bytes) {
  char *all = rsm_allocate((size_t)team->shape.size, bytes);
  rsm_occupy_channel(call, team->slot);
  memcpy(rsm_member_scratch(call->world, team, team->shape.rank), own, bytes);
  rsm_exchange(call, team, message, NULL);
  for (int rank = 0; rank < team->shape.size; ++rank)
    rsm_route_get(call, all + (size_t)rank * bytes, rsm_member_scratch(call->world, team, rank),
                  rsm_world_pe(team->shape, rank), rsm_one_row(bytes));
  rsm_exchange(call, team, message, NULL);
  rsm_vacate_channel(call->world, team->slot);
  return all;
}
