#include "isa/vector.h"

#define ALL_LANES for (int lane = 0; lane < LANES; ++lane)

static const struct field upper_half = {16, 16};

void read_vector(const struct wave *wave, const struct operand *operand, enum type type,
                 struct lanes *lanes) {
  if (operand->kind == VGPR) {
    memcpy(lanes->low, wave->vgprs[operand->index], sizeof lanes->low);
    if (is_wide(type))
      memcpy(lanes->high, wave->vgprs[operand->index + 1], sizeof lanes->high);
    return;
  }
  const uint64_t value = read_scalar(wave, operand, type);
  ALL_LANES lanes->low[lane] = (uint32_t)value;
  if (is_wide(type))
    ALL_LANES lanes->high[lane] = (uint32_t)(value >> 32);
}

static void extract(uint32_t *lanes, struct field field, bool extends_sign) {
  ALL_LANES {
    const uint32_t top = lanes[lane] << (32 - field.shift - field.bits);
    lanes[lane] =
        extends_sign ? (uint32_t)((int32_t)top >> (32 - field.bits)) : top >> (32 - field.bits);
  }
}

static void change_sign(struct lanes *lanes, enum type type, bool clears, bool flips) {
  const uint32_t sign = is_short(type) ? 0x8000 : 0x80000000;
  uint32_t *words = is_wide(type) ? lanes->high : lanes->low;
  if (clears || flips)
    ALL_LANES words[lane] = (words[lane] & ~(clears ? sign : 0)) ^ (flips ? sign : 0);
}

/* Gives the lanes that then write a result. */
static uint64_t apply_dpp(const struct instruction *instruction, struct lanes *source,
                          uint64_t exec) {
  const struct lanes before = *source;
  uint64_t writing = 0;
  EACH_LANE(lane, exec) {
    const int from = (int)instruction->source_lanes[lane];
    const bool valid = from >= 0 && exec >> from & 1;
    source->low[lane] = valid ? before.low[from] : 0;
    source->high[lane] = valid ? before.high[from] : 0;
    if ((valid || instruction->bound_ctrl) && instruction->row_mask >> lane / 16 & 1 &&
        instruction->bank_mask >> lane / 4 % 4 & 1)
      writing |= UINT64_C(1) << lane;
  }
  return writing;
}

static double scale_and_clamp(const struct instruction *instruction, double value) {
  value *= instruction->output_factor != 0 ? instruction->output_factor : 1;
  return !instruction->clamps ? value : value > 1 ? 1 : value > 0 ? value : 0;
}

/* Integer operations clamp for themselves. */
static void modify_result(const struct instruction *instruction, enum type type, struct alu *alu) {
  if (!instruction->clamps && instruction->output_factor == 0)
    return;
  ALL_LANES {
    if (type == F16) {
      PUT_F16(scale_and_clamp(instruction, GET_F16(alu->result)));
    } else if (type == F32) {
      PUT_F32(scale_and_clamp(instruction, GET_F32(alu->result)));
    } else if (type == F64) {
      PUT_F64(scale_and_clamp(instruction, GET_F64(alu->result)));
    }
  }
}

/* Moves each result into its field of the register `old`. */
static void insert(uint32_t *restrict results, const uint32_t *restrict old, struct field field,
                   int unused_bits) {
  const uint32_t mask = (uint32_t)low_bits(field.bits) << field.shift;
  if (unused_bits == SIGN_EXTEND)
    extract(results, (struct field){0, field.bits}, true);
  ALL_LANES results[lane] =
      (results[lane] << field.shift & (unused_bits == SIGN_EXTEND ? ~0U : mask)) |
      (unused_bits == PRESERVE ? old[lane] & ~mask : 0);
}

static void write_lanes(uint32_t *restrict dest, const uint32_t *restrict values, uint64_t exec) {
  for (int half = 0; half < LANES; half += 32) {
    const uint32_t on = (uint32_t)(exec >> half);
    for (int i = 0; i < 32; ++i)
      dest[half + i] = on >> i & 1 ? values[half + i] : dest[half + i];
  }
}

static void unpack_mask(uint32_t *bits, uint64_t mask) {
  for (int half = 0; half < LANES; half += 32)
    for (int i = 0; i < 32; ++i)
      bits[half + i] = (uint32_t)(mask >> half) >> i & 1;
}

static uint64_t pack_mask(const uint32_t *bits) {
  uint32_t halves[2] = {0};
  for (int half = 0; half < 2; ++half)
    for (int i = 0; i < 32; ++i)
      halves[half] |= bits[32 * half + i] << i;
  return (uint64_t)halves[1] << 32 | halves[0];
}

