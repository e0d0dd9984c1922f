/* The interface of librocshmem_mpi.so. That module is the only code that links MPI, and is loaded
 * only when a job starts on MPI. */
#pragma once

#include <stddef.h>

#include "base/status.h"

/* `comm` points to an MPI_Comm. Null, or MPI_COMM_NULL there, means MPI_COMM_WORLD. */
struct rsm_mpi_module {
  /* Starts MPI if no one has, and says so in `started`. If it fails, it leaves a reason. */
  rsm_status (*start)(bool *started);
  void (*end)(void);
  /* Waits for all ranks, and meanwhile calls `check` often, with a rank that has declined or -1. If
   * it fails, it leaves a reason. */
  rsm_status (*join)(const void *comm, int *rank, int *size, bool *one_node,
                     void (*check)(void *state, int declined_rank), void *state);
  /* Lets the ranks that wait in `join` find out that the caller is about to finalize MPI. */
  void (*decline)(void);
  bool (*broadcast)(const void *comm, void *data, size_t bytes);
  /* Returns only if MPI is not running. */
  void (*abort)(int status);
};

#define RSM_MPI_MODULE_FILE "librocshmem_mpi.so"
#define RSM_MPI_MODULE_SYMBOL "rocshmem_mpi_module"
