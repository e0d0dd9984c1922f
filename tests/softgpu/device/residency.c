#include "device/residency.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "device/host.h"
#include "isa/wave.h"

enum { SIMDS = 4, MOST_TENANTS = 256 };

static const struct footprint whole_unit = {WAVES_PER_UNIT, SIMDS *VECTOR_REGISTERS, LDS_BYTES};

/* Each process counts its own use, so that what a dead one held can be given back. */
struct tenant {
  pid_t process; /* or 0 */
  struct footprint used[MOST_DEVICES][MOST_COMPUTE_UNITS];
};

static struct machine {
  unsigned tenant_count;
  struct tenant tenants[MOST_TENANTS];
} *machine;

static struct tenant *own;
static int file;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

unsigned registers_of(const struct kernel *kernel) {
  return ((kernel->descriptor->rsrc1 & 63) + 1) * 8;
}

struct footprint footprint_of(const struct kernel *kernel, unsigned threads, size_t dynamic_lds) {
  const unsigned waves = (threads + LANES - 1) / LANES;
  /* What is left of a SIMD's registers, when no further wave fits, is lost. */
  const unsigned registers = VECTOR_REGISTERS / (VECTOR_REGISTERS / registers_of(kernel));
  const size_t lds = kernel->descriptor->lds_bytes + MIN(dynamic_lds, LDS_BYTES + 1);
  return (struct footprint){(uint16_t)waves, (uint16_t)(waves * registers),
                            (uint32_t)((lds + LDS_GRANULE - 1) / LDS_GRANULE * LDS_GRANULE)};
}

unsigned occupancy_of(struct footprint footprint) {
  return MIN(MIN(whole_unit.waves / footprint.waves, whole_unit.registers / footprint.registers),
             (int)(whole_unit.lds_bytes / MAX(footprint.lds_bytes, 1)));
}

static void evict_the_dead(void) {
  for (struct tenant *each = machine->tenants; each < machine->tenants + machine->tenant_count;
       ++each)
    if (each->process && kill(each->process, 0) != 0 && errno == ESRCH)
      *each = (struct tenant){0};
}

static void move_in(void) {
  evict_the_dead();
  for (own = machine->tenants; own->process; ++own)
    if (own == machine->tenants + MOST_TENANTS - 1)
      fail("more than %d processes use the devices.", MOST_TENANTS);
  own->process = getpid();
  machine->tenant_count = MAX(machine->tenant_count, (unsigned)(own - machine->tenants) + 1);
}

/* A lock on the file ends with its process, as one in shared memory would not. */
static void lock_machine(void) {
  pthread_mutex_lock(&lock);
  if (!machine) {
    const char *path = getenv("SOFTGPU_MACHINE");
    file = path ? open(path, O_RDWR | O_CLOEXEC) : memfd_create("softgpu", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, sizeof *machine) != 0 ||
        (machine = mmap(NULL, sizeof *machine, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) ==
            MAP_FAILED)
      fail("cannot map the machine's state, %s: %m.", path ? path : "in memory");
  }
  while (lockf(file, F_LOCK, 0) != 0)
    if (errno != EINTR)
      fail("cannot lock the machine's state: %m.");
  if (!own)
    move_in();
}

static void unlock_machine(void) {
  if (lockf(file, F_ULOCK, 0) != 0)
    fail("cannot unlock the machine's state: %m.");
  pthread_mutex_unlock(&lock);
}

static struct footprint add(struct footprint a, struct footprint b, int times) {
  return (struct footprint){(uint16_t)(a.waves + times * b.waves),
                            (uint16_t)(a.registers + times * b.registers),
                            a.lds_bytes + (uint32_t)times * b.lds_bytes};
}

static bool fits(int physical, unsigned unit, struct footprint sum) {
  for (unsigned i = 0; i < machine->tenant_count; ++i)
    sum = add(sum, machine->tenants[i].used[physical][unit], 1);
  return sum.waves <= whole_unit.waves && sum.registers <= whole_unit.registers &&
         sum.lds_bytes <= whole_unit.lds_bytes;
}

/* As on the hardware, workgroups go round the units, and so spread over all of them. */
int take_room(int device, struct footprint footprint) {
  static unsigned next;
  const int physical = settings()->physical[device];
  const unsigned units = settings()->compute_units;
  int found = -1;
  lock_machine();
  for (unsigned tries = 0; tries < units && found < 0; ++tries, next = (next + 1) % units)
    if (fits(physical, next, footprint))
      found = (int)next;
  if (found >= 0)
    own->used[physical][found] = add(own->used[physical][found], footprint, 1);
  else
    evict_the_dead();
  unlock_machine();
  return found;
}

void give_room(int device, int unit, struct footprint footprint) {
  lock_machine();
  struct footprint *used = &own->used[settings()->physical[device]][unit];
  *used = add(*used, footprint, -1);
  unlock_machine();
}
