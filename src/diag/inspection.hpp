// The detour of a kernel's call in an inspected job. Its steps are small and out of line, because
// every kernel must reserve their registers.
#pragma once

#include <rocshmem/detail/diag/inspection_abi.h>
#include <rocshmem/detail/world/regions.hpp>

namespace rocshmem_detail {

RSM_INLINE bool is_checked(Caller caller) { return caller.world->inspection.blocks != nullptr; }

// Null without ROCSHMEM_STATS.
RSM_INLINE rsm_tally *find_tally(Caller caller, int operation, int pe) {
  rsm_tally *const tallies = caller.world->inspection.tallies;
  const bool on_stream = (reinterpret_cast<uintptr_t>(caller.name) & RSM_NAME_ON_HOST) != 0;
  return tallies == nullptr ? nullptr
                            : &tallies[rsm_tally_row(operation, pe) * RSM_ORIGINS +
                                       (on_stream ? RSM_FROM_STREAM : RSM_FROM_KERNEL)];
}

RSM_OUT_OF_LINE void count_calls(Caller caller, int operation, int pe, unsigned calls,
                                 size_t bytes) {
  if (rsm_tally *const tally = find_tally(caller, operation, pe)) {
    platform::fetch_add(&tally->calls, uint64_t{calls});
    platform::fetch_add(&tally->bytes, uint64_t{bytes});
  }
}

// A wait subtracts the time at its start and adds it at its end, so that no register holds it.
RSM_INLINE void add_time(rsm_tally *tally, bool starts) {
  if (tally != nullptr)
    platform::fetch_add(&tally->waited, starts ? 0 - platform::ticks() : platform::ticks());
}

template <class Group>
RSM_OUT_OF_LINE void count_time(Caller caller, int operation, int pe, bool starts) {
  if (Group::share().lane == 0)
    add_time(find_tally(caller, operation, pe), starts);
}

// Ends the job if the bytes start on the heap, and are not all in one live allocation.
RSM_OUT_OF_LINE void check_allocation(Caller caller, uintptr_t address, size_t bytes) {
  const rsm_device_world *world = caller.world;
  const uint64_t listing = platform::load_relaxed(&world->inspection.listing);
  if (listing == 0 || bytes == 0 || address - world->heap.base >= world->heap.bytes)
    return;
  platform::acquire(); // Pairs with the host's copy of `listing`, which follows that of the list.
  const rsm_problem problem = rsm_check_within_allocation(
      world->inspection.blocks, static_cast<uint32_t>(listing), address, bytes);
  if (problem.kind == RSM_NO_PROBLEM)
    return;
  platform::acquire(); // The same pairing: a list that has changed meanwhile proves nothing.
  if (platform::load_relaxed(&world->inspection.listing) == listing)
    fail(caller.world, caller.name, problem);
}

RSM_INLINE void check_allocation(Caller caller, Side side) {
  check_allocation(caller, lowest_address(side), span_bytes(side));
}

// For a call with good arguments, on one stretch of memory.
RSM_OUT_OF_LINE void inspect(Caller caller, int operation, int pe, const void *start,
                             size_t bytes) {
  count_calls(caller, operation, pe, 1, operation < RSM_OPERATIONS_WITH_PEER ? bytes : 0);
  check_allocation(caller, reinterpret_cast<uintptr_t>(start), bytes);
}

// The same for a put or get. Each workgroup of a grid checks, and the first counts.
template <class Group>
RSM_OUT_OF_LINE void inspect_transfer(Caller caller, int operation, int pe, size_t bytes,
                                      uintptr_t remote, size_t remote_span, uintptr_t local,
                                      size_t local_span) {
  if (Group::lane() != 0 || bytes == 0)
    return;
  if (Group::share().lane == 0)
    count_calls(caller, operation, pe, 1, bytes);
  check_allocation(caller, remote, remote_span);
  check_allocation(caller, local, local_span);
}

// Counts its own life as waiting time, if the call `blocks`.
template <class Group = Thread> class Waiting {
public:
  RSM_INLINE Waiting(const Call &call, int operation, int pe = 0, bool blocks = true)
      : call_(call), operation_(operation), pe_(pe), blocks_(blocks) {
    mark(true);
  }
  RSM_INLINE ~Waiting() { mark(false); }

private:
  RSM_INLINE void mark(bool starts) const {
    if (blocks_ && RSM_RARELY(call_.inspected()))
      count_time<Group>(call_, operation_, pe_, starts);
  }

  const Call &call_;
  int operation_, pe_;
  bool blocks_;
};

// For a fence or a quiet, which otherwise never looks at its context's team.
RSM_OUT_OF_LINE void inspect_ordering(Call call, int operation) {
  if (is_checked(call) && call.team().size == 0)
    fail(call, rsm_describe(RSM_BAD_PE, 0, 0, 0));
  count_calls(call, operation, 0, 1, 0);
}

} // namespace rocshmem_detail
