// Broadcast: copies the root's `source` to every member's `dest`, the root's included.
//
//   rocshmem_[ctx_]{broadcastmem|TYPENAME_broadcast}[_wave|_wg]
//
//   nelems    The number of elements, or of bytes for broadcastmem.
//   pe_root   The root's rank in `team`.
//
// `dest` may equal `source`.
//
// The host also has a form for an active set instead of a team. Its members are the world PEs
// pe_start + i * 2^log_pe_stride for i < pe_size, and only they call. `pe_root` is the root's i,
// and `p_sync` is not used. C++ overloads ctx_TYPENAME_broadcast for this form. C cannot, and calls
// ctx_TYPENAME_broadcast_active_set.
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
//   in a kernel   rocshmem_detail::broadcast                  src/coll/broadcast.hpp
//   on the host   rocshmem_internal_broadcast                 src/api/shmem/collectives.c
//   on the host   rocshmem_internal_broadcast_active_set      src/api/shmem/collectives.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/collectives.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_broadcastmem(rocshmem_team_t team, void *dest, const void *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_broadcastmem(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, const void *source, int nelems, int pe_root);
__device__ int rocshmem_broadcastmem_wave(rocshmem_team_t team, void *dest, const void *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_broadcastmem_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, const void *source, int nelems, int pe_root);
__device__ void rocshmem_broadcastmem_wg(rocshmem_team_t team, void *dest, const void *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_broadcastmem_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, const void *source, int nelems, int pe_root);

