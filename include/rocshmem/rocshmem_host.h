/* The host calls that have no typed forms, for C and C++. In C++ they are in namespace rocshmem.
 * rocshmem.hpp explains the terms.
 *
 * A collective call is made by every PE, in the same order. A local call involves no other PE. A
 * call that returns a status returns 0, or prints the cause, changes nothing and returns non-zero.
 * Bad input to any other call prints the cause and ends the job. */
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

/* Start-up and shutdown. A PE uses the HIP device that is current when it calls init. A new job may
 * follow a finalize. An init inside a running job nests, and needs a finalize of its own. */

/** Collective. Starts a job whose PEs are the ranks of MPI_COMM_WORLD. A program that links no MPI
 * and has no launcher becomes a job of one PE. */
void rocshmem_init(void);
/** Local. Makes the id of one new job, which the program then sends to all its PEs by any means.
 * The calling process need not be a PE, but must live until all PEs have joined. */
int rocshmem_get_uniqueid(rocshmem_uniqueid_t *uid);
/** Local. Fills `attr` so that rocshmem_init_attr joins job `uid` as PE `rank` of `nranks`. */
int rocshmem_set_attr_uniqueid_args(int rank, int nranks, rocshmem_uniqueid_t *uid,
                                    rocshmem_init_attr_t *attr);
/** Collective. Starts a job from a unique id, which needs no MPI, or from an MPI communicator.
 * `flags` is ROCSHMEM_INIT_WITH_UNIQUEID or ROCSHMEM_INIT_WITH_MPI_COMM. After a failure, the
 * process may try again. */
int rocshmem_init_attr(unsigned int flags, rocshmem_init_attr_t *attr);
/** Collective. Waits for this PE's kernels and for the other PEs. The finalize that matches the
 * first init also ends the job, and releases its heap, teams and contexts. */
void rocshmem_finalize(void);
/** Ends every PE of the job with exit status `status`. One PE may call it alone. */
void rocshmem_global_exit(int status);
/** Local. Lets the kernels of a module that was loaded at run time see the current job. It sets the
 * module's ROCSHMEM_CTX_DEFAULT, ROCSHMEM_TEAM_WORLD and ROCSHMEM_TEAM_SHARED, which compiling with
 * -DROCSHMEM_MODULE defines. The copies go on `stream`, or if that is null, on hipStreamPerThread.
 */
int rocshmem_hipmodule_init(hipModule_t module, hipStream_t stream RSM_DEFAULT_ARGUMENT(nullptr));

/* Outliving a failure; docs/recovery.md has the rules. These calls are local. */

/** Sets what a failure does to the jobs that this process starts from now on. By default it ends
 * them. With ROCSHMEM_FAILURE_IS_RETURNED it stops the job's waits, and the process lives on. */
int rocshmem_set_failure_mode(rocshmem_failure_mode_t mode);
/** Returns non-zero if the job has failed, and fills `failure` unless that is null. Results are
 * valid only if this returns 0 after they are complete. Any thread may call it. */
int rocshmem_query_failure(rocshmem_failure_t *failure);
/** Fills `attr` for a new job of all PEs but the `count` in `lost`, in their present order. Each of
 * them calls this with the same PEs, then rocshmem_finalize, and then rocshmem_init_attr with
 * ROCSHMEM_INIT_WITH_UNIQUEID. */
int rocshmem_set_attr_survivors(const int *lost, int count, rocshmem_init_attr_t *attr);

/* Queries, which are local. reference/queries.hpp has those that kernels can also make. */

/** Gives the version of OpenSHMEM that the interface follows. */
void rocshmem_info_get_version(int *major, int *minor);
/** Copies ROCSHMEM_VENDOR_STRING to `name`, which has room for ROCSHMEM_MAX_NAME_LEN bytes. */
void rocshmem_info_get_name(char *name);
/** Gives the rocSHMEM release whose interface this library offers. */
void rocshmem_vendor_get_version_info(int *major, int *minor, int *patch);
/** Returns the running job's back end: IPC_BACKEND, RO_BACKEND or GDA_BACKEND. */
BackendType rocshmem_query_backend_type(void);
/** With ROCSHMEM_STATS=1, these calls wait for this PE's kernels, and then print or zero its
 * counters. Otherwise they do nothing. */
