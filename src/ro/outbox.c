/* Gathers entries into messages. Over TCP the cost is per message, so the rate of commands grows
 * with the size of a batch. */
#include <string.h>

#include "ro/proxy.h"
#include "world/failure.h"

static struct rsm_ro_outgoing *begin_message(struct rsm_ro_proxy *proxy, int pe,
                                             enum rsm_ro_message_class message_class) {
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  if (proxy->batches[message_class].count == 0 ||
      (message_class == RSM_RO_REQUESTS && peer->sent - peer->acked == RSM_RO_MOST_UNACKED))
    return NULL;
  peer->sent += message_class == RSM_RO_REQUESTS;
  struct rsm_ro_outgoing *message = proxy->outgoing[message_class];
  while (message->head)
    ++message;
  *message = (struct rsm_ro_outgoing){.head = rsm_ro_take(&proxy->batches[message_class]),
                                      .head_bytes = sizeof(struct rsm_ro_header),
                                      .pe = pe,
                                      .work.busy = true};
  ++proxy->outgoing_count;
  rsm_ro_mark_busy(proxy, pe);
  return peer->filling[message_class] = message;
}

static void recycle(struct rsm_ro_proxy *proxy, enum rsm_ro_message_class message_class,
                    struct rsm_ro_outgoing *message) {
  if (!message->head || message->work.busy)
    return;
  struct rsm_ro_peer *peer = &proxy->peers[message->pe];
  if (message->work.failure)
    rsm_ro_on_broken(proxy, message->pe, message->work.failure);
  else if (message->bulk) /* A peer that fetches bulk data is alive, though it sends nothing. */
    peer->silent_ms = 0;
  peer->open_reads -= message_class == RSM_RO_REPLIES && message->bulk && !message->bounce;
  rsm_ro_give_back(&proxy->batches[message_class], message->head);
  rsm_ro_give_back(&proxy->send_bounces[message_class], message->bounce);
  message->head = NULL;
  --proxy->outgoing_count;
  proxy->worked = true;
}

void rsm_ro_recycle(struct rsm_ro_proxy *proxy) {
  for (int message_class = 0; message_class < RSM_RO_MESSAGE_CLASSES; ++message_class)
    for (int i = 0; i < RSM_RO_BATCHES && proxy->outgoing_count > 0; ++i)
      recycle(proxy, message_class, &proxy->outgoing[message_class][i]);
}

static void end_message(struct rsm_ro_proxy *proxy, int pe,
                        enum rsm_ro_message_class message_class) {
  const struct rsm_world *world = proxy->call.world;
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  struct rsm_ro_outgoing *message = peer->filling[message_class];
  if (!message)
    return;
  peer->filling[message_class] = NULL;
  /* This completes the reads into the message, and the writes that its header acknowledges. */
  rsm_ro_complete_accesses(&proxy->memory);
  *(struct rsm_ro_header *)message->head = (struct rsm_ro_header){
      world->links.secret, world->pe, message_class, peer->sent, peer->applied};
  peer->ack_sent = peer->applied;
  if (rsm_ro_connect(proxy, pe) != RSM_OK)
    rsm_raise_failure(proxy->call.world, ROCSHMEM_FAILURE_SYSTEM, proxy->call.name, "%s.",
                      rsm_reason());
  if (rsm_has_failed(world))
    return;
  /* Only atomics go to this PE itself, and they have no bulk data. */
  if (pe == world->pe)
    message->work.busy =
        !rsm_ro_on_message(proxy, message->head, message->head_bytes, (struct rsm_wire_bulk){0});
  else
    proxy->module->send(proxy->wire, pe, message->head, message->head_bytes, message->bulk,
                        message->bulk_bytes, &message->work);
  __atomic_fetch_add(&proxy->traffic.doorbells, message_class == RSM_RO_REQUESTS, __ATOMIC_RELAXED);
  recycle(proxy, message_class, message);
  proxy->worked = true;
}

bool rsm_ro_make_room(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_message_class message_class,
                      size_t bytes) {
  const struct rsm_ro_outgoing *message = proxy->peers[pe].filling[message_class];
  if (message && message->head_bytes + bytes <= RSM_RO_BATCH_BYTES)
    return true;
  end_message(proxy, pe, message_class);
  return begin_message(proxy, pe, message_class);
}

static char *append(struct rsm_ro_outgoing *message, struct rsm_ro_entry entry,
                    const struct rsm_shape *shape, size_t bytes) {
  struct rsm_ro_entry *added = (struct rsm_ro_entry *)(message->head + message->head_bytes);
  *added = entry;
  if (shape)
    memcpy(added + 1, shape, sizeof *shape);
  message->head_bytes += bytes;
  return rsm_ro_entry_data(added);
}

static bool send_as_bulk(struct rsm_ro_proxy *proxy, int pe,
                         enum rsm_ro_message_class message_class, struct rsm_ro_entry entry,
                         const struct rsm_shape *shape, struct rsm_ro_view source) {
  const char *direct = rsm_ro_direct_address(proxy, source);
  if (!direct && proxy->send_bounces[message_class].count == 0)
    return false;
  end_message(proxy, pe, message_class);
  struct rsm_ro_outgoing *message = begin_message(proxy, pe, message_class);
  if (!message)
    return false;
  append(message, entry, shape, rsm_ro_bare_bytes(&entry));
  if (!direct) {
    message->bounce = rsm_ro_take(&proxy->send_bounces[message_class]);
    rsm_ro_read(&proxy->memory, message->bounce, source, entry.bytes);
  }
  proxy->peers[pe].open_reads += direct && message_class == RSM_RO_REPLIES;
  message->bulk = direct ? direct : message->bounce;
  message->bulk_bytes = entry.bytes;
  end_message(proxy, pe, message_class);
  return true;
}

bool rsm_ro_send(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_message_class message_class,
                 struct rsm_ro_entry entry, const struct rsm_shape *shape,
                 struct rsm_ro_view source) {
  entry.strided = shape != NULL;
  size_t data_bytes = rsm_ro_data_bytes(&entry);
  if (data_bytes > RSM_RO_BATCHED_DATA_BYTES)
    return send_as_bulk(proxy, pe, message_class, entry, shape, source);
  if (!rsm_ro_make_room(proxy, pe, message_class, rsm_ro_entry_bytes(&entry)))
    return false;
  char *data =
      append(proxy->peers[pe].filling[message_class], entry, shape, rsm_ro_entry_bytes(&entry));
  if (data_bytes > 0)
    rsm_ro_read(&proxy->memory, data, source, data_bytes);
  return true;
}

void rsm_ro_flush(struct rsm_ro_proxy *proxy, int pe) {
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  end_message(proxy, pe, RSM_RO_REQUESTS);
  if (peer->ack_sent != peer->applied)
    rsm_ro_make_room(proxy, pe, RSM_RO_REPLIES, 0);
  end_message(proxy, pe, RSM_RO_REPLIES);
}
