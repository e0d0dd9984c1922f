// A workgroup's lanes and waves, as the scheduler keeps them and its watchers read them.
#pragma once

#include <utility>

#include "executor/fiber.hpp"
#include "executor/random.hpp"

namespace rocshmem_detail::cpu {

constexpr unsigned kMaxLanes = RSM_CPU_MAX_THREADS;

struct Lane {
  Fiber *fiber; // null until it first runs
  uint3 index;
  unsigned from_lane;
  int line;
  uint64_t mask;
  uint64_t value;
  rsm_cpu_tally tally;
  const rsm_cpu_group_call *call; // at which it waits for the rest of its group
  unsigned barriers, transfers;   // how far it has come: all of the first, and those since
  bool gets_to_stack;
};

// A bit for each lane.
struct Wave {
  uint64_t live;
  uint64_t voting;
  uint64_t at_barrier;
  uint64_t gathering;
};

// The lanes that can run: first come, first served, unless shuffled.
class ReadyLanes {
public:
  void shuffle(uint64_t seed) {
    dice_ = Dice(seed);
    favourite_ = kMaxLanes; // no wave
  }

  [[nodiscard]] unsigned count() const { return count_; }

  void add(unsigned lane) {
    at(count_++) = lane;
    if (rocshmem_cpu_shuffle_seed != 0)
      std::swap(at(count_ - 1), at(dice_.below(count_)));
  }

  // `waits` says that the lane that ran last has nothing to do.
  unsigned take(bool waits) {
    if (rocshmem_cpu_shuffle_seed != 0)
      std::swap(at(0), at(draw(waits)));
    const unsigned lane = at(0);
    first_ = (first_ + 1) % kMaxLanes;
    --count_;
    return lane;
  }

private:
  unsigned &at(unsigned place) { return ring_[(first_ + place) % kMaxLanes]; }

  // One wave keeps the turn for a while. Drawn evenly, all would advance at much the same rate.
  unsigned draw(bool waits) {
    const auto width = static_cast<unsigned>(warpSize);
    const unsigned start = dice_.below(count_);
    if (!waits && dice_.below(4 * width) != 0)
      for (unsigned step = 0; step < count_; ++step)
        if (const unsigned place = (start + step) % count_; at(place) / width == favourite_)
          return place;
    favourite_ = at(start) / width;
    return start;
  }

  unsigned first_ = 0, count_ = 0, favourite_ = 0;
  unsigned ring_[kMaxLanes] = {};
  Dice dice_;
};

// workgroup.cpp
Lane &this_lane();

// group_calls.cpp. The lanes from `first` to before `end`, a wave or the whole block, have all
// stopped. If one is at a call of that group and the rest are not there alike, the process ends.
void check_group_call(Lane *lanes, const Wave *waves, unsigned first, unsigned end,
                      bool whole_block);

// held.cpp
void begin_holding(const rsm_cpu_closure &kernel);
void forget_gets_to_stack(const Lane &ended);
void await_held_transfers();

} // namespace rocshmem_detail::cpu
