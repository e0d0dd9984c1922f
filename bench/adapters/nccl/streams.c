/* The calls of bench_streams, made with NCCL, RCCL or, if IS_OURS, this library's NCCL interface.
 * Its symmetric memory is a window. */
#include NCCL_HEADER
#include <mpi.h>

#include "streams/adapter.h"
#include "support.h"

#define HAS_WINDOWS (NCCL_VERSION_CODE >= NCCL_VERSION(2, 27, 0))
#define HAS_ALLTOALL (IS_OURS || NCCL_VERSION_CODE >= NCCL_VERSION(2, 28, 0))
#define REQUIRE(call) (succeeds((call), #call) ? (void)0 : (void)MPI_Abort(MPI_COMM_WORLD, 1))

const char adapter_name[] = "nccl";

static ncclComm_t comm;
static int rank, ranks;
static float *barrier_word;

static bool succeeds(ncclResult_t result, const char *call) {
  if (result != ncclSuccess)
    fprintf(stderr, "bench: %s: %s. %s\n", call, ncclGetErrorString(result),
            ncclGetLastError(comm));
  return result == ncclSuccess;
}

static void set_default(const char *name, const char *value) {
  setenv(name, value, /*overwrite=*/0);
}

static int ranks_on_node(void) {
  MPI_Comm node;
  int count = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &count);
  MPI_Comm_free(&node);
  return count;
}

static void stay_on_loopback(void) {
  set_default("NCCL_SOCKET_IFNAME", "lo");
  set_default("NCCL_IB_DISABLE", "1");
  set_default("NCCL_RAS_ENABLE", "0");
}

/* The ranks' kernels wait for each other, so all must fit the GPU at once. */
static void share_gpu(int sharers) {
  enum { WORKGROUPS_ON_GPU = 128 };
  char workgroups[16];
  snprintf(workgroups, sizeof workgroups, "%d", WORKGROUPS_ON_GPU / sharers);
  set_default("NCCL_MULTI_RANK_GPU_ENABLE", "1");
  set_default("NCCL_MAX_CTAS", workgroups);
  set_default("NCCL_NVLS_ENABLE", "0");
}

static double free_mebibytes(void) {
  size_t free_bytes = 0;
  size_t all_bytes = 0;
  CHECK_HIP(hipDeviceSynchronize());
  MPI_Barrier(MPI_COMM_WORLD);
  CHECK_HIP(hipMemGetInfo(&free_bytes, &all_bytes));
  MPI_Barrier(MPI_COMM_WORLD);
  return (double)free_bytes / (1 << 20);
}

/* The first call counts too, since a library may connect in it. */
static void time_start(ncclUniqueId id, int sharers) {
  const double free_before = free_mebibytes();
  const double started = MPI_Wtime();
  REQUIRE(ncclCommInitRank(&comm, ranks, id, rank));
  adapter_barrier(NULL);
  const double taken = free_before - free_mebibytes();
  if (rank == 0)
    printf("result start_us %.0f\nresult device_mib %.1f\n", (MPI_Wtime() - started) * 1e6,
           taken > 0 ? taken / sharers : 0);
}

