/* The copier on CUDA.
 *
 * A process's streams of all priorities share a few hardware queues for kernels, and a few others
 * for copies. CUDA sends a small copy to the device through a queue for kernels, where it could
 * land behind a kernel that waits for it. So where it can, the copier uses forms that keep to the
 * queues for copies: a copy of several rows, and a stream's write of a word, which takes the kind
 * of queue that the stream used last. A large batch goes to a kernel that can be cancelled.
 *
 * CUDA does not document its choice of queue. tests/network/shared_queues.hip tests it. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "platform/common/plain_hip.h"
#include "platform/common/streams.h"
#include "platform/common/threads.h"
#include "platform/nvidia/word_stores.h"
#include "platform/platform.h"

enum {
  SMALL_COPY_BYTES = 64 << 10, /* with a margin: CUDA 13.0 draws the line at 24 KiB */
  FEWEST_FOR_KERNEL = 8,       /* Fewer copies take less time than a kernel does. */
  KERNEL_START_US = 200,       /* how long the kernel gets to start */
};

const char rsm_copier_advice[] =
    "A blocking CUDA call may be waiting for a kernel that communicates, or several streams may "
    "have copies queued behind such kernels. Synchronise with those kernels first; for the copies, "
    "it also helps to raise CUDA_DEVICE_MAX_COPY_CONNECTIONS";

struct pinned {
  struct rsm_word_stores stores;
  char unused; /* for a read whose result does not matter */
};

struct rsm_copier {
  hipStream_t stream;
  bool is_on_copy_queue; /* The stream's last operation took a queue for copies. */
  __typeof__(cuStreamWriteValue32) *write_32;
  __typeof__(cuStreamWriteValue64) *write_64;

  bool uses_kernel;
  hipStream_t kernel_stream; /* apart, since a cancelled kernel stays in it */
  struct pinned *pinned;
};

static hipError_t find_driver_call(const char *name, void **call) {
  const hipError_t error =
      cudaGetDriverEntryPointByVersion(name, call, 12000, cudaEnableDefault, NULL);
  return error == hipSuccess && !*call ? hipErrorNotSupported : error;
}

/* The only queue for kernels may be full, and a launch would then block. */
static bool has_several_queues(void) {
  const char *queues = getenv("CUDA_DEVICE_MAX_CONNECTIONS");
  return !queues || strtol(queues, NULL, 10) != 1;
}

hipError_t rsm_copier_open(struct rsm_copier **opened, int device) {
  (void)device;
  struct rsm_copier *copier = *opened = calloc(1, sizeof *copier);
  if (!copier)
    return hipErrorOutOfMemory;
  copier->uses_kernel = has_several_queues();
  RSM_TRY_HIP(find_driver_call("cuStreamWriteValue32", (void **)&copier->write_32));
  RSM_TRY_HIP(find_driver_call("cuStreamWriteValue64", (void **)&copier->write_64));
  RSM_TRY_HIP(rsm_create_stream(&copier->stream, RSM_STREAM_NEVER_WAITS));
  RSM_TRY_HIP(rsm_create_stream(&copier->kernel_stream, RSM_STREAM_NEVER_WAITS));
  RSM_TRY_HIP(hipHostMalloc((void **)&copier->pinned, sizeof *copier->pinned, hipHostMallocMapped));
  copier->pinned->stores.state = RSM_WORDS_SKIPPED;
  return rsm_load_word_stores();
}

/* The widest word, of up to 8 bytes, whose size divides `number`. */
static size_t widest_word(uintptr_t number) { return (size_t)1 << __builtin_ctzl(number | 8); }

static hipError_t write_word(struct rsm_copier *copier, void *dest, const void *source,
                             size_t bytes) {
  /* No copy of several rows writes so short a word whole. */
  if (bytes < sizeof(uint32_t)) {
    copier->is_on_copy_queue = false;
    return cudaMemcpyAsync(dest, source, bytes, cudaMemcpyDefault, copier->stream);
  }
  if (!copier->is_on_copy_queue) /* A read takes the stream there. */
    RSM_TRY_HIP(
        cudaMemcpyAsync(&copier->pinned->unused, dest, 1, cudaMemcpyDefault, copier->stream));
  copier->is_on_copy_queue = true;
  uint64_t value = 0;
  memcpy(&value, source, bytes);
  const CUdeviceptr word = (CUdeviceptr)dest;
  return (hipError_t)(bytes == sizeof value
                          ? copier->write_64(copier->stream, word, value, 0)
                          : copier->write_32(copier->stream, word, (uint32_t)value, 0));
}

static hipError_t write_as_rows(struct rsm_copier *copier, void *dest, const void *source,
                                size_t bytes, size_t rows) {
  const size_t width = bytes / rows;
  copier->is_on_copy_queue = true;
  return cudaMemcpy2DAsync(dest, width, source, width, width, rows, cudaMemcpyDefault,
                           copier->stream);
}

/* No row ends inside an element, which a kernel may be polling. */
static hipError_t write_small(struct rsm_copier *copier, char *dest, const char *source,
                              size_t bytes) {
  const size_t word = widest_word((uintptr_t)dest | bytes);
  if (bytes == word)
    return write_word(copier, dest, source, bytes);
  /* Of an odd number of words, three go first. The rest make two equal rows. */
  const size_t odd = bytes / word % 2 * 3 * word;
  if (odd > 0)
    RSM_TRY_HIP(write_as_rows(copier, dest, source, odd, 3));
  return bytes > odd ? write_as_rows(copier, dest + odd, source + odd, bytes - odd, 2) : hipSuccess;
}

