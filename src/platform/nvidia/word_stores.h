/* A kernel that stores a list of words for the host, many times faster than a copy engine does.
 *
 * The kernel may be unable to start, for want of a hardware queue or of room, until some other
 * kernel has seen those very words. So the host can cancel it, and write them in another way.
 *
 *   the host                             the kernel
 *   launches, and waits a little         state = STARTED
 *   is_cancelled = true                  fence
 *   fence                                is_cancelled ? state = SKIPPED
 *   state == QUEUED ? it will skip                    : stores, and then state = STORED
 *                   : awaits the end
 *
 * Each side writes before it reads, so at least one sees the other. That needs no atomic operation
 * across PCIe. tests/models/word_stores.pml is a model. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RSM_MOST_WORD_STORES = 8192 };

enum rsm_word_stores_state {
  RSM_WORDS_SKIPPED,
  RSM_WORDS_QUEUED,
  RSM_WORDS_STARTED,
  RSM_WORDS_STORED
};

/* A word of 1, 2, 4 or 8 bytes, at an address that is a multiple of its size. */
struct __attribute__((aligned(16))) rsm_word_store {
  uint64_t address : 60, bytes : 4;
  uint64_t value;
};

/* It lies in pinned memory, and serves one launch at a time. */
struct rsm_word_stores {
  int state; /* an rsm_word_stores_state */
  int is_cancelled;
  struct rsm_word_store words[RSM_MOST_WORD_STORES];
};

/* Loads the kernel. Left to its first launch, that could wait for the device. */
hipError_t rsm_load_word_stores(void);
hipError_t rsm_launch_word_stores(struct rsm_word_stores *stores, unsigned count,
                                  hipStream_t stream);

#ifdef __cplusplus
}
#endif
