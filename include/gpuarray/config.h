/* What every gpuarray header needs. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#define GPUARRAY_API_VERSION 2
#define GPUARRAY_PUBLIC __attribute__((visibility("default")))
