/* What the examples share. Valid C11 and C++17. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK_HIP(call) check_hip((call), #call, __FILE__, __LINE__)

static inline void check_hip(hipError_t error, const char *call, const char *file, int line) {
  if (error != hipSuccess) {
    fprintf(stderr, "%s:%d: %s: %s\n", file, line, call, hipGetErrorString(error));
    exit(EXIT_FAILURE);
  }
}

/* A PE uses the GPU that is current at init, so choose one before. */
static inline void choose_gpu(int rank_on_node) {
  int gpus = 0;
  CHECK_HIP(hipGetDeviceCount(&gpus));
  CHECK_HIP(hipSetDevice(rank_on_node % gpus));
}

/* This process's number among those on its node; 0 without a launcher. Slurm comes last, since it
 * may only have started the daemons of Open MPI or MPICH. */
static inline int local_rank(void) {
  const char *const names[] = {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"};
  const char *rank = getenv(names[0]);
  for (size_t i = 1; !rank && i < sizeof names / sizeof *names; ++i)
    rank = getenv(names[i]);
  return rank ? (int)strtol(rank, NULL, 10) : 0;
}

/* Prints one PE's result, and returns its exit status. */
static inline int report(int pe, const char *what, int got, int wanted) {
  if (got != wanted) {
    fprintf(stderr, "PE %d: WRONG: %s: %d, not %d\n", pe, what, got, wanted);
    return EXIT_FAILURE;
  }
  printf("PE %d: ok: %s: %d\n", pe, what, got);
  return EXIT_SUCCESS;
}
