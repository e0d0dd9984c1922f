// The call signature, which is all that the members of a collective must agree on: the descriptor,
// the length of a block, and a tile's box.
#pragma once

#include <rocshmem/detail/coll/arguments_abi.h>

#include <rocshmem/detail/base/bits.hpp>
#include <rocshmem/detail/tile/group.hpp>

namespace rocshmem_detail {

// Says which collective a call is: its operation, type, form and root.
struct Descriptor : rsm_collective_descriptor {
  RSM_INLINE explicit Descriptor(int which, int root_rank = 0,
                                 int code = RSM_REDUCTION_CODE(RSM_U8, 0))
      : rsm_collective_descriptor{static_cast<uint8_t>(which), static_cast<uint8_t>(code), 1,
                                  RSM_BY_WORKGROUP, root_rank} {}

  [[nodiscard]] RSM_INLINE Descriptor of_elements(size_t bytes) const {
    Descriptor descriptor = *this;
    descriptor.element_bytes = static_cast<uint8_t>(bytes > UINT8_MAX ? 1 : bytes);
    return descriptor;
  }
  [[nodiscard]] RSM_INLINE int type() const { return RSM_REDUCTION_TYPE(reduction); }
  [[nodiscard]] RSM_INLINE bool scatters() const { return operation == RSM_OP_REDUCE_SCATTER; }
  [[nodiscard]] RSM_INLINE bool has_result_for(int rank) const {
    return operation != RSM_OP_REDUCE || rank == root;
  }
  // How many blocks the dest or the source holds.
  [[nodiscard]] RSM_INLINE int blocks(rsm_blocks side, int members) const {
    return (rsm_blocks_of(operation) & side) != 0 ? members : 1;
  }
};

template <class Group, int kLevels>
constexpr rsm_form kForm = kLevels > 0                     ? RSM_OF_TILES
                           : std::is_same_v<Group, Thread> ? RSM_BY_THREAD
                           : std::is_same_v<Group, Wave>   ? RSM_BY_WAVE
                                                           : RSM_BY_WORKGROUP;

struct Signature {
  Descriptor descriptor;
  size_t bytes = 0; // of one block
  uint64_t box = 0; // a tile's digest

  // The digest leaves out the element size, because a call that counts bytes matches any.
  [[nodiscard]] RSM_INLINE uint64_t digest() const {
    return mix(mix(box, bit_cast<uint64_t>(descriptor.of_elements(1))), bytes);
  }
};

} // namespace rocshmem_detail
