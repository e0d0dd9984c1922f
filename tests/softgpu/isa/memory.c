/* The flat, global, scratch and scalar memory instructions, and those that control the caches. */
#include "device/dispatch.h"
#include "device/ranges.h"
#include "isa/access.h"

/* Where one lane's access goes: to a place that has no cache, or else to a global address. */
struct target {
  uint8_t *uncached;
  bool is_lds;
  uint64_t address;
};

static void check_global(const struct wave *wave, uint64_t address, unsigned bytes) {
  const struct dispatch *dispatch = wave->group->dispatch;
  if (!(device_reaches(dispatch->device, address) &&
        device_reaches(dispatch->device, address + bytes - 1)) &&
      address - (uintptr_t)dispatch->block >= dispatch->block_bytes)
    fault(wave, "a memory access fault at %#lx%s", address,
          (uint32_t)(address >> 32) == POISON
              ? ", which came from a register or memory that had no value yet"
              : "");
}

/* The scalar base, if the instruction has one, is its last operand. */
static struct target locate(struct wave *wave, const struct instruction *instruction,
                            const struct operand *vector, unsigned lane) {
  const unsigned bytes = instruction->opcode->bytes;
  uint64_t address = read_lane(wave, vector, lane) + (uint64_t)instruction->offset;
  if (instruction->segment != FLAT)
    address += read_scalar(wave, &instruction->operands[instruction->operand_count - 1],
                           instruction->segment == GLOBAL ? U64 : U32);
  const uint64_t aperture = instruction->segment == FLAT ? address >> 32 : 0;
  if (instruction->segment == SCRATCH || aperture == PRIVATE_APERTURE)
    return (struct target){.uncached = locate_in_scratch(wave, lane, (uint32_t)address, bytes)};
  if (aperture == SHARED_APERTURE)
    return (struct target){.uncached = locate_in_lds(wave, (uint32_t)address, bytes),
                           .is_lds = true};
  check_global(wave, address, bytes);
  return (struct target){.address = address};
}

/* A flat instruction counts in both counters, and its lanes complete in the one of their memory. */
struct results {
  struct pending *of_memory, *of_lds;
  uint64_t seen; /* a hash */
};

static struct results begin_results(const struct instruction *instruction) {
  const struct operand *dest = &instruction->operands[0];
  return (struct results){begin_load(dest, 0),
                          instruction->segment == FLAT ? begin_load(dest, 0) : NULL, 0};
}

static void add_result(struct results *results, const struct opcode *opcode, struct target target,
                       unsigned lane, uint32_t words[4]) {
  struct pending *load = target.is_lds ? results->of_lds : results->of_memory;
  load->lanes |= UINT64_C(1) << lane;
  results->seen = results->seen * 31 + (target.address ^ words[0] ^ (uint64_t)words[1] << 32);
  scatter_words(opcode, load, lane, words);
}

static void issue_results(struct wave *wave, struct results results, bool may_poll) {
  issue(wave, &wave->vmcnt, results.of_memory);
  if (results.of_lds)
    issue(wave, &wave->lgkmcnt, results.of_lds);
  if (may_poll)
    note_poll(wave, results.seen);
}

/* sc1 gives an access the scope of the device or the system, and so takes it past the caches. */
static void load(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  struct results results = begin_results(instruction);
  EACH_LANE(lane, exec_of(wave)) {
    const struct target target = locate(wave, instruction, &instruction->operands[1], lane);
    uint32_t words[4] = {0};
    if (target.uncached)
      memcpy(words, target.uncached, opcode->bytes);
    else if (instruction->sc1)
      cache_read_past(&wave->group->l1, target.address, words, opcode->bytes);
    else
      cache_read(&wave->group->l1, target.address, words, opcode->bytes);
    add_result(&results, opcode, target, lane, words);
  }
  issue_results(wave, results, instruction->sc0 || instruction->sc1);
}

static void store(struct wave *wave, const struct instruction *instruction) {
  const unsigned bytes = instruction->opcode->bytes;
  struct pending *pending = begin_store(instruction->sc1);
  EACH_LANE(lane, exec_of(wave)) {
    const struct target target = locate(wave, instruction, &instruction->operands[0], lane);
    uint32_t words[4] = {0};
    gather_words(wave, &instruction->operands[1], lane, words);
    if (target.uncached)
      memcpy(target.uncached, words, bytes);
    else
      cache_write(&wave->group->l1, target.address, words, bytes, pending->spans,
                  &pending->span_count);
  }
  wave->has_written |= pending->span_count > 0;
  issue(wave, &wave->vmcnt, pending);
  if (instruction->segment == FLAT)
    issue(wave, &wave->lgkmcnt, begin_load(NULL, 0));
}

/* It happens at once, in memory, and so ahead of the wave's stores. With sc0 it gives the old
 * value. A compare-swap has the expected value second. */
