/* Puts operations, and what a collective's member is doing, into words. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>

#include "base/log.h"

/* A format that takes this PE's call, another PE, and its call. */
#define RSM_DISAGREEMENT                                                               \
  "the PEs disagree: this one called %s, but PE %d called %s. All must make the same " \
  "collective calls, in the same order, with equal arguments."

const char *rsm_operation_name(int operation);

/* Such as "reduce (sum) of 16 floats". `count` is a block's elements. */
struct rsm_text rsm_signature_text(struct rsm_collective_descriptor claim, int64_t count);
