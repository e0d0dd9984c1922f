/* What a PE holds for a world: its stream, heap, mailbox and the tables that its kernels read. None
 * of these calls is collective. */
#pragma once

#include "comm/world.h"

/* Non-zero after a message. Notes in the PE's own record what its peers will need. */
int rsm_resources_open(struct rsm_world *world, const struct rsm_caller *caller);

/* Once the peers are mapped: tells host calls and kernels where everything is. */
void rsm_resources_publish(struct rsm_world *world, const struct rsm_caller *caller);

/* Frees whatever has been made so far. */
void rsm_resources_close(struct rsm_world *world);
