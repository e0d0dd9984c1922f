// Tensor and coordinate types as a user might write them, with no more than the interface asks for.
#pragma once

#include "coll/form.hpp"

namespace coll {

template <class T, int N> class Tensor {
public:
  using element_type = T;
  static constexpr int ndim = N;

  __device__ Tensor(T *data, const PerDimension &strides) : data_(data), strides_(strides) {}
  __device__ T *data_handle() const { return data_; }
  __device__ ptrdiff_t stride(int dimension) const { return strides_.of[dimension]; }

private:
  T *data_;
  PerDimension strides_;
};

class Coordinates {
public:
  __device__ explicit Coordinates(const PerDimension &values) : values_(values) {}
  __device__ int get(int dimension) const { return static_cast<int>(values_.of[dimension]); }

private:
  PerDimension values_;
};

// Elements that are no number, with a size that is no power of two.
struct Pixel {
  unsigned char red, green, blue;
};

struct Point {
  double x, y, z;
};

} // namespace coll

#define TILE(T, N)                                                             \
  call.team, Tensor<T, N>(call.dest, call.dest_strides),                       \
      Tensor<T, N>(call.source, call.source_strides), Coordinates(call.start), \
      Coordinates(call.boundary)

// A form's parameters before and after the tile.
#define PLAIN(T, N) TILE(T, N), 0
#define WITH_ROOT(T, N) TILE(T, N), call.root, 0
#define WITH_CTX(T, N) call.ctx, PLAIN(T, N)
#define WITH_CTX_ROOT(T, N) call.ctx, WITH_ROOT(T, N)

#define TILE_FORM(CALLER, NAME, ARGUMENTS, KIND, OP, T, N) \
  KERNEL_FORM(kTile, CALLER, NAME, TILE_OPERATION(KIND, OP, T, N), ARGUMENTS(T, N))
