/* For runtimes that hand a destroyed stream's handle to a new one only once its work has ended. */
#include <stdatomic.h>

#include "platform/platform.h"

uint64_t rsm_stream_identity(hipStream_t stream) {
  static atomic_uint_fast64_t threads;
  static _Thread_local uint64_t own_stream; /* odd, unlike any handle */
  if (stream != hipStreamPerThread)
    return (uintptr_t)stream;
  if (own_stream == 0)
    own_stream = 2 * atomic_fetch_add(&threads, 1) + 1;
  return own_stream;
}
