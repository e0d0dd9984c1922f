/* HIP's devices, and the hardware queues that their streams share. */
#include <stdio.h>
#include <string.h>

#include "device/residency.h"
#include "isa/wave.h"
#include "runtime/runtime.h"

static _Thread_local int current_device;

/* Each priority has its own queues, and a new stream takes the one that has fewest streams. */
struct rsm_cpu_hardware_queue *rsm_cpu_choose_queue(hipStream_t stream) {
  static struct rsm_cpu_hardware_queue queues[MOST_DEVICES][3][MOST_HARDWARE_QUEUES];
  if (!is_device(stream->device))
    return NULL;
  struct rsm_cpu_hardware_queue *first =
      queues[stream->device][1 + (stream->priority > 0) - (stream->priority < 0)];
  unsigned best = 0;
  unsigned fewest = UINT32_MAX;
  for (unsigned i = 0; i < settings()->hardware_queues; ++i) {
    unsigned users = 0;
    for (hipStream_t other = rsm_cpu_all_streams(); other; other = other->next)
      users += other->in_use && other->queue == first + i;
    if (users < fewest) {
      best = i;
      fewest = users;
    }
  }
  return first + best;
}

struct rsm_cpu_hardware_queue *engine_of(int device, unsigned engine) {
  static struct rsm_cpu_hardware_queue engines[MOST_DEVICES][MOST_ENGINES];
  return &engines[device][engine];
}

int device_of(hipStream_t stream) {
  return stream && stream != hipStreamPerThread ? stream->device : current_device;
}

static hipError_t check_device(int device) {
  return rsm_cpu_result(is_device(device) ? hipSuccess
                        : is_device(0)    ? hipErrorInvalidDevice
                                          : hipErrorNoDevice);
}

hipError_t hipInit(unsigned flags) { return flags ? checked(false) : check_device(0); }

hipError_t hipRuntimeGetVersion(int *runtimeVersion) {
  return ANSWER(runtimeVersion,
                settings()->rocm_major * 10000000 + settings()->rocm_minor * 100000);
}

hipError_t hipDriverGetVersion(int *driverVersion) { return hipRuntimeGetVersion(driverVersion); }

hipError_t hipGetDeviceCount(int *count) {
  return ANSWER(count, settings()->device_count) ?: check_device(0);
}

hipError_t hipGetDevice(int *deviceId) {
  return check_device(0) ?: ANSWER(deviceId, current_device);
}

hipError_t hipSetDevice(int deviceId) {
  if (is_device(deviceId))
    current_device = deviceId;
  return check_device(deviceId);
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  (void)flags;
  return check_device(0);
}

