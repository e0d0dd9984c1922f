/* Spreads a test's PEs over the host's devices, as a real job is. Valid C11 and C++17. */
#pragma once

#include "../../examples/support.h"

/* With no device it does nothing, so that the test sees what the library says to that. */
static inline void test_choose_device(int rank_on_node) {
  int devices = 0;
  if (rank_on_node > 0 && hipGetDeviceCount(&devices) == hipSuccess && devices > 1)
    choose_gpu(rank_on_node);
}
