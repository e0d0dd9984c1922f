/* Compares the members' error codes and arguments in a single exchange of control messages. */
#include "team/agreement.h"

#include "base/hash.h"

int rsm_agree(const struct rsm_call *call, const struct rsm_team *team,
              enum rsm_operation operation, int own_code, const char *arguments,
              int mismatch_code) {
  uint64_t digest = 0;
  for (const char *next = arguments; *next; ++next)
    digest = rsm_hash(digest, (unsigned char)*next);
  /* A failed member sends its code negated, which is lower than any digest. */
  const struct rsm_control_message message = {
      .operation = operation, .own = own_code != 0 ? -own_code : (int64_t)(digest & INT64_MAX)};
  int64_t all[RSM_MAX_PES];
  const int64_t lowest = rsm_exchange(call, team, message, all);
  if (rsm_has_failed(call->world)) {
    rsm_set_reason("an earlier failure has stopped this job");
    return mismatch_code;
  }
  for (int rank = 0; rank < team->pes.size; ++rank) {
    if (lowest < 0 && all[rank] == lowest) {
      rsm_set_reason("the call failed on rank %d, and so fails on all. Its message says why", rank);
      return (int)-lowest;
    }
    if (lowest >= 0 && all[rank] != message.own) {
      rsm_set_reason("the ranks disagree: this rank gave %s, but rank %d did not. Make the same "
                     "calls on every rank, in the same order and with the same arguments",
                     arguments, rank);
      return mismatch_code;
    }
  }
  return 0;
}
