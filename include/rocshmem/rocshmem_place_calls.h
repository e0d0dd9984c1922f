/* Composite places. A place is a team and a partition of one tensor over the team's PEs. Allocating
 * from a place gives every member one flat address range, and puts each page of that range in the
 * memory of the PE that owns most of the page.
 *
 * A shape has four extents, of which the unused ones are 1. Dimension 0 is the fastest, so the C
 * array a[R][C] has the shape {C, R, 1, 1}. The PEs form a grid, which has a shape too. A call that
 * returns a status returns ROCSHMEM_PLACE_OK, or prints the cause and changes nothing. */
#pragma once

#include <rocshmem/rocshmem_types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
namespace rocshmem {
#endif

/** The statuses. INVALID is a bad argument, UNSUPPORTED means that the PEs cannot share memory, and
 * FAILED is any other error of the driver. */
enum {
  ROCSHMEM_PLACE_OK,
  ROCSHMEM_PLACE_INVALID,
  ROCSHMEM_PLACE_NO_MEMORY,
  ROCSHMEM_PLACE_UNSUPPORTED,
  ROCSHMEM_PLACE_FAILED
};

enum { ROCSHMEM_PLACE_DIMS = 4, ROCSHMEM_PLACE_MAX_LEAVES = 16 };

/** How a dimension of n elements is split over a grid axis of P PEs. Each formula gives the
 * position on that axis of the PE that owns coordinate x. */
typedef enum {
  ROCSHMEM_PLACE_WHOLE,       /* not split */
  ROCSHMEM_PLACE_BLOCKED,     /* x / ceil(n / P) */
  ROCSHMEM_PLACE_CYCLIC,      /* x % P */
  ROCSHMEM_PLACE_BLOCK_CYCLIC /* x / block % P */
} rocshmem_place_policy_t;

/** The split of one dimension over grid axis `mesh_axis`. Only BLOCK_CYCLIC reads `block`. */
typedef struct {
  rocshmem_place_policy_t policy;
  int mesh_axis;
  size_t block;
} rocshmem_place_spec_t;

/** A leaf is one digit of an element's index in the padded shape: index / stride % extent. */
typedef struct {
  size_t extent;
  ptrdiff_t stride;
} rocshmem_place_leaf_t;

/** Says which PE owns each element. The tensor's shape, `true_dims`, is padded until every split
 * comes out even; the padding takes no memory. The digit of place leaf i is the owner's position on
 * grid axis place_axes[i]. The digits of the local leaves give the element's slot, which is its
 * number among the elements of that owner. */
typedef struct {
  size_t true_dims[ROCSHMEM_PLACE_DIMS];
  size_t padded_dims[ROCSHMEM_PLACE_DIMS];
  size_t grid_dims[ROCSHMEM_PLACE_DIMS];
  int num_place_leaves, num_local_leaves;
  int place_axes[ROCSHMEM_PLACE_MAX_LEAVES];
  rocshmem_place_leaf_t place_leaves[ROCSHMEM_PLACE_MAX_LEAVES];
  rocshmem_place_leaf_t local_leaves[ROCSHMEM_PLACE_MAX_LEAVES];
} rocshmem_place_partition_t;

/** Describes how the pages of an allocation are assigned. A run is a sequence of pages with one
 * owner. A byte is misplaced if its page goes to a PE that does not own it. If `exact` is false,
 * `misplaced_bytes` is an estimate. */
typedef struct {
  size_t total_bytes, page_bytes, pages, runs, misplaced_bytes;
  bool exact;
} rocshmem_place_stats_t;

/** A place is a plain value, with nothing to destroy. The team's ranks fill the grid, with axis 0
 * the fastest. */
typedef struct {
  rocshmem_team_t team;
  rocshmem_place_partition_t partition;
} rocshmem_place_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* The next three calls are local, and need no running job. */

/** Builds the partition of a tensor over a grid. `specs` describes the first `nspecs` dimensions,
 * and the others are not split. Every grid axis longer than 1 must split exactly one dimension. */
int rocshmem_place_partition(rocshmem_place_partition_t *out, const size_t true_dims[4],
                             const rocshmem_place_spec_t *specs, int nspecs,
                             const size_t grid_dims[4]);
/** Validates a partition whose leaves the program filled in. */
int rocshmem_place_check(const rocshmem_place_partition_t *p);
/** Finds, without allocating, which PE would get each page of a tensor of `elemsize`-byte elements.
 * Writes the ranks for the first `capacity` pages to `owners`, and fills `stats` unless it is null.
 * A `page_bytes` of 0 means the size that an allocation would use, or 2 MiB outside a job. */
int rocshmem_place_plan(const rocshmem_place_partition_t *p, size_t elemsize, size_t page_bytes,
                        int *owners, size_t capacity, rocshmem_place_stats_t *stats);

/** Local. Makes a place. The team must have as many PEs as the grid, and must outlive the place's
 * allocations. */
int rocshmem_place_init(rocshmem_place_t *out, rocshmem_team_t team,
                        const rocshmem_place_partition_t *p);
/** Collective over the place's team, whose members must be on one node. Allocates a tensor of the
 * place's shape, `dims`, and sets `*ptr` to it, or to null on failure. Every member can load and
 * store every byte. The range is not symmetric, so it can be only the local side of a put or get.
 */
int rocshmem_place_allocate_nd(const rocshmem_place_t *place, const size_t dims[4], size_t elemsize,
                               void **ptr);
/** Collective over the allocation's team. Waits for the device, and then frees the range. It
 * ignores a null `ptr`. */
int rocshmem_place_deallocate(void *ptr);

/** Returns -1, 0 or 1. Places are ordered by their partitions' shapes and leaves, and then by their
 * teams' world PEs. */
int rocshmem_place_cmp(const rocshmem_place_t *a, const rocshmem_place_t *b);
/** Returns a hash that is the same, on every PE, for places that compare equal. */
size_t rocshmem_place_hash(const rocshmem_place_t *place);
/** Returns the name of this kind of place. */
const char *rocshmem_place_to_string(const rocshmem_place_t *place);

#ifdef __cplusplus
} // extern "C"
#endif
#pragma GCC visibility pop

