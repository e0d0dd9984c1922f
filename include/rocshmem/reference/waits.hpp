// Wait and test: compare words of the caller's own memory, which other PEs write, with a value.
//
//   rocshmem_TYPENAME_{wait_until|test}[_{all|any|some}[_vector]]
//
//   ivars     The word, or an array of `nelems` words.
//   cmp       One of ROCSHMEM_CMP_{EQ|NE|GT|GE|LT|LE}. The condition is `ivars[i] cmp val`.
//   vals      In the _vector forms, replaces `val` with a value for each word.
//   status    Null, or `nelems` flags. A non-zero status[i] leaves word i out.
//   indices   Room for `nelems` indices, which the _some forms fill.
//
//   Suffix   wait_until returns when             Result
//   none     the word meets the condition        test: 1 if it does, else 0
//   _all     each word has met it                test: 1 if all do, else 0
//   _any     at least one word meets it          the index of such a word, or SIZE_MAX for none
//   _some    at least one word meets it          how many such words it listed in `indices`
//
// A test looks once and does not wait. A wait on no words returns at once. After a wait or a
// successful test, plain loads see the data that the sender ordered before the word.
//
// One thread makes each call, on the host or in a kernel. On AMD GPUs a waiting lane stops its
// whole wave, so never wait for a lane of the same wave. Bad input ends the job.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::wait_on_words              src/rma/wait.hpp
//   on the host   rocshmem_internal_wait_on_words             src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/waits.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

// For char. The top of this file documents these calls.
__host__ __device__ void rocshmem_char_wait_until(char *ivars, int cmp, char val);
__host__ __device__ int rocshmem_char_test(char *ivars, int cmp, char val);
__host__ __device__ void rocshmem_char_wait_until_all(char *ivars, size_t nelems, const int *status, int cmp, char val);
__host__ __device__ void rocshmem_char_wait_until_all_vector(char *ivars, size_t nelems, const int *status, int cmp, char *vals);
__host__ __device__ size_t rocshmem_char_wait_until_any(char *ivars, size_t nelems, const int *status, int cmp, char val);
__host__ __device__ size_t rocshmem_char_wait_until_any_vector(char *ivars, size_t nelems, const int *status, int cmp, char *vals);
__host__ __device__ size_t rocshmem_char_wait_until_some(char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, char val);
__host__ __device__ size_t rocshmem_char_wait_until_some_vector(char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, char *vals);
__host__ __device__ int rocshmem_char_test_all(char *ivars, size_t nelems, const int *status, int cmp, char val);
__host__ __device__ int rocshmem_char_test_all_vector(char *ivars, size_t nelems, const int *status, int cmp, char *vals);
__host__ __device__ size_t rocshmem_char_test_any(char *ivars, size_t nelems, const int *status, int cmp, char val);
__host__ __device__ size_t rocshmem_char_test_any_vector(char *ivars, size_t nelems, const int *status, int cmp, char *vals);
__host__ __device__ size_t rocshmem_char_test_some(char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, char val);
__host__ __device__ size_t rocshmem_char_test_some_vector(char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, char *vals);

// For double. The top of this file documents these calls.
__host__ __device__ void rocshmem_double_wait_until(double *ivars, int cmp, double val);
__host__ __device__ int rocshmem_double_test(double *ivars, int cmp, double val);
__host__ __device__ void rocshmem_double_wait_until_all(double *ivars, size_t nelems, const int *status, int cmp, double val);
__host__ __device__ void rocshmem_double_wait_until_all_vector(double *ivars, size_t nelems, const int *status, int cmp, double *vals);
__host__ __device__ size_t rocshmem_double_wait_until_any(double *ivars, size_t nelems, const int *status, int cmp, double val);
__host__ __device__ size_t rocshmem_double_wait_until_any_vector(double *ivars, size_t nelems, const int *status, int cmp, double *vals);
__host__ __device__ size_t rocshmem_double_wait_until_some(double *ivars, size_t nelems, size_t *indices, const int *status, int cmp, double val);
__host__ __device__ size_t rocshmem_double_wait_until_some_vector(double *ivars, size_t nelems, size_t *indices, const int *status, int cmp, double *vals);
__host__ __device__ int rocshmem_double_test_all(double *ivars, size_t nelems, const int *status, int cmp, double val);
__host__ __device__ int rocshmem_double_test_all_vector(double *ivars, size_t nelems, const int *status, int cmp, double *vals);
__host__ __device__ size_t rocshmem_double_test_any(double *ivars, size_t nelems, const int *status, int cmp, double val);
__host__ __device__ size_t rocshmem_double_test_any_vector(double *ivars, size_t nelems, const int *status, int cmp, double *vals);
__host__ __device__ size_t rocshmem_double_test_some(double *ivars, size_t nelems, size_t *indices, const int *status, int cmp, double val);
__host__ __device__ size_t rocshmem_double_test_some_vector(double *ivars, size_t nelems, size_t *indices, const int *status, int cmp, double *vals);

