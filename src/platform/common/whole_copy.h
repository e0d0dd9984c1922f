/* The copy that a host thread makes when it does the work of a device or a copy engine. */
#pragma once

#include <stdint.h>
#include <string.h>

/* As memmove, but one aligned element of 2, 4 or 8 bytes is copied atomically. Another thread may
 * be polling that element, and memmove may tear it or store it twice. The release store pairs with
 * the acquire that ends a wait. When the host polls through this function, that acquire is the load
 * below. */
static inline void rsm_copy_untorn(char *dest, const char *source, size_t bytes) {
#define COPY_AS(T)                                                                    \
  case sizeof(T):                                                                     \
    __atomic_store_n((T *)dest, __atomic_load_n((const T *)source, __ATOMIC_ACQUIRE), \
                     __ATOMIC_RELEASE);                                               \
    break
  switch (bytes <= 8 && (((uintptr_t)dest | (uintptr_t)source) & (bytes - 1)) == 0 ? bytes : 0) {
    COPY_AS(uint16_t);
    COPY_AS(uint32_t);
    COPY_AS(uint64_t);
  default: memmove(dest, source, bytes);
  }
#undef COPY_AS
}
