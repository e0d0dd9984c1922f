/* The baseline for small puts: Open MPI's OpenSHMEM, at the best of its ways to send 8 bytes. */
#include <math.h>
#include <shmem.h>
#include <stdbool.h>

#include "measure.h"

static int wrong; /* symmetric */

static double send_all(uint64_t *dest, const uint64_t *source, bool by_value, unsigned window) {
  const double start = microseconds();
  for (unsigned i = 0; i < SCATTERED_WORDS; ++i) {
    if (by_value)
      shmem_uint64_p(&dest[SCATTER(i)], source[i], 1);
    else
      shmem_putmem_nbi(&dest[SCATTER(i)], &source[i], sizeof *source, 1);
    if ((i + 1) % window == 0)
      shmem_quiet();
  }
  return (microseconds() - start) / SCATTERED_WORDS;
}

int main(int argc, char **argv) {
  shmem_init();
  uint64_t *source = shmem_malloc(SCATTERED_WORDS * sizeof *source);
  uint64_t *dest = shmem_malloc(SCATTERED_WORDS * sizeof *dest);
  double best = INFINITY;
  int turn = 0;
  for (int way = 0; way < 4; ++way) {
    double times[1 + REPEATS] = {0};
    for (int repeat = 0; repeat <= REPEATS; ++repeat, ++turn) {
      for (size_t i = 0; i < SCATTERED_WORDS; ++i)
        source[i] = word_for(turn, i);
      shmem_barrier_all();
      if (shmem_my_pe() == 0)
        times[repeat] = send_all(dest, source, way % 2, way < 2 ? 1024 : SCATTERED_WORDS);
      shmem_barrier_all();
      for (unsigned i = 0; shmem_my_pe() == 1 && i < SCATTERED_WORDS; ++i)
        wrong |= dest[SCATTER(i)] != source[i];
    }
    const double time = median_after_warm_up(times);
    best = time < best ? time : best;
  }
  shmem_barrier_all();
  const int status = shmem_int_g(&wrong, 1);
  if (shmem_my_pe() == 0 && status == 0 && argc == 2)
    print_result(argv[1], best);
  shmem_finalize();
  return status;
}
