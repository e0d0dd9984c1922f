/* WholeMemory's start and end, and its communicators. Each is a world of its own. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "api/wholememory/objects.h"
#include "api/wholememory/row_kernels.h"
#include "comm/communicator.h"
#include "comm/exit.h"

static_assert(WHOLEMEMORY_UNIQUE_ID_BYTES == RSM_ID_BYTES, "the ids are the same");

static atomic_bool initialized;
static atomic_bool silent;

/* Oldest first, which is an order in which all ranks can destroy them. */
static TAILQ_HEAD(, wholememory_comm_) communicators = TAILQ_HEAD_INITIALIZER(communicators);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void rsm_tensor_complain(const char *call_name, const char *format, ...) {
  if (silent)
    return;
  va_list values;
  va_start(values, format);
  rsm_log_list(RSM_ERROR, call_name, format, values);
  va_end(values);
}

wholememory_error_code_t wholememory_init(unsigned int flags, LogLevel log_level) {
  (void)flags;
  int devices = 0;
  hipError_t error = hipGetDeviceCount(&devices);
  if (error != hipSuccess || devices == 0)
    return RSM_TENSOR_ERROR(
        CUDA_ERROR, __func__,
        "there is no GPU: %s. Check the driver with rocshmem_info, or use the cpu build.",
        hipGetErrorString(error));
  if (atomic_exchange(&initialized, true))
    return RSM_TENSOR_ERROR(LOGIC_ERROR, __func__,
                            "it has been called already. Call wholememory_finalize first.");
  silent = log_level < LEVEL_ERROR;
  return WHOLEMEMORY_SUCCESS;
}

/* Takes `wanted` off the list, or if that is null the oldest. Null if there is no such one. */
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
  if (rsm_has_left(comm->world))
    return;
  rsm_free_handles(comm, call_name);
  rsm_world_close(comm->world, call_name);
  free(comm->heard);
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
  RSM_REQUIRE(unique_id);
  return rsm_make_id(unique_id->internal, __func__) == RSM_OK ? WHOLEMEMORY_SUCCESS
                                                              : WHOLEMEMORY_SYSTEM_ERROR;
}

