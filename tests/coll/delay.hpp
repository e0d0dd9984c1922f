#pragma once

#include <hip/hip_runtime.h>

namespace coll {

// Holds the calling thread back. A tick is about a nanosecond.
__device__ inline void delay(long long ticks) {
  for (const long long start = clock64(); clock64() - start < ticks;) {
  }
}

} // namespace coll
