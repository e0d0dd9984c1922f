/* The IPC transport on the host: PEs of one host map each other's memory. */
#pragma once

#include "core/transport.h"

extern const struct rsm_transport rsm_ipc_transport;

struct rsm_ipc_card {
  char socket_name[8]; /* abstract, and so in no file system */
  uint32_t socket_name_bytes;
  unsigned char memory_handle[RSM_MEMORY_HANDLE_BYTES];
};

struct rsm_ipc {
  int socket;
  int mailbox_file;
  struct rsm_channel **mailboxes;     /* by PE */
  struct rsm_shared_memory *attached; /* by PE */
};

struct rsm_ipc_card rsm_ipc_card_of(const struct rsm_job *job, int pe);

/* files.c. Passing is collective, and gives each other PE's file, or -1 for the caller. */
int rsm_ipc_open_socket(struct rsm_ipc_card *card);
int *rsm_ipc_pass_file(const struct rsm_caller *caller, int file);

/* mailbox.c */
int rsm_ipc_create_mailbox(const struct rsm_job *job);
void rsm_ipc_map_mailboxes(const struct rsm_caller *caller);
void rsm_ipc_unmap_mailboxes(struct rsm_job *job);
void rsm_ipc_post(struct rsm_job *job, int channel, int pe, int its_channel,
                  const struct rsm_letter *letter);
bool rsm_ipc_collect(struct rsm_job *job, int channel, int pe, struct rsm_letter *letter);
void rsm_ipc_clear_channel(struct rsm_job *job, int channel);

/* allocations.c */
void *rsm_ipc_map_allocations(const struct rsm_caller *caller, hipMemGenericAllocationHandle_t own,
                              int file, size_t bytes, char **bases);
void rsm_ipc_unmap_allocations(struct rsm_job *job, void *mapping);
