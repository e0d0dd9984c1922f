// The collectives that move data without arithmetic, over buffers and tiles.
#pragma once

#include <rocshmem/detail/coll/protocol/direct_shares.hpp>
#include <rocshmem/detail/coll/protocol/ll.hpp>
#include <rocshmem/detail/coll/protocol/multinode_data.hpp>

namespace rocshmem_detail {

// Checks a call, and then runs `by_ll(team, tile, signature)`, `by_multinode(state, work)` or
// `by_direct(team, buffers, rules)`, whichever suits it.
template <class Group, int kLevels, class ByLL, class ByMultinode, class ByDirect>
RSM_INLINE int data_collective(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                               Descriptor descriptor, ByLL by_ll, ByMultinode by_multinode,
                               ByDirect by_direct) {
  descriptor.form = kForm<Group, kLevels>;
  Team team = begin_collective<Group>(call, handle);
  const bool usual = is_usual(call, team, tile, descriptor);
  const auto is_small = [&] {
    return kLevels == 0 &&
           tile.shape.run <=
               rsm_ll_max_bytes(team.ll_member_bytes, descriptor.operation, descriptor.form);
  };
  // A small call with good arguments takes this one branch.
  if (!all_hold(usual, is_small(), !flags_would_repeat(team))) {
    const Regions found = RSM_RARELY(!usual)
                              ? check_unusual<Group>(call, team, handle, tile, descriptor)
                              : Regions{&call.world()->heap, &call.world()->heap};
    if (RSM_RARELY(found.dest == nullptr || tile.shape.run == 0))
      return skip_collective<Group>(call, team.state,
                                    found.dest == nullptr ? Signature{Descriptor{RSM_OP_REFUSED}}
                                                          : signature_of(tile, descriptor));
    if (!is_small()) {
      const Buffers buffers(found, tile);
      // A stream has a separate kernel for teams that span hosts, to spare the others its code.
      if (kIsGrid<Group> || !RSM_RARELY(team.spans_nodes())) {
        by_direct(team, buffers, descriptor);
      } else if constexpr (!kIsGrid<Group>) {
        platform::seldom_runs();
        MultinodeCall work(buffers, tile, descriptor);
        by_multinode(team.state, work);
      }
      return ROCSHMEM_SUCCESS;
    }
    if constexpr (kLevels == 0)
      renew_flags<Local<Group>>(call, team, signature_of(tile, descriptor));
  }
  if constexpr (kLevels == 0)
    by_ll(team, tile, signature_of(tile, descriptor));
  return ROCSHMEM_SUCCESS;
}

// What the members of a large call have found on entering.
struct Entry {
  bool alike;      // in their signatures and dests, so that each can write to the others'
  bool same_extra; // in the other number that each gave
};

template <class Group>
RSM_INLINE Entry enter_direct(Direct<Group> &direct, const Signature &signature,
                              uint64_t dest_place, uint64_t note) {
  const EntryPayload own{mix(signature.digest(), dest_place) >> 16, note & EntryPayload::kLargest};
  direct.tell([&](int) { return own; });
  if (!direct.hear([&](EntryPayload theirs) {
        return theirs.first != own.first || theirs.second != own.second;
      }))
    return {true, true};
  return {!direct.any_payload([&](EntryPayload theirs) { return theirs.first != own.first; }),
          false};
}

// Ends a large call's round with nothing moved. True in the workgroup that must then do the call
// another way, which finds any difference in the signatures.
template <class Group>
RSM_OUT_OF_LINE bool abandon_direct(Caller caller, rsm_device_team *state, Signature signature) {
  const Team team(state);
  Direct<Group> direct(caller, team, signature);
  direct.start_moving();
  return direct.leave();
}

template <class Group>
RSM_OUT_OF_LINE void relay_within_node(Caller caller, rsm_device_team *team,
                                       const MultinodeCall &work) {
  if (!abandon_direct<Group>(caller, team, work.signature))
    return;
  comparing_call<Local<Group>>(caller, team, work.signature);
  Multinode<Local<Group>> nodes(caller, team);
  nodes.begin();
  relay(nodes, work);
  nodes.finish();
  invalidate_ll_buffers<Local<Group>>(team);
}

// Enters with `note`, and runs `move(round, same_extra)` if the members can write to each other's
// dests. Those must have the same `dest_place`.
template <class Group, int kLevels, class Move>
RSM_INLINE void move_directly(const Call &call, const Team &team, const Buffers &found,
                              const Tile<kLevels> &tile, Descriptor descriptor, uint64_t dest_place,
                              uint64_t note, Move move) {
  const Signature signature = signature_of(tile, descriptor);
  Direct<Group> direct(call, team, signature);
  const Entry entry = enter_direct(direct, signature, dest_place, note);
  if (RSM_RARELY(!entry.alike)) {
    platform::seldom_runs();
    return relay_within_node<Group>(call, team.state, MultinodeCall(found, tile, descriptor));
  }
  move(direct, entry.same_extra);
  direct.leave();
}

} // namespace rocshmem_detail
