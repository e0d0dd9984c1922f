// The arithmetic that follows the sum in the fused allreduce: a residual, RMSNorm and FP8. One
// workgroup of RSM_STREAM_THREADS takes a row, and always adds in the same order. So a row's bits
// depend neither on its batch nor on the protocol.
#pragma once

#include <rocshmem/detail/coll/output.hpp>

namespace rocshmem_detail {

RSM_INLINE float largest_fp8(rocshmem_fp8_format_t format) {
  return format == ROCSHMEM_FP8_E4M3 ? 448.0F : 240.0F;
}

// Rounds to nearest, with ties to even, and saturates. FNUZ has an exponent bias of 8 rather than
// 7, and uses the code of -0 for its only NaN.
RSM_INLINE uint32_t to_fp8(float value, rocshmem_fp8_format_t format) {
  const bool is_fnuz = format == ROCSHMEM_FP8_E4M3_FNUZ;
  const auto bits = bit_cast<uint32_t>(value);
  if ((bits & 0x7fffffff) > 0x7f800000)
    return is_fnuz ? 0x80 : 0x7f;
  const float size =
      lesser(bit_cast<float>(bits & 0x7fffffff), largest_fp8(format)) * (is_fnuz ? 2.0F : 1.0F);
  const auto size_bits = bit_cast<uint32_t>(size);
  // A float near 2^14 has steps of 2^-9, as the subnormals do, so the addition rounds them.
  const uint32_t code =
      size < 0x1p-6F ? bit_cast<uint32_t>(size + 0x1p14F) & 0xf
                     : ((size_bits + 0x7ffff + (size_bits >> 20 & 1)) >> 20) - ((127 - 7) << 3);
  return is_fnuz && code == 0 ? 0 : bits >> 31 << 7 | code;
}

// Gives every lane `combine` over all lanes' values.
template <class Combine> RSM_INLINE float over_workgroup(float value, Combine combine) {
  constexpr unsigned kGroups = 16;
  RSM_WORKGROUP_LOCAL float of_lanes[RSM_STREAM_THREADS];
  RSM_WORKGROUP_LOCAL float of_groups[kGroups];
  of_lanes[threadIdx.x] = value;
  Workgroup::sync();
  if (threadIdx.x < kGroups) {
    RSM_UNROLL
    for (unsigned i = kGroups; i < RSM_STREAM_THREADS; i += kGroups)
      value = combine(value, of_lanes[threadIdx.x + i]);
    of_groups[threadIdx.x] = value;
  }
  Workgroup::sync();
  value = of_groups[0];
  RSM_UNROLL
  for (unsigned i = 1; i < kGroups; ++i)
    value = combine(value, of_groups[i]);
  return value;
}

// A lane takes units of 8 elements, a workgroup's width apart.
constexpr int kUnitElements = 8;
constexpr unsigned kUnitStep = RSM_ROW_UNIT_BYTES * RSM_STREAM_THREADS;

struct UnitElements {
  uint16_t stored[kUnitElements];
};

RSM_OUT_OF_LINE Halves load_misaligned(const char *from) {
  return {read_by_bytes(from, kPacketBytes), read_by_bytes(from + kPacketBytes, kPacketBytes)};
}

RSM_INLINE Bytes16 load_unit(const void *row, unsigned at) {
  const char *const from = platform::as_global(static_cast<const char *>(row)) + at;
  if (RSM_RARELY(as_number(row) % sizeof(Bytes16) != 0))
    return bit_cast<Bytes16>(load_misaligned(from));
  return *reinterpret_cast<const Bytes16 *>(from);
}

RSM_INLINE void store_unit(char *row, unsigned at, const UnitElements &elements) {
  if (!RSM_RARELY(as_number(row) % sizeof(Bytes16) != 0)) {
    *reinterpret_cast<Bytes16 *>(platform::as_global(row) + at) = bit_cast<Bytes16>(elements);
    return;
  }
  write_by_bytes(row + at, kPacketBytes, bit_cast<Halves>(elements).low);
  write_by_bytes(row + at + kPacketBytes, kPacketBytes, bit_cast<Halves>(elements).high);
}

// What a lane holds of a row at a time. A row of up to 8,192 elements is one batch, and so stays in
// registers between the two passes over it.
struct RowBatch {
  static constexpr int kUnits = 4;
  static constexpr unsigned kBytes = kUnits * kUnitStep;

  Bytes16 units[kUnits] = {};

  // Calls `visit(i, offset in the row)` for this lane's units, in the batch that starts at `first`.
  template <class Visit>
  static RSM_INLINE void each(unsigned first, unsigned row_bytes, Visit visit) {
    RSM_UNROLL
    for (int i = 0; i < kUnits; ++i)
      if (const unsigned at = first + i * kUnitStep + threadIdx.x * RSM_ROW_UNIT_BYTES;
          at < row_bytes)
        visit(i, at);
  }

