// Moves a launch's messages. The first lane of a workgroup follows the flows, and all lanes copy.
#include "comm/message_kernel.h"

#include <rocshmem/detail/rma/route.hpp>

#include "rma/kernel_call.h"

namespace rocshmem_detail {
namespace {

constexpr int kNumberShift = 48; // A flag has a piece's number above its message's size.

enum class Stage : uint8_t { kMoves, kAwaitsLastTaken, kFinished };

struct Flow {
  uint64_t pieces; // that it has moved since the communicator opened
  size_t done;     // bytes of the current message's range
  uint8_t message; // the current one, or the last
  uint8_t channel;
  Stage stage;
};

struct Piece {
  char *to, *from; // `to` may be an unmapped address.
  unsigned bytes;
  int peer; // or -1 when no piece is left
  uint8_t queue;
};

class Flows {
public:
  // The workgroup has every flow whose number equals its own, modulo the size of the grid.
  RSM_INLINE Flows(const rsm_message_task &task, Flow *flows)
      : task_(task), call_(task.call, false), flows_(flows),
        count_(divide_up<unsigned>(task.flows - blockIdx.x, gridDim.x)), unfinished_(count_),
        rank_(call_.team().rank), heaps_(call_.world()->heap.peers) {}

  RSM_INLINE void start() const {
    spread_over<Workgroup>(static_cast<int>(count_), [&](int index) {
      Flow &flow = flows_[index];
      flow.message = static_cast<uint8_t>(next_message(index, 0));
      flow.channel = static_cast<uint8_t>(channel_in(task_.messages[flow.message], index));
      flow.pieces = own_count(flow);
      flow.done = 0;
      flow.stage = Stage::kMoves;
    });
    Workgroup::sync();
  }

  // Waits until some flow can move a piece, and makes that the current flow.
  RSM_INLINE Piece await_piece() {
    while (unfinished_ > 0) {
      spin_until(call_, [&] { return find_ready_flow(); }, [&] { return describe_wait(); });
      platform::acquire(); // Pairs with the release in the peer's notify().
      Flow &flow = flows_[current_];
      if (flow.stage == Stage::kMoves)
        return next_piece(flow);
      finish(flow);
    }
    return {nullptr, nullptr, 0, -1, 0};
  }

  // Tells the peer of the current flow's piece, which all lanes have finished with.
  RSM_INLINE void complete_piece(unsigned bytes) {
    Flow &flow = flows_[current_];
    const rsm_message &message = message_of(flow);
    rsm_mailbox_head *const theirs = head(message.peer, rank_, flow);
    const unsigned slot = flow.pieces++ % RSM_MAILBOX_SLOTS;
    notify(flow, message.sends ? &theirs->flags[slot] : &theirs->taken,
           message.sends ? flow.pieces << kNumberShift | message.bytes : flow.pieces);
    flow.done += bytes;
    if (range_of(flow).first + flow.done < range_of(flow).end)
      return;
    flow.done = 0;
    if (const unsigned next = next_message(current_, flow.message + 1); next < task_.count)
      flow.message = static_cast<uint8_t>(next);
    else if (message.sends)
      flow.stage = Stage::kAwaitsLastTaken;
    else
      finish(flow);
  }

private:
  struct Range {
    size_t first, end;
  };

  [[nodiscard]] RSM_INLINE const rsm_message &message_of(const Flow &flow) const {
    return task_.messages[flow.message];
  }

  // It is at least `message.channels` if the message does not use the flow.
  static RSM_INLINE unsigned channel_in(const rsm_message &message, unsigned index) {
    return blockIdx.x + index * gridDim.x - message.first_flow;
  }

  [[nodiscard]] RSM_INLINE unsigned next_message(unsigned index, unsigned from) const {
    RSM_NO_UNROLL
    while (from < task_.count &&
           channel_in(task_.messages[from], index) >= task_.messages[from].channels)
      ++from;
    return from;
  }

  [[nodiscard]] RSM_INLINE Range range_of(const Flow &flow) const {
    const rsm_message &message = message_of(flow);
    const size_t each =
        message.channels == 1
            ? message.bytes
            : round_up<size_t>(divide_up<size_t>(message.bytes, message.channels), 16);
    return {flow.channel * each, lesser((flow.channel + 1) * each, message.bytes)};
  }

  // These two give addresses in the mailbox that `owner` has for `peer`.
  [[nodiscard]] RSM_INLINE rsm_mailbox_head *head(int owner, int peer, const Flow &flow) const {
    return reinterpret_cast<rsm_mailbox_head *>(heaps_[owner]) +
           (peer * task_.mailboxes.channels + flow.channel);
  }
  [[nodiscard]] RSM_INLINE char *slot(int owner, int peer, const Flow &flow) const {
    const size_t mailbox = peer * task_.mailboxes.channels + flow.channel;
    return heaps_[owner] + task_.mailboxes.first_slot +
           (mailbox * RSM_MAILBOX_SLOTS + flow.pieces % RSM_MAILBOX_SLOTS) *
               task_.mailboxes.slot_bytes;
  }

  [[nodiscard]] RSM_INLINE rsm_mailbox_head &own_head(const Flow &flow) const {
    return *platform::as_global(head(rank_, message_of(flow).peer, flow));
  }
  [[nodiscard]] RSM_INLINE uint64_t &own_count(const Flow &flow) const {
    return message_of(flow).sends ? own_head(flow).sent : own_head(flow).received;
  }

