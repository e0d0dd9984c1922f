/* What the fuzz targets share. A target runs one case, which follows from the seed alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

/* X(name, cases in a default run, cases that share a process) */
#define TARGETS(X)            \
  X(variables, 10000, 100)    \
  X(unique_id, 10000, 1000)   \
  X(rendezvous, 1000, 500)    \
  X(peer_records, 5000, 1000) \
  X(gather, 5000, 1000)       \
  X(notices, 5000, 1000)      \
  X(ro, 50000, 1000)

#define DECLARE_TARGET(NAME, ...) void fuzz_##NAME(void);
TARGETS(DECLARE_TARGET)

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array) (array)[below(COUNT(array))]

uint64_t below(uint64_t limit);

static inline bool one_in(uint64_t count) { return below(count) == 0; }

/* Spoils a few bits, bytes or aligned words, favouring the numbers at which checks go wrong. */
void damage(void *data, size_t bytes);

/* What the library has printed since the last call. */
const char *messages(void);

/* A call that failed must have said why, and one that succeeded must not have. */
const char *expect_explained(rsm_status status);

#define EXPECT(condition) ((condition) ? (void)0 : broken(__FILE__, __LINE__, #condition))
__attribute__((noreturn)) void broken(const char *file, int line, const char *condition);
