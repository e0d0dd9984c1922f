/* Checks that this process has the memory and the files for an allocation, before it is tried. */
#pragma once

#include "world/world.h"

/* Gives false if `bytes` exceed all of the host's or the device's memory. A memory file gets its
 * pages only when they are touched, so creating one proves nothing. */
bool rsm_could_hold(const struct rsm_world *world, bool on_host, size_t bytes);

/* Fails if this process could not receive a file descriptor from each of `members`. Running out
 * while the descriptors are being passed would end the job. */
rsm_status rsm_check_free_files(int members, const char *call_name);
