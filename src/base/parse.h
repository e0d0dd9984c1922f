/* Parsers for the values of variables. Each ignores letter case and surrounding blanks, and gives
 * false for bad text. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* "1073741824", "2g", "1.5 GiB": every unit is a power of 1,024. */
bool rsm_parse_bytes(const char *text, int64_t *bytes);

/* "30", "0.5", "250ms", "2 min": a number with no unit is in seconds. */
bool rsm_parse_milliseconds(const char *text, int64_t *milliseconds);

bool rsm_parse_count(const char *text, int64_t *count);

/* `choices` is like "off=0=no|on=1=yes": groups of synonyms. Gives the word's group number. */
bool rsm_parse_choice(const char *text, const char *choices, int64_t *group);
