// Atomics and locks. They are listed, and documented, in calls/atomics.h.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#define RSM_FAMILY <rocshmem/calls/atomics.h>
#define RSM_FAMILY_CLASS rocshmem_atomics_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
