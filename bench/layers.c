/* Times gpucomm's allreduce, and planning a composite place. Each argument is CASE:BYTES, or
 * CASE:BYTES:copy for one device copy that reads and writes as much as all ranks together must.
 * Rank 0 prints `result ARGUMENT MICROSECONDS` for each. A wrong result ends the job. */
#include <gpuarray/buffer_collectives.h>
#include <gpuarray/types.h>
#include <mpi.h>
#include <rocshmem/rocshmem_place.h>
#include <string.h>

#include "support.h"

enum { REPEATS = 7, REPEAT_MICROSECONDS = 20000, MOST_ITERATIONS = 2000 };
enum { PLANNED_PES = 8, PLANNED_PAGE_BYTES = 2 << 20 };

static int rank, ranks;
static gpucomm *comm;

#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

static _Noreturn void fail(const char *text) {
  fprintf(stderr, "bench: rank %d: not so: %s. %s\n", rank, text,
          gpucomm_error(gpucomm_context(comm)));
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  exit(EXIT_FAILURE);
}

/* Makes `iterations` calls, and waits for the last. */
typedef void loop_t(const void *work, int iterations);

/* Microseconds a call, on the slowest of `timed`. */
static double time_loop(loop_t *loop, const void *work, int iterations, MPI_Comm timed) {
  MPI_Barrier(timed);
  double start = MPI_Wtime();
  loop(work, iterations);
  double time = 1e6 * (MPI_Wtime() - start) / iterations;
  MPI_Allreduce(MPI_IN_PLACE, &time, 1, MPI_DOUBLE, MPI_MAX, timed);
  return time;
}

static int ascending(const void *left, const void *right) {
  return (*(const double *)left > *(const double *)right) -
         (*(const double *)left < *(const double *)right);
}

static double median_time(loop_t *loop, const void *work, MPI_Comm timed) {
  loop(work, 1);
  double wanted = 1 + REPEAT_MICROSECONDS / time_loop(loop, work, 1, timed);
  double times[REPEATS];
  for (int i = 0; i < REPEATS; ++i)
    times[i] =
        time_loop(loop, work, wanted < MOST_ITERATIONS ? (int)wanted : MOST_ITERATIONS, timed);
  qsort(times, REPEATS, sizeof *times, ascending);
  return times[REPEATS / 2];
}

/* Never zero, and small enough that a sum is exact in any order. */
static float source_value(int of_rank, size_t index) {
  return (float)(1 + (index * 7 + (size_t)of_rank * 1009) % 65521);
}

static float *new_source(size_t count) {
  float *values = malloc(count * sizeof *values);
  REQUIRE(values != NULL);
  for (size_t i = 0; i < count; ++i)
    values[i] = source_value(rank, i);
  return values;
}

struct sum {
  gpudata *source, *dest;
  size_t offset, count;
};

static void sum_loop(const void *work, int iterations) {
  const struct sum *sum = work;
  for (int i = 0; i < iterations; ++i)
    REQUIRE(gpucomm_all_reduce(sum->source, sum->offset, sum->dest, sum->offset, sum->count,
                               GA_FLOAT, GA_SUM, comm) == 0);
  REQUIRE(gpudata_sync(sum->dest) == 0);
}

static void check_sum(const struct sum *sum, float *values) {
  REQUIRE(gpudata_read(values, sum->dest, sum->offset, sum->count * sizeof *values) == 0);
  for (size_t i = 0; i < sum->count; ++i) {
    float wanted = 0;
    for (int from = 0; from < ranks; ++from)
      wanted += source_value(from, i);
    REQUIRE(values[i] == wanted);
  }
}

static double time_sum(size_t bytes, size_t offset) {
  gpucontext *context = gpucomm_context(comm);
  const struct sum sum = {gpudata_alloc(context, offset + bytes, NULL, 0, NULL),
                          gpudata_alloc(context, offset + bytes, NULL, 0, NULL), offset,
                          bytes / sizeof(float)};
  float *values = new_source(sum.count);
  REQUIRE(sum.source && sum.dest && gpudata_write(sum.source, offset, values, bytes) == 0);
  REQUIRE(gpudata_memset(sum.dest, 0, 0) == 0);
  double time = median_time(sum_loop, &sum, MPI_COMM_WORLD);
  check_sum(&sum, values);
  free(values);
  gpudata_release(sum.source);
  gpudata_release(sum.dest);
  return time;
}

struct copy {
  char *source, *dest;
  size_t bytes;
};

