/* A roll call finds out what every PE waits for. Each PE's long waits answer in its reports. It
 * tells the hub which teams' collectives it waits in, and learns who else does: the other members
 * have not arrived. That holds for every algorithm and back end, and costs a collective nothing. */
#pragma once

#include "core/job.h"

/* A later one overrules an earlier. */
enum rsm_roll_purpose {
  RSM_NO_ROLL_CALL,
  RSM_ROLL_FOR_WARNING, /* only a PE that `warns` prints its waits */
  RSM_ROLL_FOR_STATUS,
  RSM_ROLL_FOR_ENDING,
};

/* It belongs to the watchdog's thread. */
struct rsm_roll {
  enum rsm_roll_purpose purpose;
  bool warns;
  int64_t started_at;
  bool has_told;                 /* this PE's attendance */
  int others_done;               /* of the PEs that it is linked to */
  uint8_t done[RSM_MAX_PES / 8]; /* a bit for each of those */
  struct rsm_notice *teams;      /* the attendance of each, as far as it is known */
  int team_count;
};

void rsm_roll_start(struct rsm_job *job, struct rsm_roll *roll, enum rsm_roll_purpose purpose);

/* Passes over a notice that is not about a roll call. */
void rsm_roll_hear(struct rsm_job *job, struct rsm_roll *roll, const struct rsm_notice *notice);

/* Moves a roll call on. True when it is time for rsm_roll_finish, which prints. */
bool rsm_roll_advance(struct rsm_job *job, struct rsm_roll *roll);
void rsm_roll_finish(struct rsm_job *job, struct rsm_roll *roll);
