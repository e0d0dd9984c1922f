// Puts, gets, fences and quiets. reference/put.hpp, reference/get.hpp, reference/strided.hpp and
// reference/ordering.hpp document them.
#pragma once

#define RSM_FAMILY <rocshmem/calls/rma.h>
#define RSM_FAMILY_CLASS rocshmem_rma_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
