/* The device code that a program registers as it starts, and the modules that it loads. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device/code_object.h"
#include "runtime/runtime.h"

/* Each device gets its own copy, with its own variables, when it first needs one. */
struct ihipModule_t {
  const void *file;
  struct code_object *loaded[MOST_DEVICES];
};

struct symbol {
  const void *on_host;
  const char *name;
  hipModule_t module;
  void *managed_memory; /* or null. The device's symbol then points there. */
  struct symbol *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct symbol *symbols;

static hipModule_t new_module(const void *file) {
  hipModule_t module = allocate(sizeof *module);
  module->file = file;
  return module;
}

static const struct code_object *code_of(hipModule_t module, int device) {
  pthread_mutex_lock(&lock);
  struct code_object **code = &module->loaded[device];
  if (!*code) {
    *code = load_code_object(module->file, device);
    for (const struct symbol *each = symbols; each; each = each->next)
      if (each->module == module && each->managed_memory)
        *(void **)find_symbol(*code, each->name, NULL) = each->managed_memory;
  }
  pthread_mutex_unlock(&lock);
  return *code;
}

static void enter(struct symbol symbol) {
  pthread_mutex_lock(&lock);
  symbol.next = symbols;
  symbols = memcpy(allocate(sizeof symbol), &symbol, sizeof symbol);
  pthread_mutex_unlock(&lock);
}

static const struct symbol *look_up(const void *on_host) {
  pthread_mutex_lock(&lock);
  const struct symbol *symbol = symbols;
  while (symbol && symbol->on_host != on_host)
    symbol = symbol->next;
  pthread_mutex_unlock(&lock);
  return symbol;
}

const struct kernel *kernel_of(const void *host_function, int device) {
  const struct symbol *symbol = look_up(host_function);
  return symbol ? find_kernel(code_of(symbol->module, device), symbol->name) : NULL;
}

char *variable_of(const void *host_variable, int device, size_t *bytes) {
  const struct symbol *symbol = look_up(host_variable);
  return symbol ? find_symbol(code_of(symbol->module, device), symbol->name, bytes) : NULL;
}

/* No header declares the calls that the compiler makes. Their further arguments are of no use here.
 */
#pragma GCC visibility push(default)

struct fat_binary {
  uint32_t magic, version;
  const void *file;
};

hipModule_t __hipRegisterFatBinary(const struct fat_binary *binary) {
  return new_module(binary->file);
}

void __hipRegisterFunction(hipModule_t module, const void *function, const char *name) {
  enter((struct symbol){function, name, module});
}

void __hipRegisterVar(hipModule_t module, const void *variable, const char *name) {
  enter((struct symbol){variable, name, module});
}

void __hipRegisterManagedVar(hipModule_t module, void **pointer, const void *first_value,
                             const char *name, size_t bytes) {
  if (hipMallocManaged(pointer, bytes, 0) == hipSuccess)
    enter(
        (struct symbol){(const void *)pointer, name, module, memcpy(*pointer, first_value, bytes)});
}

/* The code stays loaded, since a kernel may still be running as the process exits. */
void __hipUnregisterFatBinary(hipModule_t module) {
  pthread_mutex_lock(&lock);
  for (struct symbol **link = &symbols; *link;) {
    struct symbol *symbol = *link;
    if (symbol->module != module) {
      link = &symbol->next;
      continue;
    }
    *link = symbol->next;
    free(symbol);
  }
  pthread_mutex_unlock(&lock);
}

#pragma GCC visibility pop

hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
  if (!module || !image)
    return checked(false);
  *module = new_module(image);
  code_of(*module, rsm_cpu_current_device());
  return hipSuccess;
}

hipError_t hipModuleLoad(hipModule_t *module, const char *fname) {
  struct stat status;
  const int file = fname ? open(fname, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0)
    return rsm_cpu_result(hipErrorFileNotFound);
  const void *image = fstat(file, &status) == 0
                          ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                          : MAP_FAILED;
  close(file);
  return checked(image != MAP_FAILED) ?: hipModuleLoadData(module, image);
}

hipError_t hipModuleUnload(hipModule_t module) {
  const bool is_valid = module;
  free(module);
  return checked(is_valid);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *dptr, size_t *bytes, hipModule_t hmod,
                              const char *name) {
  if (!hmod || !name)
    return checked(false);
  void *found = find_symbol(code_of(hmod, rsm_cpu_current_device()), name, bytes);
  if (dptr)
    *dptr = found;
  return rsm_cpu_result(found ? hipSuccess : hipErrorNotFound);
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *kname) {
  if (!function || !module || !kname)
    return checked(false);
  *function = (hipFunction_t)find_kernel(code_of(module, rsm_cpu_current_device()), kname);
  return rsm_cpu_result(*function ? hipSuccess : hipErrorNotFound);
}
