// Get: copies another PE's memory to local memory.
//
//   rocshmem_[ctx_]{getmem|TYPENAME_get}[_nbi][_wave|_wg]
//   rocshmem_[ctx_]TYPENAME_g
//
//   dest     Any memory that the caller can write.
//   source   A symmetric address: the caller's own pointer to the object that is read on `pe`.
//   nelems   The number of elements, or of bytes for getmem, which takes any alignment. May be 0.
//
// A get returns with the data in `dest`, where every thread of the calling wave or workgroup can
// read it. After an _nbi (non-blocking) get, the data is certain to be there only after
// rocshmem_quiet. TYPENAME_g reads one element in a single access, and returns it.
//
// One PE makes these calls, and the other PE takes no part. A call with no suffix is made by one
// thread, a _wave call by all lanes of a wave, and a _wg call by all threads of a workgroup, with
// equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the context's team. It may be
// the caller. Bad input ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::get                        src/rma/rma.hpp
//   in a kernel   rocshmem_detail::get_nbi                    src/rma/rma.hpp
//   in a kernel   rocshmem_detail::load                       src/rma/rma.hpp
//   on the host   rocshmem_internal_get                       src/api/shmem/rma.c
//   on the host   rocshmem_internal_load                      src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/rma.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_getmem(void *dest, const void *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_getmem(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_getmem_wave(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_getmem_wave(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_getmem_wg(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_getmem_wg(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_getmem_nbi(void *dest, const void *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_getmem_nbi(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_getmem_nbi_wave(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_getmem_nbi_wave(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_getmem_nbi_wg(void *dest, const void *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_getmem_nbi_wg(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, int pe);

