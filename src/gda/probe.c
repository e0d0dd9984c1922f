/* Finds out at start-up, while RO can still take over, what no query tells: whether the GPU's
 * stores reach the NIC's doorbells, and whether the NIC has masked atomics and reaches all PEs. */
#include <endian.h>
#include <sched.h>
#include <stdlib.h>

#include "gda/doorbell.h"
#include "gda/gda.h"

/* A NIC may take four times its nominal 4 s to give up on a peer. */
enum { DEPTH = 64, PATIENCE_MS = 20000 };

/* A throw-away queue connected to itself, since an atomic that the NIC lacks breaks a queue. */
struct probe {
  hipStream_t stream;
  struct rsm_gda_doorbell doorbell;
  struct rsm_gda_queue_parts parts;
  struct rsm_nic_keys keys;
  uint64_t *words; /* the target, and the result */
  uint32_t blocks, batches;
};

static rsm_status execute(struct probe *probe, const struct rsm_gda_request *request) {
  const struct rsm_gda_queue_parts *parts = &probe->parts;
  uint64_t word = rsm_gda_write_entry(parts->ring, probe->blocks, RSM_GDA_SIGNALLED, request);
  probe->blocks += 1 + rsm_gda_takes_two_blocks(request->operation, request->bytes);
  uint32_t index = probe->batches++;
  /* The NIC reads the entry after the record, and the record after the doorbell. */
  __atomic_store_n(parts->posted_record, htobe32(probe->blocks), __ATOMIC_SEQ_CST);
  char *half = probe->doorbell.for_kernels + index % 2 * parts->doorbell_stride;
  if (rsm_gda_launch_ring((uint64_t *)half, word, probe->stream) != hipSuccess ||
      hipStreamSynchronize(probe->stream) != hipSuccess)
    return RSM_UNABLE("the kernel that rings does not run");

  const struct rsm_gda_completion *completion = &parts->completions[index];
  for (int64_t deadline = rsm_now_ms() + PATIENCE_MS; rsm_now_ms() < deadline; sched_yield()) {
    int outcome = rsm_gda_outcome(__atomic_load_n(&completion->status, __ATOMIC_ACQUIRE), index,
                                  parts->completion_slots);
    if (outcome != RSM_GDA_PENDING)
      return outcome == RSM_GDA_SUCCEEDED
                 ? RSM_OK
                 : RSM_UNABLE("%s", rsm_gda_syndrome_text(completion->syndrome));
  }
  return RSM_UNABLE("no answer: the PCIe bridges and the IOMMU must let the GPU write to the NIC");
}

static const uint64_t before = 0x8123456789abcdef, operand = 0x0ff0a55af00f5aa5;

/* `after` is what the word must hold, if it has 8 bytes. One of 4 must leave its neighbour. */
static rsm_status try_atomic(struct probe *probe, int operation, uint32_t bytes, uint64_t after) {
  probe->words[0] = before;
  const struct rsm_gda_request atomic = {.operation = operation,
                                         .bytes = bytes,
                                         .remote = (uintptr_t)probe->words,
                                         .local = (uintptr_t)(probe->words + 1),
                                         .remote_key = probe->keys.remote,
                                         .local_key = probe->keys.local,
                                         .value = operand};
  RSM_TRY(execute(probe, &atomic));
  const uint64_t mask = bytes == 4 ? UINT32_MAX : UINT64_MAX;
  return probe->words[0] == ((before & ~mask) | (after & mask)) &&
                 rsm_gda_result(probe->words[1], bytes) == (before & mask)
             ? RSM_OK
             : RSM_UNABLE("the result is wrong");
}

static rsm_status try_atomics(struct rsm_gda *gda, struct probe *probe) {
  if (try_atomic(probe, RSM_ATOMIC_ADD, 8, before + operand) != RSM_OK)
    return RSM_UNABLE("%s:%d fails an atomic on its own memory (%s)", gda->port.nic,
                      gda->port.number, rsm_reason());
  /* Plain verbs could only change 4 bytes by writing 8, which can undo a store to the others. */
  if (try_atomic(probe, RSM_ATOMIC_ADD, 4, before + operand) != RSM_OK ||
      try_atomic(probe, RSM_ATOMIC_OR, 4, before | operand) != RSM_OK ||
      try_atomic(probe, RSM_ATOMIC_XOR, 8, before ^ operand) != RSM_OK ||
      try_atomic(probe, RSM_ATOMIC_AND, 8, before & operand) != RSM_OK)
    return RSM_UNABLE("%s:%d has no masked atomics, which 32-bit atomics need (%s)", gda->port.nic,
                      gda->port.number, rsm_reason());
  return RSM_OK;
}

rsm_status rsm_gda_try_port(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_verbs_module *verbs = gda->verbs;
  struct probe probe = {.stream = world->stream, .words = rsm_allocate(2, sizeof *probe.words)};
  char *memory = rsm_allocate(rsm_nic_queue_bytes(DEPTH), 1);
  struct rsm_nic_queue *queue = NULL;
  rsm_status status = rsm_gda_register(
      world, (struct rsm_exposed_memory){(char *)probe.words, 2 * sizeof *probe.words, true, true},
      &probe.keys);
  if (status == RSM_OK)
    status = verbs->create_direct_queue(gda->nic, &queue, DEPTH, memory, &probe.parts);
  if (status == RSM_OK)
    status = rsm_gda_connect_queue(world, queue, &gda->port.address, verbs->queue_number(queue));
  if (status == RSM_OK)
    status = rsm_gda_map_doorbell(gda, probe.parts.doorbell, &probe.doorbell);
  if (status == RSM_OK)
    status = try_atomics(gda, &probe);
  rsm_gda_unmap_doorbell(probe.doorbell);
  verbs->destroy_queue(queue);
  verbs->deregister_memory(&probe.keys);
  free(memory);
  free(probe.words);
  return status;
}

/* Connecting a queue sends nothing, so it succeeds with no path. An empty write needs no key. */
rsm_status rsm_gda_try_paths(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_gda_request nothing = {.operation = RSM_GDA_WRITE};
  const int64_t deadline = rsm_now_ms() + PATIENCE_MS;
  for (int next = 0; next < world->n_pes || gda->unfinished > 0; sched_yield()) {
    for (; next < world->n_pes && gda->unfinished < RSM_NIC_DRIVER_DEPTH; ++next, ++gda->unfinished)
      RSM_TRY(gda->verbs->post(gda->peers[next].host_queue, next, &nothing));
    struct rsm_nic_failure failure;
    if (rsm_gda_collect(gda, &failure) == RSM_GDA_FAILED)
      return RSM_UNABLE("%s:%d does not reach PE %d (%s)", gda->port.nic, gda->port.number,
                        failure.pe, rsm_gda_syndrome_text(failure.syndrome));
    if (rsm_now_ms() > deadline)
      return RSM_UNABLE("%s does not finish a write to each PE", gda->port.nic);
  }
  return RSM_OK;
}
