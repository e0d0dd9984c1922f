/* Staging triples the traffic in device memory. So for a large call, ranks that map each other also
 * map each other's buffers, and the world's collective runs on those. A window is one buffer of
 * each rank, mapped as one symmetric object. It stays open for later calls until any rank releases
 * its buffer. A call that fits no window is staged, so a buffer is never mapped twice. */
#include <assert.h>
#include <stdlib.h>

#include "api/gpucomm/communicator.h"
#include "comm/symmetric_regions.h"

static_assert(RSM_GA_WINDOWS < 64, "a letter carries a bit for each window");

enum { NO_WINDOW = -1, ALIGNMENT = 16 };

static struct rsm_control_message message_of(const struct rsm_ga_collective *collective) {
  return (struct rsm_control_message){RSM_OP_GPUCOMM,
                                      {collective->task.operation, (int64_t)collective->block_bytes,
                                       collective->task.reduction, collective->task.root},
                                      0};
}

/* Whether all ranks give the same. */
static bool agree(const struct rsm_ga_collective *collective, int64_t value) {
  return rsm_all_equal(&collective->call, rsm_world_team(collective->comm->world),
                       message_of(collective), value);
}

static int find_window(const gpucomm *comm, const gpudata *buffer) {
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (comm->windows[window] == buffer)
      return window;
  return NO_WINDOW;
}

static void forget_window(gpucomm *comm, int window) {
  rsm_ga_let_go(comm->windows[window]);
  comm->windows[window] = NULL;
}

/* A bit for each window in which some rank's program has released its buffer. */
static int64_t find_stale_windows(const struct rsm_ga_collective *collective) {
  const gpucomm *comm = collective->comm;
  struct rsm_control_message message = message_of(collective);
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (comm->windows[window] && comm->windows[window]->references == 0)
      message.own |= (int64_t)1 << window;
  int ranks = collective->call.world->n_pes;
  int64_t *everyones = rsm_allocate((size_t)ranks, sizeof *everyones);
  rsm_exchange(&collective->call, rsm_world_team(comm->world), message, everyones);
  int64_t stale = 0;
  for (int rank = 0; rank < ranks; ++rank)
    stale |= everyones[rank];
  free(everyones);
  return stale;
}

/* Earlier calls' kernels must end before the table of regions changes under them. */
static void await_kernels(const struct rsm_ga_collective *collective) {
  rsm_ga_finish(collective->comm->context, collective->call.name);
}

static void close_stale_windows(const struct rsm_ga_collective *collective) {
  int64_t stale = find_stale_windows(collective);
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (stale >> window & 1) {
      await_kernels(collective);
      rsm_close_region(&collective->call, window);
      forget_window(collective->comm, window);
    }
}

/* True if the ranks' buffers are one window, or now become one. */
static bool open_window(const struct rsm_ga_collective *collective, gpudata *buffer) {
  gpucomm *comm = collective->comm;
  int window = find_window(comm, buffer);
  if (!agree(collective, window))
    return false;
  if (window != NO_WINDOW || find_window(comm, NULL) == NO_WINDOW)
    return window != NO_WINDOW;
  await_kernels(collective);
  if (rsm_share_memory(&collective->call, &buffer->memory, &window) != RSM_OK) {
    comm->always_stages = true;
    return false;
  }
  ++buffer->holds;
  comm->windows[window] = buffer;
  return true;
}

/* Whether this rank's ranges suit the world's collective, at its full speed. */
static bool suits_windows(const struct rsm_ga_collective *collective) {
  if (!collective->dest.buffer) /* The world's reduction takes a dest from every rank. */
    return false;
  return collective->source.buffer->shareable && collective->dest.buffer->shareable &&
         (collective->source.offset | collective->dest.offset) % ALIGNMENT == 0;
}

bool rsm_ga_make_symmetric(const struct rsm_ga_collective *collective) {
  if (collective->comm->always_stages ||
      collective->block_bytes <= collective->call.world->heap.bytes)
    return false;
  /* A rank with a smaller count has gone on to its stream, and only a turn there can find that. */
  rsm_empty_call_on_stream(&collective->call, rsm_world_team(collective->comm->world),
                           collective->task, collective->comm->context->stream);
  close_stale_windows(collective);
  return rsm_all_fine(&collective->call, rsm_world_team(collective->comm->world),
                      message_of(collective), suits_windows(collective)) &&
         agree(collective, collective->source.buffer == collective->dest.buffer) &&
         agree(collective, (int64_t)collective->source.offset) &&
         agree(collective, (int64_t)collective->dest.offset) &&
         open_window(collective, collective->source.buffer) &&
         open_window(collective, collective->dest.buffer);
}

void rsm_ga_forget_windows(gpucomm *comm) {
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (comm->windows[window])
      forget_window(comm, window);
}
