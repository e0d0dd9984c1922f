/* The wire between processes: packet rings in one shared file. Each process is a node, and only
 * its own engine touches its memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "counts.h"

enum { NODES = 64, SERIAL_BITS = 18, PIECE_BYTES = 16384 };

/* Replies have rings of their own and can always be taken, so full rings cannot deadlock. */
enum channel { REQUESTS, REPLIES };

struct address {
  uint8_t gid[16];
  uint16_t lid;
  uint16_t roce_version;
};

/* What the two ends of a connection must agree on, seen from the requester. */
struct path {
  struct address from, to;
  uint32_t from_qpn, first_psn, mtu;
};

/* The first packet of a connection. */
struct handshake {
  struct path path;
  uint32_t reads_at_once;
};
enum { OPCODE_HANDSHAKE = 0xff };

/* Every atomic in its masked form. */
struct operands {
  uint64_t swap_or_add, compare, swap_mask_or_boundary, compare_mask;
};

/* One piece of a WQE, or the reply to it. */
struct packet {
  uint32_t payload_bytes;
  uint32_t from_qpn, to_qpn;
  uint32_t serial_number; /* names the WQE to its requester */
  uint64_t address;
  uint32_t key, bytes;
  uint32_t piece_offset, piece_bytes;
  uint64_t round, arrives_at;
  bool has_queued; /* at the receiving port, so that `arrives_at` is final */
  uint8_t opcode, syndrome;
  _Alignas(8) char payload[];
};

/* One port of one host. */
struct link {
  _Atomic uint64_t name; /* a digest, or 0 */
  _Atomic uint64_t sends_until, receives_until;
  _Atomic uint64_t bytes, requests, rounds, last_round, relaxed_bytes;
};

bool join_fabric(void);
/* A port of this host. */
struct link *find_link(unsigned nic, unsigned port);
/* Null before the fabric is joined. */
struct link *all_links(void);
/* The latest round of which a packet has arrived. */
_Atomic uint64_t *last_round(void);
unsigned own_node(void);
/* The node in the upper bits, and a serial that its earlier owners have not used lately. */
uint32_t next_handle(void);
static inline unsigned node_of(uint32_t handle) { return handle >> SERIAL_BITS & (NODES - 1); }

/* Changes when another process takes the node. */
uint32_t node_generation(unsigned node);
bool node_is_alive(unsigned node, uint32_t generation);
bool node_is_on_this_host(unsigned node);

/* A copy of `header` with room for the payload, or null while the ring is full. */
struct packet *begin_packet(unsigned to, enum channel channel, const struct packet *header,
                            uint32_t payload_bytes);
void send_packet(unsigned to, enum channel channel);
/* Offers the packets that have arrived; one that its taker declines comes again. Returns whether
 * any was taken. */
bool receive_packets(bool (*take_request)(struct packet *), bool (*take_reply)(struct packet *));
/* Wakes the nodes that packets were sent to. */
void announce_packets(void);
void nap_until_packets(uint64_t nanoseconds);
