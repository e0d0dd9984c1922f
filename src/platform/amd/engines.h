/* Copies on those SDMA engines that HIP leaves alone.
 *
 * A process has one ring on each engine, and a ring runs in order. HIP parks a copy in a ring until
 * the kernel before it in its stream has ended, and that kernel may be waiting for our copy. HIP
 * and HSA take the first two engines, and then the lowest idle one. So we take the highest idle
 * one, of those that Instinct GPUs have for their xGMI links. */
#pragma once

#include <hip/hip_runtime_api.h>

#include "platform/amd/hsa.h"

enum { RSM_MOST_ENGINE_COPIES = 64 };

struct rsm_engines {
  hsa_agent_t gpu, cpu;
  /* Each copy has its own signal: without PCIe atomics the engine stores to it, and cannot count. A
   * copy starts when the previous one's is 0, since an engine may overlap them. */
  hsa_signal_t done[RSM_MOST_ENGINE_COPIES];
  unsigned signals, unfinished;
  uint32_t engine; /* the bit of the one that has the unfinished copies */

  /* Older ROCm neither declares nor has these two. The first is null if no engine is to spare. */
  hsa_status_t (*find_idle)(hsa_agent_t dest, hsa_agent_t source, uint32_t *engines);
  hsa_status_t (*copy)(void *dest, hsa_agent_t dest_agent, const void *source,
                       hsa_agent_t source_agent, size_t bytes, uint32_t waits,
                       const hsa_signal_t *awaited, hsa_signal_t done, uint32_t engine, bool force);
  __typeof__(hsa_signal_store_relaxed) *store;
  __typeof__(hsa_signal_wait_scacquire) *wait;
};

/* A failure leaves them fit to be closed. */
hipError_t rsm_engines_open(struct rsm_engines *engines, hsa_agent_t gpu, hsa_agent_t cpu);
void rsm_engines_close(struct rsm_engines *engines);

/* Starts a copy of at least one byte, behind the earlier ones. The addresses are the GPU's. Gives
 * hipErrorNotReady, and does nothing, if there is no engine for it. */
hipError_t rsm_engines_copy(struct rsm_engines *engines, void *dest, const void *source,
                            size_t bytes, bool to_host);
hipError_t rsm_engines_wait(struct rsm_engines *engines);
