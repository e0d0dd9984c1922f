// The first step of every collective on a team that spans hosts: a barrier whose flags also show
// whether all members gave the same digest.
//
//   members --gather--> leader <--log2(hosts) rounds--> leaders --spread--> members
//
// Each flag is one word: the sender's digest, whether it has heard of another, and the greeting's
// number. All hear from all by some path, and any difference is seen on a link of that path.
// Every collective greets along the same links, so that members in different calls still meet.
#pragma once

#include <rocshmem/detail/coll/hosts.hpp>

namespace rocshmem_detail {

constexpr uint64_t kGreetingNumber = 3, kHeardOfAnother = 4, kGreetingDigest = ~uint64_t{7};

// Greetings alternate between two places, since no member can get two ahead of another.
RSM_INLINE unsigned greeting_offset(const rsm_device_team *team, int sender, uint64_t word) {
  return rsm_claims_offset(team->shape.size, sender) +
         static_cast<unsigned>(offsetof(rsm_claims, greetings) + word % 2 * sizeof word);
}

// True if `member` has another digest than `own`, or has heard of one.
RSM_OUT_OF_LINE bool await_greeting(Caller caller, const rsm_device_team *team, int member,
                                    uint64_t own) {
  const auto *word =
      reinterpret_cast<const uint64_t *>(own_area(*team) + greeting_offset(team, member, own));
  spin_until(
      caller, [&] { return ((platform::load_relaxed(word) ^ own) & kGreetingNumber) == 0; },
      [&] { return awaiting_member(team, member); });
  platform::acquire(); // Pairs with the release in Greeting::tell().
  return platform::load_relaxed(word) != (own & ~kHeardOfAnother);
}

template <class Group> class Greeting {
public:
  RSM_INLINE Greeting(const Hosts<Group> &hosts, uint64_t digest)
      : hosts_(hosts),
        word_((digest & kGreetingDigest) | ((hosts.team()->greetings + 1) & kGreetingNumber)) {}

  RSM_INLINE bool all_alike() {
    gather();
    return spread();
  }

  // The first half, after which a leader has heard from its host. It gives what resume() takes.
  RSM_INLINE uint64_t gather() {
    if (hosts_.leads())
      await(hosts_.size_of(hosts_.own()), neighbour());
    else
      tell(1, neighbour());
    return word_;
  }

  static RSM_INLINE Greeting resume(const Hosts<Group> &hosts, uint64_t word) {
    Greeting greeting(hosts, 0);
    greeting.word_ = word;
    return greeting;
  }

  RSM_INLINE bool spread() {
    const int count = hosts_.count();
    RSM_NO_UNROLL
    for (int distance = 1; hosts_.leads() && distance < count; distance *= 2) {
      tell(1, [&](int) { return hosts_.leader((hosts_.own() + distance) % count); });
      await(1, [&](int) { return hosts_.leader((hosts_.own() + count - distance) % count); });
    }
    if (hosts_.leads())
      tell(hosts_.size_of(hosts_.own()), neighbour());
    else
      await(1, neighbour());
    if (Group::lane() == 0)
      ++hosts_.team()->greetings;
    return (word_ & kHeardOfAnother) == 0;
  }

private:
  // The members of this host, of which the first is its leader.
  [[nodiscard]] RSM_INLINE auto neighbour() const {
    return [this](int index) { return hosts_.member(hosts_.own(), index); };
  }

  template <class Pick> RSM_INLINE void tell(int count, Pick pick) const {
    gather_stores<Group>();
    hosts_.each(count, pick, [&](int member) {
      platform::release(); // Pairs with the acquire in await_greeting().
      route::AnyFlags(hosts_.caller(), *hosts_.team(), member,
                      greeting_offset(hosts_.team(), hosts_.rank(), word_))
          .store(word_);
    });
  }

  template <class Pick> RSM_INLINE void await(int count, Pick pick) {
    bool another = false;
    hosts_.each(count, pick, [&](int member) {
      another |= await_greeting(hosts_.caller(), hosts_.team(), member, word_);
    });
    if (Group::any(another))
      word_ |= kHeardOfAnother;
  }

  const Hosts<Group> &hosts_;
  uint64_t word_;
};

// False if the members' digests differ.
template <class Group>
RSM_OUT_OF_LINE bool greet(Caller caller, rsm_device_team *team, uint64_t digest) {
  const Hosts<Group> hosts(caller, team);
  return Greeting<Group>(hosts, digest).all_alike();
}

} // namespace rocshmem_detail
