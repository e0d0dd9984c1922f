/* HIP's errors, with their numbers and texts. */
#pragma once

#define RSM_CPU_ERRORS(X)                                                                      \
  X(hipSuccess, 0, "no error")                                                                 \
  X(hipErrorInvalidValue, 1, "invalid argument")                                               \
  X(hipErrorOutOfMemory, 2, "out of memory")                                                   \
  X(hipErrorNotInitialized, 3, "initialization error")                                         \
  X(hipErrorDeinitialized, 4, "the runtime has shut down")                                     \
  X(hipErrorInvalidConfiguration, 9, "invalid grid, block or shared-memory size")              \
  X(hipErrorInvalidPitchValue, 12, "invalid pitch")                                            \
  X(hipErrorInvalidSymbol, 13, "invalid device symbol")                                        \
  X(hipErrorInvalidDevicePointer, 17, "invalid device pointer")                                \
  X(hipErrorInvalidMemcpyDirection, 21, "invalid direction of a copy")                         \
  X(hipErrorInsufficientDriver, 35, "the driver is too old")                                   \
  X(hipErrorInvalidDeviceFunction, 98, "invalid device function")                              \
  X(hipErrorNoDevice, 100, "no device")                                                        \
  X(hipErrorInvalidDevice, 101, "invalid device ordinal")                                      \
  X(hipErrorInvalidImage, 200, "invalid module image")                                         \
  X(hipErrorInvalidContext, 201, "invalid device context")                                     \
  X(hipErrorNoBinaryForGpu, 209, "no code for this device")                                    \
  X(hipErrorUnsupportedLimit, 215, "unsupported limit")                                        \
  X(hipErrorPeerAccessUnsupported, 217, "peer access is not supported")                        \
  X(hipErrorFileNotFound, 301, "the module cannot be loaded")                                  \
  X(hipErrorInvalidHandle, 400, "invalid resource handle")                                     \
  X(hipErrorIllegalState, 401, "the operation cannot be performed in the present state")       \
  X(hipErrorNotFound, 500, "named symbol not found")                                           \
  X(hipErrorNotReady, 600, "device not ready")                                                 \
  X(hipErrorIllegalAddress, 700, "illegal memory access")                                      \
  X(hipErrorLaunchOutOfResources, 701, "too many resources requested for a launch")            \
  X(hipErrorLaunchTimeOut, 702, "the launch timed out")                                        \
  X(hipErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                   \
  X(hipErrorPeerAccessNotEnabled, 705, "peer access is not enabled")                           \
  X(hipErrorAssert, 710, "an assertion failed in a kernel")                                    \
  X(hipErrorHostMemoryAlreadyRegistered, 712, "the memory is registered already")              \
  X(hipErrorHostMemoryNotRegistered, 713, "the memory is not registered")                      \
  X(hipErrorLaunchFailure, 719, "unspecified launch failure")                                  \
  X(hipErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch")           \
  X(hipErrorNotSupported, 801, "operation not supported")                                      \
  X(hipErrorStreamCaptureUnsupported, 900, "operation not permitted when stream is capturing") \
  X(hipErrorStreamCaptureInvalidated, 901, "an earlier error has ruined the capture")          \
  X(hipErrorStreamCaptureIsolation, 905, "dependency created on work outside the capture")     \
  X(hipErrorCapturedEvent, 907, "the event was recorded in a capture")                         \
  X(hipErrorGraphExecUpdateFailure, 910, "the graph cannot be updated")                        \
  X(hipErrorUnknown, 999, "unknown error")
