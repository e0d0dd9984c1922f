#include "world/wait.h"

#include "platform/common/naps.h"

#define LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)

static void answer(const struct rsm_call *call, const struct rsm_waiter *waiter,
                   struct rsm_problem awaited) {
  struct rsm_stalls *stalls = &call->world->reports->stalls[RSM_ON_THE_HOST];
  uint32_t index = __atomic_fetch_add(&stalls->answers, 1, __ATOMIC_RELAXED);
  if (index >= RSM_STALL_REPORTS)
    return;
  struct rsm_report *report = &stalls->each[index];
  report->since_ms = waiter->since_ms;
  report->problem = awaited;
  report->name_address = (uintptr_t)call->name | RSM_NAME_ON_HOST;
  /* Pairs with the load in rsm_read_stalls. */
  __atomic_store_n(&report->ready, waiter->answered, __ATOMIC_RELEASE);
}

void rsm_pause(const struct rsm_call *call, struct rsm_waiter *waiter, struct rsm_problem awaited) {
  struct rsm_reports *reports = call->world->reports;
  uint32_t now = LOAD(reports->now_ms);
  uint32_t hang_query = LOAD(reports->hang_query);
  if (waiter->since_ms == 0)
    *waiter =
        (struct rsm_waiter){.since_ms = now, .answered = hang_query, .since_us = rsm_now_us()};
  if (now - waiter->since_ms > LOAD(reports->limit_ms))
    __atomic_store_n(&reports->overdue, 1, __ATOMIC_RELAXED);
  if (hang_query != waiter->answered) {
    waiter->answered = hang_query;
    answer(call, waiter, awaited);
  }

  rsm_rest(rsm_now_us() - waiter->since_us);
}
