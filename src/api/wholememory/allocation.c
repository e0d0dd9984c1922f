/* Allocates and frees handles, as flat mappings or as regions of the communicator's world. Each
 * step that can fail does so on every rank or on none. */
#include <inttypes.h>
#include <stdlib.h>

#include "api/wholememory/objects.h"
#include "base/hash.h"
#include "comm/exit.h"
#include "comm/symmetric_regions.h"
#include "heap/capacity.h"
#include "world/regions.h"

/* The live handles, oldest first. A communicator's handles have the same order on every rank. */
static TAILQ_HEAD(, wholememory_handle_) handles = TAILQ_HEAD_INITIALIZER(handles);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Fills the offsets of the shares, or leaves a reason that says what is wrong with the sizes. */
static rsm_status divide(wholememory_handle_t handle, const size_t *partition) {
  if (handle->granularity == 0 || handle->bytes % handle->granularity != 0)
    return RSM_UNABLE("the size must be a multiple of a granularity that is not 0");
  const int ranks = handle->comm->base.world->n_pes;
  size_t left = handle->bytes / handle->granularity;
  size_t each = 0;
  wholememory_equal_entry_partition_plan(&each, left, ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    size_t entries = partition ? partition[rank] : each < left ? each : left;
    if (partition && (entries == 0 || entries > left || (rank == ranks - 1 && entries < left)))
      return RSM_UNABLE(
          "the partition must give each rank at least one entry, and add up to all of them");
    left -= entries;
    handle->offsets[rank + 1] = handle->offsets[rank] + entries * handle->granularity;
  }
  return RSM_OK;
}

/* Collective. Divides the handle into shares, and checks that all ranks have divided it alike. */
static wholememory_error_code_t agree_on_shares(wholememory_handle_t handle,
                                                const size_t *partition, const char *call_name) {
  wholememory_error_code_t code = WHOLEMEMORY_SUCCESS;
  if (divide(handle, partition) != RSM_OK)
    code = RSM_WM_REFUSE(INVALID_VALUE, call_name, "cannot make %zu bytes in entries of %zu: %s.",
                         handle->bytes, handle->granularity, rsm_reason());
  uint64_t hash = 0;
  for (int rank = 0; rank < handle->comm->base.world->n_pes; ++rank)
    hash = rsm_hash(hash, handle->offsets[rank]);
  const struct rsm_text arguments = rsm_format(
      "%zu bytes in entries of %zu, type %d, location %d and a partition with the hash %" PRIx64,
      handle->bytes, handle->granularity, (int)handle->type, (int)handle->location, hash);
  return rsm_wm_agree(handle->comm, call_name, RSM_OP_MAKE_HANDLE, code, arguments.text);
}

/* Each boundary between shares is rounded to the nearest page, so a page in which two shares meet
 * goes to the rank that has more of it. */
static rsm_status open_on_devices(wholememory_handle_t handle, const struct rsm_call *call) {
  const size_t page = handle->comm->page_bytes;
  const int ranks = call->world->n_pes;
  struct rsm_run *runs = rsm_allocate((size_t)ranks, sizeof *runs);
  size_t start = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    size_t boundary = handle->offsets[rank + 1];
    size_t end = (boundary + (boundary == handle->bytes ? page - 1 : page / 2)) / page;
    runs[rank] = (struct rsm_run){end - start, rank};
    start = end;
  }
  rsm_status status = rsm_flat_open(&handle->flat, call, rsm_world_team(handle->comm->base.world),
                                    page, runs, (size_t)ranks);
  free(runs);
  return status;
}

static wholememory_error_code_t open_flat(wholememory_handle_t handle,
                                          const struct rsm_call *call) {
  static const wholememory_error_code_t codes[] = {[RSM_FLAT_NO_MEMORY] = WHOLEMEMORY_OUT_OF_MEMORY,
                                                   [RSM_FLAT_UNSUPPORTED] =
                                                       WHOLEMEMORY_NOT_SUPPORTED,
                                                   [RSM_FLAT_OTHER_FAULT] = WHOLEMEMORY_CUDA_ERROR};
  rsm_status status =
      handle->location == WHOLEMEMORY_ML_HOST
          ? rsm_flat_open_on_host(&handle->flat, call, rsm_world_team(handle->comm->base.world),
                                  handle->bytes)
          : open_on_devices(handle, call);
  handle->reference =
      (wholememory_gref_t){.pointer = handle->flat.base, .world_size = call->world->n_pes};
  return status == RSM_OK ? WHOLEMEMORY_SUCCESS : codes[handle->flat.fault];
}

