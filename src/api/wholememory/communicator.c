/* Starts and ends WholeMemory, and creates, splits, queries and destroys its communicators. */
#include <assert.h>
#include <stdlib.h>

#include "api/wholememory/objects.h"
#include "api/wholememory/row_kernels.h"
#include "comm/exit.h"
#include "team/agreement.h"

static_assert(WHOLEMEMORY_UNIQUE_ID_BYTES == RSM_ID_BYTES, "a unique id is a world's id");
static_assert(WHOLEMEMORY_SPILT_NO_COLOR == (int)RSM_NO_COLOR, "a color is a communicator's");

static atomic_bool initialized;
static atomic_bool silent;

/* Oldest first. Destroying is collective, and in this order no ranks wait for each other in a
 * cycle. */
static TAILQ_HEAD(, wholememory_comm_) communicators = TAILQ_HEAD_INITIALIZER(communicators);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void rsm_wm_log(const char *call_name, const char *format, ...) {
  if (silent)
    return;
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_ERROR, call_name, format, values);
  va_end(values);
}

wholememory_error_code_t rsm_wm_agree(wholememory_comm_t comm, const char *call_name,
                                      enum rsm_operation operation,
                                      wholememory_error_code_t own_code, const char *arguments) {
  const struct rsm_call call = rsm_wm_call(comm, call_name);
  const int code = rsm_agree(&call, rsm_world_team(comm->base.world), operation, (int)own_code,
                             arguments, WHOLEMEMORY_INVALID_VALUE);
  if (own_code != WHOLEMEMORY_SUCCESS || code == WHOLEMEMORY_SUCCESS)
    return own_code;
  rsm_wm_log(call_name, "%s.", rsm_reason());
  return (wholememory_error_code_t)code;
}

wholememory_error_code_t wholememory_init(unsigned int flags, LogLevel log_level) {
  (void)flags;
  int devices = 0;
  hipError_t error = hipGetDeviceCount(&devices);
  if (error != hipSuccess || devices == 0)
    return RSM_WM_REFUSE(
        CUDA_ERROR, __func__,
        "there is no GPU: %s. Check the driver with rocshmem_info, or use the cpu build.",
        hipGetErrorString(error));
  if (atomic_exchange(&initialized, true))
    return RSM_WM_REFUSE(LOGIC_ERROR, __func__,
                         "WholeMemory is initialized already. Call wholememory_finalize first.");
  silent = log_level < LEVEL_ERROR;
  return WHOLEMEMORY_SUCCESS;
}

/* Takes `wanted` off the list, or the oldest communicator if `wanted` is null. Gives null if the
 * list has no such communicator. */
static wholememory_comm_t unlist(wholememory_comm_t wanted) {
  pthread_mutex_lock(&lock);
  wholememory_comm_t comm = TAILQ_FIRST(&communicators);
  while (comm && wanted && comm != wanted)
    comm = TAILQ_NEXT(comm, link);
  if (comm)
    TAILQ_REMOVE(&communicators, comm, link);
  pthread_mutex_unlock(&lock);
  return comm;
}

static void destroy(wholememory_comm_t comm, const char *call_name) {
  if (rsm_has_left(comm->base.world))
    return;
  rsm_wm_free_all(comm, call_name);
  rsm_comm_close(&comm->base, call_name);
  free(comm);
}

