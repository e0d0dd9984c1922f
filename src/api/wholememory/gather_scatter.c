/* wholememory_gather and wholememory_scatter: their checks, and their division into launches.
 *
 * A gather copies row indices[i] of a table to row i of a dense tensor. A scatter copies the other
 * way. If all ranks are mapped, that is one kernel. Otherwise the rows go in batches that fit the
 * staging area, which has a slot for every row of a batch. A gather across nodes looks like this:
 *
 *          table                 staging area           dense tensor
 *   unmapped rank's share --1--> [ slot 0 ] ----2---->  [ row 0 ]
 *   mapped rank's share   ----------------------2---->  [ row 1 ]
 *   unmapped rank's share --1--> [ slot 2 ] ----2---->  [ row 2 ]
 *
 *   1. start_transfers issues a non-blocking get for each unmapped row, and finish_transfers
 *      completes them all with one quiet.
 *   2. copy_rows or convert_rows reads each row from its slot, or from the table if it is mapped.
 *
 * A scatter takes step 2 first, and then puts. All steps are on the caller's stream, so the next
 * batch can reuse the slots. A row's owner takes no part in them. */
#include <inttypes.h>
#include <wholememory/wholememory_op.h>

#include "api/wholememory/objects.h"
#include "api/wholememory/row_kernels.h"

/* A call as the program made it. `dense` is the output of a gather, or the input of a scatter. */
struct request {
  const char *call_name;
  bool scatters;
  wholememory_tensor_t table, indices, dense;
  hipStream_t stream;
  int most_workgroups; /* a limit only if positive */
};

static const char *dense_role(const struct request *request) {
  return request->scatters ? "input" : "output";
}

static bool is_distributed(wholememory_tensor_t table) {
  return wholememory_get_memory_type(table->handle) == WHOLEMEMORY_MT_DISTRIBUTED;
}

static wholememory_error_code_t as_matrix(wholememory_matrix_description_t *matrix,
                                          wholememory_tensor_t tensor, const char *role,
                                          const char *call_name) {
  RSM_WM_TRY(rsm_wm_check_tensor(tensor, role, call_name));
  if (!wholememory_convert_tensor_desc_to_matrix(matrix, &tensor->description))
    return RSM_WM_REFUSE(INVALID_INPUT, call_name,
                         "the %s has %d dimensions. It must have 1, or 2 with a last stride of 1.",
                         role, tensor->description.dim);
  return WHOLEMEMORY_SUCCESS;
}

/* Checks the descriptions against each other, and turns them into a task. */
static wholememory_error_code_t make_task(struct rsm_row_task *task,
                                          const struct request *request) {
  const char *call_name = request->call_name;
  const char *role = dense_role(request);
  wholememory_matrix_description_t table;
  wholememory_matrix_description_t dense;
  wholememory_array_description_t indices;
  RSM_WM_TRY(as_matrix(&table, request->table, "table", call_name));
  RSM_WM_TRY(rsm_wm_check_tensor(request->indices, "index tensor", call_name));
  if (!wholememory_convert_tensor_desc_to_array(&indices, &request->indices->description) ||
      (indices.dtype != WHOLEMEMORY_DT_INT && indices.dtype != WHOLEMEMORY_DT_INT64))
    return RSM_WM_REFUSE(
        INVALID_INPUT, call_name,
        "the indices have dim %d and dtype %d. They must be a dense array of INT or INT64.",
        request->indices->description.dim, (int)request->indices->description.dtype);
  RSM_WM_TRY(as_matrix(&dense, request->dense, role, call_name));
  if (request->dense->description.dim < request->table->description.dim ||
      dense.sizes[1] != table.sizes[1])
    return RSM_WM_REFUSE(INVALID_INPUT, call_name,
                         "the %s has dim %d and %" PRId64
                         " columns, but the table has %d and %" PRId64 ". Make them alike.",
                         role, request->dense->description.dim, dense.sizes[1],
                         request->table->description.dim, table.sizes[1]);
  if (wholememory_dtype_is_floating_number(dense.dtype) !=
      wholememory_dtype_is_floating_number(table.dtype))
    return RSM_WM_REFUSE(
        LOGIC_ERROR, call_name,
        "the %s has dtype %d and the table %d. Both must be floating, or both integer.", role,
        (int)dense.dtype, (int)table.dtype);
  if (dense.sizes[0] != indices.size)
    return RSM_WM_REFUSE(LOGIC_ERROR, call_name,
                         "the %s has %" PRId64 " rows for %" PRId64
                         " indices. Give it one for each.",
                         role, dense.sizes[0], indices.size);

  const size_t element_bytes = wholememory_dtype_get_element_size(table.dtype);
  wholememory_handle_t handle = request->table->handle;
  struct rsm_world *world = handle ? handle->comm->base.world : NULL;
  *task = (struct rsm_row_task){
      .scatters = request->scatters,
      .call = world ? rsm_call_on_device(&(struct rsm_call){call_name, .world = world}, false)
                    : (struct rsm_device_call){.name = call_name},
      .indices = wholememory_tensor_get_data_pointer(request->indices),
      .index_bytes = wholememory_dtype_get_element_size(indices.dtype),
      .count = table.sizes[1] > 0 ? (size_t)indices.size : 0,
      .table = handle ? handle->reference
                      : wholememory_create_continuous_global_reference(request->table->storage),
      .table_offset = rsm_wm_offset_bytes(&request->table->description),
      .table_pitch = rsm_wm_pitch_bytes(&request->table->description),
      .table_rows = (size_t)(indices.dtype == WHOLEMEMORY_DT_INT && table.sizes[0] > INT32_MAX
                                 ? INT32_MAX + INT64_C(1)
                                 : table.sizes[0]),
      .row_bytes = (size_t)table.sizes[1] * element_bytes,
      .dense = wholememory_tensor_get_data_pointer(request->dense),
      .dense_pitch = rsm_wm_pitch_bytes(&request->dense->description),
      .table_type = table.dtype,
      .dense_type = dense.dtype,
      .table_element_bytes = (unsigned)element_bytes,
      .dense_element_bytes = (unsigned)wholememory_dtype_get_element_size(dense.dtype)};
  return WHOLEMEMORY_SUCCESS;
}

