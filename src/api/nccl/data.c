/* The collectives, sends and receives. Each checks what it can at once, and becomes a step of the
 * thread's group. */
#include "api/nccl/objects.h"
#include "comm/messages.h"

static ncclResult_t enter_for_data(ncclComm_t comm, const char *call_name) {
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, call_name));
  ncclResult_t result = rsm_nccl_state(comm);
  if (result == ncclSuccess && comm->is_finalized)
    result = RSM_NCCL_REFUSE(ncclInvalidUsage, call_name,
                             "the communicator has been finalized, and takes no further calls.");
  return result == ncclSuccess ? result : rsm_nccl_leave(comm, result);
}

/* `collective` has all but its type and its operator. */
static ncclResult_t submit(const char *call_name, struct rsm_comm_collective collective,
                           ncclDataType_t type, ncclRedOp_t op, ncclComm_t comm,
                           hipStream_t stream) {
  RSM_NCCL_TRY(rsm_nccl_note_in_group(enter_for_data(comm, call_name)));
  ncclResult_t checked = rsm_nccl_find_type(type, &collective.type, call_name);
  if (checked == ncclSuccess)
    checked = rsm_nccl_find_operator(comm, op, type, &collective, call_name);
  rsm_nccl_leave(comm, ncclSuccess);
  const struct rsm_nccl_step step = {checked == ncclSuccess ? RSM_NCCL_COLLECTIVE
                                                            : RSM_NCCL_REFUSAL,
                                     call_name, comm, stream, .collective = collective};
  const ncclResult_t submitted = rsm_nccl_submit(&step);
  return checked != ncclSuccess ? rsm_nccl_note_in_group(checked) : submitted;
}

static struct rsm_comm_collective describe(int operation, const void *source, void *dest,
                                           size_t count, int root) {
  return (struct rsm_comm_collective){operation, dest, source, count, .root = root};
}

ncclResult_t ncclAllReduce(const void *source, void *dest, size_t count, ncclDataType_t type,
                           ncclRedOp_t op, ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_ALLREDUCE, source, dest, count, 0), type, op, comm,
                stream);
}

ncclResult_t ncclAllReduceWithBias(const void *source, void *dest, size_t count,
                                   ncclDataType_t type, ncclRedOp_t op, ncclComm_t comm,
                                   hipStream_t stream, const void *bias) {
  struct rsm_comm_collective collective = describe(RSM_OP_ALLREDUCE, source, dest, count, 0);
  collective.addend = bias;
  return submit(__func__, collective, type, op, comm, stream);
}

ncclResult_t ncclReduce(const void *source, void *dest, size_t count, ncclDataType_t type,
                        ncclRedOp_t op, int root, ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_REDUCE, source, dest, count, root), type, op, comm,
                stream);
}

ncclResult_t ncclReduceScatter(const void *source, void *dest, size_t count, ncclDataType_t type,
                               ncclRedOp_t op, ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_REDUCE_SCATTER, source, dest, count, 0), type, op, comm,
                stream);
}

ncclResult_t ncclBroadcast(const void *source, void *dest, size_t count, ncclDataType_t type,
                           int root, ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_BROADCAST, source, dest, count, root), type, ncclSum,
                comm, stream);
}

ncclResult_t ncclBcast(void *buffer, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                       hipStream_t stream) {
  return ncclBroadcast(buffer, buffer, count, type, root, comm, stream);
}

ncclResult_t ncclAllGather(const void *source, void *dest, size_t count, ncclDataType_t type,
                           ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_ALLGATHER, source, dest, count, 0), type, ncclSum, comm,
                stream);
}

ncclResult_t ncclGather(const void *source, void *dest, size_t count, ncclDataType_t type, int root,
                        ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_GATHER, source, dest, count, root), type, ncclSum, comm,
                stream);
}

ncclResult_t ncclScatter(const void *source, void *dest, size_t count, ncclDataType_t type,
                         int root, ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_SCATTER, source, dest, count, root), type, ncclSum, comm,
                stream);
}

ncclResult_t ncclAlltoAll(const void *source, void *dest, size_t count, ncclDataType_t type,
                          ncclComm_t comm, hipStream_t stream) {
  return submit(__func__, describe(RSM_OP_ALLTOALL, source, dest, count, 0), type, ncclSum, comm,
                stream);
}

