/* The library's one voice: "rocshmem: error: PE 3 of 8: rocshmem_init: ...", on stderr. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

/* In the order of ROCSHMEM_DEBUG_LEVEL's values. A fatal message is printed at every level, as is
 * the status that a user has asked for. */
enum rsm_log_level {
  RSM_STATUS = -1,
  RSM_FATAL,
  RSM_ERROR,
  RSM_WARNING,
  RSM_ENV,
  RSM_VERSION,
  RSM_INFO
};

#define RSM_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

void rsm_log_set_level(int level);

/* A negative `pe` leaves the PE out of messages. */
void rsm_log_set_pe(int pe, int n_pes);
bool rsm_log_has_pe(void);

void rsm_log_list(enum rsm_log_level level, const char *call_name, const char *format,
                  va_list values);
RSM_PRINTF(3)
void rsm_log(enum rsm_log_level level, const char *call_name, const char *format, ...);

/* Logs an error, and is ROCSHMEM_ERROR. */
#define RSM_REFUSE(call, ...) (rsm_log(RSM_ERROR, call, __VA_ARGS__), 1)

/* Words for a message. As a function's status it is empty if all went well, and otherwise a clause
 * that can follow "because". */
struct rsm_reason {
  char text[384];
};

RSM_PRINTF(1) struct rsm_reason rsm_because(const char *format, ...);
