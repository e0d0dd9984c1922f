/* The executor as a HIP device: its settings and its properties. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "executor/executor.h"
#include "executor/queue.h"
#include "platform/platform.h"

#define BLANKS " \t\r\n"

enum {
  CLOCK_KILOHERTZ = 1000000,
  THREADS_PER_MULTIPROCESSOR = RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR * RSM_CPU_MAX_THREADS
};

#define BUS_ID "0000:00:00.0"

int warpSize = 64;
uint64_t rocshmem_cpu_shuffle_seed;
bool rocshmem_cpu_checks;
bool rsm_cpu_holds_stopped_kernels;
static bool is_configured;
static char message_prefix[40];

void rsm_executor_set_pe(int pe, int n_pes, bool checks) {
  snprintf(message_prefix, sizeof message_prefix, "PE %d of %d: ", pe, n_pes);
  rocshmem_cpu_checks = checks;
}

void rsm_executor_hold_stopped_kernels(void) {
  __atomic_store_n(&rsm_cpu_holds_stopped_kernels, true, __ATOMIC_RELAXED);
}

void rsm_cpu_give_up(const char *problem) { rocshmem_cpu_fail("the CPU executor", problem); }

void rocshmem_cpu_fail(const char *where, const char *problem) {
  /* Many workgroups may meet the same fault. The lock stays taken, so only the first prints. */
  flockfile(stderr);
  /* fprintf may write a line in pieces, which would mix with other PEs' output. */
  char line[2048];
  snprintf(line, sizeof line, "rocshmem: error: %s%s: %s\n", message_prefix, where, problem);
  fputs(line, stderr);
  fflush(NULL);
  _exit(EXIT_FAILURE);
}

/* A kernel may run with no job, so the executor reads its own variables. */
static uint64_t read_number(const char *name, uint64_t unset, bool (*is_valid)(double),
                            const char *values) {
  const char *text = getenv(name);
  if (!text || !text[strspn(text, BLANKS)])
    return unset;
  char *end;
  const double number = strtod(text, &end);
  if (end[strspn(end, BLANKS)] || !is_valid(number)) {
    char problem[200];
    snprintf(problem, sizeof problem, "%s is \"%.64s\"; set it to %s.", name, text, values);
    rsm_cpu_give_up(problem);
  }
  return (uint64_t)number;
}

static bool is_wave_size(double number) { return number == 32 || number == 64; }

static bool is_seed(double number) {
  return number >= 0 && number < 0x1p53 && (double)(uint64_t)number == number;
}

static void read_variables(void) {
  warpSize =
      (int)read_number("ROCSHMEM_CPU_WAVE_SIZE", (uint64_t)warpSize, is_wave_size, "32 or 64");
  rocshmem_cpu_shuffle_seed = read_number("ROCSHMEM_CPU_SHUFFLE", 0, is_seed,
                                          "a seed from 1 to 2^53 - 1, or to 0 for no shuffling");
  is_configured = true;
}

void rsm_cpu_configure(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_variables);
}

/* The first such file sets the default, unless the executor has already started. */
bool rocshmem_cpu_fix_wave_size(int size, const char *file) {
  if (!is_configured && is_wave_size(size))
    warpSize = size;
  rsm_cpu_configure();
  if (size == warpSize)
    return true;
  char problem[200];
  snprintf(problem, sizeof problem,
           "it takes the wave size as the constant %d, but this process has waves of %d. Compile "
           "it with -DROCSHMEM_CPU_WAVE_SIZE=%d.",
           size, warpSize, warpSize);
  rocshmem_cpu_fail(file, problem);
}

static hipError_t store_result(int *result, int value) {
  if (!result)
    return rsm_cpu_require(false);
  *result = value;
  return hipSuccess;
}

hipError_t hipInit(unsigned flags) {
  rsm_cpu_configure();
  return rsm_cpu_result(flags ? hipErrorInvalidValue : hipSuccess);
}

hipError_t hipGetDeviceCount(int *count) { return store_result(count, 1); }

hipError_t hipGetDevice(int *device) { return store_result(device, 0); }

/* Programs pass their local rank, expecting a GPU for each. Every such number names the one CPU. */
hipError_t hipSetDevice(int device) {
  return device < 0 ? rsm_cpu_result(hipErrorInvalidDevice) : hipInit(0);
}

