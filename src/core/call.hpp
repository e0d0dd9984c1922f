// One call of the device API: where it finds its state, how it fails, and how it waits.
#pragma once

#include <rocshmem/detail/core/branches.hpp>
#include <rocshmem/detail/core/context.hpp>
#include <rocshmem/detail/core/group.hpp>

namespace rocshmem_detail {

using namespace rocshmem;

struct Call {
  rocshmem_ctx_t ctx;
  const char *name;
  bool returns; // whether the caller gets a status or a value back

  RSM_INLINE Call(rocshmem_ctx_t context, const char *call_name, bool has_result);
  [[nodiscard]] RSM_INLINE rsm_device_world *world() const {
    return static_cast<rsm_device_world *>(ctx.ctx_opaque);
  }
  [[nodiscard]] RSM_INLINE bool networked() const { return (tags() & RSM_NETWORK_TAG) != 0; }
  [[nodiscard]] RSM_INLINE bool inspected() const { return (tags() & RSM_INSPECTION_TAG) != 0; }
  [[nodiscard]] RSM_INLINE bool networked_or_inspected() const { return tags() != 0; }
  [[nodiscard]] RSM_INLINE rsm_team_shape team() const {
    return reinterpret_cast<rsm_device_team *>(static_cast<char *>(ctx.team_opaque) - tags())
        ->shape;
  }

  // For the steps of a call that is inspected as a whole.
  [[nodiscard]] RSM_INLINE rocshmem_ctx_t uninspected_context() const {
    return {ctx.ctx_opaque, static_cast<char *>(ctx.team_opaque) - (tags() & RSM_INSPECTION_TAG)};
  }

private:
  [[nodiscard]] RSM_INLINE uintptr_t tags() const {
    return reinterpret_cast<uintptr_t>(ctx.team_opaque) & RSM_ALL_TAGS;
  }
};

// All that a path out of line needs of a call, in fewer registers.
struct Caller {
  rsm_device_world *world;
  const char *name;

  Caller() = default;
  RSM_INLINE Caller(const Call &call) : world(call.world()), name(call.name) {}
};

RSM_INLINE rsm_device_team *team_state(rocshmem_ctx_t ctx, rocshmem_team_t team) {
  return &static_cast<rsm_device_world *>(ctx.ctx_opaque)->teams[rsm_team_slot(team)];
}

RSM_INLINE int64_t as_number(const void *address) {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(address));
}

// Completes a report whose `problem` is filled, and hands it to the watchdog.
RSM_OUT_OF_LINE void post(rsm_report &report, uint32_t ready, const char *name) {
  report.block[0] = blockIdx.x;
  report.block[1] = blockIdx.y;
  report.block[2] = blockIdx.z;
  report.thread[0] = threadIdx.x;
  report.thread[1] = threadIdx.y;
  report.thread[2] = threadIdx.z;
  report.name_address = reinterpret_cast<uintptr_t>(name);
  if ((reinterpret_cast<uintptr_t>(name) & RSM_NAME_ON_HOST) == 0) {
    RSM_NO_UNROLL
    for (int i = 0; i < RSM_CALL_NAME_BYTES && (i == 0 || name[i - 1] != '\0'); ++i)
      report.name[i] = name[i];
  }
  platform::release(); // Pairs with the watchdog's acquiring load of `ready`.
  platform::store_relaxed(&report.ready, ready);
}

// Has the watchdog end the job, and stays until it has, lest the kernel seem to succeed first.
RSM_NO_RETURN RSM_OUT_OF_LINE void fail(rsm_device_world *world, const char *name,
                                        rsm_problem problem) {
  if (platform::exchange(&world->failures, 1U) == 0) {
    world->reports->failure.problem = problem;
    post(world->reports->failure, 1, name);
  }
  for (unsigned tries = 0; platform::load_relaxed(&world->reports->ending) == 0; ++tries)
    platform::pause(tries);
  platform::stop();
}

RSM_NO_RETURN RSM_INLINE void fail(const Call &call, rsm_problem problem) {
  fail(call.world(), call.name, problem);
}

