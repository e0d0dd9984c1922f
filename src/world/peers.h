/* The PEs' introductions to each other. */
#pragma once

#include "world/world.h"

/* Collective. Trades the PEs' records, with `status` as this one's, compares their settings, and
 * notes who shares a host or a device. Fails on every PE or none, after a message. */
rsm_status rsm_introduce(struct rsm_world *world, rsm_status status, const char *call_name);

/* Fails unless the collectives have room for the placement. */
rsm_status rsm_check_nodes(const struct rsm_world *world, const char *call_name);

/* Warns if PEs share a GPU although another is idle, as when a program never chooses one. */
void rsm_warn_of_idle_devices(const struct rsm_world *world, const char *call_name);

/* Collective over `rendezvous`. Succeeds on all if its processes are the PEs of `job`, in order. */
rsm_status rsm_check_same_pes(const struct rsm_world *world,
                              const struct rsm_rendezvous *rendezvous,
                              const struct rsm_config *config, const char *call_name);

/* Says that `what` was built from other headers, with the given RSM_LAYOUTS, and how to cure it. */
struct rsm_text rsm_other_layouts(const char *what, uint64_t layouts);
