/* A C program that needs no kernel compiler. */
#include <rocshmem/rocshmem.h>
#include <stdio.h>

int main(void) {
  rocshmem_init();
  printf("PE %d of %d\n", rocshmem_my_pe(), rocshmem_n_pes());
  rocshmem_finalize();
  return 0;
}
