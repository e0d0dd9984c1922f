/* Reads the ROCSHMEM_* variables, and warns of names that look misspelt. */
#include "base/variables.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/parse.h"

#define PREFIX "ROCSHMEM_"
#define ROW(field, name, kind, default_text, least, most, choices, help) \
  {PREFIX #name, kind,    default_text, least,                           \
   most,         choices, help,         offsetof(struct rsm_config, field)},
const struct rsm_variable rsm_variables[] = {RSM_VARIABLES(ROW){0}};

enum { LONGEST_NAME = 64, TYPO_EDITS = 2 };

/* An unknown name that starts like this draws no warning, unless it is a typo of a known name.
 * These are the tuning variables of AMD's rocSHMEM, and names that build scripts and tests use. */
static const char *const ignored_prefixes[] = {"GDA_",           "SDMA_", "LDS_STAGE_", "RO_",
                                               "MAX_WF_BUFFERS", "TEST_", "DIR",        "ROOT",
                                               "HOME",           "PATH",  "INSTALL_",   "INC"};

static struct rsm_text list_choices(const char *choices) {
  struct rsm_text list = {""};
  for (const char *group = choices; group;) {
    const char *next = strchr(group, '|');
    const char *before = group == choices ? "" : next ? ", " : " or ";
    rsm_append(&list, "%s%.*s", before, (int)strcspn(group, "=|"), group);
    group = next ? next + 1 : NULL;
  }
  return list;
}

struct rsm_text rsm_variable_values(const struct rsm_variable *variable) {
  switch (variable->kind) {
  case RSM_BYTES: {
    int unit = __builtin_ctzll((uint64_t)variable->most) / 10;
    return rsm_format("bytes per PE, from %" PRId64 " to %" PRId64 "%c, such as 512M or 2 GiB",
                      variable->least, variable->most >> (10 * unit), "BKMGTPE"[unit]);
  }
  case RSM_SECONDS:
    return rsm_format("seconds, %s %" PRId64 ", such as 30, 0.5 or 2min",
                      variable->least ? "above 0 and up to" : "up to", variable->most / 1000);
  case RSM_COUNT:
    return rsm_format("a whole number from %" PRId64 " to %" PRId64, variable->least,
                      variable->most);
  case RSM_CHOICE: return list_choices(variable->choices);
  case RSM_TEXT: break;
  }
  return rsm_format("text of up to %zu bytes", sizeof((struct rsm_setting){0}.text) - 1);
}

static bool parse(const struct rsm_variable *variable, const char *text, int64_t *value) {
  bool parsed = true;
  switch (variable->kind) {
  case RSM_BYTES: parsed = rsm_parse_bytes(text, value); break;
  case RSM_SECONDS: parsed = rsm_parse_milliseconds(text, value); break;
  case RSM_COUNT: parsed = rsm_parse_count(text, value); break;
  case RSM_CHOICE: return rsm_parse_choice(text, variable->choices, value);
  case RSM_TEXT: return true;
  }
  return parsed && *value >= variable->least && *value <= variable->most;
}

/* ROCSHMEM_DEBUG_LEVEL may have suffixes, each after a colon. Only ":nowarn" has an effect. */
static bool parse_level(const struct rsm_variable *variable, struct rsm_setting *setting) {
  char level[sizeof setting->text];
  snprintf(level, sizeof level, "%.*s", (int)strcspn(setting->text, ":"), setting->text);
  if (!parse(variable, level, &setting->value))
    return false;
  if (setting->value == RSM_WARNING && strcasestr(setting->text, ":nowarn"))
    setting->value = RSM_ERROR;
  return true;
}

static rsm_status read_variable(const struct rsm_variable *variable, struct rsm_config *config,
                                const char *call_name) {
  struct rsm_setting *setting = RSM_SETTING_AT(config, variable->offset);
  setting->variable = variable->name;
  const char *text = getenv(variable->name);
  text = text ? text + strspn(text, " \t\r\n") : "";
  if (!*text)
    text = variable->default_text;
  size_t length = strlen(text);
  while (length > 0 && isspace((unsigned char)text[length - 1]))
    --length;
  snprintf(setting->text, sizeof setting->text, "%.*s", (int)length, text);
  if (length < sizeof setting->text &&
      (setting == &config->debug_level ? parse_level(variable, setting)
                                       : parse(variable, setting->text, &setting->value)))
    return RSM_OK;

  struct rsm_text hint = {""};
  if (variable->kind == RSM_BYTES && setting->value > 0 && setting->value < variable->least)
    hint = rsm_format(" That is only %" PRId64 " bytes; for gigabytes, write %" PRId64 "G.",
                      setting->value, setting->value);
  rsm_log(RSM_FATAL, call_name, "%s is \"%s\", but must be %s.%s", variable->name, setting->text,
          rsm_variable_values(variable).text, hint.text);
  return RSM_FAILED;
}

