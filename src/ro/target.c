/* The target's role: applies each peer's requests strictly in the order of their sending, which
 * keeps a signal behind its data. */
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

void rsm_ro_serve(struct rsm_ro_proxy *proxy, int pe) {
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  for (struct rsm_ro_incoming *message;
       (message = peer->requests) && message->header.number == peer->applied + 1;) {
    /* The next message's bulk data can cross the network while the current message's is copied to
     * the device. The current fetch must have begun, or the next could take its bounce buffer. */
    struct rsm_ro_incoming *next = message->next;
    if (message->fetching && next && next->bulk.handle && next->header.number == peer->applied + 2)
      rsm_ro_prefetch(proxy, next, view_of(proxy, (const struct rsm_ro_entry *)next->entries));
    if (!rsm_ro_each_entry(proxy, message, apply))
      return;
    ++peer->applied;
    peer->requests = message->next;
    free(message);
  }
}
