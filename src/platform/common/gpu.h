/* What each GPU platform defines for common/gpu.c. */
#pragma once

#include "platform/platform.h"

/* Allocates device memory that peers may write while a kernel reads it. */
hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind);

/* Acts as rsm_device_reaches, but may give false for pageable memory. `last` is the address of the
 * range's last byte. */
bool rsm_gpu_has_mapped(uintptr_t first, uintptr_t last);
