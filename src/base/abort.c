/* Keeps each thread's test for an abort. */
#include "base/abort.h"

static _Thread_local bool (*test)(const void *data);
static _Thread_local const void *test_data;

void rsm_watch_for_abort(bool (*is_aborted)(const void *data), const void *data) {
  test = is_aborted;
  test_data = data;
}

bool rsm_is_aborted(void) { return test && test(test_data); }