// For float. The top of this file documents these calls.
__host__ __device__ void rocshmem_float_wait_until(float *ivars, int cmp, float val);
__host__ __device__ int rocshmem_float_test(float *ivars, int cmp, float val);
__host__ __device__ void rocshmem_float_wait_until_all(float *ivars, size_t nelems, const int *status, int cmp, float val);
__host__ __device__ void rocshmem_float_wait_until_all_vector(float *ivars, size_t nelems, const int *status, int cmp, float *vals);
__host__ __device__ size_t rocshmem_float_wait_until_any(float *ivars, size_t nelems, const int *status, int cmp, float val);
__host__ __device__ size_t rocshmem_float_wait_until_any_vector(float *ivars, size_t nelems, const int *status, int cmp, float *vals);
__host__ __device__ size_t rocshmem_float_wait_until_some(float *ivars, size_t nelems, size_t *indices, const int *status, int cmp, float val);
__host__ __device__ size_t rocshmem_float_wait_until_some_vector(float *ivars, size_t nelems, size_t *indices, const int *status, int cmp, float *vals);
__host__ __device__ int rocshmem_float_test_all(float *ivars, size_t nelems, const int *status, int cmp, float val);
__host__ __device__ int rocshmem_float_test_all_vector(float *ivars, size_t nelems, const int *status, int cmp, float *vals);
__host__ __device__ size_t rocshmem_float_test_any(float *ivars, size_t nelems, const int *status, int cmp, float val);
__host__ __device__ size_t rocshmem_float_test_any_vector(float *ivars, size_t nelems, const int *status, int cmp, float *vals);
__host__ __device__ size_t rocshmem_float_test_some(float *ivars, size_t nelems, size_t *indices, const int *status, int cmp, float val);
__host__ __device__ size_t rocshmem_float_test_some_vector(float *ivars, size_t nelems, size_t *indices, const int *status, int cmp, float *vals);

// For int. The top of this file documents these calls.
__host__ __device__ void rocshmem_int_wait_until(int *ivars, int cmp, int val);
__host__ __device__ int rocshmem_int_test(int *ivars, int cmp, int val);
__host__ __device__ void rocshmem_int_wait_until_all(int *ivars, size_t nelems, const int *status, int cmp, int val);
__host__ __device__ void rocshmem_int_wait_until_all_vector(int *ivars, size_t nelems, const int *status, int cmp, int *vals);
__host__ __device__ size_t rocshmem_int_wait_until_any(int *ivars, size_t nelems, const int *status, int cmp, int val);
__host__ __device__ size_t rocshmem_int_wait_until_any_vector(int *ivars, size_t nelems, const int *status, int cmp, int *vals);
__host__ __device__ size_t rocshmem_int_wait_until_some(int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int val);
__host__ __device__ size_t rocshmem_int_wait_until_some_vector(int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int *vals);
__host__ __device__ int rocshmem_int_test_all(int *ivars, size_t nelems, const int *status, int cmp, int val);
__host__ __device__ int rocshmem_int_test_all_vector(int *ivars, size_t nelems, const int *status, int cmp, int *vals);
__host__ __device__ size_t rocshmem_int_test_any(int *ivars, size_t nelems, const int *status, int cmp, int val);
__host__ __device__ size_t rocshmem_int_test_any_vector(int *ivars, size_t nelems, const int *status, int cmp, int *vals);
__host__ __device__ size_t rocshmem_int_test_some(int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int val);
__host__ __device__ size_t rocshmem_int_test_some_vector(int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int *vals);

// For int16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int16_wait_until(int16_t *ivars, int cmp, int16_t val);
__host__ __device__ int rocshmem_int16_test(int16_t *ivars, int cmp, int16_t val);
__host__ __device__ void rocshmem_int16_wait_until_all(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t val);
__host__ __device__ void rocshmem_int16_wait_until_all_vector(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t *vals);
__host__ __device__ size_t rocshmem_int16_wait_until_any(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t val);
__host__ __device__ size_t rocshmem_int16_wait_until_any_vector(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t *vals);
__host__ __device__ size_t rocshmem_int16_wait_until_some(int16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int16_t val);
__host__ __device__ size_t rocshmem_int16_wait_until_some_vector(int16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int16_t *vals);
__host__ __device__ int rocshmem_int16_test_all(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t val);
__host__ __device__ int rocshmem_int16_test_all_vector(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t *vals);
__host__ __device__ size_t rocshmem_int16_test_any(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t val);
__host__ __device__ size_t rocshmem_int16_test_any_vector(int16_t *ivars, size_t nelems, const int *status, int cmp, int16_t *vals);
__host__ __device__ size_t rocshmem_int16_test_some(int16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int16_t val);
__host__ __device__ size_t rocshmem_int16_test_some_vector(int16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int16_t *vals);

