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

enum { CLOCK_KILOHERTZ = 1000000 };

int warpSize = 64;
uint64_t rocshmem_cpu_shuffle_seed;
bool rocshmem_cpu_checks;
static char message_prefix[40];

void rsm_executor_set_pe(int pe, int n_pes, bool checks) {
  snprintf(message_prefix, sizeof message_prefix, "PE %d of %d: ", pe, n_pes);
  rocshmem_cpu_checks = checks;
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
  warpSize = (int)read_number("ROCSHMEM_CPU_WAVE_SIZE", 64, is_wave_size, "32 or 64");
  rocshmem_cpu_shuffle_seed = read_number("ROCSHMEM_CPU_SHUFFLE", 0, is_seed,
                                          "a seed from 1 to 2^53 - 1, or to 0 for no shuffling");
}

void rsm_cpu_configure(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_variables);
}

static hipError_t store_result(int *result, int value) {
  if (!result)
    return rsm_cpu_result(hipErrorInvalidValue);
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
    return rsm_cpu_result(hipErrorInvalidValue);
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
      .warpSize = warpSize,
      .maxThreadsPerBlock = RSM_CPU_MAX_THREADS,
      .maxThreadsDim = {RSM_CPU_MAX_THREADS, RSM_CPU_MAX_THREADS, RSM_CPU_MAX_THREADS},
      .maxGridSize = {INT32_MAX, UINT16_MAX, UINT16_MAX},
      .multiProcessorCount = RSM_CPU_MULTIPROCESSORS,
      .maxThreadsPerMultiProcessor = RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR * RSM_CPU_MAX_THREADS,
      .clockRate = CLOCK_KILOHERTZ,
      .concurrentKernels = 1,
      .canMapHostMemory = 1,
      .managedMemory = 1,
      .integrated = 1,
  };
  size_t free_bytes;
  return hipMemGetInfo(&free_bytes, &properties->totalGlobalMem);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  hipError_t error = hipGetDeviceProperties(&properties, device);
  if (error != hipSuccess)
    return error;
  switch (attribute) {
  case hipDeviceAttributeWarpSize: return store_result(value, properties.warpSize);
  case hipDeviceAttributeMultiprocessorCount:
    return store_result(value, properties.multiProcessorCount);
  case hipDeviceAttributeMaxThreadsPerBlock:
    return store_result(value, properties.maxThreadsPerBlock);
  case hipDeviceAttributeMaxThreadsPerMultiProcessor:
    return store_result(value, properties.maxThreadsPerMultiProcessor);
  case hipDeviceAttributeMaxSharedMemoryPerBlock:
    return store_result(value, (int)properties.sharedMemPerBlock);
  case hipDeviceAttributeClockRate:
  case hipDeviceAttributeWallClockRate: return store_result(value, properties.clockRate);
  case hipDeviceAttributeCooperativeLaunch:
    return store_result(value, properties.cooperativeLaunch);
  case hipDeviceAttributePageableMemoryAccess:
    return store_result(value, properties.pageableMemoryAccess);
  }
  return rsm_cpu_result(hipErrorInvalidValue);
}

hipError_t hipDeviceGetPCIBusId(char *id, int length, int device) {
  if (!id || length < 1 || device < 0)
    return rsm_cpu_result(hipErrorInvalidValue);
  snprintf(id, (size_t)length, "0000:00:00.0");
  return hipSuccess;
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

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel) {
  if (!attributes || !kernel)
    return rsm_cpu_result(hipErrorInvalidValue);
  *attributes = (hipFuncAttributes){RSM_CPU_MAX_THREADS, RSM_CPU_SHARED_BYTES};
  return hipSuccess;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                        int threads, size_t shared_bytes) {
  bool fits = threads <= RSM_CPU_MAX_THREADS && shared_bytes <= RSM_CPU_SHARED_BYTES;
  return store_result(kernel && threads > 0 ? blocks : NULL,
                      fits ? RSM_CPU_WORKGROUPS_PER_MULTIPROCESSOR : 0);
}
