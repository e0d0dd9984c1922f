/* Starts communicators. A start has a thread of its own if its caller does not wait for it at once:
 * in a group, or with `blocking` = 0. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "api/nccl/objects.h"
#include "base/abort.h"
#include "world/failure.h"

static_assert(NCCL_UNIQUE_ID_BYTES == RSM_ID_BYTES, "a unique id is a world's id");
static_assert(NCCL_SPLIT_NOCOLOR == RSM_NO_COLOR, "a color is a communicator's");

struct start {
  const char *call_name;
  ncclComm_t comm;
  struct rsm_comm_options options;
  bool is_blocking;
  int device;

  /* An init. */
  int rank, size, id_count;
  ncclUniqueId *ids;

  /* A split or a shrink, which has entered the parent. */
  ncclComm_t parent;
  bool is_split;
  int color, key;
  unsigned turn;
  struct rsm_members members;
};

/* A split also gives up if its parent fails, since a rank that it waits for may be the lost one. A
 * shrink that does not block outlives its parent's abort, which may follow the call at once. */
static bool is_aborted(const void *data) {
  const struct start *start = data;
  if (start->comm->is_aborted || !start->parent)
    return start->comm->is_aborted;
  return start->is_split ? start->parent->is_aborted || rsm_has_failed(start->parent->base.world)
                         : start->parent->is_aborted && start->is_blocking;
}

/* The maker of an id serves it until it has been used. So rank 0 uses each spare one up, alone. */
static rsm_status open_by_id(const struct start *start, struct rsm_comm *opened) {
  RSM_TRY(rsm_comm_open(opened, start->ids[0].internal, start->rank, start->size, start->options,
                        start->call_name));
  for (int i = 1; i < start->id_count && start->rank == 0; ++i) {
    struct rsm_unique_id id;
    memcpy(&id, &start->ids[i], sizeof id);
    (void)rsm_unique_id_join(&opened->world->config, &id, 0, 1, &(struct rsm_contact){0},
                             start->call_name);
  }
  return RSM_OK;
}

static rsm_status open_part(const struct start *start, struct rsm_comm *opened) {
  const struct rsm_comm *parent = &start->parent->base;
  for (const int64_t since = rsm_now_us(); start->parent->parts_ended != start->turn;) {
    /* The other ranks would wait for an aborted split in vain. */
    if (start->is_split && rsm_is_aborted())
      rsm_comm_cancel(parent, start->call_name);
    rsm_back_off(rsm_now_us() - since);
  }
  return start->is_split ? rsm_comm_split(opened, parent, start->color, start->key, start->options,
                                          start->call_name)
                         : rsm_comm_open_part(opened, parent, &start->members, start->options,
                                              start->call_name);
}

/* Gives the result of a start that has failed, and sets its text. */
static ncclResult_t explain_failure(const struct start *start) {
  const bool was_aborted = is_aborted(start);
  if (was_aborted)
    rsm_log(RSM_ERROR, start->call_name, "the communicator was aborted while it started. %s",
            start->is_split && rsm_has_failed(start->parent->base.world)
                ? start->parent->base.world->failure.message
                : "");
  start->comm->start_error = rsm_take_errors();
  return was_aborted ? ncclRemoteError : ncclSystemError;
}

static void end_start(struct start *start, rsm_status status) {
  ncclComm_t comm = start->comm;
  const ncclResult_t result = status == RSM_OK ? ncclSuccess : explain_failure(start);
  /* The program gets no handle for a split with no color, so nobody else would free this one. */
  const bool discards = start->color == NCCL_SPLIT_NOCOLOR && !start->is_blocking;
  comm->start_result = result;
  if (start->parent) {
    ++start->parent->parts_ended;
    start->parent->polled_parts -= !start->is_blocking;
    rsm_nccl_leave(start->parent, ncclSuccess);
  }
  free(start->ids);
  free(start->members.ranks);
  free(start);
  if (discards)
    (void)rsm_nccl_finish_start(comm, NULL);
  else
    rsm_nccl_leave(comm, ncclSuccess);
}

static void *run(void *data) {
  struct start *start = data;
  rsm_watch_for_abort(is_aborted, start);
  const rsm_status status = (start->parent ? open_part : open_by_id)(start, &start->comm->base);
  rsm_watch_for_abort(NULL, NULL);
  end_start(start, status);
  return NULL;
}

static void *run_on_device(void *data) {
  (void)hipSetDevice(
      ((struct start *)data)->device); /* It was the caller's, or has been checked. */
  return run(data);
}

ncclResult_t rsm_nccl_finish_start(ncclComm_t comm, ncclComm_t *handle) {
  const ncclResult_t result =
      rsm_nccl_await_start(comm) == ncclSuccess ? ncclSuccess : rsm_nccl_state(comm);
  const bool discards = !comm->base.world && rsm_nccl_retire(comm);
  rsm_nccl_leave(comm, ncclSuccess);
  if (discards) {
    rsm_nccl_free(comm);
    if (handle)
      *handle = NULL;
  }
  return result;
}

