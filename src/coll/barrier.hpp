// The collectives that move nothing: the barrier, and the turn of a call that is empty or refused.
#pragma once

#include <rocshmem/detail/coll/agreement.hpp>
#include <rocshmem/detail/coll/protocol/direct.hpp>
#include <rocshmem/detail/coll/protocol/multinode.hpp>

namespace rocshmem_detail {

// A whole call that is only a greeting. False if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool multinode_barrier(Caller caller, rsm_device_team *team, uint64_t digest,
                                       bool completes_operations) {
  Multinode<Group> nodes(caller, team);
  nodes.begin();
  if (completes_operations)
    nodes.complete();
  const bool alike = Handshake<Group>(nodes, digest).all_alike();
  nodes.next_step();
  nodes.finish();
  return alike;
}

// The turn of a call that is empty or refused. It starts as the other members' calls do: with
// claims in an inspected job, and else across hosts with a greeting.
template <class Group>
RSM_INLINE void empty_call(const Call &call, rsm_device_team *team, const Signature &signature) {
  if (call.inspected() || team->nodes == 1 ||
      !multinode_barrier<Group>(call, team, signature.digest(), false))
    comparing_call<Group>(call, team, signature);
}

// Barrier and sync are one call here, since between mapped peers they cost the same.
template <class Group> RSM_INLINE void barrier(const Call &call, rocshmem_team_t handle) {
  const Signature signature{Descriptor{RSM_OP_BARRIER}};
  Team team = begin_collective<Group>(call, handle);
  if (!team.exists())
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  if (RSM_RARELY(call.networked_or_inspected())) {
    platform::seldom_runs();
    if (call.inspected())
      inspect_collective<Group>(call, team.state, signature);
    if (team.state->nodes > 1) {
      if (!multinode_barrier<Local<Group>>(call, team.state, signature.digest(), true))
        fail_on_signatures<Local<Group>>(call, team.state, signature);
      return;
    }
    if (call.networked())
      complete_operations<Local<Group>>(call);
    team = Team(team.state); // which spares the registers that would hold it meanwhile
  }
  Direct<Local<Group>>(call, team, signature).meet();
}

} // namespace rocshmem_detail
