/* A distributed lock is a ticket lock in one PE's copy of a symmetric long. Host and device callers
 * share it. */
#pragma once

#include <stdint.h>

enum { RSM_LOCK_PE = 0 };

struct rsm_lock {
  uint32_t next, serving;
};
