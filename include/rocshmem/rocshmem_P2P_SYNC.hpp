// Waits and tests. They are listed, and documented, in calls/waits.h.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#define RSM_FAMILY <rocshmem/calls/waits.h>
#define RSM_FAMILY_CLASS rocshmem_waits_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
