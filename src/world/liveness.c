#include "world/liveness.h"

#include "world/world.h"

enum { NO_PING, PING_TO_SEND, PING_SENT };

/* How long an answer vouches for a PE. Callers ask more often than that. */
enum { LATELY_MS = 1500 };

bool rsm_has_departed(const struct rsm_world *world, int pe) {
  return world->presence.departed[pe];
}

bool rsm_may_be_paused(struct rsm_world *world, int pe) {
  struct rsm_presence *presence = &world->presence;
  if (pe == world->pe || !presence->can_ask)
    return false;
  if (atomic_compare_exchange_strong(&presence->pings[pe], &(uint8_t){NO_PING}, PING_TO_SEND))
    presence->has_pings_to_send = true;
  return rsm_now_ms() - presence->answered_at[pe] > LATELY_MS;
}

void rsm_presence_note_departure(struct rsm_world *world, int pe) {
  world->presence.departed[pe] = true;
  /* A hub that leaves takes the pings with it that it has not passed on. */
  for (int other = 0; other < world->n_pes; ++other)
    world->presence.pings[other] = NO_PING;
}

static void send_towards(struct rsm_links *links, const struct rsm_notice *notice) {
  rsm_links_tell(links, links->root == links->pe ? notice->status : links->root, notice);
}

/* Takes the answer of `from` to a ping of `to`. */
static void take_answer(struct rsm_world *world, int kind, int from, int to) {
  if (to != world->pe) {
    send_towards(&world->links, &(struct rsm_notice){.kind = kind, .pe = from, .status = to});
    return;
  }
  world->presence.is_stuck[from] = kind == RSM_NOTICE_STUCK;
  world->presence.answered_at[from] = rsm_now_ms();
  world->presence.pings[from] = NO_PING;
}

static void pass_ping_on(struct rsm_world *world, const struct rsm_notice *ping) {
  /* The hub would not see the death of a PE that it has no link to, so none must wait for that. */
  if (world->links.root == world->pe && world->links.sockets[ping->status].fd < 0)
    take_answer(world, RSM_NOTICE_RUNNING, ping->status, ping->pe);
  else
    send_towards(&world->links, ping);
}

void rsm_presence_ping(struct rsm_world *world) {
  struct rsm_presence *presence = &world->presence;
  presence->can_ask =
      world->links.root == world->pe || world->links.sockets[world->links.root].fd >= 0;
  if (!atomic_exchange(&presence->has_pings_to_send, false))
    return;
  for (int pe = 0; pe < world->n_pes; ++pe)
    if (atomic_compare_exchange_strong(&presence->pings[pe], &(uint8_t){PING_TO_SEND}, PING_SENT))
      pass_ping_on(world,
                   &(struct rsm_notice){.kind = RSM_NOTICE_PING, .pe = world->pe, .status = pe});
}

void rsm_presence_hear(struct rsm_world *world, const struct rsm_notice *notice, bool is_stuck) {
  if (notice->status < 0 || notice->status >= world->n_pes)
    return;
  if (notice->kind != RSM_NOTICE_PING)
    take_answer(world, notice->kind, notice->pe, notice->status);
  else if (notice->status == world->pe)
    take_answer(world, is_stuck ? RSM_NOTICE_STUCK : RSM_NOTICE_RUNNING, world->pe, notice->pe);
  else
    pass_ping_on(world, notice);
}
