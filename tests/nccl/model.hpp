// What each collective must leave in a rank's dest, worked out serially.
#pragma once

#include <rocshmem/nccl.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

namespace test {

using Bytes = std::vector<uint8_t>;

constexpr size_t bytes_of(ncclDataType_t type) {
  constexpr size_t kBytes[ncclNumTypes] = {1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1};
  return kBytes[type];
}

constexpr bool is_integer(ncclDataType_t type) { return type <= ncclUint64; }

// A floating format of at most 16 bits, by the list of its finite values that are not negative.
class ShortFormat {
public:
  ShortFormat(int bits, int mantissa_bits, int bias, uint64_t largest) : sign_(1ULL << (bits - 1)) {
    for (uint64_t code = 0; code <= largest; ++code) {
      const auto exponent = static_cast<int>(code >> mantissa_bits);
      const uint64_t mantissa =
          code % (1U << mantissa_bits) + (exponent > 0 ? 1U << mantissa_bits : 0);
      values_.push_back(
          std::ldexp(static_cast<double>(mantissa), std::max(exponent, 1) - bias - mantissa_bits));
    }
  }

  static const ShortFormat &of(ncclDataType_t type) {
    static const ShortFormat half(16, 10, 15, 0x7bff);
    static const ShortFormat bfloat16(16, 7, 127, 0x7f7f);
    static const ShortFormat e4m3(8, 3, 7, 0x7e);
    static const ShortFormat e5m2(8, 2, 15, 0x7b);
    return type == ncclFloat16      ? half
           : type == ncclBfloat16   ? bfloat16
           : type == ncclFloat8e4m3 ? e4m3
                                    : e5m2;
  }

  [[nodiscard]] bool is_finite(uint64_t code) const { return code % sign_ < values_.size(); }

  [[nodiscard]] double decode(uint64_t code) const {
    return (code & sign_) != 0 ? -values_.at(code - sign_) : values_.at(code);
  }

  // The nearest finite value, or the even one of two.
  [[nodiscard]] uint64_t encode(double value) const {
    const double size = std::fabs(value);
    uint64_t code = std::lower_bound(values_.begin(), values_.end() - 1, size) - values_.begin();
    if (code > 0) {
      const double middle = (values_[code - 1] + values_[code]) / 2;
      code -= size < middle || (size == middle && code % 2 != 0) ? 1 : 0;
    }
    return code + (std::signbit(value) ? sign_ : 0);
  }

private:
  uint64_t sign_;
  std::vector<double> values_;
};

template <class To, class From> To as(From from) {
  To to{};
  std::memcpy(&to, &from, std::min(sizeof to, sizeof from));
  return to;
}

inline double real_of(ncclDataType_t type, uint64_t bits) {
  return type == ncclFloat64   ? as<double>(bits)
         : type == ncclFloat32 ? as<float>(bits)
                               : ShortFormat::of(type).decode(bits);
}

inline uint64_t bits_of(ncclDataType_t type, double value) {
  return is_integer(type)      ? static_cast<uint64_t>(static_cast<int64_t>(value))
         : type == ncclFloat64 ? as<uint64_t>(value)
         : type == ncclFloat32 ? as<uint64_t>(static_cast<float>(value))
                               : ShortFormat::of(type).encode(value);
}

inline uint64_t element(const Bytes &bytes, ncclDataType_t type, size_t index) {
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[index * bytes_of(type)], bytes_of(type));
  return bits;
}

inline void set_element(Bytes &bytes, ncclDataType_t type, size_t index, uint64_t bits) {
  std::memcpy(&bytes[index * bytes_of(type)], &bits, bytes_of(type));
}

enum Kind {
  kAllReduce,
  kWithBias,
  kReduce,
  kReduceScatter,
  kBroadcast,
  kAllGather,
  kGather,
  kScatter,
  kAlltoAll,
  kKinds
};

// NCCL's five operators, and the two kinds of created one.
enum Operator { kHostScalar = ncclNumOps, kDeviceScalar, kOperators };

struct Call {
  Kind kind;
  size_t count;
  ncclDataType_t type = ncclInt32;
  int op = ncclSum, root = 0;
  bool in_place = false;

  [[nodiscard]] bool reduces() const { return kind <= kReduceScatter; }
  [[nodiscard]] size_t block_bytes() const { return count * bytes_of(type); }
  [[nodiscard]] bool source_has_blocks() const {
    return kind == kReduceScatter || kind == kScatter || kind == kAlltoAll;
  }
  [[nodiscard]] bool dest_has_blocks() const {
    return kind == kAllGather || kind == kGather || kind == kAlltoAll;
  }
  [[nodiscard]] bool has_source(int rank) const {
    return rank == root || (kind != kBroadcast && kind != kScatter);
  }
  [[nodiscard]] bool has_dest(int rank) const {
    return rank == root || (kind != kReduce && kind != kGather);
  }
};

// Integers use all their bits. Floats are such that no order of the ranks rounds a sum or a
// product.
inline Bytes random_elements(ncclDataType_t type, size_t count, unsigned seed) {
  uint64_t reals[8];
  for (int i = 0; i < 8; ++i)
    reals[i] =
        bits_of(type, std::initializer_list<double>{-3, -2, -1, -0.5, 0.5, 1, 1.5, 2}.begin()[i]);
  std::mt19937_64 random(seed);
  Bytes bytes(count * bytes_of(type));
  for (size_t i = 0; i < count; ++i)
    set_element(bytes, type, i, is_integer(type) ? random() : reals[random() % 8]);
  return bytes;
}

