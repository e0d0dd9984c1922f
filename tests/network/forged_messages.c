/* Hands the RO target seeded messages, with no job and no wire. A sound one must have its effect. A
 * bad one must be refused before any of its commands, the sound ones too, has touched memory. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ro/proxy.h"

enum { CASES = 20000, HEAP_BYTES = 4096, SENDER = 1, MOST_COMMANDS = 4 };
enum { LOCAL_REGION = RSM_FIRST_REGISTERED_REGION, WITHDRAWN_REGION, REGIONS };

struct command {
  struct rsm_ro_entry entry;
  struct rsm_shape shape;
};

struct message {
  struct rsm_ro_header header;
  char entries[RSM_RO_BATCH_BYTES];
  size_t bytes, bulk_bytes;
};

enum outcome { APPLIED, REFUSED, IGNORED };

static char *heap; /* ends where a page that faults begins */
static char wanted[HEAP_BYTES], local[HEAP_BYTES], data[HEAP_BYTES];
static int replies;
static jmp_buf on_refusal;

static uint64_t below(uint64_t limit) { return (uint64_t)lrand48() % limit; }

/* The linker puts this in the place of the call that ends the job. */
void __wrap_rsm_fail(void) { longjmp(on_refusal, 1); }

static void count_reply(struct rsm_wire *wire, int pe, const void *head, size_t head_bytes,
                        const void *bulk, size_t bulk_bytes, struct rsm_wire_work *work) {
  (void)wire, (void)pe, (void)head, (void)head_bytes, (void)bulk, (void)bulk_bytes;
  ++replies;
  work->busy = false;
}

static void fetch_bulk(struct rsm_wire *wire, struct rsm_wire_bulk bulk, void *dest,
                       struct rsm_wire_work *work) {
  (void)wire, (void)work;
  memcpy(dest, bulk.handle, bulk.bytes);
}

static enum outcome deliver(const struct message *message) {
  static const struct rsm_wire_module wire = {.send = count_reply, .fetch = fetch_bulk};
  static _Alignas(8) char arena[RSM_RO_ARENA_BYTES], batch[RSM_RO_BATCH_BYTES], bounce[HEAP_BYTES];
  static struct rsm_peer members[2];
  static struct rsm_world world = {.n_pes = 2, .peers = members};
  static struct rsm_ro_proxy proxy;
  struct rsm_exposed_memory regions[REGIONS] = {[RSM_HEAP_REGION] = {heap, HEAP_BYTES, true, true},
                                                [LOCAL_REGION] = {local, HEAP_BYTES, true, false}};
  struct rsm_ro_peer peers[2] = {[SENDER].is_connected = true};
  int busy[2];
  proxy = (struct rsm_ro_proxy){.call.world = &world,
                                .module = &wire,
                                .memory = {.regions = {regions, REGIONS}, .arena = arena},
                                .peers = peers,
                                .busy_peers = busy};
  rsm_ro_give_back(&proxy.batches[RSM_RO_REPLIES], batch);
  rsm_ro_give_back(&proxy.fetch_bounces[RSM_RO_REQUESTS], bounce);
  replies = 0;
  if (setjmp(on_refusal))
    return REFUSED;
  const struct rsm_wire_bulk bulk = {message->bulk_bytes ? data : NULL, message->bulk_bytes};
  if (!rsm_ro_on_message(&proxy, message, sizeof message->header + message->bytes, bulk))
    return IGNORED;
  rsm_ro_serve(&proxy, SENDER);
  rsm_ro_flush(&proxy, SENDER);
  return APPLIED;
}

/* Often flush with one end of the heap, where a check that is off by one shows. */
static struct command sound_command(int kind, bool strided) {
  struct command command = {
      {.kind = (uint8_t)kind, .op = RSM_ATOMIC_ADD, .strided = strided},
      {1 + below(40), {{2 + below(6), 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}}}};
  struct rsm_shape *shape = &command.shape;
  const uint64_t pitch = shape->run + below(50);
  const bool backwards = strided && below(2);
  shape->levels[0].dest = backwards ? -(int64_t)pitch : (int64_t)pitch;
  const uint64_t unit = kind >= RSM_RO_ATOMIC ? 4U << below(2) : 1;
  command.entry.bytes = unit > 1 ? unit : shape->run * shape->levels[0].count;
  const uint64_t last_row = pitch * (shape->levels[0].count - 1);
  const uint64_t room = HEAP_BYTES - (strided ? last_row + shape->run : command.entry.bytes);
  const uint64_t lowest = below(2) ? below(2) * room : below(room) / unit * unit;
  command.entry.address = rsm_unmapped_address(RSM_HEAP_REGION, lowest + backwards * last_row);
  return command;
}

