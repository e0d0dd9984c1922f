/* HIP modules, which on the CPU are shared libraries. */
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "executor/address_space.h"
#include "executor/kernels.h"
#include "executor/queue.h"

struct ihipModule_t {
  void *library;
  int file; /* that holds an image from memory, or -1 */
};

static hipError_t load(hipModule_t *module, const char *path, int file) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library)
    return rsm_cpu_result(hipErrorInvalidImage);
  *module = rsm_cpu_resize(NULL, sizeof **module);
  **module = (struct ihipModule_t){library, file};
  return hipSuccess;
}

hipError_t hipModuleLoad(hipModule_t *module, const char *path) {
  if (!module || !path)
    return rsm_cpu_require(false);
  /* A bare name would send dlopen to the library path. */
  char *full_path = realpath(path, NULL);
  const hipError_t error =
      full_path ? load(module, full_path, -1) : rsm_cpu_result(hipErrorFileNotFound);
  free(full_path);
  return error;
}

/* The file stays open, because dlopen would take another module with its path for this one. */
hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
  if (!module || !image)
    return rsm_cpu_require(false);
  ElfW(Ehdr) header;
  if (strncmp(image, ELFMAG, SELFMAG) != 0)
    return rsm_cpu_result(hipErrorInvalidImage);
  memcpy(&header, image, sizeof header);
  /* A linker puts the table of sections last. */
  const size_t bytes = header.e_shoff + (size_t)header.e_shnum * header.e_shentsize;
  const int file = rsm_cpu_make_memory_file(0);
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  const hipError_t error = write(file, image, bytes) == (ssize_t)bytes
                               ? load(module, path, file)
                               : rsm_cpu_result(hipErrorOutOfMemory);
  if (error != hipSuccess && file >= 0)
    close(file);
  return error;
}

hipError_t hipModuleUnload(hipModule_t module) {
  const hipError_t error = module ? hipDeviceSynchronize() : rsm_cpu_result(hipErrorInvalidHandle);
  if (error != hipSuccess || !module)
    return error;
  dlclose(module->library);
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", module->file);
  /* A library with a unique symbol, as C++ often has, stays loaded under its path. */
  if (module->file >= 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD))
    close(module->file);
  free(module);
  return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t *kernel, hipModule_t module, const char *name) {
  if (!kernel || !module || !name)
    return rsm_cpu_require(false);
  *kernel = rsm_cpu_find_kernel(dlsym(module->library, name));
  return rsm_cpu_result(*kernel ? hipSuccess : hipErrorNotFound);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *address, size_t *bytes, hipModule_t module,
                              const char *name) {
  if (!module || !name)
    return rsm_cpu_require(false);
  void *found = dlsym(module->library, name);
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
