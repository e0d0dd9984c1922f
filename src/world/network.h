/* What a network back end supplies on the host. rma/route.hpp leads to its device half. */
#pragma once

#include "world/device.h"

/* Collective, before the watchdog starts: rsm_links_gather among the job's PEs. */
rsm_status rsm_gather_at_start(const struct rsm_call *call, void *all, size_t bytes);

struct rsm_exposed_memory {
  char *base;
  size_t bytes;
  bool on_host;   /* as opposed to memory that may be the device's */
  bool symmetric; /* Otherwise it is only ever the local side. */
};

/* What peers need to reach one PE's copy of a region. */
struct rsm_region_key {
  uint64_t address, key;
};

/* A back end keeps its state in job->network_state. Any thread may call put to count.
 * A function that fails leaves a reason, unless rsm_gather_at_start has reported a lost PE. */
struct rsm_network {
  /* Whether it could work on this machine. It needs no job and no device. */
  rsm_status (*probe)(const struct rsm_config *config);

  /* What a PE can do alone. It must not print, since another back end may be tried next. */
  rsm_status (*open)(const struct rsm_call *call);
  /* Called on every PE once all have opened, before the watchdog starts. Whatever fails, each PE
   * must make the same calls of rsm_gather_at_start. Gives kernels' state, in device memory. */
  rsm_status (*connect)(const struct rsm_call *call, void **device_state);

  /* These follow connect, and may come while kernels run. Once all PEs have exposed a symmetric
   * region, each learns every PE's key. A local one that cannot be exposed is used all the same. */
  rsm_status (*expose)(const struct rsm_call *call, size_t number, struct rsm_exposed_memory region,
                       struct rsm_region_key *key);
  void (*learn)(const struct rsm_call *call, size_t number, const struct rsm_region_key *keys);
  /* Also called for a region that could not be exposed. */
  void (*withdraw)(const struct rsm_call *call, size_t number);

  /* These reach each PE in the order of the calls. The local side may be any memory. A put returns
   * when its source may be reused, and writes one aligned element of up to 8 bytes whole. Only an
   * atomic is ever aimed at a mapped peer, or at the caller's own PE. */
  void (*put)(const struct rsm_call *call, uint64_t dest, int pe, const void *source,
              struct rsm_shape rows);
  void (*get)(const struct rsm_call *call, void *dest, uint64_t source, int pe,
              struct rsm_shape rows);
  uint64_t (*atomic)(const struct rsm_call *call, int op, uint64_t word, int pe, size_t bytes,
                     uint64_t value, uint64_t expected);
  /* Completes the host's puts, and if asked, all that kernels have issued. */
  void (*quiet)(const struct rsm_call *call, bool kernels_too);
  struct rsm_traffic (*count)(const struct rsm_call *call);

  /* Delivers what is pending to the peers that are still there, and stops its threads. It never
   * fails and waits only briefly. It runs at exit, or before close if connect succeeded. */
  void (*leave)(struct rsm_world *world);
  /* Undoes whatever open, connect and expose did, also if they failed. */
  void (*close)(struct rsm_world *world);
};
