#include "runtime/departure.h"

#include <stdlib.h>
#include <unistd.h>

#include "core/ending.h"
#include "core/watchdog.h"
#include "runtime/backends.h"

static pthread_mutex_t open_lock = PTHREAD_MUTEX_INITIALIZER;
static struct rsm_world *open_worlds;

void rsm_take_leave(struct rsm_job *job, int status) {
  if (rsm_has_left(job))
    return;
  if (status == 0)
    rsm_leave_network(job);
  rsm_watchdog_stop(job);
  rsm_links_announce(
      &job->links,
      (struct rsm_notice){status == 0 ? RSM_NOTICE_LEFT : RSM_NOTICE_LOST, job->pe, status});
  if (status != 0)
    rsm_stop_waiting_kernels(job);
  rsm_leave_network(job);
}

/* Runs before the HIP runtime shuts down, and takes the threads' pinned memory with it. */
static void leave_at_exit(int status, void *owner) {
  if (getpid() != (pid_t)(intptr_t)owner)
    return;
  rsm_yield_to_ending();
  for (struct rsm_world *world = open_worlds; world; world = world->next)
    if (world->owner == getpid())
      rsm_take_leave(&world->job, status);
}

void rsm_enlist_world(struct rsm_world *world) {
  static pid_t watched;
  pthread_mutex_lock(&open_lock);
  world->owner = getpid();
  if (watched != world->owner)
    on_exit(leave_at_exit, (void *)(intptr_t)(watched = world->owner));
  world->next = open_worlds;
  open_worlds = world;
  pthread_mutex_unlock(&open_lock);
}

void rsm_delist_world(const struct rsm_world *world) {
  pthread_mutex_lock(&open_lock);
  struct rsm_world **link = &open_worlds;
  while (*link && *link != world)
    link = &(*link)->next;
  if (*link)
    *link = world->next;
  pthread_mutex_unlock(&open_lock);
}
