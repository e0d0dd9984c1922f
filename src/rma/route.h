/* Takes the host's transfers to a peer, mapped or not, as route.hpp does for kernels. */
#pragma once

#include "world/network.h"
#include "world/regions.h"

/* A pointer if the peer is mapped, and else a far address. */
static inline char *rsm_locate(struct rsm_symmetric address, int pe) {
  return address.peers[pe] + address.offset;
}

/* A network put has arrived only after rsm_route_quiet. */
static inline void rsm_route_put(const struct rsm_caller *caller, char *dest, int pe,
                                 const void *source, struct rsm_rows rows) {
  if (rsm_is_unmapped(dest))
    caller->job->network->put(caller, (uintptr_t)dest, pe, source, rows);
  else
    rsm_copy_rows(caller, dest, source, rows);
}

static inline void rsm_route_get(const struct rsm_caller *caller, void *dest, const char *source,
                                 int pe, struct rsm_rows rows) {
  if (rsm_is_unmapped(source))
    caller->job->network->get(caller, dest, (uintptr_t)source, pe, rows);
  else
    rsm_copy_rows(caller, dest, source, rows);
}

static inline void rsm_route_quiet(const struct rsm_caller *caller, bool kernels_too) {
  if (caller->job->network)
    caller->job->network->quiet(caller, kernels_too);
}
