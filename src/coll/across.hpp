// The collectives that move data on a team that spans hosts. They only ever put, and what several
// members of a host need crosses the network once. docs/collectives.md describes each.
#pragma once

#include <rocshmem/detail/coll/check.hpp>
#include <rocshmem/detail/coll/greeting.hpp>

namespace rocshmem_detail::across {

// A Tile as plain data, so that one copy of each algorithm serves all. Its dest is the remote side.
struct Work {
  Symmetric symmetric;
  char *dest, *source;
  ptrdiff_t dest_block, source_block;
  size_t bytes; // of one block
  rsm_layout strides;
  Signature signature;
  uint64_t dest_place;

  template <int kLevels>
  RSM_INLINE Work(const Buffers &found, const Tile<kLevels> &tile, Rules rules)
      : symmetric(found.dest), dest(tile.dest.origin), source(tile.source.origin),
        dest_block(tile.dest.block), source_block(tile.source.block),
        bytes(tile.shape.run * count_runs(tile.shape)),
        strides(layout_of(tile.shape, Direction::kPut)), signature(signature_of(tile, rules)),
        dest_place(found.dest_place) {}

  [[nodiscard]] RSM_INLINE const rsm_layout *layout() const {
    return bytes == strides.run ? nullptr : &strides;
  }
  [[nodiscard]] RSM_INLINE View dest_view(int block, size_t first) const {
    return {dest + block * dest_block, layout(), RSM_REMOTE, first};
  }
  [[nodiscard]] RSM_INLINE View source_view(int block, size_t first) const {
    return {source + block * source_block, layout(), RSM_LOCAL, first};
  }
};

// Any move, whatever the members' dests, once all have entered. A piece of each block is packed
// into one mail buffer, and lands in the member's other.
template <class Group> RSM_OUT_OF_LINE void relay(Hosts<Group> &hosts, const Work &work) {
  const Rules rules = work.signature.rules;
  const int senders = rules.blocks(RSM_DEST_BLOCKS, hosts.members());
  const bool sends = senders > 1 || hosts.rank() == rules.root;
  const bool has_blocks = rules.operation == RSM_OP_ALLTOALL;
  const size_t most = size_t{RSM_MAIL_BUFFER_BYTES} / senders / 16 * 16;
  const size_t landing = RSM_MAIL_BUFFER_BYTES + (senders > 1 ? hosts.rank() * most : 0);
  char *const area = hosts.area(hosts.rank());
  RSM_NO_UNROLL
  for (size_t first = 0; first < work.bytes; first += most) {
    const size_t bytes = work.bytes - first < most ? work.bytes - first : most;
    RSM_NO_UNROLL
    for (int member = 0; sends && member < hosts.members(); ++member) {
      char *const packed = area + (has_blocks ? member * most : 0);
      if (has_blocks || member == 0)
        copy_view<Group>({packed}, work.source_view(member, first), bytes);
      Group::sync();
      hosts.send(member, hosts.area(member) + landing, packed, bytes);
    }
    hosts.complete();
    hosts.meet();
    RSM_NO_UNROLL
    for (int sender = 0; sender < senders; ++sender)
      copy_view<Group>(work.dest_view(sender, first),
                       {area + RSM_MAIL_BUFFER_BYTES + sender * most}, bytes);
    hosts.meet();
  }
}

// Waits until every member has entered. Gives false, with the call done, unless all dests are alike
// and every member's data `can_go_straight` there.
template <class Group>
RSM_OUT_OF_LINE bool enter(Hosts<Group> &hosts, const Work &work, bool can_go_straight) {
  hosts.begin();
  const uint64_t digest = mix(work.signature.digest(), work.dest_place);
  if (!Greeting<Group>(hosts, can_go_straight ? digest : ~digest).all_alike())
    check_claims<Group>(hosts.caller(), hosts.team(), work.signature);
  else if (can_go_straight)
    return true;
  relay(hosts, work);
  hosts.finish();
  return false;
}

// Copies the source to a block of this member's dest, from where it is then passed on.
template <class Group> RSM_INLINE void take_in(const Work &work, int block) {
  if (work.dest_view(block, 0).origin != work.source)
    copy_view<Group>(work.dest_view(block, 0), work.source_view(0, 0), work.bytes);
}

RSM_INLINE void send_from_dest(Work &work) {
  RSM_NO_UNROLL
  for (int i = 0; i < RSM_MAX_LEVELS; ++i)
    work.strides.strides[RSM_LOCAL][i] = work.strides.strides[RSM_REMOTE][i];
}

template <class Group>
RSM_INLINE void pass_on(Hosts<Group> &hosts, const Work &work, int block, int member) {
  const ptrdiff_t offset = block * work.dest_block;
  hosts.send(member, hosts.copy_on(member, work.symmetric + offset), work.dest + offset, work.bytes,
             work.layout());
}

template <class Group>
RSM_INLINE void pass_round_host(Hosts<Group> &hosts, const Work &work, int block) {
  RSM_NO_UNROLL
  for (int index = 0; index < hosts.size_of(hosts.own()); ++index)
    if (const int member = hosts.member(hosts.own(), index); member != hosts.rank())
      pass_on(hosts, work, block, member);
}

// Down a binomial tree of hosts, numbered from the root's.
template <class Group>
RSM_OUT_OF_LINE void broadcast(Caller caller, rsm_device_team *team, Work &work) {
  Hosts<Group> hosts(caller, team);
  const int root = work.signature.rules.root;
  const int first = hosts.host_of(root);
  const auto head = [&](int place) {
    return place == 0 ? root : hosts.leader((first + place) % hosts.count());
  };
  const int place = (hosts.own() + hosts.count() - first) % hosts.count();
  if (hosts.rank() == root)
    take_in<Group>(work, 0);
  if (!enter(hosts, work, true))
    return;
  send_from_dest(work);
  hosts.next_step();
  if (hosts.rank() == head(place)) {
    int distance = 1;
    while (distance <= place)
      distance *= 2;
    if (place != 0)
      hosts.await(head(place - distance / 2));
    RSM_NO_UNROLL
    for (; place + distance < hosts.count(); distance *= 2) {
      pass_on(hosts, work, 0, head(place + distance));
      hosts.tell(head(place + distance));
    }
    pass_round_host(hosts, work, 0);
  }
  hosts.release_from(head(place));
  hosts.finish();
}

// Each block goes to one member of each other host, which passes it round there.
template <class Group>
RSM_OUT_OF_LINE void allgather(Caller caller, rsm_device_team *team, Work &work) {
  Hosts<Group> hosts(caller, team);
  const int rank = hosts.rank();
  const auto gateway = [&](int host, int block) {
    return host == hosts.host_of(block) ? block : hosts.member(host, block % hosts.size_of(host));
  };
  take_in<Group>(work, rank);
  if (!enter(hosts, work, true))
    return;
  send_from_dest(work);
  hosts.next_step();
  RSM_NO_UNROLL
  for (int distance = 1; distance < hosts.count(); ++distance)
    pass_on(hosts, work, rank, gateway((hosts.own() + distance) % hosts.count(), rank));
  hosts.tell(hosts.count(), [&](int host) { return gateway(host, rank); });
  RSM_NO_UNROLL
  for (int i = 0; i < hosts.members(); ++i) {
    const int block = (rank + i) % hosts.members();
    if (gateway(hosts.own(), block) != rank)
      continue;
    hosts.await(block);
    pass_round_host(hosts, work, block);
  }
  hosts.next_step();
  hosts.gather_at(hosts.leader(hosts.own()));
  hosts.release_from(hosts.leader(hosts.own()));
  hosts.finish();
}

template <class Group>
RSM_OUT_OF_LINE void alltoall(Caller caller, rsm_device_team *team, Work &work) {
  Hosts<Group> hosts(caller, team);
  if (!enter(hosts, work, work.dest != work.source))
    return;
  RSM_NO_UNROLL
  for (int i = 1; i <= hosts.members(); ++i) {
    const int member = (hosts.rank() + i) % hosts.members();
    hosts.send(member, hosts.copy_on(member, work.symmetric + hosts.rank() * work.dest_block),
               work.source + member * work.source_block, work.bytes, work.layout());
  }
  hosts.complete();
  hosts.meet();
  hosts.finish();
}

} // namespace rocshmem_detail::across
