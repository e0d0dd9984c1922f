/* Memory instructions between their issue and their completion. Each takes effect at the worst time
 * for a program: a load reads at once and fills its registers late, and a store lands late. */
#pragma once

#include "isa/wave.h"

struct pending {
  struct pending *next;
  enum { LOAD, STORE, WRITE_BACK } kind;

  const struct operand *dest;
  uint64_t lanes;

  bool writes_through;
  unsigned span_count;

  union {
    uint32_t data[4][LANES];
    uint32_t scalar_data[16];
    struct span spans[2 * LANES];
  };
};

/* A load of no lanes only takes its place in a counter. */
struct pending *begin_load(const struct operand *dest, uint64_t lanes);
struct pending *begin_store(bool writes_through);
struct pending *begin_write_back(void);

/* Poisons a load's registers, and counts the instruction. */
void issue(struct wave *wave, struct counter *counter, struct pending *pending);

/* Completes the oldest instructions, until at most `count` are left. */
void retire_down_to(struct wave *wave, struct counter *counter, unsigned count);
