// In a shuffled run, puts and non-blocking gets wait here until something completes them, or until
// a courier thread does. They then land in as harmful an order as the program's fences allow.
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "executor/lanes.hpp"
#include "platform/common/whole_copy.h"

namespace rocshmem_detail::cpu {
namespace {

// Past either, everything lands.
constexpr size_t kMostTransfers = 16384;
constexpr size_t kMostPackedBytes = 64 << 20;

// Only a long pause lets a peer that naps see a flag ahead of its data. A kernel's first periods
// have them, and then ever fewer, so that a long run stays quick.
constexpr unsigned kSlowPeriods = 3, kRarestSlowPeriod = 256;
constexpr unsigned kLongestPauseUs = 20000, kQuickPauseUs = 50;

void copy(const rsm_shape &shape, char *to, const char *from, int levels = RSM_MAX_LEVELS) {
  if (levels > 0) {
    const rsm_level &level = shape.levels[levels - 1];
    for (ptrdiff_t i = 0; i < static_cast<ptrdiff_t>(level.count); ++i)
      copy(shape, to + i * level.dest, from + i * level.source, levels - 1);
  } else {
    rsm_copy_whole(to, from, shape.run);
  }
}

// Takes the transfer's source into `packed`, and has it come from there. False if it is too large.
bool pack(rsm_cpu_transfer &transfer, std::vector<char> &packed) {
  rsm_shape packing = transfer.shape;
  size_t bytes = transfer.shape.run;
  for (rsm_level &level : packing.levels) {
    level.dest = static_cast<ptrdiff_t>(bytes);
    bytes *= level.count;
  }
  if (bytes > kMostPackedBytes)
    return false;
  packed.resize(bytes);
  copy(packing, packed.data(), transfer.from);
  transfer.from = packed.data();
  for (int i = 0; i < RSM_MAX_LEVELS; ++i)
    transfer.shape.levels[i].source = packing.levels[i].dest;
  return true;
}

struct Issuer {
  const void *kernel = nullptr;
  size_t held = 0; // under the store's lock
};

thread_local Issuer this_issuer;

struct Held {
  rsm_cpu_transfer transfer;
  std::vector<char> packed;
  Issuer *issuer;
  int wave;             // or kEveryWave
  uint64_t progress;    // of its lane through the kernel
  const Lane *stack_of; // the lane whose stack a get fills
  uint64_t fences;      // how many came before it

  static constexpr int kEveryWave = -1;
  [[nodiscard]] bool is_put() const { return transfer.kind != RSM_CPU_GET_NBI; }
};

// A transfer's place in the order of landing: peer by peer, and for each, fence by fence.
struct Place {
  uint64_t number;
  int pe;
  uint64_t fences, haste, peer_haste;

  [[nodiscard]] auto key() const { return std::tuple(~peer_haste, pe, fences, ~haste); }
  bool operator<(const Place &other) const { return key() < other.key(); }
};

// One for the process, since a fence or quiet covers whatever its PE has issued before it.
class Store {
  using Lock = std::unique_lock<std::mutex>;
  using Transfers = std::map<uint64_t, Held>;

public:
  void add(Held held, bool must_land) {
    Lock lock(mutex_);
    held.fences = fences_;
    ++held.issuer->held;
    packed_bytes_ += held.packed.size();
    transfers_.emplace(issued_++, std::move(held));
    if (pause_us_ == 0)
      begin_period(this_issuer.kernel);
    if (must_land || transfers_.size() > kMostTransfers || packed_bytes_ > kMostPackedBytes)
      land(lock, everything);
  }

  void fence() {
    const Lock lock(mutex_);
    ++fences_;
  }

  void land_all() {
    Lock lock(mutex_);
    land(lock, everything);
  }

  void land_before_atomic(int pe, int wave) {
    Lock lock(mutex_);
    land(lock, [&](const Held &held) {
      const bool of_wave =
          held.issuer == &this_issuer && (held.wave == wave || held.wave == Held::kEveryWave);
      return held.is_put() && held.transfer.pe == pe && (of_wave || held.fences < fences_);
    });
  }

  void forget(const Lane &lane) {
    const Lock lock(mutex_);
    for (auto next = transfers_.begin(); next != transfers_.end();)
      if (const auto each = next++; each->second.stack_of == &lane)
        remove(each);
  }

  void await_own() {
    Lock lock(mutex_);
    issuer_done_.wait(lock, [] { return this_issuer.held == 0; });
  }

private:
  static bool everything(const Held & /*held*/) { return true; }

  // A period lasts until the courier has paused, and then landed all that it found.
  void begin_period(const void *kernel) {
    unsigned &periods = periods_[kernel];
    periods = std::min(periods + 1, kSlowPeriods * kRarestSlowPeriod);
    slow_ = dice_.below(periods) < kSlowPeriods;
    pause_us_ = slow_ ? kLongestPauseUs / std::min(periods, kSlowPeriods + 1)
                      : 1 + dice_.below(kQuickPauseUs);
    if (!has_courier_ && !rsm_start_thread(nullptr, deliver, this, "hip-courier"))
      rocshmem_cpu_fail("the CPU executor",
                        "cannot start the thread of ROCSHMEM_CPU_SHUFFLE. Raise `ulimit -u`.");
    has_courier_ = true;
    period_begun_.notify_one();
  }

