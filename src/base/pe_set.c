/* Lists the PEs that are missing from a set, with long runs as ranges. */
#include "base/pe_set.h"

#include <string.h>

enum { SHORTEST_RANGE = 5, REST_OF_LINE_BYTES = 300 };

int rsm_append_missing_pes(struct rsm_text *line, struct rsm_pe_range team,
                           const uint8_t *present) {
  int missing = 0;
  int named = 0;
  for (int rank = 0; rank < team.size; ++rank) {
    int run = 0;
    while (rank + run < team.size && !rsm_has_pe(present, rsm_world_pe(team, rank + run)))
      ++run;
    if (run == 0)
      continue;
    run = run < SHORTEST_RANGE ? 1 : run;
    if (strlen(line->text) < sizeof line->text - REST_OF_LINE_BYTES) {
      rsm_append(line, "%sPE %d", named ? ", " : "", rsm_world_pe(team, rank));
      if (run > 1)
        rsm_append(line, " to PE %d", rsm_world_pe(team, rank + run - 1));
      named += run;
    }
    missing += run;
    rank += run - 1;
  }
  if (named < missing)
    rsm_append(line, " and %d more", missing - named);
  return missing;
}

struct rsm_text rsm_missing_pes(int n_pes, const uint8_t *present) {
  struct rsm_text line = {""};
  rsm_append_missing_pes(&line, (struct rsm_pe_range){0, n_pes, 0, 1}, present);
  return line;
}
