// Reductions over buffers and tiles. Every path combines in rank order, so every member gets the
// same bits.
#pragma once

#include <rocshmem/detail/coll/move.hpp>

namespace rocshmem_detail {

enum Delivery { kToAll, kToRoot, kScattered };

// Who gets a reduction's result.
struct Receivers {
  Delivery mode;
  int root;

  [[nodiscard]] RSM_INLINE bool include(int rank) const { return mode != kToRoot || rank == root; }
};

// A stretch of one run of a tile, short enough for one call's mail.
struct Piece {
  char *dest; // null on a member that keeps no result
  char *source;
  ptrdiff_t source_block;
  size_t bytes;
};

template <class Group, int kCode>
RSM_INLINE void mail_reduce(const Call &call, const Team &team, const Piece &piece) {
  constexpr int kLetters =
      sizeof(typename Number<RSM_REDUCTION_TYPE(kCode)>::Stored) > kLetterBytes ? 2 : 1;
  constexpr int kInFlight = 8;
  struct Unit {
    uint64_t letters[kLetters];
  };

  const unsigned letters = letters_for(piece.bytes);
  Mail<Group> mail(call, team);
  mail.send(EveryMember(team.shape.size, letters), [&](Postmark mark) {
    return Payload(piece.source + mark.member * piece.source_block, piece.bytes, mark.letter)
        .read();
  });

  RSM_NO_UNROLL
  for (unsigned letter = Group::lane() * kLetters; letter < letters;
       letter += Group::size() * kLetters) {
    Accumulator<kCode, Unit> sum{};
    RSM_NO_UNROLL
    for (int first = 0; first < team.shape.size; first += kInFlight / kLetters) {
      Postmark marks[kInFlight];
      uint64_t payloads[kInFlight];
      RSM_UNROLL
      for (int i = 0; i < kInFlight; ++i)
        marks[i] = {first + i / kLetters, letter + i % kLetters,
                    first + i / kLetters < team.shape.size};
      mail.receive(marks, payloads);
      RSM_UNROLL
      for (int i = 0; i < kInFlight; i += kLetters) {
        Unit unit;
        RSM_UNROLL
        for (int part = 0; part < kLetters; ++part)
          unit.letters[part] = payloads[i + part];
        if (marks[i].exists)
          sum.add(unit, i == 0 && first == 0);
      }
    }
    const Unit result = sum.result();
    RSM_UNROLL
    for (int part = 0; part < kLetters; ++part)
      if (piece.dest != nullptr)
        Payload(piece.dest, piece.bytes, letter + part).write(result.letters[part]);
  }
  mail.close();
}

// Small reductions take one piece. So, slowly, can any whose sources the members cannot read from
// each other.
template <class Group, int kCode, int kLevels>
RSM_INLINE void reduce_in_pieces(const Call &call, const Team &team, const Tile<kLevels> &tile,
                                 Receivers receivers) {
  const size_t most = team.state->mail_bytes;
  const size_t runs = count_runs(tile.shape);
  RSM_NO_UNROLL
  for (size_t run = 0; run < runs; ++run) {
    const Level at = locate(tile.shape, run);
    RSM_NO_UNROLL
    for (size_t done = 0; done < tile.shape.run; done += most)
      mail_reduce<Group, kCode>(
          call, team,
          Piece{receivers.include(team.shape.rank) ? tile.dest.origin + at.dest + done : nullptr,
                tile.source.origin + at.source + done,
                receivers.mode == kScattered ? tile.source.block : 0,
                tile.shape.run - done < most ? tile.shape.run - done : most});
  }
}

// Each member reduces one slice, which no other touches, so that the result may overwrite the
// source. False if the work is left for reduce_in_pieces.
template <class Group, int kCode, int kLevels>
RSM_INLINE bool reduce_in_slices(const Call &call, const Team &team, const Buffers &found,
                                 const Tile<kLevels> &tile, Receivers receivers) {
  Round<Group> round(call, team);
  const bool readable = round.enter_agreeing(found.source_note()) && found.source;
  if (readable) {
    const int rank = team.shape.rank;
    const bool scatters = receivers.mode == kScattered;
    // In place, this member's result lands on the block that member 0 reads.
    if (scatters && rank != 0 && tile.dest.origin == tile.source.origin)
      round.await_done(0, 1);
    route::fold<kCode>(found.dest,
                       receivers.mode == kToAll ? team.everyone()
                                                : team.only(scatters ? rank : receivers.root),
                       found.source + (scatters ? rank * tile.source.block : 0), team.everyone(),
                       tile.shape, scatters ? Group::share() : slice_of<Group>(team));
  }
  return !round.leave() || readable;
}

template <class Group, int kCode, int kLevels>
RSM_INLINE int reduce_tile(const Call &call, rocshmem_team_t handle, const Tile<kLevels> &tile,
                           Receivers receivers) {
  if constexpr (RSM_REDUCTION_TYPE(kCode) == RSM_LONG_DOUBLE && !RSM_DEVICE_HAS_LONG_DOUBLE) {
    return RSM_NO_LONG_DOUBLE_IN_KERNELS();
  } else {
    const Team team(call, handle);
    Buffers found = check_collective(
        call, team, handle, tile, receivers.mode == kScattered ? RSM_SOURCE_BLOCKS : RSM_NO_BLOCKS,
        receivers.root);
    if (found.problem.kind == RSM_NO_PROBLEM)
      found.problem =
          rsm_check_alignment(tile.dest.origin, tile.source.origin, RSM_REDUCTION_TYPE(kCode));
    if (found.problem.kind != RSM_NO_PROBLEM)
      return refuse<Group>(call, found.problem);
    if (fits_in_mail(team, tile) ||
        !reduce_in_slices<Group, kCode>(call, team, found, tile, receivers))
      reduce_in_pieces<Local<Group>, kCode>(call, team, tile, receivers);
    return ROCSHMEM_SUCCESS;
  }
}

template <class Group, int kGiven>
RSM_INLINE int reduce(const Call &call, Reduction<kGiven> /*reduction*/, bool scatters,
                      rocshmem_team_t handle, void *dest, const void *source, int64_t count) {
  constexpr int kCode = Reduction<kGiven>::kCode;
  return with_buffers<Group>(call, dest, source, count, rsm_type_bytes(RSM_REDUCTION_TYPE(kCode)),
                             [&](const Tile<0> &tile) {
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
    return refuse<Group>(call, rsm_describe(RSM_BAD_TILE_ELEMENT, 0, 0, 0));
  else if (tile.shape.run == 0)
    return refuse<Group>(call, rsm_describe(RSM_EMPTY_REDUCTION, 0, 0, 0));
  else
    return reduce_tile<Group, RSM_CANONICAL_REDUCTION(kType, kOp)>(call, handle, tile, receivers);
}

} // namespace rocshmem_detail
