/* A proxy whose copy does not end is reported, and goes on once the copy does end. */
#include <rocshmem/rocshmem.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/platform.h"

static atomic_bool holds_next_copy;
static int messages; /* a file in place of stderr */

static int count_warnings(void) {
  char text[4096] = {0};
  int count = 0;
  if (pread(messages, text, sizeof text - 1, 0) > 0)
    for (const char *at = text; (at = strstr(at, "the proxy has waited 2.0 s for a copy")); ++at)
      count += strstr(at, rsm_copier_advice) != NULL;
  return count;
}

/* The linker puts the second in the place of the first. */
hipError_t __real_rsm_copier_wait(struct rsm_copier *copier);
hipError_t __wrap_rsm_copier_wait(struct rsm_copier *copier) {
  if (atomic_exchange(&holds_next_copy, false)) {
    while (count_warnings() == 0)
      usleep(10000);
    usleep(100000); /* time for a second warning */
  }
  return __real_rsm_copier_wait(copier);
}

int main(void) {
  rocshmem_init();
  long *word = rocshmem_calloc(1, sizeof *word);
  const int own_stderr = dup(STDERR_FILENO);
  messages = memfd_create("messages", 0);
  if (own_stderr < 0 || messages < 0)
    return 1;
  dup2(messages, STDERR_FILENO);
  holds_next_copy = true;
  rocshmem_long_atomic_fetch_add(word, 5, rocshmem_my_pe());
  const long sum = rocshmem_long_atomic_fetch(word, rocshmem_my_pe());
  dup2(own_stderr, STDERR_FILENO);
  const int warnings = count_warnings();
  printf("%d warnings, and the word is %ld\n", warnings, sum);
  rocshmem_finalize();
  return warnings != 1 || sum != 5;
}
