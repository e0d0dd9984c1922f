/* Prints the values and layouts of the nccl.h that it is compiled with. */
#include <nccl.h>
#include <stddef.h>
#include <stdio.h>

#define SHOW(value) printf("%s %lld\n", #value, (long long)(value))
#define AT(field) SHOW(offsetof(ncclConfig_t, field))

int main(void) {
  const long long values[] = {ncclSuccess,
                              ncclUnhandledCudaError,
                              ncclSystemError,
                              ncclInternalError,
                              ncclInvalidArgument,
                              ncclInvalidUsage,
                              ncclRemoteError,
                              ncclInProgress,
                              ncclInt8,
                              ncclChar,
                              ncclUint8,
                              ncclInt32,
                              ncclInt,
                              ncclUint32,
                              ncclInt64,
                              ncclUint64,
                              ncclFloat16,
                              ncclHalf,
                              ncclFloat32,
                              ncclFloat,
                              ncclFloat64,
                              ncclDouble,
                              ncclBfloat16,
                              ncclFloat8e4m3,
                              ncclFloat8e5m2,
                              ncclNumTypes,
                              ncclSum,
                              ncclProd,
                              ncclMax,
                              ncclMin,
                              ncclAvg,
                              ncclNumOps,
                              ncclMaxRedOp,
                              ncclScalarDevice,
                              ncclScalarHostImmediate,
                              NCCL_SPLIT_NOCOLOR,
                              NCCL_SHRINK_DEFAULT,
                              NCCL_SHRINK_ABORT,
                              NCCL_WIN_COLL_SYMMETRIC,
                              NCCL_CONFIG_UNDEF_INT};
  for (size_t i = 0; i < sizeof values / sizeof *values; ++i)
    printf("%zu: %lld\n", i, values[i]);
  const ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  const ncclSimInfo_t estimate = NCCL_SIM_INFO_INITIALIZER;
  SHOW(config.magic);
  SHOW(estimate.magic);
  SHOW(sizeof(ncclUniqueId));
  SHOW(sizeof(ncclRedOp_t));
  SHOW(NCCL_VERSION(2, 8, 3) + NCCL_VERSION(2, 9, 1));
  AT(blocking);
  AT(maxCTAs);
  AT(netName);
  AT(commName);
  AT(nvlinkCentricSched);
}
