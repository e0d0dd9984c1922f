// The lanes of a wave that happen to make a thread's call together. They can share one reservation
// in a queue, and on AMD they must: in lockstep, no lane can wait for another's turn.
#pragma once

#include <rocshmem/detail/tile/group.hpp>

namespace rocshmem_detail {

// Every member must make the same calls on it.
struct ActiveLanes {
  uint64_t lanes;

  // `place` tells apart the places in the code that form crowds; __LINE__ will do within a file.
  static RSM_INLINE ActiveLanes here(int place) { return {platform::lanes_here(place)}; }

  [[nodiscard]] RSM_INLINE unsigned size() const { return __popcll(lanes); }
  [[nodiscard]] RSM_INLINE unsigned rank() const {
    return __popcll(lanes & ((uint64_t{1} << Wave::lane()) - 1));
  }
  [[nodiscard]] RSM_INLINE unsigned first() const { return lowest(lanes); }
  [[nodiscard]] RSM_INLINE bool leads() const { return Wave::lane() == first(); }

  // After it, the leader's release covers every member's stores.
  RSM_INLINE void sync() const { platform::sync_among(lanes); }

  [[nodiscard]] RSM_INLINE uint64_t vote(bool value) const {
    return platform::vote_among(lanes, value);
  }

  [[nodiscard]] RSM_INLINE uint32_t from_lane(uint32_t value, unsigned lane) const {
    return platform::read_lane(lanes, value, lane);
  }

  [[nodiscard]] RSM_INLINE uint64_t from_leader(uint64_t value) const {
    const uint64_t high = from_lane(static_cast<uint32_t>(value >> 32), first());
    return high << 32 | from_lane(static_cast<uint32_t>(value), first());
  }

  struct Sums {
    uint32_t before, total; // of the members below the caller, and of all
  };

  // One round for each distinct value, of which there is usually one.
  [[nodiscard]] RSM_INLINE Sums add_up(uint32_t value) const {
    Sums sums{0, 0};
    RSM_NO_UNROLL
    for (uint64_t rest = lanes; rest != 0;) {
      const uint32_t each = from_lane(value, lowest(rest));
      const ActiveLanes alike{vote(value == each)};
      sums = {sums.before + each * alike.rank(), sums.total + each * alike.size()};
      rest &= ~alike.lanes;
    }
    return sums;
  }

  // Calls `visit(crowd)` in the members with each distinct `key`, one key after another.
  template <class Visit> RSM_INLINE void each_alike(uint32_t key, Visit visit) const {
    RSM_NO_UNROLL
    for (uint64_t rest = lanes; rest != 0;) {
      const bool chosen = key == from_lane(key, lowest(rest));
      const ActiveLanes alike{vote(chosen)};
      if (chosen)
        visit(alike);
      rest &= ~alike.lanes;
    }
  }

private:
  static RSM_INLINE unsigned lowest(uint64_t mask) { return __popcll((mask & (0 - mask)) - 1); }
};

} // namespace rocshmem_detail
