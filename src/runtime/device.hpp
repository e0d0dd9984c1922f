// Everything that the public device calls forward to, with the queries and contexts that need no
// file of their own.
#pragma once

#include <rocshmem/detail/coll/alltoallv.hpp>
#include <rocshmem/detail/coll/barrier.hpp>
#include <rocshmem/detail/coll/reduce.hpp>
#include <rocshmem/detail/rma/wait.hpp>
#include <rocshmem/detail/tile/tile.hpp>

namespace rocshmem_detail {

// A tile call's leading arguments tell a put or a get from a collective.
template <class Group>
RSM_INLINE int refuse_tile(rsm_problem problem, const Call &call, int /*pe*/) {
  return refuse<Group>(call, problem);
}

template <class Group>
RSM_INLINE int refuse_tile(rsm_problem problem, const Call &call, rocshmem_team_t team,
                           int /*root*/ = 0) {
  return refuse_collective<Group>(call, team, problem);
}

template <class Group> RSM_INLINE int my_pe(const Call &call) { return call.team().rank; }

template <class Group> RSM_INLINE int n_pes(const Call &call) { return call.team().size; }

template <class Group> RSM_INLINE int team_my_pe(const Call &call, rocshmem_team_t handle) {
  const Team team(team_state(call.ctx, handle));
  return team.exists() ? team.shape.rank : -1;
}

template <class Group> RSM_INLINE int team_n_pes(const Call &call, rocshmem_team_t handle) {
  const Team team(team_state(call.ctx, handle));
  return team.exists() ? team.shape.size : -1;
}

template <class Group>
RSM_INLINE int translate_pe(const Call &call, rocshmem_team_t from, int rank, rocshmem_team_t to) {
  return rsm_translate_pe(team_state(call.ctx, from)->shape, rank, team_state(call.ctx, to)->shape);
}

template <class Group> RSM_INLINE void query_thread(const Call & /*call*/, int *provided) {
  *provided = ROCSHMEM_THREAD_WG_FUNNELED;
}

// A PE's waves share its network queues, so all of a team's contexts are one, and never run out.
template <class Group>
RSM_INLINE int create_context(const Call &call, rocshmem_team_t handle, rocshmem_ctx_t *ctx) {
  const Team team(team_state(call.ctx, handle));
  // Every thread writes, so that `ctx` may also be a thread's own variable.
  Group::sync();
  *ctx = team.exists()
             ? rocshmem_ctx_t{call.ctx.ctx_opaque,
                              rsm_tag_team(team.state, call.networked(), call.inspected())}
             : rocshmem_ctx_t{nullptr, nullptr};
  Group::sync();
  return team.exists() ? 0 : -1;
}

template <class Group> RSM_INLINE void fence_system(const Call & /*call*/) {
  __threadfence_system();
}

} // namespace rocshmem_detail
