// The arithmetic before and after a communicator's reduction.
#include "comm/conversion_kernel.h"

#include <rocshmem/detail/tile/any_reduction.hpp>

#include "platform/common/hip/small_floats.hpp"
#include "rma/kernel_call.h"

namespace rocshmem_detail {
namespace {

// The OCP formats. A finite value that is too large becomes the largest finite one. E4M3 has no
// infinity, and one code for NaN.
template <int kMantissaBits, int kBias, uint32_t kLargest> struct Fp8 {
  using Stored = uint8_t;
  using Value = float;
  static constexpr bool kHasInfinity = kLargest < 0x7e;

  static RSM_INLINE float widen(uint8_t bits) {
    const uint32_t code = bits & 0x7f;
    const float size = code <= kLargest ? hip::decode_magnitude(code, {kMantissaBits, kBias})
                       : kHasInfinity && code == kLargest + 1 ? INFINITY
                                                              : NAN;
    return bits >> 7 != 0 ? -size : size;
  }

  static RSM_INLINE uint8_t narrow(float value) {
    const auto bits = bit_cast<uint32_t>(value);
    const uint32_t size = bits & 0x7fffffff;
    if (size > 0x7f800000)
      return 0x7f;
    const uint32_t code =
        size == 0x7f800000
            ? kLargest + kHasInfinity
            : lesser(hip::encode_magnitude(value, {kMantissaBits, kBias}, hip::Rounding::kNearest),
                     kLargest);
    return static_cast<uint8_t>(bits >> 31 << 7 | code);
  }
};

template <int kType>
using Element =
    std::conditional_t<kType == RSM_F8_E4M3, Fp8<3, 7, 0x7e>,
                       std::conditional_t<kType == RSM_F8_E5M2, Fp8<2, 15, 0x7b>, Number<kType>>>;

// Integers wrap, whatever their sign.
template <int kOp, class Value> RSM_INLINE Value compute(Value left, Value right) {
  if constexpr (std::is_integral_v<Value>)
    return static_cast<Value>(combine<kOp, std::make_unsigned_t<Value>>(left, right));
  else
    return combine<kOp>(left, right);
}

// Sets to[i] to `convert(from[i], i)`. A lane has several loads in flight.
template <class To, class From, class Convert>
RSM_INLINE void each_element(const rsm_conversion_task &task, Convert convert) {
  constexpr unsigned kBatch = 4;
  const Share share = Grid::share();
  RSM_NO_UNROLL
  for (unsigned block = 0; block < task.blocks; ++block) {
    const From *from =
        platform::as_global(static_cast<const From *>(task.from)) + block * task.from_stride;
    To *const to = platform::as_global(static_cast<To *>(task.to)) + block * task.count;
    RSM_NO_UNROLL
    for (size_t first = share.lane; first < task.count; first += size_t{kBatch} * share.lanes) {
      From batch[kBatch] = {};
      RSM_UNROLL
      for (size_t i = 0; i < kBatch; ++i)
        if (const size_t at = first + i * share.lanes; at < task.count)
          batch[i] = from[at];
      RSM_UNROLL
      for (size_t i = 0; i < kBatch; ++i)
        if (const size_t at = first + i * share.lanes; at < task.count)
          to[at] = convert(batch[i], at);
    }
  }
}

template <int kType> struct Conversion {
  using Type = Element<kType>;
  using Stored = typename Type::Stored;
  using Value = typename Type::Value;
  using Operands = Number<kType >= RSM_F8_E4M3 ? RSM_F32 : kType>;
  using Operand = typename Operands::Stored;
  static constexpr bool kIsInteger = std::is_integral_v<Value>;

  static RSM_INLINE Value factor(const rsm_conversion_task &task) {
    switch (task.scale.kind) {
    case RSM_SCALED_BY_VALUE: return Type::widen(bit_cast<Stored>(task.scale.value));
    case RSM_SCALED_BY_POINTER:
      return Type::widen(*static_cast<const Stored *>(task.scale.pointer));
    default:
      return task.scale.kind == RSM_AVERAGED && !kIsInteger ? 1 / static_cast<Value>(task.ranks)
                                                            : 1;
    }
  }

  static RSM_INLINE void make_operands(const rsm_conversion_task &task) {
    const Value scalar = factor(task);
    each_element<Operand, Stored>(task, [&](Stored element, size_t /*at*/) RSM_INLINE_LAMBDA {
      if (task.scale.kind != RSM_UNSCALED)
        element = Type::narrow(compute<ROCSHMEM_PROD>(Type::widen(element), scalar));
      if constexpr (std::is_same_v<Operand, Stored>)
        return element;
      else
        return Type::widen(element);
    });
  }

  static RSM_INLINE void make_results(const rsm_conversion_task &task) {
    each_element<Stored, Operand>(task, [&](Operand sum, size_t at) RSM_INLINE_LAMBDA {
      Value value = Operands::widen(sum);
      if constexpr (kIsInteger)
        if (task.scale.kind == RSM_AVERAGED)
          value = static_cast<Value>(value / static_cast<decltype(+value)>(task.ranks));
      if (task.addend != nullptr)
        value =
            compute<ROCSHMEM_SUM>(value, Type::widen(static_cast<const Stored *>(task.addend)[at]));
      return Type::narrow(value);
    });
  }
};

__global__ void __launch_bounds__(RSM_STREAM_THREADS) conversion_kernel(rsm_conversion_task task) {
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  with_number<0, RSM_F8_E5M2 + 1>(task.type, [&](auto known) RSM_INLINE_LAMBDA {
    constexpr int kType = decltype(known)::value;
    if constexpr (kType <= RSM_F64 || kType >= RSM_F8_E4M3) {
      if (task.makes_results)
        Conversion<kType>::make_results(task);
      else
        Conversion<kType>::make_operands(task);
    }
  });
  count_as_finished(task.timeline);
}

} // namespace
} // namespace rocshmem_detail

const void *rsm_conversion_kernel() {
  return reinterpret_cast<const void *>(rocshmem_detail::conversion_kernel);
}

hipError_t rsm_launch_conversion(rsm_conversion_task task, unsigned workgroups,
                                 hipStream_t stream) {
  return rocshmem_detail::launch(rocshmem_detail::conversion_kernel, task, workgroups,
                                 RSM_STREAM_THREADS, stream, false);
}
