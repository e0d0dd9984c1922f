/* The handlers for exit and fork. A process that exits with status 0 leaves its jobs as late as it
 * can, because the program's own handlers and destructors may still free and finalize. */
#include "comm/exit.h"

#include <stdlib.h>

#include "base/module.h"
#include "bootstrap/rendezvous.h"
#include "comm/transports.h"
#include "diag/watchdog.h"
#include "world/failure.h"

static pthread_mutex_t open_lock = PTHREAD_MUTEX_INITIALIZER;
static struct rsm_world *open_worlds;
static atomic_bool exiting, past_destructors;
static int exit_status;
static bool memory_stays = true; /* Pinned memory outlives the GPU runtime's exit handler. */

void rsm_leave_job(struct rsm_world *world, int status) {
  if (rsm_has_left(world))
    return;
  if (status == 0)
    rsm_leave_network(world);
  rsm_watchdog_stop(world);
  if (status == 0 && !rsm_has_failed(world))
    rsm_links_leave(&world->links);
  if (status != 0) {
    rsm_links_announce(&world->links, RSM_NOTICE_LOST, status);
    rsm_stop_waiting_kernels(world);
  }
  rsm_leave_network(world);
}

bool rsm_is_exiting(void) { return exiting; }

void rsm_leave_at_exit(void) {
  if (!exiting)
    return;
  rsm_yield_to_ending();
  for (struct rsm_world *world = open_worlds; world; world = world->next)
    rsm_leave_job(world, exit_status);
}

/* Runs before the GPU's runtime shuts down. A process that has failed tells the other PEs at once.
 */
static void begin_exit(int status, void *unused) {
  (void)unused;
  exit_status = status & 0xff;
  exiting = true;
  rsm_yield_to_ending();
  for (const struct rsm_world *world = open_worlds; world && exit_status == 0; world = world->next)
    if (!rsm_has_left(world))
      memory_stays &= rsm_keep_memory_at_exit(world->device);
  /* A handler that a shared library registered before main runs after all destructors. */
  if (exit_status != 0 || past_destructors)
    rsm_leave_at_exit();
}

/* Priority 101 makes this run after the program's own destructors, also with the static library. */
__attribute__((destructor(101))) static void finish_exit(void) {
  past_destructors = true;
  rsm_leave_at_exit();
  rsm_mpi_defer_finalize(false);
  rsm_mpi_finalize();
}

/* The library's threads use pinned memory, so they must stop before the runtime frees it. */
static void finish_exit_before_memory_goes(void) {
  if (!memory_stays)
    finish_exit();
}

/* The GPU's runtime is loaded before this library, and the library's users after it. So a handler
 * that is registered now runs after the users' handlers, and before the runtime's. */
__attribute__((constructor(101))) static void register_last_exit_handler(void) {
  atexit(finish_exit_before_memory_goes);
}

static void lock_worlds(void) { pthread_mutex_lock(&open_lock); }

static void unlock_worlds(void) { pthread_mutex_unlock(&open_lock); }

/* A child's copy of the links would hide this PE's death from the other PEs. */
static void close_links_in_child(void) {
  for (struct rsm_world *world = open_worlds; world; world = world->next) {
    world->is_inherited = true;
    rsm_links_close_sockets(&world->links);
  }
  unlock_worlds();
}

static void install_handlers(void) {
  pthread_atfork(lock_worlds, unlock_worlds, close_links_in_child);
  on_exit(begin_exit, NULL);
  rsm_before_unloading_modules(finish_exit);
}

void rsm_add_open_world(struct rsm_world *world) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handlers);
  lock_worlds();
  world->next = open_worlds;
  open_worlds = world;
  rsm_mpi_defer_finalize(true);
  unlock_worlds();
}

void rsm_remove_open_world(const struct rsm_world *world) {
  lock_worlds();
  struct rsm_world **link = &open_worlds;
  while (*link && *link != world)
    link = &(*link)->next;
  if (*link)
    *link = world->next;
  rsm_mpi_defer_finalize(open_worlds);
  unlock_worlds();
}
