// Runs one workgroup on one OS thread. Each lane is a fiber, and runs until it blocks, yields or
// ends. It then switches straight to the next ready lane: there is no scheduler fiber.
//
//     .------------ yields: an atomic, a fence or a tick -----------.
//     v                                                             |
//   ready ------------------- its turn comes -------------------> running ----> ended
//     ^                                                             |
//     '--- the last lane arrives --- blocked <--- a barrier or a wave operation
//
// - A barrier opens when every live lane has reached it.
// - A wave operation with a mask completes when every live lane of the mask has reached it.
// - A wave operation without a mask waits until no lane of its wave can run. The lanes at the
//   lowest source line then complete it together, which imitates divergence on a GPU.
// - When every ready lane has yielded once, the thread gives up its core for a while.
// - If live lanes remain and none is ready, the process ends with a report of the deadlock.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cstdio>

#include "executor/lanes.hpp"
#include "executor/preemption.h"

extern "C" {
__thread void *rocshmem_cpu_workgroup;
// rocshmem-cc binds a file-scope `extern __shared__` array to this name.
__attribute__((visibility("default"),
               aligned(128))) __thread char rocshmem_cpu_shared_bytes[RSM_CPU_SHARED_BYTES];
}

namespace rocshmem_detail::cpu {
namespace {

// The `tries` of a lane that yields outside a wait, and so may be doing useful work.
constexpr unsigned kBusy = UINT_MAX;

// In a round, every ready lane yields once. With a busy lane, one round in this many backs off.
constexpr unsigned kBusyRoundsPerBackOff = 16;

template <class T, class Value> void publish(T &field, Value value) {
  __atomic_store_n(&field, value, __ATOMIC_RELAXED);
}

template <class Visit> void for_each_bit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<unsigned>(__builtin_ctzll(bits)));
}

class Workgroup {
public:
  void run(const rsm_cpu_closure &kernel, rsm_cpu_progress &progress) {
    kernel_ = &kernel;
    progress_ = &progress;
    width_ = static_cast<unsigned>(warpSize);
    size_ = live_ = blockDim.x * blockDim.y * blockDim.z;
    for (unsigned first = 0; first < size_; first += width_)
      waves_[first / width_] = {~uint64_t{0} >> (64 - std::min(width_, size_ - first)), 0, 0, 0};
    if (rocshmem_cpu_shuffle_seed != 0) {
      static std::atomic<uint64_t> workgroups_run;
      ready_.shuffle(Random(rocshmem_cpu_shuffle_seed).next() + workgroups_run++);
      begin_delaying(kernel);
    }
    for (unsigned lane = 0, z = 0; z < blockDim.z; ++z)
      for (unsigned y = 0; y < blockDim.y; ++y)
        for (unsigned x = 0; x < blockDim.x; ++x, ++lane) {
          lanes_[lane] = {};
          lanes_[lane].index = {x, y, z};
          ready_.add(lane);
        }
    switch_from(thread_fiber_);
    if (live_ > 0)
      drop_lanes();
    if (rocshmem_cpu_shuffle_seed != 0)
      await_delayed_transfers();
  }

  Lane &running() { return lanes_[current_]; }

  int barrier(bool vote) {
    wave().at_barrier |= bit();
    ++at_barrier_;
    ++running().barriers;
    running().transfers = 0;
    votes_ += vote;
    suspend();
    return barrier_result_;
  }

  rsm_cpu_vote_result vote(uint64_t value, unsigned from_lane, uint64_t mask, int line) {
    Lane &lane = running();
    lane.value = value;
    lane.from_lane = from_lane;
    lane.mask = (mask & bit()) != 0 ? mask : 0;
    lane.line = line;
    wave().voting |= bit();
    if (lane.mask != 0)
      try_masked_vote(lane.mask);
    suspend();
    return lane.result;
  }

  // Unlike a vote, this waits for no other lane, so a lane that polls cannot hold it up. The first
  // lane to resume forms the set for all that have reached the same call site.
  uint64_t active_lanes(int call_site) {
    Lane &lane = running();
    lane.line = call_site;
    wave().gathering |= bit();
    ready_.add(current_);
    switch_from(*lane.fiber);
    if ((wave().gathering & bit()) != 0) {
      uint64_t together = 0;
      for_each_bit(wave().gathering, [&](unsigned other) {
        together |= uint64_t{wave_lane(other).line == call_site} << other;
      });
      for_each_bit(together, [&](unsigned other) { wave_lane(other).mask = together; });
      wave().gathering &= ~together;
    }
    return lane.mask;
  }

  void yield(unsigned tries) {
    saw_busy_ |= tries == kBusy;
    fewest_tries_ = std::min(fewest_tries_, tries);
    publish(progress_->activity, tries == kBusy ? RSM_CPU_POLLS : RSM_CPU_WAITS);
    if (++yields_ > ready_.count())
      back_off();
    ready_.add(current_);
    switch_from(*running().fiber);
  }

