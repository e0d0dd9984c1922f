/* The calls that only host code makes, for C and C++ alike. In C++ they are in namespace rocshmem.
 * A call that returns a status gives 0 on success; on failure it prints the cause and changes
 * nothing. Bad input to any other call ends the job with a message. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/rocshmem_types.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
#define RSM_DEFAULT_ARGUMENT(value) = value
namespace rocshmem {
extern "C" {
#else
#define RSM_DEFAULT_ARGUMENT(value)
#endif

/* Start-up and shutdown, which may be repeated or nested. A PE uses the device that is current at
 * init. */

/** Joins the ranks of MPI_COMM_WORLD, or with neither a launcher nor MPI, makes a job of one PE. */
void rocshmem_init(void);
/** Makes an id for one job. This process must live until the job's PEs have met. */
int rocshmem_get_uniqueid(rocshmem_uniqueid_t *uid);
int rocshmem_set_attr_uniqueid_args(int rank, int nranks, rocshmem_uniqueid_t *uid,
                                    rocshmem_init_attr_t *attr);
/** Joins a job by unique id or MPI communicator. After a failure the process may try again. */
int rocshmem_init_attr(unsigned int flags, rocshmem_init_attr_t *attr);
/** Collective. Waits for this PE's kernels. The one that matches the first init also releases the
 * heap, teams and contexts. */
void rocshmem_finalize(void);
/** Ends every PE with `status`. */
void rocshmem_global_exit(int status);
/** For a module compiled with -DROCSHMEM_MODULE. Fills its ROCSHMEM_CTX_DEFAULT,
 * ROCSHMEM_TEAM_WORLD and ROCSHMEM_TEAM_SHARED, in stream order. */
int rocshmem_hipmodule_init(hipModule_t module, hipStream_t stream RSM_DEFAULT_ARGUMENT(nullptr));

/* Queries. */

void rocshmem_info_get_version(int *major, int *minor);
/** `name` needs ROCSHMEM_MAX_NAME_LEN bytes. */
void rocshmem_info_get_name(char *name);
void rocshmem_vendor_get_version_info(int *major, int *minor, int *patch);
BackendType rocshmem_query_backend_type(void);
/** The `ctx_opaque` of the default context. */
void *rocshmem_get_device_ctx(void);
/** Print and clear this PE's counts, which are kept only with ROCSHMEM_STATS=1. */
void rocshmem_dump_stats(void);
void rocshmem_reset_stats(void);

/* The symmetric heap. Collective, with equal arguments. A failure gives null on every PE. */

void *rocshmem_malloc(size_t size);
void *rocshmem_calloc(size_t count, size_t size);
/** `alignment` is a power of two from 8 to 2 MiB. */
void *rocshmem_align(size_t alignment, size_t size);
void rocshmem_free(void *ptr);

/* Other memory. */

/** Local. Lets memory that kernels can reach be a collective's source. Puts and gets work on memory
 * that is not registered. */
int rocshmem_buffer_register(void *addr, size_t length);
int rocshmem_buffer_unregister(void *addr);
void rocshmem_buffer_unregister_all(void);
/** Collective. Maps one whole hipMemCreate allocation of each PE. Returns its symmetric address. */
void *rocshmem_buffer_register_symmetric(void *addr, size_t length);
int rocshmem_buffer_unregister_symmetric(void *addr);

/* Teams and contexts. */

/** Member i is parent rank start + i * stride. Waits only for the members; a caller that is not one
 * gets the invalid team. */
int rocshmem_team_split_strided(rocshmem_team_t parent_team, int start, int stride, int size,
                                const rocshmem_team_config_t *config, long config_mask,
                                rocshmem_team_t *new_team);
/** Lays the parent out in rows of `xrange`, and gives the caller its row and its column. */
int rocshmem_team_split_2d(rocshmem_team_t parent_team, int xrange,
                           const rocshmem_team_config_t *xaxis_config, long xaxis_mask,
                           rocshmem_team_t *xaxis_team, const rocshmem_team_config_t *yaxis_config,
                           long yaxis_mask, rocshmem_team_t *yaxis_team);
/** This PE's collectives on the team must have finished, those on streams too. */
void rocshmem_team_destroy(rocshmem_team_t team);
int rocshmem_ctx_create(int64_t options, rocshmem_ctx_t *ctx);
int rocshmem_team_create_ctx(rocshmem_team_t team, long options, rocshmem_ctx_t *ctx);
void rocshmem_ctx_destroy(rocshmem_ctx_t ctx);

/* Stream calls. Each acts in stream order like the device call, and can be captured in a graph.
 * Sizes are bytes. */

void rocshmem_putmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream);
void rocshmem_getmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream);
void rocshmem_putmem_signal_on_stream(void *dest, const void *source, size_t nelems,
                                      uint64_t *sig_addr, uint64_t signal, int sig_op, int pe,
                                      hipStream_t stream);
void rocshmem_signal_add_on_stream(uint64_t *sig_addr, uint64_t signal, int pe, hipStream_t stream);
void rocshmem_signal_set_on_stream(uint64_t *sig_addr, uint64_t signal, int pe, hipStream_t stream);
void rocshmem_signal_wait_until_on_stream(uint64_t *sig_addr, int cmp, uint64_t cmp_value,
                                          hipStream_t stream);
void rocshmem_quiet_on_stream(hipStream_t stream);
void rocshmem_barrier_all_on_stream(hipStream_t stream);
void rocshmem_sync_all_on_stream(hipStream_t stream);
void rocshmem_barrier_on_stream(rocshmem_team_t team, hipStream_t stream);
void rocshmem_team_sync_on_stream(rocshmem_team_t team, hipStream_t stream);
void rocshmem_broadcastmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                     size_t nelems, int pe_root, hipStream_t stream);
void rocshmem_alltoallmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                    size_t size, hipStream_t stream);
void rocshmem_fcollectmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                    size_t size, hipStream_t stream);
/** The device reads the four arrays when the call runs, so a graph's replay sees new values. */
void rocshmem_alltoallvmem_on_stream(rocshmem_team_t team, void *dest, const size_t *dest_bytes,
                                     const size_t *dest_displs, const void *source,
                                     const size_t *source_bytes, const size_t *source_displs,
                                     hipStream_t stream);

#undef RSM_DEFAULT_ARGUMENT
#ifdef __cplusplus
}
} // namespace rocshmem
#endif
#pragma GCC visibility pop
