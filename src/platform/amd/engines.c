/* Copies on an SDMA engine of our own choice. engines.h says why. */
#include "platform/amd/engines.h"

enum {
  /* HSA_AMD_AGENT_INFO_NUM_SDMA_XGMI_ENG, which older headers lack. */
  XGMI_ENGINE_COUNT = 0xA10B,
  DEFAULT_ENGINES = 0x3, /* the bits of the two engines that HIP takes first */
};

hipError_t rsm_engines_open(struct rsm_engines *engines, hsa_agent_t gpu, hsa_agent_t cpu) {
  *engines = (struct rsm_engines){
      .gpu = gpu,
      .cpu = cpu,
      .copy = (__typeof__(engines->copy))rsm_hsa_find("hsa_amd_memory_async_copy_on_engine"),
      .store = RSM_HSA(hsa_signal_store_relaxed),
      .wait = RSM_HSA(hsa_signal_wait_scacquire)};
  uint32_t spare = 0;
  (void)RSM_HSA(hsa_agent_get_info)(gpu, (hsa_agent_info_t)XGMI_ENGINE_COUNT, &spare);
  if (spare == 0 || !engines->copy)
    return hipSuccess;
  engines->find_idle =
      (__typeof__(engines->find_idle))rsm_hsa_find("hsa_amd_memory_copy_engine_status");
  for (; engines->signals < RSM_MOST_ENGINE_COPIES; ++engines->signals)
    if (RSM_HSA(hsa_signal_create)(0, 0, NULL, &engines->done[engines->signals]) !=
        HSA_STATUS_SUCCESS)
      return hipErrorOutOfMemory;
  return hipSuccess;
}

void rsm_engines_close(struct rsm_engines *engines) {
  /* After a failure an engine may still be watching a signal. */
  if (rsm_engines_wait(engines) == hipSuccess)
    for (unsigned i = 0; i < engines->signals; ++i)
      (void)RSM_HSA(hsa_signal_destroy)(engines->done[i]);
}

hipError_t rsm_engines_wait(struct rsm_engines *engines) {
  /* The waits go in order, because a copy that follows a failed one never starts. */
  for (unsigned i = 0; i < engines->unfinished; ++i) {
    hsa_signal_value_t value;
    do
      value = engines->wait(engines->done[i], HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                            HSA_WAIT_STATE_ACTIVE);
    while (value > 0); /* The wait may return early. */
    if (value < 0)
      return hipErrorUnknown;
  }
  engines->unfinished = 0;
  return hipSuccess;
}

/* Gives the bit of the highest idle engine, or 0 if only default engines are idle. */
static uint32_t highest_idle(const struct rsm_engines *engines, hsa_agent_t to, hsa_agent_t from) {
  uint32_t idle = 0;
  if (engines->find_idle(to, from, &idle) != HSA_STATUS_SUCCESS || idle <= DEFAULT_ENGINES)
    return 0;
  return UINT32_C(1) << (31 - __builtin_clz(idle));
}

hipError_t rsm_engines_copy(struct rsm_engines *engines, void *dest, const void *source,
                            size_t bytes, bool to_host) {
  if (!engines->find_idle)
    return hipErrorNotReady;
  hipError_t error =
      engines->unfinished == RSM_MOST_ENGINE_COPIES ? rsm_engines_wait(engines) : hipSuccess;
  if (error != hipSuccess)
    return error;
  /* Every copy is declared as one to or from the host, which any engine of this GPU may make. */
  const hsa_agent_t to = to_host ? engines->cpu : engines->gpu;
  const hsa_agent_t from = to_host ? engines->gpu : engines->cpu;
  if (engines->unfinished == 0)
    engines->engine = highest_idle(engines, to, from);
  hsa_signal_t *done = &engines->done[engines->unfinished];
  const hsa_signal_t *previous = engines->unfinished ? done - 1 : NULL;
  engines->store(*done, 1);
  if (!engines->engine || engines->copy(dest, to, source, from, bytes, previous ? 1 : 0, previous,
                                        *done, engines->engine, true) != HSA_STATUS_SUCCESS)
    return hipErrorNotReady;
  ++engines->unfinished;
  return hipSuccess;
}
