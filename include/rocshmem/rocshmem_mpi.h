/* The deprecated ways to start on an MPI communicator. MPI_COMM_NULL means MPI_COMM_WORLD. */
#pragma once

#include <rocshmem/rocshmem_host.h>

#if defined(HAVE_EXTERNAL_MPI) && __has_include(<mpi.h>)
/* Open MPI's C++ bindings would add a library to every program's link line. */
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#include <mpi.h>

#ifdef __cplusplus
namespace rocshmem {
#else
static
#endif
inline int rocshmem_init_thread(int requested, int *provided, MPI_Comm comm) {
  (void)requested;
  rocshmem_init_attr_t attr = {0, 0, {{0}}, (void *)&comm};
  if (provided)
    *provided = ROCSHMEM_THREAD_MULTIPLE;
  return rocshmem_init_attr(ROCSHMEM_INIT_WITH_MPI_COMM, &attr);
}

#ifdef __cplusplus
inline void rocshmem_init(MPI_Comm comm) {
  if (rocshmem_init_thread(ROCSHMEM_THREAD_MULTIPLE, nullptr, comm) != ROCSHMEM_SUCCESS)
    rocshmem_global_exit(1);
}
} // namespace rocshmem
#endif
#endif
