/* What host code needs from a machine beyond the HIP API. README.md says which file implements
 * each part on each platform. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns the error from the calling function if `step` fails. */
#define RSM_TRY_HIP(step)                 \
  do {                                    \
    const hipError_t step_error = (step); \
    if (step_error != hipSuccess)         \
      return step_error;                  \
  } while (0)

/* True where device memory is ordinary host memory. */
extern const bool rsm_device_is_host;

/* Tells whether kernels on the current device can access the range, as they can any empty one. If
 * in doubt it gives true: README.md lists what each platform cannot tell. It is cheap, may be
 * called during a capture, and leaves no error for hipGetLastError. */
bool rsm_device_reaches(const void *address, size_t bytes);

/* An allocation in a graph gets its memory only when the graph runs, and the driver does not know
 * its address before. This is true for any such unknown address while `stream` is captured. */
bool rsm_may_be_graph_allocation(const void *address, hipStream_t stream);

/* Memory that the processes of a node share. */

/* The first two kinds are device memory, and differ only on AMD. */
enum rsm_memory_kind { RSM_MEMORY_UNCACHED, RSM_MEMORY_FINEGRAINED, RSM_MEMORY_HOST };

enum { RSM_MEMORY_HANDLE_BYTES = 64 };

/* Another process maps it by `file` if that is not -1, and otherwise by `handle`. */
struct rsm_shared_memory {
  void *base;
  size_t bytes;
  int file;
  bool attached; /* It is a peer's memory, mapped by its handle. */
  unsigned char handle[RSM_MEMORY_HANDLE_BYTES];
};

/* Allocates zeroed memory that kernels can access. */
hipError_t rsm_shared_create(struct rsm_shared_memory *memory, enum rsm_memory_kind kind,
                             size_t bytes, hipStream_t stream);

/* Fills the handle, if the memory has no file. Some drivers cannot export memory, so call this only
 * if a peer will map it. */
hipError_t rsm_shared_export(struct rsm_shared_memory *memory);

/* Maps a peer's memory, given its `bytes` and its `file` or `handle`. Takes over the file. */
hipError_t rsm_shared_attach(struct rsm_shared_memory *memory);

void rsm_shared_release(struct rsm_shared_memory *memory);

/* What the user can try if an export or an attachment fails, as a sentence with no full stop. */
extern const char rsm_sharing_advice[];

/* False if atomics on such memory from `device` and from the peer's device are known not to be
 * atomic with respect to each other. */
bool rsm_atomics_are_coherent(int device, const char *peer_bus_id, enum rsm_memory_kind kind);

/* Allocations of HIP's virtual-memory API. */

/* Gives a handle for the allocation that another process exported as `file`. */
hipError_t rsm_import_allocation(hipMemGenericAllocationHandle_t *allocation, int file);

/* Finds the allocation that the program has mapped at `address`, and fails for any other memory.
 * The handle is valid until it is returned, provided that the mapping stays. */
hipError_t rsm_borrow_allocation(hipMemGenericAllocationHandle_t *allocation, void *address);
void rsm_return_allocation(hipMemGenericAllocationHandle_t allocation);

/* Access between the current device and a NIC. */

/* Maps a page of a NIC's registers for kernels. Gives the page's address on the device, or null. */
void *rsm_map_doorbells(void *page, size_t bytes);
void rsm_unmap_doorbells(void *page);

/* What the user can try if rsm_map_doorbells fails, as a clause in the imperative. */
extern const char rsm_doorbell_advice[];

/* Gives a dma-buf file that has the range at `*offset`, or -1 if the memory or driver has none. */
int rsm_export_dmabuf(void *base, size_t bytes, uint64_t *offset);

/* Process exit. */

/* Keeps the memory of `device`, and pinned memory, until this library's destructor has run. Gives
 * false if the GPU's runtime may free that memory sooner, in an exit handler that the runtime
 * registered when it was loaded. */
bool rsm_keep_memory_at_exit(int device);

