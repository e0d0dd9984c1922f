/* Copies between packets and a program's memory, which its threads may be reading or writing. */
#include <string.h>

#include "softnic.h"

enum direction { LOAD, STORE };

#define COPY_IF_WIDTH_OF(type)                                                   \
  if (width == sizeof(type)) {                                                   \
    type word;                                                                   \
    if (direction == STORE) {                                                    \
      memcpy(&word, packet, sizeof word);                                        \
      atomic_store_explicit((_Atomic type *)memory, word, memory_order_relaxed); \
    } else {                                                                     \
      word = atomic_load_explicit((_Atomic type *)memory, memory_order_relaxed); \
      memcpy(packet, &word, sizeof word);                                        \
    }                                                                            \
  }

static inline void copy_word(enum direction direction, char *memory, char *packet, size_t width) {
  COPY_IF_WIDTH_OF(uint8_t)
  COPY_IF_WIDTH_OF(uint16_t)
  COPY_IF_WIDTH_OF(uint32_t)
  COPY_IF_WIDTH_OF(uint64_t)
}

/* Fewer than 8 bytes, each time in the widest word that is aligned. */
static void copy_edge(enum direction direction, char *memory, char *packet, size_t bytes) {
  for (size_t done = 0, width; done < bytes; done += width) {
    for (width = 4; width > bytes - done || (uintptr_t)(memory + done) & (width - 1);)
      width /= 2;
    copy_word(direction, memory + done, packet + done, width);
  }
}

static inline void copy(enum direction direction, char *memory, char *packet, size_t bytes,
                        bool backwards) {
  size_t to_boundary = -(uintptr_t)memory % 8, head = to_boundary < bytes ? to_boundary : bytes;
  size_t words = (bytes - head) / 8, tail = head + words * 8;
  copy_edge(direction, memory + tail, packet + tail, bytes - tail);
  for (size_t at = backwards ? tail - 8 : head; words; words--, at += backwards ? -8 : 8)
    copy_word(direction, memory + at, packet + at, 8);
  copy_edge(direction, memory, packet, head);
}

void store_words(char *memory, const char *packet, size_t bytes) {
  /* Earlier writes come first for a program that acquires what this one stores. */
  atomic_thread_fence(memory_order_release);
  copy(STORE, memory, (char *)packet, bytes, one_in(2));
}

void load_words(char *packet, const char *memory, size_t bytes) {
  copy(LOAD, (char *)memory, packet, bytes, false);
  /* Later reads see what a program released before storing this. */
  atomic_thread_fence(memory_order_acquire);
}