inline Bytes source_of(const Call &call, int rank, int ranks, unsigned seed) {
  return random_elements(call.type, call.count * (call.source_has_blocks() ? ranks : 1),
                         seed * 100 + rank);
}

inline Bytes bias_of(const Call &call, int rank, unsigned seed) {
  return random_elements(call.type, call.count, seed * 100 + 50 + rank);
}

inline uint64_t scalar_of(ncclDataType_t type, int rank) {
  return bits_of(type, is_integer(type) ? 3 - 2 * rank : 1.5 - 0.5 * (rank % 6));
}

inline uint64_t reduce_integers(const Call &call, const std::vector<uint64_t> &operands) {
  const int spare = 64 - 8 * static_cast<int>(bytes_of(call.type));
  const bool is_signed = call.type % 2 == 0;
  const auto extended = [&](uint64_t bits) { return static_cast<int64_t>(bits << spare) >> spare; };
  const auto less = [&](uint64_t one, uint64_t other) {
    return is_signed ? extended(one) < extended(other) : one < other;
  };
  if (call.op == ncclMin || call.op == ncclMax)
    return call.op == ncclMin ? *std::min_element(operands.begin(), operands.end(), less)
                              : *std::max_element(operands.begin(), operands.end(), less);
  uint64_t result = call.op == ncclProd ? 1 : 0;
  for (size_t rank = 0; rank < operands.size(); ++rank)
    result = call.op == ncclProd
                 ? result * operands[rank]
                 : result + operands[rank] * (call.op >= kHostScalar
                                                  ? scalar_of(call.type, static_cast<int>(rank))
                                                  : 1);
  if (call.op != ncclAvg)
    return result;
  return is_signed ? extended(result) / static_cast<int64_t>(operands.size())
                   : (result << spare >> spare) / operands.size();
}

// Each scaled operand is rounded to the type. So is the result, except in FP8, which adds a bias
// first.
inline double reduce_reals(const Call &call, const std::vector<uint64_t> &operands) {
  const auto rounded = [&](double value) { return real_of(call.type, bits_of(call.type, value)); };
  double result = 0;
  for (size_t rank = 0; rank < operands.size(); ++rank) {
    double value = real_of(call.type, operands[rank]);
    if (call.op == ncclAvg)
      value = rounded(value / static_cast<double>(operands.size()));
    if (call.op >= kHostScalar)
      value = rounded(value * real_of(call.type, scalar_of(call.type, static_cast<int>(rank))));
    result = rank == 0             ? value
             : call.op == ncclProd ? result * value
             : call.op == ncclMin  ? std::min(result, value)
             : call.op == ncclMax  ? std::max(result, value)
                                   : result + value;
  }
  return bytes_of(call.type) == 1 ? result : rounded(result);
}

inline Bytes expected_of(const Call &call, int rank, int ranks, unsigned seed) {
  std::vector<Bytes> sources(ranks);
  for (int other = 0; other < ranks; ++other)
    sources[other] = source_of(call, other, ranks, seed);
  const size_t own_block = call.source_has_blocks() ? rank : 0;
  Bytes dest;
  if (!call.reduces()) {
    for (int other = 0; other < ranks; ++other)
      if (call.dest_has_blocks() || other == call.root) {
        const uint8_t *block = sources[other].data() + own_block * call.block_bytes();
        dest.insert(dest.end(), block, block + call.block_bytes());
      }
    return dest;
  }
  dest.resize(call.block_bytes());
  const bool adds = call.kind == kWithBias;
  const Bytes bias = adds ? bias_of(call, rank, seed) : Bytes();
  std::vector<uint64_t> operands(ranks);
  for (size_t i = 0; i < call.count; ++i) {
    for (int other = 0; other < ranks; ++other)
      operands[other] = element(sources[other], call.type, own_block * call.count + i);
    const uint64_t addend = adds ? element(bias, call.type, i) : 0;
    set_element(dest, call.type, i,
                is_integer(call.type) ? reduce_integers(call, operands) + addend
                : adds
                    ? bits_of(call.type, reduce_reals(call, operands) + real_of(call.type, addend))
                    : bits_of(call.type, reduce_reals(call, operands)));
  }
  return dest;
}

// Gives the first element that is wrong, or -1. Only the average of floats and doubles depends on
// the order of its additions.
inline ptrdiff_t first_difference(const Call &call, const Bytes &got, const Bytes &expected) {
  const bool may_round = call.reduces() && call.op == ncclAvg &&
                         (call.type == ncclFloat32 || call.type == ncclFloat64);
  if (got == expected)
    return -1;
  for (size_t i = 0; i < expected.size() / bytes_of(call.type); ++i) {
    const uint64_t one = element(got, call.type, i);
    const uint64_t other = element(expected, call.type, i);
    if (may_round ? !(std::fabs(real_of(call.type, one) - real_of(call.type, other)) <=
                      (call.type == ncclFloat32 ? 1e-6 : 2e-15))
                  : one != other)
      return static_cast<ptrdiff_t>(i);
  }
  return -1;
}

} // namespace test
