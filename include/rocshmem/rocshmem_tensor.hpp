// A tensor view and a coordinate for the tile calls. A program may also use its own types, if they
// have the same members.
#pragma once

#include <rocshmem/rocshmem_types.h>

namespace rocshmem {

/** A view of memory whose element (i, j, ...) is at data + i * stride(0) + j * stride(1) + ...
 * Strides count elements, so `rocshmem_tensor matrix(data, pitch, 1)` is a row-major matrix. */
template <class T, int kRank> class rocshmem_tensor {
public:
  using element_type = T;
  static constexpr int ndim = kRank;

  template <class... Strides>
  RSM_SHARED explicit rocshmem_tensor(T *data, Strides... strides)
      : data_(data), strides_{static_cast<ptrdiff_t>(strides)...} {
    static_assert(sizeof...(Strides) == kRank, "give one stride for each dimension");
  }

  [[nodiscard]] RSM_SHARED T *data_handle() const { return data_; }
  [[nodiscard]] RSM_SHARED ptrdiff_t stride(int dimension) const { return strides_[dimension]; }

private:
  T *data_;
  ptrdiff_t strides_[kRank];
};

/** A corner of a tile's box, with one index for each dimension: `rocshmem_coord start(0, 16)`. */
template <int kRank> class rocshmem_coord {
public:
  template <class... Indices>
  RSM_SHARED rocshmem_coord(Indices... indices) : indices_{static_cast<ptrdiff_t>(indices)...} {
    static_assert(sizeof...(Indices) == kRank, "give one index for each dimension");
  }

  [[nodiscard]] RSM_SHARED ptrdiff_t get(int dimension) const { return indices_[dimension]; }

private:
  ptrdiff_t indices_[kRank];
};

template <class T, class... Strides>
RSM_DEDUCTION_GUIDE rocshmem_tensor(T *, Strides...) -> rocshmem_tensor<T, sizeof...(Strides)>;
template <class... Indices>
RSM_DEDUCTION_GUIDE rocshmem_coord(Indices...) -> rocshmem_coord<sizeof...(Indices)>;

} // namespace rocshmem
