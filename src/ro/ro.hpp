// Reverse offload on the device: kernels post commands to a ring, and the host's proxy carries them
// out in that order.
#pragma once

#include <rocshmem/detail/ro/ring_abi.h>

#include <rocshmem/detail/tile/active_lanes.hpp>
#include <rocshmem/detail/world/network.hpp>

namespace rocshmem_detail::ro {

RSM_INLINE rsm_ro_ring *ring_of(const Caller &caller) {
  return static_cast<rsm_ro_ring *>(caller.world->network_state);
}

// Copies the proxy's progress to the device. True if `command`, unless null, has its answer.
RSM_INLINE bool look_at_host(rsm_ro_ring *ring, const rsm_ro_command *command) {
  const bool answered =
      command != nullptr && platform::load_relaxed(&command->state) == RSM_RO_ANSWERED;
  uint64_t completed = 0;
  uint64_t freed = 0;
  platform::load_pair(&ring->progress->completed, completed, freed);
  if (completed != platform::load_relaxed(&ring->seen.completed) ||
      freed != platform::load_relaxed(&ring->seen.freed)) {
    // These pass the proxy's release on to the acquire in another thread's await_proxy().
    platform::acquire();
    platform::release_to_device();
    platform::store_pair(&ring->seen.completed, completed, freed);
  }
  return answered;
}

// Waits until `counter`, one of ring->seen, has reached `goal`, or `command` has its answer. One
// thread polls the host for all, since many would slow the copy engine tenfold. It gives that role
// up inside the wait, where the other lanes of its wave can take it over.
RSM_OUT_OF_LINE void await_proxy(Caller caller, const uint64_t *counter, uint64_t goal,
                                 const rsm_ro_command *command = nullptr) {
  rsm_ro_ring *ring = ring_of(caller);
  const auto reached = [&] { return rsm_ro_reached(platform::load_relaxed(counter), goal); };
  bool looks = false;
  const auto ready = [&] {
    if (!looks) {
      if (reached())
        return true;
      looks = platform::load_relaxed(&ring->looking) == 0 &&
              platform::exchange(&ring->looking, 1U) == 0;
    }
    if (!looks || !(look_at_host(ring, command) || reached()))
      return false;
    platform::store_relaxed(&ring->looking, 0U);
    return true;
  };
  spin_until(caller, ready, [&] {
    return rsm_describe(RSM_AWAITS_NETWORK, command != nullptr ? command->pe : -1, 0, 0);
  });
  platform::acquire(); // Pairs with the proxy's release of its progress, or of the command's state.
}

// Gives the position of `slots` free slots. A full ring only delays: the slots ahead belong to
// posters that wait for nothing behind them.
RSM_INLINE uint64_t take_slots(const Caller &caller, uint32_t slots) {
  rsm_ro_ring *ring = ring_of(caller);
  const uint64_t position = platform::fetch_add(&ring->reserved, uint64_t{slots});
  platform::fetch_add(&ring->reservations, uint64_t{1});
  const uint64_t needed = position + slots - ring->capacity;
  if (!rsm_ro_reached(platform::load_relaxed(&ring->seen.freed), needed))
    await_proxy(caller, &ring->seen.freed, needed);
  return position;
}

// The threads of a wave that are here together make one reservation.
template <class Group> RSM_INLINE uint64_t reserve(const Caller &caller, uint32_t slots) {
  if constexpr (std::is_same_v<Group, Thread>) {
    const ActiveLanes active = ActiveLanes::here(0);
    const ActiveLanes::Sums sums = active.add_up(slots);
    return active.from_leader(active.leads() ? take_slots(caller, sums.total) : 0) + sums.before;
  } else {
    return Group::from_first_lane(Group::lane() == 0 ? take_slots(caller, slots) : 0);
  }
}

RSM_INLINE void set_state(rsm_ro_command *command, uint32_t state) {
  // Pairs with the proxy's acquiring load of `state`: it then sees the command and its source, and
  // does not reuse a slot that is still being read.
  platform::release();
  platform::store_relaxed(&command->state, state);
}

// One command on its way. It is kept in memory between the steps, because every kernel that can
// reach them must reserve the registers that are live across their calls.
struct Request {
  Caller caller;
  uint64_t remote; // a far address
  int pe;
  uint8_t kind, op;
  bool blocks;
  size_t total, bytes = 0; // of the transfer, and of this command
  View local{nullptr};     // from the command's first byte on
  View packed{nullptr};    // its data in the ring
  uint64_t reference = 0;  // the local side's far address, if the proxy reaches it itself
  uint64_t end = 0;        // the position after the command
  rsm_ro_command *command = nullptr;

