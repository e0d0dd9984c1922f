/* The part of every module through which the library checks it and gives it callbacks. */
#include <rocshmem/detail/headers_hash.h>
#include <stdio.h>

#include "base/module.h"

/* The symbol is protected, so that each module binds to its own header. */
__attribute__((visibility("protected"))) struct rsm_module_header rocshmem_module_header = {
    .headers_hash = RSM_HEADERS_HASH};

/* A module does not link the library, so its RSM_UNABLE comes here and is forwarded. */
void rsm_set_reason(const char *format, ...) {
  char text[RSM_REASON_BYTES];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  __atomic_load_n(&rocshmem_module_header.set_reason, __ATOMIC_RELAXED)("%s", text);
}

__attribute__((destructor)) static void announce_unloading(void) {
  if (rocshmem_module_header.before_unloading)
    rocshmem_module_header.before_unloading();
}
