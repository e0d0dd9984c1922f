/* HIP's error calls. */
#include "executor/errors.h"

#include "platform/cpu/hip/error_list.h"

static _Thread_local hipError_t last_error;

hipError_t rsm_cpu_result(hipError_t error) {
  if (error != hipSuccess && error != hipErrorNotReady)
    last_error = error;
  return error;
}

hipError_t hipPeekAtLastError(void) { return last_error; }

hipError_t hipGetLastError(void) {
  hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}

const char *hipGetErrorName(hipError_t error) {
#define NAME_CASE(name, code, text) \
  case name: return #name;
  switch ((int)error) { RSM_CPU_ERRORS(NAME_CASE) }
  return "hipErrorUnknown";
}

const char *hipGetErrorString(hipError_t error) {
#define TEXT_CASE(name, code, text) \
  case name: return text;
  switch ((int)error) { RSM_CPU_ERRORS(TEXT_CASE) }
  return "unknown error";
}
