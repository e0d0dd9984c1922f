/* Ends a team's order of stream calls, and reserves room on the device for their grids. */
#include "team/stream_order.h"

#include "world/device.h"

/* The process's worlds on one device share a count. Past this many devices, some share one too. */
enum { DEVICES = 64 };

static atomic_uint *reserved_on_device(const struct rsm_order *order) {
  static atomic_uint counts[DEVICES];
  return &counts[order->device % DEVICES];
}

unsigned rsm_reserve_workgroups(struct rsm_order *order, unsigned wanted, unsigned budget) {
  pthread_mutex_lock(&order->lock);
  unsigned taken = *reserved_on_device(order);
  while (order->reserved < wanted && taken < budget) {
    const unsigned more =
        wanted - order->reserved < budget - taken ? wanted - order->reserved : budget - taken;
    if (atomic_compare_exchange_strong(reserved_on_device(order), &taken, taken + more)) {
      order->reserved += more;
      break;
    }
  }
  const unsigned reserved = order->reserved;
  pthread_mutex_unlock(&order->lock);
  return reserved;
}

static void give_up_reservation(struct rsm_order *order) {
  *reserved_on_device(order) -= order->reserved;
  order->reserved = 0;
}

bool rsm_order_is_idle(const struct rsm_call *call, struct rsm_order *order) {
  if (pthread_mutex_trylock(&order->lock) != 0)
    return false;
  const struct rsm_device_scope scope = rsm_device_enter(call->world);
  const bool is_idle =
      rsm_has_passed(call, order->last) &&
      (order->capture_count == 0 || hipEventQuery(order->event) != hipErrorNotReady);
  rsm_device_leave(call->world, scope);
  pthread_mutex_unlock(&order->lock);
  return is_idle;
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
  give_up_reservation(order);
  pthread_mutex_unlock(&order->lock);
}

void rsm_order_close(struct rsm_order *order) {
  give_up_reservation(order);
  if (order->event)
    (void)hipEventDestroy(order->event);
  if (order->stream)
    (void)hipStreamDestroy(order->stream);
}
