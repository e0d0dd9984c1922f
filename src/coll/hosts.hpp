// A team whose members lie on several hosts: who is where, and the steps that its collectives are
// made of. A host's lowest rank is its leader.
#pragma once

#include <rocshmem/detail/coll/turn.hpp>

namespace rocshmem_detail {

// Tells `member` that this PE has reached `step`. That follows what it has sent there.
RSM_INLINE void tell_step(Caller caller, const rsm_device_team *team, int member, uint64_t step) {
  platform::release(); // Pairs with the acquire in await_step().
  route::AnyFlags(caller, *team, member, rsm_flags_offset(team->shape.rank)).store(step);
}

RSM_OUT_OF_LINE void await_step(Caller caller, const rsm_device_team *team, int member,
                                uint64_t step) {
  const auto *flags = reinterpret_cast<const rsm_flags *>(team->member_areas[team->shape.rank] +
                                                          rsm_flags_offset(member));
  spin_until(
      caller, [&] { return platform::load_relaxed(&flags->entered) >= step; },
      [&] { return awaiting_member(team, member); });
  platform::acquire();
}

// Completes all that the group has issued. A team within one host may be in a job with no network.
template <class Group> RSM_INLINE void complete_operations(Caller caller) {
  gather_stores<Group>();
  if (Group::lane() == 0 && caller.world->backend != RSM_BACKEND_IPC) {
    platform::release(); // With the flags that follow, pairs with the acquire that ends their wait.
    network::quiet(caller);
  }
  Group::sync();
}

// Every lane of the group makes the same calls on its own copy. Steps are numbered with the team's
// count of calls, and in each step one member tells another at most once.
template <class Group> class Hosts {
public:
  RSM_INLINE Hosts(const Caller &caller, rsm_device_team *team)
      : caller_(caller), team_(team), step_(team->calls) {}

  [[nodiscard]] RSM_INLINE int rank() const { return team_->shape.rank; }
  [[nodiscard]] RSM_INLINE int members() const { return team_->shape.size; }
  [[nodiscard]] RSM_INLINE int count() const { return static_cast<int>(team_->hosts); }
  [[nodiscard]] RSM_INLINE int host_of(int member) const { return places()[member].host; }
  [[nodiscard]] RSM_INLINE int own() const { return host_of(rank()); }
  [[nodiscard]] RSM_INLINE int size_of(int host) const { return rsm_host_size(places(), host); }
  [[nodiscard]] RSM_INLINE int member(int host, int index) const {
    return rsm_host_member(places(), host, index);
  }
  [[nodiscard]] RSM_INLINE int leader(int host) const { return member(host, 0); }
  [[nodiscard]] RSM_INLINE bool leads() const { return leader(own()) == rank(); }

  // These give a pointer for a member of this host, and else a far address.
  [[nodiscard]] RSM_INLINE char *area(int member) const { return team_->member_areas[member]; }
  [[nodiscard]] RSM_INLINE char *copy_on(int member, Symmetric address) const {
    return route::locate(address, rsm_world_pe(team_->shape, member));
  }

  [[nodiscard]] RSM_INLINE const Caller &caller() const { return caller_; }
  [[nodiscard]] RSM_INLINE rsm_device_team *team() const { return team_; }

  // A call is begin(), at least one step, and finish().
  RSM_INLINE void begin() const {
    if (Group::lane() == 0)
      occupy(caller_, team_, kCollective);
  }

  RSM_INLINE void next_step() { ++step_; }

  // These take `pick(i)` for each i below `count`, and pass over this member.
  template <class Pick> RSM_INLINE void tell(int count, Pick pick) const {
    gather_stores<Group>();
    each(count, pick, [&](int member) { tell_step(caller_, team_, member, step_); });
  }
  template <class Pick> RSM_INLINE void await(int count, Pick pick) const {
    each(count, pick, [&](int member) { await_step(caller_, team_, member, step_); });
    Group::sync();
  }

  RSM_INLINE void tell(int member) const {
    tell(1, [&](int) { return member; });
  }
  RSM_INLINE void await(int member) const {
    await(1, [&](int) { return member; });
  }

  // `head` waits for the rest of its host.
  RSM_INLINE void gather_at(int head) const {
    if (rank() == head)
      await(size_of(own()), [&](int index) { return member(own(), index); });
    else
      tell(head);
  }

  // The rest of the host waits for `head`.
  RSM_INLINE void release_from(int head) const {
    if (rank() == head)
      tell(size_of(own()), [&](int index) { return member(own(), index); });
    else
      await(head);
  }

  // Copies local `from` to `to` on `member`. The source is in use until complete() or finish().
  RSM_INLINE void send(int member, char *to, char *from, size_t bytes,
                       const rsm_layout *layout = nullptr) {
    if (!rsm_is_far(to))
      return copy_view<Group>({to, layout, RSM_REMOTE}, {from, layout, RSM_LOCAL}, bytes);
    if (bytes == 0)
      return;
    // A small put is over at once, which spares finish() a round trip.
    const bool small = bytes <= 1024;
    sources_in_use_ |= !small;
    network::move<Group>(caller_,
                         {static_cast<uint64_t>(as_number(to)), from, bytes, layout,
                          rsm_world_pe(team_->shape, member), small},
                         Direction::kPut);
  }

  RSM_INLINE void complete() {
    complete_operations<Group>(caller_);
    sources_in_use_ = false;
  }

  // A barrier: within each host, then among the leaders in log2(hosts) rounds, and back.
  RSM_OUT_OF_LINE void meet() {
    next_step();
    gather_at(leader(own()));
    RSM_NO_UNROLL
    for (int distance = 1; leads() && distance < count(); distance *= 2) {
      tell(leader((own() + distance) % count()));
      await(leader((own() + count() - distance) % count()));
    }
    release_from(leader(own()));
  }

  RSM_INLINE void finish() {
    if (sources_in_use_)
      complete();
    gather_stores<Group>();
    if (Group::lane() == 0)
      team_->calls = step_;
    Group::sync(); // One lane alone may make the team's next call.
  }

  template <class Pick, class Visit> RSM_INLINE void each(int count, Pick pick, Visit visit) const {
    RSM_NO_UNROLL
    for (auto i = static_cast<int>(Group::lane()); i < count; i += static_cast<int>(Group::size()))
      if (const int member = pick(i); member != rank())
        visit(member);
  }

private:
  [[nodiscard]] RSM_INLINE const rsm_placement *places() const {
    return reinterpret_cast<const rsm_placement *>(team_->member_areas + members());
  }

  Caller caller_;
  rsm_device_team *team_;
  uint64_t step_;
  bool sources_in_use_ = false;
};

} // namespace rocshmem_detail
