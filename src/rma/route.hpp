// Sends each operation of a kernel to its peer, through IPC or the network. These functions check
// no arguments, and only those with a Group parameter may synchronise.
#pragma once

#include <rocshmem/detail/ipc/collective_moves.hpp>
#include <rocshmem/detail/ipc/ipc.hpp>
#include <rocshmem/detail/rma/network.hpp>
#include <rocshmem/detail/rma/target.hpp>

namespace rocshmem_detail {

// World PEs start, start + stride and so on.
struct Peers {
  int start, stride, count;
};

namespace route {

// Gives a pointer if the peer is mapped, and else an unmapped address.
RSM_INLINE char *locate(Symmetric address, int pe) { return address.peers[pe] + address.offset; }

RSM_INLINE ipc::Copies copies(Symmetric address, Peers peers) {
  return {address.peers + peers.start, address.offset, peers.stride, peers.count};
}

// For put() and get(), the group must synchronise before, and call gather_stores() afterwards.
template <class Group, int kLevels>
RSM_INLINE void put(const Call &call, Target dest, char *source, const Shape<kLevels> &shape,
                    bool blocking) {
  if (RSM_RARELY(!dest.by_ipc)) {
    network::transfer<Group, Direction::kPut>(call, dest.address, dest.pe, source, shape, blocking,
                                              call.inspected());
  } else {
    ipc::put<Group>(dest.address, dest.pe, source, shape, blocking);
  }
}

template <class Group, int kLevels>
RSM_INLINE void get(const Call &call, char *dest, Target source, const Shape<kLevels> &shape,
                    bool blocking) {
  if (RSM_RARELY(!source.by_ipc)) {
    network::transfer<Group, Direction::kGet>(call, source.address, source.pe, dest, shape,
                                              blocking, call.inspected());
  } else {
    ipc::get<Group>(dest, source.address, source.pe, shape, blocking);
  }
}

RSM_INLINE void store(const Call &call, Target dest, size_t bytes, uint64_t bits) {
  if (RSM_RARELY(!dest.by_ipc))
    network::store(call, as_number(dest.address), dest.pe, bytes, bits, call.queue());
  else
    ipc::store(dest.address, dest.pe, bytes, bits);
}

RSM_INLINE uint64_t load(const Call &call, Target source, size_t bytes) {
  if (!RSM_RARELY(!source.by_ipc))
    return ipc::load(platform::as_global(source.address), bytes);
  const WaitTimer<> timer(call, RSM_OP_GET, source.pe);
  return network::load(call, as_number(source.address), source.pe, bytes, call.queue());
}

// An atomic is ordered after the wave's earlier puts to that PE, because programs take it as proof
// that those have arrived. The old value is fetched only if the call returns one.
RSM_INLINE uint64_t atomic(const Call &call, int op, Target word, size_t bytes, uint64_t value,
                           uint64_t expected) {
  if (RSM_RARELY(!word.by_ipc)) {
    const WaitTimer<> timer(call, RSM_OP_ATOMIC, word.pe, call.returns);
    return network::atomic(call,
                           {static_cast<uint64_t>(as_number(word.address)), value, expected,
                            word.pe, static_cast<uint8_t>(op), static_cast<uint8_t>(bytes),
                            call.returns, call.queue()},
                           word.mapped);
  }
  return ipc::atomic(op, word.address, word.pe, bytes, value, expected);
}

// Completes the caller's earlier operations, and those of other threads that have synchronised with
// it since. The release pairs with the acquire that ends every wait.
RSM_INLINE void quiet(const Call &call) {
  if (!RSM_RARELY(call.networked_or_inspected()))
    return platform::release();
  if (call.inspected())
    inspect_ordering(call, RSM_OP_QUIET);
  const WaitTimer<> timer(call, RSM_OP_QUIET);
  platform::release();
  if (call.networked())
    network::quiet(call, call.queue());
}

// Between mapped peers, ordering costs as much as completing.
RSM_INLINE void fence(const Call &call) {
  if (!RSM_RARELY(call.networked_or_inspected()))
    return ipc::fence();
  if (call.inspected())
    inspect_ordering(call, RSM_OP_FENCE);
  const WaitTimer<> timer(call, RSM_OP_FENCE);
  ipc::fence();
  if (call.networked())
    network::fence(call);
}

// The moves below are for collectives among mapped peers. Each is one pass over the data.

template <int kLevels>
RSM_INLINE void copy_to(Symmetric dest, int pe, const char *source, const Shape<kLevels> &shape,
                        Share share) {
  move_shape(Copy{platform::as_global(locate(dest, pe)), source}, shape, share);
}

// Puts `source` to each of `peers`.
template <int kLevels>
RSM_INLINE void multicast(Symmetric dest, Peers peers, const char *source,
                          const Shape<kLevels> &shape, Share share) {
  move_shape(ipc::Multicast{copies(dest, peers), source}, shape, share);
}

// Exchanges `local` with `remote` on `pe`.
template <int kLevels>
RSM_INLINE void swap(Symmetric remote, int pe, char *local, const Shape<kLevels> &shape,
                     Share share) {
  move_shape(ipc::Swap{locate(remote, pe), local}, shape, share);
}

// Gets `source` from each of `senders`, reduces in that order, and puts to each of `receivers`.
template <int kCode, int kLoads, int kLevels>
RSM_INLINE void reduce(Symmetric dest, Peers receivers, Symmetric source, Peers senders,
                       const Shape<kLevels> &shape, Share share) {
  move_shape(ipc::Reduce<kCode, kLoads>{copies(dest, receivers), copies(source, senders)}, shape,
             share);
}

// Writes one or two flag words at `offset` in a member's team area, with no fence. The member must
// be mapped, unless `kMayBeUnmapped`.
template <bool kMayBeUnmapped> class FlagsOn {
public:
  FlagsOn() = default;
  RSM_INLINE FlagsOn(const Caller &caller, const rsm_device_team &team, int member, unsigned offset)
      : caller_(caller), words_(reinterpret_cast<uint64_t *>(
                             platform::as_global(team.member_areas)[member] + offset)),
        pe_(rsm_world_pe(team.pes, member)) {}

  RSM_INLINE void store(uint64_t value) const { store_word(words_, value); }
  RSM_INLINE void store(uint64_t first, uint64_t second) const {
    if (!kMayBeUnmapped || !rsm_is_unmapped(words_))
      return platform::store_pair(platform::as_global(words_), first, second);
    store_word(words_, first);
    store_word(words_ + 1, second);
  }

private:
  RSM_INLINE void store_word(uint64_t *word, uint64_t value) const {
    if (kMayBeUnmapped && RSM_RARELY(rsm_is_unmapped(word)))
      network::store(caller_, as_number(word), pe_, sizeof value, value);
    else
      platform::store_relaxed(platform::as_global(word), value);
  }

  Caller caller_;
  uint64_t *words_;
  int pe_;
};

using Flags = FlagsOn<false>;
using AnyFlags = FlagsOn<true>;

} // namespace route
} // namespace rocshmem_detail