wholememory_error_code_t wholememory_finalize(void) {
  for (wholememory_comm_t comm; (comm = unlist(NULL));)
    destroy(comm, __func__);
  initialized = false;
  silent = false;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_create_unique_id(wholememory_unique_id_t *unique_id) {
  RSM_WM_REQUIRE(unique_id);
  return rsm_make_id(unique_id->internal, __func__) == RSM_OK ? WHOLEMEMORY_SUCCESS
                                                              : WHOLEMEMORY_SYSTEM_ERROR;
}

static struct rsm_comm_options options(void) {
  return (struct rsm_comm_options){.heap_bytes = RSM_WM_STAGING_BYTES,
                                   .regions = RSM_WM_MAX_REGIONS,
                                   .can_split = true,
                                   .is_recoverable = rsm_raises_errors()};
}

static wholememory_comm_t wrap(struct rsm_comm base, const char *call_name) {
  const struct rsm_world *world = base.world;
  const struct rsm_device_scope scope = rsm_device_enter(world);
  rsm_load_row_kernels();
  rsm_device_leave(world, scope);

  wholememory_comm_t comm = rsm_allocate(1, sizeof *comm);
  comm->base = base;
  comm->all_mapped = true;
  for (int pe = 0; pe < world->n_pes; ++pe) {
    comm->all_mapped &= rsm_is_mapped(world, pe);
    comm->local_size += rsm_same_node(&world->peers[pe].node, &world->peers[world->pe].node);
  }
  const struct rsm_call call = rsm_wm_call(comm, call_name);
  comm->page_bytes = rsm_flat_page_bytes(&call, rsm_world_team(world));
  pthread_mutex_lock(&lock);
  TAILQ_INSERT_TAIL(&communicators, comm, link);
  pthread_mutex_unlock(&lock);
  return comm;
}

wholememory_error_code_t wholememory_create_communicator(wholememory_comm_t *comm,
                                                         wholememory_unique_id_t unique_id,
                                                         int rank, int size) {
  RSM_WM_REQUIRE(comm);
  *comm = NULL;
  if (size < 1 || size > RSM_MAX_PES || rank < 0 || rank >= size)
    return RSM_WM_REFUSE(
        INVALID_INPUT, __func__,
        "rank %d of %d is not valid. Give a size from 1 to %d, and a rank that counts from 0.",
        rank, size, RSM_MAX_PES);
  if (!initialized && !rsm_raises_errors()) /* A binding leaves the init to the program. */
    return RSM_WM_REFUSE(LOGIC_ERROR, __func__, "call wholememory_init first.");
  struct rsm_comm base;
  if (rsm_comm_open(&base, unique_id.internal, rank, size, options(), __func__) != RSM_OK)
    return WHOLEMEMORY_COMMUNICATION_ERROR;
  *comm = wrap(base, __func__);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_split_communicator(wholememory_comm_t *new_comm,
                                                        wholememory_comm_t comm, int color,
                                                        int key) {
  if (new_comm)
    *new_comm = NULL;
  RSM_WM_REQUIRE(comm);
  wholememory_error_code_t code = new_comm ? WHOLEMEMORY_SUCCESS : RSM_WM_REFUSE_NULL("new_comm");
  if (new_comm && color < WHOLEMEMORY_SPILT_NO_COLOR)
    code =
        RSM_WM_REFUSE(INVALID_INPUT, __func__,
                      "the color is %d. Give one from 0 up, or WHOLEMEMORY_SPILT_NO_COLOR.", color);
  RSM_WM_TRY(rsm_wm_agree(comm, __func__, RSM_OP_SPLIT_COMMUNICATOR, code, ""));
  struct rsm_comm base;
  if (rsm_comm_split(&base, &comm->base, color, key, options(), __func__) != RSM_OK)
    return WHOLEMEMORY_COMMUNICATION_ERROR;
  if (new_comm && base.world)
    *new_comm = wrap(base, __func__);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_destroy_communicator(wholememory_comm_t comm) {
  RSM_WM_REQUIRE(comm);
  if (!unlist(comm))
    return RSM_WM_REFUSE(INVALID_INPUT, __func__,
                         "%p is not a live communicator. Look for an earlier destroy or finalize.",
                         (void *)comm);
  destroy(comm, __func__);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_communicator_get_rank(int *rank, wholememory_comm_t comm) {
  RSM_WM_REQUIRE(rank);
  RSM_WM_REQUIRE(comm);
  *rank = comm->base.world->pe;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_communicator_get_size(int *size, wholememory_comm_t comm) {
  RSM_WM_REQUIRE(size);
  RSM_WM_REQUIRE(comm);
  *size = comm->base.world->n_pes;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_communicator_get_local_size(int *local_size,
                                                                 wholememory_comm_t comm) {
  RSM_WM_REQUIRE(local_size);
  RSM_WM_REQUIRE(comm);
  *local_size = comm->local_size;
  return WHOLEMEMORY_SUCCESS;
}

bool wholememory_is_intranode_communicator(wholememory_comm_t comm) {
  return comm && comm->local_size == comm->base.world->n_pes;
}

wholememory_error_code_t wholememory_communicator_barrier(wholememory_comm_t comm) {
  RSM_WM_REQUIRE(comm);
  return rsm_wm_agree(comm, __func__, RSM_OP_BARRIER, WHOLEMEMORY_SUCCESS, "");
}

rsm_status rsm_wm_check_support(wholememory_comm_t comm, wholememory_memory_type_t type,
                                wholememory_memory_location_t location) {
  if (location != WHOLEMEMORY_ML_DEVICE && location != WHOLEMEMORY_ML_HOST)
    return RSM_UNABLE("the location must be DEVICE or HOST");
  if (type == WHOLEMEMORY_MT_DISTRIBUTED)
    return RSM_OK;
  if (type != WHOLEMEMORY_MT_CONTINUOUS && type != WHOLEMEMORY_MT_CHUNKED)
    return RSM_UNABLE("the type must be CONTINUOUS, CHUNKED or DISTRIBUTED");
  if (!comm->all_mapped)
    return RSM_UNABLE(
        "the ranks are on several nodes, or may not map each other. Use DISTRIBUTED memory");
  if (type == WHOLEMEMORY_MT_CONTINUOUS && location == WHOLEMEMORY_ML_DEVICE &&
      comm->page_bytes == 0)
    return RSM_UNABLE("a device has no virtual-memory calls. Use CHUNKED memory");
  return RSM_OK;
}

wholememory_error_code_t
wholememory_communicator_support_type_location(wholememory_comm_t comm,
                                               wholememory_memory_type_t memory_type,
                                               wholememory_memory_location_t memory_location) {
  RSM_WM_REQUIRE(comm);
  return rsm_wm_check_support(comm, memory_type, memory_location) == RSM_OK
             ? WHOLEMEMORY_SUCCESS
             : WHOLEMEMORY_NOT_SUPPORTED;
}
