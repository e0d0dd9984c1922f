/* Code that needs MPI, UCX or verbs is in a module, a shared object that is loaded on demand. So a
 * missing library disables only its own feature. */
#pragma once

#include "base/variables.h"

/* Every module has one, from linkage/module_header.c. */
struct rsm_module_header {
  uint32_t headers_hash;
  /* rsm_load_module sets these two. */
  void (*before_unloading)(void);
  void (*set_reason)(const char *format, ...); /* the library's rsm_set_reason */
};

/* Loads the module `file` and finds its `symbol`, or leaves a reason. It looks in ROCSHMEM_LIB_DIR,
 * beside this library, on the dynamic linker's path, and in the install prefix, in that order.
 * `global` lets libraries that are loaded later see the module's dependencies. */
rsm_status rsm_load_module(const struct rsm_config *config, const char *file, const char *symbol,
                           bool global, const void **address);

/* Has `action` run at exit before the destructors of any module's libraries, whose order against
 * this library's own is not fixed. It may run several times. */
void rsm_before_unloading_modules(void (*action)(void));
