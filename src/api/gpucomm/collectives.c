/* The five collectives. Each checks its arguments, and then runs as a stream collective of the
 * communicator's world. */
#include <gpuarray/types.h>
#include <rocshmem/detail/coll/arguments_abi.h>

#include "api/gpucomm/objects.h"

/* The arguments as the program gave them. A call that has no opcode or no root leaves it 0. */
struct arguments {
  struct rsm_ga_range source, dest;
  size_t count;
  int typecode, opcode, root;
};

/* Gives -1 for a type that collectives do not take. */
static int type_of(int typecode) {
  switch (typecode) {
  case GA_BYTE: return RSM_I8;
  case GA_INT: return RSM_I32;
  case GA_LONG: return RSM_I64;
  case GA_ULONG: return RSM_U64;
  case GA_HALF: return RSM_F16;
  case GA_FLOAT: return RSM_F32;
  case GA_DOUBLE: return RSM_F64;
  default: return -1;
  }
}

static int reduction_of(int operation, const struct arguments *args) {
  static const int ops[] = {[GA_SUM] = ROCSHMEM_SUM,
                            [GA_PROD] = ROCSHMEM_PROD,
                            [GA_MAX] = ROCSHMEM_MAX,
                            [GA_MIN] = ROCSHMEM_MIN};
  /* A call that only moves data still names its type, so that the ranks can compare it. */
  if (!rsm_reduces(operation))
    return RSM_REDUCTION_CODE(type_of(args->typecode), ROCSHMEM_SUM);
  return RSM_CANONICAL_REDUCTION(type_of(args->typecode), ops[args->opcode]);
}

static int check_context(gpucontext *context, const gpudata *buffer, const char *name,
                         const char *call_name) {
  if (!buffer || buffer->context == context)
    return 0;
  return RSM_GA_REFUSE(context, GA_VALUE_ERROR, call_name,
                       "%s belongs to another context than the communicator. Allocate it from "
                       "gpucomm_context(comm).",
                       name);
}

/* The checks are in libgpuarray's order, since the first that fails decides the status. This also
 * fills the call's `block_bytes`. */
static int check(struct rsm_ga_collective *collective, const struct arguments *args,
                 bool gets_result) {
  gpucontext *context = collective->comm->context;
  const char *name = collective->call.name;
  const int operation = collective->task.operation;
  const struct rsm_ga_range source = collective->source;
  const struct rsm_ga_range dest = collective->dest;
  if (!source.buffer || (gets_result && !dest.buffer))
    return RSM_GA_REFUSE(context, GA_VALUE_ERROR, name, "%s is null.",
                         source.buffer ? "dest" : "src");
  if (args->count > INT_MAX / collective->source_blocks)
    return RSM_GA_REFUSE(context, GA_XLARGE_ERROR, name,
                         "the source would have %zu times %zu elements, more than INT_MAX. Split "
                         "the call.",
                         collective->source_blocks, args->count);
  const bool checks_dest_later =
      operation == RSM_OP_REDUCE_SCATTER || operation == RSM_OP_ALLGATHER;
  if (check_context(context, source.buffer, "src", name) ||
      (!checks_dest_later && check_context(context, dest.buffer, "dest", name)))
    return GA_VALUE_ERROR;
  if (type_of(args->typecode) < 0)
    return RSM_GA_REFUSE(context, GA_INVALID_ERROR, name,
                         "typecode is %d, but must be GA_BYTE, GA_INT, GA_LONG, GA_ULONG, GA_HALF, "
                         "GA_FLOAT or GA_DOUBLE.",
                         args->typecode);
  if (args->opcode < GA_SUM || args->opcode > GA_MIN)
    return RSM_GA_REFUSE(context, GA_INVALID_ERROR, name,
                         "opcode is %d, but must be GA_SUM, GA_PROD, GA_MAX or GA_MIN.",
                         args->opcode);

  const size_t bytes = args->count * rsm_type_bytes(type_of(args->typecode));
  collective->block_bytes = bytes;
  if (rsm_ga_check_range(source, bytes * collective->source_blocks, "src", name) ||
      check_context(context, dest.buffer, "dest", name) ||
      (gets_result && rsm_ga_check_range(dest, bytes * collective->dest_blocks, "dest", name)))
    return GA_VALUE_ERROR;
  if (args->root < 0 || args->root >= collective->call.world->n_pes)
    return RSM_GA_REFUSE(context, GA_COMM_ERROR, name, "root is %d, but the ranks are 0 to %d.",
                         args->root, collective->call.world->n_pes - 1);
  if (gets_result && rsm_check_overlap(rsm_ga_address(dest), rsm_ga_address(source), bytes,
                                       collective->call.team, rsm_blocks_of(operation))
                             .kind != RSM_NO_PROBLEM)
    return RSM_GA_REFUSE(context, GA_VALUE_ERROR, name,
                         "src and dest overlap in part. Keep them apart, or work in place.");
  return 0;
}

