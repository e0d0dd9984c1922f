// A team whose members lie on several hosts: who is where, and the steps that its collectives are
// made of. A host's lowest rank is its leader.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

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
template <class Group> class Multinode {
public:
  RSM_INLINE Multinode(const Caller &caller, rsm_device_team *team)
      : caller_(caller), team_(team), step_(team->calls) {}

  [[nodiscard]] RSM_INLINE int rank() const { return team_->shape.rank; }
  [[nodiscard]] RSM_INLINE int members() const { return team_->shape.size; }
  [[nodiscard]] RSM_INLINE int count() const { return static_cast<int>(team_->nodes); }
  [[nodiscard]] RSM_INLINE int node_of(int member) const { return places()[member].node; }
  [[nodiscard]] RSM_INLINE int own() const { return node_of(rank()); }
  [[nodiscard]] RSM_INLINE int size_of(int node) const { return rsm_node_size(places(), node); }
  [[nodiscard]] RSM_INLINE int member(int node, int index) const {
    return rsm_node_member(places(), node, index);
  }
  [[nodiscard]] RSM_INLINE int leader(int node) const { return member(node, 0); }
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
                       const rsm_shape *shape = nullptr) {
    if (!rsm_is_unmapped(to))
      return copy_view<Group>({to, shape, RSM_DEST}, {from, shape, RSM_SOURCE}, bytes);
    if (bytes == 0)
      return;
    // A small put is over at once, which spares finish() a round trip.
    const bool small = bytes <= 1024;
    sources_in_use_ |= !small;
    network::move<Group>(caller_,
                         {static_cast<uint64_t>(as_number(to)), from, bytes, shape,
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
  [[nodiscard]] RSM_INLINE const rsm_node_table *places() const {
    return reinterpret_cast<const rsm_node_table *>(team_->member_areas + members());
  }

  Caller caller_;
  rsm_device_team *team_;
  uint64_t step_;
  bool sources_in_use_ = false;
};

constexpr uint64_t kHandshakeNumber = 3, kHeardOfAnother = 4, kHandshakeDigest = ~uint64_t{7};

// Greetings alternate between two places, since no member can get two ahead of another.
RSM_INLINE unsigned handshake_offset(const rsm_device_team *team, int sender, uint64_t word) {
  return rsm_signature_slots_offset(team->shape.size, sender) +
         static_cast<unsigned>(offsetof(rsm_signature_slots, handshakes) + word % 2 * sizeof word);
}

// True if `member` has another digest than `own`, or has heard of one.
RSM_OUT_OF_LINE bool await_handshake(Caller caller, const rsm_device_team *team, int member,
                                     uint64_t own) {
  const auto *word =
      reinterpret_cast<const uint64_t *>(own_area(*team) + handshake_offset(team, member, own));
  spin_until(
      caller, [&] { return ((platform::load_relaxed(word) ^ own) & kHandshakeNumber) == 0; },
      [&] { return awaiting_member(team, member); });
  platform::acquire(); // Pairs with the release in Handshake::tell().
  return platform::load_relaxed(word) != (own & ~kHeardOfAnother);
}

template <class Group> class Handshake {
public:
  RSM_INLINE Handshake(const Multinode<Group> &nodes, uint64_t digest)
      : nodes_(nodes),
        word_((digest & kHandshakeDigest) | ((nodes.team()->handshakes + 1) & kHandshakeNumber)) {}

  RSM_INLINE bool all_alike() {
    gather();
    return spread();
  }

  // The first half, after which a leader has heard from its host. It gives what resume() takes.
  RSM_INLINE uint64_t gather() {
    if (nodes_.leads())
      await(nodes_.size_of(nodes_.own()), neighbour());
    else
      tell(1, neighbour());
    return word_;
  }

  static RSM_INLINE Handshake resume(const Multinode<Group> &nodes, uint64_t word) {
    Handshake handshake(nodes, 0);
    handshake.word_ = word;
    return handshake;
  }

  RSM_INLINE bool spread() {
    const int count = nodes_.count();
    RSM_NO_UNROLL
    for (int distance = 1; nodes_.leads() && distance < count; distance *= 2) {
      tell(1, [&](int) { return nodes_.leader((nodes_.own() + distance) % count); });
      await(1, [&](int) { return nodes_.leader((nodes_.own() + count - distance) % count); });
    }
    if (nodes_.leads())
      tell(nodes_.size_of(nodes_.own()), neighbour());
    else
      await(1, neighbour());
    if (Group::lane() == 0)
      ++nodes_.team()->handshakes;
    return (word_ & kHeardOfAnother) == 0;
  }

private:
  // The members of this host, of which the first is its leader.
  [[nodiscard]] RSM_INLINE auto neighbour() const {
    return [this](int index) { return nodes_.member(nodes_.own(), index); };
  }

  template <class Pick> RSM_INLINE void tell(int count, Pick pick) const {
    gather_stores<Group>();
    nodes_.each(count, pick, [&](int member) {
      platform::release(); // Pairs with the acquire in await_handshake().
      route::AnyFlags(nodes_.caller(), *nodes_.team(), member,
                      handshake_offset(nodes_.team(), nodes_.rank(), word_))
          .store(word_);
    });
  }

  template <class Pick> RSM_INLINE void await(int count, Pick pick) {
    bool another = false;
    nodes_.each(count, pick, [&](int member) {
      another |= await_handshake(nodes_.caller(), nodes_.team(), member, word_);
    });
    if (Group::any(another))
      word_ |= kHeardOfAnother;
  }

  const Multinode<Group> &nodes_;
  uint64_t word_;
};

// False if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool shake_hands(Caller caller, rsm_device_team *team, uint64_t digest) {
  const Multinode<Group> nodes(caller, team);
  return Handshake<Group>(nodes, digest).all_alike();
}

} // namespace rocshmem_detail