hipError_t hipDeviceReset(void) { return hipDeviceSynchronize(); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t *prop, int deviceId) {
  if (!prop || !is_device(deviceId))
    return check_device(deviceId) ?: checked(false);
  *prop = (hipDeviceProp_t){.name = "Software GPU",
                            .gcnArchName = "gfx942:sramecc+:xnack-",
                            .major = 9,
                            .minor = 4,
                            .totalGlobalMem = DEVICE_MEMORY_BYTES,
                            .sharedMemPerBlock = LDS_BYTES,
                            .sharedMemPerBlockOptin = LDS_BYTES,
                            .maxSharedMemoryPerMultiProcessor = LDS_BYTES,
                            .warpSize = LANES,
                            .maxThreadsPerBlock = 1024,
                            .maxThreadsDim = {1024, 1024, 1024},
                            .maxGridSize = {INT32_MAX, UINT16_MAX + 1, UINT16_MAX + 1},
                            .multiProcessorCount = (int)settings()->compute_units,
                            .maxThreadsPerMultiProcessor = WAVES_PER_UNIT * LANES,
                            .clockRate = CLOCK_KILOHERTZ,
                            .l2CacheSize = L2_LINES * LINE_BYTES,
                            .pciBusID = (int)pci_bus_of(deviceId),
                            .concurrentKernels = 1,
                            .cooperativeLaunch = 1,
                            .canMapHostMemory = 1,
                            .managedMemory = 1,
                            .unifiedAddressing = 1,
                            .isLargeBar = settings()->has_large_bar};
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *pi, hipDeviceAttribute_t attr, int deviceId) {
  hipDeviceProp_t all;
  if (hipGetDeviceProperties(&all, deviceId) != hipSuccess)
    return check_device(deviceId);
#define ATTRIBUTE(NAME, VALUE) \
  case hipDeviceAttribute##NAME: return ANSWER(pi, (int)(VALUE))
  switch (attr) {
    ATTRIBUTE(WarpSize, all.warpSize);
    ATTRIBUTE(MultiprocessorCount, all.multiProcessorCount);
    ATTRIBUTE(MaxThreadsPerBlock, all.maxThreadsPerBlock);
    ATTRIBUTE(MaxThreadsPerMultiProcessor, all.maxThreadsPerMultiProcessor);
    ATTRIBUTE(MaxSharedMemoryPerBlock, all.sharedMemPerBlock);
    ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, all.maxSharedMemoryPerMultiProcessor);
    ATTRIBUTE(MaxBlockDimX, all.maxThreadsDim[0]);
    ATTRIBUTE(MaxBlockDimY, all.maxThreadsDim[1]);
    ATTRIBUTE(MaxBlockDimZ, all.maxThreadsDim[2]);
    ATTRIBUTE(MaxGridDimX, all.maxGridSize[0]);
    ATTRIBUTE(MaxGridDimY, all.maxGridSize[1]);
    ATTRIBUTE(MaxGridDimZ, all.maxGridSize[2]);
    ATTRIBUTE(ComputeCapabilityMajor, all.major);
    ATTRIBUTE(ComputeCapabilityMinor, all.minor);
    ATTRIBUTE(ClockRate, all.clockRate);
    ATTRIBUTE(WallClockRate, WALL_CLOCK_KILOHERTZ);
    ATTRIBUTE(L2CacheSize, all.l2CacheSize);
    ATTRIBUTE(NumberOfXccs, L2_CACHES);
    ATTRIBUTE(PciBusId, all.pciBusID);
    ATTRIBUTE(PciDeviceId, all.pciDeviceID);
    ATTRIBUTE(PciDomainId, all.pciDomainID);
    ATTRIBUTE(ConcurrentKernels, all.concurrentKernels);
    ATTRIBUTE(CooperativeLaunch, all.cooperativeLaunch);
    ATTRIBUTE(CanMapHostMemory, all.canMapHostMemory);
    ATTRIBUTE(ManagedMemory, all.managedMemory);
    ATTRIBUTE(PageableMemoryAccess, all.pageableMemoryAccess);
    ATTRIBUTE(Integrated, all.integrated);
    ATTRIBUTE(IsLargeBar, all.isLargeBar);
  case hipDeviceAttributeFineGrainSupport: ATTRIBUTE(VirtualMemoryManagementSupported, 1);
  default: fail("hipDeviceGetAttribute: attribute %d is unknown here.", attr);
  }
}

hipError_t hipDeviceGetPCIBusId(char *pciBusId, int len, int device) {
  return check_device(device)
             ?: checked(pciBusId && len > 0 &&
                        snprintf(pciBusId, (size_t)len, "0000:%02x:00.0", pci_bus_of(device)) <
                            len);
}

hipError_t hipDeviceGetByPCIBusId(int *device, const char *pciBusId) {
  unsigned bus = 0;
  for (int each = 0; pciBusId && sscanf(pciBusId, "%*x:%x", &bus) == 1 && is_device(each); ++each)
    if (pci_bus_of(each) == bus)
      return ANSWER(device, each);
  return checked(false);
}

hipError_t hipDeviceCanAccessPeer(int *canAccessPeer, int deviceId, int peerDeviceId) {
  return check_device(deviceId)
             ?: check_device(peerDeviceId) ?: ANSWER(canAccessPeer, deviceId != peerDeviceId);
}

hipError_t hipDeviceEnablePeerAccess(int peerDeviceId, unsigned flags) {
  return flags ? checked(false) : check_device(peerDeviceId);
}

hipError_t hipDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
  if (leastPriority)
    *leastPriority = LEAST_PRIORITY;
  if (greatestPriority)
    *greatestPriority = GREATEST_PRIORITY;
  return hipSuccess;
}
