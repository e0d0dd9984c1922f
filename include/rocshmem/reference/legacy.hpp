// Earlier names of device calls. Each behaves as the current call, whose header documents it.
//
//   Earlier name                  Current call                  Header in reference/
//   wg_init_thread                query_thread                  queries.hpp
//   [ctx_]wg_barrier_all          barrier_all_wg                barrier.hpp
//   [ctx_]wg_sync_all             sync_all_wg                   barrier.hpp
//   [ctx_]wg_team_sync            ctx_sync_wg                   barrier.hpp
//   ctx_TYPENAME_wg_broadcast     ctx_TYPENAME_broadcast_wg     broadcast.hpp
//   ctx_TYPENAME_wg_alltoall      ctx_TYPENAME_alltoall_wg      alltoall.hpp
//   ctx_TYPENAME_wg_fcollect      ctx_TYPENAME_fcollect_wg      fcollect.hpp
//   ctx_TYPENAME_OP_wg_reduce     ctx_TYPENAME_OP_reduce_wg     reduce.hpp
//
// rocSHMEM 3.0 removed these names of the collectives. wg_init_thread ignores `requested`.
//
// They exist so that programs for earlier releases of rocSHMEM build unchanged.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::query_thread               src/api/shmem/device.hpp
//   in a kernel   rocshmem_detail::barrier                    src/coll/barrier.hpp
//   in a kernel   rocshmem_detail::broadcast                  src/coll/broadcast.hpp
//   in a kernel   rocshmem_detail::alltoall                   src/coll/alltoall.hpp
//   in a kernel   rocshmem_detail::fcollect                   src/coll/allgather.hpp
//   in a kernel   rocshmem_detail::allreduce                  src/coll/allreduce.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/legacy.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__device__ void rocshmem_wg_init_thread(int requested, int *provided);
__device__ void rocshmem_wg_barrier_all();
__device__ void rocshmem_wg_sync_all();
__device__ void rocshmem_ctx_wg_barrier_all(rocshmem_ctx_t ctx);
__device__ void rocshmem_ctx_wg_sync_all(rocshmem_ctx_t ctx);
__device__ void rocshmem_wg_team_sync(rocshmem_team_t team);
__device__ void rocshmem_ctx_wg_team_sync(rocshmem_ctx_t ctx, rocshmem_team_t team);

// For char. The top of this file documents these calls.
__device__ void rocshmem_ctx_char_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_char_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ void rocshmem_ctx_char_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ int rocshmem_ctx_char_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);
__device__ int rocshmem_ctx_char_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);
__device__ int rocshmem_ctx_char_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);
__device__ int rocshmem_ctx_char_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);
__device__ int rocshmem_ctx_char_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);
__device__ int rocshmem_ctx_char_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);
__device__ int rocshmem_ctx_char_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nreduce);

// For double. The top of this file documents these calls.
__device__ void rocshmem_ctx_double_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_double_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ void rocshmem_ctx_double_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ int rocshmem_ctx_double_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nreduce);
__device__ int rocshmem_ctx_double_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nreduce);
__device__ int rocshmem_ctx_double_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nreduce);
__device__ int rocshmem_ctx_double_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nreduce);

// For float. The top of this file documents these calls.
__device__ void rocshmem_ctx_float_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_float_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ void rocshmem_ctx_float_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ int rocshmem_ctx_float_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nreduce);
__device__ int rocshmem_ctx_float_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nreduce);
__device__ int rocshmem_ctx_float_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nreduce);
__device__ int rocshmem_ctx_float_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nreduce);

// For int. The top of this file documents these calls.
__device__ void rocshmem_ctx_int_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ void rocshmem_ctx_int_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ int rocshmem_ctx_int_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);
__device__ int rocshmem_ctx_int_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);
__device__ int rocshmem_ctx_int_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);
__device__ int rocshmem_ctx_int_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);
__device__ int rocshmem_ctx_int_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);
__device__ int rocshmem_ctx_int_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);
__device__ int rocshmem_ctx_int_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nreduce);

