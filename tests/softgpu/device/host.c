#include "device/host.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/parse.h"
#include "executor/errors.h"

void fail(const char *format, ...) {
  char problem[4000];
  va_list values;
  va_start(values, format);
  vsnprintf(problem, sizeof problem, format, values);
  va_end(values);
  fflush(stdout);
  dprintf(STDERR_FILENO, "softgpu: error: process %d: %s\n", getpid(), problem);
  _exit(EXIT_FAILURE);
}

void rsm_cpu_give_up(const char *problem) { fail("%s", problem); }

void *allocate(size_t bytes) {
  void *memory = NULL;
  if (posix_memalign(&memory, 64, bytes) != 0)
    fail("the host has no %zu bytes left.", bytes);
  return memset(memory, 0, bytes);
}

char *format_text(const char *format, ...) {
  char *text = NULL;
  va_list values;
  va_start(values, format);
  if (vasprintf(&text, format, values) < 0)
    fail("the host has no memory left.");
  va_end(values);
  return text;
}

int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static const char *text_of(const char *name, const char *unset) {
  const char *text = getenv(name);
  return text && text[strspn(text, " \t\r\n")] ? text : unset;
}

static int64_t read_count(const char *name, const char *unset, int64_t least, int64_t most) {
  int64_t count = 0;
  if (!rsm_parse_count(text_of(name, unset), &count) || count < least || count > most)
    fail("%s is \"%.64s\"; set it to a whole number from %ld to %ld.", name, text_of(name, unset),
         least, most);
  return count;
}

static int64_t read_choice(const char *name, const char *unset, const char *choices,
                           const char *advice) {
  int64_t choice = 0;
  if (!rsm_parse_choice(text_of(name, unset), choices, &choice))
    fail("%s is \"%.64s\"; set it to %s.", name, text_of(name, unset), advice);
  return choice;
}

/* As in ROCm, the list ends at the first entry that is no device. */
static void keep_visible(struct settings *all, const char *name) {
  const char *list = text_of(name, NULL);
  if (!list)
    return;
  const struct settings before = *all;
  all->device_count = 0;
  for (char *end; all->device_count < before.device_count; list = end + (*end == ',')) {
    const long index = strtol(list, &end, 10);
    if (end == list || index < 0 || index >= before.device_count)
      break;
    all->physical[all->device_count++] = before.physical[index];
  }
}

static struct settings chosen;

static void read_settings(void) {
  const bool is_rocm_7 = read_choice("SOFTGPU_ROCM", "7.2", "6.4|7.2", "6.4 or 7.2");
  chosen = (struct settings){
      .device_count = (int)read_count("SOFTGPU_DEVICES", "2", 1, MOST_DEVICES),
      .compute_units = (unsigned)read_count("SOFTGPU_COMPUTE_UNITS", "16", 1, MOST_COMPUTE_UNITS),
      .hardware_queues = (unsigned)read_count("GPU_MAX_HW_QUEUES", "4", 1, MOST_HARDWARE_QUEUES),
      .engines = (unsigned)read_count("SOFTGPU_COPY_ENGINES", "16", 2, MOST_ENGINES),
      .seed = (uint64_t)read_count("SOFTGPU_SEED", "1", 0, INT32_MAX),
      .rocm_major = is_rocm_7 ? 7 : 6,
      .rocm_minor = is_rocm_7 ? 2 : 4,
      .has_large_bar =
          read_choice("SOFTGPU_LARGE_BAR", "on", "off=0=no=false|on=1=yes=true", "on or off")};
  chosen.write_back_skips_other_waves =
      read_choice("SOFTGPU_WRITE_BACK", "workgroup", "workgroup|wave", "workgroup or wave");
  const int64_t refused =
      read_choice("SOFTGPU_REFUSE", "nothing", "nothing|export|import", "export or import");
  chosen.refuses_export = refused == 1;
  chosen.refuses_import = refused == 2;
  const char *limit = text_of("SOFTGPU_TIME_LIMIT", "0");
  if (!rsm_parse_milliseconds(limit, &chosen.time_limit_ms))
    fail("SOFTGPU_TIME_LIMIT is \"%.64s\"; set it to a time such as 30s, or to 0.", limit);
  for (int device = 0; device < chosen.device_count; ++device)
    chosen.physical[device] = device;
  keep_visible(&chosen, "ROCR_VISIBLE_DEVICES");
  keep_visible(&chosen, "HIP_VISIBLE_DEVICES");
}

const struct settings *settings(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_settings);
  return &chosen;
}

uint32_t random_below(uint32_t limit) {
  static unsigned short state[3];
  if (!state[0] && !state[1] && !state[2]) {
    const uint64_t mixed = (settings()->seed + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 16;
    memcpy(state, &mixed, sizeof state);
  }
  return (uint32_t)((uint64_t)nrand48(state) * limit >> 31);
}
