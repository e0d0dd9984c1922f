// Barriers and collectives over buffers. They are listed, and documented, in calls/collectives.h.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#define RSM_FAMILY <rocshmem/calls/collectives.h>
#define RSM_FAMILY_CLASS rocshmem_collectives_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
