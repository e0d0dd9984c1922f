/* Makes each collective of a communicator from its world's collectives, messages and conversions.
 *
 * A call of several launches starts with one in which the ranks only compare their calls. Its later
 * launches could otherwise match those of a different call. */
#include "comm/collectives.h"

#include <rocshmem/detail/coll/arguments_abi.h>
#include <stdlib.h>
#include <sys/param.h>

#include "coll/stream/checks.h"
#include "coll/stream/order.h"
#include "comm/messages.h"
#include "world/failure.h"

/* A call on its way to the stream. */
struct enqueuing {
  struct rsm_comm *comm;
  struct rsm_call call;
  const struct rsm_team *team;
  const struct rsm_comm_collective *given;
  size_t element_bytes, block_bytes;
  hipStream_t stream;
};

/* The call as the world would make it, if its elements were of `type`. */
static struct rsm_collective_task task_of(const struct enqueuing *self, int type) {
  const struct rsm_comm_collective *given = self->given;
  const bool reduces = rsm_reduces(given->operation);
  return (struct rsm_collective_task){
      .operation = given->operation,
      .root = given->root,
      .reduction = reduces ? RSM_CANONICAL_REDUCTION(type, given->op) : 0,
      .team = ROCSHMEM_TEAM_WORLD,
      .dest = given->dest,
      .source = given->source,
      .count = (int64_t)(self->block_bytes / (reduces ? self->element_bytes : 1))};
}

static rsm_status check_buffer(const struct enqueuing *self, const void *start, size_t bytes) {
  return bytes == 0 ? RSM_OK : rsm_check_stream_buffer(&self->call, self->stream, start, bytes);
}

/* Gather and scatter. */

static rsm_status check_rooted_move(const struct enqueuing *self, const char *own,
                                    const char *blocks) {
  const struct rsm_pe_range ranks = self->team->pes;
  const size_t bytes = self->block_bytes;
  RSM_TRY(rsm_reject(&self->call, rsm_check_team(ROCSHMEM_TEAM_WORLD, ranks, self->given->root)));
  RSM_TRY(check_buffer(self, own, bytes));
  if (ranks.rank != self->given->root)
    return RSM_OK;
  RSM_TRY(check_buffer(self, blocks, bytes * (size_t)ranks.size));
  if ((uintptr_t)own - (uintptr_t)blocks == bytes * (size_t)ranks.rank ||
      !rsm_overlap((uintptr_t)own, bytes, (uintptr_t)blocks, bytes * (size_t)ranks.size))
    return RSM_OK;
  return RSM_REFUSE(self->call.name,
                    "the buffers at %p and %p overlap. Keep them apart, or make the shorter the "
                    "root's own block of the longer.",
                    (const void *)own, (const void *)blocks);
}

static rsm_status move_with_root(const struct enqueuing *self) {
  const struct rsm_comm_collective *given = self->given;
  const bool gathers = given->operation == RSM_OP_GATHER;
  char *const own = gathers ? (char *)given->source : given->dest;
  char *const blocks = gathers ? given->dest : (char *)given->source;
  if (check_rooted_move(self, own, blocks) != RSM_OK)
    return rsm_refuse_on_stream(&self->call, self->team, self->stream);
  rsm_empty_call_on_stream(&self->call, self->team, task_of(self, given->type), self->stream);
  const size_t bytes = self->block_bytes;
  if (bytes == 0)
    return RSM_OK;

  const struct rsm_pe_range ranks = self->team->pes;
  const bool is_root = ranks.rank == given->root;
  const bool is_in_place = is_root && own == blocks + bytes * (size_t)ranks.rank;
  struct rsm_message *messages =
      rsm_allocate(is_root ? (size_t)ranks.size + 1 : 1, sizeof *messages);
  size_t count = 0;
  if (!is_in_place)
    messages[count++] = (struct rsm_message){own, bytes, given->root, .sends = gathers};
  for (int rank = 0; is_root && rank < ranks.size; ++rank)
    if (rank != ranks.rank || !is_in_place)
      messages[count++] =
          (struct rsm_message){blocks + bytes * (size_t)rank, bytes, rank, .sends = !gathers};
  const rsm_status status =
      rsm_comm_exchange(self->comm, self->call.name, messages, count, self->stream);
  free(messages);
  return status;
}

