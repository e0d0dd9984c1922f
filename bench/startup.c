/* What it costs to start a job. Rank 0 prints a line of CSV, with the most that any PE took:
 * pes,init_ms,finalize_ms,memory_kib,files. MPI's own start is not counted. The memory is what has
 * become resident, with a shared page divided among those that have touched it. */
#include <dirent.h>
#include <mpi.h>
#include <rocshmem/rocshmem.h>
#include <string.h>

#include "support.h"

enum { INIT_MS, FINALIZE_MS, MEMORY_KIB, FILES, FIGURES };

static double resident_kib(void) {
  FILE *file = fopen("/proc/self/smaps_rollup", "r");
  char line[128];
  double kib = 0;
  while (file && fgets(line, sizeof line, file))
    if (strncmp(line, "Pss:", 4) == 0)
      kib = strtod(line + 4, NULL);
  if (file)
    fclose(file);
  return kib;
}

static double open_files(void) {
  DIR *folder = opendir("/proc/self/fd");
  int count = 0;
  while (folder && readdir(folder))
    ++count;
  if (folder)
    closedir(folder);
  return count;
}

static double time_ms(void (*call)(void)) {
  MPI_Barrier(MPI_COMM_WORLD);
  const double start = MPI_Wtime();
  call();
  return 1e3 * (MPI_Wtime() - start);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  choose_gpu(local_rank());
  MPI_Barrier(MPI_COMM_WORLD);
  double figures[FIGURES] = {[MEMORY_KIB] = -resident_kib(), [FILES] = -open_files()};
  figures[INIT_MS] = time_ms(rocshmem_init);
  const int pe = rocshmem_my_pe();
  const int n_pes = rocshmem_n_pes();
  /* A first collective touches each peer's flags. */
  rocshmem_barrier_all_on_stream(NULL);
  CHECK_HIP(hipDeviceSynchronize());
  figures[MEMORY_KIB] += resident_kib();
  figures[FILES] += open_files();
  figures[FINALIZE_MS] = time_ms(rocshmem_finalize);

  MPI_Allreduce(MPI_IN_PLACE, figures, FIGURES, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  if (pe == 0)
    printf("%d,%.0f,%.0f,%.0f,%.0f\n", n_pes, figures[INIT_MS], figures[FINALIZE_MS],
           figures[MEMORY_KIB], figures[FILES]);
  return MPI_Finalize();
}
