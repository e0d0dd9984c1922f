// What timing.hpp needs of a library.
#pragma once

#include "adapter.h"
#include "call.hpp"

namespace bench::library {

inline void barrier_on_stream(const Call &c) { adapter_barrier(c.stream); }

} // namespace bench::library
