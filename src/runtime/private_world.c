#include "runtime/private_world.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/ending.h"
#include "core/rendezvous.h"
#include "core/watchdog.h"

static_assert(sizeof(struct rsm_unique_id) <= RSM_PRIVATE_ID_BYTES, "the id must fit");

struct open_world {
  struct rsm_world *world;
  pid_t owner; /* a forked child inherits the list, but not the threads */
  struct open_world *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct open_world *open_worlds;

/* Runs before the HIP runtime shuts down, and takes the watchdogs' pinned memory with it. */
static void leave_at_exit(int status, void *unused) {
  (void)unused;
  for (const struct open_world *open = open_worlds; open; open = open->next) {
    if (open->owner != getpid())
      continue;
    struct rsm_job *job = &open->world->job;
    rsm_yield_to_ending();
    rsm_watchdog_stop(job);
    rsm_links_announce(
        &job->links,
        (struct rsm_notice){status == 0 ? RSM_NOTICE_LEFT : RSM_NOTICE_LOST, job->pe, status});
    if (status != 0)
      rsm_stop_waiting_kernels(job);
  }
}

static void remember(struct rsm_world *world) {
  static bool handles_exit;
  struct open_world *open = rsm_allocate(1, sizeof *open);
  pthread_mutex_lock(&lock);
  *open = (struct open_world){world, getpid(), open_worlds};
  open_worlds = open;
  if (!handles_exit)
    handles_exit = on_exit(leave_at_exit, NULL) == 0;
  pthread_mutex_unlock(&lock);
}

static void forget(const struct rsm_world *world) {
  pthread_mutex_lock(&lock);
  struct open_world **link = &open_worlds;
  while ((*link)->world != world)
    link = &(*link)->next;
  struct open_world *open = *link;
  *link = open->next;
  pthread_mutex_unlock(&lock);
  free(open);
}

int rsm_private_world_id(char id[RSM_PRIVATE_ID_BYTES], const char *call) {
  struct rsm_config config;
  struct rsm_unique_id meeting;
  if (rsm_config_read(&config, call) != 0 || rsm_meeting_create(&config, &meeting, call) != 0)
    return 1;
  memset(id, 0, RSM_PRIVATE_ID_BYTES);
  memcpy(id, &meeting, sizeof meeting);
  return 0;
}

static void replace(struct rsm_setting *setting, int64_t value) {
  setting->value = value;
  snprintf(setting->text, sizeof setting->text, "%lld", (long long)value);
}

struct rsm_world *rsm_private_world_open(const char id[RSM_PRIVATE_ID_BYTES], int rank, int size,
                                         struct rsm_world_needs needs, const char *call) {
  if (size < 1 || size > RSM_MAX_PES || rank < 0 || rank >= size) {
    rsm_log(RSM_ERROR, call,
            "rank %d of %d is not valid: a communicator has 1 to %d ranks, which count from 0.",
            rank, size, RSM_MAX_PES);
    return NULL;
  }
  struct rsm_config config;
  if (rsm_config_read(&config, call) != 0)
    return NULL;
  replace(&config.heap_size, (int64_t)needs.heap_bytes);
  replace(&config.max_teams, needs.teams);
  replace(&config.max_regions, needs.regions);

  struct rsm_unique_id meeting;
  memcpy(&meeting, id, sizeof meeting);
  const struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(&meeting, rank, size);
  struct rsm_world *world = rsm_world_open(&rendezvous, &config, call);
  if (world)
    remember(world);
  return world;
}

void rsm_private_world_close(struct rsm_world *world, const char *call) {
  forget(world);
  rsm_world_close(world, call);
}
