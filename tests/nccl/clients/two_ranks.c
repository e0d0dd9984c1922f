/* Two ranks in one process average a float. It is compiled with NVIDIA's nccl.h, and finds the few
 * calls of the GPU's runtime in the libamdhip64.so that stands for it. */
#include <nccl.h>
#include <stdio.h>
#include <stdlib.h>

int hipStreamCreate(cudaStream_t *stream);
int hipMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind);

static void check(ncclResult_t result) {
  if (result != ncclSuccess) {
    printf("%s\n", ncclGetLastError(NULL));
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  enum { RANKS = 2 };
  ncclUniqueId id;
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  ncclComm_t comms[RANKS];
  cudaStream_t streams[RANKS];
  float *buffers[RANKS];
  check(ncclGetUniqueId(&id));
  check(ncclGroupStart());
  for (int rank = 0; rank < RANKS; ++rank) {
    const float value = 3.0F + 4.0F * (float)rank;
    check(ncclMemAlloc((void **)&buffers[rank], 2 * sizeof value));
    hipMemcpy(buffers[rank], &value, sizeof value, cudaMemcpyHostToDevice);
    hipStreamCreate(&streams[rank]);
    check(ncclCommInitRankConfig(&comms[rank], RANKS, id, rank, &config));
  }
  check(ncclGroupEnd());
  check(ncclGroupStart());
  for (int rank = 0; rank < RANKS; ++rank)
    check(ncclAllReduce(buffers[rank], buffers[rank] + 1, 1, ncclFloat, ncclAvg, comms[rank],
                        streams[rank]));
  check(ncclGroupEnd());
  for (int rank = 0; rank < RANKS; ++rank) {
    float average = 0;
    check(ncclCommFinalize(comms[rank]));
    hipMemcpy(&average, buffers[rank] + 1, sizeof average, cudaMemcpyDeviceToHost);
    printf("rank %d has %g\n", rank, (double)average);
    check(ncclCommDestroy(comms[rank]));
  }
}
