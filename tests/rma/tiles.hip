// The tile puts and gets against a serial model. All data comes from the previous PE.
#include <algorithm>
#include <numeric>

#include "forms.hpp"

namespace test::tiles {

constexpr int kMaxRank = 5; // one more than the library takes

enum TileVerb {
  kTilePut,
  kTileGet,
  kTilePutNbi,
  kTileGetNbi,
  kTilePutSignal,
  kTilePutSignalNbi,
  kTileVerbs
};

constexpr uint64_t kFirstSignal = 100, kSignalValue = 7;

struct Layout {
  size_t origin; // of element 0, in bytes
  long strides[kMaxRank];
};

struct Tile {
  int kind, verb, form, pe;
  long start[kMaxRank], boundary[kMaxRank];
  Layout dest, source;
  int signal_op = ROCSHMEM_SIGNAL_SET;
  long signal_skew = 0; // from the tile's own signal, in bytes

  bool gets() const { return verb == kTileGet || verb == kTileGetNbi; }
  bool signals() const { return verb >= kTilePutSignal; }
};

struct Buffers {
  char *dests, *sources;
  uint64_t *signal;
};

template <class Word, int kCount> struct Words {
  Word words[kCount];
};

// The least that a client's own types offer.
template <class T, int kRank> struct ClientTensor {
  using element_type = T;
  static constexpr int ndim = kRank;
  __device__ ClientTensor(T *data, const long *strides) : data_(data), strides_(strides) {}
  __device__ T *data_handle() const { return data_; }
  __device__ long stride(int dim) const { return strides_[dim]; }

private:
  T *data_;
  const long *strides_;
};

struct ClientTuple {
  __device__ explicit ClientTuple(const long *values) : values_(values) {}
  __device__ int get(int dim) const { return static_cast<int>(values_[dim]); }

private:
  const long *values_;
};

// Four ranks of each element. Words<char, 8> is as wide as a double but may lie at any address.
using Elements = std::tuple<char, uint16_t, Words<char, 3>, float, double, Words<char, 8>,
                            Words<float, 3>, uint4>;
constexpr int kGoodKinds = 4 * std::tuple_size_v<Elements>;
constexpr int kRankFiveKind = kGoodKinds;

template <int kKind> using ElementOf = std::tuple_element_t<kKind % kGoodKinds / 4, Elements>;

__host__ __device__ constexpr int rank_of(int kind) {
  return kind == kRankFiveKind ? 5 : kind % 4 + 1;
}
__host__ __device__ constexpr bool uses_client_types(int kind) {
  return kind == kRankFiveKind || kind % 3 == 0;
}
// Both 13 and 67 reach every rank, every element, and every verb in every scope. 13 reaches all
// calls.
__host__ __device__ constexpr Sample sample_of(int kind) {
  return {kind * kTileVerbs * kForms, kind == kRankFiveKind ? 5 : TEST_EVERY_CALL ? 13 : 67};
}

template <int kKind, class Tensor, class Tuple>
__device__ int call_form(rocshmem_ctx_t ctx, const Tile &tile, Tensor dest, Tensor source,
                         Tuple start, Tuple boundary, uint64_t *signal) {
  constexpr Sample kSample = sample_of(kKind);
  switch (call_number(tile.verb, tile.form)) {
    ALL_FORMS(kTilePut, tile_put, dest, source, start, boundary, tile.pe, 0)
    ALL_FORMS(kTileGet, tile_get, dest, source, start, boundary, tile.pe, 0)
    ALL_FORMS(kTilePutNbi, tile_put_nbi, dest, source, start, boundary, tile.pe, 0)
    ALL_FORMS(kTileGetNbi, tile_get_nbi, dest, source, start, boundary, tile.pe, 0)
    ALL_FORMS(kTilePutSignal, tile_put_signal, dest, source, start, boundary, signal, kSignalValue,
              tile.signal_op, tile.pe, 0)
    ALL_FORMS(kTilePutSignalNbi, tile_put_signal_nbi, dest, source, start, boundary, signal,
              kSignalValue, tile.signal_op, tile.pe, 0)
  }
  return ROCSHMEM_ERROR;
}

template <int kKind, int... kDims>
__device__ __attribute__((noinline)) int move_tile(rocshmem_ctx_t ctx, const Tile &tile,
                                                   const Buffers &buffers,
                                                   std::integer_sequence<int, kDims...>) {
  using T = ElementOf<kKind>;
  T *dest = reinterpret_cast<T *>(buffers.dests + tile.dest.origin);
  T *source = reinterpret_cast<T *>(buffers.sources + tile.source.origin);
  auto *signal =
      reinterpret_cast<uint64_t *>(reinterpret_cast<uintptr_t>(buffers.signal) + tile.signal_skew);
  if constexpr (uses_client_types(kKind)) {
    using Tensor = ClientTensor<T, sizeof...(kDims)>;
    return call_form<kKind>(ctx, tile, Tensor(dest, tile.dest.strides),
                            Tensor(source, tile.source.strides), ClientTuple(tile.start),
                            ClientTuple(tile.boundary), signal);
  } else {
    return call_form<kKind>(ctx, tile, rocshmem_tensor(dest, tile.dest.strides[kDims]...),
                            rocshmem_tensor(source, tile.source.strides[kDims]...),
                            rocshmem_coord(tile.start[kDims]...),
                            rocshmem_coord(tile.boundary[kDims]...), signal);
  }
}

template <int kKind = 0>
__device__ int move_any_tile(rocshmem_ctx_t ctx, const Tile &tile, const Buffers &buffers) {
  if constexpr (kKind < kRankFiveKind)
    if (tile.kind != kKind)
      return move_any_tile<kKind + 1>(ctx, tile, buffers);
  return move_tile<kKind>(ctx, tile, buffers, std::make_integer_sequence<int, rank_of(kKind)>());
}

// A group whose threads disagree gets both bits.
enum Outcome : unsigned { kMoved = 1, kRefused = 2 };

__global__ void move_tiles(const Tile *tiles, size_t count, char *dests, char *sources,
                           uint64_t *signals, unsigned *outcomes) {
  const rocshmem_ctx_t ctx = create_block_context();
  for (size_t i = blockIdx.x; i < count; i += gridDim.x)
    if (takes_part(scope_of(tiles[i].form))) {
      const int status = move_any_tile(ctx, tiles[i], {dests, sources, signals + i});
      atomicOr(&outcomes[i], unsigned{status == 0 ? kMoved : kRefused});
    }
  finish_block(ctx);
}

struct ElementFacts {
  long bytes, alignment;
};

template <class... T> ElementFacts facts_of(int kind, const std::tuple<T...> & /*elements*/) {
  constexpr ElementFacts kFacts[] = {{sizeof(T), alignof(T)}...};
  return kFacts[kind % kGoodKinds / 4];
}

class Plan {
public:
  std::vector<Tile> tiles;

