// The arithmetic of reductions on the device, which all protocols share.
#pragma once

#include <rocshmem/detail/tile/min_max_abi.h>

#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/tile/copy_loop.hpp>
#include <rocshmem/rocshmem_types.h>

namespace rocshmem_detail {

template <class Real> struct Complex {
  Real real, imag;
  RSM_INLINE Complex operator+(Complex other) const {
    return {real + other.real, imag + other.imag};
  }
  RSM_INLINE Complex operator*(Complex other) const {
    return {real * other.real - imag * other.imag, real * other.imag + imag * other.real};
  }
};

// How a type is stored, and the type in which it is computed.
template <int kType> struct Number;

template <class T> struct PlainNumber {
  using Stored = T;
  using Value = T;
  static RSM_INLINE T widen(T value) { return value; }
  static RSM_INLINE T narrow(T value) { return value; }
};
template <> struct Number<RSM_I8> : PlainNumber<int8_t> {};
template <> struct Number<RSM_U8> : PlainNumber<uint8_t> {};
template <> struct Number<RSM_I16> : PlainNumber<int16_t> {};
template <> struct Number<RSM_U16> : PlainNumber<uint16_t> {};
template <> struct Number<RSM_I32> : PlainNumber<int32_t> {};
template <> struct Number<RSM_U32> : PlainNumber<uint32_t> {};
template <> struct Number<RSM_I64> : PlainNumber<int64_t> {};
template <> struct Number<RSM_U64> : PlainNumber<uint64_t> {};
template <> struct Number<RSM_F32> : PlainNumber<float> {};
template <> struct Number<RSM_F64> : PlainNumber<double> {};
template <> struct Number<RSM_COMPLEX_F32> : PlainNumber<Complex<float>> {};
template <> struct Number<RSM_COMPLEX_F64> : PlainNumber<Complex<double>> {};
#if RSM_DEVICE_HAS_LONG_DOUBLE
template <> struct Number<RSM_LONG_DOUBLE> : PlainNumber<long double> {};
#endif

#define RSM_SHORT_FLOAT(CODE, NAME)                                                             \
  template <> struct Number<CODE> {                                                             \
    using Stored = uint16_t;                                                                    \
    using Value = float;                                                                        \
    static RSM_INLINE float widen(uint16_t bits) { return platform::NAME##_to_float(bits); }    \
    static RSM_INLINE uint16_t narrow(float value) { return platform::float_to_##NAME(value); } \
  };
RSM_SHORT_FLOAT(RSM_F16, half)
RSM_SHORT_FLOAT(RSM_BF16, bfloat16)
#undef RSM_SHORT_FLOAT

// Replaces Number in a floating min or max, which compares integer keys; see min_max_abi.h.
template <int kType, bool kIsMax> struct Keys {
  using Stored = std::conditional_t<kType == RSM_F32, uint32_t, uint16_t>;
  using Value = int32_t;
  static constexpr int kSpareBits = 32 - 8 * sizeof(Stored);
  static RSM_INLINE Value widen(Stored bits) {
    return rsm_to_key_32(kType, kIsMax, uint32_t{bits} << kSpareBits);
  }
  static RSM_INLINE Stored narrow(Value key) {
    return static_cast<Stored>(rsm_from_key_32(kType, kIsMax, key) >> kSpareBits);
  }
};

template <bool kIsMax> struct Keys<RSM_F64, kIsMax> {
  using Stored = uint64_t;
  using Value = int64_t;
  static RSM_INLINE Value widen(Stored bits) { return rsm_to_key_64(RSM_F64, kIsMax, bits); }
  static RSM_INLINE Stored narrow(Value key) { return rsm_from_key_64(RSM_F64, kIsMax, key); }
};

#if RSM_DEVICE_HAS_LONG_DOUBLE
// A long double is its own key. widen() makes a NaN the canonical one, since in a team of one
// member nothing else would.
template <bool kIsMax> struct Keys<RSM_LONG_DOUBLE, kIsMax> : Number<RSM_LONG_DOUBLE> {
  static RSM_INLINE Value widen(Stored value) {
    return rsm_long_double_min_max(kIsMax, value, value);
  }
};
#endif

// How the reduction with this code stores and computes its elements.
template <int kCode, int kType = RSM_REDUCTION_TYPE(kCode), int kOp = RSM_REDUCTION_OP(kCode)>
using Operand =
    std::conditional_t<(RSM_IS_MIN_OR_MAX(kOp) && kType >= RSM_F16 && kType <= RSM_LONG_DOUBLE),
                       Keys<kType, kOp == rocshmem::ROCSHMEM_MAX>, Number<kType>>;

template <int kOp, class T> RSM_INLINE T combine(T left, T right) {
  // Small integers would be promoted to int, whose products overflow.
  using Wide =
      std::conditional_t<std::is_integral_v<T> && sizeof(T) < sizeof(unsigned), unsigned, T>;
  if constexpr (kOp == rocshmem::ROCSHMEM_SUM)
    return static_cast<T>(left + right);
  else if constexpr (kOp == rocshmem::ROCSHMEM_PROD)
    return static_cast<T>(static_cast<Wide>(left) * static_cast<Wide>(right));
  else if constexpr (RSM_IS_MIN_OR_MAX(kOp) &&
                     std::is_floating_point_v<T>) // Only long double: the rest are keys.
    return rsm_long_double_min_max(kOp == rocshmem::ROCSHMEM_MAX, left, right);
  else if constexpr (kOp == rocshmem::ROCSHMEM_MIN)
    return right < left ? right : left;
  else if constexpr (kOp == rocshmem::ROCSHMEM_MAX)
    return left < right ? right : left;
  else if constexpr (kOp == rocshmem::ROCSHMEM_AND)
    return left & right;
  else if constexpr (kOp == rocshmem::ROCSHMEM_OR)
    return left | right;
  else
    return left ^ right;
}

// The running result for each element of a Unit.
template <int kCode, class Unit> struct Accumulator {
  using Type = Operand<kCode>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a unit may be one element.
  static constexpr int kCount = sizeof(Unit) / sizeof(typename Type::Stored);

  struct Elements {
    typename Type::Stored stored[kCount];
  };

  // Two bfloat16s in a word take fewer instructions together than apart.
  static constexpr bool kInPairs = std::is_same_v<Type, Number<RSM_BF16>> && kCount % 2 == 0;

  struct Pairs {
    uint32_t words[(kCount + 1) / 2];
  };

  typename Type::Value values[kCount];

  static RSM_INLINE typename Type::Value element(const Unit &unit, int i) {
    if constexpr (kInPairs) {
      const uint32_t word = bit_cast<Pairs>(unit).words[i / 2];
      return bit_cast<float>(i % 2 == 0 ? word << 16 : word & 0xffff0000);
    } else {
      return Type::widen(bit_cast<Elements>(unit).stored[i]);
    }
  }

  [[nodiscard]] RSM_INLINE Unit rounded() const {
    if constexpr (kInPairs) {
      Pairs pairs;
      RSM_UNROLL_ELEMENTS
      for (int i = 0; i < kCount; i += 2)
        pairs.words[i / 2] = platform::floats_to_bfloat16s(values[i], values[i + 1]);
      return bit_cast<Unit>(pairs);
    } else {
      Elements elements;
      RSM_UNROLL_ELEMENTS
      for (int i = 0; i < kCount; ++i)
        elements.stored[i] = Type::narrow(values[i]);
      return bit_cast<Unit>(elements);
    }
  }

  RSM_INLINE void add(const Unit &unit, bool first) {
    RSM_UNROLL_ELEMENTS
    for (int i = 0; i < kCount; ++i) {
      const auto value = element(unit, i);
      values[i] = first ? value : combine<RSM_REDUCTION_OP(kCode)>(values[i], value);
    }
  }

  RSM_INLINE void merge(const Accumulator &later) {
    RSM_UNROLL_ELEMENTS
    for (int i = 0; i < kCount; ++i)
      values[i] = combine<RSM_REDUCTION_OP(kCode)>(values[i], later.values[i]);
  }
};

// Every reduction on the device ends here, whatever its protocol. This rounds each running result
// to its stored type, once, and passes the array of finished units to `store`.
template <int kCode, class Unit, int kUnits, class Store>
RSM_INLINE void store_results(const Accumulator<kCode, Unit> (&sums)[kUnits], Store store) {
  Unit results[kUnits];
  RSM_UNROLL
  for (int unit = 0; unit < kUnits; ++unit)
    results[unit] = sums[unit].rounded();
  store(results);
}

} // namespace rocshmem_detail
