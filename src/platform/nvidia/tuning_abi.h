/* Tuning constants, measured on an H100 or H200, except those for links between devices.
 * src/platform/README.md says what each one sets. */
#pragma once

enum {
  RSM_LOADS_IN_FLIGHT = 8,
  RSM_TILE_LOADS = 8,
  RSM_LOADS_OUT_OF_LINE = 4,
  RSM_SKEWED_LOADS = 6,
  RSM_REDUCTION_LOADS = 8,
  RSM_STREAM_THREADS = 256,
  /* A stream's share of the registers is best spent on few threads with many loads each. */
  RSM_STREAM_REDUCTION_THREADS = 128,
  RSM_STREAM_REDUCTION_LOADS = 16,
  RSM_BYTES_PER_WORKGROUP = 32 << 10,
  RSM_MOST_COPY_WORKGROUPS = 1 << 14,
  RSM_LL_MAX_BYTES_WORKGROUP = 8 << 10,
  RSM_LL_MAX_BYTES_WAVE = 1 << 10,
  RSM_LL_MAX_BYTES_THREAD = 64,
  RSM_ONE_SHOT_BYTES = 112 << 10,
  RSM_ONE_SHOT_LINK_BYTES = 448 << 10,
  RSM_TWO_SHOT_MAX_BYTES = 512 << 10,
  RSM_LINK_WORKGROUPS = 64,
  RSM_TRIES_BEFORE_SLOW_WAIT = 32,
  RSM_TRIES_BEFORE_LEAVING = 256,
  RSM_TRIES_PER_STALL_CHECK = 1 << 13,
  RSM_TRIES_BEFORE_SLEEP = 256,
  RSM_FIRST_POLL_DELAY_CYCLES = 100,
};
