/* Prints and builds messages, and keeps each thread's errors and the reason of its last failure. */
#include "base/log.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/abort.h"
#include "base/status.h"

static atomic_int threshold = RSM_WARNING;
static atomic_int own_pe = -1;
static atomic_int job_size;
static _Thread_local char reason[RSM_REASON_BYTES];
static _Thread_local struct rsm_text errors;
static _Thread_local bool raises_errors;

void rsm_log_set_level(int level) { threshold = level; }

void rsm_log_set_pe(int pe, int n_pes) {
  job_size = n_pes;
  own_pe = pe;
}

bool rsm_log_has_pe(void) { return own_pe >= 0; }

void rsm_log_list(enum rsm_log_level level, const char *call_name, const char *format,
                  va_list values) {
  const bool is_error = level == RSM_FATAL || level == RSM_ERROR;
  if (is_error ? level == RSM_ERROR && rsm_is_aborted() : (int)level > threshold)
    return;
  char who[48] = "";
  if (own_pe >= 0)
    snprintf(who, sizeof who, "PE %d of %d: ", own_pe, job_size);
  char text[1024];
  vsnprintf(text, sizeof text, format, values);
  /* A message may quote a user's setting, whose control characters must not reach the terminal. */
  for (char *at = text; *at; ++at)
    if ((unsigned char)*at < ' ' || *at == '\x7f')
      *at = '?';
  if (is_error)
    rsm_append(&errors, "%s%s: %s", *errors.text ? " " : "", call_name, text);
  if ((int)level > threshold || (level == RSM_ERROR && raises_errors))
    return;
  /* fprintf may write a line in pieces, and a launcher would mix those with other PEs' output. */
  char line[sizeof text + 256];
  snprintf(line, sizeof line, "rocshmem: %s: %s%s: %s\n",
           level == RSM_STATUS    ? "status"
           : level <= RSM_ERROR   ? "error"
           : level == RSM_WARNING ? "warning"
                                  : "info",
           who, call_name, text);
  fputs(line, stderr);
}

void rsm_log(enum rsm_log_level level, const char *call_name, const char *format, ...) {
  va_list values;
  va_start(values, format);
  rsm_log_list(level, call_name, format, values);
  va_end(values);
}

struct rsm_text rsm_format(const char *format, ...) {
  struct rsm_text result;
  va_list values;
  va_start(values, format);
  vsnprintf(result.text, sizeof result.text, format, values);
  va_end(values);
  return result;
}

void rsm_append(struct rsm_text *line, const char *format, ...) {
  const size_t used = strlen(line->text);
  va_list values;
  va_start(values, format);
  vsnprintf(line->text + used, sizeof line->text - used, format, values);
  va_end(values);
}

struct rsm_text rsm_take_errors(void) {
  const struct rsm_text taken = errors;
  if (!raises_errors)
    rsm_forget_errors();
  return taken;
}

void rsm_forget_errors(void) { errors.text[0] = '\0'; }

void rsm_raise_errors(bool raises) { raises_errors = raises; }

bool rsm_raises_errors(void) { return raises_errors; }

const char *rsm_reason(void) { return reason; }

void rsm_set_reason(const char *format, ...) {
  char text[sizeof reason]; /* The values may point into the old reason. */
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  memcpy(reason, text, sizeof reason);
}