void rocshmem_dump_stats(void);
void rocshmem_reset_stats(void);

/* The symmetric heap, which is device memory of the fixed size ROCSHMEM_HEAP_SIZE. These calls are
 * collective, take equal arguments on all PEs, and include a barrier. An allocation returns null on
 * every PE if it fails on one, or if its size is 0. */

/** Allocates `size` bytes, aligned to 128 bytes. */
void *rocshmem_malloc(size_t size);
/** Allocates `count` * `size` bytes, and zeroes them. */
void *rocshmem_calloc(size_t count, size_t size);
/** Allocates `size` bytes with an `alignment` that is a power of two from 8 bytes to 2 MiB. */
void *rocshmem_align(size_t alignment, size_t size);
/** Frees an allocation; `ptr` may be null. The call waits for the _on_stream calls that use the
 * allocation, but not for the program's own kernels. */
void rocshmem_free(void *ptr);

/* Registration of memory outside the heap. */

/** Local. Lets `length` bytes that kernels can reach be the source of a collective. Puts and gets
 * also take local memory that is not registered, but over a network, registering saves a copy. */
int rocshmem_buffer_register(void *addr, size_t length);
/** Local. Ends the registration that starts at `addr`, after the _on_stream calls that use it. */
int rocshmem_buffer_unregister(void *addr);
/** Local. Ends every registration that rocshmem_buffer_register made. */
void rocshmem_buffer_unregister_all(void);
/** Collective. Makes a buffer symmetric, and returns the new address by which calls must name it,
 * or null on failure. The buffer must be 16-byte aligned, and lie within one mapped allocation that
 * hipMemCreate made with hipMemHandleTypePosixFileDescriptor. Its length, its offset in that
 * allocation and the allocation's size must be the same on every PE. */
void *rocshmem_buffer_register_symmetric(void *addr, size_t length);
/** Collective. `addr` is the address that rocshmem_buffer_register_symmetric returned. */
int rocshmem_buffer_unregister_symmetric(void *addr);

/* Teams and contexts. */

/** Makes a team of `size` PEs, whose member i is rank start + i * stride of `parent_team`. The
 * stride may be negative. All new members call, and wait only for each other. Any other caller gets
 * ROCSHMEM_TEAM_INVALID and 0. `config` and `config_mask` are ignored. */
int rocshmem_team_split_strided(rocshmem_team_t parent_team, int start, int stride, int size,
                                const rocshmem_team_config_t *config, long config_mask,
                                rocshmem_team_t *new_team);
/** Collective over `parent_team`. Lays its ranks out in rows of `xrange`, of which the last may be
 * shorter. The caller gets its row as `xaxis_team` and its column as `yaxis_team`. The configs and
 * masks are ignored. */
int rocshmem_team_split_2d(rocshmem_team_t parent_team, int xrange,
                           const rocshmem_team_config_t *xaxis_config, long xaxis_mask,
                           rocshmem_team_t *xaxis_team, const rocshmem_team_config_t *yaxis_config,
                           long yaxis_mask, rocshmem_team_t *yaxis_team);
/** Releases a team on this PE, and waits for no other member. The collectives that this PE's own
 * kernels make on the team must have finished; the call itself waits for the _on_stream ones. It
 * ignores the predefined teams. */
void rocshmem_team_destroy(rocshmem_team_t team);
/** Local. These calls make a context for host calls, on the world team or on `team`. `options` is
 * ignored, and contexts never run out. */
int rocshmem_ctx_create(int64_t options, rocshmem_ctx_t *ctx);
int rocshmem_team_create_ctx(rocshmem_team_t team, long options, rocshmem_ctx_t *ctx);
/** Local. Ends the use of a host context. */
void rocshmem_ctx_destroy(rocshmem_ctx_t ctx);

/* Stream calls. Each returns at once, acts in stream order like the device call of the same name,
 * and can be captured in a graph. `pe` is a world PE, and every size counts bytes. A team's
 * collectives run in the order of the host's calls, whatever their streams. A collective's buffers
 * may be any memory that the device can reach, at any alignment. The plain reductions on streams
 * are in reference/reduce.hpp and reference/reduce_scatter.hpp. */

