#include "runtime/communicator.h"

#include <stdio.h>
#include <string.h>

#include "core/rendezvous.h"

int rsm_communicator_id(void *id, const char *call) {
  struct rsm_config config;
  struct rsm_unique_id made;
  if (rsm_config_read(&config, call) != 0 || rsm_meeting_create(&config, &made, call) != 0)
    return 1;
  memset(id, 0, ROCSHMEM_UNIQUE_ID_BYTES);
  memcpy(id, &made, sizeof made);
  return 0;
}

static void override(struct rsm_setting *setting, size_t value) {
  setting->value = (int64_t)value;
  snprintf(setting->text, sizeof setting->text, "%zu", value);
}

struct rsm_world *rsm_communicator_open(const void *id, int rank, int size, size_t heap_bytes,
                                        const char *call) {
  if (size < 1 || size > RSM_MAX_PES || rank < 0 || rank >= size) {
    rsm_log(RSM_ERROR, call,
            "rank %d of %d is not valid: a communicator has 1 to %d ranks, which count from 0.",
            rank, size, RSM_MAX_PES);
    return NULL;
  }
  struct rsm_config config;
  if (rsm_config_read(&config, call) != 0)
    return NULL;
  override(&config.heap_size, heap_bytes);
  override(&config.max_teams, 0);

  struct rsm_unique_id meeting;
  memcpy(&meeting, id, sizeof meeting);
  const struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(&meeting, rank, size);
  return rsm_world_open(&rendezvous, &config, call);
}
