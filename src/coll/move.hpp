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
RSM_INLINE void mail_broadcast(const Call &call, const Team &team, const Tile<0> &tile,
                               const Signature &signature) {
  const int root = signature.rules.root;
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const Payloads<> dest{tile.dest.origin, bytes};
  const Payloads<> source{tile.source.origin, bytes};
  const unsigned letters = letters_for(bytes);
  const bool is_root = team.shape.rank == root;
  Mail<Group, true, RootsPart> mail(call, team, signature, {root});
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
                            const Signature &signature) {
  const bool source_has_blocks = signature.rules.operation == RSM_OP_ALLTOALL;
  const auto bytes = static_cast<unsigned>(tile.shape.run);
  const Payloads<> dest{tile.dest.origin, bytes};
  const Payloads<> source{tile.source.origin, bytes};
  const EveryMember items(team.shape.size, letters_for(bytes));
  Mail<Group> mail(call, team, signature);
  mail.send(items, [&](Postmark mark) {
    return source.read(source_has_blocks ? mark.member * bytes : 0, mark.letter);
  });
  mail.deliver(items, [&](Postmark mark, uint64_t bits) {
    dest.write(mark.member * bytes, mark.letter, bits);
  });
  mail.close();
}

// Checks a call, and then runs `by_mail(team, tile, signature)`, `across_hosts(state, work)` or
// `in_round(team, buffers, rules)`, whichever suits it.
template <class Group, int kLevels, class ByMail, class AcrossHosts, class InRound>
RSM_INLINE int data_collective(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                               Rules rules, ByMail by_mail, AcrossHosts across_hosts,
                               InRound in_round) {
  rules.form = kForm<Group, kLevels>;
  Team team = begin_collective<Group>(call, handle);
  const bool usual = is_usual(call, team, tile, rules);
  const auto is_small = [&] {
    return kLevels == 0 &&
           tile.shape.run <= rsm_most_mailed(team.mail_bytes, rules.operation, rules.form);
  };
  // A small call with good arguments takes this one branch.
  if (!all_hold(usual, is_small(), !flags_would_repeat(team))) {
    const Segments found = RSM_RARELY(!usual)
                               ? check_unusual<Group>(call, team, handle, tile, rules)
                               : Segments{&call.world()->heap, &call.world()->heap};
    if (RSM_RARELY(found.dest == nullptr || tile.shape.run == 0))
      return skip_collective<Group>(call, team.state,
                                    found.dest == nullptr ? Signature{Rules{RSM_OP_REFUSED}}
                                                          : signature_of(tile, rules));
    if (!is_small()) {
      const Buffers buffers(found, tile);
      // A stream has a separate kernel for teams that span hosts, to spare the others its code.
      if (kIsGrid<Group> || !RSM_RARELY(team.spans_hosts())) {
        in_round(team, buffers, rules);
      } else if constexpr (!kIsGrid<Group>) {
        platform::seldom_runs();
        across::Work work(buffers, tile, rules);
        across_hosts(team.state, work);
      }
      return ROCSHMEM_SUCCESS;
    }
    if constexpr (kLevels == 0)
      renew_flags<Local<Group>>(call, team, signature_of(tile, rules));
  }
  if constexpr (kLevels == 0)
    by_mail(team, tile, signature_of(tile, rules));
  return ROCSHMEM_SUCCESS;
}

// What the members of a large call have found on entering.
struct Entry {
  bool alike;      // in their signatures and dests, so that each can write to the others'
  bool same_notes; // in the other number that each gave
};

template <class Group>
RSM_INLINE Entry enter_large(Round<Group> &round, const Signature &signature, uint64_t dest_place,
                             uint64_t note) {
  const Notes own{mix(signature.digest(), dest_place) >> 16, note & Notes::kLargest};
  round.tell([&](int) { return own; });
  if (!round.hear(
          [&](Notes theirs) { return theirs.first != own.first || theirs.second != own.second; }))
    return {true, true};
  return {!round.any_notes([&](Notes theirs) { return theirs.first != own.first; }), false};
}

// Ends a large call's round with nothing moved. True in the workgroup that must then do the call
// another way, which finds any difference in the signatures.
template <class Group>
RSM_OUT_OF_LINE bool abandon_round(Caller caller, rsm_device_team *state, Signature signature) {
  const Team team(state);
  Round<Group> round(caller, team, signature);
  round.start_moving();
  return round.leave();
}

template <class Group>
RSM_OUT_OF_LINE void relay_within_host(Caller caller, rsm_device_team *team,
                                       const across::Work &work) {
  if (!abandon_round<Group>(caller, team, work.signature))
    return;
  claiming_turn<Local<Group>>(caller, team, work.signature);
  Hosts<Local<Group>> hosts(caller, team);
  hosts.begin();
  across::relay(hosts, work);
  hosts.finish();
  spoil_mail<Local<Group>>(team);
}

