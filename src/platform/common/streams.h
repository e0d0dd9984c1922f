/* Creates the library's own streams. On AMD the streams of one priority share a few hardware
 * queues, each of which runs in order. The library therefore avoids the default priority, where its
 * work could queue behind a program's kernel that waits for that work. */
#pragma once

#include <hip/hip_runtime_api.h>

enum rsm_stream_use {
  RSM_STREAM_NEVER_WAITS,    /* It gets the greatest priority. */
  RSM_STREAM_WAITS_FOR_PEERS /* It gets the least, so that it cannot hold up the other kind. */
};

static inline hipError_t rsm_create_stream(hipStream_t *stream, enum rsm_stream_use use) {
  int least = 0;
  int greatest = 0;
  hipError_t error = hipDeviceGetStreamPriorityRange(&least, &greatest);
  return error != hipSuccess
             ? error
             : hipStreamCreateWithPriority(stream, hipStreamNonBlocking,
                                           use == RSM_STREAM_NEVER_WAITS ? greatest : least);
}