  RSM_INLINE void load(const void *row, unsigned first, unsigned row_bytes) {
    each(first, row_bytes, [&](int i, unsigned at) { units[i] = load_unit(row, at); });
  }

  [[nodiscard]] RSM_INLINE UnitElements elements(int i) const {
    return bit_cast<UnitElements>(units[i]);
  }
};

// Writes the FP8 form of the finished row at `offset` in `dest`. Each lane reads its own stores.
template <int kType>
RSM_INLINE void quantize_row(const char *dest, size_t offset, unsigned row_bytes,
                             const rocshmem_rmsnorm_t &norm) {
  const auto each_unit = [&](auto visit) {
    RSM_NO_UNROLL
    for (unsigned at = threadIdx.x * RSM_ROW_UNIT_BYTES; at < row_bytes; at += kUnitStep)
      visit(at, bit_cast<UnitElements>(load_unit(dest + offset, at)));
  };
  float scale = norm.fp8_scale != nullptr ? *norm.fp8_scale : 1.0F;
  if (norm.fp8_row_scales != nullptr) {
    float largest = 0;
    each_unit([&](unsigned /*at*/, const UnitElements &results) {
      RSM_UNROLL
      for (const uint16_t result : results.stored)
        largest = fmaxf(largest, fabsf(Number<kType>::widen(result)));
    });
    largest = over_workgroup(largest, [](float one, float next) { return fmaxf(one, next); });
    scale = largest == 0 ? 1.0F : largest / largest_fp8(norm.fp8_format);
    if (threadIdx.x == 0)
      norm.fp8_row_scales[offset / row_bytes] = scale;
  }
  each_unit([&](unsigned at, const UnitElements &results) {
    uint64_t codes = 0;
    RSM_UNROLL
    for (int k = 0; k < kUnitElements; ++k)
      codes |= uint64_t{to_fp8(Number<kType>::widen(results.stored[k]) / scale, norm.fp8_format)}
               << 8 * k;
    BufferOutput{static_cast<char *>(norm.fp8)}.store((offset + at) / 2, codes, kPacketBytes);
  });
}

// Turns the row of sums at `offset` in `dest` into the call's results.
template <int kType>
RSM_OUT_OF_LINE void normalize_row(char *dest, size_t offset, unsigned row_bytes,
                                   rocshmem_rmsnorm_t norm) {
  using Type = Number<kType>;
  char *const row = dest + offset;
  const bool is_one_batch = row_bytes <= RowBatch::kBytes;
  RowBatch added;
  RowBatch other; // the residual, and later the weights
  float squares = 0;
  RSM_NO_UNROLL
  for (unsigned first = 0; first < row_bytes; first += RowBatch::kBytes) {
    added.load(row, first, row_bytes);
    if (norm.residual != nullptr)
      other.load(static_cast<const char *>(norm.residual) + offset, first, row_bytes);
    RowBatch::each(first, row_bytes, [&](int i, unsigned at) RSM_INLINE_LAMBDA {
      UnitElements sums = added.elements(i);
      if (norm.residual != nullptr) {
        RSM_UNROLL
        for (int k = 0; k < kUnitElements; ++k)
          sums.stored[k] =
              Type::narrow(Type::widen(sums.stored[k]) + Type::widen(other.elements(i).stored[k]));
      }
      RSM_UNROLL
      for (const uint16_t sum : sums.stored)
        squares = fmaf(Type::widen(sum), Type::widen(sum), squares);
      added.units[i] = bit_cast<Bytes16>(sums);
      if (norm.residual_out != nullptr)
        store_unit(static_cast<char *>(norm.residual_out) + offset, at, sums);
      if (is_one_batch)
        other.units[i] = load_unit(norm.weight, at);
      else
        store_unit(row, at, sums);
    });
  }
  const float mean = over_workgroup(squares, [](float one, float next) { return one + next; }) /
                     static_cast<float>(row_bytes >> 1);
  const float factor = 1.0F / sqrtf(mean + norm.epsilon);
  RSM_NO_UNROLL
  for (unsigned first = 0; first < row_bytes; first += RowBatch::kBytes) {
    if (!is_one_batch) {
      added.load(row, first, row_bytes);
      other.load(norm.weight, first, row_bytes);
    }
    RowBatch::each(first, row_bytes, [&](int i, unsigned at) RSM_INLINE_LAMBDA {
      UnitElements results = added.elements(i);
      RSM_UNROLL
      for (int k = 0; k < kUnitElements; ++k)
        results.stored[k] = Type::narrow(Type::widen(results.stored[k]) * factor *
                                         Type::widen(other.elements(i).stored[k]));
      store_unit(row, at, results);
    });
  }
  if (norm.fp8 != nullptr)
    quantize_row<kType>(dest, offset, row_bytes, norm);
}

} // namespace rocshmem_detail
