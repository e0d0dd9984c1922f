/* Contexts and their properties, and the messages of failures, which a context keeps. */
#include <stdlib.h>
#include <string.h>

#include "api/gpucomm/objects.h"
#include "platform/common/streams.h"

enum { FIRST_USABLE_DEVICE = -1 };

/* Only the device has an effect. The other properties are checked, and then ignored. */
struct _gpucontext_props {
  int device;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char process_message[RSM_GA_MESSAGE_BYTES]; /* for failures that have no context */

static char *message_of(gpucontext *context) {
  return context ? context->message : process_message;
}

void rsm_ga_set_message(gpucontext *context, const char *call_name, const char *format, ...) {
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

static int check_props(const void *props, const char *call_name) {
  return props ? 0 : RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, call_name, "the properties are null.");
}

int gpucontext_props_new(gpucontext_props **res) {
  if (!res)
    return RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, __func__, "res is null.");
  *res = rsm_allocate(1, sizeof **res);
  (*res)->device = FIRST_USABLE_DEVICE;
  return 0;
}

void gpucontext_props_del(gpucontext_props *p) { free(p); }

int gpucontext_props_cuda_dev(gpucontext_props *p, int devno) {
  if (p)
    p->device = devno;
  return check_props(p, __func__);
}

int gpucontext_props_opencl_dev(gpucontext_props *p, int platno, int devno) {
  if (p)
    p->device = (int)((unsigned)platno << 16 | (unsigned)devno);
  return check_props(p, __func__);
}

int gpucontext_props_sched(gpucontext_props *p, int sched) {
  if (sched < GA_CTX_SCHED_AUTO || sched > GA_CTX_SCHED_MULTI)
    return RSM_GA_REFUSE(NULL, GA_INVALID_ERROR, __func__,
                         "sched is %d, but must be GA_CTX_SCHED_AUTO, _SINGLE or _MULTI.", sched);
  return check_props(p, __func__);
}

int gpucontext_props_set_single_stream(gpucontext_props *p) { return check_props(p, __func__); }

int gpucontext_props_kernel_cache(gpucontext_props *p, const char *path) {
  (void)path;
  return check_props(p, __func__);
}

int gpucontext_props_alloc_cache(gpucontext_props *p, size_t initial, size_t max) {
  if (initial > max)
    return RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, __func__,
                         "initial is %zu, but must not exceed max, which is %zu.", initial, max);
  return check_props(p, __func__);
}

int rsm_ga_enter(const gpucontext *context) {
  int previous = context->device;
  (void)hipGetDevice(&previous);
  (void)hipSetDevice(context->device);
  return previous;
}

int rsm_ga_leave(gpucontext *context, int previous_device, hipError_t error,
                 const char *call_name) {
  if (previous_device != context->device)
    (void)hipSetDevice(previous_device);
  if (error == hipSuccess)
    return 0;
  (void)hipGetLastError(); /* The error must not fail the program's next check too. */
  return RSM_GA_REFUSE(context, error == hipErrorOutOfMemory ? GA_MEMORY_ERROR : GA_IMPL_ERROR,
                       call_name, "device %d failed: %s (%s).", context->device,
                       hipGetErrorString(error), hipGetErrorName(error));
}

int rsm_ga_synchronize(gpucontext *context, const char *call_name) {
  int previous = rsm_ga_enter(context);
  return rsm_ga_leave(context, previous, hipStreamSynchronize(context->stream), call_name);
}

static int check_backend(const char *name, const char *call_name) {
  if (name && (strcmp(name, "cuda") == 0 || strcmp(name, "hip") == 0))
    return 0;
  return RSM_GA_REFUSE(
      NULL, name && strcmp(name, "opencl") == 0 ? GA_UNSUPPORTED_ERROR : GA_INVALID_ERROR,
      call_name, "this library has no back end \"%s\". Give \"hip\" or \"cuda\".",
      name ? name : "(null)");
}

static int open_stream(gpucontext *context, int device, const char *call_name) {
  context->device = device;
  int previous = rsm_ga_enter(context);
  hipError_t error = hipSetDevice(device);
  if (error == hipSuccess)
    error = rsm_create_stream(&context->stream, RSM_STREAM_WAITS_FOR_PEERS);
  if (error == hipSuccess &&
      (error = rsm_blocking_copier_open(&context->copier, device, context->stream)) != hipSuccess)
    (void)hipStreamDestroy(context->stream);
  int status = rsm_ga_leave(context, previous, error, call_name);
  return status == 0 ? 0
                     : RSM_GA_REFUSE(NULL, status, call_name, "cannot use device %d: %s.", device,
                                     hipGetErrorString(error));
}

static int open_device(gpucontext *context, int wanted, const char *call_name) {
  int devices = 0;
  if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
    (void)hipGetLastError();
    return RSM_GA_REFUSE(NULL, GA_NODEV_ERROR, call_name,
                         "there is no GPU. Check with rocshmem_info, or use the cpu build.");
  }
  if (wanted >= 0 && wanted < devices)
    return open_stream(context, wanted, call_name);
  if (wanted != FIRST_USABLE_DEVICE)
    return RSM_GA_REFUSE(NULL, GA_IMPL_ERROR, call_name,
                         "there is no device %d. Give one from 0 to %d.", wanted, devices - 1);
  for (int device = 0; device < devices; ++device)
    if (open_stream(context, device, call_name) == 0)
      return 0;
  return GA_NODEV_ERROR;
}

int gpucontext_init(gpucontext **res, const char *name, gpucontext_props *props) {
  int device = props ? props->device : FIRST_USABLE_DEVICE;
  gpucontext_props_del(props);
  if (!res)
    return RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, __func__, "res is null.");
  *res = NULL;
  int status = check_backend(name, __func__);
  if (status != 0)
    return status;
  struct rsm_config config;
  if (rsm_config_read(&config, __func__) != RSM_OK)
    return RSM_GA_REFUSE(NULL, GA_VALUE_ERROR, __func__,
                         "a ROCSHMEM_ variable has a bad value. Standard error says which.");

  gpucontext *context = rsm_allocate(1, sizeof *context);
  context->staging_bytes = (size_t)config.gpucomm_staging.value;
  context->shared_kind = (enum rsm_memory_kind)config.heap_allocator.value;
  if ((status = open_device(context, device, __func__)) != 0) {
    free(context);
    return status;
  }
  context->message[0] = '\0'; /* An earlier device may have been unusable. */
  *res = rsm_ga_retain(context);
  return 0;
}

void gpucontext_deref(gpucontext *ctx) {
  if (!ctx || --ctx->references > 0)
    return;
  int previous = rsm_ga_enter(ctx);
  rsm_blocking_copier_close(ctx->copier);
  rsm_ga_leave(ctx, previous, hipStreamDestroy(ctx->stream), __func__);
  free(ctx);
}
