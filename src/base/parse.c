/* Parses numbers with units, and words from a list of choices. */
#include "base/parse.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t\r\n"); }

bool rsm_parse_choice(const char *text, const char *choices, int64_t *group) {
  text = skip_blanks(text);
  size_t length = strlen(text);
  while (length > 0 && isspace((unsigned char)text[length - 1]))
    --length;
  for (int64_t index = 0;; ++choices) {
    size_t word = strcspn(choices, "=|");
    if (word == length && strncasecmp(text, choices, length) == 0) {
      *group = index;
      return true;
    }
    choices += word;
    if (!*choices)
      return false;
    index += *choices == '|';
  }
}

/* Parses a number of 0 or more, multiplies it by the scale of the unit after it, and rounds up.
 * With `whole`, a fraction of the first unit is an error. */
static bool parse_scaled(const char *text, const char *units, const double *scales, bool whole,
                         int64_t *result) {
  text = skip_blanks(text);
  text += *text == '+';
  locale_t plain =
      isdigit((unsigned char)*text) || *text == '.' ? newlocale(LC_ALL_MASK, "C", NULL) : NULL;
  if (!plain)
    return false;
  char *end;
  double number = strtod_l(text, &end, plain);
  freelocale(plain);
  int64_t unit;
  if (end == text || !rsm_parse_choice(end, units, &unit))
    return false;
  number *= scales[unit];
  /* A huge number saturates, and so fails the variable's range check. */
  *result = number < 0x1p62 ? (int64_t)number : INT64_MAX;
  if (*result == INT64_MAX || (double)*result == number)
    return true;
  ++*result;
  return !whole || unit != 0;
}

bool rsm_parse_bytes(const char *text, int64_t *bytes) {
  static const double scales[] = {1, 0x1p10, 0x1p20, 0x1p30, 0x1p40};
  return parse_scaled(text, "=b=byte=bytes|k=kb=ki=kib|m=mb=mi=mib|g=gb=gi=gib|t=tb=ti=tib", scales,
                      true, bytes);
}

bool rsm_parse_milliseconds(const char *text, int64_t *milliseconds) {
  static const double scales[] = {1e3, 1, 60e3, 3600e3};
  return parse_scaled(text, "=s=sec=secs=second=seconds|ms|m=min=mins=minute=minutes|h=hour=hours",
                      scales, false, milliseconds);
}

bool rsm_parse_count(const char *text, int64_t *count) {
  static const double scales[] = {1};
  return parse_scaled(text, "", scales, true, count);
}
