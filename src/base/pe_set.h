/* Sets of PEs, with a bit for each, and their text in messages. */
#pragma once

#include "base/log.h"
#include <rocshmem/detail/base/pes_abi.h>

static inline bool rsm_has_pe(const uint8_t *pes, int pe) { return pes[pe / 8] >> pe % 8 & 1; }
static inline void rsm_add_pe(uint8_t *pes, int pe) { pes[pe / 8] |= 1 << pe % 8; }

/* Lists the PEs that have no bit in `present`. */
struct rsm_text rsm_missing_pes(int n_pes, const uint8_t *present);

/* Appends the members of `team` that have no bit in `present`, and gives their number. */
int rsm_append_missing_pes(struct rsm_text *line, struct rsm_pe_range team, const uint8_t *present);
