// Atomics and locks. reference/atomics.hpp and reference/locks.hpp document them.
#pragma once

#define RSM_FAMILY <rocshmem/calls/atomics.h>
#define RSM_FAMILY_CLASS rocshmem_atomics_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
