/* What the host runtime needs from a machine beyond the HIP API. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum rsm_memory_kind {
  RSM_MEMORY_UNCACHED,
  RSM_MEMORY_FINEGRAINED,

  RSM_MEMORY_HOST,
};

enum { RSM_MEMORY_HANDLE_BYTES = 64 };

/* Memory that other processes of this host can map: by `file` if it is open, else by `handle`. */
struct rsm_shared_memory {
  void *base;
  size_t bytes;
  int file;
  bool attached;
  unsigned char handle[RSM_MEMORY_HANDLE_BYTES];
};

/* Makes zeroed memory that kernels can reach. */
hipError_t rsm_shared_create(struct rsm_shared_memory *memory, enum rsm_memory_kind kind,
                             size_t bytes, hipStream_t stream);

/* Fills the handle, if the memory has no file. A driver may be unable to, so only memory that a
 * peer will map is exported. */
hipError_t rsm_shared_export(struct rsm_shared_memory *memory);

/* What to try if an export or an attachment fails, as a sentence with no full stop. */
extern const char rsm_sharing_advice[];

/* Maps a peer's memory, given its `bytes` and its `file` or `handle`. Takes over the file. */
hipError_t rsm_shared_attach(struct rsm_shared_memory *memory);

void rsm_shared_release(struct rsm_shared_memory *memory);

/* False if `device` and another are known not to exclude each other's atomics on such memory. */
bool rsm_atomics_reach(int device, const char *peer_bus_id, enum rsm_memory_kind kind);

/* Maps the virtual-memory allocation that another process exported as `file`. */
hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file);

/* Finds the virtual-memory allocation that the program has mapped at `address`, and fails for any
 * other memory. The handle is good until it is returned, if the mapping stays. */
hipError_t rsm_borrow_allocation(hipMemGenericAllocationHandle_t *allocation, void *address);
void rsm_return_allocation(hipMemGenericAllocationHandle_t allocation);

/* Keeps the memory of `device`, and pinned memory, until this library's destructor has run. False
 * if the GPU's runtime may free it sooner, in an exit handler that it registered as it was loaded.
 */
bool rsm_keep_memory_at_exit(int device);

/* True if `error` only says that an exit handler has shut the GPU's runtime down. */
bool rsm_is_shut_down(hipError_t error);

/* True where device memory is ordinary host memory. */
extern const bool rsm_device_is_host;

/* A number that no other stream with queued work has. The stream must not be capturing. */
uint64_t rsm_stream_identity(hipStream_t stream);

/* Copies between device memory and pinned host memory, in the order of the calls, never behind the
 * program's work, and if possible without a compute unit: the program's kernel may hold them all.
 * One thread at a time uses it. */
struct rsm_copier;

hipError_t rsm_copier_open(struct rsm_copier **copier, int device);
/* Starts to copy `rows` rows of `bytes`. A pitch may be anything, negative too. */
hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows);
/* Afterwards the host, and running kernels that acquire, see what was copied. */
hipError_t rsm_copier_wait(struct rsm_copier *copier);
void rsm_copier_close(struct rsm_copier *copier);

/* Makes the copies of host calls, between any kinds of memory, and never behind the program's work.
 * It may use `stream`, which must outlive it. Any thread may copy, with `device` current. */
struct rsm_blocking_copier;

hipError_t rsm_blocking_copier_open(struct rsm_blocking_copier **copier, int device,
                                    hipStream_t stream);
/* As rsm_copier_copy followed by rsm_copier_wait. */
hipError_t rsm_blocking_copy(struct rsm_blocking_copier *copier, void *dest, ptrdiff_t dest_pitch,
                             const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows);
void rsm_blocking_copier_close(struct rsm_blocking_copier *copier);

/* The rest is for the CPU executor, and does nothing on a GPU. */

/* Gives it the PE for its messages. With `checks` it compares the calls of a group's threads. */
void rsm_executor_join(int pe, int n_pes, bool checks);

enum rsm_starvation_kind { RSM_NO_STARVATION, RSM_POSSIBLE_STARVATION, RSM_LASTING_STARVATION };

/* A kernel whose threads get no turn: its grid is not resident, or one thread never yields. */
struct rsm_starvation {
  int kind;
  char text[320];
};

/* To be called several times a second. It gives each kind once for a launch. */
struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms);
