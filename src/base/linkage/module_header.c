/* Linked into every module. */
#include <rocshmem/detail/headers_hash.h>

#include "base/module.h"

/* Protected, so that no module takes another module's for its own. */
__attribute__((visibility("protected"))) struct rsm_module_header rocshmem_module_header = {
    .headers_hash = RSM_HEADERS_HASH};

__attribute__((destructor)) static void announce_unloading(void) {
  if (rocshmem_module_header.before_unloading)
    rocshmem_module_header.before_unloading();
}
