// How kernels post to the send queue of a QP, and wait for its CQEs. The active lanes of a
// wave that target one QP form a batch, with one reservation and one CQE.
//
//           completed            published             reserved
//    free       |  owned by the NIC  |   being written     |      free        (the ring of WQEBBs)
//   ------------+--------------------+----------+----------+-----------
//                                    | batch A  | batch B  |
//
//   1. reserve  The batch's first lane adds to `reserved`, and waits until those WQEBBs are free.
//   2. write    Each lane writes its own WQE. Only the last WQE asks for a CQE.
//   3. publish  The last lane waits until `published` reaches the batch, so B follows A, and then
//               advances it. This is the only step that batches take in turn.
//   4. ring     Unless another lane has done so meanwhile, that lane tells the NIC of all that is
//               published: it stores the producer index in the doorbell record, and rings.
//   5. poll     Any lane that needs room, a result or a quiet reads CQEs and advances `completed`.
//
// state_abi.h defines these counters, and the positions that `completed` and `posted` hold.
// tests/models/gda_queue.pml is a model of the protocol.
#pragma once

#include <rocshmem/detail/gda/state_abi.h>

#include <rocshmem/detail/tile/active_lanes.hpp>
#include <rocshmem/detail/world/wait.hpp>

namespace rocshmem_detail::gda {

// For ActiveLanes::here. Lanes at different call sites run different code, and must not be grouped.
enum CallSite { kAtWord = 0x6da0, kAtTransfer, kAtQuiet };

RSM_INLINE rsm_gda_state *state_of(const rsm_device_world *world) {
  return static_cast<rsm_gda_state *>(world->network_state);
}

// One pause in a wait for another wave. If that wave is stuck, it is in await_position() and
// reports the hang from there. So these waits can do without spin_until and the registers that it
// takes.
RSM_INLINE void back_off(rsm_device_world *world, unsigned tries) {
  platform::pause(tries);
  if (tries % RSM_TRIES_PER_STALL_CHECK == 0)
    stop_if_failed(world);
}

// Advances `completed` from the position `seen` towards the position `due`. A CQE implies all
// earlier ones, so this tries the newest, and then halves the distance. If `seen` is stale, the
// CQE's slot may have been reused, but then the compare-swap fails. The host reports failed CQEs
// (watcher.c).
RSM_INLINE void poll_cq(rsm_gda_qp *qp, uint64_t seen, uint64_t due) {
  const uint32_t cqe_count = qp->mlx5.cqe_count;
  RSM_NO_UNROLL
  for (uint32_t step = (due - seen) & RSM_MLX5_CQ_INDEX_MASK; step != 0; step /= 2) {
    const uint32_t index = static_cast<uint32_t>(seen) + step - 1;
    const uint32_t status = platform::load_relaxed(&qp->mlx5.cqes[index & (cqe_count - 1)].status);
    if (rsm_mlx5_cqe_outcome(status, index, cqe_count) != RSM_GDA_SUCCEEDED)
      continue;
    const uint64_t freed = seen >> RSM_MLX5_CQ_INDEX_BITS;
    platform::compare_exchange(
        &qp->completed, seen,
        rsm_gda_position(freed + rsm_mlx5_cqe_frees(status, freed), index + 1));
    return;
  }
}

// Polls the CQ until `completed` reaches the position `goal`.
RSM_OUT_OF_LINE void await_position(Caller caller, rsm_gda_qp *qp, uint64_t goal) {
  const auto reached = [&] {
    const uint64_t seen = platform::load_relaxed(&qp->completed);
    if (rsm_gda_reached(seen, goal))
      return true;
    if (const uint64_t due = platform::load_relaxed(&qp->posted); !rsm_gda_reached(seen, due))
      poll_cq(qp, seen, due);
    return false;
  };
  spin_until(caller, reached, [&] {
    const rsm_gda_state *state = state_of(caller.world);
    return rsm_describe(RSM_AWAITS_NETWORK, static_cast<uint32_t>(qp - state->qps) % state->n_pes,
                        0, 0);
  });
}

// Waits for all that has been posted so far. The caller must acquire before it reads results.
RSM_INLINE void drain(const Caller &caller, rsm_gda_qp *qp) {
  await_position(caller, qp, platform::load_relaxed(&qp->posted));
}

// One lane's request on its way to the NIC. The steps are out of line and pass it in memory,
// because every kernel that can reach them must reserve the registers live across their calls.
// Keep it small: it is most of a kernel's stack, and at 224 bytes a lane or more, ROCm allocates
// the stack at each launch.
struct Request {
  rsm_gda_request wqe;
  Caller caller;
  rsm_gda_qp *qp;
  ActiveLanes active;            // the lanes that take the steps together
  ActiveLanes batch;             // those of them that send to the same QP
  uint64_t first_wqebb;          // of the batch
  uint8_t wqebbs, wqebbs_before; // in the whole batch, and before this lane's WQE
  bool fenced, fetches; // whether the batch has a fence, and whether it has a read or an atomic
  bool polls;           // whether this lane waits for the CQE on behalf of its batch
  uint8_t page;         // the staging page, which the active lanes share
  bool sends;           // false in a lane that only helps to stage another's request
  bool waits;           // whether the lane needs its request complete before it goes on