/* True if `error` only says that an exit handler has shut the GPU's runtime down. */
bool rsm_is_shut_down(hipError_t error);

/* Streams and copies. */

/* Gives a number that no other stream with queued work has. The stream must not be capturing. */
uint64_t rsm_stream_identity(hipStream_t stream);

/* Keeps later launches from holding up a copier, where a launch can. The first call on a device
 * waits for all its work, and a later one for `stream`. */
hipError_t rsm_prepare_for_launches(hipStream_t stream);

/* A copier copies between device memory and pinned host memory, in the order of the calls. Its
 * copies keep clear of the program's kernels: if possible they share no hardware queue with them,
 * and need no compute unit. Only one thread at a time may use a copier. */
struct rsm_copier;

/* What may hold a copier up and what the user can try, as sentences with no last full stop. */
extern const char rsm_copier_advice[];

/* A copier that is not null must be closed, also if this fails. */
hipError_t rsm_copier_open(struct rsm_copier **copier, int device);
/* Starts to copy `rows` rows of `bytes`. A pitch may have any value, even a negative one. A source
 * on the host must hold its data already. */
hipError_t rsm_copier_copy(struct rsm_copier *copier, void *dest, ptrdiff_t dest_pitch,
                           const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows);

enum { RSM_MOST_SCATTERED = 256 };

/* Small copies from pinned memory to the device. */
struct rsm_scatter {
  size_t count;
  void *dests[RSM_MOST_SCATTERED];
  const void *sources[RSM_MOST_SCATTERED];
  size_t bytes[RSM_MOST_SCATTERED];
};

/* Acts as rsm_copier_copy for each, but they may take effect in any order, which can cost less. */
hipError_t rsm_copier_scatter(struct rsm_copier *copier, struct rsm_scatter *scatter);

/* Waits for the copies. The host then sees the data, and so does a kernel after an acquire. */
hipError_t rsm_copier_wait(struct rsm_copier *copier);
void rsm_copier_close(struct rsm_copier *copier);

/* A blocking copier makes the copies of host calls, between any kinds of memory. On NVIDIA they
 * need a hardware queue that the program has not blocked. It may use `stream`, which must outlive
 * it. Any thread may copy, if `device` is that thread's current device. */
struct rsm_blocking_copier;

hipError_t rsm_blocking_copier_open(struct rsm_blocking_copier **copier, int device,
                                    hipStream_t stream);
/* Acts as rsm_copier_copy followed by rsm_copier_wait. */
hipError_t rsm_blocking_copy(struct rsm_blocking_copier *copier, void *dest, ptrdiff_t dest_pitch,
                             const void *source, ptrdiff_t source_pitch, size_t bytes, size_t rows);
void rsm_blocking_copier_close(struct rsm_blocking_copier *copier);

/* The CPU executor's diagnostics and settings. On a GPU these functions do nothing. */

/* Tells the executor which PE to name in its messages. With `checks`, it verifies that all lanes
 * of a wave or workgroup make each _wave or _wg call, with equal arguments. */
void rsm_executor_set_pe(int pe, int n_pes, bool checks);

/* From now on, rsm_device_reaches accepts any memory, which is where a framework's tensors lie. */
void rsm_executor_reach_pageable_memory(void);

/* For a process that is about to end. A kernel that stops from now on never seems to finish. */
void rsm_executor_hold_stopped_kernels(void);

/* Starvation is lasting once every resident workgroup has been in a wait for so long that the rest
 * of the grid is taken never to start. */
enum rsm_starvation_kind { RSM_NO_STARVATION, RSM_POSSIBLE_STARVATION, RSM_LASTING_STARVATION };

/* Describes a kernel of which some workgroups never get to run. */
struct rsm_starvation {
  int kind;
  char text[320];
};

/* Looks for starvation that has lasted `patience_ms`. Call it several times a second. It reports
 * each kind at most once for a launch. */
struct rsm_starvation rsm_executor_find_starvation(int64_t now_ms, int64_t patience_ms);
