/* The copier on AMD GPUs. It avoids the default rings of the copy engines, which a program's copies
 * may block (see engines.h). Each row is copied by the first of these that is available:
 *
 * 1. the CPU's own stores, for a small write to the GPU through a large BAR;
 * 2. an engine that HIP leaves alone;
 * 3. a blit, which is HIP's copy kernel, on a stream of the greatest priority. Only a blit needs a
 *    compute unit. */
#include "platform/amd/copier.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "platform/amd/engines.h"
#include "platform/common/streams.h"
#include "platform/common/whole_copy.h"

/* The CPU stores this much in about the time that an engine takes to start. */
enum { MOST_STORED_BYTES = 8 << 10 };

struct rsm_copier {
  struct rsm_engines engines;
  bool has_large_bar;
  hsa_amd_hdp_flush_t hdp; /* The host data path buffers what the CPU stores through the BAR. */
  hipStream_t stream;      /* It is made on first use, since hardware queues are few. */
  bool owns_stream, blitting;

  __typeof__(hsa_amd_pointer_info) *describe;
  __typeof__(hsa_agent_get_info) *describe_agent;
};

const char rsm_copier_advice[] =
    "Without a spare SDMA engine, a copy is a kernel. Leave room on the GPU for one more "
    "workgroup, and keep waiting kernels off streams of the greatest priority";

hipError_t rsm_copier_open_on(struct rsm_copier **copier, int device, hipStream_t stream) {
  hsa_agent_t gpu;
  hsa_agent_t cpu;
  *copier = NULL;
  if (!rsm_hsa_find_agents(device, &gpu, &cpu))
    return hipErrorInvalidDevice;
  struct rsm_copier *made = malloc(sizeof *made);
  if (!made)
    return hipErrorOutOfMemory;
  int large_bar = 0;
  if (hipDeviceGetAttribute(&large_bar, hipDeviceAttributeIsLargeBar, device) != hipSuccess)
    (void)hipGetLastError();
  *made = (struct rsm_copier){.has_large_bar = large_bar,
                              .stream = stream,
                              .describe = RSM_HSA(hsa_amd_pointer_info),
                              .describe_agent = RSM_HSA(hsa_agent_get_info)};
  (void)made->describe_agent(gpu, (hsa_agent_info_t)HSA_AMD_AGENT_INFO_HDP_FLUSH, &made->hdp);
  hipError_t error = rsm_engines_open(&made->engines, gpu, cpu);
  if (error == hipSuccess)
    *copier = made;
  else
    rsm_copier_close(made);
  return error;
}

hipError_t rsm_copier_open(struct rsm_copier **copier, int device) {
  return rsm_copier_open_on(copier, device, NULL);
}

void rsm_copier_close(struct rsm_copier *copier) {
  if (!copier)
    return;
  rsm_engines_close(&copier->engines);
  if (copier->owns_stream)
    (void)hipStreamDestroy(copier->stream);
  free(copier);
}

hipError_t rsm_copier_wait(struct rsm_copier *copier) {
  hipError_t error = rsm_engines_wait(&copier->engines);
  if (error != hipSuccess || !copier->blitting)
    return error;
  copier->blitting = false;
  return hipStreamSynchronize(copier->stream);
}

struct rsm_copy_side rsm_copier_locate(const struct rsm_copier *copier, const void *address) {
  struct rsm_copy_side side = {(char *)address, (char *)address, RSM_ELSEWHERE, false};
  hsa_amd_pointer_info_t about = {.size = sizeof about};
  if (copier->describe(side.address, &about, NULL, NULL, NULL) != HSA_STATUS_SUCCESS)
    return side;
  side.fine_grained = about.type != HSA_EXT_POINTER_TYPE_UNKNOWN &&
                      about.global_flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED;
  if (about.type == HSA_EXT_POINTER_TYPE_LOCKED) {
    uintptr_t offset = (uintptr_t)address - (uintptr_t)about.hostBaseAddress;
    if (offset < about.sizeInBytes)
      side.for_gpu = (char *)about.agentBaseAddress + offset;
    side.location = RSM_IN_PINNED_MEMORY;
  } else if (about.type == HSA_EXT_POINTER_TYPE_HSA) {
    hsa_device_type_t owner = HSA_DEVICE_TYPE_GPU;
    (void)copier->describe_agent(about.agentOwner, HSA_AGENT_INFO_DEVICE, &owner);
    side.location = owner == HSA_DEVICE_TYPE_CPU                            ? RSM_IN_PINNED_MEMORY
                    : about.agentOwner.handle == copier->engines.gpu.handle ? RSM_IN_OWN_GPU
                                                                            : RSM_ELSEWHERE;
  }
  return side;
}

