// Barriers, and collectives on buffers. Each is documented under its name in reference/, as in
// reference/barrier.hpp and reference/reduce.hpp.
#pragma once

#include <rocshmem/rocshmem_legacy.h>

#define RSM_FAMILY <rocshmem/calls/collectives.h>
#define RSM_FAMILY_CLASS rocshmem_collectives_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
