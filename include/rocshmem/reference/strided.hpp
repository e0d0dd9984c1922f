// Strided put and get: copy source[i * source_stride] to dest[i * dest_stride], for i < nelems.
//
//   rocshmem_[ctx_]TYPENAME_{iput|iget}[_wave|_wg]
//
//   dest, source   The first elements. The side that is on `pe` (`dest` for iput, `source` for
//                  iget) is a symmetric address. The other may be any memory of the caller.
//   dest_stride, source_stride
//                  The distance between elements, in elements. A stride of 1 is contiguous.
//
// iput returns when `source` may be reused, and its data is certain to have arrived after
// rocshmem_quiet or a barrier. iget returns with the data in `dest`.
//
// One PE makes these calls, and the other PE takes no part. A call with no suffix is made by one
// thread, a _wave call by all lanes of a wave, and a _wg call by all threads of a workgroup, with
// equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the context's team. It may be
// the caller. Bad input ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::iput                       src/rma/tile.hpp
//   in a kernel   rocshmem_detail::iget                       src/rma/tile.hpp
//   on the host   rocshmem_internal_iput                      src/api/shmem/rma.c
//   on the host   rocshmem_internal_iget                      src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/rma.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

// For char. The top of this file documents these calls.
__host__ __device__ void rocshmem_char_iput(char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_char_iput(rocshmem_ctx_t ctx, char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_char_iput_wave(char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_iput_wave(rocshmem_ctx_t ctx, char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_char_iput_wg(char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_iput_wg(rocshmem_ctx_t ctx, char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_char_iget(char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_char_iget(rocshmem_ctx_t ctx, char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_char_iget_wave(char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_iget_wave(rocshmem_ctx_t ctx, char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_char_iget_wg(char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_char_iget_wg(rocshmem_ctx_t ctx, char *dest, const char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For double. The top of this file documents these calls.
__host__ __device__ void rocshmem_double_iput(double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_double_iput(rocshmem_ctx_t ctx, double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_double_iput_wave(double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_iput_wave(rocshmem_ctx_t ctx, double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_double_iput_wg(double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_iput_wg(rocshmem_ctx_t ctx, double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_double_iget(double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_double_iget(rocshmem_ctx_t ctx, double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_double_iget_wave(double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_iget_wave(rocshmem_ctx_t ctx, double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_double_iget_wg(double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_double_iget_wg(rocshmem_ctx_t ctx, double *dest, const double *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For float. The top of this file documents these calls.
__host__ __device__ void rocshmem_float_iput(float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_float_iput(rocshmem_ctx_t ctx, float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_float_iput_wave(float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_iput_wave(rocshmem_ctx_t ctx, float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_float_iput_wg(float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_iput_wg(rocshmem_ctx_t ctx, float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_float_iget(float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_float_iget(rocshmem_ctx_t ctx, float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_float_iget_wave(float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_iget_wave(rocshmem_ctx_t ctx, float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_float_iget_wg(float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_float_iget_wg(rocshmem_ctx_t ctx, float *dest, const float *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For int. The top of this file documents these calls.
__host__ __device__ void rocshmem_int_iput(int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int_iput(rocshmem_ctx_t ctx, int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int_iput_wave(int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_iput_wave(rocshmem_ctx_t ctx, int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int_iput_wg(int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_iput_wg(rocshmem_ctx_t ctx, int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_int_iget(int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int_iget(rocshmem_ctx_t ctx, int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int_iget_wave(int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_iget_wave(rocshmem_ctx_t ctx, int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int_iget_wg(int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int_iget_wg(rocshmem_ctx_t ctx, int *dest, const int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For int16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int16_iput(int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int16_iput(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int16_iput_wave(int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_iput_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int16_iput_wg(int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_iput_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_int16_iget(int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int16_iget(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int16_iget_wave(int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_iget_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int16_iget_wg(int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int16_iget_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For int32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int32_iput(int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int32_iput(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int32_iput_wave(int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_iput_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int32_iput_wg(int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_iput_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_int32_iget(int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int32_iget(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int32_iget_wave(int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_iget_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int32_iget_wg(int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int32_iget_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For int64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int64_iput(int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int64_iput(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int64_iput_wave(int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_iput_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int64_iput_wg(int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_iput_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_int64_iget(int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int64_iget(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int64_iget_wave(int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_iget_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int64_iget_wg(int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int64_iget_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For int8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int8_iput(int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int8_iput(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int8_iput_wave(int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_iput_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int8_iput_wg(int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_iput_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_int8_iget(int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_int8_iget(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int8_iget_wave(int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_iget_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_int8_iget_wg(int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_int8_iget_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For long. The top of this file documents these calls.
__host__ __device__ void rocshmem_long_iput(long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_long_iput(rocshmem_ctx_t ctx, long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_long_iput_wave(long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_iput_wave(rocshmem_ctx_t ctx, long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_long_iput_wg(long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_iput_wg(rocshmem_ctx_t ctx, long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_long_iget(long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_long_iget(rocshmem_ctx_t ctx, long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_long_iget_wave(long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_iget_wave(rocshmem_ctx_t ctx, long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_long_iget_wg(long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_long_iget_wg(rocshmem_ctx_t ctx, long *dest, const long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_longlong_iput(long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_longlong_iput(rocshmem_ctx_t ctx, long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_longlong_iput_wave(long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_iput_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_longlong_iput_wg(long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_iput_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_longlong_iget(long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_longlong_iget(rocshmem_ctx_t ctx, long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_longlong_iget_wave(long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_iget_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_longlong_iget_wg(long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_longlong_iget_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_ptrdiff_iput(ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_iput(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_iput_wave(ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_iput_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_iput_wg(ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_iput_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ptrdiff_iget(ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_iget(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_iget_wave(ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_iget_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ptrdiff_iget_wg(ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ptrdiff_iget_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_bfloat16_iput(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_iput(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_iput_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_iput_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_iput_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_iput_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_bfloat16_iget(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_iget(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_iget_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_iget_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_bfloat16_iget_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_bfloat16_iget_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For rocshmem_half_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_half_iput(rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_half_iput(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_half_iput_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_iput_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_half_iput_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_iput_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_half_iget(rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_half_iget(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_half_iget_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_iget_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_half_iget_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_half_iget_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For short. The top of this file documents these calls.
__host__ __device__ void rocshmem_short_iput(short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_short_iput(rocshmem_ctx_t ctx, short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_short_iput_wave(short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_iput_wave(rocshmem_ctx_t ctx, short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_short_iput_wg(short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_iput_wg(rocshmem_ctx_t ctx, short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_short_iget(short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_short_iget(rocshmem_ctx_t ctx, short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_short_iget_wave(short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_iget_wave(rocshmem_ctx_t ctx, short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_short_iget_wg(short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_short_iget_wg(rocshmem_ctx_t ctx, short *dest, const short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For signed char. The top of this file documents these calls.
__host__ __device__ void rocshmem_schar_iput(signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_schar_iput(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_schar_iput_wave(signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_iput_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_schar_iput_wg(signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_iput_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_schar_iget(signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_schar_iget(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_schar_iget_wave(signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_iget_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_schar_iget_wg(signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_schar_iget_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For size_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_size_iput(size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_size_iput(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_size_iput_wave(size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_iput_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_size_iput_wg(size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_iput_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_size_iget(size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_size_iget(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_size_iget_wave(size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_iget_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_size_iget_wg(size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_size_iget_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For uint16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint16_iput(uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint16_iput(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint16_iput_wave(uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_iput_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint16_iput_wg(uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_iput_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint16_iget(uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint16_iget(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint16_iget_wave(uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_iget_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint16_iget_wg(uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint16_iget_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint32_iput(uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint32_iput(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint32_iput_wave(uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_iput_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint32_iput_wg(uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_iput_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint32_iget(uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint32_iget(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint32_iget_wave(uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_iget_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint32_iget_wg(uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint32_iget_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint64_iput(uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint64_iput(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint64_iput_wave(uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_iput_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint64_iput_wg(uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_iput_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint64_iget(uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint64_iget(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint64_iget_wave(uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_iget_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint64_iget_wg(uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint64_iget_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For uint8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint8_iput(uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint8_iput(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint8_iput_wave(uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_iput_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint8_iput_wg(uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_iput_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint8_iget(uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint8_iget(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint8_iget_wave(uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_iget_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint8_iget_wg(uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint8_iget_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For unsigned char. The top of this file documents these calls.
__host__ __device__ void rocshmem_uchar_iput(unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uchar_iput(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uchar_iput_wave(unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_iput_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uchar_iput_wg(unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_iput_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_uchar_iget(unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uchar_iget(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uchar_iget_wave(unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_iget_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uchar_iget_wg(unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uchar_iget_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint_iput(unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint_iput(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint_iput_wave(unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_iput_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint_iput_wg(unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_iput_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_uint_iget(unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_uint_iget(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint_iget_wave(unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_iget_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_uint_iget_wg(unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_uint_iget_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulong_iput(unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulong_iput(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulong_iput_wave(unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_iput_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulong_iput_wg(unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_iput_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulong_iget(unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulong_iget(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulong_iget_wave(unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_iget_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulong_iget_wg(unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulong_iget_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulonglong_iput(unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_iput(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_iput_wave(unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_iput_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_iput_wg(unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_iput_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ulonglong_iget(unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_iget(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_iget_wave(unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_iget_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ulonglong_iget_wg(unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ulonglong_iget_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

// For unsigned short. The top of this file documents these calls.
__host__ __device__ void rocshmem_ushort_iput(unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ushort_iput(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ushort_iput_wave(unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_iput_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ushort_iput_wg(unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_iput_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ushort_iget(unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__host__ __device__ void rocshmem_ctx_ushort_iget(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ushort_iget_wave(unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_iget_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ushort_iget_wg(unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);
__device__ void rocshmem_ctx_ushort_iget_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, ptrdiff_t dest_stride, ptrdiff_t source_stride, size_t nelems, int pe);

} // namespace rocshmem
