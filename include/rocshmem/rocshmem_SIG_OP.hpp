// Signals, and puts with one. reference/signals.hpp and reference/put_signal.hpp document them.
#pragma once

#define RSM_FAMILY <rocshmem/calls/signals.h>
#define RSM_FAMILY_CLASS rocshmem_signals_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>
