/* Tests the rendezvous and start-up's exchanges among as many PEs as the argument says, each of
 * them a thread. It also tests the limits on the number and size of nodes. */
#include <stdio.h>
#include <stdlib.h>

#include "bootstrap/rendezvous.h"
#include "world/peers.h"

enum { SKIPPED = 77, STACK_BYTES = 256 << 10 };

#define REQUIRE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "not so: %s\n", #condition), exit(EXIT_FAILURE)))

static int n_pes;
static bool tests_alltoall;
static struct rsm_config config;
static struct rsm_unique_id id;

/* These have trailing zeros of differing lengths, which are not sent. */
static uint32_t record_of(int pe) { return pe % 3 == 0 ? 0 : (uint32_t)pe; }
static uint32_t message(int from, int to) { return (uint32_t)(from * n_pes + to); }

static void *run_pe(void *number) {
  const int pe = (int)(intptr_t)number;
  const struct rsm_rendezvous rendezvous = rsm_rendezvous_by_id(&id, pe, n_pes);
  struct rsm_links links;
  REQUIRE(rsm_links_open(&links, &rendezvous, &config, "test") == RSM_OK);
  uint32_t *in = rsm_allocate(2 * (size_t)n_pes, sizeof *in);
  uint32_t *out = in + n_pes;
  for (int other = 0; other < n_pes; ++other) {
    in[other] = other == pe ? record_of(pe) : UINT32_MAX;
    out[other] = message(pe, other);
  }
  REQUIRE(rsm_links_gather(&links, in, sizeof *in, &config, "test") == RSM_OK);
  for (int other = 0; other < n_pes; ++other)
    REQUIRE(in[other] == record_of(other));
  if (tests_alltoall) {
    REQUIRE(rsm_links_alltoall(&links, out, in, sizeof *in, &config, "test") == RSM_OK);
    for (int other = 0; other < n_pes; ++other)
      REQUIRE(in[other] == message(other, pe));
    REQUIRE(rsm_links_gather(&links, in, sizeof *in, &config, "test") == RSM_OK);
  }
  rsm_links_close(&links);
  free(in);
  return NULL;
}

static bool fits(int pes, int per_node) {
  static int leaders[RSM_MAX_PES];
  for (int pe = 0; pe < pes; ++pe)
    leaders[pe] = pe - pe % per_node;
  return rsm_check_nodes(&(struct rsm_world){.n_pes = pes, .leaders = leaders}, "test") == RSM_OK;
}

int main(int argc, char **argv) {
  REQUIRE(fits(4096, 2) && fits(4096, 2048) && !fits(2049, 1) && !fits(2049, 2049));

  REQUIRE(argc == 2);
  n_pes = (int)strtol(argv[1], NULL, 10);
  /* This process holds both ends of each connection, to the id's maker and then to PE 0 and
   * a parent. */
  rsm_allow_files(3 * n_pes);
  if (!rsm_has_files_for(9 * n_pes / 2))
    return SKIPPED;
  tests_alltoall = rsm_has_files_for(8 * n_pes);
  if (!tests_alltoall)
    puts("The alltoall is left out, because this process may not open enough files.");
  REQUIRE(rsm_config_read(&config, "test") == RSM_OK &&
          rsm_unique_id_create(&config, &id, "test") == RSM_OK);
  pthread_t *threads = rsm_allocate((size_t)n_pes, sizeof *threads);
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, STACK_BYTES);
  for (intptr_t pe = 0; pe < n_pes; ++pe)
    REQUIRE(pthread_create(&threads[pe], &small, run_pe, (void *)pe) == 0);
  for (int pe = 0; pe < n_pes; ++pe)
    pthread_join(threads[pe], NULL);
  free(threads);
  return EXIT_SUCCESS;
}
