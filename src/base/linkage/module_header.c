/* Linked into every module. */
#include <rocshmem/detail/headers_hash.h>
#include <stdio.h>

#include "base/module.h"

/* Protected, so that no module takes another module's for its own. */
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
