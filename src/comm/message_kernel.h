/* The kernel behind a communicator's sends and receives. Senders only push, into a mailbox in the
 * receiver's heap, so the buffers may be any memory and the peer may be on any transport.
 *
 * A rank has a mailbox for each peer and channel. A long message is cut into an equal range for
 * each channel, and a range into pieces. A flow is one direction of one channel between two ranks:
 *
 *   sender                                           receiver
 *   waits until `taken` leaves slot n % 4 free
 *   copies piece n ---------------------------> slot n % 4
 *   flags[n % 4] = n + 1, the message's size -> waits for it, and compares the size
 *                                                    copies the piece out
 *   `taken` <---------------------------------- n + 1
 *
 * A send ends when all its pieces have been taken. So a mistake shows at every size alike, and no
 * rank writes to a peer that has finished and left. A workgroup polls all its flows in turn, and
 * waits for no single one, so any grid serves any number of peers.
 *
 * tests/models/messages.pml is a model of the protocol. */
#pragma once

#include "rma/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  RSM_MAILBOX_SLOTS = 4,
  RSM_MESSAGES_AT_ONCE = 64, /* in one launch, whose arguments hold them */
  RSM_FLOWS_AT_ONCE = 256,
};

struct rsm_mailbox_head {
  /* The peer writes these. */
  uint64_t flags[RSM_MAILBOX_SLOTS];
  uint64_t taken;
  /* How many pieces the owner has sent to that peer, and received from it. */
  uint64_t sent, received;
  uint64_t unused;
};

/* The heap starts with all mailboxes' heads, by peer and then channel. Their slots follow. */
struct rsm_mailboxes {
  unsigned channels, slot_bytes;
  size_t first_slot, bytes;
};

struct rsm_message {
  char *buffer;
  size_t bytes;
  int peer;
  bool sends;
  /* Its flows, which it shares with the launch's other messages of the same peer and direction. */
  uint8_t channels;
  uint16_t first_flow;
};

struct rsm_message_task {
  struct rsm_device_call call;
  const uint8_t *has_stopped; /* see rsm_stop_mark */
  uint64_t *timeline;         /* or null; see rma/timelines.h */
  struct rsm_mailboxes mailboxes;
  unsigned count, flows;
  struct rsm_message messages[RSM_MESSAGES_AT_ONCE];
};

const void *rsm_message_kernel(void);

/* All its workgroups must be able to be resident at once. */
hipError_t rsm_launch_messages(const struct rsm_message_task *task, unsigned workgroups,
                               bool may_start_early, hipStream_t stream);

#ifdef __cplusplus
}
#endif
