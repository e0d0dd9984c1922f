/* Which large puts RO lands at once. A proxy sends its commands to itself, over a wire on which no
 * fetch ever ends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ro/proxy.h"

enum { PEER = 1, SLOTS = 2048, LARGE = 16 << 10, MOST_PUTS = 12 };

static char heap[(MOST_PUTS + 1) * LARGE];
static struct rsm_ro_proxy proxy;
static int fetches;

static void reflect(struct rsm_wire *wire, int pe, const void *head, size_t head_bytes,
                    const void *bulk, size_t bulk_bytes, struct rsm_wire_work *work) {
  (void)wire, (void)pe;
  ((struct rsm_ro_header *)head)->from = PEER;
  rsm_ro_on_message(&proxy, head, head_bytes, (struct rsm_wire_bulk){(void *)bulk, bulk_bytes});
  work->busy = false;
}

static void fetch(struct rsm_wire *wire, struct rsm_wire_bulk bulk, void *dest,
                  struct rsm_wire_work *work) {
  (void)wire, (void)bulk, (void)dest;
  work->busy = true;
  ++fetches;
}

static void post_put(struct rsm_ro_ring *ring, uint64_t place, size_t bytes, bool is_staged) {
  const struct rsm_ro_command put = {
      .state = RSM_RO_POSTED,
      .slots = rsm_ro_slots(false, is_staged ? bytes : 0),
      .pe = PEER,
      .kind = RSM_RO_PUT,
      .remote = rsm_unmapped_address(RSM_HEAP_REGION, place),
      .local = is_staged ? 0 : rsm_unmapped_address(RSM_HEAP_REGION, (uint64_t)MOST_PUTS * LARGE),
      .bytes = bytes,
      .inline_data = {bytes == LARGE ? ring->fenced : UINT64_MAX}};
  *rsm_ro_slot(ring, ring->reserved) = put;
  ring->reserved += put.slots;
}

/* A capital letter is a large put to that letter's place, and a small letter a word to the same
 * place. `|` is a fence, and after `~` the large puts are blocking ones that pass through the ring.
 */
static void post(struct rsm_ro_ring *ring, const char *calls) {
  for (bool is_staged = false; *calls; ++calls) {
    const bool is_large = *calls < 'a';
    const uint64_t place = (uint64_t)(*calls - (is_large ? 'A' : 'a')) * LARGE;
    if (*calls == '|')
      ring->fenced = ring->reserved;
    else if (*calls == '~')
      is_staged = true;
    else
      post_put(ring, place, is_large ? LARGE : sizeof(uint64_t), is_staged || !is_large);
  }
}

static bool lands_at_once(const char *calls, int index, int wanted) {
  static const struct rsm_wire_module wire = {.send = reflect, .fetch = fetch};
  static _Alignas(8) char batch[RSM_RO_BATCH_BYTES];
  static struct rsm_peer members[2];
  static struct rsm_world world = {.n_pes = 2, .peers = members};
  static struct rsm_exposed_memory regions[] = {
      [RSM_HEAP_REGION] = {heap, sizeof heap, true, true}};
  static struct state {
    struct rsm_ro_command slots[SLOTS];
    struct rsm_ro_in_flight in_flight[SLOTS];
    struct rsm_ro_peer peers[2];
    int busy[2];
  } state;
  memset(&state, 0, sizeof state);
  state.peers[PEER].is_connected = true;
  proxy = (struct rsm_ro_proxy){.call.world = &world,
                                .module = &wire,
                                .memory.regions = {regions, RSM_HEAP_REGION + 1},
                                .peers = state.peers,
                                .busy_peers = state.busy};
  proxy.consumers[index] = (struct rsm_ro_consumer){
      .ring = {.slots = state.slots, .capacity = SLOTS}, .in_flight = state.in_flight};
  rsm_ro_give_back(&proxy.batches[RSM_RO_REQUESTS], batch);
  fetches = 0;
  post(&proxy.consumers[index].ring, calls);
  rsm_ro_issue(&proxy, index);
  rsm_ro_flush(&proxy, PEER);
  for (int pass = 0; pass < 3; ++pass)
    rsm_ro_serve(&proxy, PEER);
  for (struct rsm_ro_incoming *message; (message = state.peers[PEER].requests); free(message))
    state.peers[PEER].requests = message->next;
  const bool is_untouched = !memchr(heap, 0xff, sizeof heap);
  if (fetches != wanted || !is_untouched)
    fprintf(stderr, "%s: %d fetches for %d; a word has passed: %d\n", calls, fetches, wanted,
            !is_untouched);
  return fetches == wanted && is_untouched;
}

int main(void) {
  static const struct {
    const char *calls;
    int fetches;
  } cases[] = {
      {"ABC", 3},  {"AdBeC", 3}, {"AB|C", 2}, {"A|dBC", 1}, {"|ABC", 3},
      {"ABAC", 4}, {"~ABAC", 2}, {"A~A", 1},  {"AbB", 1},   {"ABCDEFGHIJKL", RSM_RO_OPEN_FETCHES}};
  bool right = lands_at_once("ABC", RSM_RO_HOST_RING, 1);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
    right &= lands_at_once(cases[i].calls, RSM_RO_KERNEL_RING, cases[i].fetches);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
