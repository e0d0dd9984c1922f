/* A PE that does what a test tells it. Each argument is one command, such as "malloc 64"; with no
 * arguments, each line of the input is. A command's answer is a line with its name and a number. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct arguments {
  long long first, second;
  const char *path; /* follows the numbers */
};

struct command {
  const char *name;
  long long (*run)(struct arguments given);
};

/* Ends with a null name, like every table of commands. There is also "repeat N". */
extern const struct command host_commands[];

/* The address on which commands act: in the last block that was allocated, unless moved. */
extern void *target;

/* The team on which commands act: the last that was split off, or chosen. */
extern uint64_t *target_team;

int run_commands(int argc, char **argv, const struct command *more_commands);

long long await_file(struct arguments given);

/* Uses every family of host calls on a running job. Returns how many checks failed. */
long long use_every_family(struct arguments given);

#ifdef __cplusplus
}
#endif
