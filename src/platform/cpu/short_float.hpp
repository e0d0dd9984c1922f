// A 16-bit floating type that computes in float.
#pragma once

#include <rocshmem/detail/common/float16_abi.h>

#define RSM_CPU_SHORT_FLOAT(TYPE, NAME)                                                    \
  struct TYPE {                                                                            \
    uint16_t bits;                                                                         \
    TYPE() = default;                                                                      \
    TYPE(float value) : bits(rsm_float_to_##NAME(value)) {}                                \
    operator float() const { return rsm_##NAME##_to_float(bits); }                         \
    TYPE &operator+=(float other) { return *this = *this + other; }                        \
    TYPE &operator-=(float other) { return *this = *this - other; }                        \
    TYPE &operator*=(float other) { return *this = *this * other; }                        \
    TYPE &operator/=(float other) { return *this = *this / other; }                        \
  };                                                                                       \
  inline TYPE __float2##NAME(float value) { return value; }                                \
  inline TYPE __float2##NAME##_rn(float value) { return value; }                           \
  inline float __##NAME##2float(TYPE value) { return value; }                              \
  inline uint16_t __##NAME##_as_ushort(TYPE value) { return value.bits; }                  \
  inline TYPE __ushort_as_##NAME(uint16_t bits) { return __builtin_bit_cast(TYPE, bits); } \
  inline TYPE __hadd(TYPE a, TYPE b) { return a + b; }                                     \
  inline TYPE __hsub(TYPE a, TYPE b) { return a - b; }                                     \
  inline TYPE __hmul(TYPE a, TYPE b) { return a * b; }
