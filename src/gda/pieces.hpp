// Puts and gets. A transfer is cut into pieces that each lie within one run and fit one entry, and
// these are dealt out to the group's lanes, or to its waves.
#pragma once

#include <rocshmem/detail/core/transfer.hpp>
#include <rocshmem/detail/gda/staging.hpp>

namespace rocshmem_detail::gda {

// How the local side gets to or from the NIC.
enum class Way : uint8_t { kDirect, kInline, kStagedByLane, kStagedByWave };

struct TransferErrand : Errand {
  Way way;
  bool blocking;
  uint16_t step; // from one of the lane's pieces to its next
  uint32_t piece_bytes;
  uint64_t remote; // the transfer's first byte on each side, as the NIC and the kernel name them
  char *local;
  const rsm_layout *layout;
  size_t run, pieces_in_run, pieces;
  size_t piece; // the lane's next

  [[nodiscard]] RSM_INLINE bool puts() const { return request.operation != RSM_GDA_READ; }
  [[nodiscard]] RSM_INLINE bool is_staged() const { return way >= Way::kStagedByLane; }
};

// Until plan_pieces(), the whole transfer is one run, and `step` is the group's size.
RSM_INLINE void begin_transfer(TransferErrand &errand, const Transfer &transfer, bool puts,
                               unsigned lanes) {
  aim(errand, puts ? RSM_GDA_WRITE : RSM_GDA_READ, transfer.remote, transfer.pe, 0);
  errand.blocking = transfer.blocks;
  errand.step = static_cast<uint16_t>(lanes);
  errand.remote = errand.request.remote;
  errand.local = transfer.local;
  errand.layout = transfer.layout;
  errand.run = transfer.bytes;
}

// `region` is the far address of the local side, or 0. A thread is a group of one lane.
RSM_OUT_OF_LINE void plan_pieces(TransferErrand &errand, uint64_t region) {
  const rsm_gda_state *state = state_of(errand.caller.world);
  const unsigned lanes = errand.step;
  const size_t bytes = errand.run;
  if (errand.layout != nullptr)
    errand.run = errand.layout->run;
  const rsm_gda_local_key key = state->local_keys[rsm_far_region(region)];
  errand.way = errand.puts() && errand.run <= RSM_GDA_INLINE_BYTES ? Way::kInline
               : region != 0 && key.is_valid != 0                  ? Way::kDirect
               : lanes > 1 && (errand.layout == nullptr || errand.run > RSM_GDA_LANE_BYTES)
                   ? Way::kStagedByWave
                   : Way::kStagedByLane;
  if (errand.way == Way::kInline)
    errand.request.operation = RSM_GDA_WRITE_INLINE;
  if (errand.way == Way::kDirect)
    errand.request.local_key = key.key;
  const bool by_wave = errand.way == Way::kStagedByWave;
  const uint32_t room = by_wave ? RSM_GDA_PAGE_BYTES : RSM_GDA_LANE_BYTES;
  errand.piece_bytes =
      errand.is_staged() && room < state->largest_message ? room : state->largest_message;

  const unsigned wave = platform::wave_size();
  const unsigned lane = lanes == 1 ? 0 : lanes <= wave ? Wave::lane() : Workgroup::lane();
  errand.crowd = lanes > 1 ? Crowd{~uint64_t{0} >> (64 - Wave::size())} : Crowd::here(kAtTransfer);
  errand.sends = !by_wave || Wave::lane() == 0;
  errand.piece = by_wave ? lane / wave : lane;
  errand.step = static_cast<uint16_t>(by_wave ? (lanes + wave - 1) / wave : lanes);
  errand.pieces_in_run = (errand.run - 1) / errand.piece_bytes + 1;
  errand.pieces = bytes / errand.run * errand.pieces_in_run;
}

constexpr size_t kNoPiece = SIZE_MAX;

// Gives the number of the next piece's first byte. Lanes that have no further piece leave the
// crowd.
RSM_OUT_OF_LINE size_t find_piece(TransferErrand &errand) {
  const size_t piece = errand.piece;
  errand.crowd.lanes = errand.crowd.vote(piece < errand.pieces);
  if (piece >= errand.pieces)
    return kNoPiece;
  const size_t skipped = piece % errand.pieces_in_run * errand.piece_bytes;
  const size_t left = errand.run - skipped;
  errand.request.bytes =
      left < errand.piece_bytes ? static_cast<uint32_t>(left) : errand.piece_bytes;
  errand.piece += errand.step;
  errand.waits = errand.is_staged() ||
                 (errand.way == Way::kDirect && errand.blocking && errand.piece >= errand.pieces);
  return piece / errand.pieces_in_run * errand.run + skipped;
}

RSM_OUT_OF_LINE int64_t locate_piece(const TransferErrand &errand, int side, size_t first_byte) {
  return rsm_locate_byte(errand.layout, side, first_byte);
}

// Copies a put's piece into the page, or a get's out of it.
RSM_OUT_OF_LINE void stage_piece(const TransferErrand &errand, char *local) {
  char *const staged = reinterpret_cast<char *>(errand.request.local);
  char *const to = errand.puts() ? staged : local;
  const char *const from = errand.puts() ? local : staged;
  const bool by_wave = errand.way == Way::kStagedByWave;
  const unsigned lane = by_wave ? errand.crowd.rank() : 0;
  const unsigned lanes = by_wave ? errand.crowd.size() : 1;
  unsigned done = 0;
  const auto copy_whole = [&](auto unit) {
    constexpr unsigned kBytes = sizeof unit;
    const unsigned end =
        as_number(local) % kBytes == 0 ? errand.request.bytes / kBytes * kBytes : 0;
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
  begin_transfer(errand, transfer, puts, lanes);
  plan_pieces(errand,
              find_local_region(caller.world, transfer.local, transfer.bytes, transfer.layout));
  RSM_NO_UNROLL
  for (size_t first_byte = 0; (first_byte = find_piece(errand)) != kNoPiece;) {
    const int64_t remote_offset = locate_piece(errand, RSM_REMOTE, first_byte);
    errand.request.remote = errand.remote + remote_offset;
    const int64_t local_offset = locate_piece(errand, RSM_LOCAL, first_byte);
    char *const local = errand.local + local_offset;
    take_page(errand, errand.is_staged());
    errand.request.local =
        errand.is_staged()
            ? place_in_page(errand, errand.way == Way::kStagedByWave ? 0 : errand.crowd.rank())
            : as_number(local);
    if (errand.is_staged() && errand.puts())
      stage_piece(errand, local);
    errand.crowd.sync();
    send(errand);
    if (errand.is_staged() && !errand.puts())
      stage_piece(errand, local);
    give_page(errand);
  }
}

} // namespace rocshmem_detail::gda
