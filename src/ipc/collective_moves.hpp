// Actions of the copy loop (tile/copy_loop.hpp) that reach several mapped peers in one pass.
#pragma once

#include <rocshmem/detail/tile/reduction.hpp>
#include <rocshmem/detail/tile/shape.hpp>

namespace rocshmem_detail::ipc {

// One symmetric address on each of `count` evenly spaced PEs. Every copy is aligned as `offset` is.
struct Copies {
  char *const *first;
  size_t offset;
  int stride, count;

  [[nodiscard]] RSM_INLINE char *at(int index) const {
    return platform::as_global(platform::as_global(first)[index * stride]) + offset;
  }
  [[nodiscard]] RSM_INLINE Copies shifted(ptrdiff_t bytes) const {
    return {first, offset + static_cast<size_t>(bytes), stride, count};
  }

  // Stores a batch to every copy.
  template <class Unit, int kBatch, class Cursor>
  RSM_INLINE Cursor store(Cursor cursor, const Unit (&units)[kBatch], Used used) const {
    Cursor next = cursor;
    char *copy = at(0);
    RSM_NO_UNROLL
    for (int index = 1;; ++index) {
      // Load the next address first. On AMD, a load after the stores would wait for them to
      // complete.
      char *const following = at(index < count ? index : 0);
      next = store_batch(platform::as_global(copy), cursor, units, used);
      if (index >= count)
        return next;
      copy = following;
    }
  }

  // Stores one unit to every copy. A single store cannot hide the latency of loading the next
  // copy's address, so this loads several addresses at once.
  template <class Unit> RSM_INLINE void store_one(ptrdiff_t position, Unit unit) const {
    constexpr int kAtOnce = 4;
    int index = 0;
    RSM_NO_UNROLL
    do {
      char *copies[kAtOnce];
      RSM_UNROLL
      for (int i = 0; i < kAtOnce; ++i)
        copies[i] = at(index + i < count ? index + i : index);
      RSM_UNROLL
      for (int i = 0; i < kAtOnce; ++i)
        if (i == 0 || index + i < count)
          *reinterpret_cast<Unit *>(copies[i] + position) = unit;
    } while ((index += kAtOnce) < count);
  }
};

// Loads once, and stores to every copy.
struct Multicast {
  template <int kLoads> static constexpr int kBatch = kLoads;
  static constexpr int kWideLoads = RSM_LOADS_IN_FLIGHT;
  static constexpr unsigned kElementBytes = 0;
  static constexpr bool kOftenSmall = false;
  static constexpr bool kLoadsSkewed = true;

  Copies to;
  const char *from;

  [[nodiscard]] RSM_INLINE uintptr_t dest() const { return to.offset; }
  [[nodiscard]] RSM_INLINE uintptr_t source() const { return reinterpret_cast<uintptr_t>(from); }
  [[nodiscard]] RSM_INLINE Multicast shifted(ptrdiff_t dest, ptrdiff_t source) const {
    return {to.shifted(dest), from + source};
  }

  template <class Unit, int kLoads, class Cursor>
  RSM_INLINE void move(Cursor &dest, Cursor &source, Used used) const {
    Held<Unit> units[kLoads] = {};
    source = load_batch<Unit>(units, used, from, source);
    dest = to.store(dest, units, used);
  }
};

// Exchanges the contents of two ranges of memory.
struct Swap {
  template <int kLoads> static constexpr int kBatch = kLoads / 2;
  static constexpr int kWideLoads = RSM_LOADS_IN_FLIGHT;
  static constexpr unsigned kElementBytes = 0;
  static constexpr bool kOftenSmall = false;
  static constexpr bool kLoadsSkewed = false;

  char *one, *other;

  [[nodiscard]] RSM_INLINE uintptr_t dest() const { return reinterpret_cast<uintptr_t>(one); }
  [[nodiscard]] RSM_INLINE uintptr_t source() const { return reinterpret_cast<uintptr_t>(other); }
  [[nodiscard]] RSM_INLINE Swap shifted(ptrdiff_t dest, ptrdiff_t source) const {
    return {one + dest, other + source};
  }

