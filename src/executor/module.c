/* HIP modules, which on the CPU are shared libraries. */
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>

#include "executor/errors.h"

hipError_t hipModuleLoad(hipModule_t *module, const char *path) {
  if (!module || !path)
    return rsm_cpu_result(hipErrorInvalidValue);
  /* A bare name would send dlopen to the library path. */
  char *full_path = realpath(path, NULL);
  *module = full_path ? dlopen(full_path, RTLD_NOW | RTLD_LOCAL) : NULL;
  free(full_path);
  return rsm_cpu_result(*module ? hipSuccess : hipErrorFileNotFound);
}

hipError_t hipModuleUnload(hipModule_t module) {
  return rsm_cpu_result(module && dlclose(module) == 0 ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *address, size_t *bytes, hipModule_t module,
                              const char *name) {
  if (!module || !name)
    return rsm_cpu_result(hipErrorInvalidValue);
  void *found = dlsym(module, name);
  Dl_info info;
  void *symbol = NULL;
  if (!found || !dladdr1(found, &info, &symbol, RTLD_DL_SYMENT) || !symbol)
    return rsm_cpu_result(hipErrorNotFound);
  if (address)
    *address = found;
  if (bytes)
    *bytes = ((const ElfW(Sym) *)symbol)->st_size;
  return hipSuccess;
}
