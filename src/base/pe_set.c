#include "base/pe_set.h"

#include <string.h>

enum { SHORTEST_RANGE = 5 };

/* The list leaves room for the rest of the line. */
int rsm_append_absentees(struct rsm_text *line, struct rsm_team_shape team,
                         const uint8_t *present) {
  int absent = 0;
  int named = 0;
  for (int rank = 0; rank < team.size; ++rank) {
    int run = 0;
    while (rank + run < team.size && !rsm_has_pe(present, rsm_world_pe(team, rank + run)))
      ++run;
    if (run == 0)
      continue;
    run = run < SHORTEST_RANGE ? 1 : run;
    if (strlen(line->text) < sizeof line->text - 300) {
      rsm_append(line, "%sPE %d", named ? ", " : "", rsm_world_pe(team, rank));
      if (run > 1)
        rsm_append(line, " to PE %d", rsm_world_pe(team, rank + run - 1));
      named += run;
    }
    absent += run;
    rank += run - 1;
  }
  if (named < absent)
    rsm_append(line, " and %d more", absent - named);
  return absent;
}

struct rsm_text rsm_absentees(int n_pes, const uint8_t *present) {
  struct rsm_text line = {""};
  rsm_append_absentees(&line, (struct rsm_team_shape){0, n_pes, 0, 1}, present);
  return line;
}
