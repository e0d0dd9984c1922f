/* Tests at start-up, while RO can still take over, what no query can tell: whether the GPU's stores
 * reach the NIC's doorbells, whether the NIC has masked atomics, and whether it reaches the PEs. */
#include <sched.h>
#include <stdlib.h>

#include "gda/gda.h"
#include "gda/mlx5/cqe.h"
#include "gda/probe_kernel.h"

/* A NIC may take four times its nominal 4 s to give up on a peer. */
enum { DEPTH = 64, TIMEOUT_MS = 20000 };

/* A temporary QP that is connected to itself. An unsupported atomic would ruin a real QP. */
struct probe {
  hipStream_t stream;
  struct rsm_gda_doorbell doorbell;
  struct rsm_mlx5_qp mlx5;
  struct rsm_nic_keys keys;
  uint64_t *words;       /* the target, and the result */
  uint32_t wqebbs, wqes; /* posted so far */
};

/* The host writes the WQE and polls for its CQE, but a kernel rings the doorbell. */
static rsm_status execute(struct probe *probe, const struct rsm_gda_request *request) {
  struct rsm_mlx5_qp qp = probe->mlx5;
  qp.doorbell = probe->doorbell.for_kernels;
  const uint64_t word = rsm_mlx5_write_wqe(qp.sq, probe->wqebbs, RSM_MLX5_SIGNALLED, request);
  probe->wqebbs += 1 + rsm_mlx5_takes_two_wqebbs(request->operation, request->bytes);
  const uint32_t index = probe->wqes++;
  /* Pairs with the NIC, which reads the record after the doorbell, and the WQE after the record. */
  __atomic_store_n(qp.sq_dbrec, rsm_mlx5_sq_record(probe->wqebbs), __ATOMIC_SEQ_CST);
  if (rsm_gda_launch_doorbell(rsm_mlx5_doorbell(&qp, index), word, probe->stream) != hipSuccess ||
      hipStreamSynchronize(probe->stream) != hipSuccess)
    return RSM_UNABLE("the kernel that rings the doorbell does not run");

  for (int64_t deadline = rsm_now_ms() + TIMEOUT_MS; rsm_now_ms() < deadline; sched_yield()) {
    struct rsm_nic_failure failure;
    const int outcome = rsm_mlx5_read_cqe(&qp, index, &failure);
    if (outcome == RSM_GDA_SUCCEEDED)
      return RSM_OK;
    if (outcome == RSM_GDA_FAILED)
      return RSM_UNABLE("%s", rsm_mlx5_syndrome_text(failure.syndrome));
  }
  return RSM_UNABLE("no answer: the PCIe bridges and the IOMMU must let the GPU write to the NIC");
}

static const uint64_t before = 0x8123456789abcdef, operand = 0x0ff0a55af00f5aa5;

/* `after` is the right result for 8 bytes. An atomic of 4 bytes must leave the other 4 alone. */
static rsm_status try_atomic(struct probe *probe, int operation, uint32_t bytes, uint64_t after) {
  probe->words[0] = before;
  const struct rsm_gda_request atomic = {.operation = operation,
                                         .bytes = bytes,
                                         .remote = (uintptr_t)probe->words,
                                         .local = (uintptr_t)(probe->words + 1),
                                         .rkey = probe->keys.rkey,
                                         .lkey = probe->keys.lkey,
                                         .value = operand};
  RSM_TRY(execute(probe, &atomic));
  const uint64_t mask = bytes == 4 ? UINT32_MAX : UINT64_MAX;
  return probe->words[0] == ((before & ~mask) | (after & mask)) &&
                 rsm_mlx5_atomic_result(probe->words[1], bytes) == (before & mask)
             ? RSM_OK
             : RSM_UNABLE("the result is wrong");
}

static rsm_status try_atomics(const struct rsm_nic_port *port, struct probe *probe) {
  if (try_atomic(probe, RSM_ATOMIC_ADD, 8, before + operand) != RSM_OK)
    return RSM_UNABLE("%s:%d fails an atomic on its own memory (%s)", port->nic, port->number,
                      rsm_reason());
  /* There is no fallback: changing 4 bytes with an 8-byte atomic can undo a store to the rest. */
  if (try_atomic(probe, RSM_ATOMIC_ADD, 4, before + operand) != RSM_OK ||
      try_atomic(probe, RSM_ATOMIC_OR, 4, before | operand) != RSM_OK ||
      try_atomic(probe, RSM_ATOMIC_XOR, 8, before ^ operand) != RSM_OK ||
      try_atomic(probe, RSM_ATOMIC_AND, 8, before & operand) != RSM_OK)
    return RSM_UNABLE("%s:%d has no masked atomics, which 32-bit atomics need (%s)", port->nic,
                      port->number, rsm_reason());
  return RSM_OK;
}

rsm_status rsm_gda_probe_port(const struct rsm_world *world, int rail) {
  struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_nic_port *port = &gda->rails[rail].port;
  const struct rsm_verbs_module *verbs = gda->verbs;
  struct probe probe = {.stream = world->stream, .words = rsm_allocate(2, sizeof *probe.words)};
  char *memory = rsm_allocate(rsm_nic_qp_bytes(DEPTH), 1);
  struct rsm_nic_qp *qp = NULL;
  rsm_status status = rsm_gda_register(
      world, rail,
      (struct rsm_exposed_memory){(char *)probe.words, 2 * sizeof *probe.words, true, true},
      &probe.keys);
  if (status == RSM_OK)
    status = verbs->create_kernel_qp(gda->rails[rail].nic, &qp, DEPTH, memory, &probe.mlx5);
  if (status == RSM_OK)
    status = rsm_gda_connect_qp(world, rail, qp, &port->address, verbs->qp_number(qp));
  if (status == RSM_OK)
    status = rsm_gda_map_doorbell(gda, rail, probe.mlx5.doorbell, &probe.doorbell);
  if (status == RSM_OK)
    status = try_atomics(port, &probe);
  rsm_gda_unmap_doorbell(probe.doorbell);
  verbs->destroy_qp(qp);
  verbs->deregister_memory(&probe.keys);
  free(memory);
  free(probe.words);
  return status;
}

/* Connecting a QP sends nothing, and so succeeds even with no path to the peer. This sends each
 * neighbour an empty write, which needs no key. */
rsm_status rsm_gda_probe_paths(const struct rsm_world *world) {
  struct rsm_gda *gda = rsm_gda_of(world);
  const struct rsm_nic_port *port = &gda->rails[0].port;
  const struct rsm_gda_request empty_write = {.operation = RSM_GDA_WRITE};
  const int64_t deadline = rsm_now_ms() + TIMEOUT_MS;
  for (int next = 0; next < world->n_pes || gda->outstanding > 0; sched_yield()) {
    for (; next < world->n_pes && gda->outstanding < RSM_NIC_HOST_DEPTH; ++next) {
      if (!rsm_is_neighbour(world, next))
        continue;
      RSM_TRY(gda->verbs->post(gda->host_qps[next], next, &empty_write));
      ++gda->outstanding;
    }
    struct rsm_nic_failure failure;
    if (rsm_gda_poll_host(gda, &failure) == RSM_GDA_FAILED)
      return RSM_UNABLE("%s:%d does not reach PE %d (%s)", port->nic, port->number, failure.pe,
                        rsm_mlx5_syndrome_text(failure.syndrome));
    if (rsm_now_ms() > deadline)
      return RSM_UNABLE("%s does not finish its writes to other PEs", port->nic);
  }
  return RSM_OK;
}
