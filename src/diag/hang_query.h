/* A roll call finds out what every PE waits for. Each PE's long waits answer in its reports. It
 * tells the hub which teams' collectives it waits in, and learns who else does: the other members
 * have not arrived. That holds for every algorithm and back end, and costs a collective nothing. */
#pragma once

#include "world/world.h"

/* A later one overrules an earlier. */
enum rsm_hang_query_purpose {
  RSM_NO_HANG_QUERY,
  RSM_QUERY_FOR_WARNING, /* only a PE that `warns` prints its waits */
  RSM_QUERY_FOR_STATUS,
  RSM_QUERY_FOR_ENDING,
};

/* It belongs to the watchdog's thread. */
struct rsm_hang_query {
  enum rsm_hang_query_purpose purpose;
  bool warns;
  int64_t started_at;
  bool has_told;                 /* this PE's attendance */
  int others_done;               /* of the PEs that it is linked to */
  uint8_t done[RSM_MAX_PES / 8]; /* a bit for each of those */
  struct rsm_notice *teams;      /* the attendance of each, as far as it is known */
  int team_count;
};

void rsm_hang_query_start(struct rsm_world *world, struct rsm_hang_query *roll,
                          enum rsm_hang_query_purpose purpose);

/* Passes over a notice that is not about a roll call. */
void rsm_hang_query_receive(struct rsm_world *world, struct rsm_hang_query *roll,
                            const struct rsm_notice *notice);

/* Moves a roll call on. True when it is time for rsm_hang_query_finish, which prints. */
bool rsm_hang_query_advance(struct rsm_world *world, struct rsm_hang_query *roll);
void rsm_hang_query_finish(struct rsm_world *world, struct rsm_hang_query *roll);
