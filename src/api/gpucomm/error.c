/* Statuses and messages. libgpuarray keeps a failure's message for the program, and prints none. */
#include <pthread.h>

#include "api/gpucomm/context.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char process_message[RSM_GA_MESSAGE_BYTES];

static char *message_of(gpucontext *context) {
  return context ? context->message : process_message;
}

void rsm_ga_explain(gpucontext *context, const char *call_name, const char *format, ...) {
  char *message = message_of(context);
  va_list values;
  va_start(values, format);
  pthread_mutex_lock(&lock);
  int used = snprintf(message, RSM_GA_MESSAGE_BYTES, "%s: ", call_name);
  vsnprintf(message + used, (size_t)(RSM_GA_MESSAGE_BYTES - used), format, values);
  pthread_mutex_unlock(&lock);
  va_end(values);
}

const char *gpucontext_error(gpucontext *ctx, int err) {
  (void)err;
  return message_of(ctx);
}

const char *gpuarray_error_str(int err) {
  switch (err) {
  case GA_NO_ERROR: return "no error";
  case GA_MEMORY_ERROR: return "out of memory";
  case GA_VALUE_ERROR: return "an argument is out of range";
  case GA_IMPL_ERROR: return "the device's runtime failed";
  case GA_INVALID_ERROR: return "an argument is not valid";
  case GA_UNSUPPORTED_ERROR: return "not supported by this library";
  case GA_SYS_ERROR: return "a system call failed";
  case GA_RUN_ERROR: return "a program could not run";
  case GA_DEVSUP_ERROR: return "not supported by this device";
  case GA_READONLY_ERROR: return "the buffer is read-only";
  case GA_WRITEONLY_ERROR: return "the buffer is write-only";
  case GA_BLAS_ERROR: return "a BLAS call failed";
  case GA_UNALIGNED_ERROR: return "the data is misaligned";
  case GA_COPY_ERROR: return "a copy is needed, but not allowed";
  case GA_NODEV_ERROR: return "there is no device";
  case GA_MISC_ERROR: return "an error of no other kind";
  case GA_COMM_ERROR: return "communication between ranks failed";
  case GA_XLARGE_ERROR: return "the input is too large";
  case GA_LOAD_ERROR: return "a library could not be loaded";
  default: return "an unknown status";
  }
}