static void apply_serially(const struct command *command) {
  char *dest = wanted + rsm_unmapped_offset(command->entry.address);
  const int64_t run = command->entry.strided ? (int64_t)command->shape.run : HEAP_BYTES;
  unsigned sum = 0;
  for (int64_t i = 0; i < command->entry.bytes; ++i) {
    if (command->entry.kind == RSM_RO_PUT)
      dest[i / run * command->shape.levels[0].dest + i % run] = data[i];
    else if (command->entry.kind != RSM_RO_GET)
      dest[i] = (char)(sum = (sum >> 8) + (unsigned char)dest[i] + (unsigned char)data[i]);
  }
}

static void append(struct message *message, const struct command *command, size_t data_bytes) {
  const size_t bare = rsm_ro_bare_bytes(&command->entry);
  memcpy(message->entries + message->bytes, command, bare);
  memcpy(message->entries + message->bytes + bare, data, data_bytes);
  message->bytes += bare + (data_bytes + 7) / 8 * 8;
}

static void set_address(struct rsm_ro_entry *entry, size_t region, uint64_t offset) {
  entry->address = rsm_unmapped_address(region, offset);
}

/* X(name, the kind of command or 0 for any, whether it is strided, how it is corrupted) */
#define OFFSET rsm_unmapped_offset(entry->address)
#define PITCH shape->levels[0].dest
#define FAULTS(X)                                                                                 \
  X(unknown_kind, 0, false, entry->kind = below(2) ? 0 : RSM_RO_FETCHING_ATOMIC + 1 + below(250)) \
  X(unknown_region, 0, false, set_address(entry, REGIONS + below(2) * below(30000), OFFSET))      \
  X(local_region, 0, false, set_address(entry, LOCAL_REGION, OFFSET))                             \
  X(withdrawn_region, 0, false, set_address(entry, WITHDRAWN_REGION, 0))                          \
  X(plain_pointer, 0, false, entry->address = (uintptr_t)heap)                                    \
  X(one_byte_too_far, 0, false,                                                                   \
    set_address(entry, RSM_HEAP_REGION, HEAP_BYTES - entry->bytes + 1))                           \
  X(huge_offset, 0, false,                                                                        \
    set_address(entry, RSM_HEAP_REGION, OFFSET + (1ULL << (12 + below(36)))))                     \
  X(first_byte_too_far, 0, false, entry->first = 1ULL << (12 + below(52)))                        \
  X(first_byte_wraps, 0, false, entry->first = -OFFSET - 1 - below(8))                            \
  X(no_length, RSM_RO_GET, false, entry->bytes = 0)                                               \
  X(huge_length, 0, false, entry->bytes = UINT32_MAX >> below(20))                                \
  X(unknown_operation, RSM_RO_ATOMIC, false, entry->op = RSM_ATOMIC_XOR + 1 + below(200))         \
  X(odd_atomic, RSM_RO_FETCHING_ATOMIC, false, entry->bytes = 1 + below(3))                       \
  X(misaligned_atomic, RSM_RO_ATOMIC, false,                                                      \
    set_address(entry, RSM_HEAP_REGION, entry->bytes / 2))                                        \
  X(strided_atomic, RSM_RO_ATOMIC, false, entry->strided = true)                                  \
  X(rows_before_the_start, RSM_RO_PUT, true, PITCH = -(int64_t)OFFSET - 1)                        \
  X(rows_past_the_end, RSM_RO_PUT, true, PITCH = HEAP_BYTES - OFFSET - shape->run + 1)            \
  X(stride_wraps, RSM_RO_PUT, true, (shape->levels[0].count = 9, PITCH = INT64_MIN >> below(3)))  \
  X(volume_wraps, RSM_RO_GET, true,                                                               \
    shape->levels[1].count = shape->levels[2].count = (1ULL << 32) + 1)                           \
  X(more_than_the_shape, RSM_RO_PUT, true, entry->first = 1)                                      \
  X(empty_run, RSM_RO_PUT, true, shape->run = 0)                                                  \
  X(empty_level, RSM_RO_GET, true, shape->levels[below(RSM_MAX_LEVELS)].count = 0)                \
  X(cut_short, 0, false, (void)0)                                                                 \
  X(wrong_secret, 0, false, (void)0)                                                              \
  X(out_of_sequence, 0, false, (void)0)                                                           \
  X(none, 0, below(2), (void)0)

