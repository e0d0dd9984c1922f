/* The instructions on a workgroup's shared memory. It has no cache, so only loads are late. */
#include "isa/access.h"

static uint8_t *locate(struct wave *wave, const struct operand *address, unsigned lane,
                       int32_t offset) {
  return locate_in_lds(wave, (uint32_t)read_lane(wave, address, lane) + (uint32_t)offset,
                       wave->current->opcode->bytes);
}

/* An instruction with `variant` 2 makes two accesses, each at its own offset. */
static int32_t offset_of(const struct instruction *instruction, unsigned access) {
  const struct opcode *opcode = instruction->opcode;
  if (opcode->variant != 2)
    return instruction->offset;
  return (access ? instruction->offset1 : instruction->offset0) * (int32_t)opcode->bytes *
         (opcode->flags & FAR_APART ? 64 : 1);
}

static void read_lds(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  struct pending *load = begin_load(&instruction->operands[0], exec_of(wave));
  EACH_LANE(lane, load->lanes) {
    uint32_t words[4] = {0};
    for (unsigned i = 0; i < MAX(opcode->variant, 1); ++i)
      memcpy((char *)words + i * opcode->bytes,
             locate(wave, &instruction->operands[1], lane, offset_of(instruction, i)),
             opcode->bytes);
    scatter_words(opcode, load, lane, words);
  }
  issue(wave, &wave->lgkmcnt, load);
}

static void write_lds(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  EACH_LANE(lane, exec_of(wave)) {
    for (unsigned i = 0; i < MAX(opcode->variant, 1); ++i) {
      uint32_t words[4] = {0};
      gather_words(wave, &instruction->operands[1 + i], lane, words);
      memcpy(locate(wave, &instruction->operands[0], lane, offset_of(instruction, i)), words,
             opcode->bytes);
    }
  }
  issue(wave, &wave->lgkmcnt, begin_load(NULL, 0));
}

/* A compare-swap has the expected value first. */
static void atomic_on_lds(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  const bool returns = opcode->flags & RETURNS;
  const struct operand *address = &instruction->operands[returns];
  const struct operand *value = &instruction->operands[instruction->operand_count - 1];
  struct pending *load = begin_load(&instruction->operands[0], returns ? exec_of(wave) : 0);
  EACH_LANE(lane, exec_of(wave)) {
    const uint64_t old =
        perform_atomic(wave, locate(wave, address, lane, instruction->offset),
                       read_lane(wave, value, lane), read_lane(wave, address + 1, lane));
    load->data[0][lane] = (uint32_t)old;
    load->data[1][lane] = (uint32_t)(old >> 32);
  }
  issue(wave, &wave->lgkmcnt, load);
}

NARROW_LOAD(ds_read_u8, read_lds, 1, 0);
NARROW_LOAD(ds_read_i8, read_lds, 1, SIGNED);
NARROW_LOAD(ds_read_u16, read_lds, 2, 0);
OPCODE(ds_read_i16, read_lds, .bytes = 2, .flags = SIGNED);
OPCODE(ds_write_b8, write_lds, .bytes = 1);
OPCODE(ds_write_b16, write_lds, .bytes = 2);
OPCODE(ds_write_b8_d16_hi, write_lds, .bytes = 1, .flags = HIGH_HALF);
OPCODE(ds_write_b16_d16_hi, write_lds, .bytes = 2, .flags = HIGH_HALF);

#define WORDS(SUFFIX, BITS, ...)                                           \
  OPCODE(ds_read##SUFFIX##BITS, read_lds, .bytes = BITS / 8, __VA_ARGS__); \
  OPCODE(ds_write##SUFFIX##BITS, write_lds, .bytes = BITS / 8, __VA_ARGS__)
WORDS(_b, 32, .variant = 1);
WORDS(_b, 64, .variant = 1);
WORDS(_b, 96, .variant = 1);
WORDS(_b, 128, .variant = 1);
WORDS(2_b, 32, .variant = 2);
WORDS(2_b, 64, .variant = 2);
WORDS(2st64_b, 32, .variant = 2, .flags = FAR_APART);
WORDS(2st64_b, 64, .variant = 2, .flags = FAR_APART);

#define ATOMIC_OF(NAME, TYPE, BYTES, OPERATION)                                       \
  OPCODE(ds_##NAME##_##TYPE, atomic_on_lds, .bytes = BYTES, .variant = OPERATION);    \
  OPCODE(ds_##NAME##_rtn_##TYPE, atomic_on_lds, .bytes = BYTES, .variant = OPERATION, \
         .flags = RETURNS)
#define ATOMIC(NAME, LETTER, OPERATION)      \
  ATOMIC_OF(NAME, LETTER##32, 4, OPERATION); \
  ATOMIC_OF(NAME, LETTER##64, 8, OPERATION)
ATOMIC(wrxchg, b, SWAP);
ATOMIC(cmpst, b, COMPARE_SWAP);
ATOMIC(add, u, ADD);
ATOMIC(sub, u, SUBTRACT);
ATOMIC(min, i, SIGNED_MIN);
ATOMIC(min, u, UNSIGNED_MIN);
ATOMIC(max, i, SIGNED_MAX);
ATOMIC(max, u, UNSIGNED_MAX);
ATOMIC(and, b, AND);
ATOMIC(or, b, OR);
ATOMIC(xor, b, XOR);
ATOMIC(inc, u, INCREMENT);
ATOMIC(dec, u, DECREMENT);
ATOMIC(add, f, FLOAT_ADD);
ATOMIC(min, f, FLOAT_MIN);
ATOMIC(max, f, FLOAT_MAX);
ATOMIC_OF(pk_add, f16, 4, HALVES_ADD);
ATOMIC_OF(pk_add, bf16, 4, BFLOAT16S_ADD);
