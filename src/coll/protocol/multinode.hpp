// The multinode protocol, for collectives on a team that spans nodes. This file has what every call
// needs: the team's nodes, and the handshake. multinode_call.hpp runs a call that has data.
//
// The handshake is a barrier that also shows whether all members gave the same digest of their
// arguments. Each of its messages is one word, in the receiver's rsm_signature_slots:
//
//    63                              3      2       1              0
//   +---------------------------------+----------+-----------------+
//   |       the sender's digest       | mismatch | handshake count |
//   +---------------------------------+----------+-----------------+
//
// A node's lowest rank is its leader.
//
//   1. Each member sends its word to the others of its node, through shared memory.
//   2. In round r, the leader of node k sends its word to those of the nodes k + i * 8^r, for i
//      from 1 to 7. So up to 8 nodes need one network hop, and up to 64 need two.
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

// A quiet for the whole group's network operations. A team within one node also gets here, and its
// job may have no network.
template <class Group>
RSM_INLINE void complete_operations(Caller caller, unsigned queue = RSM_DEFAULT_QUEUE) {
  gather_stores<Group>();
  if (Group::lane() == 0 && caller.world->backend != RSM_BACKEND_IPC) {
    // Publishes the group's stores. With the flags that follow, pairs with the acquire that ends
    // the wait for them.
    platform::release();
    network::quiet(caller, queue);
  }
  Group::sync();
}

RSM_INLINE const rsm_node_table *node_table_of(const rsm_device_team *team) {
  return reinterpret_cast<const rsm_node_table *>(team->member_areas + team->pes.size);
}