/* Puts the CPU's stores into the GPU's memory, ahead of any later copy such as a signal's. It pairs
 * with the acquire that ends a kernel's wait. */
static void flush_stores(const struct rsm_copier *copier, const volatile char *last_stored) {
  /* The BAR is write-combining, which the locked instruction of a C fence need not drain. */
#ifdef __x86_64__
  __builtin_ia32_mfence();
#else
  atomic_thread_fence(memory_order_seq_cst);
#endif
  volatile uint32_t *flush = copier->hdp.HDP_MEM_FLUSH_CNTL;
  if (flush) {
    *flush = 1;
    (void)*flush;
  }
  (void)*last_stored; /* A read does not pass the writes that were posted before it. */
}

static hipError_t blit(void *dest, const void *source, size_t bytes, hipStream_t stream) {
  hipError_t error = hipSuccess;
  for (size_t done = 0; done < bytes && error == hipSuccess; done += RSM_MOST_BLIT_BYTES)
    error = hipMemcpyAsync((char *)dest + done, (const char *)source + done,
                           bytes - done < RSM_MOST_BLIT_BYTES ? bytes - done : RSM_MOST_BLIT_BYTES,
                           hipMemcpyDefault, stream);
  return error;
}

static hipError_t blit_behind_engines(struct rsm_copier *copier, char *dest, const char *source,
                                      size_t bytes) {
  hipError_t error = rsm_engines_wait(&copier->engines);
  if (error == hipSuccess && !copier->stream) {
    error = rsm_create_stream(&copier->stream, RSM_STREAM_NEVER_WAITS);
    copier->owns_stream = error == hipSuccess;
  }
  copier->blitting = error == hipSuccess;
  return copier->blitting ? blit(dest, source, bytes, copier->stream) : error;
}

static bool can_store(const struct rsm_copier *copier, struct rsm_copy_side to, size_t bytes) {
  return copier->has_large_bar && bytes <= MOST_STORED_BYTES && to.location == RSM_IN_OWN_GPU;
}

hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  /* HSA would accept an empty copy, and never signal it. */
  if (bytes == 0 || rows == 0)
    return hipSuccess;
  const struct rsm_copy_side to = rsm_copier_locate(copier, dest);
  const struct rsm_copy_side from = rsm_copier_locate(copier, source);
  const bool stores = can_store(copier, to, bytes) && from.location == RSM_IN_PINNED_MEMORY;
  hipError_t error = stores ? rsm_copier_wait(copier) : hipSuccess;
  /* Rows are copied one by one, because a pitched copy always takes a default ring. */
  for (ptrdiff_t row = 0; row < (ptrdiff_t)rows && error == hipSuccess; ++row) {
    const ptrdiff_t to_offset = row * dest_pitch;
    const ptrdiff_t from_offset = row * source_pitch;
    if (stores) {
      rsm_copy_untorn(to.address + to_offset, from.address + from_offset, bytes);
      continue;
    }
    /* After a blit, all copies until the next wait are blits too, which keeps them in order. */
    error = copier->blitting ? hipErrorNotReady
                             : rsm_engines_copy(&copier->engines, to.for_gpu + to_offset,
                                                from.for_gpu + from_offset, bytes,
                                                to.location == RSM_IN_PINNED_MEMORY);
    if (error == hipErrorNotReady)
      error =
          blit_behind_engines(copier, to.address + to_offset, from.address + from_offset, bytes);
  }
  if (stores && error == hipSuccess)
    flush_stores(copier, to.address + ((ptrdiff_t)rows - 1) * dest_pitch + bytes - 1);
  return error;
}

/* The stores share one flush, which takes a round trip over the bus. */
hipError_t rsm_copier_scatter(struct rsm_copier *copier, struct rsm_scatter *scatter) {
  hipError_t error = hipSuccess;
  const char *last_stored = NULL;
  for (size_t i = 0; i < scatter->count && error == hipSuccess; ++i) {
    const size_t bytes = scatter->bytes[i];
    const struct rsm_copy_side to = rsm_copier_locate(copier, scatter->dests[i]);
    if (!can_store(copier, to, bytes)) {
      error = rsm_copier_copy(copier, scatter->dests[i], 0, scatter->sources[i], 0, bytes, 1);
    } else if ((error = rsm_copier_wait(copier)) == hipSuccess) {
      rsm_copy_untorn(to.address, scatter->sources[i], bytes);
      last_stored = to.address + bytes - 1;
    }
  }
  if (last_stored)
    flush_stores(copier, last_stored);
  return error;
}
