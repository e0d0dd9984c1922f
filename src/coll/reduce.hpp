// Reductions over buffers and tiles. Within a host every path combines in rank order, so
// every member gets the same bits.
#pragma once

#include <rocshmem/detail/coll/across_reduce.hpp>
#include <rocshmem/detail/coll/move.hpp>

namespace rocshmem_detail {

// A stretch of a buffer, short enough for one call's mail.
struct Piece {
  char *dest; // null on a member that keeps no result
  char *source;
  ptrdiff_t source_block;
  unsigned bytes;
};

// Reduces the `kLetters` letters from `letter` on, with `kMembers` members' in flight at once.
template <int kCode, int kLetters, int kMembers, class Letters, class Write>
RSM_INLINE void fold_letters(const Letters &mail, int members, unsigned letter, Write write) {
  struct Unit {
    uint64_t letters[kLetters];
  };
  Accumulator<kCode, Unit> sum{};
  int first = 0;
  RSM_NO_UNROLL
  do {
    Postmark marks[kMembers * kLetters];
    uint64_t payloads[kMembers * kLetters];
    RSM_UNROLL
    for (int i = 0; i < kMembers * kLetters; ++i)
      marks[i] = {first + i / kLetters, letter + i % kLetters,
                  i < kLetters || first + i / kLetters < members};
    mail.receive(marks, payloads);
    RSM_UNROLL
    for (int i = 0; i < kMembers * kLetters; i += kLetters) {
      Unit unit;
      RSM_UNROLL
      for (int part = 0; part < kLetters; ++part)
        unit.letters[part] = payloads[i + part];
      if (marks[i].exists)
        sum.add(unit, i == 0 && first == 0);
    }
  } while ((first += kMembers) < members);
  const Unit result = sum.result();
  RSM_UNROLL
  for (int part = 0; part < kLetters; ++part)
    write(letter + part, result.letters[part]);
}

template <class Group, int kCode, bool kBatched = true>
RSM_INLINE void mail_reduce(const Caller &caller, const Team &team, const Signature &signature,
                            const Piece &piece) {
  using Stored = typename Number<RSM_REDUCTION_TYPE(kCode)>::Stored;
  constexpr int kLetters = sizeof(Stored) > kLetterBytes ? 2 : 1;
  const Payloads<alignof(Stored)> dest{piece.dest, piece.bytes};
  const Payloads<alignof(Stored)> source{piece.source, piece.bytes};
  const auto write = [&](unsigned letter, uint64_t bits) {
    if (piece.dest != nullptr)
      dest.write(0, letter, bits);
  };
  const unsigned letters = letters_for(piece.bytes);
  Mail<Group, kBatched> mail(caller, team, signature);
  mail.send(EveryMember(team.shape.size, letters), [&](Postmark mark) {
    return source.read(mark.member * piece.source_block, mark.letter);
  });
  RSM_NO_UNROLL
  for (unsigned letter = Group::lane() * kLetters; letter < letters;
       letter += Group::size() * kLetters) {
    if (!kBatched || team.shape.size <= 2)
      fold_letters<kCode, kLetters, 2>(mail, team.shape.size, letter, write);
    else
      fold_letters<kCode, kLetters, RSM_LOADS_IN_FLIGHT / kLetters>(mail, team.shape.size, letter,
                                                                    write);
  }
  mail.close();
}

// The slow way, for buffers that the members cannot read from or write to each other.
template <class Group, int kCode>
RSM_OUT_OF_LINE void reduce_in_pieces(Caller caller, rsm_device_team *state, Rules rules,
                                      size_t whole_bytes, char *dest, char *source, size_t bytes) {
  const Receivers receivers = Receivers::of(rules);
  const Signature signature{rules, whole_bytes};
  RSM_NO_UNROLL
  for (size_t done = 0; done < bytes; done += state->mail_bytes) {
    Team team(state);
    renew_flags<Group>(caller, team, signature);
    const size_t left = bytes - done;
    mail_reduce<Group, kCode, false>(
        caller, team, signature,
        Piece{receivers.include(team.shape.rank) ? dest + done : nullptr, source + done,
              receivers.mode == kScattered ? static_cast<ptrdiff_t>(bytes) : 0,
              left < team.mail_bytes ? static_cast<unsigned>(left) : team.mail_bytes});
  }
}

// Each member reduces one slice, which no other touches, so the result may overwrite the source.
template <class Group, int kCode, int kLevels>
RSM_INLINE void reduce_in_slices(const Call &call, const Team &team, const Buffers &found,
                                 const Tile<kLevels> &tile, Rules rules) {
  const Receivers receivers = Receivers::of(rules);
  const bool scatters = receivers.mode == kScattered;
  const Signature signature = signature_of(tile, rules);
  Round<Group> round(call, team, signature);
  const Entry entry =
      enter_large(round, signature, scatters ? 0 : found.dest_place, found.source_place);
  if (RSM_RARELY(!entry.same_notes || !found.source)) {
    platform::seldom_runs();
    if (!abandon_round<Group>(call, team.state, signature))
      return;
    if constexpr (kLevels == 0) {
      reduce_in_pieces<Local<Group>, kCode>(call, team.state, signature.rules, signature.bytes,
                                            tile.dest.origin, tile.source.origin, tile.shape.run);
    } else {
      claiming_turn<Group>(call, team.state, signature);
      // Members' tiles may differ in their runs, so each is packed.
      across::reduce<Group, kCode>(call, team.state, across::Work(found, tile, rules));
      spoil_mail<Group>(team.state);
    }
    return;
  }
  const int rank = team.shape.rank;
  // In place, this member's result lands on the block that member 0 reads.
  if (scatters && rank != 0 && tile.dest.origin == tile.source.origin)
    round.await_done(0, 1);
  round.start_moving();
  const Peers takers =
      receivers.mode == kToAll ? team.everyone() : team.only(scatters ? rank : receivers.root);
  const Symmetric source = found.source + (scatters ? rank * tile.source.block : 0);
  share_out<Group>(team, tile.shape, !scatters, [&](ptrdiff_t at, auto part, Share share) {
    route::fold<kCode, kIsGrid<Group> ? RSM_STREAM_REDUCTION_LOADS : RSM_REDUCTION_LOADS>(
        found.dest + at, takers, source + at, team.everyone(), part, share);
  });
  round.leave();
}

template <class Group, int kCode, int kLevels>
RSM_INLINE int reduce_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                           Receivers receivers) {
  if constexpr (RSM_REDUCTION_TYPE(kCode) == RSM_LONG_DOUBLE && !RSM_DEVICE_HAS_LONG_DOUBLE) {
    return RSM_NO_LONG_DOUBLE_IN_KERNELS();
  } else {
    return data_collective<Group>(
        call, handle, tile, Rules{receivers.operation(), receivers.root, kCode},
        [&](const Team &team, const auto &buffer, const Signature &signature) {
          mail_reduce<Local<Group>, kCode>(
              call, team, signature,
              Piece{receivers.include(team.shape.rank) ? buffer.dest.origin : nullptr,
                    buffer.source.origin, receivers.mode == kScattered ? buffer.source.block : 0,
                    static_cast<unsigned>(buffer.shape.run)});
        },
        [&](rsm_device_team *team, auto &work) {
          across::reduce<Local<Group>, kCode>(call, team, work);
        },
        [&](const Team &team, const Buffers &found, Rules rules) {
          reduce_in_slices<Group, kCode>(call, team, found, tile, rules);
        });
  }
}

