#include "arithmetic.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <complex>
#include <cstring>
#include <iterator>
#include <type_traits>

namespace coll {
namespace {

using Hosts = std::vector<Operands>;

// Padding holds whatever was on the stack, so it must not be copied into a case's memory.
template <class T>
constexpr size_t kValueBytes =
    std::is_same_v<T, long double> && LDBL_MANT_DIG == 64 ? 10 : sizeof(T);

// A codec reads an element as the type that it is computed in, and writes it back.
template <class T> struct Plain {
  static T read(const unsigned char *from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }
  static void write(unsigned char *to, T value) { std::memcpy(to, &value, kValueBytes<T>); }
};

template <int kFractionBits> struct ShortFloat {
  static constexpr int kOne = 1 << kFractionBits;
  static constexpr int kInfinity = 0x8000 - kOne;
  static constexpr int kBias = kInfinity / kOne / 2;

  static float read(const unsigned char *from) {
    const int bits = Plain<uint16_t>::read(from);
    const int exponent = (bits & 0x7fff) / kOne;
    const int steps = (exponent == 0 ? 0 : kOne) + bits % kOne;
    float magnitude = std::ldexp(float(steps), std::max(exponent, 1) - kBias - kFractionBits);
    if ((bits & kInfinity) == kInfinity)
      magnitude = bits % kOne == 0 ? INFINITY : NAN;
    return bits & 0x8000 ? -magnitude : magnitude;
  }

  // Rounds to nearest, ties to even. A fraction that rounds up to two carries into the exponent.
  static void write(unsigned char *to, float value) {
    int magnitude = std::isnan(value) ? kInfinity + kOne / 2 : kInfinity;
    if (std::isfinite(value)) {
      const int exponent = std::max(std::ilogb(value), 1 - kBias);
      const int steps = int(std::nearbyint(std::ldexp(std::fabs(value), kFractionBits - exponent)));
      magnitude = std::min((exponent + kBias - 1) * kOne + steps, kInfinity);
    }
    Plain<uint16_t>::write(to, uint16_t(magnitude | (std::signbit(value) ? 0x8000 : 0)));
  }
};

template <class Visit> void with_real_codec(Number number, size_t bytes, Visit visit) {
  if (number == Number::kHalf)
    visit(ShortFloat<10>{});
  else if (number == Number::kBfloat16)
    visit(ShortFloat<7>{});
  else if (bytes == sizeof(float))
    visit(Plain<float>{});
  else if (bytes == sizeof(double))
    visit(Plain<double>{});
  else
    visit(Plain<long double>{});
}

bool is_floating(const Element &element) {
  return element.number != Number::kNone && element.number != Number::kSigned &&
         element.number != Number::kUnsigned;
}

// These fill every bit of the fraction, so that another order of operations rounds differently.
long double inexact_number(unsigned random) {
  return (random % 2 ? -1 : 1) * (0.2L + random / 9973.0L);
}

long double small_whole_number(unsigned random) {
  return (random % 2 ? -1 : 1) * int(1 + random / 2 % 3);
}

// Half are what a plain comparison gets wrong, or lies next to that. The powers of two are
// subnormal in one type each, and zero in the narrower ones.
long double number_to_compare(unsigned random) {
  constexpr long double kEdges[] = {0, 0, 0, INFINITY, NAN, 0x1p-20L, 0x1p-130L, 0x1p-1030L};
  const long double edge = kEdges[random / 4 % std::size(kEdges)];
  return random / 2 % 2 ? inexact_number(random) : random % 2 ? -edge : edge;
}

long double negative_zero(unsigned /*random*/) { return -0.0L; }

// Replaces a real element, or each part of a complex one, by a function of its first bytes.
void rewrite(const Element &element, unsigned char *value, long double (*pick)(unsigned)) {
  if (!is_floating(element))
    return;
  const size_t bytes = element.number == Number::kComplex ? element.bytes / 2 : element.bytes;
  for (unsigned char *part = value; part < value + element.bytes; part += bytes) {
    const long double picked = pick(Plain<uint16_t>::read(part));
    with_real_codec(element.number, bytes, [&](auto codec) { codec.write(part, picked); });
  }
}

template <class T> bool is_below(T a, T b) {
  if constexpr (std::is_floating_point_v<T>)
    if (a == b)
      return std::signbit(a) && !std::signbit(b);
  return a < b;
}

// The one NaN that a min or max gives. Where an integer holds it, all but its sign bit are set.
void write_nan(size_t bytes, unsigned char *result) {
  if (bytes > sizeof(double)) {
    Plain<long double>::write(result, NAN);
  } else {
    std::memset(result, 0xff, bytes);
    result[bytes - 1] = 0x7f;
  }
}

template <class T> T combine(Op op, T a, T b) {
  switch (op) {
  case Op::kSum: return a + b;
  case Op::kProd: return a * b;
  case Op::kMin: return std::isnan(b) || is_below(b, a) ? b : a;
  default: return std::isnan(b) || is_below(a, b) ? b : a;
  }
}

template <class T> std::complex<T> combine(Op op, std::complex<T> a, std::complex<T> b) {
  return op == Op::kSum ? a + b : a * b;
}

template <class List, class Read> auto fold_list(Op op, const List &list, Read read) {
  auto value = read(list[0]);
  for (size_t i = 1; i < list.size(); ++i)
    value = combine(op, value, read(list[i]));
  return value;
}

template <class Codec> void fold(Codec, Op op, const Hosts &nodes, unsigned char *result) {
  const auto fold_host = [op](const Operands &host) { return fold_list(op, host, Codec::read); };
  Codec::write(result, fold_list(op, nodes, fold_host));
}

// Computes in 64 unsigned bits, of which the element keeps the lowest. Flipping the sign bit orders
// signed values as unsigned ones.
void fold_integers(const Element &element, Op op, const Hosts &nodes, unsigned char *result) {
  const bool flips = element.number == Number::kSigned && (op == Op::kMin || op == Op::kMax);
  const uint64_t flip = uint64_t{flips} << (element.bytes * 8 - 1);
  uint64_t value = 0;
  for (const Operands &host : nodes) {
    for (const unsigned char *const &operand : host) {
      uint64_t next = 0;
      std::memcpy(&next, operand, element.bytes);
      value = &operand == nodes[0].data() ? next
              : op == Op::kAnd            ? value & next
              : op == Op::kOr             ? value | next
              : op == Op::kXor            ? value ^ next
                                          : combine(op, value ^ flip, next ^ flip) ^ flip;
    }
  }
  std::memcpy(result, &value, element.bytes);
}

} // namespace

void make_operand(const Element &element, Op op, unsigned char *value) {
  // A complex product may use fused multiply-adds, so it must not round at all.
  const bool exact = element.number == Number::kComplex && op == Op::kProd;
  const bool compares = op == Op::kMin || op == Op::kMax;
  rewrite(element, value,
          exact      ? small_whole_number
          : compares ? number_to_compare
                     : inexact_number);
}

void make_negative_zero(const Element &element, unsigned char *value) {
  rewrite(element, value, negative_zero);
}

float real_value(const Element &element, const unsigned char *value) {
  float number = 0;
  with_real_codec(element.number, element.bytes, [&](auto codec) { number = codec.read(value); });
  return number;
}

void set_real_value(const Element &element, unsigned char *value, float number) {
  with_real_codec(element.number, element.bytes, [&](auto codec) { codec.write(value, number); });
}

void reduce(const Element &element, Op op, const Hosts &nodes, unsigned char *result) {
  if (!is_floating(element))
    fold_integers(element, op, nodes, result);
  else if (element.number != Number::kComplex)
    with_real_codec(element.number, element.bytes, [&](auto codec) {
      fold(codec, op, nodes, result);
      if (std::isnan(codec.read(result)))
        write_nan(element.bytes, result);
    });
  else if (element.bytes == sizeof(std::complex<float>))
    fold(Plain<std::complex<float>>{}, op, nodes, result);
  else
    fold(Plain<std::complex<double>>{}, op, nodes, result);
}

size_t value_bytes(const Element &element) {
  const bool is_long_double = element.number == Number::kReal && element.bytes > sizeof(double);
  return is_long_double ? kValueBytes<long double> : element.bytes;
}

} // namespace coll
