/* The five collectives: their checks, in libgpuarray's order, and the choice of a path. */
#include <gpuarray/types.h>
#include <rocshmem/detail/coll/arguments_abi.h>

#include "api/gpucomm/communicator.h"

/* A call as the program made it. */
struct request {
  const char *name;
  int operation; /* an rsm_collective_kind */
  struct rsm_ga_range source, dest;
  size_t count;
  int typecode, opcode, root;
};

/* -1 for a type that collectives do not take. */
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

static int reduction_of(const struct request *request) {
  static const int operations[] = {[GA_SUM] = ROCSHMEM_SUM,
                                   [GA_PROD] = ROCSHMEM_PROD,
                                   [GA_MAX] = ROCSHMEM_MAX,
                                   [GA_MIN] = ROCSHMEM_MIN};
  if (!rsm_reduces(request->operation))
    return RSM_REDUCTION_CODE(type_of(request->typecode), ROCSHMEM_SUM);
  return RSM_CANONICAL_REDUCTION(type_of(request->typecode), operations[request->opcode]);
}

static int check_context(gpucontext *context, const gpudata *buffer, const char *name,
                         const char *call_name) {
  if (!buffer || buffer->context == context)
    return 0;
  return RSM_GA_FAIL(context, GA_VALUE_ERROR, call_name,
                     "%s belongs to another context than the communicator. Allocate it from "
                     "gpucomm_context(comm).",
                     name);
}

static int check_codes(gpucontext *context, const struct request *request) {
  if (type_of(request->typecode) < 0)
    return RSM_GA_FAIL(context, GA_INVALID_ERROR, request->name,
                       "typecode is %d, but must be GA_BYTE, GA_INT, GA_LONG, GA_ULONG, GA_HALF, "
                       "GA_FLOAT or GA_DOUBLE.",
                       request->typecode);
  if (request->opcode < GA_SUM || request->opcode > GA_MIN)
    return RSM_GA_FAIL(context, GA_INVALID_ERROR, request->name,
                       "opcode is %d, but must be GA_SUM, GA_PROD, GA_MAX or GA_MIN.",
                       request->opcode);
  return 0;
}

/* Also fills the call's `block_bytes`. */
static int check(struct rsm_ga_collective *collective, const struct request *request) {
  gpucontext *context = collective->comm->context;
  const char *name = request->name;
  if (request->count > INT_MAX / collective->source_blocks)
    return RSM_GA_FAIL(context, GA_XLARGE_ERROR, name,
                       "the source would have %zu times %zu elements, more than INT_MAX. Split "
                       "the call.",
                       collective->source_blocks, request->count);
  bool has_blocks =
      request->operation == RSM_OP_REDUCE_SCATTER || request->operation == RSM_OP_ALLGATHER;
  if (check_context(context, collective->source.buffer, "src", name) ||
      (!has_blocks && check_context(context, collective->dest.buffer, "dest", name)))
    return GA_VALUE_ERROR;
  if (check_codes(context, request) != 0)
    return GA_INVALID_ERROR;

  collective->block_bytes = request->count * rsm_type_bytes(type_of(request->typecode));
  if (rsm_ga_check_range(collective->source, collective->block_bytes * collective->source_blocks,
                         "src", name) ||
      check_context(context, collective->dest.buffer, "dest", name) ||
      (collective->dest.buffer &&
       rsm_ga_check_range(collective->dest, collective->block_bytes * collective->dest_blocks,
                          "dest", name)))
    return GA_VALUE_ERROR;
  if (request->root < 0 || request->root >= collective->call.world->n_pes)
    return RSM_GA_FAIL(context, GA_COMM_ERROR, name, "root is %d, but the ranks are 0 to %d.",
                       request->root, collective->call.world->n_pes - 1);
  if (collective->dest.buffer &&
      rsm_check_overlap(rsm_ga_address(collective->dest), rsm_ga_address(collective->source),
                        collective->block_bytes, collective->call.team,
                        rsm_blocks_of(request->operation))
              .kind != RSM_NO_PROBLEM)
    return RSM_GA_FAIL(context, GA_VALUE_ERROR, name,
                       "src and dest overlap in part. Keep them apart, or work in place.");
  return 0;
}

