/* A copy by a thread of the host that stands in for a device. */
#pragma once

#include <stdint.h>
#include <string.h>

/* Others poll single elements, so one must be neither torn nor stored twice, as memmove may. Its
 * store pairs with the acquire that ends such a wait, which for a host that polls is this load. */
static inline void rsm_copy_whole(char *dest, const char *source, size_t bytes) {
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
