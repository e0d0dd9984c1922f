// Puts, gets, fences and quiets. They are listed, and documented, in calls/rma.h.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#define RSM_FAMILY <rocshmem/calls/rma.h>
#define RSM_FAMILY_CLASS rocshmem_rma_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