static int run(const char *call_name, gpucomm *comm, int operation, struct arguments args) {
  if (!comm)
    return RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, call_name, "comm is null.");
  struct rsm_world *world = comm->base.world;
  const struct rsm_team *team = rsm_world_team(world);
  const bool gets_result = operation != RSM_OP_REDUCE || world->pe == args.root;
  struct rsm_ga_collective collective = {
      .comm = comm,
      .call = {call_name, .returns = true, .world = world, .team = team->pes},
      .team = team,
      .task = {.operation = operation, .root = args.root, .team = ROCSHMEM_TEAM_WORLD},
      .source = args.source,
      .dest = gets_result ? args.dest : (struct rsm_ga_range){0},
      .source_blocks = operation == RSM_OP_REDUCE_SCATTER ? (size_t)world->n_pes : 1,
      .dest_blocks = operation == RSM_OP_ALLGATHER ? (size_t)world->n_pes : 1};
  const int status = check(&collective, &args, gets_result);
  if (status != 0) {
    /* The ranks compare their calls on the stream, not on the host, so that a call need not wait.
     * A refused call takes part too, and the job ends unless every rank has refused it. */
    (void)rsm_refuse_on_stream(&collective.call, team, comm->context->stream);
    return status;
  }

  collective.task.reduction = reduction_of(operation, &args);
  collective.task.has_type = true;
  collective.task.count = (int64_t)(collective.block_bytes / rsm_counted_bytes(&collective.task));
  rsm_ga_map_buffers(&collective);
  collective.task.source = rsm_ga_address(collective.source);
  collective.task.dest = gets_result ? rsm_ga_address(collective.dest) : NULL;
  if (rsm_enqueue_collective(&collective.call, team, collective.task, comm->context->stream) ==
      RSM_OK)
    return 0;
  return RSM_GA_REFUSE(comm->context, GA_COMM_ERROR, call_name,
                       "the collective could not be launched. Standard error says why.");
}

int gpucomm_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                   int typecode, int opcode, int root, gpucomm *comm) {
  struct arguments args = {{src, offsrc}, {dest, offdest}, count, typecode, opcode, root};
  return run(__func__, comm, RSM_OP_REDUCE, args);
}

int gpucomm_all_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                       int typecode, int opcode, gpucomm *comm) {
  struct arguments args = {{src, offsrc}, {dest, offdest}, count, typecode, .opcode = opcode};
  return run(__func__, comm, RSM_OP_ALLREDUCE, args);
}

int gpucomm_reduce_scatter(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                           int typecode, int opcode, gpucomm *comm) {
  struct arguments args = {{src, offsrc}, {dest, offdest}, count, typecode, .opcode = opcode};
  return run(__func__, comm, RSM_OP_REDUCE_SCATTER, args);
}

int gpucomm_broadcast(gpudata *array, size_t offset, size_t count, int typecode, int root,
                      gpucomm *comm) {
  struct arguments args = {{array, offset}, {array, offset}, count, typecode, .root = root};
  return run(__func__, comm, RSM_OP_BROADCAST, args);
}

int gpucomm_all_gather(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                       int typecode, gpucomm *comm) {
  struct arguments args = {{src, offsrc}, {dest, offdest}, count, .typecode = typecode};
  return run(__func__, comm, RSM_OP_ALLGATHER, args);
}