/* `*handle` is set first, so that another thread can abort the start. */
static ncclResult_t begin(struct start given, ncclComm_t *handle) {
  ncclComm_t comm = given.comm = rsm_nccl_new_handle();
  comm->is_blocking = given.is_blocking;
  if (given.parent) {
    given.turn = given.parent->parts_begun++;
    given.parent->polled_parts += !given.is_blocking;
  }
  if (given.is_blocking)
    (void)rsm_nccl_try_enter(comm); /* for rsm_nccl_finish_start */
  __atomic_store_n(handle, given.color == NCCL_SPLIT_NOCOLOR ? NULL : comm, __ATOMIC_RELEASE);

  struct start *start = rsm_allocate(1, sizeof *start);
  *start = given;
  rsm_forget_errors();
  if (given.is_blocking && !rsm_nccl_is_in_group())
    run(start);
  else if (!rsm_start_thread(NULL, run_on_device, start, "rocshmem-start"))
    end_start(start, RSM_REFUSE(given.call_name, "cannot start a thread. Raise `ulimit -u`."));
  if (!given.is_blocking)
    return rsm_nccl_is_in_group() ? (rsm_nccl_note_in_group(ncclInProgress), ncclSuccess)
                                  : ncclInProgress;
  return rsm_nccl_submit(
      &(struct rsm_nccl_step){RSM_NCCL_START, given.call_name, comm, .handle = handle});
}

/* Fills the start's settings. NCCL adds fields to a config with each release, always at its end. */
static ncclResult_t configure(struct start *start, const ncclConfig_t *config) {
  const struct ncclComm *parent = start->parent;
  start->options =
      (struct rsm_comm_options){.scratch_bytes = -1, .can_split = true, .is_recoverable = true};
  start->is_blocking = true;
  if (!config && parent) {
    start->options = parent->base.options;
    start->is_blocking = parent->is_blocking;
  }
  if (!config)
    return ncclSuccess;
  if (config->magic != NCCL_API_MAGIC)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, start->call_name,
                           "the config is not initialised. Start from NCCL_CONFIG_INITIALIZER.");
  ncclConfig_t known = NCCL_CONFIG_INITIALIZER;
  memcpy(&known, config, config->size < sizeof known ? config->size : sizeof known);
  if (known.blocking != NCCL_CONFIG_UNDEF_INT && known.blocking != 0 && known.blocking != 1)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, start->call_name,
                           "the config's blocking is %d, but must be 0 or 1.", known.blocking);
  if (known.maxCTAs != NCCL_CONFIG_UNDEF_INT && known.maxCTAs < 1)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, start->call_name,
                           "the config's maxCTAs is %d, but must be at least 1.", known.maxCTAs);
  start->is_blocking = known.blocking != 0;
  start->options.most_workgroups = known.maxCTAs > 0 ? known.maxCTAs : 0;
  return ncclSuccess;
}

static ncclResult_t check_init(struct start *start, const ncclUniqueId *ids,
                               const ncclConfig_t *config) {
  rsm_forget_errors();
  if (rsm_check_rank(start->rank, start->size, start->call_name) != RSM_OK)
    return rsm_nccl_keep_error(ncclInvalidArgument);
  if (!ids || start->id_count < 1 || start->id_count > start->size)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, start->call_name,
                           "there are %d ids at %p. Give from 1 to as many as there are ranks.",
                           start->id_count, (const void *)ids);
  for (int i = 0; i < start->id_count; ++i)
    if (memcmp(&ids[i], &(uint64_t){RSM_PROTOCOL}, sizeof(uint64_t)) != 0)
      return RSM_NCCL_REFUSE(ncclInvalidArgument, start->call_name,
                             "this library did not make the unique id. Send all 128 bytes from "
                             "ncclGetUniqueId to every rank, and give them all the same library.");
  if (rsm_device_refuse(hipGetDevice(&start->device), start->call_name, "use a GPU") != RSM_OK)
    return rsm_nccl_keep_error(ncclUnhandledCudaError);
  return configure(start, config);
}

/* A negative `device` stands for the current one. */
static ncclResult_t init(const char *call_name, ncclComm_t *handle, int size, int rank, int device,
                         int id_count, const ncclUniqueId *ids, const ncclConfig_t *config) {
  if (!handle)
    return rsm_nccl_note_in_group(RSM_NCCL_REFUSE(ncclInvalidArgument, call_name, "comm is null."));
  *handle = NULL;
  struct start start = {call_name, .rank = rank, .size = size, .id_count = id_count};
  RSM_NCCL_TRY(rsm_nccl_note_in_group(check_init(&start, ids, config)));
  start.device = device < 0 ? start.device : device;
  start.ids =
      memcpy(rsm_allocate((size_t)id_count, sizeof *ids), ids, (size_t)id_count * sizeof *ids);
  return begin(start, handle);
}

