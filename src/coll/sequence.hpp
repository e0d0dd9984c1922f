// A member's turn in a team's sequence of collectives, and the two mistakes that it finds.
//
// Two calls at once: each takes its number from the team's count, which moves on only as a call
// ends. So they take the same number, and the second to write it down finds it there.
//
// Members that disagree: their flags and mail do not match, so none of them can finish. Once a wait
// is slow, the member shows its signature in its own area, and looks at that of the one it awaits.
#pragma once

#include <rocshmem/detail/coll/signature.hpp>
#include <rocshmem/detail/team/team.hpp>

namespace rocshmem_detail {

RSM_INLINE rsm_call_in_flight *call_in_flight(char *area) {
  return reinterpret_cast<rsm_call_in_flight *>(area + RSM_CALL_IN_FLIGHT_OFFSET);
}

// The barrier comes first, since any lane may have filled a buffer or made the team's last call.
template <class Group> RSM_INLINE Team begin_collective(const Call &call, rocshmem_team_t handle) {
  gather_stores<Group>();
  return Team(team_state(call.ctx, handle));
}

template <class Group> constexpr bool kIsGrid = std::is_same_v<Group, Grid>;

// The detour of an inspected job comes before the call itself, under the same number.
enum Phase { kInspection, kCollective };

RSM_INLINE uint64_t ticket(const rsm_device_team &team, Phase phase) {
  return 2 * (team.calls + 1) + phase;
}

// Gives the ticket that was taken last, which must be lower.
RSM_INLINE uint64_t take_ticket(const rsm_device_team &team, Phase phase) {
  return platform::exchange(&call_in_flight(own_area(team))->ticket, ticket(team, phase));
}

RSM_NO_RETURN RSM_OUT_OF_LINE void fail_as_busy(Caller caller) {
  fail(caller.world, caller.name, rsm_describe(RSM_TEAM_BUSY, 0, 0, 0));
}

// For one lane of a call that can spare the round trip.
RSM_INLINE void occupy(Caller caller, const rsm_device_team *team, Phase phase) {
  const uint64_t own = ticket(*team, phase);
  if (take_ticket(*team, phase) >= own)
    fail_as_busy(caller);
}

// Two claims, each with the length of its block, and the world PE that made the second.
RSM_INLINE rsm_problem signatures_differ(uint64_t own, uint64_t own_bytes, uint64_t theirs,
                                         uint64_t their_bytes, int pe) {
  return {RSM_SIGNATURES_DIFFER,
          {{static_cast<int64_t>(own), static_cast<int64_t>(own_bytes),
            static_cast<int64_t>(theirs), int64_t{pe} << 48 | static_cast<int64_t>(their_bytes)}}};
}

// True if `member` is in another call than this PE. It is small, since every wait calls it.
RSM_OUT_OF_LINE bool is_in_another_call(const rsm_device_team *team, int member,
                                        Descriptor descriptor, size_t bytes) {
  // The seal shows that the words are whole and of this call, with no fence.
  const auto seal = [&](uint64_t descriptor, uint64_t length) {
    return mix(mix(0, descriptor), length) ^ (team->calls + 1);
  };
  rsm_call_in_flight *const own = call_in_flight(own_area(*team));
  platform::store_relaxed(&own->descriptor, bit_cast<uint64_t>(descriptor));
  platform::store_relaxed(&own->bytes, uint64_t{bytes});
  platform::store_relaxed(&own->seal, seal(bit_cast<uint64_t>(descriptor), bytes));

  if (rsm_is_unmapped(team->member_areas[member]))
    return false;
  const rsm_call_in_flight *const other = call_in_flight(team->member_areas[member]);
  const uint64_t their_descriptor = platform::load_relaxed(&other->descriptor);
  const uint64_t their_bytes = platform::load_relaxed(&other->bytes);
  descriptor.element_bytes = bit_cast<rsm_collective_descriptor>(their_descriptor).element_bytes;
  return platform::load_relaxed(&other->seal) == seal(their_descriptor, their_bytes) &&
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
                         platform::load_relaxed(&other->bytes), rsm_world_pe(team->shape, member)));
}

// For a slow wait. A difference ends the job only if it was `suspected` at the last look too, since
// the member may just have finished, and given its area to a new team.
RSM_INLINE void look_at_member(Caller caller, const rsm_device_team *team, int member,
                               const Signature &signature, bool &suspected) {
  const bool differs = is_in_another_call(team, member, signature.descriptor, signature.bytes);
  if (differs && suspected)
    fail_as_different(caller, team, member);
  suspected = differs;
}

// Every lane has its own copy. A call is take(), its waits, and end().
template <class Group> class CallInFlight {
public:
  RSM_INLINE CallInFlight(const Caller &caller, const Team &team, const Signature &signature)
      : caller(caller), team(team), signature(signature) {}

  [[nodiscard]] RSM_INLINE uint64_t number() const { return team.calls + 1; }

  // The answer is not needed before the wait has ended, so the two round trips overlap.
  RSM_INLINE void take() {
    if (keeps_books() && (!kIsGrid<Group> || blockIdx.x == 0))
      last_ticket_ = take_ticket(team, kCollective);
  }

  // `missing()` gives a member that has not arrived.
  template <class Arrived, class Missing>
  RSM_INLINE void await(Arrived arrived, Missing missing) const {
    bool suspected = false;
    spin_until(
        caller, arrived, [&] { return awaiting_member(team.state, missing()); },
        [&](bool waits) {
          check_alone();
          if (waits)
            look_at_member(caller, team.state, missing(), signature, suspected);
        });
  }

  RSM_INLINE void check_alone() const {
    if (RSM_RARELY(last_ticket_ >= ticket(team, kCollective)))
      fail_as_busy(caller);
  }

  // Every lane has finished its waits, and the group has synchronised since. It does so again,
  // because one lane alone may make the team's next call.
  RSM_INLINE void end() const {
    if (keeps_books())
      team.state->calls = number();
    Group::sync();
  }

  const Caller caller;
  const Team &team;
  const Signature signature;

private:
  // A small call leaves a workgroup's last wave idle.
  static RSM_INLINE bool keeps_books() {
    return Group::lane() == ((Group::size() - 1) & ~(platform::wave_size() - 1));
  }

  uint64_t last_ticket_ = 0;
};

} // namespace rocshmem_detail
