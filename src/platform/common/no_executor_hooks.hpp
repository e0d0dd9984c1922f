// The CPU executor's hooks as they are on a GPU, which delays no transfer and compares no calls.
// Each is empty or a plain release. cpu/executor_hooks.hpp has the working versions.
#pragma once

#define RSM_CHECK_GROUP_CALL(GROUP, NAME, CONTEXT, ARGS)

namespace rocshmem_detail::platform {

template <class Group, class... Args> RSM_INLINE void check_group_call(const Args &...) {}

template <class Group, class... Args> RSM_INLINE bool delay_put(const Args &...) { return false; }

template <class Group, class... Args> RSM_INLINE bool delay_get(const Args &...) { return false; }

template <class... Args> RSM_INLINE bool delay_store(const Args &...) { return false; }

RSM_INLINE void deliver_delayed() {}

RSM_INLINE void release_as_fence() { release(); }

RSM_INLINE void release_before_atomic(int /*pe*/, bool writes) {
  if (writes)
    release();
}

} // namespace rocshmem_detail::platform
