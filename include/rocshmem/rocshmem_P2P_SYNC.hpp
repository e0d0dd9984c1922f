// Waits and tests. reference/waits.hpp documents them.
#pragma once

#define RSM_FAMILY <rocshmem/calls/waits.h>
#define RSM_FAMILY_CLASS rocshmem_waits_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
