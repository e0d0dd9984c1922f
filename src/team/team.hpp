// A team as kernels see it, and the device calls that query teams and make contexts.
#pragma once

#include <rocshmem/detail/rma/route.hpp>
#include <rocshmem/detail/team/team_abi.h>

namespace rocshmem_detail {

// Describes a wait for a member. It reloads the team's record, so that a wait loop keeps only the
// record's address in registers.
RSM_INLINE rsm_problem awaiting_member(const rsm_device_team *team, int rank) {
  return rsm_awaiting_member(team->pes, team->first_slot, rank);
}

// This PE's area for the team. It is found from the address of the table in it, with no load.
RSM_INLINE char *own_area(const rsm_device_team &team) {
  return const_cast<char *>(
             reinterpret_cast<const char *>(platform::as_global(team.member_areas))) -
         rsm_member_table_offset(team.pes.size);
}

// The host has checked a stream call's team, but a graph may be launched after the team's end.
RSM_INLINE void fail_if_destroyed(const Call &call, const rsm_device_team *team) {
  if (RSM_RARELY(team->pes.size == 0))
    fail(call,
         rsm_describe(RSM_BAD_TEAM, as_number(RSM_TEAM_HANDLE(team - call.world()->teams)), 0, 0));
}

// Each member's scratch, once it is open; see scratch_abi.h.
RSM_INLINE char **member_slabs(const rsm_device_team &team) {
  return const_cast<char **>(platform::as_global(team.member_areas)) - team.pes.size;
}

// Scratch is opened again, and so zeroed, before its flags could repeat.
RSM_INLINE bool scratch_is_open(const rsm_device_team &team) {
  return rsm_ended_calls(&team) - team.scratch.opened_at < UINT32_MAX;
}

// A copy of a team's record, taken when a collective starts, so that one read serves the whole
// call. `state` points to the record itself.
struct Team : rsm_device_team {
  rsm_device_team *state;

  RSM_INLINE explicit Team(rsm_device_team *live) : rsm_device_team(*live), state(live) {}

  // For a caller that loads the few fields that it needs by itself.
  static RSM_INLINE Team unread(rsm_device_team *live) { return {{}, live}; }

  [[nodiscard]] RSM_INLINE bool exists() const { return pes.size != 0; }
  [[nodiscard]] RSM_INLINE uint64_t calls() const { return rsm_ended_calls(this); }
  [[nodiscard]] RSM_INLINE bool spans_nodes() const { return nodes > 1; }
  [[nodiscard]] RSM_INLINE int pe(int rank) const { return rsm_world_pe(pes, rank); }
  [[nodiscard]] RSM_INLINE Peers everyone() const { return {pes.start, pes.stride, pes.size}; }
  [[nodiscard]] RSM_INLINE Peers only(int rank) const { return {pe(rank), 1, 1}; }

private:
  RSM_INLINE Team(const rsm_device_team &record, rsm_device_team *live)
      : rsm_device_team(record), state(live) {}
};

template <class Group> RSM_INLINE int my_pe(const Call &call) { return call.team().rank; }

template <class Group> RSM_INLINE int n_pes(const Call &call) { return call.team().size; }

template <class Group> RSM_INLINE int team_my_pe(const Call &call, rocshmem_team_t handle) {
  const Team team(team_state(call.ctx, handle));
  return team.exists() ? team.pes.rank : -1;
}

template <class Group> RSM_INLINE int team_n_pes(const Call &call, rocshmem_team_t handle) {
  const Team team(team_state(call.ctx, handle));
  return team.exists() ? team.pes.size : -1;
}

template <class Group>
RSM_INLINE int translate_pe(const Call &call, rocshmem_team_t from, int rank, rocshmem_team_t to) {
  return rsm_translate_pe(team_state(call.ctx, from)->pes, rank, team_state(call.ctx, to)->pes);
}

// Contexts share the network queues in turn, and so never run out.
template <class Group>
RSM_INLINE int create_context(const Call &call, rocshmem_team_t handle, rocshmem_ctx_t *ctx) {
  const Team team(team_state(call.ctx, handle));
  void *world = call.world();
  if (RSM_RARELY(call.networked()) && network::on_gda(call))
    world = rsm_tag_world(
        call.world(),
        static_cast<unsigned>(Group::from_first_lane(
            Group::lane() == 0 ? platform::fetch_add(&call.world()->contexts_made, 1U) : 0)));
  // Every thread writes, so that `ctx` may also be a thread's own variable.
  Group::sync();
  *ctx = team.exists()
             ? rocshmem_ctx_t{world, rsm_tag_team(team.state, call.networked(), call.inspected())}
             : rocshmem_ctx_t{nullptr, nullptr};
  Group::sync();
  return team.exists() ? 0 : -1;
}

} // namespace rocshmem_detail
