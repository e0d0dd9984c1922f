/* Takes the host's transfers to a peer, mapped or not, as route.hpp does for kernels. */
#pragma once

#include "world/network.h"
#include "world/regions.h"

/* A pointer if the peer is mapped, and else a far address. */
static inline char *rsm_locate(struct rsm_symmetric address, int pe) {
  return address.peers[pe] + address.offset;
}

/* A network put has arrived only after rsm_route_quiet. */
static inline void rsm_route_put(const struct rsm_call *call, char *dest, int pe,
                                 const void *source, struct rsm_shape rows) {
  if (rsm_is_unmapped(dest))
    call->world->network->put(call, (uintptr_t)dest, pe, source, rows);
  else
    rsm_copy_rows(call, dest, source, rows);
}

static inline void rsm_route_get(const struct rsm_call *call, void *dest, const char *source,
                                 int pe, struct rsm_shape rows) {
  if (rsm_is_unmapped(source))
    call->world->network->get(call, dest, (uintptr_t)source, pe, rows);
  else
    rsm_copy_rows(call, dest, source, rows);
}

static inline void rsm_route_quiet(const struct rsm_call *call, bool kernels_too) {
  if (call->world->network)
    call->world->network->quiet(call, kernels_too);
}
