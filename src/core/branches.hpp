// Keeps the usual way through a small call straight.
#pragma once

#include <rocshmem/detail/platform/device.hpp>

namespace rocshmem_detail {

// Marks the way to a network, or to an error. The compiler then keeps its costs off the usual way.
#define RSM_RARELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

// Unlike &&, this has no branches, each of which is a hundredth of a small call's time.
template <class... Conditions> RSM_INLINE bool all_hold(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

} // namespace rocshmem_detail
