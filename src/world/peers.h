/* What the PEs learn of each other at start-up, and the checks that they make one job. */
#pragma once

#include "world/world.h"

/* Collective. Exchanges the PEs' records, with `status` in this PE's, compares their settings, and
 * finds which PEs share a node or a device. Fails on every PE or none, after a message. */
rsm_status rsm_exchange_peer_records(struct rsm_world *world, rsm_status status,
                                     const char *call_name);

/* Fails if the job has more nodes, or more PEs on a node, than the collectives have room for. */
rsm_status rsm_check_nodes(const struct rsm_world *world, const char *call_name);

/* Warns if PEs share a GPU although another is idle, as when a program never chooses one. */
void rsm_warn_of_idle_devices(const struct rsm_world *world, const char *call_name);

/* Collective over `rendezvous`, for an init while a job is running. Succeeds on all its processes
 * if they are the PEs of `world`, in the same order. */
rsm_status rsm_check_same_pes(const struct rsm_world *world,
                              const struct rsm_rendezvous *rendezvous,
                              const struct rsm_config *config, const char *call_name);

/* Local. Gives the id with which these PEs start a job of their own, in this order. It needs no
 * message, and so serves after a failure too. The first member must have a meeting point. */
struct rsm_unique_id rsm_id_of_members(const struct rsm_world *world, const int *members,
                                       int count);

/* Says that `what` was built from other headers, with the given RSM_LAYOUTS, and how to cure it. */
struct rsm_text rsm_other_layouts(const char *what, uint64_t layouts);
