/* A hash of integers for host code. It is the same on every machine, so PEs can compare it. */
#pragma once

#include <stdint.h>

/* Mixes `value` into `hash` with a step of SplitMix64. The result can serve as a random number. */
static inline uint64_t rsm_hash(uint64_t hash, uint64_t value) {
  uint64_t bits = (hash ^ value) + 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}
