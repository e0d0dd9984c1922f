#include "commands.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/devices.h"

enum { USAGE_ERROR = 64, REMEMBERED = 16 };

static struct step {
  const struct command *command;
  struct arguments given;
} steps[REMEMBERED];
static long long step_count;

/* Runs the last `count` commands again and again, with no answers. None may take a path. */
static _Noreturn void repeat(long long count) {
  for (long long i = 0;; ++i) {
    const struct step *step = &steps[(step_count - count + i % count) % REMEMBERED];
    step->command->run(step->given);
  }
}

static const struct command *find(const struct command *table, const char *name) {
  for (; table && table->name; ++table)
    if (strcmp(table->name, name) == 0)
      return table;
  return NULL;
}

static void run_line(char *line, const struct command *more_commands) {
  char *rest = line + strcspn(line, " \n");
  if (*rest)
    *rest++ = '\0';
  struct arguments given;
  given.first = strtoll(rest, &rest, 10);
  given.second = strtoll(rest, &rest, 10);
  rest[strcspn(rest, "\n")] = '\0';
  given.path = rest + strspn(rest, " ");

  if (strcmp(line, "repeat") == 0)
    repeat(given.first);
  const struct command *command = find(host_commands, line);
  if (!command)
    command = find(more_commands, line);
  if (!command) {
    fprintf(stderr, "no command is named '%s'\n", line);
    exit(USAGE_ERROR);
  }
  steps[step_count++ % REMEMBERED] = (struct step){command, given};
  printf("%s %lld\n", command->name, command->run(given));
  fflush(stdout);
}

/* It waits in poll, since ThreadSanitizer holds a signal back for as long as fgets waits. */
static char *read_line(char *line, int bytes) {
  struct pollfd input = {.fd = fileno(stdin), .events = POLLIN};
  while (poll(&input, 1, -1) < 0 && errno == EINTR) {
  }
  return fgets(line, bytes, stdin);
}

int run_commands(int argc, char **argv, const struct command *more_commands) {
  char line[FILENAME_MAX];
  test_choose_device(local_rank());
  for (int i = 1; i < argc; ++i)
    run_line(argv[i], more_commands);
  setvbuf(stdin, NULL, _IONBF, 0); /* so that poll sees all that is unread */
  while (argc == 1 && read_line(line, sizeof line))
    run_line(line, more_commands);
  return 0;
}
