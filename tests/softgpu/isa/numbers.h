/* The values of each operand type, and their bits. A half is computed on as a double. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t NO_t, U16_t, U32_t, BIT_t;
typedef int32_t I16_t, I32_t;
typedef uint64_t U64_t;
typedef int64_t I64_t;
typedef float F32_t;
typedef double F16_t, F64_t;

#define FLOATING_BITS(NAME, VALUE, STORED, BITS) \
  static inline BITS NAME##_bits(VALUE value) {  \
    const STORED stored = (STORED)value;         \
    BITS bits;                                   \
    memcpy(&bits, &stored, sizeof bits);         \
    return bits;                                 \
  }                                              \
  static inline VALUE NAME##_from(BITS bits) {   \
    STORED stored;                               \
    memcpy(&stored, &bits, sizeof stored);       \
    return stored;                               \
  }
FLOATING_BITS(f16, double, _Float16, uint16_t)
FLOATING_BITS(f32, float, float, uint32_t)
FLOATING_BITS(f64, double, double, uint64_t)
#undef FLOATING_BITS

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint64_t low_bits(unsigned count) {
  return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline int64_t extend_sign(uint64_t value, unsigned bits) {
  return bits == 0 ? 0 : (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint32_t reverse_bits(uint32_t value) {
  value = (value & 0x55555555) << 1 | (value >> 1 & 0x55555555);
  value = (value & 0x33333333) << 2 | (value >> 2 & 0x33333333);
  return __builtin_bswap32((value & 0x0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f));
}

/* These give -1 if no bit is set. */
static inline int32_t lowest_set(uint64_t value) { return __builtin_ffsll((long long)value) - 1; }
static inline int32_t leading_zeros(uint64_t value, int width) {
  return value ? __builtin_clzll(value) - (64 - width) : -1;
}
