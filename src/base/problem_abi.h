/* A fault or a wait as plain data, which a kernel can hand to the host to be put into words. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

/* problem.c words each, for host calls and kernels alike. The comments name the values. */
enum rsm_problem_kind {
  RSM_NO_PROBLEM,
  RSM_BAD_CONTEXT,
  RSM_BAD_PE,         /* pe, team size */
  RSM_NOT_SYMMETRIC,  /* address, bytes */
  RSM_NOT_REGISTERED, /* address, bytes */
  RSM_NULL_BUFFER,    /* bytes */
  RSM_MISALIGNED,     /* address, alignment */
  RSM_BAD_COMPARISON, /* cmp */
  RSM_BAD_SIGNAL_OP,  /* op */
  RSM_BAD_TEAM,       /* handle */
  RSM_BAD_ROOT,       /* root, team size */
  RSM_BAD_COUNT,      /* count */
  RSM_OVERLAP,        /* dest, source */
  RSM_BLOCKS_OVERLAP, /* the member whose block is received, and whose is sent */
  RSM_COUNTS_DIFFER,  /* member, bytes to send, bytes it expects */
  RSM_MEMBER_REFUSED,
  RSM_BAD_BOX,       /* dimension, start, boundary */
  RSM_HUGE_TILE,     /* dimension, boundary, dest stride, source stride */
  RSM_BAD_TILE_RANK, /* rank */
  RSM_BAD_TILE_ELEMENT,
  RSM_OUTSIDE_ALLOCATION, /* address, bytes; the same of the nearest allocation below, or 0 */
  RSM_SIGNATURES_DIFFER, /* own claim and bytes; a member's claim, its world PE << 48 | its bytes */
  RSM_BOXES_DIFFER,      /* a member's world PE */
  RSM_TEAM_BUSY,
  RSM_EMPTY_REDUCTION,
  RSM_BAD_ROW,        /* index, its position, the table's rows */
  RSM_BAD_LOCK,       /* address */
  RSM_LOCK_IN_WAVE,   /* address */
  RSM_AWAITS_VALUE,   /* address, type * 8 + cmp, wanted, seen */
  RSM_AWAITS_MEMBER,  /* world PE, team size, its start << 32 | stride, its id */
  RSM_AWAITS_FILE,    /* world PE */
  RSM_AWAITS_LOCK,    /* address, callers ahead */
  RSM_AWAITS_NETWORK, /* world PE, or -1 for any */
};

struct rsm_problem {
  int kind;
  int64_t a, b, c, d;
};

RSM_SHARED struct rsm_problem rsm_describe(int kind, int64_t a, int64_t b, int64_t c) {
  struct rsm_problem problem = {kind, a, b, c, 0};
  return problem;
}
