// Runs a workgroup's lanes as fibers of one thread. One that blocks switches straight to the next.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cstdio>

#include "executor/lanes.hpp"
#include "platform/common/naps.h"

extern "C" {
__thread void *rocshmem_cpu_workgroup;
// rocshmem-cc binds a file-scope `extern __shared__` array to this name.
__attribute__((visibility("default"),
               aligned(128))) __thread char rocshmem_cpu_shared_bytes[RSM_CPU_SHARED_BYTES];
}

namespace rocshmem_detail::cpu {
namespace {

constexpr unsigned kBusy = UINT_MAX;

constexpr unsigned kBusyRoundsPerYield = 16;

template <class T, class Value> void show(T &field, Value value) {
  __atomic_store_n(&field, value, __ATOMIC_RELAXED);
}

template <class Visit> void for_each_bit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<unsigned>(__builtin_ctzll(bits)));
}

class Workgroup {
public:
  void run(const rsm_cpu_closure &kernel, rsm_cpu_pulse &pulse) {
    kernel_ = &kernel;
    pulse_ = &pulse;
    width_ = static_cast<unsigned>(warpSize);
    size_ = live_ = blockDim.x * blockDim.y * blockDim.z;
    for (unsigned first = 0; first < size_; first += width_)
      waves_[first / width_] = {~uint64_t{0} >> (64 - std::min(width_, size_ - first)), 0, 0, 0};
    if (rocshmem_cpu_shuffle_seed != 0) {
      static std::atomic<uint64_t> workgroups_run;
      ready_.shuffle(Dice(rocshmem_cpu_shuffle_seed).roll() + workgroups_run++);
      begin_holding(kernel);
    }
    for (unsigned lane = 0, z = 0; z < blockDim.z; ++z)
      for (unsigned y = 0; y < blockDim.y; ++y)
        for (unsigned x = 0; x < blockDim.x; ++x, ++lane) {
          lanes_[lane] = {};
          lanes_[lane].index = {x, y, z};
          ready_.add(lane);
        }
    leave(host_);
    if (rocshmem_cpu_shuffle_seed != 0)
      await_held_transfers();
  }

  Lane &running() { return lanes_[current_]; }

  int barrier(bool vote) {
    wave().at_barrier |= bit();
    ++at_barrier_;
    ++running().barriers;
    running().transfers = 0;
    votes_ += vote;
    block();
    return barrier_result_;
  }

  rsm_cpu_tally vote(uint64_t value, unsigned from_lane, uint64_t mask, int line) {
    Lane &lane = running();
    lane.value = value;
    lane.from_lane = from_lane;
    lane.mask = (mask & bit()) != 0 ? mask : 0;
    lane.line = line;
    wave().voting |= bit();
    if (lane.mask != 0)
      settle_masked(lane.mask);
    block();
    return lane.tally;
  }

  // Unlike a vote it waits for no lane, so one that polls cannot hold it up.
  uint64_t gather(int place) {
    Lane &lane = running();
    lane.line = place;
    wave().gathering |= bit();
    ready_.add(current_);
    leave(*lane.fiber);
    if ((wave().gathering & bit()) != 0) {
      uint64_t crowd = 0;
      for_each_bit(wave().gathering, [&](unsigned other) {
        crowd |= uint64_t{wave_lane(other).line == place} << other;
      });
      for_each_bit(crowd, [&](unsigned other) { wave_lane(other).mask = crowd; });
      wave().gathering &= ~crowd;
    }
    return lane.mask;
  }

  // `tries` is kBusy from a lane that may be working rather than waiting.
  void yield(unsigned tries) {
    saw_busy_ |= tries == kBusy;
    fewest_tries_ = std::min(fewest_tries_, tries);
    show(pulse_->activity, tries == kBusy ? RSM_CPU_POLLS : RSM_CPU_WAITS);
    if (++yields_ > ready_.count())
      rest();
    ready_.add(current_);
    leave(*running().fiber);
  }

private:
  Wave &wave() { return waves_[current_ / width_]; }
  Lane &wave_lane(unsigned place) { return lanes_[current_ - current_ % width_ + place]; }
  [[nodiscard]] uint64_t bit() const { return uint64_t{1} << current_ % width_; }

