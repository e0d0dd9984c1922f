/* Host letters through shared host memory, which needs neither the device nor a system call. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ipc/ipc.h"

/* What one peer sends on one channel. It can be one letter ahead, so there are two places. */
struct rsm_channel {
  struct {
    _Alignas(64) uint64_t number;
    struct rsm_letter letter;
  } places[2];
  _Alignas(64) uint64_t posted; /* to that peer, by the mailbox's owner */
};

static size_t mailbox_bytes(const struct rsm_job *job) {
  return ((size_t)rsm_meeting_channel(job) + 1) * (size_t)job->n_pes * sizeof(struct rsm_channel);
}

static struct rsm_channel *channel_at(const struct rsm_job *job, int owner, int channel,
                                      int sender) {
  return &((struct rsm_ipc *)job->transport_state)
              ->mailboxes[owner][(size_t)channel * (size_t)job->n_pes + (size_t)sender];
}

int rsm_ipc_create_mailbox(const struct rsm_job *job) {
  int file = memfd_create("rocshmem-mailbox", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, (off_t)mailbox_bytes(job)) == 0)
    return file;
  close(file);
  return -1;
}

void rsm_ipc_map_mailboxes(const struct rsm_caller *caller) {
  struct rsm_job *job = caller->job;
  struct rsm_ipc *ipc = job->transport_state;
  int *files = rsm_ipc_pass_file(caller, ipc->mailbox_file);
  files[job->pe] = ipc->mailbox_file;
  ipc->mailbox_file = -1;
  for (int pe = 0; pe < job->n_pes; ++pe) {
    ipc->mailboxes[pe] =
        mmap(NULL, mailbox_bytes(job), PROT_READ | PROT_WRITE, MAP_SHARED, files[pe], 0);
    /* Without every mailbox, the PEs have no way to agree on returning an error. */
    if (ipc->mailboxes[pe] == MAP_FAILED)
      rsm_fail(job, caller->name, "cannot map PE %d's mailbox of %zu bytes: %m. Raise `ulimit -v`.",
               pe, mailbox_bytes(job));
    close(files[pe]);
  }
  free(files);
}

void rsm_ipc_unmap_mailboxes(struct rsm_job *job) {
  struct rsm_ipc *ipc = job->transport_state;
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (ipc->mailboxes[pe])
      munmap(ipc->mailboxes[pe], mailbox_bytes(job));
}

void rsm_ipc_post(struct rsm_job *job, int channel, int pe, int its_channel,
                  const struct rsm_letter *letter) {
  uint64_t number = ++channel_at(job, job->pe, channel, pe)->posted;
  struct rsm_channel *theirs = channel_at(job, pe, its_channel, job->pe);
  theirs->places[number % 2].letter = *letter;
  /* Publishes the letter and this PE's earlier stores; pairs with the load in rsm_ipc_collect. */
  __atomic_store_n(&theirs->places[number % 2].number, number, __ATOMIC_RELEASE);
}

bool rsm_ipc_collect(struct rsm_job *job, int channel, int pe, struct rsm_letter *letter) {
  const struct rsm_channel *own = channel_at(job, job->pe, channel, pe);
  if (__atomic_load_n(&own->places[own->posted % 2].number, __ATOMIC_ACQUIRE) != own->posted)
    return false;
  *letter = own->places[own->posted % 2].letter;
  return true;
}

void rsm_ipc_clear_channel(struct rsm_job *job, int channel) {
  memset(channel_at(job, job->pe, channel, 0), 0, (size_t)job->n_pes * sizeof(struct rsm_channel));
}