#define AS_ENUMERATOR(NAME, ...) NAME,
#define AS_TEXT(NAME, ...) #NAME,
enum fault { FAULTS(AS_ENUMERATOR) FAULT_COUNT };
static const char *const fault_names[] = {FAULTS(AS_TEXT)};

static void append_command(struct message *message, enum fault fault, bool as_bulk) {
#define AS_CHOICE(NAME, KIND, STRIDED, CORRUPT) fault == NAME ? 2 * (KIND) + (int)(STRIDED):
  const int choice = FAULTS(AS_CHOICE) 0;
  const int kind = choice / 2 ? choice / 2 : RSM_RO_PUT + (int)below(4);
  struct command command = sound_command(kind, choice % 2 && kind < RSM_RO_ATOMIC);
  struct rsm_ro_entry *entry = &command.entry;
  struct rsm_shape *shape = &command.shape;
  const size_t data_bytes = rsm_ro_data_bytes(entry);
  apply_serially(&command);
#define AS_CASE(NAME, KIND, STRIDED, CORRUPT) \
  if (fault == NAME)                          \
    CORRUPT;
  FAULTS(AS_CASE)
  message->bulk_bytes = as_bulk && kind == RSM_RO_PUT ? data_bytes : 0;
  append(message, &command, message->bulk_bytes ? 0 : data_bytes);
}

static bool holds(enum fault fault) {
  char before[HEAP_BYTES];
  for (int i = 0; i < HEAP_BYTES; ++i) {
    before[i] = wanted[i] = heap[i] = (char)(i * 7);
    data[i] = (char)lrand48();
  }
  struct message message = {.header = {.from = SENDER, .number = 1}};
  const uint64_t count = 1 + below(MOST_COMMANDS);
  const uint64_t corrupted = below(count);
  for (uint64_t i = 0; i < count; ++i)
    append_command(&message, i == corrupted ? fault : none, count == 1 && below(2));
  message.bytes -= fault == cut_short ? 1 + below(sizeof(struct rsm_ro_entry) - 1) : 0;
  ((char *)&message.header.secret)[below(sizeof message.header.secret)] ^= fault == wrong_secret;
  message.header.number += fault == out_of_sequence ? (below(2) ? -1 : RSM_RO_MOST_UNACKED) : 0;

  const enum outcome due = fault == none ? APPLIED : fault == wrong_secret ? IGNORED : REFUSED;
  static const char untouched[HEAP_BYTES];
  return deliver(&message) == due && (replies > 0) == (due == APPLIED) &&
         memcmp(heap, due == APPLIED ? wanted : before, HEAP_BYTES) == 0 &&
         memcmp(local, untouched, HEAP_BYTES) == 0;
}

int main(void) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_READ | PROT_WRITE) != 0)
    return EXIT_FAILURE;
  heap = pages + 2 * page - HEAP_BYTES;
  for (int seed = 0; seed < CASES; ++seed) {
    srand48(seed);
    const enum fault fault = seed % 4 == 0 ? none : (enum fault)below(FAULT_COUNT);
    if (!holds(fault)) {
      fprintf(stderr, "seed %d, fault %s: wrong outcome or memory\n", seed, fault_names[fault]);
      return EXIT_FAILURE;
    }
  }
  printf("%d messages had the right effect or none\n", CASES);
  return EXIT_SUCCESS;
}
