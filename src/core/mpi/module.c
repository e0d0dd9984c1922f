#include "module.h"

#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static pid_t starter;

static MPI_Comm communicator(const void *comm) {
  return comm && *(const MPI_Comm *)comm != MPI_COMM_NULL ? *(const MPI_Comm *)comm
                                                          : MPI_COMM_WORLD;
}

static bool has_ended(void) {
  int ended = 0;
  MPI_Finalized(&ended);
  return ended;
}

static bool has_started(void) {
  int started = 0;
  MPI_Initialized(&started);
  return started;
}

/* MPI cannot start twice, so it outlives each job. A failing process must not wait here. */
static void shut_down(int status, void *unused) {
  (void)unused;
  if (status == 0 && getpid() == starter && !has_ended())
    MPI_Finalize();
}

static const char *join(const void *comm, int *rank, int *size, bool *one_host) {
  if (has_ended())
    return "the program has already called MPI_Finalize";
  if (!has_started()) {
    int provided;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided) != MPI_SUCCESS)
      return "MPI_Init_thread failed";
    starter = getpid();
    on_exit(shut_down, NULL);
  }
  MPI_Comm host;
  int neighbours;
  if (MPI_Comm_rank(communicator(comm), rank) != MPI_SUCCESS ||
      MPI_Comm_size(communicator(comm), size) != MPI_SUCCESS ||
      MPI_Comm_split_type(communicator(comm), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host) !=
          MPI_SUCCESS)
    return "the communicator is not valid";
  MPI_Comm_size(host, &neighbours);
  MPI_Comm_free(&host);
  *one_host = neighbours == *size;
  return NULL;
}

static bool broadcast(const void *comm, void *data, size_t bytes) {
  return MPI_Bcast(data, (int)bytes, MPI_BYTE, 0, communicator(comm)) == MPI_SUCCESS;
}

static void abort_all(int status) {
  if (has_started() && !has_ended())
    MPI_Abort(MPI_COMM_WORLD, status);
}

__attribute__((visibility("default")))
const struct rsm_mpi_module rocshmem_mpi_module = {join, broadcast, abort_all};