/* Reductions that convert their elements; see conversion_kernel.h. */

static bool converts_operands(const struct rsm_comm_collective *given) {
  return rsm_is_fp8(given->type) || (given->scale.kind != RSM_UNSCALED &&
                                     (given->scale.kind != RSM_AVERAGED || given->type > RSM_U64));
}

static bool converts_sums(const struct rsm_comm_collective *given) {
  return rsm_is_fp8(given->type) || given->addend ||
         (given->scale.kind == RSM_AVERAGED && given->type <= RSM_U64);
}

static bool gets_results(const struct enqueuing *self) {
  return self->given->operation != RSM_OP_REDUCE || self->given->root == self->team->pes.rank;
}

static rsm_status check_conversion(const struct enqueuing *self) {
  const struct rsm_comm_collective *given = self->given;
  const int type = rsm_is_fp8(given->type) ? RSM_U8 : given->type;
  const struct rsm_collective_task task = task_of(self, type);
  const void *dest = gets_results(self) ? given->dest : NULL;
  RSM_TRY(rsm_check_stream_call(&self->call, self->stream, self->team, &task));
  RSM_TRY(rsm_reject(&self->call, rsm_check_alignment(dest, given->source, type)));
  RSM_TRY(rsm_reject(&self->call, rsm_check_alignment(given->addend, given->scale.pointer, type)));
  if (given->scale.kind == RSM_SCALED_BY_POINTER)
    RSM_TRY(check_buffer(self, given->scale.pointer, self->element_bytes));
  if (!given->addend)
    return RSM_OK;
  RSM_TRY(check_buffer(self, given->addend, self->block_bytes));
  return rsm_reject(&self->call, rsm_check_overlap(dest, given->addend, self->block_bytes,
                                                   self->team->pes, RSM_NO_BLOCKS));
}

static hipError_t start_conversion(const struct rsm_launch *launch, uint64_t *timeline,
                                   hipStream_t stream) {
  struct rsm_conversion_task task = *(const struct rsm_conversion_task *)launch->task;
  task.timeline = timeline;
  return rsm_launch_conversion(task, launch->workgroups, stream);
}

/* The caller fills the task's buffers and counts. None of its workgroups waits, so they may fill
 * this PE's part of the device. */
static rsm_status convert(const struct enqueuing *self, struct rsm_conversion_task task) {
  enum { ELEMENTS_PER_WORKGROUP = 4 * RSM_STREAM_THREADS };
  const struct rsm_world *world = self->comm->world;
  task.has_stopped = rsm_stop_mark(world);
  task.type = self->given->type;
  task.ranks = world->n_pes;
  task.scale = self->given->scale;
  const size_t asked = (size_t)world->config.collective_cus.value;
  const size_t most = asked != 0 ? asked : (size_t)3 * world->collectives->most_workgroups;
  const struct rsm_launch launch = {
      .start = start_conversion,
      .task = &task,
      .workgroups = (unsigned)MIN(howmany(task.count, ELEMENTS_PER_WORKGROUP), most)};
  return rsm_check_launch(
      &self->call, rsm_launch_in_order(&self->call, self->team->order, launch, self->stream));
}

static unsigned source_blocks(const struct enqueuing *self) {
  return self->given->operation == RSM_OP_REDUCE_SCATTER ? (unsigned)self->team->pes.size : 1;
}

/* Reduces `count` elements of each block, from element `first` on. `work` has room for their
 * operands. */
