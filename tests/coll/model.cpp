#include "model.hpp"

#include <algorithm>
#include <cstring>

namespace coll {
namespace {

// SplitMix64's output function.
uint64_t hash(uint64_t seed, uint64_t index) {
  uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

ptrdiff_t block_pitch(const Case &test, const Layout &layout) {
  return (test.boundary.of[0] - test.start.of[0]) * layout.strides.of[0] *
         ptrdiff_t(test.operation.element.bytes);
}

// The byte offsets of a member's first `blocks` blocks of elements, in row-major order.
std::vector<ptrdiff_t> offsets(const Case &test, const Layout &layout, int rank, int blocks) {
  std::vector<ptrdiff_t> all(blocks);
  for (int block = 0; block < blocks; ++block)
    all[block] = origin(test, layout, rank) + block * block_pitch(test, layout);
  for (int d = 0; d < test.operation.dimensions; ++d) {
    const ptrdiff_t pitch = layout.strides.of[d] * ptrdiff_t(test.operation.element.bytes);
    std::vector<ptrdiff_t> finer;
    for (const ptrdiff_t outer : all)
      for (ptrdiff_t i = test.start.of[d]; i < test.boundary.of[d]; ++i)
        finer.push_back(outer + i * pitch);
    all.swap(finer);
  }
  return all;
}

// A quarter of an alltoallv's pairs exchange nothing, and a quarter fill their block.
size_t pair_count(const Case &test, int from, int to) {
  const size_t most = test.boundary.of[0];
  const uint64_t random = hash(~test.seed, from * test.members + to);
  return random % 4 == 0 ? 0 : random % 4 == 1 ? most : random / 4 % (most + 1);
}

// What a member brings to the call.
struct Input {
  Bytes memory;
  std::vector<ptrdiff_t> offsets;

  [[nodiscard]] const unsigned char *element(size_t index) const { return &memory[offsets[index]]; }
};

Input input(const Case &test, int rank) {
  Input in{Bytes(test.bytes), offsets(test, test.source, rank, source_blocks(test))};
  const uint64_t seed = hash(test.seed, rank);
  for (size_t i = 0; i < test.bytes; i += sizeof(uint64_t)) {
    const uint64_t word = hash(seed, i);
    std::memcpy(&in.memory[i], &word, sizeof word);
  }
  if (test.operation.op == Op::kNone)
    return in;
  for (size_t i = 0; i < in.offsets.size(); ++i) {
    make_operand(test.operation.element, test.operation.op, &in.memory[in.offsets[i]]);
    if (i % 61 == 60)
      make_negative_zero(test.operation.element, &in.memory[in.offsets[i]]);
  }
  return in;
}

} // namespace

int source_blocks(const Case &test) {
  const Kind kind = test.operation.kind;
  const bool scatters =
      kind == Kind::kAlltoall || kind == Kind::kAlltoallv || kind == Kind::kReduceScatter;
  return scatters ? test.members : 1;
}

int dest_blocks(const Case &test) {
  const Kind kind = test.operation.kind;
  const bool gathers =
      kind == Kind::kAlltoall || kind == Kind::kAlltoallv || kind == Kind::kFcollect;
  return gathers ? test.members : 1;
}

ptrdiff_t origin(const Case &test, const Layout &layout, int rank) {
  return layout.origin + (layout.at_own_block ? rank * block_pitch(test, layout) : 0);
}

// Spans are not in rank order, and no two members arrange theirs alike.
Span sent(const Case &test, int from, int to) {
  return {size_t(test.boundary.of[0]) * ((from + to + 1) % test.members),
          pair_count(test, from, to)};
}

Span received(const Case &test, int from, int to) {
  const size_t count = pair_count(test, from, to);
  if (test.operation.is_packed) {
    size_t start = 0;
    for (int earlier = 0; earlier < from; ++earlier)
      start += pair_count(test, earlier, to);
    return {start, count};
  }
  return {test.boundary.of[0] * (test.members - (from + to) % test.members) - count, count};
}

Bytes memory_before(const Case &test, int rank) { return input(test, rank).memory; }

Bytes memory_after(const Case &test, int rank, const Bytes &found) {
  std::vector<Input> inputs;
  inputs.reserve(test.members);
  for (int member = 0; member < test.members; ++member)
    inputs.push_back(input(test, member));
  Bytes memory = inputs[rank].memory;
  const Element &element = test.operation.element;
  const std::vector<ptrdiff_t> dest = offsets(test, test.dest, rank, dest_blocks(test));
  const size_t n = dest.size() / dest_blocks(test);

  const auto copy = [&](size_t to, int member, size_t from, size_t count) {
    for (size_t i = 0; i < count; ++i)
      std::memcpy(&memory[dest[to + i]], inputs[member].element(from + i), element.bytes);
  };
  const auto reduce_block = [&](int block) {
    std::vector<Operands> operands(test.nodes.size());
    for (size_t i = 0; i < n; ++i) {
      for (size_t host = 0; host < operands.size(); ++host) {
        operands[host].clear();
        for (const int member : test.nodes[host])
          operands[host].push_back(inputs[member].element(block * n + i));
      }
      reduce(element, test.operation.op, operands, &memory[dest[i]]);
      for (size_t padding = value_bytes(element); padding < element.bytes; ++padding)
        memory[dest[i] + padding] = found[dest[i] + padding];
    }
  };

  for (int j = 0; j < dest_blocks(test); ++j) {
    switch (test.operation.kind) {
    case Kind::kBroadcast: copy(0, test.root, 0, n); break;
    case Kind::kAlltoall: copy(j * n, j, rank * n, n); break;
    case Kind::kAlltoallv:
      copy(received(test, j, rank).start, j, sent(test, j, rank).start, sent(test, j, rank).count);
      break;
    case Kind::kFcollect: copy(j * n, j, 0, n); break;
    case Kind::kReduce: reduce_block(0); break;
    case Kind::kReduceScatter: reduce_block(rank); break;
    case Kind::kRootedReduce:
      if (rank == test.root)
        reduce_block(0);
      break;
    }
  }
  return memory;
}

} // namespace coll
