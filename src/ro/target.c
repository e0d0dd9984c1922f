/* The target's role: applies each peer's requests in the order of their sending, which keeps a
 * signal behind its data. Only the data of bulk puts is fetched ahead of its turn. */
#include <stdlib.h>
#include <string.h>

#include "ro/proxy.h"

static struct rsm_ro_view view_of(const struct rsm_ro_proxy *proxy,
                                  const struct rsm_ro_entry *entry) {
  return rsm_ro_view_of(&proxy->memory, entry->address, rsm_ro_entry_shape(entry), RSM_REMOTE,
                        entry->first);
}

static bool apply(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                  const struct rsm_ro_entry *entry) {
  int pe = message->header.from;
  struct rsm_ro_view view = view_of(proxy, entry);
  const struct rsm_ro_entry reply = {
      .kind = RSM_RO_PUT, .bytes = entry->bytes, .first = entry->first, .cookie = entry->cookie};
  /* A write must wait while the wire is still reading an earlier get's data in place. */
  if (entry->kind != RSM_RO_GET && proxy->peers[pe].open_reads > 0)
    return false;
  if (entry->kind == RSM_RO_PUT)
    return rsm_ro_deliver(proxy, message, entry, view);
  if (entry->kind == RSM_RO_GET)
    return rsm_ro_send(proxy, pe, RSM_RO_REPLIES, reply, NULL, view);

  /* An atomic cannot be repeated, so the room for its reply is secured first. */
  bool fetches = entry->kind == RSM_RO_FETCHING_ATOMIC;
  if (fetches && !rsm_ro_make_room(proxy, pe, RSM_RO_REPLIES, rsm_ro_entry_bytes(&reply)))
    return false;
  uint64_t operands[2];
  memcpy(operands, rsm_ro_entry_data(entry), sizeof operands);
  uint64_t old =
      rsm_ro_apply_atomic(&proxy->memory, entry->op, view, entry->bytes, operands[0], operands[1]);
  return !fetches ||
         rsm_ro_send(proxy, pe, RSM_RO_REPLIES, reply, NULL, rsm_ro_internal_buffer(&old));
}

static const struct rsm_ro_entry *first_entry(const struct rsm_ro_incoming *message) {
  return (const struct rsm_ro_entry *)message->entries;
}

/* Whether the wire may write a bulk put in place, while earlier requests are still open. */
static bool can_land_early(const struct rsm_ro_peer *peer, const struct rsm_ro_incoming *put) {
  if (!first_entry(put)->may_pass || peer->open_reads > 0)
    return false;
  for (const struct rsm_ro_incoming *earlier = peer->requests; earlier != put;
       earlier = earlier->next)
    if (earlier->low < put->high && put->low < earlier->high &&
        !(first_entry(earlier)->is_in_place && first_entry(put)->is_in_place))
      return false;
  return true;
}

/* Keeps the link busy while the first request waits. It stops at a put that must wait too, so that
 * no later one passes a fence, or takes the bounce buffer that this one needs. */
static void fetch_ahead(struct rsm_ro_proxy *proxy, const struct rsm_ro_peer *peer) {
  const struct rsm_ro_incoming *first = peer->requests;
  if (!first->fetching)
    return;
  uint32_t number = first->header.number;
  int open = 1;
  for (struct rsm_ro_incoming *message = first->next;
       message && message->header.number == ++number && open < RSM_RO_OPEN_FETCHES;
       message = message->next) {
    if (!message->bulk.handle)
      continue;
    ++open;
    const struct rsm_ro_entry *entry = first_entry(message);
    const struct rsm_ro_view dest = view_of(proxy, entry);
    const bool lands_in_dest = rsm_ro_direct_address(proxy, dest);
    if ((lands_in_dest && !message->fetching && !can_land_early(peer, message)) ||
        !rsm_ro_fetch(proxy, message, dest) || !entry->may_pass)
      return;
  }
}

void rsm_ro_serve(struct rsm_ro_proxy *proxy, int pe) {
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  for (struct rsm_ro_incoming *message;
       (message = peer->requests) && message->header.number == peer->applied + 1;) {
    /* Data can also cross the network while this message's is copied to the device. */
    fetch_ahead(proxy, peer);
    if (!rsm_ro_each_entry(proxy, message, apply))
      return;
    ++peer->applied;
    peer->requests = message->next;
    free(message);
  }
}
