// With ROCSHMEM_CPU_SHUFFLE, delays puts and non-blocking gets, and then delivers them in the worst
// order that the program's fences allow. A missing fence or quiet then shows as stale data.
//
//   issued:     put A   put B   fence   put C   put D       (all to one PE)
//   delivered:  B, a pause, A, then D, C                    (never C or D before A or B)
//
// 1. A lane adds its transfer to the process's store. A blocking put's source is copied at once.
// 2. A fence only raises a counter, which each later transfer records.
// 3. A quiet delivers everything. An atomic delivers the puts to its PE that it must follow.
// 4. A delivery thread handles the rest, in periods: it sleeps, and then delivers everything.
// 5. A workgroup ends only when all its transfers have been delivered.
//
// Each delivery pauses several times, so that a peer can see a flag ahead of its data.
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "executor/lanes.hpp"
#include "executor/preemption.h"
#include "platform/common/whole_copy.h"

namespace rocshmem_detail::cpu {
namespace {

// When the store exceeds either limit, everything is delivered.
constexpr size_t kMostTransfers = 16384;
constexpr size_t kMostPackedBytes = 64 << 20;

// A peer that sleeps in its wait sees a flag ahead of its data only during a long pause. A slow
// period has long pauses. A kernel's first kSlowPeriods are slow, and then ever fewer, down to one
// in kRarestSlowPeriod, so that a long run stays quick.
constexpr unsigned kSlowPeriods = 3, kRarestSlowPeriod = 256;
constexpr unsigned kLongestPauseUs = 20000, kQuickPauseUs = 50;

void copy(const rsm_shape &shape, char *to, const char *from, int levels = RSM_MAX_LEVELS) {
  if (levels > 0) {
    const rsm_level &level = shape.levels[levels - 1];
    for (ptrdiff_t i = 0; i < static_cast<ptrdiff_t>(level.count); ++i)
      copy(shape, to + i * level.dest, from + i * level.source, levels - 1);
  } else {
    rsm_copy_untorn(to, from, shape.run);
  }
}

// Copies the transfer's source into `packed`, and makes the transfer read from there. Gives false
// if the source is too large.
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

// An OS thread that runs workgroups.
struct Issuer {
  const void *kernel = nullptr;
  size_t undelivered = 0; // The store's lock guards it.
};

thread_local Issuer this_issuer;

struct Delayed {
  rsm_cpu_transfer transfer;
  std::vector<char> packed;
  Issuer *issuer;
  int wave;             // or kEveryWave
  uint64_t position;    // how far its lane had come through the kernel
  const Lane *stack_of; // the lane whose stack a get fills
  uint64_t fences;      // how many fences came before it

  static constexpr int kEveryWave = -1;
  [[nodiscard]] bool is_put() const { return transfer.kind != RSM_CPU_GET_NBI; }
};

// A transfer's sort key. Transfers are delivered peer by peer, for each peer fence by fence, and
// between two fences by falling priority.
struct Delivery {
  uint64_t number; // its key in the store
  int pe;
  uint64_t fences, priority, peer_priority;

  [[nodiscard]] auto key() const { return std::tuple(~peer_priority, pe, fences, ~priority); }
  bool operator<(const Delivery &other) const { return key() < other.key(); }
};

// The delayed transfers. There is one store for the process, because a fence or quiet covers
// whatever its PE has issued before it.
class Store {
  using Lock = std::unique_lock<std::mutex>;
  using Transfers = std::map<uint64_t, Delayed>;

public:
  void add(Delayed delayed, bool deliver_now) {
    Lock lock(mutex_);
    delayed.fences = fences_;
    ++delayed.issuer->undelivered;
    packed_bytes_ += delayed.packed.size();
    transfers_.emplace(issued_++, std::move(delayed));
    if (pause_us_ == 0)
      begin_period(this_issuer.kernel);
    if (deliver_now || transfers_.size() > kMostTransfers || packed_bytes_ > kMostPackedBytes)
      deliver(lock, everything);
  }

  void fence() {
    const Lock lock(mutex_);
    ++fences_;
  }

  void deliver_all() {
    Lock lock(mutex_);
    deliver(lock, everything);
  }

