/* Puts problems into words, whether a kernel or a host call met them. */
#pragma once

#include "world/world.h"

/* Succeeds for no problem. Otherwise it prints the problem, and then fails or ends the job, as the
 * call allows. */
rsm_status rsm_reject(const struct rsm_call *call, struct rsm_problem problem);

/* Ends the job unless `condition` holds. */
void rsm_require(const struct rsm_call *call, bool condition, struct rsm_problem problem);

struct rsm_text rsm_problem_text(const struct rsm_world *world, struct rsm_problem problem);
