/* Fills the device variables of a module that was loaded at run time. */
#include <rocshmem/detail/world/layouts_abi.h>
#include <rocshmem/rocshmem_host.h>

#include "api/shmem/default_world.h"
#include "world/peers.h"

void *rsm_find_module_global(hipModule_t module, const char *name, size_t bytes) {
  hipDeviceptr_t address = NULL;
  size_t found = 0;
  if (module && hipModuleGetGlobal(&address, &found, module, name) == hipSuccess && found == bytes)
    return address;
  (void)hipGetLastError();
  return NULL;
}

/* A module that defines the three public globals by itself has no layouts to check. */
static rsm_status check_layouts(const struct rsm_call *call, hipModule_t module) {
  uint64_t layouts = 0;
  void *address = rsm_find_module_global(module, "rocshmem_module_layouts", sizeof layouts);
  if (!address)
    return RSM_OK;
  struct rsm_device_scope scope = rsm_device_enter(call->world);
  rsm_device_finish(
      call, scope,
      hipMemcpyAsync(&layouts, address, sizeof layouts, hipMemcpyDefault, call->world->stream),
      "reading the module");
  return layouts == RSM_LAYOUTS
             ? RSM_OK
             : RSM_REFUSE(call->name, "%s.", rsm_other_layouts("the module", layouts).text);
}

static rsm_status fill(const struct rsm_call *call, hipModule_t module, hipStream_t stream) {
  /* A captured copy reads its source at each replay, so the sources must last. */
  static const rocshmem_team_t world = ROCSHMEM_TEAM_WORLD;
  struct {
    const char *name;
    const void *source;
    size_t bytes;
    bool is_optional;
    void *address;
  } globals[] = {
      {"ROCSHMEM_CTX_DEFAULT", call->world->context_array, sizeof(rocshmem_ctx_t), false, NULL},
      {"ROCSHMEM_TEAM_WORLD", (const void *)&world, sizeof world, false, NULL},
      {"ROCSHMEM_TEAM_SHARED", (const void *)&ROCSHMEM_TEAM_SHARED, sizeof world, false, NULL},
      {"rocshmem_mapped_heaps", &rsm_default_heaps, sizeof rsm_default_heaps, true, NULL},
  };
  enum { COUNT = sizeof globals / sizeof *globals };

  for (int i = 0; i < COUNT; ++i) {
    globals[i].address = rsm_find_module_global(module, globals[i].name, globals[i].bytes);
    if (!globals[i].address && !globals[i].is_optional)
      return RSM_REFUSE(call->name,
                        "the module has no global %s of %zu bytes. Compile it with "
                        "-DROCSHMEM_MODULE, or define it there as extern \"C\" __device__.",
                        globals[i].name, globals[i].bytes);
  }
  RSM_TRY(check_layouts(call, module));
  for (int i = 0; i < COUNT && globals[i].address; ++i) {
    const hipError_t error = hipMemcpyAsync(globals[i].address, globals[i].source, globals[i].bytes,
                                            hipMemcpyDefault, stream);
    if (error != hipSuccess)
      return RSM_REFUSE(call->name, "cannot set the module's %s: %s. Check the stream.",
                        globals[i].name, hipGetErrorString(error));
  }
  return RSM_OK;
}

int rocshmem_hipmodule_init(hipModule_t module, hipStream_t stream) {
  const struct rsm_call call = RSM_ENTER(true);
  return rsm_shmem_code(fill(&call, module, stream ? stream : hipStreamPerThread));
}
