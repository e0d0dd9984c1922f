/* Shared memory in a nameless file, pinned for the device. */
#pragma once

#include "platform/platform.h"

hipError_t rsm_host_memory_create(struct rsm_shared_memory *memory, size_t bytes);
hipError_t rsm_host_memory_attach(struct rsm_shared_memory *memory);
void rsm_host_memory_release(struct rsm_shared_memory *memory);