RSM_OUT_OF_LINE void explain_refusal(rsm_device_world *world, const char *name,
                                     rsm_problem problem) {
  // Few kernels look at a status, so ROCSHMEM_CHECK does.
  if (world->inspection.blocks != nullptr)
    fail(world, name, problem);
  if (platform::load_relaxed(&world->refusals) >= RSM_REFUSAL_REPORTS)
    return;
  const uint32_t index = platform::fetch_add(&world->refusals, 1U);
  if (index < RSM_REFUSAL_REPORTS) {
    world->reports->refusals[index].problem = problem;
    post(world->reports->refusals[index], 1, name);
  }
}

// Bad input: a call with a status returns it, and any other ends the job.
template <class Group> RSM_INLINE int refuse(const Call &call, rsm_problem problem) {
  if (!call.returns)
    fail(call, problem);
  if (Group::share().lane == 0)
    explain_refusal(call.world(), call.name, problem);
  return ROCSHMEM_ERROR;
}

RSM_NO_RETURN RSM_OUT_OF_LINE void fail_without_context(const char *name) {
  if (ROCSHMEM_CTX_DEFAULT.ctx_opaque != nullptr)
    fail(static_cast<rsm_device_world *>(ROCSHMEM_CTX_DEFAULT.ctx_opaque), name,
         rsm_describe(RSM_BAD_CONTEXT, 0, 0, 0));
  platform::stop_with(
      name,
      "this kernel sees no job. Launch it after rocshmem_init and before rocshmem_finalize, on "
      "the PE's device. A module also needs rocshmem_hipmodule_init.");
}

RSM_INLINE Call::Call(rocshmem_ctx_t context, const char *call_name, bool has_result)
    : ctx(context), name(call_name), returns(has_result) {
  if (ctx.ctx_opaque == nullptr)
    fail_without_context(name);
}

struct Stall {
  uint32_t since_ms = 0; // the host's clock is never 0
  uint32_t answered = 0;
  rsm_report *report = nullptr; // to fill, if the watchdog has called the roll
};

// It takes few arguments, because a call in a wait loop costs the whole kernel its registers.
RSM_OUT_OF_LINE Stall check_stall(rsm_device_world *world, uint32_t since_ms, uint32_t answered,
                                  unsigned list) {
  rsm_reports *reports = world->reports;
  if (platform::load_relaxed(&reports->ending) != 0)
    platform::stop();
  const uint32_t now = platform::load_relaxed(&reports->now_ms);
  const uint32_t roll_call = platform::load_relaxed(&reports->roll_call);
  if (since_ms == 0)
    return {now, roll_call};
  if (now - since_ms > platform::load_relaxed(&reports->limit_ms))
    platform::store_relaxed(&reports->overdue, 1U);
  if (roll_call == answered)
    return {since_ms, answered};

  uint64_t *answers = &world->stall_answers[list];
  if (const uint64_t seen = platform::load_relaxed(answers); seen >> 32 < roll_call)
    platform::compare_exchange(answers, seen, uint64_t{roll_call} << 32);
  const auto index = static_cast<uint32_t>(platform::fetch_add(answers, uint64_t{1}));
  rsm_stalls *stalls = &reports->stalls[list];
  if (index < RSM_STALL_REPORTS) {
    stalls->each[index].since_ms = since_ms;
    return {since_ms, roll_call, &stalls->each[index]};
  }
  // Host memory takes no atomics, so whoever may have left a stale count there stores again.
  RSM_NO_UNROLL
  for (uint32_t count = index + 1, stored = 0; stored != count;) {
    platform::store_relaxed(&stalls->answers, stored = count);
    platform::release_to_device(); // Keeps that store ahead of the next look at the count.
    count = static_cast<uint32_t>(platform::load_relaxed(answers));
  }
  return {since_ms, roll_call};
}

// The device's one wait loop. It orders nothing: a caller that then reads other memory acquires.
//
// Lanes in lockstep leave it together, by a vote. Otherwise the compiler would put off the end of a
// lane's last `ready()` until all had left, and the rest may be waiting for just that. Now and then
// each calls `when_slow(waits)`, with false if it only stays for the others.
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
      post(*stall.report, stall.answered, caller.name);
    }
  }
}

template <class Ready, class Awaited>
RSM_INLINE void spin_until(const Caller &caller, Ready ready, Awaited awaited) {
  spin_until(caller, ready, awaited, [](bool) {});
}

} // namespace rocshmem_detail