ncclResult_t ncclGetUniqueId(ncclUniqueId *id) {
  RSM_NCCL_REQUIRE(id);
  rsm_forget_errors();
  return rsm_make_id(id->internal, __func__) == RSM_OK ? ncclSuccess
                                                       : rsm_nccl_keep_error(ncclSystemError);
}

ncclResult_t ncclCommInitRank(ncclComm_t *comm, int nranks, ncclUniqueId id, int rank) {
  return init(__func__, comm, nranks, rank, -1, 1, &id, NULL);
}

ncclResult_t ncclCommInitRankConfig(ncclComm_t *comm, int nranks, ncclUniqueId id, int rank,
                                    ncclConfig_t *config) {
  return init(__func__, comm, nranks, rank, -1, 1, &id, config);
}

ncclResult_t ncclCommInitRankScalable(ncclComm_t *comm, int nranks, int rank, int count,
                                      ncclUniqueId *ids, ncclConfig_t *config) {
  return init(__func__, comm, nranks, rank, -1, count, ids, config);
}

ncclResult_t ncclCommInitAll(ncclComm_t *comms, int count, const int *devices) {
  RSM_NCCL_REQUIRE(comms);
  rsm_forget_errors();
  if (rsm_check_rank(0, count, __func__) != RSM_OK)
    return rsm_nccl_keep_error(ncclInvalidArgument);
  int visible = 0;
  (void)hipGetDeviceCount(&visible);
  for (int rank = 0; rank < count; ++rank) {
    const int device = devices ? devices[rank] : rank;
    if (device < 0 || device >= visible)
      return RSM_NCCL_REFUSE(ncclInvalidArgument, __func__,
                             "rank %d would use device %d, but this process sees %d devices.", rank,
                             device, visible);
  }
  ncclUniqueId id;
  RSM_NCCL_TRY(ncclGetUniqueId(&id));
  ncclGroupStart();
  for (int rank = 0; rank < count; ++rank) /* The group keeps the first error. */
    init(__func__, &comms[rank], count, rank, devices ? devices[rank] : rank, 1, &id, NULL);
  return ncclGroupEnd();
}

/* Enters the parent, and fills what every part takes from it. */
static ncclResult_t prepare_part(struct start *start, ncclComm_t *part,
                                 const ncclConfig_t *config) {
  if (!part)
    return RSM_NCCL_REFUSE(ncclInvalidArgument, start->call_name,
                           "the pointer for the new communicator is null.");
  *part = NULL;
  RSM_NCCL_TRY(rsm_nccl_enter_started(start->parent, start->call_name));
  start->device = start->parent->base.world->device;
  const ncclResult_t result = configure(start, config);
  return result == ncclSuccess ? result : rsm_nccl_leave(start->parent, result);
}

ncclResult_t ncclCommSplit(ncclComm_t comm, int color, int key, ncclComm_t *part,
                           ncclConfig_t *config) {
  struct start start = {__func__, .parent = comm, .is_split = true, .color = color, .key = key};
  if (color < NCCL_SPLIT_NOCOLOR)
    return rsm_nccl_note_in_group(
        RSM_NCCL_REFUSE(ncclInvalidArgument, __func__,
                        "the color is %d. Give one from 0 up, or NCCL_SPLIT_NOCOLOR.", color));
  RSM_NCCL_TRY(rsm_nccl_note_in_group(prepare_part(&start, part, config)));
  return begin(start, part);
}

ncclResult_t ncclCommShrink(ncclComm_t comm, int *excluded, int count, ncclComm_t *part,
                            ncclConfig_t *config, int flags) {
  struct start start = {__func__, .parent = comm};
  if (flags != NCCL_SHRINK_DEFAULT && flags != NCCL_SHRINK_ABORT)
    return rsm_nccl_note_in_group(
        RSM_NCCL_REFUSE(ncclInvalidArgument, __func__,
                        "flags is %d. Use NCCL_SHRINK_DEFAULT or NCCL_SHRINK_ABORT.", flags));
  RSM_NCCL_TRY(rsm_nccl_note_in_group(prepare_part(&start, part, config)));
  const struct rsm_call call = rsm_comm_call(&comm->base, __func__);
  if (rsm_members_without(&call, excluded, count, &start.members) != RSM_OK)
    return rsm_nccl_note_in_group(rsm_nccl_leave(comm, rsm_nccl_keep_error(ncclInvalidArgument)));
  if (flags == NCCL_SHRINK_ABORT && rsm_nccl_is_busy(comm, __func__)) {
    rsm_comm_cancel(&comm->base, __func__);
    comm->has_reported_failure = true;
  }
  return begin(start, part);
}
