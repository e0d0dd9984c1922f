/* Sends, relays and answers pings. */
#include "world/liveness.h"

#include "world/world.h"

enum { NO_PING, PING_TO_SEND, PING_SENT };

/* How long an answer counts as proof that a PE runs. Callers ask more often than that. */
enum { ANSWER_VALID_MS = 1500 };

bool rsm_has_departed(const struct rsm_world *world, int pe) {
  return world->liveness.departed[pe];
}

bool rsm_may_be_paused(struct rsm_world *world, int pe) {
  struct rsm_liveness *liveness = &world->liveness;
  if (pe == world->pe || !liveness->can_ping)
    return false;
  if (atomic_compare_exchange_strong(&liveness->pings[pe], &(uint8_t){NO_PING}, PING_TO_SEND))
    liveness->has_pings_to_send = true;
  return rsm_now_ms() - liveness->answered_at[pe] > ANSWER_VALID_MS;
}

void rsm_liveness_note_departure(struct rsm_world *world, int pe) {
  world->liveness.departed[pe] = true;
  /* If that PE was the root, the pings that it had not relayed are lost, so allow new ones. */
  for (int other = 0; other < world->n_pes; ++other)
    world->liveness.pings[other] = NO_PING;
}

/* Sends a notice one hop nearer to the PE in its `value`. */
static void forward(struct rsm_links *links, const struct rsm_notice *notice) {
  rsm_links_send(links, links->root == links->pe ? notice->value : links->root, notice);
}

/* Records or forwards the answer of PE `from` to the ping that PE `to` sent. */
static void route_answer(struct rsm_world *world, int kind, int from, int to) {
  if (to != world->pe) {
    forward(&world->links, &(struct rsm_notice){.kind = kind, .pe = from, .value = to});
    return;
  }
  world->liveness.is_stuck[from] = kind == RSM_NOTICE_STUCK;
  world->liveness.answered_at[from] = rsm_now_ms();
  world->liveness.pings[from] = NO_PING;
}

static void route_ping(struct rsm_world *world, const struct rsm_notice *ping) {
  /* The root would not see the death of a PE that it has no link to. It answers for such a PE, so
   * that the sender does not take it for paused and wait for ever. */
  if (world->links.root == world->pe && world->links.sockets[ping->value].fd < 0)
    route_answer(world, RSM_NOTICE_RUNNING, ping->value, ping->pe);
  else
    forward(&world->links, ping);
}

void rsm_liveness_send_pings(struct rsm_world *world) {
  struct rsm_liveness *liveness = &world->liveness;
  liveness->can_ping =
      world->links.root == world->pe || world->links.sockets[world->links.root].fd >= 0;
  if (!atomic_exchange(&liveness->has_pings_to_send, false))
    return;
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (atomic_compare_exchange_strong(&liveness->pings[pe], &(uint8_t){PING_TO_SEND}, PING_SENT))
      route_ping(world,
                 &(struct rsm_notice){.kind = RSM_NOTICE_PING, .pe = world->pe, .value = pe});
}

void rsm_liveness_receive(struct rsm_world *world, const struct rsm_notice *notice, bool is_stuck) {
  if (notice->value < 0 || notice->value >= world->n_pes)
    return;
  if (notice->kind != RSM_NOTICE_PING)
    route_answer(world, notice->kind, notice->pe, notice->value);
  else if (notice->value == world->pe)
    route_answer(world, is_stuck ? RSM_NOTICE_STUCK : RSM_NOTICE_RUNNING, world->pe, notice->pe);
  else
    route_ping(world, notice);
}
