// Numbers a team's collectives, and finds two mistakes of a program, without sending a message.
//
//   the team's record     calls: the number of the last call that has ended
//   this member's area    call in flight: | ticket | descriptor | bytes | checksum |
//
//   take()     the call's number is calls + 1; exchange its ticket into the area
//   await()    wait for other members; if that is slow, publish the signature and read theirs
//   end()      calls = the call's number
//
// Two calls at once on one team. `calls` advances only when a call ends, so both calls compute the
// same ticket. The second to store it gets that same ticket back, and ends the job.
//
// Members in different calls. Their flags and LL packets do not match, so none of them can finish.
// When a wait becomes slow, the member writes its signature to its own area, and reads that of the
// member it waits for. If the two differ, it ends the job with a message that gives both.
#pragma once

#include <rocshmem/detail/coll/signature.hpp>
#include <rocshmem/detail/team/team.hpp>

namespace rocshmem_detail {

RSM_INLINE rsm_call_in_flight *call_in_flight(char *area) {
  return reinterpret_cast<rsm_call_in_flight *>(area + RSM_CALL_IN_FLIGHT_OFFSET);
}

// Synchronises before it reads the team's record, because any lane may have just filled a buffer or
// made the team's previous call.
template <class Group> RSM_INLINE Team begin_collective(const Call &call, rocshmem_team_t handle) {
  gather_stores<Group>();
  return Team(team_state(call.ctx, handle));
}

template <class Group> constexpr bool kIsGrid = std::is_same_v<Group, Grid>;

// True in all of a group, or in a grid's first workgroup, which does what must be done only once.
template <class Group> RSM_INLINE bool is_first_workgroup() {
  return !kIsGrid<Group> || Grid::workgroup() == 0;
}

// A call has two tickets. In an inspected job, the inspection comes first and takes the lower one.
enum Phase { kInspection, kCollective };

RSM_INLINE uint64_t ticket(const rsm_device_team &team, Phase phase) {
  return 2 * (rsm_ended_calls(&team) + 1) + phase;
}

// Gives the previous ticket, which is lower unless another call is in flight.
RSM_INLINE uint64_t take_ticket(const rsm_device_team &team, Phase phase) {
  return platform::exchange(&call_in_flight(own_area(team))->ticket, ticket(team, phase));
}

RSM_NO_RETURN RSM_OUT_OF_LINE void fail_as_busy(Caller caller) {
  fail(caller.world, caller.name, rsm_describe(RSM_TEAM_BUSY, 0, 0, 0));
}

// Takes the ticket and checks it at once, for calls that can afford to wait for the atomic. Only
// one lane may call.
RSM_INLINE void take_ticket_or_fail(Caller caller, const rsm_device_team *team, Phase phase) {
  const uint64_t own = ticket(*team, phase);
  if (take_ticket(*team, phase) >= own)
    fail_as_busy(caller);
}

// Describes two different signatures, each as a descriptor and a block's length. `pe` is the world
// PE that gave the second.
RSM_INLINE rsm_problem signatures_differ(uint64_t own, uint64_t own_bytes, uint64_t theirs,
                                         uint64_t their_bytes, int pe) {
  return {RSM_SIGNATURES_DIFFER,
          {{static_cast<int64_t>(own), static_cast<int64_t>(own_bytes),
            static_cast<int64_t>(theirs), int64_t{pe} << 48 | static_cast<int64_t>(their_bytes)}}};
}

// Publishes this PE's signature. Gives true if `member` has published a different one for the same
// call number. It is kept small, because every kernel that waits must reserve its registers.
RSM_OUT_OF_LINE bool is_in_another_call(const rsm_device_team *team, int member,
                                        Descriptor descriptor, size_t bytes) {
  // The checksum shows, with no fence, that the other two words belong together and to this call.
  const auto checksum = [&](uint64_t descriptor, uint64_t length) {
    return mix(mix(0, descriptor), length) ^ (rsm_ended_calls(team) + 1);
  };
  rsm_call_in_flight *const own = call_in_flight(own_area(*team));
  platform::store_relaxed(&own->descriptor, bit_cast<uint64_t>(descriptor));
  platform::store_relaxed(&own->bytes, uint64_t{bytes});
  platform::store_relaxed(&own->checksum, checksum(bit_cast<uint64_t>(descriptor), bytes));

  if (rsm_is_unmapped(team->member_areas[member]))
    return false;
  const rsm_call_in_flight *const other = call_in_flight(team->member_areas[member]);
  const uint64_t their_descriptor = platform::load_relaxed(&other->descriptor);
  const uint64_t their_bytes = platform::load_relaxed(&other->bytes);
  descriptor.element_bytes = bit_cast<rsm_collective_descriptor>(their_descriptor).element_bytes;
  return platform::load_relaxed(&other->checksum) == checksum(their_descriptor, their_bytes) &&
         (their_descriptor != bit_cast<uint64_t>(descriptor) || their_bytes != bytes);
}

RSM_NO_RETURN RSM_OUT_OF_LINE void fail_as_different(Caller caller, const rsm_device_team *team,
                                                     int member) {
  const rsm_call_in_flight *const own = call_in_flight(own_area(*team));
  const rsm_call_in_flight *const other = call_in_flight(team->member_areas[member]);
  fail(caller.world, caller.name,
       signatures_differ(platform::load_relaxed(&own->descriptor),
                         platform::load_relaxed(&own->bytes),
                         platform::load_relaxed(&other->descriptor),
                         platform::load_relaxed(&other->bytes), rsm_world_pe(team->pes, member)));
}

// Called now and then in a slow wait. A difference ends the job only when seen twice in a row,
// because the member may just have finished, and given its area to a new team. `suspected`
// remembers the first time.
RSM_INLINE void check_awaited_member(Caller caller, const rsm_device_team *team, int member,
                                     const Signature &signature, bool &suspected) {
  const bool differs = is_in_another_call(team, member, signature.descriptor, signature.bytes);
  if (differs && suspected)
    fail_as_different(caller, team, member);
  suspected = differs;
}

// The running collective. Every lane has its own copy, and calls take(), any await(),
// fail_if_busy() and end().
template <class Group> class CallInFlight {
public:
  RSM_INLINE CallInFlight(const Caller &caller, const Team &team, const Signature &signature)
      : caller(caller), team(team), signature(signature) {}

  [[nodiscard]] RSM_INLINE uint64_t number() const { return team.calls() + 1; }

  // The previous ticket is not tested until fail_if_busy(), so that the atomic's latency overlaps
  // the wait for the other members.
  RSM_INLINE void take() {
    if (holds_ticket())
      last_ticket_ = take_ticket(team, kCollective);
  }

  // Undoes take(), so that another protocol can make the same call.
  RSM_INLINE void give_back() const {
    if (holds_ticket())
      platform::exchange(&call_in_flight(own_area(team))->ticket, last_ticket_);
  }

  // Waits until `arrived()`. Until then, `missing()` must give a member that has not arrived.
  template <class Arrived, class Missing>
  RSM_INLINE void await(Arrived arrived, Missing missing) const {
    bool suspected = false;
    spin_until(
        caller, arrived, [&] { return awaiting_member(team.state, missing()); },
        [&](bool waits) {
          fail_if_busy();
          if (waits)
            check_awaited_member(caller, team.state, missing(), signature, suspected);
        });
  }

  [[nodiscard]] RSM_INLINE uint64_t last_ticket() const { return last_ticket_; }

  RSM_INLINE void fail_if_busy() const {
    if (RSM_RARELY(last_ticket_ >= ticket(team, kCollective)))
      fail_as_busy(caller);
  }

  // Every lane must have finished its waits, and the group must have synchronised since. The group
  // synchronises again here, because any one lane may make the team's next call, and must see the
  // new count.
  RSM_INLINE void end() const {
    if (updates_team())
      team.state->progress = number() << RSM_CALL_SHIFT;
    Group::sync();
  }

  // Each workgroup of a grid may call this in place of end(). Their shares add up to one call, so
  // the count advances when the last has finished, and no workgroup waits for its atomic's answer.
  RSM_INLINE void end_own_share() const {
    const unsigned share =
        Grid::workgroup() != 0 ? 1 : (1U << RSM_CALL_SHIFT) + 1 - Grid::workgroups();
    if (updates_team())
      platform::fetch_add(&team.state->progress, uint64_t{share});
  }

  const Caller caller;
  const Team &team;
  const Signature signature;

private:
  // True in the lane that takes the ticket and advances the count: the first of the group's last
  // wave. The smallest calls give that wave no data, so this work delays nothing.
  static RSM_INLINE bool updates_team() {
    return Group::lane() == ((Group::size() - 1) & ~(platform::wave_size() - 1));
  }

  static RSM_INLINE bool holds_ticket() { return updates_team() && is_first_workgroup<Group>(); }

  uint64_t last_ticket_ = 0;
};

} // namespace rocshmem_detail
