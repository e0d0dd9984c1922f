// The types, the constants, and the predefined teams and contexts.
//
// Host code and kernels can read these variables from the start of the program:
//
//   rocshmem_team_t ROCSHMEM_TEAM_WORLD;           all PEs of the job
//   rocshmem_team_t ROCSHMEM_TEAM_SHARED;          the PEs of the caller's node
//   const rocshmem_team_t ROCSHMEM_TEAM_INVALID;   no team
//   rocshmem_ctx_t ROCSHMEM_CTX_INVALID;           no context
//
// Kernels can read these while a job runs:
//
//   rocshmem_ctx_t ROCSHMEM_CTX_DEFAULT;   the context of the calls that take none
//   rocshmem_ctx_t *rocshmem_ctx_array;    ROCSHMEM_MAX_NUM_CONTEXTS contexts of the world team
//
// The variables are defined in detail/world/context.hpp.
#pragma once

#include <hip/hip_runtime.h>
#include <rocshmem/rocshmem_types.h>

#include <rocshmem/detail/world/context.hpp>
