#include "module.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { NAP_US = 1000, NAPS_PER_LOOKUP = 500 };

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

static rsm_status start(bool *started) {
  if (has_ended())
    return RSM_UNABLE("the program has already called MPI_Finalize");
  int provided;
  *started = !has_started();
  return *started && MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided) != MPI_SUCCESS
             ? RSM_UNABLE("MPI_Init_thread failed")
             : RSM_OK;
}

static void end(void) {
  if (!has_ended())
    MPI_Finalize();
}

/* A rank that declines publishes a name, since a message could match a receive of the program's.
 * Only Open MPI's own launcher is sure to keep such names. Gives whether the name is there. */
static bool use_name_of(int world_rank, bool publish) {
  const char *world = getenv("PMIX_NAMESPACE");
  if (!world || !getenv("OMPI_COMM_WORLD_SIZE"))
    return false;
  char name[256];
  char port[MPI_MAX_PORT_NAME] = "none";
  snprintf(name, sizeof name, "rocshmem-declined-%d-%s", world_rank, world);
  /* MPI 3 raises these calls' errors on the first, and MPI 4 on the second. */
  const MPI_Comm raised_on[] = {MPI_COMM_WORLD, MPI_COMM_SELF};
  MPI_Errhandler handlers[2];
  for (int i = 0; i < 2; ++i) {
    MPI_Comm_get_errhandler(raised_on[i], &handlers[i]);
    MPI_Comm_set_errhandler(raised_on[i], MPI_ERRORS_RETURN);
  }
  const int status = publish ? MPI_Publish_name(name, MPI_INFO_NULL, port)
                             : MPI_Lookup_name(name, MPI_INFO_NULL, port);
  for (int i = 0; i < 2; ++i) {
    MPI_Comm_set_errhandler(raised_on[i], handlers[i]);
    MPI_Errhandler_free(&handlers[i]);
  }
  return status == MPI_SUCCESS;
}

static void decline(void) {
  int rank;
  if (has_started() && !has_ended() && MPI_Comm_rank(MPI_COMM_WORLD, &rank) == MPI_SUCCESS)
    use_name_of(rank, true);
}

static bool has_declined(MPI_Comm comm, int rank) {
  MPI_Group group;
  MPI_Group world;
  int world_rank = MPI_UNDEFINED;
  MPI_Comm_group(comm, &group);
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_translate_ranks(group, 1, &rank, world, &world_rank);
  MPI_Group_free(&group);
  MPI_Group_free(&world);
  return world_rank != MPI_UNDEFINED && use_name_of(world_rank, false);
}

/* Each rank watches only the next. If some wait and some decline, two of them are neighbours. */
static bool await_all(MPI_Comm comm, int next, void (*mind)(void *state, int gone), void *state) {
  MPI_Request request;
  int done = 0;
  int status = MPI_Ibarrier(comm, &request);
  for (long naps = 1; status == MPI_SUCCESS && !done; ++naps) {
    mind(state, naps % NAPS_PER_LOOKUP == 0 && has_declined(comm, next) ? next : -1);
    usleep(NAP_US);
    status = MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  }
  return status == MPI_SUCCESS;
}

static rsm_status join(const void *comm, int *rank, int *size, bool *one_node,
                       void (*mind)(void *state, int gone), void *state) {
  MPI_Comm host;
  int neighbours;
  if (MPI_Comm_rank(communicator(comm), rank) != MPI_SUCCESS ||
      MPI_Comm_size(communicator(comm), size) != MPI_SUCCESS ||
      !await_all(communicator(comm), (*rank + 1) % *size, mind, state) ||
      MPI_Comm_split_type(communicator(comm), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host) !=
          MPI_SUCCESS)
    return RSM_UNABLE("the communicator is not valid");
  MPI_Comm_size(host, &neighbours);
  MPI_Comm_free(&host);
  *one_node = neighbours == *size;
  return RSM_OK;
}

static bool broadcast(const void *comm, void *data, size_t bytes) {
  return MPI_Bcast(data, (int)bytes, MPI_BYTE, 0, communicator(comm)) == MPI_SUCCESS;
}

static void abort_all(int status) {
  if (has_started() && !has_ended())
    MPI_Abort(MPI_COMM_WORLD, status);
}

__attribute__((visibility("default")))
const struct rsm_mpi_module rocshmem_mpi_module = {start, end, join, decline, broadcast, abort_all};
