/* Every host call, for C11. rocshmem.hpp explains the terms, and where each call is documented.
 * In C++, this header gives the whole interface without its namespace, so one source suits both. */
#pragma once

#ifdef __cplusplus
#include <rocshmem/rocshmem.hpp>

using namespace rocshmem;
#else
#include <rocshmem/detail/api/shmem/families_abi.h>
#include <rocshmem/rocshmem_host.h>
#include <rocshmem/rocshmem_legacy.h>

#include <rocshmem/calls/atomics.h>
#include <rocshmem/calls/collectives.h>
#include <rocshmem/calls/queries.h>
#include <rocshmem/calls/rma.h>
#include <rocshmem/calls/signals.h>
#include <rocshmem/calls/waits.h>
#endif
