/* The conditions that waits and tests look for, on the host and on the device. */
#pragma once

#include <rocshmem/detail/base/operations_abi.h>
#include <rocshmem/detail/base/problem_abi.h>

enum rsm_wait_for { RSM_FOR_ALL, RSM_FOR_ANY, RSM_FOR_SOME, RSM_FOR_VALUE };

struct rsm_wait {
  int goal; /* an rsm_wait_for */
  int type;
  const void *words;
  size_t count;
  size_t *indices;
  const int *excluded;
  int cmp;
  uint64_t value;
  const void *values; /* one for each word, in place of `value` */
};

RSM_SHARED struct rsm_wait rsm_one_word(const void *word, int cmp, uint64_t value) {
  const struct rsm_wait wait = {RSM_FOR_VALUE, RSM_U64, word, 1, NULL, NULL, cmp, value, NULL};
  return wait;
}

/* The progress of a wait, and what it saw last. */
struct rsm_scan {
  /* A word that has not met the condition. In a wait for all words, those before it are not read
   * again. */
  size_t index;
  uint64_t seen, wanted;
  uint64_t result;
};

RSM_SHARED uint64_t rsm_read_word(const void *words, size_t index, size_t bytes) {
  switch (bytes) {
  case 1: return ((const volatile uint8_t *)words)[index];
  case 2: return ((const volatile uint16_t *)words)[index];
  case 4: return ((const volatile uint32_t *)words)[index];
  default: return ((const volatile uint64_t *)words)[index];
  }
}

RSM_SHARED uint64_t rsm_sign_bit(int type) { return (uint64_t)1 << (rsm_type_bytes(type) * 8 - 1); }

RSM_SHARED bool rsm_is_nan(int type, uint64_t bits) {
  const uint64_t infinity = type == RSM_F16    ? 0x7c00
                            : type == RSM_BF16 ? 0x7f80
                            : type == RSM_F32  ? 0x7f800000
                                               : 0x7ff0000000000000;
  return type >= RSM_F16 && (bits & ~rsm_sign_bit(type)) > infinity;
}

/* An unsigned number that sorts as the value does, with both zeros equal. */
RSM_SHARED uint64_t rsm_sort_key(int type, uint64_t bits) {
  const uint64_t sign = rsm_sign_bit(type);
  if (type < RSM_F16)
    return type % 2 == 0 ? bits ^ sign : bits;
  return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

RSM_SHARED bool rsm_compare(int type, uint64_t seen, int cmp, uint64_t wanted) {
  if (rsm_is_nan(type, seen) || rsm_is_nan(type, wanted))
    return cmp == RSM_PUBLIC(ROCSHMEM_CMP_NE);
  const uint64_t left = rsm_sort_key(type, seen);
  const uint64_t right = rsm_sort_key(type, wanted);
  switch (cmp) {
  case RSM_PUBLIC(ROCSHMEM_CMP_EQ): return left == right;
  case RSM_PUBLIC(ROCSHMEM_CMP_NE): return left != right;
  case RSM_PUBLIC(ROCSHMEM_CMP_GT): return left > right;
  case RSM_PUBLIC(ROCSHMEM_CMP_GE): return left >= right;
  case RSM_PUBLIC(ROCSHMEM_CMP_LT): return left < right;
  default: return left <= right;
  }
}

/* Makes one pass over `words`, which are the wait's own or a copy of them. Gives true if the wait
 * is over. A test uses `scan->result` either way. */
RSM_SHARED bool rsm_scan_words(const struct rsm_wait *wait, const void *words,
                               struct rsm_scan *scan) {
  const size_t bytes = rsm_type_bytes(wait->type);
  const bool needs_all = wait->goal == RSM_FOR_ALL || wait->goal == RSM_FOR_VALUE;
  bool unmet = false;
  scan->result = wait->goal == RSM_FOR_ANY ? SIZE_MAX : 0;
  for (size_t i = needs_all ? scan->index : 0; i < wait->count; ++i) {
    if (wait->excluded && wait->excluded[i])
      continue;
    scan->index = i;
    scan->seen = rsm_read_word(words, i, bytes);
    scan->wanted = wait->values ? rsm_read_word(wait->values, i, bytes) : wait->value;
    if (!rsm_compare(wait->type, scan->seen, wait->cmp, scan->wanted)) {
      if (needs_all)
        return false;
      unmet = true;
    } else if (wait->goal == RSM_FOR_ANY) {
      scan->result = i;
      return true;
    } else if (wait->goal == RSM_FOR_SOME) {
      wait->indices[scan->result++] = i;
    }
  }
  if (needs_all)
    scan->result = wait->goal == RSM_FOR_ALL ? 1 : scan->seen;
  return !unmet || (wait->goal == RSM_FOR_SOME && scan->result > 0);
}

RSM_SHARED struct rsm_problem rsm_check_wait(const struct rsm_wait *wait) {
  if (wait->cmp < RSM_PUBLIC(ROCSHMEM_CMP_EQ) || wait->cmp > RSM_PUBLIC(ROCSHMEM_CMP_LE))
    return rsm_describe(RSM_BAD_COMPARISON, wait->cmp, 0, 0);
  if (wait->count > 0 && (!wait->words || (wait->goal == RSM_FOR_SOME && !wait->indices)))
    return rsm_describe(RSM_NULL_BUFFER, (int64_t)(wait->count * rsm_type_bytes(wait->type)), 0, 0);
  return rsm_describe(RSM_NO_PROBLEM, 0, 0, 0);
}

RSM_SHARED struct rsm_problem rsm_describe_wait(const struct rsm_wait *wait,
                                                const struct rsm_scan *scan) {
  struct rsm_problem problem = {
      RSM_AWAITS_VALUE,
      {{(int64_t)((uintptr_t)wait->words + scan->index * rsm_type_bytes(wait->type)),
        wait->type * 8 + wait->cmp, (int64_t)scan->wanted, (int64_t)scan->seen}}};
  return problem;
}
