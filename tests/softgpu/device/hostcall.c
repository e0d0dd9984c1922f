/* The host's half of printf and assert in a kernel. A wave takes a packet from one stack, fills it
 * and pushes it on another; a message takes several packets. The layouts are the device library's.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "device/dispatch.h"
#include "device/host.h"
#include "device/ranges.h"

enum { PACKETS = MOST_DEVICES * MOST_COMPUTE_UNITS * WAVES_PER_UNIT, PRINTF_SERVICE = 2 };

struct header {
  uint64_t next, lanes;
  uint32_t service, is_waiting;
};

/* A link in a stack is a packet's index under a tag, and 0 ends the stack. */
static struct buffer {
  struct header *headers;
  uint64_t (*payloads)[LANES][8];
  void *doorbell;
  uint64_t free_stack, ready_stack, index_mask;

  uint64_t signal[8];
  struct header all_headers[PACKETS];
  uint64_t all_payloads[PACKETS][LANES][8];
} *buffer;

void *hostcall_buffer(void) {
  if (buffer)
    return buffer;
  buffer = mmap(NULL, sizeof *buffer, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (buffer == MAP_FAILED)
    fail("cannot map the hostcall buffer: %m.");
  buffer->headers = buffer->all_headers;
  buffer->payloads = buffer->all_payloads;
  buffer->doorbell = buffer->signal;
  buffer->index_mask = PACKETS - 1;
  buffer->free_stack = PACKETS;
  for (unsigned i = 0; i + 1 < PACKETS; ++i)
    buffer->headers[i].next = i + 1;
  add_range((struct range){PINNED_MEMORY, (char *)buffer, sizeof *buffer, 0, EVERY_DEVICE});
  return buffer;
}

/* A text lies in the message itself, padded to whole words. */
static const char *take_text(const uint64_t **next) {
  const char *text = (const char *)*next;
  *next += strlen(text) / 8 + 1;
  return text;
}

/* Prints one conversion, such as "%-*.3f". Every argument takes one word. */
static int print_conversion(FILE *stream, const char *text, size_t length, const uint64_t **next) {
  char format[64] = "";
  for (size_t i = 0, used = 0; i < length && used < sizeof format - 16; ++i)
    used += (size_t)(text[i] == '*' ? sprintf(format + used, "%d", (int)*(*next)++)
                                    : sprintf(format + used, "%c", text[i]));
  const char kind = text[length - 1];
  return kind == 's'                ? fprintf(stream, format, take_text(next))
         : strchr("aAeEfFgG", kind) ? fprintf(stream, format, f64_from(*(*next)++))
                                    : fprintf(stream, format, *(*next)++);
}

static int print(const uint64_t *next, const uint64_t *end) {
  FILE *stream = *next++ & 1 ? stderr : stdout;
  int printed = 0;
  flockfile(stream);
  for (const char *text = take_text(&next); *text; ++text) {
    const size_t length = *text == '%' ? 2 + strspn(text + 1, "-+ #0123456789.*hljzt") : 0;
    if (length && next < end && text[length - 1] && strchr("diouxXaAeEfFgGcsp", text[length - 1])) {
      printed += print_conversion(stream, text, length, &next);
      text += length - 1;
    } else {
      text += length && text[1] == '%';
      printed += putc(*text, stream) != EOF;
    }
  }
  fflush(stream);
  funlockfile(stream);
  return printed;
}

struct message {
  FILE *stream;
  char *bytes;
  size_t count;
};

/* A payload's first word has two flags, the count of the words after it, and the message's id. */
static void take_payload(uint64_t *payload) {
  enum { BEGINS = 1, ENDS = 2, COUNT_SHIFT = 5, ID_SHIFT = 8 };
  struct message *message = (struct message *)(payload[0] >> ID_SHIFT);
  if (payload[0] & BEGINS) {
    message = allocate(sizeof *message);
    message->stream = open_memstream(&message->bytes, &message->count);
    payload[0] = (uintptr_t)message << ID_SHIFT | (payload[0] & 0xff & ~(uint64_t)BEGINS);
  }
  fwrite(payload + 1, sizeof *payload, payload[0] >> COUNT_SHIFT & 7, message->stream);
  if (payload[0] & ENDS) {
    fclose(message->stream);
    payload[0] = (uint64_t)print((const uint64_t *)message->bytes,
                                 (const uint64_t *)(message->bytes + message->count));
    free(message->bytes);
    free(message);
  }
}

/* The waves run on this same thread, so nothing here needs to be atomic. */
void serve_hostcalls(void) {
  while (buffer && buffer->ready_stack) {
    const uint64_t index = buffer->ready_stack & buffer->index_mask;
    struct header *header = &buffer->headers[index];
    if (header->service != PRINTF_SERVICE)
      fail("a kernel asks for the host's service %u. There is only printf.", header->service);
    EACH_LANE(lane, header->lanes) { take_payload(buffer->payloads[index][lane]); }
    buffer->ready_stack = header->next;
    header->is_waiting = 0;
  }
}