  [[noreturn]] void stop() {
    running().fiber->switch_to(thread_fiber_);
    __builtin_unreachable();
  }

private:
  // Forgets the lanes of a workgroup that has been stopped.
  void drop_lanes() {
    for (unsigned lane = 0; lane < size_; ++lane)
      if (lanes_[lane].has_gets_to_stack)
        forget_gets_to_stack(lanes_[lane]);
    ready_ = {};
    at_barrier_ = 0;
    votes_ = 0;
    start_round();
    fibers_.drop_all();
  }

  Wave &wave() { return waves_[current_ / width_]; }
  Lane &wave_lane(unsigned index) { return lanes_[current_ - current_ % width_ + index]; }
  [[nodiscard]] uint64_t bit() const { return uint64_t{1} << current_ % width_; }

  void start_round() {
    yields_ = 0;
    saw_busy_ = false;
    fewest_tries_ = kBusy;
  }

  // Every lane that can run has yielded in turn, so what they need must come from another thread.
  void back_off() {
    if (!saw_busy_ || ++busy_rounds_ % kBusyRoundsPerBackOff == 0) {
      rsm_cpu_allow_another_thread();
      const auto now = std::chrono::steady_clock::now();
      if (saw_busy_ || fewest_tries_ <= tries_at_last_back_off_)
        waiting_since_ = now;
      tries_at_last_back_off_ = fewest_tries_;
      rsm_back_off(
          std::chrono::duration_cast<std::chrono::microseconds>(now - waiting_since_).count());
    }
    start_round();
  }

  void check_wave_call(unsigned first) {
    compare_group_calls(lanes_, waves_, first, std::min(first + width_, size_), false);
  }

  void finish_vote(uint64_t active) {
    if (rocshmem_cpu_checks && active == wave().live)
      check_wave_call(current_ - current_ % width_);
    uint64_t ballot = 0;
    for_each_bit(active,
                 [&](unsigned index) { ballot |= uint64_t{wave_lane(index).value != 0} << index; });
    for_each_bit(active, [&](unsigned index) {
      Lane &lane = wave_lane(index);
      const bool present = lane.from_lane < width_ && (active >> lane.from_lane & 1) != 0;
      lane.result = {present ? wave_lane(lane.from_lane).value : lane.value, ballot, active};
      ready_.add(current_ - current_ % width_ + index);
    });
    wave().voting &= ~active;
  }

  // Finishes the wave operation if every live lane of `mask` has reached it with the same mask.
  bool try_masked_vote(uint64_t mask) {
    const uint64_t members = mask & wave().live;
    if ((members & ~wave().voting) != 0)
      return false;
    bool agreed = true;
    for_each_bit(members, [&](unsigned index) {
      agreed &= (wave_lane(index).mask & wave().live) == members;
    });
    if (agreed)
      finish_vote(members);
    return agreed;
  }

  // No lane of the wave can run. The lanes at the lowest source line go first, as if in a branch.
  void finish_divergent_vote() {
    uint64_t earliest = 0;
    int line = INT_MAX;
    for (uint64_t left = wave().voting; left != 0; left &= left - 1) {
      const Lane &lane = wave_lane(static_cast<unsigned>(__builtin_ctzll(left)));
      if (lane.mask != 0 && try_masked_vote(lane.mask))
        return;
      if (lane.mask == 0 && lane.line <= line) {
        earliest = (lane.line == line ? earliest : 0) | (left & -left);
        line = lane.line;
      }
    }
    finish_vote(earliest);
  }

  void open_barrier() {
    if (rocshmem_cpu_checks)
      compare_group_calls(lanes_, waves_, 0, size_, true);
    barrier_result_ = votes_;
    votes_ = 0;
    at_barrier_ = 0;
    for (unsigned first = 0; first < size_; first += width_) {
      Wave &each = waves_[first / width_];
      for_each_bit(each.at_barrier, [&](unsigned index) { ready_.add(first + index); });
      each.at_barrier = 0;
    }
  }

  // The current lane has blocked or ended, which may be all that others were waiting for.
  void release_others() {
    start_round();
    publish(progress_->activity, RSM_CPU_WORKS);
    const Wave &own = wave();
    if (own.voting != 0 && (own.voting | own.at_barrier) == own.live)
      finish_divergent_vote();
    if (live_ > 0 && at_barrier_ == live_)
      open_barrier();
  }

  void suspend() {
    release_others();
    switch_from(*running().fiber);
  }

  Fiber &choose_next() {
    if (ready_.count() == 0)
      return live_ == 0 ? thread_fiber_ : deadlock();
    current_ = ready_.take(progress_->activity == RSM_CPU_WAITS);
    publish(progress_->turns, progress_->turns + 1);
    publish(progress_->ready, ready_.count());
    threadIdx = running().index;
    if (running().fiber == nullptr)
      running().fiber = &fibers_.take(run_lanes);
    return *running().fiber;
  }

