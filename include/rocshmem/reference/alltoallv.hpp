// All-to-all with a length and an offset for each pair of members.
//
//   rocshmem_[ctx_]TYPENAME_alltoallv[_wave|_wg]
//
//   source_nelems, source_displs   The caller sends source_nelems[j] elements to member j, from
//                                  source + source_displs[j].
//   dest_nelems, dest_displs       The caller receives dest_nelems[j] elements from member j, at
//                                  dest + dest_displs[j].
//
// The four arrays have an entry for each member, and need not be symmetric. Members may give
// different counts, but each must expect exactly what the other sends. No block of `dest` may
// overlap a block of `source`. Host code calls rocshmem_alltoallvmem_on_stream.
//
// Every member of the team calls, in the same order, and a team runs one collective at a time. On
// each PE the caller is one thread (no suffix), all lanes of one wave (_wave), or all threads of
// one workgroup (_wg). To run several collectives at once, split off a copy of the team for each.
// Host calls pair only with the other members' host calls, never with kernels or streams. `team`
// decides who takes part, whichever team `ctx` belongs to.
//
// In a call that moves data, all members give the same scope, count and root. `dest` is symmetric,
// and `source` is symmetric or registered with rocshmem_buffer_register, but an _on_stream or _grid
// call takes any memory that the device can reach, at any alignment.
//
// No PE's buffers are touched before that PE has called. On return, `dest` is complete and `source`
// may be reused, so calls need no barrier between them. A call with an int result returns 0, or
// prints the cause and returns non-zero. Bad input to any other call ends the job, as do members
// that disagree.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::alltoallv                  src/coll/alltoallv.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/collectives.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

