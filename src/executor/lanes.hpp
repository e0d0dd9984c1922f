// The state of a workgroup's lanes and waves. The scheduler (workgroup.cpp) keeps it, and
// group_calls.cpp and delayed_transfers.cpp read it.
#pragma once

#include <utility>

#include "executor/fiber.hpp"

namespace rocshmem_detail::cpu {

constexpr unsigned kMaxLanes = RSM_CPU_MAX_THREADS;

// Makes the random choices of a shuffled run. It is SplitMix64, in which neighbouring seeds give
// unrelated numbers.
class Random {
public:
  explicit Random(uint64_t seed = 0) : state_(seed) {}

  uint64_t next() {
    uint64_t bits = state_ += 0x9e37'79b9'7f4a'7c15;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
  }

  unsigned below(unsigned limit) { return static_cast<unsigned>(next() % limit); }

private:
  uint64_t state_;
};

struct Lane {
  Fiber *fiber; // null until it first runs
  uint3 index;  // its threadIdx

  // The arguments and the result of its current wave operation.
  unsigned from_lane;
  int line;
  uint64_t mask;
  uint64_t value;
  rsm_cpu_vote_result result;

  const rsm_cpu_group_call *call; // the call at which it waits for the rest of its group, or null
  unsigned barriers, transfers;   // how many barriers it has reached, and transfers since then
  bool has_gets_to_stack;         // It has issued a delayed get into its own stack.
};

// Each mask has a bit for each lane of the wave.
struct Wave {
  uint64_t live;       // not yet out of the kernel
  uint64_t voting;     // blocked in a wave operation
  uint64_t at_barrier; // blocked in a workgroup barrier
  uint64_t gathering;  // in rocshmem_cpu_active_lanes
};

// The queue of lanes that can run. It is first in, first out, unless the run is shuffled.
class ReadyLanes {
public:
  void shuffle(uint64_t seed) {
    random_ = Random(seed);
    preferred_wave_ = kMaxLanes; // no wave
  }

  [[nodiscard]] unsigned count() const { return count_; }

  void add(unsigned lane) {
    at(count_++) = lane;
    if (rocshmem_cpu_shuffle_seed != 0)
      std::swap(at(count_ - 1), at(random_.below(count_)));
  }

  // `waits` says that the lane that ran last is in a wait.
  unsigned take(bool waits) {
    if (rocshmem_cpu_shuffle_seed != 0)
      std::swap(at(0), at(draw(waits)));
    const unsigned lane = at(0);
    first_ = (first_ + 1) % kMaxLanes;
    --count_;
    return lane;
  }

private:
  unsigned &at(unsigned position) { return ring_[(first_ + position) % kMaxLanes]; }

  // Picks a position in the queue, and prefers one wave for a while. With a uniform choice all
  // waves would advance at much the same rate, which hides races.
  unsigned draw(bool waits) {
    const auto width = static_cast<unsigned>(warpSize);
    const unsigned start = random_.below(count_);
    if (!waits && random_.below(4 * width) != 0)
      for (unsigned step = 0; step < count_; ++step)
        if (const unsigned position = (start + step) % count_;
            at(position) / width == preferred_wave_)
          return position;
    preferred_wave_ = at(start) / width;
    return start;
  }

  unsigned first_ = 0, count_ = 0, preferred_wave_ = 0;
  unsigned ring_[kMaxLanes] = {};
  Random random_;
};

// Gives the running lane (workgroup.cpp).
Lane &this_lane();

// Lanes [first, end) are a wave or the whole workgroup, and are all blocked or out of the kernel.
// If one of them is at a call of that group, this ends the process unless all are at the same call
// with equal arguments (group_calls.cpp).
void compare_group_calls(Lane *lanes, const Wave *waves, unsigned first, unsigned end,
                         bool whole_workgroup);

// In a shuffled run, the scheduler calls these when a workgroup starts, when a lane ends, and when
// the workgroup ends (delayed_transfers.cpp).
void begin_delaying(const rsm_cpu_closure &kernel);
void forget_gets_to_stack(const Lane &ended);
void await_delayed_transfers();

} // namespace rocshmem_detail::cpu
