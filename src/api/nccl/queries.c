/* The queries, the memory calls, and the calls that this library cannot honour. */
#include <string.h>

#include "api/nccl/objects.h"
#include "coll/stream/checks.h"

ncclResult_t ncclGetVersion(int *version) {
  RSM_NCCL_REQUIRE(version);
  *version = NCCL_VERSION_CODE;
  return ncclSuccess;
}

ncclResult_t ncclCommCount(ncclComm_t comm, int *count) {
  RSM_NCCL_REQUIRE(count);
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  *count = comm->base.world->n_pes;
  return rsm_nccl_leave(comm, ncclSuccess);
}

ncclResult_t ncclCommUserRank(ncclComm_t comm, int *rank) {
  RSM_NCCL_REQUIRE(rank);
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  *rank = comm->base.world->pe;
  return rsm_nccl_leave(comm, ncclSuccess);
}

ncclResult_t ncclCommCuDevice(ncclComm_t comm, int *device) {
  RSM_NCCL_REQUIRE(device);
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  *device = comm->base.world->device;
  return rsm_nccl_leave(comm, ncclSuccess);
}

/* Zeros in the later fields say that there is no device interface. */
ncclResult_t ncclCommQueryProperties(ncclComm_t comm, struct rsm_nccl_properties *properties) {
  RSM_NCCL_REQUIRE(properties);
  if (properties->magic != NCCL_API_MAGIC || properties->size < sizeof *properties)
    return RSM_NCCL_REFUSE(
        ncclInvalidUsage, __func__,
        "the properties are not initialised. Start from NCCL_COMM_PROPERTIES_INITIALIZER.");
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, __func__));
  const struct rsm_world *world = comm->base.world;
  memset(properties + 1, 0, properties->size - sizeof *properties);
  properties->rank = world->pe;
  properties->ranks = world->n_pes;
  properties->device = world->device;
  properties->nvml_device = -1;
  return rsm_nccl_leave(comm, ncclSuccess);
}

static ncclResult_t result_of(hipError_t error, const char *call_name, const char *action) {
  rsm_forget_errors();
  if (rsm_device_refuse(error, call_name, action) == RSM_OK)
    return ncclSuccess;
  (void)hipGetLastError(); /* It has been reported, and must not fail the program's next check. */
  return rsm_nccl_keep_error(ncclUnhandledCudaError);
}

ncclResult_t ncclMemAlloc(void **pointer, size_t bytes) {
  RSM_NCCL_REQUIRE(pointer);
  return result_of(hipMalloc(pointer, bytes), __func__, "allocate the memory");
}

ncclResult_t ncclMemFree(void *pointer) {
  return result_of(hipFree(pointer), __func__, "free the memory");
}

static ncclResult_t check_range(ncclComm_t comm, const void *buffer, size_t bytes,
                                const char *call_name) {
  RSM_NCCL_TRY(rsm_nccl_enter_started(comm, call_name));
  const struct rsm_call call = rsm_comm_call(&comm->base, call_name);
  const struct rsm_device_scope scope = rsm_device_enter(call.world);
  const rsm_status status =
      bytes == 0 ? RSM_OK : rsm_check_stream_buffer(&call, call.world->stream, buffer, bytes);
  rsm_device_leave(call.world, scope);
  return rsm_nccl_leave(comm, rsm_nccl_result(comm, status, ncclInvalidArgument));
}

/* A registration holds nothing, so its handle is the buffer's address. */
ncclResult_t ncclCommRegister(ncclComm_t comm, void *buffer, size_t bytes, void **handle) {
  RSM_NCCL_REQUIRE(handle);
  RSM_NCCL_TRY(check_range(comm, buffer, bytes, __func__));
  *handle = buffer;
  return ncclSuccess;
}

ncclResult_t ncclCommDeregister(ncclComm_t comm, void *handle) {
  return check_range(comm, handle, 0, __func__);
}

ncclResult_t ncclCommWindowRegister(ncclComm_t comm, void *buffer, size_t bytes,
                                    ncclWindow_t *window, int flags) {
  (void)flags;
  RSM_NCCL_REQUIRE(window);
  RSM_NCCL_TRY(check_range(comm, buffer, bytes, __func__));
  *window = buffer;
  return ncclSuccess;
}

ncclResult_t ncclCommWindowDeregister(ncclComm_t comm, ncclWindow_t window) {
  return check_range(comm, window, 0, __func__);
}

static ncclResult_t refuse_device_interface(const char *call_name) {
  return RSM_NCCL_REFUSE(ncclInvalidUsage, call_name,
                         "this library does not have NCCL's device interface. Kernels can "
                         "communicate through <rocshmem/rocshmem.hpp> instead.");
}

ncclResult_t ncclDevCommCreate(ncclComm_t comm, const void *requirements, void *device_comm) {
  (void)comm, (void)requirements, (void)device_comm;
  return refuse_device_interface(__func__);
}

ncclResult_t ncclDevCommDestroy(ncclComm_t comm, const void *device_comm) {
  (void)comm, (void)device_comm;
  return refuse_device_interface(__func__);
}

static ncclResult_t refuse_algorithm_query(const char *call_name) {
  return RSM_NCCL_REFUSE(ncclInvalidUsage, call_name,
                         "this library runs none of RCCL's algorithms, and so cannot name one.");
}

ncclResult_t rcclGetAlgoInfo(void) { return refuse_algorithm_query(__func__); }

ncclResult_t rcclGetAlgoName(void) { return refuse_algorithm_query(__func__); }

ncclResult_t rcclGetProtocolName(void) { return refuse_algorithm_query(__func__); }

ncclResult_t rcclSymKGetInfo(void) { return refuse_algorithm_query(__func__); }
