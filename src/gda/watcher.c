/* The host follows kernels' queues by reading what the NIC reads and writes. That is how its quiet
 * needs no kernel, and how an error ends the job even if no kernel ever waits for the entry. */
#include "world/wait.h"
#include <endian.h>
#include <unistd.h>

#include "gda/gda.h"

enum { TICK_US = 10000, LEAVING_MS = 2000 };

#define LOAD(word) __atomic_load_n(word, __ATOMIC_ACQUIRE)

static uint32_t posted_batches(const struct rsm_gda *gda, int pe) {
  return LOAD(gda->peers[pe].batches_record);
}

static int outcome_at(const struct rsm_gda_queue_parts *parts, uint32_t index,
                      struct rsm_nic_failure *failure) {
  const struct rsm_gda_completion *completion =
      &parts->completions[index % parts->completion_slots];
  int outcome = rsm_gda_outcome(LOAD(&completion->status), index, parts->completion_slots);
  failure->syndrome = completion->syndrome;
  failure->vendor_syndrome = completion->vendor_syndrome;
  return outcome;
}

/* Gives the rsm_gda_outcome of the first `batches` to `pe`, and the first failure among them. */
static int look(const struct rsm_gda *gda, int pe, uint32_t batches,
                struct rsm_nic_failure *failure) {
  const struct rsm_gda_queue_parts *parts = &gda->peers[pe].parts;
  const uint32_t consumed = be32toh(LOAD(parts->consumed_record));
  const uint32_t left = (batches - consumed) & RSM_GDA_BATCH_MASK;
  /* Kernels consume only successes, and may have gone on past these batches. */
  if (left == 0 || left > parts->completion_slots ||
      outcome_at(parts, batches - 1, failure) == RSM_GDA_SUCCEEDED)
    return RSM_GDA_SUCCEEDED;
  failure->pe = pe;
  int outcome = RSM_GDA_SUCCEEDED;
  for (uint32_t i = 0; i < left && outcome == RSM_GDA_SUCCEEDED; ++i)
    outcome = outcome_at(parts, consumed + i, failure);
  return outcome;
}

static bool has_completed(const struct rsm_call *call, int pe, uint32_t batches) {
  struct rsm_nic_failure failure;
  int outcome = look(rsm_gda_of(call->world), pe, batches, &failure);
  if (outcome == RSM_GDA_FAILED)
    rsm_gda_fail(call, "a kernel's", failure);
  return outcome == RSM_GDA_SUCCEEDED;
}

void rsm_gda_quiet(const struct rsm_call *call, bool kernels_too) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  rsm_gda_await_host(call, 0);
  pthread_mutex_unlock(&gda->lock);
  for (int pe = 0; kernels_too && pe < call->world->n_pes; ++pe) {
    const uint32_t batches = posted_batches(gda, pe);
    for (struct rsm_waiter waiter = {0}; !has_completed(call, pe, batches);)
      rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, pe, 0, 0));
  }
}

static void *watch(void *world) {
  const struct rsm_call call = {.world = world, .name = "GDA's queues"};
  struct rsm_gda *gda = rsm_gda_of(world);
  for (; gda->is_watching; usleep(TICK_US)) {
    if (pthread_mutex_trylock(&gda->lock) == 0) {
      rsm_gda_await_host(&call, RSM_NIC_DRIVER_DEPTH);
      pthread_mutex_unlock(&gda->lock);
    }
    for (int pe = 0; pe < call.world->n_pes; ++pe) {
      const uint32_t batches = posted_batches(gda, pe);
      for (struct rsm_waiter waiter = {0}; gda->is_watching && !has_completed(&call, pe, batches);
           usleep(TICK_US))
        rsm_pause(&call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, pe, 0, 0));
    }
  }
  return NULL;
}

rsm_status rsm_gda_start_watcher(struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  gda->is_watching = true;
  if (rsm_start_thread(&gda->watcher, watch, world, "rocshmem-gda"))
    return RSM_OK;
  gda->is_watching = false;
  return RSM_UNABLE("it cannot start a thread (`ulimit -u` may be too low)");
}

/* A failure no longer matters: it means that the peer has left first. */
static bool is_idle(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_nic_failure failure;
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (look(gda, pe, posted_batches(gda, pe), &failure) == RSM_GDA_PENDING)
      return false;
  if (pthread_mutex_trylock(&gda->lock) != 0)
    return false;
  (void)rsm_gda_collect(gda, &failure);
  bool idle = gda->unfinished == 0;
  pthread_mutex_unlock(&gda->lock);
  return idle;
}

void rsm_gda_leave(struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (!atomic_exchange(&gda->is_watching, false))
    return;
  pthread_join(gda->watcher, NULL);
  for (int64_t deadline = rsm_now_ms() + LEAVING_MS; !is_idle(world) && rsm_now_ms() < deadline;)
    usleep(100);
}
