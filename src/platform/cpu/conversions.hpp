// HIP's casts of bits, and its conversions that name their rounding, on the CPU executor.
#pragma once

#include <limits>
#include <rocshmem/detail/common/hip/small_floats.hpp>
#include <type_traits>

inline int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
inline unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }
inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
inline float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
inline long long __double_as_longlong(double value) { return __builtin_bit_cast(long long, value); }
inline double __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }
inline int __double2hiint(double value) {
  return static_cast<int>(__double_as_longlong(value) >> 32);
}
inline int __double2loint(double value) { return static_cast<int>(__double_as_longlong(value)); }
inline double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, static_cast<uint64_t>(high) << 32 | static_cast<uint32_t>(low));
}

namespace rocshmem_detail::cpu {

using hip::Rounding;

// A long double holds every source exactly. An integer saturates, and NaN becomes 0.
template <class To> To convert(long double value, Rounding rounding) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::is_integral_v<To>) {
    const long double whole = hip::round_to_whole(value, rounding);
    return isnan(whole)               ? 0
           : whole < Limits::lowest() ? Limits::lowest()
           : whole > Limits::max()    ? Limits::max()
                                      : static_cast<To>(whole);
  } else {
    const auto nearest = static_cast<To>(value);
    const bool is_downward =
        rounding == Rounding::kDown || (rounding == Rounding::kTowardZero && value > 0);
    if (rounding == Rounding::kNearest || !(is_downward ? nearest > value : nearest < value))
      return nearest;
    return nextafter(nearest, is_downward ? -Limits::infinity() : Limits::infinity());
  }
}

} // namespace rocshmem_detail::cpu

// Defines NAME_rn, NAME_rz, NAME_rd and NAME_ru as calls of `CONVERT(value, rounding)`.
#define RSM_CPU_ROUNDING(NAME, FROM, TO, CONVERT, SUFFIX, ROUNDING)  \
  inline TO NAME##SUFFIX(FROM value) {                               \
    return CONVERT(value, rocshmem_detail::hip::Rounding::ROUNDING); \
  }
#define RSM_CPU_ROUNDINGS(...)                    \
  RSM_CPU_ROUNDING(__VA_ARGS__, _rn, kNearest)    \
  RSM_CPU_ROUNDING(__VA_ARGS__, _rz, kTowardZero) \
  RSM_CPU_ROUNDING(__VA_ARGS__, _rd, kDown) RSM_CPU_ROUNDING(__VA_ARGS__, _ru, kUp)

#define RSM_CPU_CONVERSION(NAME, FROM, TO) \
  RSM_CPU_ROUNDINGS(NAME, FROM, TO, rocshmem_detail::cpu::convert<TO>)
#define RSM_CPU_CONVERSIONS(NAME, T)             \
  RSM_CPU_CONVERSION(__float2##NAME, float, T)   \
  RSM_CPU_CONVERSION(__double2##NAME, double, T) \
  RSM_CPU_CONVERSION(__##NAME##2float, T, float)
RSM_CPU_CONVERSIONS(int, int)
RSM_CPU_CONVERSIONS(uint, unsigned)
RSM_CPU_CONVERSIONS(ll, long long)
RSM_CPU_CONVERSIONS(ull, unsigned long long)
RSM_CPU_CONVERSION(__double2float, double, float)
RSM_CPU_CONVERSION(__ll2double, long long, double)
RSM_CPU_CONVERSION(__ull2double, unsigned long long, double)
#undef RSM_CPU_CONVERSIONS
#undef RSM_CPU_CONVERSION

inline double __int2double_rn(int value) { return value; }
inline double __uint2double_rn(unsigned value) { return value; }
