#include "comm/private_world.h"

#include <stdio.h>
#include <string.h>

#include "base/status_signal.h"
#include "bootstrap/rendezvous.h"

static void replace(struct rsm_setting *setting, int64_t value) {
  *setting = (struct rsm_setting){.value = value};
  snprintf(setting->text, sizeof setting->text, "%lld", (long long)value);
}

struct rsm_world *rsm_private_world_open(const char id[RSM_ID_BYTES], int rank, int size,
                                         struct rsm_world_needs needs, const char *call) {
  if (size < 1 || size > RSM_MAX_PES || rank < 0 || rank >= size) {
    rsm_log(RSM_ERROR, call,
            "rank %d of %d is not valid: a communicator has 1 to %d ranks, which count from 0.",
            rank, size, RSM_MAX_PES);
    return NULL;
  }
  /* Messages name the process as its job does, or with no job as its first communicator does. */
  if (!rsm_log_has_pe())
    rsm_log_set_pe(rank, size);
  struct rsm_config config;
  if (rsm_config_read(&config, call) != 0)
    return NULL;
  replace(&config.heap_size, (int64_t)needs.heap_bytes);
  config.heap_size.variable = needs.heap_variable;
  replace(&config.max_teams, 0);
  replace(&config.max_regions, needs.regions);
  /* The layers lay out their heaps themselves, and their calls are not the program's. */
  replace(&config.check, 0);
  replace(&config.stats, 0);

  struct rsm_unique_id meeting;
  memcpy(&meeting, id, sizeof meeting);
  const struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(&meeting, rank, size);
  rsm_take_status_signal();
  struct rsm_world *world = rsm_world_open(&rendezvous, &config, call);
  rsm_return_status_signal();
  return world;
}
