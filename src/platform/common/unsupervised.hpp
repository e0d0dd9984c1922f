// A GPU holds no transfer back and compares no calls: these come to nothing, or to a plain release.
// cpu/supervision.hpp has their other version.
#pragma once

#define RSM_MEET(GROUP, NAME, CONTEXT, ARGS)

namespace rocshmem_detail::platform {

template <class Group, class... Args> RSM_INLINE void meet(const Args &...) {}

template <class Group, class... Args> RSM_INLINE bool hold_put(const Args &...) { return false; }

template <class Group, class... Args> RSM_INLINE bool hold_get(const Args &...) { return false; }

template <class... Args> RSM_INLINE bool hold_store(const Args &...) { return false; }

RSM_INLINE void complete_held() {}

RSM_INLINE void release_as_fence() { release(); }

RSM_INLINE void release_before_atomic(int /*pe*/, bool writes) {
  if (writes)
    release();
}

} // namespace rocshmem_detail::platform
