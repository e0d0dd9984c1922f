// The signatures of the calls that are templates, checked as in signatures.hip.
#include <rocshmem/rocshmem.hpp>
#include <type_traits>

using namespace rocshmem;

using Dest = rocshmem_tensor<float, 2>;
using Source = rocshmem_tensor<const float, 2>;
using Corner = rocshmem_coord<2>;

static_assert(std::is_same_v<decltype(rocshmem_tensor(static_cast<float *>(nullptr), 8, 1)), Dest>);
static_assert(std::is_same_v<decltype(rocshmem_coord(0, 0)), Corner>);
static_assert(std::is_same_v<Dest::element_type, float> && Dest::ndim == 2);

template <class Signature> __host__ __device__ void take(Signature *) {}

#define AND_CTX(NAME, ...)                       \
  take<int(__VA_ARGS__)>(&rocshmem_tile_##NAME); \
  take<int(rocshmem_ctx_t, __VA_ARGS__)>(&rocshmem_ctx_tile_##NAME);
#define IN_ANY_SCOPE(NAME, ...) \
  AND_CTX(NAME, __VA_ARGS__) AND_CTX(NAME##_wave, __VA_ARGS__) AND_CTX(NAME##_wg, __VA_ARGS__)

#define TRANSFER(NAME) IN_ANY_SCOPE(NAME, Dest, Source, Corner, Corner, int, uint64_t)
#define SIGNALLED(NAME) \
  IN_ANY_SCOPE(NAME, Dest, Source, Corner, Corner, uint64_t *, uint64_t, int, int, uint64_t)
#define ROOTED(NAME) \
  IN_ANY_SCOPE(NAME, rocshmem_team_t, Dest, Source, Corner, Corner, int, uint64_t)
#define ROOTLESS(NAME) IN_ANY_SCOPE(NAME, rocshmem_team_t, Dest, Source, Corner, Corner, uint64_t)
#define REDUCTIONS(OP) ROOTED(OP##_reduce) ROOTLESS(OP##_allreduce) ROOTLESS(OP##_reduce_scatter)

__device__ inline void take_tile_calls() {
  TRANSFER(put)
  TRANSFER(get)
  TRANSFER(put_nbi)
  TRANSFER(get_nbi)
  SIGNALLED(put_signal)
  SIGNALLED(put_signal_nbi)
  ROOTED(broadcast)
  ROOTLESS(allgather)
  ROOTLESS(alltoall)
  REDUCTIONS(sum)
  REDUCTIONS(min)
  REDUCTIONS(max)
}

struct Use {
  __device__ void operator()(size_t /*index*/, float /*value*/) const {}
};

// Only the types are taken, since each reduction's body takes long to compile.
#define HAS_SIGNATURE(CALL, ...) \
  static_assert(sizeof(static_cast<int (*)(rocshmem_team_t, __VA_ARGS__)>(&CALL)) != 0)

__device__ inline void check_grid_calls() {
  HAS_SIGNATURE(rocshmem_broadcast_grid, float *, const float *, size_t, int);
  HAS_SIGNATURE(rocshmem_fcollect_grid, float *, const float *, size_t);
  HAS_SIGNATURE(rocshmem_alltoall_grid, float *, const float *, size_t);
  HAS_SIGNATURE(rocshmem_reduce_grid<ROCSHMEM_MAX>, float *, const float *, size_t);
  HAS_SIGNATURE(rocshmem_reduce_scatter_grid<ROCSHMEM_MAX>, float *, const float *, size_t);
  HAS_SIGNATURE(rocshmem_reduce_each_grid<ROCSHMEM_MAX>, const float *, size_t, Use);
  HAS_SIGNATURE(rocshmem_reduce_scatter_each_grid<ROCSHMEM_MAX>, const float *, size_t, Use);
}

inline void take_launch_calls() {
  using Kernel = void (*)(int, float *);
  take<int(Kernel, dim3, dim3, void **, size_t, hipStream_t)>(&rocshmem_collective_launch);
  take<int(Kernel, dim3, size_t, int *)>(&rocshmem_collective_launch_query_gridsize);
}

// The stream of rocshmem_hipmodule_init has a default.
static_assert(std::is_same_v<decltype(rocshmem_hipmodule_init(hipModule_t{})), int>);
