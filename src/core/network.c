#include "core/network.h"

#include <stdio.h>

struct rsm_reason rsm_because(const char *format, ...) {
  struct rsm_reason reason;
  va_list values;
  va_start(values, format);
  vsnprintf(reason.text, sizeof reason.text, format, values);
  va_end(values);
  return reason;
}
