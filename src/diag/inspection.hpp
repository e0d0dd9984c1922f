// The checks and counts that a kernel's calls make in an inspected job. The functions are small and
// out of line, because every kernel must reserve their registers, inspected or not.
#pragma once

#include <rocshmem/detail/diag/inspection_abi.h>
#include <rocshmem/detail/world/regions.hpp>

namespace rocshmem_detail {

RSM_INLINE bool is_checked(Caller caller) {
  return caller.world->inspection.allocations != nullptr;
}

// False in a job that is inspected only because it is recoverable.
RSM_INLINE bool is_checked_or_counted(Caller caller) {
  return is_checked(caller) || caller.world->inspection.counters != nullptr;
}

// Ends a thread whose fellows a failure has stopped in a wait. If only they wait, it could
// otherwise loop over calls for ever.
RSM_INLINE void stop_with_others(Caller caller) {
  if (platform::load_relaxed(&caller.world->has_stopped) != 0)
    platform::stop();
}

// Null without ROCSHMEM_STATS.
RSM_INLINE rsm_counters *find_counters(Caller caller, int operation, int pe) {
  rsm_counters *const table = caller.world->inspection.counters;
  const bool on_stream = (reinterpret_cast<uintptr_t>(caller.name) & RSM_NAME_ON_HOST) != 0;
  return table == nullptr ? nullptr
                          : &table[rsm_counters_row(operation, pe) * RSM_ORIGINS +
                                   (on_stream ? RSM_FROM_STREAM : RSM_FROM_KERNEL)];
}

RSM_OUT_OF_LINE void count_calls(Caller caller, int operation, int pe, unsigned calls,
                                 size_t bytes) {
  if (rsm_counters *const counters = find_counters(caller, operation, pe)) {
    platform::fetch_add(&counters->calls, uint64_t{calls});
    platform::fetch_add(&counters->bytes, uint64_t{bytes});
  }
}

// A wait subtracts the clock at its start and adds it at its end, so that no register has to hold
// the start time.
RSM_INLINE void add_time(rsm_counters *counters, bool starts) {
  if (counters != nullptr)
    platform::fetch_add(&counters->waited, starts ? 0 - platform::ticks() : platform::ticks());
}

template <class Group>
RSM_OUT_OF_LINE void count_time(Caller caller, int operation, int pe, bool starts) {
  if (Group::share().lane == 0)
    add_time(find_counters(caller, operation, pe), starts);
}

// Ends the job if the bytes start on the heap, and are not all in one live allocation.
RSM_OUT_OF_LINE void check_allocation(Caller caller, uintptr_t address, size_t bytes) {
  const rsm_device_world *world = caller.world;
  const uint64_t listing = platform::load_relaxed(&world->inspection.listing);
  if (listing == 0 || bytes == 0 || address - world->heap.base >= world->heap.bytes)
    return;
  platform::acquire(); // Pairs with the host's write of `listing`, which follows that of the list.
  const rsm_problem problem = rsm_check_within_allocation(
      world->inspection.allocations, static_cast<uint32_t>(listing), address, bytes);
  if (problem.kind == RSM_NO_PROBLEM)
    return;
  // The same pairing again: if the host has changed the list meanwhile, the result is not valid.
  platform::acquire();
  if (platform::load_relaxed(&world->inspection.listing) == listing)
    fail(caller.world, caller.name, problem);
}

RSM_INLINE void check_allocation(Caller caller, Side side) {
  check_allocation(caller, lowest_address(side), span_bytes(side));
}

// Counts and checks a call that names one range of memory, and whose arguments are valid.
RSM_OUT_OF_LINE void inspect(Caller caller, int operation, int pe, const void *start,
                             size_t bytes) {
  stop_with_others(caller);
  count_calls(caller, operation, pe, 1, operation < RSM_OPERATIONS_WITH_PEER ? bytes : 0);
  check_allocation(caller, reinterpret_cast<uintptr_t>(start), bytes);
}

// Counts and checks a put or get. In a grid every workgroup checks, but only the first counts.
template <class Group>
RSM_OUT_OF_LINE void inspect_transfer(Caller caller, int operation, int pe, size_t bytes,
                                      uintptr_t remote, size_t remote_span, uintptr_t local,
                                      size_t local_span) {
  stop_with_others(caller);
  if (Group::lane() != 0 || bytes == 0)
    return;
  if (Group::share().lane == 0)
    count_calls(caller, operation, pe, 1, bytes);
  check_allocation(caller, remote, remote_span);
  check_allocation(caller, local, local_span);
}

// Counts its own lifetime as waiting time for ROCSHMEM_STATS, if `blocking`.
template <class Group = Thread> class WaitTimer {
public:
  RSM_INLINE WaitTimer(const Call &call, int operation, int pe = 0, bool blocking = true)
      : call_(call), operation_(operation), pe_(pe), blocking_(blocking) {
    mark(true);
  }
  RSM_INLINE ~WaitTimer() { mark(false); }

private:
  RSM_INLINE void mark(bool starts) const {
    if (blocking_ && RSM_RARELY(call_.inspected()))
      count_time<Group>(call_, operation_, pe_, starts);
  }

  const Call &call_;
  int operation_, pe_;
  bool blocking_;
};

// Counts a fence or a quiet, and checks that its context's team exists, which the fast path never
// does.
RSM_OUT_OF_LINE void inspect_ordering(Call call, int operation) {
  stop_with_others(call);
  if (is_checked(call) && call.team().size == 0)
    fail(call, rsm_describe(RSM_BAD_PE, 0, 0, 0));
  count_calls(call, operation, 0, 1, 0);
}

} // namespace rocshmem_detail
