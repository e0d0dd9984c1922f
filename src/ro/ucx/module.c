/* The wire on UCX's active messages. A head alone goes eagerly. Bulk data goes by rendezvous, so
 * that the receiver chooses when and where it lands. */
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <ucp/api/ucp.h>
#include <ucs/debug/log_def.h>
#include <unistd.h>

#include "ro/wire.h"

enum { MESSAGE_ID = 1 };

struct endpoint {
  ucp_ep_h handle;
  struct rsm_wire *wire;
  bool handles_errors;
};

struct rsm_wire {
  ucp_context_h context;
  ucp_worker_h worker;
  int events_file;
  struct rsm_wire_events events;
  bool is_closing;
  int n_pes;
  struct endpoint endpoints[];
};

static const char *failure(ucs_status_t status) {
  return status == UCS_OK ? NULL : ucs_status_string(status);
}

static rsm_status check(ucs_status_t status) {
  return status == UCS_OK ? RSM_OK : RSM_UNABLE("%s", ucs_status_string(status));
}

static ucs_status_t on_message(void *argument, const void *header, size_t header_bytes, void *data,
                               size_t data_bytes, const ucp_am_recv_param_t *details) {
  const struct rsm_wire_events *events = &((struct rsm_wire *)argument)->events;
  if (((struct rsm_wire *)argument)->is_closing)
    return UCS_OK; /* UCX drops the message. */
  if (!(details->recv_attr & UCP_AM_RECV_ATTR_FLAG_RNDV)) {
    events->arrived(events->owner, data, data_bytes, (struct rsm_wire_bulk){0});
    return UCS_OK;
  }
  return events->arrived(events->owner, header, header_bytes,
                         (struct rsm_wire_bulk){data, data_bytes})
             ? UCS_INPROGRESS
             : UCS_ERR_REJECTED;
}

static rsm_status publish_address(struct rsm_wire *wire, struct rsm_wire_address *address) {
  ucp_worker_attr_t attributes = {.field_mask = UCP_WORKER_ATTR_FIELD_ADDRESS};
  RSM_TRY(check(ucp_worker_query(wire->worker, &attributes)));
  bool fits = attributes.address_length <= sizeof address->bytes;
  if (fits)
    memcpy(address->bytes, attributes.address, attributes.address_length);
  ucp_worker_release_address(wire->worker, attributes.address);
  return fits ? RSM_OK
              : RSM_UNABLE("it has too many devices to list; name a few in UCX_NET_DEVICES");
}

static _Thread_local bool is_creating_worker;

static ucs_log_func_rc_t on_log(const char *file, unsigned line, const char *function,
                                ucs_log_level_t level, const ucs_log_component_config_t *component,
                                const char *format, va_list values) {
  (void)file, (void)line, (void)function, (void)component, (void)values;
  /* UCX aborts if a peer on this node dies in a copy. The sleep lets the watchdog name it first. */
  if (level == UCS_LOG_LEVEL_FATAL)
    sleep(5);
  /* With no InfiniBand, no transport uses read_config()'s timeout, and UCX would warn of that. */
  return is_creating_worker && strstr(format, "invalid configuration") == format
             ? UCS_LOG_FUNC_RC_STOP
             : UCS_LOG_FUNC_RC_CONTINUE;
}

static void watch_log(void) { ucs_log_push_handler(on_log); }

static ucs_status_t read_config(ucp_config_t **config, bool is_recoverable) {
  ucs_status_t status = ucp_config_read(NULL, NULL, config);
  /* On InfiniBand, UCX sends some messages as datagrams, which the peer's process must acknowledge.
   * By default it gives a paused peer only 30 s, so this raises the limit to 30 days. The proxy and
   * the watchdog notice a dead peer without it. */
  if (status == UCS_OK && !getenv("UCX_UD_TIMEOUT"))
    status = ucp_config_modify(*config, "UD_TIMEOUT", "43200m");
  /* UCX 1.13 aborts if the peer dies just after a blocking TCP connect. Other jobs end then anyway.
   */
  if (status == UCS_OK && is_recoverable && !getenv("UCX_TCP_CONN_NB"))
    status = ucp_config_modify(*config, "CONN_NB", "y");
  return status;
}

