/* A distributed lock: a ticket lock in one PE's copy of a symmetric long, for host and device. */
#pragma once

#include <stdint.h>

enum { RSM_LOCK_PE = 0 };

struct rsm_lock {
  uint32_t next, serving;
};
