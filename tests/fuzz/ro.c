/* A proxy carries out random commands over a wire that is a mirror: each request and reply comes
 * back as the peer's, in any order. On a sound wire all commands complete. On one that damages and
 * repeats messages, the proxy may refuse, but writes only the heap and its gets' destinations. */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "ro/proxy.h"

enum { PEER = 1, COMMANDS = 4, SLOTS = 16, MOST_PACKETS = 64 };
/* The longest commands travel as bulk data. Each has a part of the local region to itself. */
enum { LONGEST = 9000, PART = LONGEST + 64, HEAP_BYTES = 16 << 10 };
enum { LOCAL_REGION = RSM_FIRST_REGISTERED_REGION, REGIONS };

/* Arrays of their own, so that AddressSanitizer guards each end. */
static _Alignas(8) char heap[HEAP_BYTES], local[COMMANDS * PART];

static struct packet {
  char *head;
  size_t head_bytes, bulk_bytes;
} packets[MOST_PACKETS];
static size_t packet_count;

static struct rsm_ro_proxy proxy;
static jmp_buf on_refusal;

/* The linker puts this in the place of the call that ends the job. */
void __wrap_rsm_fail(void) { longjmp(on_refusal, 1); }

static void keep(const void *head, size_t head_bytes, size_t bulk_bytes) {
  EXPECT(packet_count < MOST_PACKETS && head_bytes <= RSM_RO_BATCH_BYTES);
  packets[packet_count++] = (struct packet){memcpy(rsm_allocate(head_bytes, 1), head, head_bytes),
                                            head_bytes, bulk_bytes};
}

static void reflect(struct rsm_wire *wire, int pe, const void *head, size_t head_bytes,
                    const void *bulk, size_t bulk_bytes, struct rsm_wire_work *work) {
  (void)wire, (void)pe;
  static char carried[RSM_RO_BULK_BYTES];
  if (bulk)
    memcpy(carried, bulk, bulk_bytes);
  keep(head, head_bytes, bulk_bytes);
  ((struct rsm_ro_header *)packets[packet_count - 1].head)->from = PEER;
  work->busy = false;
}

static void fetch(struct rsm_wire *wire, struct rsm_wire_bulk bulk, void *dest,
                  struct rsm_wire_work *work) {
  (void)wire, (void)work;
  memset(dest, 1, bulk.bytes);
}

static void reset(void) {
  static const struct rsm_wire_module mirror = {.send = reflect, .fetch = fetch};
  static _Alignas(8) char arena[RSM_RO_ARENA_BYTES],
      batches[RSM_RO_MESSAGE_CLASSES][RSM_RO_BATCH_BYTES];
  static char bounces[2][RSM_RO_MESSAGE_CLASSES][RSM_RO_BULK_BYTES];
  static struct rsm_exposed_memory regions[REGIONS] = {
      [RSM_HEAP_REGION] = {heap, sizeof heap, true, true},
      [LOCAL_REGION] = {local, sizeof local, true, false}};
  static struct rsm_peer members[2];
  static struct rsm_world world = {.n_pes = 2, .peers = members};
  static int busy[2];
  static struct state {
    struct rsm_ro_command slots[RSM_RO_RINGS][SLOTS];
    struct rsm_ro_in_flight in_flight[RSM_RO_RINGS][SLOTS];
    struct rsm_ro_progress progress;
    struct rsm_ro_peer peers[2];
  } state;
  state = (struct state){.peers[PEER].is_connected = true};
  proxy = (struct rsm_ro_proxy){.call.world = &world,
                                .module = &mirror,
                                .memory = {.regions = {regions, REGIONS}, .arena = arena},
                                .peers = state.peers,
                                .busy_peers = busy};
  for (int i = 0; i < RSM_RO_RINGS; ++i)
    proxy.consumers[i] = (struct rsm_ro_consumer){
        .ring = {.slots = state.slots[i], .progress = &state.progress, .capacity = SLOTS},
        .in_flight = state.in_flight[i]};
  for (int message_class = 0; message_class < RSM_RO_MESSAGE_CLASSES; ++message_class) {
    rsm_ro_give_back(&proxy.batches[message_class], batches[message_class]);
    rsm_ro_give_back(&proxy.send_bounces[message_class], bounces[0][message_class]);
    rsm_ro_give_back(&proxy.fetch_bounces[message_class], bounces[1][message_class]);
  }
  while (packet_count > 0)
    free(packets[--packet_count].head);
  memset(heap, 1, sizeof heap);
  memset(local, 0, sizeof local);
}

