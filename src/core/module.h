/* What needs MPI, UCX or verbs is a module, so that a missing library costs only its feature. */
#pragma once

#include <stdbool.h>

#include "core/variables.h"

/* Gives the module's `symbol`; or null, and then dlerror says why. `global` lets libraries that are
 * loaded later see its dependencies. */
const void *rsm_load_module(const struct rsm_config *config, const char *file, const char *symbol,
                            bool global);
