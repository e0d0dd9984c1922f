/* Sizes a communicator's mailboxes, and turns a list of messages into launches. */
#include "comm/messages.h"

#include <stdlib.h>
#include <sys/param.h>

#include "coll/stream/checks.h"
#include "coll/stream/order.h"
#include "world/failure.h"

enum {
  ALL_SLOTS_BYTES = 16 << 20, /* unless the smallest slots need more */
  SMALLEST_SLOT = 4 << 10,
  LARGEST_SLOT = 128 << 10,
  BYTES_PER_CHANNEL = 16 << 10, /* A message takes one more channel for each. */
};

struct rsm_mailboxes rsm_plan_mailboxes(int ranks) {
  /* With so few channels, a launch's flows are within their limit, even with every peer in it. */
  const int channels = MAX(1, MIN(RSM_FLOWS_AT_ONCE / 2 / ranks, RSM_MULTINODE_CHANNELS));
  const size_t count = (size_t)ranks * (size_t)channels;
  const size_t fitting =
      ALL_SLOTS_BYTES / RSM_MAILBOX_SLOTS / count / SMALLEST_SLOT * SMALLEST_SLOT;
  const size_t slot_bytes = MAX(SMALLEST_SLOT, MIN(fitting, LARGEST_SLOT));
  const size_t first_slot = roundup(count * sizeof(struct rsm_mailbox_head), SMALLEST_SLOT);
  return (struct rsm_mailboxes){(unsigned)channels, (unsigned)slot_bytes, first_slot,
                                first_slot + count * RSM_MAILBOX_SLOTS * slot_bytes};
}

rsm_status rsm_check_message(const struct rsm_comm *comm, const char *call_name,
                             const struct rsm_message *message, hipStream_t stream) {
  const struct rsm_call call = rsm_comm_call(comm, call_name);
  if (message->peer < 0 || message->peer >= call.team.size)
    return RSM_REFUSE(call_name, "the peer is %d, but the ranks are 0 to %d.", message->peer,
                      call.team.size - 1);
  if (message->bytes == 0)
    return RSM_OK;
  const struct rsm_device_scope scope = rsm_device_enter(comm->world);
  const rsm_status status = rsm_check_stream_buffer(&call, stream, message->buffer, message->bytes);
  rsm_device_leave(comm->world, scope);
  return status;
}

static bool share_flows(const struct rsm_message *one, const struct rsm_message *other) {
  return one->peer == other->peer && one->sends == other->sends;
}

/* Each peer and direction gets as many flows as its longest message has channels. */
static void number_flows(struct rsm_message_task *task) {
  struct rsm_message *const end = task->messages + task->count;
  bool is_numbered[RSM_MESSAGES_AT_ONCE] = {false};
  for (struct rsm_message *first = task->messages; first < end; ++first) {
    if (is_numbered[first - task->messages])
      continue;
    unsigned most = 0;
    for (struct rsm_message *each = first; each < end; ++each)
      if (share_flows(first, each)) {
        const size_t wanted = MAX(1, each->bytes / BYTES_PER_CHANNEL);
        each->channels = (uint8_t)MIN(wanted, task->mailboxes.channels);
        each->first_flow = (uint16_t)task->flows;
        most = MAX(most, each->channels);
        is_numbered[each - task->messages] = true;
      }
    task->flows += most;
  }
}

static hipError_t start(const struct rsm_launch *launch, uint64_t *timeline, hipStream_t stream) {
  struct rsm_message_task *task = (struct rsm_message_task *)launch->task;
  task->timeline = timeline;
  return rsm_launch_messages(task, launch->workgroups, launch->may_start_early, stream);
}