/* Host code and kernels can both call the remaining functions, which assume a valid partition. */

/** Returns the dense index of `coord` in the shape `dims`. */
RSM_SHARED size_t rocshmem_place_index(const size_t dims[4], const size_t coord[4]) {
  return coord[0] + dims[0] * (coord[1] + dims[1] * (coord[2] + dims[2] * coord[3]));
}

/** Sets `coord` to the coordinates of a dense index. It is the inverse of rocshmem_place_index. */
RSM_SHARED void rocshmem_place_coord(const size_t dims[4], size_t index, size_t coord[4]) {
  for (int dim = 0; dim < ROCSHMEM_PLACE_DIMS - 1; ++dim) {
    coord[dim] = index % dims[dim];
    index /= dims[dim];
  }
  coord[ROCSHMEM_PLACE_DIMS - 1] = index;
}

/** Returns whether `coord` is inside the shape `dims`. */
RSM_SHARED bool rocshmem_place_contains(const size_t dims[4], const size_t coord[4]) {
  return coord[0] < dims[0] && coord[1] < dims[1] && coord[2] < dims[2] && coord[3] < dims[3];
}

/** Returns the team rank of the PE that owns an element, or -1 if `coord` is outside the tensor. */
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

/** Returns how many slots each PE has, padding included. */
RSM_SHARED size_t rocshmem_place_slots(const rocshmem_place_partition_t *p) {
  size_t slots = 1;
  for (int i = 0; i < p->num_local_leaves; ++i)
    slots *= p->local_leaves[i].extent;
  return slots;
}

/** Finds the element in a slot of rank `pe`. Returns 1 and sets `coord` if the slot holds an
 * element, 0 if the slot is padding, and -1 if there is no such PE or slot. */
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
