// HIP's short vector types, as plain structures.
#pragma once

#include <hip/hip_runtime_api.h>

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
