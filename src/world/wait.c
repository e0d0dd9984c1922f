/* One pause of a host wait, in which it also answers the watchdog. */
#include "world/wait.h"

#include "base/abort.h"
#include "world/failure.h"

static void answer_hang_query(const struct rsm_call *call, const struct rsm_waiter *waiter,
                              struct rsm_problem awaited) {
  struct rsm_stalls *stalls = &call->world->reports->stalls[RSM_ON_THE_HOST];
  uint32_t index = __atomic_fetch_add(&stalls->answers, 1, __ATOMIC_RELAXED);
  if (index >= RSM_STALL_REPORTS)
    return;
  struct rsm_report *report = &stalls->each[index];
  report->since_ms = waiter->since_ms;
  report->problem = awaited;
  report->name_address = (uintptr_t)call->name | RSM_NAME_ON_HOST;
  /* Publishes the report. Pairs with the acquire load of `ready` in rsm_read_stalls. */
  __atomic_store_n(&report->ready, waiter->answered, __ATOMIC_RELEASE);
}

rsm_status rsm_pause(const struct rsm_call *call, struct rsm_waiter *waiter,
                     struct rsm_problem awaited) {
  if (rsm_is_aborted())
    rsm_raise_failure(call->world, ROCSHMEM_FAILURE_ABORTED, call->name,
                      "PE %d has aborted this call.", call->world->pe);
  if (rsm_has_failed(call->world))
    return RSM_FAILED;
  struct rsm_reports *reports = call->world->reports;
  uint32_t now = __atomic_load_n(&reports->now_ms, __ATOMIC_ACQUIRE);
  uint32_t hang_query = __atomic_load_n(&reports->hang_query, __ATOMIC_ACQUIRE);
  if (waiter->since_ms == 0)
    *waiter =
        (struct rsm_waiter){.since_ms = now, .answered = hang_query, .since_us = rsm_now_us()};
  if (now - waiter->since_ms > __atomic_load_n(&reports->limit_ms, __ATOMIC_ACQUIRE))
    __atomic_store_n(&reports->overdue, 1, __ATOMIC_RELAXED);
  if (hang_query != waiter->answered) {
    waiter->answered = hang_query;
    answer_hang_query(call, waiter, awaited);
  }

  rsm_back_off(rsm_now_us() - waiter->since_us);
  return RSM_OK;
}