  void deliver_before_atomic(int pe, int wave) {
    Lock lock(mutex_);
    deliver(lock, [&](const Delayed &delayed) {
      const bool of_wave = delayed.issuer == &this_issuer &&
                           (delayed.wave == wave || delayed.wave == Delayed::kEveryWave);
      return delayed.is_put() && delayed.transfer.pe == pe && (of_wave || delayed.fences < fences_);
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
    issuer_done_.wait(lock, [] { return this_issuer.undelivered == 0; });
  }

private:
  static bool everything(const Delayed & /*delayed*/) { return true; }

  // Chooses the length of the next period's pauses, and wakes the delivery thread.
  void begin_period(const void *kernel) {
    unsigned &periods = periods_[kernel];
    periods = std::min(periods + 1, kSlowPeriods * kRarestSlowPeriod);
    slow_ = random_.below(periods) < kSlowPeriods;
    pause_us_ = slow_ ? kLongestPauseUs / std::min(periods, kSlowPeriods + 1)
                      : 1 + random_.below(kQuickPauseUs);
    if (!has_thread_ && !rsm_start_thread(nullptr, run_periods, this, "hip-delivery"))
      rocshmem_cpu_fail("the CPU executor",
                        "cannot start the thread of ROCSHMEM_CPU_SHUFFLE. Raise `ulimit -u`.");
    has_thread_ = true;
    period_begun_.notify_one();
  }

  static void *run_periods(void *store) {
    Store &self = *static_cast<Store *>(store);
    for (Lock lock(self.mutex_);;) {
      self.period_begun_.wait(lock, [&] { return self.pause_us_ != 0; });
      self.pause(lock);
      self.deliver(lock, everything);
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

  // Sorts the chosen transfers, together with the puts that a fence orders before them. In a slow
  // period, what came last in the program goes first, because that is likely to be a flag. In a
  // quick period the order is random.
  template <class Chosen> std::vector<Delivery> delivery_order(Chosen chosen) {
    struct Peer {
      uint64_t fences = 0, priority = 0; // the maxima over the transfers taken so far
    };
    std::map<int, Peer> peers;
    std::vector<Delivery> order;
    for (auto each = transfers_.rbegin(); each != transfers_.rend(); ++each) {
      const Delayed &delayed = each->second;
      const int pe = delayed.is_put() ? delayed.transfer.pe : -1;
      const uint64_t fences = delayed.is_put() ? delayed.fences : 0; // No fence orders a get.
      Peer &peer = peers[pe];
      if (!chosen(delayed) && fences >= peer.fences)
        continue;
      const uint64_t priority =
          slow_ ? delayed.position << 16 | random_.below(1 << 16) : random_.next();
      peer = {std::max(peer.fences, fences), std::max(peer.priority, priority)};
      order.push_back({each->first, pe, fences, priority, 0});
    }
    for (Delivery &delivery : order)
      delivery.peer_priority = peers[delivery.pe].priority;
    std::sort(order.begin(), order.end());
    return order;
  }

  // Pauses after the first transfer, and then whenever half of the rest have been delivered.
  template <class Chosen> void deliver(Lock &lock, Chosen chosen) {
    const std::vector<Delivery> order = delivery_order(chosen);
    size_t left = order.size();
    size_t pause_at = left - 1;
    for (const Delivery &delivery : order) {
      // Another thread may have delivered it during a pause.
      if (const auto found = transfers_.find(delivery.number); found != transfers_.end()) {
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

  void remove(Transfers::iterator entry) {
    packed_bytes_ -= entry->second.packed.size();
    if (--entry->second.issuer->undelivered == 0)
      issuer_done_.notify_all();
    transfers_.erase(entry);
  }

  std::mutex mutex_;
  std::condition_variable period_begun_, issuer_done_;
  Transfers transfers_; // by order of issue
  uint64_t issued_ = 0, fences_ = 0;
  size_t packed_bytes_ = 0;
  std::map<const void *, unsigned> periods_; // by kernel
  unsigned pause_us_ = 0;                    // 0 between periods
  bool slow_ = false, has_thread_ = false;
  Random random_{rocshmem_cpu_shuffle_seed};
};

// The store is never destroyed, because the delivery thread lasts as long as the process.
Store &store() {
  static auto *const only = new Store;
  return *only;
}

int this_wave() {
  return static_cast<int>(threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) /
         warpSize;
}

} // namespace

void begin_delaying(const rsm_cpu_closure &kernel) { this_issuer.kernel = kernel.identity; }

void forget_gets_to_stack(const Lane &ended) { store().forget(ended); }

void await_delayed_transfers() { store().await_own(); }

} // namespace rocshmem_detail::cpu

using namespace rocshmem_detail::cpu;

void rocshmem_cpu_delay(const rsm_cpu_transfer *transfer, unsigned group_size) {
  const InExecutor inside;
  Lane &lane = this_lane();
  const uint64_t position = uint64_t{lane.barriers} << 24 | ++lane.transfers % (1U << 24);
  if (transfer == nullptr)
    return;
  const int wave = group_size > static_cast<unsigned>(warpSize) ? Delayed::kEveryWave : this_wave();
  Delayed delayed{*transfer, {}, &this_issuer, wave, position, nullptr, 0};
  // A source on the stack is copied too: its lane may end before another lane's quiet.
  const bool needs_copy =
      transfer->kind == RSM_CPU_PUT || (delayed.is_put() && lane.fiber->holds(transfer->from));
  if (!delayed.is_put() && lane.fiber->holds(transfer->to)) {
    delayed.stack_of = &lane;
    lane.has_gets_to_stack = true;
  }
  const bool deliver_now = needs_copy && !pack(delayed.transfer, delayed.packed);
  store().add(std::move(delayed), deliver_now);
}

void rocshmem_cpu_fence_delayed() {
  const InExecutor inside;
  store().fence();
}

void rocshmem_cpu_deliver_all() {
  const InExecutor inside;
  store().deliver_all();
}

void rocshmem_cpu_deliver_before_atomic(int pe) {
  const InExecutor inside;
  store().deliver_before_atomic(pe, this_wave());
}
