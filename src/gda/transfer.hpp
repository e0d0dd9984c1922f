// GDA's puts and gets in kernels. A transfer is cut into pieces, each of which lies within one run
// of the shape and becomes one WQE. The pieces go round-robin to the group's lanes or waves.
#pragma once

#include <rocshmem/detail/gda/staging.hpp>
#include <rocshmem/detail/world/network.hpp>

namespace rocshmem_detail::gda {

// How the local data gets to or from the NIC.
//   kDirect         The memory is registered, so the NIC reads or writes it in place.
//   kInline         A short put's data travels inside its WQE.
//   kStagedByLane   Each lane copies its own piece through its part of a staging page.
//   kStagedByWave   The wave copies one piece through a whole page, and its first lane posts it.
enum class Mode : uint8_t { kDirect, kInline, kStagedByLane, kStagedByWave };

struct TransferRequest : Request {
  Mode mode;
  bool blocking : 1;
  uint8_t queue : 7;
  uint16_t step; // from one of the lane's pieces to its next
  uint32_t piece_bytes;
  uint64_t remote; // the transfer's first byte on each side, as the NIC and the kernel name them
  char *local;
  const rsm_shape *shape;
  size_t run, pieces_in_run, pieces;
  size_t piece; // the lane's next

  [[nodiscard]] RSM_INLINE bool puts() const { return wqe.operation != RSM_GDA_READ; }
  [[nodiscard]] RSM_INLINE bool is_staged() const { return mode >= Mode::kStagedByLane; }
};

// Until plan_pieces(), the whole transfer is one run, and `step` is the group's size.
RSM_INLINE void begin_transfer(TransferRequest &request, const Transfer &transfer, bool puts,
                               unsigned lanes) {
  begin_request(request, puts ? RSM_GDA_WRITE : RSM_GDA_READ, transfer.remote, transfer.pe,
                transfer.queue, 0);
  request.blocking = transfer.blocking;
  request.queue = transfer.queue;
  request.step = static_cast<uint16_t>(lanes);
  request.remote = request.wqe.remote;
  request.local = transfer.local;
  request.shape = transfer.shape;
  request.run = transfer.bytes;
}

// Chooses the mode and the size of a piece, and gives the lane its first piece. `region` is what
// find_local_region() gave for the local side. A single thread is a group of one lane.
RSM_OUT_OF_LINE void plan_pieces(TransferRequest &request, uint64_t region) {
  const rsm_gda_state *state = state_of(request.caller.world);
  const unsigned lanes = request.step;
  const size_t bytes = request.run;
  if (request.shape != nullptr)
    request.run = request.shape->run;
  const rsm_gda_lkey &key = state->lkeys[rsm_unmapped_region(region)];
  request.mode = request.puts() && request.run <= RSM_MLX5_INLINE_BYTES ? Mode::kInline
                 : region != 0 && key.is_valid != 0                     ? Mode::kDirect
                 : lanes > 1 && (request.shape == nullptr || request.run > RSM_GDA_LANE_BYTES)
                     ? Mode::kStagedByWave
                     : Mode::kStagedByLane;
  if (request.mode == Mode::kInline)
    request.wqe.operation = RSM_GDA_WRITE_INLINE;
  if (request.mode == Mode::kDirect)
    request.wqe.lkey = key.keys[state->qp_of_queue[request.queue] % RSM_GDA_RAILS];
  const bool by_wave = request.mode == Mode::kStagedByWave;
  const uint32_t room = by_wave ? RSM_GDA_PAGE_BYTES : RSM_GDA_LANE_BYTES;
  request.piece_bytes =
      request.is_staged() && room < state->max_message_bytes ? room : state->max_message_bytes;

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

// Sizes the lane's next piece, and gives the number of its first byte in the transfer. A lane that
// has no further piece gets kNoPiece, and leaves the active lanes.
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
  request.waits = request.is_staged() || (request.mode == Mode::kDirect && request.blocking &&
                                          request.piece >= request.pieces);
  return piece / request.pieces_in_run * request.run + skipped;
}

// This is out of line so that move() need not keep registers for the divisions.
RSM_OUT_OF_LINE int64_t locate_piece(const TransferRequest &request, int side, size_t first_byte) {
  return rsm_locate_byte(request.shape, side, first_byte);
}

// Copies a put's piece into the page, or a get's out of it. copy_view() would do the same, but its
// two views add 64 bytes to each lane's stack on gfx942, which breaks the limit noted at Request.
RSM_OUT_OF_LINE void stage_piece(const TransferRequest &request, char *local) {
  char *const staged = reinterpret_cast<char *>(request.wqe.local);
  char *const to = request.puts() ? staged : local;
  const char *const from = request.puts() ? local : staged;
  const bool by_wave = request.mode == Mode::kStagedByWave;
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

// A put or get by a group of `lanes` lanes.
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
    acquire_page(request, request.is_staged());
    request.wqe.local =
        request.is_staged()
            ? address_in_page(request,
                              request.mode == Mode::kStagedByWave ? 0 : request.active.rank())
            : as_number(local);
    if (request.is_staged() && request.puts())
      stage_piece(request, local);
    request.active.sync();
    send(request);
    if (request.is_staged() && !request.puts())
      stage_piece(request, local);
    release_page(request);
  }
}

} // namespace rocshmem_detail::gda
