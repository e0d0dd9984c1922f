#pragma once

#include "platform/platform.h"

/* Each GPU platform's own way to allocate memory that peers may write while a kernel reads it. */
hipError_t rsm_gpu_allocate(void **base, size_t bytes, enum rsm_memory_kind kind);
