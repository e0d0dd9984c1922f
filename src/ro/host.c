/* The host's puts, gets, atomics and quiet. They post to a ring of their own, because a GPU's
 * atomics on the `reserved` counter would not be atomic with the host's. All their data passes
 * through the ring, so that a bad pointer is reported under the name of its call, and not the
 * proxy's. */
#include <string.h>

#include "ro/ro.h"
#include "world/wait.h"

static const struct rsm_ro_ring *ring_of(const struct rsm_call *call, int index) {
  return &rsm_ro_of(call)->proxy.consumers[index].ring;
}

static void wake_proxy(const struct rsm_call *call) {
  struct rsm_ro_proxy *proxy = &rsm_ro_of(call)->proxy;
  atomic_thread_fence(memory_order_seq_cst); /* Pairs with the fence in sleep_if_idle(). */
  if (proxy->asleep)
    proxy->module->wake(proxy->wire);
}

static rsm_status await_proxy(const struct rsm_call *call, const uint64_t *counter, uint64_t goal) {
  for (struct rsm_waiter waiter = {0};
       !rsm_ro_reached(__atomic_load_n(counter, __ATOMIC_ACQUIRE), goal);) {
    wake_proxy(call);
    RSM_TRY(rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, -1, 0, 0)));
  }
  return RSM_OK;
}

/* Reserves slots for the command `wanted`, and writes it there without posting it. Gives null if
 * the world has failed. */
static struct rsm_ro_command *begin(const struct rsm_call *call, struct rsm_ro_command wanted) {
  const struct rsm_ro_ring *ring = ring_of(call, RSM_RO_HOST_RING);
  wanted.slots = rsm_ro_slots(wanted.strided, wanted.bytes);
  uint64_t position = atomic_fetch_add(&rsm_ro_of(call)->host_reserved, wanted.slots);
  if (await_proxy(call, &ring->progress->freed, position + wanted.slots - ring->capacity) != RSM_OK)
    return NULL;
  /* The copy leaves out the state, which the proxy is polling. */
  const size_t kept = sizeof wanted.state;
  struct rsm_ro_command *command = rsm_ro_slot(ring, position);
  memcpy((char *)command + kept, (const char *)&wanted + kept, sizeof wanted - kept);
  return command;
}

static void set_state(const struct rsm_call *call, struct rsm_ro_command *command, uint32_t state) {
  __atomic_store_n(&command->state, state, __ATOMIC_RELEASE); /* Pairs with the proxy's load. */
  wake_proxy(call);
}

static rsm_status await_answer(const struct rsm_call *call, const struct rsm_ro_command *command) {
  for (struct rsm_waiter waiter = {0};
       __atomic_load_n(&command->state, __ATOMIC_ACQUIRE) != RSM_RO_ANSWERED;)
    RSM_TRY(rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, command->pe, 0, 0)));
  return RSM_OK;
}

/* Copies into or out of the ring. Transfers to the control region are one row of host memory. They
 * avoid HIP, because the host's collective calls must work while the device is full. */
static void stage(const struct rsm_call *call, uint64_t remote, void *dest, const void *source,
                  struct rsm_shape rows) {
  if (rsm_unmapped_region(remote) == RSM_CONTROL_REGION)
    memcpy(dest, source, rows.run);
  else
    rsm_copy_rows(call, dest, source, rows);
}

/* Posts a command for each piece that fits the ring. The dest of `rows` is the remote side. */
static void transfer(const struct rsm_call *call, int kind, uint64_t remote, int pe, char *local,
                     struct rsm_shape rows) {
  const size_t most = rsm_ro_piece_bytes(ring_of(call, RSM_RO_HOST_RING), RSM_RO_GROUP_DIVISOR);
  for (size_t first = 0; first < rows.run * rows.levels[0].count;) {
    const struct rsm_shape unpacking = rsm_ro_next_rows(&rows, RSM_LOCAL, first, most);
    struct rsm_ro_command *command =
        begin(call, (struct rsm_ro_command){.pe = pe,
                                            .kind = (uint8_t)kind,
                                            .strided = rows.levels[0].count > 1,
                                            .remote = remote,
                                            .bytes = unpacking.run * unpacking.levels[0].count,
                                            .first = first});
    if (!command)
      return;
    if (command->strided)
      *rsm_ro_shape(command) = rows;
    char *packed = rsm_ro_data(command, command->strided, command->bytes);
    char *strided = local + rsm_locate_byte(&rows, RSM_LOCAL, first);
    first += command->bytes;
    if (kind == RSM_RO_PUT)
      stage(call, remote, packed, strided, rsm_reverse_rows(unpacking));
    set_state(call, command, RSM_RO_POSTED);
    if (kind == RSM_RO_GET) {
      if (await_answer(call, command) != RSM_OK)
        return;
      stage(call, remote, strided, packed, unpacking);
      set_state(call, command, RSM_RO_RELEASED);
    }
  }
}

void rsm_ro_put(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
                struct rsm_shape rows) {
  transfer(call, RSM_RO_PUT, dest, pe, (char *)source, rows);
}

void rsm_ro_get(const struct rsm_call *call, void *dest, uint64_t source, int pe,
                struct rsm_shape rows) {
  transfer(call, RSM_RO_GET, source, pe, dest, rsm_reverse_rows(rows));
}

uint64_t rsm_ro_atomic(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                       uint64_t value, uint64_t expected) {
  struct rsm_ro_command *command =
      begin(call, (struct rsm_ro_command){.pe = pe,
                                          .kind = RSM_RO_FETCHING_ATOMIC,
                                          .op = (uint8_t)op,
                                          .remote = word,
                                          .bytes = bytes,
                                          .inline_data = {value, expected}});
  if (!command)
    return 0;
  set_state(call, command, RSM_RO_POSTED);
  if (await_answer(call, command) != RSM_OK)
    return 0;
  uint64_t old = 0;
  memcpy(&old, command->inline_data, bytes);
  set_state(call, command, RSM_RO_RELEASED);
  return old;
}

/* Reads the kernels' `reserved` with the copy engine. A kernel could not do it, because another
 * that fills the device may be waiting for this call. */
static uint64_t reserved_by_kernels(const struct rsm_call *call) {
  struct rsm_ro *ro = rsm_ro_of(call);
  if (rsm_device_is_host)
    return __atomic_load_n(&ro->on_device->reserved, __ATOMIC_RELAXED);
  pthread_mutex_lock(&ro->peek.lock);
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  rsm_count_copier_call(&call->world->liveness, RSM_QUIETS_COPIER);
  hipError_t error = rsm_copier_copy(ro->peek.copier, ro->peek.word, 0, &ro->on_device->reserved, 0,
                                     sizeof *ro->peek.word, 1);
  rsm_device_check(call, error != hipSuccess ? error : rsm_copier_wait(ro->peek.copier), "a copy");
  rsm_count_copier_call(&call->world->liveness, RSM_QUIETS_COPIER);
  rsm_device_leave(call->world, scope);
  uint64_t reserved = *ro->peek.word;
  pthread_mutex_unlock(&ro->peek.lock);
  return reserved;
}

void rsm_ro_quiet(const struct rsm_call *call, bool kernels_too) {
  struct rsm_ro *ro = rsm_ro_of(call);
  await_proxy(call, &ring_of(call, RSM_RO_HOST_RING)->progress->completed, ro->host_reserved);
  if (kernels_too)
    await_proxy(call, &ring_of(call, RSM_RO_KERNEL_RING)->progress->completed,
                reserved_by_kernels(call));
}