  RSM_INLINE bool is_ready(const Flow &flow) {
    if (flow.stage == Stage::kFinished)
      return false;
    if (message_of(flow).sends)
      return flow.pieces - platform::load_relaxed(&own_head(flow).taken) <
             (flow.stage == Stage::kMoves ? RSM_MAILBOX_SLOTS : 1);
    last_flag_ = platform::load_relaxed(&own_head(flow).flags[flow.pieces % RSM_MAILBOX_SLOTS]);
    return (last_flag_ ^ (flow.pieces + 1) << kNumberShift) >> kNumberShift == 0;
  }

  // It starts behind the current flow, so that a busy one does not starve the rest.
  RSM_INLINE bool find_ready_flow() {
    RSM_NO_UNROLL
    for (unsigned tried = 0; tried < count_; ++tried) {
      current_ = current_ + 1 < count_ ? current_ + 1 : 0;
      if (is_ready(flows_[current_]))
        return true;
    }
    return false;
  }

  RSM_INLINE rsm_problem describe_wait() {
    RSM_NO_UNROLL
    while (flows_[current_].stage == Stage::kFinished)
      current_ = current_ + 1 < count_ ? current_ + 1 : 0;
    const rsm_message &message = message_of(flows_[current_]);
    return rsm_describe(message.sends ? RSM_AWAITS_RECEIVE : RSM_AWAITS_SEND, message.peer, 0, 0);
  }

  [[nodiscard]] RSM_INLINE Piece next_piece(const Flow &flow) const {
    const rsm_message &message = message_of(flow);
    const Range range = range_of(flow);
    char *const own = message.buffer + range.first + flow.done;
    const auto bytes = static_cast<unsigned>(
        lesser<size_t>(range.end - range.first - flow.done, task_.mailboxes.slot_bytes));
    const uint8_t queue = rsm_channel_queue(flow.channel);
    if (message.sends)
      return {slot(message.peer, rank_, flow), own, bytes, message.peer, queue};
    if (const uint64_t sent = last_flag_ & RSM_SIGNATURE_BITS; sent != message.bytes)
      fail(call_, rsm_describe(RSM_SIZES_OF_MESSAGE_DIFFER, message.peer,
                               static_cast<int64_t>(sent), static_cast<int64_t>(message.bytes)));
    return {own, slot(rank_, message.peer, flow), bytes, message.peer, queue};
  }

  RSM_INLINE void notify(const Flow &flow, uint64_t *word, uint64_t value) const {
    if (rsm_is_unmapped(word))
      return network::store(call_, as_number(word), message_of(flow).peer, sizeof value, value,
                            rsm_channel_queue(flow.channel));
    platform::release(); // Pairs with the acquire in await_piece(). A transport has its own.
    platform::store_relaxed(platform::as_global(word), value);
  }

  RSM_INLINE void finish(Flow &flow) {
    own_count(flow) = flow.pieces;
    flow.stage = Stage::kFinished;
    --unfinished_;
  }

  const rsm_message_task &task_;
  const Call call_;
  Flow *const flows_;
  const unsigned count_;
  unsigned unfinished_, current_ = 0;
  const int rank_;
  char *const *const heaps_;
  uint64_t last_flag_ = 0; // that is_ready() has read
};

RSM_INLINE void copy(const Call &call, const Piece &piece) {
  if (piece.bytes == 0)
    return;
  if (rsm_is_unmapped(piece.to))
    network::move<Workgroup>(call,
                             {static_cast<uint64_t>(as_number(piece.to)), piece.from, piece.bytes,
                              nullptr, piece.peer, false, false, piece.queue},
                             Direction::kPut);
  else
    move_buffer(Copy{platform::as_global(piece.to), platform::as_global(piece.from)}, piece.bytes,
                Workgroup::share());
}

__global__ void __launch_bounds__(RSM_MULTINODE_THREADS, 4) message_kernel(rsm_message_task task) {
  RSM_WORKGROUP_LOCAL Flow states[RSM_FLOWS_AT_ONCE];
  RSM_WORKGROUP_LOCAL Piece piece;
  Flows flows(task, states); // It reads only what the host has written.
  start_kernel(task.has_stopped);
  platform::await_previous_launch();
  flows.start();
  RSM_NO_UNROLL
  for (;;) {
    if (Workgroup::lane() == 0)
      piece = flows.await_piece();
    Workgroup::sync();
    if (piece.peer < 0)
      break;
    copy(Call(task.call, false), piece);
    gather_stores<Workgroup>();
    if (Workgroup::lane() == 0)
      flows.complete_piece(piece.bytes);
  }
  count_as_finished(task.timeline);
}

} // namespace
} // namespace rocshmem_detail

const void *rsm_message_kernel() {
  return reinterpret_cast<const void *>(rocshmem_detail::message_kernel);
}

hipError_t rsm_launch_messages(const rsm_message_task *task, unsigned workgroups,
                               bool may_start_early, hipStream_t stream) {
  return rocshmem_detail::launch(rocshmem_detail::message_kernel, *task, workgroups,
                                 RSM_MULTINODE_THREADS, stream, may_start_early);
}
