/* Every host call has its exact signature in C11, and the library exports it under its name. */
#include <rocshmem/rocshmem.h>

#include <dlfcn.h>
#include <stdio.h>

#include "constants.h"

struct call {
  const char *name;
  void (*address)(void);
};

#define HOST(R, NAME, ...) \
  {"rocshmem_" #NAME,      \
   (void (*)(void)) _Generic(&rocshmem_##NAME, R(*)(__VA_ARGS__): rocshmem_##NAME)},
#define BOTH HOST
#define DEVICE(...)

static const struct call calls[] = {
#include "calls.h"
#include "overloaded_calls.h"
};

HOLDS(_Generic((rocshmem_team_t)0, uint64_t *: 1));
HOLDS(_Generic((rocshmem_complexf_t)0, float _Complex: 1));
HOLDS(_Generic((rocshmem_complexd_t)0, double _Complex: 1));
HOLDS(offsetof(rocshmem_half_t, bits) == 0 && offsetof(rocshmem_bfloat16_t, bits) == 0);
HOLDS(GDA_BACKEND == 0 && RO_BACKEND == 1 && IPC_BACKEND == 2);

/* rocshmem_init_thread is inline, because the library does not link MPI. */
#ifdef HAVE_EXTERNAL_MPI
HOLDS(_Generic(&rocshmem_init_thread, int (*)(int, int *, MPI_Comm): 1));
#endif

int main(void) {
  const size_t count = sizeof calls / sizeof *calls;
  size_t exported = 0;
  for (size_t i = 0; i < count; ++i) {
    if (dlsym(RTLD_DEFAULT, calls[i].name) == (void *)calls[i].address)
      ++exported;
    else
      fprintf(stderr, "%s is not exported\n", calls[i].name);
  }
  printf("%zu of %zu calls are exported\n", exported, count);
  const rocshmem_team_t world = ROCSHMEM_TEAM_WORLD;
  const int teams_are_distinct = world != ROCSHMEM_TEAM_SHARED && world != ROCSHMEM_TEAM_INVALID;
  return exported == count && teams_are_distinct ? 0 : 1;
}
