#include "ro/proxy.h"

#include <sched.h>
#include <sys/prctl.h>

enum {
  /* A kernel's store wakes no one. So the proxy polls for a while, and then naps for a fraction of
   * the time that it has been idle. */
  POLLING_US = 1000,
  NAP_FRACTION = 16,
  LONGEST_NAP_US = 10000,
  /* Time for the watchdog to give the better reason, if a peer has died or left. */
  BROKEN_MS = 3000,
  LEAVING_MS = 2000,
};

void rsm_ro_mark_busy(struct rsm_ro_proxy *proxy, int pe) {
  if (!proxy->peers[pe].listed)
    proxy->busy_peers[proxy->busy_count++] = pe;
  proxy->peers[pe].listed = true;
}

void rsm_ro_broken(void *owner, int pe, const char *why) {
  ((struct rsm_ro_proxy *)owner)->peers[pe].broken = why;
}

void rsm_ro_reject(struct rsm_ro_proxy *proxy, int pe, struct rsm_reason why) {
  struct rsm_job *job = proxy->caller.job;
  rsm_fail(job, proxy->caller.name,
           "refused a message from PE %d on %s, because %s. Check that all PEs run the same build, "
           "and look there for a kernel that writes out of bounds.",
           pe, job->peers[pe].host.name, why.text);
}

char *rsm_ro_direct(const struct rsm_ro_proxy *proxy, struct rsm_ro_place place) {
  return !place.layout && (place.on_host || proxy->wire_reaches_device) ? place.origin + place.first
                                                                        : NULL;
}

static bool is_awaited(const struct rsm_ro_proxy *proxy, int pe) {
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  return peer->sent != peer->confirmed || peer->requests ||
         rsm_ro_oldest_peer(&proxy->queues[RSM_RO_KERNELS]) == pe ||
         rsm_ro_oldest_peer(&proxy->queues[RSM_RO_HOST]) == pe;
}

static void check_peer(struct rsm_ro_proxy *proxy, int pe, int64_t now) {
  struct rsm_job *job = proxy->caller.job;
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  const struct rsm_setting *limit = &job->config.ro_peer_timeout_ms;
  int64_t silence = now - peer->heard_at;
  if (silence < 100 || !is_awaited(proxy, pe) || proxy->leaving || job->any_pe_left)
    return;
  if (peer->broken && silence > BROKEN_MS)
    rsm_fail(job, proxy->caller.name,
             "the connection to PE %d on %s has failed: %s. Check the link, and UCX_NET_DEVICES.",
             pe, job->peers[pe].host.name, peer->broken);
  if (limit->value > 0 && silence > limit->value)
    rsm_fail(
        job, proxy->caller.name,
        "PE %d on %s has not answered for %.0f s: it is stopped, or the link to it is down. To "
        "wait longer, as under a debugger, raise ROCSHMEM_RO_PEER_TIMEOUT (now \"%s\").",
        pe, job->peers[pe].host.name, (double)silence / 1e3, limit->text);
}

/* Whoever got on goes last in the next round. */
static void serve_peers(struct rsm_ro_proxy *proxy) {
  bool worked = proxy->worked;
  for (int i = 0, first = proxy->first_served, count = proxy->busy_count; i < count; ++i) {
    proxy->worked = false;
    rsm_ro_serve(proxy, proxy->busy_peers[(first + i) % count]);
    if (proxy->worked)
      proxy->first_served = (first + i + 1) % count;
    worked |= proxy->worked;
  }
  proxy->worked = worked;
}

static void flush_peers(struct rsm_ro_proxy *proxy) {
  for (int i = 0; i < proxy->busy_count;) {
    struct rsm_ro_peer *peer = &proxy->peers[proxy->busy_peers[i]];
    rsm_ro_flush(proxy, proxy->busy_peers[i]);
    peer->listed = peer->requests || peer->announced != peer->applied;
    if (peer->listed)
      ++i;
    else
      proxy->busy_peers[i] = proxy->busy_peers[--proxy->busy_count];
  }
}

static void work_one_round(struct rsm_ro_proxy *proxy) {
  proxy->worked = false;
  proxy->worked |= proxy->module->progress(proxy->wire);
  rsm_ro_recycle(proxy);
  rsm_ro_take_replies(proxy);
  serve_peers(proxy);
  for (int queue = 0; queue < RSM_RO_QUEUES; ++queue) {
    rsm_ro_retire(proxy, queue);
    rsm_ro_issue(proxy, queue);
  }
  flush_peers(proxy);
}

/* Whether anything is still on its way to or from a peer that may be there. */
static bool has_pending(const struct rsm_ro_proxy *proxy) {
  bool pending = proxy->worked || proxy->outgoing_count > 0;
  for (int pe = 0; pe < proxy->caller.job->n_pes; ++pe)
    pending |= is_awaited(proxy, pe) && !proxy->peers[pe].broken;
  return pending;
}

static void nap(struct rsm_ro_proxy *proxy, int64_t idle_us) {
  /* Pairs with the fence after a host call's post: either it sees this, or the round sees that. */
  proxy->asleep = true;
  atomic_thread_fence(memory_order_seq_cst);
  work_one_round(proxy);
  long length = idle_us / NAP_FRACTION;
  if (!proxy->worked && !proxy->leaving)
    proxy->module->sleep(proxy->wire, length < LONGEST_NAP_US ? length : LONGEST_NAP_US);
  proxy->asleep = false;
}

void *rsm_ro_run(void *owner) {
  struct rsm_ro_proxy *proxy = owner;
  rsm_device_enter(proxy->caller.job);
  prctl(PR_SET_TIMERSLACK, 5000);
  int64_t worked_at = rsm_now_us();
  int64_t checked_at = worked_at;
  while (!proxy->leaving) {
    int64_t idle_us = rsm_now_us() - worked_at;
    if (idle_us < POLLING_US)
      work_one_round(proxy);
    else
      nap(proxy, idle_us);
    int64_t now = rsm_now_us();
    if (proxy->worked)
      worked_at = now;
    else if (idle_us < POLLING_US)
      sched_yield();
    if (now - checked_at < 200000)
      continue;
    /* After this process was itself stopped, its peers get their time again. */
    for (int pe = 0; pe < proxy->caller.job->n_pes; ++pe)
      if (now - checked_at > 2000000)
        proxy->peers[pe].heard_at = now / 1000;
      else
        check_peer(proxy, pe, now / 1000);
    checked_at = now;
  }
  int64_t deadline = rsm_now_ms() + LEAVING_MS;
  do {
    work_one_round(proxy);
    sched_yield();
  } while (has_pending(proxy) && rsm_now_ms() < deadline);
  return NULL;
}
