/* A communicator's sends and receives. message_kernel.h has the protocol. */
#pragma once

#include "comm/communicator.h"

/* Every rank of a communicator of this size gets the same. */
struct rsm_mailboxes rsm_plan_mailboxes(int ranks);

/* Refuses a bad peer or buffer. */
rsm_status rsm_check_message(const struct rsm_comm *comm, const char *call_name,
                             const struct rsm_message *message, hipStream_t stream);

/* Enqueues checked messages, of which the caller fills the fields up to `sends`. Those with the
 * same peer and direction go in order. The rest progress independently, up to RSM_MESSAGES_AT_ONCE;
 * more go in batches, in an order that all ranks share. */
rsm_status rsm_comm_exchange(struct rsm_comm *comm, const char *call_name,
                             const struct rsm_message *messages, size_t count, hipStream_t stream);
