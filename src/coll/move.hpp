// The collectives that move data without arithmetic, over buffers and tiles.
#pragma once

#include <rocshmem/detail/coll/across.hpp>
#include <rocshmem/detail/coll/mail.hpp>
#include <rocshmem/detail/coll/sharing.hpp>

namespace rocshmem_detail {

// The root's letters, and then one from each member, which only shows that it has entered.
struct FromRoot {
  int root;
  unsigned letters, count;

  RSM_INLINE Postmark operator()(unsigned item) const {
    return item < letters ? Postmark{root, item, true}
                          : Postmark{static_cast<int>(item - letters), 0, item < count};
  }
};

template <class Group>
RSM_INLINE void mail_broadcast(const Call &call, const Team &team, const Tile<0> &tile, int root) {
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const Payloads<> dest{tile.dest.origin, bytes};
  const Payloads<> source{tile.source.origin, bytes};
  const unsigned letters = letters_for(bytes);
  const bool is_root = team.shape.rank == root;
  Mail<Group, true, RootsPart> mail(call, team, {root});
  mail.send(EveryMember(team.shape.size, is_root ? letters : 1),
            [&](Postmark mark) { return is_root ? source.read(0, mark.letter) : 0; });
  mail.deliver(FromRoot{root, letters, letters + team.shape.size},
               [&](Postmark mark, uint64_t bits) {
                 if (mark.member == root)
                   dest.write(0, mark.letter, bits);
               });
  mail.close();
}

// Each member gets its own block of the source, or all of it; what member j sends lands in block j.
template <class Group>
RSM_INLINE void mail_blocks(const Call &call, const Team &team, const Tile<0> &tile,
                            bool source_has_blocks) {
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const Payloads<> dest{tile.dest.origin, bytes};
  const Payloads<> source{tile.source.origin, bytes};
  const EveryMember items(team.shape.size, letters_for(bytes));
  Mail<Group> mail(call, team);
  mail.send(items, [&](Postmark mark) {
    return source.read(source_has_blocks ? mark.member * bytes : 0, mark.letter);
  });
  mail.deliver(items, [&](Postmark mark, uint64_t bits) {
    dest.write(mark.member * bytes, mark.letter, bits);
  });
  mail.close();
}

// Checks a call, and then runs `by_mail(team, tile)`, `across_hosts(state, work)` or
// `in_round(team, buffers)`, whichever suits it.
template <class Group, int kLevels, class ByMail, class AcrossHosts, class InRound>
RSM_INLINE int data_collective(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                               Rules rules, ByMail by_mail, AcrossHosts across_hosts,
                               InRound in_round) {
  rules.form = kForm<Group, kLevels>;
  Team team = begin_collective<Group>(call, handle);
  const bool usual = is_usual(call, team, tile, rules);
  const auto is_small = [&] { return kLevels == 0 && tile.shape.run <= most_mailed(team, rules); };
  // A small call with good arguments takes this one branch.
  if (!all_hold(usual, is_small(), !flags_would_repeat(team))) {
    const Segments found = RSM_RARELY(!usual)
                               ? check_unusual<Group>(call, team, handle, tile, rules)
                               : Segments{&call.world()->heap, &call.world()->heap};
    if (found.dest == nullptr || tile.shape.run == 0)
      return found.dest == nullptr ? ROCSHMEM_ERROR : ROCSHMEM_SUCCESS;
    if (!is_small()) {
      const Buffers buffers(found, tile);
      // A stream has a separate kernel for teams that span hosts, to spare the others its code.
      if (kIsGrid<Group> || !RSM_RARELY(team.spans_hosts())) {
        in_round(team, buffers);
      } else if constexpr (!kIsGrid<Group>) {
        platform::seldom_runs();
        across::Work work(buffers.dest, tile);
        across_hosts(team.state, work);
      }
      return ROCSHMEM_SUCCESS;
    }
    if constexpr (kLevels == 0)
      renew_flags<Local<Group>>(call, team);
  }
  if constexpr (kLevels == 0)
    by_mail(team, tile);
  return ROCSHMEM_SUCCESS;
}

template <class Group, int kLevels>
RSM_INLINE int broadcast_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                              int root) {
  return data_collective<Group>(
      call, handle, tile, Rules{RSM_OP_BROADCAST, root},
      [&](const Team &team, const auto &buffer) {
        mail_broadcast<Local<Group>>(call, team, buffer, root);
      },
      [&](rsm_device_team *team, auto &work) {
        across::broadcast<Local<Group>>(call, team, work, root);
      },
      [&](const Team &team, const Buffers &found) {
        Round<Group> round(call, team);
        // Each member forwards a slice, so the root's links carry the data once, not once each.
        const bool readable = round.enter_agreeing(found.source_notes) && found.source;
        const char *source =
            readable ? route::locate(found.source, team.pe(root)) : tile.source.origin;
        if (readable || team.shape.rank == root)
          share_out<Group>(team, tile.shape, readable, [&](ptrdiff_t at, auto part, Share share) {
            route::spread(found.dest + at, team.everyone(), source + at, part, share);
          });
        round.leave();
      });
}