template <class Group, int kGiven>
RSM_INLINE int reduce(const Call &call, Reduction<kGiven> /*reduction*/, bool scatters,
                      rocshmem_team_t handle, void *dest, const void *source, int64_t count) {
  constexpr int kCode = Reduction<kGiven>::kCode;
  return with_buffers<Group>(call, handle, dest, source, count,
                             rsm_type_bytes(RSM_REDUCTION_TYPE(kCode)), [&](const Tile<0> &tile) {
                               return reduce_tile<Group, kCode>(
                                   call, handle, tile,
                                   Receivers{scatters ? kScattered : kToAll, 0});
                             });
}

// The code of an element type that tiles can reduce, or -1.
template <class T>
constexpr int kTileType = std::is_same_v<T, float>                 ? RSM_F32
                          : std::is_same_v<T, double>              ? RSM_F64
                          : std::is_same_v<T, rocshmem_half_t>     ? RSM_F16
                          : std::is_same_v<T, rocshmem_bfloat16_t> ? RSM_BF16
                          : !std::is_integral_v<T> || std::is_same_v<T, bool> || sizeof(T) > 8
                              ? -1
                              : (sizeof(T) == 8   ? RSM_I64
                                 : sizeof(T) == 4 ? RSM_I32
                                 : sizeof(T) == 2 ? RSM_I16
                                                  : RSM_I8) +
                                    std::is_unsigned_v<T>;

template <class Group, class T, int kOp, int kLevels>
RSM_INLINE int reduce_elements(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                               Receivers receivers) {
  constexpr int kType = kTileType<std::remove_cv_t<T>>;
  if constexpr (kType < 0)
    return refuse_collective<Group>(call, handle, rsm_describe(RSM_BAD_TILE_ELEMENT, 0, 0, 0));
  else if (tile.shape.run == 0)
    return refuse_collective<Group>(call, handle, rsm_describe(RSM_EMPTY_REDUCTION, 0, 0, 0));
  else
    return reduce_tile<Group, RSM_CANONICAL_REDUCTION(kType, kOp)>(call, handle, tile, receivers);
}

} // namespace rocshmem_detail