// For int32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int32_wait_until(int32_t *ivars, int cmp, int32_t val);
__host__ __device__ int rocshmem_int32_test(int32_t *ivars, int cmp, int32_t val);
__host__ __device__ void rocshmem_int32_wait_until_all(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t val);
__host__ __device__ void rocshmem_int32_wait_until_all_vector(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t *vals);
__host__ __device__ size_t rocshmem_int32_wait_until_any(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t val);
__host__ __device__ size_t rocshmem_int32_wait_until_any_vector(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t *vals);
__host__ __device__ size_t rocshmem_int32_wait_until_some(int32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int32_t val);
__host__ __device__ size_t rocshmem_int32_wait_until_some_vector(int32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int32_t *vals);
__host__ __device__ int rocshmem_int32_test_all(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t val);
__host__ __device__ int rocshmem_int32_test_all_vector(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t *vals);
__host__ __device__ size_t rocshmem_int32_test_any(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t val);
__host__ __device__ size_t rocshmem_int32_test_any_vector(int32_t *ivars, size_t nelems, const int *status, int cmp, int32_t *vals);
__host__ __device__ size_t rocshmem_int32_test_some(int32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int32_t val);
__host__ __device__ size_t rocshmem_int32_test_some_vector(int32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int32_t *vals);

// For int64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int64_wait_until(int64_t *ivars, int cmp, int64_t val);
__host__ __device__ int rocshmem_int64_test(int64_t *ivars, int cmp, int64_t val);
__host__ __device__ void rocshmem_int64_wait_until_all(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t val);
__host__ __device__ void rocshmem_int64_wait_until_all_vector(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t *vals);
__host__ __device__ size_t rocshmem_int64_wait_until_any(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t val);
__host__ __device__ size_t rocshmem_int64_wait_until_any_vector(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t *vals);
__host__ __device__ size_t rocshmem_int64_wait_until_some(int64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int64_t val);
__host__ __device__ size_t rocshmem_int64_wait_until_some_vector(int64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int64_t *vals);
__host__ __device__ int rocshmem_int64_test_all(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t val);
__host__ __device__ int rocshmem_int64_test_all_vector(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t *vals);
__host__ __device__ size_t rocshmem_int64_test_any(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t val);
__host__ __device__ size_t rocshmem_int64_test_any_vector(int64_t *ivars, size_t nelems, const int *status, int cmp, int64_t *vals);
__host__ __device__ size_t rocshmem_int64_test_some(int64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int64_t val);
__host__ __device__ size_t rocshmem_int64_test_some_vector(int64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int64_t *vals);

// For int8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_int8_wait_until(int8_t *ivars, int cmp, int8_t val);
__host__ __device__ int rocshmem_int8_test(int8_t *ivars, int cmp, int8_t val);
__host__ __device__ void rocshmem_int8_wait_until_all(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t val);
__host__ __device__ void rocshmem_int8_wait_until_all_vector(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t *vals);
__host__ __device__ size_t rocshmem_int8_wait_until_any(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t val);
__host__ __device__ size_t rocshmem_int8_wait_until_any_vector(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t *vals);
__host__ __device__ size_t rocshmem_int8_wait_until_some(int8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int8_t val);
__host__ __device__ size_t rocshmem_int8_wait_until_some_vector(int8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int8_t *vals);
__host__ __device__ int rocshmem_int8_test_all(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t val);
__host__ __device__ int rocshmem_int8_test_all_vector(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t *vals);
__host__ __device__ size_t rocshmem_int8_test_any(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t val);
__host__ __device__ size_t rocshmem_int8_test_any_vector(int8_t *ivars, size_t nelems, const int *status, int cmp, int8_t *vals);
__host__ __device__ size_t rocshmem_int8_test_some(int8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int8_t val);
__host__ __device__ size_t rocshmem_int8_test_some_vector(int8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, int8_t *vals);

// For long. The top of this file documents these calls.
__host__ __device__ void rocshmem_long_wait_until(long *ivars, int cmp, long val);
__host__ __device__ int rocshmem_long_test(long *ivars, int cmp, long val);
__host__ __device__ void rocshmem_long_wait_until_all(long *ivars, size_t nelems, const int *status, int cmp, long val);
__host__ __device__ void rocshmem_long_wait_until_all_vector(long *ivars, size_t nelems, const int *status, int cmp, long *vals);
__host__ __device__ size_t rocshmem_long_wait_until_any(long *ivars, size_t nelems, const int *status, int cmp, long val);
__host__ __device__ size_t rocshmem_long_wait_until_any_vector(long *ivars, size_t nelems, const int *status, int cmp, long *vals);
__host__ __device__ size_t rocshmem_long_wait_until_some(long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long val);
__host__ __device__ size_t rocshmem_long_wait_until_some_vector(long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long *vals);
__host__ __device__ int rocshmem_long_test_all(long *ivars, size_t nelems, const int *status, int cmp, long val);
__host__ __device__ int rocshmem_long_test_all_vector(long *ivars, size_t nelems, const int *status, int cmp, long *vals);
__host__ __device__ size_t rocshmem_long_test_any(long *ivars, size_t nelems, const int *status, int cmp, long val);
__host__ __device__ size_t rocshmem_long_test_any_vector(long *ivars, size_t nelems, const int *status, int cmp, long *vals);
__host__ __device__ size_t rocshmem_long_test_some(long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long val);
__host__ __device__ size_t rocshmem_long_test_some_vector(long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long *vals);

