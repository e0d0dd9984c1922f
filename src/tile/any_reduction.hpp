// Reductions whose type and operation are chosen at run time. The library's stream kernels take
// this way, so that everything but the arithmetic is compiled once for many of them.
#pragma once

#include <rocshmem/detail/tile/reduction.hpp>

namespace rocshmem_detail {

// These take the place of a reduction code as a template argument. With all but the first, the code
// is given at run time.
constexpr int kNoArithmetic = -1;

// Any operation, on these two types or one between them.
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
    return op == rocshmem::ROCSHMEM_SUM || op == rocshmem::ROCSHMEM_PROD;
  return op <= (type <= RSM_U64 ? rocshmem::ROCSHMEM_XOR : rocshmem::ROCSHMEM_PROD);
}

template <int kCode> constexpr bool kIsReduction = is_reduction(kCode);

template <int kCode> using Code = std::integral_constant<int, kCode>;

// Calls `use(std::integral_constant<int, number>())` for a number in [kFirst, kEnd).
template <int kFirst, int kEnd, class Use> RSM_INLINE void with_number(int number, Use use) {
  constexpr int kMiddle = (kFirst + kEnd) / 2;
  if constexpr (kEnd - kFirst == 1)
    use(std::integral_constant<int, kFirst>());
  else if (number < kMiddle)
    with_number<kFirst, kMiddle>(number, use);
  else
    with_number<kMiddle, kEnd>(number, use);
}

// Calls `use(Code<kCode>())`, or if that is given at run time, `use(Code<code>())`. Sums take the
// fewest branches.
template <int kCode, class Use> RSM_INLINE void with_code(int code, Use use) {
  if constexpr (!kIsAnyCode<kCode>) {
    use(Code<kCode>());
  } else {
    constexpr int kFirst = (-2 - kCode) / RSM_TYPE_COUNT;
    constexpr int kEnd = (-2 - kCode) % RSM_TYPE_COUNT + 1;
    const auto use_if_valid = [&](auto known) RSM_INLINE_LAMBDA {
      if constexpr (kIsReduction<decltype(known)::value>)
        use(known);
    };
    if (!RSM_RARELY(RSM_REDUCTION_OP(code) != rocshmem::ROCSHMEM_SUM))
      with_number<kFirst, kEnd>(RSM_REDUCTION_TYPE(code), [&](auto type) RSM_INLINE_LAMBDA {
        use_if_valid(Code<RSM_REDUCTION_CODE(decltype(type)::value, rocshmem::ROCSHMEM_SUM)>());
      });
    else
      with_number<RSM_REDUCTION_CODE(kFirst, 0), RSM_REDUCTION_CODE(kEnd, 0)>(
          code, [&](auto known) RSM_INLINE_LAMBDA {
            if constexpr (RSM_REDUCTION_OP(decltype(known)::value) != rocshmem::ROCSHMEM_SUM)
              use_if_valid(known);
          });
  }
}

// Reduces `kUnits` units over any number of members, `kMembers` at a time. Only add() depends on
// the code, so the loads and stores around it are compiled once.
template <int kCode, class Unit, int kUnits, int kMembers> class BatchReduction {
public:
  // Adds units[u * kMembers + m] to result u, for each m below `members_left`. If that leaves no
  // member, it fills `results`.
  RSM_INLINE void add(int code, const Unit (&units)[kUnits * kMembers], bool is_first,
                      int members_left, Unit (&results)[kUnits]) {
    with_code<kCode>(code, [&](auto known) RSM_INLINE_LAMBDA {
      if constexpr (sizeof(typename Operand<decltype(known)::value>::Stored) <= sizeof(Unit)) {
        using Sum = Accumulator<decltype(known)::value, Unit>;
        Sum sums[kUnits];
        RSM_UNROLL
        for (int unit = 0; unit < kUnits; ++unit)
          sums[unit] = bit_cast<Sum>(running_[unit]);
        RSM_UNROLL
        for (int member = 0; member < kMembers; ++member) {
          if (member != 0 && member >= members_left)
            break;
          RSM_UNROLL
          for (int unit = 0; unit < kUnits; ++unit)
            sums[unit].add(units[unit * kMembers + member], member == 0 && is_first);
        }
        if (members_left > kMembers) {
          RSM_UNROLL
          for (int unit = 0; unit < kUnits; ++unit)
            running_[unit] = bit_cast<Running>(sums[unit]);
          return;
        }
        store_results(sums, [&](const Unit(&finished)[kUnits]) {
          RSM_UNROLL
          for (int unit = 0; unit < kUnits; ++unit)
            results[unit] = finished[unit];
        });
      }
    });
  }

private:
  // Room for any Accumulator: 16-bit floats accumulate in twice their size.
  struct Running {
    uint64_t bits[sizeof(Unit) / 4];
  };

  Running running_[kUnits] = {};
};

} // namespace rocshmem_detail
