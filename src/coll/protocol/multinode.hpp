// The multinode protocol, for collectives on a team that spans nodes. This file has its steps and
// its handshake. multinode_data.hpp and multinode_reduce.hpp move the data.
//
// A node's lowest rank is its leader. Members signal their leader through shared memory, and the
// leaders signal each other over the network:
//
//       node 0                       node 1                       node 2
//     1   2   3                    5   6   7                    9  10  11
//     '---+---'                    '---+---'                    '---+---'    fan_in, fan_out
//      leader 0  <-------------->   leader 4  <-------------->   leader 8    log2(nodes) rounds
//
// Steps. A call is a series of steps, which are numbered on from the team's count of calls.
// notify(j) stores the step's number in this member's `entered` flag in j's team area, and await(j)
// polls the flag that j writes here. Between nodes, data is only ever put. A transport keeps the
// order of puts to one peer, so the data has arrived when its flag has.
//
// The handshake. Every call starts with a barrier that also shows whether all members gave the same
// digest of their arguments. (Reductions and alltoallv overlap it with their first messages.) Each
// of its messages is one word, in the receiver's rsm_signature_slots:
//
//    63                              3      2       1              0
//   +---------------------------------+----------+-----------------+
//   |       the sender's digest       | mismatch | handshake count |
//   +---------------------------------+----------+-----------------+
//
//   1. Each member sends its word to its leader.
//   2. In round r, the leader of node k sends its word to that of node (k + 2^r) mod nodes.
//   3. Each leader sends its word to its members.
//
// A receiver sets its own mismatch bit if a word has another digest, or has that bit set. Some path
// leads from each member to every other, so all learn of any difference. Every collective shakes
// hands along these same links, so members in different collectives still meet, and do not hang.
//
// tests/models/multinode.pml is a model of the handshake.
#pragma once

#include <rocshmem/detail/coll/sequence.hpp>

