// Puts and gets. A transfer is cut into pieces that each lie within one run and fit one entry, and
// these are dealt out to the group's lanes, or to its waves.
#pragma once

#include <rocshmem/detail/gda/staging.hpp>
#include <rocshmem/detail/world/network.hpp>

namespace rocshmem_detail::gda {

// How the local side gets to or from the NIC.
enum class Way : uint8_t { kDirect, kInline, kStagedByLane, kStagedByWave };

struct TransferRequest : Request {
  Way way;
  bool blocking;
  uint16_t step; // from one of the lane's pieces to its next
  uint32_t piece_bytes;
  uint64_t remote; // the transfer's first byte on each side, as the NIC and the kernel name them
  char *local;
  const rsm_shape *shape;
  size_t run, pieces_in_run, pieces;
  size_t piece; // the lane's next

  [[nodiscard]] RSM_INLINE bool puts() const { return wqe.operation != RSM_GDA_READ; }
  [[nodiscard]] RSM_INLINE bool is_staged() const { return way >= Way::kStagedByLane; }
};

// Until plan_pieces(), the whole transfer is one run, and `step` is the group's size.
RSM_INLINE void begin_transfer(TransferRequest &request, const Transfer &transfer, bool puts,
                               unsigned lanes) {
  aim(request, puts ? RSM_GDA_WRITE : RSM_GDA_READ, transfer.remote, transfer.pe, 0);
  request.blocking = transfer.blocks;
  request.step = static_cast<uint16_t>(lanes);
  request.remote = request.wqe.remote;
  request.local = transfer.local;
  request.shape = transfer.shape;
  request.run = transfer.bytes;
}

// `region` is the far address of the local side, or 0. A thread is a group of one lane.
RSM_OUT_OF_LINE void plan_pieces(TransferRequest &request, uint64_t region) {
  const rsm_gda_state *state = state_of(request.caller.world);
  const unsigned lanes = request.step;
  const size_t bytes = request.run;
  if (request.shape != nullptr)
    request.run = request.shape->run;
  const rsm_gda_local_key key = state->local_keys[rsm_unmapped_region(region)];
  request.way = request.puts() && request.run <= RSM_GDA_INLINE_BYTES ? Way::kInline
                : region != 0 && key.is_valid != 0                    ? Way::kDirect
                : lanes > 1 && (request.shape == nullptr || request.run > RSM_GDA_LANE_BYTES)
                    ? Way::kStagedByWave
                    : Way::kStagedByLane;
  if (request.way == Way::kInline)
    request.wqe.operation = RSM_GDA_WRITE_INLINE;
  if (request.way == Way::kDirect)
    request.wqe.local_key = key.key;
  const bool by_wave = request.way == Way::kStagedByWave;
  const uint32_t room = by_wave ? RSM_GDA_PAGE_BYTES : RSM_GDA_LANE_BYTES;
  request.piece_bytes =
      request.is_staged() && room < state->largest_message ? room : state->largest_message;

  const unsigned wave = platform::wave_size();
  const unsigned lane = lanes == 1 ? 0 : lanes <= wave ? Wave::lane() : Workgroup::lane();
  request.active =
      lanes > 1 ? ActiveLanes{~uint64_t{0} >> (64 - Wave::size())} : ActiveLanes::here(kAtTransfer);
  request.sends = !by_wave || Wave::lane() == 0;
  request.piece = by_wave ? lane / wave : lane;
  request.step = static_cast<uint16_t>(by_wave ? (lanes + wave - 1) / wave : lanes);
  request.pieces_in_run = (request.run - 1) / request.piece_bytes + 1;
  request.pieces = bytes / request.run * request.pieces_in_run;
}

constexpr size_t kNoPiece = SIZE_MAX;

// Gives the number of the next piece's first byte. Lanes that have no further piece leave the
// crowd.
RSM_OUT_OF_LINE size_t find_piece(TransferRequest &request) {
  const size_t piece = request.piece;
  request.active.lanes = request.active.vote(piece < request.pieces);
  if (piece >= request.pieces)
    return kNoPiece;
  const size_t skipped = piece % request.pieces_in_run * request.piece_bytes;
  const size_t left = request.run - skipped;
  request.wqe.bytes =
      left < request.piece_bytes ? static_cast<uint32_t>(left) : request.piece_bytes;
  request.piece += request.step;
  request.waits = request.is_staged() || (request.way == Way::kDirect && request.blocking &&
                                          request.piece >= request.pieces);
  return piece / request.pieces_in_run * request.run + skipped;
}

RSM_OUT_OF_LINE int64_t locate_piece(const TransferRequest &request, int side, size_t first_byte) {
  return rsm_locate_byte(request.shape, side, first_byte);
}

// Copies a put's piece into the page, or a get's out of it.
RSM_OUT_OF_LINE void stage_piece(const TransferRequest &request, char *local) {
  char *const staged = reinterpret_cast<char *>(request.wqe.local);
  char *const to = request.puts() ? staged : local;
  const char *const from = request.puts() ? local : staged;
  const bool by_wave = request.way == Way::kStagedByWave;
  const unsigned lane = by_wave ? request.active.rank() : 0;
  const unsigned lanes = by_wave ? request.active.size() : 1;
  unsigned done = 0;
  const auto copy_whole = [&](auto unit) {
    constexpr unsigned kBytes = sizeof unit;
    const unsigned end = as_number(local) % kBytes == 0 ? request.wqe.bytes / kBytes * kBytes : 0;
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
  TransferRequest request;
  request.caller = caller;
  begin_transfer(request, transfer, puts, lanes);
  plan_pieces(request,
              find_local_region(caller.world, transfer.local, transfer.bytes, transfer.shape));
  RSM_NO_UNROLL
  for (size_t first_byte = 0; (first_byte = find_piece(request)) != kNoPiece;) {
    const int64_t remote_offset = locate_piece(request, RSM_REMOTE, first_byte);
    request.wqe.remote = request.remote + remote_offset;
    const int64_t local_offset = locate_piece(request, RSM_LOCAL, first_byte);
    char *const local = request.local + local_offset;
    take_page(request, request.is_staged());
    request.wqe.local =
        request.is_staged()
            ? place_in_page(request, request.way == Way::kStagedByWave ? 0 : request.active.rank())
            : as_number(local);
    if (request.is_staged() && request.puts())
      stage_piece(request, local);
    request.active.sync();
    send(request);
    if (request.is_staged() && !request.puts())
      stage_piece(request, local);
    give_page(request);
  }
}

} // namespace rocshmem_detail::gda
