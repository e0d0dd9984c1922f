/* What the files of the HIP and HSA interfaces share. */
#pragma once

#include "device/host.h"
#include "device/ranges.h"
#include "executor/queue.h"

#define DEVICE_MEMORY_BYTES ((size_t)16 << 30)

enum { GREATEST_PRIORITY = -1, LEAST_PRIORITY = 1 };

/* The first two serve the link to the host, one for each direction. The rest serve xGMI. */
enum { TO_DEVICE_ENGINE, TO_HOST_ENGINE };

/* A copy engine's ring. rsm_cpu_lock guards it. */
struct rsm_cpu_hardware_queue *engine_of(int device, unsigned engine);

static inline bool is_device(int device) {
  return device >= 0 && device < settings()->device_count;
}

static inline unsigned pci_bus_of(int device) {
  return 0x10 + (unsigned)settings()->physical[device];
}

static inline hipError_t checked(bool is_valid) {
  return rsm_cpu_result(is_valid ? hipSuccess : hipErrorInvalidValue);
}

/* Stores `value` where `result` points, unless that is null. */
#define ANSWER(result, value) checked((result) && (*(result) = (value), true))

int device_of(hipStream_t stream);

/* Counts device memory for hipMemGetInfo. False if too little is left. */
bool charge_memory(int device, ptrdiff_t bytes);

/* Gives a kernel's or a variable's twin on a device, or null. */
const struct kernel *kernel_of(const void *host_function, int device);
char *variable_of(const void *host_variable, int device, size_t *bytes);