// For char. The top of this file documents these calls.
__device__ int rocshmem_char_alltoallv(rocshmem_team_t team, char *dest, const size_t dest_nelems[], const size_t dest_displs[], char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_char_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const size_t dest_nelems[], const size_t dest_displs[], char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_char_alltoallv_wave(rocshmem_team_t team, char *dest, const size_t dest_nelems[], const size_t dest_displs[], char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_char_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const size_t dest_nelems[], const size_t dest_displs[], char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_char_alltoallv_wg(rocshmem_team_t team, char *dest, const size_t dest_nelems[], const size_t dest_displs[], char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_char_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const size_t dest_nelems[], const size_t dest_displs[], char *source, const size_t source_nelems[], const size_t source_displs[]);

// For double. The top of this file documents these calls.
__device__ int rocshmem_double_alltoallv(rocshmem_team_t team, double *dest, const size_t dest_nelems[], const size_t dest_displs[], double *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_double_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const size_t dest_nelems[], const size_t dest_displs[], double *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_double_alltoallv_wave(rocshmem_team_t team, double *dest, const size_t dest_nelems[], const size_t dest_displs[], double *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_double_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const size_t dest_nelems[], const size_t dest_displs[], double *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_double_alltoallv_wg(rocshmem_team_t team, double *dest, const size_t dest_nelems[], const size_t dest_displs[], double *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_double_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const size_t dest_nelems[], const size_t dest_displs[], double *source, const size_t source_nelems[], const size_t source_displs[]);

// For float. The top of this file documents these calls.
__device__ int rocshmem_float_alltoallv(rocshmem_team_t team, float *dest, const size_t dest_nelems[], const size_t dest_displs[], float *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_float_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const size_t dest_nelems[], const size_t dest_displs[], float *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_float_alltoallv_wave(rocshmem_team_t team, float *dest, const size_t dest_nelems[], const size_t dest_displs[], float *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_float_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const size_t dest_nelems[], const size_t dest_displs[], float *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_float_alltoallv_wg(rocshmem_team_t team, float *dest, const size_t dest_nelems[], const size_t dest_displs[], float *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_float_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const size_t dest_nelems[], const size_t dest_displs[], float *source, const size_t source_nelems[], const size_t source_displs[]);

// For int. The top of this file documents these calls.
__device__ int rocshmem_int_alltoallv(rocshmem_team_t team, int *dest, const size_t dest_nelems[], const size_t dest_displs[], int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const size_t dest_nelems[], const size_t dest_displs[], int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_int_alltoallv_wave(rocshmem_team_t team, int *dest, const size_t dest_nelems[], const size_t dest_displs[], int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const size_t dest_nelems[], const size_t dest_displs[], int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_int_alltoallv_wg(rocshmem_team_t team, int *dest, const size_t dest_nelems[], const size_t dest_displs[], int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_int_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const size_t dest_nelems[], const size_t dest_displs[], int *source, const size_t source_nelems[], const size_t source_displs[]);

// For int16_t. The top of this file documents these calls.
__device__ int rocshmem_int16_alltoallv(rocshmem_team_t team, int16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int16_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_int16_alltoallv_wave(rocshmem_team_t team, int16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int16_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_int16_alltoallv_wg(rocshmem_team_t team, int16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_int16_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int16_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For int32_t. The top of this file documents these calls.
__device__ int rocshmem_int32_alltoallv(rocshmem_team_t team, int32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int32_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_int32_alltoallv_wave(rocshmem_team_t team, int32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int32_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_int32_alltoallv_wg(rocshmem_team_t team, int32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_int32_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int32_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For int64_t. The top of this file documents these calls.
__device__ int rocshmem_int64_alltoallv(rocshmem_team_t team, int64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int64_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_int64_alltoallv_wave(rocshmem_team_t team, int64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int64_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_int64_alltoallv_wg(rocshmem_team_t team, int64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_int64_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int64_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For int8_t. The top of this file documents these calls.
__device__ int rocshmem_int8_alltoallv(rocshmem_team_t team, int8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int8_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_int8_alltoallv_wave(rocshmem_team_t team, int8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_int8_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_int8_alltoallv_wg(rocshmem_team_t team, int8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_int8_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], int8_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For long. The top of this file documents these calls.
__device__ int rocshmem_long_alltoallv(rocshmem_team_t team, long *dest, const size_t dest_nelems[], const size_t dest_displs[], long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_long_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const size_t dest_nelems[], const size_t dest_displs[], long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_long_alltoallv_wave(rocshmem_team_t team, long *dest, const size_t dest_nelems[], const size_t dest_displs[], long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_long_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const size_t dest_nelems[], const size_t dest_displs[], long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_long_alltoallv_wg(rocshmem_team_t team, long *dest, const size_t dest_nelems[], const size_t dest_displs[], long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_long_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const size_t dest_nelems[], const size_t dest_displs[], long *source, const size_t source_nelems[], const size_t source_displs[]);

// For long long. The top of this file documents these calls.
__device__ int rocshmem_longlong_alltoallv(rocshmem_team_t team, long long *dest, const size_t dest_nelems[], const size_t dest_displs[], long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_longlong_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const size_t dest_nelems[], const size_t dest_displs[], long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_longlong_alltoallv_wave(rocshmem_team_t team, long long *dest, const size_t dest_nelems[], const size_t dest_displs[], long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_longlong_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const size_t dest_nelems[], const size_t dest_displs[], long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_longlong_alltoallv_wg(rocshmem_team_t team, long long *dest, const size_t dest_nelems[], const size_t dest_displs[], long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_longlong_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const size_t dest_nelems[], const size_t dest_displs[], long long *source, const size_t source_nelems[], const size_t source_displs[]);

// For ptrdiff_t. The top of this file documents these calls.
__device__ int rocshmem_ptrdiff_alltoallv(rocshmem_team_t team, ptrdiff_t *dest, const size_t dest_nelems[], const size_t dest_displs[], ptrdiff_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ptrdiff_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const size_t dest_nelems[], const size_t dest_displs[], ptrdiff_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ptrdiff_alltoallv_wave(rocshmem_team_t team, ptrdiff_t *dest, const size_t dest_nelems[], const size_t dest_displs[], ptrdiff_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ptrdiff_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const size_t dest_nelems[], const size_t dest_displs[], ptrdiff_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ptrdiff_alltoallv_wg(rocshmem_team_t team, ptrdiff_t *dest, const size_t dest_nelems[], const size_t dest_displs[], ptrdiff_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_ptrdiff_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const size_t dest_nelems[], const size_t dest_displs[], ptrdiff_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__device__ int rocshmem_bfloat16_alltoallv(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_bfloat16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_bfloat16_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_bfloat16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_bfloat16_alltoallv_wave(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_bfloat16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_bfloat16_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_bfloat16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_bfloat16_alltoallv_wg(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_bfloat16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_bfloat16_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_bfloat16_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For rocshmem_half_t. The top of this file documents these calls.
__device__ int rocshmem_half_alltoallv(rocshmem_team_t team, rocshmem_half_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_half_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_half_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_half_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_half_alltoallv_wave(rocshmem_team_t team, rocshmem_half_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_half_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_half_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_half_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_half_alltoallv_wg(rocshmem_team_t team, rocshmem_half_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_half_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_half_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const size_t dest_nelems[], const size_t dest_displs[], rocshmem_half_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For short. The top of this file documents these calls.
__device__ int rocshmem_short_alltoallv(rocshmem_team_t team, short *dest, const size_t dest_nelems[], const size_t dest_displs[], short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_short_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const size_t dest_nelems[], const size_t dest_displs[], short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_short_alltoallv_wave(rocshmem_team_t team, short *dest, const size_t dest_nelems[], const size_t dest_displs[], short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_short_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const size_t dest_nelems[], const size_t dest_displs[], short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_short_alltoallv_wg(rocshmem_team_t team, short *dest, const size_t dest_nelems[], const size_t dest_displs[], short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_short_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const size_t dest_nelems[], const size_t dest_displs[], short *source, const size_t source_nelems[], const size_t source_displs[]);

// For signed char. The top of this file documents these calls.
__device__ int rocshmem_schar_alltoallv(rocshmem_team_t team, signed char *dest, const size_t dest_nelems[], const size_t dest_displs[], signed char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_schar_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const size_t dest_nelems[], const size_t dest_displs[], signed char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_schar_alltoallv_wave(rocshmem_team_t team, signed char *dest, const size_t dest_nelems[], const size_t dest_displs[], signed char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_schar_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const size_t dest_nelems[], const size_t dest_displs[], signed char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_schar_alltoallv_wg(rocshmem_team_t team, signed char *dest, const size_t dest_nelems[], const size_t dest_displs[], signed char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_schar_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const size_t dest_nelems[], const size_t dest_displs[], signed char *source, const size_t source_nelems[], const size_t source_displs[]);

// For size_t. The top of this file documents these calls.
__device__ int rocshmem_size_alltoallv(rocshmem_team_t team, size_t *dest, const size_t dest_nelems[], const size_t dest_displs[], size_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_size_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t dest_nelems[], const size_t dest_displs[], size_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_size_alltoallv_wave(rocshmem_team_t team, size_t *dest, const size_t dest_nelems[], const size_t dest_displs[], size_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_size_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t dest_nelems[], const size_t dest_displs[], size_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_size_alltoallv_wg(rocshmem_team_t team, size_t *dest, const size_t dest_nelems[], const size_t dest_displs[], size_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_size_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t dest_nelems[], const size_t dest_displs[], size_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For uint16_t. The top of this file documents these calls.
__device__ int rocshmem_uint16_alltoallv(rocshmem_team_t team, uint16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint16_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_uint16_alltoallv_wave(rocshmem_team_t team, uint16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint16_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_uint16_alltoallv_wg(rocshmem_team_t team, uint16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint16_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_uint16_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint16_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For uint32_t. The top of this file documents these calls.
__device__ int rocshmem_uint32_alltoallv(rocshmem_team_t team, uint32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint32_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_uint32_alltoallv_wave(rocshmem_team_t team, uint32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint32_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_uint32_alltoallv_wg(rocshmem_team_t team, uint32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint32_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_uint32_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint32_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For uint64_t. The top of this file documents these calls.
__device__ int rocshmem_uint64_alltoallv(rocshmem_team_t team, uint64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint64_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_uint64_alltoallv_wave(rocshmem_team_t team, uint64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint64_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_uint64_alltoallv_wg(rocshmem_team_t team, uint64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint64_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_uint64_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint64_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For uint8_t. The top of this file documents these calls.
__device__ int rocshmem_uint8_alltoallv(rocshmem_team_t team, uint8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint8_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_uint8_alltoallv_wave(rocshmem_team_t team, uint8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint8_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_uint8_alltoallv_wg(rocshmem_team_t team, uint8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint8_t *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_uint8_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const size_t dest_nelems[], const size_t dest_displs[], uint8_t *source, const size_t source_nelems[], const size_t source_displs[]);

// For unsigned char. The top of this file documents these calls.
__device__ int rocshmem_uchar_alltoallv(rocshmem_team_t team, unsigned char *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uchar_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_uchar_alltoallv_wave(rocshmem_team_t team, unsigned char *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uchar_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_uchar_alltoallv_wg(rocshmem_team_t team, unsigned char *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned char *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_uchar_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned char *source, const size_t source_nelems[], const size_t source_displs[]);

// For unsigned int. The top of this file documents these calls.
__device__ int rocshmem_uint_alltoallv(rocshmem_team_t team, unsigned int *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_uint_alltoallv_wave(rocshmem_team_t team, unsigned int *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_uint_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_uint_alltoallv_wg(rocshmem_team_t team, unsigned int *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned int *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_uint_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned int *source, const size_t source_nelems[], const size_t source_displs[]);

// For unsigned long. The top of this file documents these calls.
__device__ int rocshmem_ulong_alltoallv(rocshmem_team_t team, unsigned long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ulong_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ulong_alltoallv_wave(rocshmem_team_t team, unsigned long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ulong_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ulong_alltoallv_wg(rocshmem_team_t team, unsigned long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_ulong_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long *source, const size_t source_nelems[], const size_t source_displs[]);

// For unsigned long long. The top of this file documents these calls.
__device__ int rocshmem_ulonglong_alltoallv(rocshmem_team_t team, unsigned long long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ulonglong_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ulonglong_alltoallv_wave(rocshmem_team_t team, unsigned long long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ulonglong_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ulonglong_alltoallv_wg(rocshmem_team_t team, unsigned long long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long long *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_ulonglong_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned long long *source, const size_t source_nelems[], const size_t source_displs[]);

// For unsigned short. The top of this file documents these calls.
__device__ int rocshmem_ushort_alltoallv(rocshmem_team_t team, unsigned short *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ushort_alltoallv(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ushort_alltoallv_wave(rocshmem_team_t team, unsigned short *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ int rocshmem_ctx_ushort_alltoallv_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ushort_alltoallv_wg(rocshmem_team_t team, unsigned short *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned short *source, const size_t source_nelems[], const size_t source_displs[]);
__device__ void rocshmem_ctx_ushort_alltoallv_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const size_t dest_nelems[], const size_t dest_displs[], unsigned short *source, const size_t source_nelems[], const size_t source_displs[]);

} // namespace rocshmem
