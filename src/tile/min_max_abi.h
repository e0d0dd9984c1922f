/* The minimum and maximum of floating numbers, as IEEE 754-2019 defines them: any NaN wins, and -0
 * is below +0. Whichever NaNs go in, the same one comes out.
 *
 * They are computed on integers. Compilers turn a floating comparison into instructions that ignore
 * NaNs or the sign of zero, and a program's flags may have it flush subnormals. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

/* The bits of +infinity, aligned with the top of a key. Not for long double. */
RSM_SHARED uint64_t rsm_infinity_bits(int type) {
  return type == RSM_F64 ? 0x7ff0000000000000 : type == RSM_F16 ? 0x7c000000 : 0x7f800000;
}

/* A number's key is a signed integer that sorts as the number does. Inverting the magnitude of
 * negative numbers gives this order:
 *
 *   -NaNs  -inf ... -0 +0 ... +inf  +NaNs
 *
 * A wrapping addition then rotates the range, so that all NaNs are the highest keys for a maximum,
 * or the lowest for a minimum. A 16-bit number is the upper half of a 32-bit key. */
#define RSM_DEFINE_KEYS(BITS)                                                                    \
  RSM_SHARED uint##BITS##_t rsm_invert_negative_##BITS(uint##BITS##_t bits) {                    \
    return bits ^ ((uint##BITS##_t)((int##BITS##_t)bits >> (BITS - 1)) >> 1);                    \
  }                                                                                              \
  RSM_SHARED uint##BITS##_t rsm_key_rotation_##BITS(int type, bool is_max) {                     \
    const uint##BITS##_t nans = INT##BITS##_MAX - (uint##BITS##_t)rsm_infinity_bits(type);       \
    return is_max ? 0 - nans : nans;                                                             \
  }                                                                                              \
  RSM_SHARED int##BITS##_t rsm_to_key_##BITS(int type, bool is_max, uint##BITS##_t bits) {       \
    return (int##BITS##_t)(rsm_invert_negative_##BITS(bits) +                                    \
                           rsm_key_rotation_##BITS(type, is_max));                               \
  }                                                                                              \
  RSM_SHARED uint##BITS##_t rsm_from_key_##BITS(int type, bool is_max, int##BITS##_t key) {      \
    const uint##BITS##_t bits =                                                                  \
        rsm_invert_negative_##BITS((uint##BITS##_t)key - rsm_key_rotation_##BITS(type, is_max)); \
    return (bits & INT##BITS##_MAX) > rsm_infinity_bits(type) ? INT##BITS##_MAX : bits;          \
  }
RSM_DEFINE_KEYS(32)
RSM_DEFINE_KEYS(64)
#undef RSM_DEFINE_KEYS

static inline uint64_t rsm_bits_as_double(long double value) {
  const double rounded = (double)value;
  uint64_t bits;
  __builtin_memcpy(&bits, &rounded, sizeof bits);
  return bits;
}

/* No integer type holds a long double, so it has no key. Its sign, and whether it is a NaN, are
 * read from its value as a double. */
static inline long double rsm_long_double_min_max(bool is_max, long double left,
                                                  long double right) {
  const uint64_t left_bits = rsm_bits_as_double(left);
  const uint64_t right_bits = rsm_bits_as_double(right);
  if ((left_bits & INT64_MAX) > rsm_infinity_bits(RSM_F64) ||
      (right_bits & INT64_MAX) > rsm_infinity_bits(RSM_F64))
    return __builtin_nanl("");
  const bool left_is_lower = (left_bits ^ right_bits) >> 63 ? left_bits >> 63 : left < right;
  return left_is_lower == is_max ? right : left;
}
