/* The host memory behind struct rsm_shared_memory. */
#pragma once

#include "platform/platform.h"

/* Host memory is an anonymous file that is mapped, and pinned for the device. These three work as
 * the rsm_shared functions of the same names do. */
hipError_t rsm_host_memory_create(struct rsm_shared_memory *memory, size_t bytes);
hipError_t rsm_host_memory_attach(struct rsm_shared_memory *memory);
void rsm_host_memory_release(struct rsm_shared_memory *memory);
