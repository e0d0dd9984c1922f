/* librocshmem_nccl.so, and its copies under NCCL's and RCCL's file names; see calls.h. */
#include "api/nccl/calls.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FORWARD(result, name, parameters, arguments)               \
  __typeof__(name) internal_##name __asm__(RSM_NCCL_SYMBOL(name)); \
  result name parameters { return internal_##name arguments; }
/* NOLINTEND(bugprone-macro-parentheses) */

RSM_NCCL_CALLS(FORWARD)
