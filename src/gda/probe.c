/* Verbs cannot ask whether a NIC has masked atomics, and trying one that it lacks breaks the queue.
 * So the host posts some as a kernel would, on a throw-away queue connected to itself. */
#include <endian.h>
#include <rocshmem/detail/gda/swap_loop_abi.h>
#include <sched.h>
#include <stdlib.h>

#include "gda/gda.h"

enum { DEPTH = 64, PATIENCE_MS = 20000, NO_ANSWER = 256, WRONG_ANSWER };

struct probe {
  struct rsm_gda_queue_parts parts;
  struct rsm_nic_keys keys;
  uint64_t *words; /* the target, and the result */
  uint32_t blocks, batches;
};

/* Gives 0, a syndrome or NO_ANSWER. */
static uint32_t execute(struct probe *probe, const struct rsm_gda_request *request) {
  const struct rsm_gda_queue_parts *parts = &probe->parts;
  uint64_t word = rsm_gda_write_entry(parts->ring, probe->blocks, RSM_GDA_SIGNALLED, request);
  probe->blocks += 1 + rsm_gda_takes_two_blocks(request->operation, request->bytes);
  uint32_t index = probe->batches++;
  /* The NIC reads the entry after the record, and the record after the doorbell. The last fence
   * empties the buffer that combines writes to it. */
  __atomic_store_n(parts->posted_record, htobe32(probe->blocks), __ATOMIC_SEQ_CST);
  __atomic_store_n((uint64_t *)(parts->doorbell + index % 2 * parts->doorbell_stride), word,
                   __ATOMIC_RELEASE);
  atomic_thread_fence(memory_order_seq_cst);

  const struct rsm_gda_completion *completion = &parts->completions[index];
  for (int64_t deadline = rsm_now_ms() + PATIENCE_MS; rsm_now_ms() < deadline; sched_yield()) {
    int outcome = rsm_gda_outcome(__atomic_load_n(&completion->status, __ATOMIC_ACQUIRE), index,
                                  parts->completion_slots);
    if (outcome != RSM_GDA_PENDING)
      return outcome == RSM_GDA_SUCCEEDED ? 0 : completion->syndrome;
  }
  return NO_ANSWER;
}

/* Also WRONG_ANSWER, if the word or the result is not what a loop of compare-swaps would give. */
static uint32_t try_atomic(struct probe *probe, int operation, uint32_t bytes) {
  const uint64_t before = probe->words[0] = 0x8123456789abcdef;
  const struct rsm_gda_request atomic = {.operation = operation,
                                         .bytes = bytes,
                                         .remote = (uintptr_t)probe->words,
                                         .local = (uintptr_t)(probe->words + 1),
                                         .remote_key = probe->keys.remote,
                                         .local_key = probe->keys.local,
                                         .value = 0x0ff0a55af00f5aa5};
  uint32_t failure = execute(probe, &atomic);
  if (failure)
    return failure;
  struct rsm_gda_request model = rsm_gda_first_attempt(&atomic);
  (void)rsm_gda_settle(&model, &atomic, before);
  uint64_t old = bytes == 4 ? (uint32_t)before : before;
  return probe->words[0] == model.value && rsm_gda_result(probe->words[1], bytes) == old
             ? 0
             : WRONG_ANSWER;
}

static struct rsm_reason try_atomics(struct rsm_gda *gda, struct probe *probe) {
  uint32_t failure = try_atomic(probe, RSM_ATOMIC_ADD, 8);
  if (failure)
    return rsm_because("%s:%d fails an atomic on its own memory (%s)", gda->port.nic,
                       gda->port.number,
                       failure == NO_ANSWER      ? "it does not answer its doorbell"
                       : failure == WRONG_ANSWER ? "the result is wrong"
                                                 : rsm_gda_syndrome_text(failure));
  gda->state.has_masked_atomics =
      !try_atomic(probe, RSM_ATOMIC_ADD, 4) && !try_atomic(probe, RSM_ATOMIC_OR, 4) &&
      !try_atomic(probe, RSM_ATOMIC_XOR, 8) && !try_atomic(probe, RSM_ATOMIC_AND, 8);
  return (struct rsm_reason){""};
}

struct rsm_reason rsm_gda_try_port(const struct rsm_job *job) {
  struct rsm_gda *gda = rsm_gda_of(job);
  const struct rsm_verbs_module *verbs = gda->verbs;
  struct probe probe = {.words = rsm_allocate(2, sizeof *probe.words)};
  char *memory = rsm_allocate(rsm_nic_queue_bytes(DEPTH), 1);
  struct rsm_nic_queue *queue = NULL;
  struct rsm_reason reason = rsm_gda_register(
      job, (struct rsm_region){(char *)probe.words, 2 * sizeof *probe.words, true, true},
      &probe.keys);
  if (rsm_gda_is_fine(reason))
    reason = rsm_gda_blame(
        gda, verbs->create_direct_queue(gda->nic, &queue, DEPTH, memory, &probe.parts));
  if (rsm_gda_is_fine(reason))
    reason = rsm_gda_connect_queue(job, queue, &gda->port.address, verbs->queue_number(queue));
  if (rsm_gda_is_fine(reason))
    reason = try_atomics(gda, &probe);
  verbs->destroy_queue(queue);
  verbs->deregister_memory(&probe.keys);
  free(memory);
  free(probe.words);
  return reason;
}