/* Local. Allocates this rank's share, and device memory for the offsets that kernels read. */
static hipError_t create_share(wholememory_handle_t handle, const struct rsm_call *call) {
  const struct rsm_world *world = call->world;
  const enum rsm_memory_kind kind = handle->location == WHOLEMEMORY_ML_HOST
                                        ? RSM_MEMORY_HOST
                                        : (enum rsm_memory_kind)world->config.heap_allocator.value;
  /* A share takes whole pages. A driver packs smaller allocations together, and a peer that mapped
   * one would see its neighbours too. */
  const size_t page = kind == RSM_MEMORY_HOST ? (size_t)getpagesize() : RSM_HEAP_ALIGNMENT;
  size_t bytes = handle->offsets[world->pe + 1] - handle->offsets[world->pe];
  bytes = bytes == 0 ? page : (bytes + page - 1) / page * page;
  const bool is_file = kind == RSM_MEMORY_HOST || rsm_device_is_host;
  if (!rsm_could_hold(world, kind == RSM_MEMORY_HOST, bytes) ||
      (is_file && rsm_check_free_files(handle->comm->local_size, call->name) != RSM_OK))
    return hipErrorOutOfMemory;
  hipError_t error = hipMalloc((void **)&handle->reference.rank_memory_offsets,
                               ((size_t)world->n_pes + 1) * sizeof(size_t));
  return error != hipSuccess ? error
                             : rsm_shared_create(&handle->share, kind, bytes, world->stream);
}

static void release_share(wholememory_handle_t handle) {
  if (handle->share.base)
    rsm_shared_release(&handle->share);
  (void)hipFree(handle->reference.rank_memory_offsets);
}

/* Fills the reference by which kernels find the shares of a region. */
static void fill_reference(wholememory_handle_t handle, const struct rsm_call *call) {
  const int ranks = call->world->n_pes;
  wholememory_gref_t *reference = &handle->reference;
  reference->pointer = (void *)rsm_device_copies(call->world, RSM_FIRST_REGISTERED_REGION +
                                                                  (size_t)handle->region_slot);
  reference->world_size = ranks;
  reference->stride = handle->bytes > 0 ? handle->offsets[1] : handle->granularity;
  reference->same_chunk = true;
  for (int rank = 0; rank < ranks; ++rank) {
    size_t bytes = handle->offsets[rank + 1] - handle->offsets[rank];
    reference->same_chunk &=
        bytes == reference->stride ||
        (bytes < reference->stride && handle->offsets[rank + 1] == handle->bytes);
  }
  rsm_copy(call, reference->rank_memory_offsets, handle->offsets,
           ((size_t)ranks + 1) * sizeof(size_t));
}

static wholememory_error_code_t open_region(wholememory_handle_t handle,
                                            const struct rsm_call *call) {
  wholememory_comm_t comm = handle->comm;
  if (comm->open_regions == RSM_WM_MAX_REGIONS)
    return RSM_WM_REFUSE(OUT_OF_MEMORY, call->name,
                         "the communicator has %d handles that are not one range, which is the "
                         "limit. Free one, or use another communicator.",
                         RSM_WM_MAX_REGIONS);
  hipError_t error = create_share(handle, call);
  wholememory_error_code_t code = WHOLEMEMORY_SUCCESS;
  if (error != hipSuccess)
    code = RSM_WM_REFUSE(
        OUT_OF_MEMORY, call->name,
        "cannot allocate a share of the %zu bytes: %s. Ask for less, or free some memory.",
        handle->bytes, hipGetErrorString(error));
  code = rsm_wm_agree(comm, call->name, RSM_OP_MAKE_HANDLE, code, "");
  if (code == WHOLEMEMORY_SUCCESS &&
      rsm_share_memory(call, &handle->share, &handle->region_slot) == RSM_OK) {
    ++comm->open_regions;
    fill_reference(handle, call);
    return WHOLEMEMORY_SUCCESS;
  }
  release_share(handle);
  (void)hipGetLastError(); /* The error is reported, and must not fail the program's next check. */
  return code == WHOLEMEMORY_SUCCESS ? WHOLEMEMORY_CUDA_ERROR : code;
}

static wholememory_error_code_t open_handle(wholememory_handle_t handle, const size_t *partition,
                                            const char *call_name) {
  /* An unmapped address has 48 bits of offset. The limit also keeps rounding from overflowing. */
  const size_t most_bytes = (size_t)1 << 48;
  RSM_WM_TRY(agree_on_shares(handle, partition, call_name));
  if (rsm_wm_check_support(handle->comm, handle->type, handle->location) != RSM_OK)
    return RSM_WM_REFUSE(NOT_SUPPORTED, call_name,
                         "cannot make memory of type %d in location %d: %s.", (int)handle->type,
                         (int)handle->location, rsm_reason());
  if (handle->bytes >= most_bytes)
    return RSM_WM_REFUSE(OUT_OF_MEMORY, call_name,
                         "%zu bytes are too many. Ask for fewer than %zu.", handle->bytes,
                         most_bytes);

  const struct rsm_call call = rsm_wm_call(handle->comm, call_name);
  struct rsm_device_scope scope = rsm_device_enter(call.world);
  wholememory_error_code_t code =
      rsm_wm_is_flat(handle) ? open_flat(handle, &call) : open_region(handle, &call);
  rsm_device_leave(call.world, scope);
  return code;
}

