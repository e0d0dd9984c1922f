#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "softnic.h"

enum { RING_BYTES = 8 * PIECE_BYTES };

/* One writer and one reader. A packet that starts near the end runs on into the spare bytes. */
struct ring {
  _Alignas(64) _Atomic uint64_t written;
  _Alignas(64) _Atomic uint64_t taken;
  _Alignas(64) char bytes[RING_BYTES + sizeof(struct packet) + PIECE_BYTES];
};

struct node {
  _Alignas(64) _Atomic uint64_t senders; /* a bit for each node with news */
  _Atomic uint32_t napping, generation;
  uint32_t serial;
  char host[HOST_NAME_MAX + 1];
};

static struct fabric {
  struct node nodes[NODES];
  struct link links[SOFTNIC_MOST_PORTS];
  _Atomic uint64_t last_round;
  struct ring rings[NODES][NODES][2]; /* to, from, lane */
} *fabric;

static int file;
static unsigned self;
static uint64_t to_announce, to_read;

/* A process holds a lock on its node's byte of the file, which the kernel drops when it dies. */
static struct flock lock_of(unsigned node) {
  return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = node, .l_len = 1};
}

/* Node 0 stays empty, since QP numbers 0 and 1 are special. */
static bool claim_node(void) {
  for (self = 1; self < NODES; self++) {
    struct flock lock = lock_of(self);
    if (fcntl(file, F_SETLK, &lock) == 0)
      return true;
  }
  return false;
}

bool join_fabric(void) {
  const char *path = getenv("SOFTNIC_FABRIC");
  if (!path)
    return refuse(false, "SOFTNIC_FABRIC is unset; start the job with scripts/with-softnic");
  file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0 || ftruncate(file, sizeof *fabric) != 0)
    return refuse(false, "cannot open %s: %m", path);
  fabric = mmap(NULL, sizeof *fabric, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (fabric == MAP_FAILED)
    return refuse(false, "cannot map %s: %m", path);
  /* The file is nearly all holes: read none ahead, and dump none. */
  madvise(fabric, sizeof *fabric, MADV_RANDOM);
  madvise(fabric, sizeof *fabric, MADV_DONTDUMP);
  if (!claim_node())
    return refuse(false, "cannot lock a node (%m); at most %d processes fit", NODES - 1);
  fabric->nodes[self].generation++;
  const char *host = getenv("SOFTNIC_HOST");
  if (host)
    snprintf(fabric->nodes[self].host, sizeof fabric->nodes[self].host, "%s", host);
  else
    gethostname(fabric->nodes[self].host, HOST_NAME_MAX);
  return true;
}

struct link *find_link(unsigned nic, unsigned port) {
  uint64_t name = nic << 8 | port;
  for (const char *letter = fabric->nodes[self].host; *letter; letter++)
    name = name * 0x100000001b3 + (unsigned char)*letter;
  for (struct link *link = fabric->links; link < fabric->links + SOFTNIC_MOST_PORTS; link++) {
    uint64_t seen = 0;
    if (atomic_compare_exchange_strong(&link->name, &seen, name) || seen == name)
      return link;
  }
  die("the network has more than %d ports", SOFTNIC_MOST_PORTS);
}

struct link *all_links(void) { return fabric ? fabric->links : NULL; }

_Atomic uint64_t *last_round(void) { return &fabric->last_round; }

unsigned own_node(void) { return self; }

uint32_t next_handle(void) {
  return self << SERIAL_BITS | (fabric->nodes[self].serial++ & ((1u << SERIAL_BITS) - 1));
}

uint32_t node_generation(unsigned node) { return fabric->nodes[node].generation; }

bool node_is_alive(unsigned node, uint32_t generation) {
  struct flock lock = lock_of(node);
  bool held = node == self || fcntl(file, F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
  return held && node_generation(node) == generation;
}

bool node_is_on_this_host(unsigned node) {
  return strcmp(fabric->nodes[node].host, fabric->nodes[self].host) == 0;
}

static struct packet *packet_at(struct ring *ring, uint64_t position) {
  return (struct packet *)(ring->bytes + position % RING_BYTES);
}

static uint64_t room_for(uint32_t payload_bytes) {
  return sizeof(struct packet) + ((payload_bytes + 7) & ~7u);
}

struct packet *begin_packet(unsigned to, enum channel channel, const struct packet *header,
                            uint32_t payload_bytes) {
  struct ring *ring = &fabric->rings[to][self][channel];
  /* Also when the ring is full: a node's new owner may not know of it. */
  to_announce |= 1ull << to;
  if (ring->written - ring->taken + room_for(payload_bytes) > RING_BYTES)
    return NULL;
  struct packet *packet = packet_at(ring, ring->written);
  *packet = *header;
  packet->payload_bytes = payload_bytes;
  return packet;
}

void send_packet(unsigned to, enum channel channel) {
  struct ring *ring = &fabric->rings[to][self][channel];
  uint64_t end = ring->written + room_for(packet_at(ring, ring->written)->payload_bytes);
  /* Publishes the packet to the load of `written` in drain(). */
  atomic_store_explicit(&ring->written, end, memory_order_release);
}

static bool drain(unsigned from, enum channel channel, bool (*take)(struct packet *)) {
  struct ring *ring = &fabric->rings[self][from][channel];
  uint64_t first = ring->taken, end = ring->written, position = first;
  while (position != end && take(packet_at(ring, position))) {
    position += room_for(packet_at(ring, position)->payload_bytes);
    /* Hands the bytes back to the load of `taken` in begin_packet(). */
    atomic_store_explicit(&ring->taken, position, memory_order_release);
  }
  if (position != end)
    to_read |= 1ull << from;
  return position != first;
}

bool receive_packets(bool (*take_request)(struct packet *), bool (*take_reply)(struct packet *)) {
  uint64_t senders = to_read | atomic_exchange(&fabric->nodes[self].senders, 0);
  bool took = false;
  for (to_read = 0; senders; senders &= senders - 1) {
    unsigned from = __builtin_ctzll(senders);
    took |= drain(from, REQUESTS, take_request);
    took |= drain(from, REPLIES, take_reply);
  }
  return took;
}

/* Each side stores its own word and then loads the other's, so one of them sees the other. */
void announce_packets(void) {
  for (; to_announce; to_announce &= to_announce - 1) {
    struct node *node = &fabric->nodes[__builtin_ctzll(to_announce)];
    node->senders |= 1ull << self;
    if (node->napping && atomic_exchange(&node->napping, 0))
      syscall(SYS_futex, &node->napping, FUTEX_WAKE, 1, NULL, NULL, 0);
  }
}

void nap_until_packets(uint64_t nanoseconds) {
  struct node *node = &fabric->nodes[self];
  struct timespec length = {.tv_nsec = nanoseconds};
  node->napping = 1;
  if (!node->senders)
    syscall(SYS_futex, &node->napping, FUTEX_WAIT, 1, &length, NULL, 0);
  node->napping = 0;
}
