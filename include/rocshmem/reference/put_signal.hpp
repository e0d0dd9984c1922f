// Put with signal: copies local memory to another PE, and then updates a signal on that PE.
//
//   rocshmem_[ctx_]{putmem|TYPENAME_put}_signal[_nbi][_wave|_wg]
//
//   dest       A symmetric address: the caller's own pointer to the object that is written on `pe`.
//   source     Any memory that the caller can read. If other threads wrote it, synchronise first.
//   nelems     The number of elements, or of bytes for putmem. With 0, only the signal is sent.
//   sig_addr   The symmetric address of the signal.
//   signal     The value to store or to add.
//   sig_op     ROCSHMEM_SIGNAL_SET or ROCSHMEM_SIGNAL_ADD.
//
// The signal changes atomically, once for the whole wave or workgroup. A receiver that sees the
// change, as with rocshmem_signal_wait_until, also sees the data. The call returns when `source`
// may be reused. An _nbi (non-blocking) call may return sooner, so leave its source unchanged until
// rocshmem_quiet.
//
// A signal is a symmetric uint64_t that a sender sets or adds to, and a receiver waits on. A call
// with no suffix is made by one thread, a _wave call by all lanes of a wave, and a _wg call by all
// threads of a workgroup, with equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the
// context's team. Bad input ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::put_signal                 src/rma/rma.hpp
//   in a kernel   rocshmem_detail::put_signal_nbi             src/rma/rma.hpp
//   on the host   rocshmem_internal_put_signal                src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/signals.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_putmem_signal(void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_putmem_signal(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_putmem_signal_wave(void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_putmem_signal_wave(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_putmem_signal_wg(void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_putmem_signal_wg(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_putmem_signal_nbi(void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_putmem_signal_nbi(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_putmem_signal_nbi_wave(void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_putmem_signal_nbi_wave(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_putmem_signal_nbi_wg(void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_putmem_signal_nbi_wg(rocshmem_ctx_t ctx, void *dest, const void *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For char. The top of this file documents these calls.
__host__ __device__ void rocshmem_char_put_signal(char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_char_put_signal(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_char_put_signal_wave(char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_char_put_signal_wave(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_char_put_signal_wg(char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_char_put_signal_wg(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_char_put_signal_nbi(char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_char_put_signal_nbi(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_char_put_signal_nbi_wave(char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_char_put_signal_nbi_wave(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_char_put_signal_nbi_wg(char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_char_put_signal_nbi_wg(rocshmem_ctx_t ctx, char *dest, const char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For double. The top of this file documents these calls.
__host__ __device__ void rocshmem_double_put_signal(double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_double_put_signal(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_double_put_signal_wave(double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_double_put_signal_wave(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_double_put_signal_wg(double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_double_put_signal_wg(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_double_put_signal_nbi(double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_double_put_signal_nbi(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_double_put_signal_nbi_wave(double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_double_put_signal_nbi_wave(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_double_put_signal_nbi_wg(double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_double_put_signal_nbi_wg(rocshmem_ctx_t ctx, double *dest, const double *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For float. The top of this file documents these calls.
__host__ __device__ void rocshmem_float_put_signal(float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_float_put_signal(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_float_put_signal_wave(float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_float_put_signal_wave(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_float_put_signal_wg(float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_float_put_signal_wg(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_float_put_signal_nbi(float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_float_put_signal_nbi(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_float_put_signal_nbi_wave(float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_float_put_signal_nbi_wave(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_float_put_signal_nbi_wg(float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_float_put_signal_nbi_wg(rocshmem_ctx_t ctx, float *dest, const float *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For int. The top of this file documents these calls.
__host__ __device__ void rocshmem_int_put_signal(int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int_put_signal(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int_put_signal_wave(int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int_put_signal_wave(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int_put_signal_wg(int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int_put_signal_wg(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_int_put_signal_nbi(int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int_put_signal_nbi(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int_put_signal_nbi_wave(int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int_put_signal_nbi_wave(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int_put_signal_nbi_wg(int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int_put_signal_nbi_wg(rocshmem_ctx_t ctx, int *dest, const int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For int16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int16_put_signal(int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int16_put_signal(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int16_put_signal_wave(int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int16_put_signal_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int16_put_signal_wg(int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int16_put_signal_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_int16_put_signal_nbi(int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int16_put_signal_nbi(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int16_put_signal_nbi_wave(int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int16_put_signal_nbi_wave(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int16_put_signal_nbi_wg(int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int16_put_signal_nbi_wg(rocshmem_ctx_t ctx, int16_t *dest, const int16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For int32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int32_put_signal(int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int32_put_signal(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int32_put_signal_wave(int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int32_put_signal_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int32_put_signal_wg(int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int32_put_signal_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_int32_put_signal_nbi(int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int32_put_signal_nbi(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int32_put_signal_nbi_wave(int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int32_put_signal_nbi_wave(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int32_put_signal_nbi_wg(int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int32_put_signal_nbi_wg(rocshmem_ctx_t ctx, int32_t *dest, const int32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For int64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int64_put_signal(int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int64_put_signal(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int64_put_signal_wave(int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int64_put_signal_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int64_put_signal_wg(int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int64_put_signal_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_int64_put_signal_nbi(int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int64_put_signal_nbi(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int64_put_signal_nbi_wave(int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int64_put_signal_nbi_wave(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int64_put_signal_nbi_wg(int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int64_put_signal_nbi_wg(rocshmem_ctx_t ctx, int64_t *dest, const int64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For int8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int8_put_signal(int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int8_put_signal(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int8_put_signal_wave(int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int8_put_signal_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int8_put_signal_wg(int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int8_put_signal_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_int8_put_signal_nbi(int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_int8_put_signal_nbi(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int8_put_signal_nbi_wave(int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int8_put_signal_nbi_wave(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_int8_put_signal_nbi_wg(int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_int8_put_signal_nbi_wg(rocshmem_ctx_t ctx, int8_t *dest, const int8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For long. The top of this file documents these calls.
__host__ __device__ void rocshmem_long_put_signal(long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_long_put_signal(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_long_put_signal_wave(long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_long_put_signal_wave(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_long_put_signal_wg(long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_long_put_signal_wg(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_long_put_signal_nbi(long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_long_put_signal_nbi(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_long_put_signal_nbi_wave(long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_long_put_signal_nbi_wave(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_long_put_signal_nbi_wg(long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_long_put_signal_nbi_wg(rocshmem_ctx_t ctx, long *dest, const long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_longlong_put_signal(long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_longlong_put_signal(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_longlong_put_signal_wave(long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_longlong_put_signal_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_longlong_put_signal_wg(long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_longlong_put_signal_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_longlong_put_signal_nbi(long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_longlong_put_signal_nbi(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_longlong_put_signal_nbi_wave(long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_longlong_put_signal_nbi_wave(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_longlong_put_signal_nbi_wg(long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_longlong_put_signal_nbi_wg(rocshmem_ctx_t ctx, long long *dest, const long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_ptrdiff_put_signal(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_put_signal(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ptrdiff_put_signal_wave(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_signal_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ptrdiff_put_signal_wg(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_signal_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ptrdiff_put_signal_nbi(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_put_signal_nbi(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ptrdiff_put_signal_nbi_wave(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_signal_nbi_wave(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ptrdiff_put_signal_nbi_wg(ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ptrdiff_put_signal_nbi_wg(rocshmem_ctx_t ctx, ptrdiff_t *dest, const ptrdiff_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_bfloat16_put_signal(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_put_signal(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_bfloat16_put_signal_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_bfloat16_put_signal_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_bfloat16_put_signal_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_bfloat16_put_signal_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_bfloat16_put_signal_nbi(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_bfloat16_put_signal_nbi(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_bfloat16_put_signal_nbi_wave(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_bfloat16_put_signal_nbi_wave(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_bfloat16_put_signal_nbi_wg(rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_bfloat16_put_signal_nbi_wg(rocshmem_ctx_t ctx, rocshmem_bfloat16_t *dest, const rocshmem_bfloat16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For rocshmem_half_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_half_put_signal(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_half_put_signal(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_half_put_signal_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_half_put_signal_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_half_put_signal_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_half_put_signal_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_half_put_signal_nbi(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_half_put_signal_nbi(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_half_put_signal_nbi_wave(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_half_put_signal_nbi_wave(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_half_put_signal_nbi_wg(rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_half_put_signal_nbi_wg(rocshmem_ctx_t ctx, rocshmem_half_t *dest, const rocshmem_half_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For short. The top of this file documents these calls.
__host__ __device__ void rocshmem_short_put_signal(short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_short_put_signal(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_short_put_signal_wave(short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_short_put_signal_wave(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_short_put_signal_wg(short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_short_put_signal_wg(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_short_put_signal_nbi(short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_short_put_signal_nbi(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_short_put_signal_nbi_wave(short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_short_put_signal_nbi_wave(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_short_put_signal_nbi_wg(short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_short_put_signal_nbi_wg(rocshmem_ctx_t ctx, short *dest, const short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For signed char. The top of this file documents these calls.
__host__ __device__ void rocshmem_schar_put_signal(signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_schar_put_signal(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_schar_put_signal_wave(signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_schar_put_signal_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_schar_put_signal_wg(signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_schar_put_signal_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_schar_put_signal_nbi(signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_schar_put_signal_nbi(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_schar_put_signal_nbi_wave(signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_schar_put_signal_nbi_wave(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_schar_put_signal_nbi_wg(signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_schar_put_signal_nbi_wg(rocshmem_ctx_t ctx, signed char *dest, const signed char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For size_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_size_put_signal(size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_size_put_signal(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_size_put_signal_wave(size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_size_put_signal_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_size_put_signal_wg(size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_size_put_signal_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_size_put_signal_nbi(size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_size_put_signal_nbi(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_size_put_signal_nbi_wave(size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_size_put_signal_nbi_wave(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_size_put_signal_nbi_wg(size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_size_put_signal_nbi_wg(rocshmem_ctx_t ctx, size_t *dest, const size_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For uint16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint16_put_signal(uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint16_put_signal(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint16_put_signal_wave(uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint16_put_signal_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint16_put_signal_wg(uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint16_put_signal_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_uint16_put_signal_nbi(uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint16_put_signal_nbi(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint16_put_signal_nbi_wave(uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint16_put_signal_nbi_wave(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint16_put_signal_nbi_wg(uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint16_put_signal_nbi_wg(rocshmem_ctx_t ctx, uint16_t *dest, const uint16_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint32_put_signal(uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint32_put_signal(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint32_put_signal_wave(uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint32_put_signal_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint32_put_signal_wg(uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint32_put_signal_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_uint32_put_signal_nbi(uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint32_put_signal_nbi(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint32_put_signal_nbi_wave(uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint32_put_signal_nbi_wave(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint32_put_signal_nbi_wg(uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint32_put_signal_nbi_wg(rocshmem_ctx_t ctx, uint32_t *dest, const uint32_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint64_put_signal(uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint64_put_signal(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint64_put_signal_wave(uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint64_put_signal_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint64_put_signal_wg(uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint64_put_signal_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_uint64_put_signal_nbi(uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint64_put_signal_nbi(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint64_put_signal_nbi_wave(uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint64_put_signal_nbi_wave(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint64_put_signal_nbi_wg(uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint64_put_signal_nbi_wg(rocshmem_ctx_t ctx, uint64_t *dest, const uint64_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For uint8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint8_put_signal(uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint8_put_signal(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint8_put_signal_wave(uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint8_put_signal_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint8_put_signal_wg(uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint8_put_signal_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_uint8_put_signal_nbi(uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint8_put_signal_nbi(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint8_put_signal_nbi_wave(uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint8_put_signal_nbi_wave(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint8_put_signal_nbi_wg(uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint8_put_signal_nbi_wg(rocshmem_ctx_t ctx, uint8_t *dest, const uint8_t *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For unsigned char. The top of this file documents these calls.
__host__ __device__ void rocshmem_uchar_put_signal(unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uchar_put_signal(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uchar_put_signal_wave(unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uchar_put_signal_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uchar_put_signal_wg(unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uchar_put_signal_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_uchar_put_signal_nbi(unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uchar_put_signal_nbi(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uchar_put_signal_nbi_wave(unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uchar_put_signal_nbi_wave(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uchar_put_signal_nbi_wg(unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uchar_put_signal_nbi_wg(rocshmem_ctx_t ctx, unsigned char *dest, const unsigned char *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint_put_signal(unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint_put_signal(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint_put_signal_wave(unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint_put_signal_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint_put_signal_wg(unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint_put_signal_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_uint_put_signal_nbi(unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_uint_put_signal_nbi(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint_put_signal_nbi_wave(unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint_put_signal_nbi_wave(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_uint_put_signal_nbi_wg(unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_uint_put_signal_nbi_wg(rocshmem_ctx_t ctx, unsigned int *dest, const unsigned int *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulong_put_signal(unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ulong_put_signal(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulong_put_signal_wave(unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulong_put_signal_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulong_put_signal_wg(unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulong_put_signal_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ulong_put_signal_nbi(unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ulong_put_signal_nbi(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulong_put_signal_nbi_wave(unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulong_put_signal_nbi_wave(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulong_put_signal_nbi_wg(unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulong_put_signal_nbi_wg(rocshmem_ctx_t ctx, unsigned long *dest, const unsigned long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulonglong_put_signal(unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_put_signal(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulonglong_put_signal_wave(unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulonglong_put_signal_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulonglong_put_signal_wg(unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulonglong_put_signal_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ulonglong_put_signal_nbi(unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_put_signal_nbi(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulonglong_put_signal_nbi_wave(unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulonglong_put_signal_nbi_wave(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ulonglong_put_signal_nbi_wg(unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ulonglong_put_signal_nbi_wg(rocshmem_ctx_t ctx, unsigned long long *dest, const unsigned long long *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

// For unsigned short. The top of this file documents these calls.
__host__ __device__ void rocshmem_ushort_put_signal(unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ushort_put_signal(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ushort_put_signal_wave(unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ushort_put_signal_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ushort_put_signal_wg(unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ushort_put_signal_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ushort_put_signal_nbi(unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__host__ __device__ void rocshmem_ctx_ushort_put_signal_nbi(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ushort_put_signal_nbi_wave(unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ushort_put_signal_nbi_wave(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ushort_put_signal_nbi_wg(unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);
__device__ void rocshmem_ctx_ushort_put_signal_nbi_wg(rocshmem_ctx_t ctx, unsigned short *dest, const unsigned short *source, size_t nelems, uint64_t *sig_addr, uint64_t signal, int sig_op, int pe);

} // namespace rocshmem
