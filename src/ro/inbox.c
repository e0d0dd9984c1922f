/* Keeps messages until their turn, and brings their data to its place. */
#include <stdlib.h>
#include <string.h>

#include "ro/proxy.h"

static bool is_after(uint32_t number, uint32_t other) { return (int32_t)(number - other) > 0; }

bool rsm_ro_arrived(void *owner, const void *head, size_t head_bytes, struct rsm_wire_cargo cargo) {
  struct rsm_ro_proxy *proxy = owner;
  const struct rsm_world *world = proxy->call.world;
  struct rsm_ro_header header;
  if (head_bytes < sizeof header || head_bytes > RSM_RO_BATCH_BYTES)
    return false;
  memcpy(&header, head, sizeof header);
  if (!rsm_same_secret(&header.secret, &world->links.secret) || header.from < 0 ||
      header.from >= world->n_pes)
    return false;

  struct rsm_ro_peer *peer = &proxy->peers[header.from];
  bool requests = header.lane == RSM_RO_REQUESTS;
  if (header.lane >= RSM_RO_LANES || is_after(header.applied, peer->sent) ||
      (cargo.ticket && cargo.bytes == 0) ||
      (requests && header.number - peer->applied - 1 >= RSM_RO_WINDOW))
    rsm_ro_reject(proxy, header.from, "it is out of turn");
  if (is_after(header.applied, peer->confirmed))
    peer->confirmed = header.applied;
  peer->silent_ms = 0;
  proxy->worked = true;

  size_t bytes = head_bytes - sizeof header;
  struct rsm_ro_incoming *message = rsm_allocate(1, sizeof *message + bytes);
  *message = (struct rsm_ro_incoming){.cargo = cargo, .bytes = bytes, .header = header};
  memcpy(message->entries, (const char *)head + sizeof header, bytes);
  /* All of it is checked before any has an effect. */
  if (rsm_ro_check_entries(requests ? &proxy->memory.regions : NULL, message->entries, bytes,
                           cargo.bytes) != RSM_OK)
    rsm_ro_reject(proxy, header.from, rsm_reason());

  /* UCX does not promise to keep messages in order. */
  struct rsm_ro_incoming **link = requests ? &peer->requests : &proxy->replies;
  while (*link && (!requests || is_after(header.number, (*link)->header.number)))
    link = &(*link)->next;
  if (*link && (*link)->header.number == header.number)
    rsm_ro_reject(proxy, header.from, "it has come twice");
  message->next = *link;
  *link = message;
  rsm_ro_mark_busy(proxy, header.from);
  return true;
}

static void fetch(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message, char *dest) {
  message->fetching = proxy->worked = true;
  proxy->module->fetch(proxy->wire, message->cargo, dest, &message->work);
}

void rsm_ro_prefetch(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                     struct rsm_ro_place dest) {
  if (!message->fetching && !rsm_ro_direct(proxy, dest) &&
      (message->bounce = rsm_ro_take(&proxy->fetch_bounces[message->header.lane])))
    fetch(proxy, message, message->bounce);
}

bool rsm_ro_land(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                 const struct rsm_ro_entry *entry, struct rsm_ro_place dest) {
  if (!message->cargo.ticket) {
    rsm_ro_write(&proxy->memory, dest, rsm_ro_entry_data(entry), entry->bytes);
    return true;
  }
  rsm_ro_prefetch(proxy, message, dest);
  if (!message->fetching && rsm_ro_direct(proxy, dest)) {
    rsm_ro_settle(&proxy->memory); /* The wire must not overtake earlier writes. */
    fetch(proxy, message, rsm_ro_direct(proxy, dest));
  }
  if (message->work.failure)
    rsm_ro_broken(proxy, message->header.from, message->work.failure);
  if (!message->fetching || message->work.busy || message->work.failure)
    return false;
  if (message->bounce)
    rsm_ro_write(&proxy->memory, dest, message->bounce, entry->bytes);
  else
    rsm_ro_flush_wire_write(&proxy->memory, dest, entry->bytes);
  rsm_ro_give_back(&proxy->fetch_bounces[message->header.lane], message->bounce);
  return true;
}

bool rsm_ro_each_entry(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                       bool (*apply)(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                                     const struct rsm_ro_entry *entry)) {
  while (message->done < message->bytes) {
    const struct rsm_ro_entry *entry =
        (const struct rsm_ro_entry *)(message->entries + message->done);
    if (!apply(proxy, message, entry))
      return false;
    message->done += rsm_ro_entry_bytes(entry);
    proxy->worked = true;
  }
  return true;
}

void rsm_ro_drop_cargo(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *list) {
  for (; list; list = list->next)
    if (list->cargo.ticket && !list->fetching)
      proxy->module->drop(proxy->wire, list->cargo);
}
