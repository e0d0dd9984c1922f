/* Collectives on buffers that other ranks cannot reach: each piece is copied to the communicator's
 * heap, goes through the world's collective there, and is copied out. A piece is the same stretch
 * of every block, and is read whole before any of it is written, so a call may be in place. */
#include "api/gpucomm/communicator.h"

/* Staged blocks are padded to this, so that the kernels take their widest path. What the padding
 * holds is never copied out. */
enum { ALIGNMENT = 16 };

/* Blocks that lie `pitch` bytes apart. */
struct blocks {
  char *first;
  size_t pitch;
};

static int copy_blocks(const struct rsm_ga_call *call, struct blocks to, struct blocks from,
                       size_t count, size_t bytes) {
  gpucontext *context = call->comm->context;
  int previous = rsm_ga_enter(context);
  hipError_t error = hipSuccess;
  for (size_t i = 0; i < count && error == hipSuccess; ++i)
    error = hipMemcpyAsync(to.first + i * to.pitch, from.first + i * from.pitch, bytes,
                           hipMemcpyDefault, context->stream);
  return rsm_ga_leave(context, previous, error, call->caller.name);
}

/* With as many blocks on both sides, the result replaces the staged source. */
static size_t first_dest_block(const struct rsm_ga_call *call) {
  return call->source_blocks == call->dest_blocks ? 0 : call->source_blocks;
}

static int run_piece(const struct rsm_ga_call *call, size_t start, size_t bytes) {
  const struct rsm_job *job = call->caller.job;
  size_t pitch = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  const struct blocks staged_source = {(char *)job->heap.base, pitch};
  const struct blocks staged_dest = {staged_source.first + first_dest_block(call) * pitch, pitch};
  bool broadcasts = call->task.kind == RSM_BROADCAST;
  bool is_root = job->pe == call->task.root;

  int status = 0;
  if (!broadcasts || is_root) {
    const struct blocks source = {rsm_ga_address(call->source) + start, call->block_bytes};
    status = copy_blocks(call, staged_source, source, call->source_blocks, bytes);
  }
  if (status == 0)
    status = rsm_ga_launch(call, staged_dest.first, staged_source.first, pitch);
  if (status != 0 || !call->dest.buffer || (broadcasts && is_root))
    return status;
  const struct blocks dest = {rsm_ga_address(call->dest) + start, call->block_bytes};
  return copy_blocks(call, dest, staged_dest, call->dest_blocks, bytes);
}

int rsm_ga_stage(const struct rsm_ga_call *call) {
  size_t blocks = first_dest_block(call) + call->dest_blocks;
  size_t piece = call->caller.job->heap.bytes / blocks / ALIGNMENT * ALIGNMENT;
  int status = 0;
  for (size_t start = 0; start < call->block_bytes && status == 0; start += piece) {
    size_t left = call->block_bytes - start;
    status = run_piece(call, start, left < piece ? left : piece);
  }
  return status;
}