  void start_round() {
    yields_ = 0;
    saw_busy_ = false;
    fewest_tries_ = kBusy;
  }

  // Every lane that can run has yielded in turn, so what they need must come from another thread.
  void rest() {
    if (!saw_busy_ || ++busy_rounds_ % kBusyRoundsPerYield == 0) {
      rsm_cpu_admit_workgroup();
      const auto now = std::chrono::steady_clock::now();
      if (saw_busy_ || fewest_tries_ <= tries_at_last_rest_)
        waiting_since_ = now;
      tries_at_last_rest_ = fewest_tries_;
      rsm_rest(std::chrono::duration_cast<std::chrono::microseconds>(now - waiting_since_).count());
    }
    start_round();
  }

  void check_wave_call(unsigned first) {
    check_group_call(lanes_, waves_, first, std::min(first + width_, size_), false);
  }

  void finish_vote(uint64_t active) {
    if (rocshmem_cpu_checks && active == wave().live)
      check_wave_call(current_ - current_ % width_);
    uint64_t ballot = 0;
    for_each_bit(active,
                 [&](unsigned place) { ballot |= uint64_t{wave_lane(place).value != 0} << place; });
    for_each_bit(active, [&](unsigned place) {
      Lane &lane = wave_lane(place);
      const bool present = lane.from_lane < width_ && (active >> lane.from_lane & 1) != 0;
      lane.tally = {present ? wave_lane(lane.from_lane).value : lane.value, ballot, active};
      ready_.add(current_ - current_ % width_ + place);
    });
    wave().voting &= ~active;
  }

  bool settle_masked(uint64_t mask) {
    const uint64_t members = mask & wave().live;
    if ((members & ~wave().voting) != 0)
      return false;
    bool agreed = true;
    for_each_bit(members, [&](unsigned place) {
      agreed &= (wave_lane(place).mask & wave().live) == members;
    });
    if (agreed)
      finish_vote(members);
    return agreed;
  }

  // No lane of the wave can run. Those at the earliest line go first, as if inside a branch.
  void settle_divergent() {
    uint64_t earliest = 0;
    int line = INT_MAX;
    for (uint64_t rest = wave().voting; rest != 0; rest &= rest - 1) {
      const Lane &lane = wave_lane(static_cast<unsigned>(__builtin_ctzll(rest)));
      if (lane.mask != 0 && settle_masked(lane.mask))
        return;
      if (lane.mask == 0 && lane.line <= line) {
        earliest = (lane.line == line ? earliest : 0) | (rest & -rest);
        line = lane.line;
      }
    }
    finish_vote(earliest);
  }

  void open_barrier() {
    if (rocshmem_cpu_checks)
      check_group_call(lanes_, waves_, 0, size_, true);
    barrier_result_ = votes_;
    votes_ = 0;
    at_barrier_ = 0;
    for (unsigned first = 0; first < size_; first += width_) {
      Wave &each = waves_[first / width_];
      for_each_bit(each.at_barrier, [&](unsigned place) { ready_.add(first + place); });
      each.at_barrier = 0;
    }
  }

  // The current lane has blocked or ended, which may be all that others were waiting for.
  void settle() {
    start_round();
    show(pulse_->activity, RSM_CPU_WORKS);
    const Wave &own = wave();
    if (own.voting != 0 && (own.voting | own.at_barrier) == own.live)
      settle_divergent();
    if (live_ > 0 && at_barrier_ == live_)
      open_barrier();
  }

  void block() {
    settle();
    leave(*running().fiber);
  }

  Fiber &choose_next() {
    if (ready_.count() == 0)
      return live_ == 0 ? host_ : deadlock();
    current_ = ready_.take(pulse_->activity == RSM_CPU_WAITS);
    show(pulse_->turns, pulse_->turns + 1);
    show(pulse_->lane, current_);
    show(pulse_->ready, ready_.count());
    threadIdx = running().index;
    if (running().fiber == nullptr)
      running().fiber = &fibers_.take(run_lanes);
    return *running().fiber;
  }