static rsm_status reduce_part(const struct enqueuing *self, size_t first, size_t count,
                              char *work) {
  const struct rsm_comm_collective *given = self->given;
  const size_t offset = first * self->element_bytes;
  char *const dest = gets_results(self) ? (char *)given->dest + offset : NULL;
  struct rsm_collective_task task = task_of(self, rsm_operand_type(given->type));
  task.count = (int64_t)count;
  task.source = (const char *)given->source + offset;
  task.dest = dest;
  if (converts_operands(given)) {
    RSM_TRY(convert(self, (struct rsm_conversion_task){.to = work,
                                                       .from = task.source,
                                                       .count = count,
                                                       .blocks = source_blocks(self),
                                                       .from_stride = given->count}));
    task.source = work;
  }
  if (converts_sums(given)) {
    const size_t own_block =
        source_blocks(self) > 1 && converts_operands(given) ? (size_t)self->team->pes.rank : 0;
    task.dest = dest ? work + own_block * count * rsm_counted_bytes(&task) : NULL;
  }
  RSM_TRY(rsm_enqueue_collective(&self->call, self->team, task, self->stream));
  if (!converts_sums(given) || !dest)
    return RSM_OK;
  return convert(self, (struct rsm_conversion_task){
                           .makes_results = true,
                           .to = dest,
                           .from = task.dest,
                           .addend = given->addend ? (const char *)given->addend + offset : NULL,
                           .count = count,
                           .blocks = 1});
}

/* Whether the dest can stand in for the staging memory. All ranks must decide alike. */
static bool works_in_dest(const struct rsm_comm_collective *given) {
  return !rsm_is_fp8(given->type) && !given->addend &&
         (given->operation == RSM_OP_ALLREDUCE || !converts_operands(given));
}

static rsm_status reduce_with_conversion(const struct enqueuing *self) {
  const struct rsm_comm_collective *given = self->given;
  if (check_conversion(self) != RSM_OK)
    return rsm_refuse_on_stream(&self->call, self->team, self->stream);
  struct rsm_collective_task announced = task_of(self, given->type);
  if (given->scale.kind != RSM_UNSCALED || given->addend) {
    const int op = given->scale.kind == RSM_UNSCALED   ? given->op
                   : given->scale.kind == RSM_AVERAGED ? RSM_AVERAGE
                                                       : RSM_SCALED_SUM;
    announced.reduction = RSM_REDUCTION_CODE(given->type, RSM_VARIANT);
    announced.root += (op + (given->addend ? RSM_WITH_BIAS : 0)) << RSM_VARIANT_SHIFT;
  }
  rsm_empty_call_on_stream(&self->call, self->team, announced, self->stream);
  if (given->count == 0)
    return RSM_OK;
  if (works_in_dest(given))
    return reduce_part(self, 0, given->count, gets_results(self) ? given->dest : NULL);

  enum { GRAIN = 16 }; /* It keeps the staged blocks aligned. */
  const size_t most = RSM_STAGING_BYTES / rsm_type_bytes(rsm_operand_type(given->type)) /
                      source_blocks(self) / GRAIN * GRAIN;
  char *const staging = (char *)self->comm->world->heap.base + self->comm->mailboxes.bytes;
  for (size_t first = 0; first < given->count; first += most)
    RSM_TRY(reduce_part(self, first, MIN(most, given->count - first), staging));
  return RSM_OK;
}

static rsm_status enqueue(const struct enqueuing *self) {
  const struct rsm_comm_collective *given = self->given;
  RSM_TRY(rsm_check_world(&self->call));
  if (given->operation == RSM_OP_GATHER || given->operation == RSM_OP_SCATTER)
    return move_with_root(self);
  if (rsm_reduces(given->operation) && (converts_operands(given) || converts_sums(given)))
    return reduce_with_conversion(self);
  return rsm_enqueue_collective(&self->call, self->team, task_of(self, given->type), self->stream);
}

rsm_status rsm_comm_collective(struct rsm_comm *comm, const char *call_name,
                               const struct rsm_comm_collective *collective, hipStream_t stream) {
  const size_t element_bytes = rsm_type_bytes(collective->type);
  const struct enqueuing self = {comm,
                                 rsm_comm_call(comm, call_name),
                                 rsm_world_team(comm->world),
                                 collective,
                                 element_bytes,
                                 rsm_bounded_bytes(collective->count, element_bytes),
                                 stream};
  const struct rsm_device_scope scope = rsm_device_enter(comm->world);
  pthread_mutex_lock(&comm->launching);
  const rsm_status status = enqueue(&self);
  pthread_mutex_unlock(&comm->launching);
  rsm_device_leave(comm->world, scope);
  return status;
}
