/* Runs a large collective on the program's own buffers, since the way through scratch more than
 * doubles the traffic in device memory. A window is one buffer of each rank, which all ranks map as
 * one region of the world. It needs ranks that all map each other.
 *
 *   region slot   rank 0     rank 1     rank 2
 *        0        buffer a   buffer p   buffer x    a call on (a, p, x) runs without copies
 *        1        buffer b   buffer q   buffer y    a call on (a, q, x) goes through scratch
 *        2        free       free       free        a call on three new buffers opens this window
 *
 * In a call whose block is larger than the scratch, the ranks take these steps on the host:
 *
 *   1. Close each window in which any rank's program has released its buffer.
 *   2. Check that the buffers are shareable, and that all ranks gave the same aligned offsets.
 *   3. Find or open a window for the source, and then for the dest.
 *
 * If step 2 or 3 fails, the call goes through scratch. A buffer is never in two of a communicator's
 * windows. */
#include <assert.h>

#include "api/gpucomm/objects.h"
#include "comm/symmetric_regions.h"

static_assert(RSM_GA_WINDOWS < 64, "a control message carries a bit for each window");

enum { NO_WINDOW = -1 };

/* Ranks that differ in these arguments end the job. */
static struct rsm_control_message message_of(const struct rsm_ga_collective *collective) {
  return (struct rsm_control_message){RSM_OP_GPUCOMM,
                                      {collective->task.operation, (int64_t)collective->block_bytes,
                                       collective->task.reduction, collective->task.root},
                                      0};
}

static bool all_equal(const struct rsm_ga_collective *collective, int64_t value) {
  return rsm_all_equal(&collective->call, collective->team, message_of(collective), value);
}

/* A null `buffer` finds a free slot. */
static int find_window(const gpucomm *comm, const gpudata *buffer) {
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (comm->windows[window] == buffer)
      return window;
  return NO_WINDOW;
}

static void drop_window(gpucomm *comm, int window) {
  rsm_ga_drop_hold(comm->windows[window]);
  comm->windows[window] = NULL;
}

/* Collective. Gives a bit for each window in which some rank's program has released its buffer. */
static int64_t find_stale_windows(const struct rsm_ga_collective *collective) {
  const gpucomm *comm = collective->comm;
  struct rsm_control_message message = message_of(collective);
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (comm->windows[window] && comm->windows[window]->references == 0)
      message.own |= (int64_t)1 << window;
  int64_t all[RSM_MAX_PES];
  rsm_exchange(&collective->call, collective->team, message, all);
  int64_t stale = 0;
  for (int rank = 0; rank < comm->base.world->n_pes; ++rank)
    stale |= all[rank];
  return stale;
}

/* The kernels of earlier calls read the table of regions, so they must end before it changes. */
static void await_kernels(const struct rsm_ga_collective *collective) {
  rsm_ga_synchronize(collective->comm->context, collective->call.name);
}

static void close_stale_windows(const struct rsm_ga_collective *collective) {
  int64_t stale = find_stale_windows(collective);
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (stale >> window & 1) {
      await_kernels(collective);
      rsm_close_region(&collective->call, window);
      drop_window(collective->comm, window);
    }
}

/* Collective. True if the ranks' buffers already form a window, or do so now. */
static bool open_window(const struct rsm_ga_collective *collective, gpudata *buffer) {
  gpucomm *comm = collective->comm;
  int window = find_window(comm, buffer);
  if (!all_equal(collective, window))
    return false;
  if (window != NO_WINDOW || find_window(comm, NULL) == NO_WINDOW)
    return window != NO_WINDOW;
  await_kernels(collective);
  if (rsm_share_memory(&collective->call, &buffer->memory, &window) != RSM_OK) {
    comm->has_no_windows = true;
    return false;
  }
  ++buffer->holds;
  comm->windows[window] = buffer;
  return true;
}

/* Whether the world's collective can run on this rank's ranges, and at its full speed. */
static bool suits_windows(const struct rsm_ga_collective *collective) {
  if (!collective->dest.buffer) /* A direct rooted reduction needs a dest on every rank. */
    return false;
  return collective->source.buffer->shareable && collective->dest.buffer->shareable &&
         (collective->source.offset | collective->dest.offset) % RSM_GA_ALIGNMENT == 0;
}

void rsm_ga_map_buffers(const struct rsm_ga_collective *collective) {
  if (collective->comm->has_no_windows ||
      collective->block_bytes <= collective->comm->context->staging_bytes)
    return;
  /* A rank that wrongly gave a small count has launched its call, and will never join the exchanges
   * below. An empty call on the stream meets that rank's call, and reports the mismatch. */
  rsm_empty_call_on_stream(&collective->call, collective->team, collective->task,
                           collective->comm->context->stream);
  close_stale_windows(collective);
  if (rsm_all_fine(&collective->call, collective->team, message_of(collective),
                   suits_windows(collective)) &&
      all_equal(collective, collective->source.buffer == collective->dest.buffer) &&
      all_equal(collective, (int64_t)collective->source.offset) &&
      all_equal(collective, (int64_t)collective->dest.offset) &&
      open_window(collective, collective->source.buffer))
    open_window(collective, collective->dest.buffer);
}

void rsm_ga_drop_windows(gpucomm *comm) {
  for (int window = 0; window < RSM_GA_WINDOWS; ++window)
    if (comm->windows[window])
      drop_window(comm, window);
}
