/* The matrix cores' products of one square block, with sums in single precision. */
#include "isa/vector.h"

/* A lane holds one or four neighbours in a row of A, and as many in a column of B. */
static float element(const struct wave *wave, const struct instruction *instruction, unsigned which,
                     unsigned lane, unsigned item) {
  const uint64_t bits = read_lane(wave, &instruction->operands[which], lane) >> 16 * item;
  const enum type type = instruction->opcode->sources[0];
  return type == F32   ? f32_from((uint32_t)bits)
         : type == F16 ? (float)f16_from((uint16_t)bits)
                       : f32_from((uint32_t)bits << 16);
}

static void multiply_add(struct wave *wave, const struct instruction *instruction) {
  const unsigned side = instruction->opcode->variant;
  const unsigned items = instruction->opcode->sources[0] == F32 ? 1 : 4;
  const unsigned groups = LANES / side;
  const struct operand *dest = &instruction->operands[0];
  float a[LANES][4];
  float b[LANES][4];
  for (unsigned lane = 0; lane < LANES; ++lane)
    for (unsigned item = 0; item < items; ++item) {
      a[lane][item] = element(wave, instruction, 1, lane, item);
      b[lane][item] = element(wave, instruction, 2, lane, item);
    }
  struct lanes sums[16];
  for (unsigned i = 0; i < dest->count; ++i) {
    struct operand addend = instruction->operands[3];
    addend.index += addend.kind == VGPR ? i : 0;
    read_vector(wave, &addend, F32, &sums[i]);
  }
  /* A lane has one column of the result, in runs of four rows. */
  for (unsigned i = 0; i < dest->count; ++i)
    for (unsigned lane = 0; lane < LANES; ++lane) {
      const unsigned row = (i / 4 * groups + lane / side) * 4 + i % 4;
      float sum = f32_from(sums[i].low[lane]);
      for (unsigned first = 0; first < LANES; first += side)
        for (unsigned item = 0; item < items; ++item)
          sum = __builtin_fmaf(a[first + row][item], b[first + lane % side][item], sum);
      wave->vgprs[dest->index + i][lane] = f32_bits(sum);
    }
}

/* U16 stands for bfloat16. */
#define MATRIX(NAME, SIDE, T) OPCODE(NAME, multiply_add, .variant = SIDE, .sources = {T})
MATRIX(v_mfma_f32_16x16x4_f32, 16, F32);
MATRIX(v_mfma_f32_32x32x2_f32, 32, F32);
MATRIX(v_mfma_f32_16x16x16_f16, 16, F16);
MATRIX(v_mfma_f32_32x32x8_f16, 32, F16);
MATRIX(v_mfma_f32_16x16x16_bf16, 16, U16);
MATRIX(v_mfma_f32_32x32x8_bf16, 32, U16);
