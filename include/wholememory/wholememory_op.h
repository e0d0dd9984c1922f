/* Moving rows between a table and a dense tensor, by index.
 *
 * The table has one or two dimensions, and may be a view. The other two tensors are plain pointers
 * that kernels can reach; the indices are INT or INT64. A negative index skips its row, and one
 * past the last row ends the job. Elements convert among the floating types, or among the integer
 * types.
 *
 * On a DISTRIBUTED table the calls are collective, and complete when they return. On any other they
 * are one-sided, and only enqueued on `stream`, which is a hipStream_t. `env` may be NULL. The last
 * argument limits the workgroups, or is -1. */
#pragma once

#include <wholememory/env_func_ptrs.h>
#include <wholememory/wholememory.h>
#include <wholememory/wholememory_tensor.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Row i of `output` becomes row indices[i] of `table`. */
wholememory_error_code_t wholememory_gather(wholememory_tensor_t table,
                                            wholememory_tensor_t indices,
                                            wholememory_tensor_t output,
                                            wholememory_env_func_t *env, void *stream,
                                            int gather_sms WHOLEMEMORY_DEFAULT(-1));

/** Row indices[i] of `table` becomes row i of `input`. Where an index repeats, each element may
 * come from any of its rows. */
wholememory_error_code_t wholememory_scatter(wholememory_tensor_t input,
                                             wholememory_tensor_t indices,
                                             wholememory_tensor_t table,
                                             wholememory_env_func_t *env, void *stream,
                                             int scatter_sms WHOLEMEMORY_DEFAULT(-1));

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
