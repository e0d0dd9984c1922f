/* libamdhip64.so, for programs that open HIP by name. It exports the calls that the headers define
 * inline or as macros. The loader finds the others in librocshmem.so, on which it depends. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#define RSM_HIP_CALL

#include <hip/hip_runtime_api.h>

/* Exports what the macro NAME stands for under that name. */
#define RSM_EXPORT(NAME)                                           \
  static __typeof__(&(NAME)) resolve_##NAME(void) { return NAME; } \
  __typeof__(NAME) exported_##NAME __asm__(#NAME) __attribute__((ifunc("resolve_" #NAME)));

#include "renamed_calls.inc"
