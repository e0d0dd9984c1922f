// Small tools for device code: bit casts, rounding, digests, reduction codes and branch hints.
#pragma once

#include <rocshmem/detail/base/operations_abi.h>

namespace rocshmem_detail {

// Unlike std::bit_cast, the sizes may differ: the value is cut short, or padded with zeros.
template <class To, class From> RSM_SHARED To bit_cast(const From &from) {
  To to{};
  __builtin_memcpy(static_cast<void *>(&to), static_cast<const void *>(&from),
                   sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

template <class T> RSM_SHARED T lesser(T one, T other) { return other < one ? other : one; }

template <class T> RSM_SHARED T divide_up(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T> RSM_SHARED T round_up(T value, T unit) { return divide_up(value, unit) * unit; }

// Adds `value` to a digest. For a given `digest`, different values give different results.
RSM_SHARED uint64_t mix(uint64_t digest, uint64_t value) {
  const uint64_t product = (digest ^ value) * 0x9e3779b97f4a7c15; // odd, with well-spread bits
  return product ^ product >> 29;
}

// A reduction code as a type. Kernels take it as a template argument, and for the host it converts
// to a number.
template <int kGiven> struct Reduction {
  static constexpr int kCode =
      RSM_CANONICAL_REDUCTION(RSM_REDUCTION_TYPE(kGiven), RSM_REDUCTION_OP(kGiven));
  RSM_SHARED operator int() const { return kCode; }
};

// Marks a branch to the network or to an error, so that the compiler optimises for the other one.
#define RSM_RARELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

// Like &&, but with no branches. Each branch would add about 1% to the time of a small call.
template <class... Conditions> RSM_SHARED bool all_hold(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

} // namespace rocshmem_detail