// Enters with `note`, and runs `move(round, same_notes)` if the members can write to each other's
// dests. Those must have the same `dest_place`.
template <class Group, int kLevels, class Move>
RSM_INLINE void move_in_round(const Call &call, const Team &team, const Buffers &found,
                              const Tile<kLevels> &tile, Rules rules, uint64_t dest_place,
                              uint64_t note, Move move) {
  const Signature signature = signature_of(tile, rules);
  Round<Group> round(call, team, signature);
  const Entry entry = enter_large(round, signature, dest_place, note);
  if (RSM_RARELY(!entry.alike)) {
    platform::seldom_runs();
    return relay_within_host<Group>(call, team.state, across::Work(found, tile, rules));
  }
  move(round, entry.same_notes);
  round.leave();
}

template <class Group, int kLevels>
RSM_INLINE int broadcast_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                              int root) {
  return data_collective<Group>(
      call, handle, tile, Rules{RSM_OP_BROADCAST, root},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        mail_broadcast<Local<Group>>(call, team, buffer, signature);
      },
      [&](rsm_device_team *team, auto &work) { across::broadcast<Local<Group>>(call, team, work); },
      [&](const Team &team, const Buffers &found, Rules rules) {
        // Each member forwards a slice, so the root's links carry the data once, not once each.
        const auto move = [&](Round<Group> &round, bool same_sources) {
          round.start_moving();
          const bool readable = same_sources && found.source;
          const char *source =
              readable ? route::locate(found.source, team.pe(root)) : tile.source.origin;
          if (readable || team.shape.rank == root)
            share_out<Group>(team, tile.shape, readable, [&](ptrdiff_t at, auto part, Share share) {
              route::spread(found.dest + at, team.everyone(), source + at, part, share);
            });
        };
        move_in_round<Group>(call, team, found, tile, rules, found.dest_place, found.source_place,
                             move);
      });
}

template <class Group, int kLevels>
RSM_INLINE int allgather_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Rules{RSM_OP_FCOLLECT},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        mail_blocks<Local<Group>>(call, team, buffer, signature);
      },
      [&](rsm_device_team *team, auto &work) { across::allgather<Local<Group>>(call, team, work); },
      [&](const Team &team, const Buffers &found, Rules rules) {
        // Member 0 writes block 0, so it goes last if that is where the others keep their sources.
        const int rank = team.shape.rank;
        const auto move = [&](Round<Group> &round, bool block_0_is_free) {
          if (!block_0_is_free && rank == 0)
            round.await_done(1, team.shape.size);
          round.start_moving();
          share_out<Group>(team, tile.shape, false, [&](ptrdiff_t at, auto part, Share share) {
            route::spread(found.dest + rank * tile.dest.block + at, team.everyone(),
                          tile.source.origin + at, part, share);
          });
        };
        move_in_round<Group>(call, team, found, tile, rules, found.dest_place,
                             rank != 0 && tile.source.origin == tile.dest.origin, move);
      });
}

template <class Group, int kLevels>
RSM_INLINE int alltoall_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile) {
  return data_collective<Group>(
      call, handle, tile, Rules{RSM_OP_ALLTOALL},
      [&](const Team &team, const auto &buffer, const Signature &signature) {
        mail_blocks<Local<Group>>(call, team, buffer, signature);
      },
      [&](rsm_device_team *team, auto &work) { across::alltoall<Local<Group>>(call, team, work); },
      [&](const Team &team, const Buffers &found, Rules rules) {
        const int rank = team.shape.rank;
        const bool in_place = tile.source.origin == tile.dest.origin;
        const Symmetric dest = found.dest + rank * tile.dest.block;
        const auto send = [&](int member, ptrdiff_t at, auto part, Share share) {
          char *source = tile.source.origin + member * tile.source.block + at;
          if (!in_place)
            route::copy_to(dest + at, team.pe(member), source, part, share);
          else if (member != rank &&
                   (rank < member) == ((rank + member) % 2 == 0)) // one of each pair, evenly
            route::swap(dest + at, team.pe(member), source, part, share);
        };
        // Pairs can swap only if all are in place.
        move_in_round<Group>(call, team, found, tile, rules,
                             in_place ? ~found.dest_place : found.dest_place, 0,
                             [&](Round<Group> &round, bool) {
                               round.start_moving();
                               share_out_to_each<Group>(team, tile.shape, send);
                             });
      });
}

template <class Group>
RSM_INLINE int broadcast(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                         int64_t count, size_t element_bytes, int root) {
  return with_buffers<Group>(
      call, handle, dest, source, count, element_bytes,
      [&](const Tile<0> &tile) { return broadcast_tile<Group>(call, handle, tile, root); });
}

template <class Group>
RSM_INLINE int fcollect(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                        int64_t count, size_t element_bytes) {
  return with_buffers<Group>(
      call, handle, dest, source, count, element_bytes,
      [&](const Tile<0> &tile) { return allgather_tile<Group>(call, handle, tile); });
}

template <class Group>
RSM_INLINE int alltoall(const Call &call, rocshmem_team_t handle, void *dest, const void *source,
                        int64_t count, size_t element_bytes) {
  return with_buffers<Group>(
      call, handle, dest, source, count, element_bytes,
      [&](const Tile<0> &tile) { return alltoall_tile<Group>(call, handle, tile); });
}

} // namespace rocshmem_detail
