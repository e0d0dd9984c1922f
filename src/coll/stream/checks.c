/* A stream collective takes any memory that the device can reach, at any alignment. */
#include "coll/stream/checks.h"

#include <rocshmem/detail/coll/arguments_abi.h>

#include "diag/inspection.h"
#include "world/regions.h"

/* A row's length, in RSM_ROW_UNIT_BYTES, must fit the 16 bits that a signature has for a root. */
enum { MOST_HIDDEN = 1 << 18, HIDDEN_UNIT = RSM_ROW_UNIT_BYTES / 2 };

rsm_status rsm_check_stream_buffer(const struct rsm_call *call, hipStream_t stream,
                                   const void *start, size_t bytes) {
  const struct rsm_world *world = call->world;
  const int64_t address = (int64_t)(uintptr_t)start;
  if (!start)
    return rsm_reject(call, rsm_describe(RSM_NULL_BUFFER, (int64_t)bytes, 0, 0));
  /* The heap shares its allocation with other things, so the driver cannot tell where it ends. */
  if (rsm_region_holds(&world->heap, (uintptr_t)start, 1)) {
    if (!rsm_region_holds(&world->heap, (uintptr_t)start, bytes))
      return rsm_reject(call, rsm_describe(RSM_NOT_SYMMETRIC, address, (int64_t)bytes, 0));
    return rsm_check_allocation(call, start, bytes);
  }
  if (rsm_stream_reaches(call->world, stream, start, bytes))
    return RSM_OK;
  return rsm_reject(call, rsm_describe(RSM_UNREACHABLE, address, (int64_t)bytes, 0));
}

/* The device checks the rest, since only it can read the lengths. */
static rsm_status check_alltoallv(const struct rsm_call *call, hipStream_t stream,
                                  const struct rsm_team *team,
                                  const struct rsm_collective_task *task) {
  const size_t *const arrays[] = {task->dest_bytes, task->dest_displacements, task->source_bytes,
                                  task->source_displacements};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; ++i)
    RSM_TRY(
        rsm_check_stream_buffer(call, stream, arrays[i], (size_t)team->pes.size * sizeof(size_t)));
  /* A buffer whose blocks are all empty may be null, or lie at the end of an allocation. */
  const char *const buffers[] = {task->dest, task->source};
  for (size_t i = 0; i < 2; ++i)
    if (buffers[i] && !rsm_region_holds(&call->world->heap, (uintptr_t)buffers[i], 0) &&
        !rsm_device_reaches(buffers[i] - 1, 1))
      RSM_TRY(rsm_check_stream_buffer(call, stream, buffers[i], 1));
  if (!task->is_packed)
    return RSM_OK;
  RSM_TRY(rsm_reject(call, rsm_check_count_arrays(task->team, team->pes, task->dest_bytes,
                                                  task->dest_displacements, task->source_bytes,
                                                  task->source_displacements)));
  if (task->status)
    RSM_TRY(rsm_check_stream_buffer(call, stream, task->status, sizeof *task->status));
  return task->capacity == 0 ? RSM_OK
                             : rsm_check_stream_buffer(call, stream, task->dest, task->capacity);
}

struct named_buffer {
  const char *name;
  const void *start;
  size_t bytes;
};

static rsm_status check_rmsnorm(const struct rsm_call *call, hipStream_t stream,
                                const struct rsm_collective_task *task, size_t bytes) {
  const rocshmem_rmsnorm_t *norm = &task->norm;
  /* The buffers that the call writes come first. */
  enum { DEST, RESIDUAL_OUT, FP8, ROW_SCALES, SOURCE, RESIDUAL, WEIGHT, SCALE, COUNT };
  const struct named_buffer all[COUNT] = {
      {"dest", task->dest, bytes},
      {"residual_out", norm->residual_out, bytes},
      {"fp8", norm->fp8, bytes / 2},
      {"fp8_row_scales", norm->fp8_row_scales, bytes / task->row_bytes * sizeof(float)},
      {"source", task->source, bytes},
      {"residual", norm->residual, bytes},
      {"weight", norm->weight, task->row_bytes},
      {"fp8_scale", norm->fp8_scale, sizeof(float)}};
  for (int one = 0; one < COUNT; ++one) {
    if (!all[one].start || one == SOURCE)
      continue;
    if (one != DEST)
      RSM_TRY(rsm_check_stream_buffer(call, stream, all[one].start, all[one].bytes));
    if (one == ROW_SCALES || one == SCALE)
      RSM_TRY(rsm_reject(call, rsm_check_alignment(all[one].start, NULL, RSM_F32)));
    for (int other = one + 1; one < SOURCE && other < COUNT; ++other) {
      const bool may_be_equal =
          (one <= RESIDUAL_OUT && other == SOURCE) || (one == RESIDUAL_OUT && other == RESIDUAL);
      if (all[other].start && !(may_be_equal && all[one].start == all[other].start) &&
          rsm_overlap((uintptr_t)all[one].start, all[one].bytes, (uintptr_t)all[other].start,
                      all[other].bytes))
        return RSM_REFUSE(call->name, "%s and %s overlap. Keep them apart.", all[one].name,
                          all[other].name);
    }
  }
  return RSM_OK;
}

