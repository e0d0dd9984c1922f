/* Copies on those SDMA engines that HIP leaves alone.
 *
 * A process has one ring on each engine, and a ring runs in order. A program's copy blocks its ring
 * until the kernel before it in its stream has ended, and that kernel may be waiting for our copy.
 * HIP and HSA take the first two engines, and then the lowest idle one. So we take the highest idle
 * engine, from among the extra ones that Instinct GPUs have for their xGMI links. */
#pragma once

#include <hip/hip_runtime_api.h>

#include "platform/amd/hsa.h"

enum { RSM_MOST_ENGINE_COPIES = 64 };

struct rsm_engines {
  hsa_agent_t gpu, cpu;
  /* Each copy has its own signal, because without PCIe atomics an engine stores to a signal and
   * cannot decrement it. An engine may overlap copies, so each waits for the previous signal. */
  hsa_signal_t done[RSM_MOST_ENGINE_COPIES];
  unsigned signals, unfinished; /* how many signals exist, and how many are in use */
  uint32_t engine;              /* the bit of the engine that has the unfinished copies */

  /* Older ROCm releases lack `find_idle` and `copy`, in their headers too. `find_idle` is also null
   * if the GPU has no extra engine. */
  hsa_status_t (*find_idle)(hsa_agent_t dest, hsa_agent_t source, uint32_t *engines);
  hsa_status_t (*copy)(void *dest, hsa_agent_t dest_agent, const void *source,
                       hsa_agent_t source_agent, size_t bytes, uint32_t waits,
                       const hsa_signal_t *awaited, hsa_signal_t done, uint32_t engine, bool force);
  __typeof__(hsa_signal_store_relaxed) *store;
  __typeof__(hsa_signal_wait_scacquire) *wait;
};

/* rsm_engines_close may be called even if this fails. */
hipError_t rsm_engines_open(struct rsm_engines *engines, hsa_agent_t gpu, hsa_agent_t cpu);
void rsm_engines_close(struct rsm_engines *engines);

/* Starts a copy of at least one byte, ordered after the earlier copies. The addresses are the
 * GPU's. Gives hipErrorNotReady, and copies nothing, if no engine is available. */
hipError_t rsm_engines_copy(struct rsm_engines *engines, void *dest, const void *source,
                            size_t bytes, bool to_host);
hipError_t rsm_engines_wait(struct rsm_engines *engines);
