/* RO's set-up and tear-down: the UCX module, the connections, the rings and the proxy thread. */
#include "ro/ro.h"

#include <assert.h>
#include <rocshmem/rocshmem_config.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/module.h"
#include "world/regions.h"

static_assert(sizeof(struct rsm_ro_command) == RSM_RO_SLOT_BYTES, "a command is one slot");
static_assert(sizeof(struct rsm_shape) <= (size_t)RSM_RO_SHAPE_SLOTS * RSM_RO_SLOT_BYTES,
              "a shape must fit its slots");

enum { HOST_RING_SLOTS = 32 << 10, BATCH_STRIDE = 8192 };

/* Loading UCX installs handlers for these signals, so this restores the program's own. */
static rsm_status load(const struct rsm_config *config, const struct rsm_wire_module **module) {
  static const int signals[] = {SIGHUP, SIGILL, SIGBUS, SIGFPE, SIGSEGV};
  struct sigaction before[sizeof signals / sizeof *signals];
  for (size_t i = 0; i < sizeof signals / sizeof *signals; ++i)
    sigaction(signals[i], NULL, &before[i]);
  const rsm_status status = rsm_load_module(config, RSM_WIRE_MODULE_FILE, RSM_WIRE_MODULE_SYMBOL,
                                            false, (const void **)module);
  for (size_t i = 0; i < sizeof signals / sizeof *signals; ++i)
    sigaction(signals[i], &before[i], NULL);
  return status == RSM_OK ? RSM_OK : RSM_UNABLE("the UCX module does not load (%s)", rsm_reason());
}

static rsm_status probe(const struct rsm_config *config) {
  const struct rsm_wire_module *module;
  return load(config, &module);
}

static rsm_status open_ro(const struct rsm_call *call) {
  struct rsm_world *world = call->world;
  struct rsm_ro *ro = world->network_state = rsm_allocate(1, sizeof *ro);
  struct rsm_ro_proxy *proxy = &ro->proxy;
  pthread_mutex_init(&ro->peek.lock, NULL);
  proxy->call = (struct rsm_call){.world = world, .name = "the proxy"};
  proxy->peers = rsm_allocate((size_t)world->n_pes, sizeof *proxy->peers);
  proxy->busy_peers = rsm_allocate((size_t)world->n_pes, sizeof *proxy->busy_peers);
  for (int pe = 0; pe < world->n_pes; ++pe) {
    const uint32_t start = (uint32_t)RSM_RO_FIRST_POSITION;
    proxy->peers[pe] = (struct rsm_ro_peer){.sent = start,
                                            .acked = start,
                                            .applied = start,
                                            .ack_sent = start,
                                            .ordered = RSM_RO_FIRST_POSITION,
                                            .ordered_small = RSM_RO_FIRST_POSITION};
  }
  proxy->memory.call = &proxy->call;
  struct rsm_ro_regions *regions = &proxy->memory.regions;
  regions->count = RSM_FIRST_REGISTERED_REGION + rsm_registration_slots(world);
  regions->each = rsm_allocate(regions->count, sizeof *regions->each);

  RSM_TRY(load(&world->config, &proxy->module));
  if (proxy->module->open(&proxy->wire, world->n_pes, world->is_recoverable,
                          (struct rsm_wire_events){proxy, rsm_ro_on_message, rsm_ro_on_broken},
                          &ro->address) != RSM_OK)
    return RSM_UNABLE("UCX does not start (%s); check UCX_TLS and UCX_NET_DEVICES", rsm_reason());
  proxy->wire_reaches_device = world->config.ro_direct.value && !rsm_device_is_host &&
                               proxy->module->reaches_device(proxy->wire, ROCSHMEM_PLATFORM);
  const hipError_t error = rsm_prepare_for_launches(world->stream);
  if (error != hipSuccess)
    return RSM_UNABLE(
        "the device cannot reserve its threads' stacks and run a kernel (%s); free some of its "
        "memory, and check that the library was built for this GPU",
        hipGetErrorName(error));
  return RSM_OK;
}

/* Takes `bytes` from the address `*next`, and advances it. */
static void *carve(uintptr_t *next, size_t bytes) {
  *next += bytes;
  return (void *)(*next - bytes);
}

static void fill_pool(struct rsm_ro_pool *pool, uintptr_t *next, int count, size_t bytes) {
  for (pool->count = 0; pool->count < count; ++pool->count)
    pool->free[pool->count] = carve(next, bytes);
}

