// The data collectives of a team that spans hosts. They only ever put, and what several members of
// a host need crosses the network once. docs/collectives.md describes each.
#pragma once

#include <rocshmem/detail/coll/check.hpp>
#include <rocshmem/detail/coll/hosts.hpp>

namespace rocshmem_detail::across {

// A Tile as plain data, so that one copy of each algorithm serves all. Its dest is the remote side.
struct Work {
  Symmetric symmetric;
  char *dest, *source;
  ptrdiff_t dest_block, source_block;
  size_t bytes; // of one block
  rsm_layout strides;

  template <int kLevels>
  RSM_INLINE Work(Symmetric found, const Tile<kLevels> &tile)
      : symmetric(found), dest(tile.dest.origin), source(tile.source.origin),
        dest_block(tile.dest.block), source_block(tile.source.block),
        bytes(tile.shape.run * count_runs(tile.shape)),
        strides(layout_of(tile.shape, Direction::kPut)) {}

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

// Copies the source to a block of this member's dest, from where it is then passed on.
template <class Group> RSM_INLINE void take_in(Work &work, int block, bool has_source) {
  if (has_source && work.dest_view(block, 0).origin != work.source)
    copy_view<Group>(work.dest_view(block, 0), work.source_view(0, 0), work.bytes);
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
RSM_OUT_OF_LINE void broadcast(Caller caller, rsm_device_team *team, Work &work, int root) {
  Hosts<Group> hosts(caller, team);
  const int first = hosts.host_of(root);
  const auto head = [&](int place) {
    return place == 0 ? root : hosts.leader((first + place) % hosts.count());
  };
  const int place = (hosts.own() + hosts.count() - first) % hosts.count();
  take_in<Group>(work, 0, hosts.rank() == root);
  hosts.meet();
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
  take_in<Group>(work, rank, true);
  hosts.meet();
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

// A piece of every block is packed into one mail buffer, and lands in the member's other.
template <class Group> RSM_INLINE void swap_blocks(Hosts<Group> &hosts, const Work &work) {
  const size_t most = 2 * rsm_mail_bytes(hosts.members());
  char *const outgoing = hosts.area(hosts.rank());
  RSM_NO_UNROLL
  for (size_t first = 0; first < work.bytes; first += most) {
    const size_t bytes = work.bytes - first < most ? work.bytes - first : most;
    RSM_NO_UNROLL
    for (int member = 0; member < hosts.members(); ++member) {
      copy_view<Group>({outgoing + member * most}, work.source_view(member, first), bytes);
      Group::sync();
      hosts.send(member, hosts.area(member) + RSM_MAIL_BUFFER_BYTES + hosts.rank() * most,
                 outgoing + member * most, bytes);
    }
    hosts.complete();
    hosts.meet();
    RSM_NO_UNROLL
    for (int member = 0; member < hosts.members(); ++member)
      copy_view<Group>(work.dest_view(member, first),
                       {outgoing + RSM_MAIL_BUFFER_BYTES + member * most}, bytes);
    hosts.meet();
  }
}

template <class Group>
RSM_OUT_OF_LINE void alltoall(Caller caller, rsm_device_team *team, Work &work) {
  Hosts<Group> hosts(caller, team);
  hosts.meet();
  if (work.dest == work.source) {
    swap_blocks(hosts, work);
  } else {
    RSM_NO_UNROLL
    for (int i = 1; i <= hosts.members(); ++i) {
      const int member = (hosts.rank() + i) % hosts.members();
      hosts.send(member, hosts.copy_on(member, work.symmetric + hosts.rank() * work.dest_block),
                 work.source + member * work.source_block, work.bytes, work.layout());
    }
    hosts.complete();
    hosts.meet();
  }
  hosts.finish();
}

// A reduction goes a chunk at a time through four parts of the team's mail buffers. Each part is
// written again only after a step that shows that its readers have finished.
enum Part { kOperands, kHostResults, kArrivals, kResults };
constexpr size_t kPartBytes = RSM_FLAGS_OFFSET / 4;

// All of a reduction that does not depend on its arithmetic. Each host finishes one slice of every
// chunk. Counts are of elements, and a scattering source is all its blocks in a row.
template <class Group> struct Chunks {
  Hosts<Group> hosts;
  const Work &work;
  Receivers receivers;
  unsigned element_bytes, running_bytes;
  size_t first = 0;
  unsigned count = 0, slice = 0;

  [[nodiscard]] RSM_INLINE char *part(int member, Part which) const {
    return hosts.area(member) + which * kPartBytes;
  }

  [[nodiscard]] RSM_INLINE unsigned slice_count(int host) const {
    const unsigned start = host * slice;
    return start >= count ? 0 : count - start < slice ? count - start : slice;
  }

  // Calls `copy(block, byte of the block, byte of the chunk, bytes)` for each block in the chunk.
  template <class Copy> RSM_INLINE void each_block(Copy copy) const {
    const size_t bytes = size_t{count} * element_bytes;
    RSM_NO_UNROLL
    for (size_t done = 0; done < bytes;) {
      const size_t block = (first * element_bytes + done) / work.bytes;
      const size_t start = first * element_bytes + done - block * work.bytes;
      const size_t taken = work.bytes - start < bytes - done ? work.bytes - start : bytes - done;
      copy(static_cast<int>(block), start, done, taken);
      done += taken;
    }
  }

  // Afterwards a leader can read its host's operands. False if no chunk is left.
  RSM_OUT_OF_LINE bool begin() {
    first += count;
    const size_t left =
        work.bytes / element_bytes * (receivers.mode == kScattered ? hosts.members() : 1) - first;
    if (left == 0) {
      // Once it has left, a leader may give its area to a new team, which wipes the results.
      hosts.next_step();
      hosts.gather_at(hosts.leader(hosts.own()));
      hosts.finish();
      return false;
    }
    const unsigned most = kPartBytes / running_bytes / hosts.count() * hosts.count();
    count = left < most ? static_cast<unsigned>(left) : most;
    slice = (count + hosts.count() - 1) / hosts.count();
    each_block([&](int block, size_t start, size_t place, size_t bytes) {
      copy_view<Group>({part(hosts.rank(), kOperands) + place}, work.source_view(block, start),
                       bytes);
    });
    hosts.next_step();
    hosts.gather_at(hosts.leader(hosts.own()));
    return true;
  }

  [[nodiscard]] RSM_INLINE bool wants_own_slice(int host) const {
    if (receivers.mode != kScattered)
      return receivers.mode == kToAll || host == hosts.host_of(receivers.root);
    const size_t start = (first + size_t{slice} * hosts.own()) * element_bytes;
    const size_t end = start + size_t{slice_count(hosts.own())} * element_bytes;
    bool wanted = false;
    RSM_NO_UNROLL
    for (size_t block = start / work.bytes; start < end && block * work.bytes < end; ++block)
      wanted |= hosts.host_of(static_cast<int>(block)) == host;
    return wanted;
  }

  // Leaders send each other the slices of their hosts' results, and later the finished ones.
  RSM_OUT_OF_LINE void trade(bool finished) {
    const int own = hosts.own();
    const auto leader = [&](int host) { return hosts.leader(host); };
    const size_t size = finished ? element_bytes : running_bytes;
    Group::sync();
    RSM_NO_UNROLL
    for (int i = 1; i <= hosts.count() - finished; ++i) {
      const int host = (own + i) % hosts.count();
      if (finished && !wants_own_slice(host))
        continue;
      const int which = finished ? own : host;
      hosts.send(leader(host),
                 part(leader(host), finished ? kResults : kArrivals) + size * own * slice,
                 part(hosts.rank(), finished ? kResults : kHostResults) + size * which * slice,
                 size * slice_count(which));
    }
    hosts.tell(hosts.count(), leader);
    hosts.await(hosts.count(), leader);
  }

  RSM_INLINE void end() {
    const int leader = hosts.leader(hosts.own());
    hosts.next_step();
    if (hosts.leads())
      trade(true);
    hosts.release_from(leader);
    each_block([&](int block, size_t start, size_t place, size_t bytes) {
      if (receivers.mode == kScattered ? block == hosts.rank() : receivers.include(hosts.rank()))
        copy_view<Group>(work.dest_view(0, start), {part(leader, kResults) + place}, bytes);
    });
  }
};

// Folds each host's members in rank order, and then the hosts in the order of their leaders.
template <class Group, int kCode>
RSM_OUT_OF_LINE void reduce(Caller caller, rsm_device_team *team, const Work &work,
                            Receivers receivers) {
  using Type = Number<RSM_REDUCTION_TYPE(kCode)>;
  using Stored = Word<typename Type::Stored>;
  using Running = Word<typename Type::Value>;
  Chunks<Group> chunks{{caller, team}, work, receivers, sizeof(Stored), sizeof(Running)};
  const Hosts<Group> &hosts = chunks.hosts;
  // A lane takes the same elements each time, so these need no barrier between them.
  const auto each = [](unsigned count, auto visit) {
    RSM_NO_UNROLL
    for (unsigned i = Group::lane(), lanes = Group::size(); i < count; i += lanes)
      visit(i);
  };
  constexpr int kOp = RSM_REDUCTION_OP(kCode);
  for (; chunks.begin(); chunks.end()) {
    if (!hosts.leads())
      continue;
    const int own = hosts.own();
    auto *host_results = reinterpret_cast<Running *>(chunks.part(hosts.rank(), kHostResults));
    auto *arrivals = reinterpret_cast<Running *>(chunks.part(hosts.rank(), kArrivals));
    Group::sync();
    RSM_NO_UNROLL
    for (int index = 0; index < hosts.size_of(own); ++index) {
      const auto *operands =
          reinterpret_cast<Stored *>(chunks.part(hosts.member(own, index), kOperands));
      each(chunks.count, [=](unsigned i) {
        const auto value = Type::widen(operands[i].bits);
        host_results[i].bits = index == 0 ? value : combine<kOp>(host_results[i].bits, value);
      });
    }
    chunks.trade(false);
    RSM_NO_UNROLL
    for (int host = 1; host < hosts.count(); ++host)
      each(chunks.slice_count(own), [=, next = arrivals + host * chunks.slice](unsigned i) {
        arrivals[i].bits = combine<kOp>(arrivals[i].bits, next[i].bits);
      });
    auto *results =
        reinterpret_cast<Stored *>(chunks.part(hosts.rank(), kResults)) + own * chunks.slice;
    each(chunks.slice_count(own),
         [=](unsigned i) { results[i].bits = Type::narrow(arrivals[i].bits); });
  }
}

} // namespace rocshmem_detail::across