// For int16_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_int16_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int16_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ void rocshmem_ctx_int16_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ int rocshmem_ctx_int16_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);
__device__ int rocshmem_ctx_int16_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);
__device__ int rocshmem_ctx_int16_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);
__device__ int rocshmem_ctx_int16_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);
__device__ int rocshmem_ctx_int16_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);
__device__ int rocshmem_ctx_int16_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);
__device__ int rocshmem_ctx_int16_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nreduce);

// For int32_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_int32_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int32_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ void rocshmem_ctx_int32_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ int rocshmem_ctx_int32_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);
__device__ int rocshmem_ctx_int32_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);
__device__ int rocshmem_ctx_int32_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);
__device__ int rocshmem_ctx_int32_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);
__device__ int rocshmem_ctx_int32_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);
__device__ int rocshmem_ctx_int32_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);
__device__ int rocshmem_ctx_int32_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nreduce);

// For int64_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_int64_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int64_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ void rocshmem_ctx_int64_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ int rocshmem_ctx_int64_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);
__device__ int rocshmem_ctx_int64_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);
__device__ int rocshmem_ctx_int64_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);
__device__ int rocshmem_ctx_int64_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);
__device__ int rocshmem_ctx_int64_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);
__device__ int rocshmem_ctx_int64_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);
__device__ int rocshmem_ctx_int64_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nreduce);

// For int8_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_int8_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int8_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ void rocshmem_ctx_int8_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ int rocshmem_ctx_int8_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);
__device__ int rocshmem_ctx_int8_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);
__device__ int rocshmem_ctx_int8_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);
__device__ int rocshmem_ctx_int8_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);
__device__ int rocshmem_ctx_int8_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);
__device__ int rocshmem_ctx_int8_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);
__device__ int rocshmem_ctx_int8_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nreduce);

// For long. The top of this file documents these calls.
__device__ void rocshmem_ctx_long_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_long_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ void rocshmem_ctx_long_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ int rocshmem_ctx_long_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);
__device__ int rocshmem_ctx_long_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);
__device__ int rocshmem_ctx_long_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);
__device__ int rocshmem_ctx_long_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);
__device__ int rocshmem_ctx_long_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);
__device__ int rocshmem_ctx_long_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);
__device__ int rocshmem_ctx_long_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nreduce);

// For long double. The top of this file documents these calls.
__device__ int rocshmem_ctx_longdouble_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long double *dest, const long double *source, int nreduce);
__device__ int rocshmem_ctx_longdouble_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long double *dest, const long double *source, int nreduce);
__device__ int rocshmem_ctx_longdouble_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long double *dest, const long double *source, int nreduce);
__device__ int rocshmem_ctx_longdouble_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long double *dest, const long double *source, int nreduce);

// For long long. The top of this file documents these calls.
__device__ void rocshmem_ctx_longlong_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_longlong_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ void rocshmem_ctx_longlong_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ int rocshmem_ctx_longlong_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);
__device__ int rocshmem_ctx_longlong_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);
__device__ int rocshmem_ctx_longlong_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);
__device__ int rocshmem_ctx_longlong_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);
__device__ int rocshmem_ctx_longlong_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);
__device__ int rocshmem_ctx_longlong_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);
__device__ int rocshmem_ctx_longlong_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nreduce);

