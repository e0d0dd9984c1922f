/* What kernels and the host watchdog tell each other, through pinned host memory. */
#pragma once

#include <rocshmem/detail/base/problem_abi.h>

enum { RSM_CALL_NAME_BYTES = 64, RSM_REFUSAL_REPORTS = 32, RSM_STALL_REPORTS = 1024 };

/* Set in a call's name when the text lies in host memory, as for the library's own kernels. */
#define RSM_NAME_ON_HOST ((uintptr_t)1 << 62)

struct rsm_report {
  uint32_t ready; /* written last: 1, or in a stall the number of the hang query */
  uint32_t since_ms;
  struct rsm_problem problem;
  uint32_t block[3], thread[3];
  uintptr_t name_address;
  char name[RSM_CALL_NAME_BYTES];
};

/* Waits answer a hang query in separate lists, so that one kind cannot fill all the room. */
enum { RSM_IN_COLLECTIVES, RSM_IN_OTHER_CALLS, RSM_ON_THE_HOST, RSM_STALL_LISTS };

struct rsm_stalls {
  uint32_t answers; /* kernels write this count only once the list is full */
  struct rsm_report each[RSM_STALL_REPORTS];
};

struct rsm_reports {
  /* Written by the host. Kernels read the time here, since no device clock has a known rate on
   * every platform. */
  uint64_t limit_ms; /* a longer wait sets `overdue` */
  uint32_t now_ms;
  uint32_t hang_query; /* the host raises this to ask every waiter what it waits for */
  uint32_t ending;     /* set when the job has failed, so that waiting kernels stop */

  /* Written by the threads that wait or fail. */
  uint32_t overdue;
  struct rsm_report failure;
  struct rsm_report refusals[RSM_REFUSAL_REPORTS];
  struct rsm_stalls stalls[RSM_STALL_LISTS];
};