  void leave(Fiber &from) {
    Fiber &next = choose_next();
    if (&next != &from)
      from.switch_to(next);
  }

  [[noreturn]] Fiber &deadlock() {
    for (unsigned first = 0; first < size_; first += width_)
      check_wave_call(first);
    check_group_call(lanes_, waves_, 0, size_, true);
    char problem[400];
    snprintf(problem, sizeof problem,
             "block (%u, %u, %u) is stuck: %u threads wait in a barrier or _wg call, and %u in a "
             "wave operation or _wave call that "
             "needs other lanes. Make every thread of the wave or block reach the same call; "
             "ROCSHMEM_CHECK=1 names a rocSHMEM call and its threads.",
             blockIdx.x, blockIdx.y, blockIdx.z, at_barrier_, live_ - at_barrier_);
    rocshmem_cpu_fail("the CPU executor", problem);
  }

  // A fiber goes on to the next lane when one ends, so a kernel that never blocks needs one stack.
  static void run_lanes(context::transfer_t from) {
    Fiber::arrive(from, nullptr);
    Workgroup &self = *static_cast<Workgroup *>(rocshmem_cpu_workgroup);
    for (Fiber &fiber = *self.running().fiber;;) {
      self.kernel_->run(self.kernel_->data);
      if (self.running().gets_to_stack)
        forget_gets_to_stack(self.running());
      self.wave().live &= ~self.bit();
      --self.live_;
      self.settle();
      self.fibers_.give_back(fiber);
      self.leave(fiber);
    }
  }

  const rsm_cpu_closure *kernel_ = nullptr;
  unsigned width_ = 0, size_ = 0, live_ = 0, current_ = 0;
  rsm_cpu_pulse *pulse_ = nullptr;
  unsigned at_barrier_ = 0;
  int votes_ = 0, barrier_result_ = 0;
  unsigned yields_ = 0, fewest_tries_ = kBusy, busy_rounds_ = 0;
  bool saw_busy_ = false;
  unsigned tries_at_last_rest_ = kBusy; // more than now, if a new wait has begun
  std::chrono::steady_clock::time_point waiting_since_;
  ReadyLanes ready_;
  Wave waves_[kMaxLanes / 32] = {};
  Lane lanes_[kMaxLanes] = {};
  Fiber host_;
  FiberPool fibers_;
};

Workgroup &this_workgroup() {
  if (rocshmem_cpu_workgroup == nullptr)
    rocshmem_cpu_fail(
        "the CPU executor",
        "host code called a device function that needs a wave or block. Call it from a kernel.");
  return *static_cast<Workgroup *>(rocshmem_cpu_workgroup);
}

} // namespace

Lane &this_lane() { return this_workgroup().running(); }

} // namespace rocshmem_detail::cpu

using rocshmem_detail::cpu::this_workgroup;

void rsm_cpu_run_workgroup(const rsm_cpu_closure *kernel, rsm_cpu_pulse *pulse) {
  // The executor's threads last as long as the process.
  static thread_local auto *const workgroup = new rocshmem_detail::cpu::Workgroup;
  rocshmem_cpu_workgroup = workgroup;
  workgroup->run(*kernel, *pulse);
  rocshmem_cpu_workgroup = nullptr;
}

void *rocshmem_cpu_dynamic_shared() { return rocshmem_cpu_shared_bytes; }

int rocshmem_cpu_barrier(int vote) { return this_workgroup().barrier(vote != 0); }

rsm_cpu_tally rocshmem_cpu_vote(uint64_t value, unsigned from_lane, uint64_t mask, int line) {
  return this_workgroup().vote(value, from_lane, mask, line);
}

uint64_t rocshmem_cpu_gather(int place) { return this_workgroup().gather(place); }

void rocshmem_cpu_pause(unsigned tries) {
  if (rocshmem_cpu_workgroup != nullptr)
    this_workgroup().yield(tries);
}

void rocshmem_cpu_yield() { rocshmem_cpu_pause(rocshmem_detail::cpu::kBusy); }
