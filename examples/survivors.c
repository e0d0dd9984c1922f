/* Sums with the NCCL interface while one rank dies, and goes on among the others. The program
 * starts its own ranks, because mpirun would end them all when the first dies.
 *
 *   rocshmem-cc survivors.c -lrocshmem_nccl -o survivors && ./survivors
 */
#include <rocshmem/nccl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

enum { RANKS = 4, STEPS = 10, LOST_RANK = 0, FATAL_STEP = 5 };

static void check(ncclResult_t result) {
  if (result != ncclSuccess) {
    fprintf(stderr, "%s: %s\n", ncclGetErrorString(result), ncclGetLastError(NULL));
    exit(EXIT_FAILURE);
  }
}

/* The stream also ends when a failure has stopped the call, so only the state says that the sum is
 * there. */
static ncclResult_t count_ranks(ncclComm_t comm, int *on_device, int *count) {
  const int one = 1;
  CHECK_HIP(hipMemcpy(on_device, &one, sizeof one, hipMemcpyHostToDevice));
  ncclResult_t state = ncclAllReduce(on_device, on_device, 1, ncclInt, ncclSum, comm, NULL);
  CHECK_HIP(hipMemcpy(count, on_device, sizeof *count, hipMemcpyDeviceToHost));
  if (state == ncclSuccess)
    check(ncclCommGetAsyncError(comm, &state));
  return state;
}

static int run_rank(int rank, const int id_pipe[2]) {
  choose_gpu(rank);
  ncclUniqueId id;
  if (rank == 0) {
    check(ncclGetUniqueId(&id));
    for (int other = 1; other < RANKS; ++other)
      if (write(id_pipe[1], &id, sizeof id) != sizeof id)
        return EXIT_FAILURE;
  } else if (close(id_pipe[1]) != 0 || read(id_pipe[0], &id, sizeof id) != sizeof id) {
    return EXIT_FAILURE;
  }
  ncclComm_t comm = NULL;
  int *on_device = NULL;
  int count = 0;
  check(ncclCommInitRank(&comm, RANKS, id, rank));
  check(ncclMemAlloc((void **)&on_device, sizeof *on_device));

  for (int step = 0; step < STEPS; ++step) {
    if (rank == LOST_RANK && step == FATAL_STEP)
      raise(SIGKILL);
    if (count_ranks(comm, on_device, &count) == ncclSuccess)
      continue;
    /* A real job would learn who was lost from its scheduler, or from ncclGetLastError. The ranks
     * may have seen the failure in different steps, so all go back to the same one. */
    int lost = LOST_RANK;
    ncclComm_t rest = NULL;
    check(ncclCommShrink(comm, &lost, 1, &rest, NULL, NCCL_SHRINK_ABORT));
    check(ncclCommAbort(comm));
    comm = rest;
    step = FATAL_STEP;
  }

  check(ncclMemFree(on_device));
  check(ncclCommDestroy(comm));
  return report(rank, "ranks in the last sum", count, RANKS - 1);
}

int main(void) {
  int id_pipe[2];
  if (pipe(id_pipe) != 0)
    return EXIT_FAILURE;
  for (int rank = 0; rank < RANKS; ++rank)
    if (fork() == 0)
      return run_rank(rank, id_pipe);
  close(id_pipe[1]);
  int survivors = 0;
  for (int status; wait(&status) > 0;)
    survivors += status == 0;
  return survivors == RANKS - 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