// A team's nodes, in one call of the protocol. Every lane of the group has its own copy.
template <class Group> class Multinode {
public:
  RSM_INLINE Multinode(const Caller &caller, rsm_device_team *team)
      : caller_(caller), team_(team) {}

  [[nodiscard]] RSM_INLINE int rank() const { return team_->pes.rank; }
  [[nodiscard]] RSM_INLINE int members() const { return team_->pes.size; }
  [[nodiscard]] RSM_INLINE int count() const { return static_cast<int>(team_->nodes); }
  [[nodiscard]] RSM_INLINE int own_node() const { return node_table_of(team_)[rank()].node; }
  [[nodiscard]] RSM_INLINE int size_of(int node) const {
    return rsm_node_size(node_table_of(team_), node);
  }
  [[nodiscard]] RSM_INLINE int member(int node, int index) const {
    return rsm_node_member(node_table_of(team_), node, index);
  }
  [[nodiscard]] RSM_INLINE int leader(int node) const { return member(node, 0); }
  [[nodiscard]] RSM_INLINE bool leads() const { return leader(own_node()) == rank(); }

  [[nodiscard]] RSM_INLINE const Caller &caller() const { return caller_; }
  [[nodiscard]] RSM_INLINE rsm_device_team *team() const { return team_; }

  RSM_INLINE void begin() const {
    if (Group::lane() == 0)
      take_ticket_or_fail(caller_, team_, kCollective);
  }

  // A call counts as all its `steps`, so that the next call's flags are higher than this one's.
  RSM_INLINE void finish(uint64_t steps) const {
    gather_stores<Group>();
    if (Group::lane() == 0)
      team_->progress += steps << RSM_CALL_SHIFT;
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
  Caller caller_;
  rsm_device_team *team_;
};

// The three fields of a handshake's word.
constexpr uint64_t kHandshakeNumber = 3, kHandshakeMismatch = 4, kHandshakeDigest = ~uint64_t{7};

// Handshakes alternate between two slots, since no member can be two handshakes ahead of another.
RSM_INLINE unsigned handshake_offset(const rsm_device_team *team, int sender, uint64_t word) {
  return rsm_signature_slots_offset(team->pes.size, sender) +
         static_cast<unsigned>(offsetof(rsm_signature_slots, handshakes) + word % 2 * sizeof word);
}

// Waits for the word of `member`, in the slots of `sender`. Gives true if its digest is not that of
// `own`, or if its mismatch bit is set.
RSM_OUT_OF_LINE bool await_handshake(Caller caller, const rsm_device_team *team, int member,
                                     int sender, uint64_t own) {
  const auto *word =
      reinterpret_cast<const uint64_t *>(own_area(*team) + handshake_offset(team, sender, own));
  spin_until(
      caller, [&] { return ((platform::load_relaxed(word) ^ own) & kHandshakeNumber) == 0; },
      [&] { return awaiting_member(team, member); });
  platform::acquire(); // Pairs with the release in Handshake::notify().
  return platform::load_relaxed(word) != (own & ~kHandshakeMismatch);
}

// Either call digests_match(), or call start() and later finish(), to do other work in between.
template <class Group> class Handshake {
public:
  RSM_INLINE explicit Handshake(const Multinode<Group> &nodes) : nodes_(nodes) {}

  RSM_INLINE bool digests_match(uint64_t digest) {
    start(digest);
    return finish();
  }

  // Step 1, after which the node's members can read what each has stored before. Gives true if
  // their digests match.
  RSM_INLINE bool start(uint64_t digest) {
    word_ = (digest & kHandshakeDigest) | ((nodes_.team()->handshakes + 1) & kHandshakeNumber);
    notify<false>(nodes_.size_of(nodes_.own_node()), node_member());
    await<false>(nodes_.size_of(nodes_.own_node()), node_member());
    return (word_ & kHandshakeMismatch) == 0;
  }

  // Steps 2 and 3. Gives true if all members' digests match.
  RSM_INLINE bool finish() {
    constexpr int kRadix = 8;
    RSM_NO_UNROLL
    for (int distance = 1; nodes_.leads() && distance < nodes_.count(); distance *= kRadix) {
      const int partners = lesser(kRadix - 1, (nodes_.count() - 1) / distance);
      notify<false>(partners, [&](int i) { return leader_ahead((i + 1) * distance); });
      await<false>(partners,
                   [&](int i) { return leader_ahead(nodes_.count() - (i + 1) * distance); });
    }
    if (nodes_.leads())
      notify<true>(nodes_.size_of(nodes_.own_node()), node_member());
    else
      await<true>(1, node_member());
    if (Group::lane() == 0)
      ++nodes_.team()->handshakes;
    return (word_ & kHandshakeMismatch) == 0;
  }

private:
  // Gives a function from an index to a member of this node. Index 0 is the leader.
  [[nodiscard]] RSM_INLINE auto node_member() const {
    return [this](int index) { return nodes_.member(nodes_.own_node(), index); };
  }

  [[nodiscard]] RSM_INLINE int leader_ahead(int distance) const {
    const int node = nodes_.own_node() + distance;
    return nodes_.leader(node < nodes_.count() ? node : node - nodes_.count());
  }

  // A leader's slots still hold its word of step 1, so its verdict takes the receiver's own slots.
  template <bool kIsVerdict, class Pick> RSM_INLINE void notify(int count, Pick pick) const {
    gather_stores<Group>();
    nodes_.each(count, pick, [&](int member) {
      platform::release(); // Pairs with the acquire in await_handshake().
      route::AnyFlags(nodes_.caller(), *nodes_.team(), member,
                      handshake_offset(nodes_.team(), kIsVerdict ? member : nodes_.rank(), word_))
          .store(word_);
    });
  }

  template <bool kIsVerdict, class Pick> RSM_INLINE void await(int count, Pick pick) {
    bool mismatch = false;
    nodes_.each(count, pick, [&](int member) {
      mismatch |= await_handshake(nodes_.caller(), nodes_.team(), member,
                                  kIsVerdict ? nodes_.rank() : member, word_);
    });
    if (Group::any(mismatch))
      word_ |= kHandshakeMismatch;
  }

  const Multinode<Group> &nodes_;
  uint64_t word_ = 0;
};

// The handshake alone, out of line. Gives false if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool run_handshake(Caller caller, rsm_device_team *team, uint64_t digest) {
  const Multinode<Group> nodes(caller, team);
  return Handshake<Group>(nodes).digests_match(digest);
}

} // namespace rocshmem_detail