// For long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_longlong_wait_until(long long *ivars, int cmp, long long val);
__host__ __device__ int rocshmem_longlong_test(long long *ivars, int cmp, long long val);
__host__ __device__ void rocshmem_longlong_wait_until_all(long long *ivars, size_t nelems, const int *status, int cmp, long long val);
__host__ __device__ void rocshmem_longlong_wait_until_all_vector(long long *ivars, size_t nelems, const int *status, int cmp, long long *vals);
__host__ __device__ size_t rocshmem_longlong_wait_until_any(long long *ivars, size_t nelems, const int *status, int cmp, long long val);
__host__ __device__ size_t rocshmem_longlong_wait_until_any_vector(long long *ivars, size_t nelems, const int *status, int cmp, long long *vals);
__host__ __device__ size_t rocshmem_longlong_wait_until_some(long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long long val);
__host__ __device__ size_t rocshmem_longlong_wait_until_some_vector(long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long long *vals);
__host__ __device__ int rocshmem_longlong_test_all(long long *ivars, size_t nelems, const int *status, int cmp, long long val);
__host__ __device__ int rocshmem_longlong_test_all_vector(long long *ivars, size_t nelems, const int *status, int cmp, long long *vals);
__host__ __device__ size_t rocshmem_longlong_test_any(long long *ivars, size_t nelems, const int *status, int cmp, long long val);
__host__ __device__ size_t rocshmem_longlong_test_any_vector(long long *ivars, size_t nelems, const int *status, int cmp, long long *vals);
__host__ __device__ size_t rocshmem_longlong_test_some(long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long long val);
__host__ __device__ size_t rocshmem_longlong_test_some_vector(long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, long long *vals);

// For ptrdiff_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_ptrdiff_wait_until(ptrdiff_t *ivars, int cmp, ptrdiff_t val);
__host__ __device__ int rocshmem_ptrdiff_test(ptrdiff_t *ivars, int cmp, ptrdiff_t val);
__host__ __device__ void rocshmem_ptrdiff_wait_until_all(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t val);
__host__ __device__ void rocshmem_ptrdiff_wait_until_all_vector(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t *vals);
__host__ __device__ size_t rocshmem_ptrdiff_wait_until_any(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t val);
__host__ __device__ size_t rocshmem_ptrdiff_wait_until_any_vector(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t *vals);
__host__ __device__ size_t rocshmem_ptrdiff_wait_until_some(ptrdiff_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, ptrdiff_t val);
__host__ __device__ size_t rocshmem_ptrdiff_wait_until_some_vector(ptrdiff_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, ptrdiff_t *vals);
__host__ __device__ int rocshmem_ptrdiff_test_all(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t val);
__host__ __device__ int rocshmem_ptrdiff_test_all_vector(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t *vals);
__host__ __device__ size_t rocshmem_ptrdiff_test_any(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t val);
__host__ __device__ size_t rocshmem_ptrdiff_test_any_vector(ptrdiff_t *ivars, size_t nelems, const int *status, int cmp, ptrdiff_t *vals);
__host__ __device__ size_t rocshmem_ptrdiff_test_some(ptrdiff_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, ptrdiff_t val);
__host__ __device__ size_t rocshmem_ptrdiff_test_some_vector(ptrdiff_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, ptrdiff_t *vals);

