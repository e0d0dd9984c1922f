// The RO (reverse offload) transport on the device: kernels post commands to a ring, and a proxy
// thread on the host carries them out in that order. ring_abi.h has the picture.
#pragma once

#include <rocshmem/detail/ro/ring_abi.h>

#include <rocshmem/detail/tile/active_lanes.hpp>
#include <rocshmem/detail/world/network.hpp>

namespace rocshmem_detail::ro {

RSM_INLINE rsm_ro_ring *ring_of(const Caller &caller) {
  return static_cast<rsm_ro_ring *>(caller.world->network_state);
}

// Copies the proxy's progress to the device. True if `command` is not null and is answered.
RSM_INLINE bool poll_host(rsm_ro_ring *ring, const rsm_ro_command *command) {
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
// thread polls the host on behalf of all, since many would slow the copy engine tenfold. It gives
// that role up inside the loop. In lockstep, the other lanes of its wave could otherwise never take
// the role over.
RSM_OUT_OF_LINE void await_proxy(Caller caller, const uint64_t *counter, uint64_t goal,
                                 const rsm_ro_command *command = nullptr) {
  rsm_ro_ring *ring = ring_of(caller);
  const auto reached = [&] { return rsm_ro_reached(platform::load_relaxed(counter), goal); };
  bool polls = false;
  const auto ready = [&] {
    if (!polls) {
      if (reached())
        return true;
      polls = platform::load_relaxed(&ring->polling) == 0 &&
              platform::exchange(&ring->polling, 1U) == 0;
    }
    if (!polls || !(poll_host(ring, command) || reached()))
      return false;
    platform::store_relaxed(&ring->polling, 0U);
    return true;
  };
  spin_until(caller, ready, [&] {
    return rsm_describe(RSM_AWAITS_NETWORK, command != nullptr ? command->pe : -1, 0, 0);
  });
  platform::acquire(); // Pairs with the proxy's release of its progress, or of the command's state.
}

// Gives the position of `slots` free slots. A full ring cannot deadlock, because no producer
// waits for a later one.
RSM_INLINE uint64_t take_slots(const Caller &caller, uint32_t slots) {
  rsm_ro_ring *ring = ring_of(caller);
  const uint64_t position = platform::fetch_add(&ring->reserved, uint64_t{slots});
  platform::fetch_add(&ring->reservations, uint64_t{1});
  const uint64_t needed = position + slots - ring->capacity;
  if (!rsm_ro_reached(platform::load_relaxed(&ring->seen.freed), needed))
    await_proxy(caller, &ring->seen.freed, needed);
  return position;
}

// A group makes one reservation, and so do the active lanes of a single-thread call.
template <class Group> RSM_INLINE uint64_t reserve(const Caller &caller, uint32_t slots) {
  if constexpr (std::is_same_v<Group, Thread>) {
    const ActiveLanes active = ActiveLanes::here(0);
    const ActiveLanes::Sums sums = active.add_up(slots);
    return active.from_first(active.is_first() ? take_slots(caller, sums.total) : 0) + sums.before;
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
  uint64_t remote; // an unmapped address
  int pe;
  uint8_t kind, op;
  bool blocking;
  size_t total, bytes = 0;    // of the transfer, and of this command
  View local{nullptr};        // the local side, from the command's first byte on
  View packed{nullptr};       // the command's data in the ring
  uint64_t local_address = 0; // unmapped, for the proxy; 0 if the data goes through the ring
  uint64_t end = 0;           // the position after the command
  rsm_ro_command *command = nullptr;

  [[nodiscard]] RSM_INLINE bool strided() const { return local.shape != nullptr; }
  [[nodiscard]] RSM_INLINE uint32_t slots() const {
    return rsm_ro_slots(strided(), local_address != 0 ? 0 : bytes);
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
  command->local = request.local_address;
  command->bytes = request.bytes;
  command->first = request.local.first;
  command->unfenced = 0;
  if (request.bytes > RSM_RO_INLINE_BYTES || !request.blocking) {
    const uint64_t fenced = platform::load_relaxed(&ring_of(request.caller)->fenced);
    const auto since = static_cast<int64_t>(request.end - request.slots() - fenced);
    if (request.bytes > RSM_RO_INLINE_BYTES)
      command->inline_data[0] = fenced;
    if (!request.blocking && request.kind == RSM_RO_PUT)
      command->unfenced =
          static_cast<uint8_t>(since < 0 ? 1 : lesser<int64_t>(since + 1, UINT8_MAX));
  }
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

// Waits as far as the call requires. A put through the ring needs no wait, as its source is copied.
template <class Group> RSM_INLINE void await_piece(const Request &request) {
  if (request.local_address != 0) {
    if (request.blocking && Group::lane() == 0)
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
  const size_t most = rsm_ro_piece_bytes(ring_of(request.caller), std::is_same_v<Group, Thread>
                                                                      ? RSM_RO_THREAD_DIVISOR
                                                                      : RSM_RO_GROUP_DIVISOR);
  const size_t left = request.total - request.local.first;
  request.bytes = request.local_address != 0 || left < most ? left : most;
  return left != 0;
}

// A put or get, strided or not, is one command. Only if much data must pass through the ring is it
// cut into pieces, with a command for each.
template <class Group>
RSM_OUT_OF_LINE void move(Caller caller, Transfer transfer, Direction direction) {
  const uint8_t kind = direction == Direction::kPut ? RSM_RO_PUT : RSM_RO_GET;
  Request request{caller, transfer.remote, transfer.pe, kind, 0, transfer.blocking, transfer.bytes};
  request.local = {transfer.local, transfer.shape};
  // The proxy accesses local memory in place if that lies in a region. Small transfers use the
  // ring all the same, because a copy engine takes microseconds to start. A non-blocking get
  // avoids the ring, where it would have to wait for its data.
  const bool small = transfer.bytes <= 1024 || transfer.bytes <= size_t{256} * Group::size();
  if (!small || (kind == RSM_RO_GET && !transfer.blocking))
    request.local_address =
        find_local_region(caller.world, transfer.local, transfer.bytes, transfer.shape);
  RSM_NO_UNROLL
  while (find_piece<Group>(request)) {
    begin_command<Group>(request);
    if (request.local_address == 0 && request.kind == RSM_RO_PUT)
      copy_piece<Group>(request);
    // All lanes of a wave post here, before any of them waits. In lockstep, a lane that waited in
    // another branch would keep its neighbour's slot empty, and the proxy stops at an empty slot.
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

// A fence posts nothing. Later puts tell the proxy which commands they must not pass.
RSM_INLINE void fence(const Caller &caller) {
  rsm_ro_ring *const ring = ring_of(caller);
  const uint64_t position = platform::load_relaxed(&ring->reserved);
  RSM_NO_UNROLL
  for (uint64_t seen = 0; !rsm_ro_reached(seen = platform::load_relaxed(&ring->fenced), position);)
    platform::compare_exchange(&ring->fenced, seen, position);
}

// A quiet posts nothing. Every earlier operation, from any wave, has its position already.
RSM_INLINE void quiet(const Caller &caller) {
  const rsm_ro_ring *ring = ring_of(caller);
  await_proxy(caller, &ring->seen.completed, platform::load_relaxed(&ring->reserved));
}

} // namespace rocshmem_detail::ro
