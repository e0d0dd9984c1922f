/* Keeps the device variables of each translation unit, and of loaded modules, in step with the
 * default world. */
#include <dlfcn.h>
#include <rocshmem/detail/world/layouts_abi.h>
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"
#include "comm/exit.h"
#include "world/peers.h"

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

/* A module with only the three public globals, as a JIT compiler makes it, has no layouts to check.
 */
static rsm_status check_module(const struct rsm_call *call, hipModule_t module) {
  hipDeviceptr_t address = NULL;
  size_t bytes = 0;
  if (hipModuleGetGlobal(&address, &bytes, module, "rocshmem_module_layouts") != hipSuccess) {
    (void)hipGetLastError();
    return RSM_OK;
  }
  uint64_t layouts = 0;
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  rsm_device_finish(
      call, scope,
      hipMemcpyAsync(&layouts, address, sizeof layouts, hipMemcpyDefault, call->world->stream),
      "reading the module");
  return layouts == RSM_LAYOUTS
             ? RSM_OK
             : RSM_REFUSE(call->name, "%s.", rsm_other_layouts("the module", layouts).text);
}

int rocshmem_hipmodule_init(hipModule_t module, hipStream_t stream) {
  const struct rsm_call call = RSM_ENTER(true);
  /* A captured copy reads its source at each replay, so the sources must last. */
  static const rocshmem_team_t world = ROCSHMEM_TEAM_WORLD;
  struct {
    const char *name;
    const void *source;
    size_t bytes;
    hipDeviceptr_t address;
  } globals[] = {
      {"ROCSHMEM_CTX_DEFAULT", rsm_default_world->context_array, sizeof(rocshmem_ctx_t), NULL},
      {"ROCSHMEM_TEAM_WORLD", (const void *)&world, sizeof world, NULL},
      {"ROCSHMEM_TEAM_SHARED", (const void *)&ROCSHMEM_TEAM_SHARED, sizeof world, NULL},
  };
  enum { COUNT = sizeof globals / sizeof *globals };

  for (int i = 0; i < COUNT; ++i) {
    size_t bytes = 0;
    if (!module ||
        hipModuleGetGlobal(&globals[i].address, &bytes, module, globals[i].name) != hipSuccess ||
        bytes != globals[i].bytes) {
      (void)hipGetLastError();
      return rsm_shmem_code(
          RSM_REFUSE(__func__,
                     "the module has no global %s of %zu bytes. Compile it with "
                     "-DROCSHMEM_MODULE, or define it there as extern \"C\" __device__.",
                     globals[i].name, globals[i].bytes));
    }
  }
  if (check_module(&call, module) != RSM_OK)
    return ROCSHMEM_ERROR;
  for (int i = 0; i < COUNT; ++i) {
    hipError_t error = hipMemcpyAsync(globals[i].address, globals[i].source, globals[i].bytes,
                                      hipMemcpyDefault, stream ? stream : hipStreamPerThread);
    if (error != hipSuccess)
      return rsm_shmem_code(RSM_REFUSE(__func__,
                                       "cannot set the module's %s: %s. Check the stream.",
                                       globals[i].name, hipGetErrorString(error)));
  }
  return ROCSHMEM_SUCCESS;
}
