/* Turns a struct rsm_problem, from a kernel or a host call, into a message. */
#pragma once

#include "world/world.h"

/* For bad input to a call that has no status. It ends the job, unless the thread raises its errors.
 */
#define RSM_REFUSE_OR_END(call, ...)                           \
  (rsm_raises_errors() ? RSM_REFUSE((call)->name, __VA_ARGS__) \
                       : (rsm_fail((call)->world, (call)->name, __VA_ARGS__), RSM_FAILED))

/* Succeeds for no problem. Otherwise it prints the problem, and then fails if the call can
 * return a status, or else ends the job. */
rsm_status rsm_reject(const struct rsm_call *call, struct rsm_problem problem);

/* Succeeds if `condition` holds. Otherwise it is RSM_REFUSE_OR_END with the problem's message. */
rsm_status rsm_require(const struct rsm_call *call, bool condition, struct rsm_problem problem);

/* Gives whole sentences for an error, and for a wait a phrase that follows "has waited for". */
struct rsm_text rsm_problem_text(const struct rsm_world *world, struct rsm_problem problem);

/* A format that takes this PE's signature text, another PE, and that PE's signature text. */
#define RSM_DISAGREEMENT                                                              \
  "the PEs disagree: this PE called %s, but PE %d called %s. All must make the same " \
  "collective calls, in the same order, with equal arguments."

const char *rsm_operation_name(int operation);

/* Such as "reduce (sum) of 16 floats". `count` is the number of elements in a block. */
struct rsm_text rsm_signature_text(struct rsm_collective_descriptor descriptor, int64_t count);
