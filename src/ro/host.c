/* Host calls post to a ring of their own, since a GPU's atomics do not exclude the host's. They
 * stage all data themselves, so that a bad pointer is reported under the name of its call. */
#include "world/wait.h"
#include <string.h>

#include "ro/ro.h"

static const struct rsm_ro_ring *ring_of(const struct rsm_call *call, int queue) {
  return &rsm_ro_of(call)->proxy.queues[queue].ring;
}

static void wake_proxy(const struct rsm_call *call) {
  struct rsm_ro_proxy *proxy = &rsm_ro_of(call)->proxy;
  atomic_thread_fence(memory_order_seq_cst); /* Pairs with the one before the proxy's nap. */
  if (proxy->asleep)
    proxy->module->wake(proxy->wire);
}

static void await_proxy(const struct rsm_call *call, const uint64_t *counter, uint64_t goal) {
  for (struct rsm_waiter waiter = {0};
       !rsm_ro_reached(__atomic_load_n(counter, __ATOMIC_ACQUIRE), goal);) {
    wake_proxy(call);
    rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, -1, 0, 0));
  }
}

static struct rsm_ro_command *begin(const struct rsm_call *call, struct rsm_ro_command wanted) {
  const struct rsm_ro_ring *ring = ring_of(call, RSM_RO_HOST);
  wanted.slots = rsm_ro_slots(wanted.strided, wanted.bytes);
  uint64_t position = atomic_fetch_add(&rsm_ro_of(call)->host_reserved, wanted.slots);
  await_proxy(call, &ring->progress->freed, position + wanted.slots - ring->capacity);
  /* All but the state, which the proxy is polling. */
  const size_t kept = sizeof wanted.state;
  struct rsm_ro_command *command = rsm_ro_slot(ring, position);
  memcpy((char *)command + kept, (const char *)&wanted + kept, sizeof wanted - kept);
  return command;
}

static void set_state(const struct rsm_call *call, struct rsm_ro_command *command, uint32_t state) {
  __atomic_store_n(&command->state, state, __ATOMIC_RELEASE); /* Pairs with the proxy's load. */
  wake_proxy(call);
}

static void await_answer(const struct rsm_call *call, const struct rsm_ro_command *command) {
  for (struct rsm_waiter waiter = {0};
       __atomic_load_n(&command->state, __ATOMIC_ACQUIRE) != RSM_RO_ANSWERED;)
    rsm_pause(call, &waiter, rsm_describe(RSM_AWAITS_NETWORK, command->pe, 0, 0));
}

/* Letters and parcels are host memory on both sides, and collective host calls must work while the
 * device is full. */
static void stage(const struct rsm_call *call, uint64_t remote, void *dest, const void *source,
                  struct rsm_shape rows) {
  if (rsm_unmapped_region(remote) == RSM_CONTROL_REGION)
    memcpy(dest, source, rows.run);
  else
    rsm_copy_rows(call, dest, source, rows);
}

/* Each piece is whole rows, or part of one. */
static void transfer(const struct rsm_call *call, int kind, uint64_t remote, int pe, char *local,
                     struct rsm_shape rows) {
  bool puts = kind == RSM_RO_PUT;
  ptrdiff_t pitch = puts ? rows.levels[0].source : rows.levels[0].dest;
  const struct rsm_shape shape = puts ? rows : rsm_reverse_rows(rows);
  size_t most = rsm_ro_piece_bytes(ring_of(call, RSM_RO_HOST), RSM_RO_GROUP_SHARE);
  for (size_t first = 0; first < rows.run * rows.levels[0].count;) {
    size_t row = first / rows.run;
    size_t rest = rows.run - first % rows.run;
    size_t width = rest < most ? rest : most;
    size_t count = width < rows.run ? 1 : most / width;
    count = count < rows.levels[0].count - row ? count : rows.levels[0].count - row;
    struct rsm_ro_command *command =
        begin(call, (struct rsm_ro_command){.pe = pe,
                                            .kind = (uint8_t)kind,
                                            .strided = rows.levels[0].count > 1,
                                            .remote = remote,
                                            .bytes = width * count,
                                            .first = first});
    if (command->strided)
      *rsm_ro_shape(command) = shape;
    char *packed = rsm_ro_data(command, command->strided, command->bytes);
    char *strided = local + (ptrdiff_t)row * pitch + first % rows.run;
    first += command->bytes;
    if (puts)
      stage(call, remote, packed, strided, rsm_rows(width, count, (ptrdiff_t)width, pitch));
    set_state(call, command, RSM_RO_POSTED);
    if (!puts) {
      await_answer(call, command);
      stage(call, remote, strided, packed, rsm_rows(width, count, pitch, (ptrdiff_t)width));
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
  transfer(call, RSM_RO_GET, source, pe, dest, rows);
}

uint64_t rsm_ro_host_atomic(const struct rsm_call *call, int op, uint64_t word, int pe,
                            size_t bytes, uint64_t value, uint64_t expected) {
  struct rsm_ro_command *command =
      begin(call, (struct rsm_ro_command){.pe = pe,
                                          .kind = RSM_RO_FETCHING_ATOMIC,
                                          .op = (uint8_t)op,
                                          .remote = word,
                                          .bytes = bytes,
                                          .inline_data = {value, expected}});
  set_state(call, command, RSM_RO_POSTED);
  await_answer(call, command);
  uint64_t old = 0;
  memcpy(&old, command->inline_data, bytes);
  set_state(call, command, RSM_RO_RELEASED);
  return old;
}

/* By the copy engine, since a kernel that fills the device may be waiting for this call. */
static uint64_t reserved_by_kernels(const struct rsm_call *call) {
  struct rsm_ro *ro = rsm_ro_of(call);
  if (rsm_device_is_host)
    return __atomic_load_n(&ro->on_device->reserved, __ATOMIC_RELAXED);
  pthread_mutex_lock(&ro->peek.lock);
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  hipError_t error = rsm_copier_copy(ro->peek.copier, ro->peek.word, 0, &ro->on_device->reserved, 0,
                                     sizeof *ro->peek.word, 1);
  rsm_device_check(call, error != hipSuccess ? error : rsm_copier_wait(ro->peek.copier), "a copy");
  rsm_device_leave(call->world, scope);
  uint64_t reserved = *ro->peek.word;
  pthread_mutex_unlock(&ro->peek.lock);
  return reserved;
}

void rsm_ro_quiet(const struct rsm_call *call, bool kernels_too) {
  struct rsm_ro *ro = rsm_ro_of(call);
  await_proxy(call, &ring_of(call, RSM_RO_HOST)->progress->completed, ro->host_reserved);
  if (kernels_too)
    await_proxy(call, &ring_of(call, RSM_RO_KERNELS)->progress->completed,
                reserved_by_kernels(call));
}
