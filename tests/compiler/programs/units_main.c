/* Runs the kernels of two linked units, and of a library that it loads after init. */
#include <dlfcn.h>
#include <rocshmem/rocshmem.h>
#include <stdio.h>

void first(int *count);
void second(int *count);

int main(int argc, char **argv) {
  rocshmem_init();
  int *counts = rocshmem_calloc(3, sizeof(int));
  void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (!library)
    rocshmem_global_exit(2);
  void (*plugin)(int *) = (void (*)(int *))dlsym(library, "plugin");

  /* No host call comes between the loading and the launch. */
  first(&counts[0]);
  second(&counts[1]);
  plugin(&counts[2]);
  if (hipDeviceSynchronize() != hipSuccess)
    rocshmem_global_exit(3);
  rocshmem_barrier_all();

  /* The library must forget the unit of a plugin that is gone. */
  dlclose(library);
  int seen[3];
  rocshmem_int_get(seen, counts, 3, 0);
  printf("counts: %d %d %d\n", seen[0], seen[1], seen[2]);
  rocshmem_finalize();
  return 0;
}
