// HIP's short vectors and 16-bit floats on the CPU executor, as plain structures.
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocshmem/detail/common/float16_abi.h>

#define RSM_CPU_VECTORS(NAME, T)                                                           \
  struct __attribute__((aligned(2 * sizeof(T)), may_alias)) NAME##2 { T x, y; };           \
  struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16), may_alias)) NAME##4 { \
    T x, y, z, w;                                                                          \
  };                                                                                       \
  inline NAME##2 make_##NAME##2(T x, T y) { return {x, y}; }                               \
  inline NAME##4 make_##NAME##4(T x, T y, T z, T w) { return {x, y, z, w}; }
RSM_CPU_VECTORS(char, char)
RSM_CPU_VECTORS(uchar, unsigned char)
RSM_CPU_VECTORS(short, short)
RSM_CPU_VECTORS(ushort, unsigned short)
RSM_CPU_VECTORS(int, int)
RSM_CPU_VECTORS(uint, unsigned)
RSM_CPU_VECTORS(long, long)
RSM_CPU_VECTORS(ulong, unsigned long)
RSM_CPU_VECTORS(longlong, long long)
RSM_CPU_VECTORS(ulonglong, unsigned long long)
RSM_CPU_VECTORS(float, float)
RSM_CPU_VECTORS(double, double)
#undef RSM_CPU_VECTORS

struct int3 {
  int x, y, z;
};
struct float3 {
  float x, y, z;
};
struct double3 {
  double x, y, z;
};

inline int3 make_int3(int x, int y, int z) { return {x, y, z}; }
inline uint3 make_uint3(unsigned x, unsigned y, unsigned z) { return {x, y, z}; }
inline float3 make_float3(float x, float y, float z) { return {x, y, z}; }
inline double3 make_double3(double x, double y, double z) { return {x, y, z}; }

// Defines a 16-bit floating type that computes in float, for hip_fp16.h and hip_bf16.h.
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
