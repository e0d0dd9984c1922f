/* A team's area on each member: two mail buffers, then each member's flags. Every word has one
 * writer. */
#pragma once

#include <rocshmem/detail/core/types_abi.h>

enum { RSM_MAIL_BUFFER_BYTES = 64 << 10, RSM_FLAGS_OFFSET = 2 * RSM_MAIL_BUFFER_BYTES };

struct rsm_flags {
  uint64_t entered;  /* the last call that this member has entered */
  uint64_t done;     /* the last in which it has finished with everyone's buffers */
  uint64_t notes[2]; /* what it said on entering, in the calls that say something */
};

/* The most that one member can mail to another in a call. Half of every word is the flag. */
RSM_SHARED size_t rsm_mail_bytes(int team_size) {
  return RSM_MAIL_BUFFER_BYTES / 2 / (size_t)team_size / 16 * 16;
}

/* Rounded so that neighbouring areas share no cache line. */
RSM_SHARED size_t rsm_team_area_bytes(int n_pes) {
  return (RSM_FLAGS_OFFSET + (size_t)n_pes * (sizeof(struct rsm_flags) + sizeof(char *)) + 255) /
         256 * 256;
}

/* Where a member keeps its table of the others' areas. */
RSM_SHARED size_t rsm_member_table_offset(int team_size) {
  return RSM_FLAGS_OFFSET + (size_t)team_size * sizeof(struct rsm_flags);
}
