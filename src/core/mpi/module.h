/* What librocshmem_mpi.so offers. It is the only code that links MPI, and is loaded only when a job
 * starts on MPI. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `comm` points to an MPI_Comm. Null, or MPI_COMM_NULL there, means MPI_COMM_WORLD. */
struct rsm_mpi_module {
  /* Starts MPI if no one has. Gives null, or why MPI cannot be used. */
  const char *(*join)(const void *comm, int *rank, int *size, bool *one_host);
  bool (*broadcast)(const void *comm, void *data, size_t bytes);
  /* Returns only if MPI is not running. */
  void (*abort)(int status);
};

#define RSM_MPI_MODULE_FILE "librocshmem_mpi.so"
#define RSM_MPI_MODULE_SYMBOL "rocshmem_mpi_module"
