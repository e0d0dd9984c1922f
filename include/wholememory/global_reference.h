/* A global reference tells a kernel where each part of a WholeMemory array is. Kernels index it
 * with the class in device_reference.cuh. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Pass a reference to a kernel by value. It stays valid until its handle is freed. It is flat if
 * `stride` is 0, and chunked otherwise. A chunked reference's two arrays are in device memory. */
typedef struct wholememory_gref_t {
  void *pointer;               /**< flat: the data; chunked: a pointer to each rank's share */
  size_t *rank_memory_offsets; /**< chunked: where each share starts in bytes, then the total */
  int world_size;
  size_t stride;   /**< chunked: the bytes in rank 0's share */
  bool same_chunk; /**< byte b belongs to rank b / stride */
} wholememory_gref_t;

/** No call takes or gives this type, which exists for programs that name it. */
typedef struct wholememory_nvshmem_ref_t {
  void *pointer;
  size_t *rank_memory_offsets;
  size_t stride;
  int world_rank;
  int world_size;
  bool same_chunk;
} wholememory_nvshmem_ref_t;

/** Returns a flat reference to any memory that kernels can reach. */
wholememory_gref_t wholememory_create_continuous_global_reference(void *ptr);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
