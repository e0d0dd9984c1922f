// The random choices of a shuffled run.
#pragma once

#include <cstdint>

namespace rocshmem_detail::cpu {

// SplitMix64, whose neighbouring seeds give unrelated numbers.
class Dice {
public:
  explicit Dice(uint64_t seed = 0) : state_(seed) {}

  uint64_t roll() {
    uint64_t bits = state_ += 0x9e37'79b9'7f4a'7c15;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
  }

  unsigned below(unsigned limit) { return static_cast<unsigned>(roll() % limit); }

private:
  uint64_t state_;
};

} // namespace rocshmem_detail::cpu
