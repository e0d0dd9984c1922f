#include "ipc/ipc.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/watchdog.h"

static_assert(sizeof(struct rsm_ipc_card) <= RSM_CARD_BYTES, "the card must fit");

struct rsm_ipc_card rsm_ipc_card_of(const struct rsm_job *job, int pe) {
  struct rsm_ipc_card card;
  memcpy(&card, job->peers[pe].card, sizeof card);
  return card;
}

static const char *why_unreachable(const struct rsm_job *job, const struct rsm_peer *peer) {
  if (peer == &job->peers[job->pe])
    return NULL;
  if (job->config.disable_ipc.value)
    return "ROCSHMEM_DISABLE_MIXED_IPC forbids mapping it";
  return rsm_same_host(&peer->host, &job->peers[job->pe].host)
             ? NULL
             : "it is on another host, or in another network namespace";
}

static int prepare(const struct rsm_caller *caller, unsigned char *card) {
  struct rsm_job *job = caller->job;
  struct rsm_ipc_card own = {0};
  struct rsm_ipc *ipc = job->transport_state = rsm_allocate(1, sizeof *ipc);
  ipc->mailboxes =
      (struct rsm_channel **)rsm_allocate((size_t)job->n_pes, sizeof(struct rsm_channel *));
  ipc->attached = rsm_allocate((size_t)job->n_pes, sizeof *ipc->attached);
  ipc->socket = rsm_ipc_open_socket(&own);
  ipc->mailbox_file = rsm_ipc_create_mailbox(job);
  if (ipc->socket < 0 || ipc->mailbox_file < 0)
    return RSM_REFUSE(caller->name,
                      "cannot open a socket and a memory file: %m. Raise `ulimit -n`.");
  memcpy(own.memory_handle, job->memory.handle, sizeof own.memory_handle);
  memcpy(card, &own, sizeof own);
  return 0;
}

/* Keeps one pass of files from running into the next. */
static void await_everyone(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  struct rsm_letter letter = {0};
  int channel = rsm_meeting_channel(job);
  for (int pe = 0; pe < job->n_pes; ++pe)
    rsm_ipc_post(job, channel, pe, channel, &letter);
  for (int pe = 0; pe < job->n_pes; ++pe)
    for (struct rsm_waiter waiter = {0}; !rsm_ipc_collect(job, channel, pe, &letter);)
      rsm_pause(caller, &waiter, rsm_describe(RSM_AWAITS_MEMBER, pe, job->n_pes, 0));
}

static int attach(const struct rsm_caller *caller, int pe, int file) {
  struct rsm_job *job = caller->job;
  struct rsm_shared_memory memory = {.bytes = job->memory.bytes, .file = file};
  memcpy(memory.handle, rsm_ipc_card_of(job, pe).memory_handle, sizeof memory.handle);
  hipError_t error = rsm_shared_attach(&memory);
  if (error != hipSuccess)
    return RSM_REFUSE(caller->name,
                      "cannot map the heap of PE %d (device %s) from device %s: %s. Check that the "
                      "two can reach each other, "
                      "or set ROCSHMEM_HEAP_ALLOCATOR_TYPE=host.",
                      pe, job->peers[pe].device, job->peers[job->pe].device,
                      hipGetErrorString(error));
  ((struct rsm_ipc *)job->transport_state)->attached[pe] = memory;
  job->memories[pe] = memory.base;
  return 0;
}

static void warn_of_unsafe_atomics(const struct rsm_caller *caller) {
  const struct rsm_job *job = caller->job;
  const char *own = job->peers[job->pe].device;
  for (int pe = 0; pe < job->n_pes; ++pe) {
    const char *device = job->peers[pe].device;
    if (strcmp(device, own) != 0 &&
        !rsm_atomics_reach(job->device, device,
                           (enum rsm_memory_kind)job->config.heap_allocator.value)) {
      rsm_log(RSM_WARNING, caller->name,
              "the link from device %s to PE %d's device %s carries no atomics, so atomics, signal "
              "adds and locks from both may lose updates. Puts, gets and collectives are safe.",
              own, pe, device);
      return;
    }
  }
}

static int connect_peers(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  warn_of_unsafe_atomics(caller);
  rsm_ipc_map_mailboxes(caller);
  await_everyone(caller);
  int *files = job->memory.file >= 0 ? rsm_ipc_pass_file(caller, job->memory.file) : NULL;
  int status = 0;
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (pe != job->pe)
      status |= attach(caller, pe, files ? files[pe] : -1);
  free(files);
  return status;
}

static void detach(struct rsm_job *job) {
  struct rsm_ipc *ipc = job->transport_state;
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (ipc->attached[pe].base)
      rsm_shared_release(&ipc->attached[pe]);
}

static void close_transport(struct rsm_job *job) {
  struct rsm_ipc *ipc = job->transport_state;
  rsm_ipc_unmap_mailboxes(job);
  if (ipc->mailbox_file >= 0)
    close(ipc->mailbox_file);
  if (ipc->socket >= 0)
    close(ipc->socket);
  free((void *)ipc->mailboxes);
  free(ipc->attached);
  free(ipc);
}

static void put(const struct rsm_caller *caller, struct rsm_symmetric dest, int pe,
                const void *source, struct rsm_rows rows) {
  rsm_copy_rows(caller, dest.peers[pe] + dest.offset, source, rows);
}

static void get(const struct rsm_caller *caller, void *dest, struct rsm_symmetric source, int pe,
                struct rsm_rows rows) {
  rsm_copy_rows(caller, dest, source.peers[pe] + source.offset, rows);
}

const struct rsm_transport rsm_ipc_transport = {
    .name = "ipc",
    .backend = RSM_BACKEND_IPC,
    .why_unreachable = why_unreachable,
    .prepare = prepare,
    .connect = connect_peers,
    .detach = detach,
    .close = close_transport,
    .put = put,
    .get = get,
    .post = rsm_ipc_post,
    .collect = rsm_ipc_collect,
    .clear_channel = rsm_ipc_clear_channel,
    .map_allocations = rsm_ipc_map_allocations,
    .unmap_allocations = rsm_ipc_unmap_allocations,
};
