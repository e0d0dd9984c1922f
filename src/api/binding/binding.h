/* What a binding to another language needs beyond the public calls. python/native uses it.
 *
 * A binding makes each call between rocshmem_internal_begin_call and rocshmem_internal_end_call.
 * There the thread raises its errors (see base/log.h): the call prints nothing, bad input does not
 * end the process, and the message comes back for an exception. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/common/shape_abi.h>
#include <rocshmem/rocshmem_types.h>
#include <wholememory/wholememory_tensor.h>

#include "base/log.h"

/* What a call needs of the default world. */
enum rsm_need { RSM_NEEDS_NO_JOB, RSM_NEEDS_A_JOB, RSM_NEEDS_A_HEALTHY_JOB };

/* A call that has met a failure may not have finished its work. */
enum rsm_call_outcome { RSM_SUCCEEDED, RSM_WAS_REFUSED, RSM_MET_A_FAILURE };

#pragma GCC visibility push(default)

/* binding.c. */

/* Gives false if the call must not be made, but it needs its end all the same. Its waits poll
 * `is_interrupted`, and if that turns true, one that waits for other PEs fails the job. */
bool rocshmem_internal_begin_call(const char *name, enum rsm_need need,
                                  bool (*is_interrupted)(const void *data), const void *data);
enum rsm_call_outcome rocshmem_internal_end_call(enum rsm_need need, struct rsm_text *message);

/* Lets kernels use a framework's tensors on the cpu platform. */
void rocshmem_internal_load_binding(void);

/* Makes `device` current, and gives the current device. A negative one changes nothing. With
 * `wraps`, it is a rank on this node, of which there may be more than devices. */
int rocshmem_internal_choose_device(int device, bool wraps);

/* Collective. Starts a job whose failures are values. Unlike with rocshmem_set_failure_mode, the
 * program's kernels keep their fast path, so a failure stops only their waits. */
void rocshmem_internal_start_job(int rank, int size, const rocshmem_uniqueid_t *id);

/* Collective. With `keeps_memory`, the heap and the peers' mappings stay valid until the result is
 * given to rocshmem_internal_release_job, which is local. The result may be null. */
void *rocshmem_internal_end_job(bool keeps_memory);
void rocshmem_internal_release_job(void *job);

/* Fails the job, which stops every wait of the library on every PE. */
void rocshmem_internal_abort_job(void);

/* Collective. Gives the AND of the members' `bits`. They must agree on `freed`, which is the
 * allocation that the caller is freeing, or null. */
uint64_t rocshmem_internal_vote(rocshmem_team_t team, const void *freed, uint64_t bits);

/* Gives false if the stream is still busy after `limit_ms`, or when the call is interrupted. */
bool rocshmem_internal_await_stream(int device, hipStream_t stream, int64_t limit_ms);

/* Makes a stream on the current device, whose kernels may wait without holding up the library's. */
hipStream_t rocshmem_internal_create_waiting_stream(void);

/* Waits for all work on the job's device. Nothing interrupts it. */
void rocshmem_internal_await_device(void);

/* A stream's put or get of strided memory. `pe` is a world PE. */
void rocshmem_internal_tile_on_stream(bool is_put, void *dest, const void *source,
                                      const struct rsm_shape *shape, int pe, hipStream_t stream);

/* Takes the team's turn for a stream collective whose arguments the binding has refused. */
void rocshmem_internal_refuse_on_stream(rocshmem_team_t team, hipStream_t stream);

/* Whether a loaded module has this library's device code. */
bool rocshmem_internal_module_needs_init(hipModule_t module);

/* Whether a proxy carries the traffic of this ncclComm_t, which has started. */
bool rocshmem_internal_communicator_has_proxy(const void *communicator);

/* tables.c. A table is a WholeMemory matrix on a communicator of its own, so that a failure or a
 * bad index spoils only that table. */

/* Collective over the communicator. Gives null on failure. */
wholememory_tensor_t rocshmem_internal_open_table(const wholememory_unique_id_t *id, int rank,
                                                  int size, wholememory_matrix_description_t shape,
                                                  wholememory_memory_type_t type,
                                                  wholememory_memory_location_t location);

/* Collective. Gives false, and frees nothing, if the table is in use on any rank. */
bool rocshmem_internal_close_table(wholememory_tensor_t table, bool is_in_use);

/* A gather to `dense`, or a scatter from it. Null `indices` with a size stand for a refused call.
 */
void rocshmem_internal_move_rows(wholememory_tensor_t table, bool scatters, void *dense,
                                 wholememory_matrix_description_t dense_shape, void *indices,
                                 wholememory_array_description_t index_shape, hipStream_t stream);

void *rocshmem_internal_table_share(wholememory_tensor_t table);
void rocshmem_internal_table_barrier(wholememory_tensor_t table);

/* Gives the message of the table's failure, or null. */
const char *rocshmem_internal_table_failure(wholememory_tensor_t table);

#pragma GCC visibility pop
