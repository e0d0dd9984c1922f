/* Commands that make one host call each. Where a call takes a PE, that is the first number. */
#include <rocshmem/rocshmem.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wholememory/wholememory.h>

#include "../support/devices.h"
#include "commands.h"

void *target;
static char *block;
static long local[64];
uint64_t *target_team;
static volatile sig_atomic_t signals;
static wholememory_comm_t communicator;

static long long make_id(struct arguments given) {
  rocshmem_uniqueid_t id;
  int status = rocshmem_get_uniqueid(&id);
  FILE *file = fopen(given.path, "wb");
  if (!file || fwrite(&id, sizeof id, 1, file) != 1 || fclose(file) != 0)
    abort();
  return status;
}

static long long join(struct arguments given) {
  rocshmem_uniqueid_t id;
  rocshmem_init_attr_t attributes;
  FILE *file = fopen(given.path, "rb");
  if (!file || fread(&id, sizeof id, 1, file) != 1 || fclose(file) != 0)
    abort();
  int device = 0;
  (void)hipGetDevice(&device);
  test_choose_device((int)given.first);
  int status =
      rocshmem_set_attr_uniqueid_args((int)given.first, (int)given.second, &id, &attributes);
  if (status == 0)
    status = rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, &attributes);
  if (status != 0) /* A job that is already running has that device. */
    (void)hipSetDevice(device);
  return status;
}

static long long count_accepted_nonsense(struct arguments given) {
  (void)given;
  rocshmem_uniqueid_t id = {0};
  rocshmem_init_attr_t attributes = {0};
  return (rocshmem_get_uniqueid(NULL) != ROCSHMEM_ERROR) +
         (rocshmem_set_attr_uniqueid_args(0, 1, NULL, &attributes) != ROCSHMEM_ERROR) +
         (rocshmem_set_attr_uniqueid_args(0, 1, &id, NULL) != ROCSHMEM_ERROR) +
         (rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, NULL) != ROCSHMEM_ERROR) +
         (rocshmem_init_attr(7, &attributes) != ROCSHMEM_ERROR);
}

static long long count_nonzero_bytes(struct arguments given) {
  size_t bytes = (size_t)given.second;
  char *copy = malloc(bytes);
  long long count = 0;
  rocshmem_getmem(copy, target, bytes, (int)given.first);
  for (size_t i = 0; i < bytes; ++i)
    count += copy[i] != 0;
  free(copy);
  return count;
}

long long await_file(struct arguments given) {
  while (access(given.path, F_OK) != 0)
    usleep(2000);
  return 0;
}

/* Until this file exists, init stands still after the PEs have met, as for a slow device. */
static char init_gate[FILENAME_MAX];

static long long hold_init(struct arguments given) {
  return snprintf(init_gate, sizeof init_gate, "%s", given.path) < 0;
}

__attribute__((visibility("default"))) int memfd_create(const char *name, unsigned flags) {
  if (*init_gate && strcmp(name, "rocshmem-control") == 0)
    await_file((struct arguments){.path = init_gate});
  return (int)syscall(SYS_memfd_create, name, flags);
}

static long long write_pid(struct arguments given) {
  FILE *file = fopen(given.path, "w");
  return !file || fprintf(file, "%d\n", getpid()) < 0 || fclose(file) != 0;
}

/* The child lives until the file exists. */
static long long fork_child(struct arguments given) {
  pid_t child = fork();
  if (child == 0)
    _exit((int)await_file(given));
  return child;
}

static void release_all(void) {
  if (communicator)
    (void)wholememory_destroy_communicator(communicator);
  rocshmem_team_destroy(target_team);
  rocshmem_buffer_unregister_all();
  rocshmem_free(target);
}

static void release_and_finalize(void) {
  release_all();
  rocshmem_finalize();
  puts("released 0");
}

static bool ends_in_destructor;

__attribute__((destructor)) static void run_destructor(void) {
  if (ends_in_destructor)
    release_and_finalize();
}

/* Gives the exit status of a child that makes the call with this number, and then exits. */
static long long call_in_child(struct arguments given) {
  const int pe = rocshmem_my_pe();
  const pid_t child = fork();
  if (child == 0) {
    switch (given.first) {
    case 1: rocshmem_barrier_all(); break;
    case 2: rocshmem_long_p(target, 7, pe); break;
    case 3: rocshmem_init(); break;
    case 4: rocshmem_global_exit(0); break;
    default: break;
    }
    close(STDOUT_FILENO); /* Only the parent answers. */
    exit(rocshmem_my_pe() == pe ? 0 : 2);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void count_signal(int number) {
  (void)number;
  ++signals;
}

static long long set_sigusr1(void (*handler)(int)) {
  return sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART},
                   NULL);
}

/* A second world, of this process alone. */
static long long open_communicator(struct arguments given) {
  (void)given;
  wholememory_unique_id_t id;
  return wholememory_init(0, LEVEL_WARN) || wholememory_create_unique_id(&id) ||
         wholememory_create_communicator(&communicator, id, 0, 1);
}