static void copy_loop(const void *work, int iterations) {
  const struct copy *copy = work;
  for (int i = 0; i < iterations; ++i)
    CHECK_HIP(hipMemcpyAsync(copy->dest, copy->source, copy->bytes, hipMemcpyDeviceToDevice, NULL));
  CHECK_HIP(hipStreamSynchronize(NULL));
}

static double time_copy(size_t bytes_each) {
  struct copy copy = {.bytes = bytes_each * (size_t)ranks};
  size_t count = bytes_each / sizeof(float);
  float *values = new_source(count);
  CHECK_HIP(hipMalloc((void **)&copy.source, copy.bytes));
  CHECK_HIP(hipMalloc((void **)&copy.dest, copy.bytes));
  for (size_t at = 0; at < copy.bytes; at += bytes_each)
    CHECK_HIP(hipMemcpy(copy.source + at, values, bytes_each, hipMemcpyDefault));
  double time = median_time(copy_loop, &copy, MPI_COMM_SELF);
  CHECK_HIP(hipMemcpy(values, copy.dest + copy.bytes - bytes_each, bytes_each, hipMemcpyDefault));
  for (size_t i = 0; i < count; ++i)
    REQUIRE(values[i] == source_value(rank, i));
  CHECK_HIP(hipFree(copy.source));
  CHECK_HIP(hipFree(copy.dest));
  free(values);
  return time;
}

static void plan_loop(const void *partition, int iterations) {
  rocshmem_place_stats_t stats;
  for (int i = 0; i < iterations; ++i) {
    REQUIRE(rocshmem_place_plan(partition, sizeof(float), PLANNED_PAGE_BYTES, NULL, 0, &stats) ==
            0);
    REQUIRE(stats.runs > 1 && stats.pages * PLANNED_PAGE_BYTES >= stats.total_bytes);
  }
}

/* The slower of the planner's two worst cases: the finest blocks whose bytes it still counts, and
 * elements dealt one by one, which it samples. */
static double time_plan(size_t bytes) {
  const size_t dims[] = {bytes / sizeof(float), 1, 1, 1};
  const size_t grid[] = {PLANNED_PES, 1, 1, 1};
  const size_t blocks[] = {PLANNED_PAGE_BYTES / sizeof(float) / 9, 1};
  double slowest = 0;
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; ++i) {
    const rocshmem_place_spec_t spec = {ROCSHMEM_PLACE_BLOCK_CYCLIC, 0, blocks[i]};
    rocshmem_place_partition_t partition;
    REQUIRE(rocshmem_place_partition(&partition, dims, &spec, 1, grid) == 0);
    double time = median_time(plan_loop, &partition, MPI_COMM_SELF);
    slowest = time > slowest ? time : slowest;
  }
  return slowest;
}

/* Rank 0 copies and plans alone. */
static double measure(const char *request) {
  char name[64] = "";
  size_t bytes = 0;
  int length = 0;
  REQUIRE(sscanf(request, "%63[^:]:%zu%n", name, &bytes, &length) == 2 && bytes >= sizeof(float));
  if (strcmp(request + length, ":copy") == 0)
    return rank == 0 ? time_copy(bytes) : 0;
  if (strcmp(name, "place_plan") == 0)
    return rank == 0 ? time_plan(bytes) : 0;
  /* Offsets that differ between the ranks make a call of any size go through staging. */
  if (strcmp(name, "gpucomm_all_reduce_staged") == 0)
    return time_sum(bytes, (size_t)rank * 256);
  REQUIRE(strcmp(name, "gpucomm_all_reduce") == 0);
  return time_sum(bytes, 0);
}

static void join(void) {
  int device = 0;
  choose_gpu(local_rank());
  CHECK_HIP(hipGetDevice(&device));
  gpucontext_props *props = NULL;
  gpucontext *context = NULL;
  REQUIRE(gpucontext_props_new(&props) == 0 && gpucontext_props_cuda_dev(props, device) == 0);
  REQUIRE(gpucontext_init(&context, "hip", props) == 0);
  gpucommCliqueId id;
  REQUIRE(rank != 0 || gpucomm_gen_clique_id(context, &id) == 0);
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  REQUIRE(gpucomm_new(&comm, context, id, ranks, rank) == 0);
  gpucontext_deref(context);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  join();
  for (int i = 1; i < argc; ++i) {
    double time = measure(argv[i]);
    if (rank == 0)
      printf("result %s %.3f\n", argv[i], time);
    fflush(stdout);
    MPI_Barrier(MPI_COMM_WORLD);
  }
  gpucomm_free(comm);
  MPI_Finalize();
  return EXIT_SUCCESS;
}
