/* The PEs' introductions to each other. */
#pragma once

#include "core/job.h"

/* Collective. Trades the PEs' records, with `status` as this one's, compares their settings, and
 * notes who shares a host or a device. Fails on every PE or none, after a message. */
int rsm_introduce(struct rsm_job *job, int status, const char *call);

/* Its last step: whether the collectives have room for the placement. */
int rsm_check_hosts(const struct rsm_job *job, const char *call);
