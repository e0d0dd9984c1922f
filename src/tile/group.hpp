// The groups of threads that make a call together: a thread, a wave, a workgroup or a grid. Each
// operation is written once, as a template over a group.
#pragma once

#include <rocshmem/detail/platform/device.hpp>
#include <type_traits>

namespace rocshmem_detail {

// Says what a lane does of some work: it is number `lane` of `lanes` that take turns with the
// units. The work may first be cut into `parts` equal parts, of which these lanes do only `part`.
struct Share {
  unsigned lane, lanes;
  unsigned part = 0, parts = 1;
};

struct Thread {
  static constexpr bool kAlone = true, kWholeWorkgroup = false;
  static RSM_INLINE unsigned lane() { return 0; }
  static RSM_INLINE unsigned size() { return 1; }
  static RSM_INLINE void sync() {}
  static RSM_INLINE bool any(bool value) { return value; }
  static RSM_INLINE uint64_t from_first_lane(uint64_t value) { return value; }
  static RSM_INLINE Share share() { return {0, 1}; }
};

struct Workgroup {
  static constexpr bool kAlone = false, kWholeWorkgroup = true;
  static RSM_INLINE unsigned lane() {
    const dim3 dims = platform::block_dim();
    return threadIdx.x + dims.x * (threadIdx.y + dims.y * threadIdx.z);
  }
  static RSM_INLINE unsigned size() {
    const dim3 dims = platform::block_dim();
    return dims.x * dims.y * dims.z;
  }
  static RSM_INLINE void sync() { platform::workgroup_sync(); }
  static RSM_INLINE bool any(bool value) { return platform::workgroup_any(value, lane(), size()); }
  static RSM_INLINE Share share() { return {lane(), size()}; }

  static RSM_INLINE uint64_t from_first_lane(uint64_t value) {
    RSM_WORKGROUP_LOCAL uint64_t first;
    if (lane() == 0)
      first = value;
    sync();
    value = first;
    sync();
    return value;
  }
};

struct Wave {
  static constexpr bool kAlone = false, kWholeWorkgroup = false;
  static RSM_INLINE unsigned lane() { return Workgroup::lane() & (platform::wave_size() - 1); }

  // A workgroup's last wave may be short.
  static RSM_INLINE unsigned size() {
    const unsigned rest = Workgroup::size() - (Workgroup::lane() - lane());
    return rest < platform::wave_size() ? rest : platform::wave_size();
  }

  static RSM_INLINE void sync() { platform::wave_sync(size()); }
  static RSM_INLINE Share share() { return {lane(), size()}; }

  static RSM_INLINE bool any(bool value) {
    sync();
    return platform::wave_any(value, size());
  }

  static RSM_INLINE uint64_t from_first_lane(uint64_t value) {
    const uint64_t high = platform::wave_first(static_cast<uint32_t>(value >> 32), size());
    return high << 32 | platform::wave_first(static_cast<uint32_t>(value), size());
  }
};

// The grid of a stream call, or of a program's _grid call. Its workgroups share the data, but
// sync() and any() cover only one workgroup.
struct Grid : Workgroup {
  static RSM_INLINE unsigned workgroup() {
    return blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  }
  static RSM_INLINE unsigned workgroups() { return gridDim.x * gridDim.y * gridDim.z; }
  static RSM_INLINE Share share() { return {workgroup() * size() + lane(), workgroups() * size()}; }

  // What a collective must know about its launch. begin_grid_call() sets it in each workgroup.
  struct Launch {
    bool is_stream_call; // The kernel does nothing before the collective.
    // Workgroups other than the first may leave without doing any work, so that none can be
    // assigned in advance; see coll/stream/residency.h.
    bool may_leave_early;
    bool is_light;        // It admits the stream's next launch at once; see rma/kernel_call.h.
    bool ends_kernel;     // The kernel has nothing to do after the collective.
    bool may_follow_stop; // The job can outlive a failure; see start_kernel() in rma/kernel_call.h.
  };

  static RSM_INLINE Launch &launch() {
    RSM_WORKGROUP_LOCAL Launch value;
    return value;
  }

  // True in the last workgroup to call, which also zeroes `finished`. Each workgroup must call
  // gather_stores() first.
  static RSM_INLINE bool finishes_last(uint32_t *finished) {
    return workgroups() == 1 || any(lane() == 0 && counts_last(finished));
  }

private:
  static RSM_INLINE bool counts_last(uint32_t *finished) {
    // Pairs with the acquire below, in the last workgroup. That workgroup's next release then
    // publishes the whole grid's stores to the peers.
    platform::release_to_device();
    if (platform::fetch_add(finished, 1U) + 1 < workgroups())
      return false;
    platform::acquire();
    platform::store_relaxed(finished, 0U);
    return true;
  }
};

// The largest part of a group that can synchronise: a workgroup for a grid, and else the group.
template <class Group>
using Local = std::conditional_t<std::is_same_v<Group, Grid>, Workgroup, Group>;

// Synchronises the group. Afterwards, a release by any one lane covers what every lane has stored.
template <class Group> RSM_INLINE void gather_stores() {
  platform::complete_stores();
  Group::sync();
}

// Calls `visit(i)` in one lane of the group, for each i below `count`.
template <class Group, class Visit> RSM_INLINE void spread_over(int count, Visit visit) {
  RSM_NO_UNROLL
  for (auto i = static_cast<int>(Group::lane()); i < count; i += static_cast<int>(Group::size()))
    visit(i);
}

} // namespace rocshmem_detail
