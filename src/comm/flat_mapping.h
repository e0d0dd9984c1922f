/* The flat mapping: one address range, seen by every member of a team, whose pages lie on different
 * members. Its base may differ between them. */
#pragma once

#include "comm/worlds.h"

/* Why a range could not be opened. A public call chooses its error code by this. */
enum rsm_flat_fault {
  RSM_FLAT_NO_FAULT,
  RSM_FLAT_NO_MEMORY,
  RSM_FLAT_UNSUPPORTED, /* no virtual-memory calls, or members that cannot map each other */
  RSM_FLAT_OTHER_FAULT,
};

/* Neighbouring pages that lie on one member. A run is one physical allocation. */
struct rsm_run {
  size_t pages;
  int owner; /* a rank of the team */
};

struct rsm_flat {
  char *base; /* null if the range is empty */
  size_t bytes;
  struct rsm_flat_run *runs;
  size_t run_count;
  struct rsm_shared_memory on_host;
  enum rsm_flat_fault fault;
};

/* Gives this PE's page size for a flat mapping, or 0 if its device has no virtual-memory calls. */
size_t rsm_own_page_bytes(const struct rsm_world *world);

/* The calls below are collective over `team`, synchronise it, and give every member the same
 * result. Members pass equal arguments. A failure prints a message, and sets only `fault`. */

/* Gives the members' largest page size, or 0, with no message, if they cannot share a range. */
size_t rsm_flat_page_bytes(const struct rsm_call *call, const struct rsm_team *team);

/* Maps device memory, and does not clear it. `runs` are in address order, and count pages of
 * rsm_flat_page_bytes. A run may be empty. Neighbouring runs with one owner are merged. */
rsm_status rsm_flat_open(struct rsm_flat *flat, const struct rsm_call *call,
                         const struct rsm_team *team, size_t page_bytes, const struct rsm_run *runs,
                         size_t count);

/* Maps zeroed host memory that kernels can reach too. The members must be on one node. */
rsm_status rsm_flat_open_on_host(struct rsm_flat *flat, const struct rsm_call *call,
                                 const struct rsm_team *team, size_t bytes);

/* Each member's kernels must have finished with the range. */
void rsm_flat_close(struct rsm_flat *flat, const struct rsm_call *call,
                    const struct rsm_team *team);
