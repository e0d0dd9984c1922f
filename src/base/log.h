/* The library's messages. Each is one line on stderr, such as
 * "rocshmem: error: PE 3 of 8: rocshmem_init: ...". */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

/* From RSM_FATAL on, these are in the order of ROCSHMEM_DEBUG_LEVEL's values. RSM_FATAL is printed
 * at every level. So is RSM_STATUS, which is for the reports that SIGUSR1 asks for. */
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

/* Sets the PE that messages name. With a negative `pe`, they name none. */
void rsm_log_set_pe(int pe, int n_pes);
bool rsm_log_has_pe(void);

/* `call_name` is the public call that the message is about, or a source such as "watchdog". */
void rsm_log_list(enum rsm_log_level level, const char *call_name, const char *format,
                  va_list values);
RSM_PRINTF(3)
void rsm_log(enum rsm_log_level level, const char *call_name, const char *format, ...);

/* Part of a message. What does not fit is cut. */
struct rsm_text {
  char text[1000];
};

RSM_PRINTF(1) struct rsm_text rsm_format(const char *format, ...);
RSM_PRINTF(2) void rsm_append(struct rsm_text *line, const char *format, ...);

/* Gives the errors that this thread has logged since it last took or forgot them, oldest first,
 * also those that the level kept from being printed. */
struct rsm_text rsm_take_errors(void);
void rsm_forget_errors(void);

/* While a thread raises its errors, a binding turns them into exceptions; see api/binding. They are
 * then not printed, taking them does not forget them, and bad input does not end the job. */
void rsm_raise_errors(bool raises);
bool rsm_raises_errors(void);
