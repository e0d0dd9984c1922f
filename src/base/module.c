/* Finds and loads modules, and checks that they were built with this library. */
#include "base/module.h"

#include <dlfcn.h>
#include <limits.h>
#include <rocshmem/detail/headers_hash.h>
#include <rocshmem/rocshmem_config.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void (*_Atomic unloading_action)(void);

void rsm_before_unloading_modules(void (*action)(void)) { unloading_action = action; }

static void run_unloading_action(void) {
  void (*action)(void) = unloading_action;
  if (action)
    action();
}

static rsm_status find_checked_symbol(void *module, const char *file, const char *symbol,
                                      const void **address) {
  const void *found = module ? dlsym(module, symbol) : NULL;
  if (!found)
    return RSM_UNABLE("%s", dlerror());
  struct rsm_module_header *header = dlsym(module, "rocshmem_module_header");
  if (header && header->headers_hash == RSM_HEADERS_HASH) {
    __atomic_store_n(&header->before_unloading, run_unloading_action, __ATOMIC_RELAXED);
    __atomic_store_n(&header->set_reason, rsm_set_reason, __ATOMIC_RELAXED);
    *address = found;
    return RSM_OK;
  }
  Dl_info info = {.dli_fname = file};
  dladdr(found, &info);
  return RSM_UNABLE(
      "%.200s was built with other rocSHMEM headers than this library. Rebuild both together",
      info.dli_fname);
}

static bool find_in(const char *folder, size_t length, const char *file, char *path) {
  return length > 0 && snprintf(path, PATH_MAX, "%.*s/%s", (int)length, folder, file) < PATH_MAX &&
         access(path, F_OK) == 0;
}

rsm_status rsm_load_module(const struct rsm_config *config, const char *file, const char *symbol,
                           bool global, const void **address) {
  static const char installed[] = ROCSHMEM_INSTALL_PREFIX "/lib";
  const char *chosen = config->library_folder.text;
  Dl_info self = {0};
  dladdr(installed, &self);
  const char *slash = self.dli_fname ? strrchr(self.dli_fname, '/') : NULL;
  char path[PATH_MAX];
  bool found = find_in(chosen, strlen(chosen), file, path) ||
               (slash && find_in(self.dli_fname, (size_t)(slash - self.dli_fname), file, path));
  int mode = RTLD_NOW | (global ? RTLD_GLOBAL : RTLD_LOCAL);
  /* A search by name uses dlmopen, because UCX and the sanitizers intercept dlopen, which then
   * ignores the program's run path. */
  void *module = found ? dlopen(path, mode) : dlmopen(LM_ID_BASE, file, mode);
  if (!module && !found && find_in(installed, strlen(installed), file, path))
    module = dlopen(path, mode);
  return find_checked_symbol(module, file, symbol, address);
}
