/* The RO (reverse offload) transport on the host. ring_abi.h describes how commands reach the
 * proxy, proxy.h what it does with them, and message.h what crosses the network. */
#pragma once

#include "ro/proxy.h"

extern const struct rsm_network rsm_ro_network;

struct rsm_ro {
  struct rsm_ro_proxy proxy;
  struct rsm_wire_address address;
  char *pinned;                       /* holds the rings and all of the proxy's buffers */
  struct rsm_ro_ring *on_device;      /* the kernels' side of their ring */
  atomic_uint_fast64_t host_reserved; /* the host ring's `reserved` */
  struct {
    pthread_mutex_t lock;
    struct rsm_copier *copier;
    uint64_t *word; /* pinned */
  } peek;           /* for the host's quiet, which reads on_device->reserved */
};

static inline struct rsm_ro *rsm_ro_of(const struct rsm_call *call) {
  return call->world->network_state;
}

/* host.c: the host's calls of struct rsm_network. */
void rsm_ro_put(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
                struct rsm_shape rows);
void rsm_ro_get(const struct rsm_call *call, void *dest, uint64_t source, int pe,
                struct rsm_shape rows);
uint64_t rsm_ro_atomic(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                       uint64_t value, uint64_t expected);
void rsm_ro_quiet(const struct rsm_call *call, bool kernels_too);
