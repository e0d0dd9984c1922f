// Posting to a peer's queue and waiting for it. The lanes of a wave that aim at one peer make one
// batch: one reservation, one doorbell and one completion.
#pragma once

#include <rocshmem/detail/gda/state_abi.h>

#include <rocshmem/detail/tile/active_lanes.hpp>
#include <rocshmem/detail/world/wait.hpp>

namespace rocshmem_detail::gda {

// Crowds that form at these places run different code.
enum Place { kAtWord = 0x6da0, kAtTransfer, kAtQuiet };

RSM_INLINE rsm_gda_state *state_of(const rsm_device_world *world) {
  return static_cast<rsm_gda_state *>(world->network_state);
}

// For a wait behind another wave, which comes down to that wave's await_mark(). The report is left
// to it, so these loops need none of the registers that spin_until takes.
RSM_INLINE void idle(const rsm_device_world *world, unsigned tries) {
  platform::pause(tries);
  if (tries % RSM_TRIES_PER_STALL_CHECK == 0 &&
      platform::load_relaxed(&world->reports->ending) != 0)
    platform::stop();
}

// Moves `completed` on from `seen`, as far towards `due` as a few looks allow. A completion vouches
// for all before it. If `seen` is stale, so may be what this reads, and the compare-swap fails.
RSM_INLINE void consume(rsm_gda_queue *queue, uint64_t seen, uint64_t due) {
  const uint32_t slots = queue->parts.completion_slots;
  RSM_NO_UNROLL
  for (uint32_t step = (due - seen) & RSM_GDA_BATCH_MASK; step != 0; step /= 2) {
    const uint32_t index = static_cast<uint32_t>(seen) + step - 1;
    const uint32_t status =
        platform::load_relaxed(&queue->parts.completions[index & (slots - 1)].status);
    if (rsm_gda_outcome(status, index, slots) != RSM_GDA_SUCCEEDED)
      continue;
    const uint64_t blocks = seen >> RSM_GDA_BATCH_BITS;
    const auto freed = static_cast<uint16_t>(rsm_gda_completed_block(status) + 1 - blocks);
    platform::compare_exchange(&queue->completed, seen, rsm_gda_mark(blocks + freed, index + 1));
    return;
  }
}

RSM_OUT_OF_LINE void await_mark(Caller caller, rsm_gda_queue *queue, uint64_t goal) {
  const auto reached = [&] {
    const uint64_t seen = platform::load_relaxed(&queue->completed);
    if (rsm_gda_reached(seen, goal))
      return true;
    if (const uint64_t due = platform::load_relaxed(&queue->posted); !rsm_gda_reached(seen, due))
      consume(queue, seen, due);
    return false;
  };
  spin_until(caller, reached, [&] {
    return rsm_describe(RSM_AWAITS_NETWORK, queue - state_of(caller.world)->queues, 0, 0);
  });
}

// Waits for all that has been posted so far. A caller that goes on to read results acquires.
RSM_INLINE void drain(const Caller &caller, rsm_gda_queue *queue) {
  await_mark(caller, queue, platform::load_relaxed(&queue->posted));
}

// One lane's request on its way to the NIC. The steps are out of line and pass it in memory,
// because every kernel that can reach them must reserve the registers live across their calls.
// It is also most of a kernel's stack, which ROCm allocates at each launch above 224 bytes a lane.
struct Request {
  rsm_gda_request wqe;
  Caller caller;
  rsm_gda_queue *queue;
  ActiveLanes active; // the lanes that take the steps together
  ActiveLanes batch;  // those of them that send to the same queue
  uint64_t first_block;
  uint8_t blocks, blocks_before;
  bool fenced, fetches, polls;
  uint8_t page; // of staging, which the crowd shares
  bool sends;   // false in a lane that only helps to stage another's request
  bool waits;   // for the request to complete

