// Values as bits and reductions as codes, which is how they cross the untyped layers.
#pragma once

#include <rocshmem/detail/base/operations_abi.h>

namespace rocshmem_detail {

template <class To, class From> RSM_SHARED To bit_cast(const From &from) {
  To to{};
  __builtin_memcpy(static_cast<void *>(&to), static_cast<const void *>(&from),
                   sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

// Adds `value` to a digest. Two values never give the same result for one `digest`.
RSM_SHARED uint64_t mix(uint64_t digest, uint64_t value) {
  const uint64_t product = (digest ^ value) * 0x9e3779b97f4a7c15; // odd, with well-spread bits
  return product ^ product >> 29;
}

// A reduction as a type, for kernels, that turns into its code for the host.
template <int kGiven> struct Reduction {
  static constexpr int kCode =
      RSM_CANONICAL_REDUCTION(RSM_REDUCTION_TYPE(kGiven), RSM_REDUCTION_OP(kGiven));
  RSM_SHARED operator int() const { return kCode; }
};

// Marks the way to a network, or to an error. The compiler then keeps its costs off the usual way.
#define RSM_RARELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

// Unlike &&, this has no branches, each of which is a hundredth of a small call's time.
template <class... Conditions> RSM_SHARED bool all_hold(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

} // namespace rocshmem_detail
