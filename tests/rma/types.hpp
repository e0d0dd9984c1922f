// The interface's type lists. They are written out again here so that a gap in the library's own
// lists shows.
#pragma once

#include "support/job.hpp"

// clang-format off
#define BITWISE_ATOMIC_TYPES(X) \
  X(uint, unsigned) X(ulong, unsigned long) X(ulonglong, unsigned long long) \
  X(int32, int32_t) X(int64, int64_t) X(uint32, uint32_t) X(uint64, uint64_t)

#define STANDARD_ATOMIC_TYPES(X) BITWISE_ATOMIC_TYPES(X) \
  X(int, int) X(long, long) X(longlong, long long) X(size, size_t) X(ptrdiff, ptrdiff_t)

#define EXTENDED_ATOMIC_TYPES(X) STANDARD_ATOMIC_TYPES(X) X(float, float) X(double, double)

#define ALL_TYPES(X) EXTENDED_ATOMIC_TYPES(X) \
  X(char, char) X(schar, signed char) X(uchar, unsigned char) \
  X(short, short) X(ushort, unsigned short) \
  X(int8, int8_t) X(int16, int16_t) X(uint8, uint8_t) X(uint16, uint16_t) \
  X(half, __half) X(bfloat16, __hip_bfloat16)
// clang-format on

namespace test {

#define TYPE_NUMBER(NAME, T) kType_##NAME,
enum Type { ALL_TYPES(TYPE_NUMBER) kTypes };
#undef TYPE_NUMBER

struct TypeFacts {
  const char *name;
  size_t bytes;
};

#define TYPE_FACTS(NAME, T) {#NAME, sizeof(T)},
inline constexpr TypeFacts kTypeFacts[] = {ALL_TYPES(TYPE_FACTS)};
#undef TYPE_FACTS

// Tables carry a value of any type in the low bytes of a word.
template <class T> __host__ __device__ uint64_t to_bits(T value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}

template <class T> __host__ __device__ T from_bits(uint64_t bits) {
  T value;
  memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
}

} // namespace test
