// The arithmetic that follows the sum in the allreduce with RMSNorm: a residual, RMSNorm and FP8.
// One workgroup of RSM_NORM_THREADS takes a row, and always adds in the same order. So a row's bits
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

// Gives every lane `combine` over all lanes' values, in an order that no wave size changes.
template <class Combine> RSM_INLINE float over_workgroup(float value, Combine combine) {
  constexpr int kWidth = 32;
  RSM_WORKGROUP_LOCAL float of_groups[RSM_NORM_THREADS / kWidth];
  RSM_UNROLL
  for (int distance = 1; distance < kWidth; distance *= 2)
    value = combine(value, __shfl_xor(value, distance));
  Workgroup::sync(); // All lanes have read the values of the last call.
  if (threadIdx.x % kWidth == 0)
    of_groups[threadIdx.x / kWidth] = value;
  Workgroup::sync();
  value = of_groups[0];
  RSM_UNROLL
  for (int i = 1; i < RSM_NORM_THREADS / kWidth; ++i)
    value = combine(value, of_groups[i]);
  return value;
}

// A lane takes units of 8 elements, a workgroup's width apart.
constexpr int kUnitElements = 8;
constexpr unsigned kUnitStep = RSM_ROW_UNIT_BYTES * RSM_NORM_THREADS;

template <int kType> using Floats = Accumulator<RSM_REDUCTION_CODE(kType, ROCSHMEM_SUM), Bytes16>;

template <bool kAligned> RSM_INLINE Bytes16 load_unit(const void *row, unsigned at) {
  const char *const from = platform::as_global(static_cast<const char *>(row)) + at;
  if constexpr (kAligned)
    return *reinterpret_cast<const Bytes16 *>(from);
  else
    return bit_cast<Bytes16>(
        Halves{read_packet(from, kPacketBytes), read_packet(from + kPacketBytes, kPacketBytes)});
}

template <bool kAligned> RSM_INLINE void store_unit(char *row, unsigned at, const Bytes16 &unit) {
  if constexpr (kAligned) {
    *reinterpret_cast<Bytes16 *>(platform::as_global(row) + at) = unit;
  } else {
    BufferOutput{row}.store(at, bit_cast<Halves>(unit).low, kPacketBytes);
    BufferOutput{row}.store(at + kPacketBytes, bit_cast<Halves>(unit).high, kPacketBytes);
  }
}

// Writes the FP8 form of the finished row at `offset` in `dest`. Each lane reads its own stores.
template <int kType>
RSM_OUT_OF_LINE void quantize_row(const char *dest, size_t offset, unsigned row_bytes,
                                  rocshmem_rmsnorm_t norm) {
  const auto each_unit = [&](auto visit) {
    RSM_NO_UNROLL
    for (unsigned at = threadIdx.x * RSM_ROW_UNIT_BYTES; at < row_bytes; at += kUnitStep)
      visit(at, load_unit<false>(dest + offset, at));
  };
  float scale = norm.fp8_scale != nullptr ? *norm.fp8_scale : 1.0F;
  if (norm.fp8_row_scales != nullptr) {
    float largest = 0;
    each_unit([&](unsigned /*at*/, const Bytes16 &results) {
      RSM_UNROLL
      for (int k = 0; k < kUnitElements; ++k)
        largest = fmaxf(largest, fabsf(Floats<kType>::element(results, k)));
    });
    largest = over_workgroup(largest, [](float one, float next) { return fmaxf(one, next); });
    scale = largest == 0 ? 1.0F : largest / largest_fp8(norm.fp8_format);
    if (threadIdx.x == 0)
      norm.fp8_row_scales[offset / row_bytes] = scale;
  }
  each_unit([&](unsigned at, const Bytes16 &results) {
    uint64_t codes = 0;
    RSM_UNROLL
    for (int k = 0; k < kUnitElements; ++k)
      codes |= uint64_t{to_fp8(Floats<kType>::element(results, k) / scale, norm.fp8_format)}
               << 8 * k;
    BufferOutput{static_cast<char *>(norm.fp8)}.store((offset + at) / 2, codes, kPacketBytes);
  });
}

// The parts of a rocshmem_rmsnorm_t that normalize_row() needs, for one row.
struct NormRow {
  char *dest; // It holds the sums at first.
  const char *residual;
  char *residual_out;
  const void *weight;
  unsigned bytes;
  float epsilon;
};

