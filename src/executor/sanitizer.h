/* Tells AddressSanitizer, if the program has it, where the executor's buffers end. */
#pragma once

#include <stddef.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t bytes);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);
#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

/* Of `room` bytes at `start`, only the first `bytes` may then be accessed. */
static inline void rsm_cpu_limit_accesses(const char *start, size_t bytes, size_t room) {
  if (!__asan_poison_memory_region)
    return;
  __asan_unpoison_memory_region(start, bytes);
  __asan_poison_memory_region(start + bytes, room - bytes);
}
