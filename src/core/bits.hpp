// Values as bits, which is how they cross the untyped layers.
#pragma once

#include <rocshmem/detail/core/types_abi.h>

namespace rocshmem_detail {

template <class To, class From> RSM_SHARED To bit_cast(const From &from) {
  To to{};
  __builtin_memcpy(static_cast<void *>(&to), static_cast<const void *>(&from),
                   sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

} // namespace rocshmem_detail
