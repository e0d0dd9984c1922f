/* What a PE makes of the others' introductions. */
#pragma once

#include "core/job.h"

/* Holds a peer's settings against this PE's, and notes its host and device. Call it for each PE in
 * order. */
int rsm_check_peer(struct rsm_job *job, int pe, const char *call);

/* After that, for all PEs: whether the collectives have room for their placement. */
int rsm_check_hosts(const struct rsm_job *job, const char *call);
