/* One lane's part in a memory instruction, whichever memory that reaches. */
#pragma once

#include "isa/pending.h"

enum atomic_operation {
  SWAP,
  COMPARE_SWAP,
  ADD,
  SUBTRACT,
  SIGNED_MIN,
  UNSIGNED_MIN,
  SIGNED_MAX,
  UNSIGNED_MAX,
  AND,
  OR,
  XOR,
  INCREMENT,
  DECREMENT,
  FLOAT_ADD,
  FLOAT_MIN,
  FLOAT_MAX,
  HALVES_ADD,
  BFLOAT16S_ADD,
};

/* Does the instruction's atomic on a word of the host's memory, and gives the old value. */
uint64_t perform_atomic(struct wave *wave, void *word, uint64_t value, uint64_t expected);

/* These fault unless all the bytes are the workgroup's, or the lane's. */
uint8_t *locate_in_lds(struct wave *wave, uint32_t address, unsigned bytes);
uint8_t *locate_in_scratch(struct wave *wave, unsigned lane, uint32_t address, unsigned bytes);

/* Gives the words that a lane stores. */
static inline void gather_words(const struct wave *wave, const struct operand *data, unsigned lane,
                                uint32_t words[4]) {
  for (unsigned i = 0; i < data->count; ++i)
    words[i] = wave->vgprs[data->index + i][lane];
  if (wave->current->opcode->flags & HIGH_HALF)
    words[0] >>= 16;
}

/* Takes the words that a lane has loaded, of which unread bytes must be 0. With ECC on, as on
 * MI300, a 16-bit load clears the other half of its register. */
static inline void scatter_words(const struct opcode *opcode, struct pending *load, unsigned lane,
                                 uint32_t words[4]) {
  if (opcode->flags & SIGNED)
    words[0] = (uint32_t)extend_sign(words[0], 8 * opcode->bytes);
  if (opcode->dest == U16)
    words[0] = opcode->flags & HIGH_HALF ? words[0] << 16 : words[0] & 0xffff;
  for (unsigned i = 0; i < load->dest->count; ++i)
    load->data[i][lane] = words[i];
}

/* Enters the loads of less than a word, under the names that their family gives those types. */
#define NARROW_LOAD(NAME, RUN, BYTES, FLAGS)                              \
  OPCODE(NAME, RUN, .bytes = BYTES, .flags = (FLAGS));                    \
  OPCODE(NAME##_d16, RUN, .bytes = BYTES, .flags = (FLAGS), .dest = U16); \
  OPCODE(NAME##_d16_hi, RUN, .bytes = BYTES, .flags = (FLAGS) | HIGH_HALF, .dest = U16)