rsm_status rsm_check_stream_call(const struct rsm_call *call, hipStream_t stream,
                                 const struct rsm_team *team,
                                 const struct rsm_collective_task *task) {
  const int operation = task->operation;
  RSM_TRY(rsm_reject(call, task->count < 0 ? rsm_describe(RSM_BAD_COUNT, task->count, 0, 0)
                                           : rsm_check_team(task->team, team->pes, task->root)));
  if (rsm_reduces(operation) && !rsm_device_has_reduction(task->reduction))
    return RSM_REFUSE(call->name,
                      "this GPU has no long double. Use the host call, without _on_stream.");
  if (operation == RSM_OP_ALLTOALLV)
    return check_alltoallv(call, stream, team, task);
  if (task->count == 0)
    return RSM_OK;

  const int blocks = rsm_blocks_of(operation);
  const size_t bytes = rsm_bounded_bytes((size_t)task->count, rsm_counted_bytes(task));
  const size_t all = bytes * (size_t)team->pes.size;
  const bool is_root = task->root == team->pes.rank;
  const bool has_dest = operation != RSM_OP_REDUCE || is_root;
  const bool has_source = operation != RSM_OP_BROADCAST || is_root;
  if (has_dest)
    RSM_TRY(
        rsm_check_stream_buffer(call, stream, task->dest, blocks & RSM_DEST_BLOCKS ? all : bytes));
  if (has_source)
    RSM_TRY(rsm_check_stream_buffer(call, stream, task->source,
                                    blocks & RSM_SOURCE_BLOCKS ? all : bytes));
  if (has_dest && has_source)
    RSM_TRY(
        rsm_reject(call, rsm_check_overlap(task->dest, task->source, bytes, team->pes, blocks)));
  return task->row_bytes != 0 ? check_rmsnorm(call, stream, task, bytes) : RSM_OK;
}

rsm_status rsm_describe_rmsnorm(const struct rsm_call *call, struct rsm_collective_task *task,
                                size_t rows, size_t hidden, const rocshmem_rmsnorm_t *norm) {
  if (hidden == 0 || hidden % HIDDEN_UNIT != 0 || hidden > MOST_HIDDEN)
    return RSM_REFUSE(call->name,
                      "the hidden size is %lld, but must be a multiple of %d from %d to %d. Use "
                      "sum_reduce_on_stream and a kernel of your own for other sizes.",
                      (long long)hidden, HIDDEN_UNIT, HIDDEN_UNIT, MOST_HIDDEN);
  if (!norm || !norm->weight)
    return RSM_REFUSE(call->name, "%s is null, but is needed.", norm ? "norm->weight" : "norm");
  if (!(norm->epsilon >= 0))
    return RSM_REFUSE(call->name, "epsilon is %g, but must be 0 or more.", (double)norm->epsilon);
  if (norm->fp8 && (unsigned)norm->fp8_format > ROCSHMEM_FP8_E4M3_FNUZ)
    return RSM_REFUSE(call->name,
                      "fp8_format is %d. Use ROCSHMEM_FP8_E4M3 or ROCSHMEM_FP8_E4M3_FNUZ.",
                      (int)norm->fp8_format);
  if ((norm->fp8_scale != NULL) + (norm->fp8_row_scales != NULL) > (norm->fp8 != NULL))
    return RSM_REFUSE(call->name,
                      "give at most one of fp8_scale and fp8_row_scales, and only with fp8.");
  task->count = (int64_t)((int64_t)rows < 0 ? rows : rsm_bounded_bytes(rows, hidden));
  task->row_bytes = (unsigned)hidden * 2;
  task->norm = *norm;
  return RSM_OK;
}