/* Refuses what would make a kernel fault. */
static wholememory_error_code_t check_storage(const struct rsm_row_task *task,
                                              const struct request *request) {
  if (task->count == 0)
    return WHOLEMEMORY_SUCCESS;
  if (!task->indices || !task->dense || (!task->table.pointer && task->table_rows > 0))
    return RSM_WM_REFUSE(INVALID_INPUT, request->call_name,
                         "the %s has no data pointer. Make it from memory that kernels can reach.",
                         !task->indices ? "index tensor"
                         : !task->dense ? dense_role(request)
                                        : "table");
  const bool converts = task->table_type != task->dense_type;
  if ((uintptr_t)task->indices % task->index_bytes != 0 ||
      (converts && ((uintptr_t)task->dense % task->dense_element_bytes != 0 ||
                    (uintptr_t)task->table.pointer % task->table_element_bytes != 0)))
    return RSM_WM_REFUSE(INVALID_INPUT, request->call_name,
                         "the indices at %p, the %s at %p and the table at %p must each be "
                         "aligned to their elements.",
                         (const void *)task->indices, dense_role(request), (void *)task->dense,
                         task->table.pointer);
  for (int rank = 0; converts && task->table.stride != 0 && rank < task->table.world_size; ++rank)
    if (request->table->handle->offsets[rank] % task->table_element_bytes != 0)
      return RSM_WM_REFUSE(
          LOGIC_ERROR, request->call_name,
          "rank %d's share starts inside an element, which cannot be converted. Allocate the "
          "handle with a granularity of whole elements.",
          rank);
  return WHOLEMEMORY_SUCCESS;
}

/* Chooses how many lanes share a row, as a power of two. Up to eight lanes, which cover a cache
 * line, each makes one access. Longer rows get enough lanes that each makes at most eight. */
static unsigned choose_lane_bits(const struct rsm_row_task *task) {
  enum { LINE_BITS = 3, ACCESSES = 8, MAX_BITS = 16 };
  const size_t units =
      task->row_bytes / (task->table_type == task->dense_type ? 16 : task->table_element_bytes);
  unsigned bits = 0;
  while (bits < MAX_BITS && ((size_t)(bits < LINE_BITS ? 1 : ACCESSES) << bits) < units)
    ++bits;
  return bits;
}

/* The default allows far more workgroups than can be resident, so that a compute unit that finishes
 * early finds more work. */
static unsigned count_workgroups(const struct request *request, size_t rows, unsigned lane_bits) {
  enum { WORKGROUPS_PER_UNIT = 32, MAX_WORKGROUPS = 1 << 20 };
  int most = request->most_workgroups;
  if (most < 1) {
    int device = 0;
    int units = 1;
    (void)hipGetDevice(&device);
    (void)hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, device);
    most = units * WORKGROUPS_PER_UNIT;
  }
  most = most < MAX_WORKGROUPS ? most : MAX_WORKGROUPS;
  const size_t wanted =
      ((rows < UINT32_MAX ? rows : UINT32_MAX) << lane_bits) / RSM_ROW_THREADS + 1;
  return wanted < (size_t)most ? (unsigned)wanted : (unsigned)most;
}

static hipError_t launch_moves(struct rsm_row_task task, const struct request *request) {
  task.lane_bits = choose_lane_bits(&task);
  unsigned workgroups = count_workgroups(request, task.count, task.lane_bits);
  /* The lanes of a long row span several workgroups. The grid must be a multiple of that many. */
  while (workgroups * RSM_ROW_THREADS < 1U << task.lane_bits)
    --task.lane_bits;
  workgroups = (workgroups * RSM_ROW_THREADS >> task.lane_bits << task.lane_bits) / RSM_ROW_THREADS;
  return rsm_launch_row_moves(task, workgroups, request->stream);
}

/* Moves rows that fit the staging area together. */
static hipError_t launch_batch(struct rsm_row_task batch, const struct request *request) {
  hipError_t error = batch.scatters ? launch_moves(batch, request) : hipSuccess;
  if (error == hipSuccess)
    error =
        rsm_launch_row_transfers(batch, count_workgroups(request, batch.count, 0), request->stream);
  return error == hipSuccess && !batch.scatters ? launch_moves(batch, request) : error;
}