// For char. The top of this file documents these calls.
__host__ __device__ void rocshmem_char_get(char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_char_get(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_get_wave(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_get_wave(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_get_wg(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_get_wg(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_char_get_nbi(char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_char_get_nbi(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_get_nbi_wave(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_get_nbi_wave(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_char_get_nbi_wg(char *dest, const char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_get_nbi_wg(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, int pe);
__host__ __device__ char rocshmem_char_g(const char *source, int pe);
__host__ __device__ char rocshmem_ctx_char_g(rocshmem_ctx_t ctx, const char *source, int pe);

// For double. The top of this file documents these calls.
__host__ __device__ void rocshmem_double_get(double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_double_get(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_get_wave(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_get_wave(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_get_wg(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_get_wg(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_double_get_nbi(double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_double_get_nbi(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_get_nbi_wave(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_get_nbi_wave(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_double_get_nbi_wg(double *dest, const double *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_get_nbi_wg(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, int pe);
__host__ __device__ double rocshmem_double_g(const double *source, int pe);
__host__ __device__ double rocshmem_ctx_double_g(rocshmem_ctx_t ctx, const double *source, int pe);

// For float. The top of this file documents these calls.
__host__ __device__ void rocshmem_float_get(float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_float_get(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_get_wave(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_get_wave(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_get_wg(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_get_wg(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_float_get_nbi(float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_float_get_nbi(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_get_nbi_wave(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_get_nbi_wave(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_float_get_nbi_wg(float *dest, const float *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_get_nbi_wg(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, int pe);
__host__ __device__ float rocshmem_float_g(const float *source, int pe);
__host__ __device__ float rocshmem_ctx_float_g(rocshmem_ctx_t ctx, const float *source, int pe);

// For int. The top of this file documents these calls.
__host__ __device__ void rocshmem_int_get(int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int_get(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_get_wave(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_get_wave(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_get_wg(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_get_wg(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int_get_nbi(int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int_get_nbi(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_get_nbi_wave(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_get_nbi_wave(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_int_get_nbi_wg(int *dest, const int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_get_nbi_wg(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, int pe);
__host__ __device__ int rocshmem_int_g(const int *source, int pe);
__host__ __device__ int rocshmem_ctx_int_g(rocshmem_ctx_t ctx, const int *source, int pe);

// For int16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int16_get(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int16_get(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_get_wave(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_get_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_get_wg(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_get_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int16_get_nbi(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int16_get_nbi(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_get_nbi_wave(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_get_nbi_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_int16_get_nbi_wg(int16_t *dest, const int16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_get_nbi_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, int pe);
__host__ __device__ int16_t rocshmem_int16_g(const int16_t *source, int pe);
__host__ __device__ int16_t rocshmem_ctx_int16_g(rocshmem_ctx_t ctx, const int16_t *source, int pe);

// For int32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int32_get(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int32_get(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_get_wave(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_get_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_get_wg(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_get_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int32_get_nbi(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int32_get_nbi(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_get_nbi_wave(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_get_nbi_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_int32_get_nbi_wg(int32_t *dest, const int32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_get_nbi_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, int pe);
__host__ __device__ int32_t rocshmem_int32_g(const int32_t *source, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_g(rocshmem_ctx_t ctx, const int32_t *source, int pe);

// For int64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int64_get(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int64_get(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_get_wave(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_get_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_get_wg(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_get_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int64_get_nbi(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int64_get_nbi(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_get_nbi_wave(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_get_nbi_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_int64_get_nbi_wg(int64_t *dest, const int64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_get_nbi_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, int pe);
__host__ __device__ int64_t rocshmem_int64_g(const int64_t *source, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_g(rocshmem_ctx_t ctx, const int64_t *source, int pe);

// For int8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int8_get(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int8_get(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_get_wave(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_get_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_get_wg(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_get_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_int8_get_nbi(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int8_get_nbi(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_get_nbi_wave(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_get_nbi_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_int8_get_nbi_wg(int8_t *dest, const int8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_get_nbi_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, int pe);
__host__ __device__ int8_t rocshmem_int8_g(const int8_t *source, int pe);
__host__ __device__ int8_t rocshmem_ctx_int8_g(rocshmem_ctx_t ctx, const int8_t *source, int pe);

// For long. The top of this file documents these calls.
__host__ __device__ void rocshmem_long_get(long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_long_get(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_get_wave(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_get_wave(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_get_wg(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_get_wg(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_long_get_nbi(long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_long_get_nbi(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_get_nbi_wave(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_get_nbi_wave(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_long_get_nbi_wg(long *dest, const long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_get_nbi_wg(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, int pe);
__host__ __device__ long rocshmem_long_g(const long *source, int pe);
__host__ __device__ long rocshmem_ctx_long_g(rocshmem_ctx_t ctx, const long *source, int pe);

// For long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_longlong_get(long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_longlong_get(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_get_wave(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_get_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_get_wg(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_get_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_longlong_get_nbi(long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_longlong_get_nbi(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_get_nbi_wave(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_get_nbi_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_longlong_get_nbi_wg(long long *dest, const long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_get_nbi_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, int pe);
__host__ __device__ long long rocshmem_longlong_g(const long long *source, int pe);
__host__ __device__ long long rocshmem_ctx_longlong_g(rocshmem_ctx_t ctx, const long long *source, int pe);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_ptrdiff_get(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_get(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_get_wave(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_get_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_get_wg(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_get_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ptrdiff_get_nbi(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_get_nbi(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_get_nbi_wave(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_get_nbi_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_get_nbi_wg(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_get_nbi_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, int pe);
__host__ __device__ ptrdiff_t rocshmem_ptrdiff_g(const ptrdiff_t *source, int pe);
__host__ __device__ ptrdiff_t rocshmem_ctx_ptrdiff_g(rocshmem_ctx_t ctx, const ptrdiff_t *source, int pe);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_bfloat16_get(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_get(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_get_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_get_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_get_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_get_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_bfloat16_get_nbi(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_get_nbi(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_get_nbi_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_get_nbi_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_get_nbi_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_get_nbi_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, int pe);
__host__ __device__ rocshmem_bfloat16_t rocshmem_bfloat16_g(const rocshmem_bfloat16_t *source, int pe);
__host__ __device__ rocshmem_bfloat16_t rocshmem_ctx_bfloat16_g(rocshmem_ctx_t ctx, const rocshmem_bfloat16_t *source, int pe);

// For rocshmem_half_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_half_get(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_half_get(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_get_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_get_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_get_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_get_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_half_get_nbi(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_half_get_nbi(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_get_nbi_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_get_nbi_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_half_get_nbi_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_get_nbi_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, int pe);
__host__ __device__ rocshmem_half_t rocshmem_half_g(const rocshmem_half_t *source, int pe);
__host__ __device__ rocshmem_half_t rocshmem_ctx_half_g(rocshmem_ctx_t ctx, const rocshmem_half_t *source, int pe);

// For short. The top of this file documents these calls.
__host__ __device__ void rocshmem_short_get(short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_short_get(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_get_wave(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_get_wave(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_get_wg(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_get_wg(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_short_get_nbi(short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_short_get_nbi(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_get_nbi_wave(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_get_nbi_wave(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_short_get_nbi_wg(short *dest, const short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_get_nbi_wg(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, int pe);
__host__ __device__ short rocshmem_short_g(const short *source, int pe);
__host__ __device__ short rocshmem_ctx_short_g(rocshmem_ctx_t ctx, const short *source, int pe);

// For signed char. The top of this file documents these calls.
__host__ __device__ void rocshmem_schar_get(signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_schar_get(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_get_wave(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_get_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_get_wg(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_get_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_schar_get_nbi(signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_schar_get_nbi(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_get_nbi_wave(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_get_nbi_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_schar_get_nbi_wg(signed char *dest, const signed char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_get_nbi_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, int pe);
__host__ __device__ signed char rocshmem_schar_g(const signed char *source, int pe);
__host__ __device__ signed char rocshmem_ctx_schar_g(rocshmem_ctx_t ctx, const signed char *source, int pe);

// For size_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_size_get(size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_size_get(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_get_wave(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_get_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_get_wg(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_get_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_size_get_nbi(size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_size_get_nbi(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_get_nbi_wave(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_get_nbi_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_size_get_nbi_wg(size_t *dest, const size_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_get_nbi_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, int pe);
__host__ __device__ size_t rocshmem_size_g(const size_t *source, int pe);
__host__ __device__ size_t rocshmem_ctx_size_g(rocshmem_ctx_t ctx, const size_t *source, int pe);

// For uint16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint16_get(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint16_get(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_get_wave(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_get_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_get_wg(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_get_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint16_get_nbi(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint16_get_nbi(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_get_nbi_wave(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_get_nbi_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint16_get_nbi_wg(uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_get_nbi_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, int pe);
__host__ __device__ uint16_t rocshmem_uint16_g(const uint16_t *source, int pe);
__host__ __device__ uint16_t rocshmem_ctx_uint16_g(rocshmem_ctx_t ctx, const uint16_t *source, int pe);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint32_get(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint32_get(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_get_wave(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_get_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_get_wg(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_get_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint32_get_nbi(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint32_get_nbi(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_get_nbi_wave(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_get_nbi_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint32_get_nbi_wg(uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_get_nbi_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, int pe);
__host__ __device__ uint32_t rocshmem_uint32_g(const uint32_t *source, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_g(rocshmem_ctx_t ctx, const uint32_t *source, int pe);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint64_get(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint64_get(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_get_wave(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_get_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_get_wg(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_get_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint64_get_nbi(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint64_get_nbi(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_get_nbi_wave(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_get_nbi_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint64_get_nbi_wg(uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_get_nbi_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, int pe);
__host__ __device__ uint64_t rocshmem_uint64_g(const uint64_t *source, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_g(rocshmem_ctx_t ctx, const uint64_t *source, int pe);

// For uint8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint8_get(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint8_get(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_get_wave(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_get_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_get_wg(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_get_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint8_get_nbi(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint8_get_nbi(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_get_nbi_wave(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_get_nbi_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_uint8_get_nbi_wg(uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_get_nbi_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, int pe);
__host__ __device__ uint8_t rocshmem_uint8_g(const uint8_t *source, int pe);
__host__ __device__ uint8_t rocshmem_ctx_uint8_g(rocshmem_ctx_t ctx, const uint8_t *source, int pe);

// For unsigned char. The top of this file documents these calls.
__host__ __device__ void rocshmem_uchar_get(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uchar_get(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_get_wave(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_get_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_get_wg(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_get_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uchar_get_nbi(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uchar_get_nbi(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_get_nbi_wave(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_get_nbi_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_uchar_get_nbi_wg(unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_get_nbi_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, int pe);
__host__ __device__ unsigned char rocshmem_uchar_g(const unsigned char *source, int pe);
__host__ __device__ unsigned char rocshmem_ctx_uchar_g(rocshmem_ctx_t ctx, const unsigned char *source, int pe);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint_get(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint_get(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_get_wave(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_get_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_get_wg(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_get_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint_get_nbi(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint_get_nbi(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_get_nbi_wave(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_get_nbi_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_uint_get_nbi_wg(unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_get_nbi_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, int pe);
__host__ __device__ unsigned int rocshmem_uint_g(const unsigned int *source, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_g(rocshmem_ctx_t ctx, const unsigned int *source, int pe);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulong_get(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulong_get(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_get_wave(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_get_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_get_wg(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_get_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulong_get_nbi(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulong_get_nbi(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_get_nbi_wave(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_get_nbi_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ulong_get_nbi_wg(unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_get_nbi_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, int pe);
__host__ __device__ unsigned long rocshmem_ulong_g(const unsigned long *source, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_g(rocshmem_ctx_t ctx, const unsigned long *source, int pe);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulonglong_get(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_get(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_get_wave(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_get_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_get_wg(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_get_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulonglong_get_nbi(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_get_nbi(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_get_nbi_wave(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_get_nbi_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_get_nbi_wg(unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_get_nbi_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_g(const unsigned long long *source, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_g(rocshmem_ctx_t ctx, const unsigned long long *source, int pe);

// For unsigned short. The top of this file documents these calls.
__host__ __device__ void rocshmem_ushort_get(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ushort_get(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_get_wave(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_get_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_get_wg(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_get_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ushort_get_nbi(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ushort_get_nbi(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_get_nbi_wave(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_get_nbi_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ushort_get_nbi_wg(unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_get_nbi_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, int pe);
__host__ __device__ unsigned short rocshmem_ushort_g(const unsigned short *source, int pe);
__host__ __device__ unsigned short rocshmem_ctx_ushort_g(rocshmem_ctx_t ctx, const unsigned short *source, int pe);

} // namespace rocshmem
