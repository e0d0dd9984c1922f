/* The proxy's main loop: when it polls and sleeps, and how it notices a silent peer. */
#include "ro/proxy.h"

#include <sched.h>
#include <sys/prctl.h>

#include "world/failure.h"

enum {
  /* A kernel's store wakes no one. So the proxy polls for a while, and then sleeps for a fraction
   * of the time that it has been idle. */
  POLLING_US = 1000,
  SLEEP_FRACTION = 16,
  LONGEST_SLEEP_US = 10000,
  CHECK_MS = 200,
  /* A peer that is silent for longer may be paused, so the watchdog pings it. */
  SUSPECT_MS = 400,
  /* Time for the watchdog to give the better reason, if a peer has died or left. */
  BROKEN_GRACE_MS = 3000,
  LEAVE_TIMEOUT_MS = 2000,
};

void rsm_ro_mark_busy(struct rsm_ro_proxy *proxy, int pe) {
  if (!proxy->peers[pe].listed)
    proxy->busy_peers[proxy->busy_count++] = pe;
  proxy->peers[pe].listed = true;
}

rsm_status rsm_ro_connect(struct rsm_ro_proxy *proxy, int pe) {
  const struct rsm_world *world = proxy->call.world;
  const struct rsm_node_id *node = &world->peers[pe].node;
  if (pe == world->pe || proxy->peers[pe].is_connected)
    return RSM_OK;
  proxy->peers[pe].is_connected = true;
  const bool outlives_peer = world->is_recoverable || world->peers[pe].is_recoverable ||
                             !rsm_same_node(node, &world->peers[world->pe].node);
  return proxy->module->connect(proxy->wire, pe, &proxy->addresses[pe], outlives_peer) == RSM_OK
             ? RSM_OK
             : RSM_UNABLE("UCX does not reach PE %d on %s (%s); check UCX_TLS and UCX_NET_DEVICES",
                          pe, node->name, rsm_reason());
}

void rsm_ro_on_broken(void *owner, int pe, const char *why) {
  ((struct rsm_ro_proxy *)owner)->peers[pe].broken = why;
}

void rsm_ro_reject(struct rsm_ro_proxy *proxy, int pe, const char *why) {
  struct rsm_world *world = proxy->call.world;
  rsm_fail(world, proxy->call.name,
           "refused a message from PE %d on %s, because %s. Check that all PEs run the same build, "
           "and look there for a kernel that writes out of bounds.",
           pe, world->peers[pe].node.name, why);
}

/* The peer of the oldest command that is not complete, or -1. */
static int oldest_peer(const struct rsm_ro_consumer *consumer) {
  return consumer->completed == consumer->issued
             ? -1
             : rsm_ro_slot(&consumer->ring, consumer->completed)->pe;
}

static bool is_awaited(const struct rsm_ro_proxy *proxy, int pe) {
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  return peer->sent != peer->acked || peer->requests ||
         oldest_peer(&proxy->consumers[RSM_RO_KERNEL_RING]) == pe ||
         oldest_peer(&proxy->consumers[RSM_RO_HOST_RING]) == pe;
}

static bool owes_answer(const struct rsm_ro_proxy *proxy, int pe) {
  return is_awaited(proxy, pe) && !rsm_has_departed(proxy->call.world, pe);
}

/* Adds to the silence of peers that owe an answer. Time is counted in checks, so a pause of this
 * process adds none. A paused peer adds none either, but finding that out takes a ping through the
 * root, which a congested job could flood. So past SUSPECT_MS only the longest-silent peer is
 * pinged and counted. Gives that peer, or -1 if there is none or it may be paused. */