// For char. The top of this file documents these calls.
__host__ __device__ void rocshmem_char_broadcast(rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_char_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__device__ int rocshmem_char_broadcast_wave(rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_char_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__device__ void rocshmem_char_broadcast_wg(rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_char_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_char_broadcast_active_set(rocshmem_ctx_t ctx, char *dest, const char *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_char_broadcast(rocshmem_ctx_t ctx, char *dest, const char *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For double. The top of this file documents these calls.
__host__ __device__ void rocshmem_double_broadcast(rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_double_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__device__ int rocshmem_double_broadcast_wave(rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_double_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__device__ void rocshmem_double_broadcast_wg(rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_double_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_double_broadcast_active_set(rocshmem_ctx_t ctx, double *dest, const double *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_double_broadcast(rocshmem_ctx_t ctx, double *dest, const double *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For float. The top of this file documents these calls.
__host__ __device__ void rocshmem_float_broadcast(rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_float_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__device__ int rocshmem_float_broadcast_wave(rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_float_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__device__ void rocshmem_float_broadcast_wg(rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_float_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_float_broadcast_active_set(rocshmem_ctx_t ctx, float *dest, const float *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_float_broadcast(rocshmem_ctx_t ctx, float *dest, const float *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For int. The top of this file documents these calls.
__host__ __device__ void rocshmem_int_broadcast(rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_int_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__device__ int rocshmem_int_broadcast_wave(rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_int_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__device__ void rocshmem_int_broadcast_wg(rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_int_broadcast_active_set(rocshmem_ctx_t ctx, int *dest, const int *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_int_broadcast(rocshmem_ctx_t ctx, int *dest, const int *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For int16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int16_broadcast(rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_int16_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__device__ int rocshmem_int16_broadcast_wave(rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_int16_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__device__ void rocshmem_int16_broadcast_wg(rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int16_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_int16_broadcast_active_set(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_int16_broadcast(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For int32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int32_broadcast(rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_int32_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__device__ int rocshmem_int32_broadcast_wave(rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_int32_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__device__ void rocshmem_int32_broadcast_wg(rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int32_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_int32_broadcast_active_set(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_int32_broadcast(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For int64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int64_broadcast(rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_int64_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__device__ int rocshmem_int64_broadcast_wave(rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_int64_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__device__ void rocshmem_int64_broadcast_wg(rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int64_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_int64_broadcast_active_set(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_int64_broadcast(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For int8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int8_broadcast(rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_int8_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__device__ int rocshmem_int8_broadcast_wave(rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_int8_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__device__ void rocshmem_int8_broadcast_wg(rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_int8_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_int8_broadcast_active_set(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_int8_broadcast(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For long. The top of this file documents these calls.
__host__ __device__ void rocshmem_long_broadcast(rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_long_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__device__ int rocshmem_long_broadcast_wave(rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_long_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__device__ void rocshmem_long_broadcast_wg(rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_long_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_long_broadcast_active_set(rocshmem_ctx_t ctx, long *dest, const long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_long_broadcast(rocshmem_ctx_t ctx, long *dest, const long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_longlong_broadcast(rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_longlong_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__device__ int rocshmem_longlong_broadcast_wave(rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_longlong_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__device__ void rocshmem_longlong_broadcast_wg(rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_longlong_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_longlong_broadcast_active_set(rocshmem_ctx_t ctx, long long *dest, const long long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_longlong_broadcast(rocshmem_ctx_t ctx, long long *dest, const long long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_ptrdiff_broadcast(rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_ptrdiff_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__device__ int rocshmem_ptrdiff_broadcast_wave(rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_ptrdiff_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__device__ void rocshmem_ptrdiff_broadcast_wg(rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ptrdiff_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_ptrdiff_broadcast_active_set(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_ptrdiff_broadcast(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_bfloat16_broadcast(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_bfloat16_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__device__ int rocshmem_bfloat16_broadcast_wave(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_bfloat16_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__device__ void rocshmem_bfloat16_broadcast_wg(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_bfloat16_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_bfloat16_broadcast_active_set(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_bfloat16_broadcast(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For rocshmem_half_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_half_broadcast(rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_half_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__device__ int rocshmem_half_broadcast_wave(rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_half_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__device__ void rocshmem_half_broadcast_wg(rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_half_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_half_broadcast_active_set(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_half_broadcast(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For short. The top of this file documents these calls.
__host__ __device__ void rocshmem_short_broadcast(rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_short_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__device__ int rocshmem_short_broadcast_wave(rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_short_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__device__ void rocshmem_short_broadcast_wg(rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_short_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_short_broadcast_active_set(rocshmem_ctx_t ctx, short *dest, const short *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_short_broadcast(rocshmem_ctx_t ctx, short *dest, const short *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For signed char. The top of this file documents these calls.
__host__ __device__ void rocshmem_schar_broadcast(rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_schar_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__device__ int rocshmem_schar_broadcast_wave(rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_schar_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__device__ void rocshmem_schar_broadcast_wg(rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_schar_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_schar_broadcast_active_set(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_schar_broadcast(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For size_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_size_broadcast(rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_size_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__device__ int rocshmem_size_broadcast_wave(rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_size_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__device__ void rocshmem_size_broadcast_wg(rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_size_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_size_broadcast_active_set(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_size_broadcast(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For uint16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint16_broadcast(rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_uint16_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__device__ int rocshmem_uint16_broadcast_wave(rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_uint16_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__device__ void rocshmem_uint16_broadcast_wg(rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint16_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_uint16_broadcast_active_set(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_uint16_broadcast(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint32_broadcast(rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_uint32_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__device__ int rocshmem_uint32_broadcast_wave(rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_uint32_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__device__ void rocshmem_uint32_broadcast_wg(rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint32_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_uint32_broadcast_active_set(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_uint32_broadcast(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint64_broadcast(rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_uint64_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__device__ int rocshmem_uint64_broadcast_wave(rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_uint64_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__device__ void rocshmem_uint64_broadcast_wg(rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint64_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_uint64_broadcast_active_set(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_uint64_broadcast(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For uint8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint8_broadcast(rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_uint8_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__device__ int rocshmem_uint8_broadcast_wave(rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_uint8_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__device__ void rocshmem_uint8_broadcast_wg(rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint8_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_uint8_broadcast_active_set(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_uint8_broadcast(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For unsigned char. The top of this file documents these calls.
__host__ __device__ void rocshmem_uchar_broadcast(rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_uchar_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__device__ int rocshmem_uchar_broadcast_wave(rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_uchar_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__device__ void rocshmem_uchar_broadcast_wg(rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uchar_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_uchar_broadcast_active_set(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_uchar_broadcast(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint_broadcast(rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_uint_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__device__ int rocshmem_uint_broadcast_wave(rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_uint_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__device__ void rocshmem_uint_broadcast_wg(rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_uint_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_uint_broadcast_active_set(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_uint_broadcast(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulong_broadcast(rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_ulong_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__device__ int rocshmem_ulong_broadcast_wave(rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_ulong_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__device__ void rocshmem_ulong_broadcast_wg(rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ulong_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_ulong_broadcast_active_set(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_ulong_broadcast(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulonglong_broadcast(rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_ulonglong_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__device__ int rocshmem_ulonglong_broadcast_wave(rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_ulonglong_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__device__ void rocshmem_ulonglong_broadcast_wg(rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ulonglong_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_ulonglong_broadcast_active_set(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_ulonglong_broadcast(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

// For unsigned short. The top of this file documents these calls.
__host__ __device__ void rocshmem_ushort_broadcast(rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__host__ __device__ void rocshmem_ctx_ushort_broadcast(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__device__ int rocshmem_ushort_broadcast_wave(rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__device__ int rocshmem_ctx_ushort_broadcast_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__device__ void rocshmem_ushort_broadcast_wg(rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__device__ void rocshmem_ctx_ushort_broadcast_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems, int pe_root);
__host__ void rocshmem_ctx_ushort_broadcast_active_set(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);
__host__ void rocshmem_ctx_ushort_broadcast(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, int nelems, int pe_root, int pe_start, int log_pe_stride, int pe_size, long *p_sync);

} // namespace rocshmem
