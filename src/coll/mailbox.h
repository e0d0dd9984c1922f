/* Each PE's mailbox is host memory, so that collective host calls need no kernel. It has a channel
 * for each team slot, and a last one for active sets. */
#pragma once

#include "core/job.h"

enum { RSM_LETTER_ARGUMENTS = 5, RSM_PARCEL_BYTES = 64 << 10 };

/* What members tell each other in a collective host call. */
struct rsm_letter {
  int64_t call;
  int64_t arguments[RSM_LETTER_ARGUMENTS]; /* which must agree */
  int64_t own;
};

static inline int rsm_team_slots(const struct rsm_job *job) {
  return RSM_FIRST_USER_SLOT + (int)job->config.max_teams.value;
}

static inline int rsm_active_set_channel(const struct rsm_job *job) { return rsm_team_slots(job); }

static inline int rsm_channels(const struct rsm_job *job) { return rsm_team_slots(job) + 1; }

size_t rsm_mailbox_bytes(const struct rsm_job *job);

/* A channel serves one thread at a time. The first ends the job if another has it. A call of
 * several steps holds its channel throughout, and each step occupies the same one again. */
void rsm_occupy_channel(const struct rsm_caller *caller, int channel);
void rsm_vacate_channel(const struct rsm_job *job, int channel);

/* Letters between two PEs on a pair of channels. Each collects one before it posts the next. */
void rsm_post(const struct rsm_caller *caller, int channel, int pe, int its_channel,
              const struct rsm_letter *letter);
bool rsm_collect(const struct rsm_job *job, int channel, int pe, struct rsm_letter *letter);
void rsm_clear_channel(const struct rsm_job *job, int channel);

/* A channel's room for data on `pe`: a pointer, or a far address. */
char *rsm_parcel(const struct rsm_job *job, int pe, int channel);