template <class Group, int kLevels>
RSM_INLINE int allgather_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Rules{RSM_OP_FCOLLECT},
      [&](const Team &team, const auto &buffer) {
        mail_blocks<Local<Group>>(call, team, buffer, false);
      },
      [&](rsm_device_team *team, auto &work) { across::allgather<Local<Group>>(call, team, work); },
      [&](const Team &team, const Buffers &found) {
        Round<Group> round(call, team);
        // Member 0 writes block 0, so it goes last if that is where the others keep their sources.
        const int rank = team.shape.rank;
        if (!round.enter_agreeing({rank != 0 && tile.source.origin == tile.dest.origin, 0}) &&
            rank == 0)
          round.await_done(1, team.shape.size);
        share_out<Group>(team, tile.shape, false, [&](ptrdiff_t at, auto part, Share share) {
          route::spread(found.dest + rank * tile.dest.block + at, team.everyone(),
                        tile.source.origin + at, part, share);
        });
        round.leave();
      });
}

template <class Group, int kLevels>
RSM_INLINE int alltoall_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Rules{RSM_OP_ALLTOALL},
      [&](const Team &team, const auto &buffer) {
        mail_blocks<Local<Group>>(call, team, buffer, true);
      },
      [&](rsm_device_team *team, auto &work) { across::alltoall<Local<Group>>(call, team, work); },
      [&](const Team &team, const Buffers &found) {
        Round<Group> round(call, team);
        round.enter();
        const int rank = team.shape.rank;
        const Symmetric dest = found.dest + rank * tile.dest.block;
        const auto send = [&](int member, ptrdiff_t at, auto part, Share share) {
          char *source = tile.source.origin + member * tile.source.block + at;
          if (tile.source.origin != tile.dest.origin)
            route::copy_to(dest + at, team.pe(member), source, part, share);
          else if (member != rank &&
                   (rank < member) == ((rank + member) % 2 == 0)) // one of each pair, evenly
            route::swap(dest + at, team.pe(member), source, part, share);
        };
        share_out_to_each<Group>(team, tile.shape, send);
        round.leave();
      });
}

template <class Group>
RSM_INLINE int broadcast(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                         int64_t count, size_t element_bytes, int root) {
  return with_buffers<Group>(call, dest, source, count, element_bytes, [&](const Tile<0> &tile) {
    return broadcast_tile<Group>(call, handle, tile, root);
  });
}

template <class Group>
RSM_INLINE int fcollect(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                        int64_t count, size_t element_bytes) {
  return with_buffers<Group>(call, dest, source, count, element_bytes, [&](const Tile<0> &tile) {
    return allgather_tile<Group>(call, handle, tile);
  });
}

template <class Group>
RSM_INLINE int alltoall(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                        int64_t count, size_t element_bytes) {
  return with_buffers<Group>(call, dest, source, count, element_bytes, [&](const Tile<0> &tile) {
    return alltoall_tile<Group>(call, handle, tile);
  });
}

} // namespace rocshmem_detail