  [[nodiscard]] RSM_INLINE bool strided() const { return local.shape != nullptr; }
  [[nodiscard]] RSM_INLINE uint32_t slots() const {
    return rsm_ro_slots(strided(), reference != 0 ? 0 : bytes);
  }
};

RSM_INLINE void await_command(const Request &request, bool has_answer) {
  await_proxy(request.caller, &ring_of(request.caller)->seen.completed, request.end,
              has_answer ? request.command : nullptr);
}

template <class Group> RSM_OUT_OF_LINE void begin_command(Request &request) {
  const uint64_t position = reserve<Group>(request.caller, request.slots());
  request.command = rsm_ro_slot(ring_of(request.caller), position);
  request.packed.origin = rsm_ro_data(request.command, request.strided(), request.bytes);
  request.end = position + request.slots();
}

RSM_OUT_OF_LINE void post_command(const Request &request) {
  rsm_ro_command *command = request.command;
  command->slots = request.slots();
  command->pe = request.pe;
  command->kind = request.kind;
  command->op = request.op;
  command->strided = request.strided();
  command->remote = request.remote;
  command->local = request.reference;
  command->bytes = request.bytes;
  command->first = request.local.first;
  RSM_NO_UNROLL
  for (unsigned i = 0; request.strided() && i < sizeof(rsm_shape) / sizeof(uint64_t); ++i)
    reinterpret_cast<Word<uint64_t> *>(rsm_ro_shape(command))[i] =
        reinterpret_cast<const Word<uint64_t> *>(request.local.shape)[i];
  set_state(command, RSM_RO_POSTED);
}

// An operation on one element, whose data is inline.
RSM_OUT_OF_LINE uint64_t post_word(Caller caller, uint8_t kind, AtomicRequest word) {
  Request request{caller, word.word, word.pe, kind, word.op, true, word.bytes};
  request.bytes = word.bytes;
  begin_command<Thread>(request);
  request.command->inline_data[0] = word.value;
  request.command->inline_data[1] = word.expected;
  post_command(request);
  if (!word.fetches)
    return 0;
  await_command(request, true);
  const uint64_t result = platform::load_relaxed(request.command->inline_data);
  set_state(request.command, RSM_RO_RELEASED);
  return result;
}

template <class Group> RSM_OUT_OF_LINE void copy_piece(const Request &request) {
  const bool puts = request.kind == RSM_RO_PUT;
  copy_view<Group>(puts ? request.packed : request.local, puts ? request.local : request.packed,
                   request.bytes);
  gather_stores<Group>();
}

template <class Group> RSM_INLINE void await_piece(const Request &request) {
  if (request.reference != 0) {
    if (request.blocks && Group::lane() == 0)
      await_command(request, false);
  } else if (request.kind == RSM_RO_GET) {
    if (Group::lane() == 0)
      await_command(request, true);
    Group::sync();
    copy_piece<Group>(request);
    if (Group::lane() == 0)
      set_state(request.command, RSM_RO_RELEASED);
  }
}

// Sizes the next command of a transfer. False if nothing is left.
template <class Group> RSM_OUT_OF_LINE bool find_piece(Request &request) {
  request.local.first += request.bytes;
  const size_t most =
      rsm_ro_piece_bytes(ring_of(request.caller),
                         std::is_same_v<Group, Thread> ? RSM_RO_THREAD_SHARE : RSM_RO_GROUP_SHARE);
  const size_t left = request.total - request.local.first;
  request.bytes = request.reference != 0 || left < most ? left : most;
  return left != 0;
}

// One command, strided or not; or one for each piece, if much data must pass through the ring.
template <class Group>
RSM_OUT_OF_LINE void move(Caller caller, Transfer transfer, Direction direction) {
  const uint8_t kind = direction == Direction::kPut ? RSM_RO_PUT : RSM_RO_GET;
  Request request{caller, transfer.remote, transfer.pe, kind, 0, transfer.blocks, transfer.bytes};
  request.local = {transfer.local, transfer.shape};
  // The proxy reaches the local side itself where it can, unless the ring is quicker: a copy engine
  // takes microseconds to start.
  const bool small = transfer.bytes <= 1024 || transfer.bytes <= size_t{256} * Group::size();
  if (!small || (kind == RSM_RO_GET && !transfer.blocks))
    request.reference =
        find_local_region(caller.world, transfer.local, transfer.bytes, transfer.shape);
  RSM_NO_UNROLL
  while (find_piece<Group>(request)) {
    begin_command<Group>(request);
    if (request.reference == 0 && request.kind == RSM_RO_PUT)
      copy_piece<Group>(request);
    // All of a wave's threads post here, before any waits. In lockstep, one that waited in another
    // branch would keep its neighbour's slot empty, and the proxy stops at an empty slot.
    if (Group::lane() == 0)
      post_command(request);
    await_piece<Group>(request);
  }
}

RSM_INLINE void store(const Caller &caller, uint64_t dest, int pe, size_t bytes, uint64_t bits) {
  post_word(caller, RSM_RO_PUT, {dest, bits, 0, pe, 0, static_cast<uint8_t>(bytes), false});
}

RSM_INLINE uint64_t load(const Caller &caller, uint64_t source, int pe, size_t bytes) {
  return post_word(caller, RSM_RO_GET, {source, 0, 0, pe, 0, static_cast<uint8_t>(bytes), true});
}

RSM_INLINE uint64_t atomic(const Caller &caller, const AtomicRequest &request) {
  return post_word(caller, request.fetches ? RSM_RO_FETCHING_ATOMIC : RSM_RO_ATOMIC, request);
}

// It needs no command: whatever came before it, from any wave, has a position already.
RSM_INLINE void quiet(const Caller &caller) {
  const rsm_ro_ring *ring = ring_of(caller);
  await_proxy(caller, &ring->seen.completed, platform::load_relaxed(&ring->reserved));
}

} // namespace rocshmem_detail::ro
