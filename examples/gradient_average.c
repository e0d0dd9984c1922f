/* Fits a line by gradient descent. Each rank has its own share of the samples, and gpucomm averages
 * the ranks' gradients. MPI only carries the id; any other way to pass 128 bytes would do.
 *
 *   rocshmem-cc gradient_average.c -o gradient_average && mpirun -np 4 ./gradient_average
 */
#include <gpuarray/buffer_collectives.h>
#include <gpuarray/error.h>
#include <gpuarray/types.h>
#include <mpi.h>

#include "support.h"

enum { SAMPLES = 840, STEPS = 40 };
enum { SLOPE, INTERCEPT, WEIGHTS };

static const float true_weights[WEIGHTS] = {3, -2};

static gpucontext *context;

static void check(int status) {
  if (status != GA_NO_ERROR) {
    fprintf(stderr, "%s: %s\n", gpuarray_error_str(status), gpucontext_error(context, status));
    exit(EXIT_FAILURE);
  }
}

static gpucomm *join(int rank, int ranks) {
  int gpus = 0;
  CHECK_HIP(hipGetDeviceCount(&gpus));
  gpucontext_props *props = NULL;
  check(gpucontext_props_new(&props));
  check(gpucontext_props_cuda_dev(props, local_rank() % gpus));
  check(gpucontext_init(&context, "hip", props));

  gpucommCliqueId id;
  if (rank == 0)
    check(gpucomm_gen_clique_id(context, &id));
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD);
  gpucomm *comm = NULL;
  check(gpucomm_new(&comm, context, id, ranks, rank));
  return comm;
}

/* Adds up the squared error's gradient over this rank's stretch of x from -1 to 1. */
static void find_gradient(float gradient[WEIGHTS], const float weights[WEIGHTS], int rank,
                          int ranks) {
  gradient[SLOPE] = gradient[INTERCEPT] = 0;
  for (int i = rank * SAMPLES / ranks; i < (rank + 1) * SAMPLES / ranks; ++i) {
    float x = 2.0F * (float)i / SAMPLES - 1;
    float y = true_weights[SLOPE] * x + true_weights[INTERCEPT];
    float error = weights[SLOPE] * x + weights[INTERCEPT] - y;
    gradient[SLOPE] += error * x;
    gradient[INTERCEPT] += error;
  }
}

int main(int argc, char **argv) {
  int rank;
  int ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  gpucomm *comm = join(rank, ranks);

  float weights[WEIGHTS] = {0};
  float gradient[WEIGHTS];
  int status = GA_NO_ERROR;
  gpudata *buffer = gpudata_alloc(context, sizeof gradient, NULL, GA_BUFFER_DEV, &status);
  check(status);
  for (int step = 0; step < STEPS; ++step) {
    find_gradient(gradient, weights, rank, ranks);
    check(gpudata_write(buffer, 0, gradient, sizeof gradient));
    check(gpucomm_all_reduce(buffer, 0, buffer, 0, WEIGHTS, GA_FLOAT, GA_SUM, comm));
    check(gpudata_read(gradient, buffer, 0, sizeof gradient)); /* Waits for the sum. */
    for (int i = 0; i < WEIGHTS; ++i)
      weights[i] -= gradient[i] / SAMPLES;
  }

  gpudata_release(buffer);
  gpucomm_free(comm);
  gpucontext_deref(context);
  MPI_Finalize();
  int found = 0;
  for (int i = 0; i < WEIGHTS; ++i)
    found += weights[i] > true_weights[i] - 0.001F && weights[i] < true_weights[i] + 0.001F;
  return report(rank, "weights within 0.001 of the line's", found, WEIGHTS);
}
