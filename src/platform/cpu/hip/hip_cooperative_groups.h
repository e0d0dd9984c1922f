/* HIP's cooperative groups on the CPU executor. */
#pragma once

#include <hip/hip_runtime.h>

namespace cooperative_groups {

// Any group. One within a wave is a mask of its lanes.
class thread_group {
public:
  enum Kind { kLanes, kBlock, kGrid };

  explicit thread_group(Kind kind, uint64_t lanes = 0, unsigned number = 0, unsigned siblings = 1)
      : kind_(kind), lanes_(lanes), number_(number), siblings_(siblings) {}

  [[nodiscard]] unsigned num_threads() const {
    const unsigned in_block = blockDim.x * blockDim.y * blockDim.z;
    return kind_ == kLanes ? __popcll(lanes_) : kind_ == kBlock ? in_block : in_block * blocks();
  }
  [[nodiscard]] unsigned size() const { return num_threads(); }

  [[nodiscard]] unsigned thread_rank() const {
    if (kind_ == kLanes)
      return __popcll(lanes_ & __lanemask_lt());
    const unsigned block =
        kind_ == kGrid ? blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z) : 0;
    return threadIdx.x +
           blockDim.x * (threadIdx.y + blockDim.y * (threadIdx.z + blockDim.z * block));
  }

  [[nodiscard]] bool is_valid() const {
    return kind_ != kGrid || rocshmem_cpu_grid_arrivals() != nullptr;
  }

  void sync() const {
    kind_ == kLanes ? __syncwarp(lanes_) : kind_ == kBlock ? __syncthreads() : sync_grid();
  }

  // Cuts the group into runs of `count` threads, and gives the caller's.
  [[nodiscard]] thread_group tile(unsigned count) const {
    if (kind_ == kGrid || __popc(count) != 1 || count > static_cast<unsigned>(warpSize))
      rocshmem_cpu_fail(
          "tiled_partition",
          "a tile is part of a block, and its size is a power of two up to warpSize.");
    const unsigned rank = thread_rank();
    uint64_t lanes = 0;
    for (unsigned member = rank - rank % count; member < size() && member / count == rank / count;
         ++member)
      lanes |=
          uint64_t{1} << (kind_ == kBlock ? static_cast<int>(member) % warpSize : lane_of(member));
    return thread_group(kLanes, lanes, rank / count, (size() + count - 1) / count);
  }

private:
  friend class coalesced_group;

  static unsigned blocks() { return gridDim.x * gridDim.y * gridDim.z; }

  [[nodiscard]] int lane_of(unsigned rank) const {
    return __fns64(lanes_, 0, static_cast<int>(rank) + 1);
  }

  // The count only grows, by the number of blocks in each barrier.
  static void sync_grid() {
    uint64_t *const arrivals = rocshmem_cpu_grid_arrivals();
    if (arrivals == nullptr)
      rocshmem_cpu_fail("grid_group::sync",
                        "the kernel needs a cooperative launch. Use hipLaunchCooperativeKernel.");
    __syncthreads();
    if (thread_group(kBlock).thread_rank() == 0) {
      // Pairs with the load below, in every block.
      const uint64_t round = __atomic_fetch_add(arrivals, 1, __ATOMIC_ACQ_REL) / blocks();
      for (unsigned tries = 1; __atomic_load_n(arrivals, __ATOMIC_ACQUIRE) / blocks() == round;
           ++tries)
        rocshmem_cpu_pause(tries);
    }
    __syncthreads();
  }

  Kind kind_;
  uint64_t lanes_;
  unsigned number_, siblings_;
};

struct grid_group : thread_group {
  grid_group() : thread_group(kGrid) {}
  static dim3 group_dim() { return gridDim; }
};

struct thread_block : thread_group {
  thread_block() : thread_group(kBlock) {}
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
};

// Its calls name threads by their ranks in the group.
class coalesced_group : public thread_group {
public:
  explicit coalesced_group(const thread_group &lanes) : thread_group(lanes) {}

  [[nodiscard]] unsigned meta_group_rank() const { return number_; }
  [[nodiscard]] unsigned meta_group_size() const { return siblings_; }

  template <class T> T shfl(T value, int rank) const { return read(value, rank % size()); }
  template <class T> T shfl_down(T value, unsigned by) const {
    return read(value, thread_rank() + by);
  }
  template <class T> T shfl_up(T value, unsigned by) const {
    return read(value, thread_rank() - by);
  }
  template <class T> T shfl_xor(T value, unsigned bits) const {
    return read(value, thread_rank() ^ bits);
  }

  int any(int predicate) const { return __any_sync(lanes_, predicate); }
  int all(int predicate) const { return __all_sync(lanes_, predicate); }
  unsigned long long ballot(int predicate) const {
    return by_rank(__ballot_sync(lanes_, predicate));
  }
  template <class T> unsigned long long match_any(T value) const {
    return by_rank(__match_any_sync(lanes_, value));
  }
  template <class T> unsigned long long match_all(T value, int &all_match) const {
    return by_rank(__match_all_sync(lanes_, value, &all_match));
  }

  friend coalesced_group binary_partition(const coalesced_group &group, bool side) {
    return group.split(side);
  }

private:
  // A thread keeps its value if the group has no such rank.
  template <class T> T read(T value, unsigned rank) const {
    return __shfl_sync(lanes_, value,
                       rank < size() ? lane_of(rank) : static_cast<int>(__lane_id()));
  }

  [[nodiscard]] uint64_t by_rank(uint64_t lanes) const {
    uint64_t ranks = 0;
    for (unsigned rank = 0; rank < size(); ++rank)
      ranks |= (lanes >> lane_of(rank) & 1) << rank;
    return ranks;
  }

  [[nodiscard]] coalesced_group split(bool side) const {
    const uint64_t chosen = __ballot_sync(lanes_, side);
    return coalesced_group(thread_group(kLanes, side ? chosen : lanes_ & ~chosen, side, 2));
  }
};

coalesced_group binary_partition(const coalesced_group &group, bool side);

template <unsigned kSize, class Parent = void> struct thread_block_tile : coalesced_group {
  static_assert(kSize != 0 && kSize <= 64 && (kSize & (kSize - 1)) == 0,
                "a tile's size is a power of two up to warpSize");

  explicit thread_block_tile(const thread_group &lanes) : coalesced_group(lanes) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<kSize, Other> &other) : coalesced_group(other) {}

  static constexpr unsigned num_threads() { return kSize; }
  static constexpr unsigned size() { return kSize; }
};

inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
inline thread_group this_thread() { return thread_group(thread_group::kLanes, __lanemask_eq()); }
inline coalesced_group coalesced_threads(int line = __builtin_LINE()) {
  return coalesced_group(thread_group(thread_group::kLanes, __activemask(line)));
}

inline thread_group tiled_partition(const thread_group &parent, unsigned size) {
  return parent.tile(size);
}
inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  return coalesced_group(parent.tile(size));
}
template <unsigned kSize, class Parent>
thread_block_tile<kSize, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<kSize, Parent>(parent.tile(kSize));
}

template <class Group> unsigned group_size(const Group &group) { return group.num_threads(); }
template <class Group> unsigned thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> bool is_valid(const Group &group) { return group.is_valid(); }
template <class Group> void sync(const Group &group) { group.sync(); }

} // namespace cooperative_groups
