/* The names of rocSHMEM's earlier releases, and its hints that have no effect in this library.
 * Programs that use them build unchanged, and new programs need none of them. reference/legacy.hpp
 * documents the earlier names of the collectives, which calls/legacy.h lists. */
#pragma once

#include <rocshmem/rocshmem_host.h>

#ifdef __cplusplus
#define RSM_FAMILY <rocshmem/calls/legacy.h>
#define RSM_FAMILY_CLASS rocshmem_legacy_calls
#include <rocshmem/detail/api/shmem/define_family.hpp>

namespace rocshmem {

/** Returns the `ctx_opaque` of the kernels' default context. To prepare a module that is loaded at
 * run time, call rocshmem_hipmodule_init instead. */
extern "C" __attribute__((visibility("default"))) void *rocshmem_get_device_ctx(void);

/** These calls return 0, because this library asks for no shared memory (LDS) to stage data in. */
RSM_SHARED size_t rocshmem_query_lds_stage_bytes() { return 0; }
RSM_SHARED size_t rocshmem_query_tdm_lds_bytes() { return 0; }

#if !RSM_PASS_PLAIN
/** These calls do nothing. A kernel needs no set-up, and no staging memory. */
__device__ inline void rocshmem_wg_init() {}
__device__ inline void rocshmem_wg_finalize() {}
__device__ inline void rocshmem_set_lds_stage(void * /*lds*/, size_t /*lds_bytes*/) {}
__device__ inline void rocshmem_set_tdm_lds(void * /*lds*/, size_t /*lds_bytes*/) {}
#endif

} // namespace rocshmem
#else
/* C has the host calls among those above. */
__attribute__((visibility("default"))) void *rocshmem_get_device_ctx(void);
__attribute__((visibility("default"))) size_t rocshmem_query_lds_stage_bytes(void);
__attribute__((visibility("default"))) size_t rocshmem_query_tdm_lds_bytes(void);
#endif

#if defined(HAVE_EXTERNAL_MPI) && __has_include(<mpi.h>)
/* Open MPI's C++ bindings would add a library to every program's link line. */
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#include <mpi.h>

/* rocshmem_init_thread calls rocshmem_init_attr on `comm`, where MPI_COMM_NULL means
 * MPI_COMM_WORLD. It ignores `requested`, and sets `*provided` to ROCSHMEM_THREAD_MULTIPLE. */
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
/** Calls rocshmem_init_thread, and ends the job if that fails. */
inline void rocshmem_init(MPI_Comm comm) {
  if (rocshmem_init_thread(ROCSHMEM_THREAD_MULTIPLE, nullptr, comm) != ROCSHMEM_SUCCESS)
    rocshmem_global_exit(1);
}
} // namespace rocshmem
#endif
#endif
