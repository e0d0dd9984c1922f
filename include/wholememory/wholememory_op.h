/* Gather and scatter, which move rows between a table and a dense tensor, by index.
 *
 * The table has one or two dimensions, and may be a subtensor. The indices and the dense tensor are
 * made from plain pointers that kernels can reach. Indices have type INT or INT64. A negative index
 * skips its row, and an index beyond the last row ends the job. Elements are converted among the
 * floating types, or among the integer types.
 *
 * On a DISTRIBUTED table, the calls are collective, and are complete when they return. On any other
 * table, one rank may call alone, and the work is only enqueued on `stream`, which is a
 * hipStream_t. `env` may be NULL. The last argument limits the number of workgroups, or is -1 for
 * the default. */
#pragma once

#include <wholememory/env_func_ptrs.h>
#include <wholememory/wholememory.h>
#include <wholememory/wholememory_tensor.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Copies row indices[i] of `table` to row i of `output`. */
wholememory_error_code_t wholememory_gather(wholememory_tensor_t table,
                                            wholememory_tensor_t indices,
                                            wholememory_tensor_t output,
                                            wholememory_env_func_t *env, void *stream,
                                            int gather_sms WHOLEMEMORY_DEFAULT(-1));

/** Copies row i of `input` to row indices[i] of `table`. If an index repeats, each element of that
 * row may come from any of the input rows that name it. */
wholememory_error_code_t wholememory_scatter(wholememory_tensor_t input,
                                             wholememory_tensor_t indices,
                                             wholememory_tensor_t table,
                                             wholememory_env_func_t *env, void *stream,
                                             int scatter_sms WHOLEMEMORY_DEFAULT(-1));

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
