// What each collective must leave in a rank's destination, worked out serially.
#pragma once

#include <rocshmem/detail/common/float16_abi.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "handles.hpp"

namespace test {

enum Kind { kReduce, kAllReduce, kReduceScatter, kBroadcast, kAllGather };

constexpr Kind kKinds[] = {kReduce, kAllReduce, kReduceScatter, kBroadcast, kAllGather};
constexpr int kTypes[] = {GA_BYTE, GA_INT, GA_LONG, GA_ULONG, GA_HALF, GA_FLOAT, GA_DOUBLE};

constexpr size_t bytes_of(int type) {
  return type == GA_BYTE ? 1 : type == GA_HALF ? 2 : type == GA_INT || type == GA_FLOAT ? 4 : 8;
}

// One call's arguments. A broadcast takes its array from the source.
struct Call {
  Kind kind;
  size_t count;
  int type = GA_INT, op = GA_SUM, root = 0;
  gpudata *source = nullptr, *dest = nullptr;
  size_t source_offset = 0, dest_offset = 0;

  [[nodiscard]] bool reduces() const { return kind <= kReduceScatter; }
  [[nodiscard]] size_t block_bytes() const { return count * bytes_of(type); }
  [[nodiscard]] size_t source_bytes() const {
    return block_bytes() * (kind == kReduceScatter ? test_ranks() : 1);
  }
  [[nodiscard]] size_t dest_bytes() const {
    return block_bytes() * (kind == kAllGather ? test_ranks() : 1);
  }

  int operator()(gpucomm *comm) const {
    switch (kind) {
    case kReduce:
      return gpucomm_reduce(source, source_offset, dest, dest_offset, count, type, op, root, comm);
    case kAllReduce:
      return gpucomm_all_reduce(source, source_offset, dest, dest_offset, count, type, op, comm);
    case kReduceScatter:
      return gpucomm_reduce_scatter(source, source_offset, dest, dest_offset, count, type, op,
                                    comm);
    case kBroadcast: return gpucomm_broadcast(source, source_offset, count, type, root, comm);
    default: return gpucomm_all_gather(source, source_offset, dest, dest_offset, count, type, comm);
    }
  }
};

// Integers use all their bits. Floats are such that no order of the ranks rounds a sum or product.
inline Bytes source_of(const Call &call, int rank, unsigned seed) {
  constexpr float kFloats[] = {-3, -2, -1, -0.5, 0.5, 1, 1.5, 2};
  constexpr float kToCompare[] = {-INFINITY, -NAN, -1, -0.0F, 0, 1, 2, INFINITY};
  const bool compares = call.reduces() && (call.op == GA_MIN || call.op == GA_MAX);
  std::mt19937_64 random(seed * 100 + rank);
  Bytes bytes(call.source_bytes());
  for (size_t at = 0; at < bytes.size(); at += bytes_of(call.type)) {
    const uint64_t bits = random();
    const float single = (compares ? kToCompare : kFloats)[bits % 8];
    const double wide = single;
    const uint16_t half = rsm_float_to_half(single);
    const void *value = call.type == GA_HALF     ? static_cast<const void *>(&half)
                        : call.type == GA_FLOAT  ? static_cast<const void *>(&single)
                        : call.type == GA_DOUBLE ? static_cast<const void *>(&wide)
                                                 : &bits;
    std::memcpy(&bytes[at], value, bytes_of(call.type));
  }
  return bytes;
}

template <class T> bool is_below(T left, T right) {
  return left == right ? std::signbit(left) && !std::signbit(right) : left < right;
}

template <class T> T combine(int op, T left, T right) {
  using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
  switch (op) {
  case GA_SUM: return static_cast<T>(static_cast<Wrapping>(left) + static_cast<Wrapping>(right));
  case GA_PROD: return static_cast<T>(static_cast<Wrapping>(left) * static_cast<Wrapping>(right));
  case GA_MAX: return std::isnan(right) || is_below(left, right) ? right : left;
  default: return std::isnan(right) || is_below(right, left) ? right : left;
  }
}

// uint16_t stands for a half, which is reduced as a float.
template <class T> Bytes reduce_as(int op, const std::vector<Bytes> &sources) {
  const auto load = [](const Bytes &bytes, size_t at) {
    T value;
    std::memcpy(&value, &bytes[at], sizeof value);
    if constexpr (std::is_same_v<T, uint16_t>)
      return rsm_half_to_float(value);
    else
      return value;
  };
  Bytes result(sources[0].size());
  for (size_t at = 0; at < result.size(); at += sizeof(T)) {
    auto value = load(sources[0], at);
    for (size_t rank = 1; rank < sources.size(); ++rank)
      value = combine(op, value, load(sources[rank], at));
    T stored = 0;
    if constexpr (std::is_same_v<T, uint16_t>)
      stored = rsm_float_to_half(value);
    else
      stored = value;
    std::memcpy(&result[at], &stored, sizeof stored);
    if (std::isnan(value)) { // The one NaN that a min or max gives.
      std::memset(&result[at], 0xff, sizeof stored);
      result[at + sizeof stored - 1] = 0x7f;
    }
  }
  return result;
}

inline Bytes reduce(int type, int op, const std::vector<Bytes> &sources) {
  switch (type) {
  case GA_BYTE: return reduce_as<int8_t>(op, sources);
  case GA_INT: return reduce_as<int32_t>(op, sources);
  case GA_LONG: return reduce_as<int64_t>(op, sources);
  case GA_ULONG: return reduce_as<uint64_t>(op, sources);
  case GA_HALF: return reduce_as<uint16_t>(op, sources);
  case GA_FLOAT: return reduce_as<float>(op, sources);
  default: return reduce_as<double>(op, sources);
  }
}

// Empty on a rank that gets nothing.
inline Bytes result_of(const Call &call, int rank, unsigned seed) {
  std::vector<Bytes> sources(test_ranks());
  for (size_t from = 0; from < sources.size(); ++from)
    sources[from] = source_of(call, static_cast<int>(from), seed);
  if (call.kind == kBroadcast)
    return sources[call.root];
  Bytes all;
  if (call.kind == kAllGather)
    for (const Bytes &source : sources)
      all.insert(all.end(), source.begin(), source.end());
  else if (call.kind != kReduce || rank == call.root)
    all = reduce(call.type, call.op, sources);
  if (call.kind != kReduceScatter)
    return all;
  const auto own = all.begin() + static_cast<ptrdiff_t>(rank * call.block_bytes());
  return {own, own + static_cast<ptrdiff_t>(call.block_bytes())};
}

} // namespace test
