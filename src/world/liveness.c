#include "world/liveness.h"

#include "world/job.h"

enum { NO_PING, PING_TO_SEND, PING_SENT };

/* How long an answer vouches for a PE. Callers ask more often than that. */
enum { LATELY_MS = 1500 };

bool rsm_has_departed(const struct rsm_job *job, int pe) { return job->presence.departed[pe]; }

bool rsm_may_be_paused(struct rsm_job *job, int pe) {
  struct rsm_presence *presence = &job->presence;
  if (pe == job->pe || !presence->can_ask)
    return false;
  if (atomic_compare_exchange_strong(&presence->pings[pe], &(uint8_t){NO_PING}, PING_TO_SEND))
    presence->has_pings_to_send = true;
  return rsm_now_ms() - presence->answered_at[pe] > LATELY_MS;
}

void rsm_presence_note_departure(struct rsm_job *job, int pe) {
  job->presence.departed[pe] = true;
  /* A hub that leaves takes the pings with it that it has not passed on. */
  for (int other = 0; other < job->n_pes; ++other)
    job->presence.pings[other] = NO_PING;
}

static void send_towards(struct rsm_links *links, const struct rsm_notice *notice) {
  rsm_links_tell(links, links->root == links->pe ? notice->status : links->root, notice);
}

/* Takes the answer of `from` to a ping of `to`. */
static void take_answer(struct rsm_job *job, int kind, int from, int to) {
  if (to != job->pe) {
    send_towards(&job->links, &(struct rsm_notice){.kind = kind, .pe = from, .status = to});
    return;
  }
  job->presence.is_stuck[from] = kind == RSM_NOTICE_STUCK;
  job->presence.answered_at[from] = rsm_now_ms();
  job->presence.pings[from] = NO_PING;
}

static void pass_ping_on(struct rsm_job *job, const struct rsm_notice *ping) {
  /* The hub would not see the death of a PE that it has no link to, so none must wait for that. */
  if (job->links.root == job->pe && job->links.sockets[ping->status].fd < 0)
    take_answer(job, RSM_NOTICE_RUNNING, ping->status, ping->pe);
  else
    send_towards(&job->links, ping);
}

void rsm_presence_ping(struct rsm_job *job) {
  struct rsm_presence *presence = &job->presence;
  presence->can_ask = job->links.root == job->pe || job->links.sockets[job->links.root].fd >= 0;
  if (!atomic_exchange(&presence->has_pings_to_send, false))
    return;
  for (int pe = 0; pe < job->n_pes; ++pe)
    if (atomic_compare_exchange_strong(&presence->pings[pe], &(uint8_t){PING_TO_SEND}, PING_SENT))
      pass_ping_on(job, &(struct rsm_notice){.kind = RSM_NOTICE_PING, .pe = job->pe, .status = pe});
}

void rsm_presence_hear(struct rsm_job *job, const struct rsm_notice *notice, bool is_stuck) {
  if (notice->status < 0 || notice->status >= job->n_pes)
    return;
  if (notice->kind != RSM_NOTICE_PING)
    take_answer(job, notice->kind, notice->pe, notice->status);
  else if (notice->status == job->pe)
    take_answer(job, is_stuck ? RSM_NOTICE_STUCK : RSM_NOTICE_RUNNING, job->pe, notice->pe);
  else
    pass_ping_on(job, notice);
}
