/* Point-to-point calls on a stream. */
#pragma once

#include "rma/host.h"

/* Enqueues `task`, whose `call` need not be filled. The kernel checks it. */
void rsm_rma_on_stream(const struct rsm_call *call, struct rsm_rma_task task, hipStream_t stream);
