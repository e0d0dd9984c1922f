// A 16-bit floating type of HIP's, the type of a pair of them, and their functions. Each operation
// rounds once, as on a GPU. hip_fp16.h and hip_bf16.h include this, having defined:
//
//   RSM_SHORT, RSM_PAIR        the two types
//   RSM_NAMED(before, after)   a name with `half` or `bfloat16` in the middle
//   RSM_FORMAT                 the FloatFormat
//
// It has no include guard for that reason.

#include <hip/hip_runtime.h>
#include <rocshmem/detail/common/float16_abi.h>

#include <utility>

#define RSM_RAW_OF(TYPE) TYPE##_raw
#define RSM_RAW(TYPE) RSM_RAW_OF(TYPE)

struct RSM_RAW(RSM_SHORT) {
  unsigned short x;
};

struct __attribute__((aligned(4))) RSM_RAW(RSM_PAIR) {
  unsigned short x, y;
};

#define RSM_OPERATOR(TYPE, OP, VALUE)                                     \
  friend TYPE operator OP(const TYPE &a, const TYPE &b) { return VALUE; } \
  TYPE &operator OP##=(const TYPE & other) { return *this = *this OP other; }
#define RSM_STEPS(TYPE, ONE)                                         \
  TYPE operator+() const { return *this; }                           \
  TYPE &operator++() { return *this += ONE; }                        \
  TYPE &operator--() { return *this -= ONE; }                        \
  TYPE operator++(int) { return std::exchange(*this, *this + ONE); } \
  TYPE operator--(int) { return std::exchange(*this, *this - ONE); }

struct __attribute__((may_alias)) RSM_SHORT {
  RSM_SHORT() = default;
  constexpr RSM_SHORT(const RSM_RAW(RSM_SHORT) & raw) : bits_(raw.x) {}
  RSM_SHORT(float value) : bits_(RSM_NAMED(rsm_float_to_, )(value)) {}
  template <class T,
            class = std::enable_if_t<std::is_convertible_v<T, double> && !std::is_class_v<T>>>
  RSM_SHORT(T value)
      : RSM_SHORT(
            rounded(static_cast<long double>(value), rocshmem_detail::hip::Rounding::kNearest)) {}

  RSM_SHORT &operator=(const RSM_RAW(RSM_SHORT) & raw) { return *this = RSM_SHORT(raw); }
  void operator=(const RSM_RAW(RSM_SHORT) & raw) volatile { bits_ = raw.x; }
  operator RSM_RAW(RSM_SHORT)() const volatile { return {bits_}; }
  operator float() const { return RSM_NAMED(rsm_, _to_float)(bits_); }

  // A float has more than twice the digits, so its own rounding never changes the result.
  RSM_OPERATOR(RSM_SHORT, +, float{a} + float{b})
  RSM_OPERATOR(RSM_SHORT, -, float{a} - float{b})
  RSM_OPERATOR(RSM_SHORT, *, float{a} * float{b})
  RSM_OPERATOR(RSM_SHORT, /, float{a} / float{b})
  RSM_STEPS(RSM_SHORT, RSM_SHORT(1.0F))
  RSM_SHORT operator-() const { return RSM_RAW(RSM_SHORT){static_cast<uint16_t>(bits_ ^ 0x8000)}; }

  static RSM_SHORT rounded(long double value, rocshmem_detail::hip::Rounding rounding) {
    using rocshmem_detail::hip::Rounding;
    if (!isfinite(value))
      return static_cast<float>(value);
    const uint32_t infinity = 0x7fff >> RSM_FORMAT.mantissa_bits << RSM_FORMAT.mantissa_bits;
    const bool may_overflow =
        rounding == Rounding::kNearest || rounding == (value < 0 ? Rounding::kDown : Rounding::kUp);
    const uint32_t size =
        std::min(encode_magnitude(value, RSM_FORMAT, rounding), infinity - (may_overflow ? 0 : 1));
    return RSM_RAW(RSM_SHORT){static_cast<uint16_t>(signbit(value) ? size | 0x8000 : size)};
  }

private:
  uint16_t bits_;
};

struct __attribute__((aligned(4), may_alias)) RSM_PAIR {
  RSM_SHORT x, y;

  RSM_PAIR() = default;
  constexpr RSM_PAIR(const RSM_SHORT &low, const RSM_SHORT &high) : x(low), y(high) {}
  constexpr RSM_PAIR(const RSM_RAW(RSM_PAIR) & raw)
      : x(RSM_RAW(RSM_SHORT){raw.x}), y(RSM_RAW(RSM_SHORT){raw.y}) {}
  operator RSM_RAW(RSM_PAIR)() const { return __builtin_bit_cast(RSM_RAW(RSM_PAIR), *this); }

