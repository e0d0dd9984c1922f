/* HIP's calls by which a stream writes a word, or waits for one. */
#include "executor/executor.h"
#include "executor/queue.h"

enum { WRITE = hipStreamWaitValueNor + 1 };

struct access {
  struct rsm_cpu_work work;
  void *word;
  size_t bytes;
  uint64_t value, mask;
  unsigned kind; /* a hipStreamWaitValue flag, or WRITE */
};

static bool is_met(const struct access *wait) {
  /* Pairs with the release of whoever writes the word. */
  const uint64_t seen =
      wait->mask & (wait->bytes == 4 ? __atomic_load_n((uint32_t *)wait->word, __ATOMIC_ACQUIRE)
                                     : __atomic_load_n((uint64_t *)wait->word, __ATOMIC_ACQUIRE));
  switch (wait->kind) {
  case hipStreamWaitValueGte: return seen >= wait->value;
  case hipStreamWaitValueEq: return seen == wait->value;
  case hipStreamWaitValueAnd: return (seen & wait->value) != 0;
  default: return (~(seen | wait->value) & wait->mask) != 0;
  }
}

static void run_access(struct rsm_cpu_work *work) {
  const struct access *access = (struct access *)work;
  if (access->kind != WRITE)
    for (int64_t tries = 0; !is_met(access); ++tries)
      rsm_back_off(tries);
  else if (access->bytes == 4) /* These pair with the acquire of whoever waits. */
    __atomic_store_n((uint32_t *)access->word, (uint32_t)access->value, __ATOMIC_RELEASE);
  else
    __atomic_store_n((uint64_t *)access->word, access->value, __ATOMIC_RELEASE);
}

static hipError_t submit(hipStream_t stream, struct access access, bool has_valid_flags) {
  access.work.run = run_access;
  return has_valid_flags && access.word && (uintptr_t)access.word % access.bytes == 0
             ? rsm_cpu_submit(stream, &access.work, sizeof access)
             : rsm_cpu_require(false);
}

hipError_t hipStreamWriteValue32(hipStream_t stream, void *word, uint32_t value, unsigned flags) {
  return submit(stream, (struct access){{0}, word, sizeof value, value, 0, WRITE}, flags == 0);
}

hipError_t hipStreamWriteValue64(hipStream_t stream, void *word, uint64_t value, unsigned flags) {
  return submit(stream, (struct access){{0}, word, sizeof value, value, 0, WRITE}, flags == 0);
}

hipError_t hipStreamWaitValue32(hipStream_t stream, void *word, uint32_t value, unsigned flags,
                                uint32_t mask) {
  return submit(stream, (struct access){{0}, word, sizeof value, value, mask, flags},
                flags < WRITE);
}

hipError_t hipStreamWaitValue64(hipStream_t stream, void *word, uint64_t value, unsigned flags,
                                uint64_t mask) {
  return submit(stream, (struct access){{0}, word, sizeof value, value, mask, flags},
                flags < WRITE);
}