  explicit Plan(uint64_t seed) : dice_(seed) {}

  // Adds a random tile for each call of this kind that is built.
  void add(int kind, int most_elements) {
    for (int call = 0; call < kTileVerbs * kForms; ++call)
      if (sample_of(kind).has(call))
        add_tile(kind, call / kForms, call % kForms, most_elements);
  }

  // Adds matrices whose rows become columns. Their pitches suit blocks, and their edges seldom do.
  void add_transposed(int kind, int most_rows) {
    for (int call = 0; call < kTileVerbs * kForms; ++call) {
      if (!sample_of(kind).has(call))
        continue;
      const long bytes = facts_of(kind, Elements()).bytes;
      const long rows = 1 + dice_.below(most_rows), columns = 1 + dice_.below(most_rows);
      const Layout dest{dest_bytes_, {1, (rows + 4) / 4 * 4}};
      const Layout source{0, {(columns + 3) / 4 * 4, 1}};
      tiles.push_back(
          addressed({kind, call / kForms, call % kForms, 0, {}, {rows, columns}, dest, source}));
      dest_bytes_ += (columns * dest.strides[1] * bytes + 47) / 16 * 16;
      source_bytes_ = std::max<size_t>(source_bytes_, rows * source.strides[0] * bytes);
    }
  }

