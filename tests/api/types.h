/* The TYPENAME lists of the interface, written apart from the library's own lists so that a test
 * fails if those lack a type. Each calls X(TYPENAME, type, ...), passing on its other arguments. */
#pragma once

#define SIGNED_TYPES(X, ...)         \
  X(char, char, __VA_ARGS__)         \
  X(schar, signed char, __VA_ARGS__) \
  X(short, short, __VA_ARGS__)       \
  X(int, int, __VA_ARGS__)           \
  X(long, long, __VA_ARGS__)         \
  X(longlong, long long, __VA_ARGS__)

#define UNSIGNED_TYPES(X, ...)           \
  X(uchar, unsigned char, __VA_ARGS__)   \
  X(ushort, unsigned short, __VA_ARGS__) \
  X(uint, unsigned, __VA_ARGS__)         \
  X(ulong, unsigned long, __VA_ARGS__)   \
  X(ulonglong, unsigned long long, __VA_ARGS__)

#define SIZED_TYPES(X, ...)        \
  X(int8, int8_t, __VA_ARGS__)     \
  X(int16, int16_t, __VA_ARGS__)   \
  X(int32, int32_t, __VA_ARGS__)   \
  X(int64, int64_t, __VA_ARGS__)   \
  X(uint8, uint8_t, __VA_ARGS__)   \
  X(uint16, uint16_t, __VA_ARGS__) \
  X(uint32, uint32_t, __VA_ARGS__) \
  X(uint64, uint64_t, __VA_ARGS__) \
  X(size, size_t, __VA_ARGS__)     \
  X(ptrdiff, ptrdiff_t, __VA_ARGS__)

#define INTEGER_TYPES(X, ...) \
  SIGNED_TYPES(X, __VA_ARGS__) UNSIGNED_TYPES(X, __VA_ARGS__) SIZED_TYPES(X, __VA_ARGS__)

#define REAL_TYPES(X, ...)              \
  X(float, float, __VA_ARGS__)          \
  X(double, double, __VA_ARGS__)        \
  X(half, rocshmem_half_t, __VA_ARGS__) \
  X(bfloat16, rocshmem_bfloat16_t, __VA_ARGS__)

#define COMPLEX_TYPES(X, ...)                   \
  X(complexf, rocshmem_complexf_t, __VA_ARGS__) \
  X(complexd, rocshmem_complexd_t, __VA_ARGS__)

#define RMA_TYPES(X, ...) INTEGER_TYPES(X, __VA_ARGS__) REAL_TYPES(X, __VA_ARGS__)

#define BITWISE_ATOMIC_TYPES(X, ...)            \
  X(uint, unsigned, __VA_ARGS__)                \
  X(ulong, unsigned long, __VA_ARGS__)          \
  X(ulonglong, unsigned long long, __VA_ARGS__) \
  X(int32, int32_t, __VA_ARGS__)                \
  X(int64, int64_t, __VA_ARGS__)                \
  X(uint32, uint32_t, __VA_ARGS__)              \
  X(uint64, uint64_t, __VA_ARGS__)

#define STANDARD_ATOMIC_TYPES(X, ...)  \
  BITWISE_ATOMIC_TYPES(X, __VA_ARGS__) \
  X(int, int, __VA_ARGS__)             \
  X(long, long, __VA_ARGS__)           \
  X(longlong, long long, __VA_ARGS__)  \
  X(size, size_t, __VA_ARGS__)         \
  X(ptrdiff, ptrdiff_t, __VA_ARGS__)

#define EXTENDED_ATOMIC_TYPES(X, ...)   \
  STANDARD_ATOMIC_TYPES(X, __VA_ARGS__) \
  X(float, float, __VA_ARGS__)          \
  X(double, double, __VA_ARGS__)

/* A type's reductions. Each calls X(TYPENAME_OP, type, the operation as an enumerator). */
#define COMPLEX_OPS(TN, T, X) X(TN##_sum, T, kSum) X(TN##_prod, T, kProd)
#define REAL_OPS(TN, T, X) COMPLEX_OPS(TN, T, X) X(TN##_min, T, kMin) X(TN##_max, T, kMax)
#define BITWISE_OPS(TN, T, X) X(TN##_and, T, kAnd) X(TN##_or, T, kOr) X(TN##_xor, T, kXor)
#define INTEGER_OPS(TN, T, X) REAL_OPS(TN, T, X) BITWISE_OPS(TN, T, X)

#define FLOATING_REDUCTIONS(X) REAL_TYPES(REAL_OPS, X) COMPLEX_TYPES(COMPLEX_OPS, X)
#define REDUCTIONS(X) INTEGER_TYPES(INTEGER_OPS, X) FLOATING_REDUCTIONS(X)
#define LONG_DOUBLE_REDUCTIONS(X) REAL_OPS(longdouble, long double, X)
