// Signals, and puts that carry one. They are listed, and documented, in calls/signals.h.
#pragma once

#include <rocshmem/rocshmem_common.hpp>

#define RSM_FAMILY <rocshmem/calls/signals.h>
#define RSM_FAMILY_CLASS rocshmem_signals_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
