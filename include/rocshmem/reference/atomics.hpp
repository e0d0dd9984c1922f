// Atomics: read or update one word on any PE, indivisibly.
//
//   rocshmem_[ctx_]TYPENAME_atomic_OP
//
//   OP                   New value                      Types
//   fetch                unchanged                      32- and 64-bit integers, float, double
//   set, swap            value                          32- and 64-bit integers, float, double
//   [fetch_]add          old + value                    32- and 64-bit integers
//   [fetch_]inc          old + 1                        32- and 64-bit integers
//   compare_swap         old == cond ? value : old      32- and 64-bit integers
//   [fetch_]and|or|xor   old & value, and so on         uint, ulong, ulonglong, [u]int32, [u]int64
//
//   dest, source   A symmetric address: the caller's own pointer to the word on `pe`.
//   pe             A world PE, or in a ctx_ call a rank in the context's team. May be the caller.
//
// A call with a result waits for the operation, and returns the old value. A call with none is
// certain to be complete after rocshmem_quiet or a barrier. Atomics and signals on one word exclude
// each other, whichever PE's host or kernels issue them. An atomic arrives after the earlier puts
// of its own wave to the same PE, with no fence.
//
// One thread makes each call, on the host or in a kernel, and the other PEs take no part. Bad input
// ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::atomic                     src/rma/rma.hpp
//   on the host   rocshmem_internal_atomic                    src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/atomics.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

// For double. The top of this file documents these calls.
__host__ __device__ double rocshmem_double_atomic_fetch(double *source, int pe);
__host__ __device__ double rocshmem_ctx_double_atomic_fetch(rocshmem_ctx_t ctx, double *source, int pe);
__host__ __device__ void rocshmem_double_atomic_set(double *dest, double value, int pe);
__host__ __device__ void rocshmem_ctx_double_atomic_set(rocshmem_ctx_t ctx, double *dest, double value, int pe);
__host__ __device__ double rocshmem_double_atomic_swap(double *dest, double value, int pe);
__host__ __device__ double rocshmem_ctx_double_atomic_swap(rocshmem_ctx_t ctx, double *dest, double value, int pe);

// For float. The top of this file documents these calls.
__host__ __device__ float rocshmem_float_atomic_fetch(float *source, int pe);
__host__ __device__ float rocshmem_ctx_float_atomic_fetch(rocshmem_ctx_t ctx, float *source, int pe);
__host__ __device__ void rocshmem_float_atomic_set(float *dest, float value, int pe);
__host__ __device__ void rocshmem_ctx_float_atomic_set(rocshmem_ctx_t ctx, float *dest, float value, int pe);
__host__ __device__ float rocshmem_float_atomic_swap(float *dest, float value, int pe);
__host__ __device__ float rocshmem_ctx_float_atomic_swap(rocshmem_ctx_t ctx, float *dest, float value, int pe);

// For int. The top of this file documents these calls.
__host__ __device__ int rocshmem_int_atomic_fetch(int *source, int pe);
__host__ __device__ int rocshmem_ctx_int_atomic_fetch(rocshmem_ctx_t ctx, int *source, int pe);
__host__ __device__ void rocshmem_int_atomic_set(int *dest, int value, int pe);
__host__ __device__ void rocshmem_ctx_int_atomic_set(rocshmem_ctx_t ctx, int *dest, int value, int pe);
__host__ __device__ int rocshmem_int_atomic_swap(int *dest, int value, int pe);
__host__ __device__ int rocshmem_ctx_int_atomic_swap(rocshmem_ctx_t ctx, int *dest, int value, int pe);
__host__ __device__ int rocshmem_int_atomic_fetch_add(int *dest, int value, int pe);
__host__ __device__ int rocshmem_ctx_int_atomic_fetch_add(rocshmem_ctx_t ctx, int *dest, int value, int pe);
__host__ __device__ void rocshmem_int_atomic_add(int *dest, int value, int pe);
__host__ __device__ void rocshmem_ctx_int_atomic_add(rocshmem_ctx_t ctx, int *dest, int value, int pe);
__host__ __device__ int rocshmem_int_atomic_fetch_inc(int *dest, int pe);
__host__ __device__ int rocshmem_ctx_int_atomic_fetch_inc(rocshmem_ctx_t ctx, int *dest, int pe);
__host__ __device__ void rocshmem_int_atomic_inc(int *dest, int pe);
__host__ __device__ void rocshmem_ctx_int_atomic_inc(rocshmem_ctx_t ctx, int *dest, int pe);
__host__ __device__ int rocshmem_int_atomic_compare_swap(int *dest, int cond, int value, int pe);
__host__ __device__ int rocshmem_ctx_int_atomic_compare_swap(rocshmem_ctx_t ctx, int *dest, int cond, int value, int pe);

