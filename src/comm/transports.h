/* Chooses the transport by which a world reaches the peers that are not mapped. */
#pragma once

#include "world/network.h"

/* Fails, and leaves a reason, unless this build and this machine can use the transport. */
rsm_status rsm_probe_backend(const struct rsm_config *config, enum rsm_backend backend);

const char *rsm_backend_name(enum rsm_backend backend);

/* Collective, before the watchdog starts. It sets world->backend. If any peer is not mapped, it
 * also connects world->network, and tells kernels of it. It fails on every PE or none. */
rsm_status rsm_choose_backend(const struct rsm_call *call);

/* These may be called twice, and with no network. */
void rsm_leave_network(struct rsm_world *world);
void rsm_close_network(struct rsm_world *world);
