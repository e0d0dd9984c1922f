// Composite places as a C++ class, which has the members of data_place_cute_composite in NVIDIA's
// CCCL. rocshmem_place_calls.h explains places. A call throws std::invalid_argument for bad input,
// std::bad_alloc when memory runs out, and std::runtime_error for any other failure. The library
// prints the details.
#pragma once

#include <climits>
#include <memory>
#include <new>
#include <rocshmem/rocshmem.hpp>
#include <rocshmem/rocshmem_place_calls.h>
#include <stdexcept>
#include <string>
#include <vector>

namespace rocshmem_detail {

inline void throw_unless_placed(int status, const char *call) {
  if (status == rocshmem::ROCSHMEM_PLACE_OK)
    return;
  if (status == rocshmem::ROCSHMEM_PLACE_NO_MEMORY)
    throw std::bad_alloc();
  if (status == rocshmem::ROCSHMEM_PLACE_INVALID)
    throw std::invalid_argument(std::string(call) + ": invalid argument");
  throw std::runtime_error(std::string(call) + (status == rocshmem::ROCSHMEM_PLACE_UNSUPPORTED
                                                    ? ": the team's PEs cannot share memory"
                                                    : ": the driver failed"));
}

} // namespace rocshmem_detail

namespace rocshmem {

/** The coordinates of an element or of a PE in its grid. x varies fastest. */
struct pos4 {
  size_t x, y, z, t;

  RSM_SHARED constexpr pos4(size_t x0 = 0, size_t x1 = 0, size_t x2 = 0, size_t x3 = 0)
      : x(x0), y(x1), z(x2), t(x3) {}
};

/** The extents of a tensor or of a grid of PEs. */
struct dim4 {
  size_t x, y, z, t;

  RSM_SHARED constexpr dim4(size_t x0 = 1, size_t x1 = 1, size_t x2 = 1, size_t x3 = 1)
      : x(x0), y(x1), z(x2), t(x3) {}

  [[nodiscard]] RSM_SHARED constexpr size_t size() const { return x * y * z * t; }
  [[nodiscard]] RSM_SHARED constexpr size_t get_index(pos4 at) const {
    return at.x + x * (at.y + y * (at.z + z * at.t));
  }
};

using cute_partition_descriptor = rocshmem_place_partition_t;

/** Builds a partition, as rocshmem_place_partition does. */
inline cute_partition_descriptor
make_partition_descriptor(dim4 dims, const std::vector<rocshmem_place_spec_t> &specs, dim4 grid) {
  const size_t true_dims[] = {dims.x, dims.y, dims.z, dims.t};
  const size_t grid_dims[] = {grid.x, grid.y, grid.z, grid.t};
  cute_partition_descriptor partition;
  rocshmem_detail::throw_unless_placed(rocshmem_place_partition(&partition, true_dims, specs.data(),
                                                                static_cast<int>(specs.size()),
                                                                grid_dims),
                                       __func__);
  return partition;
}

/** A team, and a partition of one tensor over it. The object is immutable, and may be copied. */
class data_place_cute_composite {
public:
  /** CCCL's results of get_device_ordinal, for places that are not a single device. */
  enum ord : int {
    invalid = INT_MIN,
    composite = -5,
    device_auto = -4,
    affine = -3,
    managed = -2,
    host = -1
  };

  using partition_fn_t = pos4 (*)(pos4 element, dim4 data_dims, dim4 grid_dims);

  /** Local, and allocates nothing. The team `grid` must have as many PEs as the partition's grid.
   */
  data_place_cute_composite(rocshmem_team_t grid, const cute_partition_descriptor &partition) {
    rocshmem_detail::throw_unless_placed(rocshmem_place_init(&place_, grid, &partition), __func__);
  }

  [[nodiscard]] bool is_resolved() const { return true; }
  [[nodiscard]] bool is_composite() const { return true; }
  [[nodiscard]] bool allocation_is_stream_ordered() const { return false; }
  [[nodiscard]] int get_device_ordinal() const { return composite; }
  [[nodiscard]] std::string to_string() const { return rocshmem_place_to_string(&place_); }
  [[nodiscard]] size_t hash() const { return rocshmem_place_hash(&place_); }

  [[nodiscard]] int cmp(const data_place_cute_composite &other) const {
    return rocshmem_place_cmp(&place_, &other.place_);
  }

  [[nodiscard]] const cute_partition_descriptor &get_partition() const { return place_.partition; }
  [[nodiscard]] rocshmem_team_t get_grid() const { return place_.team; }

  /** Returns a pointer to a copy of the team's handle. */
  [[nodiscard]] std::shared_ptr<void> get_affine_exec_impl() const {
    return std::make_shared<rocshmem_team_t>(place_.team);
  }

  /** Collective. Allocates as rocshmem_place_allocate_nd does. The memory is usable on return, and
   * may outlive this object. */
  void *allocate_nd(dim4 data_dims, size_t elemsize, hipStream_t /*stream*/ = nullptr) const {
    const size_t dims[] = {data_dims.x, data_dims.y, data_dims.z, data_dims.t};
    void *memory = nullptr;
    rocshmem_detail::throw_unless_placed(
        rocshmem_place_allocate_nd(&place_, dims, elemsize, &memory), __func__);
    return memory;
  }

  /** Collective. Waits for the device, and then frees the memory. */
  void deallocate(void *ptr, size_t /*size*/ = 0, hipStream_t /*stream*/ = nullptr) const {
    rocshmem_detail::throw_unless_placed(rocshmem_place_deallocate(ptr), __func__);
  }

  /* CCCL's other kinds of place offer the next three calls. A composite place refuses them. */

  void *allocate(ptrdiff_t /*size*/, hipStream_t /*stream*/ = nullptr) const {
    throw std::runtime_error("allocate: a byte count carries no shape; call allocate_nd");
  }

  int mem_create(void * /*handle*/, size_t /*size*/) const { return ROCSHMEM_PLACE_UNSUPPORTED; }

  const partition_fn_t &get_partitioner() const {
    throw std::logic_error("get_partitioner: this place has no function; call get_partition");
  }

private:
  rocshmem_place_t place_;
};

} // namespace rocshmem