/* For a table with unmapped ranks. Rows longer than the staging area go a strip of columns at a
 * time. */
static hipError_t launch_in_batches(const struct rsm_row_task *task,
                                    const struct request *request) {
  hipError_t error = hipSuccess;
  for (size_t start = 0; start < task->row_bytes; start += RSM_WM_STAGING_BYTES) {
    struct rsm_row_task batch = *task;
    batch.staging = (char *)request->table->handle->comm->base.world->heap.base;
    batch.table_offset += start;
    batch.dense += start / task->table_element_bytes * task->dense_element_bytes;
    batch.row_bytes = task->row_bytes - start < RSM_WM_STAGING_BYTES ? task->row_bytes - start
                                                                     : RSM_WM_STAGING_BYTES;
    const size_t most_rows = RSM_WM_STAGING_BYTES / batch.row_bytes;
    for (size_t left = task->count; left > 0 && error == hipSuccess; left -= batch.count) {
      batch.count = left < most_rows ? left : most_rows;
      error = launch_batch(batch, request);
      batch.first_position += batch.count;
      batch.indices += batch.count * batch.index_bytes;
      batch.dense += batch.count * batch.dense_pitch;
    }
  }
  return error;
}

static wholememory_error_code_t check_hip(hipError_t error, const struct request *request) {
  if (error == hipSuccess)
    return WHOLEMEMORY_SUCCESS;
  return RSM_WM_REFUSE(CUDA_ERROR, request->call_name,
                       "the kernel cannot run: %s (%s). Check the stream, the pointers, and "
                       "whether an earlier kernel faulted.",
                       hipGetErrorString(error), hipGetErrorName(error));
}

static wholememory_error_code_t prepare(struct rsm_row_task *task, const struct request *request) {
  if (!request->indices || !request->dense)
    return RSM_WM_REFUSE(INVALID_INPUT, request->call_name, "%s is null.",
                         request->indices ? dense_role(request) : "indices");
  RSM_WM_TRY(make_task(task, request));
  RSM_WM_TRY(check_storage(task, request));
  if (is_distributed(request->table) && rsm_wm_skips_rows(&request->table->description))
    return RSM_WM_REFUSE(INVALID_INPUT, request->call_name,
                         "a subtensor of a DISTRIBUTED table must start in row 0. Use its root, "
                         "and add the first row to the indices.");
  return WHOLEMEMORY_SUCCESS;
}

/* Collective. Each agreement is also a barrier. The first orders the call after all that the ranks'
 * streams wrote to their shares. The second keeps any rank from returning while another still reads
 * or writes its share. */
static wholememory_error_code_t move_distributed(const struct request *request) {
  wholememory_comm_t comm = request->table->handle->comm;
  const enum rsm_operation operation = request->scatters ? RSM_OP_SCATTER_ROWS : RSM_OP_GATHER_ROWS;
  struct rsm_row_task task = {0};
  wholememory_error_code_t code = prepare(&task, request);
  if (code == WHOLEMEMORY_SUCCESS)
    code = check_hip(hipStreamSynchronize(request->stream), request);
  RSM_WM_TRY(rsm_wm_agree(comm, request->call_name, operation, code,
                          rsm_wm_describe(request->table).text));
  hipError_t error = hipSuccess;
  if (task.count > 0)
    error = comm->all_mapped ? launch_moves(task, request) : launch_in_batches(&task, request);
  if (error == hipSuccess)
    error = hipStreamSynchronize(request->stream);
  return rsm_wm_agree(comm, request->call_name, operation, check_hip(error, request), "");
}

static wholememory_error_code_t move_rows(const struct request *request) {
  if (is_distributed(request->table)) {
    const struct rsm_world *world = request->table->handle->comm->base.world;
    struct rsm_device_scope scope = rsm_device_enter(world);
    const wholememory_error_code_t code = move_distributed(request);
    rsm_device_leave(world, scope);
    return code;
  }
  struct rsm_row_task task;
  RSM_WM_TRY(prepare(&task, request));
  return check_hip(task.count > 0 ? launch_moves(task, request) : hipSuccess, request);
}

wholememory_error_code_t wholememory_gather(wholememory_tensor_t table,
                                            wholememory_tensor_t indices,
                                            wholememory_tensor_t output,
                                            wholememory_env_func_t *env, void *stream,
                                            int gather_sms) {
  (void)env;
  RSM_WM_REQUIRE(table);
  return move_rows(&(struct request){__func__, false, table, indices, output, stream, gather_sms});
}

wholememory_error_code_t wholememory_scatter(wholememory_tensor_t input,
                                             wholememory_tensor_t indices,
                                             wholememory_tensor_t table,
                                             wholememory_env_func_t *env, void *stream,
                                             int scatter_sms) {
  (void)env;
  RSM_WM_REQUIRE(table);
  return move_rows(&(struct request){__func__, true, table, indices, input, stream, scatter_sms});
}
