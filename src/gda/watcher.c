/* The host follows the kernel QPs by reading their CQEs, without consuming any. So the host's quiet
 * needs no kernel, and a watcher thread can end the job on an error CQE even if no kernel ever
 * waits for that WQE. */
#include <unistd.h>

#include "gda/gda.h"
#include "gda/mlx5/cqe.h"
#include "world/failure.h"
#include "world/wait.h"

enum { POLL_INTERVAL_US = 10000, LEAVE_TIMEOUT_MS = 2000 };

void rsm_gda_fail(const struct rsm_call *call, const char *whose, struct rsm_nic_failure failure) {
  const struct rsm_nic_port *port = &rsm_gda_of(call->world)->rails[failure.rail].port;
  if (failure.syndrome == RSM_MLX5_RETRY_EXCEEDED)
    rsm_await_death_notice(call->world);
  if (rsm_has_departed(call->world, failure.pe) && !rsm_has_failed(call->world)) {
    rsm_log(RSM_FATAL, call->name,
            "PE %d exited without finishing rocshmem_finalize, before %s operation on it was "
            "complete. Finalize on every PE.",
            failure.pe, whose);
    rsm_fail_job(call->world, ROCSHMEM_FAILURE_LOST_PE, failure.pe, true);
  }
  rsm_raise_failure(
      call->world, ROCSHMEM_FAILURE_SYSTEM, call->name,
      "%s operation on PE %d on %s failed at NIC %s:%d with syndrome 0x%02x (vendor's 0x%02x), "
      "%s. Look at that PE's output and both kernel logs; ROCSHMEM_BACKEND=ro avoids GDA.",
      whose, failure.pe, call->world->peers[failure.pe].node.name, port->nic, port->number,
      failure.syndrome, failure.vendor_syndrome, rsm_mlx5_syndrome_text(failure.syndrome));
}

static uint32_t posted_batches(const struct rsm_gda *gda, int index) {
  return __atomic_load_n(gda->kernel_qps[index].batches_for_host, __ATOMIC_ACQUIRE);
}

/* Gives the rsm_gda_outcome of the first `batches` batches of a kernel QP, and the first failure
 * among them. */
static int outcome_of_batches(const struct rsm_gda *gda, int index, uint32_t batches,
                              struct rsm_nic_failure *failure) {
  const struct rsm_mlx5_qp *qp = &gda->kernel_qps[index].mlx5;
  const uint32_t consumed = rsm_mlx5_consumer_index(qp);
  const uint32_t left = (batches - consumed) & RSM_MLX5_CQ_INDEX_MASK;
  /* Kernels consume only successful CQEs, and may already have consumed more than `batches`. */
  if (left == 0 || left > qp->cqe_count ||
      rsm_mlx5_read_cqe(qp, batches - 1, failure) == RSM_GDA_SUCCEEDED)
    return RSM_GDA_SUCCEEDED;
  failure->pe = rsm_gda_peer_of(gda, index);
  failure->rail = rsm_gda_rail_of(gda, index);
  int outcome = RSM_GDA_SUCCEEDED;
  for (uint32_t i = 0; i < left && outcome == RSM_GDA_SUCCEEDED; ++i)
    outcome = rsm_mlx5_read_cqe(qp, consumed + i, failure);
  return outcome;
}

static bool has_completed(const struct rsm_call *call, int index, uint32_t batches) {
  struct rsm_nic_failure failure;
  int outcome = outcome_of_batches(rsm_gda_of(call->world), index, batches, &failure);
  if (outcome == RSM_GDA_FAILED)
    rsm_gda_fail(call, "a kernel's", failure);
  return outcome == RSM_GDA_SUCCEEDED;
}

static rsm_status pause_for(const struct rsm_call *call, struct rsm_waiter *waiter, int index) {
  const int pe = rsm_gda_peer_of(rsm_gda_of(call->world), index);
  return rsm_pause(call, waiter, rsm_describe(RSM_AWAITS_NETWORK, pe, 0, 0));
}

void rsm_gda_quiet(const struct rsm_call *call, bool kernels_too) {
  struct rsm_gda *gda = rsm_gda_of(call->world);
  pthread_mutex_lock(&gda->lock);
  rsm_gda_await_host(call, 0);
  pthread_mutex_unlock(&gda->lock);
  for (int index = 0; kernels_too && index < rsm_gda_kernel_qp_count(gda); ++index) {
    const uint32_t batches = posted_batches(gda, index);
    for (struct rsm_waiter waiter = {0}; !has_completed(call, index, batches);)
      if (pause_for(call, &waiter, index) != RSM_OK)
        return;
  }
}

static void *watch(void *world) {
  const struct rsm_call call = {.world = world, .name = "GDA's queues"};
  struct rsm_gda *gda = rsm_gda_of(world);
  for (; gda->is_watching; usleep(POLL_INTERVAL_US)) {
    if (pthread_mutex_trylock(&gda->lock) == 0) {
      rsm_gda_await_host(&call, RSM_NIC_HOST_DEPTH);
      pthread_mutex_unlock(&gda->lock);
    }
    for (int index = 0; index < rsm_gda_kernel_qp_count(gda); ++index) {
      const uint32_t batches = posted_batches(gda, index);
      for (struct rsm_waiter waiter = {0};
           gda->is_watching && !has_completed(&call, index, batches); usleep(POLL_INTERVAL_US))
        if (pause_for(&call, &waiter, index) != RSM_OK)
          return NULL;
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

/* Whether nothing is in flight. An error CQE counts as done: it means that the peer left first. */
static bool is_idle(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  struct rsm_nic_failure failure;
  for (int index = 0; index < rsm_gda_kernel_qp_count(gda); ++index)
    if (outcome_of_batches(gda, index, posted_batches(gda, index), &failure) == RSM_GDA_PENDING)
      return false;
  if (pthread_mutex_trylock(&gda->lock) != 0)
    return false;
  (void)rsm_gda_poll_host(gda, &failure);
  bool idle = gda->outstanding == 0;
  pthread_mutex_unlock(&gda->lock);
  return idle;
}

void rsm_gda_leave(struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  if (!atomic_exchange(&gda->is_watching, false))
    return;
  pthread_join(gda->watcher, NULL);
  for (int64_t deadline = rsm_now_ms() + LEAVE_TIMEOUT_MS;
       !rsm_has_failed(world) && !is_idle(world) && rsm_now_ms() < deadline;)
    usleep(100);
}
