/* Whether this process has room for an allocation, asked before it is tried. */
#pragma once

#include "world/world.h"

/* False if `bytes` exceed all of the host's or the device's memory. Memory files fill lazily, so
 * making one proves nothing. */
bool rsm_could_hold(const struct rsm_world *world, bool on_host, size_t bytes);

/* Fails if this process could not take a file from each of `members`. Finding that out while they
 * pass would end the job. */
rsm_status rsm_check_free_files(int members, const char *call_name);
