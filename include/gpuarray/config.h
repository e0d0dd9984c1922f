/* The version and export macros that the gpuarray headers share. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#define GPUARRAY_API_VERSION 2
#define GPUARRAY_PUBLIC __attribute__((visibility("default")))
