/* A decoded instruction, and the table of the operations that the interpreter knows. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 64 };

/* Scalar registers have the hardware's numbers, and the read-only sources follow them. */
enum {
  VCC = 106,
  M0 = 124,
  EXEC = 126,
  SHARED_BASE = 128,
  SHARED_LIMIT = 130,
  PRIVATE_BASE = 132,
  PRIVATE_LIMIT = 134,
  SCC = 136,
  SCALAR_REGISTERS = 138,
};

/* The accumulation registers follow the ordinary vector registers. */
enum { FIRST_ACCUMULATOR = 256, VECTOR_REGISTERS = 512 };

/* How an operation reads an operand. A BIT is a lane's bit of a scalar register pair. */
enum type { NO, U16, I16, F16, U32, I32, F32, U64, I64, F64, BIT };

static inline bool is_wide(enum type type) { return type >= U64; }
static inline bool is_short(enum type type) { return type >= U16 && type <= F16; }

/* The part of a register that an SDWA instruction reads or writes. With 0 bits it is all. */
struct field {
  uint8_t shift, bits;
};

struct operand {
  enum { OFF, SGPR, VGPR, INTEGER, LITERAL, REAL } kind;
  uint16_t index, count;
  bool negated, absolute, sign_extended;
  struct field field;
  union {
    uint64_t integer;
    double real;
  };
};

enum segment { FLAT, GLOBAL, SCRATCH };

struct instruction {
  const struct opcode *opcode;
  uint32_t bytes;
  uint32_t encoding; /* of its first word, for the immediates that the text only names */
  unsigned operand_count;
  struct operand operands[6];

  enum segment segment;
  int32_t offset, offset0, offset1;
  bool sc0, sc1;

  bool writes_exec, clamps;
  float output_factor; /* or 0 */
  uint8_t op_sel, op_sel_hi, neg_lo, neg_hi;
  bool has_op_sel_hi;
  enum { PAD, SIGN_EXTEND, PRESERVE } unused_bits;

  /* DPP: the lane that each one's first source comes from, or -1. */
  bool has_dpp, bound_ctrl;
  uint8_t row_mask, bank_mask;
  int8_t source_lanes[LANES];

  char text[];
};

struct wave;
struct alu;

enum opcode_flags {
  READS_ENCODING = 1 << 0, /* and not the symbolic operands of its text */
  ACCUMULATES = 1 << 1,    /* its destination is also its third source */
  WRITES_CARRY = 1 << 2,   /* to a second destination */
  READS_MASK = 1 << 3,     /* from its last operand */
  SIGNED = 1 << 4,         /* a narrow load extends the sign */
  HIGH_HALF = 1 << 5,      /* a narrow access uses the register's upper 16 bits */
  RETURNS = 1 << 6,        /* an LDS atomic gives the old value */
  FAR_APART = 1 << 7,      /* the offsets of two LDS accesses count 64 elements each */
  CHOOSES_HALF = 1 << 8,   /* a 16-bit result leaves the other half of its register alone */
};

struct opcode {
  const char *name;
  void (*run)(struct wave *wave, const struct instruction *instruction);

  /* These let one `run` serve a family. */
  void (*compute)(struct alu *alu);
  enum type dest, sources[3];
  unsigned flags, variant, bytes;
};

static inline unsigned first_source(const struct opcode *opcode) {
  return opcode->flags & WRITES_CARRY ? 2 : 1;
}

/* Enters an operation in the table, which the linker gathers from all files. */
#define OPCODE(NAME, RUN, ...)                                                               \
  static const struct opcode NAME##_opcode = {.name = #NAME, .run = RUN, __VA_ARGS__};       \
  static const struct opcode *const NAME##_entry __attribute__((used, section("opcodes"))) = \
      &NAME##_opcode

/* The bits that a constant has where it stands for `type`. */
uint64_t constant_bits(const struct operand *operand, enum type type);

/* An instruction that is not known, or has an unknown modifier, has no opcode. */
struct instruction *decode(const uint8_t *code, size_t bytes_left);
