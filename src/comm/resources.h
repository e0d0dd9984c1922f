/* What a PE holds for a world: its stream, heap, mailbox and the tables that its kernels read. None
 * of these calls is collective. */
#pragma once

#include "comm/communicator.h"

/* Notes in the PE's own record what its peers will need. */
rsm_status rsm_resources_open(const struct rsm_call *call);

/* Once the peers are mapped: tells host calls and kernels where everything is. */
void rsm_resources_publish(const struct rsm_call *call);

/* Frees whatever has been made so far. */
void rsm_resources_close(struct rsm_world *world);
