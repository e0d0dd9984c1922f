/* Carries out a peer's requests strictly in its order, which keeps a signal behind its data. */
#include <stdlib.h>
#include <string.h>

#include "ro/proxy.h"

static struct rsm_ro_place place_of(const struct rsm_ro_proxy *proxy,
                                    const struct rsm_ro_entry *entry) {
  return rsm_ro_find(&proxy->memory, entry->address, rsm_ro_entry_shape(entry), RSM_REMOTE,
                     entry->first);
}

static bool apply(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                  const struct rsm_ro_entry *entry) {
  int pe = message->header.from;
  struct rsm_ro_place place = place_of(proxy, entry);
  const struct rsm_ro_entry reply = {
      .kind = RSM_RO_PUT, .bytes = entry->bytes, .first = entry->first, .cookie = entry->cookie};
  if (entry->kind != RSM_RO_GET && proxy->peers[pe].open_reads > 0)
    return false;
  if (entry->kind == RSM_RO_PUT)
    return rsm_ro_land(proxy, message, entry, place);
  if (entry->kind == RSM_RO_GET)
    return rsm_ro_send(proxy, pe, RSM_RO_REPLIES, reply, NULL, place);

  /* An atomic cannot be tried again, so its reply's room comes first. */
  bool fetches = entry->kind == RSM_RO_FETCHING_ATOMIC;
  if (fetches && !rsm_ro_make_room(proxy, pe, RSM_RO_REPLIES, rsm_ro_entry_bytes(&reply)))
    return false;
  uint64_t operands[2];
  memcpy(operands, rsm_ro_entry_data(entry), sizeof operands);
  uint64_t old =
      rsm_ro_atomic(&proxy->memory, entry->op, place, entry->bytes, operands[0], operands[1]);
  return !fetches || rsm_ro_send(proxy, pe, RSM_RO_REPLIES, reply, NULL, rsm_ro_own_buffer(&old));
}

void rsm_ro_serve(struct rsm_ro_proxy *proxy, int pe) {
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  for (struct rsm_ro_incoming *message;
       (message = peer->requests) && message->header.number == peer->applied + 1;) {
    /* The next cargo can cross while this one is copied to the device. It must not take the bounce
     * buffer that this one needs. */
    struct rsm_ro_incoming *next = message->next;
    if (message->fetching && next && next->cargo.ticket && next->header.number == peer->applied + 2)
      rsm_ro_prefetch(proxy, next, place_of(proxy, (const struct rsm_ro_entry *)next->entries));
    if (!rsm_ro_each_entry(proxy, message, apply))
      return;
    ++peer->applied;
    peer->requests = message->next;
    free(message);
  }
}