  void switch_from(Fiber &from) {
    Fiber &next = choose_next();
    if (&next != &from)
      from.switch_to(next);
  }

  [[noreturn]] Fiber &deadlock() {
    for (unsigned first = 0; first < size_; first += width_)
      check_wave_call(first);
    compare_group_calls(lanes_, waves_, 0, size_, true);
    char problem[400];
    snprintf(problem, sizeof problem,
             "block (%u, %u, %u) is stuck: %u threads wait in a barrier or _wg call, and %u in a "
             "wave operation or _wave call that needs other lanes. Make every thread of the wave "
             "or workgroup reach the same call; ROCSHMEM_CHECK=1 names a rocSHMEM call and its "
             "threads.",
             blockIdx.x, blockIdx.y, blockIdx.z, at_barrier_, live_ - at_barrier_);
    rocshmem_cpu_fail("the CPU executor", problem);
  }

  // A fiber goes on to the next lane when one ends, so a kernel that never blocks needs one stack.
  static void run_lanes(context::transfer_t from) {
    Fiber::arrive(from, nullptr);
    Workgroup &self = *static_cast<Workgroup *>(rocshmem_cpu_workgroup);
    for (Fiber &fiber = *self.running().fiber;;) {
      InExecutor::set(1);
      self.kernel_->run(self.kernel_->data);
      InExecutor::set(0);
      if (self.running().has_gets_to_stack)
        forget_gets_to_stack(self.running());
      self.wave().live &= ~self.bit();
      --self.live_;
      self.release_others();
      self.fibers_.give_back(fiber);
      self.switch_from(fiber);
    }
  }

  const rsm_cpu_closure *kernel_ = nullptr;
  unsigned width_ = 0, size_ = 0, live_ = 0, current_ = 0;
  rsm_cpu_progress *progress_ = nullptr;
  unsigned at_barrier_ = 0;
  int votes_ = 0, barrier_result_ = 0;
  unsigned yields_ = 0, fewest_tries_ = kBusy, busy_rounds_ = 0;
  bool saw_busy_ = false;
  unsigned tries_at_last_back_off_ = kBusy; // A count that is no higher means a new wait.
  std::chrono::steady_clock::time_point waiting_since_;
  ReadyLanes ready_;
  Wave waves_[kMaxLanes / 32] = {};
  Lane lanes_[kMaxLanes] = {};
  Fiber thread_fiber_; // the OS thread's own stack, which resumes when the workgroup ends
  FiberPool fibers_;
};

Workgroup &this_workgroup() {
  if (rocshmem_cpu_workgroup == nullptr)
    rocshmem_cpu_fail("the CPU executor", "host code called a device function that needs a wave or "
                                          "workgroup. Call it from a kernel.");
  return *static_cast<Workgroup *>(rocshmem_cpu_workgroup);
}

} // namespace

Lane &this_lane() { return this_workgroup().running(); }

} // namespace rocshmem_detail::cpu

using rocshmem_detail::cpu::InExecutor;
using rocshmem_detail::cpu::this_workgroup;

void rsm_cpu_run_workgroup(const rsm_cpu_closure *kernel, rsm_cpu_progress *progress) {
  // The executor's threads last as long as the process.
  static thread_local auto *const workgroup = new rocshmem_detail::cpu::Workgroup;
  rocshmem_cpu_workgroup = workgroup;
  workgroup->run(*kernel, *progress);
  rocshmem_cpu_workgroup = nullptr;
}

void *rocshmem_cpu_dynamic_shared() { return rocshmem_cpu_shared_bytes; }

int rocshmem_cpu_barrier(int vote) {
  const InExecutor inside;
  return this_workgroup().barrier(vote != 0);
}

rsm_cpu_vote_result rocshmem_cpu_vote(uint64_t value, unsigned from_lane, uint64_t mask, int line) {
  const InExecutor inside;
  return this_workgroup().vote(value, from_lane, mask, line);
}

uint64_t rocshmem_cpu_active_lanes(int call_site) {
  const InExecutor inside;
  return this_workgroup().active_lanes(call_site);
}

void rocshmem_cpu_pause(unsigned tries) {
  const InExecutor inside;
  if (rocshmem_cpu_workgroup != nullptr)
    this_workgroup().yield(tries);
}

void rocshmem_cpu_stop() {
  const InExecutor inside;
  while (__atomic_load_n(&rsm_cpu_holds_stopped_kernels, __ATOMIC_RELAXED))
    pause();
  this_workgroup().stop();
}

void rocshmem_cpu_yield() { rocshmem_cpu_pause(rocshmem_detail::cpu::kBusy); }
