/* usage: fuzz TARGET [FIRST_SEED [CASES]]
 *
 * Feeds one of the library's parsers sound and damaged input, with no job. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fuzz.h"

enum { HANG_S = 60 };

static const struct target {
  const char *name;
  void (*run)(void);
  uint64_t cases, cases_per_process;
} targets[] = {
#define AS_ROW(NAME, ...) {#NAME, fuzz_##NAME, __VA_ARGS__},
    TARGETS(AS_ROW)};

static uint64_t random_state;
static char printed[1 << 16];

/* SplitMix64, whose neighbouring seeds give unrelated cases. */
uint64_t below(uint64_t limit) {
  uint64_t bits = random_state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (bits ^ bits >> 31) % limit;
}

static uint64_t spoiled(uint64_t old, size_t bits) {
  switch (below(6)) {
  case 0: return old ^ (uint64_t)1 << below(bits);
  case 1: return old + below(17) - 8;
  case 2: return -old;
  case 3: return below(9) - 2;
  case 4: return ((uint64_t)1 << below(bits)) - below(2);
  default: return below(UINT64_MAX);
  }
}

void damage(void *data, size_t bytes) {
  for (uint64_t left = 1 + below(3); left > 0; --left) {
    const size_t width = (size_t)1 << below(4);
    if (width > bytes)
      continue;
    char *place = (char *)data + below(bytes / width) * width;
    uint64_t word = 0;
    memcpy(&word, place, width);
    word = spoiled(word, 8 * width);
    memcpy(place, &word, width);
  }
}

const char *messages(void) {
  fflush(stderr);
  printed[ftell(stderr)] = '\0';
  EXPECT(fseek(stderr, 0, SEEK_SET) == 0);
  for (const char *line = printed; *line; line = strchr(line, '\n') + 1)
    EXPECT(strncmp(line, "rocshmem: ", strlen("rocshmem: ")) == 0 && strchr(line, '\n'));
  return printed;
}

const char *expect_explained(rsm_status status) {
  const char *text = messages();
  EXPECT((status != RSM_OK) == (strstr(text, "rocshmem: error: ") != NULL));
  return text;
}

void broken(const char *file, int line, const char *condition) {
  dprintf(STDERR_FILENO, "%s:%d: false: %s\nThe last messages were:\n%s", file, line, condition,
          printed);
  _exit(EXIT_FAILURE);
}

/* In a process of its own, so that the seed of a crash can be named. */
static bool run_cases(const struct target *target, volatile uint64_t *seed, uint64_t count) {
  const pid_t child = fork();
  if (child == 0) {
    stderr = fmemopen(printed, sizeof printed - 1, "w");
    for (; count > 0; --count, ++*seed) {
      alarm(HANG_S);
      random_state = *seed;
      target->run();
      messages();
    }
    _exit(EXIT_SUCCESS);
  }
  int status;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool read_number(const char *text, uint64_t *number) {
  char *end;
  *number = strtoull(text, &end, 10);
  return *text >= '0' && *text <= '9' && !*end;
}

int main(int argc, char **argv) {
  const struct target *target = NULL;
  for (size_t i = 0; argc > 1 && i < COUNT(targets); ++i)
    target = strcmp(argv[1], targets[i].name) == 0 ? &targets[i] : target;
  uint64_t *seed =
      mmap(NULL, sizeof *seed, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  uint64_t cases = target ? target->cases : 0;
  if (!target || argc > 4 || (argc > 2 && !read_number(argv[2], seed)) ||
      (argc > 3 && !read_number(argv[3], &cases))) {
#define AS_WORD(NAME, ...) " " #NAME
    fputs("usage: fuzz TARGET [FIRST_SEED [CASES]]\ntargets:" TARGETS(AS_WORD) "\n", stderr);
    return EXIT_FAILURE;
  }
  for (uint64_t left = cases, count; left > 0; left -= count) {
    count = left < target->cases_per_process ? left : target->cases_per_process;
    if (!run_cases(target, seed, count)) {
      fprintf(stderr, "To repeat the failure: %s %s %" PRIu64 " 1\n", argv[0], argv[1], *seed);
      return EXIT_FAILURE;
    }
  }
  printf("%s: %" PRIu64 " cases held\n", target->name, cases);
  return EXIT_SUCCESS;
}
