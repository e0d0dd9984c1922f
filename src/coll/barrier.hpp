// The collectives that move nothing: the barrier, and the turn of a call that is empty or refused.
#pragma once

#include <rocshmem/detail/coll/claims.hpp>
#include <rocshmem/detail/coll/greeting.hpp>
#include <rocshmem/detail/coll/round.hpp>

namespace rocshmem_detail {

// The functions here that are out of line do not call each other, since each level of calls adds
// its registers and its stack to every kernel's.

// Waits for every member, and ends the job if their signatures differ.
template <class Group>
RSM_OUT_OF_LINE void check_claims(Caller caller, rsm_device_team *team, Signature signature) {
  if (Group::lane() == 0)
    exchange_claims(caller, team, signature);
  Group::sync();
}

// For members whose digests differ, so that each will find a signature that is not its own.
template <class Group>
RSM_NO_RETURN RSM_INLINE void fail_by_claims(Caller caller, rsm_device_team *team,
                                             Signature signature) {
  check_claims<Group>(caller, team, signature);
  platform::stop();
}

// A whole call that is only that comparison.
template <class Group>
RSM_OUT_OF_LINE void claiming_turn(Caller caller, rsm_device_team *team, Signature signature) {
  gather_stores<Group>();
  if (Group::lane() == 0) {
    occupy(caller, team, kInspection); // with which another call at once may have begun
    occupy(caller, team, kCollective);
    exchange_claims(caller, team, signature);
    ++team->calls;
  }
  Group::sync();
}

// A whole call that is only a greeting. False if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool greeting_turn(Caller caller, rsm_device_team *team, uint64_t digest,
                                   bool completes_operations) {
  Hosts<Group> hosts(caller, team);
  hosts.begin();
  if (completes_operations)
    hosts.complete();
  const bool alike = Greeting<Group>(hosts, digest).all_alike();
  hosts.next_step();
  hosts.finish();
  return alike;
}

// The turn of a call that is empty or refused. It starts as the other members' calls do: with
// claims in an inspected job, and else across hosts with a greeting.
template <class Group>
RSM_INLINE void pass_turn(const Call &call, rsm_device_team *team, const Signature &signature) {
  if (call.inspected() || team->hosts == 1 ||
      !greeting_turn<Group>(call, team, signature.digest(), false))
    claiming_turn<Group>(call, team, signature);
}

// Barrier and sync are one call here, since between mapped peers they cost the same.
template <class Group> RSM_INLINE void barrier(const Call &call, rocshmem_team_t handle) {
  const Signature signature{Rules{RSM_OP_BARRIER}};
  Team team = begin_collective<Group>(call, handle);
  if (!team.exists())
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  if (RSM_RARELY(call.networked_or_inspected())) {
    platform::seldom_runs();
    if (call.inspected())
      inspect_collective<Group>(call, team.state, signature);
    if (team.state->hosts > 1) {
      if (!greeting_turn<Local<Group>>(call, team.state, signature.digest(), true))
        fail_by_claims<Local<Group>>(call, team.state, signature);
      return;
    }
    if (call.networked())
      complete_operations<Local<Group>>(call);
    team = Team(team.state); // which spares the registers that would hold it meanwhile
  }
  Round<Local<Group>>(call, team, signature).meet();
}

} // namespace rocshmem_detail
