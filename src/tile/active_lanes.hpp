// The active lanes: those lanes of a wave that happen to make the same single-thread call together.
// They can share one reservation in a network queue. On AMD they must, because lanes run in
// lockstep, and so one cannot wait for another to finish with the queue.
#pragma once

#include <rocshmem/detail/tile/group.hpp>

namespace rocshmem_detail {

// Every lane of the set must make the same calls on it. The lowest lane leads the set.
struct ActiveLanes {
  uint64_t lanes;

  // `site` tells the call sites apart, so that lanes at different ones are never grouped. Within
  // one file, __LINE__ will do.
  static RSM_INLINE ActiveLanes here(int site) { return {platform::active_lanes(site)}; }

  [[nodiscard]] RSM_INLINE unsigned size() const { return __popcll(lanes); }
  [[nodiscard]] RSM_INLINE unsigned rank() const {
    return __popcll(lanes & ((uint64_t{1} << Wave::lane()) - 1));
  }
  [[nodiscard]] RSM_INLINE unsigned first() const { return lowest(lanes); }
  [[nodiscard]] RSM_INLINE bool is_first() const { return Wave::lane() == first(); }

  // After this, a release by any one lane covers the stores of all the lanes.
  RSM_INLINE void sync() const { platform::sync_among(lanes); }

  [[nodiscard]] RSM_INLINE uint64_t vote(bool value) const {
    return platform::vote_among(lanes, value);
  }

  [[nodiscard]] RSM_INLINE uint32_t from_lane(uint32_t value, unsigned lane) const {
    return platform::read_lane(lanes, value, lane);
  }

  [[nodiscard]] RSM_INLINE uint64_t from_first(uint64_t value) const {
    const uint64_t high = from_lane(static_cast<uint32_t>(value >> 32), first());
    return high << 32 | from_lane(static_cast<uint32_t>(value), first());
  }

  struct Sums {
    uint32_t before, total; // over the lanes below the caller, and over all
  };

  // A prefix sum. It loops once for each distinct value, and usually all lanes have the same.
  [[nodiscard]] RSM_INLINE Sums add_up(uint32_t value) const {
    Sums sums{0, 0};
    RSM_NO_UNROLL
    for (uint64_t rest = lanes; rest != 0;) {
      const uint32_t each = from_lane(value, lowest(rest));
      const ActiveLanes matching{vote(value == each)};
      sums = {sums.before + each * matching.rank(), sums.total + each * matching.size()};
      rest &= ~matching.lanes;
    }
    return sums;
  }

  // Splits the lanes by `key`. One key after another, the lanes that have it call `visit(lanes)`.
  template <class Visit> RSM_INLINE void for_each_key(uint32_t key, Visit visit) const {
    RSM_NO_UNROLL
    for (uint64_t rest = lanes; rest != 0;) {
      const bool chosen = key == from_lane(key, lowest(rest));
      const ActiveLanes matching{vote(chosen)};
      if (chosen)
        visit(matching);
      rest &= ~matching.lanes;
    }
  }

private:
  static RSM_INLINE unsigned lowest(uint64_t mask) { return __popcll((mask & (0 - mask)) - 1); }
};

} // namespace rocshmem_detail
