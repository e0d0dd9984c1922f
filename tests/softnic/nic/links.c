/* The time that packets take on the wire, and the counts of what each port has carried. All the
 * processes of a host that use one port share its bandwidth, in each direction. */
#include "queues.h"

uint64_t next_arrival;

/* Takes the link for `bytes` from `earliest` on, and gives the time at which they start. */
static uint64_t occupy(_Atomic uint64_t *free_at, uint64_t earliest, uint64_t nanoseconds) {
  uint64_t start, seen = *free_at;
  do
    start = seen > earliest ? seen : earliest;
  while (!atomic_compare_exchange_weak(free_at, &seen, start + nanoseconds));
  return start;
}

static uint64_t time_for(const struct packet *packet) {
  return settings.bandwidth ? packet->payload_bytes * 1000000000ull / settings.bandwidth : 0;
}

/* Gives whether `value` was the higher. */
static bool raise_to(_Atomic uint64_t *word, uint64_t value) {
  for (uint64_t seen = *word; seen < value;)
    if (atomic_compare_exchange_weak(word, &seen, value))
      return true;
  return false;
}

void depart(const struct queue_pair *qp, struct packet *packet, bool starts_request) {
  struct link *link = qp->link;
  link->bytes += packet->payload_bytes;
  link->requests += starts_request;
  packet->round = *last_round() + 1;
  link->rounds += starts_request && raise_to(&link->last_round, packet->round);
  /* An acknowledgement waits behind no data. */
  const uint64_t length = time_for(packet);
  packet->arrives_at = (length ? occupy(&link->sends_until, now, length) : now) + settings.latency;
  packet->has_queued = false;
}

bool has_arrived(const struct queue_pair *qp, struct packet *packet) {
  if (!settings.latency && !settings.bandwidth)
    packet->arrives_at = now; /* The sender's clock may have been read later than this one. */
  const uint64_t length = time_for(packet);
  if (packet->arrives_at <= now && length && qp && qp->link && !packet->has_queued) {
    packet->arrives_at = occupy(&qp->link->receives_until, packet->arrives_at, length) + length;
    packet->has_queued = true;
  }
  if (packet->arrives_at > now) {
    next_arrival = packet->arrives_at < next_arrival ? packet->arrives_at : next_arrival;
    return false;
  }
  raise_to(last_round(), packet->round);
  return true;
}

EXPORTED softnic_count_ports_function softnic_count_ports;

unsigned softnic_count_ports(struct softnic_counts counts[SOFTNIC_MOST_PORTS]) {
  const struct link *links = all_links();
  unsigned count = 0;
  for (; links && count < SOFTNIC_MOST_PORTS && links[count].name; count++)
    counts[count] = (struct softnic_counts){links[count].bytes, links[count].requests,
                                            links[count].rounds, links[count].relaxed_bytes};
  return count;
}
