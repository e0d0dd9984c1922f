/* What needs MPI, UCX or verbs is a module, so that a missing library costs only its feature. */
#pragma once

#include <stdbool.h>

#include "base/log.h"
#include "base/variables.h"

/* Every module has one, from linkage/module_header.c. */
struct rsm_module_header {
  uint32_t headers_hash;
  void (*before_unloading)(void); /* or null */
};

/* Gives the module's `symbol`; or null, and then rsm_module_error says why. `global` lets libraries
 * that are loaded later see its dependencies. */
const void *rsm_load_module(const struct rsm_config *config, const char *file, const char *symbol,
                            bool global);

/* Why this thread's last load failed. */
const char *rsm_module_error(void);

/* Has `action` run at exit before the destructors of any module's libraries, whose order against
 * this library's own is not fixed. It may run several times. */
void rsm_before_unloading_modules(void (*action)(void));
