/* Ends a team's order of stream calls, and grants the exemption from residency slots. */
#include "team/stream_order.h"

/* All worlds of the process share the residency slots, and so they share this too. */
static _Atomic(const struct rsm_order *) exempt_order;

bool rsm_try_exemption(const struct rsm_order *order) {
  const struct rsm_order *holder = NULL;
  return atomic_compare_exchange_strong(&exempt_order, &holder, order) || holder == order;
}

static void give_up_exemption(const struct rsm_order *order) {
  atomic_compare_exchange_strong(&exempt_order, &order, NULL);
}

void rsm_order_finish(const struct rsm_call *call, struct rsm_order *order) {
  pthread_mutex_lock(&order->lock);
  rsm_await_mark(call, order->last);
  if (order->capture_count > 0)
    rsm_await_event(call, order->event);
  order->last = (struct rsm_mark){0};
  order->capture_count = order->calls_to_record = 0;
  order->last_is_recorded = false;
  rsm_forget_captured_uses(call->world, order->event);
  give_up_exemption(order);
  pthread_mutex_unlock(&order->lock);
}

void rsm_order_close(struct rsm_order *order) {
  give_up_exemption(order);
  if (order->event)
    (void)hipEventDestroy(order->event);
  if (order->stream)
    (void)hipStreamDestroy(order->stream);
}
