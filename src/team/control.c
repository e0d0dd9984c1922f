/* Lays out the control area, and makes exchanges through it. */
#include "team/control.h"

#include <string.h>
#include <sys/param.h>

#include "diag/problem.h"
#include "rma/host.h"
#include "world/failure.h"
#include "world/wait.h"

enum { RADIX = 8 };

/* What a member knows so far. The message's `own` is the lowest number that it has heard of. */
struct news {
  struct rsm_control_message message;
  int64_t highest;
};

/* What a PE keeps for one peer on one channel. The peer writes only `slots`. */
struct __attribute__((aligned(64))) inbox {
  struct control_slot {
    uint64_t number;
    struct news news;
  } slots[2];
  uint64_t sent, received; /* how many messages the owner has sent to that peer, and taken */
  /* Only in the owner's inbox for itself: the name of the call that holds the channel, or null. */
  _Atomic(const char *) holder;
};

static int channels(const struct rsm_world *world) { return rsm_team_slots(world) + 1; }

static size_t channel_bytes(const struct rsm_world *world) {
  return RSM_SCRATCH_BYTES + (size_t)world->n_pes * sizeof(struct inbox);
}

size_t rsm_control_bytes(const struct rsm_world *world) {
  return (size_t)channels(world) * channel_bytes(world);
}

static char *scratch_of(const struct rsm_world *world, int pe, int channel) {
  return world->control_areas[pe] + (size_t)channel * channel_bytes(world);
}

char *rsm_member_scratch(const struct rsm_world *world, const struct rsm_team *team, int rank) {
  return scratch_of(world, rsm_world_pe(team->pes, rank), rsm_member_slot(team, rank));
}

static struct inbox *own_inbox(const struct rsm_world *world, int channel, int sender) {
  return (struct inbox *)(scratch_of(world, world->pe, channel) + RSM_SCRATCH_BYTES) + sender;
}

/* How many times this thread has acquired the channel that it holds. */
static _Thread_local unsigned depth;

void rsm_acquire_channel(const struct rsm_call *call, int channel) {
  if (depth++ > 0)
    return;
  struct rsm_world *world = call->world;
  const char *running = atomic_exchange(&own_inbox(world, channel, world->pe)->holder, call->name);
  if (running)
    rsm_fail(world, call->name,
             "two collectives at once on one team: another thread of this PE is still in %s. Take "
             "turns, or give each thread its own copy of the team.",
             running);
}

void rsm_release_channel(const struct rsm_world *world, int channel) {
  /* Publishes the counts of sent messages to the next holder; pairs with the atomic exchange in
   * rsm_acquire_channel. */
  if (--depth == 0)
    atomic_store_explicit(&own_inbox(world, channel, world->pe)->holder, NULL,
                          memory_order_release);
}

void rsm_clear_channel(const struct rsm_world *world, int channel) {
  memset(own_inbox(world, channel, 0), 0, (size_t)world->n_pes * sizeof(struct inbox));
}

static void send_message(const struct rsm_call *call, const struct rsm_team *team, int rank,
                         const struct news *news) {
  const struct rsm_world *world = call->world;
  const int pe = rsm_world_pe(team->pes, rank);
  const uint64_t number = ++own_inbox(world, team->slot, pe)->sent;
  struct inbox *inboxes =
      (struct inbox *)(rsm_member_scratch(world, team, rank) + RSM_SCRATCH_BYTES);
  struct control_slot *slot = &inboxes[world->pe].slots[number % 2];
  if (rsm_is_unmapped(slot)) {
    /* The host's puts reach a peer in order. */
    world->network->put(call, (uintptr_t)&slot->news, pe, news, rsm_one_row(sizeof *news));
    world->network->put(call, (uintptr_t)&slot->number, pe, &number, rsm_one_row(sizeof number));
  } else {
    slot->news = *news;
    /* Publishes the message and this PE's earlier stores; pairs with the load in receive_message.
     */
    __atomic_store_n(&slot->number, number, __ATOMIC_RELEASE);
  }
}

#define ARGUMENTS(enumerator, name, arguments) arguments,
static const char *const argument_names[] = {RSM_OPERATIONS(ARGUMENTS)};

/* Words a message for the report of a disagreement. */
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

/* The number by which a hang query knows the team. A team that is being formed uses its parent's
 * channel, and so needs a number that no slot has. */
static uint32_t hang_query_number(const struct rsm_world *world, const struct rsm_team *team,
                                  int64_t operation) {
  return (uint32_t)(rsm_member_slot(team, 0) + (operation == RSM_OP_SPLIT ? channels(world) : 0));
}

/* Fails the job if the member's message differs from `own`. */
static rsm_status receive_message(const struct rsm_call *call, const struct rsm_team *team,
                                  int rank, const struct rsm_control_message *own,
                                  struct news *theirs) {
  struct rsm_world *world = call->world;
  const int pe = rsm_world_pe(team->pes, rank);
  struct inbox *inbox = own_inbox(world, team->slot, pe);
  const uint64_t number = ++inbox->received;
  const struct control_slot *slot = &inbox->slots[number % 2];
  for (struct rsm_waiter waiter = {0}; __atomic_load_n(&slot->number, __ATOMIC_ACQUIRE) != number;)
    RSM_TRY(rsm_pause(
        call, &waiter,
        rsm_awaiting_member(team->pes, hang_query_number(world, team, own->operation), rank)));
  *theirs = slot->news;
  if (theirs->message.operation == own->operation &&
      memcmp(theirs->message.arguments, own->arguments, sizeof own->arguments) == 0)
    return RSM_OK;
  rsm_raise_failure(world, ROCSHMEM_FAILURE_MISUSE, call->name, RSM_DISAGREEMENT,
                    describe(own).text, pe, describe(&theirs->message).text);
  return RSM_FAILED;
}

