// What all exported functions share.
#pragma once

#include <rocshmem/rocshmem_queries.hpp>

#define RSM_EXPORT extern "C" __device__ __attribute__((always_inline, visibility("default")))

// The reductions that a GPU has, each as the RSM_REDUCE that the caller defines.
#define RSM_EACH_GPU_REDUCTION()    \
  RSM_RMA_TYPES(RSM_ARITHMETIC_OPS) \
  RSM_RMA_TYPES(RSM_ORDERED_OPS)    \
  RSM_INTEGER_TYPES(RSM_BITWISE_OPS)

namespace rocshmem_detail::bitcode {

// What rocshmem_set_ctx was given. Kernels cannot write ROCSHMEM_CTX_DEFAULT.
static __device__ void *given_world;

// Some clients do not initialise a module, but only pass on rocshmem_get_device_ctx's result.
RSM_INLINE rocshmem_ctx_t default_context() {
  if (!RSM_RARELY(ROCSHMEM_CTX_DEFAULT.team_opaque == nullptr))
    return ROCSHMEM_CTX_DEFAULT;
  void *const first = ROCSHMEM_CTX_DEFAULT.ctx_opaque;
  auto *const world = static_cast<rsm_device_world *>(first != nullptr ? first : given_world);
  if (world == nullptr)
    return {};
  const bool inspected =
      world->inspection.counters != nullptr || world->inspection.allocations != nullptr;
  return {world, rsm_tag_team(&world->teams[RSM_WORLD_SLOT], world->backend != RSM_BACKEND_IPC,
                              inspected)};
}

// A team as Python has it: 0 for the world, and otherwise its handle, which fits an int.
RSM_INLINE rocshmem_team_t team_of(int64_t number) {
  return number == 0 ? RSM_TEAM_HANDLE(RSM_WORLD_SLOT) : reinterpret_cast<rocshmem_team_t>(number);
}

} // namespace rocshmem_detail::bitcode
