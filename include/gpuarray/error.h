/* The status of a gpuarray call. gpucontext_error gives the details. */
#pragma once

#include <gpuarray/config.h>

#ifdef __cplusplus
extern "C" {
#endif

enum ga_error {
  GA_NO_ERROR,
  GA_MEMORY_ERROR,
  GA_VALUE_ERROR,
  GA_IMPL_ERROR,
  GA_INVALID_ERROR,
  GA_UNSUPPORTED_ERROR,
  GA_SYS_ERROR,
  GA_RUN_ERROR,
  GA_DEVSUP_ERROR,
  GA_READONLY_ERROR,
  GA_WRITEONLY_ERROR,
  GA_BLAS_ERROR,
  GA_UNALIGNED_ERROR,
  GA_COPY_ERROR,
  GA_NODEV_ERROR,
  GA_MISC_ERROR,
  GA_COMM_ERROR,
  GA_XLARGE_ERROR,
  GA_LOAD_ERROR
};

/** Returns a static string that describes `err`, which may have any value. */
GPUARRAY_PUBLIC const char *gpuarray_error_str(int err);

#ifdef __cplusplus
}
#endif
