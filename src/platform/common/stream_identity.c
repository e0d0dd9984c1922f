/* A stream's identity on the amd and cpu platforms. Their runtimes reuse a destroyed stream's
 * handle only after its work has ended, so the handle will do, except that all threads' own streams
 * share the handle hipStreamPerThread. */
#include <stdatomic.h>

#include "platform/platform.h"

uint64_t rsm_stream_identity(hipStream_t stream) {
  static atomic_uint_fast64_t threads;
  static _Thread_local uint64_t own_stream; /* It is odd, so it equals no handle. */
  if (stream != hipStreamPerThread)
    return (uintptr_t)stream;
  if (own_stream == 0)
    own_stream = 2 * atomic_fetch_add(&threads, 1) + 1;
  return own_stream;
}
