/* Turns a ring's commands into requests, takes the replies, and tells the posters. */
#include <stdlib.h>

#include "ro/proxy.h"

/* So that one round stays short, and peers are served meanwhile. */
enum { COMMANDS_PER_ROUND = 1024 };

static bool is_answered(const struct rsm_ro_command *command) {
  return command->kind == RSM_RO_GET || command->kind == RSM_RO_FETCHING_ATOMIC;
}

static uint32_t state_of(const struct rsm_ro_command *command) {
  /* Pairs with the release before a poster's store of it. */
  return __atomic_load_n(&command->state, __ATOMIC_ACQUIRE);
}

static struct rsm_ro_flight *flight_of(const struct rsm_ro_queue *queue,
                                       const struct rsm_ro_command *command) {
  return &queue->flights[command - queue->ring.slots];
}

/* The local side of a command, `done` bytes into it. */
static struct rsm_ro_place local_place(const struct rsm_ro_proxy *proxy,
                                       struct rsm_ro_command *command, uint64_t done) {
  if (command->local == 0)
    return rsm_ro_own_buffer(rsm_ro_data(command, command->strided, command->bytes) + done);
  return rsm_ro_find(&proxy->memory, command->local,
                     command->strided ? rsm_ro_shape(command) : NULL, RSM_LOCAL,
                     command->first + done);
}

/* Sends the next piece of the command at the head of the queue. */
static bool issue_piece(struct rsm_ro_proxy *proxy, int index, struct rsm_ro_command *command) {
  struct rsm_ro_queue *queue = &proxy->queues[index];
  uint64_t left = command->bytes - queue->issued_bytes;
  const struct rsm_ro_entry entry = {
      .kind = command->kind,
      .op = command->op,
      .bytes = left < RSM_RO_CARGO_BYTES ? (uint32_t)left : RSM_RO_CARGO_BYTES,
      .address = command->remote,
      .first = command->first + queue->issued_bytes,
      .cookie = (uint64_t)(command - queue->ring.slots) * RSM_RO_QUEUES + (uint64_t)index};
  if (!rsm_ro_send(proxy, command->pe, RSM_RO_REQUESTS, entry,
                   command->strided ? rsm_ro_shape(command) : NULL,
                   local_place(proxy, command, queue->issued_bytes)))
    return false;
  struct rsm_ro_flight *flight = flight_of(queue, command);
  flight->number = proxy->peers[command->pe].sent;
  if (queue->issued_bytes == 0 && is_answered(command))
    flight->awaited = command->bytes;
  queue->issued_bytes += entry.bytes;
  return proxy->worked = true;
}

void rsm_ro_issue(struct rsm_ro_proxy *proxy, int index) {
  struct rsm_ro_queue *queue = &proxy->queues[index];
  struct rsm_traffic sent = {0};
  while (sent.commands < COMMANDS_PER_ROUND &&
         queue->issued - queue->freed < queue->ring.capacity) {
    struct rsm_ro_command *command = rsm_ro_slot(&queue->ring, queue->issued);
    if (state_of(command) == RSM_RO_EMPTY || !issue_piece(proxy, index, command))
      break;
    if (queue->issued_bytes < command->bytes)
      continue;
    queue->issued += command->slots;
    queue->issued_bytes = 0;
    ++sent.commands;
    sent.bytes += command->bytes;
  }
  __atomic_fetch_add(&proxy->traffic.commands, sent.commands, __ATOMIC_RELAXED);
  __atomic_fetch_add(&proxy->traffic.bytes, sent.bytes, __ATOMIC_RELAXED);
}

static bool take_reply(struct rsm_ro_proxy *proxy, struct rsm_ro_incoming *message,
                       const struct rsm_ro_entry *entry) {
  struct rsm_ro_queue *queue = &proxy->queues[entry->cookie % RSM_RO_QUEUES];
  struct rsm_ro_command *command = rsm_ro_slot(&queue->ring, entry->cookie / RSM_RO_QUEUES);
  struct rsm_ro_flight *flight = flight_of(queue, command);
  uint64_t done = entry->first - command->first;
  if (entry->kind != RSM_RO_PUT || entry->bytes > flight->awaited ||
      command->pe != message->header.from || done > command->bytes - entry->bytes)
    rsm_ro_reject(proxy, message->header.from, "it answers no request");
  if (!rsm_ro_land(proxy, message, entry, local_place(proxy, command, done)))
    return false;
  flight->awaited -= entry->bytes;
  /* Pairs with the poster's acquire. It need not wait for the commands ahead of its own. */
  if (flight->awaited == 0 && command->local == 0)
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

int rsm_ro_oldest_peer(const struct rsm_ro_queue *queue) {
  return queue->completed == queue->issued ? -1 : rsm_ro_slot(&queue->ring, queue->completed)->pe;
}

void rsm_ro_retire(struct rsm_ro_proxy *proxy, int index) {
  struct rsm_ro_queue *queue = &proxy->queues[index];
  const struct rsm_ro_progress before = {queue->completed, queue->freed};
  while (queue->completed != queue->issued) {
    const struct rsm_ro_command *command = rsm_ro_slot(&queue->ring, queue->completed);
    const struct rsm_ro_flight *flight = flight_of(queue, command);
    if (flight->awaited > 0 || (int32_t)(flight->number - proxy->peers[command->pe].confirmed) > 0)
      break;
    queue->completed += command->slots;
  }
  while (queue->freed != queue->completed) {
    const struct rsm_ro_command *command = rsm_ro_slot(&queue->ring, queue->freed);
    if (state_of(command) == RSM_RO_ANSWERED)
      break;
    for (uint64_t end = queue->freed + command->slots; queue->freed != end; ++queue->freed)
      rsm_ro_slot(&queue->ring, queue->freed)->state = RSM_RO_EMPTY;
  }
  if (queue->completed == before.completed && queue->freed == before.freed)
    return;
  rsm_ro_settle(&proxy->memory);
  /* These pair with the acquire after a poster's wait for them. */
  __atomic_store_n(&queue->ring.progress->completed, queue->completed, __ATOMIC_RELEASE);
  __atomic_store_n(&queue->ring.progress->freed, queue->freed, __ATOMIC_RELEASE);
  proxy->worked = true;
}
