/* Keeps the device variables of each translation unit, and of loaded modules, in step with the
 * default world. */
#include <rocshmem/detail/core/unit_abi.h>
#include <rocshmem/rocshmem_host.h>

#include "runtime/current.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct rsm_unit *units;
static atomic_bool any_unfilled;

void rocshmem_internal_enrol(struct rsm_unit *unit) {
  pthread_mutex_lock(&lock);
  unit->next = units;
  units = unit;
  any_unfilled = true;
  pthread_mutex_unlock(&lock);
}

void rocshmem_internal_withdraw(struct rsm_unit *unit) {
  pthread_mutex_lock(&lock);
  struct rsm_unit **link = &units;
  while (*link && *link != unit)
    link = &(*link)->next;
  if (*link)
    *link = unit->next;
  pthread_mutex_unlock(&lock);
}

static void set_units(const struct rsm_caller *caller, const struct rsm_unit_values *values,
                      bool filled) {
  pthread_mutex_lock(&lock);
  struct rsm_device_scope scope = rsm_device_enter(caller->job);
  for (struct rsm_unit *unit = units; unit; unit = unit->next) {
    hipError_t error =
        unit->filled == filled ? hipSuccess : unit->fill(values, caller->job->stream);
    unit->filled = filled;
    /* A unit built for another GPU cannot run here anyway, and need not stop the job. */
    if (error != hipSuccess && filled)
      rsm_log(RSM_WARNING, caller->name,
              "one file's kernels will not see the job: %s. Check that it was built for this GPU.",
              hipGetErrorString(hipGetLastError()));
  }
  rsm_device_finish(caller, scope, hipSuccess, "setting the kernels' default context");
  any_unfilled = !filled;
  pthread_mutex_unlock(&lock);
}

static struct rsm_near_heaps find_near_heaps(const struct rsm_job *job) {
  struct rsm_near_heaps near = {
      job->heap.base, rsm_is_inspected(job) ? 0 : job->heap.bytes, 0, {0}};
  while (!rsm_is_mapped(job, near.first_pe))
    ++near.first_pe;
  for (int i = 0, pe = near.first_pe; i < RSM_NEAR_PES && pe < job->n_pes; ++i, ++pe)
    near.copies[i] = rsm_is_mapped(job, pe) ? job->heap.peers[pe] : NULL;
  return near;
}

void rsm_fill_units(const struct rsm_caller *caller) {
  if (!any_unfilled)
    return;
  rocshmem_ctx_t context = rsm_team_context(rsm_current, RSM_WORLD_SLOT);
  set_units(caller,
            &(struct rsm_unit_values){{context.ctx_opaque, context.team_opaque},
                                      rsm_current->context_array,
                                      find_near_heaps(caller->job)},
            true);
}

void rsm_clear_units(const struct rsm_caller *caller) {
  set_units(caller, &(struct rsm_unit_values){0}, false);
}

int rocshmem_hipmodule_init(hipModule_t module, hipStream_t stream) {
  RSM_ENTER(true);
  /* A captured copy reads its source at each replay, so the sources must last. */
  static const rocshmem_team_t world = ROCSHMEM_TEAM_WORLD;
  struct {
    const char *name;
    const void *source;
    size_t bytes;
    hipDeviceptr_t address;
  } globals[] = {
      {"ROCSHMEM_CTX_DEFAULT", rsm_current->context_array, sizeof(rocshmem_ctx_t), NULL},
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
      return RSM_REFUSE(__func__,
                        "the module has no global %s of %zu bytes. Compile it with "
                        "-DROCSHMEM_MODULE, or define it there as extern \"C\" __device__.",
                        globals[i].name, globals[i].bytes);
    }
  }
  for (int i = 0; i < COUNT; ++i) {
    hipError_t error = hipMemcpyAsync(globals[i].address, globals[i].source, globals[i].bytes,
                                      hipMemcpyDefault, stream ? stream : hipStreamPerThread);
    if (error != hipSuccess)
      return RSM_REFUSE(__func__, "cannot set the module's %s: %s. Check the stream.",
                        globals[i].name, hipGetErrorString(error));
  }
  return ROCSHMEM_SUCCESS;
}
