/* The SOFTNIC_* variables, messages, and seeded random numbers. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "softnic.h"

struct settings settings;
static unsigned dice;

static void say(const char *format, va_list arguments) {
  char text[512];
  vsnprintf(text, sizeof text, format, arguments);
  fprintf(stderr, "softnic: process %d: %s\n", getpid(), text);
}

#define SAY(format)              \
  do {                           \
    va_list arguments;           \
    va_start(arguments, format); \
    say(format, arguments);      \
    va_end(arguments);           \
  } while (0)

int refuse(int result, const char *format, ...) {
  SAY(format);
  return result;
}

void die(const char *format, ...) {
  SAY(format);
  abort();
}

void trace(const char *format, ...) {
  if (settings.log)
    SAY(format);
}

static const char *text_of(const char *name) {
  const char *text = getenv(name);
  return text ? text : "";
}

/* Reads a number up to `last`, and steps past that character. */
static uint64_t take_number(const char *name, const char **text, char last, uint64_t most) {
  char *end;
  errno = 0;
  uint64_t value = strtoull(*text, &end, 0);
  if (**text < '0' || **text > '9' || errno || *end != last || value > most)
    die("%s is \"%s\"; see tests/softnic/README.md for its form", name, getenv(name));
  *text = end + 1;
  return value;
}

static uint64_t number(const char *name, uint64_t fallback, uint64_t most) {
  const char *text = text_of(name);
  return *text ? take_number(name, &text, '\0', most) : fallback;
}

static void read_refusals(void) {
  const struct {
    const char *word;
    bool *flag;
  } known[] = {{"reg_mr", &settings.no_reg_mr},
               {"dmabuf", &settings.no_dmabuf},
               {"create_qp", &settings.no_create_qp},
               {"atomics", &settings.no_atomics},
               {"masked_atomics", &settings.no_masked_atomics},
               {NULL, NULL}};
  for (const char *text = text_of("SOFTNIC_REFUSE"); *text; text += *text == ',') {
    size_t length = strcspn(text, ","), i = 0;
    while (known[i].word && (strncmp(known[i].word, text, length) != 0 || known[i].word[length]))
      i++;
    if (!known[i].word)
      die("SOFTNIC_REFUSE has \"%.*s\"; see tests/softnic/README.md", (int)length, text);
    *known[i].flag = true;
    text += length;
  }
}

void read_settings(void) {
  settings.log = number("SOFTNIC_LOG", 0, 1);
  settings.seed = number("SOFTNIC_SEED", 1, UINT32_MAX);
  settings.pin_limit = number("SOFTNIC_PIN_LIMIT", UINT64_MAX, UINT64_MAX);
  settings.max_message = number("SOFTNIC_MAX_MESSAGE", 1u << 30, 1u << 31);
  settings.latency = number("SOFTNIC_LATENCY_US", 0, 1000000) * 1000;
  settings.bandwidth = number("SOFTNIC_MEGABYTES_A_SECOND", 0, 1000000) * 1000000;
  read_refusals();
  const char *failure = text_of("SOFTNIC_FAIL");
  if (*failure) {
    settings.failing_syndrome = take_number("SOFTNIC_FAIL", &failure, ':', UINT8_MAX);
    settings.failing_bytes = take_number("SOFTNIC_FAIL", &failure, '\0', UINT32_MAX);
  }
  dice = settings.seed * NODES + own_node();
}

unsigned random_below(unsigned limit) { return rand_r(&dice) % limit; }

bool one_in(unsigned odds) { return settings.seed && random_below(odds) == 0; }