  template <Memory kWhere = Memory::kHeap>
  void check(dim3 block, Outcome outcome, bool data_moves) const {
    Bytes wanted = random_bytes(dest_bytes_, 1000 + my_pe());
    const Array<unsigned char, kWhere> dests(wanted);
    const Array<unsigned char, kWhere> sources(random_bytes(source_bytes_, my_pe()));
    const DeviceArray<Tile> table(tiles);
    const DeviceArray<unsigned> outcomes(tiles.size());
    std::vector<uint64_t> wanted_signals(tiles.size(), kFirstSignal);
    const HeapArray<uint64_t> signals(wanted_signals);
    move_tiles<<<3, block>>>(table.data(), table.size(), reinterpret_cast<char *>(dests.data()),
                             reinterpret_cast<char *>(sources.data()), signals.data(),
                             outcomes.data());
    finish_everywhere();
    const Bytes sent = random_bytes(source_bytes_, previous_pe());
    for (const Tile &tile : tiles)
      if (data_moves)
        copy_serially(tile, &wanted[tile.dest.origin], &sent[tile.source.origin]);
    for (size_t i = 0; i < tiles.size(); ++i)
      if (outcome == kMoved && tiles[i].signals())
        wanted_signals[i] =
            kSignalValue + (tiles[i].signal_op == ROCSHMEM_SIGNAL_ADD ? kFirstSignal : 0);
    EXPECT_EQ(signals.read(), wanted_signals);
    EXPECT_EQ(outcomes.read(), std::vector<unsigned>(tiles.size(), outcome));
    EXPECT_TRUE(same_bytes(dests.read(), wanted)) << threads_of(block) << " threads";
  }

private:
  static void copy_serially(const Tile &tile, unsigned char *dest, const unsigned char *source) {
    const long bytes = facts_of(tile.kind, Elements()).bytes;
    for (long element = 0;; ++element) {
      long rest = element, to = 0, from = 0;
      for (int dim = 0; dim < rank_of(tile.kind); ++dim) {
        const long extent = tile.boundary[dim] - tile.start[dim];
        const long index = tile.start[dim] + rest % extent;
        rest /= extent;
        to += index * tile.dest.strides[dim];
        from += index * tile.source.strides[dim];
      }
      if (rest != 0)
        return;
      memcpy(dest + to * bytes, source + from * bytes, bytes);
    }
  }

  // Chooses the tile's peer and its signal operation.
  Tile addressed(Tile tile) {
    tile.pe = tile.gets() ? previous_pe() : next_pe();
    tile.signal_op = dice_.one_in(2) ? ROCSHMEM_SIGNAL_SET : ROCSHMEM_SIGNAL_ADD;
    return tile;
  }

  // Tidy tiles are whole rows of 16-element multiples, which a library may fold and move wide.
  void add_tile(int kind, int verb, int form, int most_elements) {
    Tile tile = addressed({kind, verb, form, 0, {}, {}, {}, {}});
    const bool tidy = dice_.one_in(3);
    const int rank = rank_of(kind);
    for (int dim = rank - 1, room = most_elements; dim >= 0; --dim) {
      int extent = 1 + dice_.below(dim == 0 ? room : 1 + dice_.below(1 + dice_.below(room)));
      if (tidy && dim == rank - 1)
        extent = (extent + 15) / 16 * 16;
      tile.start[dim] = tidy && dim > 0 ? 0 : dice_.below(3);
      tile.boundary[dim] = tile.start[dim] + extent;
      room = std::max(1, room / static_cast<int>(tile.boundary[dim]));
    }
    size_t source_end = dice_.below(64) * size_t{16};
    tile.dest = random_layout(tile, tidy, dest_bytes_);
    tile.source = random_layout(tile, tidy, source_end);
    if (!tidy && dice_.one_in(8))
      tile.source.strides[dice_.below(rank)] = 0;
    source_bytes_ = std::max(source_bytes_, source_end);
    tiles.push_back(tile);
  }

  // Lays a tensor that holds the tile out from `end`, and moves `end` past it and a guard.
  Layout random_layout(const Tile &tile, bool tidy, size_t &end) {
    const ElementFacts element = facts_of(tile.kind, Elements());
    const int rank = rank_of(tile.kind);
    int order[kMaxRank];
    std::iota(order, order + rank, 0);
    if (!tidy && dice_.one_in(2))
      std::swap(order[dice_.below(rank)], order[rank - 1]);
    Layout layout{end + (tidy ? 0 : dice_.below(16) * element.alignment), {}};
    long stride = tidy || dice_.one_in(2) ? 1 : 1 + dice_.below(3);
    end = layout.origin;
    for (int i = rank - 1; i >= 0; --i) {
      const int dim = order[i];
      const bool backwards = !tidy && dice_.one_in(5);
      layout.strides[dim] = backwards ? -stride : stride;
      if (backwards)
        layout.origin += (tile.boundary[dim] - 1) * stride * element.bytes;
      stride = stride * tile.boundary[dim] + (tidy ? 16 * dice_.below(2) : dice_.below(3));
    }
    end = (end + stride * element.bytes + 47) / 16 * 16;
    return layout;
  }

