// The device's transport interface: finds a symmetric address, and takes the path to each peer.
// Nothing above this file holds a pointer into a peer. These calls neither check nor synchronise.
#pragma once

#include <rocshmem/detail/core/call.hpp>
#include <rocshmem/detail/ipc/ipc.hpp>

namespace rocshmem_detail {

// An address as every PE can name it.
struct Symmetric {
  char *const *peers;
  size_t offset;

  Symmetric() = default;
  RSM_INLINE Symmetric(const rsm_segment &segment, const void *address)
      : peers(segment.peers), offset(reinterpret_cast<uintptr_t>(address) - segment.base) {}

  RSM_INLINE explicit operator bool() const { return peers != nullptr; }

  RSM_INLINE Symmetric operator+(ptrdiff_t bytes) const {
    Symmetric moved = *this;
    moved.offset += static_cast<size_t>(bytes);
    return moved;
  }
};

// World PEs start, start + stride and so on.
struct Peers {
  int start, stride, count;
};

RSM_OUT_OF_LINE const rsm_segment *find_registered(const rsm_device_world *world, uintptr_t address,
                                                   size_t bytes) {
  const rsm_segment *local = nullptr;
  RSM_NO_UNROLL
  for (size_t i = 0; i < world->registered_count; ++i) {
    const rsm_segment *segment = &world->registered[i];
    if (segment->bytes == 0 || !rsm_segment_holds(segment, address, bytes))
      continue;
    if (segment->peers != nullptr)
      return segment;
    local = segment;
  }
  return local;
}

RSM_INLINE uintptr_t lowest_address(Side side) {
  return reinterpret_cast<uintptr_t>(side.origin) + static_cast<uintptr_t>(side.low);
}

RSM_INLINE size_t span_bytes(Side side) { return static_cast<size_t>(side.high - side.low); }

// The segment that holds all of `side`, or null.
RSM_INLINE const rsm_segment *find_segment(const Call &call, Side side) {
  const rsm_segment *heap = &call.world()->heap;
  return rsm_segment_holds(heap, lowest_address(side), span_bytes(side))
             ? heap
             : find_registered(call.world(), lowest_address(side), span_bytes(side));
}

// False unless all of `side` is symmetric.
RSM_INLINE Symmetric find_symmetric(const Call &call, Side side) {
  const rsm_segment heap = call.world()->heap;
  if (rsm_segment_holds(&heap, lowest_address(side), span_bytes(side)))
    return {heap, side.origin};
  const rsm_segment *registered =
      find_registered(call.world(), lowest_address(side), span_bytes(side));
  return registered != nullptr ? Symmetric(*registered, side.origin) : Symmetric();
}

RSM_INLINE rsm_problem describe_side(int kind, Side side) {
  return rsm_describe(kind, static_cast<int64_t>(lowest_address(side)), side.high - side.low, 0);
}

namespace route {

RSM_INLINE char *mapped(Symmetric address, int pe) { return address.peers[pe] + address.offset; }

RSM_INLINE ipc::Copies copies(Symmetric address, Peers peers) {
  return {address.peers + peers.start, address.offset, peers.stride, peers.count};
}

template <int kLevels>
RSM_INLINE void put(Symmetric dest, int pe, const char *source, const Shape<kLevels> &shape,
                    Share share) {
  move_shape(Copy{mapped(dest, pe), source}, shape, share);
}

template <int kLevels>
RSM_INLINE void get(char *dest, Symmetric source, int pe, const Shape<kLevels> &shape,
                    Share share) {
  move_shape(Copy{dest, mapped(source, pe)}, shape, share);
}

RSM_INLINE void store(Symmetric dest, int pe, size_t bytes, uint64_t bits) {
  ipc::store(mapped(dest, pe), bytes, bits);
}

RSM_INLINE uint64_t load(Symmetric source, int pe, size_t bytes) {
  return ipc::load(mapped(source, pe), bytes);
}

RSM_INLINE uint64_t atomic(int op, Symmetric word, int pe, size_t bytes, uint64_t value,
                           uint64_t expected) {
  if (bytes == sizeof(uint64_t))
    return ipc::atomic(op, reinterpret_cast<uint64_t *>(mapped(word, pe)), value, expected);
  return ipc::atomic(op, reinterpret_cast<uint32_t *>(mapped(word, pe)),
                     static_cast<uint32_t>(value), static_cast<uint32_t>(expected));
}

// Completes the caller's earlier operations, and those that a barrier has gathered from other
// threads. Pairs with the acquire that ends every wait.
RSM_INLINE void quiet() { platform::release(); }

// The compound moves below are what collectives ask for. Between mapped peers each is one pass over
// the data.

// Puts local `source` to each of `peers`.
template <int kLevels>
RSM_INLINE void spread(Symmetric dest, Peers peers, const char *source, const Shape<kLevels> &shape,
                       Share share) {
  move_shape(ipc::Spread{copies(dest, peers), source}, shape, share);
}

// Gets `source` from `pe`, or if it is false takes `local`, and puts that to each of `peers`.
template <int kLevels>
RSM_INLINE void relay(Symmetric dest, Peers peers, Symmetric source, int pe, const char *local,
                      const Shape<kLevels> &shape, Share share) {
  spread(dest, peers, source ? mapped(source, pe) : local, shape, share);
}

// Exchanges `local` with `remote` on `pe`.
template <int kLevels>
RSM_INLINE void swap(Symmetric remote, int pe, char *local, const Shape<kLevels> &shape,
                     Share share) {
  move_shape(ipc::Swap{mapped(remote, pe), local}, shape, share);
}

// Gets `source` from each of `senders`, reduces in that order, and puts the result to each of
// `receivers`.
template <int kCode, int kLoads, int kLevels>
RSM_INLINE void fold(Symmetric dest, Peers receivers, Symmetric source, Peers senders,
                     const Shape<kLevels> &shape, Share share) {
  move_shape(ipc::Fold<kCode, kLoads>{copies(dest, receivers), copies(source, senders)}, shape,
             share);
}

// One or two flags at `offset` in a member's part of the team's area.
class Flags {
public:
  RSM_INLINE Flags(const rsm_device_team &team, int member, unsigned offset)
      : words_(reinterpret_cast<uint64_t *>(team.member_areas[member] + offset)) {}

  RSM_INLINE void store(uint64_t value) const { platform::store_relaxed(words_, value); }
  RSM_INLINE void store(uint64_t first, uint64_t second) const {
    platform::store_pair(words_, first, second);
  }

private:
  uint64_t *words_;
};

} // namespace route
} // namespace rocshmem_detail