namespace rocshmem_detail {

// Tells `member` that this PE has reached `step`. The flag arrives after all data put there before.
RSM_INLINE void notify_step(Caller caller, const rsm_device_team *team, int member, uint64_t step) {
  platform::release(); // Pairs with the acquire in await_step().
  route::AnyFlags(caller, *team, member, rsm_flags_offset(team->pes.rank)).store(step);
}

RSM_OUT_OF_LINE void await_step(Caller caller, const rsm_device_team *team, int member,
                                uint64_t step) {
  const auto *flags = reinterpret_cast<const rsm_flags *>(team->member_areas[team->pes.rank] +
                                                          rsm_flags_offset(member));
  spin_until(
      caller, [&] { return platform::load_relaxed(&flags->entered) >= step; },
      [&] { return awaiting_member(team, member); });
  platform::acquire(); // Pairs with the release in notify_step().
}

// A quiet for the whole group's network operations. A team within one node also gets here, and its
// job may have no network.
template <class Group> RSM_INLINE void complete_operations(Caller caller) {
  gather_stores<Group>();
  if (Group::lane() == 0 && caller.world->backend != RSM_BACKEND_IPC) {
    // Publishes the group's stores. With the flags that follow, pairs with the acquire that ends
    // the wait for them.
    platform::release();
    network::quiet(caller);
  }
  Group::sync();
}

// One call of the protocol. Every lane of the group makes the same calls on its own copy. In each
// step, a member notifies another at most once.
template <class Group> class Multinode {
public:
  RSM_INLINE Multinode(const Caller &caller, rsm_device_team *team)
      : caller_(caller), team_(team), step_(rsm_ended_calls(team)) {}

  [[nodiscard]] RSM_INLINE int rank() const { return team_->pes.rank; }
  [[nodiscard]] RSM_INLINE int members() const { return team_->pes.size; }
  [[nodiscard]] RSM_INLINE int count() const { return static_cast<int>(team_->nodes); }
  [[nodiscard]] RSM_INLINE int node_of(int member) const { return node_table()[member].node; }
  [[nodiscard]] RSM_INLINE int own_node() const { return node_of(rank()); }
  [[nodiscard]] RSM_INLINE int size_of(int node) const { return rsm_node_size(node_table(), node); }
  [[nodiscard]] RSM_INLINE int member(int node, int index) const {
    return rsm_node_member(node_table(), node, index);
  }
  [[nodiscard]] RSM_INLINE int leader(int node) const { return member(node, 0); }
  [[nodiscard]] RSM_INLINE bool leads() const { return leader(own_node()) == rank(); }

  // These two give a pointer for a member of this node, and else an unmapped address.
  [[nodiscard]] RSM_INLINE char *area(int member) const { return team_->member_areas[member]; }
  [[nodiscard]] RSM_INLINE char *copy_on(int member, Symmetric address) const {
    return route::locate(address, rsm_world_pe(team_->pes, member));
  }

  [[nodiscard]] RSM_INLINE const Caller &caller() const { return caller_; }
  [[nodiscard]] RSM_INLINE rsm_device_team *team() const { return team_; }

  // A call is begin(), at least one step, and finish().
  RSM_INLINE void begin() const {
    if (Group::lane() == 0)
      take_ticket_or_fail(caller_, team_, kCollective);
  }

  RSM_INLINE void next_step() { ++step_; }

  // These notify or await member `pick(i)` for each i below `count`, except this member itself.
  template <class Pick> RSM_INLINE void notify(int count, Pick pick) const {
    gather_stores<Group>();
    each(count, pick, [&](int member) { notify_step(caller_, team_, member, step_); });
  }
  template <class Pick> RSM_INLINE void await(int count, Pick pick) const {
    each(count, pick, [&](int member) { await_step(caller_, team_, member, step_); });
    Group::sync();
  }

  RSM_INLINE void notify(int member) const {
    notify(1, [&](int) { return member; });
  }
  RSM_INLINE void await(int member) const {
    await(1, [&](int) { return member; });
  }

  // `center` waits for the other members of its node.
  RSM_INLINE void fan_in(int center) const {
    if (rank() == center)
      await(size_of(own_node()), [&](int index) { return member(own_node(), index); });
    else
      notify(center);
  }

  // The other members of the node wait for `center`.
  RSM_INLINE void fan_out(int center) const {
    if (rank() == center)
      notify(size_of(own_node()), [&](int index) { return member(own_node(), index); });
    else
      await(center);
  }

  // Copies `from` on this PE to `to` on `member`. The source stays in use until complete() or
  // finish().
  RSM_INLINE void send(int member, char *to, char *from, size_t bytes,
                       const rsm_shape *shape = nullptr) {
    if (!rsm_is_unmapped(to))
      return copy_view<Group>({to, shape, RSM_DEST}, {from, shape, RSM_SOURCE}, bytes);
    if (bytes == 0)
      return;
    // A small put blocks only briefly, and then finish() needs no quiet, which is a round trip.
    const bool small = bytes <= 1024;
    sources_in_use_ |= !small;
    network::move<Group>(caller_,
                         {static_cast<uint64_t>(as_number(to)), from, bytes, shape,
                          rsm_world_pe(team_->pes, member), small},
                         Direction::kPut);
  }

  RSM_INLINE void complete() {
    complete_operations<Group>(caller_);
    sources_in_use_ = false;
  }

  // A barrier within a call: fan in to the leaders, log2(nodes) rounds among them, and fan out.
  RSM_OUT_OF_LINE void sync_members() {
    next_step();
    fan_in(leader(own_node()));
    RSM_NO_UNROLL
    for (int distance = 1; leads() && distance < count(); distance *= 2) {
      notify(leader((own_node() + distance) % count()));
      await(leader((own_node() + count() - distance) % count()));
    }
    fan_out(leader(own_node()));
  }

  RSM_INLINE void finish() {
    if (sources_in_use_)
      complete();
    gather_stores<Group>();
    if (Group::lane() == 0)
      team_->progress = step_ << RSM_CALL_SHIFT;
    Group::sync(); // One lane alone may make the team's next call.
  }

  // Calls `visit(pick(i))` in some lane for each i below `count`, but skips this member.
  template <class Pick, class Visit> RSM_INLINE void each(int count, Pick pick, Visit visit) const {
    RSM_NO_UNROLL
    for (auto i = static_cast<int>(Group::lane()); i < count; i += static_cast<int>(Group::size()))
      if (const int member = pick(i); member != rank())
        visit(member);
  }

private:
  [[nodiscard]] RSM_INLINE const rsm_node_table *node_table() const {
    return reinterpret_cast<const rsm_node_table *>(team_->member_areas + members());
  }

  Caller caller_;
  rsm_device_team *team_;
  uint64_t step_;
  bool sources_in_use_ = false;
};

// The three fields of a handshake's word.
constexpr uint64_t kHandshakeNumber = 3, kHandshakeMismatch = 4, kHandshakeDigest = ~uint64_t{7};

// Handshakes alternate between two slots, since no member can be two handshakes ahead of another.
RSM_INLINE unsigned handshake_offset(const rsm_device_team *team, int sender, uint64_t word) {
  return rsm_signature_slots_offset(team->pes.size, sender) +
         static_cast<unsigned>(offsetof(rsm_signature_slots, handshakes) + word % 2 * sizeof word);
}

// Waits for the word of `member`. Gives true if its digest is not that of `own`, or if its mismatch
// bit is set.
RSM_OUT_OF_LINE bool await_handshake(Caller caller, const rsm_device_team *team, int member,
                                     uint64_t own) {
  const auto *word =
      reinterpret_cast<const uint64_t *>(own_area(*team) + handshake_offset(team, member, own));
  spin_until(
      caller, [&] { return ((platform::load_relaxed(word) ^ own) & kHandshakeNumber) == 0; },
      [&] { return awaiting_member(team, member); });
  platform::acquire(); // Pairs with the release in Handshake::notify().
  return platform::load_relaxed(word) != (own & ~kHandshakeMismatch);
}

// Either call digests_match(), or call start() and later finish(), to do other work in between.
template <class Group> class Handshake {
public:
  RSM_INLINE Handshake(const Multinode<Group> &nodes, uint64_t digest)
      : nodes_(nodes),
        word_((digest & kHandshakeDigest) | ((nodes.team()->handshakes + 1) & kHandshakeNumber)) {}

  RSM_INLINE bool digests_match() {
    start();
    return finish();
  }

  // The first stage, after which a leader knows that its node has entered. Gives the word that
  // resume() takes.
  RSM_INLINE uint64_t start() {
    if (nodes_.leads())
      await(nodes_.size_of(nodes_.own_node()), node_member());
    else
      notify(1, node_member());
    return word_;
  }

  static RSM_INLINE Handshake resume(const Multinode<Group> &nodes, uint64_t word) {
    Handshake handshake(nodes, 0);
    handshake.word_ = word;
    return handshake;
  }

  // Steps 2 and 3. Gives true if all members' digests match.
  RSM_INLINE bool finish() {
    const int count = nodes_.count();
    RSM_NO_UNROLL
    for (int distance = 1; nodes_.leads() && distance < count; distance *= 2) {
      notify(1, [&](int) { return nodes_.leader((nodes_.own_node() + distance) % count); });
      await(1, [&](int) { return nodes_.leader((nodes_.own_node() + count - distance) % count); });
    }
    if (nodes_.leads())
      notify(nodes_.size_of(nodes_.own_node()), node_member());
    else
      await(1, node_member());
    if (Group::lane() == 0)
      ++nodes_.team()->handshakes;
    return (word_ & kHandshakeMismatch) == 0;
  }

private:
  // Gives a function from an index to a member of this node. Index 0 is the leader.
  [[nodiscard]] RSM_INLINE auto node_member() const {
    return [this](int index) { return nodes_.member(nodes_.own_node(), index); };
  }

  template <class Pick> RSM_INLINE void notify(int count, Pick pick) const {
    gather_stores<Group>();
    nodes_.each(count, pick, [&](int member) {
      platform::release(); // Pairs with the acquire in await_handshake().
      route::AnyFlags(nodes_.caller(), *nodes_.team(), member,
                      handshake_offset(nodes_.team(), nodes_.rank(), word_))
          .store(word_);
    });
  }

  template <class Pick> RSM_INLINE void await(int count, Pick pick) {
    bool mismatch = false;
    nodes_.each(count, pick, [&](int member) {
      mismatch |= await_handshake(nodes_.caller(), nodes_.team(), member, word_);
    });
    if (Group::any(mismatch))
      word_ |= kHandshakeMismatch;
  }

  const Multinode<Group> &nodes_;
  uint64_t word_;
};

// The handshake alone, out of line. Gives false if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool run_handshake(Caller caller, rsm_device_team *team, uint64_t digest) {
  const Multinode<Group> nodes(caller, team);
  return Handshake<Group>(nodes, digest).digests_match();
}

} // namespace rocshmem_detail