static int rank_ahead(const struct rsm_team *team, int distance) {
  const int rank = team->pes.rank + distance;
  return rank < team->pes.size ? rank : rank - team->pes.size;
}

/* Sends to the `partners` members at multiples of `distance` ahead, and hears from as many behind.
 * It fills their `owns`, unless that is null. */
static void make_round(const struct rsm_call *call, const struct rsm_team *team, int distance,
                       int partners, struct news *news, int64_t *owns) {
  if (rsm_has_failed(call->world))
    return;
  for (int i = 1; i <= partners; ++i)
    send_message(call, team, rank_ahead(team, i * distance), news);
  /* In rising order of rank, so that a disagreement names the lowest. */
  const int below = MIN(partners, team->pes.rank / distance);
  for (int step = 0; step < partners; ++step) {
    const int behind = (step < below ? below : below + partners) - step;
    const int rank = rank_ahead(team, team->pes.size - behind * distance);
    struct news theirs;
    if (receive_message(call, team, rank, &news->message, &theirs) != RSM_OK)
      return;
    if (owns)
      owns[rank] = theirs.message.own;
    news->message.own = MIN(news->message.own, theirs.message.own);
    news->highest = MAX(news->highest, theirs.highest);
  }
}

static int partners_at(const struct rsm_team *team, int distance) {
  return MIN(RADIX - 1, (team->pes.size - 1) / distance);
}

/* A forked child shares its parent's control area, and must not write to it. */
static void refuse_forked_child(const struct rsm_call *call) {
  if (call->world->is_inherited)
    rsm_fail(call->world, call->name, RSM_IN_FORKED_CHILD);
}

static int64_t exchange(const struct rsm_call *call, const struct rsm_team *team,
                        struct rsm_control_message message, int64_t *owns, bool with_all) {
  struct rsm_world *world = call->world;
  const int size = team->pes.size;
  refuse_forked_child(call);
  rsm_route_quiet(call, true);
  if (size == 0) /* The invalid team has no channel. */
    return INT64_MAX;
  rsm_acquire_channel(call, team->slot);
  for (int rank = 0; owns && rank < size; ++rank)
    owns[rank] = message.own;
  struct news news = {message, message.own};
  const bool is_one_round = with_all || size <= RADIX;
  for (int distance = 1; !is_one_round && distance < size; distance *= RADIX)
    make_round(call, team, distance, partners_at(team, distance), &news, NULL);
  if (is_one_round || (owns && news.message.own != news.highest)) {
    news = (struct news){message, message.own};
    make_round(call, team, 1, size - 1, &news, owns);
  }
  rsm_release_channel(world, team->slot);
  return rsm_has_failed(world) ? RSM_FAILED_EXCHANGE : news.message.own;
}

int64_t rsm_exchange(const struct rsm_call *call, const struct rsm_team *team,
                     struct rsm_control_message message, int64_t *owns) {
  return exchange(call, team, message, owns, false);
}

int64_t rsm_exchange_with_all(const struct rsm_call *call, const struct rsm_team *team,
                              struct rsm_control_message message, int64_t *owns) {
  return exchange(call, team, message, owns, true);
}

rsm_status rsm_refuse_together(const struct rsm_call *call, const struct rsm_team *team,
                               struct rsm_control_message message, rsm_status status,
                               int64_t *owns) {
  message.own = status == RSM_OK ? message.own : -1;
  if (rsm_exchange(call, team, message, owns) >= 0 || status != RSM_OK)
    return status;
  RSM_TRY(rsm_check_world(call));
  return rsm_reject(call, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0));
}

/* Fills the scratch with a slice from each member: first its own, and then those of the members 1,
 * 2, ... ranks behind. After each round, a member appends what its senders had before that round.
 */
static void collect_slices(const struct rsm_call *call, const struct rsm_team *team,
                           struct rsm_control_message message, char *slices, size_t width) {
  const int size = team->pes.size;
  struct news news = {message, message.own};
  for (int distance = 1; distance < size; distance *= RADIX) {
    const int partners = partners_at(team, distance);
    make_round(call, team, distance, partners, &news, NULL);
    for (int i = 1; i <= partners && !rsm_has_failed(call->world); ++i) {
      const int behind = i * distance;
      const int rank = rank_ahead(team, size - behind);
      rsm_route_get(call, slices + (size_t)behind * width,
                    rsm_member_scratch(call->world, team, rank), rsm_world_pe(team->pes, rank),
                    rsm_one_row((size_t)MIN(distance, size - behind) * width));
    }
  }
}

void *rsm_gather_records(const struct rsm_call *call, const struct rsm_team *team,
                         struct rsm_control_message message, const void *own, size_t bytes) {
  const int size = team->pes.size;
  char *all = rsm_allocate((size_t)size, bytes);
  char *slices = rsm_member_scratch(call->world, team, team->pes.rank);
  const size_t most = RSM_SCRATCH_BYTES / (size_t)size;
  refuse_forked_child(call);
  rsm_acquire_channel(call, team->slot);
  for (size_t first = 0; first < bytes; first += most) {
    const size_t width = MIN(most, bytes - first);
    memcpy(slices, (const char *)own + first, width);
    collect_slices(call, team, message, slices, width);
    for (int behind = 0; behind < size && !rsm_has_failed(call->world); ++behind)
      memcpy(all + (size_t)rank_ahead(team, size - behind) * bytes + first,
             slices + (size_t)behind * width, width);
    rsm_exchange(call, team, message, NULL); /* All have then read this member's scratch. */
  }
  rsm_release_channel(call->world, team->slot);
  return all;
}
