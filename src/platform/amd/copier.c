/* Copies on the SDMA engines, through HSA: HIP may run a small copy as a kernel. So does HSA itself
 * under HSA_ENABLE_SDMA=0. */
#include <stdint.h>
#include <stdlib.h>

#include "platform/amd/hsa.h"
#include "platform/platform.h"

enum { MOST_UNFINISHED = 64 };

struct rsm_copier {
  hsa_agent_t gpu, cpu;
  /* Each copy has its own signal: without PCIe atomics the engine stores to it, and cannot count. A
   * copy starts when the previous one's is 0, since each direction has its engine. */
  hsa_signal_t done[MOST_UNFINISHED];
  unsigned signals, unfinished;

  __typeof__(hsa_amd_pointer_info) *describe;
  __typeof__(hsa_agent_get_info) *describe_agent;
  __typeof__(hsa_amd_memory_async_copy) *copy_bytes;
  __typeof__(hsa_amd_memory_async_copy_rect) *copy_rows;
  __typeof__(hsa_signal_store_relaxed) *store;
  __typeof__(hsa_signal_wait_scacquire) *wait;
};

/* One side of a copy, at the address that the GPU knows it by. */
struct side {
  char *base;
  ptrdiff_t pitch;
  bool on_host;
};

hipError_t rsm_copier_open(struct rsm_copier **copier, int device) {
  hsa_agent_t gpu, cpu;
  *copier = NULL;
  if (!rsm_hsa_find_agents(device, &gpu, &cpu))
    return hipErrorInvalidDevice;
  struct rsm_copier *made = malloc(sizeof *made);
  if (!made)
    return hipErrorOutOfMemory;
  *made = (struct rsm_copier){.gpu = gpu,
                              .cpu = cpu,
                              .describe = RSM_HSA(hsa_amd_pointer_info),
                              .describe_agent = RSM_HSA(hsa_agent_get_info),
                              .copy_bytes = RSM_HSA(hsa_amd_memory_async_copy),
                              .copy_rows = RSM_HSA(hsa_amd_memory_async_copy_rect),
                              .store = RSM_HSA(hsa_signal_store_relaxed),
                              .wait = RSM_HSA(hsa_signal_wait_scacquire)};
  for (; made->signals < MOST_UNFINISHED; ++made->signals)
    if (RSM_HSA(hsa_signal_create)(0, 0, NULL, &made->done[made->signals]) != HSA_STATUS_SUCCESS) {
      rsm_copier_close(made);
      return hipErrorOutOfMemory;
    }
  *copier = made;
  return hipSuccess;
}

hipError_t rsm_copier_wait(struct rsm_copier *copier) {
  /* In order, because no copy starts after one that has failed. */
  for (unsigned i = 0; i < copier->unfinished; ++i) {
    hsa_signal_value_t value;
    do
      value = copier->wait(copier->done[i], HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX,
                           HSA_WAIT_STATE_ACTIVE);
    while (value > 0); /* It may return early. */
    if (value < 0)
      return hipErrorUnknown;
  }
  copier->unfinished = 0;
  return hipSuccess;
}

void rsm_copier_close(struct rsm_copier *copier) {
  if (!copier)
    return;
  /* After a failure an engine may still be watching a signal. */
  if (rsm_copier_wait(copier) == hipSuccess)
    for (unsigned i = 0; i < copier->signals; ++i)
      (void)RSM_HSA(hsa_signal_destroy)(copier->done[i]);
  free(copier);
}

/* What HSA does not know is taken for the GPU's: older runtimes omit virtual-memory mappings. */
static struct side side_at(const struct rsm_copier *copier, const void *address, ptrdiff_t pitch) {
  struct side side = {.base = (char *)address, .pitch = pitch};
  hsa_amd_pointer_info_t about = {.size = sizeof about};
  if (copier->describe(side.base, &about, NULL, NULL, NULL) != HSA_STATUS_SUCCESS)
    return side;
  if (about.type == HSA_EXT_POINTER_TYPE_LOCKED) {
    uintptr_t offset = (uintptr_t)address - (uintptr_t)about.hostBaseAddress;
    if (offset < about.sizeInBytes)
      side.base = (char *)about.agentBaseAddress + offset;
    side.on_host = true;
  } else if (about.type == HSA_EXT_POINTER_TYPE_HSA) {
    hsa_device_type_t owner = HSA_DEVICE_TYPE_GPU;
    (void)copier->describe_agent(about.agentOwner, HSA_AGENT_INFO_DEVICE, &owner);
    side.on_host = owner == HSA_DEVICE_TYPE_CPU;
  }
  return side;
}

static bool suits_one_command(struct side side, size_t bytes) {
  return side.pitch >= (ptrdiff_t)bytes && ((uintptr_t)side.base | (size_t)side.pitch) % 4 == 0;
}

static hipError_t start(struct rsm_copier *copier, struct side dest, struct side source,
                        size_t bytes, size_t rows) {
  if (copier->unfinished == MOST_UNFINISHED) {
    hipError_t error = rsm_copier_wait(copier);
    if (error != hipSuccess)
      return error;
  }
  hsa_signal_t *done = &copier->done[copier->unfinished];
  const hsa_signal_t *previous = copier->unfinished ? done - 1 : NULL;
  uint32_t waits = previous ? 1 : 0;
  copier->store(*done, 1);

  /* Every copy is declared as one to or from the host: HSA runs any other as a kernel. */
  hsa_status_t status;
  if (rows == 1) {
    status =
        copier->copy_bytes(dest.base, dest.on_host ? copier->cpu : copier->gpu, source.base,
                           dest.on_host ? copier->gpu : copier->cpu, bytes, waits, previous, *done);
  } else {
    const hsa_pitched_ptr_t to = {dest.base, (size_t)dest.pitch, (size_t)dest.pitch * rows};
    const hsa_pitched_ptr_t from = {source.base, (size_t)source.pitch, (size_t)source.pitch * rows};
    const hsa_dim3_t origin = {0, 0, 0}, extent = {(uint32_t)bytes, (uint32_t)rows, 1};
    status =
        copier->copy_rows(&to, &origin, &from, &origin, &extent, copier->gpu,
                          dest.on_host ? hsaDeviceToHost : hsaHostToDevice, waits, previous, *done);
  }
  if (status != HSA_STATUS_SUCCESS)
    return hipErrorInvalidValue;
  ++copier->unfinished;
  return hipSuccess;
}

hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  /* HSA would accept an empty copy, and never signal it. */
  if (bytes == 0 || rows == 0)
    return hipSuccess;
  struct side to = side_at(copier, dest, dest_pitch), from = side_at(copier, source, source_pitch);
  /* HSA calls the pitched copy provisional, so a refusal is no failure. */
  if (rows > 1 && copier->copy_rows && (bytes | rows) <= UINT32_MAX && bytes % 4 == 0 &&
      suits_one_command(to, bytes) && suits_one_command(from, bytes) &&
      start(copier, to, from, bytes, rows) == hipSuccess)
    return hipSuccess;

  hipError_t error = hipSuccess;
  for (size_t row = 0; row < rows && error == hipSuccess; ++row) {
    error = start(copier, to, from, bytes, 1);
    to.base += to.pitch;
    from.base += from.pitch;
  }
  return error;
}
