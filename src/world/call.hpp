// One call of the device API: how it finds its world and team, and how it reports an error.
#pragma once

#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/tile/group.hpp>
#include <rocshmem/detail/world/call_abi.h>
#include <rocshmem/detail/world/context.hpp>

namespace rocshmem_detail {

using namespace rocshmem;

// The first argument of every device operation. world_abi.h has a picture of its context.
struct Call : rsm_device_call {
  RSM_INLINE Call(rocshmem_ctx_t context, const char *call_name, bool has_result);
  // For the library's own kernels. They pass `has_result` as a constant, so that the compiler drops
  // the code for the other case.
  RSM_INLINE Call(const rsm_device_call &from_host, bool has_result)
      : rsm_device_call{from_host.ctx, from_host.name, has_result} {}
  [[nodiscard]] RSM_INLINE rsm_device_world *world() const { return rsm_world_of(ctx.ctx_opaque); }
  [[nodiscard]] RSM_INLINE bool networked() const { return (tags() & RSM_NETWORK_TAG) != 0; }
  [[nodiscard]] RSM_INLINE bool inspected() const { return (tags() & RSM_INSPECTION_TAG) != 0; }
  [[nodiscard]] RSM_INLINE bool networked_or_inspected() const { return tags() != 0; }
  [[nodiscard]] RSM_INLINE uint8_t queue() const {
    return static_cast<uint8_t>(rsm_queue_of(ctx.ctx_opaque));
  }
  [[nodiscard]] RSM_INLINE rsm_pe_range team() const {
    return reinterpret_cast<rsm_device_team *>(static_cast<char *>(ctx.team_opaque) - tags())->pes;
  }

  // For the inner steps of a call that has been inspected as a whole.
  [[nodiscard]] RSM_INLINE rocshmem_ctx_t uninspected_context() const {
    return {ctx.ctx_opaque, static_cast<char *>(ctx.team_opaque) - (tags() & RSM_INSPECTION_TAG)};
  }

private:
  [[nodiscard]] RSM_INLINE uintptr_t tags() const {
    return reinterpret_cast<uintptr_t>(ctx.team_opaque) & RSM_ALL_TAGS;
  }
};

// The two words of a Call that out-of-line functions take. Passing a whole Call would cost every
// kernel more registers.
struct Caller {
  rsm_device_world *world;
  const char *name;

  Caller() = default;
  RSM_INLINE Caller(const Call &call) : world(call.world()), name(call.name) {}
};

RSM_INLINE rsm_device_team *team_state(rocshmem_ctx_t ctx, rocshmem_team_t team) {
  return &rsm_world_of(ctx.ctx_opaque)->teams[rsm_team_record(team)];
}

RSM_INLINE int64_t as_number(const void *address) {
  return static_cast<int64_t>(reinterpret_cast<uintptr_t>(address));
}

// Completes a report whose `problem` is already filled, and hands it to the watchdog thread.
RSM_OUT_OF_LINE void post_report(rsm_report &report, uint32_t ready, const char *name) {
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

// The mark keeps later calls from starting on the state of an unfinished one; see start_kernel()
// and stop_with_others().
RSM_NO_RETURN RSM_INLINE void mark_and_stop(rsm_device_world *world) {
  platform::store_relaxed(&world->has_stopped, uint8_t{1});
  platform::stop();
}

RSM_INLINE void stop_if_failed(rsm_device_world *world) {
  if (platform::load_relaxed(&world->reports->ending) != 0)
    mark_and_stop(world);
}

// Asks the watchdog to print the problem and fail the job. The thread waits until it has, so that
// the program cannot see the kernel succeed first.
RSM_NO_RETURN RSM_OUT_OF_LINE void fail(rsm_device_world *world, const char *name,
                                        rsm_problem problem) {
  if (platform::exchange(&world->failures, 1U) == 0) {
    world->reports->failure.problem = problem;
    post_report(world->reports->failure, 1, name);
  }
  for (unsigned tries = 0; platform::load_relaxed(&world->reports->ending) == 0; ++tries)
    platform::pause(tries);
  mark_and_stop(world);
}

RSM_NO_RETURN RSM_INLINE void fail(const Call &call, rsm_problem problem) {
  fail(call.world(), call.name, problem);
}

// Has the watchdog print why a call was refused, for the first RSM_REFUSAL_REPORTS refusals.
RSM_OUT_OF_LINE void report_refusal(rsm_device_world *world, const char *name,
                                    rsm_problem problem) {
  // Few kernels test a status, so under ROCSHMEM_CHECK a refusal ends the job.
  if (world->inspection.allocations != nullptr)
    fail(world, name, problem);
  if (platform::load_relaxed(&world->refusals) >= RSM_REFUSAL_REPORTS)
    return;
  const uint32_t index = platform::fetch_add(&world->refusals, 1U);
  if (index < RSM_REFUSAL_REPORTS) {
    world->reports->refusals[index].problem = problem;
    post_report(world->reports->refusals[index], 1, name);
  }
}

// Handles bad input: a call that has a status returns an error, and any other ends the job.
template <class Group> RSM_INLINE int refuse(const Call &call, rsm_problem problem) {
  if (!call.returns)
    fail(call, problem);
  if (Group::share().lane == 0)
    report_refusal(call.world(), call.name, problem);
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
    : rsm_device_call{context, call_name, has_result} {
  if (ctx.ctx_opaque == nullptr)
    fail_without_context(name);
}

} // namespace rocshmem_detail
