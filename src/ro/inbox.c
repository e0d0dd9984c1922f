/* Checks and queues the messages that arrive, and delivers their data to its destination. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "ro/proxy.h"

static void find_bounds(struct rsm_ro_incoming *message) {
  message->low = UINT64_MAX;
  for (size_t done = 0; done < message->bytes;) {
    const struct rsm_ro_entry *entry = (const struct rsm_ro_entry *)(message->entries + done);
    const struct rsm_span span = rsm_ro_entry_span(entry);
    message->low = MIN(message->low, entry->address + (uint64_t)span.low);
    message->high = MAX(message->high, entry->address + (uint64_t)span.high);
    done += rsm_ro_entry_bytes(entry);
  }
}

bool rsm_ro_on_message(void *owner, const void *head, size_t head_bytes,
                       struct rsm_wire_bulk bulk) {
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
  bool requests = header.message_class == RSM_RO_REQUESTS;
  if (header.message_class >= RSM_RO_MESSAGE_CLASSES || rsm_ro_is_after(header.ack, peer->sent) ||
      (bulk.handle && bulk.bytes == 0) ||
      (requests && header.number - peer->applied - 1 >= RSM_RO_MOST_UNACKED))
    rsm_ro_reject(proxy, header.from, "its header is out of sequence");
  if (rsm_ro_is_after(header.ack, peer->acked))
    peer->acked = header.ack;
  peer->silent_ms = 0;
  proxy->worked = true;

  size_t bytes = head_bytes - sizeof header;
  struct rsm_ro_incoming *message = rsm_allocate(1, sizeof *message + bytes);
  *message = (struct rsm_ro_incoming){.bulk = bulk, .bytes = bytes, .header = header};
  memcpy(message->entries, (const char *)head + sizeof header, bytes);
  /* Every entry is checked before any is applied. */
  if (rsm_ro_check_entries(requests ? &proxy->memory.regions : NULL, message->entries, bytes,
                           bulk.bytes) != RSM_OK)
    rsm_ro_reject(proxy, header.from, rsm_reason());
  if (requests)
    find_bounds(message);

  /* UCX does not promise to keep messages in order, so requests are sorted by number. */
  struct rsm_ro_incoming **link = requests ? &peer->requests : &proxy->replies;
  while (*link && (!requests || rsm_ro_is_after(header.number, (*link)->header.number)))
    link = &(*link)->next;
  if (*link && (*link)->header.number == header.number)
    rsm_ro_reject(proxy, header.from, "it is a duplicate");
  message->next = *link;
  *link = message;
  rsm_ro_mark_busy(proxy, header.from);
  return true;
}

bool rsm_ro_fetch(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                  struct rsm_ro_view dest) {
  if (message->fetching)
    return true;
  char *target = rsm_ro_direct_address(proxy, dest);
  if (target)
    rsm_ro_complete_accesses(&proxy->memory); /* The wire must not overtake earlier writes. */
  else
    target = message->bounce = rsm_ro_take(&proxy->fetch_bounces[message->header.message_class]);
  if (!target)
    return false;
  message->fetching = proxy->worked = true;
  proxy->module->fetch(proxy->wire, message->bulk, target, &message->work);
  return true;
}

bool rsm_ro_deliver(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                    const struct rsm_ro_entry *entry, struct rsm_ro_view dest) {
  if (!message->bulk.handle) {
    if (entry->is_unordered)
      rsm_ro_write_unordered(&proxy->memory, dest, rsm_ro_entry_data(entry), entry->bytes,
                             entry->may_pass);
    else
      rsm_ro_write(&proxy->memory, dest, rsm_ro_entry_data(entry), entry->bytes);
    return true;
  }
  if (!rsm_ro_fetch(proxy, message, dest))
    return false;
  if (message->work.failure)
    rsm_ro_on_broken(proxy, message->header.from, message->work.failure);
  if (message->work.busy || message->work.failure)
    return false;
  if (message->bounce)
    rsm_ro_write(&proxy->memory, dest, message->bounce, entry->bytes);
  else
    rsm_ro_flush_wire_write(&proxy->memory, dest, entry->bytes);
  rsm_ro_give_back(&proxy->fetch_bounces[message->header.message_class], message->bounce);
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