// For ptrdiff_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_ptrdiff_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ptrdiff_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ void rocshmem_ctx_ptrdiff_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ int rocshmem_ctx_ptrdiff_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);
__device__ int rocshmem_ctx_ptrdiff_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);
__device__ int rocshmem_ctx_ptrdiff_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);
__device__ int rocshmem_ctx_ptrdiff_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);
__device__ int rocshmem_ctx_ptrdiff_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);
__device__ int rocshmem_ctx_ptrdiff_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);
__device__ int rocshmem_ctx_ptrdiff_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nreduce);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_bfloat16_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_bfloat16_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ void rocshmem_ctx_bfloat16_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ int rocshmem_ctx_bfloat16_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nreduce);
__device__ int rocshmem_ctx_bfloat16_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nreduce);
__device__ int rocshmem_ctx_bfloat16_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nreduce);
__device__ int rocshmem_ctx_bfloat16_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nreduce);

// For rocshmem_complexd_t. The top of this file documents these calls.
__device__ int rocshmem_ctx_complexd_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_complexd_t *dest, const rocshmem_complexd_t *source, int nreduce);
__device__ int rocshmem_ctx_complexd_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_complexd_t *dest, const rocshmem_complexd_t *source, int nreduce);

// For rocshmem_complexf_t. The top of this file documents these calls.
__device__ int rocshmem_ctx_complexf_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_complexf_t *dest, const rocshmem_complexf_t *source, int nreduce);
__device__ int rocshmem_ctx_complexf_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_complexf_t *dest, const rocshmem_complexf_t *source, int nreduce);

// For rocshmem_half_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_half_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_half_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ void rocshmem_ctx_half_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ int rocshmem_ctx_half_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nreduce);
__device__ int rocshmem_ctx_half_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nreduce);
__device__ int rocshmem_ctx_half_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nreduce);
__device__ int rocshmem_ctx_half_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nreduce);

// For short. The top of this file documents these calls.
__device__ void rocshmem_ctx_short_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_short_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ void rocshmem_ctx_short_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ int rocshmem_ctx_short_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);
__device__ int rocshmem_ctx_short_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);
__device__ int rocshmem_ctx_short_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);
__device__ int rocshmem_ctx_short_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);
__device__ int rocshmem_ctx_short_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);
__device__ int rocshmem_ctx_short_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);
__device__ int rocshmem_ctx_short_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nreduce);

// For signed char. The top of this file documents these calls.
__device__ void rocshmem_ctx_schar_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_schar_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ void rocshmem_ctx_schar_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ int rocshmem_ctx_schar_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);
__device__ int rocshmem_ctx_schar_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);
__device__ int rocshmem_ctx_schar_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);
__device__ int rocshmem_ctx_schar_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);
__device__ int rocshmem_ctx_schar_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);
__device__ int rocshmem_ctx_schar_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);
__device__ int rocshmem_ctx_schar_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nreduce);

// For size_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_size_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_size_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ void rocshmem_ctx_size_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ int rocshmem_ctx_size_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);
__device__ int rocshmem_ctx_size_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);
__device__ int rocshmem_ctx_size_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);
__device__ int rocshmem_ctx_size_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);
__device__ int rocshmem_ctx_size_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);
__device__ int rocshmem_ctx_size_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);
__device__ int rocshmem_ctx_size_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nreduce);

// For uint16_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_uint16_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint16_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ void rocshmem_ctx_uint16_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ int rocshmem_ctx_uint16_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);
__device__ int rocshmem_ctx_uint16_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);
__device__ int rocshmem_ctx_uint16_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);
__device__ int rocshmem_ctx_uint16_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);
__device__ int rocshmem_ctx_uint16_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);
__device__ int rocshmem_ctx_uint16_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);
__device__ int rocshmem_ctx_uint16_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nreduce);

// For uint32_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_uint32_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint32_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ void rocshmem_ctx_uint32_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ int rocshmem_ctx_uint32_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);
__device__ int rocshmem_ctx_uint32_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);
__device__ int rocshmem_ctx_uint32_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);
__device__ int rocshmem_ctx_uint32_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);
__device__ int rocshmem_ctx_uint32_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);
__device__ int rocshmem_ctx_uint32_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);
__device__ int rocshmem_ctx_uint32_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nreduce);

