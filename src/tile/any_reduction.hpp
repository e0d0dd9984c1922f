// Reductions whose type and operation are chosen at run time. The library's stream kernels take
// this way, so that everything but the arithmetic is compiled once for many of them.
#pragma once

#include <rocshmem/detail/tile/reduction.hpp>

namespace rocshmem_detail {

// These take the place of a reduction code as a template argument. With the second, the code is
// given at run time, and its type is one of these two or between them.
constexpr int kNoArithmetic = -1;
template <int kFirstType, int kLastType>
constexpr int kAnyCodeOf = -2 - (kFirstType * RSM_TYPE_COUNT + kLastType);

constexpr int kAnyCode = kAnyCodeOf<0, RSM_TYPE_COUNT - 1>;

template <int kCode> constexpr bool kIsAnyCode = kCode < kNoArithmetic;

// Whether a reduction code is canonical, and names an operation that this device has for its type.
constexpr bool is_reduction(int code) {
  const int type = RSM_REDUCTION_TYPE(code);
  const int op = RSM_REDUCTION_OP(code);
  if (code != RSM_CANONICAL_REDUCTION(type, op) ||
      (type == RSM_LONG_DOUBLE && !RSM_DEVICE_HAS_LONG_DOUBLE))
    return false;
  if (type >= RSM_COMPLEX_F32)
    return op == ROCSHMEM_SUM || op == ROCSHMEM_PROD;
  return op <= (type <= RSM_U64 ? ROCSHMEM_XOR : ROCSHMEM_PROD);
}

template <int kCode> constexpr bool kIsReduction = is_reduction(kCode);

template <int kCode> using Code = std::integral_constant<int, kCode>;

template <int kFirst, int kEnd, class Use> RSM_INLINE void with_code_between(int code, Use use) {
  if constexpr (kEnd - kFirst > 1) {
    constexpr int kMiddle = (kFirst + kEnd) / 2;
    if (code < kMiddle)
      with_code_between<kFirst, kMiddle>(code, use);
    else
      with_code_between<kMiddle, kEnd>(code, use);
  } else if constexpr (kIsReduction<kFirst>) {
    use(Code<kFirst>());
  }
}

// Calls `use(Code<kCode>())`, or if that is any code, `use(Code<code>())`.
template <int kCode, class Use> RSM_INLINE void with_code(int code, Use use) {
  if constexpr (!kIsAnyCode<kCode>)
    use(Code<kCode>());
  else
    with_code_between<RSM_REDUCTION_CODE((-2 - kCode) / RSM_TYPE_COUNT, 0),
                      RSM_REDUCTION_CODE((-2 - kCode) % RSM_TYPE_COUNT + 1, 0)>(code, use);
}

} // namespace rocshmem_detail
