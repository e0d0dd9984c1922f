/* What on-network has asked of this job, so that a test knows it without asking the library. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The setting's name, or "" for a job that uses IPC alone. */
static inline const char *test_network(void) {
  const char *name = getenv("ROCSHMEM_TEST_NETWORK");
  return name ? name : "";
}

static inline bool test_on_network(void) { return *test_network() != '\0'; }
static inline bool test_on_ro(void) { return strncmp(test_network(), "ro", 2) == 0; }
static inline bool test_on_gda(void) { return strncmp(test_network(), "gda", 3) == 0; }

/* Whether PEs map the others on their host. */
static inline bool test_maps_peers(void) { return getenv("ROCSHMEM_DISABLE_MIXED_IPC") == NULL; }