/* Divides the pinned memory at `base`, and gives its size. With no base, it only measures. */
static size_t lay_out(struct rsm_ro *ro, char *base) {
  struct rsm_ro_proxy *proxy = &ro->proxy;
  uintptr_t next = (uintptr_t)base;
  uint64_t slots = (uint64_t)proxy->call.world->config.ro_ring_size.value / RSM_RO_SLOT_BYTES;
  for (int index = 0; index < RSM_RO_RINGS; ++index) {
    struct rsm_ro_ring *ring = &proxy->consumers[index].ring;
    ring->capacity =
        index == RSM_RO_HOST_RING ? HOST_RING_SLOTS : (uint64_t)1 << (63 - __builtin_clzll(slots));
    ring->progress = carve(&next, RSM_RO_SLOT_BYTES);
    ring->slots =
        carve(&next, (ring->capacity + ring->capacity / RSM_RO_GROUP_DIVISOR) * RSM_RO_SLOT_BYTES);
  }
  ro->peek.word = carve(&next, RSM_RO_SLOT_BYTES);
  proxy->memory.arena = carve(&next, RSM_RO_ARENA_BYTES);
  for (int message_class = 0; message_class < RSM_RO_MESSAGE_CLASSES; ++message_class) {
    fill_pool(&proxy->batches[message_class], &next, RSM_RO_BATCHES, BATCH_STRIDE);
    fill_pool(&proxy->send_bounces[message_class], &next, RSM_RO_BOUNCES, RSM_RO_BULK_BYTES);
    fill_pool(&proxy->fetch_bounces[message_class], &next, RSM_RO_BOUNCES, RSM_RO_BULK_BYTES);
  }
  return next - (uintptr_t)base;
}

static void start_consumer(struct rsm_ro_consumer *consumer) {
  const uint64_t start = RSM_RO_FIRST_POSITION;
  consumer->in_flight = rsm_allocate(consumer->ring.capacity, sizeof *consumer->in_flight);
  consumer->issued = consumer->completed = consumer->freed = consumer->ring.reserved = start;
  consumer->ring.fenced = start;
  *consumer->ring.progress = consumer->ring.seen = (struct rsm_ro_progress){start, start};
  memset(consumer->ring.slots, 0, consumer->ring.capacity * RSM_RO_SLOT_BYTES);
}

/* Everything is allocated now. Allocating later could wait for a kernel that awaits the proxy. */
static rsm_status allocate(const struct rsm_call *call, struct rsm_ro *ro) {
  struct rsm_ro_proxy *proxy = &ro->proxy;
  size_t bytes = lay_out(ro, NULL);
  hipError_t error =
      hipHostMalloc((void **)&ro->pinned, bytes, hipHostMallocMapped | hipHostMallocCoherent);
  if (error == hipSuccess)
    error = hipMalloc((void **)&ro->on_device, sizeof *ro->on_device);
  if (error == hipSuccess)
    error = rsm_copier_open(&proxy->memory.copier, call->world->device);
  if (error == hipSuccess)
    error = rsm_copier_open(&ro->peek.copier, call->world->device);
  if (error != hipSuccess)
    return RSM_UNABLE("the proxy cannot have its %zu bytes of pinned memory and its copiers (%s)",
                      bytes, hipGetErrorString(error));
  lay_out(ro, ro->pinned);
  for (int index = 0; index < RSM_RO_RINGS; ++index)
    start_consumer(&proxy->consumers[index]);
  ro->host_reserved = RSM_RO_FIRST_POSITION;
  rsm_copy(call, ro->on_device, &proxy->consumers[RSM_RO_KERNEL_RING].ring, sizeof *ro->on_device);
  return RSM_OK;
}

/* The proxy connects to any other peer when it first has a message for it. */
static rsm_status connect_neighbours(const struct rsm_call *call, struct rsm_ro *ro) {
  struct rsm_world *world = call->world;
  struct rsm_wire_address *all = ro->proxy.addresses =
      rsm_allocate((size_t)world->n_pes, sizeof *all);
  all[world->pe] = ro->address;
  RSM_TRY(rsm_gather_at_start(call, all, sizeof *all));
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (rsm_is_neighbour(world, pe))
      RSM_TRY(rsm_ro_connect(&ro->proxy, pe));
  return RSM_OK;
}

/* mpirun binds each rank of a small job to one core, unless it is told otherwise. */
static void warn_of_single_core(const struct rsm_call *call) {
  static atomic_bool checked;
  cpu_set_t cores;
  if (!atomic_exchange(&checked, true) && sched_getaffinity(0, sizeof cores, &cores) == 0 &&
      CPU_COUNT(&cores) == 1)
    rsm_log(RSM_WARNING, call->name,
            "this PE is bound to one core, which it must share with RO's proxy thread. That slows "
            "every transfer. Give each PE two cores, as with `mpirun --bind-to none`.");
}

