// Barrier and sync, and the empty call that stands in for a collective that is empty or refused.
//
//   LL          Not used, since a barrier must publish the caller's stores with a fence.
//   direct      Within a node, each member releases, sets its flag on every member, and waits for
//               all of their flags: Direct::barrier().
//   multinode   Each member completes its network operations, and all make the handshake, by way
//               of their leaders: multinode_barrier().
#pragma once

#include <rocshmem/detail/coll/agreement.hpp>
#include <rocshmem/detail/coll/protocol/direct.hpp>
#include <rocshmem/detail/coll/protocol/multinode.hpp>

namespace rocshmem_detail {

// The barrier across nodes. Gives false if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool multinode_barrier(Caller caller, rsm_device_team *team, uint64_t digest,
                                       bool completes_operations) {
  const Multinode<Group> nodes(caller, team);
  nodes.begin();
  if (completes_operations)
    complete_operations<Group>(caller);
  const bool match = Handshake<Group>(nodes).digests_match(digest);
  nodes.finish(1);
  return match;
}

// Takes the number of a call that is empty or refused, and compares signatures. It must start as a
// member in a real call does, so that the two meet: with the exchange of signatures in a checked or
// counted job, and otherwise with the handshake if the team spans nodes.
template <class Group>
RSM_INLINE void empty_call(const Call &call, rsm_device_team *team, const Signature &signature) {
  if ((call.inspected() && is_checked_or_counted(call)) || team->nodes == 1 ||
      !multinode_barrier<Group>(call, team, signature.digest(), false))
    signature_only_call<Group>(call, team, signature);
}

// This serves both barrier and sync, since between mapped peers they cost the same.
template <class Group> RSM_INLINE void barrier(const Call &call, rocshmem_team_t handle) {
  const Signature signature{Descriptor{RSM_OP_BARRIER}};
  Team team = begin_collective<Group>(call, handle);
  if (!team.exists())
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  if (RSM_RARELY(call.networked_or_inspected())) {
    platform::mark_cold();
    if (call.inspected())
      inspect_collective<Group>(call, team.state, signature);
    if (team.state->nodes > 1) {
      if (!multinode_barrier<Group>(call, team.state, signature.digest(), true))
        fail_on_signatures<Group>(call, team.state, signature);
      return;
    }
    if (call.networked())
      complete_operations<Group>(call);
    team = Team(team.state); // Reloading is cheaper than holding it in registers meanwhile.
  }
  Direct<Group>(call, team, signature).barrier();
}

} // namespace rocshmem_detail
