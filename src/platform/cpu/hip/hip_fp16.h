/* HIP's half types on the CPU executor. */
#pragma once

#define RSM_SHORT __half
#define RSM_PAIR __half2
#define RSM_NAMED(before, after) before##half##after
#define RSM_FORMAT (rocshmem_detail::hip::FloatFormat{10, 15})
#include <rocshmem/detail/platform/short_float.hpp>

using half = __half;
using half2 = __half2;

inline __half2 __half2half2(__half both) { return {both, both}; }

#define RSM_CPU_CONVERSIONS(NAME, T)                             \
  RSM_CPU_ROUNDINGS(__##NAME##2half, T, __half, __half::rounded) \
  RSM_CPU_ROUNDINGS(__half2##NAME, __half, T, rocshmem_detail::cpu::convert<T>)
RSM_CPU_CONVERSIONS(short, short)
RSM_CPU_CONVERSIONS(ushort, unsigned short)
RSM_CPU_CONVERSIONS(int, int)
RSM_CPU_CONVERSIONS(uint, unsigned)
RSM_CPU_CONVERSIONS(ll, long long)
RSM_CPU_CONVERSIONS(ull, unsigned long long)
#undef RSM_CPU_CONVERSIONS

#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
