/* On cpu a module is a shared library, so its kernel is reached through a function of its own. */
#include <rocshmem/rocshmem.h>
#include <stdio.h>

int main(int argc, char **argv) {
  rocshmem_init();
  hipModule_t module;
  union {
    void *address;
    void (*call)(int *);
  } launch;
  int count = 0;
  if (argc != 2 || hipModuleLoad(&module, argv[1]) != hipSuccess ||
      rocshmem_hipmodule_init(module, NULL) != 0 ||
      hipModuleGetGlobal(&launch.address, NULL, module, "launch") != hipSuccess)
    return 1;
  launch.call(&count);
  if (hipDeviceSynchronize() != hipSuccess)
    return 1;
  printf("PE %d: the module counts %d\n", rocshmem_my_pe(), count);
  rocshmem_finalize();
  return 0;
}