static rsm_status open_wire(struct rsm_wire **opened, int n_pes, bool is_recoverable,
                            struct rsm_wire_events events, struct rsm_wire_address *address) {
  struct rsm_wire *wire = *opened =
      calloc(1, sizeof *wire + (size_t)n_pes * sizeof *wire->endpoints);
  if (!wire)
    return check(UCS_ERR_NO_MEMORY);
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_log);
  wire->events = events;
  wire->n_pes = n_pes;
  const ucp_params_t context = {.field_mask =
                                    UCP_PARAM_FIELD_FEATURES | UCP_PARAM_FIELD_ESTIMATED_NUM_EPS,
                                .features = UCP_FEATURE_AM | UCP_FEATURE_WAKEUP,
                                .estimated_num_eps = (size_t)n_pes};
  const ucp_worker_params_t worker = {.field_mask = UCP_WORKER_PARAM_FIELD_THREAD_MODE,
                                      .thread_mode = UCS_THREAD_MODE_SERIALIZED};
  const ucp_am_handler_param_t handler = {
      .field_mask = UCP_AM_HANDLER_PARAM_FIELD_ID | UCP_AM_HANDLER_PARAM_FIELD_FLAGS |
                    UCP_AM_HANDLER_PARAM_FIELD_CB | UCP_AM_HANDLER_PARAM_FIELD_ARG,
      .id = MESSAGE_ID,
      .flags = UCP_AM_FLAG_WHOLE_MSG,
      .cb = on_message,
      .arg = wire};
  ucp_config_t *config = NULL;
  ucs_status_t status = read_config(&config, is_recoverable);
  if (status == UCS_OK)
    status = ucp_init(&context, config, &wire->context);
  if (config)
    ucp_config_release(config);
  is_creating_worker = true;
  if (status == UCS_OK)
    status = ucp_worker_create(wire->context, &worker, &wire->worker);
  is_creating_worker = false;
  RSM_TRY(check(status));
  RSM_TRY(check(ucp_worker_set_am_recv_handler(wire->worker, &handler)));
  RSM_TRY(check(ucp_worker_get_efd(wire->worker, &wire->events_file)));
  return publish_address(wire, address);
}

static void on_broken(void *argument, ucp_ep_h handle, ucs_status_t status) {
  (void)handle;
  const struct endpoint *endpoint = argument;
  const struct rsm_wire *wire = endpoint->wire;
  wire->events.broken(wire->events.owner, (int)(endpoint - wire->endpoints), failure(status));
}

/* UCX's peer error handling rules out shared memory, so it is used only where needed. */
static rsm_status connect_peer(struct rsm_wire *wire, int pe,
                               const struct rsm_wire_address *address, bool outlives_peer) {
  struct endpoint *endpoint = &wire->endpoints[pe];
  *endpoint = (struct endpoint){NULL, wire, outlives_peer};
  const ucp_ep_params_t parameters = {
      .field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS | UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE |
                    (outlives_peer ? UCP_EP_PARAM_FIELD_ERR_HANDLER : 0),
      .address = (const ucp_address_t *)address->bytes,
      .err_mode = outlives_peer ? UCP_ERR_HANDLING_MODE_PEER : UCP_ERR_HANDLING_MODE_NONE,
      .err_handler = {on_broken, endpoint}};
  return check(ucp_ep_create(wire->worker, &parameters, &endpoint->handle));
}

/* This cancels the endpoint's transfers, and waits for no peer. */
static void force_close(struct rsm_wire *wire, ucp_ep_h handle) {
  const ucp_request_param_t parameters = {.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS,
                                          .flags = UCP_EP_CLOSE_FLAG_FORCE};
  ucs_status_ptr_t request = ucp_ep_close_nbx(handle, &parameters);
  if (!UCS_PTR_IS_PTR(request))
    return;
  while (ucp_request_check_status(request) == UCS_INPROGRESS)
    ucp_worker_progress(wire->worker);
  ucp_request_free(request);
}

/* UCX aborts if it destroys a worker whose endpoint is still failing, so those that can fail are
 * closed first. The others go with the worker: closing them would wait for peers that may be gone.
 */
