// A serial model of every data collective, over buffers and tiles. Uses nothing of the library.
// A case is a pure function of its seed, so each PE works out for itself what its peers hold.
#pragma once

#include "arithmetic.hpp"

namespace coll {

using Bytes = std::vector<unsigned char>;

enum class Kind {
  kBroadcast,
  kAlltoall,
  kAlltoallv,
  kFcollect,
  kReduce,
  kReduceScatter,
  kRootedReduce
};

struct Operation {
  Kind kind;
  Op op;
  Element element;
  int dimensions;         // Of the tile; a buffer has one.
  bool is_packed = false; // An alltoallv that lays out its dest itself.
};

// One more than the library takes, for the test of its refusal.
constexpr int kMaxDimensions = 5;

struct PerDimension {
  ptrdiff_t of[kMaxDimensions];
};

// Where a tensor lies in a member's memory.
struct Layout {
  ptrdiff_t origin;     // Bytes to element 0.
  PerDimension strides; // In elements.
  bool at_own_block;    // The origin moves on by one block for each rank.
};

// One call. Its memory holds both tensors, and guard bytes round and between their elements.
struct Case {
  Operation operation;
  int members;
  int root;
  PerDimension start, boundary;
  Layout dest, source;
  size_t bytes;
  uint64_t seed;
  std::vector<std::vector<int>> nodes; // Each one's ranks, in order of its lowest.
};

// The part of a buffer that an alltoallv sends to one peer or receives from it, in elements.
struct Span {
  size_t start, count;
};

int source_blocks(const Case &test);
int dest_blocks(const Case &test);
ptrdiff_t origin(const Case &test, const Layout &layout, int rank);

Span sent(const Case &test, int from, int to);
Span received(const Case &test, int from, int to);

Bytes memory_before(const Case &test, int rank);

// Where the call leaves bytes unspecified, those of `found` count as right.
Bytes memory_after(const Case &test, int rank, const Bytes &found);

} // namespace coll