hipError_t hipDeviceReset(void) { return hipDeviceSynchronize(); }

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  if (!free_bytes || !total_bytes)
    return rsm_cpu_require(false);
  *free_bytes = (size_t)sysconf(_SC_AVPHYS_PAGES) * (size_t)getpagesize();
  *total_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize();
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  if (!properties || device < 0)
    return rsm_cpu_result(properties ? hipErrorInvalidDevice : hipErrorInvalidValue);
  rsm_cpu_configure();
  *properties = (hipDeviceProp_t){
      .name = "CPU executor",
      .gcnArchName = "cpu",
      .sharedMemPerBlock = RSM_CPU_SHARED_BYTES,
      .sharedMemPerBlockOptin = RSM_CPU_SHARED_BYTES,
      .sharedMemPerMultiprocessor =
          (size_t)RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR * RSM_CPU_SHARED_BYTES,
      .maxSharedMemoryPerMultiProcessor =
          (size_t)RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR * RSM_CPU_SHARED_BYTES,
      .regsPerBlock = RSM_CPU_MAX_THREADS * RSM_CPU_REGISTERS_PER_THREAD,
      .regsPerMultiprocessor = THREADS_PER_MULTIPROCESSOR * RSM_CPU_REGISTERS_PER_THREAD,
      .warpSize = warpSize,
      .memPitch = INT32_MAX,
      .totalConstMem = INT32_MAX,
      .maxThreadsPerBlock = RSM_CPU_MAX_THREADS,
      .maxThreadsDim = {RSM_CPU_MAX_THREADS, RSM_CPU_MAX_THREADS, RSM_CPU_MAX_THREADS},
      .maxGridSize = {INT32_MAX, UINT16_MAX, UINT16_MAX},
      .multiProcessorCount = RSM_CPU_MULTIPROCESSORS,
      .maxBlocksPerMultiProcessor = RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR,
      .maxThreadsPerMultiProcessor = THREADS_PER_MULTIPROCESSOR,
      .clockRate = CLOCK_KILOHERTZ,
      .clockInstructionRate = CLOCK_KILOHERTZ,
      /* These three describe no real memory. They are not 0, because programs divide by them. */
      .memoryClockRate = CLOCK_KILOHERTZ,
      .memoryBusWidth = 64,
      .l2CacheSize = 1 << 20,
      .asyncEngineCount = 1,
      .concurrentKernels = 1,
      .cooperativeLaunch = 1,
      .canMapHostMemory = 1,
      .canUseHostPointerForRegisteredMem = 1,
      .hostRegisterSupported = 1,
      .hostNativeAtomicSupported = 1,
      .unifiedAddressing = 1,
      .managedMemory = 1,
      .concurrentManagedAccess = 1,
      .memoryPoolsSupported = 1,
      .integrated = 1,
      .isLargeBar = 1,
  };
  size_t free_bytes;
  return hipMemGetInfo(&free_bytes, &properties->totalGlobalMem);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  hipError_t error = hipGetDeviceProperties(&properties, device);
  if (error != hipSuccess)
    return error;
  /* Kernels on AMD write to a register to flush the host data path. This word takes such writes. */
  static unsigned flush_word;
  unsigned *const flush_register = &flush_word;
#define PROPERTY_CASE(name, number, field) \
  case hipDeviceAttribute##name: return store_result(value, (int)properties.field);
  switch (attribute) {
    RSM_HIP_PROPERTIES(PROPERTY_CASE)
  case hipDeviceAttributePhysicalMultiProcessorCount:
    return store_result(value, RSM_CPU_MULTIPROCESSORS);
  case hipDeviceAttributeWallClockRate: return store_result(value, CLOCK_KILOHERTZ);
  case hipDeviceAttributeVirtualMemoryManagementSupported:
  case hipDeviceAttributeCanUseStreamWaitValue:
  case hipDeviceAttributeFineGrainSupport:
  case hipDeviceAttributeNumberOfXccs: return store_result(value, 1);
  case hipDeviceAttributeHdpMemFlushCntl:
  case hipDeviceAttributeHdpRegFlushCntl:
    return rsm_cpu_require(value &&
                           memcpy(value, (const void *)&flush_register, sizeof flush_register));
  }
  return rsm_cpu_require(false);
}

hipError_t hipDeviceGetPCIBusId(char *id, int length, int device) {
  if (!id || length < 1 || device < 0)
    return rsm_cpu_require(false);
  snprintf(id, (size_t)length, BUS_ID);
  return hipSuccess;
}

hipError_t hipDeviceGetByPCIBusId(int *device, const char *id) {
  return id && strcmp(id, BUS_ID) != 0 ? rsm_cpu_result(hipErrorInvalidDevice)
                                       : store_result(id ? device : NULL, 0);
}

/* Different numbers stand for different devices here, which share their one memory. */
hipError_t hipDeviceCanAccessPeer(int *can, int device, int peer) {
  return device < 0 || peer < 0 ? rsm_cpu_result(hipErrorInvalidDevice)
                                : store_result(can, device != peer);
}

hipError_t hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attribute, int device, int peer) {
  return device < 0 || peer < 0 || device == peer
             ? rsm_cpu_result(hipErrorInvalidDevice)
             : store_result(value, attribute != hipDevP2PAttrPerformanceRank);
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return peer < 0 ? rsm_cpu_result(hipErrorInvalidDevice) : rsm_cpu_require(flags == 0);
}

hipError_t hipDeviceDisablePeerAccess(int peer) { return hipDeviceEnablePeerAccess(peer, 0); }

/* These settings are kept, and have no effect. */
static _Atomic unsigned device_flags;
static _Atomic size_t limits[] = {[hipLimitStackSize] = RSM_CPU_STACK_BYTES,
                                  [hipLimitPrintfFifoSize] = 1 << 20,
                                  [hipLimitMallocHeapSize] = 8 << 20};

hipError_t hipSetDeviceFlags(unsigned flags) {
  device_flags = flags;
  return hipSuccess;
}

hipError_t hipGetDeviceFlags(unsigned *flags) {
  return store_result((int *)flags, (int)device_flags);
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  if (limit > hipLimitMallocHeapSize || (limit == hipLimitStackSize && value > RSM_CPU_STACK_BYTES))
    return rsm_cpu_require(false);
  limits[limit] = value;
  return hipSuccess;
}

hipError_t hipDeviceGetLimit(size_t *value, hipLimit_t limit) {
  if (!value || limit > hipLimitMallocHeapSize)
    return rsm_cpu_require(false);
  *value = limits[limit];
  return hipSuccess;
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference) {
  return rsm_cpu_require(preference <= hipFuncCachePreferEqual);
}

hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest) {
  if (least)
    *least = 0;
  if (greatest)
    *greatest = 0;
  return hipSuccess;
}

/* The executor has no hardware queues: each stream has its own thread. */
struct rsm_cpu_hardware_queue *rsm_cpu_choose_queue(hipStream_t stream) {
  (void)stream;
  return NULL;
}
