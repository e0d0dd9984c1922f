// Finds the far end of a point-to-point call. The usual call reads only constants and takes one
// branch; a team's context, a registration, a network, inspection or bad input go out of line.
#pragma once

#include <rocshmem/detail/diag/inspection.hpp>

namespace rocshmem_detail {

struct Target {
  char *address; // a pointer if `direct`, and else a far address
  int pe;        // in the world; -1 if the call was refused
  bool direct, mapped;
};

// Direct only if `remote` has bytes, all on a mapped peer's heap, in a default world's context.
RSM_INLINE Target find_mapped_target(const Call &call, Side remote, int rank) {
  const unsigned index = static_cast<unsigned>(rank) - static_cast<unsigned>(mapped_heaps.first_pe);
  char *const heap = mapped_heaps.copies[index % RSM_MAPPED_HEAPS];
  const uintptr_t offset = reinterpret_cast<uintptr_t>(remote.origin) - mapped_heaps.base;
  const uintptr_t low = offset + static_cast<uintptr_t>(remote.low);
  const uintptr_t high = offset + static_cast<uintptr_t>(remote.high);
  const bool near =
      all_hold(call.ctx.team_opaque == ROCSHMEM_CTX_DEFAULT.team_opaque, index < RSM_MAPPED_HEAPS,
               heap != nullptr, low < high, high <= mapped_heaps.bytes);
  return {near ? heap + offset : nullptr, rank, near, true};
}

// `explains` is true in the one lane that says why a call is refused.
RSM_OUT_OF_LINE Target find_any_target(Call call, uintptr_t lowest, size_t bytes, int rank,
                                       bool is_atomic, bool explains) {
  const rsm_team_shape team = call.team();
  const Side remote = buffer_side(reinterpret_cast<const void *>(lowest), bytes);
  rsm_problem problem = rsm_describe(RSM_BAD_PE, rank, team.size, 0);
  if (static_cast<unsigned>(rank) < static_cast<unsigned>(team.size)) {
    const int pe = rsm_world_pe(team, rank);
    if (const Symmetric found = find_symmetric(call, remote)) {
      char *const far = is_atomic ? found.peers[RSM_NETWORK_COPY] : nullptr;
      const bool mapped = !rsm_is_unmapped(found.peers[pe]);
      return {(far != nullptr ? far : found.peers[pe]) + found.offset, pe, mapped && far == nullptr,
              mapped};
    }
    if (bytes == 0)
      return {nullptr, pe, true, true};
    problem = describe_side(RSM_NOT_SYMMETRIC, remote);
  }
  if (explains || !call.returns)
    refuse<Thread>(call, problem);
  return {nullptr, -1, false, false};
}

// The far end of a put or get, whose other end is `local`.
template <class Group>
RSM_INLINE Target find_target(const Call &call, int operation, Side remote, Side local,
                              size_t bytes, int rank) {
  Target target = find_mapped_target(call, remote, rank);
  if (RSM_RARELY(!all_hold(target.direct, local.origin != nullptr))) {
    target = find_any_target(call, lowest_address(remote), span_bytes(remote), rank, false,
                             Group::share().lane == 0);
    if (target.address != nullptr)
      target.address -= remote.low;
    if (target.pe >= 0 && local.origin == nullptr && span_bytes(local) != 0) {
      refuse<Group>(call, rsm_describe(RSM_NULL_BUFFER, local.high - local.low, 0, 0));
      target.pe = -1;
    }
    if (call.inspected() && target.pe >= 0)
      inspect_transfer<Group>(call, operation, target.pe, bytes, lowest_address(remote),
                              span_bytes(remote), lowest_address(local), span_bytes(local));
  }
  return target;
}

// Bad input ends the job. In a job with network peers, every atomic takes the network.
RSM_INLINE Target find_word(const Call &call, int operation, const void *word, size_t bytes,
                            int rank) {
  const bool is_atomic = operation == RSM_OP_ATOMIC || operation == RSM_OP_SIGNAL;
  const auto address = reinterpret_cast<uintptr_t>(word);
  Target target = find_mapped_target(call, buffer_side(word, bytes), rank);
  if (RSM_RARELY(!all_hold(target.direct, address % bytes == 0, !is_atomic || !call.networked()))) {
    Call fatal = call;
    fatal.returns = false;
    target = find_any_target(fatal, address, bytes, rank, is_atomic, true);
    if (address % bytes != 0)
      fail(call, rsm_describe(RSM_MISALIGNED, as_number(word), static_cast<int64_t>(bytes), 0));
    if (call.inspected())
      inspect(call, operation, target.pe, word, bytes);
  }
  return target;
}

} // namespace rocshmem_detail
