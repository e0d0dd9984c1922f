// What the files of the stream collectives' kernels share. There are several such files so that
// they compile in parallel.
#pragma once

#include <rocshmem/rocshmem_types.h>

#include <rocshmem/detail/coll/arguments.hpp>

#include "coll/stream/residency.h"

namespace rocshmem_detail {

using Kernel = void (*)(rsm_collective_task);

// The host has already checked the task's arguments.
RSM_INLINE Tile<0> tile_of(const rsm_collective_task &task, size_t element_bytes) {
  Tile<0> tile = buffers(task.dest, task.source, static_cast<size_t>(task.count) * element_bytes);
  tile.element_bytes = element_bytes;
  tile.whole_bytes = task.whole_bytes;
  if (task.has_type)
    tile.type = RSM_REDUCTION_TYPE(task.reduction);
  return tile;
}

RSM_INLINE Tile<0> tile_of(const rsm_collective_task &task) {
  return tile_of(task, rsm_counted_bytes(&task));
}

RSM_INLINE Descriptor descriptor_of(const rsm_collective_task &task) {
  return rsm_reduces(task.operation) ? Descriptor{task.operation, task.root, task.reduction}
                                     : Descriptor{task.operation, task.root};
}

// Whether a reduction code is canonical, and names an operation that this device has for its type.
constexpr bool has_kernel(int code) {
  const int type = RSM_REDUCTION_TYPE(code);
  const int op = RSM_REDUCTION_OP(code);
  if (code != RSM_CANONICAL_REDUCTION(type, op) ||
      (type == RSM_LONG_DOUBLE && !RSM_DEVICE_HAS_LONG_DOUBLE))
    return false;
  if (type >= RSM_COMPLEX_F32)
    return op == ROCSHMEM_SUM || op == ROCSHMEM_PROD;
  return op <= (type <= RSM_U64 ? ROCSHMEM_XOR : ROCSHMEM_PROD);
}

template <int kCode> constexpr bool kHasKernel = has_kernel(kCode);

Kernel find_multinode_kernel();

// Null for a code that has no kernel. Each reduce_*.hip instantiates this for a range of types.
template <int kFirstType, int kLastType> Kernel find_reduce_kernel(int code);

} // namespace rocshmem_detail