static rsm_status launch_batch(const struct rsm_comm *comm, const struct rsm_call *call,
                               const struct rsm_message *messages, size_t count,
                               hipStream_t stream) {
  const struct rsm_world *world = comm->world;
  struct rsm_message_task task = {.call = rsm_call_on_device(call, false),
                                  .has_stopped = rsm_stop_mark(world),
                                  .mailboxes = comm->mailboxes};
  for (; task.count < count; ++task.count)
    task.messages[task.count] = messages[task.count];
  number_flows(&task);

  struct rsm_order *order = rsm_world_team(world)->order;
  const unsigned asked = (unsigned)world->config.collective_cus.value;
  /* One workgroup lets the next launch start early, which a short exchange gains more from. */
  const bool is_short_pair =
      count == 2 && messages[0].bytes + messages[1].bytes <= 2 * (size_t)BYTES_PER_CHANNEL;
  const unsigned useful = is_short_pair ? 1 : task.flows;
  const unsigned wanted = asked != 0 ? MIN(asked, useful) : useful;
  const unsigned reserved =
      wanted == 1 ? 1 : rsm_reserve_workgroups(order, wanted, world->collectives->most_workgroups);
  const struct rsm_launch launch = {.start = start,
                                    .task = &task,
                                    .workgroups = MAX(1, MIN(reserved, wanted)),
                                    .may_start_early = true};
  return rsm_check_launch(call, rsm_launch_in_order(call, order, launch, stream));
}

/* A message's round is the same for its sender and its receiver, and a rank has at most one send
 * and one receive in each. So ranks that all go through their rounds in order cannot deadlock. */
struct message_in_round {
  uint64_t round;
  struct rsm_message message;
};

static int order_by_round(const void *first, const void *second) {
  const struct message_in_round *one = first;
  const struct message_in_round *other = second;
  return (one->round > other->round) - (one->round < other->round);
}

/* The caller frees the result. */
static struct message_in_round *sort_by_round(struct rsm_pe_range ranks,
                                              const struct rsm_message *messages, size_t count) {
  struct message_in_round *sorted = rsm_allocate(count, sizeof *sorted);
  uint64_t(*earlier)[2] = rsm_allocate((size_t)ranks.size, sizeof *earlier);
  for (size_t i = 0; i < count; ++i) {
    const struct rsm_message *message = &messages[i];
    const int ahead = message->sends ? message->peer - ranks.rank : ranks.rank - message->peer;
    const uint64_t distance = (uint64_t)((ahead + ranks.size) % ranks.size);
    sorted[i] = (struct message_in_round){
        earlier[message->peer][message->sends]++ * RSM_MAX_PES + distance, *message};
  }
  free(earlier);
  qsort(sorted, count, sizeof *sorted, order_by_round);
  return sorted;
}

static rsm_status launch_in_batches(const struct rsm_comm *comm, const struct rsm_call *call,
                                    const struct rsm_message *messages, size_t count,
                                    hipStream_t stream) {
  struct message_in_round *sorted = sort_by_round(call->team, messages, count);
  rsm_status status = RSM_OK;
  for (size_t first = 0, end; first < count && status == RSM_OK; first = end) {
    end = MIN(first + RSM_MESSAGES_AT_ONCE, count);
    end -= end < count && sorted[end].round == sorted[end - 1].round;
    struct rsm_message batch[RSM_MESSAGES_AT_ONCE];
    for (size_t i = first; i < end; ++i)
      batch[i - first] = sorted[i].message;
    status = launch_batch(comm, call, batch, end - first, stream);
  }
  free(sorted);
  return status;
}

static rsm_status check_own_messages(const struct rsm_call *call,
                                     const struct rsm_message *messages, size_t count) {
  size_t own[2] = {0};
  for (size_t i = 0; i < count; ++i)
    own[messages[i].sends] += messages[i].peer == call->team.rank;
  return own[true] == own[false]
             ? RSM_OK
             : RSM_REFUSE(call->name,
                          "rank %d makes %zu sends to itself, but %zu receives from itself. Put "
                          "each such send in one group with its receive.",
                          call->team.rank, own[true], own[false]);
}

rsm_status rsm_comm_exchange(struct rsm_comm *comm, const char *call_name,
                             const struct rsm_message *messages, size_t count, hipStream_t stream) {
  const struct rsm_call call = rsm_comm_call(comm, call_name);
  RSM_TRY(rsm_check_world(&call));
  RSM_TRY(check_own_messages(&call, messages, count));
  if (count == 0)
    return RSM_OK;
  const struct rsm_device_scope scope = rsm_device_enter(comm->world);
  const rsm_status status = (count <= RSM_MESSAGES_AT_ONCE ? launch_batch : launch_in_batches)(
      comm, &call, messages, count, stream);
  rsm_device_leave(comm->world, scope);
  return status;
}
