// All-to-all with a length for each pair. On entering, each member tells every other where to
// write, and how much.
#pragma once

#include <rocshmem/detail/coll/move.hpp>

namespace rocshmem_detail {

// One side's blocks, in elements.
struct Blocks {
  const void *start;
  const size_t *counts;
  const size_t *displacements;
  size_t element_bytes;

  [[nodiscard]] RSM_INLINE size_t offset(int member) const {
    return rsm_bounded_bytes(displacements[member], element_bytes);
  }
  [[nodiscard]] RSM_INLINE size_t bytes(int member) const {
    return rsm_bounded_bytes(counts[member], element_bytes);
  }
  [[nodiscard]] RSM_INLINE Side side(int member) const {
    return buffer_side(static_cast<const char *>(start) + offset(member), bytes(member));
  }
};

RSM_INLINE bool overlap(Side one, Side other) {
  return rsm_overlap(lowest_address(one), span_bytes(one), lowest_address(other),
                     span_bytes(other));
}

template <class Group>
RSM_INLINE rsm_problem check_blocks(const Call &call, const Team &team, const Blocks &to,
                                    const Blocks &from) {
  if (to.counts == nullptr || to.displacements == nullptr || from.counts == nullptr ||
      from.displacements == nullptr)
    return rsm_describe(RSM_NULL_BUFFER, team.shape.size * static_cast<int64_t>(sizeof(size_t)), 0,
                        0);
  RSM_NO_UNROLL
  for (int member = static_cast<int>(Group::lane()); member < team.shape.size;
       member += static_cast<int>(Group::size())) {
    // From the buffer's start, which is the address that a sender goes by.
    const Side dest =
        buffer_side(to.start, to.bytes(member) == 0 ? 0 : to.offset(member) + to.bytes(member));
    Segments found{};
    const rsm_problem problem = check_sides(call, dest, from.side(member), found);
    if (problem.kind != RSM_NO_PROBLEM)
      return problem;
    RSM_NO_UNROLL
    for (int other = 0; other < team.shape.size; ++other)
      if (overlap(to.side(other), from.side(member)))
        return rsm_describe(RSM_BLOCKS_OVERLAP, other, member, 0);
    if (RSM_RARELY(call.inspected()) && (!kIsGrid<Group> || blockIdx.x == 0)) {
      check_allocation(call, dest);
      check_allocation(call, from.side(member));
      count_calls(call, RSM_OP_ALLTOALLV, 0, 0, from.bytes(member));
    }
  }
  return {};
}

template <class Group>
RSM_INLINE int alltoallv(const Call &call, rocshmem_team_t handle, void *dest,
                         const size_t *dest_counts, const size_t *dest_displacements,
                         const void *source, const size_t *source_counts,
                         const size_t *source_displacements, size_t element_bytes) {
  constexpr uint64_t kRefused = Notes::kLargest;
  const Team team = begin_collective<Group>(call, handle);
  if (!team.exists())
    return refuse<Group>(call, rsm_describe(RSM_BAD_TEAM, as_number(handle), 0, 0));
  const Blocks to{dest, dest_counts, dest_displacements, element_bytes};
  const Blocks from{source, source_counts, source_displacements, element_bytes};

  if (RSM_RARELY(call.inspected()))
    inspect_collective<Group>(call, team.state, Rules{RSM_OP_ALLTOALLV}.of_elements(element_bytes),
                              0);

  // Only this member knows its lengths, so it enters even if they are bad, and all refuse together.
  Round<Group, true> round(call, team);
  const rsm_problem problem = check_blocks<Group>(call, team, to, from);
  if (problem.kind != RSM_NO_PROBLEM)
    refuse<Thread>(call, problem);
  const bool bad_here = Group::any(problem.kind != RSM_NO_PROBLEM);
  const bool bad_anywhere = round.enter(
      [&](int member) {
        return bad_here ? Notes{0, kRefused}
                        : Notes{to.offset(member) & Notes::kLargest, to.bytes(member)};
      },
      [&](Notes notes) { return notes.second == kRefused; });

  const auto send = [&](int member, Share share) {
    const Notes wanted = round.notes_from(member);
    const size_t bytes = from.bytes(member);
    if (bytes != wanted.second)
      fail(call, rsm_describe(RSM_COUNTS_DIFFER, member, static_cast<int64_t>(bytes),
                              static_cast<int64_t>(wanted.second)));
    if (bytes == 0)
      return;
    const Side block = buffer_side(dest, wanted.first + bytes);
    const Symmetric start = find_symmetric(call, block);
    if (!start)
      fail(call, describe_side(RSM_NOT_SYMMETRIC, block));
    char *const place = route::locate(start, team.pe(member)) + wanted.first;
    if (!rsm_is_far(place))
      move_shape(Copy{place, from.side(member).origin}, Shape<0>{bytes, {}}, share);
    else if (share.lane == 0)
      network::transfer<Thread, Direction::kPut>(
          call, place, team.pe(member), from.side(member).origin, Shape<0>{bytes, {}}, false);
  };
  if (!bad_anywhere)
    each_member_abreast(team, Group::share(), send);
  if (round.leave() && team.spans_hosts()) {
    if (Group::lane() == 0)
      network::quiet(call); // The sources may be reused at once.
    Group::sync();
  }

  if (bad_here)
    return ROCSHMEM_ERROR;
  return bad_anywhere ? refuse<Group>(call, rsm_describe(RSM_MEMBER_REFUSED, 0, 0, 0))
                      : ROCSHMEM_SUCCESS;
}

} // namespace rocshmem_detail
