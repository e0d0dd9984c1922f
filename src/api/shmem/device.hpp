// Includes every function to which the public device calls forward, and defines the few that are
// too small for a file of their own.
#pragma once

#include <rocshmem/detail/coll/allgather.hpp>
#include <rocshmem/detail/coll/allreduce.hpp>
#include <rocshmem/detail/coll/alltoall.hpp>
#include <rocshmem/detail/coll/alltoallv.hpp>
#include <rocshmem/detail/coll/barrier.hpp>
#include <rocshmem/detail/coll/broadcast.hpp>
#include <rocshmem/detail/coll/reduce.hpp>
#include <rocshmem/detail/coll/reduce_scatter.hpp>
#include <rocshmem/detail/rma/tile.hpp>
#include <rocshmem/detail/rma/wait.hpp>

namespace rocshmem_detail {

// The type of the result tells whether a tile call with these arguments is a collective. A team has
// the type of a signal's address, so the number of arguments counts too.
RSM_INLINE std::true_type is_collective(const Call & /*call*/, rocshmem_team_t /*team*/,
                                        int /*root*/ = 0) {
  return {};
}

template <class... Args>
RSM_INLINE std::false_type is_collective(const Call & /*call*/, Args... /*args*/) {
  return {};
}

// Refuses a tile call whose box is not valid. A put or a get is refused by the caller alone. A
// collective, which has a team, must still take its ticket to stay in step with the other members.
template <class Group>
RSM_INLINE int refuse_tile(rsm_problem problem, const Call &call, int /*pe*/) {
  return refuse<Group>(call, problem);
}

template <class Group>
RSM_INLINE int refuse_tile(rsm_problem problem, const Call &call, const uint64_t * /*sig_addr*/,
                           uint64_t /*signal*/, int /*sig_op*/, int /*pe*/) {
  return refuse<Group>(call, problem);
}

template <class Group>
RSM_INLINE int refuse_tile(rsm_problem problem, const Call &call, rocshmem_team_t team,
                           int /*root*/ = 0) {
  return refuse_collective<Group>(call, team, problem);
}

template <class Group> RSM_INLINE void query_thread(const Call & /*call*/, int *provided) {
  *provided = ROCSHMEM_THREAD_WG_FUNNELED;
}

template <class Group> RSM_INLINE void fence_system(const Call & /*call*/) {
  __threadfence_system();
}

} // namespace rocshmem_detail