/** See reference/put.hpp, reference/get.hpp and reference/put_signal.hpp. */
void rocshmem_putmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream);
void rocshmem_getmem_on_stream(void *dest, const void *source, size_t nelems, int pe,
                               hipStream_t stream);
void rocshmem_putmem_signal_on_stream(void *dest, const void *source, size_t nelems,
                                      uint64_t *sig_addr, uint64_t signal, int sig_op, int pe,
                                      hipStream_t stream);
/** See reference/signals.hpp. A wait holds back all later work on its stream. */
void rocshmem_signal_add_on_stream(uint64_t *sig_addr, uint64_t signal, int pe, hipStream_t stream);
void rocshmem_signal_set_on_stream(uint64_t *sig_addr, uint64_t signal, int pe, hipStream_t stream);
void rocshmem_signal_wait_until_on_stream(uint64_t *sig_addr, int cmp, uint64_t cmp_value,
                                          hipStream_t stream);
/** See reference/ordering.hpp. */
void rocshmem_quiet_on_stream(hipStream_t stream);
/** See reference/barrier.hpp. With ROCSHMEM_TEAM_INVALID, nothing is enqueued. */
void rocshmem_barrier_all_on_stream(hipStream_t stream);
void rocshmem_sync_all_on_stream(hipStream_t stream);
void rocshmem_barrier_on_stream(rocshmem_team_t team, hipStream_t stream);
void rocshmem_team_sync_on_stream(rocshmem_team_t team, hipStream_t stream);
/** See reference/broadcast.hpp. */
void rocshmem_broadcastmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                     size_t nelems, int pe_root, hipStream_t stream);
/** See reference/alltoall.hpp and reference/fcollect.hpp. `size` is one member's block. */
void rocshmem_alltoallmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                    size_t size, hipStream_t stream);
void rocshmem_fcollectmem_on_stream(rocshmem_team_t team, void *dest, const void *source,
                                    size_t size, hipStream_t stream);
/** The four arrays have an entry for each member, as in reference/alltoallv.hpp. The device reads
 * them when the call runs, so they must stay valid until then, and a graph's replay sees new
 * values. */
void rocshmem_alltoallvmem_on_stream(rocshmem_team_t team, void *dest, const size_t *dest_bytes,
                                     const size_t *dest_displs, const void *source,
                                     const size_t *source_bytes, const size_t *source_displs,
                                     hipStream_t stream);
/** See reference/alltoallv_packed.hpp. The device reads and fills the arrays when the call runs. It
 * stores the call's status in `*status`, which is device memory too. If `status` is null, blocks
 * that exceed a capacity end the job. */
int rocshmem_alltoallvmem_packed_on_stream(rocshmem_team_t team, void *dest, size_t capacity,
                                           size_t *dest_bytes, size_t *dest_displs,
                                           const void *source, const size_t *source_bytes,
                                           const size_t *source_displs, int *status,
                                           hipStream_t stream);
/** A sum over the team, with a residual added and RMSNorm applied, in one call. `source` and
 * `dest` are `rows` rows of `hidden` elements, and may be equal. `hidden` is a multiple of 8, up to
 * 262,144. For each row, with every step computed in float and rounded once to the element type:
 *
 *   sum      = the result of the sum_reduce call
 *   added    = sum + residual
 *   dest     = added * weight / sqrt(mean(added^2) + epsilon)
 *
 * A row's results have the same bits in a batch of any size. `*norm` is read during the call. */
int rocshmem_half_sum_reduce_rmsnorm_on_stream(rocshmem_team_t team, rocshmem_half_t *dest,
                                               const rocshmem_half_t *source, size_t rows,
                                               size_t hidden, const rocshmem_rmsnorm_t *norm,
                                               hipStream_t stream);
int rocshmem_bfloat16_sum_reduce_rmsnorm_on_stream(rocshmem_team_t team, rocshmem_bfloat16_t *dest,
                                                   const rocshmem_bfloat16_t *source, size_t rows,
                                                   size_t hidden, const rocshmem_rmsnorm_t *norm,
                                                   hipStream_t stream);

#undef RSM_DEFAULT_ARGUMENT
#ifdef __cplusplus
}
} // namespace rocshmem
#endif
#pragma GCC visibility pop
