/* Point-to-point calls on a stream. */
#pragma once

#include "rma/host.h"

/* Enqueues `task`, whose `call` need not be filled. The kernel checks it. */
void rsm_rma_on_stream(struct rsm_rma *rma, const struct rsm_caller *caller,
                       struct rsm_rma_task task, hipStream_t stream);
