// Copies between shapes that are known only at run time, starting at any byte. The network
// transports and the multinode protocol use it to pack and unpack pieces of a tile.
//
// This is deliberately a second loop beside the one in copy_loop.hpp. That loop is inlined for each
// shape, covers whole shapes only, and holds batches in many registers to reach the speed of
// memory. Every kernel that can reach the network must reserve the registers of the loop here, so
// it is compiled once, out of line, and moves one unit at a time. That keeps up with a network.
#pragma once

#include <rocshmem/detail/tile/copy_loop.hpp>
#include <rocshmem/detail/tile/shape_abi.h>

namespace rocshmem_detail {

// One side of a shape, from its byte number `first` on. A null shape is a contiguous buffer.
struct View {
  char *origin;
  const rsm_shape *shape = nullptr;
  int side = RSM_SOURCE;
  size_t first = 0;

  [[nodiscard]] RSM_INLINE char *at(size_t index) const {
    return origin + rsm_locate_byte(shape, side, first + index);
  }

  [[nodiscard]] RSM_INLINE uintptr_t alignment() const {
    uintptr_t bits = reinterpret_cast<uintptr_t>(origin) | first;
    RSM_NO_UNROLL
    for (int i = 0; shape != nullptr && i < RSM_MAX_LEVELS; ++i)
      bits |= shape->run | static_cast<uintptr_t>(rsm_stride(&shape->levels[i], side));
    return bits;
  }
};

template <class Unit> RSM_INLINE void copy_unit(char *to, const char *from) {
  *reinterpret_cast<Unit *>(to) = *reinterpret_cast<const Unit *>(from);
}

RSM_OUT_OF_LINE void copy_view(const View &to, const View &from, size_t bytes, unsigned lane,
                               unsigned lanes) {
  const uintptr_t alignment = to.alignment() | from.alignment() | 16;
  const auto unit = static_cast<unsigned>(alignment & (0 - alignment));
  const size_t whole = bytes & (0 - size_t{unit});
  RSM_NO_UNROLL
  for (size_t index = size_t{lane} * unit; index < whole + (bytes - whole) * unit;
       index += size_t{lanes} * unit) {
    // Past the whole units, each step takes one of the bytes that remain.
    const size_t byte = index < whole ? index : whole + (index - whole) / unit;
    char *const dest = to.at(byte);
    const char *const source = from.at(byte);
    switch (index < whole ? unit : 1) {
    case 16: copy_unit<Bytes16>(dest, source); break;
    case 8: copy_unit<Word<uint64_t>>(dest, source); break;
    case 4: copy_unit<Word<uint32_t>>(dest, source); break;
    case 2: copy_unit<Word<uint16_t>>(dest, source); break;
    default: *dest = *source;
    }
  }
}

template <class Group> RSM_INLINE void copy_view(const View &to, const View &from, size_t bytes) {
  copy_view(to, from, bytes, Group::lane(), Group::size());
}

} // namespace rocshmem_detail
