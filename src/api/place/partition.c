/* Builds and checks the partition of a composite place. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "api/place/place.h"

/* Gives 0 on overflow, which then carries through any later product. */
static size_t times(size_t left, size_t right) {
  size_t product;
  return __builtin_mul_overflow(left, right, &product) ? 0 : product;
}

size_t rsm_place_volume(const size_t dims[DIMS]) {
  return times(times(dims[0], dims[1]), times(dims[2], dims[3]));
}

static int check_shapes(const rocshmem_place_partition_t *partition, const char *call_name) {
  for (int dim = 0; dim < DIMS; ++dim)
    if (partition->true_dims[dim] == 0 || partition->true_dims[dim] > partition->padded_dims[dim])
      return RSM_PLACE_REFUSE(
          call_name,
          "dimension %d has the extent %zu, which must be from 1 to its padded extent, %zu.", dim,
          partition->true_dims[dim], partition->padded_dims[dim]);
  if (rsm_place_volume(partition->padded_dims) == 0)
    return RSM_PLACE_REFUSE(call_name,
                            "the size of the padded shape " RSM_DIMS_FORMAT " overflows.",
                            RSM_DIMS_VALUES(partition->padded_dims));
  size_t pes = rsm_place_volume(partition->grid_dims);
  if (pes == 0 || pes > INT_MAX)
    return RSM_PLACE_REFUSE(call_name,
                            "the grid " RSM_DIMS_FORMAT
                            " must have from 1 to %d PEs. Give unused axes as 1.",
                            RSM_DIMS_VALUES(partition->grid_dims), INT_MAX);
  return 0;
}

static int check_leaves(const rocshmem_place_leaf_t *leaves, int count, const char *kind,
                        const char *call_name) {
  if (count < 0 || count > MAX_LEAVES)
    return RSM_PLACE_REFUSE(call_name, "there are %d %s leaves, but must be from 0 to %d.", count,
                            kind, MAX_LEAVES);
  for (int i = 0; i < count; ++i)
    if (leaves[i].extent == 0 || leaves[i].stride < 0)
      return RSM_PLACE_REFUSE(call_name,
                              "%s leaf %d has the extent %zu and the stride %td. An extent must be "
                              "at least 1, and a stride at least 0.",
                              kind, i, leaves[i].extent, leaves[i].stride);
  return 0;
}

static int check_axes(const rocshmem_place_partition_t *partition, const char *call_name) {
  bool used[DIMS] = {false};
  for (int i = 0; i < partition->num_place_leaves; ++i) {
    int axis = partition->place_axes[i];
    if (axis < 0 || axis >= DIMS || used[axis])
      return RSM_PLACE_REFUSE(
          call_name, "place leaf %d is on grid axis %d. Give each its own axis, from 0 to 3.", i,
          axis);
    if (partition->place_leaves[i].extent != partition->grid_dims[axis])
      return RSM_PLACE_REFUSE(call_name,
                              "place leaf %d has the extent %zu, but its grid axis has %zu.", i,
                              partition->place_leaves[i].extent, partition->grid_dims[axis]);
    used[axis] = true;
  }
  for (int axis = 0; axis < DIMS; ++axis)
    if (!used[axis] && partition->grid_dims[axis] > 1)
      return RSM_PLACE_REFUSE(
          call_name, "grid axis %d has %zu PEs, but splits no dimension. Split one over it.", axis,
          partition->grid_dims[axis]);
  return 0;
}

static int by_stride(const void *left, const void *right) {
  ptrdiff_t one = ((const rocshmem_place_leaf_t *)left)->stride;
  ptrdiff_t other = ((const rocshmem_place_leaf_t *)right)->stride;
  return (one > other) - (one < other);
}

/* The leaves must be the digits of a mixed-radix number that counts the padded elements. */
static int check_digits(const rocshmem_place_partition_t *partition, const char *call_name) {
  rocshmem_place_leaf_t leaves[2 * MAX_LEAVES];
  size_t place_leaves = (size_t)partition->num_place_leaves;
  size_t local_leaves = (size_t)partition->num_local_leaves;
  memcpy(leaves, partition->place_leaves, place_leaves * sizeof *leaves);
  memcpy(leaves + place_leaves, partition->local_leaves, local_leaves * sizeof *leaves);
  qsort(leaves, place_leaves + local_leaves, sizeof *leaves, by_stride);

  size_t covered = 1;
  for (size_t i = 0; i < place_leaves + local_leaves && covered != 0; ++i) {
    if (leaves[i].extent > 1 && (size_t)leaves[i].stride != covered)
      return RSM_PLACE_REFUSE(call_name,
                              "the leaves overlap or leave a gap: the one of extent %zu has the "
                              "stride %td, but those of lower stride cover %zu elements.",
                              leaves[i].extent, leaves[i].stride, covered);
    covered = times(covered, leaves[i].extent);
  }
  if (covered != rsm_place_volume(partition->padded_dims))
    return RSM_PLACE_REFUSE(call_name, "the leaves' extents must multiply to the padded size, %zu.",
                            rsm_place_volume(partition->padded_dims));
  return 0;
}

