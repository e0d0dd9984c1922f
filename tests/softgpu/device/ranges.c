#include "device/ranges.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "device/host.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *ranges;
static _Atomic uint64_t withdrawals = 1; /* counts the changes that outdate a remembered page */

/* Ranges that overlap are equal. */
static int compare(const void *left, const void *right) {
  const struct range *a = left;
  const struct range *b = right;
  return ((uintptr_t)a->base >= (uintptr_t)b->base + b->bytes) -
         ((uintptr_t)a->base + a->bytes <= (uintptr_t)b->base);
}

static struct range *overlapping(const void *base, size_t bytes) {
  struct range **found =
      tfind(&(struct range){.base = (char *)base, .bytes = bytes}, &ranges, compare);
  return found ? *found : NULL;
}

bool add_range(struct range range) {
  pthread_mutex_lock(&lock);
  const bool is_free = !overlapping(range.base, range.bytes);
  if (is_free) {
    struct range *kept = allocate(sizeof *kept);
    *kept = range;
    tsearch(kept, &ranges, compare);
  }
  pthread_mutex_unlock(&lock);
  return is_free;
}

static struct range find_within(const void *base, size_t bytes) {
  pthread_mutex_lock(&lock);
  const struct range *found = overlapping(base, bytes);
  const struct range range = found ? *found : (struct range){NO_RANGE};
  pthread_mutex_unlock(&lock);
  return range;
}

struct range find_range(const void *address) { return find_within(address, 1); }

struct range remove_range(const void *base, enum range_kind kind) {
  struct range range = {NO_RANGE};
  pthread_mutex_lock(&lock);
  struct range *found = overlapping(base, 1);
  if (found && found->base == base && found->kind == kind) {
    range = *found;
    tdelete(found, &ranges, compare);
    free(found);
    ++withdrawals;
  }
  pthread_mutex_unlock(&lock);
  return range;
}

void set_reach(const void *base, int device, bool reaches) {
  pthread_mutex_lock(&lock);
  struct range *found = overlapping(base, 1);
  if (found)
    found->reached_by = (found->reached_by & ~(1U << device)) | (unsigned)reaches << device;
  ++withdrawals;
  pthread_mutex_unlock(&lock);
}

bool device_reaches(int device, uint64_t address) {
  static struct {
    uint64_t page, as_of;
    unsigned reached_by;
  } remembered[1024];
  const uint64_t page = address / PAGE_BYTES;
  const uint64_t now = atomic_load_explicit(&withdrawals, memory_order_relaxed);
  __typeof__(*remembered) *entry = &remembered[(page ^ page >> 10) % 1024];
  if (entry->page != page || entry->as_of != now || !(entry->reached_by >> device & 1)) {
    entry->page = page;
    entry->as_of = now;
    entry->reached_by = find_within((void *)(page * PAGE_BYTES), PAGE_BYTES).reached_by;
  }
  return entry->reached_by >> device & 1;
}