// For rocshmem_bfloat16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_bfloat16_wait_until(rocshmem_bfloat16_t *ivars, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ int rocshmem_bfloat16_test(rocshmem_bfloat16_t *ivars, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ void rocshmem_bfloat16_wait_until_all(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ void rocshmem_bfloat16_wait_until_all_vector(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t *vals);
__host__ __device__ size_t rocshmem_bfloat16_wait_until_any(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ size_t rocshmem_bfloat16_wait_until_any_vector(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t *vals);
__host__ __device__ size_t rocshmem_bfloat16_wait_until_some(rocshmem_bfloat16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ size_t rocshmem_bfloat16_wait_until_some_vector(rocshmem_bfloat16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_bfloat16_t *vals);
__host__ __device__ int rocshmem_bfloat16_test_all(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ int rocshmem_bfloat16_test_all_vector(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t *vals);
__host__ __device__ size_t rocshmem_bfloat16_test_any(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ size_t rocshmem_bfloat16_test_any_vector(rocshmem_bfloat16_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_bfloat16_t *vals);
__host__ __device__ size_t rocshmem_bfloat16_test_some(rocshmem_bfloat16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_bfloat16_t val);
__host__ __device__ size_t rocshmem_bfloat16_test_some_vector(rocshmem_bfloat16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_bfloat16_t *vals);

// For rocshmem_half_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_half_wait_until(rocshmem_half_t *ivars, int cmp, rocshmem_half_t val);
__host__ __device__ int rocshmem_half_test(rocshmem_half_t *ivars, int cmp, rocshmem_half_t val);
__host__ __device__ void rocshmem_half_wait_until_all(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t val);
__host__ __device__ void rocshmem_half_wait_until_all_vector(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t *vals);
__host__ __device__ size_t rocshmem_half_wait_until_any(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t val);
__host__ __device__ size_t rocshmem_half_wait_until_any_vector(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t *vals);
__host__ __device__ size_t rocshmem_half_wait_until_some(rocshmem_half_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_half_t val);
__host__ __device__ size_t rocshmem_half_wait_until_some_vector(rocshmem_half_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_half_t *vals);
__host__ __device__ int rocshmem_half_test_all(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t val);
__host__ __device__ int rocshmem_half_test_all_vector(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t *vals);
__host__ __device__ size_t rocshmem_half_test_any(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t val);
__host__ __device__ size_t rocshmem_half_test_any_vector(rocshmem_half_t *ivars, size_t nelems, const int *status, int cmp, rocshmem_half_t *vals);
__host__ __device__ size_t rocshmem_half_test_some(rocshmem_half_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_half_t val);
__host__ __device__ size_t rocshmem_half_test_some_vector(rocshmem_half_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, rocshmem_half_t *vals);

// For short. The top of this file documents these calls.
__host__ __device__ void rocshmem_short_wait_until(short *ivars, int cmp, short val);
__host__ __device__ int rocshmem_short_test(short *ivars, int cmp, short val);
__host__ __device__ void rocshmem_short_wait_until_all(short *ivars, size_t nelems, const int *status, int cmp, short val);
__host__ __device__ void rocshmem_short_wait_until_all_vector(short *ivars, size_t nelems, const int *status, int cmp, short *vals);
__host__ __device__ size_t rocshmem_short_wait_until_any(short *ivars, size_t nelems, const int *status, int cmp, short val);
__host__ __device__ size_t rocshmem_short_wait_until_any_vector(short *ivars, size_t nelems, const int *status, int cmp, short *vals);
__host__ __device__ size_t rocshmem_short_wait_until_some(short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, short val);
__host__ __device__ size_t rocshmem_short_wait_until_some_vector(short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, short *vals);
__host__ __device__ int rocshmem_short_test_all(short *ivars, size_t nelems, const int *status, int cmp, short val);
__host__ __device__ int rocshmem_short_test_all_vector(short *ivars, size_t nelems, const int *status, int cmp, short *vals);
__host__ __device__ size_t rocshmem_short_test_any(short *ivars, size_t nelems, const int *status, int cmp, short val);
__host__ __device__ size_t rocshmem_short_test_any_vector(short *ivars, size_t nelems, const int *status, int cmp, short *vals);
__host__ __device__ size_t rocshmem_short_test_some(short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, short val);
__host__ __device__ size_t rocshmem_short_test_some_vector(short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, short *vals);

// For signed char. The top of this file documents these calls.
__host__ __device__ void rocshmem_schar_wait_until(signed char *ivars, int cmp, signed char val);
__host__ __device__ int rocshmem_schar_test(signed char *ivars, int cmp, signed char val);
__host__ __device__ void rocshmem_schar_wait_until_all(signed char *ivars, size_t nelems, const int *status, int cmp, signed char val);
__host__ __device__ void rocshmem_schar_wait_until_all_vector(signed char *ivars, size_t nelems, const int *status, int cmp, signed char *vals);
__host__ __device__ size_t rocshmem_schar_wait_until_any(signed char *ivars, size_t nelems, const int *status, int cmp, signed char val);
__host__ __device__ size_t rocshmem_schar_wait_until_any_vector(signed char *ivars, size_t nelems, const int *status, int cmp, signed char *vals);
__host__ __device__ size_t rocshmem_schar_wait_until_some(signed char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, signed char val);
__host__ __device__ size_t rocshmem_schar_wait_until_some_vector(signed char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, signed char *vals);
__host__ __device__ int rocshmem_schar_test_all(signed char *ivars, size_t nelems, const int *status, int cmp, signed char val);
__host__ __device__ int rocshmem_schar_test_all_vector(signed char *ivars, size_t nelems, const int *status, int cmp, signed char *vals);
__host__ __device__ size_t rocshmem_schar_test_any(signed char *ivars, size_t nelems, const int *status, int cmp, signed char val);
__host__ __device__ size_t rocshmem_schar_test_any_vector(signed char *ivars, size_t nelems, const int *status, int cmp, signed char *vals);
__host__ __device__ size_t rocshmem_schar_test_some(signed char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, signed char val);
__host__ __device__ size_t rocshmem_schar_test_some_vector(signed char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, signed char *vals);

// For size_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_size_wait_until(size_t *ivars, int cmp, size_t val);
__host__ __device__ int rocshmem_size_test(size_t *ivars, int cmp, size_t val);
__host__ __device__ void rocshmem_size_wait_until_all(size_t *ivars, size_t nelems, const int *status, int cmp, size_t val);
__host__ __device__ void rocshmem_size_wait_until_all_vector(size_t *ivars, size_t nelems, const int *status, int cmp, size_t *vals);
__host__ __device__ size_t rocshmem_size_wait_until_any(size_t *ivars, size_t nelems, const int *status, int cmp, size_t val);
__host__ __device__ size_t rocshmem_size_wait_until_any_vector(size_t *ivars, size_t nelems, const int *status, int cmp, size_t *vals);
__host__ __device__ size_t rocshmem_size_wait_until_some(size_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, size_t val);
__host__ __device__ size_t rocshmem_size_wait_until_some_vector(size_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, size_t *vals);
__host__ __device__ int rocshmem_size_test_all(size_t *ivars, size_t nelems, const int *status, int cmp, size_t val);
__host__ __device__ int rocshmem_size_test_all_vector(size_t *ivars, size_t nelems, const int *status, int cmp, size_t *vals);
__host__ __device__ size_t rocshmem_size_test_any(size_t *ivars, size_t nelems, const int *status, int cmp, size_t val);
__host__ __device__ size_t rocshmem_size_test_any_vector(size_t *ivars, size_t nelems, const int *status, int cmp, size_t *vals);
__host__ __device__ size_t rocshmem_size_test_some(size_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, size_t val);
__host__ __device__ size_t rocshmem_size_test_some_vector(size_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, size_t *vals);

// For uint16_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint16_wait_until(uint16_t *ivars, int cmp, uint16_t val);
__host__ __device__ int rocshmem_uint16_test(uint16_t *ivars, int cmp, uint16_t val);
__host__ __device__ void rocshmem_uint16_wait_until_all(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t val);
__host__ __device__ void rocshmem_uint16_wait_until_all_vector(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t *vals);
__host__ __device__ size_t rocshmem_uint16_wait_until_any(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t val);
__host__ __device__ size_t rocshmem_uint16_wait_until_any_vector(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t *vals);
__host__ __device__ size_t rocshmem_uint16_wait_until_some(uint16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint16_t val);
__host__ __device__ size_t rocshmem_uint16_wait_until_some_vector(uint16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint16_t *vals);
__host__ __device__ int rocshmem_uint16_test_all(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t val);
__host__ __device__ int rocshmem_uint16_test_all_vector(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t *vals);
__host__ __device__ size_t rocshmem_uint16_test_any(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t val);
__host__ __device__ size_t rocshmem_uint16_test_any_vector(uint16_t *ivars, size_t nelems, const int *status, int cmp, uint16_t *vals);
__host__ __device__ size_t rocshmem_uint16_test_some(uint16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint16_t val);
__host__ __device__ size_t rocshmem_uint16_test_some_vector(uint16_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint16_t *vals);

// For uint32_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint32_wait_until(uint32_t *ivars, int cmp, uint32_t val);
__host__ __device__ int rocshmem_uint32_test(uint32_t *ivars, int cmp, uint32_t val);
__host__ __device__ void rocshmem_uint32_wait_until_all(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t val);
__host__ __device__ void rocshmem_uint32_wait_until_all_vector(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t *vals);
__host__ __device__ size_t rocshmem_uint32_wait_until_any(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t val);
__host__ __device__ size_t rocshmem_uint32_wait_until_any_vector(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t *vals);
__host__ __device__ size_t rocshmem_uint32_wait_until_some(uint32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint32_t val);
__host__ __device__ size_t rocshmem_uint32_wait_until_some_vector(uint32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint32_t *vals);
__host__ __device__ int rocshmem_uint32_test_all(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t val);
__host__ __device__ int rocshmem_uint32_test_all_vector(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t *vals);
__host__ __device__ size_t rocshmem_uint32_test_any(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t val);
__host__ __device__ size_t rocshmem_uint32_test_any_vector(uint32_t *ivars, size_t nelems, const int *status, int cmp, uint32_t *vals);
__host__ __device__ size_t rocshmem_uint32_test_some(uint32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint32_t val);
__host__ __device__ size_t rocshmem_uint32_test_some_vector(uint32_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint32_t *vals);

// For uint64_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint64_wait_until(uint64_t *ivars, int cmp, uint64_t val);
__host__ __device__ int rocshmem_uint64_test(uint64_t *ivars, int cmp, uint64_t val);
__host__ __device__ void rocshmem_uint64_wait_until_all(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t val);
__host__ __device__ void rocshmem_uint64_wait_until_all_vector(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t *vals);
__host__ __device__ size_t rocshmem_uint64_wait_until_any(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t val);
__host__ __device__ size_t rocshmem_uint64_wait_until_any_vector(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t *vals);
__host__ __device__ size_t rocshmem_uint64_wait_until_some(uint64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint64_t val);
__host__ __device__ size_t rocshmem_uint64_wait_until_some_vector(uint64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint64_t *vals);
__host__ __device__ int rocshmem_uint64_test_all(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t val);
__host__ __device__ int rocshmem_uint64_test_all_vector(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t *vals);
__host__ __device__ size_t rocshmem_uint64_test_any(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t val);
__host__ __device__ size_t rocshmem_uint64_test_any_vector(uint64_t *ivars, size_t nelems, const int *status, int cmp, uint64_t *vals);
__host__ __device__ size_t rocshmem_uint64_test_some(uint64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint64_t val);
__host__ __device__ size_t rocshmem_uint64_test_some_vector(uint64_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint64_t *vals);

// For uint8_t. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint8_wait_until(uint8_t *ivars, int cmp, uint8_t val);
__host__ __device__ int rocshmem_uint8_test(uint8_t *ivars, int cmp, uint8_t val);
__host__ __device__ void rocshmem_uint8_wait_until_all(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t val);
__host__ __device__ void rocshmem_uint8_wait_until_all_vector(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t *vals);
__host__ __device__ size_t rocshmem_uint8_wait_until_any(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t val);
__host__ __device__ size_t rocshmem_uint8_wait_until_any_vector(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t *vals);
__host__ __device__ size_t rocshmem_uint8_wait_until_some(uint8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint8_t val);
__host__ __device__ size_t rocshmem_uint8_wait_until_some_vector(uint8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint8_t *vals);
__host__ __device__ int rocshmem_uint8_test_all(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t val);
__host__ __device__ int rocshmem_uint8_test_all_vector(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t *vals);
__host__ __device__ size_t rocshmem_uint8_test_any(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t val);
__host__ __device__ size_t rocshmem_uint8_test_any_vector(uint8_t *ivars, size_t nelems, const int *status, int cmp, uint8_t *vals);
__host__ __device__ size_t rocshmem_uint8_test_some(uint8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint8_t val);
__host__ __device__ size_t rocshmem_uint8_test_some_vector(uint8_t *ivars, size_t nelems, size_t *indices, const int *status, int cmp, uint8_t *vals);

// For unsigned char. The top of this file documents these calls.
__host__ __device__ void rocshmem_uchar_wait_until(unsigned char *ivars, int cmp, unsigned char val);
__host__ __device__ int rocshmem_uchar_test(unsigned char *ivars, int cmp, unsigned char val);
__host__ __device__ void rocshmem_uchar_wait_until_all(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char val);
__host__ __device__ void rocshmem_uchar_wait_until_all_vector(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char *vals);
__host__ __device__ size_t rocshmem_uchar_wait_until_any(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char val);
__host__ __device__ size_t rocshmem_uchar_wait_until_any_vector(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char *vals);
__host__ __device__ size_t rocshmem_uchar_wait_until_some(unsigned char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned char val);
__host__ __device__ size_t rocshmem_uchar_wait_until_some_vector(unsigned char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned char *vals);
__host__ __device__ int rocshmem_uchar_test_all(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char val);
__host__ __device__ int rocshmem_uchar_test_all_vector(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char *vals);
__host__ __device__ size_t rocshmem_uchar_test_any(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char val);
__host__ __device__ size_t rocshmem_uchar_test_any_vector(unsigned char *ivars, size_t nelems, const int *status, int cmp, unsigned char *vals);
__host__ __device__ size_t rocshmem_uchar_test_some(unsigned char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned char val);
__host__ __device__ size_t rocshmem_uchar_test_some_vector(unsigned char *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned char *vals);

// For unsigned int. The top of this file documents these calls.
__host__ __device__ void rocshmem_uint_wait_until(unsigned int *ivars, int cmp, unsigned int val);
__host__ __device__ int rocshmem_uint_test(unsigned int *ivars, int cmp, unsigned int val);
__host__ __device__ void rocshmem_uint_wait_until_all(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int val);
__host__ __device__ void rocshmem_uint_wait_until_all_vector(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int *vals);
__host__ __device__ size_t rocshmem_uint_wait_until_any(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int val);
__host__ __device__ size_t rocshmem_uint_wait_until_any_vector(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int *vals);
__host__ __device__ size_t rocshmem_uint_wait_until_some(unsigned int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned int val);
__host__ __device__ size_t rocshmem_uint_wait_until_some_vector(unsigned int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned int *vals);
__host__ __device__ int rocshmem_uint_test_all(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int val);
__host__ __device__ int rocshmem_uint_test_all_vector(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int *vals);
__host__ __device__ size_t rocshmem_uint_test_any(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int val);
__host__ __device__ size_t rocshmem_uint_test_any_vector(unsigned int *ivars, size_t nelems, const int *status, int cmp, unsigned int *vals);
__host__ __device__ size_t rocshmem_uint_test_some(unsigned int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned int val);
__host__ __device__ size_t rocshmem_uint_test_some_vector(unsigned int *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned int *vals);

// For unsigned long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulong_wait_until(unsigned long *ivars, int cmp, unsigned long val);
__host__ __device__ int rocshmem_ulong_test(unsigned long *ivars, int cmp, unsigned long val);
__host__ __device__ void rocshmem_ulong_wait_until_all(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long val);
__host__ __device__ void rocshmem_ulong_wait_until_all_vector(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long *vals);
__host__ __device__ size_t rocshmem_ulong_wait_until_any(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long val);
__host__ __device__ size_t rocshmem_ulong_wait_until_any_vector(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long *vals);
__host__ __device__ size_t rocshmem_ulong_wait_until_some(unsigned long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long val);
__host__ __device__ size_t rocshmem_ulong_wait_until_some_vector(unsigned long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long *vals);
__host__ __device__ int rocshmem_ulong_test_all(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long val);
__host__ __device__ int rocshmem_ulong_test_all_vector(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long *vals);
__host__ __device__ size_t rocshmem_ulong_test_any(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long val);
__host__ __device__ size_t rocshmem_ulong_test_any_vector(unsigned long *ivars, size_t nelems, const int *status, int cmp, unsigned long *vals);
__host__ __device__ size_t rocshmem_ulong_test_some(unsigned long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long val);
__host__ __device__ size_t rocshmem_ulong_test_some_vector(unsigned long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long *vals);

// For unsigned long long. The top of this file documents these calls.
__host__ __device__ void rocshmem_ulonglong_wait_until(unsigned long long *ivars, int cmp, unsigned long long val);
__host__ __device__ int rocshmem_ulonglong_test(unsigned long long *ivars, int cmp, unsigned long long val);
__host__ __device__ void rocshmem_ulonglong_wait_until_all(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long val);
__host__ __device__ void rocshmem_ulonglong_wait_until_all_vector(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long *vals);
__host__ __device__ size_t rocshmem_ulonglong_wait_until_any(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long val);
__host__ __device__ size_t rocshmem_ulonglong_wait_until_any_vector(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long *vals);
__host__ __device__ size_t rocshmem_ulonglong_wait_until_some(unsigned long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long long val);
__host__ __device__ size_t rocshmem_ulonglong_wait_until_some_vector(unsigned long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long long *vals);
__host__ __device__ int rocshmem_ulonglong_test_all(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long val);
__host__ __device__ int rocshmem_ulonglong_test_all_vector(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long *vals);
__host__ __device__ size_t rocshmem_ulonglong_test_any(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long val);
__host__ __device__ size_t rocshmem_ulonglong_test_any_vector(unsigned long long *ivars, size_t nelems, const int *status, int cmp, unsigned long long *vals);
__host__ __device__ size_t rocshmem_ulonglong_test_some(unsigned long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long long val);
__host__ __device__ size_t rocshmem_ulonglong_test_some_vector(unsigned long long *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned long long *vals);

// For unsigned short. The top of this file documents these calls.
__host__ __device__ void rocshmem_ushort_wait_until(unsigned short *ivars, int cmp, unsigned short val);
__host__ __device__ int rocshmem_ushort_test(unsigned short *ivars, int cmp, unsigned short val);
__host__ __device__ void rocshmem_ushort_wait_until_all(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short val);
__host__ __device__ void rocshmem_ushort_wait_until_all_vector(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short *vals);
__host__ __device__ size_t rocshmem_ushort_wait_until_any(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short val);
__host__ __device__ size_t rocshmem_ushort_wait_until_any_vector(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short *vals);
__host__ __device__ size_t rocshmem_ushort_wait_until_some(unsigned short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned short val);
__host__ __device__ size_t rocshmem_ushort_wait_until_some_vector(unsigned short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned short *vals);
__host__ __device__ int rocshmem_ushort_test_all(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short val);
__host__ __device__ int rocshmem_ushort_test_all_vector(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short *vals);
__host__ __device__ size_t rocshmem_ushort_test_any(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short val);
__host__ __device__ size_t rocshmem_ushort_test_any_vector(unsigned short *ivars, size_t nelems, const int *status, int cmp, unsigned short *vals);
__host__ __device__ size_t rocshmem_ushort_test_some(unsigned short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned short val);
__host__ __device__ size_t rocshmem_ushort_test_some_vector(unsigned short *ivars, size_t nelems, size_t *indices, const int *status, int cmp, unsigned short *vals);

} // namespace rocshmem
