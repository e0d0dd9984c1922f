/* Describes an error or a wait as plain data, which a kernel can hand to the host to print. */
#pragma once

#include <rocshmem/detail/base/types_abi.h>

/* diag/problem.c has each kind's message. The comments name the member of rsm_problem that a kind
 * fills. */
enum rsm_problem_kind {
  RSM_NO_PROBLEM,
  RSM_BAD_CONTEXT,
  RSM_BAD_PE,         /* rank */
  RSM_NOT_SYMMETRIC,  /* range */
  RSM_NOT_REGISTERED, /* range */
  RSM_UNREACHABLE,    /* range */
  RSM_NOT_GLOBAL,     /* range */
  RSM_NULL_BUFFER,    /* value: the bytes that are needed */
  RSM_MISALIGNED,     /* range, whose bytes are the alignment */
  RSM_BAD_COMPARISON, /* value */
  RSM_BAD_SIGNAL_OP,  /* value */
  RSM_BAD_TEAM,       /* value: the handle */
  RSM_BAD_ROOT,       /* rank */
  RSM_BAD_COUNT,      /* value */
  RSM_OVERLAP,        /* overlap: two addresses */
  RSM_BLOCKS_OVERLAP, /* overlap: the member whose block is received, and whose is sent */
  RSM_ARRAYS_OVERLAP,
  RSM_COUNTS_DIFFER,           /* counts */
  RSM_SIZES_OF_MESSAGE_DIFFER, /* counts */
  RSM_OVER_CAPACITY,           /* capacity */
  RSM_MEMBER_REFUSED,
  RSM_NEEDS_GRIDS,
  RSM_BAD_BOX,       /* box */
  RSM_HUGE_TILE,     /* huge */
  RSM_BAD_TILE_RANK, /* value */
  RSM_BAD_TILE_ELEMENT,
  RSM_OUTSIDE_ALLOCATION, /* range */
  RSM_SIGNATURES_DIFFER,  /* signatures */
  RSM_BOXES_DIFFER,       /* pe */
  RSM_TEAM_BUSY,
  RSM_EMPTY_REDUCTION,
  RSM_BAD_ROW,        /* row */
  RSM_BAD_LOCK,       /* lock */
  RSM_LOCK_IN_WAVE,   /* lock */
  RSM_AWAITS_VALUE,   /* word */
  RSM_AWAITS_MEMBER,  /* member */
  RSM_AWAITS_GRID,    /* value: its workgroups */
  RSM_AWAITS_FILE,    /* pe */
  RSM_AWAITS_SEND,    /* pe */
  RSM_AWAITS_RECEIVE, /* pe */
  RSM_AWAITS_LOCK,    /* lock */
  RSM_AWAITS_NETWORK, /* pe, or -1 for any */
};

/* Writers fill `values`, in the order of the fields of the kind's member. Readers use that
 * member. */
struct rsm_problem {
  int kind;
  union {
    int64_t values[4];
/* Only the host reads a problem. For AMD, clang would add up the sizes of all these members, and
 * then pass the structure on the stack. */
#ifndef __cplusplus
    int64_t value, pe;
    struct {
      int64_t rank, team_size;
    } rank;
    /* The nearest allocation is the last that starts at or below the address, or 0. */
    struct {
      int64_t address, bytes, nearest_address, nearest_bytes;
    } range;
    struct {
      int64_t dest, source;
    } overlap;
    struct {
      int64_t member, sent, expected;
    } counts;
    struct {
      int64_t needed, given;
    } capacity;
    struct {
      int64_t dimension, start, boundary;
    } box;
    struct {
      int64_t dimension, boundary, dest_stride, source_stride;
    } huge;
    /* The last field holds the other member's world PE in the bits above RSM_SIGNATURE_BITS. */
    struct {
      int64_t own_descriptor, own_bytes, their_descriptor, their_pe_and_bytes;
    } signatures;
    struct {
      int64_t index, position, rows;
    } row;
    struct {
      int64_t address, callers_ahead;
    } lock;
    /* The condition is the type times 8, plus the comparison. */
    struct {
      int64_t address, condition, wanted, seen;
    } word;
    /* See rsm_awaiting_member. */
    struct {
      int64_t pe, team_size, start_and_stride, team_id;
    } member;
#endif
  };
};

RSM_SHARED struct rsm_problem rsm_describe(int kind, int64_t first, int64_t second, int64_t third) {
  struct rsm_problem problem = {kind, {{first, second, third, 0}}};
  return problem;
}
