/* One run of a kernel. */
#pragma once

#include "device/residency.h"
#include "isa/wave.h"

struct dispatch {
  const struct kernel *kernel;
  int device;
  uint32_t grid[3], group_size[3]; /* in workgroups, and in threads */
  uint32_t dynamic_lds_bytes;
  const void *arguments; /* the program's own, at their offsets */

  /* The rest is the scheduler's. `block` is what the kernel reads of its launch. */
  struct launch_block *block;
  size_t block_bytes;
  struct footprint footprint;
  uint64_t group_count, started, finished;
  int64_t started_at_us;
  bool is_done;
  struct dispatch *next;
};

/* In scheduler.c. Returns when the kernel has ended. */
void run_dispatch(struct dispatch *dispatch);

/* In workgroup.c. */
void prepare_dispatch(struct dispatch *dispatch);
struct workgroup *start_workgroup(struct dispatch *dispatch, unsigned unit, struct cache *l2);
void recycle_workgroup(struct workgroup *group);

/* In hostcall.c: printf and assert. */
void *hostcall_buffer(void);
void serve_hostcalls(void);