static bool is_device_memory(const void *memory) {
  struct cudaPointerAttributes attributes;
  return cudaPointerGetAttributes(&attributes, memory) == cudaSuccess &&
         attributes.type == cudaMemoryTypeDevice;
}

hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows) {
  const bool writes_device = is_device_memory(dest);
  if (!writes_device && !is_device_memory(source)) /* Managed memory may take either queue. */
    copier->is_on_copy_queue = false;
  if (!writes_device || bytes == 0 || bytes > SMALL_COPY_BYTES ||
      rsm_is_2d_copy(dest_pitch, source_pitch, bytes, rows))
    return rsm_copy_on_stream(copier->stream, dest, dest_pitch, source, source_pitch, bytes, rows);
  for (ptrdiff_t row = 0; row < (ptrdiff_t)rows; ++row)
    RSM_TRY_HIP(write_small(copier, (char *)dest + row * dest_pitch,
                            (const char *)source + row * source_pitch, bytes));
  return hipSuccess;
}

/* Lists the words of as many copies as fit, from `*next` on, and advances it. Gives their number.
 */
static unsigned list_words(struct rsm_word_stores *stores, const struct rsm_scatter *scatter,
                           size_t *next) {
  enum { MOST_NARROW_WORDS = 6 }; /* of 1, 2 and 4 bytes, at either end of a copy */
  unsigned count = 0;
  for (; *next < scatter->count; ++*next) {
    const size_t bytes = scatter->bytes[*next];
    if (count + bytes / sizeof(uint64_t) + MOST_NARROW_WORDS > RSM_MOST_WORD_STORES)
      break;
    for (size_t done = 0; done < bytes;) {
      const uintptr_t address = (uintptr_t)scatter->dests[*next] + done;
      const char *source = (const char *)scatter->sources[*next] + done;
      size_t width = widest_word(address);
      while (width > bytes - done)
        width /= 2;
      uint64_t value = 0;
      if (width == sizeof value) /* A constant size saves a call. */
        memcpy(&value, source, sizeof value);
      else
        memcpy(&value, source, width);
      stores->words[count++] = (struct rsm_word_store){address, width, value};
      done += width;
    }
  }
  return count;
}

/* Pairs with the kernel's release before its last state. */
static int state_of(const struct rsm_word_stores *stores) {
  return __atomic_load_n(&stores->state, __ATOMIC_ACQUIRE);
}

/* Afterwards the state is RSM_WORDS_STORED, or else the kernel will store nothing. */
static hipError_t run_kernel(struct rsm_copier *copier, unsigned count) {
  struct rsm_word_stores *stores = &copier->pinned->stores;
  RSM_TRY_HIP(rsm_copier_wait(copier));
  stores->state = RSM_WORDS_QUEUED;
  stores->is_cancelled = false;
  RSM_TRY_HIP(rsm_launch_word_stores(stores, count, copier->kernel_stream));
  const int64_t deadline = rsm_now_us() + KERNEL_START_US;
  while (state_of(stores) != RSM_WORDS_STORED && rsm_now_us() < deadline) {
  }
  __atomic_store_n(&stores->is_cancelled, true, __ATOMIC_RELAXED);
  atomic_thread_fence(memory_order_seq_cst); /* Pairs with the kernel's fence as it starts. */
  while (state_of(stores) == RSM_WORDS_STARTED) {
    const hipError_t status = hipStreamQuery(copier->kernel_stream); /* It may have faulted. */
    if (status != hipSuccess && status != hipErrorNotReady)
      return status;
  }
  return hipSuccess;
}

static bool may_launch(const struct rsm_copier *copier) {
  const int state = state_of(&copier->pinned->stores);
  return copier->uses_kernel && (state == RSM_WORDS_STORED || state == RSM_WORDS_SKIPPED);
}

hipError_t rsm_copier_scatter(struct rsm_copier *copier, struct rsm_scatter *scatter) {
  struct rsm_word_stores *stores = &copier->pinned->stores;
  size_t done = 0;
  while (scatter->count - done >= FEWEST_FOR_KERNEL && may_launch(copier)) {
    size_t next = done;
    const unsigned count = list_words(stores, scatter, &next);
    if (count == 0)
      break;
    RSM_TRY_HIP(run_kernel(copier, count));
    if (state_of(stores) != RSM_WORDS_STORED)
      break;
    done = next;
  }
  for (; done < scatter->count; ++done)
    RSM_TRY_HIP(rsm_copier_copy(copier, scatter->dests[done], 0, scatter->sources[done], 0,
                                scatter->bytes[done], 1));
  return hipSuccess;
}

hipError_t rsm_copier_wait(struct rsm_copier *copier) {
  return hipStreamSynchronize(copier->stream);
}

void rsm_copier_close(struct rsm_copier *copier) {
  (void)hipHostFree(copier->pinned); /* It waits for a cancelled kernel too. */
  if (copier->kernel_stream)
    (void)hipStreamDestroy(copier->kernel_stream);
  if (copier->stream)
    (void)hipStreamDestroy(copier->stream);
  free(copier);
}