static void close_wire(struct rsm_wire *wire) {
  for (int pe = 0; wire && pe < wire->n_pes; ++pe) {
    wire->is_closing = true;
    if (wire->endpoints[pe].handle && wire->endpoints[pe].handles_errors)
      force_close(wire, wire->endpoints[pe].handle);
  }
  if (wire && wire->worker)
    ucp_worker_destroy(wire->worker);
  if (wire && wire->context)
    ucp_cleanup(wire->context);
  free(wire);
}

static bool reaches_device(const struct rsm_wire *wire, const char *platform) {
  ucp_context_attr_t attributes = {.field_mask = UCP_ATTR_FIELD_MEMORY_TYPES};
  ucs_memory_type_t type =
      strcmp(platform, "amd") == 0 ? UCS_MEMORY_TYPE_ROCM : UCS_MEMORY_TYPE_CUDA;
  return ucp_context_query(wire->context, &attributes) == UCS_OK &&
         (attributes.memory_types & UCS_BIT(type)) != 0;
}

static void on_sent(void *request, ucs_status_t status, void *work) {
  *(struct rsm_wire_work *)work = (struct rsm_wire_work){false, failure(status)};
  ucp_request_free(request);
}

static void on_fetched(void *request, ucs_status_t status, size_t bytes, void *work) {
  (void)bytes;
  on_sent(request, status, work);
}

/* Only a call that gives a request runs its callback, and it may have done so already. */
static void note_result(ucs_status_ptr_t result, struct rsm_wire_work *work) {
  if (!UCS_PTR_IS_PTR(result))
    *work = (struct rsm_wire_work){false, failure(UCS_PTR_STATUS(result))};
}

static void send_message(struct rsm_wire *wire, int pe, const void *head, size_t head_bytes,
                         const void *bulk, size_t bulk_bytes, struct rsm_wire_work *work) {
  const ucp_request_param_t parameters = {
      .op_attr_mask =
          UCP_OP_ATTR_FIELD_CALLBACK | UCP_OP_ATTR_FIELD_USER_DATA | UCP_OP_ATTR_FIELD_FLAGS,
      .flags = bulk ? UCP_AM_SEND_FLAG_RNDV : UCP_AM_SEND_FLAG_EAGER,
      .cb.send = on_sent,
      .user_data = work};
  ucp_ep_h endpoint = wire->endpoints[pe].handle;
  *work = (struct rsm_wire_work){.busy = true};
  note_result(
      bulk ? ucp_am_send_nbx(endpoint, MESSAGE_ID, head, head_bytes, bulk, bulk_bytes, &parameters)
           : ucp_am_send_nbx(endpoint, MESSAGE_ID, NULL, 0, head, head_bytes, &parameters),
      work);
}

static void fetch(struct rsm_wire *wire, struct rsm_wire_bulk bulk, void *dest,
                  struct rsm_wire_work *work) {
  const ucp_request_param_t parameters = {.op_attr_mask = UCP_OP_ATTR_FIELD_CALLBACK |
                                                          UCP_OP_ATTR_FIELD_USER_DATA,
                                          .cb.recv_am = on_fetched,
                                          .user_data = work};
  *work = (struct rsm_wire_work){.busy = true};
  note_result(ucp_am_recv_data_nbx(wire->worker, bulk.handle, dest, bulk.bytes, &parameters), work);
}

static void drop(struct rsm_wire *wire, struct rsm_wire_bulk bulk) {
  ucp_am_data_release(wire->worker, bulk.handle);
}

static bool progress(struct rsm_wire *wire) { return ucp_worker_progress(wire->worker) != 0; }

static void sleep_for(struct rsm_wire *wire, long microseconds) {
  struct pollfd events = {.fd = wire->events_file, .events = POLLIN};
  const struct timespec limit = {microseconds / 1000000, microseconds % 1000000 * 1000};
  if (ucp_worker_arm(wire->worker) == UCS_OK)
    ppoll(&events, 1, &limit, NULL);
}

static void wake(struct rsm_wire *wire) { ucp_worker_signal(wire->worker); }

__attribute__((visibility("default"))) const struct rsm_wire_module rocshmem_wire_module = {
    .open = open_wire,
    .connect = connect_peer,
    .close = close_wire,
    .reaches_device = reaches_device,
    .send = send_message,
    .fetch = fetch,
    .drop = drop,
    .progress = progress,
    .sleep = sleep_for,
    .wake = wake,
};
