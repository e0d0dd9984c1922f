/* What the network benchmarks share, in C11 and C++17. Each runs as a job of two PEs, takes
 * requests as CASE:BYTES, and has PE 0 print `result REQUEST VALUE` if the data was right. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { REPEATS = 5, SCATTERED_WORDS = 1 << 16 };

static inline double microseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static inline double microseconds(void) { return microseconds_on(CLOCK_MONOTONIC); }

static inline int compare_times(const void *one, const void *other) {
  const double difference = *(const double *)one - *(const double *)other;
  return (difference > 0) - (difference < 0);
}

/* Of times[1..REPEATS]; times[0] is the warm-up's. */
static inline double median_after_warm_up(double *times) {
  qsort(times + 1, REPEATS, sizeof *times, compare_times);
  return times[1 + REPEATS / 2];
}

/* Visits every word once, and never two neighbours in a row, so that no puts can be merged. */
#define SCATTER(index) ((index) * 40503U % SCATTERED_WORDS)

/* No two words, and no two repeats, are alike. */
static inline uint64_t word_for(int repeat, size_t index) {
  return (index + 1) * 0x9e3779b97f4a7c15 + (uint64_t)repeat;
}

static inline void print_result(const char *request, double value) {
  printf("result %s %.3f\n", request, value);
  fflush(stdout);
}