// For int32_t. The top of this file documents these calls.
__host__ __device__ int32_t rocshmem_int32_atomic_fetch(int32_t *source, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_fetch(rocshmem_ctx_t ctx, int32_t *source, int pe);
__host__ __device__ void rocshmem_int32_atomic_set(int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_ctx_int32_atomic_set(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_swap(int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_swap(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_fetch_add(int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_fetch_add(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_int32_atomic_add(int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_ctx_int32_atomic_add(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_fetch_inc(int32_t *dest, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_fetch_inc(rocshmem_ctx_t ctx, int32_t *dest, int pe);
__host__ __device__ void rocshmem_int32_atomic_inc(int32_t *dest, int pe);
__host__ __device__ void rocshmem_ctx_int32_atomic_inc(rocshmem_ctx_t ctx, int32_t *dest, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_compare_swap(int32_t *dest, int32_t cond, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_compare_swap(rocshmem_ctx_t ctx, int32_t *dest, int32_t cond, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_fetch_and(int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_fetch_and(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_fetch_or(int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_fetch_or(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_int32_atomic_fetch_xor(int32_t *dest, int32_t value, int pe);
__host__ __device__ int32_t rocshmem_ctx_int32_atomic_fetch_xor(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_int32_atomic_and(int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_ctx_int32_atomic_and(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_int32_atomic_or(int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_ctx_int32_atomic_or(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_int32_atomic_xor(int32_t *dest, int32_t value, int pe);
__host__ __device__ void rocshmem_ctx_int32_atomic_xor(rocshmem_ctx_t ctx, int32_t *dest, int32_t value, int pe);

// For int64_t. The top of this file documents these calls.
__host__ __device__ int64_t rocshmem_int64_atomic_fetch(int64_t *source, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_fetch(rocshmem_ctx_t ctx, int64_t *source, int pe);
__host__ __device__ void rocshmem_int64_atomic_set(int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_ctx_int64_atomic_set(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_swap(int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_swap(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_fetch_add(int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_fetch_add(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_int64_atomic_add(int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_ctx_int64_atomic_add(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_fetch_inc(int64_t *dest, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_fetch_inc(rocshmem_ctx_t ctx, int64_t *dest, int pe);
__host__ __device__ void rocshmem_int64_atomic_inc(int64_t *dest, int pe);
__host__ __device__ void rocshmem_ctx_int64_atomic_inc(rocshmem_ctx_t ctx, int64_t *dest, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_compare_swap(int64_t *dest, int64_t cond, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_compare_swap(rocshmem_ctx_t ctx, int64_t *dest, int64_t cond, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_fetch_and(int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_fetch_and(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_fetch_or(int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_fetch_or(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_int64_atomic_fetch_xor(int64_t *dest, int64_t value, int pe);
__host__ __device__ int64_t rocshmem_ctx_int64_atomic_fetch_xor(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_int64_atomic_and(int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_ctx_int64_atomic_and(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_int64_atomic_or(int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_ctx_int64_atomic_or(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_int64_atomic_xor(int64_t *dest, int64_t value, int pe);
__host__ __device__ void rocshmem_ctx_int64_atomic_xor(rocshmem_ctx_t ctx, int64_t *dest, int64_t value, int pe);

// For long. The top of this file documents these calls.
__host__ __device__ long rocshmem_long_atomic_fetch(long *source, int pe);
__host__ __device__ long rocshmem_ctx_long_atomic_fetch(rocshmem_ctx_t ctx, long *source, int pe);
__host__ __device__ void rocshmem_long_atomic_set(long *dest, long value, int pe);
__host__ __device__ void rocshmem_ctx_long_atomic_set(rocshmem_ctx_t ctx, long *dest, long value, int pe);
__host__ __device__ long rocshmem_long_atomic_swap(long *dest, long value, int pe);
__host__ __device__ long rocshmem_ctx_long_atomic_swap(rocshmem_ctx_t ctx, long *dest, long value, int pe);
__host__ __device__ long rocshmem_long_atomic_fetch_add(long *dest, long value, int pe);
__host__ __device__ long rocshmem_ctx_long_atomic_fetch_add(rocshmem_ctx_t ctx, long *dest, long value, int pe);
__host__ __device__ void rocshmem_long_atomic_add(long *dest, long value, int pe);
__host__ __device__ void rocshmem_ctx_long_atomic_add(rocshmem_ctx_t ctx, long *dest, long value, int pe);
__host__ __device__ long rocshmem_long_atomic_fetch_inc(long *dest, int pe);
__host__ __device__ long rocshmem_ctx_long_atomic_fetch_inc(rocshmem_ctx_t ctx, long *dest, int pe);
__host__ __device__ void rocshmem_long_atomic_inc(long *dest, int pe);
__host__ __device__ void rocshmem_ctx_long_atomic_inc(rocshmem_ctx_t ctx, long *dest, int pe);
__host__ __device__ long rocshmem_long_atomic_compare_swap(long *dest, long cond, long value, int pe);
__host__ __device__ long rocshmem_ctx_long_atomic_compare_swap(rocshmem_ctx_t ctx, long *dest, long cond, long value, int pe);

// For long long. The top of this file documents these calls.
__host__ __device__ long long rocshmem_longlong_atomic_fetch(long long *source, int pe);
__host__ __device__ long long rocshmem_ctx_longlong_atomic_fetch(rocshmem_ctx_t ctx, long long *source, int pe);
__host__ __device__ void rocshmem_longlong_atomic_set(long long *dest, long long value, int pe);
__host__ __device__ void rocshmem_ctx_longlong_atomic_set(rocshmem_ctx_t ctx, long long *dest, long long value, int pe);
__host__ __device__ long long rocshmem_longlong_atomic_swap(long long *dest, long long value, int pe);
__host__ __device__ long long rocshmem_ctx_longlong_atomic_swap(rocshmem_ctx_t ctx, long long *dest, long long value, int pe);
__host__ __device__ long long rocshmem_longlong_atomic_fetch_add(long long *dest, long long value, int pe);
__host__ __device__ long long rocshmem_ctx_longlong_atomic_fetch_add(rocshmem_ctx_t ctx, long long *dest, long long value, int pe);
__host__ __device__ void rocshmem_longlong_atomic_add(long long *dest, long long value, int pe);
__host__ __device__ void rocshmem_ctx_longlong_atomic_add(rocshmem_ctx_t ctx, long long *dest, long long value, int pe);
__host__ __device__ long long rocshmem_longlong_atomic_fetch_inc(long long *dest, int pe);
__host__ __device__ long long rocshmem_ctx_longlong_atomic_fetch_inc(rocshmem_ctx_t ctx, long long *dest, int pe);
__host__ __device__ void rocshmem_longlong_atomic_inc(long long *dest, int pe);
__host__ __device__ void rocshmem_ctx_longlong_atomic_inc(rocshmem_ctx_t ctx, long long *dest, int pe);
__host__ __device__ long long rocshmem_longlong_atomic_compare_swap(long long *dest, long long cond, long long value, int pe);
__host__ __device__ long long rocshmem_ctx_longlong_atomic_compare_swap(rocshmem_ctx_t ctx, long long *dest, long long cond, long long value, int pe);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ ptrdiff_t rocshmem_ptrdiff_atomic_fetch(ptrdiff_t *source, int pe);
__host__ __device__ ptrdiff_t rocshmem_ctx_ptrdiff_atomic_fetch(rocshmem_ctx_t ctx, ptrdiff_t *source, int pe);
__host__ __device__ void rocshmem_ptrdiff_atomic_set(ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_atomic_set(rocshmem_ctx_t ctx, ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ ptrdiff_t rocshmem_ptrdiff_atomic_swap(ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ ptrdiff_t rocshmem_ctx_ptrdiff_atomic_swap(rocshmem_ctx_t ctx, ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ ptrdiff_t rocshmem_ptrdiff_atomic_fetch_add(ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ ptrdiff_t rocshmem_ctx_ptrdiff_atomic_fetch_add(rocshmem_ctx_t ctx, ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ void rocshmem_ptrdiff_atomic_add(ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_atomic_add(rocshmem_ctx_t ctx, ptrdiff_t *dest, ptrdiff_t value, int pe);
__host__ __device__ ptrdiff_t rocshmem_ptrdiff_atomic_fetch_inc(ptrdiff_t *dest, int pe);
__host__ __device__ ptrdiff_t rocshmem_ctx_ptrdiff_atomic_fetch_inc(rocshmem_ctx_t ctx, ptrdiff_t *dest, int pe);
__host__ __device__ void rocshmem_ptrdiff_atomic_inc(ptrdiff_t *dest, int pe);
__host__ __device__ void rocshmem_ctx_ptrdiff_atomic_inc(rocshmem_ctx_t ctx, ptrdiff_t *dest, int pe);
__host__ __device__ ptrdiff_t rocshmem_ptrdiff_atomic_compare_swap(ptrdiff_t *dest, ptrdiff_t cond, ptrdiff_t value, int pe);
__host__ __device__ ptrdiff_t rocshmem_ctx_ptrdiff_atomic_compare_swap(rocshmem_ctx_t ctx, ptrdiff_t *dest, ptrdiff_t cond, ptrdiff_t value, int pe);

// For size_t. The top of this file documents these calls.
__host__ __device__ size_t rocshmem_size_atomic_fetch(size_t *source, int pe);
__host__ __device__ size_t rocshmem_ctx_size_atomic_fetch(rocshmem_ctx_t ctx, size_t *source, int pe);
__host__ __device__ void rocshmem_size_atomic_set(size_t *dest, size_t value, int pe);
__host__ __device__ void rocshmem_ctx_size_atomic_set(rocshmem_ctx_t ctx, size_t *dest, size_t value, int pe);
__host__ __device__ size_t rocshmem_size_atomic_swap(size_t *dest, size_t value, int pe);
__host__ __device__ size_t rocshmem_ctx_size_atomic_swap(rocshmem_ctx_t ctx, size_t *dest, size_t value, int pe);
__host__ __device__ size_t rocshmem_size_atomic_fetch_add(size_t *dest, size_t value, int pe);
__host__ __device__ size_t rocshmem_ctx_size_atomic_fetch_add(rocshmem_ctx_t ctx, size_t *dest, size_t value, int pe);
__host__ __device__ void rocshmem_size_atomic_add(size_t *dest, size_t value, int pe);
__host__ __device__ void rocshmem_ctx_size_atomic_add(rocshmem_ctx_t ctx, size_t *dest, size_t value, int pe);
__host__ __device__ size_t rocshmem_size_atomic_fetch_inc(size_t *dest, int pe);
__host__ __device__ size_t rocshmem_ctx_size_atomic_fetch_inc(rocshmem_ctx_t ctx, size_t *dest, int pe);
__host__ __device__ void rocshmem_size_atomic_inc(size_t *dest, int pe);
__host__ __device__ void rocshmem_ctx_size_atomic_inc(rocshmem_ctx_t ctx, size_t *dest, int pe);
__host__ __device__ size_t rocshmem_size_atomic_compare_swap(size_t *dest, size_t cond, size_t value, int pe);
__host__ __device__ size_t rocshmem_ctx_size_atomic_compare_swap(rocshmem_ctx_t ctx, size_t *dest, size_t cond, size_t value, int pe);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ uint32_t rocshmem_uint32_atomic_fetch(uint32_t *source, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_fetch(rocshmem_ctx_t ctx, uint32_t *source, int pe);
__host__ __device__ void rocshmem_uint32_atomic_set(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint32_atomic_set(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_swap(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_swap(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_fetch_add(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_fetch_add(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_uint32_atomic_add(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint32_atomic_add(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_fetch_inc(uint32_t *dest, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_fetch_inc(rocshmem_ctx_t ctx, uint32_t *dest, int pe);
__host__ __device__ void rocshmem_uint32_atomic_inc(uint32_t *dest, int pe);
__host__ __device__ void rocshmem_ctx_uint32_atomic_inc(rocshmem_ctx_t ctx, uint32_t *dest, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_compare_swap(uint32_t *dest, uint32_t cond, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_compare_swap(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t cond, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_fetch_and(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_fetch_and(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_fetch_or(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_fetch_or(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_uint32_atomic_fetch_xor(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ uint32_t rocshmem_ctx_uint32_atomic_fetch_xor(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_uint32_atomic_and(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint32_atomic_and(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_uint32_atomic_or(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint32_atomic_or(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_uint32_atomic_xor(uint32_t *dest, uint32_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint32_atomic_xor(rocshmem_ctx_t ctx, uint32_t *dest, uint32_t value, int pe);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ uint64_t rocshmem_uint64_atomic_fetch(uint64_t *source, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_fetch(rocshmem_ctx_t ctx, uint64_t *source, int pe);
__host__ __device__ void rocshmem_uint64_atomic_set(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint64_atomic_set(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_swap(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_swap(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_fetch_add(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_fetch_add(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_uint64_atomic_add(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint64_atomic_add(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_fetch_inc(uint64_t *dest, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_fetch_inc(rocshmem_ctx_t ctx, uint64_t *dest, int pe);
__host__ __device__ void rocshmem_uint64_atomic_inc(uint64_t *dest, int pe);
__host__ __device__ void rocshmem_ctx_uint64_atomic_inc(rocshmem_ctx_t ctx, uint64_t *dest, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_compare_swap(uint64_t *dest, uint64_t cond, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_compare_swap(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t cond, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_fetch_and(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_fetch_and(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_fetch_or(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_fetch_or(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_uint64_atomic_fetch_xor(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ uint64_t rocshmem_ctx_uint64_atomic_fetch_xor(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_uint64_atomic_and(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint64_atomic_and(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_uint64_atomic_or(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint64_atomic_or(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_uint64_atomic_xor(uint64_t *dest, uint64_t value, int pe);
__host__ __device__ void rocshmem_ctx_uint64_atomic_xor(rocshmem_ctx_t ctx, uint64_t *dest, uint64_t value, int pe);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ unsigned int rocshmem_uint_atomic_fetch(unsigned int *source, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_fetch(rocshmem_ctx_t ctx, unsigned int *source, int pe);
__host__ __device__ void rocshmem_uint_atomic_set(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_ctx_uint_atomic_set(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_swap(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_swap(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_fetch_add(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_fetch_add(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_uint_atomic_add(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_ctx_uint_atomic_add(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_fetch_inc(unsigned int *dest, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_fetch_inc(rocshmem_ctx_t ctx, unsigned int *dest, int pe);
__host__ __device__ void rocshmem_uint_atomic_inc(unsigned int *dest, int pe);
__host__ __device__ void rocshmem_ctx_uint_atomic_inc(rocshmem_ctx_t ctx, unsigned int *dest, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_compare_swap(unsigned int *dest, unsigned int cond, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_compare_swap(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int cond, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_fetch_and(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_fetch_and(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_fetch_or(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_fetch_or(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_uint_atomic_fetch_xor(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ unsigned int rocshmem_ctx_uint_atomic_fetch_xor(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_uint_atomic_and(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_ctx_uint_atomic_and(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_uint_atomic_or(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_ctx_uint_atomic_or(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_uint_atomic_xor(unsigned int *dest, unsigned int value, int pe);
__host__ __device__ void rocshmem_ctx_uint_atomic_xor(rocshmem_ctx_t ctx, unsigned int *dest, unsigned int value, int pe);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ unsigned long rocshmem_ulong_atomic_fetch(unsigned long *source, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_fetch(rocshmem_ctx_t ctx, unsigned long *source, int pe);
__host__ __device__ void rocshmem_ulong_atomic_set(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ctx_ulong_atomic_set(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_swap(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_swap(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_fetch_add(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_fetch_add(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ulong_atomic_add(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ctx_ulong_atomic_add(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_fetch_inc(unsigned long *dest, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_fetch_inc(rocshmem_ctx_t ctx, unsigned long *dest, int pe);
__host__ __device__ void rocshmem_ulong_atomic_inc(unsigned long *dest, int pe);
__host__ __device__ void rocshmem_ctx_ulong_atomic_inc(rocshmem_ctx_t ctx, unsigned long *dest, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_compare_swap(unsigned long *dest, unsigned long cond, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_compare_swap(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long cond, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_fetch_and(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_fetch_and(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_fetch_or(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_fetch_or(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ulong_atomic_fetch_xor(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ unsigned long rocshmem_ctx_ulong_atomic_fetch_xor(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ulong_atomic_and(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ctx_ulong_atomic_and(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ulong_atomic_or(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ctx_ulong_atomic_or(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ulong_atomic_xor(unsigned long *dest, unsigned long value, int pe);
__host__ __device__ void rocshmem_ctx_ulong_atomic_xor(rocshmem_ctx_t ctx, unsigned long *dest, unsigned long value, int pe);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_fetch(unsigned long long *source, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_fetch(rocshmem_ctx_t ctx, unsigned long long *source, int pe);
__host__ __device__ void rocshmem_ulonglong_atomic_set(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_atomic_set(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_swap(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_swap(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_fetch_add(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_fetch_add(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ulonglong_atomic_add(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_atomic_add(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_fetch_inc(unsigned long long *dest, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_fetch_inc(rocshmem_ctx_t ctx, unsigned long long *dest, int pe);
__host__ __device__ void rocshmem_ulonglong_atomic_inc(unsigned long long *dest, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_atomic_inc(rocshmem_ctx_t ctx, unsigned long long *dest, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_compare_swap(unsigned long long *dest, unsigned long long cond, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_compare_swap(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long cond, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_fetch_and(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_fetch_and(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_fetch_or(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_fetch_or(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ulonglong_atomic_fetch_xor(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ unsigned long long rocshmem_ctx_ulonglong_atomic_fetch_xor(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ulonglong_atomic_and(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_atomic_and(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ulonglong_atomic_or(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_atomic_or(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ulonglong_atomic_xor(unsigned long long *dest, unsigned long long value, int pe);
__host__ __device__ void rocshmem_ctx_ulonglong_atomic_xor(rocshmem_ctx_t ctx, unsigned long long *dest, unsigned long long value, int pe);

} // namespace rocshmem
