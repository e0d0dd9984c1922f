/* WholeMemory: arrays that are spread over the ranks of a communicator. A handle is one such array,
 * and the part of it that lies in one rank's memory is that rank's share.
 *
 * Every rank makes the collective calls, in the same order. A call that fails prints the cause and
 * changes nothing, except that it sets the object that it was to make to NULL. A NULL argument
 * gives WHOLEMEMORY_INVALID_INPUT; a call that has no error code returns NULL, 0, false or NONE. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <unistd.h>
#include <wholememory/global_reference.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
#define WHOLEMEMORY_DEFAULT(value) = value
extern "C" {
#else
#define WHOLEMEMORY_DEFAULT(value)
#endif

typedef enum wholememory_error_code_t {
  WHOLEMEMORY_SUCCESS = 0,
  WHOLEMEMORY_UNKNOW_ERROR,
  WHOLEMEMORY_NOT_IMPLEMENTED,
  WHOLEMEMORY_LOGIC_ERROR,
  WHOLEMEMORY_CUDA_ERROR, /**< from the GPU's runtime, be it CUDA or HIP */
  WHOLEMEMORY_COMMUNICATION_ERROR,
  WHOLEMEMORY_INVALID_INPUT,
  WHOLEMEMORY_INVALID_VALUE,
  WHOLEMEMORY_OUT_OF_MEMORY,
  WHOLEMEMORY_NOT_SUPPORTED,
  WHOLEMEMORY_SYSTEM_ERROR,
} wholememory_error_code_t;

/** Evaluates X once. If X fails, prints the file and line, and returns its error code from the
 * calling function. */
#define WHOLEMEMORY_RETURN_ON_FAIL(X)                                             \
  do {                                                                            \
    const wholememory_error_code_t wholememory_code_ = (X);                       \
    if (wholememory_code_ != WHOLEMEMORY_SUCCESS) {                               \
      fprintf(stderr, "%s:%d: %s failed with error %d\n", __FILE__, __LINE__, #X, \
              (int)wholememory_code_);                                            \
      return wholememory_code_;                                                   \
    }                                                                             \
  } while (0)

typedef enum wholememory_memory_type_t {
  WHOLEMEMORY_MT_NONE = 0,
  WHOLEMEMORY_MT_CONTINUOUS,  /**< every rank maps all of it, as one range */
  WHOLEMEMORY_MT_CHUNKED,     /**< every rank maps every share; host memory is one range */
  WHOLEMEMORY_MT_DISTRIBUTED, /**< a rank addresses only its own share; works across nodes */
  WHOLEMEMORY_MT_HIERARCHY,   /**< not supported */
} wholememory_memory_type_t;

typedef enum wholememory_memory_location_t {
  WHOLEMEMORY_ML_NONE = 0,
  WHOLEMEMORY_ML_DEVICE,
  WHOLEMEMORY_ML_HOST, /**< pinned, so that kernels reach it too */
} wholememory_memory_location_t;

/** No call takes this type, which exists for programs that name it. ROCSHMEM_BACKEND chooses the
 * back end. */
typedef enum wholememory_distributed_backend_t {
  WHOLEMEMORY_DB_NONE = 0,
  WHOLEMEMORY_DB_NCCL,
  WHOLEMEMORY_DB_NVSHMEM,
} wholememory_distributed_backend_t;

typedef enum LogLevel {
  LEVEL_FATAL = 0,
  LEVEL_ERROR,
  LEVEL_WARN,
  LEVEL_INFO,
  LEVEL_DEBUG,
  LEVEL_TRACE,
} LogLevel;

/** Local. Starts WholeMemory in this process. `flags` is ignored, and LEVEL_FATAL silences the
 * messages of refused calls. A second call before wholememory_finalize is a LOGIC_ERROR. */
wholememory_error_code_t wholememory_init(unsigned int flags,
                                          LogLevel log_level WHOLEMEMORY_DEFAULT(LEVEL_INFO));

/** Collective. Destroys the remaining communicators and their memory. Tensor objects remain, for
 * the program to destroy. */
wholememory_error_code_t wholememory_finalize(void);

/* Communicators */

#define WHOLEMEMORY_UNIQUE_ID_BYTES 128
#define WHOLEMEMORY_SPILT_NO_COLOR (-1)

typedef struct wholememory_comm_ *wholememory_comm_t;

typedef struct wholememory_unique_id_t {
  char internal[WHOLEMEMORY_UNIQUE_ID_BYTES];
} wholememory_unique_id_t;

/** Local. Makes the id of one new communicator, which the program sends to its ranks by any means.
 * This process must live until all ranks have joined. */
wholememory_error_code_t wholememory_create_unique_id(wholememory_unique_id_t *unique_id);

/** Collective. Joins communicator `unique_id` as `rank` of `size`, on the caller's current device.
 */
wholememory_error_code_t wholememory_create_communicator(wholememory_comm_t *comm,
                                                         wholememory_unique_id_t unique_id,
                                                         int rank, int size);

