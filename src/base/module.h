/* What needs MPI, UCX or verbs is a module, so that a missing library costs only its feature. */
#pragma once

#include <stdbool.h>

#include "base/status.h"
#include "base/variables.h"

/* Every module has one, from linkage/module_header.c. */
struct rsm_module_header {
  uint32_t headers_hash;
  /* The loader sets these two. */
  void (*before_unloading)(void);
  void (*set_reason)(const char *format, ...); /* the library's rsm_set_reason */
};

/* Finds the module's `symbol`, or leaves a reason. `global` lets libraries that are loaded later
 * see its dependencies. */
rsm_status rsm_load_module(const struct rsm_config *config, const char *file, const char *symbol,
                           bool global, const void **address);

/* Has `action` run at exit before the destructors of any module's libraries, whose order against
 * this library's own is not fixed. It may run several times. */
void rsm_before_unloading_modules(void (*action)(void));