/* The numbers are the start and the stride of a team that reaches to the world's end. */
static long long split(struct arguments given) {
  const int size = (rocshmem_n_pes() - 1 - (int)given.first) / (int)given.second + 1;
  return rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, (int)given.first, (int)given.second, size,
                                     NULL, 0, &target_team);
}

#define PE ((int)given.first)
#define BYTES ((size_t)given.second)

/* A call without a result answers 0. */
#define SIMPLE_COMMANDS(X)                                                                        \
  X(init, (rocshmem_init(), 0))                                                                   \
  X(finalize, (rocshmem_finalize(), 0))                                                           \
  X(global_exit, (rocshmem_global_exit((int)given.first), 0))                                     \
  X(finalize_at_exit, atexit(rocshmem_finalize))                                                  \
  X(release_at_exit, atexit(release_all))                                                         \
  X(end_at_exit, atexit(release_and_finalize))                                                    \
  X(end_in_destructor, ends_in_destructor = true)                                                 \
  X(sleep_ms, usleep((useconds_t)given.first * 1000))                                             \
  X(exit, (exit((int)given.first), 0))                                                            \
  X(my_pe, rocshmem_my_pe())                                                                      \
  X(n_pes, rocshmem_n_pes())                                                                      \
  X(backend, rocshmem_query_backend_type())                                                       \
  X(network_commands, (long long)rocshmem_internal_traffic().commands)                            \
  X(barrier_all, (rocshmem_barrier_all(), 0))                                                     \
  X(quiet, (rocshmem_quiet(), 0))                                                                 \
  X(malloc, (target = block = rocshmem_malloc((size_t)given.first)) != NULL)                      \
  X(calloc, (target = block = rocshmem_calloc((size_t)given.first, BYTES)) != NULL)               \
  X(align, (target = block = rocshmem_align((size_t)given.first, BYTES)) != NULL)                 \
  X(free, (rocshmem_free(target), 0))                                                             \
  X(seek, (intptr_t)(target = block + given.first))                                               \
  X(leave_heap, (intptr_t)(target = local))                                                       \
  X(putmem, (rocshmem_putmem(target, local, BYTES, PE), 0))                                       \
  X(getmem, (rocshmem_getmem(local, target, BYTES, PE), 0))                                       \
  X(putmem_on_stream,                                                                             \
    (rocshmem_putmem_on_stream(target, block, BYTES, PE, NULL), hipDeviceSynchronize()))          \
  X(signal_add, (rocshmem_signal_add(target, (uint64_t)given.second, PE), 0))                     \
  X(long_p, (rocshmem_long_p(target, given.second, PE), 0))                                       \
  X(long_g, rocshmem_long_g(target, PE))                                                          \
  X(long_atomic_fetch_add, rocshmem_long_atomic_fetch_add(target, given.second, PE))              \
  X(long_wait_until, (rocshmem_long_wait_until(target, ROCSHMEM_CMP_EQ, given.first), 0))         \
  X(use_world_team, (target_team = ROCSHMEM_TEAM_WORLD, 0))                                       \
  X(barrier, (rocshmem_barrier(target_team), 0))                                                  \
  X(set_lock, (rocshmem_set_lock(target), 0))                                                     \
  X(start_barrier_on_stream, (rocshmem_barrier_on_stream(target_team, NULL), 0))                  \
  X(start_fcollectmem_on_stream,                                                                  \
    (rocshmem_fcollectmem_on_stream(target_team, block + given.first, block, (size_t)given.first, \
                                    NULL),                                                        \
     0))                                                                                          \
  X(start_signal_wait_until_on_stream,                                                            \
    (rocshmem_signal_wait_until_on_stream(target, ROCSHMEM_CMP_GE, (uint64_t)given.first, NULL),  \
     0))                                                                                          \
  X(handle_sigusr1, set_sigusr1(count_signal))                                                    \
  X(ignore_sigusr1, set_sigusr1(SIG_IGN))                                                         \
  X(sigusr1_count, signals)                                                                       \
  X(close_communicator, wholememory_destroy_communicator(communicator))                           \
  X(synchronize, hipDeviceSynchronize())

#define DEFINE_COMMAND(NAME, ANSWER)                    \
  static long long run_##NAME(struct arguments given) { \
    (void)given;                                        \
    return ANSWER;                                      \
  }
SIMPLE_COMMANDS(DEFINE_COMMAND)

#define LIST_COMMAND(NAME, ANSWER) {#NAME, run_##NAME},
const struct command host_commands[] = {
    {"make_id", make_id},
    {"join", join},
    {"await_file", await_file},
    {"hold_init", hold_init},
    {"write_pid", write_pid},
    {"fork_child", fork_child},
    {"call_in_child", call_in_child},
    {"open_communicator", open_communicator},
    {"split", split},
    {"count_accepted_nonsense", count_accepted_nonsense},
    {"count_nonzero_bytes", count_nonzero_bytes},
    {"use_every_family", use_every_family},
    SIMPLE_COMMANDS(LIST_COMMAND){NULL, NULL},
};
