// Reverse offload on the device: kernels post commands to a ring, and the host's proxy carries them
// out in that order.
#pragma once

#include <rocshmem/detail/ro/ring_abi.h>

#include <rocshmem/detail/core/crowd.hpp>
#include <rocshmem/detail/core/transfer.hpp>

namespace rocshmem_detail::ro {

RSM_INLINE rsm_ro_ring *ring_of(const Call &call) {
  return static_cast<rsm_ro_ring *>(call.world()->network_state);
}

// Waits until the proxy's `counter` has reached `goal`, and gives its value.
RSM_OUT_OF_LINE uint64_t await_proxy(Call call, const uint64_t *counter, uint64_t goal) {
  uint64_t seen = 0;
  spin_until(
      call, [&] { return rsm_ro_reached(seen = platform::load_relaxed(counter), goal); },
      [&] { return rsm_describe(RSM_AWAITS_NETWORK, -1, 0, 0); });
  platform::acquire(); // Pairs with the proxy's release of the counter.
  return seen;
}

// Gives the position of `slots` free slots. A full ring only delays: the slots ahead belong to
// posters that wait for nothing behind them.
RSM_INLINE uint64_t take_slots(const Call &call, uint32_t slots) {
  rsm_ro_ring *ring = ring_of(call);
  const uint64_t position = platform::fetch_add(&ring->reserved, uint64_t{slots});
  platform::fetch_add(&ring->reservations, uint64_t{1});
  const uint64_t needed = position + slots - ring->capacity;
  if (!rsm_ro_reached(platform::load_relaxed(&ring->seen_freed), needed))
    platform::store_relaxed(&ring->seen_freed, await_proxy(call, &ring->progress->freed, needed));
  return position;
}

// The threads of a wave that are here together make one reservation.
template <class Group> RSM_INLINE uint64_t reserve(const Call &call, uint32_t slots) {
  if constexpr (std::is_same_v<Group, Thread>) {
    const Crowd crowd = Crowd::here(0);
    const Crowd::Sums sums = crowd.add_up(slots);
    return crowd.from_leader(crowd.leads() ? take_slots(call, sums.total) : 0) + sums.before;
  } else {
    return Group::from_first_lane(Group::lane() == 0 ? take_slots(call, slots) : 0);
  }
}

RSM_INLINE void set_state(rsm_ro_command *command, uint32_t state) {
  // Pairs with the proxy's acquiring load of `state`: it then sees the command and its source, and
  // does not reuse a slot that is still being read.
  platform::release();
  platform::store_relaxed(&command->state, state);
}

RSM_INLINE void await_answer(const Call &call, const rsm_ro_command *command, int pe) {
  spin_until(
      call, [&] { return platform::load_relaxed(&command->state) == RSM_RO_ANSWERED; },
      [&] { return rsm_describe(RSM_AWAITS_NETWORK, pe, 0, 0); });
  platform::acquire(); // Pairs with the proxy's release of `state`.
}

RSM_INLINE void describe(rsm_ro_command *command, uint32_t slots, int kind, int pe, uint64_t remote,
                         size_t bytes) {
  command->slots = slots;
  command->pe = pe;
  command->kind = static_cast<uint8_t>(kind);
  command->remote = remote;
  command->bytes = bytes;
}

// An operation on one element, whose data is inline.
RSM_OUT_OF_LINE uint64_t post_word(Call call, int kind, AtomicRequest request) {
  rsm_ro_command *command = rsm_ro_slot(ring_of(call), reserve<Thread>(call, 1));
  describe(command, 1, kind, request.pe, request.word, request.bytes);
  command->op = request.op;
  command->strided = false;
  command->local = command->first = 0;
  command->inline_data[0] = request.value;
  command->inline_data[1] = request.expected;
  set_state(command, RSM_RO_POSTED);
  if (!request.fetches)
    return 0;
  await_answer(call, command, request.pe);
  const uint64_t result = platform::load_relaxed(command->inline_data);
  set_state(command, RSM_RO_RELEASED);
  return result;
}

// The proxy reaches the local side itself where it can, unless passing the data through the ring is
// quicker: a copy engine takes microseconds to start.
template <class Group>
RSM_INLINE uint64_t choose_reference(const Call &call, int kind, const Transfer &transfer) {
  const bool small = transfer.bytes <= 1024 || transfer.bytes <= size_t{256} * Group::size();
  return small && (kind == RSM_RO_PUT || transfer.blocks)
             ? 0
             : find_local_region(call.world(), transfer.local, transfer.bytes, transfer.layout);
}

// One command, strided or not; or one for each piece, if much data must pass through the ring.
template <class Group> RSM_OUT_OF_LINE void post_transfer(Call call, int kind, Transfer transfer) {
  const rsm_ro_ring *ring = ring_of(call);
  const uint64_t reference = choose_reference<Group>(call, kind, transfer);
  const bool strided = transfer.layout != nullptr;
  RSM_NO_UNROLL
  for (size_t first = 0; first < transfer.bytes;) {
    const size_t most = rsm_ro_piece_bytes(
        ring, std::is_same_v<Group, Thread> ? RSM_RO_THREAD_SHARE : RSM_RO_GROUP_SHARE);
    const size_t left = transfer.bytes - first;
    const size_t staged = reference != 0 ? 0 : left < most ? left : most;
    const uint32_t slots = rsm_ro_slots(strided, staged);
    const uint64_t position = reserve<Group>(call, slots);
    rsm_ro_command *command = rsm_ro_slot(ring, position);
    const View packed{rsm_ro_data(command, strided, staged)};
    const View local{transfer.local, transfer.layout, RSM_LOCAL, first};
    if (kind == RSM_RO_PUT && staged != 0) {
      copy_view<Group>(packed, local, staged);
      gather_stores<Group>();
    }
    if (Group::lane() == 0) {
      describe(command, slots, kind, transfer.pe, transfer.remote, staged != 0 ? staged : left);
      command->strided = strided;
      command->local = reference;
      command->first = first;
      if (strided)
        *rsm_ro_layout(command) = *transfer.layout;
      set_state(command, RSM_RO_POSTED);
      if (staged == 0 && transfer.blocks)
        await_proxy(call, &ring->progress->completed, position + slots);
      else if (staged != 0 && kind == RSM_RO_GET)
        await_answer(call, command, transfer.pe);
    }
    if (staged == 0)
      return;
    if (kind == RSM_RO_GET) {
      Group::sync();
      copy_view<Group>(local, packed, staged);
      gather_stores<Group>();
      if (Group::lane() == 0)
        set_state(command, RSM_RO_RELEASED);
    }
    first += staged;
  }
}

template <class Group> RSM_INLINE void put(const Call &call, const Transfer &transfer) {
  post_transfer<Group>(call, RSM_RO_PUT, transfer);
}

template <class Group> RSM_INLINE void get(const Call &call, const Transfer &transfer) {
  post_transfer<Group>(call, RSM_RO_GET, transfer);
}

RSM_INLINE void store(const Call &call, uint64_t dest, int pe, size_t bytes, uint64_t bits) {
  post_word(call, RSM_RO_PUT, {dest, bits, 0, pe, 0, static_cast<uint8_t>(bytes), false});
}

RSM_INLINE uint64_t load(const Call &call, uint64_t source, int pe, size_t bytes) {
  return post_word(call, RSM_RO_GET, {source, 0, 0, pe, 0, static_cast<uint8_t>(bytes), true});
}

RSM_INLINE uint64_t atomic(const Call &call, const AtomicRequest &request) {
  return post_word(call, request.fetches ? RSM_RO_FETCHING_ATOMIC : RSM_RO_ATOMIC, request);
}

// It needs no command: whatever came before it, from any wave, has a position already.
RSM_INLINE void quiet(const Call &call) {
  const rsm_ro_ring *ring = ring_of(call);
  await_proxy(call, &ring->progress->completed, platform::load_relaxed(&ring->reserved));
}

} // namespace rocshmem_detail::ro
