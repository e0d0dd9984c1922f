/* The proxy's reads, writes and atomics on this PE's memory. */
#include "ro/memory.h"

#include <string.h>

#include "platform/common/whole_copy.h"

struct rsm_ro_view rsm_ro_view_of(const struct rsm_ro_memory *memory, uint64_t address,
                                  const struct rsm_shape *shape, int side, uint64_t first) {
  const struct rsm_exposed_memory *region = &memory->regions.each[rsm_unmapped_region(address)];
  return (struct rsm_ro_view){
      region->base + rsm_unmapped_offset(address), region->on_host, shape, side, first, false};
}

static struct rsm_copier *enter_copier(const struct rsm_ro_memory *memory) {
  rsm_count_copier_call(&memory->call->world->liveness, RSM_PROXYS_COPIER);
  return memory->copier;
}

static void leave_copier(const struct rsm_ro_memory *memory, hipError_t error) {
  rsm_count_copier_call(&memory->call->world->liveness, RSM_PROXYS_COPIER);
  rsm_device_check(memory->call, error, "a copy");
}

static void start_scatter(struct rsm_ro_memory *memory) {
  if (memory->scatter.count == 0)
    return;
  leave_copier(memory, rsm_copier_scatter(enter_copier(memory), &memory->scatter));
  memory->scatter.count = 0;
  memory->copying = true;
}

static void start_copy(struct rsm_ro_memory *memory, char *dest, const char *source,
                       struct rsm_shape rows) {
  start_scatter(memory);
  leave_copier(memory, rsm_copier_copy(enter_copier(memory), dest, rows.levels[0].dest, source,
                                       rows.levels[0].source, rows.run, rows.levels[0].count));
  memory->copying = true;
}

static void await_copies(struct rsm_ro_memory *memory) {
  start_scatter(memory);
  if (memory->copying)
    leave_copier(memory, rsm_copier_wait(enter_copier(memory)));
  memory->copying = false;
  memory->arena_used = 0;
}

static char *take_from_arena(struct rsm_ro_memory *memory, size_t bytes) {
  if (bytes > RSM_RO_ARENA_BYTES - memory->arena_used)
    await_copies(memory);
  char *room = memory->arena + memory->arena_used;
  memory->arena_used += (bytes + 15) / 16 * 16;
  return room;
}

static void write_word_back(struct rsm_ro_memory *memory) {
  size_t bytes = memory->word.bytes;
  if (memory->word.address && memory->word.changed)
    start_copy(memory, memory->word.address,
               memcpy(take_from_arena(memory, bytes), &memory->word.value, bytes),
               rsm_one_row(bytes));
  memory->word.address = NULL;
}

void rsm_ro_complete_accesses(struct rsm_ro_memory *memory) {
  write_word_back(memory);
  await_copies(memory);
}

/* Orders an access behind all earlier ones. The copy engine keeps its own copies in order. */
static void order_access(struct rsm_ro_memory *memory, struct rsm_ro_view view) {
  if (view.internal)
    return;
  write_word_back(memory);
  if (view.on_host) {
    await_copies(memory);
    /* Pairs with the acquire of a thread that waits on the word that is written next. */
    atomic_thread_fence(memory_order_acq_rel);
  }
}

static void move(struct rsm_ro_memory *memory, struct rsm_ro_view view, char *packed, size_t bytes,
                 bool writes) {
  for (size_t done = 0; done < bytes;) {
    struct rsm_shape rows =
        rsm_ro_next_rows(view.shape, view.side, view.first + done, bytes - done);
    char *strided = view.origin + rsm_locate_byte(view.shape, view.side, view.first + done);
    char *dest = writes ? strided : packed + done;
    const char *source = writes ? packed + done : strided;
    if (!writes)
      rows = rsm_reverse_rows(rows);
    if (!view.on_host)
      start_copy(memory, dest, source, rows);
    for (ptrdiff_t row = 0; view.on_host && row < (ptrdiff_t)rows.levels[0].count; ++row)
      rsm_copy_untorn(dest + row * rows.levels[0].dest, source + row * rows.levels[0].source,
                      rows.run);
    done += rows.run * rows.levels[0].count;
  }
}

