/* What the PEs of a running job tell each other over their links. */
#pragma once

#include "base/pe_set.h"

#include "bootstrap/links.h"

enum rsm_notice_kind {
  /* These reach every PE. */
  RSM_NOTICE_FAILED, /* it has printed an error */
  RSM_NOTICE_EXIT,   /* it called rocshmem_global_exit */
  RSM_NOTICE_LOST,   /* its connection closed */
  RSM_NOTICE_LEFT,   /* it is exiting with status 0, without finalizing */
  RSM_NOTICE_MOVE,   /* it is the new hub, at `address` */

  /* These go only from a PE to the hub, or back. */
  RSM_NOTICE_INHERIT,     /* the hub is leaving, and this PE is to take its place */
  RSM_NOTICE_MOVED,       /* it has connected to the new hub, which the old one tells */
  RSM_NOTICE_HANG_QUERY,  /* `status` is the purpose */
  RSM_NOTICE_ARRIVAL_SET, /* `pes` wait in a collective on the team that `status` names */
  RSM_NOTICE_QUERY_DONE,  /* the sender has told all that it knows */

  /* These go through the hub to the PE in `status`. */
  RSM_NOTICE_PING,
  RSM_NOTICE_RUNNING, /* an answer to a ping */
  RSM_NOTICE_STUCK,   /* the same, from a PE that has been in a wait for long */
  RSM_NOTICE_KINDS
};

struct rsm_notice {
  int32_t kind, pe, status;
  union {
    uint8_t pes[RSM_MAX_PES / 8]; /* a bit each */
    union rsm_address address;
  };
};

/* To every PE that this one is linked to, or to one of them. Neither waits. */
void rsm_links_announce(struct rsm_links *links, int kind, int status);
void rsm_links_tell(struct rsm_links *links, int pe, const struct rsm_notice *notice);

/* Waits up to `milliseconds` for another PE's notice. Only one thread may call this or the next. */
bool rsm_links_listen(struct rsm_links *links, int milliseconds, struct rsm_notice *notice);

/* Says that this PE leaves a job that may go on. A hub first has another PE take its place. */
void rsm_links_leave(struct rsm_links *links);
