/* The origin's role: turns a ring's commands into requests, takes their replies, and publishes
 * their completion to the producers. */
#include <stdlib.h>

#include "ro/proxy.h"

/* This keeps a pass short, so that peers are served while a ring is busy. */
enum { COMMANDS_PER_PASS = 1024 };

static bool expects_reply(const struct rsm_ro_command *command) {
  return command->kind == RSM_RO_GET || command->kind == RSM_RO_FETCHING_ATOMIC;
}

static uint32_t state_of(const struct rsm_ro_command *command) {
  /* Pairs with the release in a producer's set_state(). */
  return __atomic_load_n(&command->state, __ATOMIC_ACQUIRE);
}

static struct rsm_ro_in_flight *in_flight_of(const struct rsm_ro_consumer *consumer,
                                             const struct rsm_ro_command *command) {
  return &consumer->in_flight[command - consumer->ring.slots];
}

/* The local side of a command, `done` bytes into it. */
static struct rsm_ro_view local_view(const struct rsm_ro_proxy *proxy,
                                     struct rsm_ro_command *command, uint64_t done) {
  if (command->local == 0)
    return rsm_ro_internal_buffer(rsm_ro_data(command, command->strided, command->bytes) + done);
  return rsm_ro_view_of(&proxy->memory, command->local,
                        command->strided ? rsm_ro_shape(command) : NULL, RSM_LOCAL,
                        command->first + done);
}

/* Whether an earlier bulk put to the peer already waits for all that this one must follow. The host
 * has no fences, and keeps all its puts in order. */
static bool may_pass(const struct rsm_ro_proxy *proxy, int index,
                     const struct rsm_ro_command *command) {
  return proxy->consumers[index].issued_bytes > 0 ||
         (index == RSM_RO_KERNEL_RING &&
          rsm_ro_reached(proxy->peers[command->pe].ordered, command->inline_data[0]));
}

/* Sends the next piece of the command at `issued`. False if there is no room yet. */
static bool issue_piece(struct rsm_ro_proxy *proxy, int index, struct rsm_ro_command *command) {
  struct rsm_ro_consumer *consumer = &proxy->consumers[index];
  uint64_t left = command->bytes - consumer->issued_bytes;
  const bool is_bulk_put = command->kind == RSM_RO_PUT && left > RSM_RO_BATCHED_DATA_BYTES;
  const bool is_unordered = command->unfenced != 0 && command->bytes <= RSM_RO_BATCHED_DATA_BYTES;
  struct rsm_ro_peer *peer = &proxy->peers[command->pe];
  const struct rsm_ro_entry entry = {
      .kind = command->kind,
      .op = command->op,
      .may_pass = is_unordered ? rsm_ro_reached(peer->ordered_small,
                                                consumer->issued + 1 - command->unfenced)
                               : is_bulk_put && may_pass(proxy, index, command),
      .is_unordered = is_unordered,
      .is_in_place = is_bulk_put && command->local != 0,
      .bytes = left < RSM_RO_BULK_BYTES ? (uint32_t)left : RSM_RO_BULK_BYTES,
      .address = command->remote,
      .first = command->first + consumer->issued_bytes,
      .cookie = (uint64_t)(command - consumer->ring.slots) * RSM_RO_RINGS + (uint64_t)index};
  if (!rsm_ro_send(proxy, command->pe, RSM_RO_REQUESTS, entry,
                   command->strided ? rsm_ro_shape(command) : NULL,
                   local_view(proxy, command, consumer->issued_bytes)))
    return false;
  if (is_bulk_put && !entry.may_pass && index == RSM_RO_KERNEL_RING)
    peer->ordered = consumer->issued;
  if (is_unordered && !entry.may_pass)
    peer->ordered_small = consumer->issued;
  struct rsm_ro_in_flight *in_flight = in_flight_of(consumer, command);
  in_flight->number = peer->sent;
  if (consumer->issued_bytes == 0 && expects_reply(command))
    in_flight->reply_bytes = command->bytes;
  consumer->issued_bytes += entry.bytes;
  return proxy->worked = true;
}

