/* Makes a collective host call succeed on every member or on none, for the interfaces that return
 * error codes of their own. A member that returned early would pair its next call with the others'
 * current call.
 *
 * The rocSHMEM calls use rsm_refuse_together (control.h) instead. They have only one error code,
 * and end the job if the members' arguments differ. */
#pragma once

#include "team/control.h"

/* Collective, in one exchange and with no allocation. `own_code` is 0 if this member's checks
 * passed, or else the interface's positive error code. `arguments` describes what must be the same
 * on all members, as a phrase that can follow "this rank gave".
 *
 * Every member gets the same result: the highest `own_code` if any is not 0, else `mismatch_code`
 * if the members' `arguments` differ, else 0. A result other than 0 leaves a reason. The reason is
 * for the members whose `own_code` is 0, since the others have already said why they failed. */
int rsm_agree(const struct rsm_call *call, const struct rsm_team *team,
              enum rsm_operation operation, int own_code, const char *arguments, int mismatch_code);