  [[nodiscard]] RSM_INLINE bool ends_batch() const {
    return wqebbs_before + own_wqebbs() == wqebbs;
  }
  [[nodiscard]] RSM_INLINE unsigned own_wqebbs() const {
    return rsm_mlx5_takes_two_wqebbs(wqe.operation, wqe.bytes) ? 2 : 1;
  }
};

// Starts a request on `bytes` at an unmapped `address`. Its lkey is at first the staging pages'.
// Only a channel's data is relaxed. A program's put may be its flag, or overwrite an earlier put.
RSM_INLINE void begin_request(Request &request, int operation, uint64_t address, int pe,
                              unsigned queue, uint32_t bytes) {
  const rsm_gda_state *state = state_of(request.caller.world);
  const unsigned number = state->qp_of_queue[queue];
  const bool is_relaxed = operation == RSM_GDA_WRITE && queue >= RSM_FIRST_CHANNEL_QUEUE;
  request.qp = &state->qps[number * state->n_pes + pe];
  request.wqe.operation = operation;
  request.wqe.bytes = bytes;
  request.wqe.lkey = state->staging_lkeys[number % RSM_GDA_RAILS];
  rsm_gda_set_target(&request.wqe, state->rkeys, state->n_pes, address, pe,
                     is_relaxed ? RSM_GDA_RELAXED : RSM_GDA_STRICT, number % RSM_GDA_RAILS);
}

// Reserves the batch's WQEBBs. Gives the position that `completed` must reach before they are free.
RSM_OUT_OF_LINE uint64_t reserve(Request &request, ActiveLanes batch) {
  const ActiveLanes long_wqes{batch.vote(request.own_wqebbs() == 2)};
  request.batch = batch;
  request.wqebbs = static_cast<uint8_t>(batch.size() + long_wqes.size());
  request.wqebbs_before = static_cast<uint8_t>(batch.rank() + long_wqes.rank());
  request.polls = batch.vote(request.waits) != 0 && batch.is_first();
  request.first_wqebb = batch.from_first(
      batch.is_first() ? platform::fetch_add(&request.qp->reserved, uint64_t{request.wqebbs}) : 0);
  return rsm_gda_position(request.first_wqebb + request.wqebbs - request.qp->mlx5.sq.wqebbs, 0);
}

// Gives the flags of the lane's WQE. Without a fence, the NIC lets a write or atomic pass an
// earlier read or atomic. A fence on the first WQE holds back the whole batch, and the lanes of one
// batch need no order among themselves.
RSM_OUT_OF_LINE uint32_t choose_flags(Request &request) {
  const ActiveLanes batch = request.batch;
  const bool modifies = batch.vote(request.wqe.operation != RSM_GDA_READ) != 0;
  const bool fences =
      batch.is_first() && modifies && platform::load_relaxed(&request.qp->needs_fence) != 0;
  request.fenced = batch.vote(fences) != 0;
  request.fetches = batch.vote(request.wqe.operation <= RSM_GDA_READ) != 0;
  if (request.wqe.operation >= RSM_GDA_READ)
    platform::fetch_add(&request.qp->bytes, uint64_t{request.wqe.bytes});
  batch.sync(); // No lane may write its WQE before the first lane has found room.
  return (fences ? RSM_MLX5_FENCED : 0) | (request.ends_batch() ? RSM_MLX5_SIGNALLED : 0);
}

// Gives the word that rings the doorbell for the lane's WQE.
RSM_OUT_OF_LINE uint64_t write_wqe(const Request &request, uint32_t flags) {
  const uint64_t doorbell_word = rsm_mlx5_write_wqe(
      request.qp->mlx5.sq, static_cast<uint32_t>(request.first_wqebb) + request.wqebbs_before,
      flags, &request.wqe);
  request.batch.sync(); // The last lane's release in publish() then covers all the WQEs.
  return doorbell_word;
}

// The batch's last lane puts the batch behind all that were reserved earlier, and gives its
// position.
RSM_OUT_OF_LINE uint64_t publish(const Request &request) {
  using platform::load_relaxed;
  using platform::store_relaxed;
  rsm_gda_qp *const qp = request.qp;
  platform::release(); // Pairs with the NIC's reads, which the doorbell record's store allows.
  RSM_NO_UNROLL
  for (unsigned tries = 1; load_relaxed(&qp->published) != request.first_wqebb; ++tries)
    back_off(request.caller.world, tries);
  platform::acquire_from_device(); // Pairs with the previous batch's release, below.

  const uint64_t batches = load_relaxed(&qp->batches) + 1;
  const uint64_t position =
      rsm_gda_position(request.first_wqebb + request.wqebbs_before + 1, batches);
  store_relaxed(&qp->batches, batches);
  store_relaxed(&qp->wqes, load_relaxed(&qp->wqes) + request.batch.size());
  store_relaxed(&qp->posted, position);
  if (request.fetches || request.fenced)
    store_relaxed(&qp->needs_fence, uint32_t{request.fetches});
  platform::release_to_device(); // Pairs with the next batch's acquire.
  store_relaxed(&qp->published, request.first_wqebb + request.wqebbs);
  return position;
}

// Returns once the NIC has been told of the batch at `position`, whose doorbell word is `word`. One
// doorbell serves all the batches that were published while the last one was rung.
RSM_OUT_OF_LINE void ring(const Request &request, uint64_t position, uint64_t word) {
  using platform::load_relaxed;
  using platform::store_relaxed;
  rsm_gda_qp *const qp = request.qp;
  RSM_NO_UNROLL
  for (unsigned tries = 1;
       load_relaxed(&qp->ringing) != 0 || platform::exchange(&qp->ringing, 1U) != 0; ++tries) {
    if (rsm_gda_reached(load_relaxed(&qp->rung), position))
      return;
    back_off(request.caller.world, tries);
  }
  platform::acquire_from_device(); // Pairs with the last ringer's release, below.
  if (const uint64_t newest = load_relaxed(&qp->posted); newest != load_relaxed(&qp->rung)) {
    const auto wqebb = static_cast<uint32_t>(newest >> RSM_MLX5_CQ_INDEX_BITS) - 1;
    if (newest != position) {
      platform::acquire(); // Pairs with the release in that batch's publish().
      word = load_relaxed(rsm_mlx5_doorbell_word(qp->mlx5.sq, wqebb));
    }
    store_relaxed(qp->mlx5.cq_dbrec, rsm_mlx5_cq_record(load_relaxed(&qp->completed)));
    store_relaxed(qp->mlx5.sq_dbrec, rsm_mlx5_sq_record(wqebb + rsm_mlx5_wqebbs_of(word)));
    platform::release(); // Pairs with the NIC's read of the record, which the doorbell causes.
    const uint64_t earlier = load_relaxed(&qp->doorbells);
    store_relaxed(rsm_mlx5_doorbell(&qp->mlx5, earlier), word);
    store_relaxed(&qp->doorbells, earlier + 1);
    store_relaxed(qp->batches_for_host, static_cast<uint32_t>(newest));
    platform::release(); // Pairs with the next ringer's acquire, and keeps the doorbells in order.
    store_relaxed(&qp->rung, newest);
  }
  platform::release_to_device(); // Pairs with the next ringer's acquire, for `rung`.
  store_relaxed(&qp->ringing, 0U);
}

// Posts the active lanes' requests, and waits for those that ask for it. It serves one QP at a
// time. Otherwise two waves that each held reservations in two QPs could wait for each other.
RSM_INLINE void send(Request &request) {
  request.polls = false;
  if (const ActiveLanes senders{request.active.vote(request.sends)}; request.sends)
    senders.for_each_key(static_cast<uint32_t>(as_number(request.qp)), [&](ActiveLanes batch) {
      // A full send queue cannot deadlock, because no batch waits for a later one.
      if (const uint64_t room = reserve(request, batch); request.wqebbs_before == 0)
        await_position(request.caller, request.qp, room);
      const uint64_t doorbell_word = write_wqe(request, choose_flags(request));
      if (request.ends_batch())
        ring(request, publish(request), doorbell_word);
    });
  request.active.sync();
  if (request.polls)
    drain(request.caller, request.qp);
  request.active.sync();
  if (request.waits)
    platform::acquire(); // Pairs with the NIC's CQE, which follows the fetched data.
}

} // namespace rocshmem_detail::gda
