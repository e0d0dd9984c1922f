/* A wave's state, and that of the workgroup that it belongs to. */
#pragma once

#include "device/cache.h"
#include "isa/instruction.h"
#include "isa/numbers.h"

/* What memory holds until it is written, and a register until its load has been waited for. As a
 * float it is a NaN, and twice over it is an address that nothing has. */
#define POISON UINT32_C(0x7ffbadba)

/* The upper halves of the flat addresses that lead to LDS and to scratch. */
enum { SHARED_APERTURE = 0x10000, PRIVATE_APERTURE = 0x20000 };

enum { MOST_WAVES_IN_WORKGROUP = 16, LDS_BYTES = 64 << 10 };

struct workgroup {
  struct dispatch *dispatch;
  uint32_t id[3];
  unsigned compute_unit;
  struct wave *waves[MOST_WAVES_IN_WORKGROUP];
  unsigned wave_count, unfinished, running, at_barrier;
  struct cache l1, scalar_cache;
  uint32_t lds_bytes;
  uint8_t lds[LDS_BYTES];
};

/* The memory instructions that a wave has issued, and that s_waitcnt has not yet covered. */
struct counter {
  struct pending *first, *last;
  unsigned count;
};

enum wave_state { RUNNING, AT_BARRIER, ENDED };

struct wave {
  uint32_t vgprs[VECTOR_REGISTERS][LANES];
  uint32_t sgprs[SCALAR_REGISTERS];
  uint64_t pc; /* of the next instruction */
  const struct instruction *current;
  enum wave_state state;
  unsigned
      indexed_operands; /* to whose register m0 is added: a bit for each source, then the dest */
  struct workgroup *group;
  unsigned index;

  struct counter vmcnt, lgkmcnt;
  unsigned rounds_to_landing; /* of what is pending, if nothing waits for it */

  uint8_t *scratch;
  uint32_t scratch_bytes; /* for each lane */

  /* What its latest polls saw, how many saw nothing new this turn, and whether it wrote memory. */
  uint64_t polls[16];
  unsigned vain_polls;
  bool has_written;
};

#define EACH_LANE(lane, mask)                                              \
  for (uint64_t lanes_left = (mask), lane;                                 \
       lanes_left && (lane = (uint64_t)__builtin_ctzll(lanes_left), true); \
       lanes_left &= lanes_left - 1)

static inline uint64_t read_pair(const struct wave *wave, unsigned index) {
  return wave->sgprs[index] | (uint64_t)wave->sgprs[index + 1] << 32;
}

static inline void write_pair(struct wave *wave, unsigned index, uint64_t value) {
  wave->sgprs[index] = (uint32_t)value;
  wave->sgprs[index + 1] = (uint32_t)(value >> 32);
}

static inline uint64_t exec_of(const struct wave *wave) { return read_pair(wave, EXEC); }

/* Of a register or a constant. An operand that is `off` gives 0. */
static inline uint64_t read_scalar(const struct wave *wave, const struct operand *operand,
                                   enum type type) {
  if (operand->kind == SGPR)
    return is_wide(type) ? read_pair(wave, operand->index) : wave->sgprs[operand->index];
  return operand->kind == OFF ? 0 : constant_bits(operand, type);
}

/* Of one vector register, or of two. */
static inline uint64_t read_lane(const struct wave *wave, const struct operand *operand,
                                 unsigned lane) {
  if (operand->kind != VGPR)
    return (uint32_t)read_scalar(wave, operand, U32);
  const uint64_t high = operand->count > 1 ? wave->vgprs[operand->index + 1][lane] : 0;
  return high << 32 | wave->vgprs[operand->index][lane];
}

/* Runs until the wave blocks, or has used one of its allowances. */
void run_wave(struct wave *wave, unsigned instructions, unsigned vain_polls);

/* Tells the scheduler what a load that may be a poll has seen, as a hash. */
void note_poll(struct wave *wave, uint64_t seen);

/* Says where the wave is, such as "in f+0x40 (s_barrier)". The caller frees the text. */
char *describe_wave(const struct wave *wave);

/* Ends the process, and says where the wave is. */
__attribute__((noreturn, format(printf, 2, 3))) void fault(const struct wave *wave,
                                                           const char *format, ...);
