/* The network by itself, through UCX's tagged messages: `round_trip:BYTES` and `stream:BYTES`. */
#include <mpi.h>
#include <stdbool.h>
#include <string.h>
#include <ucp/api/ucp.h>

#include "measure.h"

enum { ROUND_TRIPS = 2000, STREAMED = 128, WINDOW = 16, MOST_ADDRESS_BYTES = 8192 };

static int rank;
static ucp_worker_h worker;
static ucp_ep_h peer;
static const ucp_request_param_t plain;

static void check(ucs_status_t status) {
  if (status != UCS_OK) {
    fprintf(stderr, "bench: UCX: %s\n", ucs_status_string(status));
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
}

static void connect_to_peer(void) {
  const ucp_params_t features = {.field_mask = UCP_PARAM_FIELD_FEATURES,
                                 .features = UCP_FEATURE_TAG};
  ucp_context_h context = NULL;
  ucp_address_t *mine = NULL;
  size_t length = 0;
  char theirs[MOST_ADDRESS_BYTES];
  check(ucp_init(&features, NULL, &context));
  check(ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker));
  check(ucp_worker_get_address(worker, &mine, &length));
  MPI_Sendrecv(mine, (int)length, MPI_BYTE, 1 - rank, 0, theirs, sizeof theirs, MPI_BYTE, 1 - rank,
               0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  const ucp_ep_params_t address = {.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS,
                                   .address = (ucp_address_t *)theirs};
  check(ucp_ep_create(worker, &address, &peer));
}

static void *start(bool sends, void *buffer, size_t bytes) {
  return sends ? ucp_tag_send_nbx(peer, buffer, bytes, 0, &plain)
               : ucp_tag_recv_nbx(worker, buffer, bytes, 0, 0, &plain);
}

static void finish(void *request) {
  if (!UCS_PTR_IS_PTR(request)) {
    check(UCS_PTR_STATUS(request));
    return;
  }
  while (ucp_request_check_status(request) == UCS_INPROGRESS)
    ucp_worker_progress(worker);
  check(ucp_request_check_status(request));
  ucp_request_free(request);
}

static double round_trip(void *buffer, size_t bytes) {
  const double begin = microseconds();
  for (int hop = 0; hop < 2 * ROUND_TRIPS; ++hop)
    finish(start(hop % 2 == rank, buffer, bytes));
  return (microseconds() - begin) / ROUND_TRIPS;
}

static double stream(void *buffer, size_t bytes) {
  void *open[WINDOW] = {0};
  char receipt = 0;
  const double begin = microseconds();
  for (int i = 0; i < STREAMED + WINDOW; ++i) {
    finish(open[i % WINDOW]);
    open[i % WINDOW] = i < STREAMED ? start(rank == 0, buffer, bytes) : NULL;
  }
  finish(start(rank == 1, &receipt, sizeof receipt));
  return (microseconds() - begin) / STREAMED;
}

static bool answer(const char *request) {
  const size_t words = strtoull(strchr(request, ':') + 1, NULL, 10) / sizeof(uint64_t);
  uint64_t *buffer = calloc(words, sizeof *buffer);
  double times[1 + REPEATS];
  bool right = true;
  for (int repeat = 0; repeat <= REPEATS; ++repeat) {
    for (size_t i = 0; rank == 0 && i < words; ++i)
      buffer[i] = word_for(repeat, i);
    MPI_Barrier(MPI_COMM_WORLD);
    times[repeat] = (request[0] == 's' ? stream : round_trip)(buffer, words * sizeof *buffer);
    for (size_t i = 0; i < words; ++i)
      right &= buffer[i] == word_for(repeat, i);
  }
  free(buffer);
  MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_C_BOOL, MPI_LAND, MPI_COMM_WORLD);
  if (rank == 0 && right)
    print_result(request, median_after_warm_up(times));
  return right;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  connect_to_peer();
  bool right = true;
  for (int i = 1; i < argc; ++i)
    right &= answer(argv[i]);
  MPI_Finalize();
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
