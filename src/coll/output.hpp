// Where a collective's results go. The protocols take one of these classes, or one like them:
//
//   dest                              the buffer that may be written directly, or null
//   store<kWhole>(offset, bits, left) takes the results in one LL packet. Unless it is `kWhole`, it
//                                     may be misaligned, and only its first `left` bytes may exist.
//   copy(offset, from, bytes, share)  takes results that lie in memory
#pragma once

#include <rocshmem/detail/coll/protocol/direct_shares.hpp>
#include <rocshmem/detail/coll/protocol/ll.hpp>

namespace rocshmem_detail {

// The data of a packet at `from`, of which `left` bytes or more exist. It may have any alignment.
RSM_INLINE uint64_t read_packet(const char *from, unsigned left) {
  if (RSM_RARELY(!all_hold(left >= kPacketBytes, as_number(from) % kPacketBytes == 0)))
    return read_by_bytes(from, left);
  return reinterpret_cast<const Word<uint64_t> *>(from)->bits;
}

// A unit of 16 bytes as two packets.
struct Halves {
  uint64_t low, high;
};

struct BufferOutput {
  char *dest; // null on a member that keeps no result

  template <bool kWhole = false>
  RSM_INLINE void store(size_t offset, uint64_t bits, unsigned left) const {
    if (dest == nullptr)
      return;
    char *const to = dest + offset;
    if (!kWhole && RSM_RARELY(!all_hold(left >= kPacketBytes, as_number(to) % kPacketBytes == 0)))
      return write_by_bytes(to, left, bits);
    reinterpret_cast<Word<uint64_t> *>(to)->bits = bits;
  }

  RSM_INLINE void copy(size_t offset, const char *from, size_t bytes, Share share) const {
    if (dest != nullptr)
      move_buffer(Copy{dest + offset, from}, bytes, share);
  }
};

// Calls `functor(index, value)` once for each element, in whichever lane has it. Out-of-line
// functions take copies, so the functor is called as a constant.
template <class T, class Functor> struct FunctorOutput {
  static constexpr char *dest = nullptr;

  Functor functor;

  template <bool kWhole = false>
  RSM_INLINE void store(size_t offset, uint64_t bits, unsigned left) const {
    RSM_UNROLL
    for (unsigned byte = 0; byte < kPacketBytes; byte += sizeof(T))
      if (kWhole || byte < left)
        functor((offset + byte) / sizeof(T), bit_cast<T>(bits >> 8 * byte));
  }

  // `from` lies in scratch or a team area, and so is aligned for T.
  RSM_INLINE void copy(size_t offset, const char *from, size_t bytes, Share share) const {
    RSM_NO_UNROLL
    for (size_t i = share.lane; i < bytes / sizeof(T); i += share.lanes)
      functor(offset / sizeof(T) + i, reinterpret_cast<const Word<T> *>(from)[i].bits);
  }
};

} // namespace rocshmem_detail
