// The collectives that move nothing: the barrier, and the turn of a call that is empty or refused.
#pragma once

#include <rocshmem/detail/coll/claims.hpp>
#include <rocshmem/detail/coll/greeting.hpp>
#include <rocshmem/detail/coll/round.hpp>

namespace rocshmem_detail {

// Waits for every member, and ends the job if their signatures differ.
template <class Group>
RSM_OUT_OF_LINE void check_claims(Caller caller, rsm_device_team *team, Signature signature) {
  if (Group::lane() == 0)
    exchange_claims(caller, team, signature);
  Group::sync();
}

// For members whose signatures are known to differ, so that each will find one that is not its own.
template <class Group>
RSM_NO_RETURN RSM_OUT_OF_LINE void fail_by_claims(Caller caller, rsm_device_team *team,
                                                  Signature signature) {
  if (Group::lane() == 0)
    exchange_claims(caller, team, signature);
  Group::sync();
  platform::stop();
}

// As check_claims(), but sooner, for a team that spans hosts.
template <class Group>
RSM_INLINE void greet(const Hosts<Group> &hosts, const Signature &signature) {
  if (!Greeting<Group>(hosts, signature.digest()).all_alike())
    fail_by_claims<Group>(hosts.caller(), hosts.team(), signature);
}

template <class Group>
RSM_OUT_OF_LINE void greet(Caller caller, rsm_device_team *team, Signature signature) {
  greet(Hosts<Group>(caller, team), signature);
}

// Takes a turn in which the members only compare signatures. It starts as their other calls do:
// with a greeting across hosts, unless they are known to go `by_claims`.
template <class Group>
RSM_OUT_OF_LINE void pass_turn(Caller caller, rsm_device_team *team, Signature signature,
                               bool by_claims) {
  gather_stores<Group>();
  Hosts<Group> hosts(caller, team);
  hosts.begin();
  if (by_claims || team->hosts == 1)
    check_claims<Group>(caller, team, signature);
  else
    greet(hosts, signature);
  hosts.next_step();
  hosts.finish();
}

template <class Group> RSM_OUT_OF_LINE void barrier_across(Caller caller, rsm_device_team *team) {
  Hosts<Group> hosts(caller, team);
  hosts.begin();
  hosts.complete();
  greet(hosts, Signature{Rules{RSM_OP_BARRIER}});
  hosts.next_step();
  hosts.finish();
}

// Barrier and sync are one call here, since between mapped peers they cost the same.
template <class Group> RSM_INLINE void barrier(const Call &call, rocshmem_team_t handle) {
  const Signature signature{Rules{RSM_OP_BARRIER}};
  Team team = begin_collective<Group>(call, handle);
  if (!team.exists())
    fail(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  if (RSM_RARELY(call.networked_or_inspected())) {
    if (call.inspected())
      inspect_collective<Group>(call, team.state, signature);
    if (team.state->hosts > 1)
      return barrier_across<Local<Group>>(call, team.state);
    if (call.networked())
      complete_operations<Local<Group>>(call);
    team = Team(team.state); // which spares the registers that would hold it meanwhile
  }
  Round<Local<Group>>(call, team, signature).meet();
}

} // namespace rocshmem_detail
