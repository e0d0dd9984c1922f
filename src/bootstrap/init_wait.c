/* Decides when a wait during init reports, and words the report. */
#include "bootstrap/init_wait.h"

#include <poll.h>

#include "base/abort.h"
#include "base/system.h"

/* A ROCSHMEM_TIMEOUT that suits a program's waits can be shorter than a device takes to start. */
enum { EARLIEST_WARNING_MS = 10000 };

struct rsm_init_wait rsm_init_wait_begin(const struct rsm_config *config, int64_t deadline,
                                         const char *call_name) {
  int64_t quiet_ms = config->timeout_ms.value;
  if (quiet_ms == 0 || quiet_ms > RSM_WARNING_MS)
    quiet_ms = RSM_WARNING_MS;
  if (quiet_ms < EARLIEST_WARNING_MS)
    quiet_ms = EARLIEST_WARNING_MS;
  const int64_t now = rsm_now_ms();
  return (struct rsm_init_wait){call_name, now, now + quiet_ms, deadline,
                                .signals_seen = rsm_status_signals()};
}

void rsm_init_wait_report(const struct rsm_init_wait *wait, enum rsm_log_level level) {
  const struct rsm_text late = rsm_missing_pes(wait->n_pes, wait->arrived);
  rsm_log(level, wait->call_name,
          "init has waited %.1f s for %s. Look at the output of a PE that is late; if it is only "
          "slow, ROCSHMEM_BOOTSTRAP_TIMEOUT gives it more time.",
          (double)(rsm_now_ms() - wait->since) / 1e3, wait->awaited ? wait->awaited : late.text);
}

void rsm_init_wait_check(struct rsm_init_wait *wait) {
  if (rsm_is_aborted()) {
    wait->deadline = 0;
  } else if (wait->signals_seen != rsm_status_signals()) {
    wait->signals_seen = rsm_status_signals();
    rsm_init_wait_report(wait, RSM_STATUS);
  } else if (!wait->has_warned && rsm_now_ms() >= wait->warn_at) {
    wait->has_warned = true;
    rsm_init_wait_report(wait, RSM_WARNING);
  }
}

void rsm_init_wait_poll(struct rsm_init_wait *wait, int socket, const char *awaited) {
  struct pollfd watched = {.fd = socket, .events = POLLIN};
  wait->awaited = awaited;
  while (poll(&watched, 1, RSM_INIT_TICK_MS) <= 0 && rsm_now_ms() < wait->deadline)
    rsm_init_wait_check(wait);
}
