/* Chooses how a job reaches the peers that are not mapped. */
#pragma once

#include "world/network.h"

/* Leaves a reason unless this build and machine can use the back end. */
rsm_status rsm_probe_backend(const struct rsm_config *config, enum rsm_backend backend);

const char *rsm_backend_name(enum rsm_backend backend);

/* Collective, before the watchdog starts. Sets job->backend and, if any peer is not mapped,
 * job->network. `regions` are those below the registrations. Fails on every PE or none. */
rsm_status rsm_choose_backend(const struct rsm_call *call, const struct rsm_exposed_memory *regions,
                              void **device_state);

/* Safe to call twice, and with no network. */
void rsm_leave_network(struct rsm_world *world);
void rsm_close_network(struct rsm_world *world);
