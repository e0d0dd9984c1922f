/* Every host call, for C11. C++ gets the same names, unqualified, so one source suits both. */
#pragma once

#ifdef __cplusplus
#include <rocshmem/rocshmem.hpp>

using namespace rocshmem;
#else
#include <rocshmem/detail/api/shmem/families_abi.h>
#include <rocshmem/rocshmem_host.h>
#include <rocshmem/rocshmem_mpi.h>

#include <rocshmem/calls/atomics.h>
#include <rocshmem/calls/collectives.h>
#include <rocshmem/calls/queries.h>
#include <rocshmem/calls/rma.h>
#include <rocshmem/calls/signals.h>
#include <rocshmem/calls/waits.h>

__attribute__((visibility("default"))) size_t rocshmem_query_lds_stage_bytes(void);
__attribute__((visibility("default"))) size_t rocshmem_query_tdm_lds_bytes(void);
#endif
