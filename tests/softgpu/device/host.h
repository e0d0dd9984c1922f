/* The settings, and what every part of the software GPU asks of the host. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MOST_DEVICES = 8,
  MOST_COMPUTE_UNITS = 64,
  MOST_HARDWARE_QUEUES = 32,
  MOST_ENGINES = 16,
  CLOCK_KILOHERTZ = 1000000,
  WALL_CLOCK_KILOHERTZ = 100000,
};

struct settings {
  int device_count;           /* that this process sees */
  int physical[MOST_DEVICES]; /* the machine's number for each of them */
  unsigned compute_units, hardware_queues, engines;
  uint64_t seed;
  int rocm_major, rocm_minor;
  bool has_large_bar;
  bool write_back_skips_other_waves;
  bool refuses_export, refuses_import; /* of an IPC handle */
  int64_t time_limit_ms;               /* for one kernel, or 0 */
};

/* Reads the environment at the first call. */
const struct settings *settings(void);

/* The seeded random numbers, for the scheduler's thread. */
uint32_t random_below(uint32_t limit);

int64_t now_us(void);

__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

/* These end the process if memory is out. Memory comes zeroed, and aligned for a cache line. */
void *allocate(size_t bytes);
__attribute__((format(printf, 1, 2))) char *format_text(const char *format, ...);