static void discard(wholememory_handle_t handle) {
  free(handle->offsets);
  free(handle);
}

wholememory_error_code_t rsm_wm_allocate(wholememory_handle_t *handle,
                                         struct wholememory_handle_ wanted, const size_t *partition,
                                         const char *call_name) {
  wholememory_handle_t made = rsm_allocate(1, sizeof wanted);
  *made = wanted;
  made->offsets = rsm_allocate((size_t)made->comm->base.world->n_pes + 1, sizeof *made->offsets);
  wholememory_error_code_t code = open_handle(made, partition, call_name);
  if (code != WHOLEMEMORY_SUCCESS) {
    discard(made);
    return code;
  }
  made->number = ++made->comm->allocations;
  pthread_mutex_lock(&lock);
  TAILQ_INSERT_TAIL(&handles, made, link);
  pthread_mutex_unlock(&lock);
  *handle = made;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_malloc(wholememory_handle_t *handle, size_t total_size,
                                            wholememory_comm_t comm,
                                            wholememory_memory_type_t memory_type,
                                            wholememory_memory_location_t memory_location,
                                            size_t data_granularity, size_t *rank_entry_partition) {
  if (handle)
    *handle = NULL;
  RSM_WM_REQUIRE(comm);
  RSM_WM_TRY(rsm_wm_agree(comm, __func__, RSM_OP_MAKE_HANDLE,
                          handle ? WHOLEMEMORY_SUCCESS : RSM_WM_REFUSE_NULL("handle"),
                          "a size in bytes"));
  const struct wholememory_handle_ wanted = {.comm = comm,
                                             .type = memory_type,
                                             .location = memory_location,
                                             .bytes = total_size,
                                             .granularity = data_granularity};
  return rsm_wm_allocate(handle, wanted, rank_entry_partition, __func__);
}

static void close_handle(wholememory_handle_t handle, const char *call_name) {
  pthread_mutex_lock(&lock);
  TAILQ_REMOVE(&handles, handle, link);
  pthread_mutex_unlock(&lock);
  if (handle->owner) {
    handle->owner->owns_handle = false;
    handle->owner->handle = NULL;
  }

  wholememory_comm_t comm = handle->comm;
  const struct rsm_call call = rsm_releasing(rsm_wm_call(comm, call_name));
  struct rsm_device_scope scope = rsm_device_enter(call.world);
  /* Queued kernels may still use the memory. If one has faulted, the program's checks find that. */
  (void)hipDeviceSynchronize();
  if (rsm_wm_is_flat(handle)) {
    rsm_flat_close(&handle->flat, &call, rsm_world_team(comm->base.world));
  } else {
    rsm_close_region(&call, handle->region_slot);
    release_share(handle);
    --comm->open_regions;
  }
  rsm_device_leave(call.world, scope);
  discard(handle);
}

/* Finds `wanted` among the live handles, or the oldest handle of `comm`. Give null for the other
 * argument. */
static wholememory_handle_t find_live(wholememory_handle_t wanted, wholememory_comm_t comm) {
  pthread_mutex_lock(&lock);
  wholememory_handle_t handle = TAILQ_FIRST(&handles);
  while (handle && handle != wanted && handle->comm != comm)
    handle = TAILQ_NEXT(handle, link);
  pthread_mutex_unlock(&lock);
  return handle;
}

wholememory_error_code_t rsm_wm_free(wholememory_handle_t handle, const char *call_name) {
  if (!find_live(handle, NULL))
    return RSM_WM_REFUSE(
        INVALID_INPUT, call_name,
        "%p is not a live handle. Look for an earlier free, or the end of its communicator.",
        (void *)handle);
  if (rsm_has_left(handle->comm->base.world))
    return WHOLEMEMORY_SUCCESS;
  RSM_WM_TRY(
      rsm_wm_agree(handle->comm, call_name, RSM_OP_FREE_HANDLE, WHOLEMEMORY_SUCCESS,
                   rsm_format("the communicator's allocation %" PRId64, handle->number).text));
  close_handle(handle, call_name);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_free(wholememory_handle_t handle) {
  RSM_WM_REQUIRE(handle);
  return rsm_wm_free(handle, __func__);
}

void rsm_wm_free_all(wholememory_comm_t comm, const char *call_name) {
  for (wholememory_handle_t handle; (handle = find_live(NULL, comm));)
    close_handle(handle, call_name);
}
