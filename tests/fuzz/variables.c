/* Any text in a variable gives a value within its limits, or an error that names it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/variables.h"
#include "fuzz.h"

static const struct rsm_variable *any_variable(void) {
  size_t count = 1;
  while (rsm_variables[count].name)
    ++count;
  return &rsm_variables[below(count)];
}

/* Joins pieces of valid and nearly valid values. Sometimes the text is longer than any may be. */
static void write_junk(const struct rsm_variable *variable, char *text, size_t room) {
  static const char *const pieces[] = {"0",   "1",       "4096",   "9223372036854775807",
                                       ".",   "e",       "e308",   "e-999",
                                       "0x",  "p",       "inf",    "-",
                                       "+",   " ",       "\t\r\n", "k",
                                       "G",   "TiB",     "ms",     "h",
                                       "|",   "=",       ":",      ",",
                                       "^",   ":nowarn", "%n%s",   "\x1b",
                                       "\xff"};
  const char *choices = variable->choices ? variable->choices : variable->default_text;
  size_t used = 0;
  for (uint64_t left = 1 + below(one_in(20) ? 200 : 4); left > 0 && used < room; --left) {
    const char *piece = one_in(3) ? choices + below(strlen(choices) + 1) : PICK(pieces);
    const int length = (int)(one_in(4) ? strlen(piece) : 1 + strcspn(piece + !!*piece, "=|"));
    used += (size_t)snprintf(text + used, room - used, "%.*s", length, piece);
  }
  if (one_in(4))
    damage(text, strlen(text));
}

/* Writes a number near a limit or a small one, with a unit. Gives the value that it stands for. */
static int64_t write_number(const struct rsm_variable *variable, char *text, size_t room) {
  static const struct {
    const char *name;
    int64_t scale;
  } units[][3] = {[RSM_BYTES] = {{"", 1}, {"k", 1 << 10}, {" GiB ", 1 << 30}},
                  [RSM_SECONDS] = {{"", 1000}, {"MS", 1}, {" min", 60000}},
                  [RSM_COUNT] = {{"", 1}, {" ", 1}, {".0", 1}}};
  const uint64_t unit = below(3);
  const int64_t scale = units[variable->kind][unit].scale;
  const int64_t candidates[] = {variable->least / scale, variable->most / scale,
                                (int64_t)below(5000)};
  const int64_t number = PICK(candidates) + (int64_t)below(3) - 1;
  snprintf(text, room, "%" PRId64 "%s", number, units[variable->kind][unit].name);
  return number * scale;
}

static bool is_allowed(const struct rsm_variable *variable, int64_t value) {
  if (variable->kind != RSM_CHOICE)
    return value >= variable->least && value <= variable->most;
  int64_t last = 0;
  for (const char *at = variable->choices; *at; ++at)
    last += *at == '|';
  return value >= 0 && value <= last;
}

/* The library looks for misspelt names only until one reading has succeeded. */
static void set_misspelt_name(void) {
  char name[160];
  snprintf(name, sizeof name, "%s%0*d", any_variable()->name, (int)below(100), 0);
  damage(name + strlen("ROCSHMEM_"), strlen(name) - strlen("ROCSHMEM_"));
  setenv(name, "", 1);
}

void fuzz_variables(void) {
  const struct rsm_variable *variable = any_variable();
  const bool is_number = variable->kind <= RSM_COUNT && one_in(3);
  char text[600] = "";
  int64_t wanted = 0;
  if (is_number)
    wanted = write_number(variable, text, sizeof text);
  else
    write_junk(variable, text, sizeof text);
  clearenv();
  set_misspelt_name();
  setenv(variable->name, text, 1);

  struct rsm_config config;
  const rsm_status status = rsm_config_read(&config, "fuzz");
  const char *message = expect_explained(status);
  const struct rsm_setting *setting = RSM_SETTING_AT(&config, variable->offset);
  EXPECT(status == RSM_OK ? is_allowed(variable, setting->value)
                          : strstr(message, variable->name) != NULL);
  EXPECT(memchr(setting->text, '\0', sizeof setting->text));
  if (is_number)
    EXPECT(is_allowed(variable, wanted) ? status == RSM_OK && setting->value == wanted
                                        : status != RSM_OK);
}