static int check_buffers(gpucontext *context, const struct request *request, bool keeps_result) {
  if (request->source.buffer && (request->dest.buffer || !keeps_result))
    return 0;
  return RSM_GA_FAIL(context, GA_VALUE_ERROR, request->name, "%s is null.",
                     request->source.buffer ? "dest" : "src");
}

static int run(gpucomm *comm, struct request request) {
  if (!comm)
    return RSM_GA_FAIL(NULL, GA_VALUE_ERROR, request.name, "comm is null.");
  struct rsm_world *world = comm->world;
  bool keeps_result = request.operation != RSM_OP_REDUCE || world->pe == request.root;
  struct rsm_ga_collective collective = {
      .comm = comm,
      .call = {request.name, true, .world = world, .team = rsm_world_team(world)->shape},
      .task = {.operation = request.operation, .root = request.root, .team = ROCSHMEM_TEAM_WORLD},
      .source = request.source,
      .dest = keeps_result ? request.dest : (struct rsm_ga_range){0},
      .source_blocks = request.operation == RSM_OP_REDUCE_SCATTER ? (size_t)world->n_pes : 1,
      .dest_blocks = request.operation == RSM_OP_ALLGATHER ? (size_t)world->n_pes : 1};
  int status = check_buffers(comm->context, &request, keeps_result);
  if (status == 0)
    status = check(&collective, &request);
  if (status != 0) {
    rsm_empty_call_on_stream(&collective.call, rsm_world_team(comm->world),
                             (struct rsm_collective_task){.operation = RSM_OP_REFUSED},
                             comm->context->stream);
    return status;
  }

  collective.task.reduction = reduction_of(&request);
  collective.task.has_type = true;
  collective.task.whole_bytes = collective.block_bytes;
  if (collective.block_bytes == 0)
    return rsm_ga_launch(&collective, NULL, NULL, 0);
  if (rsm_ga_make_symmetric(&collective))
    return rsm_ga_launch(&collective, rsm_ga_address(collective.dest),
                         rsm_ga_address(collective.source), collective.block_bytes);
  return rsm_ga_stage(&collective);
}

int gpucomm_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                   int typecode, int opcode, int root, gpucomm *comm) {
  return run(
      comm,
      (struct request){
          __func__, RSM_OP_REDUCE, {src, offsrc}, {dest, offdest}, count, typecode, opcode, root});
}

int gpucomm_all_reduce(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                       int typecode, int opcode, gpucomm *comm) {
  return run(comm, (struct request){__func__,
                                    RSM_OP_ALLREDUCE,
                                    {src, offsrc},
                                    {dest, offdest},
                                    count,
                                    typecode,
                                    .opcode = opcode});
}

int gpucomm_reduce_scatter(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                           int typecode, int opcode, gpucomm *comm) {
  return run(comm, (struct request){__func__,
                                    RSM_OP_REDUCE_SCATTER,
                                    {src, offsrc},
                                    {dest, offdest},
                                    count,
                                    typecode,
                                    .opcode = opcode});
}

int gpucomm_broadcast(gpudata *array, size_t offset, size_t count, int typecode, int root,
                      gpucomm *comm) {
  return run(comm, (struct request){__func__,
                                    RSM_OP_BROADCAST,
                                    {array, offset},
                                    {array, offset},
                                    count,
                                    typecode,
                                    .root = root});
}

int gpucomm_all_gather(gpudata *src, size_t offsrc, gpudata *dest, size_t offdest, size_t count,
                       int typecode, gpucomm *comm) {
  return run(
      comm,
      (struct request){
          __func__, RSM_OP_ALLGATHER, {src, offsrc}, {dest, offdest}, count, .typecode = typecode});
}
