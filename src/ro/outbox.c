/* Gathers entries into messages. Over TCP the cost is for each message, so the rate follows the
 * size of a batch. */
#include <string.h>

#include "ro/proxy.h"

static struct rsm_ro_outgoing *begin_message(struct rsm_ro_proxy *proxy, int pe,
                                             enum rsm_ro_lane lane) {
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  if (proxy->batches[lane].count == 0 ||
      (lane == RSM_RO_REQUESTS && peer->sent - peer->confirmed == RSM_RO_WINDOW))
    return NULL;
  peer->sent += lane == RSM_RO_REQUESTS;
  struct rsm_ro_outgoing *message = proxy->outgoing[lane];
  while (message->head)
    ++message;
  *message = (struct rsm_ro_outgoing){.head = rsm_ro_take(&proxy->batches[lane]),
                                      .head_bytes = sizeof(struct rsm_ro_header),
                                      .pe = pe,
                                      .work.busy = true};
  ++proxy->outgoing_count;
  rsm_ro_mark_busy(proxy, pe);
  return peer->filling[lane] = message;
}

static void recycle(struct rsm_ro_proxy *proxy, enum rsm_ro_lane lane,
                    struct rsm_ro_outgoing *message) {
  if (!message->head || message->work.busy)
    return;
  struct rsm_ro_peer *peer = &proxy->peers[message->pe];
  if (message->work.failure)
    rsm_ro_broken(proxy, message->pe, message->work.failure);
  else if (message->cargo) /* A peer that only fetches a long get's data says nothing else. */
    peer->silent_ms = 0;
  peer->open_reads -= lane == RSM_RO_REPLIES && message->cargo && !message->bounce;
  rsm_ro_give_back(&proxy->batches[lane], message->head);
  rsm_ro_give_back(&proxy->send_bounces[lane], message->bounce);
  message->head = NULL;
  --proxy->outgoing_count;
  proxy->worked = true;
}

void rsm_ro_recycle(struct rsm_ro_proxy *proxy) {
  for (int lane = 0; lane < RSM_RO_LANES; ++lane)
    for (int i = 0; i < RSM_RO_BATCHES && proxy->outgoing_count > 0; ++i)
      recycle(proxy, lane, &proxy->outgoing[lane][i]);
}

static void end_message(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_lane lane) {
  const struct rsm_world *world = proxy->call.world;
  struct rsm_ro_peer *peer = &proxy->peers[pe];
  struct rsm_ro_outgoing *message = peer->filling[lane];
  if (!message)
    return;
  peer->filling[lane] = NULL;
  /* Fills the message, and makes true what its header says. */
  rsm_ro_settle(&proxy->memory);
  *(struct rsm_ro_header *)message->head =
      (struct rsm_ro_header){world->links.secret, world->pe, lane, peer->sent, peer->applied};
  peer->announced = peer->applied;
  /* Only atomics go to this PE itself, and they have no cargo. */
  if (pe == world->pe)
    message->work.busy =
        !rsm_ro_arrived(proxy, message->head, message->head_bytes, (struct rsm_wire_cargo){0});
  else
    proxy->module->send(proxy->wire, pe, message->head, message->head_bytes, message->cargo,
                        message->cargo_bytes, &message->work);
  __atomic_fetch_add(&proxy->traffic.doorbells, lane == RSM_RO_REQUESTS, __ATOMIC_RELAXED);
  recycle(proxy, lane, message);
  proxy->worked = true;
}

bool rsm_ro_make_room(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_lane lane, size_t bytes) {
  const struct rsm_ro_outgoing *message = proxy->peers[pe].filling[lane];
  if (message && message->head_bytes + bytes <= RSM_RO_BATCH_BYTES)
    return true;
  end_message(proxy, pe, lane);
  return begin_message(proxy, pe, lane);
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

static bool send_as_cargo(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_lane lane,
                          struct rsm_ro_entry entry, const struct rsm_shape *shape,
                          struct rsm_ro_place source) {
  const char *direct = rsm_ro_direct(proxy, source);
  if (!direct && proxy->send_bounces[lane].count == 0)
    return false;
  end_message(proxy, pe, lane);
  struct rsm_ro_outgoing *message = begin_message(proxy, pe, lane);
  if (!message)
    return false;
  append(message, entry, shape, rsm_ro_bare_bytes(&entry));
  if (!direct) {
    message->bounce = rsm_ro_take(&proxy->send_bounces[lane]);
    rsm_ro_read(&proxy->memory, message->bounce, source, entry.bytes);
  }
  proxy->peers[pe].open_reads += direct && lane == RSM_RO_REPLIES;
  message->cargo = direct ? direct : message->bounce;
  message->cargo_bytes = entry.bytes;
  end_message(proxy, pe, lane);
  return true;
}

bool rsm_ro_send(struct rsm_ro_proxy *proxy, int pe, enum rsm_ro_lane lane,
                 struct rsm_ro_entry entry, const struct rsm_shape *shape,
                 struct rsm_ro_place source) {
  entry.strided = shape != NULL;
  size_t data_bytes = rsm_ro_data_bytes(&entry);
  if (data_bytes > RSM_RO_BATCHED_DATA_BYTES)
    return send_as_cargo(proxy, pe, lane, entry, shape, source);
  if (!rsm_ro_make_room(proxy, pe, lane, rsm_ro_entry_bytes(&entry)))
    return false;
  char *data = append(proxy->peers[pe].filling[lane], entry, shape, rsm_ro_entry_bytes(&entry));
  if (data_bytes > 0)
    rsm_ro_read(&proxy->memory, data, source, data_bytes);
  return true;
}

void rsm_ro_flush(struct rsm_ro_proxy *proxy, int pe) {
  const struct rsm_ro_peer *peer = &proxy->peers[pe];
  end_message(proxy, pe, RSM_RO_REQUESTS);
  if (peer->announced != peer->applied)
    rsm_ro_make_room(proxy, pe, RSM_RO_REPLIES, 0);
  end_message(proxy, pe, RSM_RO_REPLIES);
}