static void run_operation(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  const struct operand *dest = &instruction->operands[0];
  uint64_t exec = exec_of(wave);
  struct alu alu;
  alu.clamps = instruction->clamps;
  unsigned count = 0;
  for (; count < 3 && opcode->sources[count] != NO; ++count) {
    const struct operand *source = count == 2 && opcode->flags & ACCUMULATES
                                       ? dest
                                       : &instruction->operands[first_source(opcode) + count];
    read_vector(wave, source, opcode->sources[count], &alu.sources[count]);
    if (count == 0 && instruction->has_dpp)
      exec = apply_dpp(instruction, &alu.sources[0], exec);
    const struct field field = instruction->op_sel >> count & 1 ? upper_half : source->field;
    if (field.bits)
      extract(alu.sources[count].low, field, source->sign_extended);
    change_sign(&alu.sources[count], opcode->sources[count], source->absolute, source->negated);
  }
  if (opcode->flags & READS_MASK)
    unpack_mask(alu.bits,
                read_scalar(wave, &instruction->operands[instruction->operand_count - 1], BIT));

  opcode->compute(&alu);

  if (opcode->dest == BIT || opcode->flags & WRITES_CARRY) {
    const uint64_t mask = pack_mask(alu.bits) & exec;
    write_pair(wave, dest[opcode->dest != BIT].index, mask);
    if (instruction->writes_exec)
      write_pair(wave, EXEC, mask);
    if (opcode->dest == BIT)
      return;
  }
  modify_result(instruction, opcode->dest, &alu);
  uint32_t *registers = wave->vgprs[dest->index];
  /* A 16-bit result clears the other half, unless its instruction can choose the half. */
  if (dest->field.bits)
    insert(alu.result.low, registers, dest->field, instruction->unused_bits);
  else if (is_short(opcode->dest) && opcode->flags & CHOOSES_HALF)
    insert(alu.result.low, registers, (struct field){instruction->op_sel >> count & 1 ? 16 : 0, 16},
           PRESERVE);
  write_lanes(registers, alu.result.low, exec);
  if (is_wide(opcode->dest))
    write_lanes(wave->vgprs[dest->index + 1], alu.result.high, exec);
}

void run_vector(struct wave *wave, const struct instruction *instruction) {
  if (!wave->indexed_operands) {
    run_operation(wave, instruction);
    return;
  }
  struct instruction indexed = *instruction;
  for (unsigned i = 0; i < 4; ++i) {
    struct operand *operand = &indexed.operands[i < 3 ? first_source(indexed.opcode) + i : 0];
    if (wave->indexed_operands >> i & 1 && operand->kind == VGPR)
      operand->index = (operand->index + wave->sgprs[M0]) % (VECTOR_REGISTERS - 1);
  }
  run_operation(wave, &indexed);
}

/* A 32-bit constant stands for the lower element alone. */
static void read_element(const struct wave *wave, const struct operand *source, enum type type,
                         bool upper, struct lanes *lanes) {
  struct operand element = *source;
  if (upper && !is_short(type) && (source->kind == VGPR || source->kind == SGPR))
    ++element.index;
  else if (upper && !is_short(type))
    element = (struct operand){.kind = INTEGER,
                               .integer = source->kind == INTEGER ? source->integer >> 32 : 0};
  read_vector(wave, &element, type, lanes);
  if (upper && is_short(type))
    extract(lanes->low, upper_half, false);
}

void run_packed(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  const unsigned selections[] = {instruction->op_sel,
                                 instruction->has_op_sel_hi ? instruction->op_sel_hi : ~0U};
  const unsigned negations[] = {instruction->neg_lo, instruction->neg_hi};
  struct alu halves[2];
  for (unsigned half = 0; half < 2; ++half) {
    struct alu *alu = &halves[half];
    alu->clamps = instruction->clamps;
    for (unsigned i = 0; i < opcode->variant; ++i) {
      read_element(wave, &instruction->operands[1 + i], opcode->dest, selections[half] >> i & 1,
                   &alu->sources[i]);
      change_sign(&alu->sources[i], opcode->dest, false, negations[half] >> i & 1);
    }
    opcode->compute(alu);
    modify_result(instruction, opcode->dest, alu);
  }
  const unsigned dest = instruction->operands[0].index;
  if (is_short(opcode->dest))
    insert(halves[1].result.low, halves[0].result.low, upper_half, PRESERVE);
  else
    write_lanes(wave->vgprs[dest], halves[0].result.low, exec_of(wave));
  write_lanes(wave->vgprs[dest + !is_short(opcode->dest)], halves[1].result.low, exec_of(wave));
}

static void v_pk_mov_b32(struct wave *wave, const struct instruction *instruction) {
  struct lanes halves[2];
  for (unsigned i = 0; i < 2; ++i)
    read_element(wave, &instruction->operands[1 + i], U32, instruction->op_sel >> i & 1,
                 &halves[i]);
  for (unsigned i = 0; i < 2; ++i)
    write_lanes(wave->vgprs[instruction->operands[0].index + i], halves[i].low, exec_of(wave));
}

OPCODE(v_pk_mov_b32, v_pk_mov_b32);

/* Each source is a float, or by op_sel_hi the half that op_sel names. */
void run_mixed(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  struct alu storage = {.clamps = false};
  struct alu *alu = &storage;
  for (unsigned i = 0; i < 3; ++i) {
    const struct operand *source = &instruction->operands[1 + i];
    const bool is_half = instruction->op_sel_hi >> i & 1;
    read_element(wave, source, is_half ? F16 : F32, is_half && instruction->op_sel >> i & 1,
                 &alu->sources[i]);
    if (is_half)
      ALL_LANES alu->sources[i].low[lane] = f32_bits((float)GET_F16(alu->sources[i]));
    change_sign(&alu->sources[i], F32, source->absolute, source->negated);
  }
  opcode->compute(alu);
  modify_result(instruction, F32, alu);
  uint32_t *registers = wave->vgprs[instruction->operands[0].index];
  if (opcode->dest == F16) {
    ALL_LANES PUT_F16(GET_F32(alu->result));
    insert(alu->result.low, registers, (struct field){opcode->flags & HIGH_HALF ? 16 : 0, 16},
           PRESERVE);
  }
  write_lanes(registers, alu->result.low, exec_of(wave));
}
