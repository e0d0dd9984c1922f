#include "ranks.h"

#include <mpi.h>
#include <pthread.h>
#include <rocshmem/rocshmem_host.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "devices.h"

enum { MOST_RANKS = 16 };

/* What forked ranks share. Null under mpirun. */
static struct board {
  pthread_barrier_t barrier;
  char message[256];
} *board;

static int own_rank;
static int rank_count = 1;

int test_rank(void) { return own_rank; }
int test_ranks(void) { return rank_count; }

void test_barrier(void) {
  if (board)
    pthread_barrier_wait(&board->barrier);
  else if (rank_count > 1)
    MPI_Barrier(MPI_COMM_WORLD);
}

void test_broadcast(void *data, size_t bytes, int root) {
  if (board) {
    if (own_rank == root)
      memcpy(board->message, data, bytes);
    test_barrier();
    memcpy(data, board->message, bytes);
    test_barrier();
  } else if (rank_count > 1) {
    MPI_Bcast(data, (int)bytes, MPI_BYTE, root, MPI_COMM_WORLD);
  }
}

/* A rank that crashed would leave the others waiting, so it ends them. */
static int await_ranks(pid_t *ranks, int count) {
  int result = EXIT_SUCCESS;
  int status;
  for (pid_t ended; (ended = wait(&status)) > 0;) {
    result |= status != 0;
    for (int rank = 0; rank < count; ++rank)
      if (ranks[rank] == ended)
        ranks[rank] = 0;
      else if (ranks[rank] > 0 && WIFSIGNALED(status))
        kill(ranks[rank], SIGKILL);
  }
  return result;
}

int test_fork_ranks(int count, int (*body)(void)) {
  struct board *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED || count < 1 || count > MOST_RANKS)
    return EXIT_FAILURE;
  pthread_barrierattr_t attributes;
  pthread_barrierattr_init(&attributes);
  pthread_barrierattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_barrier_init(&shared->barrier, &attributes, (unsigned)count);

  fflush(NULL);
  pid_t ranks[MOST_RANKS];
  for (int rank = 0; rank < count; ++rank) {
    if ((ranks[rank] = fork()) < 0)
      abort();
    if (ranks[rank] == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      board = shared;
      own_rank = rank;
      rank_count = count;
      test_choose_device(rank);
      exit(body());
    }
  }
  int result = await_ranks(ranks, count);
  munmap(shared, sizeof *shared);
  return result;
}

static bool under_mpirun(void) { return getenv("OMPI_COMM_WORLD_SIZE") != NULL; }

int test_run_ranks(int (*body)(void)) {
  const char *forked = getenv("ROCSHMEM_TEST_RANKS");
  if (!under_mpirun())
    return forked ? test_fork_ranks(atoi(forked), body) : body();
  int provided;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
  test_choose_device(local_rank());
  int status = body();
  MPI_Finalize();
  return status;
}

int test_start_job(void) {
  rocshmem_init_attr_t attributes = {.rank = own_rank, .nranks = rank_count};
  if (under_mpirun())
    return rocshmem_init_attr(ROCSHMEM_INIT_WITH_MPI_COMM, &attributes);
  if (own_rank == 0)
    rocshmem_get_uniqueid(&attributes.uid);
  test_broadcast(&attributes.uid, sizeof attributes.uid, 0);
  return rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, &attributes);
}

void test_end_job(void) { rocshmem_finalize(); }
