// Checks a data collective's arguments, and chooses its protocol:
//
//   the call is                               protocol     in protocol/
//   refused, or empty                         none         (empty_call() in barrier.hpp)
//   on a team that spans nodes                multinode    multinode_call.hpp
//   on buffers, up to rsm_ll_max_bytes()      LL           ll.hpp
//   on larger buffers, or on tiles            direct       direct.hpp
//
// The choice depends only on the team and on the call signature, so members that agree on the call
// all choose alike. barrier.hpp and alltoallv.hpp make their own choice, and so does a grid
// (grid_dispatch.hpp).
//
// The direct protocol writes straight to the other members' dests, so those must all be the same
// symmetric address. Members find that out as they enter. If the dests differ, the data is staged
// through the LL buffers, which is much slower. The second half of this file does both.
#pragma once

#include <rocshmem/detail/coll/protocol/direct_shares.hpp>
#include <rocshmem/detail/coll/protocol/ll.hpp>
#include <rocshmem/detail/coll/protocol/multinode_call.hpp>

namespace rocshmem_detail {

// Checks a call, and runs the multinode protocol, `by_ll(team, tile, signature)` or
// `by_direct(team, buffers, descriptor)`.
template <class Group, int kCode = kNoArithmetic, int kLevels, class ByLL, class ByDirect>
RSM_INLINE int data_collective(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                               Descriptor descriptor, ByLL by_ll, ByDirect by_direct) {
  descriptor.form = kForm<Group, kLevels>;
  Team team = begin_collective<Group>(call, handle);
  const bool usual = is_usual(call, team, tile, descriptor);
  // Never true of data on a team that spans nodes, whose ll_member_bytes is 0.
  const auto is_small = [&] {
    return kLevels == 0 &&
           tile.shape.run <=
               rsm_ll_max_bytes(team.ll_member_bytes, descriptor.operation, descriptor.form);
  };
  // A small call with good arguments takes only this one branch on its way to by_ll().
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
      if (!RSM_RARELY(team.spans_nodes())) {
        by_direct(team, buffers, descriptor);
      } else {
        platform::mark_cold();
        multinode_collective<Group, kCode>(call, team.state,
                                           MultinodeArgs(buffers, tile, descriptor));
      }
      return ROCSHMEM_SUCCESS;
    }
    if constexpr (kLevels == 0)
      clear_ll_buffers_if_due<Group>(call, team, signature_of(tile, descriptor));
  }
  if constexpr (kLevels == 0)
    by_ll(team, tile, signature_of(tile, descriptor));
  return ROCSHMEM_SUCCESS;
}

// What the members have learnt from each other's entry payloads. All learn the same.
struct Entry {
  bool dests_match;  // The signatures and dests match, so each can write to the others' dests.
  bool extras_match; // The `extra` numbers match as well.
};

// Enters the direct protocol. The payload is a digest of the signature and the dest, and `extra`,
// whose meaning is up to the collective.
template <class Group>
RSM_INLINE Entry enter_direct(Direct<Group> &direct, const Signature &signature,
                              uint64_t dest_digest, uint64_t extra) {
  const EntryPayload own{mix(signature.digest(), dest_digest) >> 16,
                         extra & EntryPayload::kLargest};
  direct.enter([&](int) { return own; });
  if (!direct.await_entries([&](EntryPayload theirs) {
        return theirs.first != own.first || theirs.second != own.second;
      }))
    return {true, true};
  return {!direct.any_payload([&](EntryPayload theirs) { return theirs.first != own.first; }),
          false};
}

// Leaves the direct protocol with nothing moved. Gives true in the one workgroup that must then do
// the call in another way. That way also finds any difference between the signatures.
template <class Group>
RSM_OUT_OF_LINE bool abandon_direct(Caller caller, rsm_device_team *state, Signature signature) {
  const Team team(state);
  Direct<Group> direct(caller, team, signature);
  direct.start_moving();
  return direct.leave();
}

// The slow path for members whose dests differ. It borrows the multinode protocol.
template <class Group>
RSM_OUT_OF_LINE void stage_within_node(Caller caller, rsm_device_team *team,
                                       const MultinodeArgs &args) {
  if (!abandon_direct<Group>(caller, team, args.signature))
    return;
  signature_only_call<Local<Group>>(caller, team, args.signature);
  multinode_collective<Local<Group>>(caller, team, args);
  invalidate_ll_buffers<Local<Group>>(team);
}

// After the entry, a grid may finish a call in the pipeline instead. It passes a function
// `diverts(direct, digests_match, can_be_direct)` that gives true if it has done so. Other groups
// pass this.
struct NoDiversion {
  template <class Group>
  RSM_INLINE bool operator()(Direct<Group> & /*direct*/, bool /*digests_match*/,
                             bool /*can_be_direct*/) const {
    return false;
  }
};

// Runs the direct protocol around `move(direct, extras_match)`, if all members give the same
// `dest_digest`. Otherwise it stages the data.
template <class Group, int kLevels, class Diverts, class Move>
RSM_INLINE void move_directly(const Call &call, const Team &team, const Buffers &found,
                              const Tile<kLevels> &tile, Descriptor descriptor,
                              uint64_t dest_digest, uint64_t extra, Diverts diverts, Move move) {
  const Signature signature = signature_of(tile, descriptor);
  Direct<Group> direct(call, team, signature);
  const Entry entry = enter_direct(direct, signature, dest_digest, extra);
  const bool can_be_direct = entry.dests_match && (!kIsGrid<Group> || found.dest);
  if (diverts(direct, entry.dests_match, can_be_direct))
    return;
  if (RSM_RARELY(!can_be_direct)) {
    platform::mark_cold();
    return stage_within_node<Group>(call, team.state, MultinodeArgs(found, tile, descriptor));
  }
  move(direct, entry.extras_match);
  direct.leave();
}

} // namespace rocshmem_detail
