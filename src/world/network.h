/* The host interface of a network transport, RO or GDA. rma/network.hpp calls its device half. */
#pragma once

#include <stdlib.h>

#include "world/device.h"

/* Collective. An allgather over the job's links, which works only before the watchdog starts. */
rsm_status rsm_gather_at_start(const struct rsm_call *call, void *all, size_t bytes);

/* Whether a transport tries the path to `pe` at start-up. In a large job it tries only a sample, so
 * that the messages do not grow as the square of the number of PEs. */
static inline bool rsm_is_neighbour(const struct rsm_world *world, int pe) {
  const int distance = abs(pe - world->pe);
  return distance <= 16 || (distance & (distance - 1)) == 0;
}

/* This PE's copy of a region, for the transport to register. */
struct rsm_exposed_memory {
  char *base;
  size_t bytes;
  bool on_host;   /* as opposed to memory that may be the device's */
  bool symmetric; /* Otherwise it is only ever the local side of a transfer. */
};

/* What peers need to reach one PE's copy of a region. */
struct rsm_region_key {
  uint64_t address;
  uint32_t keys[8];
};

/* A transport keeps its state in world->network_state. put, get, atomic, quiet and count are
 * thread-safe. A function that fails leaves a reason, unless rsm_gather_at_start has reported a
 * lost PE. */
struct rsm_network {
  /* Succeeds if the transport could work on this node. It needs no world and no device. */
  rsm_status (*probe)(const struct rsm_config *config);

  /* Sets up what needs no peer. It must not print, since another transport may be tried next. */
  rsm_status (*open)(const struct rsm_call *call);
  /* Called on every PE once all have opened, before the watchdog starts. Whatever fails, each PE
   * must make the same calls of rsm_gather_at_start. Gives kernels' state, in device memory. */
  rsm_status (*connect)(const struct rsm_call *call, void **device_state);

  /* These follow connect, and may come while kernels run. `number` is the region's. Once all PEs
   * have exposed a symmetric region, `learn` gives each the keys of all. A local region that cannot
   * be exposed is used all the same. */
  rsm_status (*expose)(const struct rsm_call *call, size_t number, struct rsm_exposed_memory region,
                       struct rsm_region_key *key);
  void (*learn)(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys);
  /* Undoes expose. It is also called for a region that could not be exposed. */
  void (*withdraw)(const struct rsm_call *call, size_t number);

  /* These reach each PE in the order of the calls. The remote side is an unmapped address, and the
   * local side may be any memory. A put returns when its source may be reused, and writes one
   * aligned element of up to 8 bytes whole. Only an atomic can target a mapped peer, or the
   * caller's own PE. */
  void (*put)(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
              struct rsm_shape rows);
  void (*get)(const struct rsm_call *call, void *dest, uint64_t source, int pe,
              struct rsm_shape rows);
  uint64_t (*atomic)(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                     uint64_t value, uint64_t expected);
  /* Completes the host's puts, and if asked, all that kernels have issued. */
  void (*quiet)(const struct rsm_call *call, bool kernels_too);
  /* Gives what this PE has sent so far. */
  struct rsm_traffic (*count)(const struct rsm_call *call);

  /* Delivers what is pending to the peers that are still there, and stops its threads. It never
   * fails and waits only briefly. It runs at exit, or before close if connect succeeded. */
  void (*leave)(struct rsm_world *world);
  /* Undoes whatever open, connect and expose did, also if they failed. */
  void (*close)(struct rsm_world *world);
};
