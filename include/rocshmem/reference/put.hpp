// Put: copies local memory to another PE.
//
//   rocshmem_[ctx_]{putmem|TYPENAME_put}[_nbi][_wave|_wg]
//   rocshmem_[ctx_]TYPENAME_p
//
//   dest     A symmetric address: the caller's own pointer to the object that is written on `pe`.
//   source   Any memory that the caller can read. If other threads wrote it, synchronise first.
//   nelems   The number of elements, or of bytes for putmem, which takes any alignment. May be 0.
//   value    The one element that TYPENAME_p writes, in a single access.
//
// A put returns when `source` may be reused. An _nbi (non-blocking) put may return sooner, so leave
// its source unchanged until rocshmem_quiet. In either case, the data is certain to have arrived
// only after rocshmem_quiet or a barrier. To tell `pe` that it has, use a put with a signal.
//
// One PE makes these calls, and the other PE takes no part. A call with no suffix is made by one
// thread, a _wave call by all lanes of a wave, and a _wg call by all threads of a workgroup, with
// equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the context's team. It may be
// the caller. Bad input ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::put                        src/rma/rma.hpp
//   in a kernel   rocshmem_detail::put_nbi                    src/rma/rma.hpp
//   in a kernel   rocshmem_detail::store                      src/rma/rma.hpp
//   on the host   rocshmem_internal_put                       src/api/shmem/rma.c
//   on the host   rocshmem_internal_store                     src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/rma.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_putmem(void *dest, const void *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_putmem(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_putmem_wave(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_putmem_wave(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_putmem_wg(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_putmem_wg(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_putmem_nbi(void *dest, const void *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_putmem_nbi(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_putmem_nbi_wave(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_putmem_nbi_wave(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_putmem_nbi_wg(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_putmem_nbi_wg(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);