const char *adapter_start(size_t symmetric_bytes) {
  (void)symmetric_bytes;
  int gpus = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  CHECK_HIP(hipGetDeviceCount(&gpus));
  const int neighbours = ranks_on_node();
  int sharers = (neighbours + gpus - 1) / gpus;
  MPI_Allreduce(MPI_IN_PLACE, &sharers, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  if (!IS_OURS && sharers > 1 && NCCL_VERSION_CODE < NCCL_VERSION(2, 30, 0))
    return "ranks can share a GPU only from NCCL 2.30; name a newer one in ROCSHMEM_NCCL_ROOT";
  if (sharers > 1)
    share_gpu(sharers);
  if (neighbours == ranks)
    stay_on_loopback();
  /* This spares NCCL's graphs their event nodes. It is allowed because the harness makes no call
   * while a graph is running. */
  set_default("NCCL_GRAPH_MIXING_SUPPORT", "0");

  ncclUniqueId id;
  if (rank == 0)
    REQUIRE(ncclGetUniqueId(&id));
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  CHECK_HIP(hipMalloc((void **)&barrier_word, sizeof *barrier_word));
  CHECK_HIP(hipMemset(barrier_word, 0, sizeof *barrier_word));
  time_start(id, sharers);
  return NULL;
}

void adapter_stop(void) {
  REQUIRE(ncclCommDestroy(comm));
  CHECK_HIP(hipFree(barrier_word));
}

const char *adapter_lacks(enum collective collective, bool symmetric) {
  if (collective == BFLOAT16_SUM_RMSNORM)
    return "NCCL has no such call";
  return symmetric && !HAS_WINDOWS ? "windows came with NCCL 2.27" : NULL;
}

#if HAS_WINDOWS
static ncclWindow_t window;

void *adapter_allocate(size_t bytes) {
  void *block = NULL;
  REQUIRE(ncclMemAlloc(&block, bytes));
  REQUIRE(ncclCommWindowRegister(comm, block, bytes, &window, NCCL_WIN_COLL_SYMMETRIC));
  return block;
}

void adapter_release(void *block) {
  REQUIRE(ncclCommWindowDeregister(comm, window));
  REQUIRE(ncclMemFree(block));
}
#else
void *adapter_allocate(size_t bytes) {
  (void)bytes;
  return NULL;
}

void adapter_release(void *block) { (void)block; }
#endif

/* NCCL has no barrier, but no rank ends a sum before all have started it. */
void adapter_barrier(hipStream_t stream) {
  REQUIRE(ncclAllReduce(barrier_word, barrier_word, 1, ncclFloat, ncclSum, comm, stream));
}

static ncclResult_t alltoall(const struct operands *o) {
#if HAS_ALLTOALL
  return ncclAlltoAll(o->source, o->dest, o->bytes, ncclChar, comm, o->stream);
#else
  REQUIRE(ncclGroupStart());
  for (int peer = 0; peer < ranks; ++peer) {
    const size_t block = peer * o->bytes;
    REQUIRE(ncclSend((const char *)o->source + block, o->bytes, ncclChar, peer, comm, o->stream));
    REQUIRE(ncclRecv((char *)o->dest + block, o->bytes, ncclChar, peer, comm, o->stream));
  }
  return ncclGroupEnd();
#endif
}

static ncclResult_t ring(const struct operands *o) {
  REQUIRE(ncclGroupStart());
  REQUIRE(ncclSend(o->source, o->bytes, ncclChar, (rank + 1) % ranks, comm, o->stream));
  REQUIRE(ncclRecv(o->dest, o->bytes, ncclChar, (rank + ranks - 1) % ranks, comm, o->stream));
  return ncclGroupEnd();
}

static ncclResult_t enqueue(enum collective collective, const struct operands *o) {
  const size_t halves = o->bytes / sizeof(uint16_t);
  const size_t floats = o->bytes / sizeof(float);
  switch (collective) {
  case BFLOAT16_SUM:
    return ncclAllReduce(o->source, o->dest, halves, ncclBfloat16, ncclSum, comm, o->stream);
  case FLOAT_SUM:
    return ncclAllReduce(o->source, o->dest, floats, ncclFloat, ncclSum, comm, o->stream);
  case FLOAT_SUM_SCATTER:
    return ncclReduceScatter(o->source, o->dest, floats, ncclFloat, ncclSum, comm, o->stream);
  case RING: return ring(o);
  case ALLTOALL: return alltoall(o);
  case FCOLLECT: return ncclAllGather(o->source, o->dest, floats, ncclFloat, comm, o->stream);
  case BROADCAST:
    return ncclBroadcast(o->source, o->dest, floats, ncclFloat, o->root, comm, o->stream);
  default: return ncclInvalidUsage;
  }
}

bool adapter_enqueue(enum collective collective, const struct operands *operands) {
  return succeeds(enqueue(collective, operands), "the collective");
}