// A lane holds a batch of units at a time. On a GPU an aligned row of up to 8,192 elements is one
// batch, and so stays in registers between the two passes over it.
template <int kType, bool kAligned> RSM_INLINE void normalize_row(NormRow row) {
  constexpr int kUnits = kAligned ? 2 : 1;
  constexpr unsigned kBatchBytes = kUnits * kUnitStep;
  const auto each_unit = [&](unsigned first, auto visit) RSM_INLINE_LAMBDA {
    RSM_UNROLL
    for (int i = 0; i < kUnits; ++i)
      if (const unsigned at = first + i * kUnitStep + threadIdx.x * RSM_ROW_UNIT_BYTES;
          at < row.bytes)
        visit(i, at);
  };
  Bytes16 added[kUnits] = {};
  Bytes16 weights[kUnits] = {};
  const auto load = [&](Bytes16(&units)[kUnits], const void *from,
                        unsigned first) RSM_INLINE_LAMBDA {
    each_unit(first, [&](int i, unsigned at) { units[i] = load_unit<kAligned>(from, at); });
  };
  const bool is_one_batch = row.bytes <= kBatchBytes;
  float squares = 0;
  RSM_NO_UNROLL
  for (unsigned first = 0; first < row.bytes; first += kBatchBytes) {
    load(added, row.dest, first);
    if (is_one_batch)
      load(weights, row.weight, first);
    if (row.residual != nullptr) {
      Bytes16 residual[kUnits] = {};
      load(residual, row.residual, first);
      RSM_UNROLL
      for (int i = 0; i < kUnits; ++i) {
        Floats<kType> sum{};
        sum.add(added[i], true);
        sum.add(residual[i], false);
        added[i] = sum.rounded();
      }
    }
    each_unit(first, [&](int i, unsigned at) RSM_INLINE_LAMBDA {
      RSM_UNROLL
      for (int k = 0; k < kUnitElements; ++k)
        squares =
            fmaf(Floats<kType>::element(added[i], k), Floats<kType>::element(added[i], k), squares);
      if (row.residual_out != nullptr)
        store_unit<kAligned>(row.residual_out, at, added[i]);
      if (!is_one_batch)
        store_unit<kAligned>(row.dest, at, added[i]);
    });
  }
  const float mean = over_workgroup(squares, [](float one, float next) { return one + next; }) /
                     static_cast<float>(row.bytes >> 1);
  const float factor = 1.0F / sqrtf(mean + row.epsilon);
  RSM_NO_UNROLL
  for (unsigned first = 0; first < row.bytes; first += kBatchBytes) {
    if (RSM_RARELY(!is_one_batch)) {
      load(added, row.dest, first);
      load(weights, row.weight, first);
    }
    each_unit(first, [&](int i, unsigned at) RSM_INLINE_LAMBDA {
      Floats<kType> results{};
      RSM_UNROLL
      for (int k = 0; k < kUnitElements; ++k)
        results.values[k] =
            Floats<kType>::element(added[i], k) * factor * Floats<kType>::element(weights[i], k);
      store_unit<kAligned>(row.dest, at, results.rounded());
    });
  }
}

template <int kType> RSM_OUT_OF_LINE void normalize_misaligned_row(NormRow row) {
  normalize_row<kType, false>(row);
}

// Turns the row of sums at `offset` in `dest` into the call's results.
template <int kType>
RSM_INLINE void finish_row(char *dest, size_t offset, unsigned row_bytes,
                           const rocshmem_rmsnorm_t &norm) {
  const NormRow row{
      dest + offset,
      norm.residual != nullptr ? static_cast<const char *>(norm.residual) + offset : nullptr,
      norm.residual_out != nullptr ? static_cast<char *>(norm.residual_out) + offset : nullptr,
      norm.weight,
      row_bytes,
      norm.epsilon};
  if (RSM_RARELY((as_number(dest) | as_number(norm.residual) | as_number(norm.residual_out) |
                  as_number(norm.weight)) %
                     16 !=
                 0))
    normalize_misaligned_row<kType>(row);
  else
    normalize_row<kType, true>(row);
  if (norm.fp8 != nullptr)
    quantize_row<kType>(dest, offset, row_bytes, norm);
}

} // namespace rocshmem_detail