  [[nodiscard]] RSM_INLINE bool ends_batch() const {
    return blocks_before + own_blocks() == blocks;
  }
  [[nodiscard]] RSM_INLINE unsigned own_blocks() const {
    return rsm_gda_takes_two_blocks(wqe.operation, wqe.bytes) ? 2 : 1;
  }
};

// Starts a request on `bytes` at a far address. Its local side is in staging until said otherwise.
RSM_INLINE void aim(Request &request, int operation, uint64_t far, int pe, uint32_t bytes) {
  const rsm_gda_state *state = state_of(request.caller.world);
  request.queue = &state->queues[pe];
  request.wqe.operation = operation;
  request.wqe.bytes = bytes;
  request.wqe.local_key = state->staging_key;
  rsm_gda_aim(&request.wqe, state->remote_keys, state->n_pes, far, pe);
}

// Gives the mark that frees the batch's blocks.
RSM_OUT_OF_LINE uint64_t reserve(Request &request, ActiveLanes batch) {
  const ActiveLanes longer{batch.vote(request.own_blocks() == 2)};
  request.batch = batch;
  request.blocks = static_cast<uint8_t>(batch.size() + longer.size());
  request.blocks_before = static_cast<uint8_t>(batch.rank() + longer.rank());
  request.polls = batch.vote(request.waits) != 0 && batch.leads();
  request.first_block = batch.from_leader(
      batch.leads() ? platform::fetch_add(&request.queue->reserved, uint64_t{request.blocks}) : 0);
  return rsm_gda_mark(request.first_block + request.blocks - request.queue->parts.ring.blocks, 0);
}

// Gives the flags of the lane's entry. A write or atomic could pass an earlier read or atomic. A
// fence on the first entry holds back the whole batch, whose members have no mutual order.
RSM_OUT_OF_LINE uint32_t choose_flags(Request &request) {
  const ActiveLanes batch = request.batch;
  const bool changes = batch.vote(request.wqe.operation != RSM_GDA_READ) != 0;
  const bool fences =
      batch.leads() && changes && platform::load_relaxed(&request.queue->needs_fence) != 0;
  request.fenced = batch.vote(fences) != 0;
  request.fetches = batch.vote(request.wqe.operation <= RSM_GDA_READ) != 0;
  if (request.wqe.operation >= RSM_GDA_READ)
    platform::fetch_add(&request.queue->bytes, uint64_t{request.wqe.bytes});
  batch.sync(); // The leader has found room.
  return (fences ? RSM_GDA_FENCED : 0) | (request.ends_batch() ? RSM_GDA_SIGNALLED : 0);
}

// Gives the word that rings the doorbell for the lane's entry.
RSM_OUT_OF_LINE uint64_t write_entry(const Request &request, uint32_t flags) {
  const uint64_t doorbell_word = rsm_gda_write_entry(
      request.queue->parts.ring, static_cast<uint32_t>(request.first_block) + request.blocks_before,
      flags, &request.wqe);
  request.batch.sync();
  return doorbell_word;
}

// The batch's last lane hands it to the NIC, after the other waves' that reserved before it.
RSM_OUT_OF_LINE void publish(const Request &request, uint64_t doorbell_word) {
  using platform::load_relaxed;
  using platform::store_relaxed;
  rsm_gda_queue *const queue = request.queue;
  platform::release(); // The NIC may read the entries and their data once it sees the record.
  RSM_NO_UNROLL
  for (unsigned tries = 1; load_relaxed(&queue->published) != request.first_block; ++tries)
    idle(request.caller.world, tries);
  platform::acquire(); // Pairs with the previous batch's last release.

  // Here the records have one writer, and so never move back.
  const rsm_gda_queue_parts &parts = queue->parts;
  store_relaxed(parts.consumed_record,
                rsm_gda_flip32(load_relaxed(&queue->completed) & RSM_GDA_BATCH_MASK));
  store_relaxed(parts.posted_record,
                rsm_gda_flip32((request.first_block + request.blocks) & 0xffff));
  platform::release(); // The doorbell makes the NIC read the record.
  const uint64_t earlier = load_relaxed(&queue->batches);
  store_relaxed(reinterpret_cast<uint64_t *>(parts.doorbell + earlier % 2 * parts.doorbell_stride),
                doorbell_word);

  store_relaxed(queue->batches_record, static_cast<uint32_t>(earlier + 1));
  store_relaxed(&queue->batches, earlier + 1);
  store_relaxed(&queue->entries, load_relaxed(&queue->entries) + request.batch.size());
  store_relaxed(&queue->posted,
                rsm_gda_mark(request.first_block + request.blocks_before + 1, earlier + 1));
  if (request.fetches || request.fenced)
    store_relaxed(&queue->needs_fence, uint32_t{request.fetches});
  platform::release(); // Pairs with the next batch's acquire: its doorbell must not pass this one.
  store_relaxed(&queue->published, request.first_block + request.blocks);
}

// Posts the crowd's requests. Their queues take turns: in lockstep, two waves that each held a
// place in two queues could wait for each other.
RSM_INLINE void send(Request &request) {
  request.polls = false;
  if (const ActiveLanes senders{request.active.vote(request.sends)}; request.sends)
    senders.each_alike(static_cast<uint32_t>(as_number(request.queue)), [&](ActiveLanes batch) {
      // A full queue only delays: the batches ahead wait for nothing behind them.
      if (const uint64_t room = reserve(request, batch); request.blocks_before == 0)
        await_mark(request.caller, request.queue, room);
      const uint64_t doorbell_word = write_entry(request, choose_flags(request));
      if (request.ends_batch())
        publish(request, doorbell_word);
    });
  request.active.sync();
  if (request.polls)
    drain(request.caller, request.queue);
  request.active.sync();
  if (request.waits)
    platform::acquire(); // Pairs with the NIC's completion, which follows the data that it read.
}

} // namespace rocshmem_detail::gda