  Dice dice_;
  size_t dest_bytes_ = 32;
  size_t source_bytes_ = 0;
};

TEST(Tiles, RandomTilesInEveryBlockShape) {
  for (const dim3 block : kBlockShapes) {
    Plan plan(threads_of(block));
    for (int kind = 0; kind < kGoodKinds; ++kind)
      for (int repeat = 0; repeat < (TEST_EVERY_CALL ? 1 : 6); ++repeat)
        for (const int most_elements : {4, 30, 200, 200, 3000})
          plan.add(kind, most_elements);
    plan.check(block, kMoved, true);
  }
}

TEST(Tiles, TransposedMatricesOfEveryElement) {
  for (const dim3 block : kBlockShapes) {
    Plan plan(threads_of(block));
    for (int kind = 1; kind < kGoodKinds; kind += 4)
      for (const int most_rows : {6, 20, 80, 80})
        plan.add_transposed(kind, most_rows);
    plan.check(block, kMoved, true);
  }
}

// Spoils the last dimension or the first, in one tile for each call that is built.
template <Memory kWhere = Memory::kHeap>
void check_spoilt(Outcome outcome, void (*spoil)(Tile &tile, Layout &remote, int dim)) {
  Plan plan(1);
  for (int kind = 0; kind < kGoodKinds; ++kind)
    plan.add(kind, 30);
  for (Tile &tile : plan.tiles)
    spoil(tile, tile.gets() ? tile.source : tile.dest, tile.form % 2 * (rank_of(tile.kind) - 1));
  plan.check<kWhere>(96, outcome, false);
}

TEST(Tiles, AnEmptyTileSucceedsAndSendsOnlyItsSignal) {
  check_spoilt(kMoved, [](Tile &tile, Layout &, int dim) { tile.boundary[dim] = tile.start[dim]; });
}

TEST(BadTiles, BoundaryBeforeStart) {
  check_spoilt(kRefused, [](Tile &tile, Layout &, int dim) {
    std::swap(tile.boundary[dim], tile.start[dim]);
  });
}

TEST(BadTiles, NegativeStart) {
  check_spoilt(kRefused, [](Tile &tile, Layout &, int dim) { tile.start[dim] = -1; });
}

template <long kStride> void stretch(Tile &tile, Layout &remote, int dim) {
  tile.start[dim] = 0;
  tile.boundary[dim] = 5;
  remote.strides[dim] = kStride;
}

TEST(BadTiles, ReachPastTheEndOfTheHeap) { check_spoilt(kRefused, stretch<1L << 36>); }
TEST(BadTiles, ReachBeforeTheStartOfTheHeap) { check_spoilt(kRefused, stretch<-(1L << 36)>); }
TEST(BadTiles, ReachThatWrapsRoundToTheHeap) { check_spoilt(kRefused, stretch<1L << 62>); }

TEST(BadTiles, RemoteSideOffTheHeap) {
  check_spoilt<Memory::kDevice>(kRefused, [](Tile &, Layout &, int) {});
}

TEST(BadTiles, PeOutOfRange) {
  check_spoilt(kRefused,
               [](Tile &tile, Layout &, int) { tile.pe = tile.form % 2 == 0 ? n_pes() : -1; });
}

TEST(BadTiles, PeOutOfRangeForAnEmptyTile) {
  check_spoilt(kRefused, [](Tile &tile, Layout &, int dim) {
    tile.boundary[dim] = tile.start[dim];
    tile.pe = n_pes();
  });
}

void check_bad_signal(long skew, int op) {
  Plan plan(2);
  for (int kind = 0; kind < kGoodKinds; ++kind)
    plan.add(kind, 30);
  const auto has_no_signal = [](const Tile &tile) { return !tile.signals(); };
  plan.tiles.erase(std::remove_if(plan.tiles.begin(), plan.tiles.end(), has_no_signal),
                   plan.tiles.end());
  ASSERT_FALSE(plan.tiles.empty());
  for (Tile &tile : plan.tiles) {
    tile.signal_skew = skew;
    tile.signal_op = op;
  }
  plan.check(96, kRefused, false);
}

TEST(BadTiles, MisalignedSignal) { check_bad_signal(4, ROCSHMEM_SIGNAL_SET); }
TEST(BadTiles, SignalOffTheHeap) { check_bad_signal(1L << 40, ROCSHMEM_SIGNAL_ADD); }
TEST(BadTiles, UnknownSignalOperation) { check_bad_signal(0, 77); }

TEST(BadTiles, RankFive) {
  Plan plan(5);
  plan.add(kRankFiveKind, 30);
  plan.check(96, kRefused, false);
}

} // namespace test::tiles
