// Lets a kernel index the whole of a WholeMemory array.
#pragma once

#include <hip/hip_runtime.h>
#include <wholememory/global_reference.h>

namespace rocshmem_detail {

// Returns the rank whose share of chunked memory holds a byte.
__device__ inline int owner_of(const wholememory_gref_t &gref, size_t byte) {
  if (gref.same_chunk)
    return static_cast<int>(byte / gref.stride);
  int rank = 0;
  for (int end = gref.world_size; end - rank > 1;) {
    const int middle = (rank + end) / 2;
    if (gref.rank_memory_offsets[middle] <= byte)
      rank = middle;
    else
      end = middle;
  }
  return rank;
}

} // namespace rocshmem_detail

namespace wholememory {

/** Shows the whole storage as an array of T. It applies no tensor's offset, and checks no bounds.
 * Each share must hold a whole number of elements. */
template <typename T> class device_reference {
public:
  __device__ explicit device_reference(const wholememory_gref_t &gref) : gref_(gref) {}

  __device__ T &operator[](size_t index) const {
    if (gref_.stride == 0)
      return static_cast<T *>(gref_.pointer)[index];
    const int rank = rocshmem_detail::owner_of(gref_, index * sizeof(T));
    const size_t first = gref_.same_chunk ? static_cast<size_t>(rank) * gref_.stride
                                          : gref_.rank_memory_offsets[rank];
    return static_cast<T *>(static_cast<void **>(gref_.pointer)[rank])[index - first / sizeof(T)];
  }

private:
  wholememory_gref_t gref_;
};

} // namespace wholememory