  template <class Unit, int kLoads, class Cursor>
  RSM_INLINE void move(Cursor &dest, Cursor &source, Used used) const {
    Unit ones[kBatch<kLoads>] = {};
    Unit others[kBatch<kLoads>] = {};
    load_batch<Unit>(ones, used, one, dest);
    load_batch<Unit>(others, used, other, source);
    dest = store_batch(one, dest, others, used);
    source = store_batch(other, source, ones, used);
  }
};

// Reduces the source copies in order, and stores the result to every destination copy.
template <int kCode, int kWide> struct Reduce {
  static constexpr int kWideLoads = kWide;
  using Element = Word<typename Number<RSM_REDUCTION_TYPE(kCode)>::Stored>;
  static constexpr unsigned kElementBytes = sizeof(Element);
  static constexpr bool kOftenSmall = false;
  static constexpr bool kLoadsSkewed = false;
  // Narrow elements need more registers for their running results. So their batch is smaller, and
  // they load from more sources at once instead.
  template <int kLoads>
  static constexpr int kBatch = kElementBytes >= 4 ? kLoads / 2 : (kElementBytes * kLoads + 7) / 8;

  Copies to, from;

  [[nodiscard]] RSM_INLINE uintptr_t dest() const { return to.offset; }
  [[nodiscard]] RSM_INLINE uintptr_t source() const { return from.offset; }
  [[nodiscard]] RSM_INLINE Reduce shifted(ptrdiff_t dest, ptrdiff_t source) const {
    return {to.shifted(dest), from.shifted(source)};
  }

  template <class Unit, int kLoads, class Cursor>
  RSM_INLINE void move(Cursor &dest, Cursor &source, Used used) const {
    constexpr int kUnits = kBatch<kLoads>;
    // With few units and many members, it is quicker to load each unit from all members at once.
    if constexpr (kUnits > 1 && sizeof(Unit) == 16 && kLoads <= RSM_REDUCTION_LOADS) {
      if (from.count > kLoads / 2 && !used.has(kUnits / 2)) {
        RSM_NO_UNROLL
        for (int i = 0; used.has(i); ++i)
          reduce_batch<Unit, 1, kLoads>(dest, source, Used::all());
        return;
      }
    }
    reduce_batch<Unit, kUnits, kLoads / kUnits>(dest, source, used);
  }

private:
  // Reduces `kUnits` units, and loads them from `kSources` members at a time.
  template <class Unit, int kUnits, int kSources, class Cursor>
  RSM_INLINE void reduce_batch(Cursor &dest, Cursor &source, Used used) const {
    constexpr int kLoads = kUnits * kSources;
    Accumulator<kCode, Unit> sums[kUnits] = {};
    const Cursor start = source;
    int first = 0;
    RSM_NO_UNROLL
    do {
      // With no branch among the loads, the compiler cannot wait for one source before it loads the
      // next.
      const char *bases[kSources];
      RSM_UNROLL
      for (int member = 0; member < kSources; ++member)
        bases[member] = from.at(first + member < from.count ? first + member : first);
      Unit units[kSources][kUnits] = {};
      RSM_UNROLL
      for (int member = 0; member < kSources; ++member)
        source = load_batch<Unit>(units[member],
                                  Used{first + member < from.count ? used.left : 0, used.lanes},
                                  bases[member], start);
      RSM_UNROLL
      for (int i = 0; i < kLoads; ++i)
        if (i < kUnits || first + i / kUnits < from.count)
          sums[i % kUnits].add(units[i / kUnits][i % kUnits], i < kUnits && first == 0);
    } while ((first += kSources) < from.count);
    store_results(sums, [&](const Unit(&results)[kUnits]) {
      if constexpr (kUnits == 1 && sizeof(Unit) == 16) {
        to.store_one(dest.offset, results[0]);
        dest.next();
      } else {
        dest = to.store(dest, results, used);
      }
    });
  }
};

} // namespace rocshmem_detail::ipc