// For uint64_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_uint64_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint64_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ void rocshmem_ctx_uint64_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ int rocshmem_ctx_uint64_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);
__device__ int rocshmem_ctx_uint64_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);
__device__ int rocshmem_ctx_uint64_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);
__device__ int rocshmem_ctx_uint64_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);
__device__ int rocshmem_ctx_uint64_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);
__device__ int rocshmem_ctx_uint64_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);
__device__ int rocshmem_ctx_uint64_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nreduce);

// For uint8_t. The top of this file documents these calls.
__device__ void rocshmem_ctx_uint8_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint8_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ void rocshmem_ctx_uint8_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ int rocshmem_ctx_uint8_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);
__device__ int rocshmem_ctx_uint8_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);
__device__ int rocshmem_ctx_uint8_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);
__device__ int rocshmem_ctx_uint8_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);
__device__ int rocshmem_ctx_uint8_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);
__device__ int rocshmem_ctx_uint8_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);
__device__ int rocshmem_ctx_uint8_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nreduce);

// For unsigned char. The top of this file documents these calls.
__device__ void rocshmem_ctx_uchar_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uchar_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ void rocshmem_ctx_uchar_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ int rocshmem_ctx_uchar_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);
__device__ int rocshmem_ctx_uchar_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);
__device__ int rocshmem_ctx_uchar_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);
__device__ int rocshmem_ctx_uchar_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);
__device__ int rocshmem_ctx_uchar_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);
__device__ int rocshmem_ctx_uchar_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);
__device__ int rocshmem_ctx_uchar_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nreduce);

// For unsigned int. The top of this file documents these calls.
__device__ void rocshmem_ctx_uint_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ void rocshmem_ctx_uint_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ int rocshmem_ctx_uint_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);
__device__ int rocshmem_ctx_uint_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);
__device__ int rocshmem_ctx_uint_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);
__device__ int rocshmem_ctx_uint_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);
__device__ int rocshmem_ctx_uint_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);
__device__ int rocshmem_ctx_uint_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);
__device__ int rocshmem_ctx_uint_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nreduce);

// For unsigned long. The top of this file documents these calls.
__device__ void rocshmem_ctx_ulong_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ulong_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ void rocshmem_ctx_ulong_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ int rocshmem_ctx_ulong_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);
__device__ int rocshmem_ctx_ulong_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);
__device__ int rocshmem_ctx_ulong_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);
__device__ int rocshmem_ctx_ulong_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);
__device__ int rocshmem_ctx_ulong_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);
__device__ int rocshmem_ctx_ulong_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);
__device__ int rocshmem_ctx_ulong_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nreduce);

// For unsigned long long. The top of this file documents these calls.
__device__ void rocshmem_ctx_ulonglong_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ulonglong_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ void rocshmem_ctx_ulonglong_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ int rocshmem_ctx_ulonglong_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);
__device__ int rocshmem_ctx_ulonglong_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);
__device__ int rocshmem_ctx_ulonglong_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);
__device__ int rocshmem_ctx_ulonglong_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);
__device__ int rocshmem_ctx_ulonglong_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);
__device__ int rocshmem_ctx_ulonglong_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);
__device__ int rocshmem_ctx_ulonglong_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nreduce);

// For unsigned short. The top of this file documents these calls.
__device__ void rocshmem_ctx_ushort_wg_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ushort_wg_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ void rocshmem_ctx_ushort_wg_fcollect(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ int rocshmem_ctx_ushort_sum_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);
__device__ int rocshmem_ctx_ushort_prod_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);
__device__ int rocshmem_ctx_ushort_min_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);
__device__ int rocshmem_ctx_ushort_max_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);
__device__ int rocshmem_ctx_ushort_and_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);
__device__ int rocshmem_ctx_ushort_or_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);
__device__ int rocshmem_ctx_ushort_xor_wg_reduce(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nreduce);

} // namespace rocshmem
