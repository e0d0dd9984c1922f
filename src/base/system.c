/* The clock, host memory, file limits, the node's identity and SIGUSR1. */
#include "base/system.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ending.h"

int64_t rsm_now_ms(void) { return rsm_now_us() / 1000; }

static void *allocated_or_exit(void *memory, const char *call, size_t count, size_t size) {
  if (!memory)
    rsm_fatal(call, "no host memory is left for %zu items of %zu bytes.", count, size);
  return memory;
}

void *rsm_allocate(size_t count, size_t size) {
  return allocated_or_exit(calloc(count ? count : 1, size), "calloc", count, size);
}

void *rsm_reallocate(void *memory, size_t count, size_t size) {
  return allocated_or_exit(reallocarray(memory, count ? count : 1, size), "realloc", count, size);
}

/* Each peer needs one file for its link, and two for UCX over TCP or for shared memory. The rest
 * are for the program. */
int rsm_files_for(int n_pes) { return 3 * n_pes + 512; }

void rsm_allow_files(int n_pes) {
  const rlim_t wanted = (rlim_t)rsm_files_for(n_pes);
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted)
    return;
  limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

bool rsm_has_files_for(int n_pes) {
  enum { OTHER_FILES = 32 };
  return sysconf(_SC_OPEN_MAX) >= n_pes + OTHER_FILES;
}

struct rsm_node_id rsm_this_node(const char *name_override) {
  struct rsm_node_id node = {0};
  if (*name_override)
    snprintf(node.name, sizeof node.name, "%s", name_override);
  else
    gethostname(node.name, sizeof node.name - 1);
  FILE *boot = fopen("/proc/sys/kernel/random/boot_id", "re");
  if (boot) {
    if (!fgets(node.boot, sizeof node.boot, boot))
      node.boot[0] = '\0';
    fclose(boot);
  }
  struct stat network;
  if (stat("/proc/self/ns/net", &network) == 0)
    node.network = network.st_ino;
  return node;
}

bool rsm_same_node(const struct rsm_node_id *one, const struct rsm_node_id *other) {
  return strcmp(one->name, other->name) == 0 && strcmp(one->boot, other->boot) == 0 &&
         one->network == other->network;
}

static pthread_mutex_t signal_lock = PTHREAD_MUTEX_INITIALIZER;
static int signal_users;
static atomic_uint signals;

static void count_signal(int number) {
  (void)number;
  ++signals;
}

static void replace_handler(void (*old)(int), void (*replacement)(int)) {
  struct sigaction action;
  if (sigaction(SIGUSR1, NULL, &action) == 0 && action.sa_handler == old)
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = replacement, .sa_flags = SA_RESTART},
              NULL);
}

void rsm_take_status_signal(void) {
  pthread_mutex_lock(&signal_lock);
  ++signal_users;
  replace_handler(SIG_DFL, count_signal);
  pthread_mutex_unlock(&signal_lock);
}

void rsm_return_status_signal(void) {
  pthread_mutex_lock(&signal_lock);
  if (--signal_users == 0)
    replace_handler(count_signal, SIG_DFL);
  pthread_mutex_unlock(&signal_lock);
}

unsigned rsm_status_signals(void) { return signals; }
