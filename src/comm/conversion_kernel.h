/* The kernel that turns a communicator's elements into a reduction's operands, and its sums into
 * results. With it, the world's reductions also give averages, scaled sums and FP8.
 *
 *   source --scale, widen--> operands --the world's reduction--> sums --divide, add, narrow--> dest
 *
 * The operands and sums of FP8 are floats, so a result is rounded once. */
#pragma once

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum rsm_scaling {
  RSM_UNSCALED,
  RSM_AVERAGED,         /* A float is multiplied by 1 / ranks, and an integers' sum is divided. */
  RSM_SCALED_BY_VALUE,  /* Each rank multiplies its elements by its own `value`. */
  RSM_SCALED_BY_POINTER /* The same with the scalar at `pointer`, which is read when the call runs.
                         */
};

struct rsm_scale {
  enum rsm_scaling kind;
  uint64_t value; /* It has the scalar's bytes at its start. */
  const void *pointer;
};

RSM_SHARED bool rsm_is_fp8(int type) { return type >= RSM_F8_E4M3; }

RSM_SHARED int rsm_operand_type(int type) { return rsm_is_fp8(type) ? RSM_F32 : type; }

struct rsm_conversion_task {
  const uint8_t *has_stopped; /* see rsm_stop_mark */
  uint64_t *timeline;         /* or null; see rma/timelines.h */
  int type, ranks;
  bool makes_results; /* Otherwise it makes operands. */
  struct rsm_scale scale;
  void *to; /* Its blocks are packed. */
  const void *from;
  const void *addend; /* for each result, or null */
  size_t count;       /* of a block's elements */
  unsigned blocks;
  size_t from_stride; /* in elements */
};

const void *rsm_conversion_kernel(void);

hipError_t rsm_launch_conversion(struct rsm_conversion_task task, unsigned workgroups,
                                 hipStream_t stream);

#ifdef __cplusplus
}
#endif
