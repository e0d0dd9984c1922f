/* A job in plain C, with no MPI and no launcher. The parent forks the PEs and hands each the same
 * unique id through a pipe; any other way to pass 128 bytes would do.
 *
 *   rocshmem-cc unique_id.c -o unique_id && ./unique_id 4
 */
#define _POSIX_C_SOURCE 200809L

#include <rocshmem/rocshmem.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

enum { MOST_PES = 64 };

/* Every PE adds to a counter on PE 0, and then reads the total. */
static int run_pe(int me, int pes, int id_pipe) {
  rocshmem_uniqueid_t id;
  if (read(id_pipe, &id, sizeof id) != (ssize_t)sizeof id)
    return EXIT_FAILURE;
  choose_gpu(me);
  rocshmem_init_attr_t attr;
  if (rocshmem_set_attr_uniqueid_args(me, pes, &id, &attr) != ROCSHMEM_SUCCESS ||
      rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, &attr) != ROCSHMEM_SUCCESS)
    return EXIT_FAILURE;

  int *counter = rocshmem_calloc(1, sizeof *counter);
  rocshmem_int_atomic_add(counter, me + 1, 0);
  rocshmem_barrier_all();
  const int total = rocshmem_int_g(counter, 0);

  rocshmem_free(counter);
  rocshmem_finalize();
  return report(me, "the sum on PE 0", total, pes * (pes + 1) / 2);
}

/* The id names a rendezvous in this process, which must live until all PEs have joined. */
static int send_id(int pes, int id_pipe) {
  rocshmem_uniqueid_t id;
  if (rocshmem_get_uniqueid(&id) != ROCSHMEM_SUCCESS)
    return EXIT_FAILURE;
  for (int pe = 0; pe < pes; ++pe)
    if (write(id_pipe, &id, sizeof id) != (ssize_t)sizeof id)
      return EXIT_FAILURE;
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  char *rest = "";
  const long pes = argc > 1 ? strtol(argv[1], &rest, 10) : 2;
  if (argc > 2 || *rest != '\0' || pes < 1 || pes > MOST_PES) {
    fprintf(stderr, "usage: unique_id [PES], with 1 to %d PEs (default 2)\n", MOST_PES);
    return 2;
  }

  /* Fork first: neither a GPU runtime nor the thread behind an id survives a fork. */
  int ends[2];
  if (pipe(ends) != 0) {
    perror("unique_id: pipe");
    return EXIT_FAILURE;
  }
  for (int pe = 0; pe < pes; ++pe) {
    const pid_t child = fork();
    if (child < 0) {
      perror("unique_id: fork");
      return EXIT_FAILURE;
    }
    if (child == 0) {
      close(ends[1]);
      return run_pe(pe, (int)pes, ends[0]);
    }
  }

  int result = send_id((int)pes, ends[1]);
  close(ends[1]);
  for (int status = 0; wait(&status) > 0;)
    if (status != 0)
      result = EXIT_FAILURE;
  return result;
}