// For char. The top of this file documents these calls.
__host__ __device__ void rocshmem_char_put(char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_char_put(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_put_wave(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_put_wave(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_put_wg(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_put_wg(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_char_put_nbi(char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_char_put_nbi(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_put_nbi_wave(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_put_nbi_wave(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_put_nbi_wg(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_put_nbi_wg(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_char_p(char *dest, char value, int pe);
__host__ __device__ void rocshmem_ctx_char_p(rocshmem_ctx_t ctx, char *dest, char value, int pe);

// For double. The top of this file documents these calls.
__host__ __device__ void rocshmem_double_put(double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_double_put(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_put_wave(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_put_wave(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_put_wg(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_put_wg(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_double_put_nbi(double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_double_put_nbi(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_put_nbi_wave(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_put_nbi_wave(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_put_nbi_wg(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_put_nbi_wg(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_double_p(double *dest, double value, int pe);
__host__ __device__ void rocshmem_ctx_double_p(rocshmem_ctx_t ctx, double *dest, double value, int pe);

// For float. The top of this file documents these calls.
__host__ __device__ void rocshmem_float_put(float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_float_put(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_put_wave(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_put_wave(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_put_wg(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_put_wg(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_float_put_nbi(float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_float_put_nbi(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_put_nbi_wave(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_put_nbi_wave(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_put_nbi_wg(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_put_nbi_wg(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_float_p(float *dest, float value, int pe);
__host__ __device__ void rocshmem_ctx_float_p(rocshmem_ctx_t ctx, float *dest, float value, int pe);

// For int. The top of this file documents these calls.
__host__ __device__ void rocshmem_int_put(int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int_put(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_put_wave(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_put_wave(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_put_wg(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_put_wg(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int_put_nbi(int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int_put_nbi(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_put_nbi_wave(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_put_nbi_wave(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_put_nbi_wg(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_put_nbi_wg(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int_p(int *dest, int value, int pe);
__host__ __device__ void rocshmem_ctx_int_p(rocshmem_ctx_t ctx, int *dest, int value, int pe);

// For int16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int16_put(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int16_put(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_put_wave(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_put_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_put_wg(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_put_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int16_put_nbi(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int16_put_nbi(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_put_nbi_wave(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_put_nbi_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_put_nbi_wg(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_put_nbi_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int16_p(int16_t *dest, int16_t value, int pe);
__host__ __device__ void rocshmem_ctx_int16_p(rocshmem_ctx_t ctx, int16_t *dest, int16_t value, int pe);

// For int32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int32_put(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int32_put(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_put_wave(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_put_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_put_wg(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_put_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int32_put_nbi(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int32_put_nbi(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_put_nbi_wave(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_put_nbi_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_put_nbi_wg(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_put_nbi_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int32_p(int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_ctx_int32_p(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);

// For int64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int64_put(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int64_put(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_put_wave(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_put_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_put_wg(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_put_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int64_put_nbi(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int64_put_nbi(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_put_nbi_wave(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_put_nbi_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_put_nbi_wg(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_put_nbi_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int64_p(int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_ctx_int64_p(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);

// For int8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int8_put(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int8_put(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_put_wave(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_put_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_put_wg(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_put_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int8_put_nbi(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int8_put_nbi(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_put_nbi_wave(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_put_nbi_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_put_nbi_wg(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_put_nbi_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int8_p(int8_t *dest, int8_t value, int pe);
__host__ __device__ void rocshmem_ctx_int8_p(rocshmem_ctx_t ctx, int8_t *dest, int8_t value, int pe);

// For long. The top of this file documents these calls.
__host__ __device__ void rocshmem_long_put(long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_long_put(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_put_wave(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_put_wave(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_put_wg(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_put_wg(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_long_put_nbi(long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_long_put_nbi(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_put_nbi_wave(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_put_nbi_wave(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_put_nbi_wg(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_put_nbi_wg(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_long_p(long *dest, long value, int pe);
__host__ __device__ void rocshmem_ctx_long_p(rocshmem_ctx_t ctx, long *dest, long value, int pe);

// For long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_longlong_put(long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_longlong_put(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_put_wave(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_put_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_put_wg(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_put_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_longlong_put_nbi(long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_longlong_put_nbi(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_put_nbi_wave(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_put_nbi_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_put_nbi_wg(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_put_nbi_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_longlong_p(long long *dest, long long value, int pe);
__host__ __device__ void rocshmem_ctx_longlong_p(rocshmem_ctx_t ctx, long long *dest, long long value, int pe);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_ptrdiff_put(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_put(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_put_wave(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_put_wg(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ptrdiff_put_nbi(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_put_nbi(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_put_nbi_wave(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_nbi_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_put_nbi_wg(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_nbi_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ptrdiff_p(ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_p(rocshmem_ctx_t ctx, ptrdiff_t *dest, ptrdiff_t value, int pe);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_bfloat16_put(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_put(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_put_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_put_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_put_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_put_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_bfloat16_put_nbi(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_put_nbi(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_put_nbi_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_put_nbi_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_put_nbi_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_put_nbi_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_bfloat16_p(rocshmem_bfloat16_t *dest, rocshmem_bfloat16_t value, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_p(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, rocshmem_bfloat16_t value, int pe);

// For rocshmem_half_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_half_put(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_half_put(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_put_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_put_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_put_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_put_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_half_put_nbi(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_half_put_nbi(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_put_nbi_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_put_nbi_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_put_nbi_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_put_nbi_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_half_p(rocshmem_half_t *dest, rocshmem_half_t value, int pe);
__host__ __device__ void rocshmem_ctx_half_p(rocshmem_ctx_t ctx, rocshmem_half_t *dest, rocshmem_half_t value, int pe);

// For short. The top of this file documents these calls.
__host__ __device__ void rocshmem_short_put(short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_short_put(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_put_wave(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_put_wave(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_put_wg(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_put_wg(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_short_put_nbi(short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_short_put_nbi(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_put_nbi_wave(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_put_nbi_wave(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_put_nbi_wg(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_put_nbi_wg(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_short_p(short *dest, short value, int pe);
__host__ __device__ void rocshmem_ctx_short_p(rocshmem_ctx_t ctx, short *dest, short value, int pe);

// For signed char. The top of this file documents these calls.
__host__ __device__ void rocshmem_schar_put(signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_schar_put(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_put_wave(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_put_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_put_wg(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_put_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_schar_put_nbi(signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_schar_put_nbi(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_put_nbi_wave(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_put_nbi_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_put_nbi_wg(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_put_nbi_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_schar_p(signed char *dest, signed char value, int pe);
__host__ __device__ void rocshmem_ctx_schar_p(rocshmem_ctx_t ctx, signed char *dest, signed char value, int pe);

// For size_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_size_put(size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_size_put(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_put_wave(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_put_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_put_wg(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_put_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_size_put_nbi(size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_size_put_nbi(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_put_nbi_wave(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_put_nbi_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_put_nbi_wg(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_put_nbi_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_size_p(size_t *dest, size_t value, int pe);
__host__ __device__ void rocshmem_ctx_size_p(rocshmem_ctx_t ctx, size_t *dest, size_t value, int pe);

// For uint16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint16_put(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint16_put(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_put_wave(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_put_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_put_wg(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_put_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint16_put_nbi(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint16_put_nbi(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_put_nbi_wave(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_put_nbi_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_put_nbi_wg(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_put_nbi_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint16_p(uint16_t *dest, uint16_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint16_p(rocshmem_ctx_t ctx, uint16_t *dest, uint16_t value, int pe);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint32_put(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint32_put(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_put_wave(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_put_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_put_wg(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_put_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint32_put_nbi(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint32_put_nbi(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_put_nbi_wave(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_put_nbi_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_put_nbi_wg(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_put_nbi_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint32_p(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint32_p(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint64_put(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint64_put(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_put_wave(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_put_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_put_wg(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_put_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint64_put_nbi(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint64_put_nbi(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_put_nbi_wave(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_put_nbi_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_put_nbi_wg(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_put_nbi_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint64_p(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint64_p(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);

// For uint8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint8_put(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint8_put(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_put_wave(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_put_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_put_wg(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_put_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint8_put_nbi(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint8_put_nbi(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_put_nbi_wave(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_put_nbi_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_put_nbi_wg(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_put_nbi_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint8_p(uint8_t *dest, uint8_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint8_p(rocshmem_ctx_t ctx, uint8_t *dest, uint8_t value, int pe);

// For unsigned char. The top of this file documents these calls.
__host__ __device__ void rocshmem_uchar_put(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uchar_put(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_put_wave(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_put_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_put_wg(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_put_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uchar_put_nbi(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uchar_put_nbi(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_put_nbi_wave(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_put_nbi_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_put_nbi_wg(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_put_nbi_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uchar_p(unsigned char *dest, unsigned char value, int pe);
__host__ __device__ void rocshmem_ctx_uchar_p(rocshmem_ctx_t ctx, unsigned char *dest, unsigned char value, int pe);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint_put(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint_put(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_put_wave(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_put_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_put_wg(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_put_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint_put_nbi(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint_put_nbi(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_put_nbi_wave(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_put_nbi_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_put_nbi_wg(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_put_nbi_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint_p(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_ctx_uint_p(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulong_put(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulong_put(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_put_wave(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_put_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_put_wg(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_put_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulong_put_nbi(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulong_put_nbi(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_put_nbi_wave(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_put_nbi_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_put_nbi_wg(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_put_nbi_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulong_p(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ctx_ulong_p(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulonglong_put(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_put(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_put_wave(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_put_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_put_wg(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_put_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulonglong_put_nbi(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_put_nbi(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_put_nbi_wave(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_put_nbi_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_put_nbi_wg(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_put_nbi_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulonglong_p(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_p(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);

// For unsigned short. The top of this file documents these calls.
__host__ __device__ void rocshmem_ushort_put(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ushort_put(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_put_wave(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_put_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_put_wg(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_put_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ushort_put_nbi(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ushort_put_nbi(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_put_nbi_wave(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_put_nbi_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_put_nbi_wg(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_put_nbi_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ushort_p(unsigned short *dest, unsigned short value, int pe);
__host__ __device__ void rocshmem_ctx_ushort_p(rocshmem_ctx_t ctx, unsigned short *dest, unsigned short value, int pe);

} // namespace rocshmem