  RSM_OPERATOR(RSM_PAIR, +, RSM_PAIR(a.x + b.x, a.y + b.y))
  RSM_OPERATOR(RSM_PAIR, -, RSM_PAIR(a.x - b.x, a.y - b.y))
  RSM_OPERATOR(RSM_PAIR, *, RSM_PAIR(a.x *b.x, a.y *b.y))
  RSM_OPERATOR(RSM_PAIR, /, RSM_PAIR(a.x / b.x, a.y / b.y))
  RSM_STEPS(RSM_PAIR, RSM_PAIR(1.0F, 1.0F))
  RSM_PAIR operator-() const { return {-x, -y}; }

  friend bool operator==(const RSM_PAIR &a, const RSM_PAIR &b) { return a.x == b.x && a.y == b.y; }
  friend bool operator!=(const RSM_PAIR &a, const RSM_PAIR &b) { return !(a == b); }
  friend bool operator<(const RSM_PAIR &a, const RSM_PAIR &b) { return a.x < b.x && a.y < b.y; }
  friend bool operator<=(const RSM_PAIR &a, const RSM_PAIR &b) { return a.x <= b.x && a.y <= b.y; }
  friend bool operator>(const RSM_PAIR &a, const RSM_PAIR &b) { return b < a; }
  friend bool operator>=(const RSM_PAIR &a, const RSM_PAIR &b) { return b <= a; }
};

#undef RSM_STEPS
#undef RSM_OPERATOR

// Conversions.

inline RSM_SHORT RSM_NAMED(__float2, )(float value) { return value; }
inline RSM_SHORT RSM_NAMED(__double2, )(double value) { return value; }
inline float RSM_NAMED(__, 2float)(RSM_SHORT value) { return value; }
inline short RSM_NAMED(__, _as_short)(RSM_SHORT value) { return __builtin_bit_cast(short, value); }
inline unsigned short RSM_NAMED(__, _as_ushort)(RSM_SHORT value) {
  return __builtin_bit_cast(unsigned short, value);
}
inline RSM_SHORT RSM_NAMED(__short_as_, )(short bits) {
  return __builtin_bit_cast(RSM_SHORT, bits);
}
inline RSM_SHORT RSM_NAMED(__ushort_as_, )(unsigned short bits) {
  return __builtin_bit_cast(RSM_SHORT, bits);
}
RSM_CPU_ROUNDINGS(RSM_NAMED(__float2, ), float, RSM_SHORT, RSM_SHORT::rounded)

inline RSM_PAIR RSM_NAMED(make_, 2)(RSM_SHORT low, RSM_SHORT high) { return {low, high}; }
inline RSM_PAIR RSM_NAMED(__halves2, 2)(RSM_SHORT low, RSM_SHORT high) { return {low, high}; }
inline RSM_PAIR RSM_NAMED(__floats2, 2_rn)(float low, float high) { return {low, high}; }
inline RSM_PAIR RSM_NAMED(__float2, 2_rn)(float both) { return {both, both}; }
inline RSM_PAIR RSM_NAMED(__float22, 2_rn)(float2 pair) { return {pair.x, pair.y}; }
inline float2 RSM_NAMED(__, 22float2)(RSM_PAIR pair) { return {pair.x, pair.y}; }
inline float __low2float(RSM_PAIR pair) { return pair.x; }
inline float __high2float(RSM_PAIR pair) { return pair.y; }
inline RSM_SHORT RSM_NAMED(__low2, )(RSM_PAIR pair) { return pair.x; }
inline RSM_SHORT RSM_NAMED(__high2, )(RSM_PAIR pair) { return pair.y; }
inline RSM_PAIR RSM_NAMED(__low2, 2)(RSM_PAIR pair) { return {pair.x, pair.x}; }
inline RSM_PAIR RSM_NAMED(__high2, 2)(RSM_PAIR pair) { return {pair.y, pair.y}; }
inline RSM_PAIR RSM_NAMED(__lows2, 2)(RSM_PAIR a, RSM_PAIR b) { return {a.x, b.x}; }
inline RSM_PAIR RSM_NAMED(__highs2, 2)(RSM_PAIR a, RSM_PAIR b) { return {a.y, b.y}; }
inline RSM_PAIR __lowhigh2highlow(RSM_PAIR pair) { return {pair.y, pair.x}; }

// Arithmetic. Each macro defines a function of single values, and the same for pairs.

#define RSM_UNARY(NAME, PAIR_NAME, VALUE)              \
  inline RSM_SHORT NAME(RSM_SHORT a) { return VALUE; } \
  inline RSM_PAIR PAIR_NAME(RSM_PAIR a) { return {NAME(a.x), NAME(a.y)}; }
#define RSM_BINARY(NAME, PAIR_NAME, VALUE)                          \
  inline RSM_SHORT NAME(RSM_SHORT a, RSM_SHORT b) { return VALUE; } \
  inline RSM_PAIR PAIR_NAME(RSM_PAIR a, RSM_PAIR b) { return {NAME(a.x, b.x), NAME(a.y, b.y)}; }