void rsm_ro_write(struct rsm_ro_memory *memory, struct rsm_ro_view dest, const char *source,
                  size_t bytes) {
  order_access(memory, dest);
  bool small = bytes <= RSM_RO_BATCH_BYTES;
  move(memory, dest,
       small && !dest.on_host ? memcpy(take_from_arena(memory, bytes), source, bytes)
                              : (char *)source,
       bytes, true);
  if (!small)
    await_copies(memory);
}

void rsm_ro_write_unordered(struct rsm_ro_memory *memory, struct rsm_ro_view dest,
                            const char *source, size_t bytes, bool may_pass) {
  if (dest.on_host || dest.shape) {
    rsm_ro_write(memory, dest, source, bytes);
    return;
  }
  order_access(memory, dest);
  struct rsm_scatter *scatter = &memory->scatter;
  if (!may_pass || scatter->count == RSM_MOST_SCATTERED)
    start_scatter(memory);
  const void *held = memcpy(take_from_arena(memory, bytes), source, bytes);
  scatter->dests[scatter->count] = dest.origin + dest.first;
  scatter->sources[scatter->count] = held;
  scatter->bytes[scatter->count++] = bytes;
}

void rsm_ro_read(struct rsm_ro_memory *memory, char *dest, struct rsm_ro_view source,
                 size_t bytes) {
  order_access(memory, source);
  move(memory, source, dest, bytes, false);
}

void rsm_ro_flush_wire_write(struct rsm_ro_memory *memory, struct rsm_ro_view dest, size_t bytes) {
  if (dest.on_host)
    return;
  /* A read does not pass the writes that were posted before it. */
  dest.first += bytes - 1;
  move(memory, dest, take_from_arena(memory, 1), 1, false);
  await_copies(memory);
}

static uint64_t compute(int op, uint64_t old, uint64_t value, uint64_t expected) {
  switch (op) {
  case RSM_ATOMIC_FETCH: return old;
  case RSM_ATOMIC_COMPARE_SWAP: return old == expected ? value : old;
  case RSM_ATOMIC_ADD: return old + value;
  case RSM_ATOMIC_AND: return old & value;
  case RSM_ATOMIC_OR: return old | value;
  case RSM_ATOMIC_XOR: return old ^ value;
  default: return value;
  }
}

/* A CPU atomic is also atomic with any that the program itself applies to the word. */
static uint64_t atomic_on_host(int op, char *word, size_t bytes, uint64_t value,
                               uint64_t expected) {
  uint32_t *narrow = (uint32_t *)word;
  uint64_t *wide = (uint64_t *)word;
  for (;;) {
    /* These acquires order later gets. The compare-swap releases earlier puts to the program. */
    const uint64_t old = bytes == sizeof *narrow ? __atomic_load_n(narrow, __ATOMIC_ACQUIRE)
                                                 : __atomic_load_n(wide, __ATOMIC_ACQUIRE);
    const uint64_t result = compute(op, old, value, expected);
    if (result == old ||
        (bytes == sizeof *narrow
             ? __sync_bool_compare_and_swap(narrow, (uint32_t)old, (uint32_t)result)
             : __sync_bool_compare_and_swap(wide, old, result)))
      return old;
  }
}

/* In device memory an atomic is a plain read and write. That suffices, because this proxy performs
 * all of the library's atomics on its PE's memory. */
uint64_t rsm_ro_apply_atomic(struct rsm_ro_memory *memory, int op, struct rsm_ro_view word,
                             size_t bytes, uint64_t value, uint64_t expected) {
  uint64_t mask = UINT64_MAX >> (64 - 8 * bytes);
  if (word.on_host) {
    order_access(memory, word);
    return atomic_on_host(op, word.origin, bytes, value, expected & mask);
  }
  if (memory->word.address != word.origin || memory->word.bytes != bytes) {
    order_access(memory, word);
    char *old = memset(take_from_arena(memory, sizeof value), 0, sizeof value);
    if (op != RSM_ATOMIC_SET) {
      move(memory, word, old, bytes, false);
      await_copies(memory);
    }
    memcpy(&memory->word.value, old, sizeof value);
    memory->word.address = word.origin;
    memory->word.bytes = bytes;
    memory->word.changed = op == RSM_ATOMIC_SET;
  }
  uint64_t old = memory->word.value;
  memory->word.value = compute(op, old, value, expected & mask) & mask;
  memory->word.changed |= memory->word.value != old;
  return old;
}
