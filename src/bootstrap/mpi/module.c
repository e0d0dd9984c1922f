/* The library's calls of MPI. */
#include "module.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { POLL_US = 1000, POLLS_PER_LOOKUP = 500 };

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

/* A rank that declines publishes a name through MPI's name service, because a message could match
 * one of the program's receives. Only Open MPI's own launcher is sure to have that service. Gives
 * whether the rank's name is published. */
static bool publish_or_look_up(int world_rank, bool publish) {
  const char *world = getenv("PMIX_NAMESPACE");
  if (!world || !getenv("OMPI_COMM_WORLD_SIZE"))
    return false;
  char name[256];
  char port[MPI_MAX_PORT_NAME] = "none";
  snprintf(name, sizeof name, "rocshmem-declined-%d-%s", world_rank, world);
  /* MPI 3 raises these calls' errors on MPI_COMM_WORLD, and MPI 4 on MPI_COMM_SELF. */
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
    publish_or_look_up(rank, true);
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
  return world_rank != MPI_UNDEFINED && publish_or_look_up(world_rank, false);
}

/* A barrier. Each rank looks only whether the next rank has declined. That is enough: if some ranks
 * wait and the rest decline, then a rank that waits comes just before one that has declined. */
static bool await_all(MPI_Comm comm, int next, void (*check)(void *state, int declined_rank),
                      void *state) {
  MPI_Request request;
  int done = 0;
  int status = MPI_Ibarrier(comm, &request);
  for (long polls = 1; status == MPI_SUCCESS && !done; ++polls) {
    check(state, polls % POLLS_PER_LOOKUP == 0 && has_declined(comm, next) ? next : -1);
    usleep(POLL_US);
    status = MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  }
  return status == MPI_SUCCESS;
}

static rsm_status join(const void *comm, int *rank, int *size, bool *one_node,
                       void (*check)(void *state, int declined_rank), void *state) {
  MPI_Comm node;
  int node_size;
  if (MPI_Comm_rank(communicator(comm), rank) != MPI_SUCCESS ||
      MPI_Comm_size(communicator(comm), size) != MPI_SUCCESS ||
      !await_all(communicator(comm), (*rank + 1) % *size, check, state) ||
      MPI_Comm_split_type(communicator(comm), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node) !=
          MPI_SUCCESS)
    return RSM_UNABLE("the communicator is not valid");
  MPI_Comm_size(node, &node_size);
  MPI_Comm_free(&node);
  *one_node = node_size == *size;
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
