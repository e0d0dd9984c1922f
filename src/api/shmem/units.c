/* Keeps the device variables of each translation unit in step with the default world. */
#include <dlfcn.h>
#include <rocshmem/detail/world/layouts_abi.h>

#include "api/shmem/default_world.h"
#include "comm/exit.h"
#include "world/peers.h"

struct rsm_mapped_heaps rsm_default_heaps;

/* Units come and go with their libraries, also outside a job, so this state is the process's. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct rsm_translation_unit *units;
static struct rsm_world *units_world; /* the world that units are to see, or null */
static atomic_bool any_failed; /* Some unit could not be filled while its library was loading. */

void rocshmem_internal_check_layouts(uint64_t layouts, const void *inside) {
  if (layouts == RSM_LAYOUTS)
    return;
  Dl_info file = {0};
  dladdr(inside, &file);
  rsm_fail(rsm_default_world, "loading", "%s.",
           rsm_other_layouts(file.dli_fname ? file.dli_fname : "the program", layouts).text);
}

void rocshmem_internal_add_unit(struct rsm_translation_unit *unit) {
  pthread_mutex_lock(&lock);
  unit->next = units;
  units = unit;
  pthread_mutex_unlock(&lock);
}

void rocshmem_internal_remove_unit(struct rsm_translation_unit *unit) {
  pthread_mutex_lock(&lock);
  struct rsm_translation_unit **link = &units;
  while (*link && *link != unit)
    link = &(*link)->next;
  if (*link)
    *link = unit->next;
  pthread_mutex_unlock(&lock);
}

static struct rsm_mapped_heaps find_mapped_heaps(const struct rsm_world *world) {
  struct rsm_mapped_heaps heaps = {
      world->heap.base, rsm_kernels_are_inspected(world) ? 0 : world->heap.bytes, 0, {0}};
  while (!rsm_is_mapped(world, heaps.first_pe))
    ++heaps.first_pe;
  for (int i = 0, pe = heaps.first_pe; i < RSM_MAPPED_HEAPS && pe < world->n_pes; ++i, ++pe)
    heaps.copies[i] = rsm_is_mapped(world, pe) ? world->heap.peers[pe] : NULL;
  return heaps;
}

static struct rsm_unit_values values_of(const struct rsm_world *world) {
  if (!world)
    return (struct rsm_unit_values){0};
  const rocshmem_ctx_t context =
      rsm_team_context(world, RSM_WORLD_SLOT, rsm_kernels_are_inspected(world));
  return (struct rsm_unit_values){
      {context.ctx_opaque, context.team_opaque}, world->context_array, find_mapped_heaps(world)};
}

/* The caller holds the lock. A failure while a library is loading is retried later: with
 * relocatable device code, CUDA registers all of a library's units only in the last unit's
 * constructor. */
static void update_units(const struct rsm_call *call, bool loading) {
  const struct rsm_unit_values values = values_of(units_world);
  rsm_default_heaps = values.mapped_heaps;
  const bool filled = units_world;
  bool failed = false;
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  for (struct rsm_translation_unit *unit = units; unit; unit = unit->next) {
    const hipError_t error =
        unit->filled == filled ? hipSuccess : unit->fill(&values, call->world->stream);
    if (error != hipSuccess)
      (void)hipGetLastError();
    if (error != hipSuccess && loading) {
      failed = true;
      continue;
    }
    unit->filled = filled;
    /* A unit built for another GPU cannot run here anyway, and need not stop the job. */
    if (error != hipSuccess && filled)
      rsm_log(RSM_WARNING, call->name,
              "one file's kernels will not see the job: %s. Check that it was built for this GPU.",
              hipGetErrorString(error));
  }
  rsm_device_finish(call, scope, hipSuccess, "setting the kernels' default context");
  any_failed = failed;
}

void rocshmem_internal_fill_new_units(void) {
  pthread_mutex_lock(&lock);
  if (units_world && !rsm_has_left(units_world) && !rsm_is_exiting())
    update_units(&(struct rsm_call){.world = units_world, .name = "loading"}, true);
  pthread_mutex_unlock(&lock);
}

void rsm_set_units(const struct rsm_call *call, struct rsm_world *world) {
  pthread_mutex_lock(&lock);
  units_world = world;
  /* At exit, the units' device code may have been unregistered. */
  if (world || !rsm_is_exiting())
    update_units(call, false);
  pthread_mutex_unlock(&lock);
}

void rsm_retry_units(const struct rsm_call *call) {
  if (any_failed)
    rsm_set_units(call, rsm_default_world);
}
