/* A hang query has every PE print what it waits for. Any PE's watchdog can start one.
 *
 *   a PE's waits          its watchdog                  the root's watchdog
 *      |                     | <------ HANG_QUERY ------> |  relays it to all PEs
 *      | <- rsm_query_stalls |                            |
 *      | -- reports -------> |  after RSM_ANSWER_MS:      |
 *      |                     | -- ARRIVAL_SET per team -> |  merges each team's sets
 *      |                     | -- QUERY_DONE -----------> |  waits for all PEs, or 2 s
 *      |                     | <- merged ARRIVAL_SETs --- |
 *      |                     | <- QUERY_DONE ------------ |
 *      |                   prints                       prints
 *
 * A team's arrival set holds the PEs that wait in a collective on it. The other members have not
 * arrived, and are the ones to name. That works for every algorithm and transport, and costs a
 * collective nothing. */
#pragma once

#include "world/world.h"

/* A running query takes on a new purpose if that comes later in this list. */
enum rsm_hang_query_purpose {
  RSM_NO_HANG_QUERY,
  RSM_QUERY_FOR_WARNING, /* A wait has lasted long. Only PEs that have warned print. */
  RSM_QUERY_FOR_STATUS,  /* A PE has received SIGUSR1. */
  RSM_QUERY_FOR_ENDING,  /* The job ends after the query. */
};

/* This PE's part in the running query. Only the watchdog's thread uses it. */
struct rsm_hang_query {
  enum rsm_hang_query_purpose purpose;
  bool has_warned; /* This PE has printed the warning about a long wait. */
  int64_t started_at;
  bool has_answered;             /* This PE's own waits are in `teams`, and sent. */
  int others_done;               /* how many linked PEs have sent QUERY_DONE */
  uint8_t done[RSM_MAX_PES / 8]; /* a bit for each of those */
  struct rsm_notice *teams;      /* each team's arrival set, as far as it is known */
  int team_count;
};

void rsm_hang_query_start(struct rsm_world *world, struct rsm_hang_query *query,
                          enum rsm_hang_query_purpose purpose);

/* Ignores a notice that is not about a hang query. */
void rsm_hang_query_receive(struct rsm_world *world, struct rsm_hang_query *query,
                            const struct rsm_notice *notice);

/* Call this regularly. It is true when it is time for rsm_hang_query_finish, which prints. */
bool rsm_hang_query_advance(struct rsm_world *world, struct rsm_hang_query *query);
void rsm_hang_query_finish(struct rsm_world *world, struct rsm_hang_query *query);
