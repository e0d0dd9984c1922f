#include "isa/pending.h"

#include "device/host.h"

enum { MOST_VMCNT = 63, MOST_LGKMCNT = 15 };

static struct pending *unused;

static struct pending *begin(int kind) {
  struct pending *pending = unused ? unused : allocate(sizeof *pending);
  unused = pending->next;
  pending->next = NULL;
  pending->kind = kind;
  return pending;
}

struct pending *begin_load(const struct operand *dest, uint64_t lanes) {
  struct pending *load = begin(LOAD);
  load->dest = dest;
  load->lanes = lanes;
  return load;
}

struct pending *begin_store(bool writes_through) {
  struct pending *store = begin(STORE);
  store->writes_through = writes_through;
  store->span_count = 0;
  return store;
}

struct pending *begin_write_back(void) { return begin(WRITE_BACK); }

static void fill(struct wave *wave, const struct pending *load, bool poisons) {
  const struct operand *dest = load->dest;
  for (unsigned i = 0; load->lanes && i < dest->count; ++i) {
    if (dest->kind == SGPR) {
      wave->sgprs[dest->index + i] = poisons ? POISON : load->scalar_data[i];
      continue;
    }
    uint32_t *lanes = wave->vgprs[dest->index + i];
    EACH_LANE(lane, load->lanes) { lanes[lane] = poisons ? POISON : load->data[i][lane]; }
  }
}

static void land(struct wave *wave, struct pending *store) {
  for (unsigned i = 0; i < store->span_count; ++i)
    cache_land(&wave->group->l1, store->spans[i], store->writes_through);
  store->span_count = 0;
}

/* LLVM's code counts on a compute unit's requests reaching L2 in order, so that a write-back also
 * covers the workgroup's other waves. The library does not count on that. */
static void write_back(struct cache *l1) {
  if (!settings()->write_back_skips_other_waves)
    cache_write_back(l1);
  cache_write_back(l1->below);
}

void issue(struct wave *wave, struct counter *counter, struct pending *pending) {
  retire_down_to(wave, counter, (counter == &wave->vmcnt ? MOST_VMCNT : MOST_LGKMCNT) - 1);
  if (pending->kind == LOAD)
    fill(wave, pending, true);
  /* Stores complete in order, but need not be seen so: a flag may overtake what came before it. */
  if (pending->kind == STORE && pending->writes_through && random_below(2))
    land(wave, pending);
  *(counter->count++ ? &counter->last->next : &counter->first) = pending;
  counter->last = pending;
}

void retire_down_to(struct wave *wave, struct counter *counter, unsigned count) {
  for (; counter->count > count; --counter->count) {
    struct pending *pending = counter->first;
    counter->first = pending->next;
    if (pending->kind == LOAD)
      fill(wave, pending, false);
    else if (pending->kind == STORE)
      land(wave, pending);
    else
      write_back(&wave->group->l1);
    pending->next = unused;
    unused = pending;
  }
}
