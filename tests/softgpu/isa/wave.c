/* The loop that runs a wave, and the instructions that steer it. */
#include "isa/wave.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "device/dispatch.h"
#include "device/host.h"
#include "isa/pending.h"

char *describe_wave(const struct wave *wave) {
  const struct workgroup *group = wave->group;
  const struct kernel *kernel = group->dispatch->kernel;
  uint64_t offset = 0;
  const uint64_t pc = wave->pc - (wave->current ? wave->current->bytes : 0);
  const char *function = function_at(kernel->code, pc, &offset);
  return format_text("wave %u of workgroup (%u, %u, %u) of %s, at %s+%#lx (%s), with exec %#lx",
                     wave->index, group->id[0], group->id[1], group->id[2], kernel->name, function,
                     offset, wave->current ? wave->current->text : "not started", exec_of(wave));
}

void fault(const struct wave *wave, const char *format, ...) {
  char problem[256];
  va_list values;
  va_start(values, format);
  vsnprintf(problem, sizeof problem, format, values);
  va_end(values);
  fail("%s: %s.", problem, describe_wave(wave));
}

void note_poll(struct wave *wave, uint64_t seen) {
  uint64_t *last = &wave->polls[wave->pc / 8 % (sizeof wave->polls / sizeof *wave->polls)];
  wave->vain_polls += *last == (seen ^ wave->pc);
  *last = seen ^ wave->pc;
}

void run_wave(struct wave *wave, unsigned instructions, unsigned vain_polls) {
  const struct code_object *code = wave->group->dispatch->kernel->code;
  wave->vain_polls = 0;
  wave->has_written = false;
  while (wave->state == RUNNING && instructions-- > 0 && wave->vain_polls < vain_polls) {
    const uint64_t offset = wave->pc - (uintptr_t)code->image;
    if (offset >= code->bytes || offset % 4 != 0)
      fault(wave, "a jump to %#lx, where there is no code", wave->pc);
    struct instruction **decoded = &code->decoded[offset / 4];
    if (!*decoded)
      *decoded = decode(code->image + offset, code->bytes - offset);
    const struct instruction *instruction = wave->current = *decoded;
    wave->pc += instruction->bytes;
    if (!instruction->opcode)
      fault(wave, "an unknown instruction");
    instruction->opcode->run(wave, instruction);
  }
}

/* Defines an operation whose body sees `wave` and `instruction`. */
#define CONTROL(NAME, ...)                                                     \
  static void NAME(struct wave *wave, const struct instruction *instruction) { \
    (void)wave, (void)instruction;                                             \
    __VA_ARGS__;                                                               \
  }                                                                            \
  OPCODE(NAME, NAME, .flags = READS_ENCODING)

#define BRANCH(NAME, CONDITION) \
  CONTROL(NAME, wave->pc += (CONDITION) ? (uint64_t)((int16_t)instruction->encoding * 4) : 0)

BRANCH(s_branch, true);
BRANCH(s_cbranch_scc0, !wave->sgprs[SCC]);
BRANCH(s_cbranch_scc1, wave->sgprs[SCC]);
BRANCH(s_cbranch_vccz, !read_pair(wave, VCC));
BRANCH(s_cbranch_vccnz, read_pair(wave, VCC));
BRANCH(s_cbranch_execz, !exec_of(wave));
BRANCH(s_cbranch_execnz, exec_of(wave));

#define DEST (instruction->operands[0].index)

CONTROL(s_getpc_b64, write_pair(wave, DEST, wave->pc));
CONTROL(s_setpc_b64, wave->pc = read_pair(wave, DEST));
CONTROL(s_swappc_b64, const uint64_t target = read_pair(wave, instruction->operands[1].index);
        write_pair(wave, DEST, wave->pc); wave->pc = target);

/* A wave that has ended no longer counts at a barrier. */
static void open_barrier_if_full(struct workgroup *group) {
  if (group->at_barrier < group->running)
    return;
  group->at_barrier = 0;
  for (unsigned i = 0; i < group->wave_count; ++i)
    if (group->waves[i]->state == AT_BARRIER)
      group->waves[i]->state = RUNNING;
}

CONTROL(s_barrier, wave->state = AT_BARRIER; ++wave->group->at_barrier;
        open_barrier_if_full(wave->group));
CONTROL(s_endpgm, wave->state = ENDED; --wave->group->running; open_barrier_if_full(wave->group));
CONTROL(s_trap, serve_hostcalls(); fault(wave, "the kernel trapped"));

CONTROL(s_waitcnt, const uint32_t counts = instruction->encoding;
        retire_down_to(wave, &wave->vmcnt, (counts & 15) | (counts >> 14 & 3) << 4);
        retire_down_to(wave, &wave->lgkmcnt, counts >> 8 & 15));

CONTROL(s_set_gpr_idx_on, wave->indexed_operands = instruction->encoding >> 8 & 15;
        wave->sgprs[M0] = (uint8_t)read_scalar(wave, &instruction->operands[0], U32));
CONTROL(s_set_gpr_idx_off, wave->indexed_operands = 0);

CONTROL(s_sleep, ++wave->vain_polls);
CONTROL(s_nop, );
CONTROL(s_setprio, );
CONTROL(s_icache_inv, );
CONTROL(s_sendmsg, ); /* It wakes the host for a hostcall, which the scheduler looks for anyway. */

static void read_clock(struct wave *wave, const struct instruction *instruction) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  const uint64_t ticks = ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec) /
                         (1000000 / instruction->opcode->variant);
  struct pending *load = begin_load(&instruction->operands[0], 1);
  memcpy(load->scalar_data, &ticks, sizeof ticks);
  issue(wave, &wave->lgkmcnt, load);
}

OPCODE(s_memtime, read_clock, .variant = CLOCK_KILOHERTZ);
OPCODE(s_memrealtime, read_clock, .variant = WALL_CLOCK_KILOHERTZ);

static void s_getreg_b32(struct wave *wave, const struct instruction *instruction) {
  enum { HW_ID = 4, XCC_ID = 20, CU_ID_SHIFT = 8 };
  const uint32_t which = instruction->encoding;
  const unsigned unit = wave->group->compute_unit;
  if ((which & 63) != HW_ID && (which & 63) != XCC_ID)
    fault(wave, "an unknown instruction");
  const uint32_t value = (which & 63) == HW_ID ? unit / L2_CACHES << CU_ID_SHIFT : unit % L2_CACHES;
  wave->sgprs[DEST] = (uint32_t)(value >> (which >> 6 & 31) & low_bits((which >> 11 & 31) + 1));
}

OPCODE(s_getreg_b32, s_getreg_b32, .flags = READS_ENCODING);
