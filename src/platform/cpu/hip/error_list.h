/* HIP's errors, with their numbers and texts. */
#pragma once

#define RSM_CPU_ERRORS(X)                                                                      \
  X(hipSuccess, 0, "no error")                                                                 \
  X(hipErrorInvalidValue, 1, "invalid argument")                                               \
  X(hipErrorOutOfMemory, 2, "out of memory")                                                   \
  X(hipErrorNotInitialized, 3, "initialization error")                                         \
  X(hipErrorInvalidConfiguration, 9, "invalid grid, block or shared-memory size")              \
  X(hipErrorInvalidSymbol, 13, "invalid device symbol")                                        \
  X(hipErrorInvalidDevicePointer, 17, "invalid device pointer")                                \
  X(hipErrorInvalidDeviceFunction, 98, "invalid device function")                              \
  X(hipErrorNoDevice, 100, "no device")                                                        \
  X(hipErrorInvalidDevice, 101, "invalid device ordinal")                                      \
  X(hipErrorFileNotFound, 301, "the module cannot be loaded")                                  \
  X(hipErrorInvalidHandle, 400, "invalid resource handle")                                     \
  X(hipErrorIllegalState, 401, "the operation cannot be performed in the present state")       \
  X(hipErrorNotFound, 500, "named symbol not found")                                           \
  X(hipErrorNotReady, 600, "device not ready")                                                 \
  X(hipErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                   \
  X(hipErrorHostMemoryAlreadyRegistered, 712, "the memory is registered already")              \
  X(hipErrorHostMemoryNotRegistered, 713, "the memory is not registered")                      \
  X(hipErrorLaunchFailure, 719, "unspecified launch failure")                                  \
  X(hipErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch")           \
  X(hipErrorNotSupported, 801, "operation not supported")                                      \
  X(hipErrorStreamCaptureUnsupported, 900, "operation not permitted when stream is capturing") \
  X(hipErrorStreamCaptureIsolation, 905, "dependency created on work outside the capture")     \
  X(hipErrorUnknown, 999, "unknown error")
