// Reductions on a team that spans hosts. docs/collectives.md describes them.
#pragma once

#include <rocshmem/detail/coll/across.hpp>

namespace rocshmem_detail::across {

// A reduction goes a chunk at a time through four parts of the team's mail buffers. Each part is
// written again only after a step that shows that its readers have finished.
enum Part { kOperands, kHostResults, kArrivals, kResults };
constexpr size_t kPartBytes = RSM_TURN_OFFSET / 4;

// All of a reduction that does not depend on its arithmetic. Each host finishes one slice of every
// chunk. Counts are of elements, and a scattering source is all its blocks in a row.
template <class Group> struct Chunks {
  Hosts<Group> hosts;
  const Work &work;
  Receivers receivers;
  unsigned element_bytes, running_bytes;
  size_t first = 0;
  unsigned count = 0, slice = 0;
  uint64_t greeting = 0; // which goes with the first chunk, and so adds no hop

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
    if (count == 0)
      hosts.begin();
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
    if (first != 0) {
      hosts.gather_at(hosts.leader(hosts.own()));
      return true;
    }
    greeting = Greeting<Group>(hosts, work.signature.digest()).gather();
    if (!hosts.leads())
      finish_greeting();
    return true;
  }

  RSM_OUT_OF_LINE void finish_greeting() {
    if (!Greeting<Group>::resume(hosts, greeting).spread())
      fail_by_claims<Group>(hosts.caller(), hosts.team(), work.signature);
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
    if (first == 0 && !finished)
      finish_greeting();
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
RSM_OUT_OF_LINE void reduce(Caller caller, rsm_device_team *team, const Work &work) {
  using Type = Operand<kCode>;
  using Stored = Word<typename Type::Stored>;
  using Running = Word<typename Type::Value>;
  Chunks<Group> chunks{
      {caller, team}, work, Receivers::of(work.signature.rules), sizeof(Stored), sizeof(Running)};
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
