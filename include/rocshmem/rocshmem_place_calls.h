/* Composite places: one flat address range whose pages lie with the PEs that own their elements.
 * Shapes have four extents, unused ones 1, and dimension 0 is the fastest: a C array a[R][C] has
 * the shape {C, R, 1, 1}. A call that fails prints the cause and changes nothing. */
#pragma once

#include <rocshmem/rocshmem_types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
namespace rocshmem {
#endif

enum {
  ROCSHMEM_PLACE_OK,
  ROCSHMEM_PLACE_INVALID,
  ROCSHMEM_PLACE_NO_MEMORY,
  ROCSHMEM_PLACE_UNSUPPORTED,
  ROCSHMEM_PLACE_FAILED
};

enum { ROCSHMEM_PLACE_DIMS = 4, ROCSHMEM_PLACE_MAX_LEAVES = 16 };

/** Who owns coordinate x of a dimension of n that is split over a grid axis of P. */
typedef enum {
  ROCSHMEM_PLACE_WHOLE,       /* not split */
  ROCSHMEM_PLACE_BLOCKED,     /* x / ceil(n / P) */
  ROCSHMEM_PLACE_CYCLIC,      /* x % P */
  ROCSHMEM_PLACE_BLOCK_CYCLIC /* x / block % P */
} rocshmem_place_policy_t;

typedef struct {
  rocshmem_place_policy_t policy;
  int mesh_axis;
  size_t block;
} rocshmem_place_spec_t;

/** One digit of an element's index in the padded shape: index / stride % extent. */
typedef struct {
  size_t extent;
  ptrdiff_t stride;
} rocshmem_place_leaf_t;

/** A place leaf's digit is the owner's coordinate on the leaf's grid axis. The local leaves number
 * the elements of one owner. Padding makes the digits exact, and takes no memory. */
typedef struct {
  size_t true_dims[ROCSHMEM_PLACE_DIMS];
  size_t padded_dims[ROCSHMEM_PLACE_DIMS];
  size_t grid_dims[ROCSHMEM_PLACE_DIMS];
  int num_place_leaves, num_local_leaves;
  int place_axes[ROCSHMEM_PLACE_MAX_LEAVES];
  rocshmem_place_leaf_t place_leaves[ROCSHMEM_PLACE_MAX_LEAVES];
  rocshmem_place_leaf_t local_leaves[ROCSHMEM_PLACE_MAX_LEAVES];
} rocshmem_place_partition_t;

/** A run is a stretch of pages with one owner. Bytes are misplaced if their page went to another
 * PE; unless `exact`, their number is an estimate. */
typedef struct {
  size_t total_bytes, page_bytes, pages, runs, misplaced_bytes;
  bool exact;
} rocshmem_place_stats_t;

/** A plain value, with nothing to destroy. The team's PEs fill the grid, axis 0 fastest. */
typedef struct {
  rocshmem_team_t team;
  rocshmem_place_partition_t partition;
} rocshmem_place_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* These three need no job. */

/** Builds a partition with a spec for each of the first `nspecs` dimensions; others stay whole. */
int rocshmem_place_partition(rocshmem_place_partition_t *out, const size_t true_dims[4],
                             const rocshmem_place_spec_t *specs, int nspecs,
                             const size_t grid_dims[4]);
/** Validates a partition whose leaves the program filled in. */
int rocshmem_place_check(const rocshmem_place_partition_t *p);
/** Gives the owners of the first `capacity` pages, and the statistics unless `stats` is null. A
 * `page_bytes` of 0 means the size that an allocation would use, or outside a job 2 MiB. */
int rocshmem_place_plan(const rocshmem_place_partition_t *p, size_t elemsize, size_t page_bytes,
                        int *owners, size_t capacity, rocshmem_place_stats_t *stats);

/** Local. The team must have as many PEs as the grid, and outlive the place's allocations. */
int rocshmem_place_init(rocshmem_place_t *out, rocshmem_team_t team,
                        const rocshmem_place_partition_t *p);
/** Collective over the team. Every member can load and store every byte. The range is not
 * symmetric, so it can be only the local side of a put or get. `*ptr` is null on failure. */
int rocshmem_place_allocate_nd(const rocshmem_place_t *place, const size_t dims[4], size_t elemsize,
                               void **ptr);
/** Collective over the allocation's team. It first waits for the device. Ignores null. */
int rocshmem_place_deallocate(void *ptr);

/** -1, 0 or 1, by the partitions' shapes and leaves, and then by the teams' world PEs. */
int rocshmem_place_cmp(const rocshmem_place_t *a, const rocshmem_place_t *b);
/** Equal, on every PE, for places that compare equal. */
size_t rocshmem_place_hash(const rocshmem_place_t *place);
const char *rocshmem_place_to_string(const rocshmem_place_t *place);

#ifdef __cplusplus
} // extern "C"
#endif
#pragma GCC visibility pop

