/* A distributed lock: a ticket lock in one PE's copy of a symmetric long, for host and device. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

enum { RSM_LOCK_PE = 0 };

struct rsm_lock {
  uint32_t next, serving;
};

/* True if the lock is already serving a later ticket. It would never come back to `ticket`. */
RSM_SHARED bool rsm_lock_has_passed(uint32_t ticket, uint32_t serving) {
  return (int32_t)(serving - ticket) > 0;
}