int rsm_place_check(const rocshmem_place_partition_t *partition, const char *call_name) {
  if (!partition)
    return RSM_PLACE_REFUSE(call_name, "the partition is null.");
  if (check_shapes(partition, call_name) ||
      check_leaves(partition->place_leaves, partition->num_place_leaves, "place", call_name) ||
      check_leaves(partition->local_leaves, partition->num_local_leaves, "local", call_name) ||
      check_axes(partition, call_name))
    return ROCSHMEM_PLACE_INVALID;
  return check_digits(partition, call_name);
}

int rocshmem_place_check(const rocshmem_place_partition_t *p) {
  return rsm_place_check(p, __func__);
}

static size_t divide_up(size_t count, size_t parts) { return count / parts + (count % parts != 0); }

static void add_local_leaf(rocshmem_place_partition_t *partition, size_t extent, size_t stride) {
  partition->local_leaves[partition->num_local_leaves++] =
      (rocshmem_place_leaf_t){extent, (ptrdiff_t)stride};
}

/* Adds the leaves of one split dimension, and gives its padded extent. Every policy is a form of
 * block-cyclic: blocked has a single cycle, and cyclic has blocks of one element. */
static size_t split(rocshmem_place_partition_t *partition, size_t extent,
                    rocshmem_place_spec_t spec, size_t stride) {
  size_t pes = partition->grid_dims[spec.mesh_axis];
  size_t block = spec.policy == ROCSHMEM_PLACE_BLOCKED  ? divide_up(extent, pes)
                 : spec.policy == ROCSHMEM_PLACE_CYCLIC ? 1
                                                        : spec.block;
  size_t cycles = divide_up(divide_up(extent, block), pes);
  partition->place_axes[partition->num_place_leaves] = spec.mesh_axis;
  partition->place_leaves[partition->num_place_leaves++] =
      (rocshmem_place_leaf_t){pes, (ptrdiff_t)(block * stride)};
  if (spec.policy != ROCSHMEM_PLACE_CYCLIC)
    add_local_leaf(partition, block, stride);
  if (spec.policy != ROCSHMEM_PLACE_BLOCKED)
    add_local_leaf(partition, cycles, block * pes * stride);
  return times(times(block, pes), cycles);
}

static int check_spec(rocshmem_place_spec_t spec, int dim, const size_t grid_dims[DIMS],
                      const char *call_name) {
  if ((unsigned)spec.policy > ROCSHMEM_PLACE_BLOCK_CYCLIC)
    return RSM_PLACE_REFUSE(call_name, "dimension %d has the unknown policy %d.", dim,
                            (int)spec.policy);
  if (spec.policy == ROCSHMEM_PLACE_WHOLE)
    return 0;
  if (spec.mesh_axis < 0 || spec.mesh_axis >= DIMS || grid_dims[spec.mesh_axis] == 0)
    return RSM_PLACE_REFUSE(call_name,
                            "dimension %d is split over axis %d of the grid " RSM_DIMS_FORMAT
                            ". Give an axis from 0 to 3 that has PEs.",
                            dim, spec.mesh_axis, RSM_DIMS_VALUES(grid_dims));
  if (spec.policy == ROCSHMEM_PLACE_BLOCK_CYCLIC && spec.block == 0)
    return RSM_PLACE_REFUSE(call_name, "dimension %d is block-cyclic, so its block must not be 0.",
                            dim);
  return 0;
}

int rocshmem_place_partition(rocshmem_place_partition_t *out, const size_t true_dims[4],
                             const rocshmem_place_spec_t *specs, int nspecs,
                             const size_t grid_dims[4]) {
  if (!out || !true_dims || !grid_dims || (!specs && nspecs > 0))
    return RSM_PLACE_REFUSE(__func__, "out, true_dims, specs or grid_dims is null.");
  if (nspecs < 0 || nspecs > DIMS)
    return RSM_PLACE_REFUSE(__func__, "nspecs is %d, but must be from 0 to 4.", nspecs);
  if (rsm_place_volume(true_dims) == 0)
    return RSM_PLACE_REFUSE(__func__,
                            "the shape " RSM_DIMS_FORMAT
                            " is empty, or its size overflows. Give unused extents as 1.",
                            RSM_DIMS_VALUES(true_dims));

  rocshmem_place_partition_t partition = {0};
  memcpy(partition.true_dims, true_dims, sizeof partition.true_dims);
  memcpy(partition.padded_dims, true_dims, sizeof partition.padded_dims);
  memcpy(partition.grid_dims, grid_dims, sizeof partition.grid_dims);
  size_t stride = 1;
  for (int dim = 0; dim < DIMS; ++dim) {
    if (dim < nspecs && check_spec(specs[dim], dim, grid_dims, __func__) != 0)
      return ROCSHMEM_PLACE_INVALID;
    if (dim < nspecs && specs[dim].policy != ROCSHMEM_PLACE_WHOLE)
      partition.padded_dims[dim] = split(&partition, true_dims[dim], specs[dim], stride);
    else if (dim < nspecs || true_dims[dim] > 1)
      add_local_leaf(&partition, true_dims[dim], stride);
    if ((stride = times(stride, partition.padded_dims[dim])) == 0)
      return RSM_PLACE_REFUSE(
          __func__, "the size of " RSM_DIMS_FORMAT " overflows once dimension %d is padded.",
          RSM_DIMS_VALUES(true_dims), dim);
  }
  int status = rsm_place_check(&partition, __func__);
  if (status == 0)
    *out = partition;
  return status;
}
