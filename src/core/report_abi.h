/* What kernels and the host watchdog tell each other, through pinned host memory. */
#pragma once

#include <rocshmem/detail/core/types_abi.h>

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
  RSM_OUTSIDE_BLOCK, /* address, bytes; the same of the nearest allocation below, or 0 */
  RSM_CLAIMS_DIFFER, /* own claim and bytes; a member's claim, its world PE << 48 | its bytes */
  RSM_BOXES_DIFFER,  /* a member's world PE */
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

enum { RSM_CALL_NAME_BYTES = 64, RSM_REFUSAL_REPORTS = 32, RSM_STALL_REPORTS = 1024 };

/* Set in a call's name when the text lies in host memory, as for the library's own kernels. */
#define RSM_NAME_ON_HOST ((uintptr_t)1 << 62)

struct rsm_report {
  uint32_t ready; /* written last: 1, or for a stall the roll call that it answers */
  uint32_t since_ms;
  struct rsm_problem problem;
  uint32_t block[3], thread[3];
  uintptr_t name_address;
  char name[RSM_CALL_NAME_BYTES];
};

/* Waits answer a roll call in separate lists, so that a full grid cannot crowd the others out. */
enum { RSM_IN_COLLECTIVES, RSM_IN_OTHER_CALLS, RSM_ON_THE_HOST, RSM_STALL_LISTS };

struct rsm_stalls {
  uint32_t answers; /* kernels give it only once the list is full */
  struct rsm_report each[RSM_STALL_REPORTS];
};

struct rsm_reports {
  /* The host writes the time here for kernels, as no device clock has a known rate everywhere. */
  uint64_t limit_ms;
  uint32_t now_ms;
  uint32_t roll_call;
  uint32_t ending;

  /* Written by whoever waits or fails. */
  uint32_t overdue;
  struct rsm_report failure;
  struct rsm_report refusals[RSM_REFUSAL_REPORTS];
  struct rsm_stalls stalls[RSM_STALL_LISTS];
};