#define RSM_TERNARY(NAME, PAIR_NAME, VALUE)                                      \
  inline RSM_SHORT NAME(RSM_SHORT a, RSM_SHORT b, RSM_SHORT c) { return VALUE; } \
  inline RSM_PAIR PAIR_NAME(RSM_PAIR a, RSM_PAIR b, RSM_PAIR c) {                \
    return {NAME(a.x, b.x, c.x), NAME(a.y, b.y, c.y)};                           \
  }
#define RSM_ARITHMETIC(NAME, OP)            \
  RSM_BINARY(NAME, NAME##2, a OP b)         \
  RSM_BINARY(NAME##_rn, NAME##2_rn, a OP b) \
  RSM_BINARY(NAME##_sat, NAME##2_sat, __saturatef(a OP b))
#define RSM_FUNCTION(NAME) RSM_UNARY(h##NAME, h2##NAME, NAME##f(a))

RSM_ARITHMETIC(__hadd, +)
RSM_ARITHMETIC(__hsub, -)
RSM_ARITHMETIC(__hmul, *)
RSM_BINARY(__hdiv, __h2div, a / b)
RSM_BINARY(__hmax, __hmax2, fmaxf(a, b))
RSM_BINARY(__hmin, __hmin2, fminf(a, b))
RSM_BINARY(__hmax_nan, __hmax2_nan, isunordered(float{a}, float{b}) ? NAN : fmaxf(a, b))
RSM_BINARY(__hmin_nan, __hmin2_nan, isunordered(float{a}, float{b}) ? NAN : fminf(a, b))
RSM_TERNARY(__hfma, __hfma2, rocshmem_detail::cpu::wide_fma(a, b, c))
RSM_TERNARY(__hfma_sat, __hfma2_sat, __saturatef(__hfma(a, b, c)))
RSM_UNARY(__hneg, __hneg2, -a)
RSM_UNARY(__habs, __habs2, fabsf(a))
RSM_UNARY(hrcp, h2rcp, 1 / float{a})
RSM_FUNCTION(ceil)
RSM_FUNCTION(floor)
RSM_FUNCTION(rint)
RSM_FUNCTION(trunc)
RSM_FUNCTION(sqrt)
RSM_FUNCTION(rsqrt)
RSM_FUNCTION(sin)
RSM_FUNCTION(cos)
RSM_FUNCTION(exp)
RSM_FUNCTION(exp2)
RSM_FUNCTION(exp10)
RSM_FUNCTION(log)
RSM_FUNCTION(log2)
RSM_FUNCTION(log10)

// Comparisons. A pair's gives 1 or 0 for each half, or with a `b` whether both hold. Those that end
// in `u` are also true for a NaN.

#define RSM_COMPARISON(NAME, HOLDS)                                                \
  inline bool __h##NAME(RSM_SHORT a, RSM_SHORT b) { return HOLDS; }                \
  inline RSM_PAIR __h##NAME##2(RSM_PAIR a, RSM_PAIR b) {                           \
    return {__h##NAME(a.x, b.x) ? 1.0F : 0.0F, __h##NAME(a.y, b.y) ? 1.0F : 0.0F}; \
  }                                                                                \
  inline bool __hb##NAME##2(RSM_PAIR a, RSM_PAIR b) {                              \
    return __h##NAME(a.x, b.x) && __h##NAME(a.y, b.y);                             \
  }
#define RSM_COMPARISONS(NAME, OP)                                  \
  RSM_COMPARISON(NAME, !isunordered(float{a}, float{b}) && a OP b) \
  RSM_COMPARISON(NAME##u, isunordered(float{a}, float{b}) || a OP b)

RSM_COMPARISONS(eq, ==)
RSM_COMPARISONS(ne, !=)
RSM_COMPARISONS(lt, <)
RSM_COMPARISONS(le, <=)
RSM_COMPARISONS(gt, >)
RSM_COMPARISONS(ge, >=)

inline bool __hisnan(RSM_SHORT a) { return isnan(float{a}); }
inline int __hisinf(RSM_SHORT a) { return isinf(float{a}) ? 1 : 0; }
inline RSM_PAIR __hisnan2(RSM_PAIR a) { return __hneu2(a, a); }

inline RSM_SHORT __ldca(const RSM_SHORT *from) { return *from; }
inline RSM_SHORT __ldcg(const RSM_SHORT *from) { return *from; }
inline RSM_SHORT __ldcs(const RSM_SHORT *from) { return *from; }
inline RSM_PAIR __ldca(const RSM_PAIR *from) { return *from; }
inline RSM_PAIR __ldcg(const RSM_PAIR *from) { return *from; }
inline RSM_PAIR __ldcs(const RSM_PAIR *from) { return *from; }

#undef RSM_COMPARISONS
#undef RSM_COMPARISON
#undef RSM_FUNCTION
#undef RSM_ARITHMETIC
#undef RSM_TERNARY
#undef RSM_BINARY
#undef RSM_UNARY
#undef RSM_RAW
#undef RSM_RAW_OF
#undef RSM_FORMAT
#undef RSM_NAMED
#undef RSM_PAIR
#undef RSM_SHORT
