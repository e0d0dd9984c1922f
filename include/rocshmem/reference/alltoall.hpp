// All-to-all: block j of member r's `source` goes to block r of member j's `dest`.
//
//   rocshmem_[ctx_]{alltoallmem|TYPENAME_alltoall}[_wave|_wg]
//
//   dest, source   One block for each member, in the order of their ranks.
//   nelems         The number of elements in one block, or of bytes for alltoallmem.
//
// `dest` may equal `source`. Host code calls rocshmem_alltoallmem_on_stream.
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
//   in a kernel   rocshmem_detail::alltoall                   src/coll/alltoall.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/collectives.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__device__ int rocshmem_alltoallmem(rocshmem_team_t team, void *dest, const void *source, int nelems);
__device__ int rocshmem_ctx_alltoallmem(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, const void *source, int nelems);
__device__ int rocshmem_alltoallmem_wave(rocshmem_team_t team, void *dest, const void *source, int nelems);
__device__ int rocshmem_ctx_alltoallmem_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, const void *source, int nelems);
__device__ void rocshmem_alltoallmem_wg(rocshmem_team_t team, void *dest, const void *source, int nelems);
__device__ void rocshmem_ctx_alltoallmem_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, const void *source, int nelems);

// For char. The top of this file documents these calls.
__device__ int rocshmem_char_alltoall(rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ int rocshmem_ctx_char_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ int rocshmem_char_alltoall_wave(rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ int rocshmem_ctx_char_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ void rocshmem_char_alltoall_wg(rocshmem_team_t team, char *dest, const char *source, int nelems);
__device__ void rocshmem_ctx_char_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, char *dest, const char *source, int nelems);

// For double. The top of this file documents these calls.
__device__ int rocshmem_double_alltoall(rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ int rocshmem_ctx_double_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ int rocshmem_double_alltoall_wave(rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ int rocshmem_ctx_double_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ void rocshmem_double_alltoall_wg(rocshmem_team_t team, double *dest, const double *source, int nelems);
__device__ void rocshmem_ctx_double_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, double *dest, const double *source, int nelems);

// For float. The top of this file documents these calls.
__device__ int rocshmem_float_alltoall(rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ int rocshmem_ctx_float_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ int rocshmem_float_alltoall_wave(rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ int rocshmem_ctx_float_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ void rocshmem_float_alltoall_wg(rocshmem_team_t team, float *dest, const float *source, int nelems);
__device__ void rocshmem_ctx_float_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, float *dest, const float *source, int nelems);

// For int. The top of this file documents these calls.
__device__ int rocshmem_int_alltoall(rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ int rocshmem_ctx_int_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ int rocshmem_int_alltoall_wave(rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ int rocshmem_ctx_int_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ void rocshmem_int_alltoall_wg(rocshmem_team_t team, int *dest, const int *source, int nelems);
__device__ void rocshmem_ctx_int_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int *dest, const int *source, int nelems);

// For int16_t. The top of this file documents these calls.
__device__ int rocshmem_int16_alltoall(rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ int rocshmem_ctx_int16_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ int rocshmem_int16_alltoall_wave(rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ int rocshmem_ctx_int16_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ void rocshmem_int16_alltoall_wg(rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);
__device__ void rocshmem_ctx_int16_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int16_t *dest, const int16_t *source, int nelems);

// For int32_t. The top of this file documents these calls.
__device__ int rocshmem_int32_alltoall(rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ int rocshmem_ctx_int32_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ int rocshmem_int32_alltoall_wave(rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ int rocshmem_ctx_int32_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ void rocshmem_int32_alltoall_wg(rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);
__device__ void rocshmem_ctx_int32_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int32_t *dest, const int32_t *source, int nelems);

// For int64_t. The top of this file documents these calls.
__device__ int rocshmem_int64_alltoall(rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ int rocshmem_ctx_int64_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ int rocshmem_int64_alltoall_wave(rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ int rocshmem_ctx_int64_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ void rocshmem_int64_alltoall_wg(rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);
__device__ void rocshmem_ctx_int64_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int64_t *dest, const int64_t *source, int nelems);

// For int8_t. The top of this file documents these calls.
__device__ int rocshmem_int8_alltoall(rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ int rocshmem_ctx_int8_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ int rocshmem_int8_alltoall_wave(rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ int rocshmem_ctx_int8_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ void rocshmem_int8_alltoall_wg(rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);
__device__ void rocshmem_ctx_int8_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, int8_t *dest, const int8_t *source, int nelems);

// For long. The top of this file documents these calls.
__device__ int rocshmem_long_alltoall(rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ int rocshmem_ctx_long_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ int rocshmem_long_alltoall_wave(rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ int rocshmem_ctx_long_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ void rocshmem_long_alltoall_wg(rocshmem_team_t team, long *dest, const long *source, int nelems);
__device__ void rocshmem_ctx_long_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, long *dest, const long *source, int nelems);

// For long long. The top of this file documents these calls.
__device__ int rocshmem_longlong_alltoall(rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ int rocshmem_ctx_longlong_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ int rocshmem_longlong_alltoall_wave(rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ int rocshmem_ctx_longlong_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ void rocshmem_longlong_alltoall_wg(rocshmem_team_t team, long long *dest, const long long *source, int nelems);
__device__ void rocshmem_ctx_longlong_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, long long *dest, const long long *source, int nelems);

// For ptrdiff_t. The top of this file documents these calls.
__device__ int rocshmem_ptrdiff_alltoall(rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ int rocshmem_ctx_ptrdiff_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ int rocshmem_ptrdiff_alltoall_wave(rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ int rocshmem_ctx_ptrdiff_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ void rocshmem_ptrdiff_alltoall_wg(rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);
__device__ void rocshmem_ctx_ptrdiff_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, ptrdiff_t *dest, const ptrdiff_t *source, int nelems);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__device__ int rocshmem_bfloat16_alltoall(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ int rocshmem_ctx_bfloat16_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ int rocshmem_bfloat16_alltoall_wave(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ int rocshmem_ctx_bfloat16_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ void rocshmem_bfloat16_alltoall_wg(rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);
__device__ void rocshmem_ctx_bfloat16_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, int nelems);

// For rocshmem_half_t. The top of this file documents these calls.
__device__ int rocshmem_half_alltoall(rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ int rocshmem_ctx_half_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ int rocshmem_half_alltoall_wave(rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ int rocshmem_ctx_half_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ void rocshmem_half_alltoall_wg(rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);
__device__ void rocshmem_ctx_half_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, rocshmem_half_t *dest, const rocshmem_half_t *source, int nelems);

// For short. The top of this file documents these calls.
__device__ int rocshmem_short_alltoall(rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ int rocshmem_ctx_short_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ int rocshmem_short_alltoall_wave(rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ int rocshmem_ctx_short_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ void rocshmem_short_alltoall_wg(rocshmem_team_t team, short *dest, const short *source, int nelems);
__device__ void rocshmem_ctx_short_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, short *dest, const short *source, int nelems);

// For signed char. The top of this file documents these calls.
__device__ int rocshmem_schar_alltoall(rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ int rocshmem_ctx_schar_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ int rocshmem_schar_alltoall_wave(rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ int rocshmem_ctx_schar_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ void rocshmem_schar_alltoall_wg(rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);
__device__ void rocshmem_ctx_schar_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, signed char *dest, const signed char *source, int nelems);

// For size_t. The top of this file documents these calls.
__device__ int rocshmem_size_alltoall(rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ int rocshmem_ctx_size_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ int rocshmem_size_alltoall_wave(rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ int rocshmem_ctx_size_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ void rocshmem_size_alltoall_wg(rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);
__device__ void rocshmem_ctx_size_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, size_t *dest, const size_t *source, int nelems);

// For uint16_t. The top of this file documents these calls.
__device__ int rocshmem_uint16_alltoall(rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ int rocshmem_ctx_uint16_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ int rocshmem_uint16_alltoall_wave(rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ int rocshmem_ctx_uint16_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ void rocshmem_uint16_alltoall_wg(rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);
__device__ void rocshmem_ctx_uint16_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint16_t *dest, const uint16_t *source, int nelems);

// For uint32_t. The top of this file documents these calls.
__device__ int rocshmem_uint32_alltoall(rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ int rocshmem_ctx_uint32_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ int rocshmem_uint32_alltoall_wave(rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ int rocshmem_ctx_uint32_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ void rocshmem_uint32_alltoall_wg(rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);
__device__ void rocshmem_ctx_uint32_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint32_t *dest, const uint32_t *source, int nelems);

// For uint64_t. The top of this file documents these calls.
__device__ int rocshmem_uint64_alltoall(rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ int rocshmem_ctx_uint64_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ int rocshmem_uint64_alltoall_wave(rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ int rocshmem_ctx_uint64_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ void rocshmem_uint64_alltoall_wg(rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);
__device__ void rocshmem_ctx_uint64_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint64_t *dest, const uint64_t *source, int nelems);

// For uint8_t. The top of this file documents these calls.
__device__ int rocshmem_uint8_alltoall(rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ int rocshmem_ctx_uint8_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ int rocshmem_uint8_alltoall_wave(rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ int rocshmem_ctx_uint8_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ void rocshmem_uint8_alltoall_wg(rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);
__device__ void rocshmem_ctx_uint8_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, uint8_t *dest, const uint8_t *source, int nelems);

// For unsigned char. The top of this file documents these calls.
__device__ int rocshmem_uchar_alltoall(rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ int rocshmem_ctx_uchar_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ int rocshmem_uchar_alltoall_wave(rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ int rocshmem_ctx_uchar_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ void rocshmem_uchar_alltoall_wg(rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);
__device__ void rocshmem_ctx_uchar_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned char *dest, const unsigned char *source, int nelems);

// For unsigned int. The top of this file documents these calls.
__device__ int rocshmem_uint_alltoall(rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ int rocshmem_ctx_uint_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ int rocshmem_uint_alltoall_wave(rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ int rocshmem_ctx_uint_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ void rocshmem_uint_alltoall_wg(rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);
__device__ void rocshmem_ctx_uint_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned int *dest, const unsigned int *source, int nelems);

// For unsigned long. The top of this file documents these calls.
__device__ int rocshmem_ulong_alltoall(rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ int rocshmem_ctx_ulong_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ int rocshmem_ulong_alltoall_wave(rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ int rocshmem_ctx_ulong_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ void rocshmem_ulong_alltoall_wg(rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);
__device__ void rocshmem_ctx_ulong_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long *dest, const unsigned long *source, int nelems);

// For unsigned long long. The top of this file documents these calls.
__device__ int rocshmem_ulonglong_alltoall(rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ int rocshmem_ctx_ulonglong_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ int rocshmem_ulonglong_alltoall_wave(rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ int rocshmem_ctx_ulonglong_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ void rocshmem_ulonglong_alltoall_wg(rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);
__device__ void rocshmem_ctx_ulonglong_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned long long *dest, const unsigned long long *source, int nelems);

// For unsigned short. The top of this file documents these calls.
__device__ int rocshmem_ushort_alltoall(rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ int rocshmem_ctx_ushort_alltoall(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ int rocshmem_ushort_alltoall_wave(rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ int rocshmem_ctx_ushort_alltoall_wave(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ void rocshmem_ushort_alltoall_wg(rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);
__device__ void rocshmem_ctx_ushort_alltoall_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, unsigned short *dest, const unsigned short *source, int nelems);

} // namespace rocshmem
