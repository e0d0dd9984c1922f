#include "isa/access.h"

#include <math.h>

#include "platform/common/float16_abi.h"

uint8_t *locate_in_lds(struct wave *wave, uint32_t address, unsigned bytes) {
  if ((uint64_t)address + bytes > wave->group->lds_bytes)
    fault(wave, "an access at %#x of the workgroup's %u bytes of LDS", address,
          wave->group->lds_bytes);
  return wave->group->lds + address;
}

uint8_t *locate_in_scratch(struct wave *wave, unsigned lane, uint32_t address, unsigned bytes) {
  if ((uint64_t)address + bytes > wave->scratch_bytes)
    fault(wave, "an access at %#x of lane %u's %u bytes of scratch", address, lane,
          wave->scratch_bytes);
  return wave->scratch + (size_t)lane * wave->scratch_bytes + address;
}

static uint64_t add_pairs(uint64_t old, uint64_t value, bool are_halves) {
  uint64_t sums = 0;
  for (unsigned shift = 0; shift < 32; shift += 16) {
    const uint16_t a = (uint16_t)(old >> shift);
    const uint16_t b = (uint16_t)(value >> shift);
    sums |=
        (uint64_t)(are_halves
                       ? f16_bits(f16_from(a) + f16_from(b))
                       : rsm_float_to_bfloat16(rsm_bfloat16_to_float(a) + rsm_bfloat16_to_float(b)))
        << shift;
  }
  return sums;
}

static uint64_t combine(enum atomic_operation operation, unsigned bits, uint64_t old,
                        uint64_t value, uint64_t expected) {
  const bool is_below = extend_sign(value, bits) < extend_sign(old, bits);
#define FLOATING(RESULT)                                                                \
  (bits == 32 ? f32_bits((float)RESULT((double)f32_from(old), (double)f32_from(value))) \
              : f64_bits(RESULT(f64_from(old), f64_from(value))))
#define SUM(a, b) ((a) + (b))
  switch (operation) {
  case SWAP: return value;
  case COMPARE_SWAP: return old == expected ? value : old;
  case ADD: return old + value;
  case SUBTRACT: return old - value;
  case SIGNED_MIN: return is_below ? value : old;
  case UNSIGNED_MIN: return MIN(old, value);
  case SIGNED_MAX: return is_below ? old : value;
  case UNSIGNED_MAX: return MAX(old, value);
  case AND: return old & value;
  case OR: return old | value;
  case XOR: return old ^ value;
  case INCREMENT: return old >= value ? 0 : old + 1;
  case DECREMENT: return old == 0 || old > value ? value : old - 1;
  case FLOAT_ADD: return FLOATING(SUM);
  case FLOAT_MIN: return FLOATING(fmin);
  case FLOAT_MAX: return FLOATING(fmax);
  default: return add_pairs(old, value, operation == HALVES_ADD);
  }
}

uint64_t perform_atomic(struct wave *wave, void *word, uint64_t value, uint64_t expected) {
  const struct opcode *opcode = wave->current->opcode;
  if ((uintptr_t)word % opcode->bytes != 0)
    fault(wave, "an atomic on the misaligned address %p", word);
#define ATOMICALLY(T)                                                                              \
  for (T old = __atomic_load_n((T *)word, __ATOMIC_SEQ_CST);;) {                                   \
    const T next = (T)combine(opcode->variant, 8 * sizeof(T), old, (T)value, (T)expected);         \
    wave->has_written |= next != old;                                                              \
    if (next == old || __atomic_compare_exchange_n((T *)word, &old, next, false, __ATOMIC_SEQ_CST, \
                                                   __ATOMIC_SEQ_CST))                              \
      return old;                                                                                  \
  }
  if (opcode->bytes == sizeof(uint32_t))
    ATOMICALLY(uint32_t)
  ATOMICALLY(uint64_t)
}
