/* The element types of the interface, and the codes that stand for them inside the library. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks logic that the C host code and kernels share. */
#ifdef __cplusplus
#include <rocshmem/detail/platform/passes.hpp>
#if RSM_PASS_PLAIN
#define RSM_SHARED inline
#else
#define RSM_SHARED __host__ __device__ inline __attribute__((always_inline))
#endif
#else
#define RSM_SHARED static inline
#endif

/* Names a public type or constant, which in C++ is in the rocshmem namespace. */
#ifdef __cplusplus
#define RSM_PUBLIC(name) rocshmem::name
#else
#define RSM_PUBLIC(name) name
#endif

#if defined(__cplusplus) && RSM_PASS_DEVICE
#define RSM_SHARED_NO_UNROLL _Pragma("unroll 1")
#else
#define RSM_SHARED_NO_UNROLL
#endif

/* Each signed integer comes just before the unsigned one of its size. */
enum rsm_type {
  RSM_I8,
  RSM_U8,
  RSM_I16,
  RSM_U16,
  RSM_I32,
  RSM_U32,
  RSM_I64,
  RSM_U64,
  RSM_F16,
  RSM_BF16,
  RSM_F32,
  RSM_F64,
  RSM_LONG_DOUBLE,
  RSM_COMPLEX_F32,
  RSM_COMPLEX_F64,
  RSM_TYPE_COUNT,
  /* Only a communicator reduces these, by way of floats; see comm/conversion_kernel.h. */
  RSM_F8_E4M3 = RSM_TYPE_COUNT,
  RSM_F8_E5M2,
  RSM_CHAR = CHAR_MIN < 0 ? RSM_I8 : RSM_U8,
};

RSM_SHARED size_t rsm_type_bytes(int type) {
  switch (type) {
  case RSM_F16:
  case RSM_BF16: return 2;
  case RSM_F32: return 4;
  case RSM_F64:
  case RSM_COMPLEX_F32: return 8;
  case RSM_LONG_DOUBLE:
  case RSM_COMPLEX_F64: return 16;
  default: return (size_t)1 << (type > RSM_U64 ? 0 : type / 2);
  }
}

RSM_SHARED size_t rsm_type_alignment(int type) {
  return rsm_type_bytes(type) / (type >= RSM_COMPLEX_F32 ? 2 : 1);
}

/* Gives count * size, for elements of up to 16 bytes. A huge count saturates, so that it fails the
 * range check and cannot wrap past it. A negative count, which is the usual mistake, keeps its
 * value for the error message. */
RSM_SHARED size_t rsm_bytes(size_t count, size_t size) {
  const size_t sane = (size_t)1 << 58;
  return size == 1 || count + sane < 2 * sane ? count * size : sane;
}

/* Gives count * size, but at most 2^48, so that it can safely be multiplied by a team's size. */
RSM_SHARED size_t rsm_bounded_bytes(size_t count, size_t size) {
  const size_t most = (size_t)1 << 48;
  return count > most / size ? most : count * size;
}

/* The types that each family of calls takes: X(TYPENAME, C type, code). */
/* clang-format off */
#define RSM_BITWISE_ATOMIC_TYPES(X) \
  X(uint, unsigned int, RSM_U32) X(ulong, unsigned long, RSM_U64) \
  X(ulonglong, unsigned long long, RSM_U64) \
  X(int32, int32_t, RSM_I32) X(uint32, uint32_t, RSM_U32) \
  X(int64, int64_t, RSM_I64) X(uint64, uint64_t, RSM_U64)

#define RSM_STANDARD_ATOMIC_TYPES(X) RSM_BITWISE_ATOMIC_TYPES(X) \
  X(int, int, RSM_I32) X(long, long, RSM_I64) X(longlong, long long, RSM_I64) \
  X(size, size_t, RSM_U64) X(ptrdiff, ptrdiff_t, RSM_I64)

#define RSM_EXTENDED_ATOMIC_TYPES(X) RSM_STANDARD_ATOMIC_TYPES(X) \
  X(float, float, RSM_F32) X(double, double, RSM_F64)

#define RSM_INTEGER_TYPES(X) RSM_STANDARD_ATOMIC_TYPES(X) \
  X(char, char, RSM_CHAR) X(schar, signed char, RSM_I8) X(uchar, unsigned char, RSM_U8) \
  X(short, short, RSM_I16) X(ushort, unsigned short, RSM_U16) \
  X(int8, int8_t, RSM_I8) X(uint8, uint8_t, RSM_U8) \
  X(int16, int16_t, RSM_I16) X(uint16, uint16_t, RSM_U16)

#define RSM_RMA_TYPES(X) RSM_INTEGER_TYPES(X) \
  X(float, float, RSM_F32) X(double, double, RSM_F64) \
  X(half, rocshmem_half_t, RSM_F16) X(bfloat16, rocshmem_bfloat16_t, RSM_BF16)

#define RSM_ORDERED_TYPES(X) RSM_RMA_TYPES(X) \
  X(longdouble, long double, RSM_LONG_DOUBLE)

#define RSM_ARITHMETIC_TYPES(X) RSM_ORDERED_TYPES(X) \
  X(complexf, rocshmem_complexf_t, RSM_COMPLEX_F32) X(complexd, rocshmem_complexd_t, RSM_COMPLEX_F64)
/* clang-format on */