static rsm_status connect_ro(const struct rsm_call *call, void **device_state) {
  struct rsm_ro *ro = rsm_ro_of(call);
  RSM_TRY(connect_neighbours(call, ro));
  RSM_TRY(allocate(call, ro));
  if (!rsm_start_thread(&ro->proxy.thread, rsm_ro_run, &ro->proxy, "rocshmem-proxy"))
    return RSM_UNABLE("the proxy's thread does not start; raise `ulimit -u`");
  warn_of_single_core(call);
  *device_state = ro->on_device;
  return RSM_OK;
}

/* This needs no lock: requests for a region come only after all PEs have exposed it, and before
 * they withdraw it. */
static rsm_status expose(const struct rsm_call *call, size_t number,
                         struct rsm_exposed_memory region, struct rsm_region_key *key) {
  (void)key;
  struct rsm_exposed_memory *entry = &rsm_ro_of(call)->proxy.memory.regions.each[number];
  entry->base = region.base;
  /* With ROCSHMEM_RO_DIRECT=0, the proxy treats all but the control region as device memory. */
  entry->on_host =
      region.on_host && (call->world->config.ro_direct.value || number == RSM_CONTROL_REGION);
  entry->symmetric = region.symmetric;
  /* The proxy is running; pairs with its load in rsm_ro_region. */
  __atomic_store_n(&entry->bytes, region.bytes, __ATOMIC_RELEASE);
  return RSM_OK;
}

/* RO needs no keys, since each target translates unmapped addresses itself. */
static void learn(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys) {
  (void)call, (void)number, (void)keys;
}

static void withdraw(const struct rsm_call *call, size_t number) {
  rsm_ro_of(call)->proxy.memory.regions.each[number] = (struct rsm_exposed_memory){0};
}

static struct rsm_traffic count(const struct rsm_call *call) {
  const struct rsm_ro *ro = rsm_ro_of(call);
  const struct rsm_traffic *sent = &ro->proxy.traffic;
  struct rsm_traffic traffic = {.commands = __atomic_load_n(&sent->commands, __ATOMIC_RELAXED),
                                .bytes = __atomic_load_n(&sent->bytes, __ATOMIC_RELAXED),
                                .doorbells = __atomic_load_n(&sent->doorbells, __ATOMIC_RELAXED)};
  rsm_copy(call, &traffic.reservations, &ro->on_device->reservations, sizeof traffic.reservations);
  return traffic;
}

static void leave(struct rsm_world *world) {
  struct rsm_ro_proxy *proxy = &((struct rsm_ro *)world->network_state)->proxy;
  proxy->leaving = true;
  proxy->module->wake(proxy->wire);
  pthread_join(proxy->thread, NULL);
}

static void drop_bulk(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *list) {
  for (; list; list = list->next)
    if (list->bulk.handle && !list->fetching)
      proxy->module->drop(proxy->wire, list->bulk);
}

static void free_messages(struct rsm_ro_incoming *list) {
  for (struct rsm_ro_incoming *next; list; list = next) {
    next = list->next;
    free(list);
  }
}

static void close_ro(struct rsm_world *world) {
  struct rsm_ro *ro = world->network_state;
  struct rsm_ro_proxy *proxy = &ro->proxy;
  drop_bulk(proxy, proxy->replies);
  for (int pe = 0; pe < world->n_pes; ++pe)
    drop_bulk(proxy, proxy->peers[pe].requests);
  if (proxy->module)
    proxy->module->close(proxy->wire);
  /* A fetch may write to its message's record until the wire is closed. */
  free_messages(proxy->replies);
  for (int pe = 0; pe < world->n_pes; ++pe)
    free_messages(proxy->peers[pe].requests);
  if (proxy->memory.copier)
    rsm_copier_close(proxy->memory.copier);
  if (ro->peek.copier)
    rsm_copier_close(ro->peek.copier);
  if (ro->on_device)
    (void)hipFree(ro->on_device);
  if (ro->pinned)
    (void)hipHostFree(ro->pinned);
  for (int index = 0; index < RSM_RO_RINGS; ++index)
    free(proxy->consumers[index].in_flight);
  free(proxy->memory.regions.each);
  free(proxy->addresses);
  free(proxy->busy_peers);
  free(proxy->peers);
  free(ro);
}

const struct rsm_network rsm_ro_network = {
    .probe = probe,
    .open = open_ro,
    .connect = connect_ro,
    .expose = expose,
    .learn = learn,
    .withdraw = withdraw,
    .put = rsm_ro_put,
    .get = rsm_ro_get,
    .atomic = rsm_ro_atomic,
    .quiet = rsm_ro_quiet,
    .count = count,
    .leave = leave,
    .close = close_ro,
};
