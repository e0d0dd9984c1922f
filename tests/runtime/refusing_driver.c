/* usage: refusing_driver [export | attach | doorbells | spare_device]
 *
 * A job on one device, whose driver refuses that service to the last PE, or shows one more device.
 * Each PE puts to the next, and prints the back end and how many peers it maps. */
#include <hip/hip_runtime_api.h>
#include <rocshmem/rocshmem.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/wrap.h"
#include "platform/platform.h"

static const char *fault = "";

static long number_in(const char *variable) {
  const char *text = getenv(variable);
  return text ? strtol(text, NULL, 10) : 0;
}

static bool refuses(const char *service) {
  return strcmp(fault, service) == 0 &&
         number_in("OMPI_COMM_WORLD_RANK") == number_in("OMPI_COMM_WORLD_SIZE") - 1;
}

__typeof__(rsm_shared_export) REAL(rsm_shared_export);
__typeof__(rsm_shared_attach) REAL(rsm_shared_attach);
__typeof__(rsm_map_doorbells) REAL(rsm_map_doorbells);

hipError_t WRAPPER(rsm_shared_export)(struct rsm_shared_memory *memory) {
  return refuses("export") ? hipErrorInvalidValue : REAL(rsm_shared_export)(memory);
}

hipError_t WRAPPER(rsm_shared_attach)(struct rsm_shared_memory *memory) {
  return refuses("attach") ? hipErrorInvalidValue : REAL(rsm_shared_attach)(memory);
}

void *WRAPPER(rsm_map_doorbells)(void *page, size_t bytes) {
  return refuses("doorbells") ? NULL : REAL(rsm_map_doorbells)(page, bytes);
}

hipError_t WRAPPER(hipGetDeviceCount)(int *count) {
  *count = strcmp(fault, "spare_device") == 0 ? 2 : 1;
  return hipSuccess;
}

int main(int argc, char **argv) {
  if (argc > 1)
    fault = argv[1];
  rocshmem_init();
  const int pe = rocshmem_my_pe();
  const int n_pes = rocshmem_n_pes();
  int *word = rocshmem_calloc(1, sizeof *word);
  rocshmem_int_p(word, pe + 1, (pe + 1) % n_pes);
  rocshmem_barrier_all();
  const bool arrived = rocshmem_int_g(word, pe) == (pe + n_pes - 1) % n_pes + 1;
  int mapped = 0;
  for (int peer = 0; peer < n_pes; ++peer)
    mapped += peer != pe && rocshmem_ptr(word, peer);
  printf("%s %d\n", rocshmem_internal_traffic().commands > 0 ? "network" : "ipc", mapped);
  rocshmem_free(word);
  rocshmem_finalize();
  return arrived && hipGetLastError() == hipSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
}
