// The types and constants, with these variables, which host code and kernels can both read from
// program start:
//
//   ROCSHMEM_TEAM_WORLD    all PEs
//   ROCSHMEM_TEAM_SHARED   the PEs whose heaps the caller has mapped
//   ROCSHMEM_TEAM_INVALID, ROCSHMEM_CTX_INVALID
//
// and these, which kernels can read while a job runs:
//
//   ROCSHMEM_CTX_DEFAULT   the context of the calls that take none
//   rocshmem_ctx_array     ROCSHMEM_MAX_NUM_CONTEXTS ready world contexts
#pragma once

#include <hip/hip_runtime.h>
#include <rocshmem/rocshmem_types.h>

#include <rocshmem/detail/world/context.hpp>
