// The one loop in which kernels wait for other PEs. world/wait.h has the host's loop.
#pragma once

#include <rocshmem/detail/world/call.hpp>

namespace rocshmem_detail {

// The state of a wait that has become slow.
struct Stall {
  uint32_t since_ms = 0;        // 0 until the first check; the host's clock is never 0
  uint32_t answered = 0;        // the last hang query that needs no further answer
  rsm_report *report = nullptr; // for the caller to fill, in answer to a hang query
};

// The slow part of a wait. It stops the thread if the job has failed, tells the watchdog if the
// wait is overdue, and takes a report in `list` if there is a new hang query. It has few arguments,
// because a call inside a wait loop costs the whole kernel its registers.
RSM_OUT_OF_LINE Stall check_stall(rsm_device_world *world, uint32_t since_ms, uint32_t answered,
                                  unsigned list) {
  rsm_reports *reports = world->reports;
  stop_if_failed(world);
  const uint32_t now = platform::load_relaxed(&reports->now_ms);
  const uint32_t hang_query = platform::load_relaxed(&reports->hang_query);
  if (since_ms == 0)
    return {now, hang_query};
  if (now - since_ms > platform::load_relaxed(&reports->limit_ms))
    platform::store_relaxed(&reports->overdue, 1U);
  if (hang_query == answered)
    return {since_ms, answered};

  // The first thread to answer a new query restarts the count of answers.
  uint64_t *answers = &world->stall_answers[list];
  if (const uint64_t seen = platform::load_relaxed(answers); seen >> 32 < hang_query)
    platform::compare_exchange(answers, seen, uint64_t{hang_query} << 32);
  const auto index = static_cast<uint32_t>(platform::fetch_add(answers, uint64_t{1}));
  rsm_stalls *stalls = &reports->stalls[list];
  if (index < RSM_STALL_REPORTS) {
    stalls->each[index].since_ms = since_ms;
    return {since_ms, hang_query, &stalls->each[index]};
  }
  // The list is full, so only tell the host the count. Host memory takes no atomics, and a plain
  // store may overwrite a later count, so store again until the count has not changed meanwhile.
  RSM_NO_UNROLL
  for (uint32_t count = index + 1, stored = 0; stored != count;) {
    platform::store_relaxed(&stalls->answers, stored = count);
    platform::release_to_device(); // Keeps that store ahead of the next load of the count.
    count = static_cast<uint32_t>(platform::load_relaxed(answers));
  }
  return {since_ms, hang_query};
}

// Waits until `ready()`. `awaited()` gives an rsm_problem that describes the wait, for a hang
// report. The loop orders nothing, so a caller that goes on to read other memory must acquire.
//
// Lanes in lockstep leave the loop together, by a vote. Otherwise the compiler could move what a
// lane does when `ready()` succeeds, such as giving up a lock, to where all lanes meet again after
// the loop. The other lanes may be waiting for just that store.
// In a slow wait each lane calls `when_slow(waits)` now and then, where `waits` is false if the
// lane is ready and only stays for the others.
template <class Ready, class Awaited, class WhenSlow>
RSM_INLINE void spin_until(const Caller &caller, Ready ready, Awaited awaited, WhenSlow when_slow) {
  Stall stall;
  bool waits = true;
  for (unsigned tries = 1;; ++tries) {
    waits = waits && !ready();
    if (!platform::any_in_lockstep(waits))
      return;
    platform::pause(tries);
    if (tries % RSM_TRIES_PER_STALL_CHECK != 0)
      continue;
    when_slow(waits);
    if (!waits)
      continue;
    stall =
        check_stall(caller.world, stall.since_ms, stall.answered,
                    awaited().kind == RSM_AWAITS_MEMBER ? RSM_IN_COLLECTIVES : RSM_IN_OTHER_CALLS);
    if (stall.report != nullptr) {
      stall.report->problem = awaited();
      post_report(*stall.report, stall.answered, caller.name);
    }
  }
}

template <class Ready, class Awaited>
RSM_INLINE void spin_until(const Caller &caller, Ready ready, Awaited awaited) {
  spin_until(caller, ready, awaited, [](bool) {});
}

} // namespace rocshmem_detail