static void atomic(struct wave *wave, const struct instruction *instruction) {
  const struct opcode *opcode = instruction->opcode;
  const struct operand *address = &instruction->operands[instruction->sc0];
  struct results results = begin_results(instruction);
  EACH_LANE(lane, exec_of(wave)) {
    const struct target target = locate(wave, instruction, address, lane);
    uint32_t words[4] = {0};
    gather_words(wave, address + 1, lane, words);
    uint64_t value = 0;
    uint64_t expected = 0;
    memcpy(&value, words, opcode->bytes);
    memcpy(&expected, (char *)words + opcode->bytes, opcode->bytes);
    if (!target.uncached)
      cache_evict(&wave->group->l1, target.address);
    const uint64_t old = perform_atomic(
        wave, target.uncached ? target.uncached : (void *)target.address, value, expected);
    if (instruction->sc0)
      add_result(&results, opcode, target, lane, memcpy(words, &old, sizeof old));
  }
  issue_results(wave, results, instruction->sc0);
}

NARROW_LOAD(load_ubyte, load, 1, 0);
NARROW_LOAD(load_sbyte, load, 1, SIGNED);
NARROW_LOAD(load_short, load, 2, 0);
OPCODE(load_ushort, load, .bytes = 2);
OPCODE(load_sshort, load, .bytes = 2, .flags = SIGNED);
OPCODE(store_byte, store, .bytes = 1);
OPCODE(store_short, store, .bytes = 2);
OPCODE(store_byte_d16_hi, store, .bytes = 1, .flags = HIGH_HALF);
OPCODE(store_short_d16_hi, store, .bytes = 2, .flags = HIGH_HALF);

#define WORDS(NAME, BYTES)                   \
  OPCODE(load_##NAME, load, .bytes = BYTES); \
  OPCODE(store_##NAME, store, .bytes = BYTES)
WORDS(dword, 4);
WORDS(dwordx2, 8);
WORDS(dwordx3, 12);
WORDS(dwordx4, 16);

#define ATOMIC_OF(NAME, BYTES, OPERATION) \
  OPCODE(atomic_##NAME, atomic, .bytes = BYTES, .variant = OPERATION)
#define ATOMIC(NAME, OPERATION)  \
  ATOMIC_OF(NAME, 4, OPERATION); \
  ATOMIC_OF(NAME##_x2, 8, OPERATION)
ATOMIC(swap, SWAP);
ATOMIC(cmpswap, COMPARE_SWAP);
ATOMIC(add, ADD);
ATOMIC(sub, SUBTRACT);
ATOMIC(smin, SIGNED_MIN);
ATOMIC(umin, UNSIGNED_MIN);
ATOMIC(smax, SIGNED_MAX);
ATOMIC(umax, UNSIGNED_MAX);
ATOMIC(and, AND);
ATOMIC(or, OR);
ATOMIC(xor, XOR);
ATOMIC(inc, INCREMENT);
ATOMIC(dec, DECREMENT);
ATOMIC_OF(add_f32, 4, FLOAT_ADD);
ATOMIC_OF(add_f64, 8, FLOAT_ADD);
ATOMIC_OF(min_f64, 8, FLOAT_MIN);
ATOMIC_OF(max_f64, 8, FLOAT_MAX);
ATOMIC_OF(pk_add_f16, 4, HALVES_ADD);
ATOMIC_OF(pk_add_bf16, 4, BFLOAT16S_ADD);

static void scalar_load(struct wave *wave, const struct instruction *instruction) {
  const struct operand *operands = instruction->operands;
  const uint64_t address = (read_scalar(wave, &operands[1], U64) +
                            read_scalar(wave, &operands[2], U32) + (uint64_t)instruction->offset) &
                           ~UINT64_C(3);
  const unsigned bytes = instruction->opcode->bytes;
  check_global(wave, address, bytes);
  struct pending *pending = begin_load(&operands[0], 1);
  cache_read(&wave->group->scalar_cache, address, pending->scalar_data, bytes);
  issue(wave, &wave->lgkmcnt, pending);
}

OPCODE(s_load_dword, scalar_load, .bytes = 4);
OPCODE(s_load_dwordx2, scalar_load, .bytes = 8);
OPCODE(s_load_dwordx4, scalar_load, .bytes = 16);
OPCODE(s_load_dwordx8, scalar_load, .bytes = 32);
OPCODE(s_load_dwordx16, scalar_load, .bytes = 64);

static void s_dcache_inv(struct wave *wave, const struct instruction *instruction) {
  (void)instruction;
  cache_invalidate(&wave->group->scalar_cache);
}

/* It happens only once it is waited for, and so a store that does not wait may overtake it. */
static void buffer_wbl2(struct wave *wave, const struct instruction *instruction) {
  issue(wave, &wave->vmcnt, instruction->sc1 ? begin_write_back() : begin_load(NULL, 0));
}

static void buffer_inv(struct wave *wave, const struct instruction *instruction) {
  if (instruction->sc0 || instruction->sc1)
    cache_invalidate(&wave->group->l1);
  if (instruction->sc1)
    cache_invalidate(wave->group->l1.below);
  issue(wave, &wave->vmcnt, begin_load(NULL, 0));
}

OPCODE(s_dcache_inv, s_dcache_inv);
OPCODE(buffer_wbl2, buffer_wbl2);
OPCODE(buffer_inv, buffer_inv);