static wholememory_error_code_t create(wholememory_comm_t *made, const char *id, int rank, int size,
                                       const char *call_name) {
  const struct rsm_world_needs needs = {.heap_bytes = RSM_STAGING_BYTES,
                                        .regions = RSM_MOST_REGIONS};
  struct rsm_world *world;
  if (rsm_private_world_open(&world, id, rank, size, needs, call_name) != RSM_OK)
    return WHOLEMEMORY_COMMUNICATION_ERROR;
  rsm_load_row_kernels();

  wholememory_comm_t comm = *made = rsm_allocate(1, sizeof *comm);
  comm->world = world;
  comm->heard = rsm_allocate((size_t)size, sizeof *comm->heard);
  comm->all_mapped = true;
  for (int pe = 0; pe < size; ++pe) {
    comm->all_mapped &= rsm_is_mapped(world, pe);
    comm->local_size += rsm_same_node(&world->peers[pe].node, &world->peers[rank].node);
  }
  const struct rsm_call call = rsm_comm_caller(comm, call_name);
  comm->page_bytes = rsm_flat_page_bytes(&call, rsm_world_team(world));
  pthread_mutex_lock(&lock);
  TAILQ_INSERT_TAIL(&communicators, comm, link);
  pthread_mutex_unlock(&lock);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_create_communicator(wholememory_comm_t *comm,
                                                         wholememory_unique_id_t unique_id,
                                                         int rank, int size) {
  RSM_REQUIRE(comm);
  *comm = NULL;
  if (size < 1 || size > RSM_MAX_PES || rank < 0 || rank >= size)
    return RSM_TENSOR_ERROR(
        INVALID_INPUT, __func__,
        "rank %d of %d is not valid. Give a size from 1 to %d, and a rank that counts from 0.",
        rank, size, RSM_MAX_PES);
  if (!initialized)
    return RSM_TENSOR_ERROR(LOGIC_ERROR, __func__, "call wholememory_init first.");
  return create(comm, unique_id.internal, rank, size, __func__);
}

/* The ranks that gave one color. */
struct group {
  int rank, size;
  int leader; /* its lowest rank in the parent */
};

static struct group find_group(wholememory_comm_t comm, int color, int key, int64_t *choices,
                               const char *call_name) {
  const struct rsm_world *world = comm->world;
  /* These compare as the keys do, among ranks of one color. */
  const int64_t own = color * (INT64_C(1) << 32) + ((int64_t)key - INT32_MIN);
  rsm_comm_exchange(comm, call_name, RSM_OP_SPLIT_COMMUNICATOR, own, choices);
  struct group group = {0};
  for (int pe = world->n_pes - 1; pe >= 0; --pe) {
    if (choices[pe] >> 32 != color)
      continue;
    group.rank += choices[pe] < own || (choices[pe] == own && pe < world->pe);
    group.leader = pe;
    ++group.size;
  }
  return group;
}

static wholememory_error_code_t check_split(wholememory_comm_t *new_comm, int color,
                                            const char *call_name) {
  if (!new_comm)
    return RSM_IS_NULL(new_comm, call_name);
  if (color < WHOLEMEMORY_SPILT_NO_COLOR)
    return RSM_TENSOR_ERROR(INVALID_INPUT, call_name,
                            "the color is %d. Give one from 0 up, or WHOLEMEMORY_SPILT_NO_COLOR.",
                            color);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_split_communicator(wholememory_comm_t *new_comm,
                                                        wholememory_comm_t comm, int color,
                                                        int key) {
  if (new_comm)
    *new_comm = NULL;
  RSM_REQUIRE(comm);
  RSM_PASS_ON(rsm_agree(comm, __func__, RSM_OP_SPLIT_COMMUNICATOR,
                        check_split(new_comm, color, __func__), NULL));
  const struct rsm_world *world = comm->world;
  int64_t *heard = comm->heard;
  const struct group group = find_group(comm, color, key, heard, __func__);
  const bool joins = color != WHOLEMEMORY_SPILT_NO_COLOR;

  /* Each leader makes an id, and tells it a word at a time. */
  int64_t id[RSM_ID_BYTES / sizeof(int64_t)] = {0};
  bool fine = !joins || group.leader != world->pe || rsm_make_id((char *)id, __func__) == RSM_OK;
  fine = rsm_comm_exchange(comm, __func__, RSM_OP_SPLIT_COMMUNICATOR, fine, NULL);
  for (size_t word = 0; word < sizeof id / sizeof *id; ++word) {
    rsm_comm_exchange(comm, __func__, RSM_OP_SPLIT_COMMUNICATOR, id[word], heard);
    id[word] = heard[group.leader];
  }
  if (!fine)
    return RSM_TENSOR_ERROR(COMMUNICATION_ERROR, __func__,
                            "a rank could not make an id; its message says why.");
  if (!joins)
    return WHOLEMEMORY_SUCCESS;

  struct rsm_device_scope scope = rsm_device_enter(world);
  wholememory_error_code_t code =
      create(new_comm, (const char *)id, group.rank, group.size, __func__);
  rsm_device_leave(world, scope);
  return code;
}

wholememory_error_code_t wholememory_destroy_communicator(wholememory_comm_t comm) {
  RSM_REQUIRE(comm);
  if (!unlist(comm))
    return RSM_TENSOR_ERROR(INVALID_INPUT, __func__,
                            "%p is no live communicator. Look for an earlier destroy or finalize.",
                            (void *)comm);
  destroy(comm, __func__);
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_communicator_get_rank(int *rank, wholememory_comm_t comm) {
  RSM_REQUIRE(rank);
  RSM_REQUIRE(comm);
  *rank = comm->world->pe;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_communicator_get_size(int *size, wholememory_comm_t comm) {
  RSM_REQUIRE(size);
  RSM_REQUIRE(comm);
  *size = comm->world->n_pes;
  return WHOLEMEMORY_SUCCESS;
}

wholememory_error_code_t wholememory_communicator_get_local_size(int *local_size,
                                                                 wholememory_comm_t comm) {
  RSM_REQUIRE(local_size);
  RSM_REQUIRE(comm);
  *local_size = comm->local_size;
  return WHOLEMEMORY_SUCCESS;
}

bool wholememory_is_intranode_communicator(wholememory_comm_t comm) {
  return comm && comm->local_size == comm->world->n_pes;
}

wholememory_error_code_t wholememory_communicator_barrier(wholememory_comm_t comm) {
  RSM_REQUIRE(comm);
  rsm_comm_exchange(comm, __func__, RSM_OP_BARRIER, 0, NULL);
  return WHOLEMEMORY_SUCCESS;
}

rsm_status rsm_check_memory_support(wholememory_comm_t comm, wholememory_memory_type_t type,
                                    wholememory_memory_location_t location) {
  if (location != WHOLEMEMORY_ML_DEVICE && location != WHOLEMEMORY_ML_HOST)
    return RSM_UNABLE("the location must be DEVICE or HOST");
  if (type == WHOLEMEMORY_MT_DISTRIBUTED)
    return RSM_OK;
  if (type != WHOLEMEMORY_MT_CONTINUOUS && type != WHOLEMEMORY_MT_CHUNKED)
    return RSM_UNABLE("the type must be CONTINUOUS, CHUNKED or DISTRIBUTED");
  if (!comm->all_mapped)
    return RSM_UNABLE(
        "the ranks are on several hosts, or may not map each other. Use DISTRIBUTED memory");
  if (type == WHOLEMEMORY_MT_CONTINUOUS && location == WHOLEMEMORY_ML_DEVICE &&
      comm->page_bytes == 0)
    return RSM_UNABLE("a device has no virtual-memory calls. Use CHUNKED memory");
  return RSM_OK;
}

wholememory_error_code_t
wholememory_communicator_support_type_location(wholememory_comm_t comm,
                                               wholememory_memory_type_t memory_type,
                                               wholememory_memory_location_t memory_location) {
  RSM_REQUIRE(comm);
  return rsm_check_memory_support(comm, memory_type, memory_location) == RSM_OK
             ? WHOLEMEMORY_SUCCESS
             : WHOLEMEMORY_NOT_SUPPORTED;
}
