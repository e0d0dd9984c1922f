/* Stream collectives on two nodes, whose ranks are the first and the second half of the job. A
 * request is CASE:BYTES, or the same with one of these behind it:
 *
 *   :puts   the bytes that must cross, as one put from each PE to the PE of equal place
 *   :mpi    MPI's own collective, in host memory */
#include <mpi.h>
#include <rocshmem/rocshmem.h>
#include <stdbool.h>
#include <string.h>

#include "network/measure.h"
#include "support.h"

enum kind { SUM, FCOLLECT, BROADCAST };
enum way { OURS, PUTS, BY_MPI };

struct request {
  enum kind kind;
  enum way way;
  size_t count; /* of floats */
};

static int pe, pes;
static float *source, *dest;           /* on the heap */
static float *host_source, *host_dest; /* MPI's buffers, and copies of the heap's */

static float value(int from, int repeat, size_t index) {
  return (float)((index + (size_t)repeat) % 251 + (size_t)from + 1);
}

static int partner(void) { return (pe + pes / 2) % pes; }

/* The floats that one PE's link must carry. */
static size_t crossing(struct request request) {
  return request.kind == FCOLLECT ? request.count : request.count / (size_t)(pes / 2);
}

static void call(struct request request) {
  const int count = (int)request.count;
  const size_t bytes = request.count * sizeof *source;
  if (request.way == PUTS && (request.kind != BROADCAST || pe < partner()))
    rocshmem_putmem_on_stream(dest, source, crossing(request) * sizeof *source, partner(), NULL);
  else if (request.way == OURS && request.kind == SUM)
    rocshmem_float_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, dest, source, count, NULL);
  else if (request.way == OURS && request.kind == FCOLLECT)
    rocshmem_fcollectmem_on_stream(ROCSHMEM_TEAM_WORLD, dest, source, bytes, NULL);
  else if (request.way == OURS)
    rocshmem_broadcastmem_on_stream(ROCSHMEM_TEAM_WORLD, dest, source, bytes, 0, NULL);
  else if (request.way == BY_MPI && request.kind == SUM)
    MPI_Allreduce(host_source, host_dest, count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
  else if (request.way == BY_MPI && request.kind == FCOLLECT)
    MPI_Allgather(host_source, count, MPI_FLOAT, host_dest, count, MPI_FLOAT, MPI_COMM_WORLD);
  else if (request.way == BY_MPI)
    MPI_Bcast(pe == 0 ? host_source : host_dest, count, MPI_FLOAT, 0, MPI_COMM_WORLD);
}

static size_t count_results(struct request request) {
  if (request.kind == BROADCAST && request.way != OURS && pe < (request.way == PUTS ? pes / 2 : 1))
    return 0;
  if (request.way == PUTS)
    return crossing(request);
  return request.count * (request.kind == FCOLLECT ? (size_t)pes : 1);
}

static float expected(struct request request, int repeat, size_t index) {
  if (request.way == PUTS)
    return value(partner(), repeat, index);
  if (request.kind == SUM)
    return (float)pes * (value(0, repeat, index) + (float)(pes - 1) / 2);
  return value((int)(index / request.count), repeat, index % request.count);
}

static bool is_right(struct request request, int repeat) {
  const size_t count = count_results(request);
  if (request.way != BY_MPI)
    CHECK_HIP(hipMemcpy(host_dest, dest, count * sizeof *dest, hipMemcpyDefault));
  for (size_t i = 0; i < count; ++i)
    if (host_dest[i] != expected(request, repeat, i))
      return false;
  return true;
}

/* Gives the slowest PE's microseconds for one call, or 0 if a result is wrong. */
static double measure(struct request request) {
  const size_t bytes = request.count * sizeof *source;
  const int calls = bytes >= 1 << 20 ? 8 : 100;
  double times[1 + REPEATS];
  int right = true;
  for (int repeat = 0; repeat <= REPEATS; ++repeat) {
    for (size_t i = 0; i < request.count; ++i)
      host_source[i] = value(pe, repeat, i);
    CHECK_HIP(hipMemcpy(source, host_source, bytes, hipMemcpyDefault));
    rocshmem_barrier_all();
    const double begin = microseconds();
    for (int i = 0; i < calls; ++i)
      call(request);
    CHECK_HIP(hipDeviceSynchronize());
    times[repeat] = (microseconds() - begin) / calls;
    rocshmem_barrier_all();
    right &= is_right(request, repeat);
  }
  MPI_Allreduce(MPI_IN_PLACE, times, 1 + REPEATS, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  return right ? median_after_warm_up(times) : 0;
}

static struct request parse(const char *text) {
  char *way;
  const size_t bytes = strtoull(strchr(text, ':') + 1, &way, 10);
  return (struct request){strstr(text, "sum")        ? SUM
                          : strstr(text, "fcollect") ? FCOLLECT
                                                     : BROADCAST,
                          strcmp(way, ":puts") == 0  ? PUTS
                          : strcmp(way, ":mpi") == 0 ? BY_MPI
                                                     : OURS,
                          bytes / sizeof *source};
}

int main(int argc, char **argv) {
  MPI_Init(NULL, NULL);
  choose_gpu(local_rank());
  rocshmem_init();
  pe = rocshmem_my_pe();
  pes = rocshmem_n_pes();
  bool right = pes % 2 == 0;
  for (int i = 1; right && i < argc; ++i) {
    const struct request request = parse(argv[i]);
    const size_t bytes = request.count * sizeof *source;
    source = rocshmem_malloc(bytes);
    dest = rocshmem_malloc(bytes * (size_t)pes);
    host_source = malloc(bytes);
    host_dest = malloc(bytes * (size_t)pes);
    right = source && dest && host_source && host_dest && !rocshmem_ptr(dest, partner());
    const double time = right ? measure(request) : 0;
    right = time > 0;
    if (right && pe == 0)
      print_result(argv[i], time);
    free(host_dest);
    free(host_source);
    rocshmem_free(dest);
    rocshmem_free(source);
  }
  if (!right)
    fprintf(stderr, "bench: wrong data, no memory, or not two halves with a network between\n");
  rocshmem_finalize();
  MPI_Finalize();
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
