/* HSA's signals, and its copies. They share the engines' rings with HIP's. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "platform/common/threads.h"
#include "platform/common/whole_copy.h"
#include "runtime/hsa.h"

static _Atomic hsa_signal_value_t *value_of(hsa_signal_t signal) {
  return (_Atomic hsa_signal_value_t *)signal.handle;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                               const hsa_agent_t *consumers, hsa_signal_t *signal) {
  (void)num_consumers, (void)consumers;
  signal->handle = (uintptr_t)allocate(sizeof initial_value);
  *value_of(*signal) = initial_value;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
  free((void *)signal.handle);
  return HSA_STATUS_SUCCESS;
}

void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  *value_of(signal) = value;
}

/* As HSA allows, it may return before the condition holds. */
hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t compare_value,
                                             uint64_t timeout_hint,
                                             hsa_wait_state_t wait_state_hint) {
  (void)timeout_hint, (void)wait_state_hint;
  for (const int64_t began = now_us();; rsm_back_off(now_us() - began)) {
    const hsa_signal_value_t value = *value_of(signal);
    const bool holds = condition == HSA_SIGNAL_CONDITION_EQ   ? value == compare_value
                       : condition == HSA_SIGNAL_CONDITION_NE ? value != compare_value
                       : condition == HSA_SIGNAL_CONDITION_LT ? value < compare_value
                                                              : value >= compare_value;
    if (holds || now_us() - began > 10000)
      return value;
  }
}

struct copy {
  struct rsm_cpu_work work;
  char *dest;
  const char *source;
  size_t bytes;
  hsa_signal_t done;
  uint32_t wait_count;
  hsa_signal_t waits[];
};

static void run_copy(struct rsm_cpu_work *work) {
  const struct copy *copy = (struct copy *)work;
  for (uint32_t i = 0; i < copy->wait_count; ++i)
    while (hsa_signal_wait_scacquire(copy->waits[i], HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX,
                                     HSA_WAIT_STATE_ACTIVE) != 0) {
    }
  rsm_copy_untorn(copy->dest, copy->source, copy->bytes);
  --*value_of(copy->done);
}

static int gpu_among(hsa_agent_t dest, hsa_agent_t source) {
  return device_of_agent(is_device(device_of_agent(source)) ? source : dest);
}

/* A stream that belongs to no device carries each ring's copies. */
static hipStream_t stream_of(int device, unsigned engine) {
  static hipStream_t streams[MOST_DEVICES][MOST_ENGINES];
  pthread_mutex_lock(&rsm_cpu_lock);
  hipStream_t *stream = &streams[device][engine];
  if (!*stream)
    *stream = rsm_cpu_new_stream(-1, false, 0);
  pthread_mutex_unlock(&rsm_cpu_lock);
  return *stream;
}

hsa_status_t
hsa_amd_memory_async_copy_on_engine(void *dst, hsa_agent_t dst_agent, const void *src,
                                    hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
                                    const hsa_signal_t *dep_signals, hsa_signal_t completion_signal,
                                    hsa_amd_sdma_engine_id_t engine_id, bool force_copy_on_sdma) {
  (void)force_copy_on_sdma;
  const int device = gpu_among(dst_agent, src_agent);
  const unsigned engine = (unsigned)__builtin_ffs((int)engine_id) - 1;
  if (!is_device(device) || engine >= settings()->engines)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  if (size == 0) /* ROCm accepts it, and never signals. */
    return HSA_STATUS_SUCCESS;
  if (find_range(dst).kind == NO_RANGE || find_range(src).kind == NO_RANGE)
    fail("a copy engine faults on a copy from %p to %p, since one side is not pinned.", src, dst);
  const size_t bytes = sizeof(struct copy) + num_dep_signals * sizeof *dep_signals;
  struct copy *copy = allocate(bytes);
  *copy = (struct copy){{.run = run_copy, .engine = engine_of(device, engine)},
                        dst,
                        src,
                        size,
                        completion_signal,
                        num_dep_signals};
  for (uint32_t i = 0; i < num_dep_signals; ++i)
    copy->waits[i] = dep_signals[i];
  (void)rsm_cpu_submit(stream_of(device, engine), &copy->work, bytes);
  free(copy);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_async_copy(void *dst, hsa_agent_t dst_agent, const void *src,
                                       hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
                                       const hsa_signal_t *dep_signals,
                                       hsa_signal_t completion_signal) {
  const unsigned engine = is_device(device_of_agent(dst_agent)) ? TO_DEVICE_ENGINE : TO_HOST_ENGINE;
  return hsa_amd_memory_async_copy_on_engine(dst, dst_agent, src, src_agent, size, num_dep_signals,
                                             dep_signals, completion_signal, 1 << engine, false);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t dst_agent, hsa_agent_t src_agent,
                                               uint32_t *engine_ids_mask) {
  const int device = gpu_among(dst_agent, src_agent);
  if (!is_device(device))
    return HSA_STATUS_ERROR_INVALID_AGENT;
  *engine_ids_mask = 0;
  pthread_mutex_lock(&rsm_cpu_lock);
  for (unsigned engine = 0; engine < settings()->engines; ++engine) {
    const struct rsm_cpu_task *last = engine_of(device, engine)->last;
    *engine_ids_mask |= (uint32_t)(!last || last->done) << engine;
  }
  pthread_mutex_unlock(&rsm_cpu_lock);
  return *engine_ids_mask ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}
