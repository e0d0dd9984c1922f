#include "ro/proxy.h"

#include <sched.h>
#include <sys/prctl.h>

enum {
  /* A kernel's store wakes no one. So the proxy polls for a while, and then naps for a fraction of
   * the time that it has been idle. */
  POLLING_US = 1000,
  NAP_FRACTION = 16,
  LONGEST_NAP_US = 10000,
  CHECK_MS = 200,
  /* A peer that is silent for longer may be paused, so the watchdog asks. */
  DOUBT_MS = 400,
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

void rsm_ro_reject(struct rsm_ro_proxy *proxy, int pe, const char *why) {
  struct rsm_world *world = proxy->call.world;
  rsm_fail(world, proxy->call.name,
           "refused a message from PE %d on %s, because %s. Check that all PEs run the same build, "
           "and look there for a kernel that writes out of bounds.",
           pe, world->peers[pe].node.name, why);
}

char *rsm_ro_direct(const struct rsm_ro_proxy *proxy, struct rsm_ro_place place) {
  return !place.shape && (place.on_host || proxy->wire_reaches_device) ? place.origin + place.first
                                                                       : NULL;
}

static bool is_awaited(const struct rsm_ro_proxy *proxy, int pe) {
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  return peer->sent != peer->confirmed || peer->requests ||
         rsm_ro_oldest_peer(&proxy->queues[RSM_RO_KERNELS]) == pe ||
         rsm_ro_oldest_peer(&proxy->queues[RSM_RO_HOST]) == pe;
}

static bool owes_answer(const struct rsm_ro_proxy *proxy, int pe) {
  return is_awaited(proxy, pe) && !rsm_has_departed(proxy->call.world, pe);
}

/* Time is counted in checks, so a pause of this process adds none. Nor does a pause of the peer's.
 * Only one peer is asked about that, lest a congested job flood the hub. Gives that one, or -1. */
static int count_silence(struct rsm_ro_proxy *proxy) {
  struct rsm_world *world = proxy->call.world;
  int quietest = -1;
  bool awaits_departed_pe = false;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    struct rsm_ro_peer *peer = &proxy->peers[pe];
    awaits_departed_pe |= rsm_has_departed(world, pe) && is_awaited(proxy, pe);
    if (!owes_answer(proxy, pe))
      peer->silent_ms = 0;
    else if (peer->silent_ms < DOUBT_MS)
      peer->silent_ms += CHECK_MS;
    else if (quietest < 0 || peer->silent_ms > proxy->peers[quietest].silent_ms)
      quietest = pe;
  }
  world->presence.network_awaits_departed_pe = awaits_departed_pe;
  if (quietest < 0 || (!proxy->peers[quietest].broken && rsm_may_be_paused(world, quietest)))
    return -1;
  proxy->peers[quietest].silent_ms += CHECK_MS;
  return quietest;
}

static void check_peers(struct rsm_ro_proxy *proxy) {
  struct rsm_world *world = proxy->call.world;
  const struct rsm_setting *limit = &world->config.ro_peer_timeout_ms;
  const int pe = count_silence(proxy);
  if (pe < 0 || proxy->leaving)
    return;
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  if (peer->broken && peer->silent_ms > BROKEN_MS)
    rsm_fail(world, proxy->call.name,
             "the connection to PE %d on %s has failed: %s. Check the link, and UCX_NET_DEVICES.",
             pe, world->peers[pe].node.name, peer->broken);
  if (limit->value > 0 && peer->silent_ms > limit->value)
    rsm_fail(world, proxy->call.name,
             "PE %d on %s has not answered for %.0f s, although it is not paused: UCX's link to it "
             "is down, or its proxy is held up. Check the link and UCX_NET_DEVICES, or raise "
             "ROCSHMEM_RO_PEER_TIMEOUT (now \"%s\").",
             pe, world->peers[pe].node.name, (double)peer->silent_ms / 1e3, limit->text);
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
  for (int pe = 0; pe < proxy->call.world->n_pes; ++pe)
    pending |= owes_answer(proxy, pe) && !proxy->peers[pe].broken;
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

/* Whether a peer that has not yet taken its data is paused. */
static bool awaits_paused_peer(const struct rsm_ro_proxy *proxy) {
  for (int pe = 0; pe < proxy->call.world->n_pes; ++pe)
    if (owes_answer(proxy, pe) && !proxy->peers[pe].broken)
      return rsm_may_be_paused(proxy->call.world, pe);
  return false;
}

/* What is not delivered now is lost, so a paused peer is waited for. */
static void deliver_the_rest(struct rsm_ro_proxy *proxy) {
  int64_t checked_at = rsm_now_ms();
  for (int waited_ms = 0; waited_ms < LEAVING_MS;) {
    work_one_round(proxy);
    if (!has_pending(proxy))
      return;
    if (!proxy->worked)
      proxy->module->sleep(proxy->wire, POLLING_US);
    if (rsm_now_ms() - checked_at >= CHECK_MS) {
      checked_at = rsm_now_ms();
      waited_ms += awaits_paused_peer(proxy) ? 0 : CHECK_MS;
    }
  }
}

void *rsm_ro_run(void *owner) {
  struct rsm_ro_proxy *proxy = owner;
  rsm_device_enter(proxy->call.world);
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
    if (now - checked_at >= CHECK_MS * 1000) {
      checked_at = now;
      check_peers(proxy);
    }
  }
  deliver_the_rest(proxy);
  return NULL;
}