/* The rest serves host code and kernels, and assumes a valid partition. */

/** The dense index of `coord` in a shape. */
RSM_SHARED size_t rocshmem_place_index(const size_t dims[4], const size_t coord[4]) {
  return coord[0] + dims[0] * (coord[1] + dims[1] * (coord[2] + dims[2] * coord[3]));
}

/** The inverse of rocshmem_place_index. */
RSM_SHARED void rocshmem_place_coord(const size_t dims[4], size_t index, size_t coord[4]) {
  for (int dim = 0; dim < ROCSHMEM_PLACE_DIMS - 1; ++dim) {
    coord[dim] = index % dims[dim];
    index /= dims[dim];
  }
  coord[ROCSHMEM_PLACE_DIMS - 1] = index;
}

RSM_SHARED bool rocshmem_place_contains(const size_t dims[4], const size_t coord[4]) {
  return coord[0] < dims[0] && coord[1] < dims[1] && coord[2] < dims[2] && coord[3] < dims[3];
}

/** The team PE that owns an element, or -1 outside the tensor. */
RSM_SHARED int rocshmem_place_owner(const rocshmem_place_partition_t *p, const size_t coord[4]) {
  if (!rocshmem_place_contains(p->true_dims, coord))
    return -1;
  const size_t index = rocshmem_place_index(p->padded_dims, coord);
  size_t position[ROCSHMEM_PLACE_DIMS] = {0, 0, 0, 0};
  for (int i = 0; i < p->num_place_leaves; ++i)
    if (p->place_leaves[i].extent > 1)
      position[p->place_axes[i]] =
          index / (size_t)p->place_leaves[i].stride % p->place_leaves[i].extent;
  return (int)rocshmem_place_index(p->grid_dims, position);
}

/** How many slots each PE has, padding included. */
RSM_SHARED size_t rocshmem_place_slots(const rocshmem_place_partition_t *p) {
  size_t slots = 1;
  for (int i = 0; i < p->num_local_leaves; ++i)
    slots *= p->local_leaves[i].extent;
  return slots;
}

/** 1 and the coordinates if a PE's slot holds an element, 0 if it is padding, and -1 if there is
 * no such PE or slot. */
RSM_SHARED int rocshmem_place_slot(const rocshmem_place_partition_t *p, int pe, size_t slot,
                                   size_t coord[4]) {
  size_t position[ROCSHMEM_PLACE_DIMS];
  rocshmem_place_coord(p->grid_dims, (size_t)pe, position);
  if (pe < 0 || !rocshmem_place_contains(p->grid_dims, position) || slot >= rocshmem_place_slots(p))
    return -1;
  size_t index = 0;
  for (int i = 0; i < p->num_place_leaves; ++i)
    index += position[p->place_axes[i]] * (size_t)p->place_leaves[i].stride;
  for (int i = 0; i < p->num_local_leaves; ++i) {
    index += slot % p->local_leaves[i].extent * (size_t)p->local_leaves[i].stride;
    slot /= p->local_leaves[i].extent;
  }
  rocshmem_place_coord(p->padded_dims, index, coord);
  return rocshmem_place_contains(p->true_dims, coord) ? 1 : 0;
}

#ifdef __cplusplus
} // namespace rocshmem
#endif