/* Packed on the local side. On the remote one a level may run backwards, or stay in place. */
static uint64_t make_shape(struct rsm_shape *shape) {
  uint64_t bytes = shape->run = 1 + below(one_in(4) ? LONGEST / 81 : 8);
  for (int level = 0; level < RSM_MAX_LEVELS; ++level) {
    shape->levels[level].count = 1 + below(3);
    shape->levels[level].source = (int64_t)bytes;
    shape->levels[level].dest = ((int64_t)below(3) - 1) * (int64_t)bytes;
    bytes *= shape->levels[level].count;
  }
  return bytes;
}

/* Gives how many bytes it may write at the start of its `part`. */
static size_t post(struct rsm_ro_ring *ring, size_t part) {
  struct rsm_ro_command *command = rsm_ro_slot(ring, ring->reserved);
  const uint8_t kind = RSM_RO_PUT + below(4);
  const bool is_atomic = kind >= RSM_RO_ATOMIC;
  const uint64_t unit = is_atomic ? 4 << below(2) : 1;
  *command = (struct rsm_ro_command){
      .state = RSM_RO_POSTED,
      .pe = PEER,
      .kind = kind,
      .op = (uint8_t)below(RSM_ATOMIC_XOR + 1),
      .strided = !is_atomic && one_in(2),
      .local = is_atomic ? 0 : rsm_unmapped_address(LOCAL_REGION, part * PART),
      .bytes = is_atomic ? unit : 1 + below(one_in(2) ? LONGEST : 16)};
  struct rsm_span span = {0, (int64_t)command->bytes};
  if (command->strided) {
    command->bytes = make_shape(rsm_ro_shape(command));
    span = rsm_shape_span(rsm_ro_shape(command), RSM_REMOTE);
  }
  /* Often flush with one end of the heap, where a check that is off by one shows. */
  const uint64_t room = HEAP_BYTES - (span.high - span.low);
  const uint64_t lowest = one_in(3) ? below(room) / unit * unit : below(2) * room;
  command->remote = rsm_unmapped_address(RSM_HEAP_REGION, lowest - span.low);
  ring->reserved += command->slots = rsm_ro_slots(command->strided, 0);
  return kind == RSM_RO_GET ? command->bytes : 0;
}

static void corrupt(struct packet *packet) {
  const size_t first_entry = sizeof(struct rsm_ro_header);
  const size_t bytes = packet->head_bytes;
  const size_t commands = bytes - first_entry < 128 ? bytes - first_entry : 128;
  switch (below(10)) {
  case 0: keep(packet->head, bytes, packet->bulk_bytes); break;
  case 1: packet->head_bytes = below(bytes); break;
  case 2: damage(&packet->bulk_bytes, sizeof packet->bulk_bytes); break;
  case 3: damage(packet->head, first_entry); break;
  case 4: damage(packet->head, bytes); break;
  default: damage(packet->head + first_entry, one_in(2) || commands < 32 ? commands : 32);
  }
}

static __attribute__((noinline)) void run(bool corrupts) {
  for (;;) {
    do {
      proxy.worked = false;
      rsm_ro_take_replies(&proxy);
      for (int pe = 0; pe <= PEER; ++pe)
        rsm_ro_serve(&proxy, pe);
      rsm_ro_retire(&proxy, RSM_RO_KERNEL_RING);
      rsm_ro_issue(&proxy, RSM_RO_KERNEL_RING);
      rsm_ro_flush(&proxy, PEER);
    } while (proxy.worked);
    if (packet_count == 0)
      return;
    const size_t chosen = below(packet_count);
    struct packet packet = packets[chosen];
    packets[chosen] = packets[--packet_count];
    if (corrupts && one_in(2))
      corrupt(&packet);
    rsm_ro_on_message(&proxy, packet.head, packet.head_bytes,
                      (struct rsm_wire_bulk){packet.bulk_bytes ? heap : NULL, packet.bulk_bytes});
    free(packet.head);
  }
}

static __attribute__((noinline)) bool runs_without_refusal(bool corrupts) {
  if (setjmp(on_refusal))
    return false;
  run(corrupts);
  return true;
}

void fuzz_ro(void) {
  reset();
  struct rsm_ro_consumer *consumer = &proxy.consumers[RSM_RO_KERNEL_RING];
  size_t writable[COMMANDS] = {0};
  for (size_t part = 0, count = 1 + below(COMMANDS); part < count; ++part)
    writable[part] = post(&consumer->ring, part);
  const bool corrupts = !one_in(8);
  const bool accepted = runs_without_refusal(corrupts);
  EXPECT(corrupts || (accepted && consumer->completed == consumer->ring.reserved));
  static const char untouched[PART];
  for (size_t part = 0; part < COMMANDS; ++part)
    EXPECT(memcmp(local + part * PART + writable[part], untouched, PART - writable[part]) == 0);
}
