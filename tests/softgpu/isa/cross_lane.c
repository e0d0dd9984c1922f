/* Moves between lanes, and between a lane and a scalar register. */
#include "isa/pending.h"

#define OPERAND(INDEX) (&instruction->operands[INDEX])

/* These two take no notice of exec. */
static void v_readlane_b32(struct wave *wave, const struct instruction *instruction) {
  wave->sgprs[OPERAND(0)->index] =
      (uint32_t)read_lane(wave, OPERAND(1), read_scalar(wave, OPERAND(2), U32) % LANES);
}

static void v_writelane_b32(struct wave *wave, const struct instruction *instruction) {
  wave->vgprs[OPERAND(0)->index][read_scalar(wave, OPERAND(2), U32) % LANES] =
      (uint32_t)read_scalar(wave, OPERAND(1), U32);
}

static void v_readfirstlane_b32(struct wave *wave, const struct instruction *instruction) {
  wave->sgprs[OPERAND(0)->index] =
      (uint32_t)read_lane(wave, OPERAND(1), (unsigned)MAX(lowest_set(exec_of(wave)), 0));
}

static void v_swap_b32(struct wave *wave, const struct instruction *instruction) {
  uint32_t *first = wave->vgprs[OPERAND(0)->index];
  uint32_t *second = wave->vgprs[OPERAND(1)->index];
  EACH_LANE(lane, exec_of(wave)) {
    const uint32_t kept = first[lane];
    first[lane] = second[lane];
    second[lane] = kept;
  }
}

OPCODE(v_readlane_b32, v_readlane_b32);
OPCODE(v_writelane_b32, v_writelane_b32);
OPCODE(v_readfirstlane_b32, v_readfirstlane_b32);
OPCODE(v_swap_b32, v_swap_b32);

static unsigned addressed_lane(const struct wave *wave, const struct instruction *instruction,
                               unsigned lane) {
  return (unsigned)(read_lane(wave, OPERAND(1), lane) + (unsigned)instruction->offset) / 4 % LANES;
}

/* Either a pattern for each four lanes, or three masks of five bits: and, or, xor. */
static unsigned swizzled_lane(unsigned pattern, unsigned lane) {
  if (pattern & 0x8000)
    return (lane & ~3U) | (pattern >> lane % 4 * 2 & 3);
  return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

/* These go through the LDS unit, and so complete like its loads. A lane that is off gives 0. */
static void pull(struct wave *wave, const struct instruction *instruction) {
  const bool swizzles = instruction->opcode->flags & READS_ENCODING;
  const uint32_t pattern = instruction->encoding & 0xffff;
  if (swizzles && pattern >= 0xc000)
    fault(wave, "an unknown instruction");
  struct pending *load = begin_load(OPERAND(0), exec_of(wave));
  EACH_LANE(lane, load->lanes) {
    const unsigned from =
        swizzles ? swizzled_lane(pattern, lane) : addressed_lane(wave, instruction, lane);
    load->data[0][lane] =
        load->lanes >> from & 1 ? (uint32_t)read_lane(wave, OPERAND(swizzles ? 1 : 2), from) : 0;
  }
  issue(wave, &wave->lgkmcnt, load);
}

static void push(struct wave *wave, const struct instruction *instruction) {
  struct pending *load = begin_load(OPERAND(0), exec_of(wave));
  memset(load->data[0], 0, sizeof load->data[0]);
  EACH_LANE(lane, load->lanes) {
    load->data[0][addressed_lane(wave, instruction, lane)] =
        (uint32_t)read_lane(wave, OPERAND(2), lane);
  }
  issue(wave, &wave->lgkmcnt, load);
}

OPCODE(ds_bpermute_b32, pull);
OPCODE(ds_swizzle_b32, pull, .flags = READS_ENCODING);
OPCODE(ds_permute_b32, push);
