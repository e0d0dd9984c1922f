#include "coll/mailbox.h"

#include <string.h>

#include "core/network.h"

/* What one peer sends on one channel. It can be one letter ahead, so there are two places. */
struct correspondence {
  struct place {
    _Alignas(64) uint64_t number;
    struct rsm_letter letter;
  } places[2];
  _Alignas(64) uint64_t posted; /* to that peer, by the mailbox's owner */
  _Atomic(const char *) call;   /* in the owner's own: what has the channel, or null */
};

static size_t letters_bytes(const struct rsm_job *job) {
  return (size_t)job->n_pes * sizeof(struct correspondence);
}

size_t rsm_mailbox_bytes(const struct rsm_job *job) {
  return (size_t)rsm_channels(job) * (RSM_PARCEL_BYTES + letters_bytes(job));
}

char *rsm_parcel(const struct rsm_job *job, int pe, int channel) {
  return job->mailboxes[pe] + (size_t)channel * (RSM_PARCEL_BYTES + letters_bytes(job));
}

static struct correspondence *between(const struct rsm_job *job, int owner, int channel,
                                      int sender) {
  return (struct correspondence *)(rsm_parcel(job, owner, channel) + RSM_PARCEL_BYTES) + sender;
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

static void deliver_mapped(struct place *place, const struct rsm_letter *letter, uint64_t number) {
  place->letter = *letter;
  /* Publishes the letter and this PE's earlier stores; pairs with the load in rsm_collect. */
  __atomic_store_n(&place->number, number, __ATOMIC_RELEASE);
}

void rsm_post(const struct rsm_caller *caller, int channel, int pe, int its_channel,
              const struct rsm_letter *letter) {
  const struct rsm_job *job = caller->job;
  uint64_t number = ++between(job, job->pe, channel, pe)->posted;
  struct place *place = &between(job, pe, its_channel, job->pe)->places[number % 2];
  if (rsm_is_far(place)) {
    job->network->put(caller, (uintptr_t)&place->letter, pe, letter, rsm_one_row(sizeof *letter));
    job->network->put(caller, (uintptr_t)&place->number, pe, &number, rsm_one_row(sizeof number));
  } else {
    deliver_mapped(place, letter, number);
  }
}

bool rsm_collect(const struct rsm_job *job, int channel, int pe, struct rsm_letter *letter) {
  const struct correspondence *own = between(job, job->pe, channel, pe);
  if (__atomic_load_n(&own->places[own->posted % 2].number, __ATOMIC_ACQUIRE) != own->posted)
    return false;
  *letter = own->places[own->posted % 2].letter;
  return true;
}

void rsm_clear_channel(const struct rsm_job *job, int channel) {
  memset(between(job, job->pe, channel, 0), 0, letters_bytes(job));
}
