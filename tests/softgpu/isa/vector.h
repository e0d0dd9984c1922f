/* The vector ALU. An operation is one expression, which runs for all 64 lanes; vector.c brings it
 * its sources, with their modifiers applied, and stores the results of the lanes that are on. */
#pragma once

#include "isa/wave.h"

struct lanes {
  uint32_t low[LANES], high[LANES];
};

struct alu {
  struct lanes sources[3], result;
  uint32_t bits[LANES]; /* the mask that it reads, and then the one that it writes */
  bool clamps;
};

void run_vector(struct wave *wave, const struct instruction *instruction);
void run_packed(struct wave *wave, const struct instruction *instruction);
void run_mixed(struct wave *wave, const struct instruction *instruction);

/* Gives a source in every lane, with no modifier applied. */
void read_vector(const struct wave *wave, const struct operand *operand, enum type type,
                 struct lanes *lanes);

#define GET_NO(from) 0
#define GET_U16(from) (uint16_t)(from).low[lane]
#define GET_I16(from) (int16_t)(from).low[lane]
#define GET_F16(from) f16_from((uint16_t)(from).low[lane])
#define GET_U32(from) (from).low[lane]
#define GET_I32(from) (int32_t)(from).low[lane]
#define GET_F32(from) f32_from((from).low[lane])
#define GET_U64(from) ((uint64_t)(from).high[lane] << 32 | (from).low[lane])
#define GET_I64(from) (int64_t)GET_U64(from)
#define GET_F64(from) f64_from(GET_U64(from))

#define PUT_U16(value) alu->result.low[lane] = (uint16_t)(value)
#define PUT_I16 PUT_U16
#define PUT_F16(value) PUT_U16(f16_bits(value))
#define PUT_U32(value) alu->result.low[lane] = (uint32_t)(value)
#define PUT_I32 PUT_U32
#define PUT_F32(value) PUT_U32(f32_bits((float)(value)))
#define PUT_U64(value)                     \
  const uint64_t wide = (uint64_t)(value); \
  PUT_U32(wide);                           \
  alu->result.high[lane] = (uint32_t)(wide >> 32)
#define PUT_I64 PUT_U64
#define PUT_F64(value) PUT_U64(f64_bits(value))
#define PUT_BIT(value) bit = (value)

/* `RESULT` sees the sources `a`, `b` and `c`, and `clamps`. It may read and assign `bit`. */
#define VECTOR_WITH(FLAGS, NAME, D, A, B, C, RESULT)             \
  static void NAME(struct alu *alu) {                            \
    const bool clamps = alu->clamps;                             \
    for (int lane = 0; lane < LANES; ++lane) {                   \
      const A##_t a = GET_##A(alu->sources[0]);                  \
      const B##_t b = GET_##B(alu->sources[1]);                  \
      const C##_t c = GET_##C(alu->sources[2]);                  \
      uint32_t bit = (FLAGS) & READS_MASK ? alu->bits[lane] : 0; \
      (void)a, (void)b, (void)c, (void)clamps;                   \
      PUT_##D(RESULT);                                           \
      if ((FLAGS) & WRITES_CARRY || D == BIT)                    \
        alu->bits[lane] = bit;                                   \
    }                                                            \
  }                                                              \
  OPCODE(NAME, run_vector, .compute = NAME, .dest = D, .sources = {A, B, C}, .flags = (FLAGS))

#define VECTOR(NAME, D, A, B, C, RESULT) VECTOR_WITH(0, NAME, D, A, B, C, RESULT)
#define UNARY(NAME, D, A, RESULT) VECTOR(NAME, D, A, NO, NO, RESULT)
#define BINARY(NAME, T, RESULT) VECTOR(NAME, T, T, T, NO, RESULT)
#define TERNARY(NAME, T, RESULT) VECTOR(NAME, T, T, T, T, RESULT)

/* Does the operation `EACH`, whose operands are `COUNT` of type `T`, on both halves. */
#define PACKED(NAME, EACH, T, COUNT) \
  OPCODE(NAME, run_packed, .compute = EACH, .dest = T, .variant = COUNT)
