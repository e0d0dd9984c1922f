// The floating-point functions that kernels use beyond the C library's. Those that a GPU only
// approximates are accurate here.
#pragma once

#include <math.h>

#include <type_traits>

// These are macros because the C library declares some of these names without defining them.
#define __expf(x) expf(x)
#define __exp10f(x) exp10f(x)
#define __logf(x) logf(x)
#define __log2f(x) log2f(x)
#define __log10f(x) log10f(x)
#define __powf(x, y) powf(x, y)
#define __sinf(x) sinf(x)
#define __cosf(x) cosf(x)
#define __tanf(x) tanf(x)
#define __sincosf(x, sine, cosine) sincosf(x, sine, cosine)

#define RSM_CPU_ROUNDED(LETTER, T)                        \
  inline T __##LETTER##add_rn(T a, T b) { return a + b; } \
  inline T __##LETTER##sub_rn(T a, T b) { return a - b; } \
  inline T __##LETTER##mul_rn(T a, T b) { return a * b; } \
  inline T __##LETTER##div_rn(T a, T b) { return a / b; } \
  inline T __##LETTER##rcp_rn(T a) { return 1 / a; }      \
  inline T __##LETTER##sqrt_rn(T a) { return sqrt(a); }
RSM_CPU_ROUNDED(f, float)
RSM_CPU_ROUNDED(d, double)
#undef RSM_CPU_ROUNDED

inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
inline float __frsqrt_rn(float a) { return static_cast<float>(1 / sqrt(double{a})); }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float a) { return a > 0 ? fminf(a, 1) : 0; }

namespace rocshmem_detail::cpu {

// A sum that has lost a tiny addend must not look like a tie to the rounding that follows.
inline double wide_fma(double a, double b, double c) {
  const double sum = a * b + c; // The factors have few digits, so the product is exact.
  return sum == a * b && c != 0 && isfinite(sum) ? nextafter(sum, c * HUGE_VAL) : sum;
}

// Folding the angle into the first quadrant is exact, and so are the zeros.
inline double sine_of_half_turns(double x) {
  const double folded = remainder(x, 2);
  const double size = fmin(fabs(folded), 1 - fabs(folded));
  return copysign(sin(M_PI * size), size == 0 ? x : folded);
}

inline double cosine_of_half_turns(double x) {
  const double size = fabs(remainder(x, 2));
  return size < 0.25 ? cos(M_PI * size) : sin(M_PI * (0.5 - size));
}

// Bisects a falling or a rising function between 0 and 28, beyond which erfc is 0.
template <class IsBelow> double bisect(IsBelow is_below) {
  double low = 0;
  double high = 28;
  for (double middle; (middle = (low + high) / 2) != low && middle != high;)
    (is_below(middle) ? low : high) = middle;
  return high;
}

inline double inverse_of_erfc(double y) {
  if (!(y > 0 && y < 2)) // NOLINT(readability-simplify-boolean-expr): NaN too.
    return y == 0 ? HUGE_VAL : y == 2 ? -HUGE_VAL : NAN;
  const double tail = fmin(y, 2 - y);
  return y == 1 ? 0
                : copysign(bisect([&](double x) {
                             return tail > 0.5 ? erf(x) < 1 - tail : erfc(x) > tail;
                           }),
                           1 - y);
}

inline double inverse_of_erf(double y) {
  if (y == 0 || !(fabs(y) < 0.5))
    return copysign(inverse_of_erfc(1 - fabs(y)), y);
  return copysign(bisect([&](double x) { return erf(x) < fabs(y); }), y);
}

} // namespace rocshmem_detail::cpu

// These are templates, so that a newer C library's or a program's own function takes precedence.
#define RSM_CPU_FUNCTION(NAME, VALUE)                                                            \
  template <class = void> double NAME(double x) { return VALUE; }                                \
  template <class = void> float NAME##f(float x) { return static_cast<float>(NAME(double{x})); } \
  template <class T, class = std::enable_if_t<std::is_same_v<T, float>>> float NAME(T x) {       \
    return NAME##f(x);                                                                           \
  }
RSM_CPU_FUNCTION(rsqrt, 1 / sqrt(x))
RSM_CPU_FUNCTION(rcbrt, 1 / cbrt(x))
RSM_CPU_FUNCTION(sinpi, rocshmem_detail::cpu::sine_of_half_turns(x))
RSM_CPU_FUNCTION(cospi, rocshmem_detail::cpu::cosine_of_half_turns(x))
RSM_CPU_FUNCTION(erfinv, rocshmem_detail::cpu::inverse_of_erf(x))
RSM_CPU_FUNCTION(erfcinv, rocshmem_detail::cpu::inverse_of_erfc(x))
RSM_CPU_FUNCTION(normcdf, erfc(-x *M_SQRT1_2) / 2)
RSM_CPU_FUNCTION(normcdfinv, -M_SQRT2 *erfcinv(2 * x))
#undef RSM_CPU_FUNCTION

#define RSM_CPU_FUNCTIONS(F, T)                                                          \
  template <class = void> void sincospi##F(T x, T *sine, T *cosine) {                    \
    *sine = sinpi##F(x);                                                                 \
    *cosine = cospi##F(x);                                                               \
  }                                                                                      \
  template <class = void> T rhypot##F(T x, T y) { return 1 / hypot(x, y); }              \
  template <class = void> T norm3d##F(T x, T y, T z) { return hypot(hypot(x, y), z); }   \
  template <class = void> T norm4d##F(T x, T y, T z, T w) {                              \
    return hypot(hypot(x, y), hypot(z, w));                                              \
  }                                                                                      \
  template <class = void> T rnorm3d##F(T x, T y, T z) { return 1 / norm3d##F(x, y, z); } \
  template <class = void> T rnorm4d##F(T x, T y, T z, T w) { return 1 / norm4d##F(x, y, z, w); }
RSM_CPU_FUNCTIONS(f, float)
RSM_CPU_FUNCTIONS(, double)
#undef RSM_CPU_FUNCTIONS

template <class = void> float fdividef(float a, float b) { return a / b; }