static int count_silence(struct rsm_ro_proxy *proxy) {
  struct rsm_world *world = proxy->call.world;
  int quietest = -1;
  bool awaits_departed_pe = false;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    struct rsm_ro_peer *peer = &proxy->peers[pe];
    awaits_departed_pe |= rsm_has_departed(world, pe) && is_awaited(proxy, pe);
    if (!owes_answer(proxy, pe))
      peer->silent_ms = 0;
    else if (peer->silent_ms < SUSPECT_MS)
      peer->silent_ms += CHECK_MS;
    else if (quietest < 0 || peer->silent_ms > proxy->peers[quietest].silent_ms)
      quietest = pe;
  }
  world->liveness.network_awaits_departed_pe = awaits_departed_pe;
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
  if (peer->broken && peer->silent_ms > BROKEN_GRACE_MS)
    rsm_raise_failure(
        world, ROCSHMEM_FAILURE_SYSTEM, proxy->call.name,
        "the connection to PE %d on %s has failed: %s. Check the link, and UCX_NET_DEVICES.", pe,
        world->peers[pe].node.name, peer->broken);
  if (limit->value > 0 && peer->silent_ms > limit->value)
    rsm_raise_failure(
        world, ROCSHMEM_FAILURE_SYSTEM, proxy->call.name,
        "PE %d on %s has not answered for %.0f s, although it is not paused: UCX's link to it "
        "is down, or its proxy is held up. Check the link and UCX_NET_DEVICES, or raise "
        "ROCSHMEM_RO_PEER_TIMEOUT (now \"%s\").",
        pe, world->peers[pe].node.name, (double)peer->silent_ms / 1e3, limit->text);
}

/* The last peer that made progress is served last in the next pass. */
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
    peer->listed = peer->requests || peer->ack_sent != peer->applied;
    if (peer->listed)
      ++i;
    else
      proxy->busy_peers[i] = proxy->busy_peers[--proxy->busy_count];
  }
}

static void make_progress(struct rsm_ro_proxy *proxy) {
  proxy->worked = false;
  proxy->worked |= proxy->module->progress(proxy->wire);
  rsm_ro_recycle(proxy);
  rsm_ro_take_replies(proxy);
  serve_peers(proxy);
  for (int index = 0; index < RSM_RO_RINGS; ++index) {
    rsm_ro_retire(proxy, index);
    rsm_ro_issue(proxy, index);
  }
  flush_peers(proxy);
}

static void sleep_if_idle(struct rsm_ro_proxy *proxy, int64_t idle_us) {
  proxy->asleep = true;
  /* Pairs with the fence in host.c's wake_proxy(). Either that call sees `asleep`, or the pass
   * below sees its command. */
  atomic_thread_fence(memory_order_seq_cst);
  make_progress(proxy);
  long length = idle_us / SLEEP_FRACTION;
  if (!proxy->worked && !proxy->leaving)
    proxy->module->sleep(proxy->wire, length < LONGEST_SLEEP_US ? length : LONGEST_SLEEP_US);
  proxy->asleep = false;
}

/* The first peer that owes an answer and whose connection works, or -1. */
static int first_owing_peer(const struct rsm_ro_proxy *proxy) {
  for (int pe = 0; pe < proxy->call.world->n_pes; ++pe)
    if (owes_answer(proxy, pe) && !proxy->peers[pe].broken)
      return pe;
  return -1;
}

/* Delivers what is pending as the PE leaves. Anything left is lost, so the time for which a peer is
 * paused does not count towards the timeout. */
static void drain(struct rsm_ro_proxy *proxy) {
  int64_t checked_at = rsm_now_ms();
  for (int waited_ms = 0; waited_ms < LEAVE_TIMEOUT_MS && !rsm_has_failed(proxy->call.world);) {
    make_progress(proxy);
    const int pe = first_owing_peer(proxy);
    if (pe < 0 && !proxy->worked && proxy->outgoing_count == 0)
      return;
    if (!proxy->worked)
      proxy->module->sleep(proxy->wire, POLLING_US);
    if (rsm_now_ms() - checked_at >= CHECK_MS) {
      checked_at = rsm_now_ms();
      waited_ms += pe >= 0 && rsm_may_be_paused(proxy->call.world, pe) ? 0 : CHECK_MS;
    }
  }
}

void *rsm_ro_run(void *owner) {
  struct rsm_ro_proxy *proxy = owner;
  rsm_device_enter(proxy->call.world);
  prctl(PR_SET_TIMERSLACK, 5000); /* in ns; the default of 50 us would double the shortest sleep */
  int64_t worked_at = rsm_now_us();
  int64_t checked_at = worked_at;
  while (!proxy->leaving && !rsm_has_failed(proxy->call.world)) {
    int64_t idle_us = rsm_now_us() - worked_at;
    if (idle_us < POLLING_US)
      make_progress(proxy);
    else
      sleep_if_idle(proxy, idle_us);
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
  drain(proxy);
  return NULL;
}
