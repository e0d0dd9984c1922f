/* Puts problems into words, whether a kernel or a host call met them. */
#pragma once

#include "world/world.h"

/* Gives 0 for no problem. Otherwise it prints the problem, and then gives ROCSHMEM_ERROR or ends
 * the job, as the call allows. */
int rsm_reject(const struct rsm_call *call, struct rsm_problem problem);

/* Ends the job unless `condition` holds. */
void rsm_require(const struct rsm_call *call, bool condition, struct rsm_problem problem);

struct rsm_reason rsm_problem_text(const struct rsm_world *world, struct rsm_problem problem);
