// Lets a WholeMemory tensor be an argument of rocSHMEM's tile calls.
#pragma once

#include <rocshmem/rocshmem_tensor.hpp>
#include <utility>
#include <wholememory/wholememory_tensor.h>

namespace wholememory {

/** Make a view on the host with make_tile_view, and pass it to a kernel by value:
 *
 *     rocshmem_tile_put_wg(dest, source, source.start(), source.boundary(), pe, 0);
 *
 * A view of the symmetric heap can be either side of a call. Any other view can only be the local
 * side. */
template <class T, int kRank> struct tile_view {
  using element_type = T;
  using coord = rocshmem::rocshmem_coord<kRank>;
  static constexpr int ndim = kRank;

  T *data;
  int64_t sizes[kRank], strides[kRank];

  [[nodiscard]] RSM_SHARED T *data_handle() const { return data; }
  [[nodiscard]] RSM_SHARED int64_t stride(int dimension) const { return strides[dimension]; }

  /** start() and boundary() are the corners of the box that covers the whole view. */
  [[nodiscard]] RSM_SHARED coord start() const {
    return corner(0, std::make_index_sequence<kRank>());
  }
  [[nodiscard]] RSM_SHARED coord boundary() const {
    return corner(1, std::make_index_sequence<kRank>());
  }

private:
  template <size_t... kAxes>
  [[nodiscard]] RSM_SHARED coord corner(int64_t scale,
                                        std::index_sequence<kAxes...> /*axes*/) const {
    return coord(scale * sizes[kAxes]...);
  }
};

/** Fills `*view` from a tensor of `kRank` dimensions whose elements have the size of T. The errors
 * are those of wholememory_tensor_get_tile_origin. */
template <class T, int kRank>
wholememory_error_code_t make_tile_view(tile_view<T, kRank> *view, wholememory_tensor_t tensor) {
  static_assert(kRank >= 1 && kRank <= 4, "a tile has 1 to 4 dimensions");
  void *origin = nullptr;
  const wholememory_error_code_t code =
      wholememory_tensor_get_tile_origin(view ? &origin : nullptr, tensor, kRank, sizeof(T));
  if (code != WHOLEMEMORY_SUCCESS)
    return code;
  const wholememory_tensor_description_t *description =
      wholememory_tensor_get_tensor_description(tensor);
  view->data = static_cast<T *>(origin);
  for (int axis = 0; axis < kRank; ++axis) {
    view->sizes[axis] = description->sizes[axis];
    view->strides[axis] = description->strides[axis];
  }
  return WHOLEMEMORY_SUCCESS;
}

} // namespace wholememory
