/* Runs a collective on buffers that other ranks cannot reach, a piece at a time. The staging area
 * is the heap of the communicator's world. A piece is the same range of bytes in every block. This
 * is the second piece of a reduce-scatter between two ranks:
 *
 *   source buffer   [ . A . ][ . B . ]
 *                       |        |              1. copy each block's piece in
 *                       v        v
 *   staging area      [ A ]    [ B ] --> [ R ]  2. run the world's collective
 *                                          |
 *                                          v    3. copy the result out
 *   dest buffer                        [ . R . ]
 *
 * A piece is read in full before any of it is written, so a call may be in place. Staged blocks are
 * padded to RSM_GA_ALIGNMENT, and the padding is never copied out. */
#include "api/gpucomm/objects.h"

/* Blocks that lie `pitch` bytes apart. */
struct blocks {
  char *first;
  size_t pitch;
};

static int copy_blocks(const struct rsm_ga_collective *collective, struct blocks to,
                       struct blocks from, size_t count, size_t bytes) {
  gpucontext *context = collective->comm->context;
  int previous = rsm_ga_enter(context);
  hipError_t error = hipSuccess;
  for (size_t i = 0; i < count && error == hipSuccess; ++i)
    error = hipMemcpyAsync(to.first + i * to.pitch, from.first + i * from.pitch, bytes,
                           hipMemcpyDefault, context->stream);
  return rsm_ga_leave(context, previous, error, collective->call.name);
}

/* If source and dest have equally many blocks, the staged result overwrites the staged source.
 * Otherwise it follows the source. */
static size_t first_dest_block(const struct rsm_ga_collective *collective) {
  return collective->source_blocks == collective->dest_blocks ? 0 : collective->source_blocks;
}

static int run_piece(const struct rsm_ga_collective *collective, size_t start, size_t bytes) {
  const struct rsm_world *world = collective->call.world;
  size_t pitch = (bytes + RSM_GA_ALIGNMENT - 1) / RSM_GA_ALIGNMENT * RSM_GA_ALIGNMENT;
  const struct blocks staged_source = {(char *)world->heap.base, pitch};
  const struct blocks staged_dest = {staged_source.first + first_dest_block(collective) * pitch,
                                     pitch};
  bool broadcasts = collective->task.operation == RSM_OP_BROADCAST;
  bool is_root = world->pe == collective->task.root;

  int status = 0;
  if (!broadcasts || is_root) {
    const struct blocks source = {rsm_ga_address(collective->source) + start,
                                  collective->block_bytes};
    status = copy_blocks(collective, staged_source, source, collective->source_blocks, bytes);
  }
  if (status == 0)
    status = rsm_ga_launch(collective, staged_dest.first, staged_source.first, pitch);
  if (status != 0 || !collective->dest.buffer || (broadcasts && is_root))
    return status;
  const struct blocks dest = {rsm_ga_address(collective->dest) + start, collective->block_bytes};
  return copy_blocks(collective, dest, staged_dest, collective->dest_blocks, bytes);
}

int rsm_ga_stage(const struct rsm_ga_collective *collective) {
  size_t blocks = first_dest_block(collective) + collective->dest_blocks;
  size_t piece = collective->call.world->heap.bytes / blocks / RSM_GA_ALIGNMENT * RSM_GA_ALIGNMENT;
  int status = 0;
  for (size_t start = 0; start < collective->block_bytes && status == 0; start += piece) {
    size_t left = collective->block_bytes - start;
    status = run_piece(collective, start, left < piece ? left : piece);
  }
  return status;
}
