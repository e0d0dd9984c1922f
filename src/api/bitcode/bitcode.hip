// The device API as functions with C names, for JIT compilers; docs/triton.md lists them.
// cmake/bitcode.cmake compiles this file alone, so that all parts share one copy of the globals.
#define ROCSHMEM_MODULE
#define RSM_BITCODE

#include "api/bitcode/listed_calls.h"
#include "api/bitcode/program_calls.h"
#include "api/bitcode/tile_calls.h"
#include "api/bitcode/wrapper_calls.h"