ncclResult_t ncclAllToAll(const void *source, void *dest, size_t count, ncclDataType_t type,
                          ncclComm_t comm, hipStream_t stream) {
  return ncclAlltoAll(source, dest, count, type, comm, stream);
}

/* Elements of a buffer, and the rank that they go to or come from. */
struct elements {
  const void *buffer;
  size_t first, count;
  int peer;
  bool sends;
};

static ncclResult_t describe_message(struct rsm_nccl_step *step, struct elements elements,
                                     ncclDataType_t given_type) {
  int type = 0;
  RSM_NCCL_TRY(rsm_nccl_find_type(given_type, &type, step->call_name));
  const size_t size = rsm_type_bytes(type);
  step->message = (struct rsm_message){
      (char *)((uintptr_t)elements.buffer + rsm_bounded_bytes(elements.first, size)),
      rsm_bounded_bytes(elements.count, size), elements.peer, .sends = elements.sends};
  return rsm_nccl_result(
      step->comm,
      rsm_check_message(&step->comm->base, step->call_name, &step->message, step->stream),
      ncclInvalidArgument);
}

/* A refused message takes no turn: its peer waits, and matches the call that the program retries.
 */
static ncclResult_t submit_message(const char *call_name, struct elements elements,
                                   ncclDataType_t type, ncclComm_t comm, hipStream_t stream) {
  RSM_NCCL_TRY(rsm_nccl_note_in_group(enter_for_data(comm, call_name)));
  struct rsm_nccl_step step = {RSM_NCCL_MESSAGE, call_name, comm, .stream = stream};
  const ncclResult_t checked = rsm_nccl_leave(comm, describe_message(&step, elements, type));
  if (checked != ncclSuccess)
    step.kind = RSM_NCCL_BAD_MESSAGE;
  const ncclResult_t submitted = rsm_nccl_submit(&step);
  return checked != ncclSuccess ? rsm_nccl_note_in_group(checked) : submitted;
}

ncclResult_t ncclSend(const void *source, size_t count, ncclDataType_t type, int peer,
                      ncclComm_t comm, hipStream_t stream) {
  return submit_message(__func__, (struct elements){source, 0, count, peer, true}, type, comm,
                        stream);
}

ncclResult_t ncclRecv(void *dest, size_t count, ncclDataType_t type, int peer, ncclComm_t comm,
                      hipStream_t stream) {
  return submit_message(__func__, (struct elements){dest, 0, count, peer, false}, type, comm,
                        stream);
}

ncclResult_t ncclAlltoAllv(const void *source, const size_t *source_counts,
                           const size_t *source_displacements, void *dest,
                           const size_t *dest_counts, const size_t *dest_displacements,
                           ncclDataType_t type, ncclComm_t comm, hipStream_t stream) {
  if (!source_counts || !source_displacements || !dest_counts || !dest_displacements)
    return rsm_nccl_note_in_group(RSM_NCCL_REFUSE(ncclInvalidArgument, __func__,
                                                  "an array of counts or displacements is null."));
  RSM_NCCL_TRY(rsm_nccl_note_in_group(enter_for_data(comm, __func__)));
  const int ranks = comm->base.world->n_pes;
  rsm_nccl_leave(comm, ncclSuccess);
  ncclGroupStart();
  ncclResult_t result = ncclSuccess;
  for (int item = 0; item < 2 * ranks && result == ncclSuccess; ++item) {
    const int peer = item / 2;
    result = submit_message(
        __func__,
        item % 2 == 0
            ? (struct elements){source, source_displacements[peer], source_counts[peer], peer, true}
            : (struct elements){dest, dest_displacements[peer], dest_counts[peer], peer, false},
        type, comm, stream);
  }
  const ncclResult_t ended = ncclGroupEnd();
  return result != ncclSuccess ? result : ended;
}

ncclResult_t ncclAllToAllv(const void *source, const size_t *source_counts,
                           const size_t *source_displacements, void *dest,
                           const size_t *dest_counts, const size_t *dest_displacements,
                           ncclDataType_t type, ncclComm_t comm, hipStream_t stream) {
  return ncclAlltoAllv(source, source_counts, source_displacements, dest, dest_counts,
                       dest_displacements, type, comm, stream);
}
