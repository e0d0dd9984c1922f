// Finds and checks the remote address of a point-to-point call. The fast path reads only constant
// memory, and takes one branch. A team's context, a registration, the network, inspection and bad
// input all take the slow path, which is out of line.
#pragma once

#include <rocshmem/detail/diag/inspection.hpp>

namespace rocshmem_detail {

struct Target {
  char *address;       // a pointer if `by_ipc`, and else an unmapped address
  int pe;              // the world PE, or -1 if the call was refused
  bool by_ipc, mapped; // They differ for an atomic that takes the network to a mapped peer.
};

// The fast path. It sets `by_ipc` only if the context is the default one, and `remote` is not empty
// and lies wholly on a mapped peer's heap.
RSM_INLINE Target find_mapped_target(const Call &call, Side remote, int rank) {
  const rsm_mapped_heaps &heaps = rocshmem_mapped_heaps;
  const unsigned index = static_cast<unsigned>(rank) - static_cast<unsigned>(heaps.first_pe);
  char *const heap = heaps.copies[index % RSM_MAPPED_HEAPS];
  const uintptr_t offset = reinterpret_cast<uintptr_t>(remote.origin) - heaps.base;
  const uintptr_t low = offset + static_cast<uintptr_t>(remote.low);
  const uintptr_t high = offset + static_cast<uintptr_t>(remote.high);
  const bool usual =
      all_hold(call.ctx.team_opaque == ROCSHMEM_CTX_DEFAULT.team_opaque, index < RSM_MAPPED_HEAPS,
               heap != nullptr, low < high, high <= heaps.bytes);
  return {usual ? heap + offset : nullptr, rank, usual, true};
}

// The slow path. `reports` is true in the one lane that says why a call is refused.
RSM_OUT_OF_LINE Target find_any_target(Call call, uintptr_t lowest, size_t bytes, int rank,
                                       bool is_atomic, bool reports) {
  const rsm_pe_range team = call.team();
  const Side remote = buffer_side(reinterpret_cast<const void *>(lowest), bytes);
  rsm_problem problem = rsm_describe(RSM_BAD_PE, rank, team.size, 0);
  if (static_cast<unsigned>(rank) < static_cast<unsigned>(team.size)) {
    const int pe = rsm_world_pe(team, rank);
    if (const Symmetric found = find_symmetric(call, remote)) {
      char *const network_copy = is_atomic ? found.peers[RSM_NETWORK_COPY] : nullptr;
      const bool mapped = !rsm_is_unmapped(found.peers[pe]);
      return {(network_copy != nullptr ? network_copy : found.peers[pe]) + found.offset, pe,
              mapped && network_copy == nullptr, mapped};
    }
    if (bytes == 0)
      return {nullptr, pe, true, true};
    problem = describe_side(RSM_NOT_SYMMETRIC, remote);
  }
  if (reports || !call.returns)
    refuse<Thread>(call, problem);
  return {nullptr, -1, false, false};
}

// Finds the remote side of a put or get, and checks the local side too.
template <class Group>
RSM_INLINE Target find_target(const Call &call, int operation, Side remote, Side local,
                              size_t bytes, int rank) {
  Target target = find_mapped_target(call, remote, rank);
  if (RSM_RARELY(!all_hold(target.by_ipc, local.origin != nullptr))) {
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

// Finds the target of a call on one element, for which bad input ends the job. In a job with
// network peers, every atomic takes the network.
RSM_INLINE Target find_word(const Call &call, int operation, const void *word, size_t bytes,
                            int rank) {
  const bool is_atomic = operation == RSM_OP_ATOMIC || operation == RSM_OP_SIGNAL;
  const auto address = reinterpret_cast<uintptr_t>(word);
  Target target = find_mapped_target(call, buffer_side(word, bytes), rank);
  if (RSM_RARELY(!all_hold(target.by_ipc, address % bytes == 0, !is_atomic || !call.networked()))) {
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
