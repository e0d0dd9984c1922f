#include "records.h"

#include <stdlib.h>
#include <string.h>

#include "api/shmem/default_world.h"
#include "team/teams.h"

void test_gather_records(void *all, const void *own, size_t bytes) {
  const struct rsm_call call = RSM_ENTER(false);
  const struct rsm_control_message message = {.operation = RSM_OP_REGISTER};
  void *gathered = rsm_gather_records(&call, rsm_world_team(call.world), message, own, bytes);
  memcpy(all, gathered, (size_t)call.world->n_pes * bytes);
  free(gathered);
}
