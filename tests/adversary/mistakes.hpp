// Kernels with mistakes that the CPU executor should bring out.
#pragma once

#include <hip/hip_runtime.h>

#include <rocshmem/rocshmem.hpp>

#define NAMED(kernel) #kernel, kernel

// ordering.hip
void run_exchanges();

// groups.hip. False if it has no such kernel.
bool launch_mistake(const char *name);