/* The Levenshtein distance, ignoring the letter case of `typed`. */
static size_t edit_distance(const char *typed, size_t length, const char *known) {
  size_t row[LONGEST_NAME + 1];
  for (size_t i = 0; i <= length; ++i)
    row[i] = i;
  for (; *known; ++known) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i <= length; ++i) {
      size_t best = diagonal + (toupper((unsigned char)typed[i - 1]) != *known);
      diagonal = row[i];
      size_t neighbour = (row[i] < row[i - 1] ? row[i] : row[i - 1]) + 1;
      row[i] = best < neighbour ? best : neighbour;
    }
  }
  return row[length];
}

static bool has_ignored_prefix(const char *entry) {
  for (size_t i = 0; i < sizeof ignored_prefixes / sizeof *ignored_prefixes; ++i)
    if (strncmp(entry + strlen(PREFIX), ignored_prefixes[i], strlen(ignored_prefixes[i])) == 0)
      return true;
  return false;
}

/* True if `typed` is `known` with some of its words left out, as DEBUG is for DEBUG_LEVEL. */
static bool lacks_only_words(const char *typed, size_t length, const char *known) {
  const char *end = typed + length;
  while (*known && typed < end) {
    const size_t word = strcspn(known, "_");
    if (word == strcspn(typed, "_=") && strncasecmp(typed, known, word) == 0)
      typed += word + (typed[word] == '_');
    known += word + (known[word] == '_');
  }
  return typed >= end;
}

/* Warns unless `entry`, a NAME=value of the environment, sets a known variable. */
static void check_name(const char *entry, const char *call_name) {
  size_t length = strcspn(entry, "=");
  length = length < LONGEST_NAME ? length : LONGEST_NAME;
  const size_t own_length = length - strlen(PREFIX);
  const char *nearest = NULL;
  size_t least = SIZE_MAX;
  for (const struct rsm_variable *variable = rsm_variables; variable->name; ++variable) {
    size_t distance = edit_distance(entry, length, variable->name);
    /* Two edits can turn a short name into an unrelated one, so short names get fewer. */
    bool is_similar = (distance <= TYPO_EDITS && 2 * distance < own_length) ||
                      (own_length > 0 && lacks_only_words(entry, length, variable->name));
    if (is_similar && distance < least) {
      least = distance;
      nearest = variable->name;
    }
  }
  if ((least > TYPO_EDITS && has_ignored_prefix(entry)) ||
      (nearest && least == 0 && strncmp(entry, nearest, length) == 0))
    return;
  rsm_log(RSM_WARNING, call_name, "%.*s is not a variable of this library, and is ignored. %s",
          (int)length, entry,
          nearest ? rsm_format("Did you mean %s?", nearest).text
                  : "rocshmem_info lists the variables.");
}

rsm_status rsm_config_read(struct rsm_config *config, const char *call_name) {
  *config = (struct rsm_config){0};
  rsm_status status = RSM_OK;
  for (const struct rsm_variable *variable = rsm_variables; variable->name; ++variable)
    if (read_variable(variable, config, call_name) != RSM_OK)
      status = RSM_FAILED;
  RSM_TRY(status);
  config->disable_ipc.value |= config->disable_ipc_for_ro.value;
  rsm_log_set_level((int)config->debug_level.value);

  static atomic_bool checked;
  if (!atomic_exchange(&checked, true))
    for (char **entry = environ; *entry; ++entry)
      if (strncasecmp(*entry, PREFIX, strlen(PREFIX)) == 0)
        check_name(*entry, call_name);
  for (const struct rsm_variable *variable = rsm_variables; variable->name; ++variable)
    rsm_log(RSM_ENV, call_name, "%s=%s", variable->name,
            RSM_SETTING_AT(config, variable->offset)->text);
  return RSM_OK;
}
