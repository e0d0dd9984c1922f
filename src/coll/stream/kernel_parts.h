// What the files of the stream collectives' kernels share. There are several such files so that
// they compile in parallel.
#pragma once

#include <rocshmem/rocshmem_types.h>

#include <rocshmem/detail/coll/grid_dispatch.hpp>

#include "coll/stream/residency.h"

namespace rocshmem_detail {

using Kernel = void (*)(rsm_collective_task);

// The host has already checked the task's arguments.
RSM_INLINE Tile<0> tile_of(const rsm_collective_task &task, size_t element_bytes) {
  Tile<0> tile = buffers(task.dest, task.source, static_cast<size_t>(task.count) * element_bytes);
  tile.element_bytes = element_bytes;
  if (task.has_type)
    tile.type = RSM_REDUCTION_TYPE(task.reduction);
  return tile;
}

RSM_INLINE Tile<0> tile_of(const rsm_collective_task &task) {
  return tile_of(task, task.element_bytes);
}

// An allreduce has no root, so with RMSNorm its members compare the length of a row in that field.
RSM_INLINE Descriptor descriptor_of(const rsm_collective_task &task) {
  const int root = task.root + static_cast<int>(task.row_bytes / RSM_ROW_UNIT_BYTES);
  return rsm_reduces(task.operation) ? Descriptor{task.operation, root, task.reduction}
                                     : Descriptor{task.operation, root};
}

Kernel find_multinode_kernel();
Kernel find_rmsnorm_kernel();

// Each reduce_*.hip instantiates this for a range of types.
template <int kFirstType, int kLastType> Kernel find_reduce_kernel();

} // namespace rocshmem_detail
