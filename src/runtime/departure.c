#include "runtime/departure.h"

#include <stdlib.h>
#include <unistd.h>

#include "core/supervision/ending.h"
#include "core/supervision/watchdog.h"
#include "runtime/backends.h"

static pthread_mutex_t open_lock = PTHREAD_MUTEX_INITIALIZER;
static struct rsm_world *open_worlds;

void rsm_take_leave(struct rsm_job *job, int status) {
  if (rsm_has_left(job))
    return;
  if (status == 0)
    rsm_leave_network(job);
  rsm_watchdog_stop(job);
  if (status == 0) {
    rsm_links_leave(&job->links);
  } else {
    rsm_links_announce(&job->links, RSM_NOTICE_LOST, status);
    rsm_stop_waiting_kernels(job);
  }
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

static void lock_worlds(void) { pthread_mutex_lock(&open_lock); }

static void unlock_worlds(void) { pthread_mutex_unlock(&open_lock); }

/* A child's copy of the links would hide this PE's death from the others. */
static void cut_links_in_child(void) {
  for (struct rsm_world *world = open_worlds; world; world = world->next)
    rsm_links_cut(&world->job.links);
  unlock_worlds();
}

static void watch_forks(void) { pthread_atfork(lock_worlds, unlock_worlds, cut_links_in_child); }

void rsm_enlist_world(struct rsm_world *world) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  static pid_t watched;
  lock_worlds();
  world->owner = getpid();
  if (watched != world->owner)
    on_exit(leave_at_exit, (void *)(intptr_t)(watched = world->owner));
  world->next = open_worlds;
  open_worlds = world;
  unlock_worlds();
}

void rsm_delist_world(const struct rsm_world *world) {
  lock_worlds();
  struct rsm_world **link = &open_worlds;
  while (*link && *link != world)
    link = &(*link)->next;
  if (*link)
    *link = world->next;
  unlock_worlds();
}
