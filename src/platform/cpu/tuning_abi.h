/* Tuning constants, which follow a GPU so that the same loops are tested. docs/architecture.md says
 * what each one sets. */
#pragma once

enum {
  RSM_LOADS_IN_FLIGHT = 8,
  RSM_LOADS_OUT_OF_LINE = 4,
  RSM_SKEWED_LOADS = 4,
  RSM_REDUCTION_LOADS = 8,
  RSM_STREAM_THREADS = 256,
  RSM_STREAM_REDUCTION_THREADS = 256,
  RSM_STREAM_REDUCTION_LOADS = 8,
  RSM_BYTES_PER_BLOCK = 32 << 10,
  RSM_MOST_COPY_BLOCKS = 4,
  RSM_MOST_MAILED_BY_WORKGROUP = 8 << 10,
  RSM_MOST_MAILED_BY_WAVE = 1 << 10,
  RSM_MOST_MAILED_BY_THREAD = 32,
  RSM_TRIES_BEFORE_GIVING_WAY = 16,
  RSM_TRIES_PER_STALL_CHECK = 16,
};