/** Collective. Makes a communicator for each color, ordered by key and then by rank. A rank that
 * gives WHOLEMEMORY_SPILT_NO_COLOR gets NULL. */
wholememory_error_code_t wholememory_split_communicator(wholememory_comm_t *new_comm,
                                                        wholememory_comm_t comm, int color,
                                                        int key);

/** Collective. Frees the communicator's remaining handles first. */
wholememory_error_code_t wholememory_destroy_communicator(wholememory_comm_t comm);

wholememory_error_code_t wholememory_communicator_get_rank(int *rank, wholememory_comm_t comm);
wholememory_error_code_t wholememory_communicator_get_size(int *size, wholememory_comm_t comm);

/** The first call gives the number of ranks on the caller's node. The second returns whether all
 * ranks are on that node. */
wholememory_error_code_t wholememory_communicator_get_local_size(int *local_size,
                                                                 wholememory_comm_t comm);
bool wholememory_is_intranode_communicator(wholememory_comm_t comm);

/** Collective. Writes that were complete before the barrier are visible to all ranks after it. The
 * barrier does not wait for any stream. */
wholememory_error_code_t wholememory_communicator_barrier(wholememory_comm_t comm);

/** Returns NOT_SUPPORTED if wholememory_malloc would refuse this type and location, else SUCCESS.
 */
wholememory_error_code_t
wholememory_communicator_support_type_location(wholememory_comm_t comm,
                                               wholememory_memory_type_t memory_type,
                                               wholememory_memory_location_t memory_location);

/* Handles. Sizes and offsets are in bytes. */

typedef struct wholememory_handle_ *wholememory_handle_t;

/** Collective, with equal arguments. Allocates `total_size` bytes as an array of entries, each of
 * `data_granularity` bytes. A share is a range of consecutive entries. `rank_entry_partition` lists
 * how many each rank gets. If it is NULL, each rank in turn gets the number that
 * wholememory_equal_entry_partition_plan gives, until no entries are left. */
wholememory_error_code_t
wholememory_malloc(wholememory_handle_t *handle, size_t total_size, wholememory_comm_t comm,
                   wholememory_memory_type_t memory_type,
                   wholememory_memory_location_t memory_location, size_t data_granularity,
                   size_t *rank_entry_partition WHOLEMEMORY_DEFAULT(nullptr));

/** Collective. Waits for the caller's device, and then frees the memory. */
wholememory_error_code_t wholememory_free(wholememory_handle_t handle);

/** These calls give the arguments with which wholememory_malloc made the handle. */
wholememory_error_code_t wholememory_get_communicator(wholememory_comm_t *comm,
                                                      wholememory_handle_t handle);
wholememory_memory_type_t wholememory_get_memory_type(wholememory_handle_t handle);
wholememory_memory_location_t wholememory_get_memory_location(wholememory_handle_t handle);
size_t wholememory_get_total_size(wholememory_handle_t handle);
size_t wholememory_get_data_granularity(wholememory_handle_t handle);

/** These calls give the address and size of the caller's share, and its offset in the whole array.
 * Any output of wholememory_get_local_memory may be NULL. */
wholememory_error_code_t wholememory_get_local_memory(void **local_ptr, size_t *local_size,
                                                      size_t *local_offset,
                                                      wholememory_handle_t handle);
wholememory_error_code_t wholememory_get_local_size(size_t *local_size,
                                                    wholememory_handle_t handle);
wholememory_error_code_t wholememory_get_local_offset(size_t *local_offset,
                                                      wholememory_handle_t handle);

/** Gives the address, size and offset of any rank's share. It fails for DISTRIBUTED memory. Any
 * output may be NULL. */
wholememory_error_code_t wholememory_get_rank_memory(void **rank_ptr, size_t *rank_size,
                                                     size_t *rank_offset, int rank,
                                                     wholememory_handle_t handle);

/** `sizes` gets the size of each rank's share. `offsets` gets the offset of each share and then the
 * total size, so it needs one more entry than there are ranks. */
wholememory_error_code_t wholememory_get_rank_partition_sizes(size_t *sizes,
                                                              wholememory_handle_t handle);
wholememory_error_code_t wholememory_get_rank_partition_offsets(size_t *offsets,
                                                                wholememory_handle_t handle);

/** Gives the start of the whole array, if that is one address range: CONTINUOUS memory, or CHUNKED
 * memory on the host. */
wholememory_error_code_t wholememory_get_global_pointer(void **global_ptr,
                                                        wholememory_handle_t handle);

/** Gives a reference through which a kernel can index the whole array. It fails for DISTRIBUTED
 * memory. */
wholememory_error_code_t wholememory_get_global_reference(wholememory_gref_t *gref,
                                                          wholememory_handle_t handle);

/** Gives the number of entries in a default share: `entries` / `world_size`, rounded up. */
wholememory_error_code_t wholememory_equal_entry_partition_plan(size_t *entries_per_rank,
                                                                size_t entries, int world_size);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