  static void *deliver(void *store) {
    Store &self = *static_cast<Store *>(store);
    for (Lock lock(self.mutex_);;) {
      self.period_begun_.wait(lock, [&] { return self.pause_us_ != 0; });
      self.pause(lock);
      self.land(lock, everything);
      self.pause_us_ = 0;
      if (!self.transfers_.empty())
        self.begin_period(self.transfers_.rbegin()->second.issuer->kernel);
    }
  }

  void pause(Lock &lock) {
    const unsigned microseconds = pause_us_;
    lock.unlock();
    usleep(microseconds);
    lock.lock();
  }

  // The chosen transfers, and the puts that a fence has set ahead of those. A slow period takes
  // first what came last in the program, as a flag does; any other takes a random one.
  template <class Chosen> std::vector<Place> landing_order(Chosen chosen) {
    struct Peer {
      uint64_t fences = 0, haste = 0; // the most of any taken so far
    };
    std::map<int, Peer> peers;
    std::vector<Place> order;
    for (auto each = transfers_.rbegin(); each != transfers_.rend(); ++each) {
      const Held &held = each->second;
      const int pe = held.is_put() ? held.transfer.pe : -1;
      const uint64_t fences = held.is_put() ? held.fences : 0; // none orders a get
      Peer &peer = peers[pe];
      if (!chosen(held) && fences >= peer.fences)
        continue;
      const uint64_t haste = slow_ ? held.progress << 16 | dice_.below(1 << 16) : dice_.roll();
      peer = {std::max(peer.fences, fences), std::max(peer.haste, haste)};
      order.push_back({each->first, pe, fences, haste, 0});
    }
    for (Place &place : order)
      place.peer_haste = peers[place.pe].haste;
    std::sort(order.begin(), order.end());
    return order;
  }

  // It pauses after the first, and then whenever half of the rest have landed.
  template <class Chosen> void land(Lock &lock, Chosen chosen) {
    const std::vector<Place> order = landing_order(chosen);
    size_t left = order.size();
    size_t pause_at = left - 1;
    for (const Place &place : order) {
      // Another thread may have landed it during a pause.
      if (const auto found = transfers_.find(place.number); found != transfers_.end()) {
        const rsm_cpu_transfer &transfer = found->second.transfer;
        __atomic_thread_fence(__ATOMIC_RELEASE); // Pairs with the acquire that ends every wait.
        copy(transfer.shape, transfer.to, transfer.from);
        remove(found);
      }
      --left;
      if (left == pause_at && left > 0) {
        pause(lock);
        pause_at /= 2;
      }
    }
  }

  void remove(Transfers::iterator place) {
    packed_bytes_ -= place->second.packed.size();
    if (--place->second.issuer->held == 0)
      issuer_done_.notify_all();
    transfers_.erase(place);
  }

  std::mutex mutex_;
  std::condition_variable period_begun_, issuer_done_;
  Transfers transfers_; // by order of issue
  uint64_t issued_ = 0, fences_ = 0;
  size_t packed_bytes_ = 0;
  std::map<const void *, unsigned> periods_; // by kernel
  unsigned pause_us_ = 0;                    // 0 between periods
  bool slow_ = false, has_courier_ = false;
  Dice dice_{rocshmem_cpu_shuffle_seed};
};

// The courier lasts as long as the process.
Store &store() {
  static auto *const only = new Store;
  return *only;
}

int this_wave() {
  return static_cast<int>(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) /
         warpSize;
}

} // namespace

void begin_holding(const rsm_cpu_closure &kernel) { this_issuer.kernel = kernel.identity; }

void forget_gets_to_stack(const Lane &ended) { store().forget(ended); }

void await_held_transfers() { store().await_own(); }

} // namespace rocshmem_detail::cpu

using namespace rocshmem_detail::cpu;

void rocshmem_cpu_hold(const rsm_cpu_transfer *transfer, unsigned group_size) {
  Lane &lane = this_lane();
  const uint64_t progress = uint64_t{lane.barriers} << 24 | ++lane.transfers % (1U << 24);
  if (transfer == nullptr)
    return;
  const int wave = group_size > static_cast<unsigned>(warpSize) ? Held::kEveryWave : this_wave();
  Held held{*transfer, {}, &this_issuer, wave, progress, nullptr, 0};
  // A lane may end, and its stack go, while another has still to quiet for it.
  const bool needs_copy =
      transfer->kind == RSM_CPU_PUT || (held.is_put() && lane.fiber->holds(transfer->from));
  if (!held.is_put() && lane.fiber->holds(transfer->to)) {
    held.stack_of = &lane;
    lane.gets_to_stack = true;
  }
  const bool must_land = needs_copy && !pack(held.transfer, held.packed);
  store().add(std::move(held), must_land);
}

void rocshmem_cpu_order_held() { store().fence(); }

void rocshmem_cpu_land_held() { store().land_all(); }

void rocshmem_cpu_land_before_atomic(int pe) { store().land_before_atomic(pe, this_wave()); }
