/* What a float sum on a stream makes the software NIC's ports carry. For each size in its
 * arguments, PE 0 prints `result SIZE BYTES/REQUESTS/ROUNDS`, each the most of any port. */
#include <dlfcn.h>
#include <inttypes.h>
#include <mpi.h>
#include <rocshmem/rocshmem.h>
#include <stdbool.h>
#include <sys/param.h>

#include "softnic/nic/counts.h"
#include "support.h"

/* MPI's barriers do not take the NIC. */
static unsigned count_ports(struct softnic_counts counts[SOFTNIC_MOST_PORTS]) {
  softnic_count_ports_function *count;
  *(void **)&count = dlsym(RTLD_DEFAULT, "softnic_count_ports");
  CHECK_HIP(hipDeviceSynchronize());
  rocshmem_quiet();
  MPI_Barrier(MPI_COMM_WORLD);
  const unsigned ports = count ? count(counts) : 0;
  MPI_Barrier(MPI_COMM_WORLD);
  return ports;
}

static bool measure(const char *size) {
  static struct softnic_counts before[SOFTNIC_MOST_PORTS], after[SOFTNIC_MOST_PORTS];
  const size_t count = strtoull(size, NULL, 10) / sizeof(float);
  float *numbers = rocshmem_malloc(count * sizeof *numbers);
  float *copy = malloc(count * sizeof *copy);
  bool right = numbers && copy;
  for (size_t i = 0; right && i < count; ++i)
    copy[i] = 1;
  unsigned ports = 0;
  if (right) {
    CHECK_HIP(hipMemcpy(numbers, copy, count * sizeof *copy, hipMemcpyDefault));
    for (int call = 0; call < 2; ++call) { /* The first may open the team's scratch. */
      count_ports(before);
      rocshmem_float_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, numbers, numbers, (int)count, NULL);
    }
    ports = count_ports(after);
    CHECK_HIP(hipMemcpy(copy, numbers, count * sizeof *copy, hipMemcpyDefault));
  }
  for (size_t i = 0; right && i < count; ++i)
    right = copy[i] == (float)(rocshmem_n_pes() * rocshmem_n_pes());
  struct softnic_counts most = {0};
  for (unsigned port = 0; port < ports; ++port) {
    most.bytes = MAX(most.bytes, after[port].bytes - before[port].bytes);
    most.requests = MAX(most.requests, after[port].requests - before[port].requests);
    most.rounds = MAX(most.rounds, after[port].rounds - before[port].rounds);
  }
  if (right && ports > 0 && rocshmem_my_pe() == 0)
    printf("result %s %" PRIu64 "/%" PRIu64 "/%" PRIu64 "\n", size, most.bytes, most.requests,
           most.rounds);
  free(copy);
  rocshmem_free(numbers);
  return right && ports > 0;
}

int main(int argc, char **argv) {
  MPI_Init(NULL, NULL);
  choose_gpu(local_rank());
  rocshmem_init();
  bool right = true;
  for (int i = 1; i < argc; ++i)
    right &= measure(argv[i]);
  if (!right)
    fprintf(stderr, "bench: a wrong sum, no memory, or no software NIC\n");
  rocshmem_finalize();
  MPI_Finalize();
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
