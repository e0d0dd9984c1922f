/* Each thread's reason for its last failure. */
#include "base/status.h"

#include <stdio.h>
#include <string.h>

static _Thread_local char reason[RSM_REASON_BYTES];

const char *rsm_reason(void) { return reason; }

void rsm_set_reason(const char *format, ...) {
  char text[sizeof reason]; /* The values may point into the old reason. */
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  memcpy(reason, text, sizeof reason);
}
