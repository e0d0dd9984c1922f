// Puts and gets. A transfer is cut into pieces that each lie within one run and fit one entry, and
// these are dealt out to the group's lanes, or to its waves.
#pragma once

#include <rocshmem/detail/core/transfer.hpp>
#include <rocshmem/detail/gda/staging.hpp>

namespace rocshmem_detail::gda {

// How the local side gets to or from the NIC.
enum class Way : uint8_t { kDirect, kInline, kStagedByLane, kStagedByWave };

struct TransferErrand : Errand {
  Transfer transfer;
  size_t run, pieces_in_run, pieces;
  size_t piece, first_byte; // the lane's present one
  uint32_t step, piece_bytes, local_key;
  char *local; // of that piece
  Way way;
  bool puts;

  [[nodiscard]] RSM_INLINE bool is_staged() const { return way >= Way::kStagedByLane; }
};

// `region` is the far address of the local side, or 0. A thread is a group of one lane.
RSM_OUT_OF_LINE void plan_pieces(TransferErrand &errand, uint64_t region) {
  const rsm_gda_state *state = state_of(errand.caller.world);
  const unsigned lanes = errand.step;
  const rsm_layout *layout = errand.transfer.layout;
  errand.run = layout != nullptr ? layout->run : errand.transfer.bytes;
  const rsm_gda_local_key key = state->local_keys[rsm_far_region(region)];
  errand.local_key = key.key;
  errand.way = errand.puts && errand.run <= RSM_GDA_INLINE_BYTES ? Way::kInline
               : region != 0 && key.is_valid != 0                ? Way::kDirect
               : lanes > 1 && (layout == nullptr || errand.run > RSM_GDA_LANE_BYTES)
                   ? Way::kStagedByWave
                   : Way::kStagedByLane;
  const bool by_wave = errand.way == Way::kStagedByWave;
  const uint32_t room = by_wave ? RSM_GDA_PAGE_BYTES : RSM_GDA_LANE_BYTES;
  errand.piece_bytes =
      errand.is_staged() && room < state->largest_message ? room : state->largest_message;

  const unsigned wave = platform::wave_size();
  const unsigned lane = lanes == 1 ? 0 : lanes <= wave ? Wave::lane() : Workgroup::lane();
  errand.crowd = lanes > 1 ? Crowd{~uint64_t{0} >> (64 - Wave::size())} : Crowd::here(kAtTransfer);
  errand.sends = !by_wave || Wave::lane() == 0;
  errand.piece = by_wave ? lane / wave : lane;
  errand.step = by_wave ? (lanes + wave - 1) / wave : lanes;
  errand.pieces_in_run = (errand.run - 1) / errand.piece_bytes + 1;
  errand.pieces = errand.transfer.bytes / errand.run * errand.pieces_in_run;
}

// Lanes that have no further piece leave the crowd.
RSM_OUT_OF_LINE bool find_piece(TransferErrand &errand) {
  errand.crowd.lanes = errand.crowd.vote(errand.piece < errand.pieces);
  if (errand.piece >= errand.pieces)
    return false;
  const size_t skipped = errand.piece % errand.pieces_in_run * errand.piece_bytes;
  const size_t left = errand.run - skipped;
  errand.first_byte = errand.piece / errand.pieces_in_run * errand.run + skipped;
  errand.request.bytes =
      left < errand.piece_bytes ? static_cast<uint32_t>(left) : errand.piece_bytes;
  errand.piece += errand.step;
  errand.waits = errand.is_staged() || (errand.way == Way::kDirect && errand.transfer.blocks &&
                                        errand.piece >= errand.pieces);
  return true;
}

RSM_OUT_OF_LINE int64_t locate_piece(const TransferErrand &errand, int side) {
  return rsm_locate_byte(errand.transfer.layout, side, errand.first_byte);
}

RSM_OUT_OF_LINE void describe_piece(TransferErrand &errand, int64_t remote_offset) {
  const int operation = !errand.puts                 ? RSM_GDA_READ
                        : errand.way == Way::kInline ? RSM_GDA_WRITE_INLINE
                                                     : RSM_GDA_WRITE;
  aim(errand, operation, errand.transfer.remote + remote_offset, errand.transfer.pe,
      errand.request.bytes);
  if (errand.is_staged()) {
    errand.request.local =
        place_in_page(errand, errand.way == Way::kStagedByWave ? 0 : errand.crowd.rank());
  } else {
    errand.request.local = as_number(errand.local);
    errand.request.local_key = errand.local_key;
  }
}

// Copies a put's piece into the page, or a get's out of it.
RSM_OUT_OF_LINE void stage_piece(const TransferErrand &errand) {
  char *const staged = reinterpret_cast<char *>(errand.request.local);
  char *const to = errand.puts ? staged : errand.local;
  const char *const from = errand.puts ? errand.local : staged;
  const bool by_wave = errand.way == Way::kStagedByWave;
  const unsigned lane = by_wave ? errand.crowd.rank() : 0;
  const unsigned lanes = by_wave ? errand.crowd.size() : 1;
  unsigned done = 0;
  const auto copy_whole = [&](auto unit) {
    constexpr unsigned kBytes = sizeof unit;
    const unsigned end =
        as_number(errand.local) % kBytes == 0 ? errand.request.bytes / kBytes * kBytes : 0;
    RSM_NO_UNROLL
    for (unsigned at = done + lane * kBytes; at < end; at += lanes * kBytes)
      copy_unit<decltype(unit)>(to + at, from + at);
    done = end;
  };
  copy_whole(Bytes16{});
  copy_whole(Word<uint32_t>{});
  copy_whole(char{});
}

RSM_OUT_OF_LINE void move(Caller caller, Transfer transfer, bool puts, unsigned lanes) {
  TransferErrand errand;
  errand.caller = caller;
  errand.transfer = transfer;
  errand.puts = puts;
  errand.step = lanes;
  plan_pieces(errand,
              find_local_region(caller.world, transfer.local, transfer.bytes, transfer.layout));
  RSM_NO_UNROLL
  while (find_piece(errand)) {
    take_page(errand, errand.is_staged());
    const int64_t local_offset = locate_piece(errand, RSM_LOCAL);
    errand.local = errand.transfer.local + local_offset;
    describe_piece(errand, locate_piece(errand, RSM_REMOTE));
    if (errand.is_staged() && errand.puts)
      stage_piece(errand);
    errand.crowd.sync();
    send(errand);
    if (errand.is_staged() && !errand.puts)
      stage_piece(errand);
    give_page(errand);
  }
}

} // namespace rocshmem_detail::gda
