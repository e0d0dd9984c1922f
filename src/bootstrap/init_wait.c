#include "bootstrap/init_wait.h"
#include "base/system.h"

#include <poll.h>

#include "base/pe_set.h"
#include "base/status_signal.h"

/* A ROCSHMEM_TIMEOUT that suits a program's waits can be shorter than a device's start. */
enum { EARLIEST_WARNING_MS = 10000 };

struct rsm_init_wait rsm_begin_init_wait(const struct rsm_config *config, int64_t deadline,
                                         const char *call_name) {
  int64_t quiet_ms = config->timeout_ms.value;
  if (quiet_ms == 0 || quiet_ms > RSM_WARNING_MS)
    quiet_ms = RSM_WARNING_MS;
  if (quiet_ms < EARLIEST_WARNING_MS)
    quiet_ms = EARLIEST_WARNING_MS;
  const int64_t now = rsm_now_ms();
  return (struct rsm_init_wait){call_name, now, now + quiet_ms, deadline, rsm_status_signals(),
                                false};
}

static bool is_report_due(struct rsm_init_wait *wait, enum rsm_log_level *level) {
  if (wait->signals_heard != rsm_status_signals()) {
    wait->signals_heard = rsm_status_signals();
    *level = RSM_STATUS;
    return true;
  }
  if (wait->has_warned || rsm_now_ms() < wait->warn_at)
    return false;
  wait->has_warned = true;
  *level = RSM_WARNING;
  return true;
}

static void report(const struct rsm_init_wait *wait, enum rsm_log_level level, const char *whom) {
  rsm_log(level, wait->call,
          "init has waited %.1f s for %s. Look at the output of a PE that is late; if it is only "
          "slow, ROCSHMEM_BOOTSTRAP_TIMEOUT gives it more time.",
          (double)(rsm_now_ms() - wait->since) / 1e3, whom);
}

void rsm_mind_init_wait(struct rsm_init_wait *wait, const char *whom) {
  enum rsm_log_level level;
  if (is_report_due(wait, &level))
    report(wait, level, whom);
}

void rsm_await_in_init(struct rsm_init_wait *wait, int socket, const char *whom) {
  struct pollfd watched = {.fd = socket, .events = POLLIN};
  while (poll(&watched, 1, RSM_INIT_TICK_MS) <= 0 && rsm_now_ms() < wait->deadline)
    rsm_mind_init_wait(wait, whom);
}

void rsm_mind_late_pes(struct rsm_init_wait *wait, int n_pes, const uint8_t *present) {
  enum rsm_log_level level;
  if (is_report_due(wait, &level))
    report(wait, level, rsm_absentees(n_pes, present).text);
}

void rsm_blame_late_pes(const struct rsm_init_wait *wait, int n_pes, const uint8_t *present) {
  report(wait, RSM_ERROR, rsm_absentees(n_pes, present).text);
}