void rsm_ro_issue(struct rsm_ro_proxy *proxy, int index) {
  struct rsm_ro_consumer *consumer = &proxy->consumers[index];
  struct rsm_traffic sent = {0};
  while (sent.commands < COMMANDS_PER_PASS &&
         consumer->issued - consumer->freed < consumer->ring.capacity) {
    struct rsm_ro_command *command = rsm_ro_slot(&consumer->ring, consumer->issued);
    if (state_of(command) == RSM_RO_EMPTY || !issue_piece(proxy, index, command))
      break;
    if (consumer->issued_bytes < command->bytes)
      continue;
    consumer->issued += command->slots;
    consumer->issued_bytes = 0;
    ++sent.commands;
    sent.bytes += command->bytes;
  }
  __atomic_fetch_add(&proxy->traffic.commands, sent.commands, __ATOMIC_RELAXED);
  __atomic_fetch_add(&proxy->traffic.bytes, sent.bytes, __ATOMIC_RELAXED);
}

static bool take_reply(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                       const struct rsm_ro_entry *entry) {
  struct rsm_ro_consumer *consumer = &proxy->consumers[entry->cookie % RSM_RO_RINGS];
  struct rsm_ro_command *command = rsm_ro_slot(&consumer->ring, entry->cookie / RSM_RO_RINGS);
  struct rsm_ro_in_flight *in_flight = in_flight_of(consumer, command);
  uint64_t done = entry->first - command->first;
  if (entry->kind != RSM_RO_PUT || entry->bytes > in_flight->reply_bytes ||
      command->pe != message->header.from || done > command->bytes - entry->bytes)
    rsm_ro_reject(proxy, message->header.from, "it answers no request");
  if (!rsm_ro_deliver(proxy, message, entry, local_view(proxy, command, done)))
    return false;
  in_flight->reply_bytes -= entry->bytes;
  /* Pairs with the producer's acquire. The producer need not wait for earlier commands. */
  if (in_flight->reply_bytes == 0 && command->local == 0)
    __atomic_store_n(&command->state, RSM_RO_ANSWERED, __ATOMIC_RELEASE);
  return true;
}

void rsm_ro_take_replies(struct rsm_ro_proxy *proxy) {
  for (struct rsm_ro_incoming **link = &proxy->replies, *message; (message = *link);) {
    if (rsm_ro_each_entry(proxy, message, take_reply)) {
      *link = message->next;
      free(message);
    } else {
      link = &message->next;
    }
  }
}

void rsm_ro_retire(struct rsm_ro_proxy *proxy, int index) {
  struct rsm_ro_consumer *consumer = &proxy->consumers[index];
  const struct rsm_ro_progress before = {consumer->completed, consumer->freed};
  while (consumer->completed != consumer->issued) {
    const struct rsm_ro_command *command = rsm_ro_slot(&consumer->ring, consumer->completed);
    const struct rsm_ro_in_flight *in_flight = in_flight_of(consumer, command);
    if (in_flight->reply_bytes > 0 ||
        rsm_ro_is_after(in_flight->number, proxy->peers[command->pe].acked))
      break;
    consumer->completed += command->slots;
  }
  while (consumer->freed != consumer->completed) {
    const struct rsm_ro_command *command = rsm_ro_slot(&consumer->ring, consumer->freed);
    if (state_of(command) == RSM_RO_ANSWERED)
      break;
    for (uint64_t end = consumer->freed + command->slots; consumer->freed != end; ++consumer->freed)
      rsm_ro_slot(&consumer->ring, consumer->freed)->state = RSM_RO_EMPTY;
  }
  if (consumer->completed == before.completed && consumer->freed == before.freed)
    return;
  rsm_ro_complete_accesses(&proxy->memory);
  /* These pair with the acquire in a producer's await_proxy(). */
  __atomic_store_n(&consumer->ring.progress->completed, consumer->completed, __ATOMIC_RELEASE);
  __atomic_store_n(&consumer->ring.progress->freed, consumer->freed, __ATOMIC_RELEASE);
  proxy->worked = true;
}
